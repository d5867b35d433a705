"""Reads CSV, and the web pages that some sites deliver under the name of a workbook."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from html.parser import HTMLParser
from itertools import islice

import chardet

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.sources.cells import RawSheet, Row, show

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}

_ENCODINGS = "utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"


def read_text(content: bytes, name: str, encoding: str, known_names: Callable[[Row], int]) -> RawSheet:
    """`known_names` counts the headings that it recognises in a row, which shows the separator."""
    encoding = (
        encoding or chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"] or ""
    )
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\x1a\x00")
    except (UnicodeError, LookupError):
        raise RefusalError(
            f"{name} is not text in {encoding or 'Unicode or Windows-1252'}, or it was cut short. "
            "Save it as CSV in UTF-8, or name its encoding with --encoding (such as utf-8, cp1250 or cp1251)."
        ) from None
    sheet = _read_html(text, name) if text.lstrip().startswith("<") else _read_csv(text, name, known_names)
    if encoding == "Windows-1252" and (example := re.search(r"\w*[^\x00-\x7f]+\w*", text[:100_000])):
        sheet.remarks.append(f"Took the text as Windows-1252. If {show(example[0])} looks wrong, use --encoding.")
    limits.check_rows(len(sheet.rows) - limits.TITLE_ROWS, name)
    return sheet


def _read_csv(text: str, name: str, known_names: Callable[[Row], int]) -> RawSheet:
    lines = list(islice(io.StringIO(text, newline=""), limits.MOST_LINES + 1))
    limits.check_lines(lines, name)
    # An app's chart data can make one cell longer than the csv module allows by default.
    csv.field_size_limit(max(csv.field_size_limit(), limits.LARGEST_FILE))

    def fit(separator: str) -> tuple[int, int]:
        top: list[Row] = []
        with suppress(RefusalError):  # Quotes that are right for one separator are wrong for the others.
            top.extend(islice(_rows(lines, separator, name), limits.TITLE_ROWS))
        split = [row for row in top if len(row.cells) > 1]
        return max(map(known_names, split), default=0), len(split)

    separator = max(SEPARATORS, key=fit)
    rows = islice(_rows(lines, separator, name), limits.MOST_ROWS + limits.TITLE_ROWS + 1)
    return RawSheet(name, list(rows), separator=separator)


def _rows(lines: list[str], separator: str, name: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    cells: list[str] = []
    while reader.line_num < len(lines):
        line = reader.line_num + 1
        # A quotation mark alone in a cell says "as above", if the line then has as many cells as the last.
        if '"' in (split := lines[line - 1].rstrip("\r\n").split(separator)) and len(split) == len(cells) > 1:
            lines[line - 1] = separator.join("〃" if cell == '"' else cell for cell in split) + "\n"
        try:
            cells = next(reader)
        except csv.Error as error:
            # A stray quote is harmless within a line. One that runs on would swallow the rows below it.
            if reader.line_num > line or lines[line - 1].count('"') % 2:
                raise RefusalError(
                    f'{name}, line {line}, has a quotation mark (") that is never closed properly, '
                    "so the rows below it can't be told apart. Close it or remove it."
                ) from error
            cells = next(csv.reader([lines[line - 1]], delimiter=separator, skipinitialspace=True))
        if "".join(cells).strip():
            if any(cells[limits.MOST_COLUMNS :]):
                raise RefusalError(f"{name}, line {line}, has more columns than the limit of {limits.MOST_COLUMNS}.")
            yield Row(line, cells[: limits.MOST_COLUMNS])


class _HtmlRows(HTMLParser):
    """Collects the rows of every table. A cell that spans others leaves them empty, as in a workbook."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self._open: int | None = None
        self._covered_until: dict[int, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append([])
            self._open = None
        elif tag in ("td", "th") and self.rows and len(cells := self.rows[-1]) < limits.MOST_COLUMNS:
            spans = {name: int(value) for name, value in attrs if value and re.fullmatch(r"[1-9]\d{0,2}", value)}
            while self._covered_until.get(len(cells), 0) > len(self.rows):
                cells.append("")
            self._open = len(cells)
            for _ in range(spans.get("colspan", 1)):
                self._covered_until[len(cells)] = len(self.rows) + spans.get("rowspan", 1)
                cells.append("")
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._open = None

    def handle_data(self, data: str) -> None:
        if self._open is not None:
            self.rows[-1][self._open] += data


def _read_html(text: str, name: str) -> RawSheet:
    parser = _HtmlRows()
    parser.feed(text)
    rows = [Row(line, cells) for line, cells in enumerate(parser.rows, 1) if "".join(cells).strip()]
    if not rows:
        raise RefusalError(f"{name} is a web page or XML with no table in it. Save it as xlsx or CSV, and import that.")
    return RawSheet(name, rows)
