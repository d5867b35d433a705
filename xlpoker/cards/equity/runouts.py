"""Groups the cards to come into classes on which every hand has one strength.

Without flushes only the rank pattern matters: 6,188 classes stand for 2.6 million boards. The boards with three or
more of a suit are then counted again, by their ranks in that suit and the pattern of the rest, to correct for flushes.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import Indices, subsets
from xlpoker.cards.equity.setup import FULL_BOARD
from xlpoker.cards.evaluator.batch import FLUSH_BOARD
from xlpoker.cards.evaluator.patterns import (
    RANK_COUNT,
    add_ranks,
    pattern_count,
    pattern_of,
    pattern_ranks,
    patterns_of,
)

# [times, cards left]. Two hands that can't be dealt together may leave fewer than none: those wrap to the zeros.
_CHOOSE = np.array([[comb(left, times) for left in range(5)] + [0] * 4 for times in range(FULL_BOARD + 1)], np.int16)


class SuitedRunouts(NamedTuple):
    """The runouts with a given number of cards of one suit, as a grid of those cards by the pattern of the rest."""

    board_suited: int
    """How many of the full board's cards have the suit."""
    masks: Indices
    """The full board's ranks in the suit, for each row."""
    rest_size: int
    rests: Indices
    """The pattern of the other cards to come, for each column."""
    runouts: Indices
    """The pattern of all the cards to come, for each row and column."""


class Runouts:
    """The cards that can still come to a board."""

    def __init__(self, board: Sequence[int], gone: Iterable[int]) -> None:
        self.to_come = FULL_BOARD - len(board)
        self.shown, self.left = [0] * 4, [(1 << RANK_COUNT) - 1] * 4
        """For each suit, a mask of ranks."""
        for card in board:
            self.shown[card % 4] |= 1 << card // 4
        for card in (*board, *gone):
            self.left[card % 4] &= ~(1 << card // 4)
        self._in_deck = (np.array(self.left)[:, None] >> np.arange(RANK_COUNT) & 1).astype(np.int8)
        self.ranks_left: NDArray[np.int8] = self._in_deck.sum(axis=0, dtype=np.int8)
        self.full_patterns: Indices = joined(len(board), self.to_come)[pattern_of(board)]
        """The full board's pattern, for each pattern of the cards to come."""
        self.flush_suits = [suit for suit in range(4) if self.shown[suit].bit_count() + self.to_come >= FLUSH_BOARD]

    def other_ranks_left(self, suit: int) -> NDArray[np.int8]:
        others: NDArray[np.int8] = self.ranks_left - self._in_deck[suit]
        return others

    def suited(self, suit: int, fewest: int, at_once: int = sys.maxsize) -> Iterator[SuitedRunouts]:
        """The runouts that give the board at least `fewest` cards of the suit, about `at_once` classes at a time."""
        shown, left = self.shown[suit], self.left[suit]
        smallest = max(0, max(fewest, FLUSH_BOARD) - shown.bit_count())
        for size in range(smallest, min(self.to_come, left.bit_count()) + 1):
            masks, patterns = suited_sets(left, size)
            rest_size = self.to_come - size
            (possible,) = ways(choices(self.other_ranks_left(suit), rest_size), rest_size).nonzero()
            step = max(1, at_once // len(masks))
            for start in range(0, len(possible), step):
                rests = possible[start : start + step]
                runouts = joined(size, rest_size)[patterns[:, None], rests]
                yield SuitedRunouts(shown.bit_count() + size, masks | shown, rest_size, rests, runouts)


@cache
def joined(first: int, second: int) -> Indices:
    """[pattern of `first` cards, pattern of `second`]: the pattern of them all."""
    if first < second:
        return joined(second, first).T
    return add_ranks(np.arange(pattern_count(first), dtype=np.intp)[:, None], first, pattern_ranks(second))


@cache
def _factors(size: int) -> Indices:
    """[place, pattern]: 13 × times + rank at each rank's last place, and a factor of 1 elsewhere."""
    ranks = pattern_ranks(size)
    times = (ranks[:, None] == ranks).sum(axis=0, dtype=np.intp)
    times[:-1] *= ranks[:-1] != ranks[1:]
    factors: Indices = times * RANK_COUNT + ranks
    return factors


def choices(left: NDArray[np.integer], size: int) -> NDArray[np.int16]:
    """For `ways`. The first axis of `left` is the rank, and any others carry through."""
    return _CHOOSE[: size + 1].take(left, axis=1).reshape(-1, *left.shape[1:])


def ways(choose: NDArray[np.int16], size: int, patterns: Indices | slice = slice(None)) -> NDArray[np.int16]:
    """How many sets of cards make each pattern."""
    if size == 0:
        return choose[:1]
    first, *others = _factors(size)[:, patterns]
    product: NDArray[np.int16] = choose.take(first, axis=0)
    for factor in others:
        product *= choose.take(factor, axis=0)
    return product


@lru_cache(maxsize=256)
def suited_sets(mask: int, size: int) -> tuple[Indices, Indices]:
    """The mask and the pattern of each way to pick `size` of the ranks in a mask."""
    ranks = np.array([rank for rank in range(RANK_COUNT) if mask >> rank & 1], np.intp)
    picked = ranks[subsets(len(ranks), size)]
    return (1 << picked).sum(axis=0, dtype=np.intp), patterns_of(picked)
