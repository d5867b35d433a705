"""The Review sheet: the whole hand on two pages, with nothing to type."""

from collections.abc import Sequence

from xlpoker.cards.classes import SIDE
from xlpoker.review.record import MOST_SIZES
from xlpoker.review.rows import ActionColumn, Row
from xlpoker.templates.kit import Book, Page, styles
from xlpoker.templates.review.link import joined, show
from xlpoker.templates.review.parts import (
    ASSUMED,
    CHOICE_FIGURES,
    FIGURE,
    HEADER,
    LABEL,
    NOTE,
    VERDICT,
    absolute,
    draw_grid,
    draw_verdict,
    mark_the_best,
    span,
)
from xlpoker.templates.review.players_sheet import Players
from xlpoker.templates.review.street_sheet import StreetSheet

_WIDTH = 32
_GRID_COLUMN = _WIDTH - SIDE + 1
_CHOICES = [(5, 3), (8, 5), *((13 + 5 * i, 5) for i in range(MOST_SIZES))]
_SPARE_ROW = 400
_ROW_HEIGHT = 13
_PLAIN = LABEL.but(size=9, border=None)
_FIGURE = FIGURE.but(size=9, border=None)
_RANGE = ASSUMED.but(size=7.5, wrap=False, border=None)
_UNSEEN = styles.Style(colour=styles.WHITE, fill=styles.WHITE)


def start_report(book: Book) -> Page:
    """It is the first sheet, though it is drawn last."""
    return book.page("Review", [3.9] * _WIDTH)


def draw_report(page: Page, players: Players, streets: Sequence[StreetSheet]) -> None:
    first = streets[0].figures
    page.put(span(1, 8, 1), "Hand review", styles.TITLE.but(size=16))
    show(page, span(9, _WIDTH - 8, 1), players.title, styles.BODY.but(size=10, align="right"))
    show(page, span(1, _WIDTH, 2), first.at(Row.HAND, 1), styles.BODY.but(size=10, bold=True))
    show(page, span(1, _WIDTH, 3), first.at(Row.HAND, 2), _PLAIN)
    for row, street in enumerate(streets, 4):
        page.put(span(1, 3, row), street.title, LABEL.but(bold=True))
        draw_verdict(page, span(4, _WIDTH - 3, row), street.figures.sentences()[0], style=LABEL)
    row = 4 + len(streets)
    advice = "Each verdict rests on the assumptions under its street. To change them, go to that street's own sheet."
    page.put(span(1, _WIDTH, row), advice, NOTE)
    ends = []
    for number, street in enumerate(streets):
        row = _draw_street(page, street, row + 1, _SPARE_ROW + SIDE * number)
        ends.append(row)
    show(page, span(1, _WIDTH, row + 1), players.notes, styles.PARAGRAPH.but(size=10, align="left"))
    page.grow_row(row + 1, 70)
    page.shrink_figures()
    page.finish(span(_WIDTH, 1, row + 1), freeze="A2", pages=2)
    # A print area a page, since Excel ignores page breaks when it fits a sheet to its pages.
    page.sheet.print_area = f"{span(1, _WIDTH, 1, ends[1])},{span(1, _WIDTH, ends[1] + 1, row + 1 - ends[1])}"
    page.sheet.protection.sheet = True


def _draw_street(page: Page, street: StreetSheet, top: int, spare_row: int) -> int:
    """Gives its last row."""
    figures = street.figures
    show(page, span(1, _WIDTH, top), figures.at(Row.HAND), styles.SECTION)
    verdict, grounds = figures.sentences()
    draw_verdict(page, span(1, _WIDTH, top + 1), verdict, style=VERDICT.but(size=10))
    show(page, span(1, _WIDTH, top + 2), grounds, NOTE.but(size=8))
    body = top + 3
    choices = body + 1 + max(SIDE, street.actions)
    last = choices + 3 + len(CHOICE_FIGURES) - 1
    page.highlight(span(1, _WIDTH, body, last - body + 1), f'{absolute(span(_GRID_COLUMN, 1, body))}=""', _UNSEEN)
    _draw_actions(page, street, body)
    draw_grid(page, figures, _GRID_COLUMN, body, spare_row)
    _draw_choices(page, street, choices)
    for row in range(body, last + 1):
        page.grow_row(row, _ROW_HEIGHT)
    page.grow_row(top, 28)
    page.grow_row(top + 1, 17)
    page.grow_row(top + 2, 32)
    if street.is_solvable:
        last += 1
        show(page, span(1, _WIDTH, last), figures.at(Row.SOLVER), NOTE.but(size=8))
        page.grow_row(last, 24)
    return last


def _draw_actions(page: Page, street: StreetSheet, top: int) -> None:
    columns = [(1, 5), (6, 2), (8, 2), (10, _GRID_COLUMN - 10)]
    for (first, width), title in zip(columns, ["Action", "Pot", "Needs", "With the range"], strict=True):
        page.put(span(first, width, top), title, HEADER)
    for i, typed in enumerate(street.ranges):
        _, words, pot, _, needed, assumed = (street.figures.at(Row.ACTION + i, column) for column in ActionColumn)
        cells = [
            (words, _PLAIN.but(size=8), None),
            (pot, _FIGURE, styles.MONEY),
            (needed, _FIGURE, styles.PERCENT),
            (joined(typed, assumed), _RANGE.but(align="left"), None),
        ]
        for (first, width), cell in zip(columns, cells, strict=True):
            show(page, span(first, width, top + 1 + i), *cell)


def _draw_choices(page: Page, street: StreetSheet, top: int) -> None:
    figures = street.figures
    rows = [("Your choices", Row.CHOICE, None), ("Villain calls with", Row.ASSUMED, None), *CHOICE_FIGURES]
    for row, (label, source, number_format) in enumerate([*rows, ("", Row.MARK, None)], top):
        page.put(span(1, 4, row), label or None, HEADER.but(align="left") if row == top else _PLAIN)
        for i, (first, width) in enumerate(_CHOICES):
            figure, style = figures.at(source, i), HEADER if row == top else _FIGURE
            if source == Row.ASSUMED and i >= len(_CHOICES) - MOST_SIZES:
                figure, style = joined(street.continuing[i - len(_CHOICES)], figure), _RANGE
            show(page, span(first, width, row), figure, style, number_format)
    mark_the_best(page, _CHOICES, top + len(rows) - 1, top + len(rows))
