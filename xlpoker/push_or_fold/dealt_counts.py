"""Deals whole decks and counts how starting hands finish, for the tables that `make_tables` writes.

A deck makes a board and 23 hands, and every two and three of those hands are a fair deal of their own.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.classes import CLASS_COUNT, CLASS_NAMES, CLASS_OF, SIDE
from xlpoker.cards.combos import COMBO_OF, Indices
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.evaluator.batch import Boards
from xlpoker.cards.game import HOLDEM
from xlpoker.push_or_fold.orders import ORDERS

Counts = NDArray[np.int32]

_BOARD, _HANDS = 5, 23
_DECKS_AT_ONCE = 20_000
_ORDER_COUNT = len(ORDERS[3])
_KEPT_IN_256 = np.array([64 if name[-1] == "o" and name not in ("AKo", "AQo") else 256 for name in CLASS_NAMES])
KEPT = _KEPT_IN_256 / 256
"""The share of each starting hand that is counted. Offsuit hands come often, and would take most of the work."""

_HAND = np.arange(CLASS_COUNT)
SORTED_PLACE = np.stack([_HAND, _HAND * (_HAND + 1) // 2, _HAND * (_HAND + 1) * (_HAND + 2) // 6])
"""Three starting hands a ≤ b ≤ c are number [0, a] + [1, b] + [2, c] among all such."""
TRIPLE_COUNT = int(SORTED_PLACE[:, -1].sum()) + 1


def _deals(seed: int, decks: int) -> Iterator[tuple[Indices, Indices, NDArray[np.int16]]]:
    """Batches of decks with equally many hands kept: boards, starting hands (rising) and strengths, a deck a column."""
    bits = np.random.PCG64(seed)
    for _ in range(decks // _DECKS_AT_ONCE):
        keys = bits.random_raw((_DECKS_AT_ONCE, DECK_SIZE)) << np.uint64(6) | np.arange(DECK_SIZE, dtype=np.uint64)
        keys.sort(axis=1)
        cards = (keys.T & np.uint64(63)).astype(np.intp, order="C")
        board, first, second = cards[:_BOARD], cards[_BOARD : _BOARD + _HANDS], cards[-_HANDS:]
        strengths = Boards.completing((), board).strengths(HOLDEM, (first, second))
        hands = CLASS_OF[COMBO_OF[first, second]]
        kept = (bits.random_raw(hands.shape) >> np.uint64(56)).astype(np.intp) < _KEPT_IN_256[hands]
        # Equal starting hands stay in the order of the deal, so that neither place is the stronger.
        packed = (np.where(kept, hands, 255) << 18 | np.arange(_HANDS)[:, None] << 13 | strengths).T.astype(np.int32)
        packed.sort(axis=1)
        sizes = kept.sum(axis=0)
        for size in np.unique(sizes[sizes >= 2]):
            alike = np.ascontiguousarray(packed[sizes == size, :size].T)
            yield board[:, sizes == size], (alike >> 18).astype(np.intp), (alike & 8191).astype(np.int16)


@cache
def _groups(size: int, members: int) -> Indices:
    return np.array(list(combinations(range(size), members)), np.intp).reshape(-1, members).T


def finishing_orders(seed: int, decks: int) -> Counts:
    """[three starting hands, by `SORTED_PLACE`; order]."""
    order_of = np.zeros(27, np.int32)
    for i, (a, b, c) in enumerate(ORDERS[3]):
        order_of[13 + 9 * np.sign(b - a) + 3 * np.sign(c - a) + np.sign(c - b)] = i
    places = (SORTED_PLACE * _ORDER_COUNT).astype(np.int32)
    counts = np.zeros(TRIPLE_COUNT * _ORDER_COUNT, np.int32)
    for _, hands, strengths in _deals(seed, decks):
        a, b, c = _groups(len(hands), 3)
        ahead = np.sign(strengths[:, None] - strengths).astype(np.int8)
        cells = order_of.take(13 + 9 * ahead[a, b] + 3 * ahead[a, c] + ahead[b, c])
        for place, members in zip(places, (a, b, c), strict=True):
            cells += place[hands][members]
        np.add.at(counts, cells.ravel(), np.int32(1))
    return counts.reshape(TRIPLE_COUNT, _ORDER_COUNT)


def board_ranks(seed: int, decks: int) -> Counts:
    """[starting hand, a later or equal one, the first loses | splits | wins, rank]: the cards on their boards."""
    counts = np.zeros(CLASS_COUNT * CLASS_COUNT * 3 * SIDE, np.int32)
    for board, hands, strengths in _deals(seed, decks):
        a, b = _groups(len(hands), 2)
        cells = ((hands[a] * CLASS_COUNT + hands[b]) * 3 + 1 + np.sign(strengths[a] - strengths[b])) * SIDE
        np.add.at(counts, (cells + (board >> 2)[:, None]).ravel(), np.int32(1))
    return counts.reshape(CLASS_COUNT, CLASS_COUNT, 3, SIDE)
