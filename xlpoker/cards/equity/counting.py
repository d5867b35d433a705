"""Counts the outcomes of showdowns that are laid out as [deal, runout] for each player, some of them blocked."""

from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.equity.outcomes import Floats, Sides, Tally, outcome_count, outcomes
from xlpoker.cards.equity.setup import Pot, Setup
from xlpoker.cards.evaluator.board_table import BLOCKED

_BITS_SET = np.array([byte.bit_count() for byte in range(256)], np.uint16)
_BITS_SET_IN_TWO = (_BITS_SET[:, None] + _BITS_SET).ravel()
_DIGITS_IN_A_BYTE = 5


def tally_of(setup: Setup, highs: Sides, lows: Sides | None, weights: Floats | None) -> Tally:
    """`weights` are the deals', or None where they are all 1. A single runout for each deal is never blocked."""
    kinds, width = outcome_count(len(highs), setup.game), highs[0].shape[1]
    if width > 1 and lows is None:
        return _in_bulk(highs, weights)[None] if len(setup.pots) == 1 else _with_side_pots(setup.pots, highs, weights)
    if width > 1:
        cells = np.flatnonzero(reduce(np.maximum, highs) != BLOCKED)
        highs, lows = _picked(highs, cells), None if lows is None else _picked(lows, cells)
        weights = None if weights is None else weights.take(cells // width)
    by_pot = [[np.bincount(part.ravel(), weights, kinds) for part in outcomes(highs, lows, pot)] for pot in setup.pots]
    return np.array([sum(parts) for parts in by_pot], np.float64)


def _picked(sides: Sides, cells: NDArray[np.intp]) -> Sides:
    return [side.take(cells, mode="clip") for side in sides]


def _in_bulk(highs: Sides, weights: Floats | None) -> Floats:
    """For one pot. Most showdowns have one winner, and are counted without being picked out. Only the splits are."""
    counts, width = np.zeros(1 << len(highs)), highs[0].shape[1]
    best, second = highs[0], np.zeros_like(highs[0])
    for high in highs[1:]:
        np.maximum(second, np.minimum(best, high), out=second)
        best = np.maximum(best, high)
    live, split = best != BLOCKED, best == second
    if len(splits := np.flatnonzero(split & live)):
        sharers = np.array(_picked(highs, splits)) == best.take(splits)
        sets = (sharers * (1 << np.arange(len(highs), dtype=np.uint16))[:, None]).sum(axis=0, dtype=np.uint16)
        counts += np.bincount(sets, None if weights is None else weights.take(splits // width), len(counts))
    winning = best * (live > split).view(np.uint8)  # No hand stands at 0.
    for player, high in enumerate(highs):
        counts[1 << player] = _weight_of(high == winning, weights)
    return counts


def _with_side_pots(pots: tuple[Pot, ...], highs: Sides, weights: Floats | None) -> Tally:
    """Side pots nest, so one count settles them all.

    From the deepest stack down, each player is behind, level with or ahead of the best so far. Those are the digits
    of a number in base 3, the showdown's course.
    """
    (first, *others), winners = _courses(pots, len(highs))
    best, courses = highs[first], np.zeros(highs[0].shape, np.uint16)
    for start in range(0, len(others), _DIGITS_IN_A_BYTE):
        digits, players = np.zeros(best.shape, np.uint8), others[start : start + _DIGITS_IN_A_BYTE]
        for player in players:
            digits *= np.uint8(3)
            digits += (highs[player] >= best).view(np.uint8)
            digits += (highs[player] > best).view(np.uint8)
            best = np.maximum(best, highs[player])
        courses *= np.uint16(3 ** len(players))
        courses += digits
    live = np.flatnonzero(best != BLOCKED)
    counts = np.bincount(courses.take(live), None if weights is None else weights.take(live // best.shape[1]))
    seen = np.flatnonzero(counts > 0)
    totals = counts.take(seen).astype(np.float64)
    return np.array([np.bincount(sets, totals, 1 << len(highs)) for sets in winners.take(seen, axis=1)], np.float64)


@lru_cache(maxsize=4)
def _courses(pots: tuple[Pot, ...], players: int) -> tuple[list[int], NDArray[np.uint16]]:
    """The players from the deepest stack down, and the set of winners as [pot, course]."""
    order = sorted(range(players), key=lambda player: -sum(player in pot for pot in pots))
    leaders = [np.array([1 << order[0]], np.uint16)]
    for player in order[1:]:
        sets, own = leaders[-1], np.uint16(1 << player)
        leaders.append(np.stack([sets, sets | own, np.full_like(sets, own)], axis=1).ravel())
    return order, np.array([leaders[len(pot) - 1].repeat(3 ** (players - len(pot))) for pot in pots])


def _weight_of(cells: NDArray[np.bool_], weights: Floats | None) -> float:
    if weights is None:
        return int(np.count_nonzero(cells))
    if cells.shape[1] % 16:
        return float((cells.view(np.uint8).sum(axis=1, dtype=np.uint16) * weights).sum())
    by_sixteen = _BITS_SET_IN_TWO.take(np.packbits(cells).view(np.uint16), mode="clip").reshape(len(weights), -1)
    return float((reduce(np.add, by_sixteen.T) * weights).sum())
