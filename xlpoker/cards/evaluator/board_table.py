"""Standings on a fixed list of boards, laid out so that one look-up gives a hand's standing on a whole row of them.

numpy copies a row of 32 standings in the time that it looks up two single ones.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import COMBO_OF, HIGH_CARD, LOW_CARD, Indices, distinct
from xlpoker.cards.deck import COMBO_COUNT, DECK_SIZE
from xlpoker.cards.evaluator.batch import FLUSH_BOARD, Boards
from xlpoker.cards.evaluator.patterns import RANK_PAIR, RANK_PAIR_COUNT
from xlpoker.cards.evaluator.standings import NO_SUITED_CARD, SUITED_COUNT, Standings, standing_tables
from xlpoker.cards.evaluator.tables import low_by_board
from xlpoker.cards.game import Game

BLOCKED = np.uint8(255)
"""In place of the standing of a hand that holds one of the cards to come."""

_CARDS = np.arange(DECK_SIZE, dtype=np.intp)[:, None]
_ONE_CARD: Indices = np.where(np.arange(4) == _CARDS % 4, RANK_PAIR[COMBO_OF[_CARDS, _CARDS ^ 1]], NO_SUITED_CARD)
"""[card, flush suit]: its column of the flushes."""
_KIND: Indices = RANK_PAIR + RANK_PAIR_COUNT * (1 + HIGH_CARD % 4) * (HIGH_CARD % 4 == LOW_CARD % 4)
"""Of each combination: its rank pair, counted again for each suit where both cards have it."""


class HandList:
    """The combinations that a table is to hold.

    A standing is the greatest of three: one for the combination's kind and one for each card. Where hands will be
    looked up more often than there are combinations, the table works that out for each of them beforehand.
    """

    def __init__(self, combos: Indices, look_ups: float) -> None:
        self.combos = combos[_KIND[combos].argsort(kind="stable")] if look_ups > len(combos) else None
        line_of = np.zeros(COMBO_COUNT, np.intp)
        if self.combos is None:
            kinds, line_of[combos] = distinct(_KIND[combos])
        else:
            kinds, line_of[self.combos] = _KIND[self.combos], np.arange(len(combos))
        self.line_of: Indices = line_of[COMBO_OF]
        self.pair_of_line: Indices = kinds % RANK_PAIR_COUNT
        self.suit_starts: list[int] = kinds.searchsorted(RANK_PAIR_COUNT * np.arange(1, 6)).tolist()


class BoardTable:
    def __init__(self, game: Game, hands: HandList, board: Sequence[int], runouts: Indices, width: int) -> None:
        """`runouts` is [card to come, runout]. They are put in rows of `width`, and spare cells are blocked."""
        self.rows, self.width = -(-runouts.shape[1] // width), width
        # Neighbours go into different rows, so that each row is a fair spread of the list.
        self.places: Indices = np.arange(self.rows * width, dtype=np.intp).reshape(width, -1).T.ravel()
        """Which of the runouts stands in each cell. The number is too high in a spare one."""
        spare, runouts = self.places >= runouts.shape[1], runouts.take(self.places, axis=1, mode="clip")
        boards = Boards.completing(board, runouts)
        highs, by_card = _by_kind(game, hands, boards), _by_card(game, boards, runouts)
        by_card[:, spare] = BLOCKED
        if hands.combos is not None:
            for cards in (HIGH_CARD, LOW_CARD):
                np.maximum(highs, by_card.take(cards[hands.combos], axis=0), out=highs)
        self._highs, self._high_rows = highs.reshape(-1, width), hands.line_of * self.rows
        self._by_card = by_card.reshape(-1, width) if hands.combos is None else None
        self._lows = None
        if game.has_low:
            self._lows = _by_column(low_by_board(), boards.patterns).reshape(-1, width)
            self._low_rows = RANK_PAIR[COMBO_OF] * self.rows

    def standings(self, hole: NDArray[np.uint8], rows: Indices) -> tuple[Standings, Standings | None]:
        """High and low as [..., hand, place in the row], from `hole` as [card, ..., hand] and a row for each hand."""
        cards = hole.astype(np.uint16)
        pairs = [first * np.uint16(DECK_SIZE) + second for first, second in combinations(cards, 2)]
        highs = _best(self._highs, [self._high_rows.take(pair, mode="clip") for pair in pairs], rows)
        if self._by_card is not None:
            starts = list(hole.astype(np.intp) * self.rows)
            np.maximum(highs, _best(self._by_card, starts, rows), out=highs)
        if self._lows is None:
            return highs, None
        return highs, _best(self._lows, [self._low_rows.take(pair, mode="clip") for pair in pairs], rows)


def _by_column(table: NDArray[np.integer], rows: Indices) -> Standings:
    return np.ascontiguousarray(table.take(rows, axis=0).T, np.uint8)


def _by_kind(game: Game, hands: HandList, boards: Boards) -> Standings:
    highs = _by_column(standing_tables(game).plain, boards.patterns).take(hands.pair_of_line, axis=0)
    masks, suits = np.zeros(highs.shape[1], np.intp), np.full(highs.shape[1], -1, np.int8)
    masks[boards.suited], suits[boards.suited] = boards.masks, boards.suits
    by_pair = _by_column(standing_tables(game).flushes, masks)
    for suit in range(4):
        lines = slice(*hands.suit_starts[suit : suit + 2])
        flushes = by_pair.take(hands.pair_of_line[lines], axis=0)
        flushes *= (suits == suit).view(np.uint8)
        np.maximum(highs[lines], flushes, out=highs[lines])
    return highs


def _by_card(game: Game, boards: Boards, runouts: Indices) -> Standings:
    by_card = np.zeros((DECK_SIZE, runouts.shape[1]), np.uint8)
    if not game.exactly_two_play:
        (rich,) = (SUITED_COUNT.take(boards.masks) > FLUSH_BOARD).nonzero()
        cells = _ONE_CARD.take(boards.suits[rich], axis=1) + boards.masks[rich] * (RANK_PAIR_COUNT + 1)
        by_card[:, boards.suited[rich]] = standing_tables(game).flushes.take(cells)
    by_card.put(runouts * runouts.shape[1] + np.arange(runouts.shape[1]), BLOCKED)
    return by_card


def _best(table: Standings, starts: list[Indices], rows: Indices) -> Standings:
    best = table.take(starts[0] + rows, axis=0, mode="clip")
    for others in starts[1:]:
        np.maximum(best, table.take(others + rows, axis=0, mode="clip"), out=best)
    return best
