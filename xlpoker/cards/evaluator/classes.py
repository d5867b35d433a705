"""The classes of five-card hands, best first: 7,462 in a full deck. Standard library only."""

from enum import Enum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from xlpoker.cards.deck import FULL_DECK, RANKS, Deck

ACE = len(RANKS) - 1


class HandCategory(Enum):
    STRAIGHT_FLUSH = "straight flush"
    FOUR_OF_A_KIND = "four of a kind"
    FULL_HOUSE = "full house"
    FLUSH = "flush"
    STRAIGHT = "straight"
    THREE_OF_A_KIND = "three of a kind"
    TWO_PAIR = "two pair"
    PAIR = "pair"
    HIGH_CARD = "high card"


class HandClass(NamedTuple):
    category: HandCategory
    ranks: tuple[int, ...]
    """The five ranks in the order that they count: KKK22, 99AQ4, and 5432A for the lowest straight."""


@cache
def ranks_by_category(deck: Deck) -> dict[HandCategory, list[tuple[int, ...]]]:
    """Both the categories and the ranks within each come best first."""
    lowest = deck.lowest_card // 4
    ranks = range(ACE, lowest - 1, -1)

    def kickers(count: int, *used: int) -> "combinations[tuple[int, ...]]":
        return combinations([rank for rank in ranks if rank not in used], count)

    straights = [tuple(range(top, top - 5, -1)) for top in ranks[:-4]] + [(*ranks[-4:], ACE)]
    connected = {tuple(sorted(straight, reverse=True)) for straight in straights}
    unconnected = [five for five in kickers(5) if five not in connected]
    found = {
        HandCategory.STRAIGHT_FLUSH: straights,
        HandCategory.FOUR_OF_A_KIND: [(a,) * 4 + rest for a in ranks for rest in kickers(1, a)],
        HandCategory.FULL_HOUSE: [(a,) * 3 + rest * 2 for a in ranks for rest in kickers(1, a)],
        HandCategory.FLUSH: unconnected,
        HandCategory.STRAIGHT: straights,
        HandCategory.THREE_OF_A_KIND: [(a,) * 3 + rest for a in ranks for rest in kickers(2, a)],
        HandCategory.TWO_PAIR: [(a, a, b, b, *rest) for a, b in kickers(2) for rest in kickers(1, a, b)],
        HandCategory.PAIR: [(a, a, *rest) for a in ranks for rest in kickers(3, a)],
        HandCategory.HIGH_CARD: unconnected,
    }
    order = list(found)
    if deck.flush_beats_full_house:
        order[2:4] = HandCategory.FLUSH, HandCategory.FULL_HOUSE
    return {category: found[category] for category in order}


@cache
def hand_classes(deck: Deck = FULL_DECK) -> tuple[HandClass, ...]:
    return tuple(
        HandClass(category, ranks) for category, members in ranks_by_category(deck).items() for ranks in members
    )
