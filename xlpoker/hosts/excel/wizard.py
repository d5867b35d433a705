"""Excel's Function Wizard calls a function at every keystroke, so a slow call isn't made while the wizard is open."""

from collections.abc import Sequence

from xlpoker.hosts.blank_or_zero import function_given
from xlpoker.registry import Function
from xlpoker.registry.boundary import seconds_for_call

IN_WIZARD = "wizard:"
"""The add-in puts this before a function's name."""

_MOST_SECONDS = 0.25


def can_be_slow(function: Function) -> bool:
    return function.seconds is not None or not function.lifts


def is_slow(function: Function, args: Sequence[object]) -> bool:
    """By the function's own estimates for these arguments. Nothing is computed.

    A table or column without an estimate counts as slow: simulations and solvers give those.
    """
    function, start = function_given(function, args)
    args = args[start:][: len(function.parameters)]
    return not (function.seconds or function.lifts) or seconds_for_call(function, args) > _MOST_SECONDS
