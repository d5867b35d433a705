"""What both ends of the pipe agree on. Each line is JSON: [name, arguments] one way, and rows of cells back.

An argument's cell is a number, text, null for a blank, or UNSURE. It is never an error, since Calc then doesn't
make the call. A result's cell is a number, text, or an error such as {"error": "#NUM!"}.
"""

from __future__ import annotations

import struct
from typing import Any

READY = b"ready\n"
MENU = "xlpoker menu"
"""In place of a name. Its arguments are the extension's version and a reply, and the next step comes back."""
UNSURE = {"unsure": True}
"""A 0 that may have been an empty cell."""

_TALL = 20_000

# Calc keeps an error as a quiet NaN with its code in the low bits.
_QUIET_NAN = 0x7FF8000000000000
_ERROR_CODES = {"#NUM!": 503, "#VALUE!": 519, "#DIV/0!": 532, "#N/A": 32767}


def error_value(name: str) -> float:
    """The number that Calc shows as this error."""
    number: float = struct.unpack("<d", struct.pack("<Q", _QUIET_NAN | _ERROR_CODES[name]))[0]
    return number


def without_unused_rows(args: tuple[Any, ...]) -> tuple[Any, ...]:
    """Cut the empty end off whole columns: the same rows off each, so that paired ones still match."""
    tall = [arg for arg in args if isinstance(arg, tuple) and len(arg) > _TALL]
    if len(set(map(len, tall))) != 1:
        return args
    height = max(map(_used_height, tall))
    return tuple(arg[:height] if isinstance(arg, tuple) and len(arg) > _TALL else arg for arg in args)


def _used_height(rows: tuple[tuple[object, ...], ...]) -> int:
    """Never that of an ordinary block, which it could then be paired with by accident."""
    empty, height = ("",) * len(rows[0]), len(rows)
    while height > _TALL + 1 and rows[height - 1] == empty:
        height -= 1
    return height
