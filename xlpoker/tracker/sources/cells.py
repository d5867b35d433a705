"""Rows of cells, the same whether they came from CSV or from a workbook."""

import base64
import datetime
import hashlib
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple, TypeAlias

from xlpoker.registry import quote

Cell: TypeAlias = str | float | datetime.datetime | datetime.time | datetime.timedelta
"""An empty cell is ""."""

WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
TITLE_ROWS = 100
"""The header is looked for in this many rows, not counting empty ones."""
_NO_VALUE = frozenset({"", "-", "–", "—", "--", "n/a", "na", "n.a.", "none", "null", "?"})


class Row(NamedTuple):
    line: int
    cells: Sequence[Cell]

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


class RawSheet(NamedTuple):
    """A text file or one sheet of a workbook, without its empty rows."""

    name: str
    rows: list[Row]
    title: str = ""
    separator: str = ""
    currency: str = ""
    """The one that its number formats show, where they can't be read cell by cell."""
    is_hidden: bool = False


class Money(float):
    """A number that its format shows with a currency."""

    currency = ""


class BadRowError(Exception):
    """Why one row can't be read. The rest of the file still can."""


class BadCellError(Exception):
    """What is wrong with a cell, worded to follow 'Hours is "x", '."""


def written(cell: Cell) -> str:
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def show(cell: Cell) -> str:
    return quote(written(cell).strip())


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def list_some(things: Iterable[object], most: int = 5) -> str:
    listed = list(map(str, things))
    return "; ".join(listed[:most]) + (f"; and {len(listed) - most:,} more" if len(listed) > most else "")


@lru_cache(maxsize=1 << 14)
def plain(cell: Cell) -> str:
    """A cell's text with full-width characters, odd spaces and invisible marks made ordinary."""
    text = written(cell)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", text)
        text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join(text.split())


@lru_cache(maxsize=1 << 14)
def has_value(cell: Cell) -> bool:
    """False of an empty cell, and of the things that people type to leave a number out."""
    return plain(cell).lower() not in _NO_VALUE


@lru_cache(maxsize=1 << 14)
def fold(cell: Cell) -> str:
    """A name without its letter case, accents, spaces and punctuation."""
    text = unicodedata.normalize("NFKD", written(cell)).casefold().replace("+/-", "plusminus")
    return "".join(c for c in text if c.isalnum() or c in "%#")


def digest(parts: Iterable[object]) -> str:
    """Users' trackers hold these, in their rows' keys."""
    hashed = hashlib.blake2b("\x1f".join(map(str, parts)).encode(errors="replace"), digest_size=10)
    return base64.b64encode(hashed.digest(), b"xy")[:10].decode()
