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
from functools import cache, cached_property
from typing import Any, NamedTuple

import xlpoker
from xlpoker.xlsx.cells import Error, Value, text_of

FAILURES = ArithmeticError, LookupError, TypeError, ValueError
_OURS = "WINRATE_MARGIN", "BANKROLL_RUIN", "BANKROLL_RUIN_UNSURE"


class Test(NamedTuple):
    """A column compared with a value. It is worked out only where SUMPRODUCT needs it."""

    column: "Column"
    holds: Callable[[Any, Any], bool]
    bound: Any

    def __neg__(self) -> "Test":
        return self


class Column(list[Any]):
    """It must be complete before it is searched."""

    def __lt__(self, bound: Any) -> Any:
        return Test(self, operator.lt, bound)

    def __ge__(self, bound: Any) -> Any:
        return Test(self, operator.ge, bound)

    def __gt__(self, bound: Any) -> Any:
        return Test(self, _is_later if type(bound) is str else operator.gt, bound)

    def __mul__(self, other: Any) -> "Column":
        return Column(map(operator.mul, self, other))

    @cached_property
    def numbers(self) -> list[float]:
        """Smallest first."""
        return sorted(value for value in self if type(value) is float)

    def where(self, value: Value) -> Sequence[int]:
        return self._places.get(_folded(value), [])

    @cached_property
    def _places(self) -> dict[Value, list[int]]:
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


def is_equal(a: Any, b: Value) -> bool | Test:
    if type(a) is float and type(b) is float:
        return a == b
    if type(a) is Column:
        return Test(a, operator.eq, b)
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


@cache
def _alphabetical(words: str) -> list[tuple[int, str]]:
    """Spaces, punctuation, symbols, digits and letters, as spreadsheets order them."""
    return [("ZPSNL".find(unicodedata.category(each)[0]), each) for each in words.lower()]


def _is_later(a: str, b: str) -> bool:
    return _alphabetical(a) > _alphabetical(b)


def _sum_product(*terms: Any) -> float:
    """It best starts with the test that leaves fewest rows."""
    if type(first := terms[0]) is float:
        return first
    is_looked_up = type(first) is Test and first.holds is operator.eq
    whole = first.column if type(first) is Test else first
    rows = whole.where(first.bound) if is_looked_up else range(len(whole))
    for column, holds, bound in (each for each in terms[is_looked_up:] if isinstance(each, Test)):
        rows = [i for i in rows if holds(column[i], bound)]
    factors = [map(each.__getitem__, rows) for each in terms if isinstance(each, Column)]
    return math.fsum(map(math.prod, zip(*factors, strict=True))) if factors else float(len(rows))


def _match(wanted: Any, column: Column, is_sorted: float = 1) -> float:
    if not is_sorted:
        return column.where(re.sub("~(.)", r"\1", wanted) if type(wanted) is str else wanted)[0] + 1.0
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
        "COUNTIF": lambda column, value: float(len(column.where(value))),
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
        "SQRT": math.sqrt,
        "SUBSTITUTE": lambda value, old, new: text(value).replace(old, new),
        "SUM": lambda *values: math.fsum(_numbers(values)),
        "SUMIF": lambda column, value, summed: math.fsum(_numbers(summed[i] for i in column.where(value))),
        "SUMPRODUCT": _sum_product,
        "T": lambda value: "" if type(value) is float or type(value) is bool else text(value),
        "TRIM": lambda value: " ".join(filter(None, text(value).split(" "))),
        "VALUE": _value,
        "WEEKDAY": lambda serial, _from_monday: float(day(serial).isoweekday()),
        "YEAR": lambda serial: float(day(serial).year),
    }
