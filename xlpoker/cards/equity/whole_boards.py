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
    TYPE_OF,
    TYPE_OTHER_RANKS,
    TYPE_SUITED,
    compatible,
)
from xlpoker.cards.equity.runouts import Runouts, choices, joined, ways
from xlpoker.cards.equity.setup import FULL_BOARD
from xlpoker.cards.evaluator.batch import FLUSH_BOARD
from xlpoker.cards.evaluator.patterns import RANK_COUNT, RANK_PAIR, pattern_ranks
from xlpoker.cards.evaluator.standings import standing_tables
from xlpoker.cards.game import Game

_CELLS_AT_ONCE = 1 << 20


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
        # How many boards have a pattern depends only on the four ranks held, whoever holds them.
        held, places = distinct(joined(2, 2)[pairs_a[:, None], pairs_b].ravel())
        ranks_held = (pattern_ranks(4)[:, None, held] == np.arange(RANK_COUNT)[:, None]).sum(axis=0)
        choose = choices(self._runouts.ranks_left[:, None] - ranks_held, FULL_BOARD)
        patterns = self._patterns(FULL_BOARD)
        wins = np.zeros((len(pairs_a), len(pairs_b)), np.int32)
        step = _CELLS_AT_ONCE // len(held)
        for start in range(0, len(patterns), step):
            plain = self._tables.plain.take(patterns[start : start + step], axis=0).T.copy()
            by_held = ways(choose, FULL_BOARD, patterns[start : start + step]).T.copy()
            plain_b = plain[pairs_b]
            for row, plain_a, own in zip(wins, plain[pairs_a], places.reshape(wins.shape), strict=True):
                boards = by_held.take(own, axis=0)
                boards *= plain_a > plain_b
                row += boards.sum(axis=1, dtype=np.int32)
        return wins

    def _corrections(self, types_a: Indices, types_b: Indices) -> NDArray[np.int32]:
        """[suit, type, type]: the wins that flushes in that suit add."""
        corrections = np.zeros((4, len(types_a), len(types_b)), np.int32)
        for suited in range(FLUSH_BOARD, FULL_BOARD + 1):
            size = FULL_BOARD - suited
            if not len(rests := self._patterns(size)):
                continue
            boards = FlushBoards(self._tables, self._runouts.left, suited, rests, types_a, types_b)
            # The types with the most suited cards come first.
            drawers_a, drawers_b = (types[TYPE_SUITED[types] >= size] for types in (types_a, types_b))
            if boards.words and len(drawers_a):
                made = self._with_rests(boards.wins_made(drawers_a, types_b), size, types_b, drawers_a)
                corrections[:, : len(drawers_a)] += made.swapaxes(1, 2)
            if boards.words and len(drawers_b):
                lost = self._with_rests(boards.wins_lost(types_a, drawers_b), size, types_a, drawers_b)
                corrections[:, :, : len(drawers_b)] -= lost
        return corrections

    def _with_rests(self, masks: NDArray[np.int16], size: int, rows: Indices, columns: Indices) -> NDArray[np.int32]:
        """Boards as [suit, type, type], from masks as [suit, rest, type, type] and the size of a rest."""
        rests, boards = self._patterns(size), np.zeros((4, len(rows), len(columns)), np.int32)
        # What the two types leave of the other suits depends only on the ranks that they hold in those.
        (held_a, in_rows), (held_b, in_columns) = (
            np.unique(TYPE_OTHER_RANKS[:, types], axis=1, return_inverse=True) for types in (rows, columns)
        )
        for suit in range(4):
            left = self._runouts.other_ranks_left(suit)[:, None, None] - held_a[:, :, None] - held_b[:, None]
            by_rest = (
                ways(choices(left, size), size, rests).take(in_columns.ravel(), axis=2).take(in_rows.ravel(), axis=1)
            )
            by_rest *= masks[suit]
            by_rest.sum(axis=0, dtype=np.int32, out=boards[suit])
        return boards
