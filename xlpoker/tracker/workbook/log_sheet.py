"""Sessions, Transfers or Hands in a user's file: where its columns are now, its rows, and adding more."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence

from openpyxl.formula.translate import Translator
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from xlpoker.refusal import RefusalError
from xlpoker.tracker.layout import EXAMPLE, HANDS, HEADER_ROW, Log
from xlpoker.tracker.row_formulas import FORMAT_1_PROFIT, RowFormula, patterns
from xlpoker.tracker.workbook.errors import CannotKeepError
from xlpoker.tracker.workbook.package import Element
from xlpoker.tracker.workbook.rows import Entry, Reader, Record, as_text, big_blind_of
from xlpoker.tracker.workbook.sheet import Cell, Value
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet

UNCALCULATED = "it has a formula without a value; open the tracker in a spreadsheet program and save it"
_EXAMPLE_MARK = re.compile(
    rf'IF\(AND\(([A-Z]+)\d+=DATE\((\d+),(\d+),(\d+)\)(?:,([A-Z]+)\d+=(-?\d+))?\),"{EXAMPLE}",""\)'
)


class LogSheet:
    def __init__(self, spreadsheet: Spreadsheet, log: Log, version: int) -> None:
        self.spreadsheet, self.log = spreadsheet, log
        self._reader = Reader(spreadsheet, version)
        areas = {column.field: spreadsheet.area(log.column_name(column.field)) for column in log.columns}
        header = spreadsheet.area(log.header_name) or (areas["pot"] if log is HANDS else None)
        lost = [
            each.header for each in log.columns if each.since == 1 and each.field != "example" and not areas[each.field]
        ]
        if header is None or (lost and log is not HANDS):
            raise RefusalError(
                f"The tracker has lost the {f'{lost[0]} column' if lost else 'header row'} of {log.title}, or its "
                "defined name. Undo the deletion or go back to a backup; a column that you don't use can be hidden."
            )
        self.sheet = spreadsheet.sheet(header.sheet)
        self.sheet.unshare()
        self.columns = {field: area.left for field, area in areas.items() if area and area.sheet == header.sheet}
        tables = spreadsheet.tables_on(header.sheet)
        self.table = next((each for each in tables if span(each).min_col <= header.left <= span(each).max_col), None)
        self.top = header.top
        if log is HANDS and version == 1:
            self.top = HEADER_ROW if self.table is None else span(self.table).min_row
            self._find_by_headers()
        self._check_columns(is_whole=len(self.columns) >= sum(map(bool, areas.values())))
        self.entries: list[Entry] = []
        self._added: dict[int, Record] = {}
        self._ready: dict[int, tuple[Value, ...]] = {}
        """The rows that have their formulas, and the results that those store."""
        self._with_users_formulas: list[int] = []
        self.first_free_row = self.top + 1

    def headers(self) -> dict[int, str]:
        return {column: as_text(cell.value) for column, cell in self.sheet.cells(self.top).items() if cell.value}

    def _find_by_headers(self) -> None:
        """Format 1 named few columns of Hands. One whose header was changed still follows its neighbour."""
        headers, previous = self.headers(), 0
        old = [column for column in self.log.columns if column.since == 1]
        for field, header, *_ in old:
            matches = [column for column, text in headers.items() if text == header]
            if not matches and headers.get(previous + 1) not in (None, *(column.header for column in old)):
                matches = [previous + 1] * (previous + 1 not in self.columns.values() and field != "example")
            if matches:
                previous = self.columns.setdefault(field, matches[0])

    def _check_columns(self, is_whole: bool) -> None:
        """A program that moves cells and leaves the names behind would have us read one column as another."""
        headers = self.headers()
        moved = [
            header
            for field, header, *_ in self.log.columns
            if field in self.columns and headers.get(self.columns[field]) != header and header in headers.values()
        ]
        if len(moved) > 1 or not is_whole or not headers or self.spreadsheet.value(f"{self.log.noun}s_moved"):
            raise CannotKeepError(
                f"Columns of {self.sheet.name} were moved in a way that the tracker's formulas didn't follow"
                f"{f' ({moved[0]} is one)' if moved else ''}. Put them back. To add or move a column, right-click "
                "its letter in a spreadsheet program."
            )

    def _placed(self, pattern: str, edition: str) -> RowFormula:
        return RowFormula(
            pattern, {field: get_column_letter(column) for field, column in self.columns.items()}, edition
        )

    def row_formulas(self, edition: str) -> dict[str, RowFormula]:
        return {field: self._placed(pattern, edition) for field, pattern in patterns(self.log, edition).items()}

    def read(self, edition: str) -> None:
        self._formulas, self._old_profit = self.row_formulas(edition), self._placed(FORMAT_1_PROFIT, edition)
        self.entries, self._ready, self._with_users_formulas = [], {}, []
        for row in sorted(self.sheet.rows):
            cells = self.sheet.cells(row)
            if any(
                cell.formula and (row <= self.top or column not in self.columns.values())
                for column, cell in cells.items()
            ):
                self._with_users_formulas.append(row)
            if row > self.top:
                self._read_row(row, cells)

    def _is_ours(self, field: str, cell: Cell, row: int) -> bool:
        is_old = field == "profit" and cell.formula == self._old_profit.at(row)
        return is_old or (field in self._formulas and cell.formula == self._formulas[field].at(row))

    def _read_row(self, row: int, by_column: Mapping[int, Cell]) -> None:
        cells = {field: by_column[column] for field, column in self.columns.items() if column in by_column}
        results = {field: cells.pop(field, Cell()) for field in self.log.fields("result")}
        if all(cell.formula for cell in results.values()):
            self._ready[row] = tuple(cell.value for cell in results.values())
        is_example = self._is_example(cells.pop("example", Cell()), by_column)
        values, is_uncalculated = {field: cell.value for field, cell in cells.items()}, False
        for field, cell in cells.items():
            if cell.formula and self._is_ours(field, cell, row):
                stakes = as_text(values.get("stakes"))
                values[field] = (
                    None if field != "big_blind" else big_blind_of(stakes) if cell.value is None else cell.value
                )
            elif cell.formula and cell.value is None and field != "notes":
                is_uncalculated = True
        entry = self._reader.entry(self.log, row, values, is_example)
        if is_uncalculated and (entry or cells.get("date", Cell()).formula):
            entry = Entry(row, None, UNCALCULATED, is_example, False, 0)
        if entry:
            self.entries.append(entry)
        if entry or any(
            value not in (None, "") and not cells[field].formula for field, value in values.items() if field != "key"
        ):
            self.first_free_row = row + 1

    def _is_example(self, mark: Cell, cells: Mapping[int, Cell]) -> bool:
        """A program that saves no results, such as openpyxl, leaves the mark's formula for us to read."""
        if mark.value is not None or not (match := _EXAMPLE_MARK.fullmatch(mark.formula)):
            return as_text(mark.value).lower() == EXAMPLE
        day = datetime.datetime(int(match[2]), int(match[3]), int(match[4])) - self.spreadsheet.day_zero
        wanted = {match[1]: day.days} | ({match[5]: int(match[6])} if match[5] else {})
        return all(
            cells.get(column_index_from_string(letter), Cell()).value == value for letter, value in wanted.items()
        )

    def correct(self, records: Mapping[int, Record | None]) -> None:
        """Clear xlpoker's columns in these rows, and take on any record in place of what was there."""
        self.entries = [entry for entry in self.entries if entry.row not in records]
        for row, record in records.items():
            self.sheet.write(row, dict.fromkeys(self.columns.values(), Cell()))
            self._ready.pop(row, None)
            if record:
                self._take_on(row, record)
        self.entries.sort(key=lambda entry: entry.row)

    def is_short_of_formulas(self) -> bool:
        return any(row not in self._ready for row in range(self.top + 1, self.first_free_row + bool(self._formulas)))

    def add(self, records: Sequence[Record]) -> None:
        """Take rows on as entries. `write` puts them in the sheet."""
        last = self.first_free_row + len(records) - 1
        for what, place in self.obstacles(max(self.columns.values())) if records else ():
            if place.min_row <= last and (place.max_row >= self.first_free_row or "cells" not in what):
                raise CannotKeepError(
                    f"The new rows on {self.sheet.name} would run into {what}. Take it out of their way, and try again."
                )
        for row, record in enumerate(records, self.first_free_row):
            self._take_on(row, record)
        self.first_free_row = last + 1

    def _take_on(self, row: int, record: Record) -> None:
        entry = self._reader.entry(self.log, row, self._reader.values(record), is_example=False)
        if entry and entry.reason:
            raise CannotKeepError(f"The row of {record.date} can't be kept in {self.sheet.name}: {entry.reason}.")
        self.entries += [entry] if entry else []
        self._added[row] = record

    def obstacles(self, right: int) -> Iterator[tuple[str, CellRange]]:
        """What a table can't grow over, from the header down and as far as the column `right`."""
        merged = [span(cells) for cells in self.sheet.root.iterfind("{*}mergeCells/*")]
        found = [(f"merged cells at {place}", place) for place in merged]
        found += [
            (f"the array formula's cells at {place}", place)
            for place in self.sheet.arrays
            if len(list(place.cells)) > 1
        ]
        for table in self.spreadsheet.tables_on(self.sheet.name):
            if table is not self.table:
                found.append((f"the table {table.get('displayName')}", span(table)))
            elif table.get("totalsRowCount", "0") != "0" and right <= span(table).max_col:
                found.append(
                    ("the table's total row", CellRange(None, right, span(table).max_row, right, span(table).max_row))
                )
        area = CellRange(None, min(self.columns.values()), self.top, right, 1_048_576)
        return ((what, place) for what, place in found if not place.isdisjoint(area))

    def write(self, results: Mapping[int, tuple[Value, ...]], *, is_renewing: bool) -> bool:
        """Write the added rows, and give formulas to every row and to spare ones.

        `results` are those of the calculated columns, by row. Say if a formula of the user's has lost its value.
        """
        blocked = [
            place.min_row - 1
            for _, place in self.obstacles(max(self.columns.values()))
            if place.max_row >= self.first_free_row
        ]
        last = max(self.first_free_row - 1, min([self.first_free_row - 1 + self.log.spare_rows, *blocked]))
        styles = {column: self.sheet.column(column).get("style") for column in self.columns.values()}
        fields = self.log.fields("result")
        for row in range(self.top + 1, last + 1):
            is_spare = row >= self.first_free_row
            stored = results.get(row, ("" if is_spare else None,) * len(fields))
            is_fresh = row in self._ready and (self.log is HANDS or self._ready[row] == stored)
            if is_renewing or row in self._added or not is_fresh:
                cells = self._cells_for(row, is_spare, dict(zip(fields, stored, strict=True)))
                self.sheet.write(
                    row,
                    {
                        self.columns[field]: cell._replace(style=styles[self.columns[field]])
                        for field, cell in cells.items()
                    },
                )
        self.sheet.cover(last, max(self.columns.values()))
        self._lengthen(last)
        summary = self.spreadsheet.area("hands_summary") if self.log is HANDS and not self._added else None
        ours = set(self.columns.values())
        return (
            self.sheet.forget_results(
                lambda row, column: (
                    column in ours if row > self.top else bool(summary and (summary.left, summary.top) == (column, row))
                ),
                self._with_users_formulas,
            )
            and self.log is not HANDS
        )

    def _cells_for(self, row: int, is_spare: bool, results: Mapping[str, Value]) -> dict[str, Cell]:
        new = {field: Cell(value, self._formulas[field].at(row)) for field, value in results.items()}
        typed_over = [field for field in self._formulas if field not in results]
        if record := self._added.get(row):
            values = self._reader.values(record)
            new |= dict.fromkeys([*typed_over, "example", "key"] * (row in self.sheet.rows), Cell())
            if "profit" in typed_over:
                new["profit"] = Cell(getattr(record, "profit", None), self._formulas["profit"].at(row))
            if {"start", "end"} <= values.keys():
                new["hours"] = Cell(
                    round(24 * ((values["end"] - values["start"]) % 1), 2), self._formulas["hours"].at(row)
                )  # type: ignore[operator]
            new |= {field: Cell(value) for field, value in values.items()}
            return {field: cell for field, cell in new.items() if field in self.columns}
        by_column = self.sheet.cells(row)
        for field in self._formulas:
            old = by_column.get(self.columns[field], Cell())
            is_empty = old.value is None and not old.formula
            if field in typed_over and ((is_spare and is_empty) or self._is_ours(field, old, row)):
                new[field] = Cell("" if is_spare else old.value, self._formulas[field].at(row))
            elif self.log is HANDS and not (is_empty or old.formula):
                del new[field]
        return new

    def _lengthen(self, last: int) -> None:
        """Take the table and the filter down to row `last`, and fill the user's calculated columns as Excel would."""
        holders = self.sheet.root.findall("{*}autoFilter")
        if self.table is not None and (place := span(self.table)).max_row < last:
            holders += [self.table, *self.table.findall("{*}autoFilter")]
            self.table.attrib.pop("insertRow", "")  # Excel marks a table that has only its empty first row.
            for column, element in enumerate(self.table.iterfind("{*}tableColumns/*"), place.min_col):
                formula = element.find("{*}calculatedColumnFormula")
                if formula is not None and formula.text and column not in self.columns.values():
                    self._fill(
                        column,
                        formula,
                        range(self.top + 1 if self._added.get(self.top + 1) else place.max_row + 1, last + 1),
                    )
        for holder in holders:
            if (place := span(holder)).min_row == self.top:
                place.max_row = max(last, place.max_row)
                holder.set("ref", place.coord)

    def _fill(self, column: int, formula: Element, rows: range) -> None:
        letter, style = get_column_letter(column), self.sheet.column(column).get("style")
        translator = Translator(f"={formula.text}", f"{letter}{self.top + 1}")
        for row in rows:
            if self.sheet.cells(row).get(column, Cell())[:2] == (None, ""):
                text = translator.translate_formula(f"{letter}{row}")[1:]
                self.sheet.write(row, {column: Cell(None, text, style, formula.get("array") in ("1", "true"))})


def span(element: Element) -> CellRange:
    return CellRange(element.attrib["ref"])
