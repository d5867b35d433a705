"""Counts, for every hand of one list against every hand of another, the runouts of a flop or later on which a
comparison holds.

Types of hand are compared on classes of runout, so the work hardly grows with the ranges. Everything is counted in
whole numbers, and weights come in afterwards, so that no weight is ever subtracted from another.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import COMBO_CARDS, Indices, distinct
from xlpoker.cards.equity.hand_types import (
    PAIR_RANKS,
    TYPE_MASK,
    TYPE_OF,
    TYPE_OTHER_RANKS,
    TYPE_PAIR,
    TYPE_SUITED,
    compatible,
)
from xlpoker.cards.equity.runouts import Runouts, SuitedRunouts, choices, ways
from xlpoker.cards.equity.setup import FULL_BOARD
from xlpoker.cards.evaluator.batch import COMBO_MASK
from xlpoker.cards.evaluator.patterns import RANK_PAIR
from xlpoker.cards.evaluator.tables import Strengths, flush_by_mask, plain_by_board
from xlpoker.cards.game import Game

Counts: TypeAlias = NDArray[np.signedinteger]
Comparisons: TypeAlias = Callable[[Strengths, Strengths, Strengths], tuple[list[Strengths], list[Strengths]]]
"""From the strengths of the first, the second and a third hand, the left and right sides of each `left > right`."""

NEVER = np.int16(30_000)
"""A right side that no left side exceeds; its negative is a left side that exceeds nothing."""
_CELLS_AT_ONCE = 1 << 19
_MOST_IN_A_BYTE = 127


class Matchups:
    def __init__(
        self, board: Sequence[int], dead: Sequence[int], game: Game, comparisons: Comparisons, third: int | None = None
    ) -> None:
        """`third` is the combination of a third player, if there is one."""
        self._runouts = Runouts(board, dead if third is None else [*dead, *COMBO_CARDS[third].tolist()])
        self._plain = plain_by_board(game).take(self._runouts.full_patterns, axis=0)
        self._flush = flush_by_mask(game.deck)
        self._comparisons = comparisons
        self._third_pair = RANK_PAIR[[third or 0]]
        self._third_masks = [0] * 4 if third is None else COMBO_MASK[:, third].tolist()

    def counts(self, first: Indices, second: Indices, runouts: int) -> Counts:
        """[comparison, first, second] for two lists of live combinations, and 0 where the two share a card.

        After the comparisons comes one that always holds, on all of a deal's `runouts`.
        """
        (pairs_a, rows), (pairs_b, columns) = distinct(RANK_PAIR[first]), distinct(RANK_PAIR[second])
        by_type = [(self._plain_counts(pairs_a, pairs_b), rows, columns)]
        alike: dict[object, Counts | None] = {}
        for suit in self._runouts.flush_suits:
            (types_a, rows), (types_b, columns) = distinct(TYPE_OF[suit][first]), distinct(TYPE_OF[suit][second])
            cards = self._runouts.shown[suit], self._runouts.left[suit], self._third_masks[suit]
            key = cards, types_a.tobytes(), types_b.tobytes()
            if key not in alike:
                alike[key] = self._flush_correction(suit, types_a, types_b)
            if (correction := alike[key]) is not None:
                by_type.append((correction, rows, columns))
        counts = np.zeros((len(by_type[0][0]) + 1, len(first), len(second)), np.int16)
        counts[-1] = runouts
        step = max(1, _CELLS_AT_ONCE // counts[:, 0].size)
        for table, rows, columns in by_type:
            by_second = table.take(columns, axis=2)
            for start in range(0, len(first), step):
                counts[:-1, start : start + step] += by_second.take(rows[start : start + step], axis=1)
        counts *= compatible(first, second).astype(np.int16)
        return counts

    def _sides(self, strengths: Strengths, split: int) -> tuple[Strengths, Strengths]:
        """From strengths whose last axis is the first's types, the second's from `split`, and the third hand."""
        lefts, rights = self._comparisons(strengths[..., :split], strengths[..., split:-1], strengths[..., -1:])
        return np.array(lefts), np.array(rights)

    def _plain_counts(self, pairs_a: Indices, pairs_b: Indices) -> Counts:
        size, left = self._runouts.to_come, self._runouts.ranks_left
        (patterns,) = ways(choices(left, size), size).nonzero()
        pairs = np.concatenate([pairs_a, pairs_b, self._third_pair])
        lefts, rights = self._sides(self._plain.take(patterns, axis=0).take(pairs, axis=1), len(pairs_a))
        choose = choices(left[:, None, None] - PAIR_RANKS[:, pairs_a, None] - PAIR_RANKS[:, None, pairs_b], size)
        counts = np.zeros((len(lefts), len(pairs_a), len(pairs_b)), np.int16)
        step = max(1, _CELLS_AT_ONCE // counts.size)
        for start in range(0, len(patterns), step):
            part = slice(start, start + step)
            holds = _count(lefts[:, None, part], rights[:, None, part])
            counts += (holds * ways(choose, size, patterns[part])).sum(axis=1, dtype=np.int16)
        return counts

    def _flush_correction(self, suit: int, types_a: Indices, types_b: Indices) -> Counts | None:
        """What flushes in one suit add to the plain counts, by type. None if nobody can make one."""
        suited_a, suited_b = TYPE_SUITED[types_a], TYPE_SUITED[types_b]
        third_suited = self._third_masks[suit].bit_count()
        types = np.concatenate([types_a, types_b])
        plain = self._plain.take(np.concatenate([TYPE_PAIR[types], self._third_pair]), axis=1)
        masks = np.concatenate([TYPE_MASK[types], [self._third_masks[suit]]])
        left_by_a = self._runouts.other_ranks_left(suit)[:, None] - TYPE_OTHER_RANKS.take(types_a, axis=1)
        held_by_b = TYPE_OTHER_RANKS.take(types_b, axis=1)
        most_suited = max(int(suited_a[0]), int(suited_b[0]), third_suited)
        correction = None
        for block in self._runouts.suited(suit, FULL_BOARD - most_suited, _CELLS_AT_ONCE // len(types)):
            lefts, rights = self._block_sides(block, plain, masks, len(types_a))
            if correction is None:
                correction = np.zeros((len(lefts), len(types_a), len(types_b)), np.int16)
            needed = FULL_BOARD - block.board_suited
            flushing_a = len(types_a) if third_suited >= needed else np.count_nonzero(suited_a >= needed)
            flushing_b = np.count_nonzero(suited_b >= needed)
            for a, b in (slice(flushing_a), slice(None)), (slice(flushing_a, None), slice(flushing_b)):
                if (target := correction[:, a, b]).size:
                    choose = choices(left_by_a[:, a, None] - held_by_b[:, None, b], block.rest_size)
                    _add_difference(target, block, choose, lefts[..., a], rights[..., b])
        return correction

    def _block_sides(
        self, block: SuitedRunouts, plain: Strengths, masks: Indices, split: int
    ) -> tuple[Strengths, Strengths]:
        """[comparison, with flushes | without, row, column, type]."""
        both = np.empty((2, *block.runouts.shape, len(masks)), np.int16)
        both[1] = plain.take(block.runouts, axis=0)
        np.maximum(both[1], self._flush.take(block.masks[:, None, None] | masks), out=both[0])
        lefts, rights = self._sides(both, split)
        # A hand that holds one of a row's suited cards takes no part in that row.
        limit = np.where(block.masks[:, None, None] & masks[:-1], -NEVER, NEVER)
        return np.minimum(lefts, limit[..., :split], out=lefts), np.maximum(rights, -limit[..., split:], out=rights)


def _count(left: Strengths, right: Strengths) -> NDArray[np.int8]:
    """In how many rows left > right: from sides of [..., row, column, type], [..., column, first, second]."""
    # numpy is quick only along a long last axis.
    turned = left.shape[-1] > right.shape[-1]
    holds = right[..., None] < left[..., None, :] if turned else left[..., None] > right[..., None, :]
    rows = holds.view(np.int8)
    counts: NDArray[np.int8] = rows[..., 0, :, :, :] if rows.shape[-4] == 1 else rows.sum(axis=-4, dtype=np.int8)
    return counts.swapaxes(-1, -2) if turned else counts


def _add_difference(
    target: Counts, block: SuitedRunouts, choose: NDArray[np.int16], lefts: Strengths, rights: Strengths
) -> None:
    row_step = min(len(block.masks), max(8, _CELLS_AT_ONCE // target.size), _MOST_IN_A_BYTE)
    column_step = max(1, _CELLS_AT_ONCE // (target.size * row_step))
    for column in range(0, len(block.rests), column_step):
        columns = slice(column, column + column_step)
        weights = ways(choose, block.rest_size, block.rests[columns])
        change = np.zeros((len(target), *weights.shape), np.int16)
        for row in range(0, len(block.masks), row_step):
            rows = slice(row, row + row_step)
            counts = _count(lefts[:, :, rows, columns], rights[:, :, rows, columns])
            change += counts[:, 0] - counts[:, 1]
        change *= weights
        target += change.sum(axis=1, dtype=target.dtype)
