"""Numbers as people write them: $1,200.00, 1.045,50 €, (50.00), −50, 2.5k."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from xlpoker.tracker.sources.cells import BadCellError, Cell, plain
from xlpoker.tracker.sources.currencies import CURRENCY

POSITION = re.compile(r"#?(\d[\d,. ]{0,12}?) ?(?:[a-z°]{1,3}|\.)?(?: ?(?:/|[a-z]+(?: of)?) ?(\d[\d,. ]{0,12}))?", re.I)
"""A finish such as 3rd, 2nd of 3 or 12/1,200."""

_LARGEST = 1e15
"""Past this, a spreadsheet no longer holds whole numbers exactly."""
_BARE = re.compile(r"-?[0-9]{1,14}(?:\.[0-9]{1,2})?")
_DASHES = str.maketrans("−–—‒‐’", "-----'")
_PARTS = re.compile(
    rf"(?=.{{1,60}}$)(?P<before>[-+( ]*)(?P<prefix>{CURRENCY})?(?P<between>[-+( ]*)"
    r"(?P<digits>[\d.,][\d.,' ]*?)(?:(?P<exponent>e[-+]?\d{1,3})|(?P<thousands>k\b))?(?:(?<=\d)[.,]--?)?"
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


class Numeral(NamedTuple):
    """What a cell is worth if the decimal mark is a point, and if it is a comma. At least one of them is a number."""

    point: float | None
    comma: float | None
    currency: str = ""

    @property
    def values(self) -> list[float]:
        """One value, or for a cell such as 1.200 both, the smaller in size first."""
        return sorted({value for value in (self.point, self.comma) if value is not None}, key=abs)


@lru_cache(maxsize=1 << 14)
def parse_number(cell: Cell) -> Numeral | None:
    if isinstance(cell, float):
        numeral: Numeral | None = Numeral(cell, cell)
    elif isinstance(cell, str) and _BARE.fullmatch(cell):  # Most of a large file, which needs none of the slower work.
        return Numeral(float(cell) + 0.0, None if "." in cell else float(cell) + 0.0)
    elif isinstance(cell, str) and not _FOOTNOTE.search(cell):
        text = plain(cell).translate(_DASHES)
        numeral = _parse_sum(text) if _SUM.fullmatch(text) else _parse_text(text)
    else:
        return None
    return numeral if numeral and abs(numeral.values[-1]) < _LARGEST else None


def _parse_sum(text: str) -> Numeral | None:
    """A tournament's buy-in and fee, as in $100+$10."""
    parts = [part for part in map(_parse_text, re.split(r" ?\+ ?", text)) if part and len(part.values) == 1]
    currencies, total = {part.currency for part in parts} - {""}, tidy(sum(part.values[0] for part in parts))
    return Numeral(total, total, "".join(currencies)) if len(parts) > text.count("+") and len(currencies) < 2 else None


def _parse_text(text: str) -> Numeral | None:
    if not (match := _PARTS.fullmatch(text)):
        return Numeral(0.0, 0.0, zero[1] or zero[2]) if (zero := _ACCOUNTING_ZERO.fullmatch(text)) else None
    sign = _SIGNS.get("".join(match.group("before", "between", "after", "last")).replace(" ", ""))
    digits, exponent = match["digits"].strip(), match["exponent"] or ""
    scale = "e3" if match["thousands"] else exponent
    point, comma = (
        sign * float(re.sub("[,' ]", "", form) + scale) + 0.0 if sign and _WITH_POINT.fullmatch(form) else None
        for form in (digits, digits.translate(_SWAP_MARKS))
    )
    if point is not None and comma is not None:  # Nobody writes $1,200 or 1.200 € for one and a fifth.
        if ("," in digits and match["prefix"] in ("$", "£", "¥", "US$")) or ("." in digits and exponent):
            comma = None
        elif ("." in digits and match["suffix"] == "€") or ("," in digits and exponent):
            point = None
    return None if point is None and comma is None else Numeral(point, comma, match["suffix"] or match["prefix"] or "")


@lru_cache(maxsize=1 << 14)
def rough_value(cell: Cell) -> float | None:
    """A cell's number, for telling what a column or a row is. 1.200 is taken as the larger of its two values."""
    return numeral.values[-1] if (numeral := parse_number(cell)) else None


def read_position(cell: Cell) -> tuple[int | None, int | None]:
    """A count or a finish, and the number of entrants if it says."""
    if (number := rough_value(cell)) and number > 0 and number % 1 == 0:
        return int(number), None
    if not (match := POSITION.fullmatch(plain(cell))):
        raise BadCellError("which is not a whole number")
    first, second = (round(rough_value((part or "0").strip(" .")) or 0) or None for part in match.groups())
    return first, second


def agree(first: float, second: float, rounded: int = 0) -> bool:
    """To the cent, or as nearly as a sum of so many `rounded` amounts can."""
    return abs(first - second) <= min(0.005001 * (rounded + 1), 1)


def runs_with(levels: list[float], results: list[float]) -> bool:
    """Whether `levels` mostly moves by the results, either way up. It may start from a bankroll, or anew each month."""
    pairs = list(zip(levels, results, strict=True))
    for rows in pairs, pairs[::-1]:
        steps = pairwise(rows)
        fits = [agree(level - last, part) for (last, _), (level, part) in steps if part and not agree(level, part)]
        if 2 * sum(fits) > len(fits) and (sum(fits) > 1 or (len(rows) == 2 and agree(*rows[0]))):
            return True
    return False


def tidy(value: float) -> float:
    """Drop the binary noise that adding decimal amounts leaves."""
    return round(value, 9) + 0.0
