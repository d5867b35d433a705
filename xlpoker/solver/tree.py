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

    def through(self, row: int) -> tuple[int, int]:
        """The same, after one of the actions."""
        return (self.last[0], row) if self.betting.player else (row, self.last[1])


class Block(NamedTuple):
    """Decisions of one player that are equally deep and wide. Their rows run as [action, decision]."""

    rows: slice
    width: int
    parents: Indices

    def of(self, cells: Cells) -> Cells:
        """A view of its rows, as [action, decision, runout, hand]."""
        return cells[self.rows].reshape(self.width, -1, *cells.shape[1:])


class Payoffs(NamedTuple):
    """What each of a player's `rows` wins or costs before their next decision.

    A term pairs each with one of the opponent's rows, and with the chips won from each hand that gets there.
    """

    rows: Indices
    terms: Indices
    """[term, row], where the terms are the call or check that leads to a showdown, the fold, and the cost."""
    chips: Cells


class Street:
    def __init__(self, starts: list[Betting], rules: Rules, unit: float, room: int) -> None:
        self.starts = len(starts)
        self.nodes: dict[Path, Node] = {}
        self.blocks: tuple[list[Block], ...] = ([], [])
        self.row_counts = [len(starts), len(starts)]
        level: list[tuple[Betting, tuple[int, int]]] = [(start, (row, row)) for row, start in enumerate(starts)]
        while level:
            if len(self.nodes) + len(level) > room:
                raise PokerError(NUM, f"This spot has over {MOST_DECISIONS:,} decisions; use fewer bets or raises.")
            level = self._add_level(level, rules)
        ends = [
            (after, node.through(row))
            for node in self.nodes.values()
            for action, row in zip(node.actions, node.rows, strict=True)
            if node.betting.ends_street(action) and (after := node.betting.after(action))
        ]
        self.next_starts = [after for after, _ in ends]
        self.onward: Indices = np.array([rows for _, rows in ends], np.intp).reshape(-1, 2).T
        """[player, start of the next street]: the row that leads there."""
        self.payoffs = [self._payoffs(player, rules, unit) for player in (0, 1)]

    def _add_level(
        self, level: list[tuple[Betting, tuple[int, int]]], rules: Rules
    ) -> list[tuple[Betting, tuple[int, int]]]:
        """Number the decisions of one depth, which are all one player's, and return those of the next."""
        player, by_width, deeper = level[0][0].player, defaultdict(list), []
        for betting, last in level:
            actions = rules.actions(betting)
            by_width[len(actions)].append((betting, actions, last))
        for width, alike in by_width.items():
            first, stop = self.row_counts[player], self.row_counts[player] + width * len(alike)
            parents = np.array([last[player] for _, _, last in alike], np.intp)
            self.blocks[player].append(Block(slice(first, stop), width, parents))
            self.row_counts[player] = stop
            for i, (betting, actions, last) in enumerate(alike):
                node = self.nodes[betting.path] = Node(betting, actions, range(first + i, stop, len(alike)), last)
                for action, row in zip(actions, node.rows, strict=True):
                    if (after := betting.after(action)) and after.street == betting.street:
                        deeper.append((after, node.through(row)))
        return deeper

    def _payoffs(self, player: int, rules: Rules, unit: float) -> Payoffs:
        rows, terms = [], []
        for betting, actions, own_rows, last in self.nodes.values():
            for action, row in zip(actions, own_rows, strict=True):
                if betting.player != player or action == FOLD:
                    continue
                so_far = last[1 - player]
                called, folded = so_far, (so_far, 0.0)
                if not betting.ends_street(action):
                    reply = self.nodes[(*betting.path, action)]
                    called = reply.rows[reply.actions[0] == FOLD]
                    if reply.actions[0] == FOLD:
                        uncalled = action.amount - betting.theirs
                        folded = reply.rows[0], rules.after_rake(betting.pot + 2 * betting.theirs) + uncalled
                prize = rules.after_rake(betting.pot + 2 * action.amount) if betting.street == RIVER else 0.0
                rows.append(row)
                terms.append([(called, prize), folded, (so_far, betting.mine - action.amount)])
        opponents, chips = np.array(terms).T
        if chips.max() > _MOST_POTS * unit:
            raise PokerError(NUM, f"This spot has bets of over {_MOST_POTS:,} times the pot; use a smaller stack.")
        return Payoffs(np.array(rows, np.intp), opponents.astype(np.intp, "C"), (chips / unit).astype(np.float32))


@lru_cache(maxsize=16)
def streets_of(start: Betting, rules: Rules) -> dict[int, Street]:
    streets: dict[int, Street] = {}
    starts, room = [start], MOST_DECISIONS
    for number in range(start.street, RIVER + 1):
        street = streets[number] = Street(starts, rules, start.pot, room)
        starts, room = street.next_starts, room - len(street.nodes)
    return streets


def decision_count(start: Betting, rules: Rules) -> int:
    """A line counts once for all runouts, and a check that an all-in forces not at all."""
    return sum(len(node.actions) > 1 for street in streets_of(start, rules).values() for node in street.nodes.values())
