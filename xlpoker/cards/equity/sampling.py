"""Equity from random showdowns, until every player's standard error is small enough.

Showdowns that share a deal or a runout are not independent, so the error is never worked out from their number, but
from the differences within pairs of independent groups that are drawn alike. The seed is a hash of the spot in its
canonical form. Any change to the drawing changes numbers in users' saved workbooks, so a test pins some answers.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from math import ceil, comb

import numpy as np

from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.equity.canonical import canonical
from xlpoker.cards.equity.counting import tally_of
from xlpoker.cards.equity.dealer import GROUPS, OvergrownError
from xlpoker.cards.equity.feasible import surely_undealable
from xlpoker.cards.equity.outcomes import (
    SMALLEST_TOTAL,
    Floats,
    Showdown,
    figures_of,
    shares_of,
    showdown_of,
    too_light,
)
from xlpoker.cards.equity.randomness import Randomness
from xlpoker.cards.equity.setup import Setup, no_deal
from xlpoker.cards.equity.showdowns import Showdowns, ShowdownSource
from xlpoker.registry.errors import NUM, PokerError

STANDARD_ERROR = 0.0005

FIRST_ROUND = 8
"""In batches."""
_FEWEST_EVEN_GROUPS = 50
# The limits are counts, not seconds, so that every machine gives the same answer or the same error.
_MOST_BATCHES = 2000
_MOST_DRAWS = 600_000_000


def seconds(setup: Setup) -> float:
    draws, taken = 0.0, np.zeros(DECK_SIZE)
    for seat in setup.seats:
        if seat.blocks is not None:
            draws += 0 if seat.random else 15
        elif seat.size > 1 and not seat.random:
            holds = np.bincount(seat.hands.ravel(), np.repeat(seat.weights, 2), DECK_SIZE) / seat.weights.sum()
            card_is_free = 1 - float((holds * taken).sum()) / 2
            draws += max(card_is_free, 0.15) ** -2
            taken += holds
    return 0.02 + 0.003 * len(setup.seats) * comb(setup.game.hole, 2) + 0.004 * draws


def showdowns(setup: Setup, salt: int = 0) -> list[Showdown]:
    """One for each pot. Another `salt` gives an independent sample."""
    arranged, places, _, seed = canonical(setup)
    alike = _alike(arranged)
    source = source_of(arranged, seed + salt)
    tallies, errors = _sample(arranged, source, alike)
    results = []
    for tally, error, groups in zip(tallies, errors, alike, strict=True):
        figures = figures_of(tally, setup.game)
        _even_out(figures, groups)
        results.append(showdown_of(figures[:, places], error[places].tolist()))
    return results


def source_of(setup: Setup, seed: int) -> ShowdownSource:
    source = ShowdownSource(setup, Randomness(seed))
    if not source.dealer.found_a_deal and surely_undealable([seat for seat in setup.seats if not seat.random]):
        raise no_deal()
    return source


def round_of(source: ShowdownSource, batches: int) -> Iterator[Iterator[Showdowns]]:
    for number in range(batches):
        if source.dealer.draws > _MOST_DRAWS:
            raise OvergrownError
        yield source.batch(number, batches)


def next_round(batches: int, error: float) -> int:
    """How many more batches should bring the error down far enough. It is only known roughly, so they go in steps."""
    more = batches * min(1.0, 0.8 * ((error / STANDARD_ERROR) ** 2 - 1))
    return max(1, ceil(more), batches // 16)


def standard_errors(won: Floats, weights: Floats) -> Floats:
    """Of Σ won / Σ weights down the first axis, which is the group. Infinite while a few groups hold most weight."""
    total = weights.sum(axis=0)
    scale = np.maximum(total, SMALLEST_TOTAL)
    won, weights = won / scale, weights / scale
    misses = won - weights * won.sum(axis=0)
    # Twin groups differ only by chance. Others may have been given different stretches of the runouts.
    errors = np.sqrt(np.square(misses[0::2] - misses[1::2]).sum(axis=0))
    is_even = (total >= SMALLEST_TOTAL) & (np.square(weights).sum(axis=0) * _FEWEST_EVEN_GROUPS <= 1)
    return np.where(is_even, errors, np.inf)


def _alike(setup: Setup) -> list[list[list[int]]]:
    """For each pot, the sets of its players who have the same range, and so the same equity."""
    labels = [seat.label() for seat in setup.seats]
    by_pot = [[[other for other in pot if labels[other] == labels[player]] for player in pot] for pot in setup.pots]
    return [sorted(map(list, {tuple(group) for group in groups if len(group) > 1})) for groups in by_pot]


def _even_out(by_player: Floats, alike: list[list[int]]) -> None:
    """The mean of such players' samples is nearer to the truth than each."""
    for players in alike:
        by_player[:, players] = reduce(np.add, by_player.T[players])[:, None] / len(players)


def _sample(setup: Setup, source: ShowdownSource, alike: list[list[list[int]]]) -> tuple[Floats, Floats]:
    """The tally, and the standard errors as [pot, player]."""
    players = len(setup.seats)
    shares = shares_of(players, setup.game)
    contending = np.array([[player in pot for player in range(players)] for pot in setup.pots], np.float64)
    stakes = contending * np.array(setup.amounts)[:, None]
    stakes /= np.maximum(stakes.sum(axis=0), SMALLEST_TOTAL)
    tallies = np.zeros((len(setup.pots), len(shares)))
    won = np.zeros((0, len(setup.pots), players))
    dealt, batches = 0, FIRST_ROUND
    with suppress(OvergrownError):
        while len(won) < _MOST_BATCHES * GROUPS:
            more = [won]
            for batch in round_of(source, batches):
                by_group = np.zeros((GROUPS, *tallies.shape))
                for group, highs, lows, weights, _ in batch:
                    by_group[group] += tally_of(setup, highs, lows, weights)
                    dealt += len(highs[0])
                tallies += by_group.sum(axis=0)
                more.append(_won(by_group, shares, alike))
            won = np.concatenate(more)
            totals = won[:, :1].sum(axis=2, keepdims=True)
            # What must be sure is each player's share of all the pots that they play for.
            error = float(standard_errors((won * stakes).sum(axis=1, keepdims=True), totals).max())
            if error <= STANDARD_ERROR:
                # An outcome that never came up may still have a small chance, so a sample never claims an error of 0.
                return tallies, np.maximum(standard_errors(won, totals), 1 / dealt) * contending
            if _hopeless(error, source.dealer.draws):
                break
            batches = next_round(len(won) // GROUPS, error)
    if dealt and tallies[0].sum() < SMALLEST_TOTAL:
        raise too_light()
    raise PokerError(
        NUM,
        "The players' ranges overlap so much that too few deals could be sampled for a sure answer; "
        "widen a range, even out its weights or leave out a player.",
    )


def _hopeless(error: float, draws: int) -> bool:
    """Whether the error is falling far too slowly to be small enough within the limit."""
    return draws > _MOST_DRAWS // 8 and draws * (error / STANDARD_ERROR) ** 2 > 2 * _MOST_DRAWS


def _won(by_group: Floats, shares: Floats, alike: list[list[list[int]]]) -> Floats:
    """[group, pot, player], from [group, pot, outcome]."""
    won = np.empty((*by_group.shape[:2], shares.shape[1]))
    for pot, groups in enumerate(alike):
        seen = np.flatnonzero(by_group[:, pot].any(axis=0))
        won[:, pot] = (by_group[:, pot, seen, None] * shares[seen]).sum(axis=1)
        _even_out(won[:, pot], groups)
    return won
