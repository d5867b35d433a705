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
from xlpoker.solver.solve import solve
from xlpoker.solver.spot import Spot


def _possible(spot: Spot) -> Decision:
    decision = next_decision(spot)
    if not (decision.valued.any() or decision.weights.any()):
        raise PokerError(NA, f"line is {quote(spot.line)}, but its cards or the locks leave no deal that gets there.")
    return decision


def strategy_table(spot: Spot) -> Table:
    decision, exploitability = _possible(spot), solve(read_game(spot)[0]).exploitability
    rows: Table = [["Action", "Amount", "Share", "Range", "Exploitability"]]
    for (name, amount), shares in zip(decision.actions, decision.shares, strict=True):
        share = float(decision.mean(shares)) if decision.weights.any() else ""
        hands = _range_text((decision.weights * shares).tobytes())
        rows.append([name, amount, share, hands, exploitability])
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
    (decision, taken), (_, line) = last_decision(spot), read_game(spot)
    return _range_text((decision.weights * decision.shares[taken] * unblocked(line.board)).tobytes())


@lru_cache(maxsize=128)
def _range_text(weights_as_bytes: bytes) -> str:
    """The largest weight keeps four digits."""
    weights = np.frombuffer(weights_as_bytes)
    return format_range(weights.round(4 - math.ceil(math.log10(weights.max() or 1))))
