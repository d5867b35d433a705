"""The hidden sheets' common parts, and the one that holds single steps of working."""

from collections.abc import Sequence

from xlpoker.templates.kit import Book, Page, styles

Check = tuple[str, str]
"""A condition for trouble and the sentence to show for it, as `Page.problem` takes them."""


def hidden_page(book: Book, title: str, about: str, headers: Sequence[str], width: float = 13) -> Page:
    """Row 1 says what the sheet is for, and row 2 has the headers."""
    page = book.page(title, [width] * len(headers))
    page.sheet.sheet_state = "hidden"
    page.put("A1", about, styles.SUBTITLE.but(wrap=False))
    page.put_row("A2", headers, styles.HEADER)
    page.sheet.freeze_panes = "A3"
    return page


class CardWorkings:
    def __init__(self, book: Book) -> None:
        self.book = book
        self._page = hidden_page(book, "Workings", "The other sheets read these cells.", ["Step", "Value"], 50)
        self._row = 2

    def step(self, label: str, expression: str) -> str:
        """Gives the cell that holds the expression's value."""
        place = self._next(label)
        self._page.sheet[place] = f"={expression}"
        return self._page.reference(place)

    def problem(self, name: str, checks: Sequence[Check], inputs: Sequence[str] = ()) -> None:
        self._page.problem(self._next(name), name, inputs, checks)

    def _next(self, label: str) -> str:
        self._row += 1
        self._page.sheet[f"A{self._row}"] = label
        return f"B{self._row}"
