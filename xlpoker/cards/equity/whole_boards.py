"""Counts the boards on which each hand of one list beats each of another, before the flop and with any dead cards.

As in `matchups`, types of hand are compared on classes of board, first without flushes and then correcting for them.
Here there are 36,000 classes of flush board, so they are compared once for all four suits, 64 at a time.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import Indices, distinct
from xlpoker.cards.equity.flush_boards import FlushBoards
from xlpoker.cards.equity.hand_types import (
    PAIR_RANKS,
    TYPE_OF,
    TYPE_OTHER_RANKS,
    TYPE_SUITED,
    compatible,
)
from xlpoker.cards.equity.runouts import Runouts, choices, ways
from xlpoker.cards.equity.setup import FULL_BOARD
from xlpoker.cards.evaluator.batch import FLUSH_BOARD
from xlpoker.cards.evaluator.patterns import RANK_PAIR
from xlpoker.cards.evaluator.standings import standing_tables
from xlpoker.cards.game import Game

_CELLS_AT_ONCE = 1 << 16


def wins_and_losses(
    first: Indices, second: Indices, dead: Sequence[int], game: Game
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Each is [first, second], for two lists of live combinations, and 0 where the two share a card."""
    boards = _WholeBoards(dead, game)
    both, places = distinct(np.concatenate([first, second]))
    types = [len(distinct(TYPE_OF[:, combos].ravel())[0]) for combos in (first, second, both)]
    if types[2] ** 2 > 2 * types[0] * types[1]:
        return boards.wins(first, second), boards.wins(second, first).T
    wins, rows, columns = boards.wins(both, both), places[: len(first)], places[len(first) :]
    return wins.take(rows, axis=0).take(columns, axis=1), wins.take(columns, axis=0).take(rows, axis=1).T


class _WholeBoards:
    def __init__(self, dead: Sequence[int], game: Game) -> None:
        self._runouts, self._tables = Runouts((), dead), standing_tables(game)

    def wins(self, first: Indices, second: Indices) -> NDArray[np.int32]:
        (pairs_a, rows), (pairs_b, columns) = distinct(RANK_PAIR[first]), distinct(RANK_PAIR[second])
        wins = self._plain_wins(pairs_a, pairs_b).take(columns, axis=1).take(rows, axis=0)
        (types_a, rows), (types_b, columns) = (distinct(TYPE_OF[:, combos].ravel()) for combos in (first, second))
        by_suit = zip(self._corrections(types_a, types_b), rows.reshape(4, -1), columns.reshape(4, -1), strict=True)
        for correction, suit_rows, suit_columns in by_suit:
            wins += correction.take(suit_columns, axis=1).take(suit_rows, axis=0)
        wins *= compatible(first, second)
        return wins

    def _patterns(self, size: int) -> Indices:
        return np.flatnonzero(ways(choices(self._runouts.ranks_left, size), size))

    def _plain_wins(self, pairs_a: Indices, pairs_b: Indices) -> NDArray[np.int32]:
        left = self._runouts.ranks_left[:, None, None] - PAIR_RANKS[:, pairs_a, None] - PAIR_RANKS[:, None, pairs_b]
        choose, patterns = choices(left, FULL_BOARD), self._patterns(FULL_BOARD)
        wins = np.zeros(left.shape[1:], np.int32)
        # A pattern is at most 1,024 boards, so up to 31 add up within 16 bits.
        step = min(31, _CELLS_AT_ONCE // wins.size)
        for start in range(0, len(patterns), step):
            plain = self._tables.plain.take(patterns[start : start + step], axis=0)
            boards = ways(choose, FULL_BOARD, patterns[start : start + step])
            boards *= plain[:, pairs_a, None] > plain[:, None, pairs_b]
            wins += boards.sum(axis=0, dtype=np.int16)
        return wins

    def _corrections(self, types_a: Indices, types_b: Indices) -> NDArray[np.int32]:
        """[suit, type, type]: the wins that flushes in that suit add."""
        corrections = np.zeros((4, len(types_a), len(types_b)), np.int32)
        for suited in range(FLUSH_BOARD, FULL_BOARD + 1):
            size = FULL_BOARD - suited
            if not len(rests := self._patterns(size)):
                continue
            boards = FlushBoards(self._tables, self._runouts.left, suited, rests, types_a, types_b)
            flushing_a, flushing_b = (np.count_nonzero(TYPE_SUITED[types] >= size) for types in (types_a, types_b))
            can_a, cannot_a = slice(flushing_a), slice(flushing_a, None)
            can_b, cannot_b = slice(flushing_b), slice(flushing_b, None)
            for a, b in (can_a, can_b), (can_a, cannot_b), (cannot_a, can_b):
                if corrections[0, a, b].size and boards.words:
                    for suit, gains in enumerate(boards.gains(types_a[a], types_b[b])):
                        left = self._runouts.other_ranks_left(suit)[:, None] - TYPE_OTHER_RANKS[:, types_a[a]]
                        choose = choices(left[:, :, None] - TYPE_OTHER_RANKS[:, None, types_b[b]], size)
                        corrections[suit, a, b] += (gains * ways(choose, size, rests)).sum(axis=0, dtype=np.int32)
        return corrections
