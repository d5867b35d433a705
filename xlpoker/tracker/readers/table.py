"""A header and the rows under it: reads a field of a row as a value, or says why it can't."""

import datetime
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from openpyxl.utils import get_column_letter

from xlpoker.refusal import RefusalError
from xlpoker.tracker.options import DateOrder, Options
from xlpoker.tracker.readers.cells import (
    BadCellError,
    BadRowError,
    Cell,
    Grid,
    Row,
    Uncalculated,
    as_text,
    has_no_value,
    is_empty,
    plain,
    show,
)
from xlpoker.tracker.readers.clock import read_clock, read_hours
from xlpoker.tracker.readers.currencies import NO_RATE
from xlpoker.tracker.readers.date_order import settle_order
from xlpoker.tracker.readers.dates import LIKELY_YEARS, Moment, Unordered, parse_date
from xlpoker.tracker.readers.numbers import Evidence, Spelling, spell, tidy
from xlpoker.tracker.schema import Reading

LONGEST_TEXT = 32_767
"""What a spreadsheet's cell holds."""

Columns = Mapping[str, Sequence[int]]
"""The columns of each field. Where a field has several, their amounts add up and their texts are joined."""

Value = TypeVar("Value")


class Table:
    def __init__(self, grid: Grid, header_at: int, columns: Columns, layout: str, options: Options) -> None:
        self.name, self.separator = grid.name, grid.separator
        self.header, self.rows = grid.rows[header_at], grid.rows[header_at + 1 :]
        self.columns, self.options = columns, options
        self.reading = Reading(layout, remarks=list(grid.remarks))
        self.years = LIKELY_YEARS
        self._order: DateOrder = "day"
        self._evidence: dict[int, Evidence] = {}
        self._file_evidence = Evidence()
        self._said: set[str] = set()

    def settle(self, dates: Iterable[str], numbers: Iterable[str]) -> None:
        """Learn from whole columns how the file writes its dates and its numbers."""
        dated = self._columns_of(dates)
        cells = [(row.line, row.at(column)) for row in self.rows for column in dated]
        headings = " ".join(plain(self.header.at(column)) for column in dated)
        self._order, remark = settle_order(cells, headings, self.name, self.options.date_order)
        if remark:
            self.remark(remark)
        for column in self._columns_of(numbers):
            evidence = self._evidence[column] = Evidence()
            evidence.add(row.at(column) for row in self.rows)
            self._file_evidence.marks |= evidence.marks

    def remark(self, sentence: str, topic: str = "") -> None:
        """Say something once: for a `topic`, the first sentence stands for the rest."""
        if (topic or sentence) not in self._said:
            self._said.add(topic or sentence)
            self.reading.remarks.append(sentence)

    def warn(self, row: Row, sentence: str) -> None:
        self.reading.warnings.append(f"Line {row.line}: {sentence}")

    def heading(self, column: int) -> str:
        return plain(self.header.at(column)) or f"column {get_column_letter(column + 1)}"

    def title(self, field: str) -> str:
        """The file's own name for a field."""
        return self.heading(self.columns[field][0]) if field in self.columns else field

    def unused_columns(self) -> list[int]:
        """Those that have a heading and hold no field."""
        used = self._columns_of(self.columns)
        return [column for column, cell in enumerate(self.header.cells) if column not in used and not is_empty(cell)]

    def cell(self, row: Row, field: str) -> Cell:
        return row.at(self.columns[field][0]) if field in self.columns else ""

    def text(self, row: Row, *fields: str, between: str = " | ") -> str:
        cells = map(row.at, self._columns_of(fields))
        parts = [as_text(cell).strip() for cell in cells if not isinstance(cell, Uncalculated)]
        text = unicodedata.normalize("NFC", between.join(filter(None, parts)).replace("\r\n", "\n").replace("\r", "\n"))
        return self.fitted(row, text)

    def fitted(self, row: Row, text: str) -> str:
        if len(text) <= LONGEST_TEXT // 2:
            return text
        # Spreadsheets count in UTF-16, where an emoji is two characters.
        cut = text.encode("utf-16-le", "ignore")[: 2 * LONGEST_TEXT].decode("utf-16-le", "ignore")
        if cut != text:
            self.warn(row, f"a text was cut to {LONGEST_TEXT:,} characters, which is all that a cell holds.")
        return cut

    def label(self, row: Row, *fields: str) -> str:
        """Text that the dashboard groups by, so that stray spaces must not tell two labels apart."""
        return " ".join(self.text(row, *fields, between=" ").split())

    def amount(self, row: Row, field: str, *, signed: bool = False) -> float | None:
        total = None
        for column in self.columns.get(field, ()):
            if (amount := self._read(row, column, partial(self._number, row, column, signed))) is not None:
                total = amount if total is None else tidy(total + amount)
        return total

    def decimal(self, row: Row, field: str, *, signed: bool = False) -> float | None:
        """A number that a program wrote, with no marks between its thousands."""
        return self._read_field(row, field, lambda cell: _checked(spell(cell).values[0], signed))

    def count(self, row: Row, field: str) -> int | None:
        """A whole number such as 1,200 or 3rd."""

        def read(cell: Cell) -> int:
            text = plain(cell).lower().removeprefix("#")
            value = _checked(spell(text[:-2] if text.endswith(("st", "nd", "rd", "th")) else text).values[-1], False)
            if not value.is_integer():
                raise BadCellError("which is not a whole number")
            return int(value)

        return self._read_field(row, field, read)

    def rate(self, row: Row, field: str, *, by_program: bool) -> float:
        cell = self.cell(row, field)
        if is_empty(cell):
            return NO_RATE
        if rate := (self.decimal if by_program else self.amount)(row, field):
            return rate
        raise BadRowError(f"{self.title(field)} is {show(cell)}, but an exchange rate must be a number above 0")

    def hours(self, row: Row, field: str, *, in_minutes: bool = False) -> float | None:
        return self._read_field(row, field, lambda cell: read_hours(cell, in_minutes=in_minutes))

    def moment(self, row: Row, field: str) -> Moment | None:
        return self._read_field(row, field, self._moment)

    def day(self, row: Row, field: str) -> Moment:
        """A moment that the row can't do without."""
        if moment := self.moment(row, field):
            return moment
        raise BadRowError(f"{self.title(field)} is empty, but a row needs a date")

    def moment_or_clock(self, row: Row, field: str) -> Moment | datetime.time | None:
        return self._read_field(row, field, lambda cell: read_clock(cell) or self._moment(cell))

    def _columns_of(self, fields: Iterable[str]) -> list[int]:
        return [column for field in fields for column in self.columns.get(field, ())]

    def _read_field(self, row: Row, field: str, read: Callable[[Cell], Value]) -> Value | None:
        return self._read(row, self.columns[field][0], read) if field in self.columns else None

    def _read(self, row: Row, column: int, read: Callable[[Cell], Value]) -> Value | None:
        cell = row.at(column)
        if isinstance(cell, Uncalculated):
            raise BadRowError(
                f"{self.heading(column)} is a formula with no stored result; "
                "open the file in a spreadsheet program and save it"
            )
        try:
            return None if has_no_value(cell) else read(cell)
        except BadCellError as error:
            raise BadRowError(f"{self.heading(column)} is {show(cell)}, {error}") from None

    def _moment(self, cell: Cell) -> Moment:
        moment = parse_date(cell)
        if isinstance(moment, Unordered):
            if not (date := moment.read(self._order)):
                raise BadCellError(f"which is not a day in the calendar when the {self._order} comes first")
            moment = Moment(date, moment.time)
        elif not isinstance(cell, datetime.datetime) and plain(cell)[:5].isdigit():
            self.remark(f"Read dates that are bare numbers, such as {show(cell)} for {moment.date}.", "serial")
        if moment.date.year not in self.years:
            raise BadCellError(f"but the year must be from {self.years[0]} to {self.years[-1]}")
        return moment

    def _number(self, row: Row, column: int, signed: bool, cell: Cell) -> float:
        spelling = spell(cell)
        values = spelling.values
        return _checked(values[0] if len(values) == 1 else self._choose(spelling, row, column), signed)

    def _choose(self, spelling: Spelling, row: Row, column: int) -> float:
        cell, own = row.at(column), self._evidence[column]
        if self.options.decimal:
            value = spelling.point if self.options.decimal == "point" else spelling.comma
            why = "as --decimal says"
        else:
            value = (own if own.marks else self._file_evidence).settle(spelling)
            why = "to match the other numbers"
        if value is None:
            small, large = spelling.values
            raise RefusalError(
                f"{self.name}, line {row.line}: {self.heading(column)} is {show(cell)}, which could be {small:g} or "
                f"{large:g}, and the file's other numbers don't settle it. "
                "Say which is the decimal mark: --decimal point or --decimal comma."
            )
        self.remark(f"Read {show(cell)} as {value:g}, {why}.", f"decimal {value == spelling.values[0]}")
        return value


def _checked(value: float, signed: bool) -> float:
    if value < 0 and not signed:
        raise BadCellError("but it can't be negative")
    return value
