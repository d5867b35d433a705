"""Finds what flushes change between types of hand, on all the boards with three, four or five of a suit."""

from collections.abc import Sequence
from itertools import groupby, product

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import Indices, distinct
from xlpoker.cards.equity.hand_types import (
    TYPE_MASK,
    TYPE_PAIR,
    TYPE_SUITED,
)
from xlpoker.cards.equity.runouts import joined, suited_sets
from xlpoker.cards.equity.setup import FULL_BOARD
from xlpoker.cards.evaluator.patterns import RANK_COUNT
from xlpoker.cards.evaluator.standings import NO_SUITED_CARD, Standings, StandingTables

_WORDS_AT_ONCE = 1 << 14
_HIGHEST_RANK = np.array([max(0, mask.bit_length() - 1) for mask in TYPE_MASK.tolist()])
_FLUSH_COLUMN: Indices = np.choose(TYPE_SUITED, [NO_SUITED_CARD, _HIGHEST_RANK * (_HIGHEST_RANK + 3) // 2, TYPE_PAIR])
"""By type. One suited card takes the column of the pair of its rank."""


def _bits_by_halves(words: NDArray[np.uint64]) -> NDArray[np.uint8]:
    words = words - (words >> np.uint64(1) & np.uint64(0x5555555555555555))
    words = (words & np.uint64(0x3333333333333333)) + (words >> np.uint64(2) & np.uint64(0x3333333333333333))
    words = words + (words >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.asarray(words * np.uint64(0x0101010101010101) >> np.uint64(56), np.uint8)


_bits_set = getattr(np, "bitwise_count", _bits_by_halves)  # New in numpy 2.


class FlushBoards:
    """The boards with a given number of one suit, as the ranks in that suit by the pattern of the rest.

    Each comparison is made once for rank pairs, and kept as one bit for each mask, 64 to a word. The masks of one
    word are live in the same suits.
    """

    def __init__(
        self, tables: StandingTables, left: Sequence[int], suited: int, rests: Indices, *types: Indices
    ) -> None:
        masks, patterns = suited_sets((1 << RANK_COUNT) - 1, suited)
        live = masks & ~np.array(left)[:, None] == 0
        self.words: list[tuple[list[int], Indices]] = []
        """The suits and the masks of each."""
        for suits in product([False, True], repeat=4):
            (chosen,) = ((suits == live.T).all(axis=1) & any(suits)).nonzero()
            self.words += [(np.flatnonzero(suits).tolist(), chosen[i : i + 64]) for i in range(0, len(chosen), 64)]
        places, is_mask = np.zeros((len(self.words), 64), np.intp), np.zeros((len(self.words), 64), bool)
        for word, (_, chosen) in enumerate(self.words):
            places[word, : len(chosen)], is_mask[word, : len(chosen)] = chosen, True
        boards = joined(suited, FULL_BOARD - suited)[patterns[places][:, None], rests[:, None]]
        plain = np.moveaxis(tables.plain.take(boards, axis=0), -1, 0)
        flushes = np.moveaxis(tables.flushes.take(masks[places], axis=0), -1, 0)[:, :, None]
        self._rest_size = FULL_BOARD - suited
        self._free = _packed(is_mask & (masks[places] & TYPE_MASK[:, None, None] == 0))
        pairs, columns = ([distinct(values[side])[0] for side in types] for values in (TYPE_PAIR, _FLUSH_COLUMN))
        self._pairs, self._columns = pairs, columns
        self._plain_over_plain = _over(plain[pairs[0]], plain[pairs[1]])
        self._flush_over_flush = _over(flushes[columns[0]], flushes[columns[1]])
        flushes = np.repeat(flushes, len(rests), axis=2)
        self._flush_over_plain = _over(flushes[columns[0]], plain[pairs[1]])
        mirrored = (
            self._flush_over_plain
            if np.array_equal(types[0], types[1])
            else _over(flushes[columns[1]], plain[pairs[0]])
        )
        self._plain_under_flush = mirrored.swapaxes(2, 3)

    def gains(self, types_a: Indices, types_b: Indices) -> NDArray[np.int16]:
        """[suit, rest, a, b]: on how many more masks a beats b with flushes than without.

        Either all the types of a side can make a flush on these boards, or none can.
        """
        sides = types_a, types_b
        pair_a, pair_b = (known.searchsorted(TYPE_PAIR[side]) for known, side in zip(self._pairs, sides, strict=True))
        column_a, column_b = (
            known.searchsorted(_FLUSH_COLUMN[side]) for known, side in zip(self._columns, sides, strict=True)
        )
        a_can_flush, b_can_flush = (TYPE_SUITED[side[0]] >= self._rest_size for side in sides)
        rests = self._plain_over_plain.shape[1]
        gains = np.zeros((4, rests, len(types_a), len(types_b)), np.int16)
        step = max(1, _WORDS_AT_ONCE // gains[0, 0].size)
        for suits, words in groupby(range(len(self.words)), key=lambda word: self.words[word][0]):
            change = np.zeros_like(gains[0])
            for word in words:
                free = self._free[types_a, word, None] & self._free[types_b, word]
                higher_flush = _cells(self._flush_over_flush[word], column_a, column_b) & free
                for part in (slice(start, start + step) for start in range(0, rests, step)):
                    ahead = _cells(self._plain_over_plain[word, part], pair_a, pair_b)
                    if a_can_flush:
                        made = _cells(self._flush_over_plain[word, part], column_a, pair_b)
                        made &= higher_flush
                    if b_can_flush:
                        lost = _cells(self._plain_under_flush[word, part], pair_a, column_b)
                        lost &= free
                        if a_can_flush:
                            lost &= ~made
                        lost &= ahead
                        change[part] -= _bits_set(lost)
                    if a_can_flush:
                        made &= np.invert(ahead, out=ahead)
                        change[part] += _bits_set(made)
            for suit in suits:
                gains[suit] += change
        return gains


def _cells(table: NDArray[np.uint64], lefts: Indices, rights: Indices) -> NDArray[np.uint64]:
    return table.take(rights, axis=2, mode="clip").take(lefts, axis=1, mode="clip")


def _packed(bits: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """The last axis, of 64, becomes one word."""
    return np.packbits(bits).view(np.uint64).reshape(bits.shape[:-1])


def _over(lefts: Standings, rights: Standings) -> NDArray[np.uint64]:
    """[word, rest, left, right]: the masks on which left > right, from sides of [hand, word, rest, mask]."""
    rights = np.ascontiguousarray(rights)
    words = np.empty((*rights.shape[1:3], len(lefts), len(rights)), np.uint64)
    for i, left in enumerate(np.ascontiguousarray(lefts)):
        words[:, :, i] = _packed(left > rights).transpose(1, 2, 0)
    return words
