"""The Dashboard, which shows the figures of `measures`. Users' formulas point at its cells, so a figure never moves."""

import calendar
from collections.abc import Mapping
from copy import copy

from openpyxl.worksheet.pagebreak import Break

from xlpoker.templates.kit import Book, Line, Page, Rule, line_chart, styles
from xlpoker.tracker import measures
from xlpoker.tracker.fields import KINDS, VENUES
from xlpoker.tracker.row_measures import LABELLED
from xlpoker.tracker.template.logs import LOSS, date_validation

_MODEL = measures.model()
_BLOCKS = "ABCDEF", "GHIJKL", "MNOPQR"
"""Five columns of figures, and a narrow one that parts them from the next."""
_WIDTHS = [18, 9, 8, 12, 9.5, 7.5, *[18, 9, 8, 12, 9.5, 5.5] * 2]
_TILE_LABEL = styles.Style(colour=styles.GREY, fill=styles.PALE_GREY, align="center")
_TILE = styles.Style(size=20, bold=True, colour=styles.NAVY, fill=styles.PALE_GREY, align="center")
_NUMBER, _LABEL = styles.Style(align="right"), styles.Style(align="left", indent=1)
_SIGNED, _MONEY, _RISK, _BLINDS = (
    styles.SIGNED_MONEY,
    styles.MONEY,
    '[<0.001]"under 0.1%";0.0%',
    "+#,##0.0;-#,##0.0;0.0",
)
_FILTER_SPANS = "A3", "B3:C3", "D3:E3", "G3", "H3:J3", "K3:M3", "N3:Q3"
_NOTE = (
    "Per hour covers only the sessions that have hours. Where that isn't all of them, the note beside it says how many."
)

Figures = Mapping[str, tuple[str, str]]
"""Each figure's label and number format, by its name. Without a label, it has a figure for one."""

_TILES: Figures = {
    "total_profit": ("Profit", _SIGNED),
    "total_sessions": ("Sessions", styles.WHOLE),
    "total_hours": ("Hours", "#,##0.0#"),
    "hourly": ("Per hour", _SIGNED),
    "bankroll": ("Bankroll", _MONEY),
    "risk_of_ruin": ("Risk of ruin", _RISK),
}
_SUMMARIES: dict[str, Figures] = {
    "Cash games": {
        "cash_profit": ("Profit", _SIGNED),
        "bb_per_100": ("", _BLINDS),
        "bb_margin": ("Its margin", '"± "#,##0.0'),
        "total_hands": ("", styles.WHOLE),
    },
    "Tournaments": {
        "tournament_profit": ("Profit", _SIGNED),
        "buy_ins": ("", _MONEY),
        "roi": ("", "+0.0%;-0.0%;0.0%"),
        "in_the_money": ("", styles.PERCENT),
    },
    "Bankroll": {
        "total_transfers": ("Deposits less withdrawals", _SIGNED),
        "drawdown": ("Largest drawdown", _MONEY),
        "first_session": ("First session", styles.DATE),
        "latest_session": ("Latest session", styles.DATE),
    },
    "What is in your profit": {
        "total_expenses": ("Expenses", _MONEY),
        "total_rakeback": ("Rakeback", _MONEY),
        "total_luck": ("", _SIGNED),
        "adjusted_profit": ("Profit without that luck", _SIGNED),
    },
    "For bankroll.xlsx: copy, then Paste Special > Values": {
        "plan_winrate": ("Win rate, bb/100", "0.0"),
        "plan_stdev": ("Standard deviation, bb/100", "0.0"),
        "plan_hands": ("", styles.WHOLE),
        "plan_bankroll": ("Bankroll", _MONEY),
    },
}
_EVIDENCE: Figures = {
    "measured": ("Sessions measured", "General"),
    "winrate": ("", _SIGNED),
    "margin": ("Its margin", '"± "#,##0.00'),
    "stdev": ("", _MONEY),
    "ruin": ("Risk of ruin if that rate is true", _RISK),
    "ruin_unsure": ("Risk of ruin, allowing for doubt", _RISK),
}


def _at(measure: str, index: int = 0) -> str:
    return f"Workings!{_MODEL.place(measure, index)}"


def _show(page: Page, place: str, name: str, style: styles.Style, number_format: str | None = None) -> None:
    page.put(place, f"={_at(name)}", style, number_format, name=name, lines=2 if style.wrap else None)


def draw_dashboard(book: Book) -> None:
    page = book.page("Dashboard", _WIDTHS, landscape=True)
    page.put("A1:E1", "Poker results", styles.TITLE)
    _show(page, "G1:Q1", "examples_notice", styles.Style(bold=True, colour=styles.NAVY))
    page.highlight("G1:Q1", '$G$1<>""', styles.GOOD)
    _draw_filters(page)
    _show(page, "A4:Q4", "problems", styles.PROBLEM.but(size=10))
    page.highlight("A4:Q4", '$A$4<>""', styles.PROBLEM.but(fill=styles.PALE_ORANGE))
    _draw_tiles(page)
    _show(page, "A8:Q8", "verdict", styles.VERDICT.but(size=11.5))
    _show(page, "A9:Q9", "subheading", styles.NOTE.but(wrap=False))
    places = [(_BLOCKS[0], 10), (_BLOCKS[0], 15), *((block, 20) for block in _BLOCKS)]
    for (block, row), (heading, figures) in zip(places, _SUMMARIES.items(), strict=True):
        _draw_figures(page, block, row, heading, figures)
    for row in range(10, 20):
        page.grow_row(row, 23)
    lines = [
        Line("Without all-in luck", _at("curve.adjusted"), styles.ORANGE, "dash", 1.5),
        Line("Profit", _at("curve.profit")),
    ]
    line_chart(
        page, "G10:Q19", "Profit so far", _at("curve.dates"), lines, ("", ""), ('[<61]"";yyyy-mm-dd', styles.WHOLE)
    )
    headings = "What all your play proves", "If you played only cash", "If you played only tournaments"
    for block, sample, heading in zip(_BLOCKS, measures.SAMPLES, headings, strict=True):
        _draw_figures(page, block, 26, heading, {f"{sample}_{name}": look for name, look in _EVIDENCE.items()})
    page.highlight("A6:Q32", "N(A6)<0", LOSS)
    page.sheet.row_breaks.append(Break(32))
    page.put("A33:Q33", _NOTE, styles.NOTE.but(wrap=False))
    for top, tables in (34, ("weekday", "month", "year")), (37 + measures.PERIODS, LABELLED):
        for block, table in zip(_BLOCKS, tables, strict=True):
            _draw_table(page, block, top, table)
    _keep_numbers_visible(page)
    page.finish(f"R{page.sheet.max_row}", freeze="A5", pages=0)


def _draw_filters(page: Page) -> None:
    choices = {"kind": Rule.choice(*KINDS), "online": Rule.choice(*VENUES)}
    for place, (name, label) in zip(_FILTER_SPANS, measures.FILTERS.items(), strict=True):
        page.put(place.replace("3", "2"), f"Filter: {label.lower()}", styles.NOTE.but(wrap=False))
        number_format = styles.TEXT if name in (*choices, *LABELLED) else styles.DATE
        page.put(place, None, styles.INPUT.but(align="center"), number_format, name=f"filter_{name}")
        check = choices[name].validation(label, "") if name in choices else date_validation(label)
        if name in LABELLED:
            # A strict list would refuse 1/2, typed as ½.
            check = Rule("one of yours", suggested=f"{name}_choices").validation(name.capitalize(), "")
        check.add(place[:2])
        page.sheet.add_data_validation(check)
    page.grow_row(3, 20)


def _draw_tiles(page: Page) -> None:
    spans = [(block[first], block[last]) for block in _BLOCKS for first, last in ((0, 1), (2, 4))]
    below = _TILE_LABEL.but(size=9.5, border="under")
    for (left, right), (name, (label, number_format)) in zip(spans, _TILES.items(), strict=True):
        page.put(f"{left}5:{right}5", label, _TILE_LABEL)
        _show(page, f"{left}6:{right}6", name, _TILE, number_format)
        if f"{name}_label" in _MODEL.figures:
            _show(page, f"{left}7:{right}7", f"{name}_label", below)
        else:
            page.put(f"{left}7:{right}7", None, below)
    page.grow_row(5, 20)
    page.grow_row(7, 18)


def _draw_figures(page: Page, block: str, top: int, heading: str, figures: Figures) -> None:
    page.put(f"{block[0]}{top}:{block[4]}{top}", heading, styles.SECTION)
    for row, (name, (label, number_format)) in enumerate(figures.items(), top + 1):
        if label:
            page.put(f"{block[0]}{row}:{block[2]}{row}", label, styles.LABEL)
        else:
            _show(page, f"{block[0]}{row}:{block[2]}{row}", f"{name}_label", styles.LABEL)
        page.paint(f"{block[3]}{row}", styles.LABEL)
        first = block[4] if name.startswith("plan_") else block[3]  # Merged cells couldn't be pasted into one column.
        _show(page, f"{first}{row}:{block[4]}{row}", name, styles.KEY_VALUE, number_format)


def _draw_table(page: Page, block: str, top: int, table: str) -> None:
    """It adds up to the totals."""
    columns = {"sessions": styles.WHOLE, "hours": "#,##0.0", "profit": _SIGNED, "hourly": _SIGNED}
    headings = ["Sessions", "Hours", "Profit", "Per hour", *["bb/100"] * (table == "stakes")]
    page.put(
        f"{block[0]}{top}",
        table.title() + ", most played" * (table in LABELLED),
        styles.HEADER.but(align="left", wrap=False, indent=1),
    )
    page.put_row(f"{block[1]}{top}", headings, styles.HEADER.but(align="right", wrap=False))
    note = (_NUMBER, _BLINDS) if table == "stakes" else (styles.Style(size=8, colour=styles.GREY), None)
    last = top + _MODEL.blocks[table].rows
    for i, row in enumerate(range(top + 1, last + 1), 1):
        label = calendar.day_name[i - 1] if table == "weekday" else f"={_at(f'{table}.label', i)}"
        page.put(f"{block[0]}{row}", label, _LABEL, "mmm yyyy" if table == "month" else None)
        page.put_row(
            f"{block[1]}{row}", [f"={_at(f'{table}.{each}', i)}" for each in columns], _NUMBER, [*columns.values()]
        )
        page.put(f"{block[5]}{row}", f"={_at(f'{table}.note', i)}", *note)
    page.book.define(f"{table}_table", page.reference(f"{block[0]}{top + 1}:{block[5]}{last}"))
    if table != "weekday":
        page.put(f"{block[0]}{last + 1}", f"={_at(f'{table}_other_label')}", _LABEL.but(italic=True))
        for letter, (column, number_format) in zip(block[1:4], columns.items(), strict=False):
            page.put(f"{letter}{last + 1}", f"={_at(f'{table}_other_{column}')}", _NUMBER, number_format)
        page.book.define(f"{table}_others", page.reference(f"{block[0]}{last + 1}:{block[3]}{last + 1}"))
    page.highlight(f"{block[0]}{top + 1}:{block[4]}{last + 1}", f"N(${block[3]}{top + 1})<0", styles.BAD)


def _keep_numbers_visible(page: Page) -> None:
    """Shrink what doesn't fit its cell: amounts in yen or won would otherwise show as ####."""
    for row in page.sheet.iter_rows():
        for cell in row:
            if cell.value is not None and not cell.alignment.wrap_text:
                alignment = copy(cell.alignment)
                alignment.shrink_to_fit = True
                cell.alignment = alignment  # type: ignore[assignment]
