"""Numbers as people write them: $1,200.00, 1.045,50 €, (50.00), −50."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from xlpoker.tracker.sources.cells import BadCellError, Cell, plain
from xlpoker.tracker.sources.currencies import CURRENCY

LARGEST = 1e15
"""Past this, a spreadsheet no longer holds whole numbers exactly."""

_HALF_A_CENT = 0.005001

POSITION = re.compile(r"#?(\d[\d,. ]{0,12}?) ?(?:[a-z°]{1,3}|\.)?(?: ?(?:/|[a-z]+(?: of)?) ?(\d[\d,. ]{0,12}))?", re.I)
"""A finish such as 3rd, 2nd of 3 or 12/1,200."""

_LONGEST = 60
_DASHES = str.maketrans("−–—‒‐’", "-----'")
_USUAL = re.compile(r"(-?)([$€£]?)([0-9]{1,12}(?:\.[0-9][0-9]?)?)")
"""Most amounts, which need none of the slower work."""
_PARTS = re.compile(
    rf"(?P<before>[-+( ]*)(?P<prefix>{CURRENCY})?(?P<between>[-+( ]*)"
    r"(?P<digits>[\d.,][\d.,' ]*?)(?P<exponent>e[-+]?\d{1,3})?(?:(?<=\d)[.,]--?)?"
    rf"(?P<after>[-) ]*)(?P<suffix>{CURRENCY})?(?P<last>[-) ]*)",
    re.IGNORECASE,
)
_ACCOUNTING_ZERO = re.compile(rf"({CURRENCY}) ?-+|-+ ?({CURRENCY})", re.IGNORECASE)
_SUM = re.compile(r"(?:[$€£]?[\d.,]{1,12} ?[$€£]? ?\+ ?){1,3}[$€£]?[\d.,]{1,12} ?[$€£]?")
_FOOTNOTE = re.compile("[¹²³⁰-₉]")  # Made ordinary, 5² would be 52.
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1, "(-)": -1}
# Groups of three, or India's lakhs and crores.
_WITH_POINT = re.compile(r"(?=.*\d)(\d*|[1-9]\d{0,2}([,' ])\d{3}(\2\d{3})*|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?")
_SWAP_MARKS = str.maketrans(".,", ",.")
_NO_GROUPS = str.maketrans("", "", ",' ")


class Numeral(NamedTuple):
    """What a cell is worth if the decimal mark is a point, and if it is a comma. At least one of them is a number."""

    point: float | None
    comma: float | None
    currency: str = ""
    digits: str = ""

    @property
    def values(self) -> list[float]:
        """One value, or for a cell such as 1.200 both, the smaller in size first."""
        values = [value for value in (self.point, self.comma) if value is not None]
        return values[:1] if values[0] == values[-1] else sorted(values, key=abs)

    @property
    def proves(self) -> str | None:
        return "point" if self.comma is None else "comma" if self.point is None else None


@lru_cache(maxsize=1 << 13)
def parse_number(cell: Cell) -> Numeral:
    if isinstance(cell, float):
        numeral = Numeral(cell, cell)
    elif isinstance(cell, str) and (match := _USUAL.fullmatch(cell)):
        value = float(match[1] + match[3]) + 0.0
        numeral = Numeral(value, None if "." in cell else value, match[2], match[3])
    elif isinstance(cell, str) and _FOOTNOTE.search(cell):
        raise BadCellError("which is not a number")
    elif isinstance(cell, str):
        text = plain(cell).translate(_DASHES)
        numeral = _parse_sum(text) if _SUM.fullmatch(text) else _parse_text(text)
    else:
        raise BadCellError("which is a date or a time, not a number")
    if not all(abs(value) < LARGEST for value in numeral.values):
        raise BadCellError("which is too large")
    return numeral


def numerals_in(cells: Iterable[Cell]) -> list[Numeral]:
    """Those of the cells that are numbers."""
    numerals = []
    for cell in cells:
        with suppress(BadCellError):
            numerals.append(parse_number(cell))
    return numerals


def _parse_sum(text: str) -> Numeral:
    """A tournament's buy-in and fee, as in $100+$10."""
    parts = [_parse_text(part.strip()) for part in text.split("+")]
    currencies = {part.currency for part in parts} - {""}
    if len(currencies) > 1 or any(len(part.values) > 1 for part in parts):
        raise BadCellError("which is a sum that isn't clear; write it as one number")
    total = tidy(sum(part.values[0] for part in parts))
    return Numeral(total, total, "".join(currencies))


def _parse_text(text: str) -> Numeral:
    if zero := _ACCOUNTING_ZERO.fullmatch(text):
        return Numeral(0.0, 0.0, zero[1] or zero[2])
    match = _PARTS.fullmatch(text) if len(text) <= _LONGEST else None
    if match:
        sign = _SIGNS.get("".join(match.group("before", "between", "after", "last")).replace(" ", ""))
        digits, exponent = match["digits"].strip(), match["exponent"] or ""
        point, comma = (_value(form, exponent, sign) for form in (digits, digits.translate(_SWAP_MARKS)))
        # Nobody writes $1,200 or 1.200 € for one and a fifth.
        if point is not None and comma is not None:
            if "," in digits and match["prefix"] in ("$", "£", "¥", "US$"):
                comma = None
            elif "." in digits and match["suffix"] == "€":
                point = None
        if point is not None or comma is not None:
            return Numeral(point, comma, match["suffix"] or match["prefix"] or "", digits)
    raise BadCellError("which is not a number")


def _value(digits: str, exponent: str, sign: int | None) -> float | None:
    if sign is None or not _WITH_POINT.fullmatch(digits):
        return None
    bare = digits.translate(_NO_GROUPS)
    return None if exponent and bare != digits else sign * float(bare + exponent) + 0.0


@dataclass(slots=True)
class Evidence:
    """What the clear cells of one or more columns say about the decimal mark."""

    marks: set[str] = field(default_factory=set)
    has_thousandths: bool = False

    def add(self, cells: Iterable[Cell]) -> None:
        for numeral in numerals_in(set(cells)):
            if numeral.proves:
                self.marks.add(numeral.proves)
                mark = "." if numeral.proves == "point" else ","
                self.has_thousandths |= len(numeral.digits.partition(mark)[2]) >= 3

    def settle(self, numeral: Numeral) -> float | None:
        """The value of a cell such as 1.200, or None if the evidence leaves it open."""
        if len(self.marks) != 1:
            return None
        value = numeral.point if "point" in self.marks else numeral.comma
        # Beside 35.5, the zeros of 1.200 look more like thousands typed in another habit than like decimals.
        if value == numeral.values[0] and numeral.digits.endswith("0") and not self.has_thousandths:
            return None
        return value


@lru_cache(maxsize=1 << 13)
def rough_value(cell: Cell) -> float | None:
    """A cell's number, for telling what a column or a row is. 1.200 is taken as the larger of its two values."""
    try:
        return parse_number(cell).values[-1]
    except BadCellError:
        return None


def read_position(cell: Cell) -> tuple[int | None, int | None]:
    """A count or a finish, and the number of entrants if it says."""
    if not (match := POSITION.fullmatch(plain(cell))):
        raise BadCellError("which is not a whole number")
    first, second = (round(rough_value((part or "0").strip(" .")) or 0) or None for part in match.groups())
    return first, second


def agree(first: float, second: float) -> bool:
    return abs(first - second) <= _HALF_A_CENT


def tidy(value: float) -> float:
    """Drop the binary noise that adding decimal amounts leaves."""
    return round(value, 9) + 0.0
