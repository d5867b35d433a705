"""What all the pages of a workbook share: its edition, names, inputs and engine blocks."""

import re
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.workbook.defined_name import DefinedName

from xlpoker.formulas.scanner import calls_in
from xlpoker.templates.kit.engine import STALE, EngineBlock
from xlpoker.templates.kit.rules import Rule

_LOOKS_LIKE_A_CELL = re.compile(r"[a-z]{1,3}\d+|r\d*(c\d*)?|c\d*", re.IGNORECASE)


class Input(NamedTuple):
    label: str
    rule: Rule
    cells: list[str]
    """Each cell as a formula refers to it."""
    sheet: str = ""
    hint: str = ""


class BookState:
    def __init__(self, edition: str) -> None:
        self.edition = edition
        self.workbook = Workbook()
        self.workbook.remove(self.workbook.worksheets[0])
        self.inputs: dict[str, Input] = {}
        self.engine_blocks: list[EngineBlock] = []
        self.free_engine_row = 1
        self.stale = STALE
        """What the portable edition says in place of a precomputed figure, once an input differs."""
        self.build_only_sheets: list[str] = []
        """Sheets that only stand-ins read. They and their names are left out of the file."""
        self.stand_ins: dict[tuple[str, str], object] = {}

    def define(self, name: str, refers_to: str, comment: str | None = None) -> None:
        if _LOOKS_LIKE_A_CELL.fullmatch(name) or name.lower() in map(str.lower, self.workbook.defined_names):
            raise ValueError(f"{name} looks like a cell, or is defined twice")
        self.workbook.defined_names[name] = DefinedName(name, attr_text=refers_to, comment=comment)

    def engine(self, call: str, rows: int = 1, columns: int = 1, *, chained: bool = False) -> EngineBlock:
        """The result of a function that has no plain formula: live in the addin edition, precomputed otherwise."""
        *_, (name, arguments, _, _) = calls_in(call)  # The outermost ends last.
        block = EngineBlock(name, arguments, self.free_engine_row + 1, rows, columns, chained)
        self.free_engine_row += rows + 2
        self.engine_blocks.append(block)
        return block
