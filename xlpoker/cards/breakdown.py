"""Adds up the made hands and draws of a range, as tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum

from xlpoker.cards.combos import COMBO_CARDS, Weights
from xlpoker.cards.deck import card_text
from xlpoker.cards.holdings import COMPLETED_BY_ONE_CARD, DRAW_ROWS, MADE_ROWS, Draw, draws, holdings_of
from xlpoker.registry.cells import Table

_TOTAL = "Total straight and flush outs"


def breakdown_table(weights: Weights, board: Sequence[int]) -> Table:
    """The same rows for every range, so that a formula can index them."""
    found: dict[str, list[float]] = defaultdict(list)
    for hole, weight in _hands(weights):
        for name in holdings_of(tuple(hole), tuple(board)):
            found[name].append(weight)
    total = fsum(weights)
    rows: Table = [["Holding", "Combinations", "Share", "Group"]]
    for group, names in (("Made hand", MADE_ROWS), ("Draw", DRAW_ROWS)):
        rows += [[name, fsum(found[name]), fsum(found[name]) / total, group] for name in names]
    return rows


def draws_table(weights: Weights, board: Sequence[int]) -> Table:
    """For a range, outs are the mean over its combinations, and cards are those of any of them."""
    outs: dict[str, float] = defaultdict(float)
    cards: dict[str, set[int]] = defaultdict(set)
    for hole, weight in _hands(weights):
        found = draws(hole, board)
        totalled = {card for draw in found.keys() & COMPLETED_BY_ONE_CARD for card in found[draw]}
        for name, own_cards in (*found.items(), (_TOTAL, totalled)):
            outs[name] += weight * len(own_cards)
            cards[name] |= own_cards
    total = fsum(weights)
    rows: Table = [["Draw", "Outs", "Cards"]]
    for name in (*Draw, _TOTAL):
        if name in outs:
            rows.append([str(name), outs[name] / total, card_text(sorted(cards[name], reverse=True), " ")])
    return rows


def _hands(weights: Weights) -> Iterator[tuple[list[int], float]]:
    held = weights > 0
    return zip(COMBO_CARDS[held].tolist(), weights[held].tolist(), strict=True)
