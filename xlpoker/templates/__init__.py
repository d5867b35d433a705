"""The template workbooks: one module each, on a shared kit.

They ship ready built, because calculating their stored values needs ironcalc, which has no wheel for some Pythons.
"""

import zipfile
from pathlib import Path
from xml.etree import ElementTree

from xlpoker.refusal import RefusalError
from xlpoker.templates.seal import is_untouched

# A wheel has the repository's workbooks/ inside the package, and a checkout has it beside the package.
_PACKAGE = Path(__file__).parent.parent
_WORKBOOKS = _PACKAGE / "workbooks" if (_PACKAGE / "workbooks").is_dir() else _PACKAGE.with_name("workbooks")
FOLDERS = {"portable": _WORKBOOKS, "addin": _WORKBOOKS / "addin"}
EDITIONS = tuple(FOLDERS)
NAMES = (
    "outs-chart",
    "pricing",
    "equity",
    "ranges",
    "review",
    "push-fold",
    "solver",
    "bankroll",
    "tournament",
    "session-tracker",
    "lambda-library",
    "self-check",
)


def workbook_path(name: str, edition: str = "portable") -> Path:
    if name not in NAMES:
        raise RefusalError(f'There is no workbook called "{name}". The names are {", ".join(NAMES)}.')
    return FOLDERS[edition if edition in editions_of(name) else "portable"] / f"{name}.xlsx"


def workbook_bytes(name: str, edition: str = "portable") -> bytes:
    path = workbook_path(name, edition)
    # A player may have filled in a downloaded workbook, and then installed xlpoker from the same folder.
    if not is_untouched(path):
        raise RefusalError(f"xlpoker's own {path.name} has been changed. Install xlpoker again from a fresh download.")
    return path.read_bytes()


def editions_of(name: str) -> list[str]:
    """A workbook that is the same in both editions ships once, as the portable one."""
    return [edition for edition in EDITIONS if (FOLDERS[edition] / f"{name}.xlsx").exists()]


def title_of(name: str) -> str:
    return _document_property(name, "title")


def purpose_of(name: str) -> str:
    return _document_property(name, "description")


def _document_property(name: str, tag: str) -> str:
    with zipfile.ZipFile(workbook_path(name)) as archive:
        return ElementTree.fromstring(archive.read("docProps/core.xml")).findtext(f"{{*}}{tag}", "")
