"""Where what Calc passes isn't what the user meant: 0 for an empty cell, and 22 for a typed 22+."""

from collections.abc import Sequence

from xlpoker.cards.kinds import APOSTROPHE_ADVICE, RangeKind
from xlpoker.hosts.blank_or_zero import (
    cell_kind,
    function_given,
    refusal,
    settled,
    takes_words,
    zero_differs_from_blank,
)
from xlpoker.registry import VALUE, Function, Parameter, PokerError

EMPTY_OR_ZERO = object()
"""Stands for a 0 that the extension could not tell from an empty cell."""

_PAIRS_IN_DIGITS = frozenset(range(22, 100, 11))


def doubtful_positions(function: Function) -> list[int]:
    """The arguments for which the extension has to find out whether a 0 came from an empty cell."""
    return [i for i, parameter in enumerate(function.parameters) if zero_differs_from_blank(parameter)]


def read_as_meant(function: Function, args: Sequence[object]) -> list[object]:
    """The arguments to pass on. One that can't be trusted is replaced by the `PokerError` that refuses it."""
    meant, start = function_given(function, args)
    given, surplus = args[start:][: len(meant.parameters)], args[start:][len(meant.parameters) :]
    read = list(map(_as_meant, meant.parameters, given))
    doubtful = [i for i in doubtful_positions(meant) if i < len(given) and given[i] is EMPTY_OR_ZERO and read[i] == 0]
    return [*args[:start], *settled(meant, read, doubtful, ";"), *(None if a is EMPTY_OR_ZERO else a for a in surplus)]


def _as_meant(parameter: Parameter, arg: object) -> object:
    if arg is None:
        return None
    if arg is EMPTY_OR_ZERO or arg == 0:
        if takes_words(parameter.kind):
            return None
        return refusal(parameter, ";") if arg is EMPTY_OR_ZERO and parameter.required else 0.0
    if not isinstance(arg, list):
        return _unless_pair(parameter, arg)
    if isinstance(cell_kind(parameter.kind), RangeKind):
        return [[_unless_pair(parameter, cell) for cell in row] for row in arg]
    return arg


def _unless_pair(parameter: Parameter, cell: object) -> object:
    if cell not in _PAIRS_IN_DIGITS or not isinstance(cell_kind(parameter.kind), RangeKind):
        return cell
    return PokerError(
        VALUE,
        f"{parameter.name} is the number {cell:.0f}, which Calc also makes of a typed {cell:.0f}+. {APOSTROPHE_ADVICE}",
    )
