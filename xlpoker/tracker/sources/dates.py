"""Dates as people and programs write them, with or without a time."""

import datetime
import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from xlpoker.tracker.sources.cells import Cell, plain
from xlpoker.tracker.sources.clock import read_clock
from xlpoker.tracker.sources.numbers import rough_value
from xlpoker.tracker.sources.words import is_weekday, is_word, month_number

YEARS = range(1970, 2100)

_CLOCK = re.compile(
    r"(?<!\d)(\d\d?(?::\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m?\b\.?)?|(?:\.\d\d)? ?[ap]\.?m\b\.?|[hu]\d\d))"
    r"(?: ?(?:gmt|utc)?[-+]\d\d?:?\d\d$)?"
)
_WORD = re.compile(r"([^\W\d_]+)\.?")
_NUMBERS = re.compile(r"(\d{1,4}) ?([-/. ]) ?(\d\d?)(?: ?[-/. ] ?(\d{4}|\d\d?)(?:\.?[ ,_-]+([\d .-]+))?)?\.?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)[ _-]?(\d{4}|\d{6})?")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"(\d{10})(\d{3})?(?:\.\d+)?")


class WrittenDate(NamedTuple):
    parts: tuple[int, ...]
    """Two, if it has no year."""
    time: datetime.time | None = None
    """With its zone, if the cell gave one."""
    order: str = ""
    """Which part comes first, if the cell itself shows it."""

    def read(self, order: str, year: int = 2000) -> datetime.date | None:
        first, second, third = (*self.parts, year)[:3]
        orders = {"day": (third, second, first), "month": (third, first, second), "year": (first, second, third)}
        year, month, day = orders[self.order or order]
        try:
            return datetime.date(year if year >= 100 else year + (1900 if year >= 70 else 2000), month, day)
        except (ValueError, OverflowError):
            return None


@lru_cache(maxsize=1 << 17)
def parse_date(cell: Cell) -> WrittenDate | None:
    text = plain(cell).lower()[:80]
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        cell = datetime.datetime(1899, 12, 30) + datetime.timedelta(seconds=seconds)
    elif match := _UNIX_TIME.fullmatch(text):
        cell = datetime.datetime.fromtimestamp(int(match[1]), datetime.UTC)
    if isinstance(cell, datetime.datetime):
        if cell.microsecond >= 999_000 and cell.year in YEARS:
            cell = cell.replace(microsecond=0) + datetime.timedelta(seconds=1)
        # A spreadsheet keeps a date as its midnight, so midnight is no time at all.
        return WrittenDate(cell.timetuple()[:3], cell.timetz() if cell.time() != datetime.time() else None, "year")
    if text[4:5] == "-" and text[13:14] == ":":
        with suppress(ValueError):
            exact = datetime.datetime.fromisoformat(text.upper())
            return WrittenDate((exact.year, exact.month, exact.day), exact.timetz(), "year")
    clock = _CLOCK.search(text)
    parts, order, rest = _split(text.replace(clock[0], " ") if clock else text)
    time = read_clock(clock[1] if clock else ":".join(re.findall(r"\d\d?", rest)))
    return WrittenDate(parts, time, order) if parts and (time or not (clock or rest)) else None


def _split(text: str) -> tuple[tuple[int, ...], str, str]:
    """A date's parts, the order if they show it, and the digits that follow, which must be a time."""
    words = [word for word in _WORD.findall(text) if not is_word(word, "in_dates")]
    digits = " ".join(re.sub(r"[()°@]", " ", _WORD.sub(" ", text)).split()).strip(" ,-")
    # In "mar 3 mar 2026" the first word is a Tuesday and the second is March.
    months = [] if re.search(r"\d([-/.])\d\d?\1\d", digits) else [word for word in words if month_number(word)][-1:]
    if not all(word in months or is_weekday(word) for word in words):
        return (), "", ""
    if months and (numbers := re.findall(r"\d+", digits)):
        day, *year = map(int, numbers[1::-1] if int(numbers[0]) > 31 else numbers[:2])
        return (day, month_number(months[0]), *year) if day <= 31 else (), "day", " ".join(numbers[2:])
    if match := _COMPACT.fullmatch(digits):
        return tuple(map(int, match.group(1, 2, 3))), "year", match[4] or ""
    if (match := _NUMBERS.fullmatch(digits)) and (match[4] or len(match[1]) < 3):
        return tuple(int(part) for part in match.group(1, 3, 4) if part), "year" * (len(match[1]) == 4), match[5] or ""
    return (), "", ""


def is_full_date(cell: Cell) -> bool:
    return (date := parse_date(cell)) is not None and len(date.parts) == 3


def is_plainly_date(cell: Cell) -> bool:
    """With or without a year, but not a serial number, Unix time or 12.5, which may as well be an amount."""
    return bool(parse_date(cell) and (rough_value(cell) is None or _COMPACT.fullmatch(plain(cell))))


def restore_stakes(cell: Cell) -> str | None:
    """The stakes, such as 1/2, that a spreadsheet made this date of. "" if they can't be known, and None of no date."""
    # Unlike 5/10/25, which is stakes: a long year, a leading zero, a month's name or a serial number.
    if not re.search(r"\b(?:19|20)\d\d\b|^(?:\d\d?[-/.])?0\d[-/.]|[^\W\d]{3}|^[34]\d{4}$", plain(cell)):
        return None
    if not (date := parse_date(cell)):
        return None
    small, big = sorted(date.parts[1:] if date.order == "year" else date.parts[:2])
    return f"{small}/{big}" if big <= 5 * small else ""
