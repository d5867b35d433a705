"""Goes through a table's rows: sets aside the ones that aren't records, and collects records and rejections."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.options import LONG_RUN_ROWS
from xlpoker.tracker.readers.cells import BadCellError, BadRowError, Cell, Row, Uncalculated, is_empty, key, plain
from xlpoker.tracker.readers.dates import is_date, month_number
from xlpoker.tracker.readers.numbers import spell
from xlpoker.tracker.readers.table import Table
from xlpoker.tracker.schema import Rejected, Session, Transfer

_TOTAL = r"(?:grand|sub)?(?:totals?|sum|summe|gesamt|insgesamt|totale|totaal|totalt|ialt|somme|suma|合计|合計)"
_IS_TOTAL = re.compile(_TOTAL)
_NAMES_SUMMARY = re.compile(rf"{_TOTAL}|average|avg|mean|overall")
_PERIOD = re.compile(r"|\d+|q[1-4]|(?:day|dai|week|month|year)(?:ly)?|trip|for")
_DIGIT = re.compile(r"\d")
_SPLIT_THOUSANDS = re.compile(r"(?:^|,)[^\w,]*[1-9],\d{3}(?:\.\d\d)?\W*,")
HALF_A_CENT = 0.005001


def read_rows(
    table: Table,
    convert: Callable[[Row], Iterable[Session | Transfer]],
    *,
    dates: Sequence[str],
    numbers: Sequence[str],
    labels: Sequence[str] = (),
    result: str = "",
) -> None:
    """Fill in the table's reading.

    `labels` are the fields in which a dated row may call itself a total, and `result` is the one that adds up.
    """
    limits.check_rows(len(table.rows), table.name)
    totals = _set_aside(table, dates, labels)
    table.settle(dates, numbers)
    reading, widest = table.reading, _widest_row(table)
    for done, row in enumerate(table.rows, 1):
        try:
            _check_width(table, row, widest)
            records = list(convert(row))
        except BadRowError as error:
            reading.rejected.append(Rejected(table.name, row.line, str(error)))
        else:
            reading.sessions += [record for record in records if isinstance(record, Session)]
            reading.transfers += [record for record in records if isinstance(record, Transfer)]
        if done % LONG_RUN_ROWS == 0:
            table.options.progress(f"Reading {table.name}: {done:,} of {len(table.rows):,} rows")
    if len(totals) == 1 and result:
        _compare_total(table, totals[0], result)


def _set_aside(table: Table, dates: Sequence[str], labels: Sequence[str]) -> list[Row]:
    """Leave only the rows that should be records in the table, and give the totals rows."""
    used = sorted({column for columns in table.columns.values() for column in columns})
    names = [key(table.header.at(column)) for column in used]
    kept: list[Row] = []
    totals: list[Row] = []
    wordy: list[Row] = []
    for row in table.rows:
        if any(is_date(table.cell(row, field)) for field in dates):
            is_total = any(_is_total_label(table.cell(row, field)) for field in labels)
            (totals if is_total else kept).append(row)
            continue
        cells = [row.at(column) for column in used]
        if all(map(_is_nothing, cells)) or list(map(key, cells)) == names:
            continue
        if _calls_itself_total(table, row, dates):
            totals.append(row)
        elif any(isinstance(cell, Uncalculated) or _DIGIT.search(plain(cell)) for cell in cells):
            kept.append(row)
        else:
            wordy.append(row)
    table.rows = kept
    for rows, what in (totals, "totals"), (wordy, "no date and no number"):
        if rows:
            table.remark(f"Left out {_name_lines(row.line for row in rows)}: {what}.")
    return totals


@lru_cache(maxsize=4096)
def _is_total_label(cell: Cell) -> bool:
    """True of "Sub total" and "January total", but not of a club called Total Poker."""
    words = [word for word in map(key, plain(cell).split()[:6]) if not (_PERIOD.fullmatch(word) or month_number(word))]
    return bool(_IS_TOTAL.fullmatch("".join(words)))


def _name_lines(lines: Iterable[int]) -> str:
    numbers = [str(line) for line in lines]
    more = f" and {len(numbers) - 10:,} more" if len(numbers) > 10 else ""
    return f"line{'s' * (len(numbers) > 1)} {', '.join(numbers[:10])}{more}"


def _is_nothing(cell: Cell) -> bool:
    """Empty, or the zero of a formula that was filled down past the last session."""
    try:
        return is_empty(cell) or spell(cell).values == [0]
    except BadCellError:
        return False


def _calls_itself_total(table: Table, row: Row, dates: Sequence[str]) -> bool:
    """Of a row without a date. A note such as "total disaster" doesn't make it one."""
    first = next(cell for cell in row.cells if not is_empty(cell))
    if any(not is_empty(table.cell(row, field)) for field in dates):
        first = next(table.cell(row, field) for field in dates if not is_empty(table.cell(row, field)))
    elif any(_IS_TOTAL.fullmatch(key(cell)) for cell in row.cells):
        return True
    return any(_NAMES_SUMMARY.fullmatch(key(word)) for word in plain(first).split())


def _widest_row(table: Table) -> int:
    """How many cells a row may have: the header's number, or more if every row ends in spare separators."""
    widths = Counter(len(row.cells) for row in table.rows)
    usual = widths.most_common(1)[0][0] if widths else 0
    is_habit = widths[usual] > 1 and usual == min(widths)
    return max(len(table.header.cells), usual if is_habit else 0)


def _check_width(table: Table, row: Row, widest: int) -> None:
    """An unquoted $1,200 becomes two cells and moves the rest of its row one column on."""
    if not table.separator or len(row.cells) <= len(table.header.cells):
        return
    spills = not all(map(is_empty, row.cells[len(table.header.cells) :]))
    looks_split = len(row.cells) > widest or _SPLIT_THOUSANDS.search(",".join(map(str, row.cells)))
    if spills or (table.separator == "," and looks_split):
        raise BadRowError(
            f"it has {len(row.cells)} cells and the header has {len(table.header.cells)}, so its columns may have "
            f"slipped; put quotation marks around any value that holds {table.separator!r}"
        )


def _compare_total(table: Table, row: Row, field: str) -> None:
    with suppress(BadRowError, RefusalError):
        stated = table.amount(row, field, signed=True)
        found = sum(session.profit for session in table.reading.sessions)
        is_sum = any(_IS_TOTAL.match(key(cell)) for cell in row.cells)
        if is_sum and stated is not None and abs(stated - found) > HALF_A_CENT:
            table.warn(row, f"the file's own total is {stated:,.2f}, but the sessions read come to {found:,.2f}.")
