"""Edits to a formula's text that leave quoted strings, sheet names and everything else as they are."""

import re
from collections.abc import Callable, Sequence

from xlpoker.formulas.scanner import QUOTED, calls_in

_LOCAL_NAME = re.compile(rf"{QUOTED}|(?<![\w.])(\[?[a-z][a-z0-9_]*\]?)")

# Functions newer than Excel 2007 carry a prefix in the file, and show #NAME? without it.
_PREFIXES = {
    **dict.fromkeys(
        (
            *("BINOM.DIST", "BITAND", "BITOR", "BITXOR", "CEILING.MATH", "CHISQ.INV", "DAYS", "ERFC.PRECISE"),
            *("FLOOR.MATH", "IFNA", "ISFORMULA", "NORM.DIST", "NORM.INV", "NORM.S.DIST", "NORM.S.INV"),
            *("NUMBERVALUE", "PERCENTILE.INC", "RANK.EQ", "STDEV.P", "STDEV.S", "T.INV.2T", "UNICHAR", "XOR"),
            *("ISOMITTED", "LAMBDA", "LET", "MAKEARRAY", "MAP", "SEQUENCE", "TOCOL"),
        ),
        "_xlfn.",
    ),
    "FILTER": "_xlfn._xlws.",
}


def with_file_prefixes(formula: str) -> str:
    for start, name in sorted(((call.start, call.name) for call in calls_in(formula)), reverse=True):
        formula = formula[:start] + _PREFIXES.get(name, "") + formula[start:]
    return formula


def replace_local_names(formula: str, replace: Callable[[str], str]) -> str:
    """Rewrite each lower-case name, such as a LAMBDA's `x` or `[x]`."""
    return _LOCAL_NAME.sub(lambda match: replace(match[1]) if match[1] else match[0], formula)


def replace_calls(formula: str, replace: Callable[[str, Sequence[str]], str], names: Sequence[str]) -> str:
    """Put `replace(name, arguments)` in place of each call to one of `names`, innermost first."""
    unquoted = re.sub(QUOTED, "", formula)
    if unquoted.count("(") != unquoted.count(")"):
        raise ValueError(f"unbalanced brackets in {formula}")
    done, position = "", 0
    for call in sorted((call for call in calls_in(formula) if call.name in names), key=lambda call: call.start):
        if call.start < position:  # It is in an argument of the last.
            continue
        done += formula[position : call.start]
        text = replace(call.name, [replace_calls(argument, replace, names) for argument in call.arguments])
        stands_alone = (done in ("", "=") or done[-1] in "(,") and formula[call.end : call.end + 1] in ("", ")", ",")
        done, position = done + (text if stands_alone else f"({text})"), call.end
    return done + formula[position:]


def literal(value: object) -> str:
    """A Python value as it is written in a formula. A flat list is a column, and None is omitted."""
    if isinstance(value, list | tuple):
        rows = [row if isinstance(row, list | tuple) else [row] for row in value]
        return "{" + ";".join(",".join(literal(cell) or '""' for cell in row) for row in rows) + "}"
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return repr(value).upper().removesuffix(".0")


def call_text(name: str, args: Sequence[object]) -> str:
    return f"{name}({','.join(map(literal, args))})"
