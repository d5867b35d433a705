"""The functions that a formula calls."""

from xlpoker.formulas.scanner import calls_in, plain_name
from xlpoker.registry import Function, all_functions


def called_names(formula: str) -> list[str]:
    """In capitals and in order, without any prefix that a link or another program put before them."""
    calls = sorted(calls_in(formula), key=lambda call: call.start)
    return list(dict.fromkeys(plain_name(call.name) for call in calls if call.name))


def called_functions(formula: str) -> list[Function]:
    ours = {function.name: function for function in all_functions()}
    return [ours[name] for name in called_names(formula) if name in ours]
