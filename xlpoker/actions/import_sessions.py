"""Imports files into a tracker: asks the importer's questions, shows how each file is read, and only then writes."""

import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from xlpoker.actions import steps
from xlpoker.actions.import_questions import ask_question, review_reading
from xlpoker.actions.import_report import describe_details, describe_result, list_warnings
from xlpoker.actions.new_workbook import name_new_file
from xlpoker.actions.steps import OpenWorkbook, Program, Steps
from xlpoker.refusal import RefusalError
from xlpoker.tracker.fields import TEMPLATE_NAME
from xlpoker.tracker.importing import TABLE_SUFFIXES, Import, Plan, carry_out
from xlpoker.tracker.options import Options, Question

_TRACKER_FILES = (".xlsx", ".xlsm")
_MOST_DETAILS = 60


def import_sessions(program: Program, argument: str) -> Steps[None]:
    if argument == "folder":
        paths = [(yield from steps.pick_folder("Choose the folder to import"))]
    else:
        suffixes = (*TABLE_SUFFIXES, ".xml", ".zip")
        paths = yield from steps.pick_files("Choose the files to import", "Results and hands", suffixes, several=True)
    yield from import_paths(program, paths)


def import_paths(program: Program, paths: Sequence[Path]) -> Steps[None]:
    books = yield from steps.open_workbooks()
    tracker = yield from _choose_tracker(books)
    book = _opened_as(tracker, books, program)
    # Unsaved rows count when duplicates are looked for, but nothing may be saved yet. So a copy is read.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Path(folder, tracker.name) if book and book.is_modified else None
        if book and copy:
            yield from steps.save_copy(book, copy)
        first = Import(paths, tracker, Options(), can_ask=True, copy=copy)
        try:
            plan = yield from _make_plan(first, paths, reviews=True)
        except RefusalError as error:
            raise RefusalError(str(error).replace(str(copy or tracker), str(tracker))) from error
    details = [
        f"Warning: {path.name} is open with unsaved edits, which are not imported."
        for path in paths
        if any(_is_file(other, path) and other.is_modified for other in books)
    ]
    details += [_without_folders(text, paths) for text in _describe_details(plan)]
    totals = describe_result(plan, dry_run=True)
    if plan.is_empty:
        yield from steps.warn("\n\n".join([f"{totals} The tracker is unchanged.", *details]))
        return
    yield from steps.confirm("\n\n".join([totals, _describe_target(tracker, book), *details]), "Import")

    if book:
        yield from steps.save_and_close(book)
    if copy:
        again = Import(paths, tracker, Options(), can_ask=True)
        again.answers = first.answers
        plan = yield from _make_plan(again, paths, reviews=False)
        if describe_result(plan, dry_run=True) != totals:
            raise RefusalError("A file changed after you saw the totals, so nothing was imported. Import it again.")
    saved = yield from steps.with_progress(partial(_save, plan))
    done = "\n\n".join([describe_result(plan, dry_run=False), *saved])
    try:
        yield from steps.open_workbook(tracker)
    except RefusalError as error:
        raise RefusalError(f"{done}\n\n{error}") from error
    yield from steps.tell(done)


def _make_plan(importing: Import, paths: Sequence[Path], *, reviews: bool) -> Steps[Plan]:
    answer, shorten = None, partial(_without_folders, paths=paths)
    while not isinstance(step := (yield from steps.with_progress(partial(importing.advance, answer))), Plan):
        if isinstance(step, Question):
            answer = yield from ask_question(step, shorten)
        else:
            answer = (yield from review_reading(step, shorten)) if reviews else Options()
    return step


def _save(plan: Plan, report: steps.Report) -> list[str]:
    report(f"Saving {plan.into.name}", 0.9)
    return carry_out(plan)


def _choose_tracker(books: Sequence[OpenWorkbook]) -> Steps[Path]:
    trackers = [book for book in books if book.template == TEMPLATE_NAME]
    chosen = next((book for book in trackers if book.is_active), None)
    if not chosen:
        labels = [*map(_file_name, trackers), "A tracker that isn't open", "A new tracker"]
        position = yield from steps.choose("Which tracker should the sessions go into?", labels)
        if position == len(trackers):
            return (yield from steps.pick_files("Choose your tracker", "Trackers", _TRACKER_FILES, several=False))[0]
        if position > len(trackers):
            return (yield from name_new_file("Save the new tracker as", TEMPLATE_NAME))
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


def _without_folders(text: str, paths: Sequence[Path]) -> str:
    """The user has just picked the files, all in one folder, and whole paths would fill the dialog."""
    for path in paths:
        text = text.replace(str(path), path.name)
    return text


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
    lines = list(describe_details(plan))
    if (more := len(lines) - _MOST_DETAILS) > 0:
        lines[_MOST_DETAILS:] = [f"There are {more:,} more lines, which `xlpoker import --dry-run` lists."]
    return [*(f"Warning: {warning}" for warning in list_warnings(plan)), "\n".join(lines)]
