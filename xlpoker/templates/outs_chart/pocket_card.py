"""A page of cards the size of a bank card, to cut out. Each has the chances above, and the prices below."""

from collections.abc import Sequence
from itertools import accumulate

from openpyxl.styles import Border, Side
from openpyxl.worksheet.cell_range import CellRange

from xlpoker.templates.kit import Book, Page, styles
from xlpoker.templates.outs_chart.wall_chart import STREETS

ACROSS, DOWN = 2, 4
DRAWS = {
    2: "Pocket pair to a set",
    4: "Gutshot",
    6: "Two overcards",
    8: "Open-ended",
    9: "Flush draw",
    12: "Flush draw + gutshot",
    15: "Flush draw + open-ended",
}
BETS = [0.25, 1 / 3, 0.5, 2 / 3, 0.75, 1, 2]

# The two tables have different columns, so each merges its own from a row of narrow ones.
_COLUMNS = 18
_COLUMN_WIDTH = 2.55
_CHANCE_SPANS = [2, 7, 3, 3, 3]
_PRICE_SPANS = [4, *[2] * len(BETS)]
_ROWS = len(DRAWS) + 6
_ROW_HEIGHT = 11.8
_TOP = 3
_TEXT = styles.CELL.but(size=8)
_BAND = styles.HEADER.but(size=8, wrap=False)
_HEADER = _BAND.but(fill=styles.BLUE, size=7.5)
_EDGE = Side("thin", color=f"FF{styles.NAVY}")


def draw_pocket_cards(book: Book) -> None:
    card = [_COLUMN_WIDTH] * _COLUMNS
    page = book.page("Pocket card", [*card, _COLUMN_WIDTH, *card], "Pocket cards", "Print this page and cut them out.")
    for down in range(DOWN):
        for across in range(ACROSS):
            _draw_card(page, _TOP + down * (_ROWS + 1), 1 + across * (_COLUMNS + 1))
    last_row = _TOP + DOWN * (_ROWS + 1) - 2
    for row in range(_TOP, last_row + 1):
        page.sheet.row_dimensions[row].height = _ROW_HEIGHT
    page.finish(page.sheet.cell(last_row, len(page.widths)).coordinate)


def _draw_card(page: Page, top: int, left: int) -> None:
    def places(row: int, spans: Sequence[int]) -> list[CellRange]:
        starts = accumulate(spans, initial=left)
        return [
            CellRange(None, at, top + row, at + span - 1, top + row) for at, span in zip(starts, spans, strict=False)
        ]

    def band(row: int, text: str, style: styles.Style) -> None:
        page.put(places(row, [_COLUMNS])[0].coord, text, style)

    band(0, "Hold'em: your chance to hit", _BAND)
    for place, header in zip(
        places(1, _CHANCE_SPANS), ["Outs", "Draw", "On flop", "On turn", "Flop all-in"], strict=True
    ):
        page.put(place.coord, header, _HEADER.but(align="left" if header == "Draw" else "center"))
    for row, (outs, name) in enumerate(DRAWS.items(), 2):
        count, draw, *chances = places(row, _CHANCE_SPANS)
        page.put(count.coord, outs, _TEXT.but(bold=True))
        page.put(draw.coord, name, _TEXT.but(align="left"))
        for place, (*_, unknown, known) in zip(chances, STREETS, strict=True):
            page.put(place.coord, f"=POKER_EQUITY({_first_cell(count)},{unknown},{known})", _TEXT, styles.PERCENT)
    row = len(DRAWS) + 2
    band(row, "The chance that you need to call a bet", _BAND)
    (bet_label, *bets), (needed_label, *needed) = places(row + 1, _PRICE_SPANS), places(row + 2, _PRICE_SPANS)
    page.put(bet_label.coord, "Their bet", _HEADER.but(align="left"))
    page.put(needed_label.coord, "You need", _TEXT.but(align="left", bold=True))
    for size, bet, chance in zip(BETS, bets, needed, strict=True):
        page.put(bet.coord, size, _HEADER, styles.WHOLE_PERCENT)
        page.put(chance.coord, f"=POT_ODDS_PCT(1+{_first_cell(bet)},{_first_cell(bet)})", _TEXT, styles.PERCENT)
    band(row + 3, "Bets are shares of the pot before the bet. Only an all-in buys both cards.", _TEXT.but(size=7))
    _outline(page, CellRange(None, left, top, left + _COLUMNS - 1, top + _ROWS - 1))


def _first_cell(place: CellRange) -> str:
    return place.coord.split(":")[0]


def _outline(page: Page, card: CellRange) -> None:
    """A merged cell takes its edges from its first cell in some programs, and from its last in others."""
    for span in page.sheet.merged_cells.ranges:
        if span.issubset(card):
            for cell in page.cells(span.coord):
                cell.border = Border(
                    left=_EDGE if span.min_col == card.min_col else None,
                    right=_EDGE if span.max_col == card.max_col else None,
                    bottom=_EDGE if span.max_row == card.max_row else cell.border.bottom,
                )
