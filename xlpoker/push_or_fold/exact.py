"""Matrix products that are the same, to the last bit, on every machine.

Each BLAS adds a product's terms in an order of its own, and a solver that repeats its steps would blow the difference
up into other ranges. So both factors are first rounded to so few bits that no sum of their products needs rounding.
"""

import math

import numpy as np

from xlpoker.maths.seeded import Floats

_BITS_IN_A_FLOAT = 53


def rounded(values: Floats, terms: int) -> Floats:
    """A factor, ready for a product that sums this many terms. It keeps about seven digits of its largest entry."""
    bits = (_BITS_IN_A_FLOAT - terms.bit_length()) // 2
    _, exponent = math.frexp(max(values.max(initial=0.0), -values.min(initial=0.0)))
    # Adding a number this large pushes the unwanted bits off the end.
    large = math.ldexp(1.5, exponent - bits + _BITS_IN_A_FLOAT - 1)
    result = values + large
    result -= large
    return result


def right_factor(values: Floats) -> Floats:
    return rounded(np.ascontiguousarray(values, np.float64), len(values))


def product(left: Floats, right: Floats) -> Floats:
    """`right` must come from `right_factor`, which is done once for a table that is used often."""
    return rounded(left, len(right)) @ right
