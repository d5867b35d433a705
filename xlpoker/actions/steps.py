"""What an action can ask of the spreadsheet program. A step and its reply are both lists of text."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from xlpoker.refusal import RefusalError

T = TypeVar("T")

Step: TypeAlias = list[str]
"""Its kind, then its arguments."""
Reply: TypeAlias = list[str]
"""DONE and the step's results, or CANCELLED, or FAILED and the program's own words for why."""
Steps: TypeAlias = Generator[Step, Reply, T]

Report: TypeAlias = Callable[[str, float], None]
"""Takes what is being done, and the share of the work that is finished. Raises CancelledError after Cancel."""

DONE, CANCELLED, FAILED = "done", "cancelled", "failed"

_SECONDS_BETWEEN_REPORTS = 0.2
_MOST_COLUMNS_READ = 100


class CancelledError(Exception):
    """The user closed a dialog."""


class Program(NamedTuple):
    """The spreadsheet program that an action runs in."""

    name: str
    check_addin: Callable[[], Sequence[tuple[str, bool, str, str]]]
    """For each link of its set-up: the link's name, whether it works, what was found, and how to mend it."""


class OpenWorkbook(NamedTuple):
    location: str
    """A path, a web address, or only a name if it has never been saved."""
    template: str
    """The name of the xlpoker workbook that it began as, or nothing."""
    is_active: bool
    is_modified: bool
    is_read_only: bool


class SelectedCell(NamedTuple):
    address: str
    formula: str
    """In English, or nothing for a cell without one."""
    error: str
    """Such as #NUM!, or nothing."""
    row: int
    column: int
    """Where it stands in the result of an array formula, from 0."""
    source: str
    """The address of a cell that it reads and that shows an error, or nothing."""


class SelectedRow(NamedTuple):
    location: str
    template: str
    """Both as for an `OpenWorkbook`."""
    sheet: str
    row: int
    column: int
    """Of the selected cell, from 1."""
    values: list[str]
    """From column A to the last that is filled. A number has all its digits, whatever its format."""


class DropDown(NamedTuple):
    label: str
    options: Sequence[str]
    selected: int


def ask(*step: str, failure: str = "A dialog couldn't be shown") -> Steps[list[str]]:
    outcome, *results = yield list(step)
    if outcome == CANCELLED:
        raise CancelledError
    if outcome == FAILED:
        raise RefusalError(f"{failure}: {' '.join(results).strip().rstrip('.')}.")
    return results


def tell(text: str) -> Steps[None]:
    yield ["tell", text]


def warn(text: str) -> Steps[None]:
    yield ["warn", text]


def confirm(text: str, verb: str) -> Steps[None]:
    """Returns only if the user agrees to `verb`."""
    yield from ask("confirm", text, verb)


def choose(text: str, labels: Sequence[str]) -> Steps[int]:
    [position] = yield from ask("choose", text, *labels)
    return int(position)


def ask_text(text: str) -> Steps[str]:
    [typed] = yield from ask("type", text)
    return typed


def paste_text(text: str) -> Steps[str]:
    """A text of many lines, which the user has copied from elsewhere."""
    [pasted] = yield from ask("paste", text, failure="What you copied couldn't be read")
    return pasted.replace("\r\n", "\n")


def form(text: str, table: Sequence[Sequence[str]], drop_downs: Sequence[DropDown], verb: str) -> Steps[list[int]]:
    """The position chosen in each drop-down. If none has changed, the user agrees to `verb`.

    Otherwise the user has only asked to see the effect, so the form is to be shown again.
    """
    rows = "\n".join("\t".join(map(_on_one_line, row)) for row in table)
    lists = ("\n".join(map(_on_one_line, [each.label, str(each.selected), *each.options])) for each in drop_downs)
    return [int(position) for position in (yield from ask("form", text, verb, rows, *lists))]


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def with_progress(work: Callable[[Report], T]) -> Steps[T]:
    """Does the work in a thread, while the program shows its last report. Work that reports no more is finished."""
    latest, cancelled = ("Working", 0.0), threading.Event()

    def report(text: str, share: float) -> None:
        nonlocal latest
        if cancelled.is_set():
            raise CancelledError
        latest = text, share

    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(work, report)
        try:
            while not wait([outcome], _SECONDS_BETWEEN_REPORTS).done:
                text, share = latest
                if (yield ["progress", _on_one_line(text), f"{100 * share:.0f}"])[0] == CANCELLED:
                    break
        finally:
            cancelled.set()
        return outcome.result()


def pick_files(title: str, kind: str, suffixes: Sequence[str], *, several: bool) -> Steps[list[Path]]:
    patterns = ";".join(f"*{suffix}" for suffix in suffixes)
    locations = yield from ask("pick", title, kind, patterns, "several" if several else "one")
    return [_on_this_computer(location) for location in locations]


def pick_folder(title: str) -> Steps[Path]:
    [location] = yield from ask("pick folder", title)
    return _on_this_computer(location)


def name_workbook(title: str, suggestion: Path) -> Steps[Path]:
    """Asks where to save an .xlsx file, and saves nothing."""
    [location] = yield from ask("name", title, str(suggestion))
    return _on_this_computer(location)


def _on_this_computer(location: str) -> Path:
    if not Path(location).is_absolute():
        raise RefusalError(
            f"{location} is not on this computer. Choose a folder that is, such as your own OneDrive folder."
        )
    return Path(location)


def usual_folder() -> Steps[Path]:
    [folder] = yield from ask("folder")
    return Path(folder) if Path(folder).is_absolute() else Path.home()


def open_workbooks() -> Steps[list[OpenWorkbook]]:
    results = yield from ask("workbooks", failure="The open workbooks couldn't be listed")
    size = len(OpenWorkbook._fields)
    rows = (results[start : start + size] for start in range(0, len(results), size))
    return [OpenWorkbook(location, template, *map(bool, flags)) for location, template, *flags in rows]


def open_workbook(path: Path) -> Steps[None]:
    yield from ask("open", str(path), failure=f"{path} is saved, but couldn't be opened")


def save_copy(book: OpenWorkbook, path: Path) -> Steps[None]:
    """The workbook and its own file stay as they are."""
    yield from ask("copy", book.location, str(path), failure=f"The unsaved edits in {book.location} couldn't be read")


def save_and_close(book: OpenWorkbook) -> Steps[None]:
    """The program opens it again when the action ends, however that happens, unless the action has."""
    yield from ask("close", book.location, failure=f"{book.location} couldn't be saved and closed")


def selected_formula() -> Steps[str]:
    [formula] = yield from ask("formula", failure="Select a cell in a worksheet first")
    return formula


def selected_row() -> Steps[SelectedRow | None]:
    """None if no cell is selected, as when no workbook is open."""
    outcome, *results = yield ["row", str(_MOST_COLUMNS_READ)]
    if outcome != DONE:
        return None
    location, template, sheet, row, column, *values = results
    while values and not values[-1]:
        values.pop()
    return SelectedRow(location, template, sheet, int(row), int(column), values)


def recalculate_cell(address: str = "") -> Steps[SelectedCell]:
    """The selected cell, unless another is named."""
    results = yield from ask("recalculate", address, failure="Select a cell in a worksheet first")
    address, formula, error, row, column, source = results
    return SelectedCell(address, formula, error, int(row), int(column), source)


def evaluate(function: str, *arguments: str) -> Steps[str]:
    """What a formula that makes this call gives, in no cell of the user's. The arguments are as in a formula."""
    [result] = yield from ask("evaluate", function, *arguments, failure=f"{function} couldn't be calculated")
    return result


def calculates_automatically() -> Steps[bool]:
    [automatic] = yield from ask("automatic")
    return bool(automatic)
