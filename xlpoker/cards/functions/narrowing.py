"""Ranges made from other ranges. Each result is range text, which every other function takes."""

from typing import Annotated

from xlpoker.cards.kinds import Cards, RangeKind, RangeText
from xlpoker.registry import Category, worksheet_function
from xlpoker.registry.kinds import Column

__all__ = ["range_filter", "range_intersect", "range_without"]

_SECONDS_TO_SPELL = 2e-3
_SECONDS_A_COMBINATION = 4e-5
_SECONDS_AN_ENTRY = 2e-4


class _KeepKind(RangeKind):
    def describe(self) -> str:
        return "holdings or hands, such as top pair+, AhKh"


def _filter_seconds(hands: str, _board: str, keep: list[str], _dead: str) -> float:
    from xlpoker.cards.notation import parse_range

    combinations = int((parse_range(hands, "hands") > 0).sum())
    return _SECONDS_TO_SPELL + _SECONDS_A_COMBINATION * combinations + _SECONDS_AN_ENTRY * len(keep)


@worksheet_function(Category.CARDS, seconds=_filter_seconds)
def range_filter(
    hands: RangeText, board: Cards, keep: Annotated[list[str], Column(_KeepKind())], dead: Cards = ""
) -> str:
    """The part of a range that holds something on the board, as range text without the blocked combinations,
    or "none". Give the result to RANGE_FILTER again for the next street.

    `keep` lists rows of RANGE_BREAKDOWN, kickers (TPTK, top pair Q kicker), nut flush draw, and hands or whole ranges.
    A + means that made hand or better. Entries are read in order: ! takes away from those before it, or at the start
    from the whole range. A combination's weight is its own times the largest weight among the entries that keep it.

    Args:
        hands: A range, such as 22+,AT+.
        board: 3 to 5 cards.
        keep: The holdings or hands to keep, in one cell or several, such as: top pair+, gutshot:0.5, AhKh.
        dead: Other cards that you can see, such as your own.

    >>> range_filter("TT+,AQs", "9s7h4h", "flush draw, overpair:0.5")
    'TT+:0.5,AhQh'
    >>> range_filter("22+,AT+", "Ks9h4h", "full house+")
    'none'
    """
    from xlpoker.cards.narrowing import filtered
    from xlpoker.cards.notation import parse_cards, parse_range
    from xlpoker.cards.notation.holdings import parse_holdings
    from xlpoker.cards.notation.printing import format_range
    from xlpoker.cards.spot import AFTER_THE_FLOP, check_cards, read_board

    weights, board_cards = parse_range(hands, "hands"), read_board(board, AFTER_THE_FLOP)
    terms, dead_cards = parse_holdings(tuple(keep), "keep"), parse_cards(dead, "dead")
    # `hands` is not checked as an exact hand: the last street may have left one combination, which this one blocks.
    check_cards({"board": board_cards, "dead": dead_cards})
    return format_range(filtered(weights, board_cards, terms, dead_cards))


def _pair_seconds(hands: str, others: str) -> float:
    return _SECONDS_TO_SPELL + 1e-6 * (len(hands) + len(others))


@worksheet_function(Category.CARDS, seconds=_pair_seconds)
def range_intersect(hands: RangeText, others: RangeText) -> str:
    """The hands that are in both ranges, as range text, or "none". Each has the lesser of its two weights.

    Args:
        hands: A range, such as 99+,AQ+.
        others: Another range.

    >>> range_intersect("99+,AQ+", "JJ-22,AK:0.5")
    'JJ-99,AK:0.5'
    """
    from xlpoker.cards.notation import parse_range
    from xlpoker.cards.notation.printing import format_range

    return format_range(parse_range(hands, "hands").clip(max=parse_range(others, "others")))


@worksheet_function(Category.CARDS, seconds=_pair_seconds)
def range_without(hands: RangeText, others: RangeText) -> str:
    """One range less another, as range text, or "none". Each weight is the first less the second, and at least 0.

    Args:
        hands: A range, such as 99+,AQ+.
        others: The range to take away, such as the hands that would have raised.

    >>> range_without("99+,AQ+", "JJ-22,AK:0.25")
    'QQ+,AK:0.75,AQ'
    """
    from xlpoker.cards.narrowing import without
    from xlpoker.cards.notation import parse_range
    from xlpoker.cards.notation.printing import format_range

    return format_range(without(parse_range(hands, "hands"), parse_range(others, "others")))
