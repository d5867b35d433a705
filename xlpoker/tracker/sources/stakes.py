"""Stakes such as 1/2: their big blind, and getting them back after a spreadsheet made a date of them."""

import datetime
import re
from functools import lru_cache
from itertools import pairwise

from xlpoker.tracker.sources.cells import BadCellError, Cell, plain
from xlpoker.tracker.sources.currencies import CURRENCY
from xlpoker.tracker.sources.dates import Moment, parse_date
from xlpoker.tracker.sources.numbers import parse_number
from xlpoker.tracker.sources.words import month_number

_STEEPEST = 5
"""No blind is more than this many times the one before it."""

_LONGEST = 60
_BLIND = r"(\d[\d.,]*|[.,]\d+) ?([ck¢](?![a-z]))?"
_BLINDS = re.compile(rf"{_BLIND} ?(?:{CURRENCY})? ?[-/–] ?(?:{CURRENCY})? ?{_BLIND}", re.IGNORECASE)
# PLO5 is a game with five cards.
_HUNDRED_BLINDS = re.compile(r"(?!plo ?5$)(?:nl|plo) ?(\d*[05]|2)|(\d*[05]|2) ?(?:nl|plo)", re.IGNORECASE)
_FIXED_LIMIT = re.compile(r"\b(?:fl|lhe|fixed)\b|(?<!no.)(?<!pot.)\blimit", re.IGNORECASE)
_SCALES = {"": 1.0, "c": 0.01, "¢": 0.01, "k": 1000.0}
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-./ ]*([^\W\d]{3,})\.?|([^\W\d]{3,})[-./ ]*(\d\d?)|(\d\d?)月(\d\d?)日")
# Unlike 5/10/25, which is stakes: a long year, a leading zero, a month's name or a serial number.
_WHOLE_DATE = re.compile(r".*\b(?:19|20)\d\d\b.*|(?:\d\d?[-/.])?0\d[-/.].*|\d\d?\W+[^\W\d]{3,}\W+\d\d|[34]\d{4}")


@lru_cache(maxsize=1024)
def big_blind(stakes: str) -> float | None:
    """2 for 1/2 or $1/$2/$5, and 0.5 for NL50. None if the text doesn't say, as in fixed limit, which names bets."""
    if len(stakes) > _LONGEST or _FIXED_LIMIT.search(stakes):
        return None
    if match := _BLINDS.search(stakes):
        try:
            small, big = (parse_number(match[i]).values[-1] * _SCALES[(match[i + 1] or "").lower()] for i in (1, 3))
        except BadCellError:
            return None
        return round(big, 9) if big > 0 and (small <= big or match[4]) else None
    if match := _HUNDRED_BLINDS.fullmatch(stakes):
        return int(match[1] or match[2]) / 100 or None
    return None


def restore_stakes(cell: Cell, played: datetime.date) -> str | None:
    """The stakes that became this date, "" if they can't be known, or None if the cell is no date.

    Day or month first makes no difference, since the small blind comes first.
    """
    text = plain(cell)
    if match := _DAY_AND_MONTH.fullmatch(text):
        month = int(match[5]) if match[5] else month_number(match[2] or match[3])
        return _first_likely([[month, int(match[1] or match[4] or match[6])]]) if month else None
    if not _WHOLE_DATE.fullmatch(text):
        return None
    try:
        date = parse_date(cell)
    except BadCellError:
        return None
    *pair, year = (date.date.day, date.date.month, date.date.year) if isinstance(date, Moment) else date.parts
    year %= 100
    # 1/2 gets the year in which it was typed, 10/20 may become 1 October 2020, and 2/5/10 a day in 2010.
    as_typed = [pair] if year >= played.year % 100 - 1 else []
    as_month = [[max(pair), year]] if min(pair) == 1 and max(pair) <= 12 < year else []
    with_straddle = [[*pair, year]] if year >= max(pair) else []
    return _first_likely([*as_typed, *as_month, *with_straddle, pair])


def _first_likely(candidates: list[list[int]]) -> str:
    for blinds in map(sorted, candidates):
        if all(larger <= _STEEPEST * smaller for smaller, larger in pairwise(blinds)):
            return "/".join(map(str, blinds))
    return ""
