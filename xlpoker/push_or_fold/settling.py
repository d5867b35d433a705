"""Settles the hands at the edge of each range.

Regret matching soon finds ranges that cost little, but its average still mixes hands that have a clear best play. From
there each hand is moved along its own gain, by a step that grows while the direction holds and shrinks when it turns.
"""

import numpy as np

from xlpoker.maths.seeded import Floats

_FIRST_STEP = 0.2
_GROWTH, _SHRINKAGE = 1.13, 0.55
_LONGEST_MOVE = 0.2


class Settler:
    def __init__(self, strategy: Floats, indifference: Floats) -> None:
        """A hand that gains or loses less than `indifference` is drawn towards a mix, which damps any circling."""
        self.current = strategy.copy()
        self._indifference = indifference
        self._steps = np.full(strategy.shape, _FIRST_STEP)
        self._moves = np.zeros(strategy.shape)
        self._pulls: Floats | None = None

    def learn(self, gains: Floats) -> None:
        pulls = gains - self._indifference * (2 * self.current - 1)
        expected = pulls if self._pulls is None else 2 * pulls - self._pulls
        moved = (self.current + (self._steps * expected).clip(-_LONGEST_MOVE, _LONGEST_MOVE)).clip(0, 1)
        moves = moved - self.current
        turns = moves * self._moves
        self._steps *= np.where(turns > 0, _GROWTH, np.where(turns < 0, _SHRINKAGE, 1))
        # A longer step would overshoot the mix.
        self._steps = np.minimum(self._steps, 0.25 / self._indifference)
        self.current, self._moves, self._pulls = moved, moves, pulls
