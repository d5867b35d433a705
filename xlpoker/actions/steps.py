"""What an action can ask of the spreadsheet program. A step and its reply are both lists of text."""

from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from xlpoker.refusal import RefusalError

T = TypeVar("T")

Step: TypeAlias = list[str]
"""Its kind, then its arguments."""
Reply: TypeAlias = list[str]
"""DONE and the step's results, or CANCELLED, or FAILED and the program's own words for why."""
Steps: TypeAlias = Generator[Step, Reply, T]

DONE, CANCELLED, FAILED = "done", "cancelled", "failed"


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


def pick_files(title: str, kind: str, suffixes: Sequence[str], *, several: bool) -> Steps[list[Path]]:
    patterns = ";".join(f"*{suffix}" for suffix in suffixes)
    locations = yield from ask("pick", title, kind, patterns, "several" if several else "one")
    return [_on_this_computer(location) for location in locations]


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
