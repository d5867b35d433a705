"""Sample paths of a Brownian motion, drawn exactly at evenly spaced moments."""

import math

from xlpoker.maths.normal import two_sided_z
from xlpoker.registry.cells import Table

STEPS = 100
RUNS = 1000
BANDS = (0.7, 0.95)


def path_table(winrate: float, stdev: float, periods: float, paths: int, seed: int) -> Table:
    header = ["Period", "Expected"]
    header += [f"{band:.0%} {side}" for band in BANDS for side in ("low", "high")]
    header += [f"Best of {RUNS:,}", f"Worst of {RUNS:,}", *(f"Path {number + 1}" for number in range(paths))]
    edges = [sign * two_sided_z(band) for band in BANDS for sign in (-1, 1)]
    final_stdev = stdev * math.sqrt(periods)
    rows: Table = [list(header)]
    for step, lucks in enumerate(luck_by_step(paths, seed)):
        period = periods * step / STEPS
        expected = winrate * period + 0.0  # never -0.0
        bands = [expected + edge * stdev * math.sqrt(period) for edge in edges]
        rows.append([period, expected, *bands, *(expected + luck * final_stdev for luck in lucks)])
    return rows


def luck_by_step(paths: int, seed: int) -> list[list[float]]:
    """For each step from 0, how far the best run, the worst and each path are above expectation.

    The unit is the deviation of the final result, so the same numbers serve any win rate, deviation and length.
    """
    import numpy as np

    from xlpoker.maths.seeded import RandomStream

    luck = np.zeros((RUNS, STEPS + 1))
    luck[:, 1:] = np.cumsum(RandomStream(seed).normal(RUNS, STEPS), axis=1) / math.sqrt(STEPS)
    shown = [int(luck[:, -1].argmax()), int(luck[:, -1].argmin()), *range(paths)]
    by_step: list[list[float]] = luck[shown].T.tolist()
    return by_step
