"""Solves a game to its accuracy, refuses one that is too large, and remembers the latest solutions."""

import math
import time
from functools import lru_cache
from typing import NamedTuple

from xlpoker.registry import NUM, PokerError
from xlpoker.registry.boundary import GIVE_UP_SECONDS, MOST_SECONDS
from xlpoker.solver.dealing import first_runout, next_runouts
from xlpoker.solver.game import Game, unblocked_weight
from xlpoker.solver.lines import Board
from xlpoker.solver.runouts import Runouts
from xlpoker.solver.scratch import Scratch
from xlpoker.solver.tree import Cells, decision_count, streets_of

MOST_BYTES = 1e9
KEPT_BYTES = 200e6
"""What the remembered solutions may hold. The latest is kept whatever its size."""


class Solution(NamedTuple):
    outcomes: dict[Board, list[tuple[Cells, Cells]]]
    """Each player's reach and values as [row, hand], on one of each set of boards that play alike."""
    exploitability: float


class Cost(NamedTuple):
    seconds: float
    bytes: float


_kept: dict[Game, tuple[Solution | PokerError, float]] = {}
"""With their bytes, and the least recently used first."""


def _rough_accuracy(game: Game) -> float:
    """How far the rough game is solved first. What it misses is worth under 0.001."""
    return max(0.9 * game.accuracy, 0.001)


def _expected_iterations(game: Game, accuracy: float) -> float:
    overbet = max(1, game.rules.actions(game.start)[-1].amount / game.start.pot / 2)
    return float(8 * decision_count(game.start, game.rules) ** 0.47 * (0.005 * overbet / accuracy) ** 0.6)


@lru_cache(maxsize=64)
def cost_of(game: Game) -> Cost:
    """An estimate for an ordinary computer, fitted to measurements. Raises if it is past the limits."""
    hands, seconds, size = sum(map(len, game.hands()[0])), 0.0, 100_000.0
    at_first, in_all = (_expected_iterations(game, accuracy) for accuracy in (_rough_accuracy(game), game.accuracy))
    # Setting up and judging cost as much as some more iterations.
    for rough, iterations in (True, at_first + 8), (False, max(0, in_all - at_first) + 8):
        runouts = [first_runout(game)]
        for number, street in streets_of(game.start, game.rules).items():
            groups = len(runouts)
            if number > len(game.board):
                runouts = [after for before in runouts for after in next_runouts(game, before, rough)]
            cells = len(runouts) * hands * (sum(street.row_counts) / 2 + 6)
            seconds += iterations * (1e-8 * cells + groups * (1e-4 + 5e-6 * len(street.nodes)))
            size += cells * (12 if rough else 20)
    if seconds > MOST_SECONDS or size > MOST_BYTES:
        raise PokerError(
            NUM,
            f"This spot has {decision_count(game.start, game.rules):,} decisions and {hands:,} hands. It would take "
            f"about {seconds:,.0f} seconds and {size / 1e6:,.0f} MB, but a cell may take {MOST_SECONDS:g} seconds and "
            f"{MOST_BYTES / 1e6:,.0f} MB. Use fewer sizes, fewer raises, narrower ranges or a rougher accuracy.",
        )
    return Cost(seconds, size)


def seconds_to_solve(game: Game) -> float:
    return 0 if game in _kept else cost_of(game).seconds


def solve(game: Game) -> Solution:
    """A failure is remembered too, or each cell about the spot would wait for it again."""
    if game not in _kept:
        size = 0.4 * cost_of(game).bytes  # The rest is needed only while solving.
        while _kept and size + sum(held for _, held in _kept.values()) > KEPT_BYTES:
            del _kept[next(iter(_kept))]
        _kept[game] = _Solver(game).solve(), size
    result, _ = _kept[game] = _kept.pop(game)
    if isinstance(result, PokerError):
        raise PokerError(result.code, result.message)
    return result


class _Solver:
    def __init__(self, game: Game) -> None:
        self.game, self.iterations = game, 0
        # The estimate can be far too low, and with rake no time is sure to be enough.
        self.deadline = time.monotonic() + min(GIVE_UP_SECONDS, 20 + 5 * cost_of(game).seconds)
        weights = [game.weights(player) / game.weights(player).sum() for player in (0, 1)]
        self.deals = math.fsum((weights[0] * unblocked_weight(weights[1])).tolist())

    def solve(self) -> Solution | PokerError:
        game, start, scratch = self.game, [first_runout(self.game)], Scratch()
        top = Runouts(game, start, True, scratch)
        if top.later:
            # Most of the work is done on the rough game, which has few rivers. The real one then goes on from there.
            self._improve(top, _rough_accuracy(game))
            top = Runouts(game, start, False, scratch).starting_from(top)
        if (exploitability := self._improve(top, game.accuracy)) > game.accuracy:
            return PokerError(
                NUM,
                f"The solver gave up at an exploitability of {exploitability:.2g}, short of the accuracy of "
                f"{game.accuracy:g}. Ask for a rougher accuracy, or use smaller bets, fewer sizes or less rake.",
            )
        return Solution(top.outcomes(), exploitability)

    def _improve(self, top: Runouts, accuracy: float) -> float:
        """Iterate until the accuracy is met or time runs out. Returns the exploitability."""
        starts = [side.weights for side in top.sides]
        due = self.iterations or min(100, 0.7 * _expected_iterations(self.game, accuracy))
        while True:
            while self.iterations < due and not (self.iterations and time.monotonic() > self.deadline):
                self.iterations += 1
                for player in (0, 1):
                    top.improve(player, starts[1 - player], self.iterations)
            results = zip(top.judge(starts, min(0.01, 0.2 / self.iterations)), starts, strict=True)
            gains = [math.fsum(((best - played) * start).ravel().tolist()) for (best, played), start in results]
            exploitability = max(0.0, sum(gains) / 2 / self.deals)
            if exploitability <= accuracy or time.monotonic() > self.deadline:
                return exploitability
            # Judging costs more than an iteration, so wait until the accuracy is likely to be met.
            due = self.iterations * min(2, 1.03 * (exploitability / accuracy) ** 0.55)
