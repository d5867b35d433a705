"""Finds what flushes change between types of hand, on all the boards with three, four or five of a suit."""

from collections.abc import Sequence
from itertools import groupby, product
from typing import TypeAlias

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
from xlpoker.cards.evaluator.standings import (
    NO_SUITED_CARD,
    Standings,
    StandingTables,
    is_straight_flush,
    loses_to_a_flush,
)

Words: TypeAlias = NDArray[np.uint64]
"""One bit for each of 64 masks."""

_WORDS_AT_ONCE = 1 << 15
_HIGHEST_RANK = np.array([max(0, mask.bit_length() - 1) for mask in TYPE_MASK.tolist()])
_FLUSH_COLUMN: Indices = np.choose(TYPE_SUITED, [NO_SUITED_CARD, _HIGHEST_RANK * (_HIGHEST_RANK + 3) // 2, TYPE_PAIR])
"""By type. One suited card takes the column of the pair of its rank."""


def _bits_by_halves(words: Words) -> NDArray[np.uint8]:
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
        self._free = _packed(is_mask & (masks[places] & TYPE_MASK[:, None, None] == 0)).T
        pairs, columns = ([distinct(values[side])[0] for side in types] for values in (TYPE_PAIR, _FLUSH_COLUMN))
        self._pairs, self._columns = pairs, columns
        self._plain_over_plain = _over(plain[pairs[0]], plain[pairs[1]])
        self._flush_over_flush = _over(flushes[columns[0]], flushes[columns[1]])[:, 0]
        self._beatable = _packed(loses_to_a_flush(plain)).transpose(1, 2, 0)
        self._flush = _packed(flushes[:, :, 0] > 0).T
        self._straight_flush = _packed(is_straight_flush(flushes[:, :, 0])).T

    def wins_made(self, types_a: Indices, types_b: Indices) -> NDArray[np.int16]:
        """[suit, rest, b, a]: on how many masks a beats b only thanks to a flush."""
        higher_flush = self._higher_flush(types_a, types_b).swapaxes(1, 2)
        return self._overturned(0, types_a, types_b, ~self._plain_over_plain.swapaxes(2, 3), higher_flush)

    def wins_lost(self, types_a: Indices, types_b: Indices) -> NDArray[np.int16]:
        """[suit, rest, a, b]: on how many masks a would beat b but for b's flush."""
        as_high_a_flush = self._flush[:, None, _FLUSH_COLUMN[types_b]] & ~self._higher_flush(types_a, types_b)
        return self._overturned(1, types_b, types_a, self._plain_over_plain, as_high_a_flush)

    def _higher_flush(self, types_a: Indices, types_b: Indices) -> Words:
        """[word, a, b]."""
        rows = self._columns[0].searchsorted(_FLUSH_COLUMN[types_a])
        columns = self._columns[1].searchsorted(_FLUSH_COLUMN[types_b])
        return self._flush_over_flush.take(columns, axis=2).take(rows, axis=1)

    def _overturned(
        self, side: int, drawers: Indices, others: Indices, by_ranks: Words, by_flushes: Words
    ) -> NDArray[np.int16]:
        """[suit, rest, other, drawer]: the masks on which both hold, and the drawer's flush beats the other's ranks.

        `by_ranks` is [word, rest, other's pair, drawer's pair], and `by_flushes` is [word, other, drawer].
        """
        other_pairs = self._pairs[1 - side]
        rows = other_pairs.searchsorted(TYPE_PAIR[others])
        columns = self._pairs[side].searchsorted(TYPE_PAIR[drawers])
        beatable = self._beatable.take(other_pairs, axis=2)[..., None]
        straight_flush = self._straight_flush.take(_FLUSH_COLUMN[drawers], axis=1)
        rests = beatable.shape[1]
        counts = np.zeros((4, rests, len(others), len(drawers)), np.int16)
        step = max(1, _WORDS_AT_ONCE // counts[0, 0].size)
        for suits, words in groupby(range(len(self.words)), key=lambda word: self.words[word][0]):
            shared = np.zeros_like(counts[0])
            for word in words:
                possible = self._free[word, others, None] & self._free[word, drawers]
                possible &= by_flushes[word]
                for part in (slice(start, start + step) for start in range(0, rests, step)):
                    by_pair = by_ranks[word, part].take(columns, axis=2, mode="clip")
                    by_pair &= beatable[word, part] | straight_flush[word]
                    by_type = by_pair.take(rows, axis=1, mode="clip")
                    by_type &= possible
                    shared[part] += _bits_set(by_type)
            for suit in suits:
                counts[suit] += shared
        return counts


def _packed(bits: NDArray[np.bool_]) -> Words:
    """The last axis, of 64, becomes one word."""
    return np.packbits(bits).view(np.uint64).reshape(bits.shape[:-1])


def _over(lefts: Standings, rights: Standings) -> Words:
    """[word, rest, left, right]: the masks on which left > right, from sides of [hand, word, rest, mask]."""
    words = np.empty((*rights.shape[1:3], len(lefts), len(rights)), np.uint64)
    for word, of_word in enumerate(words):
        right = np.ascontiguousarray(rights[:, word])
        for i, left in enumerate(np.ascontiguousarray(lefts[:, word])):
            of_word[:, i] = _packed(left > right).T
    return words
