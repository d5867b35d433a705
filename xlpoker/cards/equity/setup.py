"""One equity question in the form that every method takes: blocked hands are gone, and cards are sorted."""

import hashlib
from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from xlpoker.cards.combos import COMBO_BITS, COMBO_CARDS, COMBO_OF, Indices, Weights, card_bits, distinct, subsets
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.game import Game
from xlpoker.cards.notation.omaha import OmahaList
from xlpoker.cards.omaha_range import OmahaRange
from xlpoker.registry.errors import NA, PokerError

Player: TypeAlias = Weights | OmahaList | tuple[int, ...]
"""A range; in Omaha, a range or the cards of a known hand."""
Pot: TypeAlias = tuple[int, ...]
"""The players who contest it, from 0. The others' cards are still out of the deck."""

FULL_BOARD = 5

_ONE = np.ones(1)


class Seat(NamedTuple):
    hands: Indices
    """[hand, card]. An Omaha range's may be too many to list, and are left out."""
    weights: Weights
    """One for each hand, or each block of an Omaha range, the largest being 1."""
    size: int
    random: bool
    """Whether every hand that the unseen cards make is equally likely."""
    blocks: OmahaRange | None = None

    @property
    def combos(self) -> Indices:
        return COMBO_OF[self.hands[:, 0], self.hands[:, 1]]

    def listed(self) -> "Seat":
        if self.blocks is None:
            return self
        return Seat(*self.blocks.listed(), self.size, self.random)

    def label(self) -> bytes:
        """The same on every machine, and for two seats of a spot only if they hold the same range."""
        if self.random:
            return b"random"
        if self.blocks is None:
            return b"%d:%b%b" % (self.size, self.hands.astype(np.uint8).tobytes(), self.weights.astype("<f8").tobytes())
        digest = hashlib.sha256(self.weights.astype("<f8").tobytes())
        for numbers in (self.blocks.halves, self.blocks.starts, self.blocks.lengths):
            digest.update(numbers.astype("<i8").tobytes())
        return b"%d:%b" % (self.size, digest.digest())


class Setup(NamedTuple):
    seats: tuple[Seat, ...]
    board: tuple[int, ...]
    dead: tuple[int, ...]
    """In short deck this includes the cards below a six."""
    game: Game
    pots: tuple[Pot, ...]
    """One has every player, and of any two, one has all the players of the other."""
    amounts: tuple[float, ...] = (1.0,)
    """What each pot is worth, which says how much its sampling error matters."""

    @property
    def to_come(self) -> int:
        return FULL_BOARD - len(self.board)

    def combos(self) -> Indices:
        """Every pair of cards that a player may hold together."""
        pairs = []
        for seat in self.seats:
            cards = np.array([self.unseen()], np.intp) if seat.random or seat.blocks else seat.hands
            pairs.append(COMBO_OF[tuple(cards.T[subsets(cards.shape[1], 2)])].ravel())
        return distinct(np.concatenate(pairs))[0]

    def unseen(self) -> list[int]:
        """The cards that are not on the board, dead or in a known hand."""
        known = [card for seat in self.seats if seat.size == 1 for card in seat.hands[0].tolist()]
        return cards_left([*self.board, *self.dead, *known])


def cards_left(gone: Sequence[int]) -> list[int]:
    return sorted(set(range(DECK_SIZE)).difference(gone))


def out_of_play(dead: Sequence[int], game: Game) -> tuple[int, ...]:
    return tuple(sorted({*dead, *range(game.deck.lowest_card)}))


def no_deal() -> PokerError:
    return PokerError(NA, "The players' ranges can't all be dealt from one deck with these cards gone; widen one.")


def known_seat(cards: Iterable[int]) -> Seat:
    return Seat(np.array([sorted(cards, reverse=True)], np.intp), _ONE, 1, False)


def set_up(
    players: Sequence[Player], board: Sequence[int], dead: Sequence[int], game: Game, pots: Sequence[Pot] | None = None
) -> Setup:
    dead = out_of_play(dead, game)
    seat_players = _omaha_seats if game.hole > 2 else _two_card_seats
    seats = seat_players(players, [*board, *dead])
    pots = pots or [tuple(range(len(players)))]
    return Setup(seats, tuple(sorted(board)), dead, game, tuple(pots), (1.0,) * len(pots))


def _omaha_seats(players: Sequence[Player], gone: list[int]) -> tuple[Seat, ...]:
    known = {i: known_seat(player) for i, player in enumerate(players) if not isinstance(player, OmahaList)}
    gone += [card for seat in known.values() for card in seat.hands[0].tolist()]
    if len(set(gone)) < len(gone):
        raise no_deal()
    seats = dict(known)
    for i, player in enumerate(players):
        if isinstance(player, OmahaList):
            live = player.without(gone)
            if live.size == 0:
                raise no_deal()
            if live.size == 1:  # It blocks the others in its turn.
                hand = tuple(live.listed()[0][0].tolist())
                shown = gone[: len(gone) - live.hole * len(known)]
                return _omaha_seats([*players[:i], hand, *players[i + 1 :]], shown)
            live = live._replace(weights=live.weights / live.weights.max())
            random = live.size == comb(DECK_SIZE - len(gone), live.hole) and live.weights.min() == 1
            seats[i] = Seat(np.zeros((0, live.hole), np.intp), live.weights, live.size, random, live)
    return tuple(seats[i] for i in range(len(players)))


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
