"""The hidden sheet of figures that lie between the logs and the Dashboard.

A few array formulas read each log whole, so no row needs a formula of its own in order to count.
"""

from collections.abc import Iterator, Sequence

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.formula import ArrayFormula

from xlpoker.formulas.text import literal
from xlpoker.templates.kit import Book, Page, styles
from xlpoker.tracker.layout import (
    CURVE_POINTS,
    EXAMPLE,
    HANDS,
    HEADER_ROW,
    LISTED,
    ORDER_STEP,
    PERIODS,
    REASONS,
    SAMPLES,
    SESSIONS,
    SETTINGS,
    TRANSFERS,
    Log,
)
from xlpoker.tracker.schema import FORMAT_VERSION
from xlpoker.tracker.template import columns as c
from xlpoker.tracker.template.columns import between, number
from xlpoker.tracker.wording import NONE

_LAST = CURVE_POINTS + 2
CURVE = {"counts": "E", "profit": "F", "adjusted": "G", "orders": "H", "dates": "I"}
# The first four figures bound the logs. Their cells are shorter than their names, and formulas repeat them often.
_BOUNDS = {SESSIONS: ("$B$2", "$B$3"), TRANSFERS: ("$B$4", "$B$5")}
_WATCH = "inputs_watched"
_UNWATCHED = "notes", "finish", "entrants", "running", "fall"
"""Nothing heavy reads these, and the last two are recalculated at every edit."""
_COUNTED = c.is_counted(SESSIONS)
_WON, _TYPED_HOURS = f"({c.PROFIT}/[big_blind])", number("hours")
_IS_TYPED = '([key]="")'
_MEASURES = {
    "1": {"count": "1", "net": c.NET, "net_squares": f"{c.NET}^2", "cashed": f"({c.PRIZE}>0)"},
    f"({c.HOURS}>0)": {"timed": "1", "hours": c.HOURS, "timed_net": c.NET, "timed_squares": f"{c.NET}^2/{c.HOURS}"},
    f"({number('big_blind')}*{c.HANDS}>0)": {
        "in_blinds": "1",
        "hands": c.HANDS,
        "blinds_won": _WON,
        "blinds_squares": f"{_WON}^2/{c.HANDS}",
    },
    "ISNUMBER([buy_in])": {"priced": "1", "cost": f"{c.COST}*{c.RATE}", "priced_net": c.NET},
    c.RATE: {"expenses": number("expenses"), "rakeback": number("rakeback"), "luck": c.LUCK},
    "(1)": {
        "adjusted": "ISNUMBER([all_in_ev])",
        "clocked": c.IS_CLOCK,
        "typed_with_extras": f"{_IS_TYPED}*(1-ISNUMBER([cash_out]))*({number('expenses')}+{number('rakeback')}>0)",
        "doubtful": f"{_IS_TYPED}*(1-ISNUMBER([end]))*({_TYPED_HOURS}>0)*({_TYPED_HOURS}<1)"
        f"*(MOD(ROUND({_TYPED_HOURS}*20,9),1)=0)",
    },
}
"""Sums over the counted sessions, in batches that share a weight."""


def curve(line: str) -> str:
    return f"Workings!${CURVE[line]}$2:${CURVE[line]}${_LAST}"


def draw_workings(book: Book) -> None:
    page = book.page("Workings", [30, 18, 3, *[14] * 60])
    page.sheet.sheet_state = "hidden"
    page.put_row("A1", ["Name", "Value"], styles.HEADER)
    for row, (name, formula) in enumerate(_figures(), 2):
        page.put(f"A{row}", name)
        page.put(f"B{row}", f"={formula}" if isinstance(formula, str) else formula, name=name)
        if isinstance(formula, str) and formula.startswith("{"):
            _put_array(page, f"B{row}", formula[1:-1])
    _draw_curve(page)
    _draw_measures(page)
    for i, table in enumerate(c.KEYS):
        _draw_breakdown(page, table, 16 + 8 * i)
    page.sheet.freeze_panes = "A2"
    watch_inputs(page, f"B{3 + list(dict(_figures())).index(_WATCH)}:B{page.sheet.max_row}")
    watch_inputs(page, f"D2:{get_column_letter(page.sheet.max_column)}{_LAST}")
    # Values are stored afterwards, as they are after an import. Only the totals of Hands are left to the build.
    for cells in page.sheet.iter_rows():
        for cell in cells[2:] if str(cells[0].value) in dict(_hand_totals()) else cells:
            page.stand_in(cell.coordinate, 0)


def watch_inputs(page: Page, place: str) -> None:
    """Make the plain formulas here depend on every input directly, and not only through the array formulas.

    LibreOffice opens a file with its array formulas uncalculated, and until they are, they pass no change on.
    """
    for cell in page.cells(place):
        if isinstance(cell.value, str) and cell.value.startswith("="):
            cell.value = f'=IF({_WATCH},{cell.value[1:]},"")'


def _put_array(page: Page, place: str, formula: str, log: Log = SESSIONS) -> None:
    first, *others = page.cells(place)
    first.value = ArrayFormula(place, f"={between(log, formula, *_BOUNDS[log])}")
    for cell in others:
        cell.value = 0


def _side_by_side(measures: Sequence[str]) -> str:
    """A row for each session and a column for each measure, so that one MMULT adds them all up."""
    units = ("{" + ",".join(str(int(i == j)) for j in range(len(measures))) + "}" for i in range(len(measures)))
    return f"IFERROR({'+'.join(f'{each}*{unit}' for each, unit in zip(measures, units, strict=True))},0)"


def _figures() -> Iterator[tuple[str, str | float]]:
    """Braces mark an array formula, as Excel shows one."""
    for log in _BOUNDS:
        ends = [f"IFERROR(MATCH(9E+307,{log.column_name(field)}),0)" for field in log.telling]
        ends += [f'IFERROR(MATCH("zzzz",{log.column_name(field)}),0)' for field in log.telling[:3]]
        yield f"{log.noun}s_top", f"ROW({log.header_name})"
        yield f"last_{log.noun}_row", f"MAX({log.noun}s_top+MAX(1,COUNT({log.column_name('date')})),{','.join(ends)})"
    dates, marks = ([log.column_name(field) for log in _BOUNDS] for field in ("date", "example"))
    examples = (f'IFERROR(COUNTIFS({mark},"{EXAMPLE}",{date},">0"),0)' for date, mark in zip(dates, marks, strict=True))
    yield "example_rows", "+".join(examples)
    yield "own_rows", f"COUNT({','.join(dates)})-example_rows"
    yield "order_step", ORDER_STEP
    yield "hands_guess", "IF(ISNUMBER(hands_per_hour),MAX(0,hands_per_hour),0)"
    yield from _hand_totals()
    inputs = [log.column_name(field) for log in _BOUNDS for field in log.letters if field not in _UNWATCHED]
    yield _WATCH, f"SIGN(1+IFERROR(COUNTA({','.join([*inputs, *SETTINGS])},currency,rate_codes,rate_values),0))"
    for log in _BOUNDS:
        yield from _checks(log)
    transfers = {"transfers_counted": "1", "transfers_net": f"[amount]*{c.RATE}"}
    for name, measure in transfers.items():
        yield name, between(TRANSFERS, f"{{SUM(IFERROR({c.is_counted(TRANSFERS)}*{measure},0))}}", *_BOUNDS[TRANSFERS])
    yield "sessions_counted", "all_count"
    yield "first_day", f"{{(all_count>0)*INT(MIN({_in_order()})/order_step)}}"
    yield "last_day", f"INT(H{_LAST}/order_step)"
    yield from _row_order()
    for sample in SAMPLES:
        yield f"{sample}_by_hour", f"IF(2*{sample}_timed>={sample}_count,1,0)"
        yield f"{sample}_sample", f"IF({sample}_by_hour=1,{sample}_timed,{sample}_count)"
        yield f"{sample}_periods", f"IF({sample}_by_hour=1,{sample}_hours,{sample}_count)"
    yield "blinds_sessions", "cash_in_blinds"
    yield "blinds_squares", "cash_blinds_squares"
    yield "blinds_stdev", stdev("blinds_sessions", "blinds_squares", "cash_blinds_won", "cash_hands")
    yield "tracker_version", FORMAT_VERSION


def stdev(count: str, squares: str, total: str, periods: str) -> str:
    """SESSION_STDEV multiplied out: Σ(x − μt)²/t = Σx²/t − (Σx)²/Σt."""
    return f'IF({count}<2,"{NONE}",SQRT(MAX(0,{squares}-{total}^2/{periods})/({count}-1)))'


def _in_order() -> str:
    """Each session's order. Rows that aren't counted come after all that are."""
    return f"{c.ORDER}+1E+15*(1-{_COUNTED})"


def _moved(log: Log, fields: Sequence[str]) -> str:
    """How many headers have left their named column.

    Excel's Insert Table Column, and dragging a table's column, move only the table's cells. A reference to a header
    follows them, and the name of a whole column doesn't.
    """
    return "+".join(
        f"IFERROR(IF(COLUMN({log.title}!${log.letters[field]}${HEADER_ROW})=COLUMN({log.column_name(field)}),0,1),0)"
        for field in fields
    )


def _checks(log: Log) -> Iterator[tuple[str, str | float]]:
    noun, flagged = log.noun, between(log, c.is_flagged(log), *_BOUNDS[log])
    yield f"{noun}s_flagged", f"{{SUM({flagged})}}"
    yield f"{noun}s_first_flagged", f"{{IFERROR({noun}s_top-1+MATCH(1,{flagged},0),0)}}"
    yield f"{noun}s_moved", _moved(log, list(log.letters))
    faults = c.faults(log)
    reason = "".join(f"IF({fault}>0,{literal(why)}," for why, fault in faults.items()) + '""' + ")" * len(faults)
    reason = f"IF(ISERROR({'+'.join(faults.values())}),{literal(REASONS['error'])},{reason})"
    needed = "+".join(f"ROWS({log.column_name(field)})" for field in log.letters if field != "example")
    yield (
        f"{noun}s_problem",
        f'IF(ISERROR({needed}),"A column of {log.title} has been deleted. Undo that, or go back to a backup. ",'
        f'IF({noun}s_moved>0,"DO NOT TRUST THESE FIGURES: cells of {log.title} have moved to other columns. Undo '
        'that or move them back. To add or move a column, right-click its letter. ",'
        f'IF({noun}s_flagged=0,"","NOT COUNTED: {log.title} row "&{noun}s_first_flagged&", as "'
        f"&{between(log, reason, f'{noun}s_first_flagged')}"
        f'&IF({noun}s_flagged>1,", and "&({noun}s_flagged-1)&" more","")&". ")))',
    )


def _row_order() -> Iterator[tuple[str, str]]:
    """Whether the running total can be believed. The deepest fall is the same backwards, so newest first will do."""
    top, last = _BOUNDS[SESSIONS]
    day, sides = f"INT({number('date')})", ((f"{top}+1", last), (top, f"{last}-1"))
    (this, is_this), (above, is_above) = (
        [between(SESSIONS, each, *side) for each in (day, c.IS_DATED)] for side in sides
    )
    steps = f"{is_this}*{is_above}*({this}-{above})"
    has_gap = f"(SUM({is_this}*(1-{is_above}))>1)"
    yield "out_of_order", f"{{SIGN((MIN({steps})<0)*(MAX({steps})>0)+{has_gap})}}"
    is_unfilled = "(ROW([date])>sessions_top)*(1-ISNUMBER([running])*ISNUMBER([fall]))"
    yield "unfilled_row", f"{{IFERROR(sessions_top-1+MATCH(1,{is_unfilled},0),0)}}"


def _hand_totals() -> Iterator[tuple[str, str | float]]:
    yield "hands_moved", _moved(HANDS, ("pot", "given_up", "luck", "example"))
    # The column of marks may have been deleted along with the examples.
    examples = f'IFERROR(COUNTIFS(hand_example,"{EXAMPLE}",hand_pot,">=0"),0)'
    yield "own_hands", f"COUNT(hand_pot)-{examples}"
    for field in "given_up", "luck":
        left_out = f'IF(own_hands>0,IFERROR(SUMIFS(hand_{field},hand_example,"{EXAMPLE}"),0),0)'
        yield f"hands_{field}", f"SUM(hand_{field})-{left_out}"
    judged = f'COUNT(hand_given_up)-IFERROR(COUNTIFS(hand_example,"{EXAMPLE}",hand_given_up,">=0"),0)'
    yield "hands_unjudged", f"own_hands-({judged})"


def _draw_curve(page: Page) -> None:
    """Profit after evenly spaced numbers of sessions, taken by date, so that the rows' order doesn't matter."""
    page.put_row("D1", ["Point", "Sessions", "Profit", "Without all-in luck", "Order", "Date"], styles.HEADER)
    for row in range(2, _LAST + 1):
        page.put_row(f"D{row}", [row - 2, f"=ROUND(D{row}*all_count/D${_LAST},0)"], styles.BODY)
        page.put(f"I{row}", f"=MAX(first_day,INT(H{row}/order_step))", number_format=styles.DATE)
    counts = f"E2:E{_LAST}"
    _put_array(page, f"H2:H{_LAST}", f"({counts}>0)*SMALL({_in_order()},{counts}+({counts}=0))")
    lines = f"IFERROR(({c.PROFIT}-{c.LUCK}*{{0,1}})*{c.RATE},0)*{_COUNTED}"
    _put_array(page, f"F2:G{_LAST}", f"MMULT(--(H2:H{_LAST}>=TRANSPOSE({c.ORDER})),{lines})")
    for line in CURVE:
        page.book.define(f"curve_{line}", curve(line))


def _draw_measures(page: Page) -> None:
    page.put_row("K1", ["Sum of", *SAMPLES], styles.HEADER)
    row, samples = 2, f"({c.IS_TOURNAMENT}<>{{2,1,0}})"
    for weight, measures in _MEASURES.items():
        sums = f"MMULT(TRANSPOSE({_side_by_side(list(measures.values()))}),IFERROR({weight}*{_COUNTED},0)*{samples})"
        _put_array(page, f"L{row}:N{row + len(measures) - 1}", sums)
        for measure in measures:
            page.put(f"K{row}", measure)
            for sample, letter in zip(SAMPLES, "LMN", strict=True):
                page.book.define(f"{sample}_{measure}", page.reference(f"{letter}{row}"))
            row += 1


def _period_keys(table: str) -> list[object]:
    """Months are counted from the year 0."""
    if table == "weekday":
        return list(range(1, 8))
    key, back = (
        c.KEYS[table].replace(number("date"), "DAY"),
        '-IF(settings_problem="",months_back,0)' * (table == "month"),
    )
    first, latest = key.replace("DAY", "first_day"), key.replace("DAY", "last_day") + back
    return [f'=IF(OR(all_count=0,{latest}-{i}<{first}),"",{latest}-{i})' for i in range(PERIODS)]


def _draw_breakdown(page: Page, table: str, column: int) -> None:
    order, key, first_sum, *_, last_sum = (get_column_letter(column + i) for i in range(7))
    # No label ends in a space, so a place called "Place" isn't taken for the header.
    headers = ["Latest session", f"{table.title()} ", "Sessions", "Hours", "Profit", "Timed profit", "Timed"]
    page.put_row(f"{order}1", headers, styles.HEADER)
    is_listed = table in SESSIONS.letters
    keys = (
        [
            f'=IF({order}{row}=0,"",{between(SESSIONS, c.KEYS[table], f"MOD({order}{row},order_step)")})'
            for row in range(2, LISTED + 2)
        ]
        if is_listed
        else _period_keys(table)
    )
    for row, formula in enumerate(keys, 2):
        page.put(f"{key}{row}", formula)
        if is_listed:
            # The latest session whose label isn't above. MATCH would read 1/2 as a date, and * as a wildcard.
            above = f"{key}$1:{key}{row - 1}"
            is_new = f"(MMULT(--(({c.KEYS[table]})=TRANSPOSE({above})),ROW({above}))=0)"
            _put_array(page, f"{order}{row}", f"IF({order}{row - 1}=0,0,MAX({is_new}*{c.IS_DATED}*{c.ORDER}))")
    last = len(keys) + 1
    is_timed = f"({c.HOURS}>0)"
    # Profit and timed profit share one NET, which keeps the formula within Excel's length.
    net = f"({c.NET}*{{0,0,1,1,0}}+{{0,0,0,0,1}})*({is_timed}+{{0,0,1,0,0}}>0)"
    measures = f"IFERROR({{1,0,0,0,0}}+{c.HOURS}*{{0,1,0,0,0}}+{net},0)"
    sums = f"MMULT(--({key}2:{key}{last}=TRANSPOSE({c.KEYS[table]})),{measures}*{_COUNTED})"
    _put_array(page, f"{first_sum}2:{last_sum}{last}", sums)
    places = {"keys": f"{key}2:{key}{last}", "sums": f"{first_sum}2:{last_sum}{last}"}
    for name, place in (places | ({"orders": f"{order}2:{order}{last}"} if is_listed else {})).items():
        page.book.define(f"{table}_{name}", page.reference(place))
