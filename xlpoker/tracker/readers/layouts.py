"""Finds the header under a file's title rows, and the layout that it belongs to."""

from collections.abc import Callable
from typing import NamedTuple

from xlpoker.refusal import RefusalError
from xlpoker.tracker.options import Options
from xlpoker.tracker.readers import exported, homemade, pbt, pokernow
from xlpoker.tracker.readers.cells import Grid, Row, is_empty, key
from xlpoker.tracker.readers.columns import describe_lack, fields_in, lacking
from xlpoker.tracker.readers.dates import is_date
from xlpoker.tracker.readers.delimited import HEADER_WITHIN, SEPARATORS
from xlpoker.tracker.schema import Reading

_FIXED_LAYOUTS = (
    (exported.is_header, exported.read),
    (pbt.is_header, pbt.read),
    (pokernow.is_header, pokernow.read),
)


class Found(NamedTuple):
    grid: Grid
    header_at: int
    read: Callable[[Grid, int, Options], Reading]

    @property
    def names(self) -> list[str]:
        return _names(self.grid.rows[self.header_at])


def known_names(row: Row, options: Options) -> int:
    return len(fields_in(row, options.mapping))


def find_table(grid: Grid, options: Options) -> Found | None:
    for i, row in enumerate(grid.rows[:HEADER_WITHIN]):
        for is_header, read in _FIXED_LAYOUTS:
            if is_header(row):
                return Found(grid, i, read)
        if not lacking(fields_in(row, options.mapping)):
            return Found(grid, i, homemade.read)
    return None


def explain_no_table(grids: list[Grid], name: str, options: Options) -> str:
    """Name what the likeliest header lacks."""
    rows = [(grid.name, row) for grid in grids for row in grid.rows[:HEADER_WITHIN]]
    if not rows:
        return f"{name} is empty."
    name, row = max(rows, key=lambda found: (known_names(found[1], options), min(3, len(_names(found[1])))))
    return describe_lack(name, row, fields_in(row, options.mapping))


def read_table(found: Found, options: Options) -> Reading:
    grid, header_at, read = found
    _refuse_second_table(found)
    reading = read(grid, header_at, options)
    separated = f", with {SEPARATORS[grid.separator]} between the cells" if grid.separator else ""
    reading.remarks.insert(0, f"The header is on line {grid.rows[header_at].line}{separated}.")
    if read is not homemade.read:
        reading.unused_options += [f"--map {field}={name}" for field, name in options.mapping]
    if read is not pokernow.read and options.cents:
        reading.unused_options.append("--cents")
    return reading


def _names(row: Row) -> list[str]:
    names = [key(cell) if not is_empty(cell) else "" for cell in row.cells]
    while names and not names[-1]:
        names.pop()
    return names


def _refuse_second_table(found: Found) -> None:
    """Its rows would be read under the first table's headings."""
    header = found.grid.rows[found.header_at]
    for row in found.grid.rows[found.header_at + 1 :]:
        words = Row(row.line, [cell for cell in row.cells if isinstance(cell, str) and cell[:1].isalpha()])
        if not lacking(fields_in(words, ())) and _names(row) != found.names and not any(map(is_date, row.cells)):
            raise RefusalError(
                f"{found.grid.name} has headings on line {header.line} and different ones on line {row.line}. "
                "Put each table in a file or on a sheet of its own."
            )
