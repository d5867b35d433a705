"""Counts the outcomes of showdowns that are laid out as [deal, runout] for each player, some of them blocked."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.equity.outcomes import Floats, Sides, Tally, outcome_count, outcomes
from xlpoker.cards.equity.setup import Setup
from xlpoker.cards.evaluator.board_table import BLOCKED

_BITS_SET = np.array([byte.bit_count() for byte in range(256)], np.uint16)
_BITS_SET_IN_TWO = (_BITS_SET[:, None] + _BITS_SET).ravel()


def tally_of(setup: Setup, highs: Sides, lows: Sides | None, weights: Floats | None) -> Tally:
    """`weights` are the deals', or None where they are all 1. A single runout for each deal is never blocked."""
    kinds, width = outcome_count(len(highs), setup.game), highs[0].shape[1]
    if width > 1 and lows is None:
        return _in_bulk(setup, highs, weights)
    if width > 1:
        cells = np.flatnonzero(reduce(np.maximum, highs) != BLOCKED)
        highs, lows = _picked(highs, cells), None if lows is None else _picked(lows, cells)
        weights = None if weights is None else weights.take(cells // width)
    by_pot = [[np.bincount(part.ravel(), weights, kinds) for part in outcomes(highs, lows, pot)] for pot in setup.pots]
    return np.array([sum(parts) for parts in by_pot], np.float64)


def _picked(sides: Sides, cells: NDArray[np.intp]) -> Sides:
    return [side.take(cells, mode="clip") for side in sides]


def _in_bulk(setup: Setup, highs: Sides, weights: Floats | None) -> Tally:
    """Most showdowns have one winner, and are counted without being picked out. Only the splits are."""
    tally, width = np.zeros((len(setup.pots), 1 << len(highs))), highs[0].shape[1]
    leaders = _Leaders(highs)
    # Side pots nest, so each one's leaders follow from those of the last.
    found = {pot: leaders.among(pot) for pot in sorted(setup.pots, key=len)}
    live = leaders.among(range(len(highs)))[0] != BLOCKED
    for counts, pot in zip(tally, setup.pots, strict=True):
        best, split = found[pot]
        if len(splits := np.flatnonzero(split & live)):
            sharers = np.array([highs[player].take(splits, mode="clip") for player in pot]) == best.take(splits)
            sets = (sharers * (1 << np.array(pot, np.uint16))[:, None]).sum(axis=0, dtype=np.uint16)
            counts += np.bincount(sets, None if weights is None else weights.take(splits // width), len(counts))
        winning = best * (live > split).view(np.uint8)  # No hand stands at 0.
        for player in pot:
            counts[1 << player] = _weight_of(highs[player] == winning, weights)
    return tally


class _Leaders:
    def __init__(self, highs: Sides) -> None:
        self._highs = highs
        self._players: set[int] = set()

    def among(self, players: Sequence[int]) -> tuple[NDArray[np.integer], NDArray[np.bool_]]:
        """The best standing, and whether more than one of them has it."""
        if not self._players or not self._players.issubset(players):
            self._players = {players[0]}
            self._best, self._second = self._highs[players[0]], np.zeros_like(self._highs[0])
        for player in set(players) - self._players:
            np.maximum(self._second, np.minimum(self._best, self._highs[player]), out=self._second)
            self._best = np.maximum(self._best, self._highs[player])
            self._players.add(player)
        return self._best, self._best == self._second


def _weight_of(cells: NDArray[np.bool_], weights: Floats | None) -> float:
    if weights is None:
        return int(np.count_nonzero(cells))
    if cells.shape[1] % 16:
        return float((cells.view(np.uint8).sum(axis=1, dtype=np.uint16) * weights).sum())
    by_sixteen = _BITS_SET_IN_TWO.take(np.packbits(cells).view(np.uint16), mode="clip").reshape(len(weights), -1)
    return float((reduce(np.add, by_sixteen.T) * weights).sum())
