"""Kinds of argument for cards and ranges. Each gives text, which the function parses, so none needs numpy."""

import re
from decimal import Decimal
from numbers import Real
from typing import Annotated

from xlpoker.cards.deck import RANKS
from xlpoker.cards.game import GAMES, find_game
from xlpoker.registry.cells import Grid, flatten, is_blank, size_of
from xlpoker.registry.errors import VALUE, PokerError, quote
from xlpoker.registry.kinds import PROBABILITY, Block, Choice, Column, Scalar
from xlpoker.registry.seats import Seated, Seats

APOSTROPHE_ADVICE = "Start it with an apostrophe, as in '22+ or '15%, or format the cell as text."

_HANDS_IN_DIGITS = {10 * high + low for high in range(2, 10) for low in range(2, high + 1)}
_OMAHA_IN_DIGITS = re.compile("[2-9]{4,6}")
_STEPS_IN_A_SHARE = 1000


class RangeKind(Scalar):
    """A hand or a range. A spreadsheet turns 22, 98, 9876 and 15% into numbers, and this turns them back."""

    def read(self, cell: object, name: str) -> str:
        if isinstance(cell, str):
            return cell
        if isinstance(cell, bool) or not isinstance(cell, Real | Decimal):
            doubt = "which is not text"
        elif _OMAHA_IN_DIGITS.fullmatch(digits := f"{_plain(cell):.15g}"):
            return digits
        elif not 0 < (number := _plain(cell)) <= 100:
            doubt = "which is neither a hand nor a share"
        elif number in _HANDS_IN_DIGITS:
            return f"{number:.0f}"
        elif number > 1:
            doubt = f"which may mean {number:g}%"
        elif (steps := round(number * _STEPS_IN_A_SHARE)) and abs(number * _STEPS_IN_A_SHARE - steps) < 1e-9:
            return f"{steps / 10:g}%"
        else:
            doubt = "which is not a multiple of 0.1% and may be a weight such as 99:0.75 that was taken for a time"
        raise PokerError(VALUE, f"{name} is {quote(cell)}, {doubt}; it must be {self.describe()}. {APOSTROPHE_ADVICE}")

    def describe(self) -> str:
        return "a hand or a range, such as AhKh or QQ+,AK"


def _plain(number: Real | Decimal) -> float:
    try:
        return float(number)
    except (OverflowError, ValueError):
        return float("inf")


class RangeOrGridKind(Column):
    """Ranges in a row or column, read as texts, or a 13×13 block, read as 169 weights."""

    def __init__(self) -> None:
        super().__init__(RangeKind())

    def read(self, grid: Grid, name: str) -> list[object]:
        if len(grid) == len(grid[0]) == len(RANKS):
            return [
                0.0 if is_blank(cell) else PROBABILITY.read(cell, f"{name} (row {i}, column {j})")
                for i, row in enumerate(grid, 1)
                for j, cell in enumerate(row, 1)
            ]
        cells = flatten(grid)
        # One row of a grid must not be read as the shares 100%, 50% and so on.
        has_weights = len(cells) > 1 and any(isinstance(cell, Real) and _plain(cell) <= 1 for cell in cells)
        if has_weights or min(len(grid), len(grid[0])) > 1:
            raise PokerError(VALUE, f"{name} is a {size_of(grid)} block, but it must be {self.describe()}.")
        return super().read(grid, name)

    def describe(self) -> str:
        return "a range, a row or column of ranges as text, or a 13×13 block of weights"


class CardsKind(Block):
    """Cards in one cell or in several, which are joined."""

    def read(self, grid: Grid, name: str) -> str:
        texts = []
        for cell in flatten(grid):
            if isinstance(cell, str):
                texts.append(cell)
            elif not is_blank(cell):
                raise PokerError(VALUE, f"{name} holds {quote(cell)}, but it must be {self.describe()}.")
        return " ".join(text for text in texts if not is_blank(text))

    def describe(self) -> str:
        return "cards such as Ks9h4h, in one cell or several"


class GameKind(Choice):
    """Any of a game's names, read as the one that `GAMES` knows it by."""

    def __init__(self) -> None:
        super().__init__(*GAMES)

    def read(self, cell: object, name: str) -> str:
        game = find_game(cell) if isinstance(cell, str) else None
        return game.name if game else super().read(cell, name)


RangeText = Annotated[str, RangeKind()]
RangeTexts = Annotated[Seated[str], Seats(RangeKind())]
Cards = Annotated[str, CardsKind()]
GameName = Annotated[str, GameKind()]
