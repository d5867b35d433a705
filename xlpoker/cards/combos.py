"""The 1,326 two-card combinations as arrays. A range is one weight for each."""

from collections.abc import Iterable
from functools import lru_cache
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.deck import DECK_SIZE

Weights: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
"""Whatever indexes an array is an intp, which has only 32 bits in Pyodide. Counts need a dtype of their own."""

HIGH_CARD, LOW_CARD = np.tril_indices(DECK_SIZE, -1)
"""Each combination's two cards, in the order of `deck.combo_index`."""

COMBO_CARDS: Indices = np.stack([HIGH_CARD, LOW_CARD], axis=1).astype(np.intp)

COMBO_OF: Indices = np.zeros((DECK_SIZE, DECK_SIZE), np.intp)
"""The combination of two different cards, in either order."""
COMBO_OF[HIGH_CARD, LOW_CARD] = COMBO_OF[LOW_CARD, HIGH_CARD] = np.arange(len(HIGH_CARD))

CARD_BITS = np.uint64(1) << np.arange(DECK_SIZE, dtype=np.uint64)
COMBO_BITS = CARD_BITS[HIGH_CARD] | CARD_BITS[LOW_CARD]


def card_bits(cards: Iterable[int]) -> np.uint64:
    return np.uint64(sum(1 << card for card in set(cards)))


def unblocked(cards: Iterable[int]) -> NDArray[np.bool_]:
    """For each combination, whether it holds none of these cards."""
    free: NDArray[np.bool_] = (COMBO_BITS & card_bits(cards)) == 0
    return free


@lru_cache(maxsize=64)
def subsets(count: int, size: int) -> NDArray[np.int8]:
    """[place, subset]: every way to pick `size` of the numbers below `count`, each rising."""
    if size > count:
        return np.zeros((size, 0), np.int8)
    picks = np.zeros((0, 1), np.int8)
    for picked in range(size):
        # The subsets below any number come first, so each longer one is one of those and a new top.
        lengths = [comb(top, picked) for top in range(count)]
        lower = np.concatenate([picks[:, :length] for length in lengths], axis=1)
        picks = np.vstack([lower, np.repeat(np.arange(count, dtype=np.int8), lengths)])
    return picks


def distinct(values: Indices) -> tuple[Indices, Indices]:
    """The different values among small whole numbers, rising, and where each value stands among them."""
    (found,) = np.bincount(values).nonzero()
    return found, found.searchsorted(values)
