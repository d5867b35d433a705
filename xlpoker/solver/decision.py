"""One decision of a solved spot, for every combination."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import Weights, unblocked
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.equity.suits import RENAMED_CARD, renamed_combo
from xlpoker.registry import VALUE, PokerError, quote
from xlpoker.solver.betting import Action, Betting
from xlpoker.solver.dealing import first_runout
from xlpoker.solver.game import Game, read_game, unblocked_weight
from xlpoker.solver.lines import Board
from xlpoker.solver.side import NEVER
from xlpoker.solver.solve import solve
from xlpoker.solver.spot import Spot
from xlpoker.solver.tree import Cells, streets_of

_LEAST_UNBLOCKED = 1e-5
"""Where a hand blocks all but this share of the opponent's range, its values are lost in rounding."""


class Decision(NamedTuple):
    player: int
    board: Board
    pot: float
    actions: list[Action]
    weights: Weights
    """The player's range here: each hand's weight at the start, times how often it plays this way."""
    opponent: Weights
    """The opponent's range here, as shares of their range at the start. After an action that the solver never takes, it
    is a trace of the hands that were the last to give that action up."""
    valued: NDArray[np.bool_]
    """Which hands have `values`: even those that never play this way, but none that block all the opponent's range."""
    shares: Weights
    """[action, combination]. All 0 for a hand that never gets here."""
    values: Weights
    """[action, combination]: what it wins from here on, against 0 for folding."""
    exploitability: float
    taken: int | None = None
    """Which action the line took, in a `last_decision`."""

    @property
    def range_shares(self) -> list[float]:
        """How often each action is taken, over all deals. All 0 if no hand gets here."""
        deals = self.weights * np.maximum(unblocked_weight(self.opponent), 1e-100)
        return list(((self.shares * deals).sum(axis=1) / (deals.sum() or 1)).tolist())

    @property
    def hand_values(self) -> Weights:
        """A hand that never gets here is worth its best action."""
        mixed: Weights = (self.shares * self.values).sum(axis=0)
        best: Weights = self.values.max(axis=0)
        return np.where(self.weights > 0, mixed, best)


def next_decision(spot: Spot) -> Decision:
    """The decision that the line leads to."""
    game, line = read_game(spot)
    if not line.betting:
        raise PokerError(VALUE, f"line is {quote(spot.line)}, which leaves no decision; take off its last action.")
    if len(line.board) < line.betting.street:
        raise PokerError(VALUE, f"line is {quote(spot.line)}, which ends a street; add the next card, as in 7s.")
    return _decision(game, line.betting, line.board)


def last_decision(spot: Spot) -> Decision:
    """The decision at which the line's last action is taken."""
    game, line = read_game(spot)
    if not line.steps:
        raise PokerError(VALUE, 'line is blank, but it must hold at least one action, as in "check" or "bet 75".')
    betting, board, action = line.steps[-1]
    decision = _decision(game, betting, board)
    return decision._replace(taken=decision.actions.index(action))


@lru_cache(maxsize=128)
def _decision(game: Game, betting: Betting, board: Board) -> Decision:
    solution, player = solve(game), betting.player
    node = streets_of(game.start, game.rules)[betting.street].nodes[betting.path]
    dealt, renamings, (hands, _) = list(board[len(game.board) :]), first_runout(game).renamings, game.hands()
    boards = {(*game.board, *RENAMED_CARD[renaming, dealt].tolist()): renaming for renaming in renamings}
    solved = min(boards)
    (reach, values), (other_reach, _) = (solution.outcomes[solved][whose] for whose in (player, 1 - player))

    def spread(cells: Cells, whose: int) -> Weights:
        by_combo = np.zeros((*cells.shape[:-1], COMBO_COUNT))
        by_combo[..., hands[whose]] = cells
        return by_combo[..., renamed_combo()[boards[solved]]]

    opponent = spread(other_reach[node.last[1 - player]], 1 - player)
    against, start = unblocked_weight(opponent), game.weights(player)
    valued = (start > 0) & unblocked(board) & (against > _LEAST_UNBLOCKED * opponent.sum())
    taking = spread(reach[node.rows], player) * start.sum()
    valued &= taking.any()  # The opponent has no play against an action that the locks rule out.
    taking *= (taking > NEVER * start) & (unblocked_weight(np.sign(opponent)) > 0)
    weights = taking.sum(axis=0)
    shares = taking / np.where(weights > 0, weights, 1)
    # The solver's numbers have seven digits, so a hand that always gets here would otherwise seem not to.
    weights = np.where(np.isclose(weights, start, 2 * NEVER, 0), start, weights)
    chips = spread(values[node.rows], player) * valued * game.start.pot / np.where(valued, against, 1) + 0.0
    pot = betting.pot + betting.mine + betting.theirs
    return Decision(player, board, pot, node.actions, weights, opponent, valued, shares, chips, solution.exploitability)
