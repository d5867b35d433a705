"""Sorts the 1,326 combinations into types that play alike on a class of runouts.

Without flushes a type is a rank pair. For flushes in one suit there are 338 types: a rank pair, and which of its cards
have the suit. The more suited types come first, so that those which can make a flush are a leading slice.
"""

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import HIGH_CARD, LOW_CARD, Indices
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.evaluator.batch import COMBO_MASK
from xlpoker.cards.evaluator.patterns import RANK_COUNT, RANK_PAIR, RANK_PAIR_COUNT, pattern_ranks

_HIGH_SUITED, _LOW_SUITED = (cards % 4 == np.arange(4)[:, None] for cards in (HIGH_CARD, LOW_CARD))
_SUITED = _HIGH_SUITED.astype(np.intp) + _LOW_SUITED
_ONLY_HIGHER_SUITED = _HIGH_SUITED & ~_LOW_SUITED & (HIGH_CARD >> 2 > LOW_CARD >> 2)
_RANKS = np.arange(RANK_COUNT)[:, None]
_LACKS = (np.arange(DECK_SIZE)[:, None] != HIGH_CARD) & (np.arange(DECK_SIZE)[:, None] != LOW_CARD)

TYPE_OF: Indices = ((2 - _SUITED) * 2 + _ONLY_HIGHER_SUITED) * RANK_PAIR_COUNT + RANK_PAIR
"""[suit, combination]."""
TYPE_MASK, TYPE_SUITED = np.zeros((2, TYPE_OF.max() + 1), np.intp)
TYPE_MASK[TYPE_OF], TYPE_SUITED[TYPE_OF] = COMBO_MASK, _SUITED
TYPE_PAIR: Indices = np.arange(len(TYPE_MASK), dtype=np.intp) % RANK_PAIR_COUNT

PAIR_RANKS = (pattern_ranks(2)[:, None] == _RANKS).sum(axis=0, dtype=np.int8)
"""[rank, rank pair]: how many of that rank it holds."""
TYPE_OTHER_RANKS = (PAIR_RANKS[:, TYPE_PAIR] - (TYPE_MASK >> _RANKS & 1)).astype(np.int8)
"""[rank, type]: how many of that rank it holds outside the suit."""


def compatible(first: Indices, second: Indices) -> NDArray[np.bool_]:
    """[first, second]: whether two combinations share no card."""
    lacks = _LACKS.take(second, axis=1)
    apart: NDArray[np.bool_] = lacks.take(HIGH_CARD[first], axis=0) & lacks.take(LOW_CARD[first], axis=0)
    return apart
