"""What the solver does at the reviewed decision, where two players see the turn or the river."""

from collections.abc import Iterator, Sequence

import numpy as np

from xlpoker.cards.deck import card_text, combo_index
from xlpoker.cards.notation.printing import format_range
from xlpoker.registry import PokerError
from xlpoker.review.betting import Round, State, Step, exact
from xlpoker.review.choices import bet_label
from xlpoker.review.decision import Decision
from xlpoker.review.ranges import Narrowed
from xlpoker.review.record import STREETS, TURN, Record
from xlpoker.review.rows import Row, Rows
from xlpoker.solver.decision import last_decision, next_decision
from xlpoker.solver.spot import Spot

_BETS = {"Turn": (0.75,), "River": (0.33, 0.75, 1.25)}
"""Beside the sizes that were played. Each one more on the turn takes about five times as long."""
_LEAST_OWN_WEIGHT = 0.05
"""Of the heaviest hand's. Your hand must be in your range to have a strategy."""
_SELDOM = 0.02
"""A solution can be all but perfect, and still careless where less than this share of a range goes."""


def solver_rows(record: Record, betting: Round, decision: Decision, narrowed: Narrowed) -> Rows:
    start = betting.start
    if start.street < TURN:
        return {}
    if len(start.in_hand) != 2 or start.most(decision.hero) <= start.base:
        return {Row.SOLVER: ["The solver needs just two players in the hand, both with chips, as the street begins."]}
    if not record.streets[-1].settings.solver:
        return {Row.SOLVER: ["The solver is off. Switch it on at the top of this street's sheet."]}
    try:
        return _solved(_spot(record, betting, decision, narrowed), decision, combo_index(*narrowed.hand))
    except PokerError as error:
        return {Row.SOLVER: [f"The solver has no answer: {error}"]}


def _spot(record: Record, betting: Round, decision: Decision, narrowed: Narrowed) -> Spot:
    start, hero, played = betting.start, decision.hero, decision.played
    first, second = _in_order(start)
    ranges = {player: narrowed.moments[0][player] for player in start.in_hand}
    ranges[hero] = np.maximum(ranges[hero], narrowed.own * ranges[hero].max() * _LEAST_OWN_WEIGHT)
    steps = [step for step in betting.steps if not played or step.number <= played.number]
    left_out_check = ["check"] if (steps[0].who if steps else hero) == second else []
    return Spot(
        format_range(ranges[first]),
        format_range(ranges[second]),
        card_text(narrowed.board),
        start.pot(hero),
        exact(start.most(hero) - start.base),
        line=", ".join([*left_out_check, *_line(steps)]),
        bets=_BETS[STREETS[start.street]],
        rake_rate=record.stakes.rake_rate or 0,
        rake_cap=record.stakes.rake_cap,
    )


def _in_order(state: State) -> list[str]:
    """After the flop the blinds act first. At a table of two the button posts the small one, and acts last."""
    if len(state.chips) == 2:
        return state.in_hand[::-1]
    return sorted(state.in_hand, key=lambda player: player not in ("SB", "BB"))


def _line(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        total = min(step.total, step.before.most(step.who))
        if total > step.before.highest:
            yield f"{step.action} {exact(total - step.before.base):f}"
        else:
            yield "call" if step.is_aggressive else step.action  # A raise that nobody can match.


def _solved(spot: Spot, decision: Decision, own: int) -> Rows:
    found = last_decision(spot) if decision.played else next_decision(spot)
    state = decision.state
    labels = [
        name.title()
        if name in ("fold", "check", "call")
        else bet_label(state, decision.hero, exact(state.base + total))
        for name, total in found.actions
    ]
    if not found.valued[own]:
        return {Row.SOLVER: [f"The solver never plays as {decision.villain} did, so it has no answer here."]}
    shares, values = found.shares[:, own].tolist(), found.values[:, own].tolist()
    if found.weights[own]:
        share, label = max(zip(shares, labels, strict=True))
        sentence = f"The solver's first choice with your hand is {label}, {share:.0%} of the time."
    else:
        sentence, shares = "The solver would not have come this far with your hand.", []
    if found.taken is not None:
        sentence += f" Against its play, {labels[found.taken]} gives up {max(values) - values[found.taken]:,.2f}."
    if found.opponent.sum() < _SELDOM:
        sentence += f" It seldom plays as {decision.villain} did, so all of this is rough."
    return {
        Row.SOLVER: [sentence],
        Row.SOLVER_ACTION: labels,
        Row.SOLVER_HAND: shares,
        Row.SOLVER_RANGE: found.range_shares if found.weights.any() else [],
        Row.SOLVER_EV: values,
    }
