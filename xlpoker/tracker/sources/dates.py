"""Dates as people and programs write them, with or without a time."""

import datetime
import re
from functools import lru_cache
from typing import NamedTuple

from xlpoker.tracker.sources.cells import BadCellError, Cell, plain
from xlpoker.tracker.sources.clock import SECONDS_A_DAY, read_clock
from xlpoker.tracker.sources.words import is_weekday, month_number

LIKELY_YEARS = range(1970, 2100)

_LONGEST = 80
_WORD = re.compile(r"[^\W\d_]{2,}\.?")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de|at|um|kl|den|le)\b\.?|[()º°]")
_TIME_FIRST = re.compile(r"(\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?(?: [a-z]{1,2}[sd]?t\b)?),? (?![ap]\.?m)(.*\d.*)")
_WITH_TIME = re.compile(
    r"(?P<date>.*?)(?:^|[ ,]+|(?<=\d)t)"
    r"(?P<clock>\d\d?:\d\d(?::\d\d(?P<fraction>[.,]\d+)?)?(?: ?[ap]\.?m\.?)?|\d\d? ?[ap]\.?m\.?)"
    r" ?(?:(?P<utc>z|utc|gmt)|uhr|[a-z]{1,3}t)?(?:(?P<sign>[-+])(?P<hours>[01]?\d):?(?P<minutes>[0-5]\d)?)?"
)
_THREE_NUMBERS = re.compile(r"(\d{1,4}) ?([-/. 年년]) ?(\d\d?) ?[-/. 月월] ?(\d{1,4})[.日일]?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[t _-]?(\d{4})(\d\d)?)?")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"(\d{10})(\d{3})?(?:\.\d+)?")
_SERIAL_ZERO = datetime.datetime(1899, 12, 30)
_NOT_A_DATE = "which is not a date such as 2026-03-14"


class Moment(NamedTuple):
    date: datetime.date
    time: datetime.time | None = None
    """With its zone, if the cell gave one."""

    @property
    def start(self) -> datetime.time | None:
        """The time as the clock showed it, to the second."""
        return self.time and self.time.replace(microsecond=0, tzinfo=None)

    def exact(self) -> datetime.datetime:
        return datetime.datetime.combine(self.date, self.time or datetime.time())


class Unordered(NamedTuple):
    """A date such as 03/04/2026, which can't be read until the order of its parts is known."""

    parts: tuple[int, int, int]
    time: datetime.time | None
    dashed: bool

    def read(self, order: str) -> datetime.date | None:
        first, second, third = self.parts
        year, month, day = {
            "day": (third, second, first),
            "month": (third, first, second),
            "year": (first, second, third),
        }[order]
        try:
            return datetime.date(_full_year(year), month, day)
        except ValueError:
            return None


@lru_cache(maxsize=1 << 17)
def parse_date(cell: Cell) -> Moment | Unordered:
    if isinstance(cell, datetime.datetime):
        return _from_datetime(cell)
    text = plain(cell).lower()
    if len(text) > _LONGEST:
        raise BadCellError(_NOT_A_DATE)
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * SECONDS_A_DAY)
        return _from_datetime(_SERIAL_ZERO + datetime.timedelta(seconds=seconds))
    if match := _UNIX_TIME.fullmatch(text):
        moment = datetime.datetime.fromtimestamp(int(match[1]), datetime.UTC)
        return Moment(moment.date(), moment.timetz().replace(microsecond=int(match[2] or 0) * 1000))
    text, time = _split_time(f"{match[2]} {match[1]}" if (match := _TIME_FIRST.fullmatch(text)) else text)
    text = " ".join(_without_weekday(_FILLER.sub("", text)).split()).strip(" ,-")
    if match := _COMPACT.fullmatch(text):
        time = read_clock(f"{match[4][:2]}:{match[4][2:]}:{match[5] or '00'}") if match[4] else time
        return Moment(_date(*map(int, match.group(1, 2, 3))), time)
    if match := _THREE_NUMBERS.fullmatch(text):
        first, second, third = map(int, match.group(1, 3, 4))
        if len(match[1]) == 4:
            return Moment(_date(first, second, third), time)
        if len(match[4]) == 2 or (len(match[4]) == 4 and third >= 1000):
            return Unordered((first, second, third), time, match[2] == "-")
    return Moment(_with_month_name(text), time)


def _without_weekday(text: str) -> str:
    """In "mar 3 mar 2026" the first word is a Tuesday and the second is March."""
    words = list(_WORD.finditer(text))
    has_month_name = len(re.findall(r"\d+", text)) < 3
    month_at = max((word.start() for word in words if has_month_name and month_number(word[0])), default=-1)
    return _WORD.sub(lambda word: "" if is_weekday(word[0]) and word.start() != month_at else word[0], text)


@lru_cache(maxsize=1 << 17)
def is_date(cell: Cell) -> bool:
    try:
        parse_date(cell)
    except BadCellError:
        return False
    return True


def _from_datetime(moment: datetime.datetime) -> Moment:
    """A spreadsheet keeps a date as its midnight, so midnight is no time at all."""
    if moment.microsecond >= 999_000 and moment.year in LIKELY_YEARS:
        moment = moment.replace(microsecond=0) + datetime.timedelta(seconds=1)
    return Moment(moment.date(), None if moment.time() == datetime.time() else moment.time())


def _split_time(text: str) -> tuple[str, datetime.time | None]:
    if not (match := _WITH_TIME.fullmatch(text)):
        return text, None
    time = read_clock(match["clock"])
    if time is None or match["clock"].startswith("24"):
        raise BadCellError("whose time of day doesn't exist")
    if match["fraction"]:
        time = time.replace(microsecond=int(match["fraction"][1:7].ljust(6, "0")))
    if match["utc"] or match["sign"]:
        offset = datetime.timedelta(hours=int(match["hours"] or 0), minutes=int(match["minutes"] or 0))
        time = time.replace(tzinfo=datetime.timezone(-offset if match["sign"] == "-" else offset))
    return match["date"], time


def _with_month_name(text: str) -> datetime.date:
    words, numbers = re.findall(r"[^\W\d_]+", text), re.findall(r"\d+", text)
    month = month_number(words[0]) if len(words) == 1 else None
    if (month and len(numbers) == 1) or re.fullmatch(r"\d\d?[-/.]\d\d?\.?", text):
        raise BadCellError("but a date needs a day, a month and a year")
    if not month or len(numbers) != 2:
        raise BadCellError(_NOT_A_DATE)
    year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
    return _date(_full_year(int(year)), month, int(day))


def _full_year(year: int) -> int:
    return year if year >= 100 else year + (1900 if year >= LIKELY_YEARS.start % 100 else 2000)


def _date(year: int, month: int, day: int) -> datetime.date:
    try:
        return datetime.date(year, month, day)
    except (ValueError, OverflowError):
        raise BadCellError("which is not a day in the calendar") from None


def is_written_date(cell: Cell) -> bool:
    """False of a serial number or Unix time, which may as well be an amount or an id."""
    text = plain(cell).replace(",", ".")
    return is_date(cell) and not (_SERIAL.fullmatch(text) or _UNIX_TIME.fullmatch(text))
