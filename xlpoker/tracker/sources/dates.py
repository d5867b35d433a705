"""Dates as people and programs write them, with or without a time."""

import datetime
import re
from functools import lru_cache
from typing import NamedTuple

from xlpoker.tracker.sources.cells import Cell, plain
from xlpoker.tracker.sources.clock import read_clock
from xlpoker.tracker.sources.numbers import rough_value
from xlpoker.tracker.sources.words import is_weekday, month_number

YEARS = range(1970, 2100)

_WORD = re.compile(r"[^\W\d_]{2,}\.?")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de|at|um|om|kl|den|le|à|às|alle|a las)\b\.?|[()º°@]")
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?|\d\d? ?[ap]\.?m\.?|\d\d? ?[hu](?: ?\d\d)?"
_TIME_FIRST = re.compile(rf"({_CLOCK})(?: [a-z]{{1,2}}[sd]?t\b)?,? (?![ap]\.?m)(.*\d.*)")
_WITH_TIME = re.compile(
    rf"(?P<date>.*?)(?:[ ,]+|(?<=\d)t)(?P<clock>{_CLOCK}|(?<=\d{{4}} )(?:\d\d?\.\d\d|\d{{4}}|\d\d?(?= u)))"
    r" ?(?:(?P<utc>z|utc|gmt)|uhr|uur|h|[a-z]{1,3}t)?(?:(?P<sign>[-+])(?P<hours>[01]?\d):?(?P<minutes>[0-5]\d)?)?"
)
_AS_PROGRAMS_WRITE = re.compile(r"(\d{4})-(\d\d)-(\d\d)[ t]((?:[01]\d|2[0-3])(?::[0-5]\d){1,2})", re.ASCII)
_NUMBERS = re.compile(r"(\d{1,4}) ?([-/. 年년]) ?(\d\d?)(?: ?[-/. 月월] ?(\d{4}|\d\d?))?[.日일]?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[t _-]?(\d\d)(\d\d)(\d\d)?)?")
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
    if match := _AS_PROGRAMS_WRITE.fullmatch(text):  # Most of a large file, which needs none of the slower work.
        return WrittenDate((int(match[1]), int(match[2]), int(match[3])), datetime.time.fromisoformat(match[4]), "year")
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
    return _parse_text(text)


def _parse_text(text: str) -> WrittenDate | None:
    text, time = _split_time(f"{match[2]} {match[1]}" if (match := _TIME_FIRST.fullmatch(text)) else text)
    text = " ".join(_without_weekday(_FILLER.sub("", text)).split()).strip(" ,-")
    if match := _COMPACT.fullmatch(text):
        time = read_clock(":".join(filter(None, match.group(4, 5, 6)))) or time
        return WrittenDate(tuple(map(int, match.group(1, 2, 3))), time, "year")
    if match := _NUMBERS.fullmatch(text):
        parts = tuple(int(part) for part in match.group(1, 3, 4) if part)
        return WrittenDate(parts, time, "year" * (len(match[1]) == 4)) if match[4] or len(match[1]) < 3 else None
    words, numbers = re.findall(r"[^\W\d_]+", text), list(map(int, re.findall(r"\d+", text)))
    if len(words) == 1 and (month := month_number(words[0])) and len(numbers) in (1, 2):
        day, *year = numbers[::-1] if numbers[0] > 31 else numbers
        return WrittenDate((day, month, *year), time, "day") if day <= 31 else None
    return None


def _without_weekday(text: str) -> str:
    """In "mar 3 mar 2026" the first word is a Tuesday and the second is March."""
    words = list(_WORD.finditer(text))
    has_month_name = bool(words) and len(re.findall(r"\d+", text)) < 3
    month_at = max((word.start() for word in words if has_month_name and month_number(word[0])), default=-1)
    return _WORD.sub(lambda word: "" if is_weekday(word[0]) and word.start() != month_at else word[0], text)


def _split_time(text: str) -> tuple[str, datetime.time | None]:
    if not (match := _WITH_TIME.fullmatch(text)) or not (time := read_clock(match["clock"].replace(" ", ""))):
        return text, None
    if match["utc"] or match["sign"]:
        offset = datetime.timedelta(hours=int(match["hours"] or 0), minutes=int(match["minutes"] or 0))
        time = time.replace(tzinfo=datetime.timezone(-offset if match["sign"] == "-" else offset))
    return match["date"], time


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
