"""Tells the records from the other rows: headings, titles and totals. A row under a date takes that date."""

import re
from dataclasses import dataclass, field

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.sources.cells import Row, fold, has_value, list_some, plain
from xlpoker.tracker.sources.dates import parse_date
from xlpoker.tracker.sources.header import is_complete_header
from xlpoker.tracker.sources.numbers import agree, rough_value
from xlpoker.tracker.sources.table import Table
from xlpoker.tracker.sources.words import MOVES, is_total_label, is_word, mentions

_DITTO = frozenset({"", '"', "''", "”", "〃", "ditto", '-"-', "idem"})
_SUMMED = "buy_in", "cash_out", "prize", "profit", "loss", "amount", "money_in", "money_out", *MOVES
_NAMING = "tournament", "name", "place", "game", "stakes", "kind", "player", "nickname", "start", ""
_WRITTEN_ONCE = "place", "currency", "rate", "kind"
_PLAYED = "hours", "minutes", "end", "cash_out"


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
        # A note never decides what a row with hours or a cash-out is.
        is_note = label and any(row.at(column.index) == label for column in table.of("notes", ""))
        if label and not (table.type_given(label) or (is_note and table.has(row, *_PLAYED))):
            raise table.ask_row(row, "says that it is a total, but isn't the sum of the rows above", label)
        is_last_sum = row.line == self._last_dated and self._whole.count > 2 and self._whole.gives(amounts)
        if is_last_sum and all(amounts) and not self._is_named(row) and not table.type_given(table.quoted(row)):
            raise table.ask_row(row, "is the sum of the rows above")
        return row

    def _undated(self, row: Row, amounts: list[float]) -> Row | None:
        """A record that stays without a date is rejected later."""
        in_date = plain(row.at(self._dates[0])).lower() if self._dates else ""
        is_last, is_next = row.line > self._last_dated, self._above and row.line == self._above.line + 1
        if self._is_header(row) or self._is_blank(row, is_last):
            return None
        if self._is_total(row, amounts, in_date):
            self._total(row, amounts)
            return None
        is_footer = is_last and not is_next and in_date not in _DITTO and not re.search(r"\d", in_date)
        if is_footer or any(is_word(cell, "average") for cell in row.cells[:2]):
            self.left_out.append(row)
            return None
        return self._filled_down(row, self._above, amounts) if self._above and in_date in _DITTO else row

    def _is_header(self, row: Row) -> bool:
        table = self._table
        if is_complete_header(row) and any(fold(row.at(i)) != fold(cell) for i, cell in enumerate(table.header.cells)):
            raise RefusalError(
                f"{table.sheet.name} has headings on line {table.header.line} and different ones on line {row.line}. "
                "Put each table in a file or on a sheet of its own."
            )
        return is_complete_header(row)

    def _is_blank(self, row: Row, is_last: bool) -> bool:
        """A title, or a formula that was filled down past the last session."""
        return not any(re.search("[1-9]" if is_last else r"\d", plain(row.at(index))) for index in self._summed)

    def _is_total(self, row: Row, amounts: list[float], in_date: str) -> bool:
        if mentions(in_date, "total") or any(map(is_total_label, row.cells[: self._table.width])):
            return True
        sums = [found for found in self._fitting(amounts) if found.count > 1]
        if not self._is_named(row):
            return bool(sums)
        # Two buy-ins of 11 lost, and then one of 22, are no total.
        return any(len(found.lasts) > 1 for found in sums) and (in_date not in _DITTO or all(amounts))

    def _filled_down(self, row: Row, above: Row, amounts: list[float]) -> Row:
        table, is_named = self._table, self._is_named(row)
        is_like_above = is_named == self._is_named(above) and (is_named or not self._fitting(amounts))
        is_whole = is_named and sum(has_value(row.at(index)) for index in self._summed) > 1
        is_proved = is_like_above and (row.line < self._last_dated or table.undated or is_whole)
        once = [self._dates[0], *(column.index for column in table.of(*_WRITTEN_ONCE))]
        cells = [row.at(i) for i in range(max(len(row.cells), max(once) + 1))]
        for i in once:
            cells[i] = above.at(i) if plain(cells[i]).lower() in _DITTO else cells[i]
        row = Row(row.line, cells)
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
    if sorter.left_out:
        table.remark(f"Left out as totals: line {list_some(row.line for row in sorter.left_out)}.")
    if table.undated:
        table.remark(f"Took the date from the row above: line {list_some(sorted(table.undated))}.")
