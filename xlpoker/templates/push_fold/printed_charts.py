"""The three sheets of precomputed charts to print, several to a page."""

from collections.abc import Sequence

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break

from xlpoker.cards.classes import CLASS_NAMES, SIDE
from xlpoker.cards.deck import RANKS
from xlpoker.push_or_fold.chart import DEEPEST
from xlpoker.templates.kit import Book, Page, styles
from xlpoker.templates.kit.hand_grid import hand_label
from xlpoker.templates.push_fold.charts import (
    ANTES,
    FULL_TABLE,
    HEADS_UP,
    NOBODY,
    SHORTEST,
    Situation,
    Square,
    stored_charts,
)

FIGURE = 'General;;"–"'
DARK = styles.Style(colour=styles.WHITE, fill=styles.NAVY)
HOW_TO_READ = (
    f"Each figure is the deepest stack, in big blinds before posting, at which the hand goes all-in; {DEEPEST} means "
    "that and perhaps more. Suited hands are above the diagonal. A hand with a * folds at the shorter stacks listed."
)
DASH = f"A dash means that the hand folds at every stack from {SHORTEST[FULL_TABLE]} big blinds up."

_STARRED = 'General"*"'
_BANDS = ((15, DARK), (10, styles.Style(fill=styles.MID_BLUE)), (5, styles.Style(fill=styles.PALE_BLUE)))
_SQUARE = styles.Style(size=10, align="center")
_RANK = _SQUARE.but(bold=True, colour=styles.NAVY)
_CHART_COLUMNS = SIDE + 2
_CHART_ROWS = SIDE + 3


def gaps_in_words(squares: Sequence[Square]) -> str:
    def stacks(square: Square) -> str:
        return ", ".join(f"{first:g}" + f"–{last:g}" * (last > first) for first, last in square.gaps)

    hands = [f"{name} at {stacks(square)}" for name, square in zip(CLASS_NAMES, squares, strict=True) if square.gaps]
    return f"* Fold {'; '.join(hands)}." if hands else ""


def draw_printed_charts(book: Book) -> None:
    usual = next(iter(ANTES))
    full = [one for one in stored_charts() if one[:2] == (FULL_TABLE, usual)]
    nine = f"Nine players with equal stacks and a {usual.lower()}, for chips. {HOW_TO_READ} {DASH}"
    heads_up = [one for one in stored_charts() if one.players == HEADS_UP]
    _draw_pages(book, "Heads-up", f"The shorter stack counts. {HOW_TO_READ}", heads_up, 2, 3, 4.9)
    _draw_pages(book, "First in", nine, [one for one in full if one.shover == NOBODY], 3, 3, 3.4)
    _draw_pages(book, "Calling", nine, [one for one in reversed(full) if one.shover != NOBODY], 3, 4, 3.4)


def _draw_pages(
    book: Book, title: str, about: str, situations: Sequence[Situation], across: int, down: int, width: float
) -> None:
    widths = ([3, *[width] * SIDE, 1.5] * across)[:-1]
    page, last = book.page(title, widths, f"Push or fold: {title.lower()}", about), get_column_letter(len(widths))
    keys = [*((f"{lowest} or more", style) for lowest, style in _BANDS), (f"under {_BANDS[-1][0]}", styles.BODY)]
    for i, (text, style) in enumerate(keys):
        place = f"{get_column_letter(2 + 3 * i)}3:{get_column_letter(4 + 3 * i)}3"
        page.put(place, text, style.but(size=9.5, align="center", border="box"))
    for number, situation in enumerate(situations):
        row, column = divmod(number, across)
        top = 4 + row * _CHART_ROWS
        if number and number % (across * down) == 0:
            page.sheet.row_breaks.append(Break(id=top - 1))
        _draw_chart(page, situation, top, 1 + column * _CHART_COLUMNS)
    pages = 0 if page.sheet.row_breaks else 1
    page.finish(f"{last}{top + _CHART_ROWS - 1}", freeze="A4", pages=pages, repeat_rows="1:3")


def _draw_chart(page: Page, situation: Situation, top: int, left: int) -> None:
    players, antes, position, shover = situation
    squares, letters = stored_charts()[situation], [get_column_letter(left + i) for i in range(SIDE + 1)]
    opponent = shover if shover.isupper() else f"the {shover.lower()}"
    action = "shoves" if shover == NOBODY else f"calls {opponent}"
    heading = f"{position} {action}" + f", {antes.lower()}" * (players == HEADS_UP)
    page.put(f"{letters[0]}{top}:{letters[-1]}{top}", heading, styles.SECTION.but(size=13))
    page.grow_row(top, 22)
    for i, rank in enumerate(map(hand_label, reversed(RANKS)), 1):
        page.put(f"{letters[i]}{top + 1}", rank, _RANK)
        page.put(f"{letters[0]}{top + 1 + i}", rank, _RANK)
    for hand, (deepest, gaps) in enumerate(squares):
        row, column = divmod(hand, SIDE)
        style = next((band for lowest, band in _BANDS if deepest >= lowest), styles.BODY)
        style = style.but(size=_SQUARE.size, align="center", border="square", bold=row == column)
        page.put(f"{letters[1 + column]}{top + 2 + row}", deepest, style, _STARRED if gaps else FIGURE)
    for row in range(top + 1, top + SIDE + 2):
        page.grow_row(row, 15)
    bottom, listed = top + _CHART_ROWS - 1, gaps_in_words(squares)
    page.put(f"{letters[0]}{bottom}:{letters[-1]}{bottom}", listed or None, styles.PARAGRAPH.but(size=10))
    page.grow_row(bottom, 20 if listed else 8)
