"""A hidden sheet of working: labelled steps and tables, one under the other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from xlpoker.templates.kit import styles
from xlpoker.templates.kit.book import Book
from xlpoker.templates.kit.problems import Check, unless


class StepRow(NamedTuple):
    cells: list[str]
    block: str


class Workings:
    def __init__(self, book: Book, title: str = "Workings") -> None:
        self.book = book
        self.page = book.hidden_page(title, about="The other sheets read these cells.")
        self.page.sheet.column_dimensions["A"].width = 46
        self._row = 1

    def heading(self, text: str) -> None:
        self._row += 2
        self.page.put(f"A{self._row}", text, styles.BODY.but(bold=True))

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

    def problem(self, name: str, inputs: Sequence[str] = (), checks: Sequence[Check] = ()) -> None:
        """A sentence about the first thing wrong, as `Page.problem` gives."""
        self._row += 1
        self.page.put(f"A{self._row}", name)
        self.page.problem(f"B{self._row}", name, inputs, checks)

    def table(self, title: str, headers: Sequence[str], rows: int) -> range:
        """Reserve rows under a title and headers."""
        self.heading(title)
        self.page.put_row(f"A{self._row + 1}", headers, styles.HEADER)
        reserved = range(self._row + 2, self._row + 2 + rows)
        self._row = reserved[-1]
        return reserved

    def fill(self, row: int, problem: str, expressions: Sequence[str]) -> None:
        """A reserved row, from column A, which is empty while there is a problem."""
        for column, expression in enumerate(expressions, 1):
            self.page.sheet.cell(row, column, unless(problem, expression))
