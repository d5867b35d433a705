"""Each hand's equity against a range, and the ranges that a price, an equity or a share picks by it."""

from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.game import HOLDEM
from xlpoker.cards.kinds import Cards, RangeText
from xlpoker.maths.pricing import pot_odds_pct
from xlpoker.registry import NA, Category, PokerError, quote, worksheet_function
from xlpoker.registry.cells import Table
from xlpoker.registry.kinds import Amount, Probability

__all__ = ["range_best", "range_calling", "range_equity_grid", "range_needed", "range_with_equity"]

_SECONDS_TO_SPELL = 2e-3


def _sweep_seconds(name: str, hands: str, board: str, dead: str = "") -> float:
    from xlpoker.cards.equity.two_ranges import versus_seconds
    from xlpoker.cards.spot import read_ranges

    (weights,), board_cards, dead_cards = read_ranges({name: hands}, board, dead, unnamed=1)
    size = int((weights > 0).sum())
    return _SECONDS_TO_SPELL + versus_seconds(COMBO_COUNT, size, board_cards, dead_cards, HOLDEM)


@worksheet_function(Category.CARDS, seconds=lambda *args: _sweep_seconds("villain", *args))
def range_equity_grid(villain: RangeText, board: Cards = "", dead: Cards = "") -> Table:
    """Each starting hand's exact equity against a range, as 13×13 cells with AA top left and suited hands
    above the diagonal. A hand that can't be dealt is left empty.

    Args:
        villain: The opponent's hand or range.
        board: The 3, 4 or 5 board cards. Blank before the flop.
        dead: Other cards that are out of the deck.

    >>> round(range_equity_grid("KK")[0][0], 6)  # aces against kings
    0.819461
    """
    from xlpoker.cards.classes import as_grid
    from xlpoker.cards.equity_by_hand import class_equities
    from xlpoker.cards.spot import read_ranges

    (weights,), board_cards, dead_cards = read_ranges({"villain": villain}, board, dead, unnamed=1)
    return as_grid(["" if equity is None else equity for equity in class_equities(weights, board_cards, dead_cards)])


@worksheet_function(Category.CARDS, seconds=lambda villain, _, __, board: _sweep_seconds("villain", villain, board))
def range_calling(villain: RangeText, pot: Amount, to_call: Amount, board: Cards = "") -> str:
    """The hands that call an all-in profitably against a range, as range text, or "none".

    Each combination is judged on its own, so a flush draw may call where the same ranks in another suit fold.
    One that only breaks even is left out.

    Args:
        villain: The opponent's hand or range.
        pot: Everything in the middle, including the bet you face, as far as you can match it.
        to_call: What you must put in now.
        board: The 3, 4 or 5 board cards. Blank before the flop.

    >>> range_calling("KK", 100, 80)  # only aces, and the other kings, have the 44% needed
    'KK+'
    """
    from xlpoker.cards.equity_by_hand import calling_range
    from xlpoker.cards.notation.printing import format_range
    from xlpoker.cards.spot import read_ranges

    (weights,), board_cards, _ = read_ranges({"villain": villain}, board)
    return format_range(calling_range(weights, board_cards, pot_odds_pct(pot, to_call)))


@worksheet_function(Category.CARDS, seconds=lambda hero, _, __, board: _sweep_seconds("hero", hero, board))
def range_needed(hero: RangeText, pot: Amount, to_call: Amount, board: Cards = "") -> str:
    """The tightest top-x% range against which your all-in call breaks even, as range text: how wide the
    opponent must be. #N/A where none is wide enough.

    Hands are added in order of their equity against a random hand, as for 15%. Equity doesn't always rise as
    the range widens, above all after the flop, so check a wider range with HAND_EQUITY.

    Args:
        hero: Your hand or range.
        pot: Everything in the middle, including the bet you face, as far as you can match it.
        to_call: What you must put in now.
        board: The 3, 4 or 5 board cards. Blank before the flop.

    >>> range_needed("KK", 100, 80)  # kings have 23% against KK+, and 50% once queens are in
    'QQ+'
    """
    from xlpoker.cards.equity_by_hand import tightest_range
    from xlpoker.cards.notation.printing import format_range
    from xlpoker.cards.spot import read_ranges

    (weights,), board_cards, _ = read_ranges({"hero": hero}, board)
    needed = pot_odds_pct(pot, to_call)
    if (villain := tightest_range(weights, board_cards, needed)) is None:
        raise PokerError(
            NA,
            f"hero is {quote(hero)}, which has the {needed:.1%} needed against no top range, not even a random hand.",
        )
    return format_range(villain)


@worksheet_function(Category.CARDS, seconds=lambda _, villain, board, __: _sweep_seconds("villain", villain, board))
def range_with_equity(equity: Probability, villain: RangeText, board: Cards = "", hands: RangeText = "random") -> str:
    """The hands that have at least this equity against a range, as range text without the blocked combinations,
    or "none". With ICM_CALL_PCT for the equity, it is a tournament's calling range.

    Each combination is judged on its own exact equity, and keeps the weight that it has in `hands`.

    Args:
        equity: The least equity that a hand must have, such as 0.4 or 40%.
        villain: The opponent's hand or range.
        board: The 3, 4 or 5 board cards. Blank before the flop.
        hands: The range to choose from. Blank for all hands.

    >>> range_with_equity(0.4, "QQ+,AK")
    'QQ+,AKs'
    """
    from xlpoker.cards.equity_by_hand import with_equity
    from xlpoker.cards.notation import parse_range
    from xlpoker.cards.notation.printing import format_range
    from xlpoker.cards.spot import read_ranges

    (weights,), board_cards, _ = read_ranges({"villain": villain}, board)
    return format_range(with_equity(parse_range(hands, "hands"), weights, board_cards, equity))


@worksheet_function(Category.CARDS, seconds=lambda _, __, villain, board: _sweep_seconds("villain", villain, board))
def range_best(hands: RangeText, share: Probability, villain: RangeText, board: Cards = "") -> str:
    """The best share of a range by equity against another, as range text without the blocked combinations,
    or "none". With POT_MDF for the share, it is what to defend with.

    The result is exactly that share of the combinations that can be dealt, so the last hands in may have a part
    of their weight.

    Args:
        hands: The range to choose from.
        share: How much of it to keep, such as 0.6 or 60%.
        villain: The opponent's hand or range.
        board: The 3, 4 or 5 board cards. Blank before the flop.

    >>> range_best("TT+", 0.5, "15%")  # 15 of the 30 combinations
    'KK+,QQ:0.5'
    """
    from xlpoker.cards.equity_by_hand import best_share
    from xlpoker.cards.notation import parse_range
    from xlpoker.cards.notation.printing import format_range
    from xlpoker.cards.spot import read_ranges

    own = parse_range(hands, "hands")
    (weights,), board_cards, _ = read_ranges({"villain": villain}, board)
    return format_range(best_share(own, weights, board_cards, share))
