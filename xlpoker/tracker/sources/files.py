"""A file's bytes as sheets of cells."""

import csv
import datetime
import io
import re
import sys
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Any

import lxml.html
import openpyxl
from openpyxl.utils.datetime import from_ISO8601
from openpyxl.utils.escape import unescape
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from xlpoker.files import text_from_bytes
from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.options import Options, Progress, Question, QuestionError
from xlpoker.tracker.sources.cells import TITLE_ROWS, Cell, Money, RawSheet, Row
from xlpoker.tracker.sources.currencies import currency_in
from xlpoker.tracker.sources.header import known_headings

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAMPLE = 20_000
_LAST_LINE = 1_100_000
"""A spreadsheet may save all of its 1,048,576 rows."""
_FORMULA_WITHOUT_RESULT = re.compile(rb'</f></c>|<c (?![^<>]*t="str")[^<>]*><f[^<]*</f>(?:<v ?/>|<v></v>)</c>')
"""In a cell of text, an empty value is a result."""
_DAMAGE = *limits.UNPACKING_ERRORS, LookupError, ValueError, TypeError, OSError, SyntaxError, CalamineError


class NoTableError(RefusalError):
    """The file isn't one of results at all."""


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _XLS))


def read_encoding(name: str) -> Options:
    try:
        b"a".decode(name.strip(), "ignore")
    except (LookupError, ValueError):
        raise RefusalError(f"{name} is not a text encoding such as cp1251.") from None
    return Options(encoding=name.strip())


def read_text(content: bytes, name: str, encoding: str | None, usual_encoding: str, *, may_ask: bool) -> RawSheet:
    try:
        text = content.decode(encoding) if encoding else text_from_bytes(content, usual_encoding)
    except UnicodeError:
        problem = f"{name} is no workbook, nor text in {encoding or 'Unicode or Windows-1252'}. Save it as CSV in UTF-8"
        question = Question(f"{problem}, or name its encoding, such as cp1251.", typed=read_encoding, example="cp1251")
        raise QuestionError(question) if may_ask else NoTableError(problem) from None
    if text.lstrip().startswith("<") and "<table" in text.lower():
        return RawSheet(name, _filled(enumerate(_html_rows(text), 1), name))
    separator = max(",;\t|", key=partial(_fit, text[:_SAMPLE]))
    return RawSheet(name, _filled(_csv_rows(text, separator, name), name), separator=separator)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """The most known headings in a row, then the most rows of one width.

    `csv.Sniffer` gives up on a short table under title rows, and clevercsv lacks wheels for the newest Python.
    """
    rows = [*islice(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), TITLE_ROWS)]
    tables = [row for row in rows if len(row) > 1]
    return max(map(known_headings, tables), default=0), max(Counter(map(len, tables)).values(), default=0)


def _filled(lines: Iterable[tuple[int, list[Any]]], name: str, progress: Progress | None = None) -> list[Row]:
    rows = []
    for line, cells in lines:
        if any(cell != "" and str(cell).strip() for cell in cells):
            rows.append(Row(line, cells[: limits.MOST_COLUMNS]))
        limits.check_rows(line if line > _LAST_LINE else len(rows) - TITLE_ROWS, name)
        if progress and line % 1000 == 0:
            progress(f"Loading {name}", len(rows) / limits.MOST_ROWS)
    return rows


def _csv_rows(text: str, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(limits.LARGEST_FILE)  # An app's chart data is longer than the default.
    # A quotation mark alone between tabs says "as above".
    lines = io.StringIO(re.sub(r'(?m)(?<![^\t\n])"(?=\t)', "〃", text) if separator == "\t" else text, newline="")
    reader, line, width = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1, 0
    for cells in reader:
        later_lines = (part for cell in cells if reader.line_num > line for part in cell.splitlines()[1:])
        if any(part.count(separator) >= width - 1 > 0 and re.search(r"\d[-/.]\d", part) for part in later_lines):
            raise RefusalError(f'{name}, line {line}, has a quotation mark (") that is never closed. Remove it.')
        yield line, list(map(sys.intern, cells))  # Most cells come again and again.
        line, width = reader.line_num + 1, len(cells) or width


def _html_rows(text: str) -> Iterator[list[str]]:
    """A cell that spans others leaves them empty, as in a workbook."""
    covered_until: dict[int, int] = {}
    page = lxml.html.fromstring(text.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    for line, row in enumerate(page.iter("tr")):
        cells: list[str] = []
        for cell in row.iterchildren("td", "th"):
            while covered_until.get(len(cells), 0) > line:
                cells.append("")
            spans = {name: int(span) for name, span in cell.items() if re.fullmatch(r"[1-9]\d?", span)}
            for shown in [" ".join(cell.itertext()), *[""] * (spans.get("colspan", 1) - 1)]:
                covered_until[len(cells)] = line + spans.get("rowspan", 1)
                cells.append(shown)
        yield cells


def read_workbook(content: bytes, name: str, progress: Progress) -> list[RawSheet]:
    try:
        if content.startswith(_XLS):
            formats = content.decode("latin-1") + "".join(content[at:].decode("utf-16-le", "ignore") for at in (0, 1))
            return _read_with_calamine(content, name, re.findall(r"\[\$([\w$€£¥]{1,3})[-\]]", formats))
        archive = limits.open_archive(io.BytesIO(content), name, limits.MOST_PARTS, limits.LARGEST_UNPACKED)
        if "content.xml" not in archive.namelist():
            return _read_xlsx(content, name, archive, progress)
        currencies = re.findall(r':currency="(\w+)"', archive.read("content.xml").decode())
        return _read_with_calamine(content, name, currencies)
    except _DAMAGE as error:
        raise NoTableError(f"{name} is damaged, protected by a password, or not a workbook.") from error


def _read_xlsx(content: bytes, name: str, archive: zipfile.ZipFile, progress: Progress) -> list[RawSheet]:
    """By openpyxl, which gives number formats. A program that calculates nothing stores no formula's result."""
    parts = (archive.read(part) for part in archive.namelist() if part.startswith("xl/worksheets/"))
    has_results = not any(map(_FORMULA_WITHOUT_RESULT.search, parts))
    sheets = []
    with warnings.catch_warnings(action="ignore"):  # They are about features that would be lost on saving.
        book: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=has_results, keep_links=False)
        for found in book.worksheets:
            found.reset_dimensions()  # Some programs declare too few rows.
            lines = ([_as_shown(cell.value, cell.number_format or "") for cell in row] for row in found.iter_rows())
            rows = _filled(enumerate(lines, 1), place := f"{name} [{found.title}]", progress)
            sheets.append(RawSheet(place, rows, found.title, is_hidden=found.sheet_state != "visible"))
    return sheets


def _read_with_calamine(content: bytes, name: str, currencies: list[str]) -> list[RawSheet]:
    """It gives no number formats, and a format may be all that says which currency an amount is in."""
    if len(currencies := sorted(set(currencies))) > 1:
        raise RefusalError(
            f"{name} has cells formatted as {' and '.join(currencies)}. Save it as xlsx, and import that."
        )
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)), []
    for about in book.sheets_metadata:
        lines = book.get_sheet_by_name(about.name, load_merged_cells=False).to_python(skip_empty_area=False)
        rows = _filled(enumerate(([_as_shown(cell, "") for cell in row] for row in lines), 1), name)
        is_hidden = about.visible != SheetVisibleEnum.Visible
        sheets.append(RawSheet(f"{name} [{about.name}]", rows, about.name, "", "".join(currencies), is_hidden))
    return sheets


@lru_cache(maxsize=256)
def _understand_format(number_format: str) -> tuple[str, str]:
    """Its codes without literal text, colours and locale, and its currency: € for #,##0.00 [$€-407]."""
    shown = re.sub(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].", lambda match: match[1] or " ", number_format)
    return re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_*].', "", number_format).lower(), currency_in(re.sub(r'["\\]', "", shown))


def _as_shown(value: Any, number_format: str) -> Cell:
    codes, currency = _understand_format(number_format)
    if isinstance(value, str) and not re.fullmatch(r"PT\d+H\d+M[\d.]+S", value):
        return unescape(value)
    value = from_ISO8601(value) if isinstance(value, str) else value  # An ods file's time of a day or more.
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        number = Money(value) if currency else float(value)
        if isinstance(number, Money):
            number.currency = currency
        return f"{value * 100:.15g}%" if "%" in codes else number
    if isinstance(value, datetime.date):
        if value.day == 1 and "y" in codes and "d" not in codes:
            return f"{value:%B %Y}"  # A month, as beside a subtotal. As a date it would make that a session.
        return value if isinstance(value, datetime.datetime) else datetime.datetime.combine(value, datetime.time())
    return value if isinstance(value, datetime.time | datetime.timedelta) else ""
