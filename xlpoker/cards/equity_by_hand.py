"""How every starting hand fares against one range, and the ranges that a price, an equity or a share picks."""

from collections.abc import Sequence
from math import fsum

import numpy as np

from xlpoker.cards.classes import CLASS_OF, class_sums
from xlpoker.cards.combos import Weights
from xlpoker.cards.equity import combo_equities
from xlpoker.cards.notation.ranking import ranking

_BREAK_EVEN_WITHIN = 1e-12
_DIGITS_OF_A_PART = 12


def class_equities(villain: Weights, board: Sequence[int] = (), dead: Sequence[int] = ()) -> list[float | None]:
    """Each starting hand's equity, or None where it can't be dealt."""
    shares, totals = map(class_sums, combo_equities(villain, board, dead))
    return [share / total if total else None for share, total in zip(shares.tolist(), totals.tolist(), strict=True)]


def calling_range(villain: Weights, board: Sequence[int], needed: float) -> Weights:
    """The combinations with more equity than is needed."""
    shares, totals = combo_equities(villain, board)
    calls = shares > (needed + _BREAK_EVEN_WITHIN) * totals
    # Blocked combinations go along with the rest of their hand, so that KK needn't be spelled suit by suit.
    folds = (totals > 0) & ~calls
    whole_hands = (class_sums(calls.astype(np.float64)) > 0) & (class_sums(folds.astype(np.float64)) == 0)
    return np.where(calls | whole_hands[CLASS_OF], 1.0, 0.0)


def _equities(villain: Weights, board: Sequence[int]) -> Weights:
    """Each combination's equity, or NaN where it can't be dealt."""
    shares, totals = combo_equities(villain, board)
    return shares / np.where(totals > 0, totals, np.nan)


def with_equity(hands: Weights, villain: Weights, board: Sequence[int], least: float) -> Weights:
    return hands * (_equities(villain, board) >= least - _BREAK_EVEN_WITHIN)


def best_share(hands: Weights, villain: Weights, board: Sequence[int], share: float) -> Weights:
    """Exactly that share of the weight that can be dealt. Equals at the boundary each give the same part."""
    equities = _equities(villain, board)
    (live,) = np.nonzero((hands > 0) & ~np.isnan(equities))
    order = live[np.argsort(-equities[live])]
    (drops,) = np.nonzero(np.diff(equities[order]) < -_BREAK_EVEN_WITHIN)
    best, wanted = np.zeros_like(hands), share * fsum(hands[live])
    taken, rounding = 0.0, _BREAK_EVEN_WITHIN * wanted
    for equals in np.split(order, drops + 1):
        size = fsum(hands[equals])
        if taken + size > wanted + rounding:
            part = (wanted - taken) / size if wanted - taken > rounding else 0.0
            best[equals] = [float(f"{part * weight:.{_DIGITS_OF_A_PART}g}") for weight in hands[equals]]
            break
        best[equals], taken = hands[equals], taken + size
    return np.minimum(best, hands)


def tightest_range(hero: Weights, board: Sequence[int], needed: float) -> Weights | None:
    """The fewest of the best starting hands against which hero has the equity needed, or None if no number will do."""
    order = np.array(ranking())
    lost, totals = (class_sums(sums)[order].cumsum() for sums in combo_equities(hero, board))
    (enough,) = np.nonzero((totals > 0) & (totals - lost >= (needed - _BREAK_EVEN_WITHIN) * totals))
    return np.isin(CLASS_OF, order[: enough[0] + 1]).astype(np.float64) if len(enough) else None
