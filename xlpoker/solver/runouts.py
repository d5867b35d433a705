"""One pass over the whole game, through every card that can come.

A pass goes down the tree with the opponent's reach, which is the weight of each of their hands that gets to each row.
It comes back up with the player's values, each summed over the opponent's reach.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xlpoker.cards.combos import COMBO_CARDS
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.evaluator.batch import Boards
from xlpoker.cards.game import HOLDEM
from xlpoker.solver.betting import RIVER
from xlpoker.solver.dealing import Runout, next_runouts
from xlpoker.solver.game import Game, hands_of
from xlpoker.solver.lines import Board
from xlpoker.solver.scratch import Scratch
from xlpoker.solver.side import Side
from xlpoker.solver.tree import Cells, streets_of

_CELLS_AT_ONCE = 80_000
"""Enough to hide the cost of calling numpy, and few enough to stay in the processor's cache."""


class Outcome(NamedTuple):
    """One player's reach, and their values with a best response and with their average strategy."""

    reach: Cells
    best: Cells
    played: Cells


class Runouts:
    """One street on a few runouts, and through `later` all that can follow. Before the river there is one runout."""

    def __init__(self, game: Game, runouts: list[Runout], rough: bool, scratch: Scratch) -> None:
        self.runouts, board = runouts, runouts[0].boards[0]
        strengths = np.zeros((len(runouts), COMBO_COUNT), np.intp)
        self.later: list[Runouts] = []
        if len(board) == RIVER:
            rivers = np.array([[runout.boards[0][-1] for runout in runouts]], np.intp)
            strengths[:] = Boards.completing(board[:-1], rivers).strengths(HOLDEM, COMBO_CARDS.T[..., None]).T
        else:
            dealt = next_runouts(game, runouts[0], rough)
            cells = max(streets_of(game.start, game.rules)[RIVER].row_counts) * max(map(len, hands_of(game)))
            parts = -(-cells * len(dealt) // _CELLS_AT_ONCE) if len(board) + 1 == RIVER else len(dealt)
            self.later = [Runouts(game, dealt[i::parts], rough, scratch) for i in range(min(parts, len(dealt)))]
        self.sides = [Side(game, player, runouts, strengths, scratch) for player in (0, 1)]
        self.outcomes: list[Outcome] = []
        """Each player's, at the last `judge`."""

    def improve(self, player: int, start: Cells, iteration: int) -> Side:
        """Update the player's mix and the opponent's average. Returns the player's side, with its values."""
        own, other = self.sides[player], self.sides[1 - player]
        other.go_down(start)
        onward = other.reach[other.onward] if self.later else start
        later = (each.improve(player, onward, iteration) for each in self.later)
        own.start_values(other, [side.for_street_before(side.values) for side in later])
        other.add_to_average(iteration)
        own.learn(iteration)
        return own

    def judge(self, starts: list[Cells], least: float) -> None:
        """Find the `outcomes` of the average strategies."""
        mixes = [side.average_mix(least) for side in self.sides]
        for side, start, mix in zip(self.sides, starts, mixes, strict=True):
            side.go_down(start, mix)
        for each in self.later:
            each.judge([side.reach[side.onward] for side in self.sides], least)
        self.outcomes = []
        for player, (own, other) in enumerate([self.sides, self.sides[::-1]]):
            later = [(each.sides[player], each.outcomes[player]) for each in self.later]
            own.start_values(other, [side.for_street_before(outcome.best) for side, outcome in later])
            begun, best = own.values.copy(), own.respond()
            own.values[...] = begun
            if later:
                own.start_values(other, [side.for_street_before(outcome.played) for side, outcome in later])
            self.outcomes.append(Outcome(own.reach.copy(), best, own.play(mixes[player])))

    def starting_from(self, rough: "Runouts") -> "Runouts":
        sources = {board: (each, i) for board, each, i in rough.places()}
        for board, target, i in self.places():
            source, j = sources[board]
            for new, old in zip(target.sides, source.sides, strict=True):
                new.state[:, :, i] = old.state[:, :, j]
        return self

    def places(self) -> Iterator[tuple[Board, "Runouts", int]]:
        """Each board from here on, and where it is held."""
        for i, runout in enumerate(self.runouts):
            yield from ((board, self, i) for board in runout.boards)
        for each in self.later:
            yield from each.places()
