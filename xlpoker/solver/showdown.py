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
from xlpoker.solver.scratch import Scratch
from xlpoker.solver.tree import Cells, Payoffs

_LISTS = 1 + DECK_SIZE
_PLACES = CLASS_COUNT + 2
"""In a list: one for each strength, counting 0, and the lowest for chips won regardless."""


def _lists_of(combos: Indices) -> Indices:
    """[3, hand]: the list of all hands, and those of the hand's two cards."""
    return np.vstack([np.zeros(len(combos), np.intp), 1 + COMBO_CARDS[combos].T])


class Showdown:
    def __init__(self, own: Indices, other: Indices, strengths: Indices, payoffs: Payoffs, scratch: Scratch) -> None:
        """`strengths` is [runout, combination]. Hands that are in both `own` and `other` come first."""
        self.opponent_rows, runouts, rows = payoffs.opponents, len(strengths), len(payoffs.rows)
        self.shared = np.count_nonzero(own[: len(other)] == other[: len(own)])
        self.halves = payoffs.chips[:, :, None, None] / 2  # A tie counts once and a win twice.
        runout = np.arange(runouts, dtype=np.intp)[:, None]
        # A key sorts by runout, then by list, then by strength.
        own_keys, other_keys = (
            (runout * _LISTS + _lists_of(hands)[:, None]) * _PLACES + 1 + strengths[:, hands] for hands in (own, other)
        )
        keys = np.stack([other_keys, other_keys - other_keys % _PLACES], axis=-1).transpose(1, 0, 2, 3).ravel()
        order = keys.argsort(kind="stable")
        entries = 6 * len(other)  # Each hand is in three lists, with what is at stake and with what is won regardless.
        sources = (order // entries * 2 * len(other) + order % (2 * len(other))).reshape(runouts, entries)

        # np.cumsum adds one number at a time. So the lists are cut into pieces, which are summed side by side.
        length = max(2, math.isqrt(rows * runouts * entries // 150))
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

        # With the rows last, one look-up fetches a hand's number for all of them.
        self.terms = scratch.array("terms", (3, rows, runouts, len(other)))
        self.by_hand = scratch.array("few", (runouts * len(other), 2 * rows))
        self.sums = scratch.array("many", (*self.sources.shape, rows))
        self.at_bounds = scratch.array("few", (*self.bounds.shape, rows))
        self.by_list = scratch.array("many", (*self.look_ups.shape, rows))
        self.result = scratch.array("few", (rows, runouts, len(own)))
        self.steps = list(pairwise(self.sums))

    def values(self, reach: Cells) -> Cells:
        """[row of the payoffs, runout, hand], from the opponent's reach."""
        # Without "clip", take would work in a new array after all.
        terms, rows = reach.take(self.opponent_rows, 0, self.terms, "clip"), len(self.result)
        terms *= self.halves
        at_stake, regardless = terms[0], terms[1]
        regardless += terms[2]
        self.by_hand[...] = terms[:2].reshape(2 * rows, -1).T
        sums = self.by_hand.reshape(-1, rows).take(self.sources, 0, self.sums, "clip")
        sums[0, :, 1:] += np.add.accumulate(np.add.reduce(sums)[:, :-1], axis=1)
        for before, after in self.steps:
            after += before

        found = sums.reshape(-1, rows).take(self.bounds, 0, self.at_bounds, "clip")
        beaten, start = found[0], found[2]
        beaten += found[1]
        beaten -= start
        beaten -= start
        by_list = beaten.take(self.look_ups, 0, self.by_list, "clip")
        won = by_list[0]
        won -= by_list[1]
        won -= by_list[2]
        self.result[...] = won.transpose(2, 0, 1)
        # The opponent's copy of the very same hand was taken away twice.
        at_stake += regardless
        at_stake += regardless
        self.result[..., : self.shared] += at_stake[..., : self.shared]
        return self.result
