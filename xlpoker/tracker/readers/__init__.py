"""Reads the session files that players bring, whatever program saved them."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.options import Options
from xlpoker.tracker.readers.cells import show
from xlpoker.tracker.readers.delimited import read_delimited
from xlpoker.tracker.readers.layouts import explain_no_table, find_table, known_names, read_table
from xlpoker.tracker.readers.xlsx import read_workbook
from xlpoker.tracker.schema import Reading, Session

__all__ = ["Options", "read_file"]

_SNIFFED_BYTES = 200
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (xls), or a workbook with a password",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format": "a database",
    b"{\\rtf": "a rich text document",
    b"<": "a web page or XML",
    b'{"': "JSON",
    b"[{": "JSON",
}


def read_file(path: Path, options: Options) -> dict[str, Reading]:
    """What a CSV file holds, or each sheet of a workbook, by a name that tells the user which."""
    limits.check_size(path)
    with path.open("rb") as file:
        start = file.read(_SNIFFED_BYTES)
        _refuse_other_formats(start, path)
        if start.startswith(b"PK\x03\x04"):
            return _read_sheets(path, options)
        content = start + file.read(limits.LARGEST_FILE)
    grid = read_delimited(content, str(path), options.encoding, partial(known_names, options=options))
    if not (found := find_table(grid, options)):
        raise RefusalError(explain_no_table([grid], str(path), options))
    return {grid.name: read_table(found, options)}


def _refuse_other_formats(start: bytes, path: Path) -> None:
    what = next((what for magic, what in _OTHER_FORMATS.items() if start.startswith(magic)), None)
    if b"application/vnd.oasis.opendocument" in start:
        what = "an OpenDocument file (ods)"
    if what:
        raise RefusalError(f"{path} is {what}. Save it as xlsx or CSV, and import that.")


def _read_sheets(path: Path, options: Options) -> dict[str, Reading]:
    grids = read_workbook(path, options)
    tables = {title: found for title, grid in grids.items() if (found := find_table(grid, options))}
    others = {title: grid for title, grid in grids.items() if title not in tables}
    if not tables or (options.sheets and others):
        raise RefusalError(explain_no_table(list(others.values()), str(path), options))
    # A sheet for each year has the same headings. A summary, which would count everything twice, has its own.
    if not options.sheets and len({frozenset(found.names) for found in tables.values()}) > 1:
        raise RefusalError(
            f"{path} has different tables on the sheets {', '.join(map(show, tables))}. "
            "Name the one that holds your sessions with --sheet, once for each if there are several."
        )
    readings: dict[str, Reading] = {}
    for found in tables.values():
        reading = readings[found.grid.name] = read_table(found, options)
        options = replace(options, home_currency=options.home_currency or reading.currency)
    if not options.sheets:
        _refuse_copies(dict(zip(tables, readings.values(), strict=True)), path)
    if skipped := [show(title) for title, grid in others.items() if grid.rows]:
        next(iter(readings.values())).remarks.append(f"Sheets with no table of sessions: {', '.join(skipped)}.")
    return readings


def _refuse_copies(readings: dict[str, Reading], path: Path) -> None:
    """The sheets of a workbook all count, so a backup copy or a sheet of all the years would count twice."""
    sheets_with: dict[Session, list[str]] = defaultdict(list)
    for title, reading in readings.items():
        sessions = set(reading.sessions)
        for other, shared in Counter(other for session in sessions for other in sheets_with[session]).items():
            if 2 * shared > min(len(sessions), len(set(readings[other].sessions))):
                raise RefusalError(
                    f"{path} has the same sessions on the sheets {show(other)} and {show(title)}. "
                    "Name the sheet to read with --sheet, once for each if there are several."
                )
        for session in sessions:
            sheets_with[session].append(title)
