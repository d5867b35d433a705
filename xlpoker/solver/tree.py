"""The decisions of each street, numbered so that numpy can work on many at once.

A street holds a small tree for each way that the earlier ones could go. Each player has a row for the start of each
such tree, and then a row for each of their actions. Arrays are [row, runout, hand].

A row's value is what the player wins from there on, against 0 for folding and with the pot as the unit.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import Indices
from xlpoker.registry import NUM, PokerError
from xlpoker.solver.betting import FOLD, RIVER, Action, Betting, Path, Rules

Cells = NDArray[np.float32]

MOST_DECISIONS = 10_000
_MOST_POTS = 100_000
"""Beside larger bets, the pot is lost in rounding."""


class Node(NamedTuple):
    betting: Betting
    actions: list[Action]
    rows: range
    """One for each action."""
    last: tuple[int, int]
    """Each player's row on the way here."""


class Payoffs(NamedTuple):
    """What each of a player's `rows` wins or costs before their next decision: at a showdown, by a fold, and in chips
    put in. Each of these is so many `chips` from each hand that gets to one of the `opponents` rows."""

    rows: Indices
    opponents: Indices
    chips: Cells


class Street:
    def __init__(self, starts: list[Betting], rules: Rules, unit: float, room: int) -> None:
        self.starts, self.row_counts = len(starts), [len(starts), len(starts)]
        self.nodes: dict[Path, Node] = {}
        self.blocks: tuple[list[tuple[slice, list[int]]], ...] = ([], [])
        """Each player's decisions that are equally deep and wide: their rows, and the row that leads to each."""
        level = {start: (row, row) for row, start in enumerate(starts)}
        self.ends: dict[Betting, tuple[int, int]] = {}
        """The next street's starts, with each player's row on the way there."""
        while level:
            if len(self.nodes) + len(level) > room:
                raise PokerError(NUM, f"This spot has over {MOST_DECISIONS:,} decisions; use fewer bets or raises.")
            level = self._add_level(level, rules)
        self.payoffs = [self._payoffs(player, rules, unit) for player in (0, 1)]

    def _add_level(self, level: dict[Betting, tuple[int, int]], rules: Rules) -> dict[Betting, tuple[int, int]]:
        """Number the decisions of one depth, which are all one player's, and return those of the next."""
        player, by_width = next(iter(level)).player, defaultdict(list)
        deeper: dict[Betting, tuple[int, int]] = {}
        for betting, last in level.items():
            actions = rules.actions(betting)
            by_width[len(actions)].append((betting, actions, last))
        for width, alike in by_width.items():
            first, stop = self.row_counts[player], self.row_counts[player] + width * len(alike)
            self.blocks[player].append((slice(first, stop), [last[player] for _, _, last in alike]))
            self.row_counts[player] = stop
            for i, (betting, actions, last) in enumerate(alike):
                node = self.nodes[betting.path] = Node(betting, actions, range(first + i, stop, len(alike)), last)
                for action, row in zip(actions, node.rows, strict=True):
                    if after := betting.after(action):
                        where = self.ends if betting.ends_street(action) else deeper
                        where[after] = (last[0], row) if player else (row, last[1])
        return deeper

    def _payoffs(self, player: int, rules: Rules, unit: float) -> Payoffs:
        terms: dict[int, list[tuple[int, float]]] = defaultdict(lambda: [(0, 0.0)] * 3)
        for betting, actions, rows, last in self.nodes.values():
            for action, row in zip(actions, rows, strict=True):
                own, other = (row, last[1 - player]) if betting.player == player else (last[player], row)
                if betting.street == RIVER and betting.ends_street(action):
                    terms[own][0] = other, rules.after_rake(betting.pot + 2 * action.amount)
                if betting.player != player and action == FOLD:
                    uncalled = betting.theirs - betting.mine
                    terms[own][1] = other, rules.after_rake(betting.pot + 2 * betting.mine) + uncalled
                if betting.player == player and action != FOLD:
                    terms[own][2] = other, betting.mine - action.amount
        opponents, chips = np.array(list(terms.values())).T
        if chips.max() > _MOST_POTS * unit:
            raise PokerError(NUM, f"This spot has bets of over {_MOST_POTS:,} times the pot; use a smaller stack.")
        return Payoffs(np.array(list(terms), np.intp), opponents.astype(np.intp, "C"), (chips / unit).astype("f4"))


@lru_cache(maxsize=16)
def streets_of(start: Betting, rules: Rules) -> dict[int, Street]:
    streets: dict[int, Street] = {}
    starts, room = [start], MOST_DECISIONS
    for number in range(start.street, RIVER + 1):
        street = streets[number] = Street(starts, rules, start.pot, room)
        starts, room = list(street.ends), room - len(street.nodes)
    return streets


def decision_count(start: Betting, rules: Rules) -> int:
    """A line counts once for all runouts, and a check that an all-in forces not at all."""
    return sum(len(node.actions) > 1 for street in streets_of(start, rules).values() for node in street.nodes.values())
