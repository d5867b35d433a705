"""What players usually hold for each action. A review assumes it wherever no range is entered."""

import math
from collections.abc import Sequence

from xlpoker.cards.combos import Weights, unblocked
from xlpoker.cards.equity_by_hand import with_equity
from xlpoker.maths.pricing import pot_folds_needed
from xlpoker.review.betting import State, Step

NAMED_RANGES = {
    "UTG open": "77+, A9s+, A5s, KTs+, QTs+, JTs, AQo+",
    "LJ open": "55+, A3s+, K9s+, Q9s+, J9s+, T9s, ATo+, KJo+",
    "HJ open": "44+, A2s+, K7s+, Q9s+, J9s+, T8s+, 98s, 87s, ATo+, KTo+, QJo",
    "CO open": "22+, A2s+, K5s+, Q8s+, J8s+, T8s+, 97s+, 87s, 76s, 65s, A8o+, KTo+, QTo+, JTo",
    "BTN open": "22+, A2s+, K2s+, Q3s+, J5s+, T6s+, 96s+, 85s+, 75s+, 64s+, 54s, A3o+, K8o+, Q9o+, J9o+, T9o, 98o",
    "SB open": "22+, A2s+, K2s+, Q4s+, J6s+, T6s+, 96s+, 86s+, 75s+, 65s, 54s, A4o+, K9o+, Q9o+, J9o+, T9o",
    "Limp": "88-22, A9s-A2s, KTs-K6s, QTs-Q8s, J8s+, T7s+, 97s+, 86s+, 75s+, 64s+, 54s, ATo-A5o, KJo-K9o, QTo+, JTo",
    "Call in position": "TT-22, AQs-A9s, A5s-A4s, KTs+, QTs+, JTs, T9s, 98s, 87s, 76s, AQo, KQo",
    "BB call, early open": "JJ-22, AQs-A2s, K6s+, Q8s+, J8s+, T7s+, 96s+, 85s+, 75s+, 64s+, 53s+, AQo-ATo, KJo+, QJo",
    "BB call, late open": (
        "99-22, ATs-A2s, KJs-K2s, Q2s+, J4s+, T6s+, 96s+, 85s+, 74s+, 63s+, 53s+, 43s, "
        "AJo-A2o, K7o+, Q8o+, J8o+, T8o+, 98o, 87o, 76o"
    ),
    "Re-raise, early open": "QQ+, JJ:0.5, AQs+, A5s, KQs:0.5, AKo",
    "Re-raise, late open": "99+, ATs+, A5s-A4s, KTs+, QJs, JTs, 0.5(T9s, 76s), AQo+, KQo",
    "Call a re-raise": "QQ-77, AQs-ATs, KTs+, QJs, JTs, T9s, AQo, AKo:0.5",
    "Four-bet": "KK+, QQ:0.5, AKs, AKo:0.5, A5s:0.5",
}
"""Rough ranges for a cash game with 100 big blinds. Saved reviews rest on them, and on the rules below."""

EVERYTHING = "all"
BETS = {
    1: "top pair+, flush draw, straight draw, all:0.4",
    2: "top pair+, flush draw, straight draw, all:0.2",
    3: "two pair+, top pair+:0.6, all:0.15",
}
RAISES = "two pair+, top pair+:0.3, flush draw:0.4, all:0.05"
BLUFF_EQUITY = (0.3, 0.15, 0.08, 0)
"""By street: what a bluff still wins when it is called."""

HEADS_UP_OPEN = "80%"
SLOW_PLAYED = "best 10%"
RE_SHOVES = {"early": "9%", "late": "18%"}
DEEPEST_RE_SHOVE = 25
"""In big blinds."""

_LATE = ("CO", "BTN", "SB", "BB")
_SIX_HANDED = 6
_STEPS_IN_A_SHARE = 20
_NEVER_FOLDS = 0.75
"""The equity against the bettor's range with which a hand always goes on. Against a huge bet it must be higher."""


def usual_hands(step: Step, earlier: Sequence[Step]) -> str:
    """The part of their range with which a player takes this step, after those on the same street."""
    state, raises = step.before, [each for each in earlier if each.is_aggressive]
    if step.action in ("fold", "check"):
        return EVERYTHING
    if not state.street and (named := _before_the_flop(step, raises)):
        return named
    if step.action == "call":
        return best(least_defence(raises[-1].before, raises[-1].who, raises[-1].total, step.who))
    return RAISES if raises else BETS[state.street]


def _before_the_flop(step: Step, raises: Sequence[Step]) -> str | None:
    """None for a call that depends on its price."""
    state, who = step.before, step.who
    is_heads_up, has_raised = len(state.chips) == 2, any(each.who == who for each in raises)
    if not raises:
        if is_heads_up:
            return HEADS_UP_OPEN
        if not step.is_aggressive:
            return "Limp"
        if who.startswith("UTG"):
            return "UTG open" if len(state.chips) > _SIX_HANDED else "LJ open"
        return "HJ open" if who == "BB" else f"{who} open"
    opener = "late" if raises[0].who in _LATE else "early"
    if step.is_aggressive:
        if who in state.acted and not has_raised:
            return SLOW_PLAYED
        if len(raises) == 1 and state.most(who) <= min(step.total, DEEPEST_RE_SHOVE * raises[0].before.highest):
            return RE_SHOVES[opener]
        return f"Re-raise, {opener} open" if len(raises) == 1 else "Four-bet"
    # The named calls leave out the best hands, which would have raised if they could.
    if is_heads_up or min(state.chips[who], state.chips[raises[-1].who]) <= state.highest or len(raises) > 2:
        return None
    if len(raises) == 2:
        return "Call a re-raise"
    if who in state.acted:
        return None
    return f"BB call, {opener} open" if who == "BB" else "Call in position"


def least_defence(before: State, bettor: str, total: float, defender: str) -> float:
    """The share of a range that must go on, if a bet or raise to `total` is to gain nothing as a bluff."""
    total = min(total, before.chips[defender])
    bet, they_call = total - before.invested[bettor], total - before.invested[defender]
    return 1 - pot_folds_needed(before.pot(defender), bet, BLUFF_EQUITY[before.street], they_call) if bet > 0 else 1


def usual_defence(least: float, hands: Weights, against: Weights, board: tuple[int, ...]) -> str:
    """More than the `least` share where the range is so strong that it would otherwise fold its winners."""
    hands = hands * unblocked(board)
    strong = with_equity(hands, against, board, max(_NEVER_FOLDS, 1 - least))
    return best(max(least, strong.sum() / hands.sum()))


def best(share: float) -> str:
    steps = max(1, math.ceil(round(share * _STEPS_IN_A_SHARE, 6)))
    return f"best {steps / _STEPS_IN_A_SHARE:.0%}"
