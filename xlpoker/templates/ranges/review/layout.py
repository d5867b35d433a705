"""The columns of the Review sheet: inputs and figures on the left, then Villain's grid, then its breakdown."""

from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import SIDE
from xlpoker.templates.kit import Book, Page, Rule, styles
from xlpoker.templates.kit.gutter import Gutter
from xlpoker.templates.kit.styles import Style
from xlpoker.templates.ranges.common import engine_page
from xlpoker.templates.ranges.review.streets import EXAMPLE, PLAYERS, STREETS

SMALL = 10
LABEL = styles.LABEL.but(size=SMALL, align="left")
HEADER = styles.HEADER.but(size=SMALL, wrap=False)
FIGURE = styles.CELL.but(size=SMALL)
INPUT = styles.INPUT.but(size=SMALL, align="center")
TEXT_INPUT = styles.LEFT_INPUT.but(size=SMALL)

_BEFORE_THE_GUTTER = [3, 10.5, 10.5, 10.5]
_AFTER_THE_GUTTER = [9, 11, 11, 12]
_SQUARE_WIDTH = 4.6
_BREAKDOWN = [27, 8, 7]
_GAP = 1.5
_ZOOM = 85
"""A whole street then fits a laptop's screen."""
_MOST_INPUTS_A_STREET = 8


class Layout:
    def __init__(self, book: Book) -> None:
        self.gutter = Gutter(len(_BEFORE_THE_GUTTER) + 1, len(PLAYERS) + _MOST_INPUTS_A_STREET * len(STREETS))
        left = [*_BEFORE_THE_GUTTER, *self.gutter.widths, *_AFTER_THE_GUTTER]
        widths = [*left, _GAP, *[_SQUARE_WIDTH] * SIDE, _GAP, *_BREAKDOWN]
        about = "Enter the stacks, then each action as it happened. The pots and prices are worked out for you."
        self.page: Page = engine_page(book, "Review", widths, "Review a hand", about)
        view = self.page.sheet.sheet_view
        view.zoomScale, view.showRowColHeaders = _ZOOM, False
        self._wide = [get_column_letter(len(left) - i) for i in reversed(range(len(_AFTER_THE_GUTTER)))]
        self.left_end = self._wide[-1]
        self.grid_column = len(left) + 2
        self.breakdown = [get_column_letter(len(widths) - i) for i in reversed(range(len(_BREAKDOWN)))]
        self.last = self.breakdown[-1]

    def places(self, row: int) -> list[str]:
        """The seven cells across the left part, after the narrow first column."""
        across_the_gutter = f"{self.gutter.first}{row}:{self._wide[0]}{row}"
        return [f"B{row}", f"C{row}", f"D{row}", across_the_gutter, *(f"{column}{row}" for column in self._wide[1:])]

    def headers(self, row: int, titles: list[str]) -> None:
        self.page.put(f"A{row}", None, HEADER)
        for place, title in zip(self.places(row), titles, strict=True):
            self.page.put(place, title, HEADER)

    def squares(self, row: int, first: int = 0, last: int = SIDE - 1) -> str:
        """A span of the grid's columns, from 0."""
        return f"{get_column_letter(self.grid_column + first)}{row}:{get_column_letter(self.grid_column + last)}{row}"

    def typed(
        self,
        row: int,
        name: str,
        label: str,
        rule: Rule,
        hint: str = "",
        number_format: str = styles.TEXT,
        style: Style = TEXT_INPUT,
    ) -> str:
        """An input from the gutter to the end of the left part. Gives the column where its label must end."""
        before, column = self.gutter.take()
        place = f"{column}{row}:{self.left_end}{row}"
        self.page.input(place, name, label, EXAMPLE.get(name), rule, number_format, hint=hint, style=style)
        return before
