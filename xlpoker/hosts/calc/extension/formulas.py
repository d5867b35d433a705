"""Finds the formulas that call a function, and takes their text apart. Nothing here makes Calc calculate."""

from __future__ import annotations

import re
from typing import Any, Iterator, NamedTuple

STRING = r'"(?:[^"]|"")*"'
QUOTED_NAME = r"'(?:[^']|'')*'"

NOWHERE = -1
"""The row and column of a named formula, and the sheet of one that the whole document shares."""

_FORMULA_CELLS = 16  # CellFlags.FORMULA
_PIECE = re.compile(rf"{STRING}|{QUOTED_NAME}|[\w.]+\(|'?.", re.DOTALL)


class Found(NamedTuple):
    sheet: int
    column: int
    row: int
    formula: str
    """In the office's English form: semicolons between arguments, and braces around an array formula."""

    def cell(self, document: Any) -> Any:
        return document.Sheets.getCellByPosition(self.column, self.row, self.sheet)


def find_formulas(document: Any, pattern: str) -> list[Found]:
    """The formulas in which this regular expression occurs, in any letter case."""
    # The office's own search would skip rows that a filter hides.
    search = re.compile(pattern, re.IGNORECASE).search
    found = []
    for number, sheet in enumerate(document.Sheets):
        for block in sheet.queryContentCells(_FORMULA_CELLS).RangeAddresses:
            left, top = block.StartColumn, block.StartRow
            cells = sheet.getCellRangeByPosition(left, top, block.EndColumn, block.EndRow)
            for row, texts in enumerate(cells.getFormulaArray(), top):
                found += [Found(number, column, row, text) for column, text in enumerate(texts, left) if search(text)]
    return found


def find_names(document: Any, pattern: str) -> list[tuple[int, Any]]:
    """The same for named formulas, each with the number of its sheet."""
    return [
        (number, name)
        for number, scope in enumerate((document, *document.Sheets), NOWHERE)
        for name in scope.NamedRanges
        if re.search(pattern, name.Content, re.IGNORECASE)
    ]


def calls_in(formula: str, name: str) -> Iterator[list[str]]:
    """The text of each argument, for each call of the function, however deeply nested."""
    # Each open bracket: whether it is such a call, and where its arguments start.
    brackets: list[tuple[bool, list[int]]] = []
    for piece in _PIECE.finditer(formula):
        text = piece.group()
        if text in "[{" or (text.endswith("(") and text[0] != "'"):
            brackets.append((text.upper().rpartition(".")[2] == f"{name}(", [piece.end()]))
        elif text == ";" and brackets:
            brackets[-1][1].append(piece.end())
        elif text in ")]}" and brackets:
            wanted, starts = brackets.pop()
            if wanted:
                starts.append(piece.end())
                yield [formula[starts[i] : starts[i + 1] - 1].strip() for i in range(len(starts) - 1)]
