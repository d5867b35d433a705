"""Tells the records from the other rows: headings, titles and totals. A row under a date takes that date."""

import re
from dataclasses import dataclass, field

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.sources.cells import Row, fold, has_value, plain
from xlpoker.tracker.sources.dates import parse_date
from xlpoker.tracker.sources.header import is_complete_header
from xlpoker.tracker.sources.numbers import agree, rough_value
from xlpoker.tracker.sources.table import Table
from xlpoker.tracker.sources.words import MOVES, is_total_label, is_word, mentions

_DITTO = frozenset({"", '"', "''", "”", "〃", "ditto", '-"-', "idem"})
_SUMMED = "buy_in", "cash_out", "prize", "profit", "loss", "amount", "money_in", "money_out", *MOVES
_NAMING = "tournament", "name", "place", "game", "stakes", "kind", "player", "nickname", "start", ""
_WRITTEN_ONCE = "place", "currency", "rate", "kind"
_MOST_LINES_LISTED = 10


@dataclass(slots=True)
class _Sum:
    """Of the rows since some point."""

    amounts: list[float] = field(default_factory=list)
    lasts: set[float] = field(default_factory=set)
    count: int = 0

    def add(self, amounts: list[float]) -> None:
        self.amounts = [a + b for a, b in zip(amounts, self.amounts, strict=True)] if self.count else amounts
        self.lasts.update(amounts[-1:] if len(self.lasts) < 2 else ())
        self.count += 1

    def gives(self, amounts: list[float]) -> bool:
        """A total may leave some columns empty."""
        pairs = [(stated, found) for stated, found in zip(amounts, self.amounts, strict=False) if stated]
        return bool(pairs) and all(agree(*pair) for pair in pairs)


class _Sorter:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._dates = [c.index for c in table.of("date") or table.of("start", "end") if c.cells][:2]
        self._summed = [column.index for column in table.of(*_SUMMED) or table.of("running_total", "balance")]
        self._naming = [column.index for column in table.of(*_NAMING) if column.index < table.width]
        texts = (c for c in table.columns[: table.width] if c.meaning != "ignore" and not c.is_numeric)
        self._labels = {cell for column in texts for cell in column.cells if is_total_label(cell)}
        dated = [row for row in table.rows if self._is_dated(row)]
        self._last_dated = dated[-1].line if dated else 0
        self._above = dated[0] if dated and table.layout.is_one_game else None
        self._day, self._period, self._whole = _Sum(), _Sum(), _Sum()
        self.kept: list[Row] = []
        self.left_out: list[Row] = []
        self.has_right_total = False

    def _is_dated(self, row: Row) -> bool:
        return any(parse_date(row.at(index)) for index in self._dates)

    def _is_named(self, row: Row) -> bool:
        return any(has_value(row.at(index)) and rough_value(row.at(index)) is None for index in self._naming)

    def _fitting(self, amounts: list[float]) -> list[_Sum]:
        return [found for found in (self._day, self._period, self._whole) if found.gives(amounts)]

    def take(self, row: Row) -> None:
        amounts = [rough_value(row.at(index)) or 0.0 for index in self._summed]
        is_dated = self._is_dated(row)
        if record := self._dated(row, amounts) if is_dated else self._undated(row, amounts):
            if is_dated and not (self._above and all(row.at(i) == self._above.at(i) for i in self._dates)):
                self._day = _Sum()
            for found in self._day, self._period, self._whole:
                found.add(amounts)
            self.kept.append(record)
            self._above = record if self._is_dated(record) else None

    def _total(self, row: Row, amounts: list[float]) -> None:
        self.has_right_total |= bool(self._fitting(amounts))
        self._table.totals.append(row)
        self.left_out.append(row)
        self._above, self._day, self._period = None, _Sum(), _Sum()

    def _dated(self, row: Row, amounts: list[float]) -> Row | None:
        table, label = self._table, next((cell for cell in row.cells if cell in self._labels), "")
        if label and self._fitting(amounts):
            self._total(row, amounts)
            return None
        if label and not table.type_given(label):
            # A note never decides what a row with hours or a cash-out is.
            is_note = any(row.at(column.index) == label for column in table.of("notes", ""))
            if not (
                is_note and any(has_value(row.at(c.index)) for c in table.of("hours", "minutes", "end", "cash_out"))
            ):
                raise table.ask_row(row, "says that it is a total, but isn't the sum of the rows above", label)
        is_last_sum = row.line == self._last_dated and self._whole.count > 2 and self._whole.gives(amounts)
        if is_last_sum and all(amounts) and not self._is_named(row) and not table.type_given(table.quoted(row)):
            raise table.ask_row(row, "is the sum of the rows above")
        return row

    def _undated(self, row: Row, amounts: list[float]) -> Row | None:
        """A record that stays without a date is rejected later."""
        table, above, first = self._table, self._above, row.at(self._dates[0]) if self._dates else ""
        is_named, is_last, is_ditto = self._is_named(row), row.line > self._last_dated, plain(first).lower() in _DITTO
        if is_complete_header(row):
            if any(fold(row.at(column.index)) != fold(table.header.at(column.index)) for column in table.columns):
                raise RefusalError(
                    f"{table.sheet.name} has headings on line {table.header.line} and different ones on line "
                    f"{row.line}. Put each table in a file or on a sheet of its own."
                )
            return None
        has_digits = any(re.search(r"\d", plain(row.at(index))) for index in self._summed)
        if not has_digits or (all(rough_value(row.at(i)) == 0 or not row.at(i) for i in self._summed) and is_last):
            return None  # A title, or a formula that was filled down past the last session.
        # Two buy-ins of 11 lost, and then one of 22, are no total.
        sums = [found for found in self._fitting(amounts) if found.count > 1 and (len(found.lasts) > 1 or not is_named)]
        is_sum = sums and (not is_named or not is_ditto or all(amounts))
        if is_sum or mentions(first, "total") or any(map(is_total_label, row.cells[: table.width])):
            self._total(row, amounts)
            return None
        is_footer = is_last and not is_ditto and not (above and row.line == above.line + 1)
        if (is_footer and not re.search(r"\d", plain(first))) or any(is_word(c, "average") for c in row.cells[:2]):
            self.left_out.append(row)
            return None
        if not (above and is_ditto):
            return row
        is_like_above = is_named == self._is_named(above) and not (self._fitting(amounts) and not is_named)
        is_whole = is_named and sum(has_value(row.at(index)) for index in self._summed) > 1
        is_proved = is_like_above and (not is_last or table.undated or is_whole)
        once = [self._dates[0], *(column.index for column in table.of(*_WRITTEN_ONCE))]
        cells = [row.at(i) for i in range(max(len(row.cells), max(once) + 1))]
        row = Row(
            row.line, [above.at(i) if i in once and plain(c).lower() in _DITTO else c for i, c in enumerate(cells)]
        )
        if not (is_proved or table.layout.is_one_game or table.type_given(table.quoted(row))):
            raise table.ask_row(row, "has no date of its own, and may be a total")
        table.undated.add(row.line)
        return row


def choose_rows(table: Table) -> None:
    sorter = _Sorter(table)
    for row in table.rows:
        sorter.take(row)
    limits.check_rows(len(sorter.kept), table.sheet.name)
    table.keep(sorter.kept)
    if sorter.has_right_total:
        table.totals.clear()
    for lines, what in (
        ([row.line for row in sorter.left_out], "Left out totals"),
        (table.undated, "Took the date above"),
    ):
        if lines:
            listed = ", ".join(map(str, sorted(lines)[:_MOST_LINES_LISTED])) + " and more" * (
                len(lines) > _MOST_LINES_LISTED
            )
            table.remark(f"{what} on line{'s' * (len(lines) > 1)} {listed}.")
