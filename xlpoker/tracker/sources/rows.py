"""Goes through a sheet's rows: sets aside the ones that aren't records, and collects records and rejections."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from xlpoker.tracker import limits
from xlpoker.tracker.options import LONG_RUN_ROWS
from xlpoker.tracker.schema import Rejected, Session, Transfer
from xlpoker.tracker.sources.cells import BadRowError, Row, Uncalculated, fold, is_empty, plain
from xlpoker.tracker.sources.dates import is_date, is_written_date
from xlpoker.tracker.sources.numbers import agree, rough_value
from xlpoker.tracker.sources.reader import SheetReader
from xlpoker.tracker.sources.words import is_total_label, is_word, mentions

_DIGIT = re.compile(r"\d")
_SPLIT_THOUSANDS = re.compile(r"(?:^|,)[^\w,]*[1-9],\d{3}(?:\.\d\d)?\W*,")
_MOST_LINES_LISTED = 10


def name_lines(rows: Sequence[Row]) -> str:
    more = f" and {len(rows) - _MOST_LINES_LISTED:,} more" if len(rows) > _MOST_LINES_LISTED else ""
    return f"line{'s' * (len(rows) > 1)} {', '.join(str(row.line) for row in rows[:_MOST_LINES_LISTED])}{more}"


def leave_out(reader: SheetReader, rows: Sequence[Row], why: str = "") -> None:
    if lines := {row.line for row in rows}:
        reader.rows = [row for row in reader.rows if row.line not in lines]
        if why:
            reader.reading.remark(f"Left out {name_lines(rows)}: {why}.")


def leave_out_totals(reader: SheetReader) -> list[Row]:
    """Take out repeated headers and the rows that call themselves totals, in any column, and give the latter."""
    heading = next((i for i, cell in enumerate(reader.header.cells) if fold(cell)), 0)
    names = list(map(fold, reader.header.cells))
    alike = (row for row in reader.rows if row.at(heading) and fold(row.at(heading)) == names[heading])
    leave_out(reader, [row for row in alike if list(map(fold, row.cells)) == names])
    labels = {cell for cell in {cell for row in reader.rows for cell in row.cells} if is_total_label(cell)}
    totals = [row for row in reader.rows if not labels.isdisjoint(row.cells[: reader.width])]
    lines = [row.line for row in reader.rows]
    for before, row in pairwise([reader.header, *totals]):
        above = reader.rows[bisect(lines, before.line) : bisect(lines, row.line - 1)]
        sums = (
            (rough_value(cell), sum(rough_value(other.at(i)) or 0 for other in above))
            for i, cell in enumerate(row.cells)
        )
        if any(map(is_written_date, row.cells)) and not any(stated and agree(stated, found) for stated, found in sums):
            reader.warn(row, "it was left out as a total, but isn't the sum of the rows above.", "totals")
    leave_out(reader, totals, "totals")
    return totals


def leave_out_undated(reader: SheetReader, dates: Sequence[str]) -> None:
    """Of the rows without a date, keep only those that may be a record, so that they are reported."""
    used = reader.columns_of(reader.fields)
    blank: list[Row] = []
    summaries: list[Row] = []
    wordy: list[Row] = []
    for row in reader.rows:
        if any(is_date(reader.cell(row, field)) for field in dates):
            continue
        cells = [row.at(column) for column in used]
        if all(is_empty(cell) or rough_value(cell) == 0 for cell in cells):
            blank.append(row)  # A formula that was filled down past the last session gives 0.
        elif any(is_word(cell, "average") or is_total_label(cell) for cell in row.cells) or any(
            mentions(reader.cell(row, field), topic) for field in dates for topic in ("total", "average")
        ):
            summaries.append(row)
        elif not any(isinstance(cell, Uncalculated) or _DIGIT.search(plain(cell)) for cell in cells):
            wordy.append(row)
    leave_out(reader, blank)
    leave_out(reader, summaries, "totals")
    leave_out(reader, wordy, "no date and no number")


def read_rows(reader: SheetReader, convert: Callable[[Row], Iterable[Session | Transfer]]) -> None:
    """Fill in the reading."""
    reading, widest = reader.reading, _widest_row(reader)
    limits.check_rows(len(reader.rows), reading.name)
    for done, row in enumerate(reader.rows, 1):
        try:
            _check_width(reader, row, widest)
            for record in convert(row):
                if isinstance(record, Session):
                    reading.sessions.append(record)
                else:
                    reading.transfers.append(record)
        except BadRowError as error:
            reading.rejected.append(Rejected(reading.name, row.line, str(error)))
        if done % LONG_RUN_ROWS == 0:
            reading.options.progress(f"Reading {reading.name}: {done:,} of {len(reader.rows):,} rows")


def read_fixed_rows(
    reader: SheetReader,
    convert: Callable[[Row], Iterable[Session | Transfer]],
    *,
    dates: Sequence[str],
    numbers: Sequence[str],
) -> None:
    """For a layout that a program writes, to which a user may have added totals."""
    leave_out(reader, [row for row in reader.rows if row.cells == reader.header.cells])
    leave_out_undated(reader, dates)
    reader.settle(dates, numbers)
    read_rows(reader, convert)


def _widest_row(reader: SheetReader) -> int:
    """How many cells a row may have: the header's number, or more if every row ends in spare separators."""
    widths = Counter(len(row.cells) for row in reader.rows)
    usual = widths.most_common(1)[0][0] if widths else 0
    is_habit = widths[usual] > 1 and usual == min(widths)
    return max(len(reader.header.cells), usual if is_habit else 0)


def _check_width(reader: SheetReader, row: Row, widest: int) -> None:
    """An unquoted $1,200 becomes two cells and moves the rest of its row one column on."""
    separator, width = reader.sheet.separator, len(reader.header.cells)
    if not separator or len(row.cells) <= width:
        return
    spills = not all(map(is_empty, row.cells[width:]))
    looks_split = len(row.cells) > widest or _SPLIT_THOUSANDS.search(",".join(map(str, row.cells)))
    if spills or (separator == "," and looks_split):
        raise BadRowError(
            f"it has {len(row.cells)} cells and the header has {width}, so its columns may have "
            f"slipped; put quotation marks around any value that holds {separator!r}"
        )
