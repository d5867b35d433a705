"""Exact equity of any number of known hands, in any game, by classes of runouts."""

from math import comb

import numpy as np

from xlpoker.cards.combos import Indices
from xlpoker.cards.equity.outcomes import Tally, outcome_count, outcomes
from xlpoker.cards.equity.runouts import Runouts, choices, ways
from xlpoker.cards.equity.setup import FULL_BOARD, Setup
from xlpoker.cards.evaluator.batch import flush_strengths, low_strengths, plain_strengths


def seconds(setup: Setup) -> float:
    pairs = comb(setup.game.hole, 2) * len(setup.seats)
    return 2e-4 + 5e-5 * pairs if setup.board else 1e-3 + 2e-4 * pairs


def tally(setup: Setup) -> Tally:
    return tally_hands(setup, np.concatenate([seat.hands for seat in setup.seats]))


def tally_hands(setup: Setup, hands: Indices) -> Tally:
    """The number of runouts with each outcome, where the players hold `hands`: [player, card]."""
    runouts = Runouts(setup.board, [*setup.dead, *hands.ravel().tolist()])
    hole, kinds = hands.T[:, :, None], outcome_count(len(hands), setup.game)
    plain = plain_strengths(setup.game, runouts.full_patterns, hole)
    lows = low_strengths(setup.game, runouts.full_patterns, hole)
    plain_outcomes = [outcomes(plain, lows, pot) for pot in setup.pots]
    weights = ways(choices(runouts.ranks_left, setup.to_come), setup.to_come)
    counts = np.array(
        [sum(np.bincount(part, weights, kinds) for part in parts) for parts in plain_outcomes], np.float64
    )
    for suit in runouts.flush_suits:
        held = min(2, int((hands % 4 == suit).sum(axis=1).max()))
        if setup.game.exactly_two_play and held < 2:
            continue
        others = runouts.other_ranks_left(suit)
        for block in runouts.suited(suit, FULL_BOARD - held):
            flushes = flush_strengths(setup.game, suit, block.masks, hole)
            strengths = np.maximum(plain.take(block.runouts, axis=1), flushes[:, :, None])
            weights = np.tile(ways(choices(others, block.rest_size), block.rest_size, block.rests), len(block.masks))
            block_lows = None if lows is None else lows.take(block.runouts, axis=1)
            for count, pot, plain_parts in zip(counts, setup.pots, plain_outcomes, strict=True):
                for part, plain_part in zip(outcomes(strengths, block_lows, pot), plain_parts, strict=True):
                    count += np.bincount(part.ravel(), weights, kinds)
                    count -= np.bincount(plain_part.take(block.runouts).ravel(), weights, kinds)
    return counts
