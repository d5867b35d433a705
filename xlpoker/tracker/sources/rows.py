"""Tells the records from the other rows: headings, titles and totals. A row under a date takes that date."""

import re
from itertools import product, zip_longest

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.fields import Session
from xlpoker.tracker.options import Choice, Options
from xlpoker.tracker.sources.cells import Row, fold, has_value, list_some, plain
from xlpoker.tracker.sources.dates import parse_date
from xlpoker.tracker.sources.header import is_complete_header
from xlpoker.tracker.sources.numbers import agree, rough_value
from xlpoker.tracker.sources.table import Table
from xlpoker.tracker.sources.words import MOVES, is_total_label, is_word, mentions, understand

_DITTO = frozenset({"", '"', "''", "”", "〃", "ditto", '-"-', "idem"})
_SUMMED = "buy_in", "cash_out", "prize", "profit", "loss", "amount", "money_in", "money_out", *MOVES
_NAMING = "tournament", "name", "place", "game", "stakes", "kind", "player", "nickname", "start", ""
_WRITTEN_ONCE = "place", "currency", "rate", "kind"


class _Sum:
    """Of the rows since some point."""

    def __init__(self) -> None:
        self.amounts, self.lasts, self.count = list[float](), set[float](), 0

    def add(self, amounts: list[float]) -> None:
        self.amounts = [a + b for a, b in zip_longest(amounts, self.amounts, fillvalue=0.0)]
        self.lasts.update(amounts[-1:] if len(self.lasts) < 2 else ())
        self.count += 1

    def gives(self, amounts: list[float]) -> bool:
        """A total may leave some columns empty."""
        pairs = [(stated, found) for stated, found in zip(amounts, self.amounts, strict=False) if stated]
        return bool(pairs) and all(agree(*pair, self.count) for pair in pairs)


class _Sorter:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._dates = [c.index for c in table.of("date") or table.of("start", "end") if c.cells][:2]
        self._summed = [column.index for column in table.of(*_SUMMED) or table.of("running_total", "balance")]
        self._naming = [column.index for column in table.of(*_NAMING) if column.index < table.width]
        texts = (
            c for c in table.columns[: table.width] if c.meaning not in ("ignore", "date", "end") and not c.is_numeric
        )
        self._labels = {cell for column in texts for cell in column.cells if is_total_label(cell)}
        dated = [row for row in table.rows if self._is_dated(row)]
        self._last_dated = dated[-1].line if dated else 0
        self._above = dated[0] if dated and table.layout.is_one_game else None
        self._day, self._period, self._whole = _Sum(), _Sum(), _Sum()

    def _is_dated(self, row: Row) -> bool:
        return any(parse_date(row.at(index)) for index in self._dates)

    def _is_named(self, row: Row) -> bool:
        return any(has_value(row.at(index)) and rough_value(row.at(index)) is None for index in self._naming)

    def _fitting(self, amounts: list[float], fewest: int = 1) -> list[_Sum]:
        return [one for one in (self._day, self._period, self._whole) if one.count >= fewest and one.gives(amounts)]

    def record(self, row: Row) -> Row | None:
        """With any cells that it takes from above. One that stays without a date is rejected later."""
        amounts = [rough_value(row.at(index)) or 0.0 for index in self._summed]
        is_dated = self._is_dated(row)
        if record := self._dated(row, amounts) if is_dated else self._undated(row, amounts):
            if is_dated and not (self._above and all(row.at(i) == self._above.at(i) for i in self._dates)):
                self._day = _Sum()
            for found in self._day, self._period, self._whole:
                found.add(amounts)
            self._above = record if self._is_dated(record) else None
        return record

    def _leave_out(self, row: Row, *, must_be_checked: bool = False) -> Row | None:
        self._table.totals += [row] * must_be_checked
        self._table.left_out.append(row.line)
        self._above, self._day, self._period = None, _Sum(), _Sum()
        return None

    def _dated(self, row: Row, amounts: list[float]) -> Row | None:
        table, label = self._table, next((cell for cell in row.cells if cell in self._labels), "")
        is_note = label and any(row.at(column.index) == label for column in table.of("notes", ""))
        if is_note and table.has(row, "hours", "minutes", "end", "cash_out") and not self._fitting(amounts, 2):
            return row  # A note never decides what a row with hours or a cash-out is.
        if label and not table.type_given(label):
            if not self._fitting(amounts):
                raise table.ask_row(row, "says that it is a total, but isn't the sum of the rows above", label)
            return self._leave_out(row)
        is_last_sum = row.line == self._last_dated and self._whole.count > 2 and self._whole.gives(amounts)
        if is_last_sum and all(amounts) and not self._is_named(row) and not table.type_given(table.quoted(row)):
            raise table.ask_row(row, "is the sum of the rows above")
        return row

    def _undated(self, row: Row, amounts: list[float]) -> Row | None:
        table, in_date = self._table, plain(row.at(self._dates[0])).lower() if self._dates else ""
        is_last, is_next = row.line > self._last_dated, self._above and row.line == self._above.line + 1
        if is_complete_header(row) and any(fold(row.at(i)) != fold(cell) for i, cell in enumerate(table.header.cells)):
            raise RefusalError(
                f"{table.sheet.name} has headings on line {table.header.line} and different ones on line {row.line}. "
                "Put each table in a file or on a sheet of its own."
            )
        if not any(re.search("[1-9]" if is_last else r"\d", plain(row.at(index))) for index in self._summed):
            return None  # Headings, a title, or a formula that was filled down past the last session.
        if any(map(is_total_label, row.cells[: table.width])) or "profit" in understand(in_date).meanings:
            return self._leave_out(row, must_be_checked=not self._fitting(amounts))
        # Two buy-ins of 11 lost, and then one of 22, are no total.
        sums, may_be_play = self._fitting(amounts, 2), in_date in _DITTO and not all(amounts)
        is_sum = any(len(one.lasts) > 1 and not may_be_play for one in sums) if self._is_named(row) else sums
        is_footer = is_last and not is_next and in_date not in _DITTO and not re.search(r"\d", in_date)
        if is_sum or is_footer or mentions(in_date, "total") or any(is_word(c, "average") for c in row.cells[:2]):
            is_first = not (table.left_out or self._fitting(amounts))
            return self._leave_out(row, must_be_checked=is_first and mentions(in_date, "total"))
        return self._filled_down(row, self._above, amounts) if self._above and in_date in _DITTO else row

    def _filled_down(self, row: Row, above: Row, amounts: list[float]) -> Row:
        table, is_named = self._table, self._is_named(row)
        is_like_above = is_named == self._is_named(above) and (is_named or not self._fitting(amounts))
        is_whole = is_named and sum(has_value(row.at(index)) for index in self._summed) > 1
        is_proved = is_like_above and (row.line < self._last_dated or table.undated or is_whole)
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
    table.keep(filter(None, map(_Sorter(table).record, table.rows)))
    limits.check_rows(len(table.rows), table.sheet.name)
    for lines, what in (table.left_out, "Left out as totals"), (table.undated, "Took the date from the row above"):
        if lines:
            table.remark(f"{what}: line {list_some(sorted(lines))}.")


def settle_total(table: Table) -> None:
    """One that isn't the sum of the rows above it may be that of all rows, as they were read."""
    sessions = [record for record in table.reading.records if isinstance(record, Session)]
    profits = sum(session.profit for session in sessions), sum(session.profit * session.rate for session in sessions)
    for column in table.of("profit") or table.of("cash_out", "prize", "buy_in"):
        stated = {row.line: total for row in table.totals if (total := rough_value(row.at(column.index))) is not None}
        pairs = product([*stated.values(), sum(stated.values())], [*profits, found := sum(column.numbers)])
        if stated and not any(agree(*pair, len(sessions)) for pair in pairs):
            line, total = stated.popitem()
            in_cents = [Choice("They are in cents", Options(cents=True))] * (abs(found / 100 - total) < 1)
            text = f"the total of {column} on line {line} is {total:,.2f}, and differs from the rows' {found:,.2f}"
            table.settle_mismatch(text, *in_cents)
