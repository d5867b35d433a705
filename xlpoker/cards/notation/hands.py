"""The combinations that one item of a range stands for: AKs, QQ+, T9s-54s, Axs, AhKh or 15%."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.classes import ACE, CLASS_COUNT, CLASS_OF, SIDE, class_index
from xlpoker.cards.deck import combo_index
from xlpoker.cards.game import Game
from xlpoker.cards.notation.cards import RANK, RANK_OF, SUIT, scan_cards
from xlpoker.cards.notation.ranking import top_share

Combos: TypeAlias = NDArray[np.intp]
_Ranks: TypeAlias = Iterable[tuple[int, int]]

NUMBER = r"(?:[0-9]{1,9}(?:\.[0-9]{0,400})?|\.[0-9]{1,400})"
_CARD = RANK + SUIT
_EXACT = rf"{_CARD} *{_CARD}|\[ *{_CARD}[ ,]*{_CARD} *\]"
_SHARE = rf"({NUMBER}) ?%(?: *- *({NUMBER}) ?%)?"
_WILD = rf"({RANK}|x)x([so]?)(\+?)"
_CLASS = rf"({RANK})({RANK})([so]?)"
_CLASSES = rf"{_CLASS}(?:(\+)| *- *{_CLASS})?"
EVERY_HAND = ("random", "any")
NO_HAND = "none"

ITEM = "|".join([_EXACT, _SHARE, _WILD, _CLASSES, *EVERY_HAND, NO_HAND])


class UnreadableError(Exception):
    """An item that looks right and means nothing. The text says why."""


@lru_cache(maxsize=4096)
def combos_of(item: str, game: Game) -> Combos:
    """The combinations of an item that matches `ITEM`, in a deck of 52."""
    if match := re.fullmatch(_CLASSES, item):
        return _combos(_named_classes(match))
    if match := re.fullmatch(_WILD, item):
        return _combos(_wild_classes(*match.groups()))
    if match := re.fullmatch(_SHARE, item):
        return _combos(_share_classes(float(match[1]), float(match[2] or 0), game))
    if item in EVERY_HAND:
        return _combos(range(CLASS_COUNT))
    if item == NO_HAND:
        return _combos([])
    first, second = scan_cards(item)[0]
    if first == second:
        raise UnreadableError("it has the same card twice")
    return np.array([combo_index(first, second)], np.intp)


def _combos(classes: Iterable[int]) -> Combos:
    chosen = np.zeros(CLASS_COUNT, bool)
    chosen[list(classes)] = True
    return np.flatnonzero(chosen[CLASS_OF])


def _classes(ranks: _Ranks, suffix: str) -> list[int]:
    kinds = {"s": [True], "o": [False], "": [True, False]}[suffix]
    return [class_index(high, low, suited) for high, low in ranks for suited in kinds]


def _ranks(first: str, second: str) -> tuple[int, int]:
    low, high = sorted((RANK_OF[first], RANK_OF[second]))
    return high, low


def _named_classes(match: re.Match[str]) -> list[int]:
    first, second, suffix, plus, third, fourth, other_suffix = match.groups()
    high, low = start = _ranks(first, second)
    if high == low and suffix:
        raise UnreadableError("a pair is neither suited nor offsuit, so write it as in QQ")
    if plus:
        return _classes(_span(start, (ACE, ACE) if high == low else (high, high - 1)), suffix)
    if third is None:
        return _classes([start], suffix)
    if suffix != other_suffix:
        raise UnreadableError("both ends of a span must be suited, or offsuit, or neither, as in AQs-A8s")
    return _classes(_span(start, _ranks(third, fourth)), suffix)


def _span(one_end: tuple[int, int], other_end: tuple[int, int]) -> _Ranks:
    (high, low), (top_high, top_low) = sorted((one_end, other_end))
    if high - low == top_high - top_low:
        return [(high + step, low + step) for step in range(top_high - high + 1)]
    if high == top_high > top_low:
        return [(high, kicker) for kicker in range(low, top_low + 1)]
    raise UnreadableError("the ends of a span must be pairs (99-22), or share a top card (AQs-A8s) or a gap (T9s-54s)")


def _wild_classes(rank: str, suffix: str, plus: str) -> list[int]:
    wanted = range(SIDE) if rank == "x" else range(RANK_OF[rank], SIDE if plus else RANK_OF[rank] + 1)
    ranks = [(high, low) for high in range(SIDE) for low in range(high if suffix else high + 1)]
    return _classes([(high, low) for high, low in ranks if high in wanted or low in wanted], suffix)


def _share_classes(one_end: float, other_end: float, game: Game) -> Iterable[int]:
    low, high = sorted((one_end, other_end))
    if high > 100:
        raise UnreadableError("a share of all hands can't be more than 100%")
    return top_share(high, game)[len(top_share(low, game)) :]
