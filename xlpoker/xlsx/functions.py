"""The spreadsheet functions that a Model's formulas call, as far as those formulas need them.

A range is a Column. Where a spreadsheet would give an error, a function raises one of FAILURES.
"""

import bisect
import datetime
import math
import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import Any

import xlpoker
from xlpoker.xlsx.cells import Error, Value, text_of

FAILURES = ArithmeticError, LookupError, TypeError, ValueError
_ORDERINGS: dict[str, Any] = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_OURS = "WINRATE_MARGIN", "BANKROLL_RUIN", "BANKROLL_RUIN_UNSURE"


class Column(list[Any]):
    """It must be complete before it is searched."""

    def __neg__(self) -> "Column":
        return Column(-value for value in self)

    @cached_property
    def numbers(self) -> list[float]:
        """Smallest first."""
        return sorted(value for value in self if type(value) is float)

    @cached_property
    def places(self) -> dict[Value, list[int]]:
        found = defaultdict(list)
        for i, value in enumerate(self):
            found[_folded(value)].append(i)
        return dict(found)


def _folded(value: Value) -> Value:
    return value.lower() if type(value) is str else value


def number(value: Value) -> float:
    if type(value) is Error:
        raise ValueError(value)
    return float(value) if isinstance(value, float | bool) else 0.0


def text(value: Value) -> str:
    if type(value) is Error:
        raise ValueError(value)
    return value if type(value) is str else text_of(value)


def is_equal(a: Any, b: Value) -> bool | Column:
    if type(a) is float and type(b) is float:
        return a == b
    if type(a) is Column:
        return Column(each == b for each in a)
    return (type(a) is float) == (type(b) is float) and text(a).lower() == text(b).lower()


def _numbers(values: Iterable[Any]) -> list[float]:
    found = []
    for value in values:
        if type(value) is Column:
            found += value.numbers
        elif type(value) is float or type(value) is Error:
            found.append(number(value))
    return found


def _if_error(value: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
    try:
        return otherwise() if type(result := value()) is Error else result
    except FAILURES:
        return otherwise()


def _round(value: float, digits: float) -> float:
    scale = 10.0**digits
    return math.copysign(math.floor(round(abs(value) * scale, 6) + 0.5) / scale, value)


def _test(criterion: Value) -> Callable[[Value], bool]:
    match = re.fullmatch(r"([<>]=?)(.*)", criterion, re.DOTALL) if isinstance(criterion, str) else None
    if not match:
        return lambda value: _folded(value) == _folded(criterion)
    holds, bound = _ORDERINGS[match[1]], _if_error(lambda: float(match[2]), lambda: match[2])
    if isinstance(bound, str):
        return lambda value: type(value) is str and holds(_alphabetical(value), _alphabetical(bound))
    return lambda value: type(value) is float and holds(value, bound)


def _alphabetical(words: str) -> list[tuple[int, str]]:
    """Spaces, punctuation, symbols, digits and letters, as spreadsheets order them."""
    return [("ZPSNL".find(unicodedata.category(each)[0]), each) for each in words.lower()]


def _where(column: Column, criterion: Value, *others: Any) -> Sequence[int]:
    """The positions that meet every criterion."""
    if isinstance(criterion, str) and criterion.startswith(("<", ">")):
        found = [i for value in filter(_test(criterion), column.places) for i in column.places[value]]
    else:
        found = column.places.get(_folded(criterion), [])
    for other, is_met in zip(others[::2], map(_test, others[1::2]), strict=True):
        found = [i for i in found if i < len(other) and is_met(other[i])]
    return found


def _sum_where(column: Column, *criteria: Any) -> float:
    return math.fsum(value for value in map(column.__getitem__, _where(*criteria)) if type(value) is float)


def _match(wanted: Any, column: Column, is_sorted: float = 1) -> float:
    if not is_sorted:
        return column.places[_folded(re.sub("~(.)", r"\1", wanted) if type(wanted) is str else wanted)][0] + 1.0
    if wanted == "zzzz" or wanted > 1e300:  # Both mean the last of their kind.
        return 1.0 + max(i for i, value in enumerate(column) if type(value) is type(wanted))
    return float(bisect.bisect(column, wanted))


def _value(digits: str) -> float:
    if not re.fullmatch(r"[\d.]+", digits):
        raise ValueError(digits)
    return float(digits)


def functions(day_zero: datetime.datetime) -> dict[str, Callable[..., Any]]:
    def day(serial: float) -> datetime.datetime:
        return day_zero + datetime.timedelta(int(serial))

    return {
        **{name: getattr(xlpoker, name.lower()) for name in _OURS},
        "is_equal": is_equal,
        "text": text,
        "ABS": abs,
        "AND": lambda *tests: all(tests),
        "CHAR": lambda code: chr(int(code)),
        "COUNT": lambda *values: float(sum(len(v.numbers) if type(v) is Column else type(v) is float for v in values)),
        "COUNTIF": lambda *criteria: float(len(_where(*criteria))),
        "COUNTIFS": lambda *criteria: float(len(_where(*criteria))),
        "DATE": lambda year, month, date: float((datetime.datetime(int(year), int(month), int(date)) - day_zero).days),
        "FIND": lambda part, whole: whole.index(part) + 1.0,
        "FIXED": lambda value, n: f"{Decimal(f'{value:.15g}').quantize(Decimal(10) ** -int(n), ROUND_HALF_UP) + 0:,}",
        "IFERROR": _if_error,
        "INDEX": lambda column, row: column[int(row) - 1] if row <= len(column) else None,
        "INT": lambda value: float(math.floor(value)),
        "ISBLANK": lambda value: value is None,
        "ISNUMBER": lambda value: type(value) is float,
        "LARGE": lambda column, k: column.numbers[-int(k)],
        "LEFT": lambda value, n: text(value)[: int(n)],
        "LEN": lambda value: float(len(text(value))),
        "LOWER": lambda value: text(value).lower(),
        "MATCH": _match,
        "MAX": lambda *values: max(_numbers(values), default=0.0),
        "MID": lambda value, start, n: text(value)[int(start) - 1 : int(start + n) - 1],
        "MIN": lambda *values: min(_numbers(values), default=0.0),
        "MOD": operator.mod,
        "MONTH": lambda serial: float(day(serial).month),
        "N": number,
        "OR": lambda *tests: any(tests),
        "RIGHT": lambda value, n: text(value)[-int(n) :],
        "ROUND": _round,
        "SMALL": lambda column, k: column.numbers[int(k) - 1],
        "SQRT": math.sqrt,
        "SUBSTITUTE": lambda value, old, new: text(value).replace(old, new),
        "SUM": lambda *values: math.fsum(_numbers(values)),
        "SUMIF": lambda column, criterion, summed: _sum_where(summed, column, criterion),
        "SUMIFS": _sum_where,
        "SUMPRODUCT": lambda *columns: math.fsum(map(math.prod, zip(*columns, strict=True))),
        "T": lambda value: "" if type(value) is float or type(value) is bool else text(value),
        "TRIM": lambda value: " ".join(filter(None, text(value).split(" "))),
        "VALUE": _value,
        "WEEKDAY": lambda serial, _from_monday: float(day(serial).isoweekday()),
        "YEAR": lambda serial: float(day(serial).year),
    }
