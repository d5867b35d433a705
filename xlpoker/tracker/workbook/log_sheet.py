"""Sessions, Transfers or Hands in a user's file: where its columns are now, what they hold, and writing rows."""

import datetime
import re
from collections.abc import Container, Mapping

from openpyxl.formula.translate import Translator
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from xlpoker.refusal import RefusalError
from xlpoker.tracker.fields import EXAMPLE, HANDS, SESSIONS, SIGNS, Log, profit_of
from xlpoker.tracker.limits import check_rows
from xlpoker.tracker.row_formulas import RowFormula, row_formulas
from xlpoker.tracker.workbook.errors import CannotKeepError
from xlpoker.tracker.workbook.old_formats import ROW_FORMULAS
from xlpoker.xlsx.cells import EMPTY, Cell, Error, Value, text_of
from xlpoker.xlsx.functions import Column
from xlpoker.xlsx.model import Calculation
from xlpoker.xlsx.sheet import LAST_ROW
from xlpoker.xlsx.workbook import Workbook

UNCALCULATED = Error("#N/A, for want of a value")
_ESSENTIAL = "date", "buy_in", "cash_out", "profit", "amount", "currency", "rate"
"""Without one of these the totals would be wrong. Any other column that is deleted is put back, empty."""
_EXAMPLE_MARK = re.compile(r"IF\(AND\(([A-Z]+)\d+=DATE\((\d+),(\d+),(\d+)\)(?:,([A-Z]+)\d+=(-?\d+))?\),.*")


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
        self.missing = [field for field in log.columns if field not in areas and field != "example"]
        self.formulas = row_formulas(log, self.letters, edition)
        self._former = {name: [RowFormula(one, self.letters) for one in ROW_FORMULAS.get(name, ())] for name in areas}
        tables = book.tables_on(header.sheet)
        self.table = next((each for each in tables if each.place.min_col <= header.left <= each.place.max_col), None)
        self.headings = {i: text_of(c.value) for (row, i), c in self.sheet.cells(self.top).items() if row == self.top}
        self._check_columns(any(area.sheet != header.sheet for area in areas.values()))
        self._rows: dict[int, tuple[Value, ...]] = {}
        """Those that have anything typed in xlpoker's columns, with a value for each of the log's."""
        self._due: dict[int, set[str]] = {}
        """The rows that saving gives their formulas, and the fields of each that have changed."""
        self.as_times: set[int] = set()
        """The rows whose Hours are from 1 to 2 and formatted as a time, such as a pasted 36:00."""
        self._read_rows()
        self.last_row = max([self.top, *self._rows])
        self.first_new = self.last_row + 1

    @property
    def letters(self) -> dict[str, str]:
        return {field: get_column_letter(column) for field, column in self.columns.items()}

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

    def _read_rows(self) -> None:
        typed = self.columns.keys() - {"key", "example", *self.log.holding("result")}
        for row, cells in self.sheet.rows():
            values = {
                field: self._result(row, field, cells) if cell.formula and row > self.top else cell.value
                for field, column in self.columns.items()
                if (cell := cells.get(column))
            }
            if any(values.get(field) not in (None, "") for field in typed):
                check_rows(row - self.top, f"The tracker's sheet {self.sheet.title}")
                self._rows[row] = tuple(map(values.get, self.log.columns))
                is_small = isinstance(hours := values.get("hours"), float) and 1 <= hours < 2
                if is_small and cells[self.columns["hours"]].style in self.book.time_styles:
                    self.as_times.add(row)
                if any(cells.get(self.columns.get(field, 0), EMPTY).value is None for field in self.formulas):
                    self._due[row] = set()

    def _result(self, row: int, field: str, cells: Mapping[int, Cell]) -> Value:
        """A program that saves no results, such as openpyxl, leaves our own formulas for us to read."""
        value, formula, *_ = cells[self.columns[field]]
        if field == "profit" and formula == self.formulas[field].at(row):
            return None
        if value is not None or field == "notes" or self.is_ours(field, formula, row):
            return value
        if field == "example" and (match := _EXAMPLE_MARK.fullmatch(formula)):
            day = datetime.datetime(int(match[2]), int(match[3]), int(match[4])) - self.book.day_zero
            wanted = {match[1]: day.days} | ({match[5]: int(match[6])} if match[5] else {})
            typed = {letter: cells.get(column_index_from_string(letter), EMPTY).value for letter in wanted}
            return EXAMPLE if typed == wanted else ""
        return UNCALCULATED

    def is_ours(self, field: str, formula: str, row: int) -> bool:
        """Whether this format or an earlier one put the formula there. The workings need none of them."""
        is_current = field in self.formulas and formula == self.formulas[field].at(row)
        return is_current or any(f"{formula};".startswith(each.at(row)) for each in self._former.get(field, ()))

    def row(self, number: int) -> dict[str, Value]:
        return dict(zip(self.log.columns, self._rows.get(number) or [None] * len(self.log.columns), strict=True))

    def named_columns(self) -> dict[str, Column]:
        blank = [None] * len(self.log.columns)
        rows = [self._rows.get(number, blank) for number in range(1, self.last_row + 1)]
        return {self.log.column_name(name): Column([row[i] for row in rows]) for i, name in enumerate(self.log.columns)}

    def write(self, row: int, values: Mapping[str, Value]) -> None:
        """Replace these cells of a row. None clears one."""
        values = {**dict.fromkeys(self.log.holding("result")), **values}
        self._rows[row] = tuple({**self.row(row), **values}.values())
        self._due.setdefault(row, set()).update(values)

    def append(self, values: Mapping[str, Value]) -> int:
        self.last_row += 1
        self._rows[self.last_row] = tuple(map(values.get, self.log.columns))
        return self.last_row

    def finish(self, workings: Calculation) -> None:
        """Take the table down to the last row, and have the rows written when the sheet is saved."""
        obstacles, first_filled = self.obstacles(), self.first_new
        for what, place in obstacles.items():
            if self.first_new <= self.last_row >= place.min_row:
                raise CannotKeepError(
                    f"The new rows on {self.sheet.title} would run into {what}. Take that away, and try again."
                )
        last = min([self.last_row, *(place.min_row - 1 for place in obstacles.values())])
        if self.table and self.table.place.max_row < last:
            first_filled = min(first_filled, self.table.place.max_row + 1)
            self.end_table(last)
        users = {
            i: (Translator(f"={cell.formula}", f"A{self.top + 1}"), cell.is_array)
            for i, cell in (self.table.formulas() if self.table else {}).items()
            if i not in self.columns.values()
        }

        def cells(row: int, in_use: Container[int]) -> dict[int, Cell]:
            found = self._cells(row, in_use, workings)
            for column, (formula, is_array) in users.items():
                if row >= first_filled and column not in in_use:
                    found[column] = Cell(None, formula.translate_formula(f"A{row}")[1:], None, is_array)
            return found

        due = [row for row, changed in self._due.items() if changed or self.top < row <= last]
        self.sheet.late_edits = dict.fromkeys([*due, *range(first_filled, last + 1)], cells)

    def _cells(self, row: int, in_use: Container[int], workings: Calculation) -> dict[int, Cell]:
        """The changed ones, and the formulas that the row lacks. What the user has typed in place of one stays."""
        values, changed = self.row(row), self.columns if row >= self.first_new else self._due.get(row, ())
        columns = ((i, values[field]) for field, i in self.columns.items() if field in changed)
        cells = {i: Cell(value) for i, value in columns if value is not None or i in in_use}
        for field, formula in self.formulas.items():
            if values[field] is not None:
                continue
            if self.log is HANDS and any(value is not None for value in values.values()):
                results = workings.get(f"hands.{field}")
                cells[self.columns[field]] = Cell(results and results[row - self.top - 1], formula.at(row))
            elif self.log is SESSIONS and None not in (values["buy_in"], values["cash_out"]):
                parts = {name: values[name] for name in (*SIGNS, "entries") if values[name] is not None}
                is_known = all(type(part) is float for part in parts.values())
                cells[self.columns[field]] = Cell(profit_of(parts) if is_known else None, formula.at(row))
        return cells

    def end_table(self, last: int) -> None:
        self.sheet.end_filter(self.top, last := max(last, self.top + 1))
        if self.table and self.table.place.min_row == self.top:
            self.table.end_at(last)

    def obstacles(self) -> dict[str, CellRange]:
        """What a table can't grow over, from the header down."""
        left, right = min(self.columns.values()), max(self.columns.values())
        found = {f"merged cells at {place}": place for place in self.sheet.merged()}
        found |= {f"the array formula at {name}": place for name, place in self.sheet.arrays.items()}
        for table in self.book.tables_on(self.sheet.title):
            if not self.table or table.name != self.table.name:
                found[f"the table {table.name}"] = table.place
            elif table.has_total_row:
                found["the table's total row"] = CellRange(None, left, table.place.max_row, left, table.place.max_row)
        area = CellRange(None, left, self.top, right, LAST_ROW)
        return {what: place for what, place in found.items() if not place.isdisjoint(area)}
