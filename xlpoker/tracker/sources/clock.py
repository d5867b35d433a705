"""Times of day and lengths of time."""

import datetime
import re
from functools import lru_cache

from xlpoker.tracker.sources.cells import BadCellError, Cell, plain
from xlpoker.tracker.sources.numbers import parse_number
from xlpoker.tracker.sources.words import unit_named

LONGEST_HOURS = 744
"""A month, since some players log a trip or a month as one row."""

_CLOCK = re.compile(
    r"(?P<hour>\d\d??)(?:[:.hu]?(?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|h)?"
    r" ?(?:(?P<half>[ap])\.?(?: ?m\.?)?|uhr)?"
)
_DAY_FRACTION = re.compile(r"0[.,](\d|[6-9]\d|\d{3,})")
_COLONS = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d))?(?: ?(?:h|hrs?))?")
_NUMBER = r"(\d+(?:[.,]\d+)?|[.,]\d+)"
_UNITS = re.compile(rf"(?:{_NUMBER} ?(?!m)([a-z]+)\.?,? ?)?(?:{_NUMBER} ?(m[a-z]*)?\.?)?")
_HOUR_WORDS = frozenset({"t", "u", "hs", "heure", "hora", "ora", "time", "timme", "stunde"})


@lru_cache(maxsize=1 << 13)
def read_clock(cell: Cell) -> datetime.time | None:
    """A time of day such as 19:30, 7:30 pm, 19h30 or 1930, or None if the cell is something else."""
    if _DAY_FRACTION.fullmatch(text := plain(cell).lower()):
        cell = datetime.timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if isinstance(cell, datetime.timedelta):
        return (datetime.datetime.min + datetime.timedelta(seconds=cell.seconds)).time()
    if not (match := _CLOCK.fullmatch(text)):
        return None
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    if hour > (12 if match["half"] else 24) or minute > 59 or second > 59:
        return None
    hour = hour % 12 + 12 * (match["half"] == "p") if match["half"] else hour % 24
    return datetime.time(hour, minute, second, int((match["fraction"] or "")[:6].ljust(6, "0")))


@lru_cache(maxsize=1 << 13)
def read_hours(cell: Cell, in_minutes: bool = False) -> float:
    """A length of time in hours. `in_minutes` gives the unit of a bare number."""
    if (numeral := parse_number(cell)) and not numeral.currency:
        hours = numeral.values[-1] / 60 if in_minutes else numeral.values[0]  # 1.250 is never 1,250 hours.
    else:
        hours = _hours_with_unit(cell)
    if not 0 <= hours <= LONGEST_HOURS:
        raise BadCellError(f"but a length of time must be from 0 to {LONGEST_HOURS} hours")
    return hours


def read_minutes(cell: Cell) -> float:
    """In hours. Under Minutes, 45:10 is short, though a spreadsheet stores it as 45:10:00."""
    is_stored_long = isinstance(cell, datetime.time) and cell.hour and not cell.second
    is_short = is_stored_long or isinstance(cell, datetime.timedelta) or re.fullmatch(r"\d+:\d\d", plain(cell))
    return read_hours(cell, True) / (60 if is_short else 1)


def _hours_with_unit(cell: Cell) -> float:
    if isinstance(cell, datetime.datetime):
        # A time format shows 24 hours or more as a day at the very start of the workbook's calendar.
        cell -= datetime.datetime(1904, 1, 1) if cell.year == 1904 else datetime.datetime(1899, 12, 31)
    if isinstance(cell, datetime.timedelta):
        return round(cell.total_seconds()) / 3600
    text = plain(cell).lower()
    ends = [read_clock(part) for part in re.split(" ?(?:[-–]|to) ?", text, maxsplit=1)]
    if len(ends) == 2 and ends[0] and ends[1] and (ends[0].hour > 12 or text.count("m") == 2):  # 19:00-23:30
        return ((ends[1].hour - ends[0].hour) * 60 + ends[1].minute - ends[0].minute) / 60 % 24
    if text.endswith(("am", "pm")) and (clock := read_clock(text)):  # A spreadsheet shows 3:30 as 3:30:00 AM.
        text = clock.isoformat()
    if match := _COLONS.fullmatch(text):
        return (float(match[1]) * 3600 + int(match[2]) * 60 + int(match[3] or 0)) / 3600
    if (match := _UNITS.fullmatch(text)) and (match[1] or match[4]):
        is_hours = not match[2] or match[2] in _HOUR_WORDS or unit_named(match[2]) == "hours"
        if is_hours and (not match[4] or match[4].startswith("min") or unit_named(match[4])):
            hours, minutes = (float((part or "0").replace(",", ".")) for part in match.group(1, 3))
            return hours + minutes / 60
    raise BadCellError("which is not a length of time such as 3.5 or 3:30")
