"""The sheets that show the solved table whole: every seat on one page, every hand's EV, and the list of all ranges."""

from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import CLASS_NAMES, SIDE
from xlpoker.push_or_fold.seating import MOST_SEATS
from xlpoker.templates.kit import Book, EngineBlock, Page, Workings, passed_on, styles, unless
from xlpoker.templates.kit.hand_grid import GRID_ROWS, draw_hand_grid, hand_label
from xlpoker.templates.push_fold.seats import (
    AFTER,
    COULD_GAIN,
    MARGIN,
    MOST_DECISIONS,
    RANGE,
    SEAT,
    SEATS,
    SHARE,
    TABLE,
    decided,
    failure_by_name,
)
from xlpoker.templates.push_fold.table import UNIT, portable_note

_ACROSS = 4
_COLUMNS = _ACROSS * (SIDE + 1) - 1
_CALL_SPAN = 6
_NAME_SPAN = _COLUMNS - _CALL_SPAN * (MOST_SEATS - 1)
_CALL = styles.CELL.but(size=9.5, wrap=True, border="square")
_SMALL = styles.Style(size=8, align="center", border="square")


def _span(first: int, width: int, row: int) -> str:
    return f"{get_column_letter(first)}{row}:{get_column_letter(first + width - 1)}{row}"


def _player(turn: int, joint: str = '", "') -> str:
    position = f"INDEX(position_names,{MOST_SEATS}-player_count+{turn})"
    depth = f"FIXED(INDEX(stacks_in_turn,{turn})/big_blind,1)"
    return f'INDEX(names_in_turn,{turn})&{joint}&{position}&", "&{depth}&" bb"'


def _if_seated(turn: int, expression: str) -> str:
    return f'=IF(AND(table_problem="",player_count>={turn}),{expression},"")'


def draw_every_seat(book: Book, workings: Workings, solution: EngineBlock) -> None:
    page = book.page("Every seat", [3.6] * _COLUMNS, landscape=True)
    page.put(_span(1, 20, 1), "Every seat's shove and calls", styles.TITLE.but(size=18))
    about = "For the players on Table. A hand with a ~ goes all-in only some of the time, as it is a toss-up."
    page.put(_span(21, _COLUMNS - 20, 1), about + portable_note(book), styles.NOTE.but(align="right"))
    page.put(_span(1, _COLUMNS, 2), "=table_problem", styles.PROBLEM)
    page.sheet.sheet_view.zoomScale = 80
    workings.heading("Every seat")
    for turn in SEATS[:-1]:
        down, across = divmod(turn - 1, _ACROSS)
        _draw_shove(page, workings, solution, turn, 3 + down * (SIDE + 1), 1 + across * (SIDE + 1))
    top = 4 + 2 * (SIDE + 1)
    page.sheet.row_dimensions[top - 1].height = 6
    _draw_calls(page, solution, top)
    page.finish(f"{get_column_letter(_COLUMNS)}{top + MOST_SEATS - 1}")


def _draw_shove(page: Page, workings: Workings, solution: EngineBlock, turn: int, top: int, left: int) -> None:
    hands = workings.cell(f"Turn {turn} shoves", f'IFERROR({decided(solution, RANGE, turn)}&"","none")')
    weights = page.book.engine(f"RANGE_GRID({hands})", SIDE, SIDE, chained=True)
    share = f'IFERROR(": shoves "&FIXED(100*{decided(solution, SHARE, turn)},1)&"%",": has no choice")'
    page.put(_span(left, SIDE, top), _if_seated(turn + 1, f"{_player(turn)}&{share}"), styles.BODY.but(bold=True))
    page.grow_row(top, 24)
    corner = f"{get_column_letter(left)}{top + 1}"
    for hand, name in enumerate(CLASS_NAMES):
        row, column = divmod(hand, SIDE)
        weight = weights.raw(row, column)
        formula = f'=IFERROR(IF(OR(table_problem<>"",{weight}=0),"","{name}"&IF({weight}<1,"~","")),"")'
        page.put(f"{get_column_letter(left + column)}{top + 1 + row}", formula, _SMALL)
        page.grow_row(top + 1 + row, 11.5)
    grid = f"{corner}:{get_column_letter(left + SIDE - 1)}{top + SIDE}"
    page.book.define(f"shoves_in_turn_{turn}", page.reference(grid))
    page.highlight(grid, f'RIGHT({corner},1)="~"', styles.Style(fill=styles.PALE_GREY, italic=True))
    page.highlight(grid, f'AND({corner}<>"",RIGHT({corner},1)<>"~")', styles.Style(fill=styles.MID_BLUE))


def _draw_calls(page: Page, solution: EngineBlock, top: int) -> None:
    def place(shover: int, row: int) -> str:
        return _span(1 + _NAME_SPAN + _CALL_SPAN * (shover - 1), _CALL_SPAN, row)

    page.put(_span(1, _NAME_SPAN, top), "Calls a shove from →", styles.LEFT_HEADER)
    for shover in SEATS[:-1]:
        page.put(place(shover, top), _if_seated(shover + 1, f"INDEX(names_in_turn,{shover})"), styles.HEADER)
    page.grow_row(top, 18)
    for row, turn in enumerate(SEATS[1:], top + 1):
        style = styles.LEFT_LABEL.but(size=10, bold=True)
        page.put(_span(1, _NAME_SPAN, row), _if_seated(turn, _player(turn, "CHAR(10)")), style)
        for shover in SEATS[:-1]:
            share, hands = (decided(solution, column, turn, shover) for column in (SHARE, RANGE))
            call = f'IFERROR(FIXED(100*{share},1)&"%: "&SUBSTITUTE({hands},","," "),"–")'
            page.put(place(shover, row), _if_seated(turn, call) if shover < turn else None, _CALL)
        # The blinds call with more hands.
        page.grow_row(row, {MOST_SEATS - 1: 56, MOST_SEATS: 80}.get(turn, 39))
    page.book.define("calls", page.reference(f"A{top}:{get_column_letter(_COLUMNS)}{top + MOST_SEATS - 1}"))


def draw_ev_grid(book: Book, workings: Workings) -> None:
    about = "What going all-in gains over folding, for the player to act on Table. Suited hands are above the diagonal."
    page = book.page("EV grid", [9] * SIDE, "Every hand's EV", about + portable_note(book), landscape=True)
    names = workings.table("The starting hands", [], SIDE)
    for i, row in enumerate(names):
        workings.page.put_row(f"A{row}", list(map(hand_label, CLASS_NAMES[SIDE * i : SIDE * (i + 1)])), styles.BODY)
    last = get_column_letter(SIDE)
    book.define("starting_hands", workings.page.reference(f"A{names[0]}:{last}{names[-1]}"))
    gains = book.engine(f"PUSH_FOLD_EV(starting_hands,acting_turn,all_in_turns,ranges_in_turn,{TABLE})", SIDE, SIDE)
    too_narrow = (
        f'ISNUMBER(FIND("would work for more than",{gains.status}))',
        "Against a typed shove of under 30 combinations each hand must be dealt out, so use “One hand's EV” on Table.",
    )
    workings.problem("grid_problem", [], [passed_on("decision_problem"), too_narrow, failure_by_name(workings, gains)])
    action = 'IF(all_in_names=""," shoves first in"," calls "&all_in_names)'
    toss_up = '". Within "&FIXED(acting_margin,IF(acting_margin<0.1,3,2))&" of 0, a hand is a toss-up."'
    against = f'IF(ranges_typed,", against the ranges that you typed.",{toss_up})'
    caption = f'INDEX(names_in_turn,acting_turn)&{action}&": gain in "&{UNIT}&{against}'
    style = styles.VERDICT.but(size=12)
    page.put(f"A3:{last}3", f'=IF(grid_problem="",{caption},grid_problem)', style, name="grid_verdict", lines=2)
    page.put("O1", "=grid_problem")
    page.sheet.column_dimensions["O"].hidden = True
    page.highlight(f"A3:{last}3", '$O$1<>""', styles.PROBLEM)
    page.sheet.row_dimensions[4].height = 5
    draw_hand_grid(
        page,
        "ev_grid",
        (5, 1),
        lambda i, j: unless("grid_problem", gains.cell(i, j)),
        styles.SIGNED_MONEY,
        boundary="0",
    )
    page.shrink_figures()
    page.finish(f"{last}{4 + GRID_ROWS}", freeze="A4")


def draw_all_ranges(book: Book, solution: EngineBlock) -> None:
    about = (
        "Every decision for the players on Table, calls of two all-ins included. “Could gain” is the most that the "
        "player could gain, for each hand dealt, by changing that range. A hand that gains more than the margin is "
        f"always played, and one that loses more never is.{portable_note(book)}"
    )
    page = book.page("All ranges", [14, 22, 8, 74, 11, 10], "All the ranges at your table", about)
    page.put("A3:F3", "=table_problem", styles.PROBLEM, lines=2)
    page.put_row("A4", ["Player", "All-in before them"], styles.LEFT_HEADER)
    page.put("C4", "Share", styles.HEADER)
    page.put("D4", "Goes all-in with", styles.LEFT_HEADER)
    unit = 'IF(COUNT(prizes)=0," (bb)",IFERROR(IF(currency="",""," ("&currency&")"),""))'
    for place, heading in {"E4": "Could gain", "F4": "Margin"}.items():
        page.put(place, f'="{heading}"&{unit}', styles.HEADER, lines=2)
    plain = styles.Style(size=10, wrap=True)
    for number in range(1, MOST_DECISIONS + 1):
        after = solution.cell(number, AFTER)
        first, second = (f"INDEX(names_in_turn,VALUE({end}({after},1)))" for end in ("LEFT", "RIGHT"))
        cells = [
            (f"INDEX(names_in_turn,{solution.raw(number, SEAT)})", plain.but(bold=True), None),
            (f'IF({after}="","Nobody",{first}&IF(LEN({after})>1," and "&{second},""))', plain, None),
            (solution.raw(number, SHARE), plain.but(align="center"), styles.PERCENT),
            (f'SUBSTITUTE({solution.raw(number, RANGE)},",",", ")', plain, None),
            (solution.raw(number, COULD_GAIN), plain.but(align="center"), "0.0000"),
            (solution.raw(number, MARGIN), plain.but(align="center"), "0.000"),
        ]
        row = 4 + number
        for letter, (expression, style, number_format) in zip("ABCDEF", cells, strict=True):
            shown = f'AND(table_problem="",ISNUMBER({solution.raw(number, SEAT)}))'
            page.put(f"{letter}{row}", f'=IF({shown},{expression},"")', style, number_format)
        page.grow_row(row, 26)
    body = f"A5:F{4 + MOST_DECISIONS}"
    book.define("all_ranges", page.reference(body))
    page.highlight(body, 'AND($A5<>"",MOD(ROW(),2)=0)', styles.Style(fill=styles.PALE_GREY))
    page.finish(f"F{4 + MOST_DECISIONS}", freeze="A5", pages=3, repeat_rows="4:4")
