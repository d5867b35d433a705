"""Solves a game to its accuracy, refuses one that is too large, and remembers the latest solutions."""

import math
import time
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xlpoker.cards.combos import Indices
from xlpoker.registry import NUM, PokerError
from xlpoker.registry.boundary import GIVE_UP_SECONDS, MOST_SECONDS
from xlpoker.solver.game import Game, unblocked_weight
from xlpoker.solver.runouts import Board, Outcome, Runouts, alike_suits, hands_of, next_cards
from xlpoker.solver.tree import Cells, streets_of

MOST_BYTES = 1e9
KEPT_BYTES = 200e6
"""What the remembered solutions may hold. The latest is kept whatever its size."""
_BYTES_OF_A_KEY = 100_000
_PATIENCE = 20
"""How many times the expected iterations a game may take."""


class Solution(NamedTuple):
    hands: list[Indices]
    renamings: Indices
    outcomes: dict[Board, Outcome]
    """For one of each set of boards that play alike."""
    exploitability: float


class Cost(NamedTuple):
    iterations: float
    seconds: float
    bytes: float


_kept: dict[Game, tuple[Solution | PokerError, float]] = {}
"""With their bytes, and the least recently used first."""


@lru_cache(maxsize=64)
def cost_of(game: Game) -> Cost:
    """An estimate for an ordinary computer. Raises if that is past the limits."""
    streets, hands = streets_of(game.start, game.rules), sum(map(len, hands_of(game)[0]))
    boards, rows, dealt, calls = [(game.board, alike_suits(game))], 0.0, 0, 0
    for number, street in streets.items():
        if number > len(game.board):
            boards = [((*board, card), left) for board, suits in boards for card, _, left in next_cards(board, suits)]
        rows, dealt = rows + len(boards) * sum(street.row_counts) / 2, dealt + len(boards)
        calls += math.ceil(len(boards) / 48) * (100 + len(street.nodes))
    decisions = sum(len(street.nodes) for street in streets.values())
    iterations = (3 + 0.6 * len(streets)) * decisions**0.25 * (0.1 / game.accuracy) ** 0.55
    seconds = iterations * (hands * (8e-9 * rows + 3e-8 * dealt) + 3e-6 * calls)
    cost = Cost(iterations, seconds, hands * (16 * rows + 100 * dealt))
    if cost.seconds > MOST_SECONDS or cost.bytes > MOST_BYTES:
        raise PokerError(
            NUM,
            f"This spot has {decisions:,} decisions and {hands:,} hands. It would take about {cost.seconds:,.0f} "
            f"seconds and {cost.bytes / 1e6:,.0f} MB, but a cell may take {MOST_SECONDS:g} seconds and "
            f"{MOST_BYTES / 1e6:,.0f} MB. Use fewer sizes or raises, narrower ranges or a rougher accuracy.",
        )
    return cost


def seconds_to_solve(game: Game) -> float:
    return 0 if game in _kept else cost_of(game).seconds


def solve(game: Game) -> Solution:
    """A failure is remembered too, or each cell about the spot would wait for it again."""
    if game not in _kept:
        cost = cost_of(game)
        size = cost.bytes / 2 + _BYTES_OF_A_KEY
        while _kept and size + sum(held for _, held in _kept.values()) > KEPT_BYTES:
            del _kept[next(iter(_kept))]
        _kept[game] = _iterate(game, cost.iterations), size
    result, _ = _kept[game] = _kept.pop(game)
    if isinstance(result, PokerError):
        raise PokerError(result.code, result.message)
    return result


def _iterate(game: Game, expected: float) -> Solution | PokerError:
    deadline = time.monotonic() + GIVE_UP_SECONDS
    top = Runouts(game, [game.board], alike_suits(game), [1])
    weights = [game.weights(player) / game.weights(player).sum() for player in (0, 1)]
    deals = math.fsum((weights[0] * unblocked_weight(weights[1])).tolist())
    starts: list[Cells] = [weights[p][None, None, top.hands[p]].astype(np.float32) for p in (0, 1)]
    done, due = 0, 0.5 * expected
    while True:
        done += 1
        for player in (0, 1):
            top.improve(player, starts[1 - player], done)
        out_of_time = done > _PATIENCE * expected or time.monotonic() > deadline
        if done < due and not out_of_time:
            continue
        results = zip(top.judge(starts, min(0.01, 4 / done**2)), starts, strict=True)
        gains = [math.fsum(((best - played) * start).ravel().tolist()) for (best, played), start in results]
        exploitability = max(0.0, sum(gains) / 2 / deals)
        if exploitability <= game.accuracy:
            return Solution(top.hands, top.renamings, dict(top.outcomes()), exploitability)
        if out_of_time:
            return PokerError(
                NUM,
                f"The solver gave up at an exploitability of {exploitability:.2g}, short of the accuracy of "
                f"{game.accuracy:g}. Ask for a rougher accuracy, or use fewer sizes, fewer raises or less rake.",
            )
        # Judging costs more than an iteration, so wait until the accuracy is likely to be met.
        due = done * min(2, 1.02 * (exploitability / game.accuracy) ** 0.5)
