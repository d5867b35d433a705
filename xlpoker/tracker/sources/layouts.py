"""Finds the header under a file's title rows, and the layout that it belongs to."""

import re
from itertools import zip_longest

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.options import Options
from xlpoker.tracker.sources import exported, homemade, pbt, pokernow, sharkscope, statement
from xlpoker.tracker.sources.cells import RawSheet, Row, fold, is_empty, plain
from xlpoker.tracker.sources.columns import Columns
from xlpoker.tracker.sources.currencies import is_currency
from xlpoker.tracker.sources.dates import is_date, is_written_date
from xlpoker.tracker.sources.numbers import rough_value
from xlpoker.tracker.sources.reader import SheetReader
from xlpoker.tracker.sources.reading import Reading
from xlpoker.tracker.sources.rows import leave_out_totals
from xlpoker.tracker.sources.text_files import SEPARATORS
from xlpoker.tracker.sources.words import understand, unit_named

_FIXED_LAYOUTS = exported, pbt, pokernow
_RESULTS = frozenset({"profit", "winnings", "amount", "deposit", "withdrawal", "transfer"})


def known_names(row: Row) -> int:
    return sum(bool(understand(cell).fields) for cell in row.cells if isinstance(cell, str))


def is_complete_header(row: Row) -> bool:
    """Whether it has known headings for a date and a result."""
    if any(layout.is_header(row) for layout in _FIXED_LAYOUTS):
        return True
    fields = {field for cell in row.cells if isinstance(cell, str) for field in understand(cell).fields}
    has_money = fields & _RESULTS or ("buy_in" in fields and fields & {"cash_out", "prize"})
    return bool(has_money and fields & {"date", "start"}) and not any(map(is_written_date, row.cells))


def find_header(sheet: RawSheet) -> int | None:
    """The row with known headings, or else the likeliest above the first row that has a date and a number."""
    top = sheet.rows[: limits.TITLE_ROWS]
    records = [i for i, row in enumerate(sheet.rows[: limits.TITLE_ROWS + 1]) if _is_record(row)]
    complete = [i for i, row in enumerate(top) if is_complete_header(row)]
    if complete:
        # A box of figures above the table may have such headings too.
        first = next((i for i in records if i > complete[0]), len(top))
        return max((i for i in complete if i < first), key=lambda i: known_names(top[i]))
    if (
        across := next((i for i, row in enumerate(top) if _has_dates_across(row, sheet.rows[i + 1 : i + 3])), None)
    ) is not None:
        sheet.rows[:] = _turned(sheet.rows[across:])
        sheet.remarks.append("The dates run across the top, so each column was read as a line.")
        return 0
    for first in records:
        if above := [i for i in range(first) if _could_head(top[i], sheet.rows[first])]:
            return max(above, key=lambda i: (sum(not is_empty(cell) for cell in top[i].cells), known_names(top[i]), i))
    return next((i for i, row in enumerate(top[:-1]) if known_names(row) > 1), None)


def _is_record(row: Row) -> bool:
    return (
        any(map(is_date, row.cells)) and sum(is_date(cell) or rough_value(cell) is not None for cell in row.cells) > 1
    )


def _could_head(row: Row, record: Row) -> bool:
    names = [i for i, cell in enumerate(row.cells) if isinstance(cell, str) and re.search(r"[^\W\d]", cell)]
    has_numbers = any(rough_value(cell) is not None or is_date(cell) for cell in row.cells)
    return not has_numbers and any(rough_value(record.at(i)) is not None for i in names)


def _has_dates_across(row: Row, below: list[Row]) -> bool:
    is_dated = sum(map(is_written_date, row.cells)) > max(sum(rough_value(cell) is not None for cell in row.cells), 1)
    return is_dated and bool(below) and not any(is_written_date(cell) for other in below for cell in other.cells)


def _turned(rows: list[Row]) -> list[Row]:
    lines = [
        cells for cells in zip_longest(*(row.cells for row in rows[: limits.MOST_COLUMNS]), fillvalue="") if any(cells)
    ]
    return [Row(1, ["Date", *lines[0][1:]]), *(Row(line, list(cells)) for line, cells in enumerate(lines[1:], 2))]


def read_sheet(sheet: RawSheet, header_at: int, options: Options) -> Reading:
    _refuse_second_table(sheet, header_at)
    header = sheet.rows[header_at]
    fixed = next((layout for layout in _FIXED_LAYOUTS if layout.is_header(header)), None)
    if not fixed:
        sheet.rows[header_at] = _completed(sheet, header_at)
    reader = SheetReader(sheet, header_at, options)
    separated = f", with {SEPARATORS[sheet.separator]} between the cells" if sheet.separator else ""
    reader.reading.remark(f"The header is on line {header.line}{separated}.")
    if fixed:
        fixed.read(reader)
    else:
        totals, columns = leave_out_totals(reader), Columns(reader)
        read = (
            sharkscope.read
            if sharkscope.is_export(columns)
            else statement.read
            if statement.is_statement(columns)
            else homemade.read
        )
        read(columns, totals)
    return reader.reading


def _completed(sheet: RawSheet, header_at: int) -> Row:
    """The header with the units that a row under it gives, and as wide as a workbook's rows."""
    header, below = sheet.rows[header_at], sheet.rows[header_at + 1 :]
    cells = list(header.cells)
    if below and not any(re.search(r"\d", plain(cell)) for cell in below[0].cells):
        for i, unit in enumerate(plain(cell).strip("()[]") for cell in below[0].cells[: len(cells)]):
            if is_currency(unit) or unit_named(unit) or unit.lower() in ("bb", "cents"):
                cells[i] = f"{plain(cells[i])} ({unit})"
    width = 0 if sheet.separator else max((len(row.cells) for row in below), default=0)
    return Row(header.line, cells + [""] * (width - len(cells)))


def headings(row: Row) -> list[str]:
    return ",".join(map(fold, row.cells)).rstrip(",").split(",")


def _refuse_second_table(sheet: RawSheet, header_at: int) -> None:
    """Its rows would be read under the first table's headings."""
    header = sheet.rows[header_at]
    for row in sheet.rows[header_at + 1 :]:
        if not any(map(is_date, row.cells)) and is_complete_header(row) and headings(row) != headings(header):
            raise RefusalError(
                f"{sheet.name} has headings on line {header.line} and different ones on line {row.line}. "
                "Put each table in a file or on a sheet of its own."
            )
