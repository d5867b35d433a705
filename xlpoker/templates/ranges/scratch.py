"""A hidden sheet of labelled steps, each a formula or a row of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from xlpoker.templates.kit import Book, styles


class StepRow(NamedTuple):
    cells: list[str]
    block: str


class Scratch:
    def __init__(self, book: Book, title: str) -> None:
        self.book = book
        self.page = book.page(title, [46] + [14] * 6)
        self.page.sheet.sheet_state = "hidden"
        self._row = 0

    def heading(self, text: str) -> None:
        self._row += 2
        self.page.put(f"A{self._row}", text, styles.BODY.but(bold=True))

    def problem(self, name: str, inputs: Sequence[str]) -> None:
        """A sentence about the first of those inputs that breaks its rule, as `Page.problem` gives."""
        self._row += 1
        self.page.put(f"A{self._row}", name)
        self.page.problem(f"B{self._row}", name, inputs)

    def cell(self, label: str, expression: str, name: str | None = None) -> str:
        """Gives the way to refer to it."""
        return self.row(label, [expression], name).block

    def row(self, label: str, expressions: Iterable[str], name: str | None = None) -> StepRow:
        self._row += 1
        formulas = [f"={expression.removeprefix('=')}" for expression in expressions]
        self.page.put_row(f"A{self._row}", [label, *formulas], styles.BODY)
        places = [f"{get_column_letter(2 + i)}{self._row}" for i in range(len(formulas))]
        block = self.page.reference(f"{places[0]}:{places[-1]}" if len(places) > 1 else places[0])
        if name:
            self.book.define(name, block)
        return StepRow(list(map(self.page.reference, places)), name or block)
