"""The combinations that one item of a range stands for: AKs, QQ+, T9s-54s, Axs, AhKh, Ahxh or 15%."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.classes import ACE, CLASS_COUNT, CLASS_OF, SIDE, class_index
from xlpoker.cards.deck import combo_index
from xlpoker.cards.game import Game
from xlpoker.cards.notation.cards import RANK, RANK_OF, SUIT, SUIT_OF, scan_cards
from xlpoker.cards.notation.lists import NUMBER
from xlpoker.cards.notation.ranking import top_share

Combos: TypeAlias = NDArray[np.intp]
_Ranks: TypeAlias = Iterable[tuple[int, int]]

_CARD = RANK + SUIT
_EXACT = rf"{_CARD} *{_CARD}|\[ *{_CARD}[ ,]*{_CARD} *\]"
_IN_SUITS = rf"({_CARD * 2})(?: *- *({_CARD * 2})|([+-]))"
_WILD_IN_SUITS = rf"({RANK}|x)({SUIT})({RANK}|x)({SUIT})"
_SHARE = rf"({NUMBER}) ?%(?: *- *({NUMBER}) ?%)?"
_WILD = rf"({RANK}|x)x([so]?)(\+?)"
_CLASS = rf"({RANK})({RANK})([so]?)"
_CLASSES = rf"{_CLASS}(?: *- *{_CLASS}|([+-]))?"
EVERY_HAND = ("random", "any two cards", "any two", "any", "**", "*")
NO_HAND = "none"
_AND_BELOW = "; for a hand and those below it, put a comma after the dash"

ITEM = "|".join([_IN_SUITS, _EXACT, _WILD_IN_SUITS, _SHARE, _WILD, _CLASSES, *map(re.escape, EVERY_HAND), NO_HAND])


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
    if match := re.fullmatch(_IN_SUITS, item):
        return _combos_of_cards(_span_in_suits(*match.groups()))
    if "x" in item and (match := re.fullmatch(_WILD_IN_SUITS, item)):
        return _combos_of_cards(product(_wild_cards(match[1], match[2]), _wild_cards(match[3], match[4])))
    return _combos_of_cards([_two_cards(item)])


def _combos_of_cards(hands: Iterable[tuple[int, int]]) -> Combos:
    return np.array(sorted({combo_index(first, second) for first, second in hands if first != second}), np.intp)


def _two_cards(text: str) -> tuple[int, int]:
    """The higher first."""
    low, high = sorted(scan_cards(text)[0])
    if high == low:
        raise UnreadableError("it has the same card twice")
    return high, low


def _wild_cards(rank: str, suit: str) -> list[int]:
    return [4 * each + SUIT_OF[suit[0]] for each in (range(SIDE) if rank == "x" else [RANK_OF[rank]])]


def _span_in_suits(one_end: str, other_end: str | None, sign: str) -> list[tuple[int, int]]:
    def ranks_and_suits(text: str) -> tuple[tuple[int, int], tuple[int, int]]:
        high, low = _two_cards(text)
        return (high >> 2, low >> 2), (high & 3, low & 3)

    start, suits = ranks_and_suits(one_end)
    end, end_suits = ranks_and_suits(other_end) if other_end else (_open_end(start, sign), suits)
    if suits != end_suits:
        raise UnreadableError("both ends of a span must have the same suits, as in AhKh-AhTh")
    return [(4 * high + suits[0], 4 * low + suits[1]) for high, low in _span(start, end)]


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
    first, second, suffix, third, fourth, other_suffix, sign = match.groups()
    start = _ranks(first, second)
    end = _ranks(third, fourth) if third else _open_end(start, sign) if sign else start
    if suffix and other_suffix and suffix != other_suffix:
        raise UnreadableError(f"a span is either suited or offsuit, as in AQs-A8s{_AND_BELOW}")
    ranks, suffix = _span(start, end), suffix or other_suffix or ""
    if suffix and start[0] == start[1]:
        raise UnreadableError("a pair is neither suited nor offsuit, so write it as in QQ")
    return _classes(ranks, suffix)


def _open_end(start: tuple[int, int], sign: str) -> tuple[int, int]:
    """Where the span of a + or a - ends. Both cards of a pair move, but only the kicker of another hand."""
    high, low = start
    if high == low:
        return (ACE, ACE) if sign == "+" else (0, 0)
    return high, high - 1 if sign == "+" else 0


def _span(one_end: tuple[int, int], other_end: tuple[int, int]) -> _Ranks:
    (high, low), (top_high, top_low) = sorted((one_end, other_end))
    if high - low == top_high - top_low:
        return [(high + step, low + step) for step in range(top_high - high + 1)]
    if high == top_high > top_low:
        return [(high, kicker) for kicker in range(low, top_low + 1)]
    raise UnreadableError(
        f"the ends of a span must be pairs (99-22), or share a top card (AQs-A8s) or a gap (T9s-54s){_AND_BELOW}"
    )


def _wild_classes(rank: str, suffix: str, plus: str) -> list[int]:
    wanted = range(SIDE) if rank == "x" else range(RANK_OF[rank], SIDE if plus else RANK_OF[rank] + 1)
    ranks = [(high, low) for high in range(SIDE) for low in range(high if suffix else high + 1)]
    return _classes([(high, low) for high, low in ranks if high in wanted or low in wanted], suffix)


def _share_classes(one_end: float, other_end: float, game: Game) -> Iterable[int]:
    low, high = sorted((one_end, other_end))
    if high > 100:
        raise UnreadableError("a share of all hands can't be more than 100%")
    return top_share(high, game)[len(top_share(low, game)) :]
