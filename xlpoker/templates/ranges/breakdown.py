"""The Breakdown sheet: what one player's range holds on the board."""

from collections.abc import Sequence

from xlpoker.cards.holdings import DRAW_ROWS, MADE_ROWS
from xlpoker.templates.kit import Book, EngineBlock, Line, Page, bar_chart, failure, styles, unless
from xlpoker.templates.ranges.common import engine_page, shortened
from xlpoker.templates.ranges.spot import NEEDS_BOARD, NEEDS_HOLDEM, NEEDS_SPOT, ask_seat

_TOP = 8


def draw_breakdown(book: Book) -> None:
    page = engine_page(
        book, "Breakdown", [31, 14, 10, 2, 58], "What a range holds", "Made hands and draws on the board.", wide=False
    )
    page.put("A4", "Player", styles.BODY)
    has_range = ask_seat(page, "B4:C4", "broken_down")
    without = 'IF(seen_cards="","",", without the cards that are known to be elsewhere")'
    caption = f'{shortened("broken_down_range")}&IF(bare_board="",""," on "&board)&{without}'
    page.put("A5:E5", f'=IFERROR({caption},"")', styles.PARAGRAPH.but(bold=True), lines=2)
    rows = 1 + len(MADE_ROWS) + len(DRAW_ROWS)
    table = book.engine("RANGE_BREAKDOWN(broken_down_range,board,seen_cards)", rows, 4)
    checks = [NEEDS_HOLDEM, NEEDS_SPOT, has_range, NEEDS_BOARD, failure(table)]
    page.problem("A6:E6", "breakdown_problem", ["broken_down_player"], checks, lines=2)

    total = _section(page, table, "Made hand", MADE_ROWS, 1, _TOP)
    sums = [unless("breakdown_problem", f"SUM({column}{_TOP}:{column}{total - 1})") for column in "BC"]
    page.put(f"A{total}", "Whole range", styles.ROW_HEADER.but(align="left"))
    page.put_row(f"B{total}", sums, styles.ROW_HEADER, [styles.DECIMAL, styles.PERCENT])
    end = _section(page, table, "Draw", DRAW_ROWS, 1 + len(MADE_ROWS), total + 3)
    note = (
        "Draws overlap the made hands and each other. A straight or better counts wherever its cards are; "
        "below that only the hole cards count, so a pair on the board is no made hand."
    )
    page.put(f"A{end + 1}:E{end + 1}", note, styles.NOTE)
    page.finish(f"E{end + 1}", freeze="A7")


def _section(page: Page, table: EngineBlock, heading: str, names: Sequence[str], first: int, top: int) -> int:
    """Rows of the engine's table from `first` on, beside their chart. Gives the row below them."""
    page.put(f"A{top - 1}", heading, styles.LEFT_HEADER)
    page.put_row(f"B{top - 1}", ["Combinations", "Share"], styles.HEADER)
    for i, name in enumerate(names):
        page.put(f"A{top + i}", name, styles.LABEL)
        figures = [unless("breakdown_problem", table.cell(first + i, column)) for column in (1, 2)]
        page.put_row(f"B{top + i}", figures, styles.CELL, ['0.0;;"–"', '0.0%;;"–"'])
        page.grow_row(top + i, 19)
    last = top + len(names) - 1
    page.book.define(f"{heading.lower().replace(' ', '_')}_shares", page.reference(f"A{top}:C{last}"))
    bars = [Line("Share", page.reference(f"C{top}:C{last}"))]
    categories = page.reference(f"A{top}:A{last}")
    title = f"Share of the range, by {heading.lower()}"
    chart = bar_chart(page, f"E{top - 1}:E{last}", title, categories, bars, ("", ""), ("General", "0%"))
    chart.type = "bar"
    chart.x_axis.scaling.orientation = "maxMin"
    chart.x_axis.axPos, chart.y_axis.axPos = "l", "t"
    chart.y_axis.scaling.min, chart.y_axis.scaling.max, chart.y_axis.majorUnit = 0, 1, 0.2
    return last + 1
