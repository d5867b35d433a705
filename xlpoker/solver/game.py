"""Everything that a solution depends on. Spots that differ only in their line, or in spelling, are one game."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xlpoker.cards.combos import HIGH_CARD, LOW_CARD, Indices, Weights, unblocked
from xlpoker.cards.deck import DECK_SIZE, card_text
from xlpoker.cards.notation import parse_range
from xlpoker.cards.spot import AFTER_THE_FLOP, read_ranges
from xlpoker.registry import NA, VALUE, PokerError, quote
from xlpoker.solver.betting import Action, Betting, Rules
from xlpoker.solver.lines import PLAYERS, Board, Line, Step, read_line
from xlpoker.solver.spot import Spot

USUAL_ACCURACY = {3: 0.005, 4: 0.003, 5: 0.0002}
_ROUNDING = 1e-3
"""How far from 1 the shares of a hand's locked actions may add up, since range text is rounded."""


class Lock(NamedTuple):
    step: Step
    shares: bytes


class Entry(NamedTuple):
    """For a game that is the end of a larger one: with which of their hands one player comes into it."""

    player: int
    least: bytes
    """The share of each hand that comes whatever it wins."""
    worth: bytes
    """What each hand can win by staying away, in pots. More of it comes if it wins more here."""


class Game(NamedTuple):
    """Ranges are held as the bytes of their weights, so that a game can be a key."""

    ranges: tuple[bytes, ...]
    board: Board
    start: Betting
    rules: Rules
    locks: tuple[Lock, ...]
    accuracy: float
    entry: Entry | None = None

    def weights(self, player: int) -> Weights:
        return np.frombuffer(self.ranges[player])

    def locks_at(self, betting: Betting, board: Board) -> dict[Action, Weights]:
        return {step.action: np.frombuffer(shares) for step, shares in self.locks if step[:2] == (betting, board)}

    def allowed(self, player: int, steps: Sequence[Step], board: Board) -> Weights:
        """The most of a player's range that the locks and the cards let come this way."""
        weights: Weights = self.weights(player) * unblocked(board)
        for step in steps:
            if step.betting.player == player and (locks := self.locks_at(step.betting, step.board)):
                weights = weights * locks.get(step.action, np.maximum(1 - sum(locks.values()), 0))
        return weights


@lru_cache(maxsize=16)
def hands_of(game: Game) -> list[Indices]:
    """Each player's combinations, with those that both can hold first."""
    held = [game.weights(player) > 0 for player in (0, 1)]
    both = held[0] & held[1]
    return [np.concatenate([np.flatnonzero(both), np.flatnonzero(own & ~both)]) for own in held]


def unblocked_weight(weights: Weights) -> Weights:
    """For each combination, how much of a range shares no card with it."""
    by_card = np.bincount(HIGH_CARD, weights, DECK_SIZE) + np.bincount(LOW_CARD, weights, DECK_SIZE)
    left: Weights = weights.sum() - by_card[HIGH_CARD] - by_card[LOW_CARD] + weights
    return np.where(left > 1e-12 * weights.sum(), left, 0)


@lru_cache(maxsize=256)
def read_game(spot: Spot) -> tuple[Game, Line]:
    ranges, board = _read_ranges(spot.first, spot.second, spot.board)
    start = Betting(len(board), spot.pot, spot.stack)
    cap = math.inf if spot.rake_cap is None else spot.rake_cap
    rules = Rules(tuple(sorted(set(spot.bets))), spot.raise_to, spot.raises, spot.rake_rate, cap)
    locks: dict[Step, Weights] = {}
    lock_lines: dict[str, Line] = {}
    for line_text, hands in spot.locks:
        name = f"The lock on {quote(line_text)}"
        line = lock_lines[name] = read_line(line_text, name, start, board, rules)
        if not line.steps or line.steps[-1].board != line.board:
            raise PokerError(VALUE, f"{name} must end in the action that is locked, such as check or bet 75.")
        shares = parse_range(hands, f"The range locked on {quote(line_text)}")
        if not np.array_equal(locks.setdefault(line.steps[-1], shares), shares):
            raise PokerError(VALUE, f"{name} contradicts another on the same action; put both ranges in one row.")
        rules = line.rules
    line = read_line(spot.line, "line", start, board, rules)
    listed = tuple(Lock(step, locks[step].tobytes()) for step in sorted(locks))
    game = Game(ranges, board, start, line.rules, listed, spot.accuracy or USUAL_ACCURACY[len(board)])
    for name, lock_line in lock_lines.items():
        _check_lock(name, lock_line, game)
    return game, line


@lru_cache(maxsize=64)
def _read_ranges(first: str, second: str, board: str) -> tuple[tuple[bytes, ...], Board]:
    """Each range as the user weighted it, less the hands that can't be dealt."""
    texts = dict(zip(PLAYERS, (first, second), strict=True))
    live, cards, _ = read_ranges(texts, board, streets=AFTER_THE_FLOP)
    dealt = [(own > 0) & (unblocked_weight(other) > 0) for own, other in (live, live[::-1])]
    if not dealt[0].any():
        both = f"first is {quote(first)} and second is {quote(second)}"
        raise PokerError(NA, f"{both}, but every hand of one shares a card with every hand of the other; widen one.")
    ranges = (parse_range(text, name) * kept for (name, text), kept in zip(texts.items(), dealt, strict=True))
    return tuple(weights.tobytes() for weights in ranges), cards


def _check_lock(name: str, line: Line, game: Game) -> None:
    """Refuse a lock that names no hand of its player's, or leaves one with more than one thing to do, or nothing."""
    *before, step = line.steps
    betting, here, offered = step.betting, game.locks_at(*step[:2]), game.rules.actions(step.betting)
    possible, total = game.allowed(betting.player, before, step.board) > 0, np.sum(list(here.values()), axis=0)
    if here[step.action].any() and not here[step.action][possible].any():
        who, why = PLAYERS[betting.player], "that range lacks them, or cards or earlier locks rule them out"
        raise PokerError(VALUE, f'{name} has only hands that {who} can\'t hold there: {why}. For never, write "none".')
    wrong = possible & ((total > 1 + _ROUNDING) | ((total < 1 - _ROUNDING) & (len(here) == len(offered))))
    if wrong.any():
        combo = np.flatnonzero(wrong)[-1]
        hand = card_text([HIGH_CARD[combo], LOW_CARD[combo]])
        where = f"after {quote(', '.join(map(str, betting.path)))}" if betting.path else "at the first decision"
        advice = "take it out of one" if total[combo] > 1 else "add it to one, or leave an action unlocked"
        locked = " and ".join(str(action) for action in offered if action in here)
        raise PokerError(
            VALUE,
            f"The locks on {locked} {where} contradict each other: {hand} takes them "
            f"{total[combo]:.1%} of the time in all, and its actions are {', '.join(map(str, offered))}; {advice}.",
        )
