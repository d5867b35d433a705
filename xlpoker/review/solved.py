"""What the solver does at the reviewed decision, where two players see the turn or the river."""

from itertools import pairwise

import numpy as np

from xlpoker.cards.deck import card_text, combo_index
from xlpoker.cards.notation.printing import format_range
from xlpoker.registry import PokerError
from xlpoker.review.betting import Round, State, Step, exact
from xlpoker.review.choices import bet_label, in_chips
from xlpoker.review.decision import Decision
from xlpoker.review.ranges import Narrowed
from xlpoker.review.record import STREETS, TURN, Record
from xlpoker.review.rows import Row, Rows
from xlpoker.solver import decision as solver
from xlpoker.solver.game import read_game
from xlpoker.solver.spot import Spot

_BETS = {"Turn": (0.75,), "River": (0.33, 0.75, 1.25)}
"""Beside the sizes that were played. Each one more on the turn takes about five times as long."""
_SAME_SIZE = 0.2
"""A size this near the bet that was made gives way to it, or the two would split the same hands between them."""
_LEAST_OWN_WEIGHT = 0.05
"""Of the heaviest hand's. Your hand must be in your range to have a strategy."""


def solver_rows(record: Record, betting: Round, decision: Decision, narrowed: Narrowed) -> Rows:
    start = betting.start
    if start.street < TURN:
        return {}
    if len(start.in_hand) != 2 or start.most(decision.hero) <= start.base:
        return {Row.SOLVER: ["The solver needs just two players in the hand, both with chips, as the street begins."]}
    if not record.streets[-1].settings.solver:
        return {Row.SOLVER: ["The solver is off. Switch it on at the top of this street's sheet."]}
    try:
        spot = _spot(record, betting, decision, narrowed)
        unlocked = spot._replace(locks=())
        (found, taken), remark = _ask(unlocked, decision), ""
        if found.is_rare(read_game(unlocked)[0]):  # The solver's idea of their hands is no guide.
            found, taken = _ask(spot, decision)
            remark = f" It seldom plays as {decision.villain} did, so it is answering the range shown for that."
    except PokerError as error:
        return {Row.SOLVER: [f"The solver has no answer: {error}"]}
    return _rows(found, taken, decision, combo_index(*narrowed.hand), remark)


def _ask(spot: Spot, decision: Decision) -> tuple[solver.Decision, int | None]:
    """The solver's decision, and which of its actions was played."""
    return solver.last_decision(spot) if decision.played else (solver.next_decision(spot), None)


def _spot(record: Record, betting: Round, decision: Decision, narrowed: Narrowed) -> Spot:
    """With each action of the opponent's so far locked to the range that the review has for it."""
    start, hero, played = betting.start, decision.hero, decision.played
    first, second = _in_order(start)
    ranges = {player: narrowed.moments[0][player] for player in start.in_hand}
    ranges[hero] = np.maximum(ranges[hero], narrowed.own * ranges[hero].max() * _LEAST_OWN_WEIGHT)
    steps = [step for step in betting.steps if not played or step.number <= played.number]
    line = ["check"] if (steps[0].who if steps else hero) == second else []  # The log may leave it out.
    locks = [("check", "random")] if line and first != hero else []
    for step, (before, after) in zip(steps, pairwise(narrowed.moments), strict=False):
        line.append(_in_words(step))
        if step.who != hero:
            taking = after[step.who] / np.where(before[step.who] > 0, before[step.who], 1)
            locks.append((", ".join(line), format_range(taking.round(6).clip(0, 1))))
    return Spot(
        format_range(ranges[first]),
        format_range(ranges[second]),
        card_text(narrowed.board),
        start.pot(hero),
        exact(start.most(hero) - start.base),
        line=", ".join(line),
        bets=_sizes(record, start.street, start.pot(hero), steps),
        rake_rate=record.stakes.rake_rate or 0,
        rake_cap=record.stakes.rake_cap,
        locks=tuple(locks),
    )


def _sizes(record: Record, street: int, pot: float, steps: list[Step]) -> tuple[float, ...]:
    """As shares of the pot, for the same amounts as among the review's own choices."""
    amounts = [in_chips(size * pot, record.stakes) or size * pot for size in _BETS[STREETS[street]]]
    if bet := next((_amount(step) for step in steps if step.is_aggressive), None):
        amounts = [bet if abs(amount - bet) <= _SAME_SIZE * amount else amount for amount in amounts]
    return tuple(amount / pot for amount in amounts)


def _amount(step: Step) -> float:
    """The player's total for the street, as far as anybody can match it."""
    return exact(min(step.total, step.before.most(step.who)) - step.before.base)


def _in_order(state: State) -> list[str]:
    """After the flop the blinds act first. At a table of two the button posts the small one, and acts last."""
    if len(state.chips) == 2:
        return state.in_hand[::-1]
    return sorted(state.in_hand, key=lambda player: player not in ("SB", "BB"))


def _in_words(step: Step) -> str:
    if _amount(step) > exact(step.before.highest - step.before.base):
        return f"{step.action} {_amount(step):f}"
    return "call" if step.is_aggressive else step.action  # A raise that nobody can match.


def _rows(found: solver.Decision, taken: int | None, decision: Decision, own: int, remark: str) -> Rows:
    state = decision.state
    labels = [
        name.title()
        if name in ("fold", "check", "call")
        else bet_label(state, decision.hero, exact(state.base + total))
        for name, total in found.actions
    ]
    if not found.valued[own]:
        return {Row.SOLVER: [f"Your cards block every hand with which the solver plays as {decision.villain} did."]}
    shares, values = found.shares[:, own].tolist(), found.values[:, own].tolist()
    if found.weights[own]:
        share, label = max(zip(shares, labels, strict=True))
        sentence = f"The solver's first choice with your hand is {label}, {share:.0%} of the time."
    else:
        sentence, shares = "The solver would not have come this far with your hand.", []
    if taken is not None:
        # Against the solver's own mix, so that its small errors never count against its first choice.
        lost = max(0, round(found.hand_values[own] - values[taken], 2))
        sentence += f" Against its play, {labels[taken]} gives up {f'{lost:,.2f}' if lost else 'nothing'}."
    return {
        Row.SOLVER: [sentence + remark],
        Row.SOLVER_ACTION: labels,
        Row.SOLVER_HAND: shares,
        Row.SOLVER_RANGE: found.mean(found.shares).tolist() if found.weights.any() else [],
        Row.SOLVER_EV: values,
    }
