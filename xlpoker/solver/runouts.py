"""One pass over the whole game, through every card that can come.

A pass goes down the tree with the opponent's reach, which is the weight of each of their hands that gets to each row.
It comes back up with the player's values, each summed over the opponent's reach.
"""

from collections.abc import Iterator

import numpy as np

from xlpoker.cards.combos import COMBO_CARDS
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.evaluator.batch import Boards
from xlpoker.cards.game import HOLDEM
from xlpoker.solver.betting import RIVER
from xlpoker.solver.dealing import Runout, next_runouts
from xlpoker.solver.game import Game
from xlpoker.solver.lines import Board
from xlpoker.solver.scratch import Scratch
from xlpoker.solver.side import Side
from xlpoker.solver.tree import Cells, streets_of

_CELLS_AT_ONCE = 80_000
"""Enough to hide the cost of calling numpy, and few enough to stay in the processor's cache."""


class Runouts:
    """One street on a few boards, and through `later` all that can follow. Before the river there is one board."""

    def __init__(self, game: Game, runouts: list[Runout], rough: bool, scratch: Scratch) -> None:
        self.runouts, street = runouts, len(runouts[0].boards[0])
        strengths = np.zeros((len(runouts), COMBO_COUNT), np.intp)
        self.later: list[Runouts] = []
        if street == RIVER:
            rivers = np.array([[runout.boards[0][-1] for runout in runouts]], np.intp)
            boards = Boards.completing(runouts[0].boards[0][:-1], rivers)
            strengths[:] = boards.strengths(HOLDEM, COMBO_CARDS.T[..., None]).T
        else:
            dealt = next_runouts(game, runouts[0], rough)
            cells = max(streets_of(game.start, game.rules)[RIVER].row_counts) * max(map(len, game.hands()[0]))
            parts = min(len(dealt), -(-cells * len(dealt) // _CELLS_AT_ONCE)) if street + 1 == RIVER else len(dealt)
            self.later = [Runouts(game, dealt[i::parts], rough, scratch) for i in range(parts)]
        self.sides = [Side(game, player, runouts, strengths, scratch) for player in (0, 1)]
        self.outcome: list[tuple[Cells, Cells]] = []
        """Each player's reach and values at the last `judge`."""

    def improve(self, player: int, start: Cells, iteration: int) -> Side:
        """Update the player's strategy and the opponent's average. Returns the player's side, with its values."""
        own, other = self.sides[player], self.sides[1 - player]
        other.go_down(start)
        onward = other.reach[other.onward] if self.later else start
        own.start_values(other, [each.improve(player, onward, iteration).for_street_before() for each in self.later])
        other.add_to_average(iteration)
        own.learn(iteration)
        return own

    def judge(self, starts: list[Cells], least: float) -> list[tuple[Cells, Cells]]:
        """For each player, the values of the street's starts: of a best response, and of the average strategy."""
        strategies = [side.average_strategy(least) for side in self.sides]
        for side, start, strategy in zip(self.sides, starts, strategies, strict=True):
            side.go_down(start, strategy)
        onward = [side.reach[side.onward] for side in self.sides]
        later = [each.judge(onward, least) for each in self.later]
        results, self.outcome = [], []
        for player, (own, other) in enumerate([self.sides, self.sides[::-1]]):
            own.start_values(other, [each[player][0] for each in later])
            begun = own.values.copy()
            best = own.respond()
            responded = own.for_street_before()
            own.values[...] = begun
            if later:
                own.start_values(other, [each[player][1] for each in later])
            own.play(strategies[player], best)
            results.append((responded, own.for_street_before()))
            self.outcome.append((own.reach.copy(), own.values.copy()))
        return results

    def starting_from(self, rough: "Runouts") -> "Runouts":
        sources = {board: (each, i) for board, each, i in rough.places()}
        for board, target, i in self.places():
            source, j = sources[board]
            for new, old in zip(target.sides, source.sides, strict=True):
                new.state[:, :, i] = old.state[:, :, j]
        return self

    def outcomes(self) -> dict[Board, list[tuple[Cells, Cells]]]:
        places = self.places()
        return {board: [(reach[:, i], values[:, i]) for reach, values in each.outcome] for board, each, i in places}

    def places(self) -> Iterator[tuple[Board, "Runouts", int]]:
        """Each board from here on, and where it is held."""
        for i, runout in enumerate(self.runouts):
            yield from ((board, self, i) for board in runout.boards)
        for each in self.later:
            yield from each.places()
