"""Numbers as people write them: $1,200.00, 1.045,50 €, (50.00), −50."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from xlpoker.tracker.options import DecimalMark
from xlpoker.tracker.readers.cells import BadCellError, Cell, plain
from xlpoker.tracker.readers.currencies import CURRENCY

LARGEST = 1e15
"""Past this, a spreadsheet no longer holds whole numbers exactly."""

_LONGEST = 60
_DASHES = str.maketrans("−–—‒‐’", "-----'")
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


class Spelling(NamedTuple):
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
    def proves(self) -> DecimalMark | None:
        return "point" if self.comma is None else "comma" if self.point is None else None


@lru_cache(maxsize=1 << 16)
def spell(cell: Cell) -> Spelling:
    if isinstance(cell, float):
        spelling = Spelling(cell, cell)
    elif isinstance(cell, str) and _FOOTNOTE.search(cell):
        raise BadCellError("which is not a number")
    elif isinstance(cell, str):
        text = plain(cell).translate(_DASHES)
        spelling = _spell_sum(text) if _SUM.fullmatch(text) else _spell_text(text)
    else:
        raise BadCellError("which is a date or a time, not a number")
    if not all(abs(value) < LARGEST for value in spelling.values):
        raise BadCellError("which is too large")
    return spelling


def spell_all(cells: Iterable[Cell]) -> list[Spelling]:
    """Those of the cells that are numbers."""
    spellings = []
    for cell in cells:
        with suppress(BadCellError):
            spellings.append(spell(cell))
    return spellings


def _spell_sum(text: str) -> Spelling:
    """A tournament's buy-in and fee, as in $100+$10."""
    parts = [_spell_text(part.strip()) for part in text.split("+")]
    currencies = {part.currency for part in parts} - {""}
    if len(currencies) > 1 or any(len(part.values) > 1 for part in parts):
        raise BadCellError("which is a sum that isn't clear; write it as one number")
    total = tidy(sum(part.values[0] for part in parts))
    return Spelling(total, total, "".join(currencies))


def _spell_text(text: str) -> Spelling:
    if zero := _ACCOUNTING_ZERO.fullmatch(text):
        return Spelling(0.0, 0.0, zero[1] or zero[2])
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
            return Spelling(point, comma, match["suffix"] or match["prefix"] or "", digits)
    raise BadCellError("which is not a number")


def _value(digits: str, exponent: str, sign: int | None) -> float | None:
    if sign is None or not _WITH_POINT.fullmatch(digits):
        return None
    bare = digits.translate(_NO_GROUPS)
    return None if exponent and bare != digits else sign * float(bare + exponent) + 0.0


@dataclass(slots=True)
class Evidence:
    """What the clear cells of one or more columns say about the decimal mark."""

    marks: set[DecimalMark] = field(default_factory=set)
    has_thousandths: bool = False

    def add(self, cells: Iterable[Cell]) -> None:
        for spelling in spell_all(set(cells)):
            if spelling.proves:
                self.marks.add(spelling.proves)
                mark = "." if spelling.proves == "point" else ","
                self.has_thousandths |= len(spelling.digits.partition(mark)[2]) >= 3

    def settle(self, spelling: Spelling) -> float | None:
        """The value of a cell such as 1.200, or None if the evidence leaves it open."""
        if len(self.marks) != 1:
            return None
        value = spelling.point if "point" in self.marks else spelling.comma
        # Beside 35.5, the zeros of 1.200 look more like thousands typed in another habit than like decimals.
        if value == spelling.values[0] and spelling.digits.endswith("0") and not self.has_thousandths:
            return None
        return value


def tidy(value: float) -> float:
    """Drop the binary noise that adding decimal amounts leaves."""
    return round(value, 9) + 0.0
