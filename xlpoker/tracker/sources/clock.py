"""Times of day and lengths of time."""

import datetime
import re
from functools import lru_cache

from xlpoker.tracker.sources.cells import BadCellError, Cell, plain
from xlpoker.tracker.sources.numbers import parse_number
from xlpoker.tracker.sources.words import unit_named

SECONDS_A_DAY = 86_400
LONGEST_HOURS = 744
"""A month, since some players log a trip or a month as one row."""

_CLOCK = re.compile(
    r"(?P<hour>\d\d??)(?:[:.hu]?(?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?|h)?"
    r" ?(?:(?P<half>[ap])\.?(?: ?m\.?)?|uhr)?"
)
_DAY_FRACTION = re.compile(r"0[.,](\d|[6-9]\d|\d{3,})")
_COLONS = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d))?(?: ?(?:h|hrs?))?")
_NUMBER = r"(\d+(?:[.,]\d+)?|[.,]\d+)"
_UNITS = re.compile(rf"(?:{_NUMBER} ?(?!m)([a-z]+)\.?,? ?)?(?:{_NUMBER} ?(m[a-z]*)?\.?)?")
_HOUR_WORDS = frozenset({"t", "u", "hs", "heure", "hora", "ora", "time", "timme", "stunde"})


def time_from_fraction(days: float) -> datetime.time:
    seconds = min(round(days * SECONDS_A_DAY), SECONDS_A_DAY - 1)
    return datetime.time(seconds // 3600, seconds // 60 % 60, seconds % 60)


@lru_cache(maxsize=1 << 13)
def read_clock(cell: Cell) -> datetime.time | None:
    """A time of day such as 19:30, 7:30 pm, 19h30 or 1930, or None if the cell is something else."""
    if isinstance(cell, datetime.timedelta):
        return time_from_fraction(cell.total_seconds() / SECONDS_A_DAY % 1)
    if isinstance(cell, float) and not cell.is_integer():
        return time_from_fraction(cell) if 0 < cell < 1 else None
    text = plain(cell).lower()
    if _DAY_FRACTION.fullmatch(text):
        return time_from_fraction(float(text.replace(",", ".")))
    if not (match := _CLOCK.fullmatch(text)):
        return None
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    if hour > (12 if match["half"] else 24) or minute > 59 or second > 59:
        return None
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    return datetime.time(hour % 24, minute, second)


@lru_cache(maxsize=1 << 13)
def read_hours(cell: Cell, *, in_minutes: bool = False, in_seconds: bool = False) -> float:
    """A length of time in hours. `in_minutes` gives the unit of a bare number, and `in_seconds` makes 45:10 short."""
    hours = _hours_with_unit(cell)
    if hours is not None and in_seconds and has_colon(cell) and not _has_three_parts(cell):
        hours /= 60
    if hours is None:
        try:
            numeral = parse_number(cell)
        except BadCellError:
            numeral = None
        if numeral is None or numeral.currency:
            raise BadCellError("which is not a length of time such as 3.5 or 3:30")
        # 1.250 is a little over one hour, or a great many minutes.
        hours = numeral.values[-1] / 60 if in_minutes else numeral.values[0]
    if not 0 <= hours <= LONGEST_HOURS:
        raise BadCellError(f"but a length of time must be from 0 to {LONGEST_HOURS} hours")
    return hours


def has_colon(cell: Cell) -> bool:
    return ":" in plain(cell)


def _has_three_parts(cell: Cell) -> bool:
    """A spreadsheet takes a typed 45:10 for 45 hours, so only seconds, or no hours, show a third part."""
    text = plain(cell)
    return text.count(":") == 2 and (isinstance(cell, str) or not text.endswith(":00") or text[:2] in ("0:", "00"))


def _hours_with_unit(cell: Cell) -> float | None:
    """The hours in a cell that says its own unit."""
    if isinstance(cell, datetime.datetime):
        # A time format shows 24 hours or more as a day at the very start of the workbook's calendar.
        cell -= datetime.datetime(1904, 1, 1) if cell.year == 1904 else datetime.datetime(1899, 12, 31)
    if isinstance(cell, datetime.timedelta):
        return round(cell.total_seconds()) / 3600
    text = plain(cell).lower()
    if text.endswith(("am", "pm")) and (clock := read_clock(text)):  # A spreadsheet shows 3:30 as 3:30:00 AM.
        text = clock.isoformat()
    if match := _COLONS.fullmatch(text):
        return (float(match[1]) * 3600 + int(match[2]) * 60 + int(match[3] or 0)) / 3600
    if (match := _UNITS.fullmatch(text)) and (match[1] or match[4]):
        if match[2] and match[2] not in _HOUR_WORDS and unit_named(match[2]) != "hours":
            return None
        if match[4] and not match[4].startswith("min") and match[4] not in ("m", "mn"):
            return None
        hours, minutes = (float((part or "0").replace(",", ".")) for part in match.group(1, 3))
        return hours + minutes / 60
    return None


def hours_between(start: datetime.datetime, end: datetime.datetime) -> float:
    if (start.tzinfo is None) != (end.tzinfo is None):
        start, end = start.replace(tzinfo=None), end.replace(tzinfo=None)
    return (end - start).total_seconds() / 3600
