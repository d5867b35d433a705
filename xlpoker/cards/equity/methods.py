"""Chooses the method for a spot, and remembers recent answers."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from math import prod

import numpy as np

from xlpoker.cards.equity import known_hands, listed_deals, sampling, three_ranges, two_ranges
from xlpoker.cards.equity.feasible import surely_undealable
from xlpoker.cards.equity.outcomes import Floats, Showdown, Tally, figures_of, showdown_of, too_light
from xlpoker.cards.equity.setup import Setup, no_deal
from xlpoker.cards.omaha_range import reading_seconds

QUICK_SECONDS = 0.3
"""An exact answer that is estimated to take longer gives way to a sample, unless it is promised."""
REMEMBERED_ANSWERS = 16_384


def _direct_method(setup: Setup) -> tuple[Callable[[Setup], Tally], float] | None:
    """An exact method whose work is known beforehand, and its seconds. These are estimates, never measurements."""
    sizes = [seat.size for seat in setup.seats]
    heads_up = len(sizes) == 2 and setup.game.hole == 2
    looked_up = heads_up and not setup.board and not setup.dead
    if max(sizes) == 1 and not looked_up:
        return known_hands.tally, known_hands.seconds(setup)
    if heads_up:
        seconds = two_ranges.seconds(setup)
        if looked_up or setup.board or seconds <= QUICK_SECONDS:
            return two_ranges.tally, seconds
    if len(sizes) == 3 and setup.board and setup.game.hole == 2:
        seconds = three_ranges.seconds(setup)
        if prod(sizes) <= three_ranges.ALWAYS_EXACT or seconds <= QUICK_SECONDS:
            return three_ranges.tally, seconds
    return None


def seconds(setup: Setup) -> float:
    if method := _direct_method(setup):
        return method[1]
    listing = listed_deals.seconds(setup)
    reading = sum(reading_seconds(setup.game.hole) for seat in setup.seats if seat.blocks)
    return reading + (listing if listing <= QUICK_SECONDS else sampling.seconds(setup))


def solve(setup: Setup) -> list[Showdown]:
    """One showdown for each pot."""
    answer = remembered("showdowns", setup, lambda: np.array(exactly(setup) or sampling.showdowns(setup)))
    return [Showdown(*map(tuple, pot)) for pot in answer.tolist()]


def remembered(question: str, setup: Setup, work: Callable[[], Floats]) -> Floats:
    spot = question, setup.board, setup.dead, setup.game.name, setup.pots, setup.amounts
    digest = hashlib.blake2b(repr(spot).encode(), digest_size=20)
    for seat in setup.seats:
        digest.update(seat.label())
    answer = _answer_slot(digest.digest())
    if not answer:
        answer.append(work())
    return answer[0]


@lru_cache(maxsize=REMEMBERED_ANSWERS)
def _answer_slot(digest: bytes) -> list[Floats]:
    """Keyed by a digest, because keeping the ranges themselves would take a hundred times the memory."""
    return []


def forget_answers() -> None:
    _answer_slot.cache_clear()


def exactly(setup: Setup) -> list[Showdown] | None:
    """None where the spot is one to sample."""
    method = _direct_method(setup)
    tally = method[0](setup) if method else listed_deals.tally(setup, QUICK_SECONDS)
    if tally is None:
        return None
    if not tally.any():
        lightest = prod(float(seat.weights.min()) for seat in setup.seats)
        raise too_light() if lightest == 0 and not surely_undealable(setup.seats) else no_deal()
    return [showdown_of(figures_of(pot, setup.game)) for pot in tally]
