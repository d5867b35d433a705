"""The calls of one function in a document's formulas, by what can be known of their arguments without calculating."""

from __future__ import annotations

import re
from typing import Any, NamedTuple, Tuple

from xlpoker.formulas.scanner import QUOTED_NAME, STRING, calls_in, plain_name

from .fetching import may_fetch_an_empty_cell
from .formulas import NOWHERE, Found, find_formulas, find_names
from .references import Contents

_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:E[+-]?\d+)?)(%?)", re.IGNORECASE)
_CORNER = rf"(?:\$?(?:{QUOTED_NAME}|\w+)\.)?\$?[A-Z]*\$?\d*"
_RANGE = re.compile(f"{_CORNER}:{_CORNER}")
_ONE_CELL_RANGE = re.compile(r"(?:.*\.)?([A-Z]+\d+):(?:.*\.)?\1")
_TEXT, _OMITTED, _BLOCK, _UNKNOWN = "text", "omitted", "block", "unknown"

Marks = Tuple[str, ...]
"""A call's arguments, each as its number or its kind."""


class Blanks(NamedTuple):
    """Of a call's arguments, by position."""

    surely: frozenset[int]
    maybe: frozenset[int]
    """With those that surely are."""


class Site(NamedTuple):
    """One call in one formula."""

    found: Found
    blanks: Blanks
    standalone: bool
    """The call is the whole formula and depends on no other, so it can safely be calculated out of turn."""


class Sites:
    def __init__(self, document: Any, name: str, count: int) -> None:
        """`count` is how many arguments the function takes."""
        self._by_known: dict[tuple[int, ...], dict[Marks, dict[Blanks, list[Site]]]] = {}
        self._contents = Contents(document)
        self._whole_call = re.compile(rf"=[\w.]*{name}\((?:[^()\"]|{STRING})*\)")
        formulas = find_formulas(document, rf"({name}|TABLE)\(")
        formulas += [Found(sheet, NOWHERE, NOWHERE, each.Content) for sheet, each in find_names(document, name)]
        # MULTIPLE.OPERATIONS, which has this name here, puts other values in place of these cells' own.
        self._swapped = {
            self._contents.area(cell, found)
            for found, arguments in _calls(formulas, "TABLE")
            for cell in arguments[1::2]
        }
        for found, arguments in _calls(formulas, name):
            self._add(found, [*arguments, *[""] * count][:count])

    def _add(self, found: Found, arguments: list[str]) -> None:
        marks, surely, maybe = [], set(), set()
        for i, argument in enumerate(arguments):
            mark = _mark_argument(argument)
            area = self._contents.area(argument, found) if mark == _UNKNOWN else None
            if area and area.is_one_cell and area not in self._swapped and ":" not in argument:
                mark = _mark_cell(content := self._contents.first_in(area))
                surely |= set() if content else {i}
            elif mark == _UNKNOWN and may_fetch_an_empty_cell(argument, found, self._contents):
                maybe.add(i)
            marks.append(mark)
        known = tuple(i for i, mark in enumerate(marks) if mark != _UNKNOWN)
        blanks = Blanks(frozenset(surely), frozenset(surely | maybe))
        whole_cell = found.row != NOWHERE and bool(self._whole_call.fullmatch(found.formula))
        standalone = whole_cell and _UNKNOWN not in marks and _BLOCK not in marks
        alike = self._by_known.setdefault(known, {}).setdefault(tuple(marks[i] for i in known), {})
        alike.setdefault(blanks, []).append(Site(found, blanks, standalone))

    def matching(self, marks: Marks) -> list[list[Site]]:
        """The calls that could have passed such values, in groups that have the same blanks."""
        return [
            group
            for known, sites in self._by_known.items()
            for group in sites.get(tuple(marks[i] for i in known), {}).values()
        ]


def _calls(formulas: list[Found], name: str) -> list[tuple[Found, list[str]]]:
    naming = (found for found in formulas if f"{name}(" in found.formula.upper())
    return [(f, call.arguments) for f in naming for call in calls_in(f.formula) if plain_name(call.name) == name]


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
