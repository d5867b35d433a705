"""Reads the session files that players bring, whatever program saved them."""

import codecs
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.identity import content_of
from xlpoker.tracker.options import Options
from xlpoker.tracker.questions import Question, QuestionError, choice
from xlpoker.tracker.sources.cells import RawSheet, show
from xlpoker.tracker.sources.home_game import cancel_out
from xlpoker.tracker.sources.layouts import find_header, headings, is_complete_header, known_names, read_sheet
from xlpoker.tracker.sources.reading import Reading
from xlpoker.tracker.sources.text_files import read_text
from xlpoker.tracker.sources.words import kind_of_title
from xlpoker.tracker.sources.workbooks import XLS_START, ZIP_START, read_workbook

__all__ = ["Reading", "read_file"]

_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format": "a database",
    b"{\\rtf": "a rich text document",
    b'{"': "JSON",
    b"[{": "JSON",
}


def read_file(path: Path, options: Options) -> list[Reading]:
    """What a text file holds, or each sheet of a workbook."""
    limits.check_size(path)
    with path.open("rb") as file:
        content = file.read(limits.LARGEST_FILE)
    for start, what in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise RefusalError(f"{path} is {what}. Save it as xlsx or CSV, and import that.")
    if content.startswith((ZIP_START, XLS_START)):
        return _read_sheets(read_workbook(path, content, options), path, options)
    flags = options.given("--encoding")
    sheet = read_text(content, str(path), _codec(flags[-1].value) if flags else "", known_names)
    if (header_at := find_header(sheet)) is None:
        raise _no_table([sheet], sheet.name)
    reading = read_sheet(sheet, header_at, options)
    reading.use("--encoding")
    return [reading]


def _codec(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise RefusalError(f"--encoding is {show(name)}, which is not a text encoding such as cp1251.") from None


def _no_table(sheets: list[RawSheet], name: str) -> RefusalError:
    if not any(sheet.rows for sheet in sheets):
        return RefusalError(f"{name} is empty.")
    return RefusalError(
        f"{name} has no row of headings with dates and amounts under it. Write each date with its day, month and "
        "year, and add a row of headings such as Date, Buy-in and Cash-out. If it has those, save it as CSV in "
        "UTF-8, or name its encoding with --encoding (such as utf-16-le)."
    )


def _read_sheets(sheets: list[RawSheet], path: Path, options: Options) -> list[Reading]:
    wanted = {flag.value.casefold(): flag for flag in options.given("--sheet")}
    if missing := wanted.keys() - {sheet.title.casefold() for sheet in sheets}:
        titles = ", ".join(show(sheet.title) for sheet in sheets)
        raise RefusalError(f"{path} has no sheet {show(wanted[missing.pop()].value)}. It has {titles}.")
    chosen = [sheet for sheet in sheets if (sheet.title.casefold() in wanted if wanted else not sheet.is_hidden)]
    tables = [(sheet, header_at) for sheet in chosen if (header_at := find_header(sheet)) is not None]
    known = [(sheet, header_at) for sheet, header_at in tables if is_complete_header(sheet.rows[header_at])]
    if not wanted and known:
        passed_over, tables = [sheet.title for sheet, at in tables if not is_complete_header(sheet.rows[at])], known
    else:
        passed_over = []
    if not tables or (wanted and len(tables) < len(chosen)):
        raise _no_table(chosen, str(path))
    titles_read = [sheet.title for sheet, _ in tables]
    # A sheet for each year has the same headings. A summary, which would count everything twice, has its own.
    are_alike = len({frozenset(headings(sheet.rows[header_at])) for sheet, header_at in tables}) == 1
    if not (wanted or are_alike or all(map(kind_of_title, titles_read))):
        raise _ask(path, "has different tables on the sheets", titles_read)
    readings = []
    for sheet, header_at in tables:
        readings.append(read_sheet(sheet, header_at, options))
        options = replace(options, home_currency=options.home_currency or readings[-1].currency)
    first = readings[0]
    if not first.use("--sheet"):
        _refuse_overlaps(dict(zip(titles_read, readings, strict=True)), path)
        if unread := [show(sheet.title) for sheet in sheets if sheet.rows and sheet.title not in titles_read]:
            first.remark(f"Sheets not read, being hidden or without a table of sessions: {', '.join(unread)}.")
    for title in passed_over:
        choices = choice("Read it too", "--sheet", *titles_read, title), choice("Leave it out", "--sheet", *titles_read)
        first.doubt(Question(f"The sheet {show(title)} has a table with unknown headings, which is not read.", choices))
    return readings


def _ask(path: Path, problem: str, titles: list[str], among: list[str] | None = None) -> QuestionError:
    choices = (*(choice(title, "--sheet", title) for title in titles), choice("All of them", "--sheet", *titles))
    text = f"{path} {problem} {', '.join(map(show, among or titles))}. Which holds your sessions?"
    return QuestionError(Question(text, choices, usage="--sheet NAME, once for each sheet to read"))


def _refuse_overlaps(readings: dict[str, Reading], path: Path) -> None:
    """The sheets all count, so a backup copy would count twice, and a sheet for each player would be summed."""
    if len(readings) < 2:
        return
    contents = {title: set(map(content_of, reading.sessions)) for title, reading in readings.items()}
    sheets_with: dict[str, list[str]] = defaultdict(list)
    by_date: dict[object, list[float]] = defaultdict(list)
    for title, sessions in contents.items():
        for other, shared in Counter(other for session in sessions for other in sheets_with[session]).items():
            if 2 * shared > min(len(sessions), len(contents[other])):
                raise _ask(path, "has the same sessions on the sheets", list(readings), [other, title])
        for session in sessions:
            sheets_with[session].append(title)
        for found in readings[title].sessions:
            by_date[found.date].append(found.profit)
    if len(by_date) > 1 and cancel_out(by_date.values()):
        raise _ask(path, "has results that cancel each other, as in a home game, on the sheets", list(readings))
