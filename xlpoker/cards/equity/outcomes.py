"""What every method counts: the weight of each set of winners, a set being one bit for each player.

In hi-lo it counts three sets for each showdown: who wins the high half, who wins the other half, and who wins either.
"""

from collections.abc import Sequence
from functools import cache, reduce
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.equity.setup import Pot
from xlpoker.cards.game import Game
from xlpoker.registry.errors import NUM, PokerError

Floats: TypeAlias = NDArray[np.float64]
Tally: TypeAlias = Floats
"""[pot, outcome]. An outcome is a set of winners, and in hi-lo the three counts follow one another."""
Sides: TypeAlias = Sequence[NDArray[np.integer]] | NDArray[np.integer]
"""Each player's strengths or standings."""

_CELLS_AT_ONCE = 1 << 17
SMALLEST_TOTAL = 1e-280
"""Below this, products of weights lose digits to underflow."""


class Showdown(NamedTuple):
    """Each field has one figure for each player. Win, split and lose are chances, and add up to 1."""

    equity: tuple[float, ...]
    win: tuple[float, ...]
    split: tuple[float, ...]
    lose: tuple[float, ...]
    standard_error: tuple[float, ...]
    """Of the equity: 0 where it is exact."""


def outcome_count(players: int, game: Game) -> int:
    return (3 if game.has_low else 1) << players


def outcomes(highs: Sides, lows: Sides | None, pot: Pot) -> list[NDArray[np.uint16]]:
    """What each showdown counts as."""
    high = _winners(highs, pot)[0]
    if lows is None:
        return [high]
    low, best_low = _winners(lows, pot)
    # Where none of this pot's players has a low, the high hand takes that half too.
    low += (high - low) * (best_low == 0)
    sets = np.uint16(1 << len(highs))
    return [high, low + sets, (high | low) + sets + sets]


def _winners(strengths: Sides, pot: Pot) -> tuple[NDArray[np.uint16], NDArray[np.integer]]:
    best = reduce(np.maximum, (strengths[player] for player in pot))
    sets = np.zeros(best.shape, np.uint16)
    for player in pot:
        sets += (strengths[player] == best) * np.uint16(1 << player)
    return sets, best


def weigh(counts: NDArray[np.number], weights: Floats) -> Floats:
    """A weighted sum along the last axis, the same to the last bit everywhere, which a matrix product is not."""
    if counts.dtype == np.int16 and weights.min() == weights.max():
        total: Floats = counts.sum(axis=-1, dtype=np.int32) * weights[0]
    elif counts.size > _CELLS_AT_ONCE and counts.ndim > 2:
        total = np.array([weigh(plane, weights) for plane in counts])
    else:
        total = np.multiply(counts, weights, order="C").sum(axis=-1)
    return total


@cache
def payoffs(players: int) -> Floats:
    """[set of winners, equity | win | split | lose, player]."""
    among = np.arange(1 << players)[:, None] >> np.arange(players) & 1
    ways = among.sum(axis=1, keepdims=True)
    return np.stack([among / np.maximum(ways, 1), among * (ways == 1), among * (ways > 1), 1 - among], axis=1)


def too_light() -> PokerError:
    return PokerError(
        NUM, "The only hands that can be dealt together have weights too small to multiply; raise those weights."
    )


def figures_of(tally: Floats, game: Game) -> Floats:
    """[equity | win | split | lose, player] for one pot."""
    if not game.has_low:
        return _figures_of_sets(tally)
    high, low, either = map(_figures_of_sets, tally.reshape(3, -1))
    return np.vstack([(high[0] + low[0]) / 2, either[1:]])


def shares_of(players: int, game: Game) -> Floats:
    """[outcome, player]: what one count of each outcome adds to a player's share of the pot."""
    shares = payoffs(players)[:, 0]
    return np.vstack([shares / 2, shares / 2, 0 * shares]) if game.has_low else shares


def _figures_of_sets(tally: Floats) -> Floats:
    # Both sums run down the sets in the same order, so a certain outcome comes to exactly 1.
    total = float(np.cumsum(tally)[-1])
    if total < SMALLEST_TOTAL:
        raise too_light()
    players = len(tally).bit_length() - 1
    figures: Floats = (tally[:, None, None] * payoffs(players)).sum(axis=0) / total
    return figures


def showdown_of(figures: Floats, errors: Sequence[float] | None = None) -> Showdown:
    equity, win, split, lose = map(tuple, figures.tolist())
    return Showdown(equity, win, split, lose, tuple(errors or [0.0] * len(equity)))
