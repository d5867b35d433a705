"""One decision of a solved spot, for every combination.

A solution can be all but perfect, and still careless where play seldom goes. If a line leads to such a decision, the
rest of the game is solved again from there. The opponent comes to it with the hands that really do, with a trace of
every other, and with more of any hand that would gain by coming. So the new answer is as hard to exploit as the old.
"""

from functools import lru_cache

import numpy as np

from xlpoker.cards.combos import Weights, unblocked
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.equity.suits import RENAMED_CARD, renamed_combo
from xlpoker.registry import VALUE, PokerError, quote
from xlpoker.solver.betting import RIVER, Betting
from xlpoker.solver.dealing import first_runout
from xlpoker.solver.game import Entry, Game, hands_of, read_game, unblocked_weight
from xlpoker.solver.lines import Board, Step
from xlpoker.solver.side import NEVER
from xlpoker.solver.solve import solve
from xlpoker.solver.spot import Spot
from xlpoker.solver.tree import streets_of

_MOST_LOST = 0.01
"""The share of the pot that a range may lose at one decision, or else three times the accuracy if that is more."""
_SELDOM, _TRACE = 0.02, 1e-4
_LEAST_UNBLOCKED = 1e-5
"""Where a hand blocks all but this share of the opponent's range, its values are lost in rounding."""


class Decision:
    """Arrays are [combination] or [action, combination]. A value is the chips won from here, against 0 for folding."""

    def __init__(self, game: Game, betting: Betting, board: Board, ranges: list[Weights], given_up: Weights) -> None:
        """`ranges` has each hand's weight at the start, times how often it plays this way. `given_up` has, for each
        player, the chips by which a hand's other choices on the way were better."""
        self.game, self.player, self.board, self.ranges, self.given_up = game, betting.player, board, ranges, given_up
        node = streets_of(game.start, game.rules)[betting.street].nodes[betting.path]
        self.actions, self.pot = node.actions, betting.pot + betting.mine + betting.theirs
        own, _, values = self._read(self.player, [node.last[self.player], *node.rows])
        (self.opponent,), (opponents_best,), _ = self._read(1 - self.player, [node.last[1 - self.player]])
        self.own, self.opponents_best = own[0], opponents_best * game.start.pot * _per_deal(own[0])
        """`own` and `opponent` are the ranges that the solver answers. They have a trace of hands that never come."""

        per_deal = _per_deal(self.opponent) * (game.weights(self.player) > 0) * unblocked(board) * own.any()
        self.valued, self.values = per_deal > 0, values[1:] * per_deal * game.start.pot + 0.0
        self.weights: Weights = ranges[self.player] * (unblocked_weight(np.sign(self.opponent)) > 0)
        taking = own[1:] * (own[1:] > NEVER * own[0]) * (self.weights > 0)
        self.shares: Weights = taking / np.where(taking.any(axis=0), taking.sum(axis=0), 1)
        """All 0 for a hand that never gets here, which is worth its best action."""
        self.hand_values = np.where(self.weights > 0, (self.shares * self.values).sum(axis=0), self.values.max(axis=0))

    def _read(self, player: int, rows: list[int]) -> Weights:
        """The rows' outcomes, from the board that was solved in place of this one."""
        game, dealt = self.game, list(self.board[len(self.game.board) :])
        solved, renaming = min((RENAMED_CARD[each, dealt].tolist(), each) for each in first_runout(game).renamings)
        by_combo = np.zeros((3, len(rows), COMBO_COUNT))
        by_combo[..., hands_of(game)[player]] = [
            cells[rows] for cells in solve(game).outcomes[(*game.board, *solved)][player]
        ]
        return by_combo[..., renamed_combo()[renaming]]

    def is_rare(self, game: Game) -> bool:
        """Whether the opponent comes here with only a sliver of the range that they began that game with."""
        return bool(self.ranges[1 - self.player].sum() < _SELDOM * game.weights(1 - self.player).sum())

    def mean(self, figures: Weights) -> Weights:
        """Over all the deals that get here, or 0 if none does."""
        deals = self.weights * np.maximum(unblocked_weight(self.opponent), 1e-100)
        mean: Weights = (figures * deals).sum(axis=-1) / (deals.sum() or 1)
        return mean


def _per_deal(opponent: Weights) -> Weights:
    """Turns a hand's sum over the opponent's range into a mean. It is 0 for a hand that blocks all of that range."""
    deals = unblocked_weight(opponent)
    return 1 / np.where(deals > _LEAST_UNBLOCKED * opponent.sum(), deals, np.inf)


def next_decision(spot: Spot) -> Decision:
    """The decision that the line leads to."""
    game, line = read_game(spot)
    if not line.betting:
        raise PokerError(VALUE, f"line is {quote(spot.line)}, which leaves no decision; take off its last action.")
    if len(line.board) < line.betting.street:
        raise PokerError(VALUE, f"line is {quote(spot.line)}, which ends a street; add the next card, as in 7s.")
    return _follow(game, line.steps, line.betting, line.board)


def last_decision(spot: Spot) -> tuple[Decision, int]:
    """The decision at which the line's last action is taken, and that action's place among the others."""
    game, line = read_game(spot)
    if not line.steps:
        raise PokerError(VALUE, 'line is blank, but it must hold at least one action, as in "check" or "bet 75".')
    betting, board, action = line.steps[-1]
    decision = _follow(game, line.steps[:-1], betting, board)
    return decision, decision.actions.index(action)


@lru_cache(maxsize=128)
def _follow(game: Game, steps: tuple[Step, ...], betting: Betting, board: Board) -> Decision:
    if not steps:
        return Decision(game, betting, board, [game.weights(0), game.weights(1)], np.zeros((2, COMBO_COUNT)))
    before = _follow(game, steps[:-1], steps[-1].betting, steps[-1].board)
    taken, given_up = before.actions.index(steps[-1].action), before.given_up.copy()
    ranges = [weights * unblocked(board) for weights in before.ranges]
    ranges[before.player] *= before.shares[taken]
    given_up[before.player] += np.maximum(before.hand_values - before.values[taken], 0)
    found = Decision(before.game, betting, board, ranges, given_up)
    return _solved_again(found, game, steps, betting) if found.is_rare(game) and _is_careless(found, game) else found


def _is_careless(found: Decision, game: Game) -> bool:
    lost = found.mean(found.values.max(axis=0) - found.hand_values)
    return bool(lost > max(_MOST_LOST, 3 * game.accuracy) * found.pot)


def _solved_again(found: Decision, game: Game, steps: tuple[Step, ...], betting: Betting) -> Decision:
    player, opponent, board = betting.player, 1 - betting.player, found.board
    most = game.allowed(opponent, steps, board)
    least = np.minimum(found.ranges[opponent] / np.where(most > 0, most, 1) + _TRACE, 1)
    paid = betting.theirs and betting.theirs - steps[-1].betting.mine  # The new game starts after their bet is made.
    worth = found.opponents_best + paid + found.given_up[opponent]
    own = found.own / found.own.sum() + NEVER**2 * game.weights(player) * unblocked(board)  # To value every hand.
    rest = game._replace(
        ranges=(own.tobytes(), most.tobytes()) if opponent else (most.tobytes(), own.tobytes()),
        board=board,
        start=betting,
        accuracy=game.accuracy / 10 if len(board) == RIVER else game.accuracy,  # A river can afford it.
        entry=Entry(opponent, least.tobytes(), (worth / betting.pot).tobytes()),
    )
    again = Decision(rest, betting, board, found.ranges, found.given_up.copy())
    again.given_up[opponent] = np.maximum(worth - again.opponents_best, 0)
    return again
