"""Reads what was typed in the cells that an argument refers to, without making Calc calculate."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from xlpoker.formulas.scanner import QUOTED_NAME

from .formulas import NOWHERE, Found

_SHEET = rf"(?:\$?({QUOTED_NAME}|\w+)\.)?"
_ADDRESS = re.compile(rf"{_SHEET}\$?([A-Z]{{1,3}})\$?(\d+)(?::\$?([A-Z]{{1,3}})\$?(\d+))?")
_FIXED_ADDRESS = re.compile(r"\$.+\.\$[A-Z]+\$\d+(?::\$[A-Z]+\$\d+)?")
_THIS_ROW = re.compile(r"([\w.]+)\[\[#This Row\];\[((?:'.|[^]'])+)\]\]")
_NAME = re.compile(r"[^\W\d][\w.]*")


class Area(NamedTuple):
    sheet: int
    columns: range
    rows: range
    """All from 0."""

    @property
    def is_one_cell(self) -> bool:
        return len(self.columns) == len(self.rows) == 1


class Contents:
    """Keeps what it has read, so it is good only until the document changes."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._sheets = {name: number for number, name in enumerate(document.Sheets.ElementNames)}
        self._columns: dict[tuple[int, int], list[str]] = {}
        self._names: dict[tuple[int, str], str | None] = {}
        self._gaps: dict[Area, bool] = {}
        self._tables: dict[tuple[str, str], int | None] = {}

    def area(self, reference: str, origin: Found) -> Area | None:
        """None if this isn't a plain reference, or depends on the cell that uses a named formula."""
        if (named := self.named(reference, origin)) is not None:
            return self.area(named, origin._replace(row=NOWHERE)) if _ADDRESS.fullmatch(named) else None
        if origin.row == NOWHERE and not _FIXED_ADDRESS.fullmatch(reference):
            return None
        if in_table := _THIS_ROW.fullmatch(reference):
            column = self._table_column(in_table[1], re.sub("'(.)", r"\1", in_table[2]))  # As in [Hands '#].
            return None if column is None else Area(origin.sheet, _span(column), _span(origin.row))
        if not (address := _ADDRESS.fullmatch(reference)):
            return None
        sheet_name, left, top, right, bottom = address.groups()
        if sheet_name and sheet_name.startswith("'"):
            sheet_name = sheet_name[1:-1].replace("''", "'")
        sheet = self._sheets.get(sheet_name) if sheet_name else origin.sheet
        columns, rows = _span(_column(left), _column(right or left)), _span(int(top) - 1, int(bottom or top) - 1)
        return None if sheet is None else Area(sheet, columns, rows)

    def named(self, name: str, origin: Found) -> str | None:
        """What a defined name stands for. None for any other text."""
        if not _NAME.fullmatch(name) or _ADDRESS.fullmatch(name):
            return None
        if (origin.sheet, name) not in self._names:
            own = [] if origin.sheet == NOWHERE else [self._document.Sheets.getByIndex(origin.sheet).NamedRanges]
            scopes = [*own, self._document.NamedRanges]
            contents = (scope.getByName(name).Content for scope in scopes if scope.hasByName(name))
            self._names[origin.sheet, name] = next(contents, None)
        return self._names[origin.sheet, name]

    def first_in(self, area: Area) -> str:
        """The cell's formula or constant, or "" if it is empty."""
        return self._read(area.sheet, area.columns[0], area.rows[0])

    def has_gap(self, area: Area) -> bool:
        if area not in self._gaps:
            self._gaps[area] = not all(self._read(area.sheet, x, y) for x in area.columns for y in area.rows)
        return self._gaps[area]

    def _read(self, sheet_number: int, column: int, row: int) -> str:
        if (sheet_number, column) not in self._columns:
            sheet = self._document.Sheets.getByIndex(sheet_number)
            cursor = sheet.createCursor()
            cursor.gotoEndOfUsedArea(False)
            cells = sheet.getCellRangeByPosition(column, 0, column, cursor.RangeAddress.EndRow)
            self._columns[sheet_number, column] = [text for (text,) in cells.getFormulaArray()]
        texts = self._columns[sheet_number, column]
        return texts[row] if row < len(texts) else ""

    def _table_column(self, table: str, heading: str) -> int | None:
        if (table, heading) not in self._tables:
            self._tables[table, heading] = None
            if self._document.DatabaseRanges.hasByName(table):
                area = self._document.DatabaseRanges.getByName(table).DataArea
                for column in range(area.StartColumn, area.EndColumn + 1):
                    if self._read(area.Sheet, column, area.StartRow).lstrip("'") == heading:
                        self._tables[table, heading] = column
        return self._tables[table, heading]


def _column(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _span(*ends: int) -> range:
    return range(min(ends), max(ends) + 1)
