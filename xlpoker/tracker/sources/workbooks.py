"""Reads the sheets of an xlsx, xls or ods workbook as rows of cells."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
import python_calamine
import xlrd
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900, from_excel, from_ISO8601

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.layout import LAST_ROW
from xlpoker.tracker.options import LONG_RUN_ROWS, Options
from xlpoker.tracker.sources.cells import Cell, Money, RawSheet, Row, Uncalculated, is_empty, unescape_controls
from xlpoker.tracker.sources.currencies import currency_in

ZIP_START, XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_EMPTY_RESULT = " "
"""Stands for a formula that gave "", which differs from one that was never calculated."""
_FILLED_ROW = re.compile(rb"</(?:\w+:)?(?:v|is)></(?:\w+:)?c>(?:<[^<>]*/>)*+</(?:\w+:)?row>")
_FORMULA_WITHOUT_RESULT = re.compile(rb"(?:</f>|<f [^<>]*/>)(?:<v ?/>|<v></v>)?</c>")
_ISO_LENGTH = re.compile(r"PT\d+H\d+M[\d.]+S")


def read_workbook(path: Path, start: bytes, options: Options) -> list[RawSheet]:
    """`start` is the file's first bytes, which say more of its format than its name does."""
    if start.startswith(ZIP_START):
        limits.check_archive(path)
    try:
        if start.startswith(XLS_START):
            return list(_read_xls(path, options))
        with zipfile.ZipFile(path) as archive:
            read = _read_ods if "content.xml" in archive.namelist() else _read_xlsx
            return list(read(path, archive, options))
    except (RefusalError, PermissionError, MemoryError):
        raise
    except Exception as error:  # The libraries let through whatever their zip and XML readers raise.
        raise RefusalError(
            f"{path} is not a workbook, or it is damaged or protected by a password. "
            "Open it in a spreadsheet program and save it as xlsx or CSV, without a password."
        ) from error


def _sheet(path: Path, title: str, is_hidden: bool, lines: Iterable[list[Cell]], options: Options) -> RawSheet:
    sheet = RawSheet(f"{path} [{title}]", [], title, is_hidden=is_hidden)
    for line, cells in enumerate(lines, 1):
        if not all(map(is_empty, cells)):
            sheet.rows.append(Row(line, cells[: limits.MOST_COLUMNS]))
            if len(sheet.rows) % LONG_RUN_ROWS == 0:
                limits.check_rows(len(sheet.rows) - limits.TITLE_ROWS, sheet.name)
                options.progress(f"Loading {sheet.name}: {len(sheet.rows):,} rows")
    return sheet


def _read_xlsx(path: Path, archive: zipfile.ZipFile, options: Options) -> Iterator[RawSheet]:
    may_lack_results = False
    for part in archive.namelist():
        if part.startswith("xl/worksheets/") and part.endswith(".xml"):  # Refuse too many rows before the slow parse.
            xml = archive.read(part)
            limits.check_rows(sum(1 for _ in _FILLED_ROW.finditer(xml)) - limits.TITLE_ROWS, path)
            may_lack_results = may_lack_results or bool(_FORMULA_WITHOUT_RESULT.search(xml))
    with _opened(path, results=True) as book:
        for found in book.worksheets:
            lines = ([_from_xlsx(cell) for cell in row] for row in _xlsx_rows(found))
            sheet = _sheet(path, found.title, found.sheet_state != "visible", lines, options)
            if may_lack_results:
                _mark_uncalculated(path, sheet)
            yield sheet


@contextmanager
def _opened(path: Path, *, results: bool) -> Iterator[Any]:
    # From a file object, openpyxl doesn't mind the extension. It warns of features that only matter when saving.
    with (
        warnings.catch_warnings(action="ignore"),
        path.open("rb") as file,
        closing(openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)) as book,
    ):
        yield book


def _xlsx_rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs declare too few rows.
    return islice(sheet.iter_rows(), LAST_ROW)


def _from_xlsx(cell: Any) -> Cell:
    if cell.value is None:
        return _EMPTY_RESULT if cell.data_type == "str" else ""
    return unescape_controls(cell.value) if isinstance(cell.value, str) else _as_shown(cell.value, cell.number_format)


def _mark_uncalculated(path: Path, sheet: RawSheet) -> None:
    positions = {row.line: i for i, row in enumerate(sheet.rows)}
    with _opened(path, results=False) as book:
        for line, found in enumerate(_xlsx_rows(book[sheet.title]), 1):
            if line in positions:
                pairs = zip(sheet.rows[positions[line]].cells, found, strict=False)
                cells = [
                    Uncalculated("=") if cell == "" and source.data_type == "f" else cell for cell, source in pairs
                ]
                sheet.rows[positions[line]] = Row(line, cells)


def _read_xls(path: Path, options: Options) -> Iterator[RawSheet]:
    book = xlrd.open_workbook(file_contents=path.read_bytes(), formatting_info=True, logfile=io.StringIO())
    epoch = CALENDAR_MAC_1904 if book.datemode else CALENDAR_WINDOWS_1900

    def convert(cell: Any) -> Cell:
        codes, value = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "", cell.value
        if cell.ctype == xlrd.XL_CELL_DATE:
            value = from_excel(value, epoch, timedelta="[h" in codes.lower())
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code[value]
        return _as_shown(bool(value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else value, codes)

    for found in book.sheets():
        yield _sheet(path, found.name, bool(found.visibility), (list(map(convert, r)) for r in found), options)


def _read_ods(path: Path, archive: zipfile.ZipFile, options: Options) -> Iterator[RawSheet]:
    # calamine gives no number formats, and a format may be all that says which currency an amount is in.
    currencies = sorted(code.decode() for code in set(re.findall(rb':currency="(\w+)"', archive.read("content.xml"))))
    if len(currencies) > 1:
        raise RefusalError(
            f"{path} has cells formatted as {' and as '.join(currencies)}, and they can't be told apart in an ods "
            "file. Save it as xlsx, and import that."
        )

    def convert(value: Any) -> Cell:
        is_long_time = isinstance(value, str) and _ISO_LENGTH.fullmatch(value)
        return _as_shown(from_ISO8601(value) if is_long_time else value, "")

    with path.open("rb") as file:
        book = python_calamine.CalamineWorkbook.from_filelike(file)
    for about in book.sheets_metadata:
        lines = (list(map(convert, row)) for row in book.get_sheet_by_name(about.name).to_python(skip_empty_area=False))
        sheet = _sheet(path, about.name, about.visible != python_calamine.SheetVisibleEnum.Visible, lines, options)
        sheet.currency = "".join(currencies)
        yield sheet


@lru_cache(maxsize=256)
def _understand_format(number_format: str) -> tuple[str, str]:
    """Its codes without literal text, colours and locale, and its currency: € for #,##0.00 [$€-407]."""
    shown = re.sub(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].", lambda match: match[1] or " ", number_format)
    return re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_*].', "", number_format).lower(), currency_in(re.sub(r'["\\]', "", shown))


def _as_shown(value: Any, number_format: str) -> Cell:
    codes, currency = _understand_format(number_format)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if "%" in codes:
            return f"{value * 100:.15g}%"
        if not currency:
            return float(value)
        money = Money(value)
        money.currency = currency
        return money
    if isinstance(value, datetime.date):
        if value.day == 1 and "y" in codes and "d" not in codes:
            return f"{value:%b-%y}"  # A month, as beside a subtotal. As a date it would make that a session.
        return value if isinstance(value, datetime.datetime) else datetime.datetime.combine(value, datetime.time())
    return value if isinstance(value, datetime.time | datetime.timedelta) else str(value)
