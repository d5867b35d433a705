"""Numbers every runout so that neighbours play alike: flush boards first, by suit, and then by rank pattern.

One runout from each short stretch of that order is a far steadier sample than as many drawn freely. Before the flop
there are millions, so they are worked out from their numbers and never listed.
"""

from collections.abc import Sequence

import numpy as np

from xlpoker.cards.combos import Indices
from xlpoker.cards.equity.setup import FULL_BOARD
from xlpoker.cards.evaluator.batch import FLUSH_BOARD
from xlpoker.cards.evaluator.patterns import RANK_COUNT, pattern_ranks

_NO_FLUSH = 8
_KINDS = _NO_FLUSH + 1
_SAME_RANK = 16


class RunoutOrder:
    def __init__(self, board: Sequence[int], unseen: Sequence[int]) -> None:
        size = FULL_BOARD - len(board)
        self._ranks = pattern_ranks(size)
        suits = np.arange(4**size, dtype=np.intp) >> 2 * np.arange(size, dtype=np.intp)[:, None] & 3
        kinds = _flush_kinds(board, suits)
        self._suits = suits = suits[:, kinds.argsort(kind="stable")]

        # What suits a pattern can take depends only on the suits left at each place, and on which ranks repeat.
        left = np.zeros(RANK_COUNT, np.intp)
        for card in unseen:
            left[card >> 2] |= 1 << (card & 3)
        places = left[self._ranks]
        places[1:] += _SAME_RANK * (self._ranks[1:] == self._ranks[:-1])
        codes = (places << 5 * np.arange(size, dtype=np.intp)[:, None]).sum(axis=0)
        _, examples, sort_of = np.unique(codes, return_index=True, return_inverse=True)
        fits = np.ones((len(examples), suits.shape[1]), bool)
        states = np.arange(2 * _SAME_RANK)[:, None]
        for place in range(size):
            allowed = (states >> suits[place] & 1 == 1) & ((states < _SAME_RANK) | (suits[place] > suits[place - 1]))
            fits &= allowed[places[place, examples]]
        sorts, self._fitting = fits.nonzero()
        counts = np.bincount(sorts * _KINDS + np.sort(kinds)[self._fitting], None, len(fits) * _KINDS)

        # A stretch is the runouts of one kind and one pattern.
        by_kind = (sort_of * _KINDS + np.arange(_KINDS)[:, None]).ravel()
        (stretches,) = counts[by_kind].nonzero()
        self._patterns = stretches % len(sort_of)
        self._ends = np.cumsum(counts[by_kind[stretches]])
        self._shifts = np.cumsum(counts)[by_kind[stretches]] - self._ends
        self.count = int(self._ends[-1])

    def cards(self, numbers: Indices) -> Indices:
        """[card to come, runout]."""
        stretches = self._ends.searchsorted(numbers, "right")
        suits = self._suits.take(self._fitting.take(numbers + self._shifts.take(stretches)), axis=1)
        cards: Indices = 4 * self._ranks.take(self._patterns.take(stretches), axis=1) + suits
        return cards


def _flush_kinds(board: Sequence[int], suits: Indices) -> Indices:
    """For each column of suits to come: twice the flush suit, and one more where a single card makes a flush."""
    kinds = np.full(suits.shape[1], _NO_FLUSH, np.intp)
    for suit in range(4):
        count = (suits == suit).sum(axis=0) + sum(card & 3 == suit for card in board)
        kinds[count >= FLUSH_BOARD] = 2 * suit
        kinds += count > FLUSH_BOARD
    return kinds
