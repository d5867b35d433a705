"""Exact equity of any number of known hands, in any game, by classes of runouts."""

import numpy as np

from xlpoker.cards.combos import Indices
from xlpoker.cards.equity.outcomes import Tally, winners
from xlpoker.cards.equity.runouts import Runouts, choices, ways
from xlpoker.cards.equity.setup import FULL_BOARD, Setup
from xlpoker.cards.evaluator.batch import flush_strengths, plain_strengths


def seconds(setup: Setup) -> float:
    return 3e-4 if setup.board else 1e-3 + 2e-4 * len(setup.seats)


def tally(setup: Setup) -> Tally:
    return tally_hands(setup, np.concatenate([seat.hands for seat in setup.seats]))


def tally_hands(setup: Setup, hands: Indices) -> Tally:
    """The number of runouts that each set of players wins, where they hold `hands`: [player, card]."""
    runouts = Runouts(setup.board, [*setup.dead, *hands.ravel().tolist()])
    hole, sets = hands.T[:, :, None], 1 << len(hands)
    plain = plain_strengths(setup.game, runouts.full_patterns, hole)
    plain_winners = [winners(plain, pot) for pot in setup.pots]
    weights = ways(choices(runouts.ranks_left, setup.to_come), setup.to_come)
    counts = np.array([np.bincount(won, weights, sets) for won in plain_winners], np.float64)
    for suit in runouts.flush_suits:
        held = min(2, int((hands % 4 == suit).sum(axis=1).max()))
        if setup.game.exactly_two_play and held < 2:
            continue
        others = runouts.other_ranks_left(suit)
        for block in runouts.suited(suit, FULL_BOARD - held):
            flushes = flush_strengths(setup.game, suit, block.masks, hole)
            strengths = np.maximum(plain.take(block.runouts, axis=1), flushes[:, :, None])
            weights = np.tile(ways(choices(others, block.rest_size), block.rest_size, block.rests), len(block.masks))
            for count, pot, won in zip(counts, setup.pots, plain_winners, strict=True):
                count += np.bincount(winners(strengths, pot).ravel(), weights, sets)
                count -= np.bincount(won.take(block.runouts).ravel(), weights, sets)
    return counts
