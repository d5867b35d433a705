"""Exact equity of two ranges, in hold'em or short deck, on any street and with any dead cards."""

from collections.abc import Sequence
from math import comb

import numpy as np

from xlpoker.cards.combos import Indices, Weights
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.equity import preflop, whole_boards
from xlpoker.cards.equity.hand_types import compatible
from xlpoker.cards.equity.matchups import Counts, Matchups
from xlpoker.cards.equity.outcomes import Floats, Tally, weigh
from xlpoker.cards.equity.setup import FULL_BOARD, Setup
from xlpoker.cards.evaluator.tables import Strengths
from xlpoker.cards.game import Game


def seconds(setup: Setup) -> float:
    first, second = (seat.size for seat in setup.seats)
    return versus_seconds(first, second, setup.board, setup.dead, setup.game)


def versus_seconds(first: int, second: int, board: Sequence[int], dead: Sequence[int], game: Game) -> float:
    if board:
        return 1e-3 + 1e-8 * first * second
    if not dead:
        return 2e-4 + 1e-9 * first * second
    types_a, types_b = (min(size, 20 + size / 3, 338) for size in (first, second))
    return (0.01 + 2e-4 * (types_a + types_b) + 5e-6 * types_a * types_b) * (0.1 if game.deck.lowest_card else 1)


def tally(setup: Setup) -> Tally:
    hero, villain = setup.seats
    results = versus(hero.combos, villain.combos, villain.weights, setup.board, setup.dead, setup.game)
    win, tie, lose = weigh(results, hero.weights).tolist()
    return np.array([[0.0, win, lose, tie]])


def runout_count(board: Sequence[int], dead: Sequence[int], players: int = 2) -> int:
    return comb(DECK_SIZE - len(board) - len(dead) - 2 * players, FULL_BOARD - len(board))


def _comparisons(first: Strengths, second: Strengths, _: Strengths) -> tuple[list[Strengths], list[Strengths]]:
    return [first, first], [second, second - 1]


def results(first: Indices, second: Indices, board: Sequence[int], dead: Sequence[int], game: Game) -> Counts:
    """[win | tie | lose, first, second]: the number of runouts on which the first combination does so."""
    if not board:
        wins, losses = whole_boards.wins_and_losses(first, second, dead, game)
        return np.stack(
            [wins, compatible(first, second).astype(np.int32) * runout_count(board, dead) - wins - losses, losses]
        )
    counts = Matchups(board, dead, game, _comparisons).counts(first, second, runout_count(board, dead))
    counts[2] -= counts[1]
    counts[1] -= counts[0]
    return counts


def versus(
    heroes: Indices, villains: Indices, weights: Weights, board: Sequence[int], dead: Sequence[int], game: Game
) -> Floats:
    """[win | tie | lose, hero combination]: runouts, summed over the villain's weighted combinations."""
    if not board and not dead:
        return preflop.versus(heroes, villains, weights)
    return weigh(results(heroes, villains, board, dead, game), weights)
