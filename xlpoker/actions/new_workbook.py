"""Saves a fresh copy of a template under a name that no file has, and opens it."""

from pathlib import Path

from xlpoker.actions import steps
from xlpoker.actions.steps import Program, Steps
from xlpoker.files import is_taken, unused, write_new
from xlpoker.templates import editions_of, workbook_bytes

_EDITION_LABELS = {
    "addin": "Add-in, for computers that have xlpoker: the formulas call its functions",
    "portable": "Portable, to share with anyone: plain formulas, which need nothing installed",
}


def new_workbook(_program: Program, name: str) -> Steps[None]:
    editions = [edition for edition in _EDITION_LABELS if edition in editions_of(name)]
    edition = "portable"
    if len(editions) > 1:
        edition = editions[(yield from steps.choose("Which edition?", [_EDITION_LABELS[each] for each in editions]))]
    content = workbook_bytes(name, edition)
    path = yield from name_new_file("Save the new workbook as", name)
    write_new(path, content)
    yield from steps.open_workbook(path)


def name_new_file(title: str, stem: str) -> Steps[Path]:
    """Asks until the answer is the name of an .xlsx file that doesn't exist."""
    path = (yield from steps.usual_folder()) / f"{stem}.xlsx"
    while True:
        path = yield from steps.name_workbook(title, unused(path, " "))
        if path.suffix.lower() != ".xlsx":
            path = path.with_name(f"{path.name}.xlsx")
        if not is_taken(path):
            return path
        yield from steps.warn(f"{path} already exists, and xlpoker never replaces a file. Choose another name.")
