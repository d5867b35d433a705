"""A range of Omaha hands. Six cards make 20 million hands, too many for a weight each, so they are kept in blocks.

A hand is some cards from the lower half of the deck and the rest from the upper. Halves that a range can't tell apart
form a class, and a block is every hand with its lower half from one class and its upper half from another.
"""

from collections.abc import Iterator, Sequence
from math import comb, fsum
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import CARD_BITS, Indices, Weights, subsets
from xlpoker.cards.deck import DECK_SIZE, RANKS, SUITS

Counts: TypeAlias = NDArray[np.int64]

MOST_BLOCKS = 1_000_000

_HALVES = (range(24), range(24, DECK_SIZE))
_SUITS, _RANKS = (np.arange(len(names), dtype=np.uint8)[:, None, None] for names in (SUITS, RANKS))
_NO_BLOCKS = np.zeros(0, np.uint64), np.zeros((2, 0), np.intp), np.zeros((2, 0), np.int64), np.zeros(0)


class Holding(NamedTuple):
    """What one item, such as AsAxx:ds, asks of a hand."""

    cards: tuple[int, ...] = ()
    ranks: tuple[int, ...] = ()
    """Those of `cards` too, each as often as it must be held."""
    flush_suits: int | None = None
    """In how many suits the hand has two cards or more."""

    def within(self, half: range) -> "Holding":
        return Holding(
            tuple(card for card in self.cards if card in half), tuple(rank for rank in self.ranks if 4 * rank in half)
        )


def reading_seconds(hole: int) -> float:
    """To sort the hands into blocks for a short range."""
    return 2e-3 + 4e-7 * comb(DECK_SIZE // 2, hole)


class TooManyBlocksError(Exception):
    """The items tell so many hands apart that blocks save nothing."""


class OmahaRange(NamedTuple):
    hole: int
    halves: NDArray[np.uint64]
    """Class by class. Each byte is a card, placed so that adding a lower half to an upper gives the hand."""
    starts: Indices
    """[lower | upper, block]: where the block's class begins in `halves`."""
    lengths: Counts
    weights: Weights
    """Of each hand in the block, above 0."""
    always: Holding
    """What every hand holds."""

    @property
    def block_sizes(self) -> Counts:
        sizes: Counts = self.lengths[0] * self.lengths[1]
        return sizes

    @property
    def size(self) -> int:
        return int(self.block_sizes.sum())

    def weighted_count(self) -> float:
        return fsum((self.block_sizes * self.weights).tolist())

    def hands_at(self, blocks: Indices, places: Counts) -> NDArray[np.uint8]:
        """[card, hand]: the hand at each place of each block, its highest card first."""
        lower, upper = (place.astype(np.intp) for place in np.divmod(places, self.lengths[1].take(blocks)))
        hands = self.halves.take(self.starts[0].take(blocks) + lower)
        hands += self.halves.take(self.starts[1].take(blocks) + upper)
        cards: NDArray[np.uint8] = hands.astype("<u8", copy=False).view(np.uint8).reshape(-1, 8)
        return np.ascontiguousarray(cards.T[self.hole - 1 :: -1])

    def listed(self) -> tuple[Indices, Weights]:
        """Every hand as [hand, card], and its weight."""
        sizes = self.block_sizes
        blocks = np.repeat(np.arange(len(sizes), dtype=np.intp), sizes.astype(np.intp))
        places = np.arange(len(blocks), dtype=np.int64) - (np.cumsum(sizes) - sizes).take(blocks)
        return self.hands_at(blocks, places).T.astype(np.intp), self.weights.take(blocks)


class _Classes:
    """The sets of `size` cards from one half of the deck, sorted into those that the holdings treat alike."""

    def __init__(self, half: range, size: int, place: int, gone: Sequence[int], holdings: Sequence[Holding]) -> None:
        live = np.array([card for card in half if card not in gone], np.uint8)
        cards = live[subsets(len(live), size)]
        self.half, self.size = half, size
        self._bits = np.zeros(cards.shape[1], np.uint64)
        members = np.zeros(cards.shape[1], np.uint64)
        for byte, row in enumerate(cards, place):
            self._bits |= CARD_BITS.take(row)
            members |= row.astype(np.uint64) << np.uint64(8 * byte)
        self._ranks = (cards >> 2 == _RANKS).sum(axis=1, dtype=np.int8)
        suits = (cards & 3 == _SUITS).sum(axis=1, dtype=np.int8)

        labels = np.zeros(cards.shape[1], np.intp)
        if any(holding.flush_suits is not None for holding in holdings):
            labels += (np.minimum(suits, 2) * 3 ** np.arange(4)[:, None]).sum(axis=0, dtype=np.intp)
        unused = 3**4
        for part in sorted({holding.within(half) for holding in holdings}):
            if part.ranks:
                matching = self._matching(part)
                split, which = np.unique(labels[matching], return_inverse=True)
                labels[matching] = unused + which
                unused += len(split)
        order = labels.argsort(kind="stable")
        self.members = members[order]
        self.starts = np.flatnonzero(np.diff(labels[order], prepend=-1))
        self.lengths = np.diff(self.starts, append=len(order))
        self.always_cards = np.bitwise_and.reduceat(self._bits[order], self.starts)
        self.always_ranks = np.minimum.reduceat(self._ranks[:, order], self.starts, axis=1)
        # From here on, one member speaks for each class.
        speakers = order[self.starts]
        self._bits, self._ranks, self.suits = self._bits[speakers], self._ranks[:, speakers], suits[:, speakers]

    def _matching(self, part: Holding) -> Indices:
        named = np.uint64(sum(1 << card for card in part.cards))
        holds = self._bits & named == named
        if len(part.ranks) > len(part.cards):
            for rank in set(part.ranks):
                holds &= self._ranks[rank] >= part.ranks.count(rank)
        return np.flatnonzero(holds)

    def matching(self, holding: Holding) -> Indices:
        part = holding.within(self.half)
        return self._matching(part) if len(part.ranks) <= self.size else np.zeros(0, np.intp)


class Blocks:
    """Every hand without the cards that are `gone`, in blocks that each of the holdings takes whole or not at all."""

    def __init__(self, hole: int, gone: Sequence[int], holdings: Sequence[Holding]) -> None:
        self._hole = hole
        self._splits = []
        named = {holding: [len(holding.within(half).ranks) for half in _HALVES] for holding in holdings}
        for low in range(hole + 1):
            fitting = [holding for holding, (lower, upper) in named.items() if lower <= low <= hole - upper]
            self._splits.append(
                (_Classes(_HALVES[0], low, 0, gone, fitting), _Classes(_HALVES[1], hole - low, low, gone, fitting))
            )
        self.count = sum(len(lower.starts) * len(upper.starts) for lower, upper in self._splits)
        if self.count > MOST_BLOCKS:
            raise TooManyBlocksError

    def _numbered(self) -> Iterator[tuple[int, _Classes, _Classes]]:
        """Each way to split a hand between the halves, with the number of its first block."""
        first = 0
        for lower, upper in self._splits:
            yield first, lower, upper
            first += len(lower.starts) * len(upper.starts)

    def taken_by(self, holding: Holding) -> Indices:
        taken = [np.zeros(0, np.intp)]
        for first, lower, upper in self._numbered():
            if len(rows := lower.matching(holding)) and len(columns := upper.matching(holding)):
                blocks = first + rows[:, None] * len(upper.starts) + columns
                if holding.flush_suits is not None:
                    suits = lower.suits[:, rows, None] + upper.suits[:, None, columns]
                    blocks = blocks[(suits >= 2).sum(axis=0, dtype=np.int8) == holding.flush_suits]
                taken.append(blocks.ravel())
        return np.concatenate(taken)

    def weighed(self, weights: Weights) -> OmahaRange:
        """The range with one of these weights for each block."""
        halves: list[NDArray[np.uint64]] = []
        starts, lengths, cards, ranks = [], [], [], []
        for first, lower, upper in self._numbered():
            shape = len(lower.starts), len(upper.starts)
            rows, columns = np.nonzero(weights[first : first + shape[0] * shape[1]].reshape(shape))
            if len(rows):
                offset = sum(map(len, halves))
                halves += [lower.members, upper.members]
                starts.append(offset + np.stack([lower.starts[rows], len(lower.members) + upper.starts[columns]]))
                lengths.append(np.stack([lower.lengths[rows], upper.lengths[columns]]))
                cards.append(int(np.bitwise_and.reduce(lower.always_cards[rows] | upper.always_cards[columns])))
                ranks.append((lower.always_ranks[:, rows] + upper.always_ranks[:, columns]).min(axis=1))
        if not halves:
            return OmahaRange(self._hole, *_NO_BLOCKS, Holding())
        always = Holding(
            tuple(card for card in range(DECK_SIZE) if all(bits >> card & 1 for bits in cards)),
            tuple(np.repeat(np.arange(len(RANKS)), np.min(ranks, axis=0)).tolist()),
        )
        blocks = np.hstack(starts), np.hstack(lengths).astype(np.int64), weights[weights > 0]
        return OmahaRange(self._hole, np.concatenate(halves), *blocks, always)
