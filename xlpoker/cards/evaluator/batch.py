"""Strengths of many hands on many full boards at once.

`hole` is an array of cards for each place in the hand, and broadcasts against the boards.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from xlpoker.cards.combos import COMBO_OF, HIGH_CARD, LOW_CARD, Indices
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.evaluator.patterns import RANK_PAIR, RANK_PAIR_COUNT, add_ranks, pattern_of
from xlpoker.cards.evaluator.tables import Strengths, flush_by_mask, low_by_board, omaha_flush_by_board, plain_by_board
from xlpoker.cards.game import Game

Hole: TypeAlias = Sequence[Indices] | Indices

FLUSH_BOARD = 3
"""A flush needs this many board cards of its suit, so that only one suit can matter on a board."""

_CARDS = np.arange(DECK_SIZE, dtype=np.intp)
_RANK_BIT: Indices = np.where(np.arange(4)[:, None] == _CARDS % 4, 1 << _CARDS // 4, 0)
_RANK_PAIR_OF = RANK_PAIR[COMBO_OF]
COMBO_MASK: Indices = _RANK_BIT[:, HIGH_CARD] | _RANK_BIT[:, LOW_CARD]
"""[suit, combination]: the mask of its ranks in that suit."""

# A sum of these counts each suit in three bits.
_SUIT_COUNTER: Indices = 1 << 3 * (_CARDS % 4)
_SUIT_COUNTS = np.arange(1 << 12)[:, None] >> 3 * np.arange(4) & 7
_FLUSH_SUIT = np.where(_SUIT_COUNTS.max(axis=1) >= FLUSH_BOARD, _SUIT_COUNTS.argmax(axis=1), -1).astype(np.int8)


def suit_mask(cards: Iterable[int], suit: int) -> int:
    return sum(1 << card // 4 for card in cards if card % 4 == suit)


def plain_strengths(game: Game, patterns: Indices, hole: Hole) -> Strengths:
    return _best_pair(plain_by_board(game), patterns, hole)


def low_strengths(game: Game, patterns: Indices, hole: Hole) -> Strengths | None:
    """None in a game without a low. Suits never matter to one."""
    return _best_pair(low_by_board(), patterns, hole) if game.has_low else None


def _best_pair(table: Strengths, patterns: Indices, hole: Hole) -> Strengths:
    rows = patterns * RANK_PAIR_COUNT
    by_pair = (table.take(rows + _RANK_PAIR_OF.take(a * DECK_SIZE + b)) for a, b in combinations(hole, 2))
    return reduce(np.maximum, by_pair)


def flush_strengths(game: Game, suits: Indices | int, masks: Indices, hole: Hole) -> Strengths:
    bits = [_RANK_BIT.take(suits * DECK_SIZE + cards) for cards in hole]
    if not game.exactly_two_play:
        return flush_by_mask(game.deck).take(masks | bits[0] | bits[1])
    table, rows = omaha_flush_by_board(), masks * RANK_PAIR_COUNT
    by_pair = (
        table.take(rows + _RANK_PAIR_OF.take(a * DECK_SIZE + b)) * (a_suited & b_suited)
        for (a, a_suited), (b, b_suited) in combinations(zip(hole, (bit > 0 for bit in bits), strict=True), 2)
    )
    best: Strengths = reduce(np.maximum, by_pair)
    return best


class Boards(NamedTuple):
    patterns: Indices
    suited: Indices
    """Which of the boards allow a flush. `suits` and `masks` describe only these."""
    suits: Indices
    masks: Indices

    @classmethod
    def completing(cls, board: Sequence[int], runouts: Indices) -> "Boards":
        """`runouts` is [card to come, board]."""
        count = runouts.shape[1]
        patterns = add_ranks(np.full(count, pattern_of(board), np.intp), len(board), runouts >> 2)
        counters = _SUIT_COUNTER.take(runouts).sum(axis=0, dtype=np.intp) + int(_SUIT_COUNTER[list(board)].sum())
        flush_suits = _FLUSH_SUIT.take(counters)
        suited = np.flatnonzero(flush_suits >= 0)
        suits = flush_suits.take(suited).astype(np.intp)
        masks = _RANK_BIT.take(suits * DECK_SIZE + runouts.take(suited, axis=1)).sum(axis=0, dtype=np.intp)
        masks += np.array([suit_mask(board, suit) for suit in range(4)], np.intp).take(suits)
        return cls(patterns, suited, suits, masks)

    def strengths(self, game: Game, hole: Hole) -> Strengths:
        """The last axis of each array of cards is one for each board, or one for all."""
        best = plain_strengths(game, self.patterns, hole)
        suited_hole = [cards if cards.shape[-1] == 1 else cards.take(self.suited, axis=-1) for cards in hole]
        flushes = flush_strengths(game, self.suits, self.masks, suited_hole)
        best[..., self.suited] = np.maximum(best.take(self.suited, axis=-1), flushes)
        return best
