"""Sessions, Transfers or Hands in a user's file: where its columns are now, and what its rows hold."""

import datetime
import re
from collections.abc import Mapping, Sequence

from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from xlpoker.refusal import RefusalError
from xlpoker.tracker.layout import EXAMPLE, HANDS, HEADER_ROW, LAST_ROW, Log
from xlpoker.tracker.row_formulas import FORMAT_1_PROFIT, RowFormula, row_formulas
from xlpoker.tracker.workbook.errors import CannotKeepError
from xlpoker.tracker.workbook.rows import Entry, Reader, Record, as_text, big_blind_of
from xlpoker.tracker.workbook.sheet import EMPTY, Cell, Value, span
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet

UNCALCULATED = "it has a formula without a value; open the tracker in a spreadsheet program and save it"
_EXAMPLE_MARK = re.compile(r"IF\(AND\(([A-Z]+)\d+=DATE\((\d+),(\d+),(\d+)\)(?:,([A-Z]+)\d+=(-?\d+))?\),.*")


class LogSheet:
    def __init__(self, spreadsheet: Spreadsheet, log: Log, version: int, edition: str) -> None:
        self.spreadsheet, self.log, self.reader = spreadsheet, log, Reader(spreadsheet, version)
        self._locate(version)
        self._check_columns()
        self.formulas = row_formulas(log, self.letters, edition)
        self._old_profit = RowFormula(FORMAT_1_PROFIT, self.letters, edition)
        self.entries: list[Entry] = []
        self.added: dict[int, Record] = {}
        """The entries that aren't written yet."""
        self.ready: dict[int, tuple[Value, ...]] = {}
        """The rows that have their formulas, and the results that those store."""
        self.with_users_formulas: list[int] = []
        self.first_free_row = self.top + 1
        self.sheet.unshare()
        ours = set(self.columns.values())
        for row in sorted(self.sheet.rows):
            cells = self.sheet.cells(row)
            if any(cells[column].formula for column in (cells.keys() - ours if row > self.top else cells)):
                self.with_users_formulas.append(row)
            if row > self.top:
                self._read_row(row, cells)

    @property
    def letters(self) -> dict[str, str]:
        return {field: get_column_letter(column) for field, column in self.columns.items()}

    def headers(self) -> dict[int, str]:
        return {column: as_text(cell.value) for column, cell in self.sheet.cells(self.top).items() if cell.value}

    def _locate(self, version: int) -> None:
        log, area_of = self.log, self.spreadsheet.area
        areas = {each: area_of(log.column_name(each.field)) for each in log.columns if each.since <= version}
        header = area_of("hand_pot" if log is HANDS and version == 1 else log.header_name)
        lost = [each.header for each, area in areas.items() if not area and each.since == 1 and each.field != "example"]
        if header is None or (lost and log is not HANDS):
            raise RefusalError(
                f"The tracker has lost the {f'{lost[0]} column' if lost else 'header row'} of {log.title}, or its "
                "defined name. Undo the deletion or go back to a backup; a column that you don't use can be hidden."
            )
        self.sheet, self.top = self.spreadsheet.sheet(header.sheet), header.top
        self.columns = {each.field: area.left for each, area in areas.items() if area}
        self._is_scattered = any(area and area.sheet != header.sheet for area in areas.values())
        tables = self.spreadsheet.tables_on(header.sheet)
        self.table = next((each for each in tables if span(each).min_col <= header.left <= span(each).max_col), None)
        if log is HANDS and version == 1:
            self.top = HEADER_ROW if self.table is None else span(self.table).min_row
            self._find_by_headers({each.field: each.header for each in areas})

    def _find_by_headers(self, wanted: Mapping[str, str]) -> None:
        """Format 1 named few columns of Hands. One whose header was changed still follows its neighbour."""
        headers, previous = self.headers(), 0
        renamed = {column for column, text in headers.items() if text not in wanted.values()} - {*self.columns.values()}
        for field, header in wanted.items():
            found = [column for column, text in headers.items() if text == header] or renamed & {previous + 1}
            if found and field != "example":
                previous = self.columns.setdefault(field, min(found))

    def _check_columns(self) -> None:
        """A program that moves cells and leaves the names behind would have us read one column as another."""
        headers = self.headers()
        named = [each for each in self.log.columns if each.since == 1 and each.field in self.columns]
        moved = [
            header for field, header, *_ in named if headers.get(self.columns[field]) != header in headers.values()
        ]
        if len(moved) > 1 or self._is_scattered or not headers or self.spreadsheet.value(f"{self.log.noun}s_moved"):
            raise CannotKeepError(
                f"Columns of {self.sheet.name} were moved in a way that the tracker's formulas didn't follow"
                f"{f' ({moved[0]} is one)' if moved else ''}. Put them back. To add or move a column, right-click "
                "its letter in a spreadsheet program."
            )

    def is_ours(self, field: str, cell: Cell, row: int) -> bool:
        """Whether a cell that may be typed over has xlpoker's formula."""
        is_current = field in self.formulas and cell.formula == self.formulas[field].at(row)
        return is_current or (field == "profit" and cell.formula == self._old_profit.at(row))

    def _read_row(self, row: int, by_column: Mapping[int, Cell]) -> None:
        cells = {field: by_column[column] for field, column in self.columns.items() if column in by_column}
        results = [cells.pop(field, EMPTY) for field in self.log.fields("result")]
        if all(cell.formula for cell in results):
            self.ready[row] = tuple(cell.value for cell in results)
        is_example = self._is_example(cells.pop("example", EMPTY), by_column)
        values, is_uncalculated = {field: cell.value for field, cell in cells.items()}, False
        for field, cell in cells.items():
            if not cell.formula or (field == "big_blind" and cell.value is not None):
                continue
            if self.is_ours(field, cell, row):  # The reader works out the profit and the hours for itself.
                values[field] = big_blind_of(as_text(values.get("stakes"))) if field == "big_blind" else None
            elif cell.value is None and field != "notes":
                is_uncalculated = True
        entry = self.reader.entry(self.log, row, values, is_example)
        if is_uncalculated and (entry or cells.get("date", EMPTY).formula):
            entry = Entry(row, None, UNCALCULATED, is_example, False, 0)
        self.entries += [entry] if entry else []
        if entry or any(cell.value and not cell.formula for field, cell in cells.items() if field != "key"):
            self.first_free_row = row + 1

    def _is_example(self, mark: Cell, cells: Mapping[int, Cell]) -> bool:
        """A program that saves no results, such as openpyxl, leaves the mark's formula for us to read."""
        if mark.value is not None or not (match := _EXAMPLE_MARK.fullmatch(mark.formula)):
            return as_text(mark.value).lower() == EXAMPLE
        day = datetime.datetime(int(match[2]), int(match[3]), int(match[4])) - self.spreadsheet.day_zero
        wanted = {match[1]: day.days} | ({match[5]: int(match[6])} if match[5] else {})
        return all(cells.get(column_index_from_string(key), EMPTY).value == value for key, value in wanted.items())

    def correct(self, records: Mapping[int, Record | None]) -> None:
        """Clear xlpoker's columns in these rows, and take on any record in place of what was there."""
        self.entries = [entry for entry in self.entries if entry.row not in records]
        for row, record in records.items():
            self.sheet.write(row, dict.fromkeys(self.columns.values(), EMPTY))
            self.ready.pop(row, None)
            if record:
                self._take_on(row, record)
        self.entries.sort(key=lambda entry: entry.row)

    def add(self, records: Sequence[Record]) -> None:
        for what, place in self.obstacles().items():
            if records and place.min_row < self.first_free_row + len(records):
                raise CannotKeepError(
                    f"The new rows on {self.sheet.name} would run into {what}. Take that away, and try again."
                )
        for row, record in enumerate(records, self.first_free_row):
            self._take_on(row, record)
        self.first_free_row += len(records)

    def _take_on(self, row: int, record: Record) -> None:
        entry = self.reader.entry(self.log, row, self.reader.values(record), is_example=False)
        if entry and entry.reason:
            raise CannotKeepError(f"The row of {record.date} can't be kept in {self.sheet.name}: {entry.reason}.")
        if entry:  # Where the record reads back the same, one copy of it will do.
            self.entries.append(entry._replace(record=record) if entry.record == record else entry)
        self.added[row] = record

    def obstacles(self) -> dict[str, CellRange]:
        """What a table can't grow over, from the header down."""
        left, right = min(self.columns.values()), max(self.columns.values())
        found = {f"merged cells at {span(each)}": span(each) for each in self.sheet.root.iterfind("{*}mergeCells/*")}
        found |= {f"the array formula at {place}": place for place in self.sheet.arrays if ":" in place.coord}
        for table in self.spreadsheet.tables_on(self.sheet.name):
            if table is not self.table:
                found[f"the table {table.get('displayName')}"] = span(table)
            elif table.get("totalsRowCount", "0") != "0":
                found["the table's total row"] = CellRange(None, left, span(table).max_row, left, span(table).max_row)
        area = CellRange(None, left, self.top, right, LAST_ROW)
        return {what: place for what, place in found.items() if not place.isdisjoint(area)}
