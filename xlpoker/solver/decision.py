"""One decision of a solved spot, for every combination."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import HIGH_CARD, LOW_CARD, Weights, unblocked
from xlpoker.cards.deck import COMBO_COUNT, card_text
from xlpoker.cards.equity import combo_equities
from xlpoker.cards.equity.suits import RENAMED_CARD, renamed_combo
from xlpoker.cards.notation import parse_range
from xlpoker.cards.notation.printing import format_range
from xlpoker.registry import NA, VALUE, PokerError, quote
from xlpoker.registry.cells import Table
from xlpoker.solver.betting import Action, Betting
from xlpoker.solver.game import Game, read_game, unblocked_weight
from xlpoker.solver.lines import PLAYERS
from xlpoker.solver.runouts import NEVER, Board
from xlpoker.solver.solve import solve
from xlpoker.solver.spot import Spot
from xlpoker.solver.tree import Cells, streets_of

_HAND_NAMES = [card_text(cards) for cards in zip(HIGH_CARD.tolist(), LOW_CARD.tolist(), strict=True)]
_LEAST_UNBLOCKED = 1e-5
"""A hand that leaves less than this share of the opponent's range is never dealt against it."""


class Decision(NamedTuple):
    player: int
    board: Board
    actions: list[Action]
    weights: Weights
    """The player's range here: each hand's weight at the start, times how often it plays this way."""
    opponent: Weights
    """The opponent's range here, on no particular scale."""
    valued: NDArray[np.bool_]
    """Which hands have `values`: those that the player began with and could hold, even if they never play this way."""
    shares: Weights
    """[action, combination]. All 0 for a hand that never gets here."""
    values: Weights
    """[action, combination]: what it wins from here on, against 0 for folding."""
    exploitability: float
    taken: int | None = None
    """Which action the line took, in a `last_decision`."""

    @property
    def range_shares(self) -> list[float]:
        """How often each action is taken, over all deals. At least one hand must get here."""
        deals = self.weights * unblocked_weight(self.opponent)
        return list(((self.shares * deals).sum(axis=1) / deals.sum()).tolist())

    @property
    def hand_values(self) -> Weights:
        """A hand that never gets here is worth its best action."""
        mixed: Weights = (self.shares * self.values).sum(axis=0)
        best: Weights = self.values.max(axis=0)
        return np.where(self.weights > 0, mixed, best)

    def range_text(self, action: int, board: Board = ()) -> str:
        """The hands that take an action, to four digits, less those that later cards of `board` block."""
        weights = self.weights * self.shares[action] * unblocked(board)
        (held,) = weights.nonzero()
        weights[held] = [float(f"{weight:.4g}") for weight in weights[held].tolist()]
        return format_range(weights)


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
    dealt = list(board[len(game.board) :])
    boards = {(*game.board, *RENAMED_CARD[renaming, dealt].tolist()): renaming for renaming in solution.renamings}
    solved = min(boards)
    reach, values = solution.outcomes[solved]

    def spread(cells: Cells, whose: int) -> Weights:
        by_combo = np.zeros((*cells.shape[:-1], COMBO_COUNT))
        by_combo[..., solution.hands[whose]] = cells
        return by_combo[..., renamed_combo()[boards[solved]]]

    opponent = spread(reach[1 - player][node.last[1 - player]], 1 - player)
    against, start = unblocked_weight(opponent), game.weights(player)
    valued = (start > 0) & unblocked(board) & (against > _LEAST_UNBLOCKED * opponent.sum())
    taking = spread(reach[player][node.rows], player) * start.sum()
    taking *= (taking > NEVER * start) & valued
    weights = taking.sum(axis=0)
    shares = taking / np.where(weights > 0, weights, 1)
    # The solver's numbers have seven digits, so a hand that always gets here would otherwise seem not to.
    weights = np.where(np.isclose(weights, start, 2 * NEVER, 0), start, weights)
    chips = spread(values[player][node.rows], player) * valued * game.start.pot / np.where(valued, against, 1)
    return Decision(
        player, board, node.actions, weights, opponent, valued, shares, chips + 0.0, solution.exploitability
    )


def _reached(spot: Spot) -> Decision:
    decision = next_decision(spot)
    if not decision.weights.any():
        who = PLAYERS[decision.player if decision.valued.any() else 1 - decision.player]
        raise PokerError(
            NA,
            f"line is {quote(spot.line)}, but no hand of {who} plays that way, so nothing follows. "
            "Lock the action that is never taken to the hands that you think take it.",
        )
    return decision


def strategy_table(spot: Spot) -> Table:
    decision = _reached(spot)
    rows: Table = [["Action", "Amount", "Share", "Range", "Exploitability"]]
    for i, ((name, amount), share) in enumerate(zip(decision.actions, decision.range_shares, strict=True)):
        rows.append([name, amount, share, decision.range_text(i), decision.exploitability])
    return rows


def hands_table(spot: Spot) -> Table:
    decision = _reached(spot)
    held = np.flatnonzero(decision.weights)[::-1]
    won, totals = combo_equities(decision.opponent / decision.opponent.max(), decision.board)
    columns = [decision.weights[held], won[held] / totals[held], decision.hand_values[held]]
    header: list[float | str] = ["Hand", "Weight", "Equity", "EV"]
    for action, shares, values in zip(decision.actions, decision.shares, decision.values, strict=True):
        header += [f"{action} share", f"{action} EV"]
        columns += [shares[held], values[held]]
    rows = zip(held.tolist(), np.transpose(columns).tolist(), strict=True)
    return [header, *([_HAND_NAMES[combo], *figures] for combo, figures in rows)]


def value_of(hand: str, spot: Spot) -> float:
    asked, decision = parse_range(hand, "hand"), _reached(spot)
    weights = asked * decision.weights
    if not weights.any():
        weights = asked * decision.valued * read_game(spot)[0].weights(decision.player)
    if not weights.any():
        who = PLAYERS[decision.player]
        raise PokerError(NA, f"hand is {quote(hand)}, but {who}, who is to act, can't hold it here; add it to {who}.")
    deals = weights * unblocked_weight(decision.opponent)
    return math.fsum((deals * decision.hand_values)[deals > 0].tolist()) / math.fsum(deals[deals > 0].tolist())


def range_taking(spot: Spot) -> str:
    decision = last_decision(spot)
    return decision.range_text(decision.taken or 0, read_game(spot)[1].board)
