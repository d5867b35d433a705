"""Reads what was typed in the one cell that an argument refers to, without making Calc calculate."""

from __future__ import annotations

import re
from typing import Any

from .formulas import NOWHERE, QUOTED_NAME, Found

_ADDRESS = re.compile(rf"(?:\$?({QUOTED_NAME}|\w+)\.)?\$?([A-Z]{{1,3}})\$?(\d+)")
_FIXED_ADDRESS = re.compile(r"\$.+\.\$[A-Z]+\$\d+")
_THIS_ROW = re.compile(r"([\w.]+)\[\[#This Row\];\[((?:'.|[^]'])+)\]\]")
_NAME = re.compile(r"[^\W\d][\w.]*")


def _is_name(reference: str) -> bool:
    return bool(_NAME.fullmatch(reference)) and not _ADDRESS.fullmatch(reference)


class Contents:
    """Keeps what it has read, so it is good only until the document changes."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._sheets = {name: number for number, name in enumerate(document.Sheets.ElementNames)}
        self._columns: dict[tuple[int, int], list[str]] = {}
        self._names: dict[tuple[int, str], str] = {}
        self._tables: dict[tuple[str, str], int | None] = {}

    def at(self, reference: str, origin: Found) -> str | None:
        """The cell's formula or constant, "" if it is empty, and None if this isn't a plain reference to one cell."""
        if origin.row == NOWHERE and not _FIXED_ADDRESS.fullmatch(reference) and not _is_name(reference):
            return None  # It depends on the cell that uses the named formula.
        if in_table := _THIS_ROW.fullmatch(reference):
            column = self._table_column(in_table[1], re.sub("'(.)", r"\1", in_table[2]))  # As in [Hands '#].
            return None if column is None else self._read(origin.sheet, column, origin.row)
        address = _ADDRESS.fullmatch(self._named_cell(origin.sheet, reference) if _is_name(reference) else reference)
        if not address:
            return None
        sheet_name, letters, row = address.groups()
        if sheet_name and sheet_name.startswith("'"):
            sheet_name = sheet_name[1:-1].replace("''", "'")
        sheet = self._sheets.get(sheet_name) if sheet_name else origin.sheet
        column = sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(reversed(letters))) - 1
        return None if sheet is None else self._read(sheet, column, int(row) - 1)

    def _read(self, sheet_number: int, column: int, row: int) -> str:
        if (sheet_number, column) not in self._columns:
            sheet = self._document.Sheets.getByIndex(sheet_number)
            cursor = sheet.createCursor()
            cursor.gotoEndOfUsedArea(False)
            cells = sheet.getCellRangeByPosition(column, 0, column, cursor.RangeAddress.EndRow)
            self._columns[sheet_number, column] = [text for (text,) in cells.getFormulaArray()]
        texts = self._columns[sheet_number, column]
        return texts[row] if row < len(texts) else ""

    def _named_cell(self, sheet: int, name: str) -> str:
        if (sheet, name) not in self._names:
            own = [] if sheet == NOWHERE else [self._document.Sheets.getByIndex(sheet).NamedRanges]
            scopes = [*own, self._document.NamedRanges]
            content = next((scope.getByName(name).Content for scope in scopes if scope.hasByName(name)), "")
            self._names[sheet, name] = content if _FIXED_ADDRESS.fullmatch(content) else ""
        return self._names[sheet, name]

    def _table_column(self, table: str, heading: str) -> int | None:
        if (table, heading) not in self._tables:
            self._tables[table, heading] = None
            if self._document.DatabaseRanges.hasByName(table):
                area = self._document.DatabaseRanges.getByName(table).DataArea
                for column in range(area.StartColumn, area.EndColumn + 1):
                    if self._read(area.Sheet, column, area.StartRow).lstrip("'") == heading:
                        self._tables[table, heading] = column
        return self._tables[table, heading]
