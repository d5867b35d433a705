"""Equity of hands and ranges. docs/equity.md describes the methods.

A player is a range (`Weights`); in Omaha, four cards or None for a random hand. The callers check that the board has
0, 3, 4 or 5 cards, that no board or dead card repeats and that the deck lasts: `spot.read_spot` does all three.
"""

from collections.abc import Sequence
from time import monotonic

import numpy as np

from xlpoker.cards.combos import Weights, unblocked
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.equity import methods, two_ranges
from xlpoker.cards.equity.methods import forget_answers
from xlpoker.cards.equity.outcomes import Showdown
from xlpoker.cards.equity.setup import Player, out_of_play, set_up
from xlpoker.cards.game import HOLDEM, Game
from xlpoker.registry.boundary import GIVE_UP_SECONDS, MOST_SECONDS
from xlpoker.registry.errors import NA, NUM, PokerError

__all__ = [
    "Player",
    "Showdown",
    "combo_equities",
    "forget_answers",
    "next_card_equities",
    "next_card_seconds",
    "showdown",
]

_SECONDS_TO_SETTLE = 10
"""Before this, one-off work such as building tables makes the pace look slower than it is."""


def showdown(
    players: Sequence[Player], board: Sequence[int] = (), dead: Sequence[int] = (), game: Game = HOLDEM
) -> Showdown:
    """Two to ten players' results. Raises #N/A where they can't be dealt, and #NUM! where they hardly can."""
    return methods.solve(set_up(players, board, dead, game))[0]


def combo_equities(
    villain: Weights, board: Sequence[int] = (), dead: Sequence[int] = (), game: Game = HOLDEM
) -> tuple[Weights, Weights]:
    """For each of hero's combinations, its equity summed over the villain's weights, and the sum of those weights.

    The sums leave out what hero, the board and the dead cards block, and both are 0 where hero is blocked. They are
    always exact, which before the flop with dead cards takes a few seconds against a wide range.
    """
    dead = out_of_play(dead, game)
    free = unblocked([*board, *dead])
    heroes, villains = np.flatnonzero(free), np.flatnonzero(free & (villain > 0))
    shares, totals = np.zeros((2, COMBO_COUNT))
    if len(villains) and (runouts := two_ranges.runout_count(board, dead)):
        win, tie, lose = two_ranges.versus(heroes, villains, villain[villains], board, dead, game)
        shares[heroes], totals[heroes] = (win + tie / 2) / runouts, (win + tie + lose) / runouts
    return shares, totals


def next_card_equities(
    players: Sequence[Player], board: Sequence[int], dead: Sequence[int] = (), game: Game = HOLDEM
) -> dict[int, float]:
    """The first player's equity after each card that can come next, on a board of 3 or 4."""
    equities: dict[int, float] = {}
    cards, start = set_up(players, board, dead, game).unseen(), monotonic()
    for done, card in enumerate(cards):
        # How long overlapping ranges take to sample can't be told beforehand, and a cell must not hang.
        spent = monotonic() - start
        if spent > _SECONDS_TO_SETTLE and spent * len(cards) > GIVE_UP_SECONDS * done:
            raise PokerError(
                NUM,
                f"Trying every next card against villains would work for more than {MOST_SECONDS:g} seconds; "
                "give fewer opponents, or ranges that overlap less.",
            )
        try:
            equities[card] = showdown(players, [*board, card], dead, game).equity[0]
        except PokerError as error:
            if error.code != NA:
                raise
    return equities


def next_card_seconds(
    players: Sequence[Player], board: Sequence[int], dead: Sequence[int] = (), game: Game = HOLDEM
) -> float:
    setup = set_up(players, board, dead, game)
    unseen = setup.unseen()
    return len(unseen) * methods.seconds(setup._replace(board=(*setup.board, *unseen[:1])))
