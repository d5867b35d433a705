"""Finds ranges that no seat gains by leaving, and measures how nearly that holds.

With three or more players nothing guarantees that regret matching settles, so the ranges are judged as they will be
printed. Work is counted in rounds and never by the clock, so that every machine gives the same answer.
"""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

import numpy as np

from xlpoker.cards.classes import CLASS_COUNT, CLASS_OF, CLASS_SIZES
from xlpoker.cards.combos import Indices
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.notation.printing import format_range
from xlpoker.maths.seeded import Floats
from xlpoker.push_or_fold.advantage import Advantages, Judge
from xlpoker.push_or_fold.matchups import ALL_TRAITS, DEALT
from xlpoker.push_or_fold.payoffs import payoffs_of
from xlpoker.push_or_fold.regret import RegretMatcher
from xlpoker.push_or_fold.seating import Seating
from xlpoker.push_or_fold.settling import Settler
from xlpoker.push_or_fold.tree import Tree, tree_of
from xlpoker.registry import NUM, PokerError


class _Stage(NamedTuple):
    rounds: int
    rounds_a_study: int
    traits: int
    digits: int
    """Of a weight in a range."""
    goal: float
    """In big blinds a hand: solving stops once no seat could gain more than this, by the model."""


_HEADS_UP = (_Stage(150, 150, 0, 2, 0.00002), _Stage(450, 450, 0, 2, 0.0001), _Stage(2400, 2400, 0, 3, 0.001))
_MORE_PLAYERS = (
    _Stage(40, 5, ALL_TRAITS // 2, 2, 0.001),
    _Stage(40, 5, ALL_TRAITS // 2, 2, 0.001),
    _Stage(80, 5, ALL_TRAITS, 2, 0.001),
    _Stage(160, 5, ALL_TRAITS, 2, 0.002),
    _Stage(320, 5, ALL_TRAITS, 2, 0.005),
)
WANTED_MARGINS = (0.01, 0.04, 0.06)
"""In big blinds, by how many are already all-in. A call is the more sensitive to a small change in the shoves."""
_MARGIN_STEP = 0.001
_ROUNDS_A_CHECK = 15
_MOST_CHECKS = 20


class _Judged(NamedTuple):
    """Ranges as they would be printed. Amounts are in big blinds."""

    strategy: Floats
    found: Advantages
    by_seat: Floats
    """What each seat could gain, for each hand dealt."""
    margins: Floats


class Solution(NamedTuple):
    """Arrays have a row for each of the tree's decisions. Amounts are in big blinds or in prize money."""

    tree: Tree
    strategy: Floats
    """[decision, starting hand]: the chance of going all-in."""
    hand_gains: Floats
    """[decision, starting hand]: what going all-in gains over folding."""
    reach: Floats
    """[decision, starting hand]: the chance that the decision comes up."""
    left_to_gain: Floats
    """The most that each decision's seat could gain, for each hand dealt, by changing it."""
    margins: Floats
    """For each decision: a hand that gains more than this always goes all-in, and one that loses more never does."""

    def share(self, row: int) -> float:
        return fsum(self.strategy[row] * CLASS_SIZES) / COMBO_COUNT

    def range_text(self, row: int) -> str:
        return _range_text(self.strategy[row].tobytes())


@lru_cache(maxsize=1024)  # Spelling takes a millisecond, and a table's 128 ranges are often alike.
def _range_text(weights: bytes) -> str:
    return format_range(np.frombuffer(weights)[CLASS_OF])


def solve(seating: Seating) -> Solution:
    """One solution, or one refusal, serves all the cells that ask about a table."""
    if isinstance(found := _solve(seating), str):
        raise PokerError(NUM, found)
    return found


@lru_cache(maxsize=128)
def _solve(seating: Seating) -> Solution | str:
    tree = tree_of(seating)
    matcher = RegretMatcher((len(tree.decisions), CLASS_COUNT))
    if not tree.decisions:
        return Solution(tree, matcher.average, matcher.average, matcher.average, np.zeros(0), np.zeros(0))
    payoffs = payoffs_of(seating, tree)
    judge, seats = Judge(tree, payoffs), np.array([decision.seat for decision in tree.decisions])
    stages = _HEADS_UP if len(seating.stacks) == 2 else _MORE_PLAYERS
    for stage in stages:
        for done in range(stage.rounds):
            if done % stage.rounds_a_study == 0:
                judge.study(matcher.average, stage.traits)
            matcher.learn(judge.gains(matcher.current))
        judged = _judged(judge, seats, matcher.average, stage.digits)
        if judged.by_seat.max() <= stage.goal:
            strategy, found, _, margins = _settled(judge, tree, judged, stage)
            worth = payoffs.blind_worth[seats]
            left = _left_to_gain(strategy, found) * worth
            return Solution(tree, strategy, found.gain * worth[:, None], found.reach, left, margins * worth)
    return (
        f"This table did not converge: after {sum(stage.rounds for stage in stages)} rounds, seat "
        f"{seating.numbers[judged.by_seat.argmax()]} could still gain the worth of {judged.by_seat.max():.3f} "
        "big blinds a hand, so no ranges are given. Try slightly different stacks, or fewer deep ones."
    )


def _judged(judge: Judge, seats: Indices, exact: Floats, digits: int) -> _Judged:
    strategy = np.rint(exact * 10**digits) / 10**digits
    judge.study(strategy)
    found = judge.advantages(strategy)
    by_seat = np.bincount(seats, (_missed(strategy, found.gain, 0) * DEALT * found.reach).sum(axis=1))
    passed_up = np.maximum(found.gain * (strategy < 1), -found.gain * (strategy > 0)).max(axis=1)
    margins = (np.floor(passed_up.clip(0) / _MARGIN_STEP) + 1) * _MARGIN_STEP
    return _Judged(strategy, found, by_seat.astype(np.float64), margins)


def _settled(judge: Judge, tree: Tree, best: _Judged, stage: _Stage) -> _Judged:
    """The ranges with the narrowest margins that are found, among those that still meet the stage's goal."""
    seats = np.array([decision.seat for decision in tree.decisions])
    wanted = np.array([WANTED_MARGINS[len(decision.after)] for decision in tree.decisions])

    def excess(judged: _Judged) -> float:
        return fsum((judged.margins / wanted - 1).clip(0))

    settler = Settler(best.strategy, wanted[:, None] / 3)
    for _ in range(_MOST_CHECKS):
        if not excess(best):
            break
        for done in range(_ROUNDS_A_CHECK):
            if done and done % stage.rounds_a_study == 0:
                judge.study(settler.current)
            settler.learn(judge.gains(settler.current))
        judged = _judged(judge, seats, settler.current, stage.digits)
        if judged.by_seat.max() <= stage.goal and excess(judged) < excess(best):
            best = judged
    return best


def _missed(strategy: Floats, gain: Floats, doubt: Floats | float) -> Floats:
    """What each hand loses against its better action, if its true gain is as far from `gain` as is worst."""
    missed: Floats = np.maximum((1 - strategy) * (gain + doubt), strategy * (doubt - gain)).clip(0)
    return missed


def _left_to_gain(strategy: Floats, found: Advantages) -> Floats:
    most: Floats = (_missed(strategy, found.gain, found.doubt) * found.reach * DEALT).sum(axis=1)
    return most
