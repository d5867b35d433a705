"""Makes one range from another: the part that holds something, or that a second range shares or leaves."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from operator import mul, sub

import numpy as np

from xlpoker.cards.combos import COMBO_CARDS, Weights, unblocked
from xlpoker.cards.evaluator import combo_strengths
from xlpoker.cards.holdings import NUTS, holdings_of
from xlpoker.cards.notation.holdings import Hands, Holdings
from xlpoker.cards.notation.lists import LEFT_OUT


def filtered(
    weights: Weights, board: tuple[int, ...], keep: Sequence[Holdings | Hands], dead: Sequence[int]
) -> Weights:
    (live,) = np.nonzero((weights > 0) & unblocked([*board, *dead]))
    by_holdings = any(isinstance(term, Holdings) for term in keep)
    held = [holdings_of(tuple(hole), board) for hole in COMBO_CARDS[live].tolist()] if by_holdings else []
    kept = np.zeros_like(weights)
    for term in keep:
        if isinstance(term, Hands):
            kept[live] = np.maximum(np.where(term.removed > 0, 0.0, kept), term.added)[live]
        else:
            if NUTS in term.names:
                strengths = combo_strengths(board)
                named = live[strengths[live] == strengths.max()]
            else:
                named = live[[i for i, names in enumerate(held) if not term.names.isdisjoint(names)]]
            kept[named] = 0.0 if term.weight == LEFT_OUT else kept[named].clip(term.weight)
    return _in_decimal(mul, weights, kept)


def without(weights: Weights, others: Weights) -> Weights:
    return _in_decimal(sub, weights, others).clip(0.0)


def _in_decimal(operation: Callable[[Decimal, Decimal], Decimal], first: Weights, second: Weights) -> Weights:
    """The user reads these weights, so 1 less 0.7 must be 0.3, and not 0.30000000000000004."""
    pairs = list(zip(first.tolist(), second.tolist(), strict=True))
    results = {(a, b): float(operation(Decimal(repr(a)), Decimal(repr(b)))) for a, b in set(pairs)}
    return np.array([results[pair] for pair in pairs])
