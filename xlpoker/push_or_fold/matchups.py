"""How the 169 starting hands meet, two and three at a time, as factors for `exact.product`.

A range is a weight for each starting hand. Two hands' figures are exact. Three hands have 800,000 match-ups with 13
orders each, so their table is packed: a range is described by a few traits, and the table is kept for pairs of traits.
`python -m xlpoker.push_or_fold.make_tables` writes it.
"""

from functools import cache
from importlib.resources import files
from math import comb
from typing import NamedTuple

import numpy as np

from xlpoker.cards.classes import CLASS_COUNT, CLASS_OF, CLASS_SIZES, SIDE
from xlpoker.cards.combos import COMBO_CARDS
from xlpoker.cards.deck import COMBO_COUNT, DECK_SIZE
from xlpoker.cards.equity.preflop import BOARDS, LISTED_COMBOS, stored_table
from xlpoker.maths.seeded import Floats
from xlpoker.push_or_fold.exact import product, right_factor
from xlpoker.push_or_fold.orders import ORDERS

FILE_NAME = "three_hands.npz"
ALL_TRAITS = 40
"""Of a range. A held hand has twice as many."""
DEALT: Floats = CLASS_SIZES / COMBO_COUNT
"""The chance of being dealt each starting hand."""

_HARDLY_DEALT = 1e-3


class TwoHands(NamedTuple):
    """Each is [the range's starting hand, a held starting hand]: a chance for one random opponent."""

    met: Floats
    """That the opponent has that hand."""
    lead: Floats
    """That it has and loses, less that it has and wins."""
    split: Floats


@cache
def two_hands() -> TwoHands:
    wins, splits = stored_table()[:, np.argsort(CLASS_OF[LISTED_COMBOS])].astype(np.int64)
    boards = BOARDS * (splits > 0).astype(np.int64)  # Any two hands that can be dealt together split on some board.
    by_hand, starts = np.argsort(CLASS_OF), np.cumsum(CLASS_SIZES) - CLASS_SIZES
    deals = BOARDS * comb(DECK_SIZE - 2, 2)
    parts = (boards, 2 * wins + splits - boards, splits)
    return TwoHands(*(np.add.reduceat(part[:, by_hand], starts, axis=1).T / deals for part in parts))


def _ranks_held() -> Floats:
    cards = np.zeros((CLASS_COUNT, SIDE))
    np.add.at(cards, (CLASS_OF[:, None], COMBO_CARDS >> 2), 1)
    held: Floats = cards / CLASS_SIZES[:, None]
    return held


RANKS_HELD = _ranks_held()
"""[starting hand, rank]: how many cards of that rank it has."""
DEALT_WITHOUT: Floats = CLASS_SIZES[:, None] * (1 - RANKS_HELD / 4) / comb(DECK_SIZE - 1, 2)
"""[starting hand, rank]: the chance of being dealt that hand when one card of that rank lies elsewhere."""


class ThreeHands:
    """The packed table, cut to its leading traits."""

    def __init__(self, traits: int) -> None:
        held_traits = 2 * traits
        with files("xlpoker.push_or_fold").joinpath(FILE_NAME).open("rb") as file, np.load(file) as stored:
            steps = stored["steps"]
            self._traits = right_factor(stored["traits"][:, :traits] * steps[0])
            self._held = right_factor(stored["held"][:held_traits] * steps[1])
            self._held_by_hand = right_factor(self._held.T)
            orders = stored["orders"][:traits, :traits, :, :held_traits]
            self._orders = right_factor(orders.reshape(traits**2, -1) * steps[2])
            self._board = right_factor(stored["board"][:traits].reshape(traits, -1) * steps[3])

    def mean_payoffs(self, weights: Floats, payoffs: Floats) -> Floats:
        """[showdown, held hand], from `order_weights`. `payoffs` is [showdown, order], the held hand being player 0."""
        lowest, highest = payoffs.min(axis=1, keepdims=True), payoffs.max(axis=1, keepdims=True)
        middle = (lowest + highest) / 2
        totals = product((weights * (payoffs - middle)[:, :, None]).sum(axis=1), self._held)
        deals = product(weights.sum(axis=1), self._held)
        # A hand that the two ranges leave no cards for comes out as noise over noise.
        means: Floats = middle + totals / np.maximum(deals, _HARDLY_DEALT)
        return means.clip(lowest, highest)

    def order_chances(self, weights: Floats, ranges: Floats) -> Floats:
        """[showdown, order], from `order_weights`, where the held hand is from a range."""
        held = product(_scaled(ranges) * DEALT, self._held_by_hand)
        deals = np.maximum((weights * held[:, None]).sum(axis=2), 0) + _HARDLY_DEALT / 1000
        chances: Floats = deals / deals.sum(axis=1, keepdims=True)
        return chances

    def order_weights(self, firsts: Floats, seconds: Floats) -> Floats:
        """[showdown, order, trait of the held hand], of that deal and finish, where 1 is a deal without blockers."""
        first, second = product(_scaled(firsts), self._traits), product(_scaled(seconds), self._traits)
        pairs = (first[:, :, None] * second[:, None]).reshape(len(first), -1)
        return product(pairs, self._orders).reshape(len(first), len(ORDERS[3]), -1)

    def board_effects(self, ranges: Floats) -> Floats:
        """[range, rank, held hand]: how `lead` grows as that rank becomes likelier on the board, for each 100%.

        It is the covariance of the lead with the number of such cards, times the chance of meeting the range.
        """
        return product(product(ranges, self._traits), self._board).reshape(len(ranges), SIDE, CLASS_COUNT)


def _scaled(ranges: Floats) -> Floats:
    scaled: Floats = ranges / (ranges * DEALT).sum(axis=1, keepdims=True)
    return scaled


three_hands = cache(ThreeHands)
