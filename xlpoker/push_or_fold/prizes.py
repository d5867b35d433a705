"""Malmuth–Harville prize equity for every outcome of a hand at once.

This is the race of clocks that `maths.harville_race` explains. Only the stacks at the table differ between outcomes,
so the players elsewhere are summed once. It needs seven digits where that needs twelve, and uses no `exp` or `log`,
which round differently from one processor to the next.
"""

import math
from collections.abc import Sequence

import numpy as np

from xlpoker.maths.seeded import Floats

_FIRST_RINGS = 1e-4  # all chips × time, below which the integrand is as good as proportional to time
_SURELY_RUNG = 25.0  # stack × time
_NEGLIGIBLE = 1e-12
_NUMBERS_AT_ONCE = 100_000
_SQUARINGS = 10


def prize_equities(stacks: Floats, others: Sequence[float], prizes: Sequence[float]) -> Floats:
    """[outcome, seat], as `stacks` is. A seat without chips gets 0, since its place depends on the hand."""
    seats = stacks.shape[1]
    chips = math.fsum([*stacks[0], *others])
    if not any(prizes[1:]):
        return prizes[0] * stacks / chips
    step = 1 / math.sqrt(3 + len(prizes))
    growth = 1 / float(_silent(np.array(step)))
    times = [_FIRST_RINGS / chips]
    last = _SURELY_RUNG / stacks[stacks > 0].min()
    while times[-1] < last:
        times.append(times[-1] * growth)
    expected = _expected_prizes(np.array(times), others, prizes, seats)
    expected = expected[:, expected[0] > _NEGLIGIBLE * prizes[0]]
    expected[:, 0] *= growth / (growth - 1)  # Adds all earlier times, as a geometric series.
    sizes, size_of = np.unique(stacks.ravel(), return_inverse=True)
    rates = sizes[:, None] * times[: expected.shape[1]]
    silent = _silent(rates)
    density = step * rates * silent
    equities = np.empty_like(stacks)
    batch = max(1, _NUMBERS_AT_ONCE // expected.size)
    for start in range(0, len(stacks), batch):
        rows = size_of.reshape(stacks.shape)[start : start + batch].T
        equities[start : start + batch] = (density[rows] * _prize_if_ringing(silent[rows], expected)).sum(axis=2).T
    return equities


def _silent(rates: Floats) -> Floats:
    """e to the power of −rates."""
    small = np.minimum(rates, 2 * _SURELY_RUNG) / (1 << _SQUARINGS)
    result: Floats = 1 - small * (1 - small / 2 * (1 - small / 3 * (1 - small / 4 * (1 - small / 5))))
    for _ in range(_SQUARINGS):
        result = result * result
    return result


def _expected_prizes(times: Floats, others: Sequence[float], prizes: Sequence[float], seats: int) -> Floats:
    """[k, time]: the prize for ringing then, if k seats at the table have rung before."""
    rung = np.zeros((min(len(prizes), len(others) + 1), len(times)))
    rung[0] = 1
    for count, silent in enumerate(_silent(np.array(others)[:, None] * times), 2):
        reached = rung[:count]
        one_more = reached[:-1] * (1 - silent)
        reached *= silent
        reached[1:] += one_more
    padded = np.array([*prizes, *[0.0] * (seats + len(rung))])
    return np.stack([(rung * padded[k : k + len(rung), None]).sum(axis=0) for k in range(min(seats, len(prizes)))])


def _prize_if_ringing(silent: Floats, expected: Floats) -> Floats:
    """[seat, outcome, time], as `silent` is: the prize that a seat expects if it rings at that time."""
    seats, places = len(silent), len(expected)
    rung = 1 - silent
    # earlier[i][k] is the chance that k of the seats before i have rung.
    earlier = [np.ones((1, *silent.shape[1:]))]
    for i in range(seats - 1):
        chances = np.zeros((min(i + 2, places), *silent.shape[1:]))
        np.multiply(earlier[i], silent[i], out=chances[: i + 1])
        chances[1:] += earlier[i][: len(chances) - 1] * rung[i]
        earlier.append(chances)
    # prize[k] is what seat i expects, over the seats after it, if k of those before it have rung.
    prize = np.repeat(expected[:, None], silent.shape[1], axis=1)
    result = np.empty_like(silent)
    for i in reversed(range(seats)):
        result[i] = (earlier[i] * prize).sum(axis=0)
        one_place_down = prize[1:] * rung[i]
        prize = prize[:i] * silent[i]
        prize[: len(one_place_down)] += one_place_down
    return result
