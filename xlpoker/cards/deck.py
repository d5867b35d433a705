"""Cards as numbers: 4 × rank + suit, with rank 0 a deuce. Standard library only."""

from collections.abc import Iterable
from typing import NamedTuple

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK_SIZE = 52
COMBO_COUNT = 1326


class Deck(NamedTuple):
    """The cards in play, and the order of hands that goes with them."""

    lowest_card: int
    flush_beats_full_house: bool


FULL_DECK = Deck(0, False)
SHORT_DECK = Deck(4 * RANKS.index("6"), True)


def card_text(cards: Iterable[int], separator: str = "") -> str:
    return separator.join(RANKS[card >> 2] + SUITS[card & 3] for card in cards)


def combo_index(first: int, second: int) -> int:
    """Where two different cards stand among the 1,326 combinations."""
    high, low = max(first, second), min(first, second)
    return high * (high - 1) // 2 + low
