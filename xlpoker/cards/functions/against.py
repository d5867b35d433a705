"""Equity laid out by next card or by starting hand, and the ranges that a price calls for."""

from typing import TYPE_CHECKING

from xlpoker.cards.deck import COMBO_COUNT, RANKS, SUITS
from xlpoker.cards.game import HOLDEM
from xlpoker.cards.kinds import Cards, RangeText, RangeTexts
from xlpoker.maths.pricing import pot_odds_pct
from xlpoker.registry import NA, Category, PokerError, quote, worksheet_function
from xlpoker.registry.cells import Table
from xlpoker.registry.kinds import Amount

if TYPE_CHECKING:
    from xlpoker.cards.spot import Spot

__all__ = ["hand_outs_grid", "range_calling", "range_equity_grid", "range_needed"]

_SUIT_NAMES = ("Clubs", "Diamonds", "Hearts", "Spades")
_SECONDS_TO_SPELL = 2e-3


def _next_card_spot(hero: str, villains: list[str], board: str, dead: str) -> "Spot":
    from xlpoker.cards.spot import CARD_TO_COME, hero_and_villains, read_spot

    return read_spot([hero, *villains], board, dead, names=hero_and_villains(len(villains)), streets=CARD_TO_COME)


def _next_card_seconds(hero: str, villains: list[str], board: str, dead: str) -> float:
    from xlpoker.cards.equity import next_card_seconds

    return next_card_seconds(*_next_card_spot(hero, villains, board, dead))


@worksheet_function(Category.CARDS, seconds=_next_card_seconds)
def hand_outs_grid(hero: RangeText, villains: RangeTexts, board: Cards, dead: Cards = "") -> Table:
    """Hero's equity after each next card: a row for each suit and a column for each rank, with headers.
    A card that can't come is left empty.

    Each figure is what HAND_EQUITY gives with that card added to the board.

    Args:
        hero: Your hand or range.
        villains: Each opponent's hand or range, one opponent a cell.
        board: The flop, or the flop and turn.
        dead: Other cards that are out of the deck.

    >>> hand_outs_grid("As2s", "AhKd", "7s8sKh3c")[1][3]  # the queen of spades makes the best flush
    1.0
    """
    from xlpoker.cards.equity import next_card_equities

    equities = next_card_equities(*_next_card_spot(hero, villains, board, dead))
    if not equities:
        raise PokerError(NA, "The ranges of hero and villains can't all be dealt from one deck; widen one.")
    ranks = range(len(RANKS))[::-1]
    rows: Table = [["Next card", *(RANKS[rank] for rank in ranks)]]
    for suit in reversed(range(len(SUITS))):
        rows.append([_SUIT_NAMES[suit], *(equities.get(4 * rank + suit, "") for rank in ranks)])
    return rows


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
    from xlpoker.cards.against import class_equities
    from xlpoker.cards.classes import as_grid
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
    from xlpoker.cards.against import calling_range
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
    from xlpoker.cards.against import tightest_range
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
