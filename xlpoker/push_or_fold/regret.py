"""Predictive regret matching for many two-way choices at once."""

import numpy as np

from xlpoker.maths.seeded import Floats

# After this the steps shrink, which settles the tables that would otherwise go round in circles.
_GROWING_ROUNDS = 40


class RegretMatcher:
    """Each choice leans to the action that it regrets not having taken, counting the latest lesson twice.

    Regrets never fall below 0, and later rounds weigh more, so that early mistakes fade fast.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.current = np.full(shape, 0.5)
        """The chance of going all-in."""
        self.average = self.current.copy()
        self._push, self._fold = np.zeros((2, *shape))
        self._rounds, self._weight = 0, 0.0

    def learn(self, gains: Floats) -> None:
        """Take in what going all-in gains over folding, against the current play of the others."""
        self._rounds += 1
        gains = gains * min(self._rounds, _GROWING_ROUNDS)
        fold = -self.current * gains
        push = gains + fold
        self._push = np.maximum(self._push + push, 0)
        self._fold = np.maximum(self._fold + fold, 0)
        push, fold = np.maximum(self._push + push, 0), np.maximum(self._fold + fold, 0)
        total = push + fold
        self.current = np.divide(push, total, out=self.current.copy(), where=total > 0)
        weight = float(self._rounds**5)
        self._weight += weight
        self.average += (self.current - self.average) * (weight / self._weight)
