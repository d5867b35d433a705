"""Imports files into a tracker: asks the importer's questions, shows the totals, and only then writes."""

import tempfile
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from xlpoker.actions import steps
from xlpoker.actions.new_workbook import name_new_file
from xlpoker.actions.steps import OpenWorkbook, Program, Steps
from xlpoker.refusal import RefusalError
from xlpoker.tracker.importing import Plan, carry_out, plan_import
from xlpoker.tracker.options import Options
from xlpoker.tracker.questions import QuestionError, answer
from xlpoker.tracker.report import describe_result, describe_sources, list_warnings

_TRACKER = "session-tracker"
_SESSION_FILES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".htm", ".html")
_TRACKER_FILES = (".xlsx", ".xlsm")
_MOST_DETAILS = 60


def import_sessions(program: Program, _argument: str) -> Steps[None]:
    files = yield from steps.pick_files("Choose the files to import", "Session files", _SESSION_FILES, several=True)
    books = yield from steps.open_workbooks()
    tracker = yield from _choose_tracker(books)
    book = _opened_as(tracker, books, program)
    plan, options, details = yield from _preview(files, tracker, book)
    details[:0] = [
        f"Warning: {file.name} is open with unsaved edits, which are not imported."
        for file in files
        if any(_is_file(other, file) and other.is_modified for other in books)
    ]
    totals = describe_result(plan, dry_run=True)
    if not (plan.sessions or plan.transfers or plan.hands or plan.corrections):
        yield from steps.warn("\n\n".join([f"{totals} The tracker is unchanged.", *details]))
        return
    yield from steps.confirm("\n\n".join([totals, _describe_target(tracker, book), *details]), "Import")

    if book:
        yield from steps.save_and_close(book)
    if book and book.is_modified:
        plan = plan_import(files, tracker, options)
        if describe_result(plan, dry_run=True) != totals:
            raise RefusalError("A file changed after you saw the totals, so nothing was imported. Import it again.")
    done = "\n\n".join([describe_result(plan, dry_run=False), *carry_out(plan, options)])
    try:
        yield from steps.open_workbook(tracker)
    except RefusalError as error:
        raise RefusalError(f"{done}\n\n{error}") from error
    yield from steps.tell(done)


def _choose_tracker(books: Sequence[OpenWorkbook]) -> Steps[Path]:
    trackers = [book for book in books if book.template == _TRACKER]
    chosen = next((book for book in trackers if book.is_active), None)
    if not chosen:
        labels = [*map(_file_name, trackers), "A tracker that isn't open", "A new tracker"]
        position = yield from steps.choose("Which tracker should the sessions go into?", labels)
        if position == len(trackers):
            return (yield from steps.pick_files("Choose your tracker", "Trackers", _TRACKER_FILES, several=False))[0]
        if position > len(trackers):
            return (yield from name_new_file("Save the new tracker as", _TRACKER))
        chosen = trackers[position]
    if "://" in chosen.location:
        raise _open_from_the_web(chosen)
    path = Path(chosen.location)
    if not path.is_absolute() or path.suffix.lower() not in _TRACKER_FILES or not path.exists():
        raise RefusalError(f"Save {_file_name(chosen)} as an .xlsx file first, and then import again.")
    return path


def _opened_as(tracker: Path, books: Sequence[OpenWorkbook], program: Program) -> OpenWorkbook | None:
    for book in books:
        if "://" in book.location and _file_name(book).casefold() == tracker.name.casefold():
            raise _open_from_the_web(book)
        if _is_file(book, tracker):
            if book.is_read_only:
                raise RefusalError(
                    f"{program.name} has {tracker} open as read-only. Close it here and wherever else it is open, "
                    "and then import again."
                )
            return book
    return None


def _open_from_the_web(book: OpenWorkbook) -> RefusalError:
    """A save would go to the server, and the file on this computer would lag behind it."""
    return RefusalError(
        f"{_file_name(book)} is open from OneDrive or another server. Close it and let it finish syncing. "
        'Then import again, choose "A tracker that isn\'t open", and pick it in its folder on this computer.'
    )


def _file_name(book: OpenWorkbook) -> str:
    return PureWindowsPath(unquote(book.location) if "://" in book.location else book.location).name


def _is_file(book: OpenWorkbook, path: Path) -> bool:
    location = Path(book.location)
    return location.is_absolute() and location.exists() and path.exists() and location.samefile(path)


def _preview(files: Sequence[Path], tracker: Path, book: OpenWorkbook | None) -> Steps[tuple[Plan, Options, list[str]]]:
    """Unsaved rows count when duplicates are looked for, but nothing may be saved yet. So a copy is read."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        read = tracker
        if book and book.is_modified:
            read = Path(folder, tracker.name)
            yield from steps.save_copy(book, read)
        try:
            plan, options = yield from _settle_questions(files, read)
        except RefusalError as error:
            raise RefusalError(str(error).replace(str(read), str(tracker))) from error
    return plan, options, [_without_folders(text, [*files, read]) for text in _describe_details(plan)]


def _without_folders(text: str, files: Sequence[Path]) -> str:
    """The user has just picked the files, all in one folder, and whole paths would fill the dialog."""
    for file in files:
        text = text.replace(str(file), file.name)
    return text


def _settle_questions(files: Sequence[Path], tracker: Path) -> Steps[tuple[Plan, Options]]:
    options = Options(can_ask=True)
    while True:
        try:
            return plan_import(files, tracker, options), options
        except QuestionError as error:
            question = error.question
        text = asked = _without_folders(question.text, files)
        if question.choices:
            position = yield from steps.choose(text, [choice.label for choice in question.choices])
            options = answer(options, question, position)
            continue
        while text:
            typed = yield from steps.ask_text(text)
            try:
                options, text = answer(options, question, typed), ""
            except RefusalError as error:
                text = f"{error}\n\n{asked}"


def _describe_target(tracker: Path, book: OpenWorkbook | None) -> str:
    if not tracker.exists():
        return f"They go into a new tracker, {tracker}."
    text = f"They go into {tracker.name if book else tracker}, which is backed up first."
    if book:
        saved = "Your unsaved edits are saved, and it" if book.is_modified else "It"
        text += f" {saved} closes for a moment and opens again."
    return text


def _describe_details(plan: Plan) -> list[str]:
    """Paragraphs, with what most deserves a look first."""
    lines = list(describe_sources(plan))
    if (more := len(lines) - _MOST_DETAILS) > 0:
        lines[_MOST_DETAILS:] = [f"There are {more:,} more lines, which `xlpoker import --dry-run` lists."]
    return [*(f"Warning: {warning}" for warning in list_warnings(plan)), "\n".join(lines)]
