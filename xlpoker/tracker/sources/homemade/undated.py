"""Rows without a date: the date is written once for the day, or the row is a total that doesn't say so."""

from bisect import bisect

from xlpoker.tracker.sources.cells import Cell, Row, has_no_value, is_empty, plain
from xlpoker.tracker.sources.dates import is_date
from xlpoker.tracker.sources.numbers import agree, rough_value
from xlpoker.tracker.sources.reader import SheetReader
from xlpoker.tracker.sources.rows import leave_out, name_lines

_DITTO = frozenset({'"', "''", "”", "〃", "ditto", '-"-', "idem"})
_SUMMED = "buy_in", "cash_out", "prize", "profit", "amount"
_NAMING = "tournament", "name", "place", "game", "stakes", "kind", "player", "start", ""
_WRITTEN_ONCE = "place", "currency", "rate", "kind"


class _Sums:
    """The amounts of the rows since some point."""

    def __init__(self) -> None:
        self.amounts: list[float] = []
        self.count, self.first = 0, list[float]()
        self.is_varied = False

    def add(self, amounts: list[float]) -> None:
        self.first = self.first or amounts
        self.is_varied = self.is_varied or amounts[-1] != self.first[-1]
        self.amounts = [a + b for a, b in zip(amounts, self.amounts, strict=True)] if self.count else amounts
        self.count += 1

    def give(self, amounts: list[float]) -> bool:
        """A total may leave some columns empty."""
        pairs = [(stated, found) for stated, found in zip(amounts, self.amounts, strict=False) if stated]
        return bool(pairs) and all(agree(*pair) for pair in pairs)


def fill_dates_down(reader: SheetReader, totals: list[Row]) -> None:
    """A row that stays without a date is rejected later."""
    date = reader.fields.get("date", [-1])[0]
    if date < 0 or not (summed := reader.columns_of(_SUMMED)):
        return
    unused = set(range(len(reader.header.cells))) - set(reader.columns_of(reader.fields))
    naming, total_lines = [*reader.columns_of(_NAMING), *unused], [row.line for row in totals]
    last_dated = max((row.line for row in reader.rows if is_date(row.at(date))), default=0)
    day, period, whole = _Sums(), _Sums(), _Sums()
    sums, filled, suspects = list[Row](), list[Row](), list[Row]()
    above: Row | None = None
    for i, row in enumerate(reader.rows):
        amounts = [rough_value(row.at(column)) or 0.0 for column in summed]
        if above and bisect(total_lines, row.line) > bisect(total_lines, above.line):
            above, period = None, _Sums()
        if is_date(row.at(date)):
            if period.count > 2 and period.is_varied and period.give(amounts) and all(amounts):
                suspects.append(row)
            day = day if above and above.at(date) == row.at(date) else _Sums()
        else:
            is_named = any(_is_text(row.at(column)) for column in naming)
            # Two buy-ins of 11 lost, and then one of 22, are no total.
            fitting = [s for s in (day, period, whole) if s.give(amounts) and (s.is_varied or not is_named)]
            if any(s.count > 1 for s in fitting) and (not is_named or not _is_ditto(row.at(date)) or all(amounts)):
                sums.append(row)
                above, day, period = None, _Sums(), _Sums()
                continue
            is_like_above = above and (is_named or not any(_is_text(above.at(column)) for column in naming))
            is_apart = above and row.line > above.line + 1 and sum(row.at(column) != "" for column in summed) < 2
            is_footer = row.line > last_dated and above and (is_apart or not (is_named or filled))
            if not (above and _is_ditto(row.at(date)) and is_like_above) or is_footer or (fitting and not is_named):
                above = None
                continue
            reader.rows[i] = row = _filled(row, above, [date, *reader.columns_of(_WRITTEN_ONCE)])
            filled.append(row)
        above = row
        for running in day, period, whole:
            running.add(amounts)
    leave_out(reader, sums, "the sum of the rows above")
    if filled:
        sentence = f"Gave {name_lines(filled)} the date of the row above."
        if filled[0].line > last_dated:
            reader.reading.warn(f"{sentence} If those are not sessions, remove them from the file.")
        else:
            reader.reading.remark(sentence)
    for row in suspects:
        reader.warn(row, "it counts as a session, but is the sum of the rows above. If so, label it Total.", "totals")


def _is_text(cell: Cell) -> bool:
    return not has_no_value(cell) and rough_value(cell) is None


def _is_ditto(cell: Cell) -> bool:
    return is_empty(cell) or plain(cell).lower() in _DITTO


def _filled(row: Row, above: Row, columns: list[int]) -> Row:
    width = max(len(row.cells), max(columns) + 1)
    return Row(row.line, [(above if i in columns and _is_ditto(row.at(i)) else row).at(i) for i in range(width)])
