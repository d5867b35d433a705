"""Currencies' names and signs."""

import re
from functools import lru_cache

from xlpoker.tracker.sources.cells import WORDS

_ENTRIES = [entry.split(":") for entry in WORDS["currencies"]["signs"].upper().split(";")]
_CODES_BY_SIGN: dict[str, list[str]] = {sign: codes.split() for signs, codes in _ENTRIES for sign in signs.split()}
_NAMES = set(_CODES_BY_SIGN).union(*_CODES_BY_SIGN.values(), WORDS["currencies"]["others"].split())

CURRENCY = "(?:" + "|".join(map(re.escape, sorted(_NAMES, key=lambda name: (-len(name), name)))) + r")(?:(?<=[rt])\.)?"
"""A pattern, to be used without regard to letter case."""

CURRENCY_WORD = re.compile(rf"(?<![^\W\d])(?:in )?({CURRENCY})(?![^\W\d])", re.IGNORECASE)


def currency_in(text: str) -> str:
    return match[1] if (match := CURRENCY_WORD.search(text)) else ""


def codes_of(label: str) -> list[str]:
    """The currencies that a label may mean, the usual one first."""
    name = label.upper().strip(" .")
    return _CODES_BY_SIGN.get(name, [name])


@lru_cache(maxsize=256)
def same_currency(first: str, second: str) -> bool:
    return not set(codes_of(first)).isdisjoint(codes_of(second))
