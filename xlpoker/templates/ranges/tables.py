"""The precomputed figures for the 169 starting hands, best hand first."""

import csv
from functools import cache
from pathlib import Path

from xlpoker.cards.classes import CLASS_NAMES
from xlpoker.cards.equity_by_hand import class_equities
from xlpoker.cards.notation import parse_range
from xlpoker.cards.notation.ranking import ranking

OPPONENTS = range(1, 9)
DECIMALS = 6
RANDOM_TABLE_FILE = Path(__file__).with_name("against_random.csv")
"""Too slow to work out at every build. `python -m xlpoker.templates.ranges.make_random_table` writes it."""


def hands_in_order() -> list[str]:
    return [CLASS_NAMES[index] for index in ranking()]


def against_random() -> dict[str, list[float]]:
    """Each hand's equity against 1 to 8 random hands."""
    with RANDOM_TABLE_FILE.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return {hand: list(map(float, equities)) for hand, *equities in rows}


@cache
def against_each_other() -> dict[str, list[float]]:
    """Each hand's exact equity against every hand, in the same order."""
    columns = [class_equities(parse_range(hand, "hand")) for hand in hands_in_order()]
    return {CLASS_NAMES[index]: [round(column[index] or 0, DECIMALS) for column in columns] for index in ranking()}
