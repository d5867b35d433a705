"""The Heat maps sheet: one player's range, and every starting hand's equity against it."""

from xlpoker.cards.classes import SIDE
from xlpoker.templates.kit import Book, failure, styles, unless
from xlpoker.templates.kit.hand_grid import GRID_ROWS, SQUARE_WIDTH, draw_hand_grid
from xlpoker.templates.ranges.common import engine_page, percent_text, shortened
from xlpoker.templates.ranges.spot import NEEDS_HOLDEM, NEEDS_SPOT, ask_seat

_TOP = 8


def draw_heat_maps(book: Book) -> None:
    page = engine_page(
        book,
        "Heat maps",
        [SQUARE_WIDTH] * SIDE + [2] + [SQUARE_WIDTH] * SIDE,
        "A range, and equity against it",
        "Suited hands are above the diagonal.",
    )
    page.put("A4:B4", "Player", styles.BODY)
    has_range = ask_seat(page, "C4:E4", "mapped")
    page.put("G4:AA4", f"={shortened('mapped_range')}", styles.BODY)
    weights = book.engine("RANGE_GRID(mapped_range)", SIDE, SIDE)
    equities = book.engine("RANGE_EQUITY_GRID(mapped_range,board,dead)", SIDE, SIDE)
    checks = [NEEDS_HOLDEM, NEEDS_SPOT, has_range, failure(weights), failure(equities)]
    page.problem("A5:AA5", "heat_problem", ["mapped_player"], checks, lines=2)

    street = 'IF(bare_board="","before the flop","on "&board)'
    page.put("A6:M6", "How often each hand is in the range", styles.SECTION)
    page.put("O6:AA6", f'=IFERROR("Each hand\'s equity against it "&{street},"")', styles.SECTION)
    page.sheet.row_dimensions[_TOP - 1].height = 6
    draw_hand_grid(page, "range_map", (_TOP, 1), lambda i, j: unless("heat_problem", weights.cell(i, j)), "0%;;")

    def equity(i: int, j: int) -> str:
        return unless("heat_problem", equities.cell(i, j))

    draw_hand_grid(page, "equity_map", (_TOP, 15), equity, "0%", boundary="$AC$1")
    page.put("AC1", '=IF(heads_up_needed="",0.5,heads_up_needed)')
    page.sheet.column_dimensions["AC"].hidden = True
    last = _TOP + GRID_ROWS
    page.put(f"A{last}:M{last}", "The range as typed, before any card blocks it. Darker is more.", styles.NOTE, lines=3)
    boundary = f'{percent_text("AC1")}&IF(heads_up_needed=""," of an even race"," that a call needs against one bet")'
    note = (
        f'="Bold on blue: at least the "&{boundary}&". Italic on orange: less. Averaged over '
        'suits, so a flush draw has more than its square shows."'
    )
    page.put(f"O{last}:AA{last}", note, styles.NOTE, name="equity_map_key")
    page.finish(f"AA{last}", freeze="A6")
