"""The Dashboard: three blocks side by side. Users' formulas point at its cells, so a figure never moves."""

import re
from collections.abc import Sequence
from copy import copy

from xlpoker.formulas.text import literal
from xlpoker.templates.kit import Book, Line, Page, line_chart, styles
from xlpoker.tracker import wording
from xlpoker.tracker.layout import SAMPLES
from xlpoker.tracker.template.breakdowns import BLOCKS, draw_breakdowns
from xlpoker.tracker.template.logs import LOSS
from xlpoker.tracker.template.workings import curve, stdev, watch_inputs

_BLOCK_WIDTHS = [18, 9, 8, 12, 9.5, 5.5]
_NONE = literal(wording.NONE)
_TILE_LABEL = styles.Style(colour=styles.GREY, fill=styles.PALE_GREY, align="center")
_TILE = styles.Style(size=20, bold=True, colour=styles.NAVY, fill=styles.PALE_GREY, align="center")
_BANNER = styles.Style(bold=True, colour=styles.NAVY, wrap=True)
_SIGNED = styles.SIGNED_MONEY
_RISK = '[<0.001]"under 0.1%";0.0%'
_FILL_DOWN = (
    "The totals are right, but the drawdown needs Running total and Below peak in Sessions row {unfilled_row} and on. "
    "Fill those down from the row above, and Big blind, Profit and Hours where they are empty."
)
_DERIVED = {
    "money": 'IF(TRIM(currency)="","your home currency",currency)',
    "low": "all_winrate-all_margin",
    "high": "all_winrate+all_margin",
    "unit": 'IF(all_by_hour=1,"an hour","a session")',
    "percent": "ROUND(100*confidence,1)",
}

Figure = tuple[str, str, str, str]
"""Label, defined name, formula and number format. An empty label is in `wording.LABELS`."""


def draw_dashboard(book: Book) -> None:
    page = book.page("Dashboard", _BLOCK_WIDTHS * 3, "Poker results", f"={_said(wording.SUBHEADING)}", landscape=True)
    book.define("subheading", page.reference("A2"))
    _draw_notices(page)
    _draw_tiles(page)
    page.put("A8:Q8", f"={_verdict()}", styles.VERDICT.but(size=11.5), name="verdict", lines=2)
    page.sheet.row_dimensions[9].height = 7
    places = [(BLOCKS[0], 10), (BLOCKS[0], 15), *((block, 20) for block in BLOCKS)]
    for (block, row), (heading, figures) in zip(places, _summaries().items(), strict=True):
        _draw_figures(page, block, row, heading, figures)
    for row in range(10, 20):
        page.grow_row(row, 23)
    lines = [
        Line("Without all-in luck", curve("adjusted"), styles.ORANGE, "dash", 1.5),
        Line("Profit", curve("profit")),
    ]
    line_chart(page, "G10:Q19", "Profit so far", curve("dates"), lines, ("", ""), ('[<61]"";yyyy-mm-dd', styles.WHOLE))
    headings = "What all your play proves", "If you played only cash", "If you played only tournaments"
    for block, sample, heading in zip(BLOCKS, SAMPLES, headings, strict=True):
        _draw_figures(page, block, 26, heading, _evidence(sample))
    last_row = draw_breakdowns(page, 34)
    page.highlight("A6:Q32", "N(A6)<0", LOSS)
    watch_inputs(page, f"A1:R{last_row}")
    _keep_numbers_visible(page)
    page.finish(f"R{last_row}", freeze="A5", pages=0)


def _said(sentence: str) -> str:
    """A sentence of `wording` as a formula."""

    def figure(match: re.Match[str]) -> str:
        value = _DERIVED.get(match[1], match[1])
        return f'"&FIXED({value},2)&"' if match[2] == ",.2f" else f'"&{value}&"'

    return re.sub(r"\{(\w+):?([^}]*)\}", figure, literal(sentence)).removesuffix('&""')


def _draw_notices(page: Page) -> None:
    page.put(
        "A3:Q3",
        f'=IF(example_rows=0,IF(own_rows=0,{_said(wording.EMPTY)},""),'
        f"IF(own_rows=0,{_said(wording.ONLY_EXAMPLES)},{_said(wording.EXAMPLES_LEFT_OUT)}))",
        _BANNER,
        name="examples_notice",
    )
    page.highlight("A3:Q3", '$A$3<>""', styles.GOOD)
    notices = {
        "AND(cash_doubtful>0,OR(all_clocked>0,cash_hours<cash_timed/2))": wording.DOUBTFUL_HOURS,
        "all_typed_with_extras>0": wording.TYPED_PROFIT,
        "AND(out_of_order=1,sessions_flagged=0)": wording.OUT_OF_ORDER,
        "AND(unfilled_row>0,COUNT(session_running,session_fall)>=0)": _FILL_DOWN,  # COUNT watches those columns.
    }
    page.put(
        "A4:Q4",
        '=sessions_problem&transfers_problem&IF(settings_problem="","","In Settings, "&settings_problem&" ")'
        + "".join(f'&IFERROR(IF({condition},{_said(notice)},""),"")' for condition, notice in notices.items()),
        styles.PROBLEM.but(size=10),
        name="problems",
        lines=2,
    )
    page.highlight("A4:Q4", '$A$4<>""', styles.PROBLEM.but(fill=styles.PALE_ORANGE))


def _put_label(page: Page, place: str, name: str, label: str, style: styles.Style) -> None:
    label = f"={_said(wording.LABELS[f'{name}_label'])}" if not label and f"{name}_label" in wording.LABELS else label
    page.put(place, label or None, style, name=f"{name}_label" if label.startswith("=") else None)


def _draw_tiles(page: Page) -> None:
    tiles: list[Figure] = [
        ("Profit", "total_profit", "all_net", _SIGNED),
        ("Sessions", "total_sessions", "all_count", styles.WHOLE),
        ("Hours", "total_hours", "all_hours", "#,##0.0#"),
        ("Per hour", "hourly", _ratio("all_timed_net", "all_hours"), _SIGNED),
        ("Bankroll", "bankroll", "total_transfers+total_profit", styles.MONEY),
        ("Risk of ruin", "risk_of_ruin", "all_ruin_unsure", _RISK),
    ]
    spans = [(block[first], block[last]) for block in BLOCKS for first, last in ((0, 1), (2, 4))]
    for (left, right), (label, name, formula, number_format) in zip(spans, tiles, strict=True):
        page.put(f"{left}5:{right}5", label, _TILE_LABEL)
        page.put(f"{left}6:{right}6", f"={formula}", _TILE, number_format, name=name)
        _put_label(page, f"{left}7:{right}7", name, "", _TILE_LABEL.but(size=9.5, border="under"))
    page.grow_row(5, 20)
    page.grow_row(7, 18)


def _draw_figures(page: Page, block: str, top: int, heading: str, figures: Sequence[Figure]) -> None:
    page.put(f"{block[0]}{top}:{block[4]}{top}", heading, styles.SECTION)
    for row, (label, name, formula, number_format) in enumerate(figures, top + 1):
        _put_label(page, f"{block[0]}{row}:{block[2]}{row}", name, label, styles.LABEL)
        if name.startswith("plan_"):  # Merged cells couldn't be pasted into one column.
            page.paint(f"{block[3]}{row}", styles.LABEL)
        place = f"{block[4]}{row}" if name.startswith("plan_") else f"{block[3]}{row}:{block[4]}{row}"
        page.put(place, f"={formula}", styles.KEY_VALUE, number_format, name=name)


def _ratio(total: str, by: str) -> str:
    return f"IF({by}=0,{_NONE},{total}/{by})"


def _summaries() -> dict[str, list[Figure]]:
    margin = (
        f'IF(OR(blinds_sessions<2,settings_problem<>""),{_NONE},100*WINRATE_MARGIN(blinds_stdev,cash_hands,confidence))'
    )
    drawdown = (
        f'IF(sessions_flagged>0,"{wording.MEND_FIRST}",IF(out_of_order=1,"{wording.SORT_FIRST}",'
        'IF(OR(unfilled_row>0,ROUND(N(INDEX(session_running,last_session_row))-all_net,2)<>0),"Fill down first",'
        "MAX(INDEX(session_fall,sessions_top):INDEX(session_fall,last_session_row)))))"
    )
    return {
        "Cash games": [
            ("Profit", "cash_profit", "cash_net", _SIGNED),
            ("", "bb_per_100", _ratio("100*cash_blinds_won", "cash_hands"), "+#,##0.0;-#,##0.0;0.0"),
            ("Its margin", "bb_margin", margin, '"± "#,##0.0'),
            ("", "total_hands", "cash_hands", styles.WHOLE),
        ],
        "Tournaments": [
            ("Profit", "tournament_profit", "tournament_net", _SIGNED),
            ("", "buy_ins", "tournament_cost", styles.MONEY),
            ("", "roi", _ratio("tournament_priced_net", "buy_ins"), "+0.0%;-0.0%;0.0%"),
            ("", "in_the_money", _ratio("tournament_cashed", "tournament_count"), styles.PERCENT),
        ],
        "Bankroll": [
            ("Deposits less withdrawals", "total_transfers", "transfers_net", _SIGNED),
            ("Largest drawdown", "drawdown", drawdown, styles.MONEY),
            ("First session", "first_session", f"IF(total_sessions=0,{_NONE},first_day)", styles.DATE),
            ("Latest session", "latest_session", f"IF(total_sessions=0,{_NONE},last_day)", styles.DATE),
        ],
        "What is in your profit": [
            ("Expenses", "total_expenses", "all_expenses", styles.MONEY),
            ("Rakeback", "total_rakeback", "all_rakeback", styles.MONEY),
            ("", "total_luck", "all_luck", _SIGNED),
            ("Profit without that luck", "adjusted_profit", "all_net-all_luck", _SIGNED),
        ],
        "For bankroll.xlsx: copy, then Paste Special > Values": [
            ("Win rate, bb/100", "plan_winrate", "bb_per_100", "0.0"),
            ("Standard deviation, bb/100", "plan_stdev", f"IF(blinds_sessions<2,{_NONE},10*blinds_stdev)", "0.0"),
            (
                "Hands that your win rate comes from",
                "plan_hands",
                f"IF(cash_hands=0,{_NONE},ROUND(cash_hands,0))",
                styles.WHOLE,
            ),
            ("Bankroll", "plan_bankroll", "MAX(0,bankroll)", styles.MONEY),
        ],
    }


def _evidence(sample: str) -> list[Figure]:
    rate, spread, periods = f"{sample}_winrate", f"{sample}_stdev", f"{sample}_periods"

    def by_unit(by_hour: str, by_session: str) -> str:
        return f"IF({sample}_by_hour=1,{by_hour},{by_session})"

    def if_measured(formula: str) -> str:
        return f'IF(OR({sample}_sample<2,settings_problem<>""),{_NONE},{formula})'

    def if_funded(formula: str) -> str:
        return if_measured(f'IF(transfers_counted=0,"{wording.NO_DEPOSIT}",IF(bankroll<=0,1,{formula}))')

    unit, total = by_unit('"hour"', '"session"'), by_unit(f"{sample}_timed_net", f"{sample}_net")
    deviation = stdev(f"{sample}_sample", by_unit(f"{sample}_timed_squares", f"{sample}_net_squares"), total, periods)
    ruin, unsure = (
        f"BANKROLL_RUIN({rate},{spread},bankroll)",
        f"BANKROLL_RUIN_UNSURE({rate},{spread},bankroll,{periods})",
    )
    return [
        ("Sessions measured", f"{sample}_measured", f'{sample}_sample&" of "&{sample}_count', "General"),
        (f'="Win rate per "&{unit}', rate, _ratio(total, periods), _SIGNED),
        (
            "Its margin",
            f"{sample}_margin",
            if_measured(f"WINRATE_MARGIN({spread},{periods},confidence)"),
            '"± "#,##0.00',
        ),
        (f'="Standard deviation per "&{unit}', spread, if_measured(deviation), styles.MONEY),
        ("Risk of ruin if that rate is true", f"{sample}_ruin", if_funded(ruin), _RISK),
        ("Risk of ruin, allowing for doubt", f"{sample}_ruin_unsure", if_funded(unsure), _RISK),
    ]


def _verdict() -> str:
    return (
        'IF(settings_problem<>"","Correct Settings to see what these results prove.",'
        f"IF(all_sample<2,{_said(wording.TOO_FEW)},{_said(wording.RANGE)}&IF(all_sample<enough_sessions,{_said(wording.FEW)},"
        f"IF({_DERIVED['low']}>0,{_said(wording.WINNING)},IF({_DERIVED['high']}<0,{_said(wording.LOSING)},"
        f"{_said(wording.UNPROVEN)})))))"
    )


def _keep_numbers_visible(page: Page) -> None:
    """Shrink what doesn't fit its cell: amounts in yen or won would otherwise show as ####."""
    for row in page.sheet.iter_rows():
        for cell in row:
            if cell.value is not None and not cell.alignment.wrap_text:
                alignment = copy(cell.alignment)
                alignment.shrink_to_fit = True
                cell.alignment = alignment  # type: ignore[assignment]
