"""Finds the formulas that call a function. Nothing here makes Calc calculate."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

NOWHERE = -1
"""The row and column of a named formula, and the sheet of one that the whole document shares."""

_FORMULA_CELLS = 16  # CellFlags.FORMULA
_FILLED_DOWN = 200
"""Rows. A taller block on a hidden, protected sheet, as in a tracker, is judged by its ends, to save seconds."""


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
        is_workings = not sheet.IsVisible and sheet.isProtected()
        for block in sheet.queryContentCells(_FORMULA_CELLS).RangeAddresses:
            left, top, right, bottom = block.StartColumn, block.StartRow, block.EndColumn, block.EndRow
            if is_workings and bottom - top > _FILLED_DOWN:
                ends = (sheet.getCellRangeByPosition(left, row, right, row) for row in (top, bottom))
                if not any(search(text) for end in ends for text in end.getFormulaArray()[0]):
                    continue
            for row, texts in enumerate(sheet.getCellRangeByPosition(left, top, right, bottom).getFormulaArray(), top):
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
