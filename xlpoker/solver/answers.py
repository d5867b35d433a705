"""A decision as the tables, numbers and text that the worksheet functions give."""

import math
from functools import lru_cache

import numpy as np

from xlpoker.cards.combos import Weights, unblocked
from xlpoker.cards.equity import combo_equities
from xlpoker.cards.notation import parse_range
from xlpoker.cards.notation.printing import COMBO_NAMES, format_range
from xlpoker.registry import NA, PokerError, quote
from xlpoker.registry.cells import Table
from xlpoker.solver.decision import Decision, last_decision, next_decision
from xlpoker.solver.game import read_game, unblocked_weight
from xlpoker.solver.lines import PLAYERS, Board
from xlpoker.solver.spot import Spot

_SELDOM, _MOST_LOST = 0.02, 0.05
"""The share of the opponent's range below which a decision may be unsolved, and of the pot that it may then lose."""


def _trusted(decision: Decision) -> Decision:
    """Without shares that are only what the solver was trying when the opponent stopped coming this way.

    They keep the opponent away, so the exploitability is true, but more iterations never make them a good answer.
    """
    if decision.opponent.sum() >= _SELDOM:
        return decision
    deals = decision.weights * decision.valued * unblocked_weight(decision.opponent)
    lost = decision.values.max(axis=0) - decision.hand_values
    if (deals * lost).sum() <= _MOST_LOST * decision.pot * deals.sum():
        return decision
    return decision._replace(weights=0 * decision.weights, shares=0 * decision.shares)


def _possible(spot: Spot) -> Decision:
    decision = _trusted(next_decision(spot))
    if not (decision.valued.any() or decision.weights.any()):
        raise PokerError(NA, f"line is {quote(spot.line)}, but its cards or the locks leave no deal that gets there.")
    return decision


def strategy_table(spot: Spot) -> Table:
    decision = _possible(spot)
    rows: Table = [["Action", "Amount", "Share", "Range", "Exploitability"]]
    for (name, amount), share, shares in zip(decision.actions, decision.range_shares, decision.shares, strict=True):
        hands = _range_text((decision.weights * shares).tobytes())
        rows.append([name, amount, share if decision.weights.any() else "", hands, decision.exploitability])
    return rows


@lru_cache(maxsize=32)
def _equities(opponent_as_bytes: bytes, board: Board) -> tuple[Weights, Weights]:
    opponent = np.frombuffer(opponent_as_bytes)
    return combo_equities(opponent / opponent.max(), board)


def hands_table(spot: Spot) -> Table:
    decision = _possible(spot)
    played = decision.weights.any()
    held = np.flatnonzero(decision.weights if played else decision.valued)[::-1]
    won, totals = _equities(decision.opponent.tobytes(), decision.board)
    known = np.where(decision.valued, 1, np.nan)
    columns = [decision.weights, won / (totals * known), decision.hand_values * known]
    header: list[float | str] = ["Hand", "Weight", "Equity", "EV"]
    for action, shares, values in zip(decision.actions, decision.shares, decision.values, strict=True):
        header += [f"{action} share", f"{action} EV"]
        columns += [shares if played else shares * np.nan, values * known]
    figures = np.transpose(columns)[held]
    cells = np.where(np.isnan(figures), "", figures.astype(object))
    return [header, *np.column_stack([COMBO_NAMES[held], cells]).tolist()]


def value_of(hand: str, spot: Spot) -> float:
    asked, decision = parse_range(hand, "hand"), _possible(spot)
    asked = asked * decision.valued
    weights = asked * decision.weights
    if not weights.any():
        weights = asked * read_game(spot)[0].weights(decision.player)
    if not weights.any():
        who, why = PLAYERS[decision.player], "that range lacks it, or the board or the other range blocks it"
        raise PokerError(NA, f"hand is {quote(hand)}, but {who}, who is to act, can't hold it here: {why}.")
    deals = weights * unblocked_weight(decision.opponent)
    return math.fsum((deals * decision.hand_values)[deals > 0].tolist()) / math.fsum(deals[deals > 0].tolist())


def range_taking(spot: Spot) -> str:
    decision, (_, line) = _trusted(last_decision(spot)), read_game(spot)
    return _range_text((decision.weights * decision.shares[decision.taken] * unblocked(line.board)).tobytes())


@lru_cache(maxsize=128)
def _range_text(weights_as_bytes: bytes) -> str:
    """The largest weight keeps four digits."""
    weights = np.frombuffer(weights_as_bytes)
    return format_range(weights.round(4 - math.ceil(math.log10(weights.max() or 1))))
