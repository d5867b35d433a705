"""The equity of hands and ranges at showdown. numpy loads on the first call."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from typing import TYPE_CHECKING, Annotated

from xlpoker.cards.deck import card_text
from xlpoker.cards.game import GAMES
from xlpoker.cards.kinds import Cards, GameName, RangeText, RangeTexts
from xlpoker.maths.side_pots import split_pots
from xlpoker.registry import Category, worksheet_function
from xlpoker.registry.cells import Table
from xlpoker.registry.kinds import Amount, Amounts, Number
from xlpoker.registry.seats import Seated

if TYPE_CHECKING:
    from xlpoker.cards.equity.setup import Setup

__all__ = ["ev_allin", "hand_equity", "hand_equity_table", "hand_worst_case"]

MOST_WORST_CASE_VILLAINS = 2


@lru_cache(maxsize=1)  # A call reads its spot twice: to estimate the work, and to do it.
def read_setup(
    players: tuple[str, ...], noun: str, cells: tuple[int, ...], board: str | None, dead: str | None, game: str
) -> "Setup":
    from xlpoker.cards import spot
    from xlpoker.cards.equity.setup import set_up

    names = spot.hero_and_villains(cells) if noun == "hero" else spot.numbered(noun, cells)
    return set_up(*spot.read_spot(players, board, dead, GAMES[game], names))


def _hero_setup(hero: str, villains: Seated[str], board: str | None, dead: str | None, game: str) -> "Setup":
    return read_setup((hero, *villains), "hero", villains.numbers, board, dead, game)


def _seconds(setup: "Setup") -> float:
    from xlpoker.cards.equity import methods

    return methods.seconds(setup)


@worksheet_function(Category.CARDS, seconds=lambda *args: _seconds(_hero_setup(*args)))
def hand_equity(
    hero: RangeText,
    villains: RangeTexts,
    board: Cards | None = None,
    dead: Cards | None = None,
    game: GameName = "holdem",
) -> float:
    """Hero's share of the pot at showdown, against up to nine hands or ranges. A split counts as its share.
    It answers an all-in price, because all the cards to come are dealt.

    It is exact for any number of known hands; for two hold'em ranges (before the flop, without dead cards); and for
    three from the flop on, where their sizes multiply to 30 million or less. Elsewhere it is exact when that is
    quick, and otherwise sampled to a standard error of 0.0005 or less, which HAND_EQUITY_TABLE shows.

    Args:
        hero: Your hand or range, such as AhKh or QQ+,AK; in Omaha, AsAhKsKh or AAxx:ds.
        villains: Each opponent's hand or range, one opponent a cell.
        board: The 3, 4 or 5 board cards, in one cell or several. Blank before the flop.
        dead: Other cards known to be out of the deck.
        game: "holdem", "shortdeck", "omaha", "omaha5", "omaha6", or for hi-lo "omaha8" or "omaha5hilo". Usual names
            such as NLH, PLO, PLO5, PLO8 and Big O work too.

    >>> round(hand_equity("AhKh", "QsQd"), 6)  # a race before the flop
    0.462145
    >>> round(hand_equity("As2s", "AhKd", "7s8sKh"), 6)  # a flush draw against top pair
    0.357576
    >>> round(hand_equity("QQ+,AK", "JJ+,AQ+"), 6)  # range against range
    0.590652
    >>> round(hand_equity("As2s3dKd", "AhAc9h9c", "4s7d8h", None, "PLO8"), 6)  # the best low and a draw against aces
    0.592683
    """
    from xlpoker.cards.equity.methods import solve

    return solve(_hero_setup(hero, villains, board, dead, game))[0].equity[0]


def _table_setup(players: Seated[str], board: str | None, dead: str | None, game: str) -> "Setup":
    return read_setup(tuple(players), "player", players.numbers, board, dead, game)


@worksheet_function(Category.CARDS, seconds=lambda *args: _seconds(_table_setup(*args)))
def hand_equity_table(
    players: RangeTexts, board: Cards | None = None, dead: Cards | None = None, game: GameName = "holdem"
) -> Table:
    """Every player's result at showdown, with a header: player, equity, and the chances to win, split and lose,
    then the equity's standard error, which is 0 where the answer is exact. In hi-lo a win is the whole pot, and any
    part of it is a split.

    Args:
        players: Two to ten hands or ranges, one player a cell. A blank cell gets an empty row.
        board: The 3, 4 or 5 board cards, in one cell or several. Blank before the flop.
        dead: Other cards known to be out of the deck.
        game: "holdem", "shortdeck", "omaha", "omaha5", "omaha6", or for hi-lo "omaha8" or "omaha5hilo". Usual names
            such as NLH, PLO, PLO5, PLO8 and Big O work too.

    >>> round(hand_equity_table(["AhKh", "QsQd", "7c6c"])[1][1], 6)  # the first player's equity
    0.377943
    """
    from xlpoker.cards.equity.methods import solve

    result = solve(_table_setup(players, board, dead, game))[0]
    rows: Table = [[player.strip(), *figures] for player, *figures in zip(players, *result, strict=True)]
    return [["Player", "Equity", "Win", "Split", "Lose", "Standard error"], *players.rows_beside(rows)]


def _worst_case_setup(hero: str, villains: Seated[str], board: str) -> "Setup":
    from xlpoker.cards.equity.setup import set_up
    from xlpoker.cards.spot import AFTER_THE_FLOP, hero_and_villains, read_spot

    names = hero_and_villains(villains.numbers, MOST_WORST_CASE_VILLAINS)
    return set_up(*read_spot([hero, *villains], board, names=names, streets=AFTER_THE_FLOP))


def _worst_case_seconds(hero: str, villains: Seated[str], board: str) -> float:
    from xlpoker.cards.equity import worst_case

    return worst_case.seconds(_worst_case_setup(hero, villains, board))


@worksheet_function(Category.CARDS, seconds=_worst_case_seconds)
def hand_worst_case(hero: RangeText, villains: RangeTexts, board: Cards) -> Table:
    """The holdings of one or two opponents, from their ranges, that leave hero the least equity. With a header:
    each opponent's hand, then that equity. Among equally bad holdings it always gives the same one.

    Args:
        hero: Your hand or range.
        villains: One or two opponents' ranges, one a cell. Every hand with a weight above 0 counts.
        board: The 3, 4 or 5 board cards, in one cell or several.

    >>> round(hand_worst_case("QsJs", ["random", "random"], "AsKs5d")[1][2], 6)  # 257 of the 903 runouts
    0.284607
    """
    from xlpoker.cards.equity import worst_case

    hands, equity = worst_case.find(_worst_case_setup(hero, villains, board))
    names = ["Villain"] if len(hands) == 1 else [f"Villain {cell}" for cell in villains.numbers]
    return [[*names, "Equity"], [*map(card_text, hands), equity]]


def _all_in_pots(invested: Sequence[float], dead_money: float) -> dict[tuple[int, ...], float]:
    """The amount that each group of players contests. Everyone has a claim to the dead money."""
    amounts = {pot.seats: pot.amount for pot in split_pots(invested)}
    everyone = tuple(range(len(invested)))
    return amounts | {everyone: amounts.get(everyone, 0.0) + dead_money}


def _all_in_setup(
    hands: Seated[str], invested: Sequence[float], board: str | None, dead_money: float, game: str
) -> "Setup":
    setup = read_setup(tuple(hands), "hand", hands.numbers, board, None, game)
    contested = {seats: amount for seats, amount in _all_in_pots(invested, dead_money).items() if len(seats) > 1}
    return setup._replace(pots=tuple(contested), amounts=tuple(contested.values()))


@worksheet_function(
    Category.CARDS, paired=("hands", "invested"), seconds=lambda *args: _seconds(_all_in_setup(*args[:-1]))
)
def ev_allin(
    hands: RangeTexts,
    invested: Amounts,
    board: Cards | None = None,
    dead_money: Amount = 0,
    game: GameName = "holdem",
    player: Annotated[int, Number(1, whole=True)] | None = None,
) -> float | list[float | str]:
    """All-in players' expected profit: what they get back on average from the main pot and every side pot, less
    what they put in. It is a column for all players, or one player's figure.

    An uncalled excess goes back to its owner. A player who can't win a side pot still holds cards that the others
    can't draw. The results add up to the dead money.

    Args:
        hands: Two to ten hands or ranges, one player a cell. A blank cell is an empty seat.
        invested: What each of those players put in over the whole hand.
        board: The 3, 4 or 5 board cards, in one cell or several. Blank before the flop.
        dead_money: What players who folded left in the pot. It joins the main pot.
        game: "holdem", "shortdeck", "omaha", "omaha5", "omaha6", or for hi-lo "omaha8" or "omaha5hilo". Usual names
            such as NLH, PLO, PLO5, PLO8 and Big O work too.
        player: Whose profit to give, counting the cells of hands from 1. Default: everyone's.

    >>> round(ev_allin(["AsAd", "KsKd", "QhJh"], [50, 100, 100])[0], 4)  # the short stack's aces
    50.3653
    """
    from xlpoker.cards.equity.methods import solve

    setup = _all_in_setup(hands, invested, board, dead_money, game)
    index = None if player is None else hands.index_of(player, f"player is {player}")
    equities = {seats: result.equity for seats, result in zip(setup.pots, solve(setup), strict=True)}
    pots = _all_in_pots(invested, dead_money)
    profits = [
        fsum(
            [-stake]
            + [amount * (equities[seats][i] if len(seats) > 1 else 1) for seats, amount in pots.items() if i in seats]
        )
        for i, stake in enumerate(invested)
    ]
    return hands.beside(profits, "") if index is None else profits[index]
