"""Writes a range in its shortest usual spelling, which reads back as the same weights."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from xlpoker.cards.classes import ACE, CLASS_OF, SIDE, class_index, shared_weights
from xlpoker.cards.combos import HIGH_CARD, LOW_CARD, Weights
from xlpoker.cards.deck import DECK_SIZE, RANKS, card_text
from xlpoker.cards.notation.hands import EVERY_HAND, NO_HAND

LONGEST_CELL = 32_767
_DIGITS_THAT_ALWAYS_FIT = 12
_SECTIONS = ("pair", "", "s", "o")
_CARD_NAMES = np.array([card_text([card]) for card in range(DECK_SIZE)], object)
COMBO_NAMES = _CARD_NAMES[HIGH_CARD] + _CARD_NAMES[LOW_CARD]
_BEST_FIRST = np.lexsort((LOW_CARD >> 2, HIGH_CARD >> 2))[::-1]
_SHORTEST_DIAGONAL = 3


class _Run(NamedTuple):
    """Hands with one top card and neighbouring kickers."""

    suffix: str
    high: int
    kickers: range


class _Item(NamedTuple):
    section: str
    high: int
    low: int
    text: str


def format_range(weights: Weights) -> str:
    """Pairs first, then suited, offsuit and single combinations. Weights are rounded only to fit in a cell."""
    shared = shared_weights(weights)
    items = sorted(
        _weighted_items(shared), key=lambda pair: (_SECTIONS.index(pair[0].section), -pair[0].high, -pair[0].low)
    )
    singles = _BEST_FIRST[(np.isnan(shared)[CLASS_OF] & (weights > 0))[_BEST_FIRST]]
    named = [(item.text, weight) for item, weight in items]
    named += zip(COMBO_NAMES[singles].tolist(), weights[singles].tolist(), strict=True)
    if len(text := _joined(named)) > LONGEST_CELL:
        text = _joined([(name, float(f"{weight:.{_DIGITS_THAT_ALWAYS_FIT}g}")) for name, weight in named])
    return text or NO_HAND


def _joined(named: list[tuple[str, float]]) -> str:
    return ",".join([name if weight == 1 else f"{name}:{weight!r}" for name, weight in named])


def _weighted_items(shared: Weights) -> Iterator[tuple[_Item, float]]:
    if shared.min() == shared.max() > 0:
        yield _Item("", ACE, ACE, EVERY_HAND[0]), float(shared[0])
        return
    classes_by_weight = defaultdict(set)
    for index in np.flatnonzero(shared > 0).tolist():
        classes_by_weight[float(shared[index])].add(index)
    for weight, classes in classes_by_weight.items():
        yield from ((item, weight) for item in _class_items(classes))


def _class_items(classes: Collection[int]) -> Iterator[_Item]:
    for ranks in _neighbours(rank for rank in range(SIDE) if class_index(rank, rank, False) in classes):
        yield _Item("pair", ranks[-1], 0, _span(RANKS[ranks[-1]] * 2, RANKS[ranks[0]] * 2, ranks[-1] == ACE))
    runs = [
        run for high in {ACE - min(divmod(index, SIDE)) for index in classes} for run in _fewest_runs(high, classes)
    ]
    diagonals = defaultdict(list)
    for suffix, high, kickers in runs:
        if len(kickers) == 1:
            diagonals[suffix, high - kickers[0]].append(high)
        else:
            best, worst = _name(high, kickers[-1], suffix), _name(high, kickers[0], suffix)
            yield _Item(suffix, high, kickers[-1], _span(best, worst, kickers[-1] == high - 1))
    for (suffix, gap), highs in diagonals.items():
        for stretch in _neighbours(highs):
            items = [_Item(suffix, high, high - gap, _name(high, high - gap, suffix)) for high in stretch]
            if len(items) < _SHORTEST_DIAGONAL:
                yield from items
            else:
                yield items[-1]._replace(text=f"{items[-1].text}-{items[0].text}")


def _fewest_runs(high: int, classes: Collection[int]) -> list[_Run]:
    """Suited and offsuit are written as one, AQ+, only where that saves an item."""
    suited, offsuit = (
        {low for low in range(high) if class_index(high, low, kind) in classes} for kind in (True, False)
    )
    apart = _runs(high, {"s": suited, "o": offsuit})
    together = _runs(high, {"": suited & offsuit, "s": suited - offsuit, "o": offsuit - suited})
    return min(apart, together, key=len)


def _runs(high: int, kickers_by_suffix: dict[str, set[int]]) -> list[_Run]:
    return [_Run(suffix, high, run) for suffix, kickers in kickers_by_suffix.items() for run in _neighbours(kickers)]


def _neighbours(ranks: Iterable[int]) -> list[range]:
    stretches: list[range] = []
    for rank in sorted(ranks):
        start = stretches.pop().start if stretches and stretches[-1].stop == rank else rank
        stretches.append(range(start, rank + 1))
    return stretches


def _name(high: int, low: int, suffix: str) -> str:
    return RANKS[high] + RANKS[low] + suffix


def _span(best: str, worst: str, reaches_the_top: bool) -> str:
    if best == worst:
        return best
    return f"{worst}+" if reaches_the_top else f"{best}-{worst}"
