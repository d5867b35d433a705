"""The arguments that describe a spot, which every function of the solver ends with."""

import re
from typing import Annotated, NamedTuple, cast

from xlpoker.cards.kinds import Cards, RangeKind, RangeText
from xlpoker.registry import VALUE, PokerError, argument_run, quote
from xlpoker.registry.cells import Grid
from xlpoker.registry.kinds import LARGEST_AMOUNT, Amount, Column, Number, Probability, Rows, Text
from xlpoker.solver.betting import ALL_IN

FINEST_ACCURACY = 1e-6
# No larger, so that 75 is not taken for a shove by someone who meant 75%.
_SIZE = Number(0, 10, open_low=True, fraction=True)


class _SizesInACell(Text):
    def read(self, cell: object, name: str) -> list[float]:  # type: ignore[override]
        if not isinstance(cell, str):
            return [_SIZE.read(cell, name)]
        if re.search(r"(?<![\d.])\d+,\d+(?![\d.])", cell):
            advice = "Write a decimal point, as in 0.75, or a space after the comma, as in 1, 2."
            raise PokerError(VALUE, f"{name} is {quote(cell)}, which may be one size or two. {advice}")
        sizes = re.findall(r"all[- ]?in|[^\s,;]+(?:\s*%)?", cell.lower()) or [cell]
        return [ALL_IN if re.fullmatch("all[- ]?in", size) else _SIZE.read(size, name) for size in sizes]

    def describe(self) -> str:
        return 'a share of the pot such as 0.75, or "all-in"'


class _BetsKind(Column):
    def read(self, grid: Grid, name: str) -> list[object]:
        return [size for sizes in cast(list[list[float]], super().read(grid, name)) for size in sizes]


Chips = Annotated[float, Number(0, LARGEST_AMOUNT, open_low=True)]


class Spot(NamedTuple):
    first: str
    second: str
    board: str
    pot: float
    stack: float
    line: str = ""
    bets: tuple[float, ...] = (0.75,)
    raise_to: float = 3
    raises: int = 1
    rake_rate: float = 0
    rake_cap: float | None = None
    locks: tuple[tuple[str, ...], ...] = ()
    accuracy: float | None = None


@argument_run()
def spot_of(
    first: RangeText,
    second: RangeText,
    board: Cards,
    pot: Chips,
    stack: Chips,
    line: Annotated[str, Text()] = "",
    bets: Annotated[list[float] | float, _BetsKind(_SizesInACell())] = 0.75,
    raise_to: Annotated[float, Number(2, LARGEST_AMOUNT)] = 3,
    raises: Annotated[int, Number(0, 100, whole=True)] = 1,
    rake_rate: Probability = 0,
    rake_cap: Amount | None = None,
    locks: Annotated[list[list[str]], Rows({"line": Text(), "range": RangeKind()})] | None = None,
    accuracy: Annotated[float, Number(FINEST_ACCURACY, 0.1, fraction=True)] | None = None,
) -> Spot:
    """Two players on a flop, turn or river.

    Args:
        first: The range of the player who acts first on every street.
        second: The range of the player who has position.
        board: The 3 to 5 cards that are out when the spot begins.
        pot: What is in the middle then.
        stack: What each player has behind then: the smaller of the two stacks.
        line: What has happened since, as in "check, bet 75, call, 7s, check". An amount is the player's total for
            the street, and one that the sizes lack is added at that decision.
        bets: The sizes of bet as shares of the pot, such as 0.5, 75% or "all-in", in one cell or several.
        raise_to: A raise is to this many times the opponent's total on the street.
        raises: The most raises on a street. The opening bet isn't one.
        rake_rate: The share of the final pot that is raked.
        rake_cap: The most that is raked. Default: no cap.
        locks: Rows of a line that ends in an action, and the range that takes that action there. No other hand takes
            it, and a weight is how often a hand that gets there does. The rest is solved around that.
        accuracy: The exploitability to stop at, as a share of the pot. Default: 0.0002 on the river, 0.003 on the
            turn and 0.005 on the flop.
    """
    sizes, rows = tuple(bets if isinstance(bets, list) else [bets]), tuple(map(tuple, locks or ()))
    return Spot(first, second, board, pot, stack, line, sizes, raise_to, raises, rake_rate, rake_cap, rows, accuracy)
