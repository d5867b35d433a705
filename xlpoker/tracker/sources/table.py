"""A header and the rows under it, what each column means, and what has been read from them so far."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from statistics import median
from typing import Any, NamedTuple

from openpyxl.utils import get_column_letter

from xlpoker.tracker.fields import SIGNS, Record, Rejected
from xlpoker.tracker.options import Choice, Options, QuestionError, ask
from xlpoker.tracker.saved import Saved, recall
from xlpoker.tracker.sources.cells import Cell, RawSheet, Row, digest, fold, has_value, plain, show
from xlpoker.tracker.sources.numbers import rough_value
from xlpoker.tracker.sources.words import MEANINGS, is_word, outcome_signs, understand

_BESIDE = frozenset({"running_total", "balance", "harmless"})
_SAMPLE = 1000
_MOST_OF_A_TOPIC = 5
_LARGEST_COUNT = 10
_ROW_TYPES = {
    "cash": "A cash game",
    "tournament": "A tournament",
    "deposit": "A deposit",
    "withdrawal": "A withdrawal",
    "transfer": "A transfer, in or out by its sign",
    "ignore": "Something to leave out",
}


@dataclass(slots=True)
class Reading:
    """The rows of one table, and the sentences that tell the user what was assumed or looks wrong."""

    name: str
    layout: str = ""
    records: list[Record] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    remarks: dict[str, None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    currency: str = ""
    """The home currency, if that is known by now."""
    columns: list["Column"] = field(default_factory=list)
    left_out: set[str] = field(default_factory=set)
    """The origins of rows that give no record, but may have when the file was read in another way."""
    has_ids: bool = False
    """Whether the rows' keys come from numbers that no other file would give."""
    is_ours: bool = False
    """Whether it comes from a tracker, where a rate of 1 was settled too."""
    used: Options = field(default_factory=Options)
    """The options that had something to act on."""
    topics: tuple[str, ...] = ()
    """What its answers are saved under: its headings, and those with its first row."""

    def close(self) -> None:
        """Lets go of the file's cells, and keeps only what its columns were taken for."""
        used = [column for column in self.columns if column.meaning in MEANINGS and column.meaning != "ignore"]
        self.remarks[f"Columns: {', '.join(f'{column.meaning}={column.title}' for column in used)}."] = None
        if unused := [str(column) for column in self.columns if column not in used and column.cells]:
            self.remarks[f"Columns not used: {', '.join(unused)}."] = None
        self.columns.clear()


class Column:
    def __init__(self, table: "Table", index: int) -> None:
        self._table, self.index, self.letter = table, index, get_column_letter(index + 1)
        self.title = plain(table.header.at(index)) or f"column {self.letter}"
        self.heading = understand(table.header.at(index))
        self.meaning = ""
        """Nothing if it is unknown."""
        self.is_settled = False
        """Whether the user or a known layout gave the meaning, which is then not asked about."""

    @cached_property
    def cells(self) -> Counter[Cell]:
        counts = Counter(row.at(self.index) for row in self._table.rows)
        return Counter({cell: count for cell, count in counts.items() if has_value(cell)})

    @cached_property
    def numbers(self) -> list[float]:
        return [value for cell in self.cells.elements() if (value := rough_value(cell)) is not None]

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """Its lowest and its highest number, with 0 among them."""
        return min([0, *self.numbers]), max([0, *self.numbers])

    @cached_property
    def is_numeric(self) -> bool:
        return bool(self.numbers) and self.share(lambda c: rough_value(c) is not None or is_word(c, "bust")) >= 0.5

    @cached_property
    def signs(self) -> dict[str, int]:
        """1 or -1 for each of its words for a win or a loss, if those are what it holds."""
        signs = outcome_signs({plain(cell) for cell in islice(self.cells, _SAMPLE)})
        return signs if self.share(lambda cell: plain(cell) in signs) >= 0.5 else {}

    @property
    def is_counts(self) -> bool:
        """Whether it holds only small whole numbers, and nothing says that they are money."""
        numbers = [abs(number) for number in self.numbers if number]
        is_whole = self.share(lambda cell: re.fullmatch(r"\d+(?:[.,]0+)?", plain(cell))) > 0.9
        return bool(numbers) and is_whole and not is_priced(self.title) and median(numbers) <= _LARGEST_COUNT

    def share(self, test: Callable[[Cell], object]) -> float:
        sample = list(islice(self.cells.items(), _SAMPLE))
        return sum(count for cell, count in sample if test(cell)) / (sum(count for _, count in sample) or 1)

    def meaning_is(self, meaning: str) -> Options:
        """By its heading, or by its letter where that wouldn't find it."""
        is_found = self._table.find(self.title) is self and '"' not in self.title
        return Options(columns={self.title if is_found else self.letter: meaning})

    def __str__(self) -> str:
        return show(self.title)


def is_priced(heading: str) -> bool:
    """Whether it says that its column is money."""
    return bool(understand(heading).currency or re.search("cost|amount|winnings", fold(heading)))


def rough_sum(row: Row, *columns: Column) -> float:
    """For telling what a column or a row is. A cell that is no number counts as 0."""
    return sum(rough_value(row.at(column.index)) or 0 for column in columns)


class Layout(NamedTuple):
    name: str
    fits: Callable[["Table"], object]
    """Called when the columns have this layout's meanings."""
    headings: Mapping[str, str] = {}
    """The meanings of a program's own headings. Other columns are left out."""
    meanings: Sequence[str] = ()
    """Or else those to look for in the user's language. Where a heading has several, they are tried in this order."""
    usual: Mapping[str, Any] = {}
    """Fields that its rows don't state."""
    identify: Callable[[Callable[[str], Cell]], list[object] | None] | None = None
    """What stays the same when a row is edited, from its cells by their headings."""
    may_be_cents: bool = False
    is_one_game: bool = False
    """Then a row without times is of the same day as the others, and all times are given in UTC."""


class Table:
    layout: Layout

    def __init__(self, sheet: RawSheet, header: Row, rows: list[Row], given: Options, saved: Saved) -> None:
        self.sheet, self.header, self.rows, self.given = sheet, header, rows, given
        self.columns = [Column(self, index) for index in range(len(header.cells))]
        names = [name for name in map(fold, header.cells) if name]
        topics = digest(names), digest([*names, *(rows[0].cells if rows else ())])
        self.reading = Reading(sheet.name, columns=self.columns, topics=topics)
        self.options = recall(saved, topics, given)
        self.headings = set(map(fold, header.cells))
        self.key = digest([sheet.title, *map(fold, header.cells)])
        self.dropped: list[Row] = []
        self.left_out: list[int] = []
        """The lines of totals."""
        self.totals: list[Row] = []
        """Those that aren't known to be right."""
        self.undated: set[int] = set()
        """The lines that took their date from another."""
        self.proved: set[str] = set()
        """The meanings of the columns that some stated profit adds up with."""
        self.is_worked_out = False
        """Whether some row has no stated profit."""
        self.unexplained: list[str] = []
        """Where stated profits differ from their parts."""
        last = max((column.index for column in self.columns if column.heading.meanings.keys() - _BESIDE), default=0)
        self.width = next((i for i, cell in enumerate(header.cells) if i > last and not cell), len(header.cells))
        """Past an empty heading, people keep a box of totals."""
        self._warned: Counter[str] = Counter()

    def of(self, *meanings: str) -> list[Column]:
        return [column for column in self.columns if column.meaning in meanings]

    @property
    def dates(self) -> list[Column]:
        return self.of("date") or self.of("start") or self.of("end")

    def has(self, row: Row, *meanings: str) -> bool:
        return any(has_value(row.at(column.index)) for column in self.of(*meanings))

    @property
    def has_parts(self) -> bool:
        return bool(self.of("buy_in") and self.of("cash_out", "prize"))

    def rough_parts(self, row: Row) -> float:
        """Its result by its buy-in, cash-out and the like."""
        won = rough_sum(row, *self.of("prize", *(name for name, sign in SIGNS.items() if sign > 0)))
        return won - abs(
            rough_sum(row, *self.of("fees", "rake", "loss", *(n for n, sign in SIGNS.items() if sign < 0)))
        )

    def titles(self) -> dict[int, str]:
        """The sheet's rows of one cell, by their lines."""
        filled = ((row.line, list(filter(None, row.cells))) for row in self.sheet.rows)
        return {line: plain(cells[0]) for line, cells in filled if len(cells) == 1}

    def first_values(self, *columns: Column) -> list[float]:
        """These columns' rough sum in each of the first rows."""
        return [rough_sum(row, *columns) for row in self.rows[:_SAMPLE]]

    def first_results(self) -> list[float]:
        return [self.rough_parts(row) for row in self.rows[:_SAMPLE]]

    def find(self, name: str) -> Column | None:
        """The column with this heading, or else with this letter."""
        headed = [column for column in self.columns if plain(self.header.at(column.index))]
        exact = (column for column in headed if column.title.casefold() == plain(name).casefold())
        alike = (column for column in headed if fold(name) and fold(column.title) == fold(name))
        return next(chain(exact, alike, (column for column in self.columns if column.letter == name)), None)

    def keep(self, rows: Iterable[Row]) -> None:
        before, self.rows = self.rows, list(rows)
        if self.rows == before:
            return
        lines = {row.line for row in self.rows}
        self.dropped += [row for row in before if row.line not in lines]
        for column in self.columns:
            for cached in "cells", "numbers", "extremes":
                vars(column).pop(cached, None)

    def use(self, **options: Any) -> None:
        self.reading.used |= Options(**options)

    def type_given(self, *cells: Cell) -> str:
        """What the user says that a row with one of these words is."""
        for word, meaning in reversed(list(self.options.types.items())):
            if any((fold(word) or word) == (fold(cell) or plain(cell)) for cell in cells):
                self.use(types={word: meaning})
                return meaning
        return ""

    def remark(self, sentence: str) -> None:
        self.reading.remarks[sentence] = None

    def warn(self, row: Row, sentence: str, topic: str) -> None:
        self._warned[topic] += 1
        if self._warned[topic] <= _MOST_OF_A_TOPIC:
            self.reading.warnings.append(f"Line {row.line}: {sentence}")
        elif self._warned[topic] == _MOST_OF_A_TOPIC + 1:
            self.reading.warnings.append(f"There are more such warnings about {topic}.")

    def ask(self, text: str, *choices: Choice, default: Options | None = None) -> QuestionError:
        return ask(f"{self.sheet.name}: {text}", *choices, default=default)

    def ask_column(self, column: Column, text: str, **labels: str) -> QuestionError:
        """With a label for each meaning that it may have."""
        return self.ask(text, *(Choice(label, column.meaning_is(meaning)) for meaning, label in labels.items()))

    def ask_type(self, word: str, text: str, *more: Choice, default: Options | None = None) -> QuestionError:
        choices = (Choice(label, Options(types={word: meaning})) for meaning, label in _ROW_TYPES.items())
        return self.ask(text, *choices, *more, default=default)

    def settle_mismatch(self, problem: str, *more: Choice) -> None:
        """A total or a balance that differs from the rows shows that the reading may be wrong."""
        if not self.options.ignore_total:
            trust = Choice("Yes, count them as they are", Options(ignore_total=True))
            raise self.ask(f"{problem}. Are the rows right?", trust, *more)
        self.use(ignore_total=True)

    def ask_row(self, row: Row, problem: str, word: Cell = "") -> QuestionError:
        """The answer holds for any row with `word`, or else for one with the same cells."""
        quoted = self.quoted(row)
        return self.ask_type(plain(word) or quoted, f"line {row.line}, {show(quoted)}, {problem}. What is it?")

    def quoted(self, row: Row) -> str:
        return " ".join(filter(None, map(plain, row.cells[: self.width])))
