"""Sessions, Transfers or Hands in a user's file: where its columns are now, what they hold, and writing rows."""

import datetime
import re
import sys
from collections.abc import Mapping
from functools import lru_cache

from openpyxl.formula.translate import Translator
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from xlpoker.refusal import RefusalError
from xlpoker.tracker.fields import EXAMPLE, HANDS, SESSIONS, Log, profit_of
from xlpoker.tracker.limits import check_rows
from xlpoker.tracker.row_formulas import row_formulas
from xlpoker.tracker.workbook.errors import CannotKeepError
from xlpoker.xlsx.cells import EMPTY, Cell, Error, Value, text_of
from xlpoker.xlsx.functions import Column
from xlpoker.xlsx.package import Element
from xlpoker.xlsx.sheet import LAST_ROW, span
from xlpoker.xlsx.workbook import Workbook

UNCALCULATED = Error("#N/A, for want of a value")
_ESSENTIAL = "date", "buy_in", "cash_out", "profit", "amount", "currency", "rate"
"""Without one of these the totals would be wrong. Any other column that is deleted is put back, empty."""
_EXAMPLE_MARK = re.compile(r"IF\(AND\(([A-Z]+)\d+=DATE\((\d+),(\d+),(\d+)\)(?:,([A-Z]+)\d+=(-?\d+))?\),.*")
_cell_of = lru_cache(maxsize=20_000)(Cell)
"""Most values come on thousands of rows, and one cell will do for them all."""


class LogSheet:
    def __init__(self, book: Workbook, log: Log, edition: str) -> None:
        self.book, self.log, self.edition = book, log, edition
        areas = {field: area for field in log.columns if (area := book.area(log.column_name(field)))}
        lost = [each.heading for each in log.columns.values() if each.name in _ESSENTIAL and each.name not in areas]
        if not (header := book.area(log.header_name)) or lost:
            raise RefusalError(
                f"The tracker has lost the {f'{lost[0]} column' if lost else 'header row'} of {log.title}, or its "
                "defined name. Undo the deletion or go back to a backup; a column that you don't use can be hidden."
            )
        self.sheet, self.top = book.sheet(header.sheet), header.top
        self.columns = {field: area.left for field, area in areas.items()}
        self.formulas = row_formulas(log, self.letters, edition)
        tables = book.tables_on(header.sheet)
        self.table = next((each for each in tables if span(each).min_col <= header.left <= span(each).max_col), None)
        self.headings: dict[int, str] = {}
        self.values: dict[str, list[Value]] = {field: [] for field in self.columns}
        """Each column's cells, from row 1."""
        self.last_row = self.top
        """The last that has anything typed in xlpoker's columns."""
        self._ready: set[int] = set()
        """The rows that have their formulas, with values."""
        self._beside: set[tuple[int, int]] = set()
        """The cells of the user's own columns, below the last row."""
        for row, cells in self.sheet.rows():
            self._read(row, cells)
        self._check_columns(any(area.sheet != header.sheet for area in areas.values()))

    @property
    def letters(self) -> dict[str, str]:
        return {field: get_column_letter(column) for field, column in self.columns.items()}

    @property
    def missing(self) -> list[str]:
        """The marks of the examples may go along with them."""
        return [field for field in self.log.columns if field not in self.columns and field != "example"]

    def _check_columns(self, is_scattered: bool) -> None:
        """A program that moves cells and leaves the names behind would have us read one column as another."""
        first = [each for each in self.log.columns.values() if each.since == 1 and each.name in self.columns]
        shown = self.headings
        moved = [each.heading for each in first if shown.get(self.columns[each.name]) != each.heading in shown.values()]
        if len(moved) > 1 or is_scattered or not shown or self.book.value(f"{self.log.noun}s_moved") not in (None, 0):
            raise CannotKeepError(
                f"Columns of {self.sheet.title} were moved in a way that the tracker's formulas didn't follow"
                f"{f' ({moved[0]} is one)' if moved else ''}. Put them back. To add or move a column, right-click "
                "its letter in a spreadsheet program."
            )

    def _read(self, row: int, cells: Mapping[int, Cell]) -> None:
        if row == self.top:
            self.headings = {column: text_of(cell.value) for column, cell in cells.items() if cell.value}
        for field, column in self.columns.items():
            if cell := cells.get(column):
                value = self._result(row, field, cell, cells) if cell.formula and row > self.top else cell.value
                self._keep(row, field, value)
                if row > self.last_row and value not in (None, "") and self._is_typed(field):
                    self.last_row = row
                    self._beside.clear()
        check_rows(self.last_row - self.top, f"The tracker's sheet {self.sheet.title}")
        if all(cells.get(self.columns.get(field, 0), EMPTY).value is not None for field in self.formulas):
            self._ready.add(row)
        if row > self.last_row:
            self._beside.update((row, column) for column in cells)

    def _is_typed(self, field: str) -> bool:
        return field not in ("key", "example") and self.log.columns[field].holds != "result"

    def _result(self, row: int, field: str, cell: Cell, cells: Mapping[int, Cell]) -> Value:
        """A program that saves no results, such as openpyxl, leaves our own formulas for us to read."""
        if field == "profit" and cell.formula == self.formulas[field].at(row):
            return None
        if cell.value is None and field == "example" and (match := _EXAMPLE_MARK.fullmatch(cell.formula)):
            day = datetime.datetime(int(match[2]), int(match[3]), int(match[4])) - self.book.day_zero
            wanted = {match[1]: day.days} | ({match[5]: int(match[6])} if match[5] else {})
            typed = {letter: cells.get(column_index_from_string(letter), EMPTY).value for letter in wanted}
            return EXAMPLE if typed == wanted else ""
        return UNCALCULATED if cell.value is None and field != "notes" else cell.value

    def _keep(self, row: int, field: str, value: Value) -> None:
        column = self.values[field]
        if len(column) >= row:
            column[row - 1] = value
        elif value is not None:
            column += [None] * (row - 1 - len(column))
            column.append(sys.intern(value) if isinstance(value, str) else value)  # Places repeat on thousands of rows.

    def row(self, number: int) -> dict[str, Value]:
        return {field: cells[number - 1] if number <= len(cells) else None for field, cells in self.values.items()}

    def named_columns(self) -> dict[str, Column]:
        used = {field: self.values.get(field, [])[: self.last_row] for field in self.log.columns}
        return {self.log.column_name(field): Column(cells) for field, cells in used.items()}

    def write(self, row: int, values: Mapping[str, Value]) -> None:
        """Replace these cells of a row. None clears one."""
        for field, value in values.items():
            column = self.columns.get(field)
            if column and (value is not None or row <= self.last_row or (row, column) in self._beside):
                cell = self.sheet.edits[row][column] = _cell_of(value)
                self._keep(row, field, cell.value)
        if self.log is HANDS:
            self.sheet.edits[row] |= {self.columns[field]: EMPTY for field in self.formulas}
            for field in self.formulas:
                self._keep(row, field, None)
        self._ready.discard(row)

    def append(self, values: Mapping[str, Value]) -> int:
        self.write(self.last_row + 1, dict.fromkeys(self.columns) | dict(values))
        self.last_row += 1
        return self.last_row

    def finish(self, first_new_row: int) -> None:
        """Give the rows their formulas, and take the table down to the last of them."""
        obstacles = self.obstacles()
        for what, place in obstacles.items():
            if first_new_row <= self.last_row >= place.min_row:
                raise CannotKeepError(
                    f"The new rows on {self.sheet.title} would run into {what}. Take that away, and try again."
                )
        wanted = max(self.top + 1, self.last_row)
        last = min([wanted, *(place.min_row - 1 for place in obstacles.values())])
        for row in range(self.top + 1, last + 1):
            if row not in self._ready and self.formulas:
                self._add_formulas(row)
        if self.table is not None and span(self.table).max_row < last:
            for column, formula in self.calculated_columns().items():
                if column not in self.columns.values():
                    self._fill(column, formula, range(min(span(self.table).max_row + 1, first_new_row), last + 1))
            self.end_table(last)

    def _add_formulas(self, row: int) -> None:
        values = self.row(row)
        if self.log is SESSIONS:
            parts = {field: value for field, value in values.items() if isinstance(value, float)}
            if values["profit"] is None and {"buy_in", "cash_out"} <= parts.keys():
                self.sheet.edits[row][self.columns["profit"]] = Cell(profit_of(parts), self.formulas["profit"].at(row))
            return
        for field, formula in self.formulas.items() if any(map(values.get, self.log.fields)) else ():
            if values[field] in (None, UNCALCULATED):  # What the user has typed over a formula stays.
                self._keep(row, field, UNCALCULATED)
                self.sheet.edits[row][self.columns[field]] = Cell(None, formula.at(row))

    def calculated_columns(self) -> dict[int, Element]:
        """The formulas that Excel fills into the table's new rows."""
        if self.table is None:
            return {}
        columns = enumerate(self.table.iterfind("{*}tableColumns/*"), span(self.table).min_col)
        return {i: formula for i, column in columns for formula in column.iter("{*}calculatedColumnFormula")}

    def _fill(self, column: int, formula: Element, rows: range) -> None:
        letter = get_column_letter(column)
        translator = Translator(f"={formula.text or ''}", f"{letter}{self.top + 1}")
        for row in rows:
            if formula.text and (row, column) not in self._beside:
                text = translator.translate_formula(f"{letter}{row}")[1:]
                self.sheet.edits[row][column] = Cell(None, text, None, formula.get("array") in ("1", "true"))

    def end_table(self, last: int) -> None:
        holders = self.sheet.root.findall("{*}autoFilter")
        if self.table is not None:
            holders += self.table.iter("{*}table", "{*}autoFilter")
            self.table.attrib.pop("insertRow", "")  # Excel marks a table that has only its empty first row.
        for holder in holders:
            if (place := span(holder)).min_row == self.top:
                place.max_row = max(last, self.top + 1)
                holder.set("ref", place.coord)

    def obstacles(self) -> dict[str, CellRange]:
        """What a table can't grow over, from the header down."""
        left, right = min(self.columns.values()), max(self.columns.values())
        found = {f"merged cells at {span(each)}": span(each) for each in self.sheet.root.iterfind("{*}mergeCells/*")}
        found |= {f"the array formula at {place}": place for place in self.sheet.arrays if ":" in place.coord}
        for table in self.book.tables_on(self.sheet.title):
            if table is not self.table:
                found[f"the table {table.get('displayName')}"] = span(table)
            elif table.get("totalsRowCount", "0") != "0":
                found["the table's total row"] = CellRange(None, left, span(table).max_row, left, span(table).max_row)
        area = CellRange(None, left, self.top, right, LAST_ROW)
        return {what: place for what, place in found.items() if not place.isdisjoint(area)}
