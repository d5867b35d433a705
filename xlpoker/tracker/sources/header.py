"""Finds the header under a file's title rows."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from xlpoker.tracker import limits
from xlpoker.tracker.sources.cells import TITLE_ROWS, Cell, RawSheet, Row, plain
from xlpoker.tracker.sources.currencies import CURRENCY_WORD
from xlpoker.tracker.sources.dates import is_full_date, is_plainly_date
from xlpoker.tracker.sources.numbers import rough_value
from xlpoker.tracker.sources.words import is_total_label, understand, unit_named

_RESULTS = frozenset({"profit", "winnings", "amount", "deposit", "withdrawal", "transfer"})


def is_complete_header(row: Row) -> bool:
    """Whether it has known headings for a date and a result."""
    meanings = {meaning for cell in row.cells if isinstance(cell, str) for meaning in understand(cell).meanings}
    has_money = meanings & _RESULTS or ("buy_in" in meanings and meanings & {"cash_out", "prize"})
    return bool(has_money and meanings & {"date", "start"}) and not any(map(is_plainly_date, row.cells))


def split_at_header(sheet: RawSheet) -> tuple[Row, list[Row]] | None:
    """At the row with known headings, or else the likeliest above the first row that has a date and a number."""
    top = sheet.rows[: TITLE_ROWS + 1]
    records = [i for i, row in enumerate(top) if _is_record(row)]
    if found := [i for i, row in enumerate(top) if is_complete_header(row)]:
        # A box of figures above the table may have such headings too.
        found = [i for i in found if i < next((first for first in records if first > found[0]), len(top))]
    else:
        for i, row in enumerate(top):
            if _has_dates_across(row, top[i + 1 : i + 3]):
                return _turned(sheet.rows[i : i + limits.MOST_COLUMNS])
        above = ([i for i in range(first) if _could_head(top[i], top[first])] for first in records)
        found = next(filter(None, above), [i for i, row in enumerate(top[:-1]) if known_headings(row.cells) > 1][:1])
    if not found:
        return None
    at = max(found, key=lambda i: (sum(cell != "" for cell in top[i].cells), known_headings(top[i].cells), i))
    return _completed(top[at], sheet.rows[at + 1 :], sheet), sheet.rows[at + 1 :]


def known_headings(cells: Iterable[object]) -> int:
    return sum(bool(understand(cell).meanings) for cell in cells if isinstance(cell, str))


def _is_value(cell: object) -> bool:
    return not isinstance(cell, str) or is_plainly_date(cell) or rough_value(cell) is not None


def _is_record(row: Row) -> bool:
    return sum(map(_is_value, row.cells)) > 1 and any(is_full_date(c) or is_plainly_date(c) for c in row.cells)


def _could_head(row: Row, record: Row) -> bool:
    names = [i for i, cell in enumerate(row.cells) if re.search(r"[^\W\d]", plain(cell))]
    return not any(map(_is_value, row.cells)) and any(rough_value(record.at(i)) is not None for i in names)


def _has_dates_across(row: Row, below: list[Row]) -> bool:
    """Serial numbers, and days such as 13.12, count as dates only where the rows below have none."""
    is_date = is_plainly_date if any(map(is_plainly_date, row.cells)) else _is_number_of_a_date
    dates = sum(map(is_date, row.cells))
    is_dated = 2 * dates > sum(map(_is_value, row.cells)) and dates > 1
    return is_dated and bool(below) and not any(is_date(cell) for other in below for cell in other.cells)


def _is_number_of_a_date(cell: Cell) -> bool:
    return is_full_date(cell) or bool(re.fullmatch(r"[0-3]?\d\.(?:0[1-9]|1[0-2])", plain(cell)))


def _turned(rows: list[Row]) -> tuple[Row, list[Row]]:
    """Each column becomes a line. Of those without a date, only a total says anything about the results."""
    lines = [list(cells) for cells in zip_longest(*(row.cells for row in rows), fillvalue="") if any(cells)]
    names = min(lines, key=lambda cells: sum(map(_is_value, cells)))
    for cells in lines:
        cells[0] = "Total" if understand(cells[0]).meanings.keys() & {"profit", "running_total"} else cells[0]
    kept = [Row(i, cells) for i, cells in enumerate(lines, 1) if is_total_label(cells[0]) or _is_value(cells[0])]
    return Row(1, ["Date", *names[1:]]), kept


def _completed(header: Row, below: list[Row], sheet: RawSheet) -> Row:
    """With the units that a row under it gives, and as wide as a workbook's rows."""
    cells = list(header.cells)
    if below and not any(re.search(r"\d", plain(cell)) for cell in below[0].cells):
        for i, unit in enumerate(plain(cell).strip("()[]") for cell in below[0].cells[: len(cells)]):
            if CURRENCY_WORD.fullmatch(unit) or unit_named(unit) or unit.lower() in ("bb", "cents"):
                cells[i] = f"{plain(cells[i])} ({unit})"
    width = 0 if sheet.separator else max((len(row.cells) for row in below), default=0)
    return Row(header.line, cells + [""] * (width - len(cells)))
