"""What each hand wins against a whole range, in time that grows only with the number of hands.

The opponent's hands are listed from weakest to strongest, once in all and once for each card that they hold. In a
running sum down those lists, a hand finds the weight that it beats in the first, and takes away what it beats in the
lists of its own two cards. Chips that it wins whatever its strength count as hands that are weaker than any.

No matrix product is used. Each machine adds one up in its own order, which the solver would blow up into other
strategies, and xlwings Lite has no fast one.
"""

import math
from itertools import pairwise

import numpy as np

from xlpoker.cards.combos import COMBO_CARDS, Indices
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.evaluator import CLASS_COUNT
from xlpoker.solver.tree import Cells, Payoffs

_LISTS = 1 + DECK_SIZE
_PLACES = CLASS_COUNT + 2
"""In a list: one for each strength, one for hands that a runout blocks, and the lowest for chips won regardless."""


def _lists_of(combos: Indices) -> Indices:
    """[3, hand]: the list of all hands, and those of the hand's two cards."""
    return np.vstack([np.zeros(len(combos), np.intp), 1 + COMBO_CARDS[combos].T])


class Showdown:
    def __init__(self, own: Indices, other: Indices, strengths: Indices, shared: int, rows: int) -> None:
        """`strengths` is [runout, combination]. The first `shared` hands are the same in `own` and `other`."""
        self.shared, runouts = shared, len(strengths)
        runout = np.arange(runouts, dtype=np.intp)[:, None]
        # A key sorts by runout, then by list, then by strength.
        own_keys, other_keys = (
            (runout * _LISTS + _lists_of(hands)[:, None]) * _PLACES + 1 + strengths[:, hands] for hands in (own, other)
        )
        keys = np.stack([other_keys, other_keys - other_keys % _PLACES], axis=-1).transpose(1, 0, 2, 3).ravel()
        order = keys.argsort(kind="stable")
        entries = 6 * len(other)
        sources = (order // entries * 2 * len(other) + order % (2 * len(other))).reshape(runouts, entries)

        # np.cumsum adds one number at a time. So the lists are cut into pieces, which are summed side by side.
        length = max(2, min(32, math.isqrt(rows * runouts * entries // 200)))
        pieces = entries // length + 1
        padded = np.zeros((runouts, pieces * length), np.intp)
        padded[:, 1 : entries + 1] = sources  # Only differences are used, so the first entry may be anything.
        self.sources = np.ascontiguousarray(padded.reshape(runouts, pieces, length).transpose(2, 0, 1))

        # Hands of one strength share a look-up in each list.
        wanted, look_ups = np.unique(own_keys, return_inverse=True)
        self.look_ups = look_ups.reshape(own_keys.shape)
        on = wanted // (_LISTS * _PLACES)
        places = keys[order].searchsorted([wanted, wanted + 1, wanted - wanted % _PLACES]) - on * entries
        self.bounds = (places % length * runouts + on) * pieces + places // length
        """[3, look-up]: where the running sum reaches the ties, where it has passed them, and where the list starts."""

    def values(self, payoffs: Payoffs, reach: Cells) -> Cells:
        """[row of `payoffs`, runout, hand], from how often each of the opponent's hands gets to each of their rows."""
        rows = len(payoffs.rows)
        terms = reach.take(payoffs.terms, axis=0)
        terms *= payoffs.chips[:, :, None, None] / 2
        terms[1] += terms[2]
        by_hand = np.ascontiguousarray(terms[:2].reshape(2 * rows, -1).T)
        sums = by_hand.reshape(-1, rows).take(self.sources, axis=0)
        for before, after in pairwise(sums):
            after += before
        sums[:, :, 1:] += sums[-1, :, :-1].cumsum(axis=1)

        ties, past, start = sums.reshape(-1, rows).take(self.bounds, axis=0)
        ties -= start
        past -= start
        ties += past
        won, high, low = ties.take(self.look_ups, axis=0)
        won -= high
        won -= low
        values = np.ascontiguousarray(won.transpose(2, 0, 1))
        # The opponent's copy of the very same hand was taken away twice.
        terms[0] += terms[1]
        terms[0] += terms[1]
        values[..., : self.shared] += terms[0, ..., : self.shared]
        return values
