"""Look-up tables of hand strength, built on first use. A higher strength wins, and 0 is no hand.

A hand's strength is the greater of its plain strength, which depends only on ranks, and its flush strength,
which depends only on the ranks held in one suit, given as a 13-bit mask.
"""

from functools import cache
from itertools import chain, combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import Indices
from xlpoker.cards.deck import FULL_DECK, Deck
from xlpoker.cards.evaluator.classes import HandCategory, ranks_by_category
from xlpoker.cards.evaluator.patterns import (
    RANK_COUNT,
    add_ranks,
    pattern_count,
    pattern_ranks,
    patterns_of,
    with_rank,
)
from xlpoker.cards.game import Game

Strengths: TypeAlias = NDArray[np.int16]

MASK_COUNT = 1 << RANK_COUNT
_LOW_RANKS = 8
_SUITED = (HandCategory.STRAIGHT_FLUSH, HandCategory.FLUSH)


@cache
def _five_cards(deck: Deck) -> tuple[Strengths, Strengths]:
    """Plain strength by pattern, and flush strength by mask, of exactly five cards."""
    plain, flush = np.zeros(pattern_count(5), np.int16), np.zeros(MASK_COUNT, np.int16)
    weaker = 0
    for category, members in reversed(ranks_by_category(deck).items()):
        ranks = np.fromiter(chain.from_iterable(members), np.intp).reshape(-1, 5)
        strengths = weaker + np.arange(len(members), 0, -1)
        if category in _SUITED:
            flush[(1 << ranks).sum(axis=1)] = strengths
        else:
            plain[patterns_of(np.sort(ranks).T)] = strengths
        weaker += len(members)
    return plain, flush


def _best_of_subsets(by_mask: Strengths) -> Strengths:
    best = by_mask.copy()
    for rank in range(RANK_COUNT):
        halves = best.reshape(MASK_COUNT >> (rank + 1), 2, -1)
        np.maximum(halves[:, 0], halves[:, 1], out=halves[:, 1])
    return best


@cache
def plain_by_pattern(size: int, deck: Deck) -> Strengths:
    """The best five of five, six or seven ranks."""
    if size == 5:
        return _five_cards(deck)[0]
    best, shorter = np.zeros(pattern_count(size), np.int16), plain_by_pattern(size - 1, deck)
    for grown in np.ascontiguousarray(with_rank(size - 1).T):
        best[grown] = np.maximum(best[grown], shorter)
    return best


@cache
def flush_by_mask(deck: Deck) -> Strengths:
    """The best five of the ranks in one suit."""
    return _best_of_subsets(_five_cards(deck)[1])


def plain_by_board(game: Game) -> Strengths:
    """[five-card board pattern, rank pair]. In Omaha the hand uses both cards of the pair."""
    return _plain_by_board(game.deck, game.exactly_two_play)


@cache
def _plain_by_board(deck: Deck, exactly_two_play: bool) -> Strengths:
    low, high = pattern_ranks(2)
    if not exactly_two_play:
        by_last_card = plain_by_pattern(7, deck).take(with_rank(6))
        by_both_cards = by_last_card.take(with_rank(5), axis=0).reshape(pattern_count(5), -1)
        by_pair: Strengths = by_both_cards.take(low * RANK_COUNT + high, axis=1)
        return by_pair
    return _best_with_three(_five_cards(deck)[0])


@cache
def low_by_board() -> Strengths:
    """[five-card board pattern, rank pair]: the eight-or-better low of both cards with three of the board."""
    ace_low = (pattern_ranks(5) + 1) % RANK_COUNT
    different = (np.diff(pattern_ranks(5), axis=0) > 0).all(axis=0)
    # Comparing two lows from the top card down is comparing their masks.
    lows = (1 << _LOW_RANKS) - (1 << ace_low).sum(axis=0)
    return _best_with_three(np.where(different & (lows > 0), lows, 0).astype(np.int16))


def _best_with_three(by_five: Strengths) -> Strengths:
    triples: Indices = np.arange(pattern_count(3), dtype=np.intp)[:, None]
    by_triple = by_five[add_ranks(triples, 3, pattern_ranks(2))]
    best = np.zeros((pattern_count(5), by_triple.shape[1]), np.int16)
    for places in combinations(range(5), 3):
        np.maximum(best, by_triple[patterns_of(pattern_ranks(5)[list(places)])], out=best)
    return best


@cache
def omaha_flush_by_board() -> Strengths:
    """[mask of the board's suited ranks, rank pair in that suit]: three of the first with both of the second."""
    low, high = pattern_ranks(2)
    triples = np.array([sum(1 << rank for rank in ranks) for ranks in combinations(range(RANK_COUNT), 3)])
    by_triple = np.zeros((MASK_COUNT, len(low)), np.int16)
    by_triple[triples] = _five_cards(FULL_DECK)[1][triples[:, None] | 1 << low | 1 << high]
    return _best_of_subsets(by_triple)
