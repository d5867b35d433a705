"""Writes each starting hand's equity against 1 to 8 random hands, in about two minutes.

Run it as `python -m xlpoker.templates.ranges.make_random_table`.
"""

import csv

from xlpoker.cards.functions import hand_equity
from xlpoker.templates.ranges.tables import DECIMALS, OPPONENTS, RANDOM_TABLE_FILE, hands_in_order


def equity_against(hand: str, opponents: int) -> float:
    # Against random hands every combination of a starting hand is alike, and one is quicker than all.
    one_combination = f"{hand[0]}s{hand[1]}{'s' if hand.endswith('s') else 'h'}"
    return hand_equity(one_combination, ["random"] * opponents)


def main() -> None:
    rows = [[hand, *(f"{equity_against(hand, n):.{DECIMALS}f}" for n in OPPONENTS)] for hand in hands_in_order()]
    with RANDOM_TABLE_FILE.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([["hand", *OPPONENTS], *rows])


if __name__ == "__main__":
    main()
