"""Reads the sheets of a workbook as rows of cells."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.options import LONG_RUN_ROWS, Options
from xlpoker.tracker.readers.cells import Cell, Grid, Money, Row, Uncalculated, is_empty, show, unescape_controls
from xlpoker.tracker.readers.currencies import currency_in
from xlpoker.tracker.readers.delimited import HEADER_WITHIN

_LAST_ROW = 1_048_576
_EMPTY_RESULT = " "
"""Stands for a formula that gave "", which differs from one that was never calculated."""
_VALUE_OR_ROW_END = re.compile(rb"</(?:\w+:)?(v|is|row)>")
_FORMULA_WITHOUT_RESULT = re.compile(rb"(?:</f>|<f [^<>]*/>)(?:<v ?/>|<v></v>)?</c>")


def read_workbook(path: Path, options: Options) -> dict[str, Grid]:
    """The sheets that --sheet names, or else the visible ones, by title."""
    limits.check_archive(path)
    try:
        may_lack_results = _survey(path)
        with _opened(path, results=True) as book:
            titles = _choose(book.worksheets, options.sheets, path)
            grids = {title: _read_sheet(book[title], f"{path} [{title}]", options) for title in titles}
        if may_lack_results:
            with _opened(path, results=False) as book:
                for title, grid in grids.items():
                    _mark_uncalculated(book[title], grid)
    except (RefusalError, PermissionError):
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise RefusalError(
            f"{path} is not an xlsx workbook, or it is damaged. "
            "Open it in a spreadsheet program and save it as xlsx or CSV."
        ) from error
    return grids


def _survey(path: Path) -> bool:
    """Refuse too many rows before the slow parse, and say whether a formula may have no stored result."""
    found = False
    with zipfile.ZipFile(path) as archive:
        for part in archive.namelist():
            if part.startswith("xl/worksheets/") and part.endswith(".xml"):
                xml = archive.read(part)
                limits.check_rows(_count_filled_rows(xml) - HEADER_WITHIN, path)
                found = found or bool(_FORMULA_WITHOUT_RESULT.search(xml))
    return found


def _count_filled_rows(xml: bytes) -> int:
    count, filled = 0, False
    for match in _VALUE_OR_ROW_END.finditer(xml):
        ends_row = match[1] == b"row"
        count += filled and ends_row
        filled = not ends_row
        if count > limits.MOST_ROWS + HEADER_WITHIN:
            break
    return count


@contextmanager
def _opened(path: Path, *, results: bool) -> Iterator[Any]:
    # From a file object, openpyxl doesn't mind the extension. It warns of features that only matter when saving.
    with (
        warnings.catch_warnings(action="ignore"),
        path.open("rb") as file,
        closing(openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)) as book,
    ):
        yield book


def _choose(sheets: list[Any], wanted: tuple[str, ...], path: Path) -> list[str]:
    if not wanted:
        return [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
    titles = {sheet.title.casefold(): sheet.title for sheet in sheets}
    for title in wanted:
        if title.casefold() not in titles:
            raise RefusalError(f"{path} has no sheet {show(title)}. It has {', '.join(map(show, titles.values()))}.")
    return [titles[title.casefold()] for title in wanted]


def _numbered(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs declare too few rows.
    return enumerate(islice(sheet.iter_rows(), _LAST_ROW), 1)


def _read_sheet(sheet: Any, name: str, options: Options) -> Grid:
    rows = []
    for line, found in _numbered(sheet):
        cells = [_convert(cell) for cell in found[: limits.MOST_COLUMNS]]
        if not all(map(is_empty, cells)):
            rows.append(Row(line, cells))
            if len(rows) % LONG_RUN_ROWS == 0:
                options.progress(f"Loading {name}: {len(rows):,} rows")
    return Grid(name, rows)


def _mark_uncalculated(sheet: Any, grid: Grid) -> None:
    by_line = {row.line: i for i, row in enumerate(grid.rows)}
    for line, found in _numbered(sheet):
        if line in by_line:
            row = grid.rows[by_line[line]]
            cells = [
                Uncalculated("=") if cell == "" and source.data_type == "f" else cell
                for cell, source in zip(row.cells, found, strict=False)
            ]
            grid.rows[by_line[line]] = Row(line, cells)


@lru_cache(maxsize=256)
def _currency_of(number_format: str) -> str:
    """€ for #,##0.00 [$€-407], where the dollar sign only opens the tag."""
    shown = re.sub(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].", lambda match: match[1] or " ", number_format)
    return currency_in(re.sub(r'["\\]', "", shown))


@lru_cache(maxsize=256)
def _codes_of(number_format: str) -> str:
    """A format without its literal text, colours and locale."""
    return re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_*].', "", number_format).lower()


def _convert(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return _EMPTY_RESULT if cell.data_type == "str" else ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if "%" in _codes_of(cell.number_format):
            return f"{value * 100:.15g}%"
        if not (currency := _currency_of(cell.number_format)):
            return float(value)
        money = Money(value)
        money.currency = currency
        return money
    if isinstance(value, datetime.datetime) and value.day == 1:
        codes = _codes_of(cell.number_format)
        if "y" in codes and "d" not in codes:
            return f"{value:%b-%y}"  # A month, as beside a subtotal. As a date it would make that a session.
    if isinstance(value, datetime.datetime | datetime.time | datetime.timedelta):
        return value
    return unescape_controls(str(value))
