"""Whether an argument that isn't a plain reference could still hand on an empty cell, as INDEX or IF can."""

from __future__ import annotations

import re

from xlpoker.formulas.scanner import QUOTED, plain_name, whole_call

from .formulas import NOWHERE, Found
from .references import Contents

_HAND_ON_AN_ARGUMENT = {"", "CHOOSE", "IFERROR", "IFNA", "IFS", "SINGLE", "SWITCH"}
_LOOK_IN = {"INDEX": 0, "HLOOKUP": 1, "VLOOKUP": 1, "LOOKUP": -1, "XLOOKUP": 2}
_REACH_ANY_CELL = {"INDIRECT", "LET", "OFFSET"}
_TRUE_OF_AN_EMPTY_CELL = ('{}=""', "{}=0", "ISBLANK({})")
_FALSE_OF_AN_EMPTY_CELL = ('{}<>""', "{}<>0", "{}>0", "ISNUMBER({})")

_ENCLOSED = re.compile(rf"{QUOTED}|\([^()\"']*\)|\[[^][]*\]")
_VALUE = re.compile(r"[\d.]*|TRUE|FALSE|\{.*|.*[-+*/^&=<>%].*", re.DOTALL)
_MOST_NAMES_IN_A_CHAIN = 20


def may_fetch_an_empty_cell(
    text: str, origin: Found, contents: Contents, names_left: int = _MOST_NAMES_IN_A_CHAIN
) -> bool:
    text = text.lstrip("+ ")  # Calc drops a leading plus.
    if area := contents.area(text, origin):
        return contents.has_gap(area)
    if (named := contents.named(text, origin)) is not None:
        return not names_left or may_fetch_an_empty_cell(named, origin._replace(row=NOWHERE), contents, names_left - 1)
    if call := whole_call(text):
        name = plain_name(call.name)
        sources = _sources(name, call.arguments)
        return name in _REACH_ANY_CELL or any(
            may_fetch_an_empty_cell(each, origin, contents, names_left) for each in sources
        )
    while (outline := _ENCLOSED.sub("", text)) != text:
        text = outline
    return not _VALUE.fullmatch(text)  # What is no literal and no sum is a reference, such as one to another file.


def _sources(name: str, arguments: list[str]) -> list[str]:
    """The arguments that a call may hand on, or a cell of them."""
    if name in _LOOK_IN:
        return arguments[_LOOK_IN[name] :][:1]
    if name != "IF":
        return arguments if name in _HAND_ON_AN_ARGUMENT else []
    condition, *branches = arguments
    guards = zip(branches, (_FALSE_OF_AN_EMPTY_CELL, _TRUE_OF_AN_EMPTY_CELL))
    return [each for each, tests in guards if not any(_same(condition, test.format(each)) for test in tests)]


def _same(one: str, other: str) -> bool:
    return one.replace(" ", "") == other.replace(" ", "")
