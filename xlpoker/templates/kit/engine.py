"""A result that needs xlpoker's engine: a block of cells on a hidden sheet, which a template's own cells read."""

from typing import NamedTuple

from openpyxl.utils import get_column_letter

SHEET = "Engine"
STALE = (
    "These figures were worked out for the example only, and you have changed an input. "
    "Undo the change, or install xlpoker and use the add-in edition of this workbook, which calculates any input."
)
NO_ADDIN = "This needs the xlpoker add-in, which didn't answer. Install xlpoker, or check its set-up in the Poker menu."


class EngineBlock(NamedTuple):
    name: str
    arguments: list[str]
    top: int
    rows: int
    columns: int
    chained: bool = False
    """Whether its arguments read earlier blocks. The worked example may then leave it without an answer."""

    @property
    def status(self) -> str:
        """A cell that is "" while the result is good, and otherwise holds the sentence to show instead."""
        return f"{SHEET}!$B${self.top - 1}"

    def raw(self, row: int = 0, column: int = 0) -> str:
        """One cell of the result, from 0. It may be stale or an error unless `status` is ""."""
        return f"{SHEET}!${get_column_letter(column + 1)}${self.top + row}"

    def cell(self, row: int = 0, column: int = 0) -> str:
        """An expression for one cell of the result, from 0, or "" where there is none to show."""
        raw = self.raw(row, column)
        # In LibreOffice, text from an add-in's table equals no other text until something is joined to it.
        return f'IF({self.status}="",IFERROR(IF(ISNUMBER({raw}),{raw},{raw}&""),""),"")'
