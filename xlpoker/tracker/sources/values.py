"""Reads a row's cells by their columns' meanings, or says why one can't be read."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Final, NamedTuple, TypeVar

from xlpoker.tracker.fields import Record, Rejected
from xlpoker.tracker.limits import LONGEST_TEXT
from xlpoker.tracker.options import Choice, Options, Progress
from xlpoker.tracker.sources.cells import (
    BadCellError,
    BadRowError,
    Cell,
    Money,
    Row,
    digest,
    fold,
    has_value,
    plain,
    show,
    written,
)
from xlpoker.tracker.sources.clock import read_clock
from xlpoker.tracker.sources.currencies import CURRENCY_WORD, same_currency
from xlpoker.tracker.sources.date_order import settle_dates
from xlpoker.tracker.sources.dates import YEARS, parse_date
from xlpoker.tracker.sources.numbers import parse_number, tidy
from xlpoker.tracker.sources.table import Column, Table

_Value = TypeVar("_Value")
_MARKS: Final = "point", "comma"
_SPLIT_THOUSANDS = re.compile(r"(?:^|,)[^\w,]*[1-9],\d{3}(?:\.\d\d)?\W*,")


class Moment(NamedTuple):
    date: datetime.date
    time: datetime.time | None = None

    @property
    def clock(self) -> datetime.time | None:
        return self.time and self.time.replace(microsecond=0, tzinfo=None)

    def exact(self) -> datetime.datetime:
        time = self.time or datetime.time()
        return datetime.datetime.combine(self.date, time, time.tzinfo or datetime.UTC)


class Values:
    def __init__(self, table: Table) -> None:
        self.table, self.years = table, YEARS
        self._order, self._year_of_line = settle_dates(table)
        self._marks = cache(_decimal_marks)
        self.columns: dict[str, list[Column]] = {}
        """Several columns' amounts add up, and their texts join, in the order in which a layout lists them."""
        listed = {heading: i for i, heading in enumerate(table.layout.headings)}
        for column in sorted(table.columns, key=lambda column: listed.get(fold(column.title), 0)):
            self.columns.setdefault(column.meaning, []).append(column)
        self.columns.get("end", []).sort(key=lambda column: -column.share(parse_date))
        del self.columns.get("date", [])[1:]
        self._headed = {fold(column.title): column.index for column in table.columns}
        # Of a sheet called "Online EUR" or a title "All in €", but not of "Ft Lauderdale".
        above = (plain(cell) for row in table.sheet.rows if row.line < table.header.line for cell in row.cells)
        named = {sign for sign in CURRENCY_WORD.findall(" ".join([table.sheet.title, *above])) if sign == sign.upper()}
        self._currency = table.sheet.currency or "".join(named) * (len(named) == 1)
        self._unit = 100 if table.options.cents else 1
        table.use(cents=table.options.cents)
        if table.options.cents:
            table.remark("Took amounts as cents: 2000 is 20.00.")

    def read_rows(self, convert: Callable[[Row], Iterable[Record]], progress: Progress) -> None:
        reading, rows = self.table.reading, self.table.rows
        usual_width = min((len(row.cells) for row in rows), default=0) if len(rows) > 1 else 0
        for done, row in enumerate(rows):
            try:
                self._check_width(row, usual_width)
                reading.records += convert(row)
            except BadRowError as error:
                reading.rejected.append(Rejected(reading.name, row.line, str(error)))
            if done % 1000 == 0:
                progress(f"Reading {reading.name}", done / len(rows))

    def _check_width(self, row: Row, usual: int) -> None:
        """An unquoted $1,200 becomes two cells, and moves the rest of its row one column on."""
        width = len(self.table.header.cells)
        if len(row.cells) > width:
            looks_split = len(row.cells) > usual or _SPLIT_THOUSANDS.search(",".join(map(str, row.cells)))
            if any(map(has_value, row.cells[width:])) or (self.table.sheet.separator == "," and looks_split):
                raise BadRowError(
                    f"it has {len(row.cells)} cells and the header has {width}, so its columns may have slipped; "
                    f"put quotation marks around any value that holds {self.table.sheet.separator!r}"
                )

    def origin(self, row: Row, *more: str) -> str:
        """Stands for the row as its file has it, however it is read."""
        table = self.table
        if not table.layout.identify:
            return digest([table.key, *row.cells, *more])
        parts = table.layout.identify(lambda heading: row.at(self._headed.get(heading, len(row.cells))))
        return digest(parts if parts and row.line not in table.undated else [table.key, *row.cells])

    def title(self, meaning: str) -> str:
        return self.columns[meaning][0].title

    def cell(self, row: Row, meaning: str) -> Cell:
        return row.at(self.columns[meaning][0].index) if meaning in self.columns else ""

    def text(self, row: Row, *meanings: str, between: str = " | ") -> str:
        columns = (column for meaning in meanings for column in self.columns.get(meaning, ()))
        text = between.join(filter(None, (written(row.at(column.index)).strip() for column in columns)))
        text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
        # Spreadsheets count in UTF-16, where an emoji is two characters.
        if len(encoded := text.encode("utf-16-le", "ignore")) > 2 * LONGEST_TEXT:
            sentence = f"a text was cut to {LONGEST_TEXT:,} characters, which is all that a cell holds."
            self.table.warn(row, sentence, "texts")
        return encoded[: 2 * LONGEST_TEXT].decode("utf-16-le", "ignore")

    def label(self, row: Row, meaning: str) -> str:
        """Text that the Dashboard groups by, so that stray spaces must not tell two labels apart."""
        return " ".join(self.text(row, meaning, between=" ").split())

    def value(self, row: Row, meaning: str, read: Callable[[Cell], _Value]) -> _Value | None:
        return self._read(row, self.columns[meaning][0], read) if meaning in self.columns else None

    def aside(self, row: Row, meaning: str, read: Callable[[], _Value]) -> _Value | None:
        """For what doesn't touch the money, and so is no reason to reject a row."""
        try:
            return read()
        except BadRowError as error:
            self.table.warn(row, f"{error}. The row was kept without it.", meaning)
            return None

    def _read(self, row: Row, column: Column, read: Callable[[Cell], _Value]) -> _Value | None:
        cell = row.at(column.index)
        try:
            return read(cell) if has_value(cell) else None
        except BadCellError as error:
            is_formula = plain(cell).startswith("=")
            why = "a formula with no stored result; save the file in a spreadsheet program" if is_formula else error
            raise BadRowError(f"{column.title} is {show(cell)}, {why}") from None

    def number(self, row: Row, meaning: str) -> float | None:
        total = None
        for column in self.columns.get(meaning, ()):
            if (number := self._read(row, column, partial(self._settled, column))) is not None:
                total = number if total is None else tidy(total + number)
        return total

    def amount(self, row: Row, meaning: str) -> float | None:
        number = self.number(row, meaning)
        return number and tidy(number / self._unit)

    def _settled(self, column: Column, cell: Cell) -> float:
        """1.200 is settled by the column's other numbers, and then by the file's."""
        if not (numeral := parse_number(cell)):
            raise BadCellError("which is not a number")
        if len(values := numeral.values) == 1 or (column.meaning == "rate" and self.table.layout.headings):
            return values[0]
        marks = self._marks(column) or set().union(*(self._marks(c) for c in self.table.columns if c.is_numeric))
        if len(marks) == 1 and not self.table.given.decimal:
            value: float = getattr(numeral, next(iter(marks)))
            # Beside 35.5, the zeros of 1.200 look more like thousands typed in another habit than like decimals.
            if value != values[0] or round(value, 2) != value or column.meaning == "rate":
                return value
        if mark := self.table.options.decimal:
            self.table.use(decimal=mark)
            return float(getattr(numeral, mark))
        choices = (Choice(f"{getattr(numeral, mark):g}", Options(decimal=mark)) for mark in _MARKS)
        problem = f"{column.title} has {show(cell)}, and the other numbers don't settle its decimal mark"
        raise self.table.ask(f"{problem}. How much is it?", *choices)

    def moment(self, row: Row, meaning: str, on: datetime.date | None = None) -> Moment | None:
        """A bare time of day is one `on` a date, or on that in another column of the same meaning."""
        moment = None
        for column in self.columns.get(meaning, ()):
            moment = self._read(row, column, partial(self._moment, row, moment.date if moment else on)) or moment
        return moment

    def _moment(self, row: Row, on: datetime.date | None, cell: Cell) -> Moment:
        if on and (clock := read_clock(cell)):
            return Moment(on, clock)
        if not (found := parse_date(cell)):
            raise BadCellError(f"which is not {'a time such as 19:30' if on else 'a date such as 2026-03-14'}")
        if len(found.parts) < 3 and row.line not in self._year_of_line:
            raise BadCellError("but a date needs a day, a month and a year")
        if not (date := found.read(self._order, self._year_of_line.get(row.line, 0))):
            raise BadCellError("which is not a day in the calendar")
        if date.year not in self.years:
            raise BadCellError(f"but the year must be from {self.years[0]} to {self.years[-1]}")
        if self.table.layout.is_one_game and found.time and found.time.tzinfo:
            exact = Moment(date, found.time).exact().astimezone(datetime.UTC)
            date, found = exact.date(), found._replace(time=exact.timetz())
        return Moment(date, None if row.line in self.table.undated and not on else found.time)

    def began(self, row: Row) -> Moment:
        if "date" not in self.columns:
            began = self.moment(row, "start") or ((end := self.moment(row, "end")) and Moment(end.date))
        elif (began := self.moment(row, "date")) and "start" in self.columns:
            date = began.date
            start = self.aside(row, "start", lambda: self.moment(row, "start", date))
            began = Moment(date, (start and start.time) or began.time)
        if not began:
            raise BadRowError("it has no date")
        return began

    def currency(self, row: Row, meanings: Iterable[str]) -> str:
        """The one that the row names: in its column, beside its amounts, or in their headings."""
        stated = plain(cell) if has_value(cell := self.cell(row, "currency")) else ""
        found = [stated] if stated else []
        for column in (column for meaning in meanings for column in self.columns.get(meaning, ())):
            cell = row.at(column.index)
            number = cell if isinstance(cell, Money) else parse_number(cell)
            if number is not None and (sign := number.currency or self._headed_in(column, stated)):
                if found and not same_currency(found[0], sign):
                    raise BadRowError(f"it has amounts in both {found[0]} and {sign}")
                found.append(sign)
        return found[0] if found else self._currency

    def _headed_in(self, column: Column, stated: str) -> str:
        """ "Profit in USD" may have been converted from the currency that the row states, or be a careless heading."""
        if not stated or not (sign := column.heading.currency) or same_currency(sign, stated):
            return column.heading.currency
        if (other := self.columns["currency"][0]).is_settled:
            return ""
        labels = {"ignore": f"Always in {sign}", "currency": f"In the one under {other}"}
        raise self.table.ask_column(other, f"in which currency is {column}?", **labels)


def _decimal_marks(column: Column) -> set[str]:
    numerals = filter(None, map(parse_number, column.cells))
    return {"point" if numeral.comma is None else "comma" for numeral in numerals if None in numeral}
