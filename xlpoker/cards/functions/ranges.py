"""The size, spelling and make-up of a range."""

from math import comb
from typing import Annotated

from xlpoker.cards.deck import COMBO_COUNT, DECK_SIZE
from xlpoker.cards.game import GAMES, HOLDEM, Game
from xlpoker.cards.kinds import Cards, GameName, RangeOrGridKind, RangeText
from xlpoker.registry import Category, worksheet_function
from xlpoker.registry.cells import Table

__all__ = ["range_breakdown", "range_combos", "range_grid", "range_pct", "range_text"]


def _reading_seconds(hands: str, *_: object) -> float:
    return 1e-4 + 1e-6 * len(hands)


def _count(hands: str, dead: str, game: Game) -> float:
    from xlpoker.cards.spot import combo_count

    return combo_count(hands, dead, game)


def _counting_seconds(hands: str, _: str, game: str) -> float:
    # An Omaha range is laid over all the ways to pick a hand's cards from half the deck.
    hole = GAMES[game].hole
    return _reading_seconds(hands) + (0 if hole == 2 else comb(DECK_SIZE // 2, hole) * (1e-6 + 2e-9 * len(hands)))


@worksheet_function(Category.CARDS, seconds=_counting_seconds)
def range_combos(hands: RangeText, dead: Cards = "", game: GameName = "holdem") -> float:
    """The number of combinations in a range, each counted by its weight.

    Args:
        hands: A range, such as QQ+,AK or 15%.
        dead: Cards that you can see, such as your own and the board. Combinations that hold one are left out.
        game: As in HAND_EQUITY. An Omaha range is written as in AAxx or JT98:ds.

    >>> range_combos("QQ+,AK")
    34.0
    >>> range_combos("AA,AK", "As")  # an ace blocks three of the six AA and four of the sixteen AK
    15.0
    >>> range_combos("AAxx:ds", None, "PLO")  # double-suited aces
    864.0
    """
    return _count(hands, dead, GAMES[game])


@worksheet_function(Category.CARDS, seconds=_reading_seconds)
def range_pct(hands: RangeText) -> float:
    """A range's share of all 1,326 combinations, each counted by its weight.

    Args:
        hands: A range, such as QQ+,AK.

    >>> round(range_pct("22+"), 6)  # one hand in 17 is a pair
    0.058824
    """
    return _count(hands, "", HOLDEM) / COMBO_COUNT


@worksheet_function(Category.CARDS)
def range_text(hands: Annotated[list[str] | list[float], RangeOrGridKind()]) -> str:
    """The shortest usual spelling of a range, or of a 13×13 block of weights. An empty range is "none".

    Args:
        hands: A range, a row or column of ranges to join, or a 13×13 block of weights from 0 to 1 with AA
            top left and suited hands above the diagonal. A blank weight is 0.

    >>> range_text("AA, KK, QQ, AKs, AKo, [50]JJ[/50]")
    'QQ+,JJ:0.5,AK'
    >>> range_text("3%")
    '88+'
    """
    import numpy as np

    from xlpoker.cards.classes import CLASS_OF
    from xlpoker.cards.notation.printing import format_range
    from xlpoker.cards.notation.ranges import join_ranges

    texts = [cell for cell in hands if isinstance(cell, str)]
    return format_range(join_ranges(texts, "hands") if texts else np.array(hands, np.float64)[CLASS_OF])


@worksheet_function(Category.CARDS)
def range_grid(hands: RangeText) -> Table:
    """A range as 13×13 weights, with AA top left and suited hands above the diagonal.

    A starting hand whose combinations differ in weight shows their mean: AhKh alone is 0.25 of AKs.

    Args:
        hands: A range, such as QQ+,AK.

    >>> range_grid("QQ+,AKs:0.5")[0][1]  # AKs is in row 1, column 2
    0.5
    """
    from xlpoker.cards.classes import as_grid, mean_weights
    from xlpoker.cards.notation import parse_range

    return as_grid(mean_weights(parse_range(hands, "hands")).tolist())


@worksheet_function(Category.CARDS)
def range_breakdown(hands: RangeText, board: Cards, dead: Cards = "") -> Table:
    """A table of a range's combinations and their share, by made hand (set, overpair, top pair and so on)
    and by draw. The made hands add up to the whole range; draws overlap them and each other.

    The rows are the same for every range and board. A straight or better counts wherever its cards are.
    Below that only the hole cards count, so a pair on the board is no made hand.

    Args:
        hands: A range, such as QQ+,AK.
        board: 3 to 5 cards.
        dead: Other cards that you can see, such as your own.

    >>> range_breakdown("QQ+,AK", "Ks9h4h")[10][1]  # top pair: four aces with each of three kings
    12.0
    """
    from xlpoker.cards.breakdown import breakdown_table
    from xlpoker.cards.notation import parse_range
    from xlpoker.cards.spot import AFTER_THE_FLOP, read_ranges

    (live,), board_cards, _ = read_ranges({"hands": hands}, board, dead, AFTER_THE_FLOP)
    # The spot's weights are rescaled, and combinations are counted as the user weighted them.
    return breakdown_table(parse_range(hands, "hands") * (live > 0), board_cards)
