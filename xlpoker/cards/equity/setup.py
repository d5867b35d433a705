"""One equity question in the form that every method takes: blocked hands are gone, and cards are sorted."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import COMBO_BITS, COMBO_CARDS, COMBO_OF, Indices, Weights, card_bits
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.game import Game
from xlpoker.registry.errors import NA, PokerError

Player: TypeAlias = Weights | tuple[int, ...] | None
"""A range; in Omaha, four cards or None for a random hand."""
Pot: TypeAlias = tuple[int, ...]
"""The players who contest it, from 0. The others' cards are still out of the deck."""

FULL_BOARD = 5
OMAHA_HOLE = 4

_ONE = np.ones(1)


class Seat(NamedTuple):
    hands: Indices
    """[hand, card]. A random Omaha player's are too many to list, and are left out."""
    weights: Weights
    """One for each hand, the largest being 1."""
    size: int
    random: bool
    """Whether every hand that the unseen cards make is equally likely."""

    @property
    def combos(self) -> Indices:
        return COMBO_OF[self.hands[:, 0], self.hands[:, 1]]


class Setup(NamedTuple):
    seats: tuple[Seat, ...]
    board: tuple[int, ...]
    dead: tuple[int, ...]
    """In short deck this includes the cards below a six."""
    game: Game
    pots: tuple[Pot, ...]

    @property
    def to_come(self) -> int:
        return FULL_BOARD - len(self.board)

    @property
    def hole(self) -> int:
        return int(self.seats[0].hands.shape[1])

    def unseen(self) -> list[int]:
        """The cards that are not on the board, dead or in a known hand."""
        known = [card for seat in self.seats if seat.size == 1 for card in seat.hands[0].tolist()]
        return cards_left([*self.board, *self.dead, *known])


def cards_left(gone: Sequence[int]) -> list[int]:
    return sorted(set(range(DECK_SIZE)).difference(gone))


def out_of_play(dead: Sequence[int], game: Game) -> tuple[int, ...]:
    return tuple(sorted({*dead, *range(game.deck.lowest_card)}))


@lru_cache(maxsize=64)
def subsets(count: int, size: int) -> NDArray[np.int8]:
    """[place, subset]: every way to pick `size` of the numbers below `count`, each rising."""
    picks = np.zeros((0, 1), np.int8)
    for picked in range(size):
        # The subsets below any number come first, so each longer one is one of those and a new top.
        lengths = [comb(top, picked) for top in range(count)]
        lower = np.concatenate([picks[:, :length] for length in lengths], axis=1)
        picks = np.vstack([lower, np.repeat(np.arange(count, dtype=np.int8), lengths)])
    return picks


def no_deal() -> PokerError:
    return PokerError(NA, "The players' ranges can't all be dealt from one deck with these cards gone; widen one.")


def known_seat(cards: Sequence[int]) -> Seat:
    return Seat(np.array([sorted(cards, reverse=True)], np.intp), _ONE, 1, False)


def set_up(
    players: Sequence[Player], board: Sequence[int], dead: Sequence[int], game: Game, pots: Sequence[Pot] | None = None
) -> Setup:
    dead = out_of_play(dead, game)
    seat_players = _omaha_seats if game.hole > 2 else _two_card_seats
    seats = seat_players(players, [*board, *dead])
    return Setup(seats, tuple(sorted(board)), dead, game, tuple(pots or [tuple(range(len(players)))]))


def _omaha_seats(players: Sequence[Player], gone: list[int]) -> tuple[Seat, ...]:
    hands = [None if player is None else [int(card) for card in player] for player in players]
    gone += [card for hand in hands for card in hand or ()]
    if len(set(gone)) < len(gone):
        raise no_deal()
    unseen = cards_left(gone)
    if len(unseen) == OMAHA_HOLE:
        return tuple(known_seat(hand or unseen) for hand in hands)
    anything = Seat(np.zeros((0, OMAHA_HOLE), np.intp), _ONE[:0], comb(len(unseen), OMAHA_HOLE), True)
    return tuple(known_seat(hand) if hand else anything for hand in hands)


def _two_card_seats(players: Sequence[Player], gone: list[int]) -> tuple[Seat, ...]:
    ranges = [np.asarray(player, np.float64) for player in players]
    live = [np.flatnonzero(weights > 0) for weights in ranges]
    known: dict[int, Seat] = {}
    # A range that is cut down to one hand blocks the others in its turn.
    settled = -1
    while settled < len(known):
        settled = len(known)
        for i, combos in enumerate(live):
            if i in known:
                continue
            if gone:
                combos = live[i] = combos[(COMBO_BITS[combos] & card_bits(gone)) == 0]
            if len(combos) == 0:
                raise no_deal()
            if len(combos) == 1:
                known[i] = Seat(COMBO_CARDS[combos], _ONE, 1, False)
                gone += COMBO_CARDS[combos[0]].tolist()
    every_hand = comb(DECK_SIZE - len(gone), 2)
    return tuple(known.get(i) or _range_seat(ranges[i], live[i], every_hand) for i in range(len(ranges)))


def _range_seat(weights: Weights, combos: Indices, every_hand: int) -> Seat:
    scaled = weights[combos]
    scaled /= scaled.max()
    return Seat(COMBO_CARDS.take(combos, axis=0), scaled, len(combos), len(combos) == every_hand and scaled.min() == 1)
