"""Makes the engine's inputs for tests."""

from itertools import combinations

import numpy as np

from tests.engine.brute_force import deck_of
from xlpoker.cards.deck import combo_index
from xlpoker.cards.equity.setup import set_up
from xlpoker.cards.game import GAMES
from xlpoker.cards.spot import read_spot


def weights_of(hands):
    weights = np.zeros(1326)
    for hand, weight in hands.items():
        weights[combo_index(*hand)] = weight
    return weights


def setup_of(players, board="", dead="", game="holdem", pots=None):
    return set_up(*read_spot(players, board, dead, GAMES[game]), pots)


def small_deck(chooser, game, size):
    """Cards rich in flushes, straights and pairs, and the others, which are to be dead so that brute force is quick."""
    suit, rank = chooser.randrange(4), chooser.randrange(13)
    pull, bunching = chooser.choice([0, 0.3, 0.6]), chooser.choice([0, 0.05, 0.2])
    cards = sorted(
        deck_of(game), key=lambda card: chooser.random() - pull * (card % 4 == suit) + bunching * abs(card // 4 - rank)
    )
    live = cards[:size]
    chooser.shuffle(live)
    return live, tuple(cards[size:])


def random_ranges(chooser, cards, sizes, weight=None):
    weight = weight or (lambda: chooser.choice([1, 1, 0.5, chooser.random()]))
    hands = list(combinations(sorted(cards), 2))
    return [{hand: weight() for hand in chooser.sample(hands, size)} for size in sizes]
