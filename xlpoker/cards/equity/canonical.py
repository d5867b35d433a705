"""Puts a spot in one form, so that its sample doesn't depend on its players' order or its suits' names."""

import hashlib
from typing import NamedTuple

import numpy as np

from xlpoker.cards.combos import COMBO_CARDS
from xlpoker.cards.equity.setup import Seat, Setup, known_seat
from xlpoker.cards.equity.suits import RENAMED_CARD, renamed_combo


class Canonical(NamedTuple):
    setup: Setup
    places: list[int]
    """Where each of the players now sits."""
    cards: list[int]
    """What each card is now called."""
    seed: int


def canonical(setup: Setup) -> Canonical:
    # An Omaha range is kept in blocks, whose suits can't be renamed.
    has_blocks = any(seat.blocks is not None and not seat.random for seat in setup.seats)
    renamings = RENAMED_CARD[: 1 if has_blocks else None].tolist()
    shown = [
        [tuple(sorted(cards[card] for card in group)) for group in (setup.board, setup.dead)] for cards in renamings
    ]
    board, dead = min(shown)
    rounded = [_rounded(seat) for seat in setup.seats]
    # Most ranges name no suit, and needn't be renamed. Nor need a random seat, whose hands the dealer never reads.
    fixed = [seat.blocks is not None or seat.random or _names_no_suit(seat) for seat in rounded]
    seatings = {
        i: [seat if stays else _renamed(seat, i) for seat, stays in zip(rounded, fixed, strict=True)]
        for i, cards in enumerate(shown)
        if cards == [board, dead]
    }
    moving = [player for player, stays in enumerate(fixed) if not stays]
    renaming = min(seatings, key=lambda i: sorted(seatings[i][player].label() for player in moving))
    seats = seatings[renaming]
    labels = [(seat.size, seat.label()) for seat in seats]
    order = sorted(range(len(seats)), key=labels.__getitem__)
    digest = hashlib.sha256(f"{setup.game.name} {board} {dead}".encode())
    for player in order:
        digest.update(labels[player][1])
    places = [order.index(player) for player in range(len(seats))]
    pots = tuple(tuple(sorted(places[player] for player in pot)) for pot in setup.pots)
    arranged = setup._replace(seats=tuple(seats[player] for player in order), board=board, dead=dead, pots=pots)
    return Canonical(arranged, places, renamings[renaming], int.from_bytes(digest.digest()[:16], "little"))


def _rounded(seat: Seat) -> Seat:
    """Keeps 24 bits of each weight, so that rounding in how it was written or scaled can't change the sample."""
    fractions, exponents = np.frexp(seat.weights)
    weights = np.ldexp(fractions.astype(np.float32).astype(np.float64), exponents)
    return seat._replace(weights=weights, blocks=seat.blocks and seat.blocks._replace(weights=weights))


def _names_no_suit(seat: Seat) -> bool:
    if seat.size == 1:
        return False
    weights = np.bincount(seat.combos, seat.weights, len(COMBO_CARDS))
    return bool((weights[renamed_combo()[:, seat.combos]] == seat.weights).all())


def _renamed(seat: Seat, renaming: int) -> Seat:
    if seat.size == 1:
        return known_seat(RENAMED_CARD[renaming, seat.hands[0]].tolist())
    combos = renamed_combo()[renaming, seat.combos]
    order = combos.astype(np.int16).argsort(kind="stable")
    return seat._replace(hands=COMBO_CARDS.take(combos[order], axis=0), weights=seat.weights[order])
