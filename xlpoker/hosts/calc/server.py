"""The process that answers LibreOffice's calls, a JSON line each, until its standard input closes."""

import json
import sys

from xlpoker.hosts.calc.extension.wire import READY
from xlpoker.hosts.calc.quirks import EMPTY_OR_ZERO, read_as_meant
from xlpoker.registry import PokerError, find_function
from xlpoker.registry.boundary import call_from_cell

_decode = json.JSONDecoder(object_hook=lambda _unsure: EMPTY_OR_ZERO).decode
_encode = json.JSONEncoder(default=lambda error: {"error": error.code}, separators=(",", ":")).encode


def answer(request: str) -> str:
    name, args = _decode(request)
    try:
        function = find_function(name)
    except PokerError as error:
        return _encode([[error]])
    return _encode(call_from_cell(function, read_as_meant(function, args)))


def main() -> None:
    replies = sys.stdout.buffer
    sys.stdout = sys.stderr  # A stray print must not be taken for an answer.
    replies.write(READY)
    replies.flush()
    for line in sys.stdin.buffer:
        replies.write(answer(line.decode()).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    main()
