"""The template workbooks: one module each, on a shared kit.

They ship ready built, because calculating their stored values needs ironcalc, which has no wheel for some Pythons.
"""

import io
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from xlpoker.refusal import RefusalError

BUILT = Path(__file__).with_name("built")
EDITIONS = ("portable", "addin")
NAMES = (
    "outs-chart",
    "pricing",
    "equity",
    "ranges",
    "push-fold",
    "bankroll",
    "tournament",
    "session-tracker",
    "lambda-library",
    "self-check",
)


def workbook_bytes(name: str, edition: str = "portable") -> bytes:
    if name not in NAMES:
        raise RefusalError(f'There is no workbook called "{name}". The names are {", ".join(NAMES)}.')
    return (BUILT / (edition if edition in editions_of(name) else "portable") / f"{name}.xlsx").read_bytes()


def editions_of(name: str) -> list[str]:
    """A workbook that is the same in both editions ships once, as the portable one."""
    return [edition for edition in EDITIONS if (BUILT / edition / f"{name}.xlsx").exists()]


def title_of(name: str) -> str:
    return _document_property(name, "title")


def purpose_of(name: str) -> str:
    return _document_property(name, "description")


def _document_property(name: str, tag: str) -> str:
    with zipfile.ZipFile(io.BytesIO(workbook_bytes(name))) as archive:
        return ElementTree.fromstring(archive.read("docProps/core.xml")).findtext(f"{{*}}{tag}", "")
