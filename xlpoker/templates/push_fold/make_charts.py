"""Writes the file that `charts` reads: `python -m xlpoker.templates.push_fold.make_charts`. It takes 3 minutes."""

import csv
from collections import defaultdict
from itertools import groupby
from pathlib import Path

import numpy as np

from xlpoker.cards.classes import CLASS_COUNT, CLASS_NAMES
from xlpoker.maths.seeded import Floats
from xlpoker.push_or_fold.chart import DEEPEST
from xlpoker.push_or_fold.seating import seat_players
from xlpoker.push_or_fold.solver import solve
from xlpoker.templates.push_fold.charts import (
    ANTES,
    COSTLY_GAP,
    FILE_NAME,
    FULL_TABLE,
    HEADS_UP,
    NOBODY,
    POSITIONS,
    SHORTEST,
    Situation,
    Square,
)

_SEATS = {HEADS_UP: POSITIONS[-2:], FULL_TABLE: POSITIONS}
_STACKS = {
    HEADS_UP: [tenths / 10 for tenths in range(10 * SHORTEST[HEADS_UP], 10 * DEEPEST + 1)],
    FULL_TABLE: range(SHORTEST[FULL_TABLE], DEEPEST + 1),
}


def plays_at(players: str, antes: str, stack: float) -> dict[Situation, tuple[Floats, Floats]]:
    """With equal stacks: how often each starting hand goes all-in, and what it gains by that."""
    names, (ante, big_blind_ante) = _SEATS[players], ANTES[antes]
    solution = solve(
        seat_players([stack] * len(names), range(1, len(names) + 1), 0.5, 1, ante, None, big_blind_ante, None, None)
    )
    return {
        Situation(players, antes, names[seat], names[after[0]] if after else NOBODY): (chances, gains)
        for (seat, after), chances, gains in zip(
            solution.tree.decisions, solution.strategy, solution.hand_gains, strict=True
        )
        if len(after) < 2
    }


def _square(plays: dict[float, tuple[float, float]]) -> Square:
    """From one hand's chance of going all-in and its gain, at each stack, rising."""
    deepest = max((stack for stack, (chance, _) in plays.items() if chance >= 0.5), default=0)
    shorter = groupby((stack for stack in plays if stack < deepest), lambda stack: plays[stack][0] < 0.5)
    gaps = [list(stacks) for folds, stacks in shorter if folds]
    return Square(deepest, tuple((gap[0], gap[-1]) for gap in gaps if min(plays[at][1] for at in gap) < -COSTLY_GAP))


def _charts(players: str, antes: str) -> dict[Situation, list[Square]]:
    plays = {stack: plays_at(players, antes, stack) for stack in _STACKS[players]}
    charts = defaultdict(list)
    # A seat without a decision is all-in from posting.
    any_hand = np.ones(CLASS_COUNT), np.zeros(CLASS_COUNT)
    for situation in plays[DEEPEST]:
        by_stack = {stack: play.get(situation, any_hand) for stack, play in plays.items()}
        for hand in range(CLASS_COUNT):
            charts[situation].append(
                _square({stack: (chances[hand], gains[hand]) for stack, (chances, gains) in by_stack.items()})
            )
    return charts


if __name__ == "__main__":
    rows = [
        [*situation, *squares]
        for players in _SEATS
        for antes in ANTES
        for situation, squares in _charts(players, antes).items()
    ]
    with Path(__file__).with_name(FILE_NAME).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([[*Situation._fields, *CLASS_NAMES], *rows])
