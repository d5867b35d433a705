"""Rows of cells, the same whether they came from CSV or from a workbook."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from xlpoker.registry import quote

Cell: TypeAlias = str | float | datetime.datetime | datetime.time | datetime.timedelta
"""An empty cell is ""."""

_NO_VALUE = frozenset({"", "-", "–", "—", "--", "n/a", "na", "n.a.", "none", "null", "?"})
_NOT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Row(NamedTuple):
    line: int
    cells: Sequence[Cell]

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(slots=True)
class RawSheet:
    """A text file or one sheet of a workbook, without its empty rows."""

    name: str
    rows: list[Row]
    title: str = ""
    """A sheet's own name."""
    separator: str = ""
    currency: str = ""
    """The one that its number formats show, where they can't be read cell by cell."""
    is_hidden: bool = False
    remarks: list[str] = field(default_factory=list)


class Uncalculated(str):
    """A formula that was saved without its result."""


class Money(float):
    """A number that its format shows with a currency."""

    currency = ""


class BadRowError(Exception):
    """Why one row can't be read. The rest of the file still can."""


class BadCellError(Exception):
    """What is wrong with a cell, worded to follow 'Hours is "x", '."""


def as_text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(cell)


def show(cell: Cell) -> str:
    return quote(as_text(cell).strip())


@lru_cache(maxsize=1 << 14)
def plain(cell: Cell) -> str:
    """A cell's text with full-width characters, odd spaces and invisible marks made ordinary."""
    text = as_text(cell)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", text)
        text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join(text.split())


def is_empty(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()


@lru_cache(maxsize=1 << 14)
def has_no_value(cell: Cell) -> bool:
    """Empty, or one of the things that people type to leave a number out."""
    return isinstance(cell, str) and (not cell or plain(cell).lower() in _NO_VALUE)


@lru_cache(maxsize=1 << 14)
def fold(cell: Cell) -> str:
    """A name without its letter case, accents, spaces and punctuation."""
    text = unicodedata.normalize("NFKD", as_text(cell)).casefold().replace("+/-", "plusminus")
    return "".join(c for c in text if c.isalnum() or c in "%#")


def escape_controls(text: str) -> str:
    """Write control characters as xlsx does, _x001B_. Tabs and line feeds stay."""
    return _NOT_FOR_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescape_controls(text: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)
