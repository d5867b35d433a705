"""Makes one range from another: the part that holds something, or that a second range shares or leaves."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from operator import mul, sub

import numpy as np

from xlpoker.cards.combos import COMBO_CARDS, Weights, unblocked
from xlpoker.cards.holdings import holdings_of
from xlpoker.cards.notation.holdings import Term
from xlpoker.cards.notation.lists import LEFT_OUT


def filtered(weights: Weights, board: tuple[int, ...], keep: Sequence[Term], dead: Sequence[int]) -> Weights:
    kept = np.zeros_like(weights)
    for combo in np.flatnonzero((weights > 0) & unblocked([*board, *dead])):
        kept[combo] = _share_kept(holdings_of(tuple(COMBO_CARDS[combo].tolist()), board), keep)
    return _in_decimal(mul, weights, kept)


def _share_kept(holdings: frozenset[str], keep: Sequence[Term]) -> float:
    share = 0.0
    for term in keep:
        if term.holdings & holdings:
            share = 0.0 if term.weight == LEFT_OUT else max(share, term.weight)
    return share


def without(weights: Weights, others: Weights) -> Weights:
    return _in_decimal(sub, weights, others).clip(0.0)


def _in_decimal(operation: Callable[[Decimal, Decimal], Decimal], first: Weights, second: Weights) -> Weights:
    """The user reads these weights, so 1 less 0.7 must be 0.3, and not 0.30000000000000004."""
    pairs = list(zip(first.tolist(), second.tolist(), strict=True))
    results = {(a, b): float(operation(Decimal(repr(a)), Decimal(repr(b)))) for a, b in set(pairs)}
    return np.array([results[pair] for pair in pairs])
