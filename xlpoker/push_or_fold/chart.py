"""Heads-up for chips at every depth at once. The game is zero-sum, so regret matching is sure to solve it."""

import math
from functools import lru_cache

import numpy as np

from xlpoker.cards.classes import CLASS_COUNT
from xlpoker.maths.seeded import Floats
from xlpoker.push_or_fold.exact import product, right_factor
from xlpoker.push_or_fold.matchups import two_hands
from xlpoker.push_or_fold.regret import RegretMatcher

DEEPEST = 20
_STEPS_IN_A_BLIND = 10
_ROUNDS = 200


@lru_cache(maxsize=16)
def deepest_stacks(ante: float) -> dict[str, list[float]]:
    """For "push" and "call": the deepest stack at which each starting hand does so at least half the time."""
    posted = 1 + ante
    # Up to this stack the big blind is all-in from posting, and the small blind has the price to call with anything.
    any_hand = math.floor(posted * _STEPS_IN_A_BLIND + 1e-9)
    stacks = np.arange(any_hand + 1, DEEPEST * _STEPS_IN_A_BLIND + 1)[:, None] / _STEPS_IN_A_BLIND
    met, lead, _ = two_hands()
    results = right_factor(np.hstack([met, lead]))
    matcher = RegretMatcher((2, len(stacks), CLASS_COUNT))

    def gains(strategy: Floats) -> Floats:
        against = product(strategy.reshape(-1, CLASS_COUNT), results).reshape(2, len(stacks), 2, CLASS_COUNT)
        (shoved, lead_on_shove), (called, lead_on_call) = against.swapaxes(1, 2)
        shoving = (1 - called) * posted + lead_on_call * stacks + (0.5 + ante)
        calling = (lead_on_shove * stacks + shoved * posted) / np.maximum(shoved, 1e-9)
        return np.stack([shoving, calling])

    for _round in range(_ROUNDS):
        matcher.learn(gains(matcher.current))
    push, call = np.where(matcher.average >= 0.5, stacks, any_hand / _STEPS_IN_A_BLIND).max(axis=1).tolist()
    return {"push": push, "call": call}
