"""Malmuth–Harville equities for a large field, or for many outcomes of a hand, as one integral and without sampling.

Give each player a clock that rings after an exponential time, at a rate equal to their stack. The order in which
the clocks ring has exactly the model's distribution. So a player's equity is the integral over t of the density
of ringing at t, times the prize expected from the number of other clocks that have rung by then.

The integral is taken by the trapezoid rule in ln t. Given the order, the k-th ring comes at a Gamma(k) time
multiplied by an independent factor. By Poisson summation, a step h therefore gets the chance of every order right
to a relative 2·Σ |Γ(k + 2πim/h)|/Γ(k) over m ≥ 1, whatever the stacks. `step_for` keeps that below 1e-14.

The push-or-fold solver needs the same bits on every processor, so numpy's `exp` and `log` are not used.
Importing this module imports numpy.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from xlpoker.maths.seeded import LN_2, Floats

_NEGLIGIBLE = 1e-18
_FIRST_OCTAVE = -26  # Below 2 to this power of all chips × time, the integrand is as good as proportional to time.
_SURELY_RUNG = 50  # stack × time
_HIGHEST_OCTAVE = 8  # of stack × time, past which a clock is no likelier to have rung
_SERIES_TERMS = 14
_MOST_TIMES_AT_ONCE = 128
_MOST_NUMBERS_AT_ONCE = 4_000_000
_NUMBERS_IN_CACHE = 300_000


def step_for(places: int) -> float:
    """A whole number of steps doubles the time."""
    return LN_2 / math.ceil(LN_2 * math.sqrt(20 + 2 * places))


def race_equities(
    outcomes: Sequence[Sequence[float]] | Floats, prizes: Sequence[float], others: Sequence[float] = ()
) -> Floats:
    """[outcome, seat], as the stacks in `outcomes` are. A seat without chips gets 0, and takes no place.

    `others` are the stacks of further players, the same in every outcome. Prizes don't rise.
    """
    stacks = np.array(outcomes, np.float64).T
    chips = math.fsum([*stacks[:, 0], *others])
    if not any(prizes[1:]):
        return prizes[0] * (stacks.T / chips)
    step, first_octave = step_for(len(prizes)), _FIRST_OCTAVE - math.frexp(chips)[1]
    sizes, size_of = np.unique(stacks.ravel(), return_inverse=True)
    size_of = size_of.reshape(stacks.shape)
    equities, done = np.zeros(stacks.shape), 0
    while True:
        ticks = np.arange(done, done + _MOST_TIMES_AT_ONCE)
        rates = _rates(sizes, ticks, step, first_octave)
        ticks = ticks[rates[sizes > 0][0] < _SURELY_RUNG]
        running = (rates[:, 0] < _SURELY_RUNG)[size_of].any(axis=1)
        prizes_left = prizes[len(stacks) - int(running.sum()) :]
        if not len(ticks) or not prizes_left:
            break
        silent, rung = _chances(rates[:, : len(ticks)])
        rows = size_of[running]
        times, places = _batch_size(rung[rows.max(axis=1)], min(len(prizes_left), len(rows)))
        expected = _expected_prizes(_rates(np.array(others), ticks[:times], step, first_octave), prizes_left, places)
        density = step * rates[:, :times] * silent[:, :times]
        if not done:
            density[:, 0] /= _chances(np.array(step))[1]  # Adds all earlier times, as a geometric series.
        still_open, width = 0.0, max(1, _NUMBERS_IN_CACHE // (len(rows) * expected.size))
        for start in range(0, rows.shape[1], width):
            some = rows[:, start : start + width]
            prize, at_stake = _prize_if_ringing(silent[some, :times], rung[some, :times], expected)
            equities[running, start : start + width] += (density[some] * prize).sum(axis=2)
            still_open = max(still_open, at_stake)
        done += times
        if still_open < _NEGLIGIBLE * prizes[0]:
            break
    return equities.T


def _rates(stacks: Floats, ticks: NDArray[np.int_], step: float, first_octave: int) -> Floats:
    """[stack, tick]: stack × time, with the powers of two kept apart, since the time alone may not fit a float."""
    octaves, steps = np.divmod(ticks, round(LN_2 / step))
    mantissas, exponents = np.frexp(stacks[:, None])
    powers = np.minimum(exponents + octaves + first_octave, _HIGHEST_OCTAVE).astype(np.intc)
    rates: Floats = np.ldexp(mantissas / _chances(step * steps)[0], powers)
    return rates


def _chances(rates: Floats) -> tuple[Floats, Floats]:
    """That a clock is silent, e to the power of −rates, and that it has rung, each to full precision."""
    halvings = np.rint(rates / LN_2)
    rest, rung = rates - halvings * LN_2, np.zeros_like(rates)
    for term in range(_SERIES_TERMS, 0, -1):
        rung = rest / term * (1 - rung)
    silent = np.ldexp(1 - rung, -halvings.astype(np.intc))
    return silent, np.where(halvings > 0, 1 - silent, rung)


def _batch_size(rung: Floats, most_places: int) -> tuple[int, int]:
    """How many times to take at once within the memory allowed, and how many places can be filled by the last."""
    mean = rung.sum(axis=0)
    # A Chernoff bound: more clocks than this have rung with a chance below 1e-17.
    places = np.minimum(most_places, np.ceil(mean + 9 * np.sqrt(mean) + 12))
    numbers = len(rung) * places * np.arange(1, len(places) + 1)
    times = max(1, int(np.count_nonzero(numbers <= _MOST_NUMBERS_AT_ONCE)))
    return times, int(places[times - 1])


def _with_one_more(counts: Floats, silent: Floats, rung: Floats, most: int) -> Floats:
    """From the chance of each number of rings, along the first axis: the same with one more clock."""
    more = np.zeros((min(len(counts) + 1, most), *silent.shape))
    np.multiply(counts, silent, out=more[: len(counts)])
    more[1:] += counts[: len(more) - 1] * rung
    return more


def _expected_prizes(others: Floats, prizes: Sequence[float], places: int) -> Floats:
    """[k, time], from the others' rates: the prize for ringing then, if k seats have rung before."""
    counts = np.ones((1, others.shape[1]))
    for silent, rung in zip(*_chances(others), strict=True):
        counts = _with_one_more(counts, silent, rung, len(prizes))
    padded = np.array([*prizes, *[0.0] * len(counts)])
    return np.stack([(counts * padded[k : k + len(counts), None]).sum(axis=0) for k in range(places)])


def _prize_if_ringing(silent: Floats, rung: Floats, expected: Floats) -> tuple[Floats, float]:
    """[seat, outcome, time], as `silent` is: the prize that a seat expects if it rings then. And the most still open.

    Only positive terms are added, so a tiny stack's equity is as precise as a large one's.
    """
    # earlier[i][k] is the chance that k of the seats before i have rung.
    earlier = [np.ones((1, *silent.shape[1:]))]
    for i in range(len(silent)):
        earlier.append(_with_one_more(earlier[i], silent[i], rung[i], len(expected)))
    still_open = float((earlier.pop()[:, :, -1] * expected[:, -1:]).sum(axis=0).max())
    # prize[k] is what seat i expects, over the seats after it, if k of those before it have rung.
    prize = np.repeat(expected[:, None], silent.shape[1], axis=1)
    result = np.empty_like(silent)
    for i in reversed(range(len(silent))):
        result[i] = (earlier[i] * prize).sum(axis=0)
        one_place_down = prize[1:] * rung[i]
        prize = prize[:i]
        prize *= silent[i]
        prize[: len(one_place_down)] += one_place_down
    return result, still_open
