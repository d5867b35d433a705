"""Decides whether some ranges can be dealt together at all."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

import numpy as np

from xlpoker.cards.combos import Indices
from xlpoker.cards.equity.setup import Seat
from xlpoker.cards.evaluator.patterns import RANK_COUNT
from xlpoker.cards.omaha_range import Holding

_MOST_LISTED = 10_000
_MOST_HANDS_TRIED = 3_000_000


def surely_undealable(seats: Sequence[Seat]) -> bool:
    """False if there is a deal, and also if a short search can't tell."""
    if _always_clash([seat.blocks.always for seat in seats if seat.blocks]):
        return True
    # Leaving out an Omaha range that is too long to list can only make a deal easier.
    listed = [seat.listed().hands for seat in seats if seat.size <= _MOST_LISTED]
    ranges = [[sum(1 << card for card in hand) for hand in hands.tolist()] for hands in listed]
    return _too_few_cards(ranges) or _too_few_of_some_ranks(listed) or not _Search().may_deal(ranges, 0)


def _always_clash(holdings: Sequence[Holding]) -> bool:
    cards = [card for holding in holdings for card in holding.cards]
    ranks = [rank for holding in holdings for rank in holding.ranks]
    return len(set(cards)) < len(cards) or any(ranks.count(rank) > 4 for rank in ranks)


def _too_few_of_some_ranks(ranges: Sequence[Indices]) -> bool:
    """Whether the players must hold more cards of some set of ranks than there are, as five on Ax must."""
    in_set = (np.arange(1 << RANK_COUNT) >> np.arange(RANK_COUNT)[:, None] & 1).astype(np.int8)
    cards = {card for hands in ranges for card in hands.ravel().tolist()}
    spare = in_set[[card // 4 for card in cards]].sum(axis=0)
    for hands in ranges:
        spare -= in_set[np.unique(hands >> 2, axis=0)].sum(axis=1, dtype=np.int8).min(axis=0)
    return bool(np.min(spare) < 0)


def _too_few_cards(ranges: list[list[int]]) -> bool:
    """Whether some group of the players has fewer cards to draw on than it needs."""
    groups = [(0, 0)]
    for hands in ranges:
        cards = reduce(or_, hands)
        groups += [(pool | cards, needed + hands[0].bit_count()) for pool, needed in groups]
    return any(pool.bit_count() < needed for pool, needed in groups)


class _Search:
    def __init__(self) -> None:
        self.tried = 0
        self.dead_ends: set[tuple[int, int]] = set()

    def may_deal(self, ranges: list[list[int]], used: int) -> bool:
        if not ranges or self.tried > _MOST_HANDS_TRIED:
            return True
        if (len(ranges), used) in self.dead_ends:
            return False
        self.tried += sum(map(len, ranges))
        live = [[hand for hand in hands if not hand & used] for hands in ranges]
        if all(live) and any(self.may_deal(live[1:], used | hand) for hand in live[0]):
            return True
        self.dead_ends.add((len(ranges), used))
        return False
