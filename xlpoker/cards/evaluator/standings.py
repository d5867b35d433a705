"""Strengths squeezed into a byte, which numpy compares twice as fast.

A standing orders the hands on one board just as their strengths do, and means nothing on any other board.
"""

from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.evaluator.batch import FLUSH_BOARD
from xlpoker.cards.evaluator.classes import HandCategory, ranks_by_category
from xlpoker.cards.evaluator.patterns import RANK_COUNT, RANK_PAIR_COUNT, pattern_ranks
from xlpoker.cards.evaluator.tables import MASK_COUNT, Strengths, flush_by_mask, omaha_flush_by_board, plain_by_board
from xlpoker.cards.game import Game

Standings: TypeAlias = NDArray[np.uint8]

NO_SUITED_CARD = RANK_PAIR_COUNT
"""A column of the flushes. A pair's column stands for one suited card of its rank."""
SUITED_COUNT = (np.arange(MASK_COUNT)[:, None] >> np.arange(RANK_COUNT) & 1).sum(axis=1, dtype=np.int8)

# Hands below a flush count up from 1, flushes up from the 91 rank pairs, and full houses and quads down from here.
_BELOW_STRAIGHT_FLUSHES = 240


class StandingTables(NamedTuple):
    plain: Standings
    """[board pattern, rank pair]."""
    flushes: Standings
    """[mask of the board's suited ranks, rank pair in that suit]: 0 where that makes no flush."""


@cache
def standing_tables(game: Game) -> StandingTables:
    by_mask = flush_by_mask(game.deck)
    weakest_flush = int(by_mask[by_mask > 0].min())
    below_straight_flushes = int(by_mask.max()) - len(ranks_by_category(game.deck)[HandCategory.STRAIGHT_FLUSH])

    strengths = plain_by_board(game)
    places = _places(strengths)
    plain = np.where(
        strengths < weakest_flush, places, _BELOW_STRAIGHT_FLUSHES - (places.max(axis=1)[:, None] - places)
    )

    (masks,) = ((SUITED_COUNT >= FLUSH_BOARD) & (SUITED_COUNT <= 5)).nonzero()
    if game.exactly_two_play:
        strengths = np.pad(omaha_flush_by_board()[masks], [(0, 0), (0, 1)])
    else:
        low, high = pattern_ranks(2)
        strengths = by_mask[masks[:, None] | np.append(1 << low | 1 << high, 0)]
    above = strengths - below_straight_flushes
    flushes = np.zeros((MASK_COUNT, RANK_PAIR_COUNT + 1), np.uint8)
    flushes[masks] = np.where(above > 0, _BELOW_STRAIGHT_FLUSHES + above, RANK_PAIR_COUNT + _places(strengths))
    flushes[masks] *= strengths > 0
    return StandingTables(plain, flushes)


def loses_to_a_flush(plain: Standings) -> NDArray[np.bool_]:
    """To any flush at all. The other hands lose only to a straight flush."""
    return plain <= RANK_PAIR_COUNT


def is_straight_flush(flushes: Standings) -> NDArray[np.bool_]:
    return flushes > _BELOW_STRAIGHT_FLUSHES


def _places(strengths: Strengths) -> Standings:
    """Within each row, from 1 for the weakest, with equals sharing a place and none skipped."""
    order = strengths.argsort(axis=1, kind="stable")
    rises = np.diff(np.take_along_axis(strengths, order, axis=1), axis=1, prepend=np.int16(-1)) > 0
    places = np.empty(strengths.shape, np.uint8)
    np.put_along_axis(places, order, rises.cumsum(axis=1, dtype=np.uint8), axis=1)
    return places
