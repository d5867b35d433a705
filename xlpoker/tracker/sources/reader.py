"""A header and the rows under it: reads a field of a row as a value, or says why it can't."""

import datetime
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TypeVar

from openpyxl.utils import get_column_letter

from xlpoker.tracker.identity import digest
from xlpoker.tracker.limits import LONGEST_TEXT
from xlpoker.tracker.options import Options
from xlpoker.tracker.questions import Question, QuestionError, choice
from xlpoker.tracker.sources.cells import (
    BadCellError,
    BadRowError,
    Cell,
    RawSheet,
    Row,
    Uncalculated,
    as_text,
    fold,
    has_no_value,
    is_empty,
    plain,
    show,
)
from xlpoker.tracker.sources.clock import read_clock, read_hours
from xlpoker.tracker.sources.date_order import settle_order
from xlpoker.tracker.sources.dates import LIKELY_YEARS, Moment, Unordered, parse_date
from xlpoker.tracker.sources.numbers import Evidence, Numeral, parse_number, read_position, tidy
from xlpoker.tracker.sources.rates import NO_RATE
from xlpoker.tracker.sources.reading import Reading
from xlpoker.tracker.sources.words import understand

_Value = TypeVar("_Value")


class SheetReader:
    def __init__(self, sheet: RawSheet, header_at: int, options: Options) -> None:
        self.sheet, self.header, self.rows = sheet, sheet.rows[header_at], sheet.rows[header_at + 1 :]
        self.reading = Reading(sheet.name, "", options, remarks=list(sheet.remarks))
        self.fields = {fold(cell): [column] for column, cell in reversed(list(enumerate(self.header.cells)))}
        """The columns of each field, at first by their headings. Several columns' amounts add up, and texts join."""
        self.years = LIKELY_YEARS
        self._origin = digest([sheet.title, *map(fold, self.header.cells)])
        self._order = ""
        self._labels: dict[tuple[Cell, ...], str] = {}
        self._evidence: dict[int, Evidence] = {}
        self._file_evidence = Evidence()

    @cached_property
    def width(self) -> int:
        """That of the table proper. Past an empty column, or past the headings, people keep a box of totals."""
        last = max((i for i, cell in enumerate(self.header.cells) if understand(cell).fields), default=0)
        return next(
            (i for i, cell in enumerate(self.header.cells) if i > last and is_empty(cell)), len(self.header.cells)
        )

    def settle(self, dates: Iterable[str], numbers: Iterable[str]) -> None:
        """Learn from whole columns how the file writes its dates and its numbers."""
        dated, orders = (
            self.columns_of(dates),
            self.reading.options.given("--day-first", "--month-first", "--year-first"),
        )
        cells = [(row.line, row.at(column)) for row in self.rows for column in dated]
        headings = " ".join(map(self.heading, dated))
        self._order, remark = settle_order(cells, headings, self.sheet.name, orders[-1].name[2:-6] if orders else "")
        if remark:
            self.reading.remark(remark)
            self.reading.used_flags.update(orders)
        for column in self.columns_of(numbers):
            evidence = self._evidence[column] = Evidence()
            evidence.add(row.at(column) for row in self.rows)
            self._file_evidence.marks |= evidence.marks

    def origin(self, row: Row, *more: str) -> str:
        """Stands for the row as the file has it, however it is read."""
        return digest([self._origin, *row.cells, *more])

    def warn(self, row: Row, sentence: str, topic: str) -> None:
        self.reading.warn(f"Line {row.line}: {sentence}", topic)

    def heading(self, column: int) -> str:
        return plain(self.header.at(column)) or f"column {get_column_letter(column + 1)}"

    def title(self, field: str) -> str:
        """The file's own name for a field."""
        return self.heading(self.fields[field][0]) if field in self.fields else field

    def columns_of(self, fields: Iterable[str]) -> list[int]:
        return [column for field in fields for column in self.fields.get(field, ())]

    def cell(self, row: Row, field: str) -> Cell:
        return row.at(self.fields[field][0]) if field in self.fields else ""

    def text(self, row: Row, *fields: str, between: str = " | ") -> str:
        if not (columns := self.columns_of(fields)):
            return ""
        parts = [as_text(cell).strip() for cell in map(row.at, columns) if not isinstance(cell, Uncalculated)]
        text = unicodedata.normalize("NFC", between.join(filter(None, parts)).replace("\r\n", "\n").replace("\r", "\n"))
        return self.fitted(row, text)

    def fitted(self, row: Row, text: str) -> str:
        if len(text) <= LONGEST_TEXT // 2:
            return text
        # Spreadsheets count in UTF-16, where an emoji is two characters.
        cut = text.encode("utf-16-le", "ignore")[: 2 * LONGEST_TEXT].decode("utf-16-le", "ignore")
        if cut != text:
            self.warn(row, f"a text was cut to {LONGEST_TEXT:,} characters, which is all that a cell holds.", "texts")
        return cut

    def label(self, row: Row, *fields: str) -> str:
        """Text that the dashboard groups by, so that stray spaces must not tell two labels apart."""
        cells = tuple(map(row.at, self.columns_of(fields)))
        if cells not in self._labels:
            self._labels[cells] = " ".join(self.text(row, *fields, between=" ").split())
        return self._labels[cells]

    def amount(self, row: Row, field: str, *, signed: bool = False) -> float | None:
        total = None
        for column in self.fields.get(field, ()):
            if (amount := self._read(row, column, self._number, row, column, signed)) is not None:
                total = amount if total is None else tidy(total + amount)
        return total

    def value(self, row: Row, field: str, read: Callable[[Cell], _Value]) -> _Value | None:
        return self._read(row, self.fields[field][0], read) if field in self.fields else None

    def decimal(self, row: Row, field: str) -> float | None:
        """A number that a program wrote, with no marks between its thousands."""
        return self.value(row, field, lambda cell: parse_number(cell).values[0])

    def hours(self, row: Row, field: str, *, in_minutes: bool = False, in_seconds: bool = False) -> float | None:
        return self.value(row, field, lambda cell: read_hours(cell, in_minutes=in_minutes, in_seconds=in_seconds))

    def moment(self, row: Row, field: str) -> Moment | None:
        return self.value(row, field, self._moment)

    def day(self, row: Row, field: str) -> Moment:
        """A moment that the row can't do without."""
        if moment := self.moment(row, field):
            return moment
        raise BadRowError(f"{self.title(field)} is empty, but a row needs a date")

    def moment_or_clock(self, row: Row, field: str) -> Moment | datetime.time | None:
        return self.value(row, field, lambda cell: read_clock(cell) or self._moment(cell))

    def position(self, row: Row, field: str) -> tuple[int | None, int | None]:
        if field not in self.fields:
            return None, None
        return self.if_readable(row, self.title(field), lambda: self.value(row, field, read_position)) or (None, None)

    def rate(self, row: Row, field: str, *, by_program: bool) -> float:
        cell = self.cell(row, field)
        if is_empty(cell):
            return NO_RATE
        if (rate := (self.decimal if by_program else self.amount)(row, field) or 0) > 0:
            return rate
        raise BadRowError(f"{self.title(field)} is {show(cell)}, but an exchange rate must be a number above 0")

    def if_readable(self, row: Row, what: str, read: Callable[[], _Value]) -> _Value | None:
        """For what doesn't touch the money, and so is no reason to reject a row."""
        try:
            return read()
        except BadRowError as error:
            self.warn(row, f"{error}. The row was kept, without its {what}.", what)
            return None

    def _read(self, row: Row, column: int, read: Callable[..., _Value], *more: object) -> _Value | None:
        cell = row.at(column)
        if isinstance(cell, Uncalculated):
            raise BadRowError(
                f"{self.heading(column)} is a formula with no stored result; "
                "open the file in a spreadsheet program and save it"
            )
        try:
            return None if has_no_value(cell) else read(cell, *more)
        except BadCellError as error:
            raise BadRowError(f"{self.heading(column)} is {show(cell)}, {error}") from None

    def _moment(self, cell: Cell) -> Moment:
        moment = parse_date(cell)
        if isinstance(moment, Unordered):
            if not (date := moment.read(self._order or "day")):
                raise BadCellError(f"which is not a day in the calendar when the {self._order or 'day'} comes first")
            moment = Moment(date, moment.time)
        elif not isinstance(cell, datetime.datetime) and plain(cell)[:5].isdigit():
            self.reading.remark(f"Read dates that are bare numbers, such as {show(cell)} for {moment.date}.", "serial")
        if moment.date.year not in self.years:
            raise BadCellError(f"but the year must be from {self.years[0]} to {self.years[-1]}")
        return moment

    def _number(self, cell: Cell, row: Row, column: int, signed: bool) -> float:
        numeral = parse_number(cell)
        values = numeral.values
        value = values[0] if len(values) == 1 else self._choose(numeral, row, column)
        if value < 0 and not signed:
            raise BadCellError("but it can't be negative")
        return value

    def _choose(self, numeral: Numeral, row: Row, column: int) -> float:
        cell, own = row.at(column), self._evidence.get(column, Evidence())
        if flags := self.reading.use("--decimal"):
            value, why = numeral.point if flags[-1].value == "point" else numeral.comma, "as you said"
        else:
            value, why = (own if own.marks else self._file_evidence).settle(numeral), "to match the other numbers"
        if value is None:
            text = (
                f"{self.sheet.name}, line {row.line}: {self.heading(column)} is {show(cell)}, and the file's other "
                "numbers don't settle its decimal mark. How much is it?"
            )
            marks = ("point", numeral.point), ("comma", numeral.comma)
            raise QuestionError(Question(text, tuple(choice(f"{value:g}", "--decimal", mark) for mark, value in marks)))
        self.reading.remark(f"Read {show(cell)} as {value:g}, {why}.", f"decimal {value == numeral.values[0]}")
        return value
