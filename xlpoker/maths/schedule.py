"""The payout and finish model of a tournament, and simulated runs through a schedule of them.

Each paid place gets its buy-in back, and the rest of the pool is shared in proportion to 1/place^1.1. The player is
as likely to take one paid place as another, and cashes as often as the ROI requires.

Importing this module imports numpy.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlpoker.maths.events import PAYOUT_SLOPE, RUNS, Event
from xlpoker.maths.seeded import Floats, RandomStream

_KINDS_OF_LUCK = 2**32


class Runs(NamedTuple):
    """One number for each simulated run, in rising order."""

    profits: Floats
    bankrolls_needed: Floats
    """The least that would have paid for every entry."""


class _Luck(RandomStream):
    def for_each_run(self) -> NDArray[np.uint32]:
        """Two whole numbers from each raw draw: several times as quick as `uniform`, and fine enough for any field."""
        return self._bits.random_raw(RUNS // 2).astype("<u8", copy=False).view("<u4")


class _Prizes:
    def __init__(self, events: Sequence[Event]) -> None:
        places = np.arange(1, max(event.paid for event in events) + 1, dtype=np.float64)
        self.weights = places**-PAYOUT_SLOPE
        self._sums = np.cumsum(self.weights)
        self._sums_of_squares = np.cumsum(self.weights**2)

    def per_weight(self, event: Event) -> float:
        """A place's prize is the buy-in plus its weight times this."""
        return event.buy_in * (event.entrants - event.paid) / float(self._sums[event.paid - 1])

    def variance(self, event: Event) -> float:
        above = self.per_weight(event) * float(self._sums[event.paid - 1]) / event.paid
        mean_square = self.per_weight(event) ** 2 * float(self._sums_of_squares[event.paid - 1]) / event.paid
        between_places = max(0.0, mean_square - above**2)
        cash = event.cash_chance
        return cash * between_places + cash * max(0.0, 1 - cash) * (event.buy_in + above) ** 2


def deviation(events: Sequence[Event]) -> float:
    """The exact standard deviation of the schedule's profit."""
    prizes = _Prizes(events)
    return math.sqrt(math.fsum(event.times * prizes.variance(event) for event in events))


@lru_cache(maxsize=8)  # Each cell that INDEXes the table, and each new bankroll, would run it again.
def simulate(events: tuple[Event, ...], seed: int) -> Runs:
    prizes, draws = _Prizes(events), _Luck(seed)
    winnings, needed = np.zeros(RUNS), np.zeros(RUNS)
    spent = 0.0
    for event in _evenly_mixed(events):
        spent += event.cost
        np.maximum(needed, spent - winnings, out=needed)
        luck, cashing = draws.for_each_run(), min(_KINDS_OF_LUCK, round(event.cash_chance * _KINDS_OF_LUCK))
        if cashing:
            cashed = np.flatnonzero(luck <= np.uint32(cashing - 1))
            places = (luck.take(cashed).astype(np.float64) * (event.paid / cashing)).astype(np.intp)
            np.add.at(winnings, cashed, event.buy_in + prizes.per_weight(event) * prizes.weights.take(places))
    return Runs(np.sort(winnings - spent), np.sort(needed))


def _evenly_mixed(events: Sequence[Event]) -> list[Event]:
    """Every entry in the order of play, each row's spread evenly through the schedule."""
    entries = [((i + 0.5) / event.times, event) for event in events for i in range(event.times)]
    return [event for _, event in sorted(entries, key=lambda entry: entry[0])]
