"""The calls of one function in a document's formulas, by what can be known of their arguments without calculating."""

from __future__ import annotations

import re
from typing import Any, NamedTuple, Tuple

from .formulas import NOWHERE, QUOTED_NAME, STRING, Found, calls_in, find_formulas, find_names
from .references import Contents

_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:E[+-]?\d+)?)(%?)", re.IGNORECASE)
_CORNER = rf"(?:\$?(?:{QUOTED_NAME}|\w+)\.)?\$?[A-Z]*\$?\d*"
_RANGE = re.compile(f"{_CORNER}:{_CORNER}")
_ONE_CELL_RANGE = re.compile(r"(?:.*\.)?([A-Z]+\d+):(?:.*\.)?\1")
_TEXT, _OMITTED, _BLOCK, _UNKNOWN = "text", "omitted", "block", "unknown"

Marks = Tuple[str, ...]
"""A call's arguments, each as its number or its kind."""


class Site(NamedTuple):
    """One call in one formula."""

    found: Found
    blanks: frozenset[int]
    """The arguments that refer to an empty cell."""
    standalone: bool
    """The call is the whole formula and depends on no other, so it can safely be calculated out of turn."""


class Sites:
    def __init__(self, document: Any, name: str, count: int) -> None:
        """`count` is how many arguments the function takes."""
        self.blanks: set[int] = set()
        """The arguments that refer to an empty cell in any of the calls."""
        self._by_known: dict[tuple[int, ...], dict[Marks, dict[frozenset[int], list[Site]]]] = {}
        self._contents = Contents(document)
        self._whole_call = re.compile(rf"=[\w.]*{name}\((?:[^()\"]|{STRING})*\)")
        pattern = rf"{name}\("
        named = [Found(sheet, NOWHERE, NOWHERE, each.Content) for sheet, each in find_names(document, pattern)]
        formulas = find_formulas(document, "")
        self.formulas_read = len(formulas)
        for found in [found for found in formulas if f"{name}(" in found.formula.upper()] + named:
            for arguments in calls_in(found.formula, name):
                self._add(found, [*arguments, *[""] * count][:count])

    def _add(self, found: Found, arguments: list[str]) -> None:
        cells = [self._contents.at(argument, found) if argument else None for argument in arguments]
        marks = [_mark_argument(arguments[i]) if cell is None else _mark_cell(cell) for i, cell in enumerate(cells)]
        known = tuple(i for i, mark in enumerate(marks) if mark != _UNKNOWN)
        blanks = frozenset(i for i, cell in enumerate(cells) if cell == "")
        whole_cell = found.row != NOWHERE and bool(self._whole_call.fullmatch(found.formula))
        standalone = whole_cell and _UNKNOWN not in marks and _BLOCK not in marks
        alike = self._by_known.setdefault(known, {}).setdefault(tuple(marks[i] for i in known), {})
        alike.setdefault(blanks, []).append(Site(found, blanks, standalone))
        self.blanks |= blanks

    def matching(self, marks: Marks) -> list[list[Site]]:
        """The calls that could have passed such values, in groups that have the same blanks."""
        return [
            group
            for known, sites in self._by_known.items()
            for group in sites.get(tuple(marks[i] for i in known), {}).values()
        ]


def marks_of(args: tuple[Any, ...]) -> Marks:
    return tuple(map(_mark_value, args))


def _mark_value(value: object) -> str:
    if isinstance(value, float):
        return f"{value + 0.0:.8g}"  # A cell's text has fewer digits than its number.
    return _OMITTED if value is None else _TEXT if isinstance(value, str) else _BLOCK


def _mark_argument(text: str) -> str:
    if number := _NUMBER.fullmatch(text):
        return _mark_value(float(number[1]) / (100 if number[2] else 1))
    if not text:
        return _OMITTED
    if _ONE_CELL_RANGE.fullmatch(text.replace("$", "")):
        return _UNKNOWN  # It arrives as a block or as a single value, by whether the argument is optional.
    return _TEXT if re.fullmatch(STRING, text) else _BLOCK if _RANGE.fullmatch(text) else _UNKNOWN


def _mark_cell(content: str) -> str:
    if content.startswith(("=", "{=")):
        return _UNKNOWN
    return _mark_argument(content or "0") if not content or _NUMBER.fullmatch(content) else _TEXT
