"""Draws hands from one range, as if it were alone at the table.

Each hand has a whole number of tickets, and a weight that makes up for what that number gets wrong.
"""

from collections.abc import Sequence
from math import fsum, gcd, sqrt
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import CARD_BITS, COMBO_BITS, Indices
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.equity.outcomes import Floats
from xlpoker.cards.equity.randomness import Randomness
from xlpoker.cards.equity.setup import Seat, Setup
from xlpoker.cards.evaluator import combo_strengths
from xlpoker.cards.evaluator.patterns import RANK_PAIR
from xlpoker.cards.omaha_range import OmahaRange

_LEAST_SHARE = 0.05
"""Light hands are drawn at least this often beside the mean, in case they are what lets the others be dealt."""
_TICKETS = 1 << 12
_PRIMES = (2, 5, 3, 7, 13, 11, 19, 29, 23, 41)
"""The square root of one gives each player's wheel its step."""
_SHUFFLED_TOGETHER = 64
_CARD_PLACES = np.array([[DECK_SIZE], [DECK_SIZE + 6]], np.uint64)


class Hands(NamedTuple):
    cards: NDArray[np.uint8]
    """[card, hand]."""
    weights: Floats | None
    """None where they are all the same."""


class Drawn(Protocol):
    @property
    def bits(self) -> NDArray[np.uint64]:
        """Each hand's cards. The bits above the deck's may hold anything."""

    def hands(self, picks: Indices) -> Hands: ...


class Urn(Protocol):
    def draw(self, counts: Sequence[int], randomness: Randomness) -> Drawn:
        """A run of hands for each count. Every hand is a fair draw, and the runs are independent."""


def urn_of(setup: Setup, player: int, randomness: Randomness) -> Urn:
    seat = setup.seats[player]
    return _Wheel(seat, setup, player, randomness) if seat.blocks is None else _BlockUrn(seat.blocks)


def _unless_even(weights: Floats) -> Floats | None:
    return None if weights.min() == weights.max() else weights / weights.max()


class _Wheel:
    """The tickets of a two-card range stand in a circle, and a run is read off from a random place in it.

    That takes one random number a run. The tickets are put in order of strength and then taken in irrational steps, so
    that any run holds each kind of hand in almost its due proportion. Neighbours are shuffled, or two wheels could
    turn in step.
    """

    def __init__(self, seat: Seat, setup: Setup, player: int, randomness: Randomness) -> None:
        combos = seat.combos
        shares = np.maximum(seat.weights, _LEAST_SHARE * fsum(seat.weights) / seat.size)
        tickets = np.ceil(shares * (_TICKETS / fsum(shares))).astype(np.intp)
        strengths = combo_strengths(setup.board, setup.game) if setup.board else RANK_PAIR
        order = strengths[combos].argsort(kind="stable")
        hands = np.repeat(order, tickets[order])
        self._length = len(hands)
        step = int(sqrt(_PRIMES[player]) % 1 * self._length)
        while gcd(step, self._length) > 1:
            step += 1
        # A hand's two cards ride in the bits that the deck leaves spare.
        marked = COMBO_BITS[combos] + (seat.hands.T.astype(np.uint64) << _CARD_PLACES).sum(axis=0, dtype=np.uint64)
        stretches = np.arange(self._length, dtype=np.int64) // _SHUFFLED_TOGETHER
        places = ((stretches << 8) + randomness.below(256, self._length)).astype(np.int16).argsort(kind="stable")
        self._circle = marked[hands[places * step % self._length]]
        weights = _unless_even(seat.weights / tickets)
        marks = (marked >> np.uint64(DECK_SIZE)).astype(np.intp)
        self._by_mark = None if weights is None else np.bincount(marks, weights).astype(np.float64)

    def draw(self, counts: Sequence[int], randomness: Randomness) -> Drawn:
        if (needed := self._length + max(counts)) > len(self._circle):
            self._circle = np.tile(self._circle[: self._length], needed // self._length + 2)
        starts = randomness.below(self._length, len(counts)).tolist()
        runs = [self._circle[start : start + count] for start, count in zip(starts, counts, strict=True)]
        return _Marked(np.concatenate(runs), self._by_mark)


class _Marked(NamedTuple):
    bits: NDArray[np.uint64]
    by_mark: Floats | None

    def hands(self, picks: Indices) -> Hands:
        marks = (self.bits.take(picks) >> np.uint64(DECK_SIZE)).astype(np.uint16)
        cards = np.array([marks & np.uint16(63), marks >> np.uint16(6)], np.uint8)
        return Hands(cards, None if self.by_mark is None else self.by_mark.take(marks))


class _BlockUrn:
    def __init__(self, blocks: OmahaRange) -> None:
        self._blocks = blocks
        least = max(_LEAST_SHARE * blocks.weighted_count() / blocks.size, float(blocks.weights.min()))
        self._tickets = np.ceil(blocks.weights / least).astype(np.int64)
        self._weights = _unless_even(blocks.weights / self._tickets)
        self._ends = np.cumsum(self._tickets * blocks.block_sizes)

    def draw(self, counts: Sequence[int], randomness: Randomness) -> Drawn:
        tickets = randomness.below(int(self._ends[-1]), sum(counts))
        blocks = self._ends.searchsorted(tickets, "right")
        places = (self._ends.take(blocks) - 1 - tickets) // self._tickets.take(blocks)
        cards = self._blocks.hands_at(blocks, places)
        bits = np.bitwise_or.reduce(CARD_BITS.take(cards), axis=0)
        return _Listed(bits, cards, None if self._weights is None else self._weights.take(blocks))


class _Listed(NamedTuple):
    bits: NDArray[np.uint64]
    cards: NDArray[np.uint8]
    weights: Floats | None

    def hands(self, picks: Indices) -> Hands:
        return Hands(self.cards.take(picks, axis=1), None if self.weights is None else self.weights.take(picks))
