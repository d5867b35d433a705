"""Random draws that are the same, to the last bit, on every platform and numpy version.

numpy promises that of PCG64's raw output, but not of `Generator`'s methods, and `log` and `cos` round differently
from one processor to the next. So everything here is made from the raw bits with +, −, ×, ÷ and square roots.
Importing this module imports numpy: do so inside the call that needs it.
"""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

LN_2 = 0.6931471805599453

_FRACTION_BITS = 52
_LOG_SERIES_TERMS = 11


class RandomStream:
    """A stream of draws. Different seeds, or different numbers after the seed, give independent streams."""

    def __init__(self, seed: int, *branch: int) -> None:
        self._bits = np.random.PCG64(np.random.SeedSequence(seed, spawn_key=branch))
        self._spare_normals: Floats = np.empty(0)

    def uniform(self, *shape: int) -> Floats:
        """Numbers between 0 and 1, never either end. Several calls give the same numbers as one long one."""
        raw = self._bits.random_raw(math.prod(shape))
        whole = (raw >> np.uint64(64 - _FRACTION_BITS)).astype(np.float64)
        return ((whole + 0.5) / float(1 << _FRACTION_BITS)).reshape(shape)

    def normal(self, *shape: int) -> Floats:
        """Standard normal draws, by Marsaglia's polar method. Several calls give the same numbers as one long one."""
        count = math.prod(shape)
        found = self._spare_normals
        while len(found) < count:
            # π/4 of the points fall in the circle, and each gives two draws.
            points = 2 * self.uniform((count - len(found)) * 2 // 3 + 1, 2) - 1
            squared = points[:, 0] * points[:, 0] + points[:, 1] * points[:, 1]
            inside = squared < 1
            scale = np.sqrt(-2 * _log(squared[inside]) / squared[inside])
            found = np.concatenate([found, (points[inside] * scale[:, None]).ravel()])
        self._spare_normals = found[count:].copy()
        return found[:count].reshape(shape)


def _log(values: Floats) -> Floats:
    mantissa, exponent = np.frexp(values)
    low = mantissa < math.sqrt(0.5)
    mantissa = np.where(low, 2 * mantissa, mantissa)
    ratio = (mantissa - 1) / (mantissa + 1)
    squared = ratio * ratio
    series = np.zeros_like(values)
    for term in reversed(range(_LOG_SERIES_TERMS)):
        series = series * squared + 1 / (2 * term + 1)
    logs: Floats = 2 * ratio * series + (exponent - low) * LN_2
    return logs
