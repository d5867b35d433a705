"""POKER_EXPLAIN: the sentence behind an error value, which a cell has no room for."""

from collections.abc import Sequence
from typing import Annotated

from xlpoker.registry.boundary import MOST_SECONDS, call_from_cell, seconds_for_call
from xlpoker.registry.cells import flatten
from xlpoker.registry.declare import find_function, worksheet_function
from xlpoker.registry.errors import PokerError
from xlpoker.registry.kinds import Raw, Text
from xlpoker.registry.model import Category

__all__ = ["poker_explain"]

Anything = Annotated[object, Raw()]


def _given(args: Sequence[object]) -> Sequence[object]:
    return args[: max((i + 1 for i, arg in enumerate(args) if arg is not None), default=0)]


def _seconds(function: str, *args: object) -> float:
    try:
        seconds = 1e-4 + seconds_for_call(find_function(function), _given(args))
    except (PokerError, ImportError):  # The call itself will say why, as when Lite has no numpy.
        return 1e-3
    # One call that is refused for its length must still be explained.
    return min(seconds, MOST_SECONDS)


@worksheet_function(Category.HELP, seconds=_seconds)
def poker_explain(
    function: Annotated[str, Text()],
    arg_1: Anything = None,
    arg_2: Anything = None,
    arg_3: Anything = None,
    arg_4: Anything = None,
    arg_5: Anything = None,
    arg_6: Anything = None,
    arg_7: Anything = None,
    arg_8: Anything = None,
    arg_9: Anything = None,
    arg_10: Anything = None,
    arg_11: Anything = None,
    arg_12: Anything = None,
    arg_13: Anything = None,
    arg_14: Anything = None,
) -> str:
    """Says in a sentence why a call gives an error, or OK if it doesn't.

    For an array of results, it explains the first error and says where it is.

    Args:
        function: The name of the xlpoker function, in quotes.
        arg_1: That function's first argument.
        arg_2: Its second argument.
        arg_3: Its third argument.
        arg_4: Its fourth argument.
        arg_5: Its fifth argument.
        arg_6: Its sixth argument.
        arg_7: Its seventh argument.
        arg_8: Its eighth argument.
        arg_9: Its ninth argument.
        arg_10: Its tenth argument.
        arg_11: Its eleventh argument.
        arg_12: Its twelfth argument.
        arg_13: Its thirteenth argument.
        arg_14: Its fourteenth argument.

    >>> poker_explain("POKER_EQUITY", 9, 2, 3)
    'OK'
    >>> poker_explain("POT_ODDS_PCT", -100, 25)
    'pot is -100, but it must be a number of 0 or more.'
    """
    args = [arg_1, arg_2, arg_3, arg_4, arg_5, arg_6, arg_7, arg_8, arg_9, arg_10, arg_11, arg_12, arg_13, arg_14]
    try:
        rows = call_from_cell(find_function(function), _given(args))
    except PokerError as error:
        return error.message
    cells = flatten(rows)
    for i, cell in enumerate(cells):
        if isinstance(cell, PokerError):
            row, column = divmod(i, len(rows[0]))
            return f"Row {row + 1}, column {column + 1}: {cell}" if len(cells) > 1 else cell.message
    return "OK"
