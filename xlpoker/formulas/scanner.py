"""Finds the calls in a formula's text, in Excel's form or in Calc's.

The extension carries a copy into LibreOffice's own Python, so this imports only the standard library.
"""

from __future__ import annotations

import re
from typing import Iterator, NamedTuple

STRING = r'"(?:[^"]|"")*"'
QUOTED_NAME = r"'(?:[^']|'')*'"
QUOTED = f"{STRING}|{QUOTED_NAME}"

_TABLE_COLUMN = r"\[(?:'.|[^]['])*\]"  # An apostrophe escapes there, as in [Hands '#].
_PIECE = re.compile(rf"{QUOTED}|{_TABLE_COLUMN}|(?<![\w.])([\w.]*)\(|[][{{}}),;]")


class CallText(NamedTuple):
    name: str
    """As written, with any prefix. Plain brackets have none."""
    arguments: list[str]
    start: int
    end: int


def calls_in(formula: str) -> Iterator[CallText]:
    """Every call, however deeply nested, in the order in which they end."""
    # Each open bracket, and where each of its arguments starts.
    brackets: list[tuple[re.Match[str], list[int]]] = []
    for piece in _PIECE.finditer(formula):
        if piece[1] is not None or piece[0] in "[{":
            brackets.append((piece, [piece.end()]))
        elif brackets and piece[0] in ",;":
            brackets[-1][1].append(piece.end())
        elif brackets and piece[0] in ")]}":
            opening, starts = brackets.pop()
            if opening[1] is not None:
                ends = [*starts[1:], piece.end()]
                arguments = [formula[start : end - 1].strip() for start, end in zip(starts, ends)]
                yield CallText(opening[1], arguments, opening.start(), piece.end())


def whole_call(formula: str) -> CallText | None:
    """The call that makes up the whole text, if one does."""
    return next((call for call in calls_in(formula) if (call.start, call.end) == (0, len(formula))), None)


def plain_name(called: str) -> str:
    """In capitals, without the prefix that Calc or a file puts before it."""
    return called.upper().rpartition(".")[2]
