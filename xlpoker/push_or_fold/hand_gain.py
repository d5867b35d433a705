"""What one hand gains by going all-in, against the equilibrium or against ranges that the user gives."""

from functools import lru_cache

import numpy as np

from xlpoker.cards.classes import CLASS_OF, class_sums, mean_weights, shared_weights
from xlpoker.cards.combos import Weights
from xlpoker.cards.notation import parse_range
from xlpoker.maths.seeded import Floats
from xlpoker.push_or_fold.advantage import Judge
from xlpoker.push_or_fold.dealt_gain import dealt_gain
from xlpoker.push_or_fold.payoffs import payoffs_of
from xlpoker.push_or_fold.seating import Seating
from xlpoker.push_or_fold.solver import solve
from xlpoker.push_or_fold.tree import Decision, tree_of
from xlpoker.registry import NA, PokerError, quote

Given = tuple[tuple[int, str], ...]

# The packed three-way table is good for ranges, but can be a few percent out against one or two starting hands.
_NARROW_COMBOS = 30


def hand_gain(seating: Seating, asked: Decision, hand: str, given: Given) -> float:
    weights = parse_range(hand, "hand")
    if not weights.any():
        raise PokerError(NA, f"hand is {quote(hand)}, an empty range; give a hand such as A5s.")
    replaced = _replaced_ranges(seating, asked, given)
    solution = solve(seating)
    row = solution.tree.decisions.index(asked)
    if needs_dealing(seating, asked, hand, given):
        by_combo = solution.strategy[:, CLASS_OF]
        for changed, its_weights in replaced.items():
            by_combo[changed] = its_weights
        return dealt_gain(solution.tree, payoffs_of(seating, solution.tree), by_combo, row, weights)
    gains, reach = _against(seating, asked, given) if replaced else (solution.hand_gains[row], solution.reach[row])
    held = class_sums(weights / weights.max()) * (reach if reach.any() else 1)
    return float((held / held.sum() * gains).sum())


def needs_dealing(seating: Seating, asked: Decision, hand: str, given: Given) -> bool:
    """Whether the 169 starting hands are too coarse: for suits against suits, or a narrow shove at a fuller table."""
    ranges = {seat: _caller(text, seating.numbers[seat]) for seat, text in given}
    naming_suits = sum(np.isnan(shared_weights(one)).any() for one in (parse_range(hand, "hand"), *ranges.values()))
    narrow = any(ranges[seat].sum() < _NARROW_COMBOS * ranges[seat].max() for seat in asked.after if seat in ranges)
    return bool(naming_suits > 1 or (narrow and len(seating.stacks) > 2))


def _caller(text: str, number: int) -> Weights:
    return parse_range(text, f"callers (seat {number})")


def _replaced_ranges(seating: Seating, asked: Decision, given: Given) -> dict[int, Weights]:
    """By the tree's decision: each shove that led here, and each answer to the asking seat's all-in."""
    ranges = {seat: _caller(text, seating.numbers[seat]) for seat, text in given}
    all_in = (*asked.after, asked.seat)
    replaced = {}
    for row, (seat, after) in enumerate(tree_of(seating).decisions):
        on_the_way = [other for other in all_in if other < seat] == [other for other in after if other <= asked.seat]
        if seat in ranges and on_the_way:
            if seat < asked.seat and not ranges[seat].any():
                number = seating.numbers[seat]
                raise PokerError(NA, f"callers gives seat {number} an empty range, but after has it all-in.")
            # Only the shape of a shove that has happened matters, however small its weights.
            replaced[row] = ranges[seat] / (ranges[seat].max() if seat < asked.seat else 1)
    return replaced


@lru_cache(maxsize=64)  # A grid asks for 169 hands against the same ranges.
def _against(seating: Seating, asked: Decision, given: Given) -> tuple[Floats, Floats]:
    tree, strategy = tree_of(seating), solve(seating).strategy.copy()
    for row, weights in _replaced_ranges(seating, asked, given).items():
        strategy[row] = mean_weights(weights)
    payoffs = payoffs_of(seating, tree)
    judge = Judge(tree, payoffs)
    judge.study(strategy)
    found, row = judge.advantages(strategy), tree.decisions.index(asked)
    return found.gain[row] * payoffs.blind_worth[asked.seat], found.reach[row]
