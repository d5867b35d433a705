"""The process that answers LibreOffice's calls, a JSON line each, until its standard input closes."""

import json
import sys

from xlpoker.actions.failed_calls import watched_call
from xlpoker.hosts.calc.extension.wire import MENU, READY
from xlpoker.hosts.calc.quirks import EMPTY_OR_ZERO, read_as_meant
from xlpoker.hosts.checks import stop_unless_current
from xlpoker.registry import PokerError, find_function

_decode = json.JSONDecoder(object_hook=lambda _unsure: EMPTY_OR_ZERO).decode
_encode = json.JSONEncoder(default=lambda error: {"error": error.code}, separators=(",", ":")).encode


def answer(request: str) -> str:
    name, args = _decode(request)
    if name == MENU:
        from xlpoker.hosts.calc.menu_server import menu  # Only now, so that a cell's first answer doesn't wait for it.

        return _encode(menu.advance(*args))
    try:
        function = find_function(name)
    except PokerError as error:
        return _encode([[error]])
    return _encode(watched_call(function, read_as_meant(function, args)))


def main() -> None:
    replies = sys.stdout.buffer
    sys.stdout = sys.stderr  # A stray print must not be taken for an answer.
    replies.write(READY)
    replies.flush()
    for line in sys.stdin.buffer:
        replies.write(answer(line.decode()).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    stop_unless_current("".join(sys.argv[1:]))
    main()
