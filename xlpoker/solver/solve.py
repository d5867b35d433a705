"""Solves a game to its accuracy, refuses one that is too large, and remembers the latest solutions."""

import math
import time
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.registry import NUM, PokerError
from xlpoker.registry.boundary import GIVE_UP_SECONDS, MOST_SECONDS
from xlpoker.solver.betting import RIVER
from xlpoker.solver.dealing import first_runout, next_runouts
from xlpoker.solver.game import Entry, Game, hands_of, unblocked_weight
from xlpoker.solver.lines import Board
from xlpoker.solver.runouts import Outcome, Runouts
from xlpoker.solver.scratch import Scratch
from xlpoker.solver.side import NEVER, Side
from xlpoker.solver.tree import decision_count, streets_of

MOST_BYTES = 1e9
KEPT_BYTES = 200e6
"""What the remembered solutions may hold: those of whole spots, and apart from them those of their ends."""


class Solution(NamedTuple):
    outcomes: dict[Board, list[Outcome]]
    """Each player's, as [row, hand], on one of each set of boards that play alike."""
    exploitability: float


_kept: dict[bool, dict[Game, tuple[Solution | PokerError, float]]] = {False: {}, True: {}}
"""With their bytes, and the least recently used first. The latest is kept whatever its size."""


def _rough_accuracy(game: Game) -> float:
    """How far the rough game is solved first. What it misses is worth under 0.001."""
    return max(0.9 * game.accuracy, 0.001)


def _expected_iterations(game: Game, accuracy: float) -> float:
    """The accuracy is a share of the first pot, so it is harder to meet where the pot can grow large."""
    rivers = streets_of(game.start, game.rules)[RIVER].nodes.values()
    growth = max(node.betting.pot + 2 * node.actions[-1].amount for node in rivers) / game.start.pot
    overbet = max(1, game.rules.actions(game.start)[-1].amount / game.start.pot / 2)
    hardness = decision_count(game.start, game.rules) ** 0.37 * growth**0.45 * overbet**0.27
    return float(4.6 * hardness * (0.005 / accuracy) ** 0.7)


@lru_cache(maxsize=64)
def _cost(game: Game) -> tuple[float, float]:
    """Seconds and bytes on an ordinary computer, fitted to measurements. Raises if they are past the limits."""
    hands, seconds, size = sum(map(len, hands_of(game))), 0.0, 100_000.0
    at_first, in_all = (_expected_iterations(game, accuracy) for accuracy in (_rough_accuracy(game), game.accuracy))
    # Setting up and judging cost as much as some more iterations.
    for rough, iterations in (True, at_first + 8), (False, max(in_all / 10, in_all - at_first) + 8):
        runouts = [first_runout(game)]
        for number, street in streets_of(game.start, game.rules).items():
            groups = len(runouts)
            if number > len(game.board):
                runouts = [after for before in runouts for after in next_runouts(game, before, rough)]
            cells = len(runouts) * hands * (sum(street.row_counts) / 2 + 6)
            seconds += iterations * (1e-8 * cells + groups * (1e-4 + 5e-6 * len(street.nodes)))
            size += cells * (12 if rough else 24)
    if seconds > MOST_SECONDS or size > MOST_BYTES:
        raise PokerError(
            NUM,
            f"This spot has {decision_count(game.start, game.rules):,} decisions and {hands:,} hands. It would take "
            f"about {seconds:,.0f} seconds and {size / 1e6:,.0f} MB, but a cell may take {MOST_SECONDS:g} seconds and "
            f"{MOST_BYTES / 1e6:,.0f} MB. Use fewer sizes, fewer raises, narrower ranges or a rougher accuracy.",
        )
    return seconds, size


def seconds_to_solve(game: Game) -> float:
    return 0 if game in _kept[False] else _cost(game)[0]


def solve(game: Game) -> Solution:
    """A failure is remembered too, or each cell about the spot would wait for it again."""
    if game not in (kept := _kept[bool(game.entry)]):
        size = 0.4 * _cost(game)[1]  # The rest is needed only while solving.
        while kept and size + sum(held for _, held in kept.values()) > KEPT_BYTES:
            del kept[next(iter(kept))]
        kept[game] = (_Resolver(game, game.entry) if game.entry else _Solver(game)).solve(), size
    result, _ = kept[game] = kept.pop(game)
    if isinstance(result, PokerError):
        raise PokerError(result.code, result.message)
    return result


class _Solver:
    def __init__(self, game: Game) -> None:
        self.game, self.iterations, self.scratch = game, 0, Scratch()
        # The estimate can be far too low, and with rake no time is sure to be enough.
        self.deadline = time.monotonic() + min(GIVE_UP_SECONDS, 20 + 5 * _cost(game)[0])
        self.top = Runouts(game, [first_runout(game)], True, self.scratch)
        self.starts = [side.weights for side in self.top.sides]

    def solve(self) -> Solution | PokerError:
        if self.top.later:
            # Most of the work is done on the rough game, which has few rivers. The real one then goes on from there.
            self._improve(_rough_accuracy(self.game))
            self.top = Runouts(self.game, self.top.runouts, False, self.scratch).starting_from(self.top)
        if (exploitability := self._improve(self.game.accuracy)) > self.game.accuracy:
            return PokerError(
                NUM,
                f"The solver gave up at an exploitability of {exploitability:.2g}, short of the accuracy of "
                f"{self.game.accuracy:g}. Ask for a rougher accuracy, or use smaller bets, fewer sizes or less rake.",
            )
        outcomes = {
            board: [Outcome(*(cells[:, i] for cells in outcome)) for outcome in each.outcomes]
            for board, each, i in self.top.places()
        }
        return Solution(outcomes, exploitability)

    def _improve(self, accuracy: float) -> float:
        """Iterate until the accuracy is met or time runs out. Returns the exploitability."""
        due = self.iterations or min(100, 0.72 * _expected_iterations(self.game, accuracy))
        while True:
            while self.iterations < due and not (self.iterations and time.monotonic() > self.deadline):
                self.iterations += 1
                for player in (0, 1):
                    self._learn(player)
            if (exploitability := self._judge()) <= accuracy or time.monotonic() > self.deadline:
                return exploitability
            # Judging costs more than an iteration, so wait until the accuracy is likely to be met.
            due = self.iterations * min(2, 1.03 * (exploitability / accuracy) ** 0.55)

    def _learn(self, player: int) -> Side:
        return self.top.improve(player, self.starts[1 - player], self.iterations)

    def _judge(self) -> float:
        starts = [side.average[0, 0] / side.average[0, 0].sum() for side in self.top.sides]
        self.top.judge(starts, min(0.01, 0.2 / self.iterations))
        gains = (reach[0, 0] * (best[0, 0] - played[0, 0]) for reach, best, played in self.top.outcomes)
        (first, second), opponent = hands_of(self.game), np.zeros(COMBO_COUNT)
        opponent[second] = starts[1]
        deals = starts[0] * unblocked_weight(opponent)[first]
        return max(0.0, sum(math.fsum(gain.tolist()) for gain in gains) / 2 / math.fsum(deals.tolist()))


class _Resolver(_Solver):
    """For a game with an entry. A hand that wins more here than it can elsewhere comes more often, until none does."""

    def __init__(self, game: Game, entry: Entry) -> None:
        super().__init__(game)
        self.player, opponent, hands = entry.player, game.weights(1 - entry.player), hands_of(game)[entry.player]
        self.deals = unblocked_weight(opponent / opponent.sum())[hands].astype(np.float32)
        self.worth = np.frombuffer(entry.worth)[hands].astype(np.float32) * self.deals
        self.most = self.starts[self.player]
        self.starts[self.player] = self.least = self.most * np.frombuffer(entry.least)[hands].astype(np.float32)

    def _learn(self, player: int) -> Side:
        side = super()._learn(player)
        if player == self.player:
            gains = (side.values[0, 0] - self.worth) / np.maximum(self.deals, NEVER)
            self.starts[player] = np.clip(self.starts[player] * (1 + gains.clip(-0.5, 1)), self.least, self.most)
        return side

    def _judge(self) -> float:
        """With what could still be gained by coming more often."""
        exploitability, best = super()._judge(), self.top.outcomes[self.player].best[0, 0]
        return exploitability + math.fsum(((self.most - self.least) * np.maximum(best - self.worth, 0)).tolist())
