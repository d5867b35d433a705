"""Tells from its heading and its cells what each column holds."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice
from statistics import median

from openpyxl.utils import column_index_from_string, get_column_letter

from xlpoker.tracker.options import Flag
from xlpoker.tracker.questions import Choice, Question, QuestionError
from xlpoker.tracker.sources.cells import Cell, Row, fold, has_no_value, plain, show
from xlpoker.tracker.sources.clock import read_clock
from xlpoker.tracker.sources.currencies import is_currency
from xlpoker.tracker.sources.dates import is_date, is_written_date
from xlpoker.tracker.sources.numbers import POSITION, rough_value
from xlpoker.tracker.sources.reader import SheetReader
from xlpoker.tracker.sources.words import is_word, kind_of_play, kind_of_type, outcome_signs, understand

_SEVERAL = frozenset({"rebuys", "fees", "bounties", "expenses", "notes", "name", "harmless"})
_FIRST_WILL_DO = frozenset({"game", "place", "network", "stakes", "balance", "running_total", "finish", "entrants"})
_SAMPLE = 1000
_COUNT_AT_MOST = 10


class Column:
    def __init__(self, reader: SheetReader, index: int) -> None:
        self.index, self.title, self._reader = index, reader.heading(index), reader
        self.heading = understand(reader.header.at(index))
        self.field = ""
        self.is_mapped = False
        self.is_beside = index >= reader.width

    @cached_property
    def cells(self) -> Counter[Cell]:
        counts = Counter(row.at(self.index) for row in self._reader.rows)
        return Counter({cell: count for cell, count in counts.items() if not has_no_value(cell)})

    @cached_property
    def numbers(self) -> list[float]:
        return [value for cell in self.cells.elements() if (value := rough_value(cell)) is not None]

    def share(self, test: Callable[[Cell], object]) -> float:
        sample = list(islice(self.cells.items(), _SAMPLE))
        return sum(count for cell, count in sample if test(cell)) / (sum(count for _, count in sample) or 1)

    @cached_property
    def is_numeric(self) -> bool:
        return self.share(lambda cell: rough_value(cell) is not None) >= 0.5

    @cached_property
    def is_times(self) -> bool:
        """Whether it holds times that can't be taken for amounts."""
        return self.share(lambda cell: rough_value(cell) is None and (read_clock(cell) or is_date(cell))) >= 0.5

    @cached_property
    def may_be_times(self) -> bool:
        """True of 1900 and 2230."""
        return self.share(read_clock) == 1 and self.share(lambda cell: re.fullmatch(r"\d{4}|0", plain(cell))) > 0.5

    @property
    def is_counts(self) -> bool:
        """Whether it holds only small whole numbers, with no currency."""
        numbers = [abs(number) for number in self.numbers if number]
        is_bare = (
            not self.heading.currency and self.share(lambda cell: re.fullmatch(r"\d+(?:[.,]0+)?", plain(cell))) > 0.9
        )
        return bool(numbers) and is_bare and median(numbers) <= _COUNT_AT_MOST

    @cached_property
    def signs(self) -> dict[str, int]:
        """1 or -1 for each of its words for a win or a loss, if those are what it holds."""
        signs = outcome_signs({plain(cell) for cell in islice(self.cells, _SAMPLE)})
        return signs if self.share(lambda cell: plain(cell) in signs) >= 0.5 else {}

    def as_field(self, field: str, label: str) -> Choice:
        """The answer that gives it this field: by its heading, or by its letter where that wouldn't find it."""
        header = self._reader.header
        is_found = [plain(cell).casefold() for cell in header.cells].count(self.title.casefold()) == 1
        name = self.title if is_found and '"' not in self.title else get_column_letter(self.index + 1)
        return Choice(label, (Flag("--map", f"{field}={name}"),))

    def __str__(self) -> str:
        return show(self.title)


def find_column(header: Row, name: str) -> int | None:
    """The column with this heading, or else with this letter."""
    for form in (lambda cell: plain(cell).casefold()), fold:
        for column, cell in enumerate(header.cells):
            if form(name) and form(cell) == form(name):
                return column
    if re.fullmatch("[A-Z]{1,2}", name) and column_index_from_string(name) <= len(header.cells):
        return column_index_from_string(name) - 1
    return None


class Columns(list[Column]):
    """A sheet's columns, each with one field or none."""

    def __init__(self, reader: SheetReader) -> None:
        super().__init__(Column(reader, index) for index in range(len(reader.header.cells)))
        self.reader, self.name = reader, reader.sheet.name

    def of(self, *fields: str) -> list[Column]:
        return [column for column in self if column.field in fields]

    def match(self, fields: Sequence[str]) -> None:
        """Give the columns these fields: as --map says, then by plain headings, by vague ones, and by cells alone."""
        for column in self:
            column.field = ""
        for flag in self.reader.reading.options.given("--map"):
            if (index := find_column(self.reader.header, flag.pair[1])) is not None:
                self[index].field, self[index].is_mapped = flag.pair[0], True
                self.reader.reading.used_flags.add(flag)
        for is_filled, is_vague in (True, False), (True, True), (False, False), (False, True):
            free = [column for column in self.of("") if bool(column.cells) == is_filled]
            for field in fields:
                if field in _SEVERAL or not self.of(field):
                    named = [c for c in free if not c.field and c.heading.fields.get(field) == is_vague]
                    suited = [column for column in named if not is_filled or _suits(column, field, is_vague)]
                    for column in suited[: 1 if field in _FIRST_WILL_DO or not is_filled else None]:
                        column.field = field
        for field, test in _BY_CELLS.items():
            if field in fields and not any(column.cells for column in self.of(field)):
                free = [c for c in self.of("", "harmless", "notes", "name", "game") if c.cells and test(c)]
                if free and (field != "date" or not self.of("start") or not self.of("start")[0].share(is_date)):
                    for column in self.of(field):
                        column.field = ""
                    free[0].field = field

    def settle(self) -> None:
        """Ask which of two columns with one meaning counts, and hand the fields to the reader."""
        fields = {column.field: self.of(column.field) for column in self if column.field}
        for field, rivals in fields.items():
            if len(rivals) > 1 and field not in _SEVERAL and not rivals[0].is_mapped:
                labels = [f"{column} in column {get_column_letter(column.index + 1)}" for column in rivals]
                choices = tuple(column.as_field(field, label) for column, label in zip(rivals, labels, strict=True))
                raise QuestionError(
                    Question(f"{self.name} has more than one column for {field}. Which counts?", choices)
                )
        self.reader.fields = {field: [column.index for column in found] for field, found in fields.items()}
        used = [column for column in self if column.field not in ("", "harmless", "ignore")]
        self.reader.reading.remark(f"Columns: {', '.join(f'{column.field}={column.title}' for column in used)}.")
        if unused := [str(column) for column in self if column not in used and column.cells]:
            self.reader.reading.remark(f"Columns not used: {', '.join(unused)}.")


def _suits(column: Column, field: str, is_vague: bool) -> bool:
    """A plain heading with one meaning is believed, so that a bad cell under it is reported."""
    if field in ("start", "end"):
        is_hours = all(number <= 24 for number in column.numbers)
        return column.is_times or (not is_vague and (column.may_be_times or is_hours or column.share(is_date) > 0.5))
    if field in ("profit", "kind") and column.signs:
        return False
    if not is_vague and len(column.heading.fields) == 1:
        return True
    tests: dict[str, Callable[[], object]] = {
        "date": lambda: column.share(is_written_date if is_vague else is_date) >= 0.5,
        "outcome": lambda: column.signs,
        "finish": lambda: column.share(lambda cell: POSITION.fullmatch(plain(cell))) >= 0.5 and not column.is_times,
        "bullets": lambda: column.is_counts,
        "big_blind": lambda: min(column.numbers, default=0) > 0,
        "cash_out": lambda: column.is_numeric and set(column.numbers) not in ({1}, {0, 1}),
        "hours": lambda: not column.may_be_times,
        "game": lambda: not column.share(kind_of_play) and column.share(lambda cell: kind_of_type(cell) == "") > 0.5,
    }
    return bool(tests[field]()) if field in tests else field in _ANY_CELLS or column.is_numeric


def _holds_kinds(column: Column) -> bool:
    kinds = "cash", "tournament", "deposit", "withdrawal", "transfer"
    share = column.share(lambda cell: any(is_word(cell, kind) for kind in kinds))
    return share >= (0.5 if column.field else 0.3) and not column.is_beside


_ANY_CELLS = frozenset({"kind", "place", "stakes", "duration", "harmless", "notes", "name", "number"})
_BY_CELLS: dict[str, Callable[[Column], bool]] = {
    "date": lambda column: column.share(is_written_date) > 0.5,
    "currency": lambda column: column.share(lambda cell: is_currency(plain(cell))) >= 0.5,
    "outcome": lambda column: len(set(column.signs.values())) == 2 or "+" in column.signs,
    "kind": _holds_kinds,
}
