"""Ranks poker hands. Cards are numbers, as in `deck`, and must all differ.

A rank counts from the best class, 1. A strength counts from the worst, 1, so that a higher one wins:
in a full deck, strength is 7463 − rank.
"""

from collections.abc import Sequence

import numpy as np

from xlpoker.cards.combos import unblocked
from xlpoker.cards.deck import FULL_DECK
from xlpoker.cards.evaluator.batch import COMBO_MASK, suit_mask
from xlpoker.cards.evaluator.classes import HandCategory, HandClass, hand_classes
from xlpoker.cards.evaluator.patterns import RANK_PAIR, add_ranks, pattern_of, pattern_ranks
from xlpoker.cards.evaluator.tables import Strengths, flush_by_mask, plain_by_pattern
from xlpoker.cards.game import HOLDEM, Game

__all__ = ["CLASS_COUNT", "HandCategory", "HandClass", "combo_strengths", "hand_class", "hand_rank"]

CLASS_COUNT = 7462


def hand_rank(cards: Sequence[int]) -> int:
    """The best five of 5 to 7 cards, from 1 (a royal flush) to 7462."""
    plain = plain_by_pattern(len(cards), FULL_DECK)[pattern_of(cards)]
    flush = max(flush_by_mask(FULL_DECK)[suit_mask(cards, suit)] for suit in range(4))
    return CLASS_COUNT + 1 - int(max(plain, flush))


def hand_class(rank: int) -> HandClass:
    """The category and the five ranks that a `hand_rank` stands for."""
    return hand_classes()[rank - 1]


def combo_strengths(board: Sequence[int], game: Game = HOLDEM) -> Strengths:
    """Each combination's strength with a board of 3 to 5 cards, in hold'em or short deck.

    It is 0 where the combination holds a board card, or one that isn't in the deck.
    """
    patterns = add_ranks(np.array(pattern_of(board), np.intp), len(board), pattern_ranks(2))
    strengths: Strengths = plain_by_pattern(len(board) + 2, game.deck)[patterns][RANK_PAIR]
    for suit in range(4):
        if (mask := suit_mask(board, suit)).bit_count() >= 3:
            np.maximum(strengths, flush_by_mask(game.deck)[COMBO_MASK[suit] | mask], out=strengths)
    strengths *= unblocked([*board, *range(game.deck.lowest_card)])
    return strengths
