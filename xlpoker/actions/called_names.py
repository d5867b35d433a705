"""The functions that a formula calls."""

import re

from xlpoker.registry import Function, all_functions

_QUOTED_OR_CALL = re.compile(r""""[^"]*"|'[^']*'|(\w+)\(""")


def called_names(formula: str) -> list[str]:
    """In capitals and in order, without any prefix that a link or another program put before them."""
    return list(dict.fromkeys(name.upper() for name in _QUOTED_OR_CALL.findall(formula) if name))


def called_functions(formula: str) -> list[Function]:
    ours = {function.name: function for function in all_functions()}
    return [ours[name] for name in called_names(formula) if name in ours]
