"""Equity of hands and ranges. `methods` chooses among these:

    known_hands     known hands, by counting classes of runouts
    preflop         two hold'em ranges before the flop, from a shipped table
    two_ranges      any other two ranges, by types of hand on classes of runouts
    three_ranges    three ranges from the flop on: the same for each hand of the smallest
    listed_deals    narrow ranges, deal by deal
    sampling        the rest

A deal's weight is the product of its hands' weights, over the deals in which no card repeats. Without flushes, runouts
with the same ranks play alike, so the exact methods count those first and then add what flushes change. They count in
whole numbers and apply weights last, so a tiny weight loses no digits. Nothing goes through BLAS, whose threads would
change a sum.

A player is a range (`Weights`); in Omaha, a range or a known hand's cards. The callers check that the board has
0, 3, 4 or 5 cards, that no board or dead card repeats and that the deck lasts: `spot.read_spot` does all three.
"""

from collections.abc import Sequence

import numpy as np

from xlpoker.cards.combos import Weights, unblocked
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.equity import methods, two_ranges
from xlpoker.cards.equity.methods import forget_answers
from xlpoker.cards.equity.next_card import next_card_equities, next_card_seconds
from xlpoker.cards.equity.outcomes import Showdown
from xlpoker.cards.equity.setup import Player, out_of_play, set_up
from xlpoker.cards.game import HOLDEM, Game

__all__ = [
    "Player",
    "Showdown",
    "combo_equities",
    "forget_answers",
    "next_card_equities",
    "next_card_seconds",
    "showdown",
]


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
    always exact, which before the flop with dead cards takes about a second against a wide range.
    """
    dead = out_of_play(dead, game)
    free = unblocked([*board, *dead])
    heroes, villains = np.flatnonzero(free), np.flatnonzero(free & (villain > 0))
    shares, totals = np.zeros((2, COMBO_COUNT))
    if len(villains) and (runouts := two_ranges.runout_count(board, dead)):
        win, tie, lose = two_ranges.versus(heroes, villains, villain[villains], board, dead, game)
        shares[heroes], totals[heroes] = (win + tie / 2) / runouts, (win + tie + lose) / runouts
    return shares, totals
