"""Kinds of argument. A kind turns cells into a checked Python value, or says why it can't."""

import math
import re
from abc import ABC, abstractmethod
from numbers import Complex, Real
from numbers import Number as AnyNumber
from typing import Annotated

from xlpoker.registry.cells import Grid, flatten, is_blank, size_of, unwrap
from xlpoker.registry.errors import NUM, VALUE, PokerError, quote

_NUMBER_TEXT = re.compile(r"\s*([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)\s*(%?)\s*", re.ASCII)

LARGEST_AMOUNT = 1e100
"""Far above any stake, and low enough that sums and squares of amounts can't overflow."""


class Kind(ABC):
    may_be_blank = False
    """Makes an argument optional, with the default None, although required ones follow it."""

    @abstractmethod
    def describe(self) -> str:
        """What a right value is, worded to follow "it must be"."""


class Scalar(Kind):
    """One cell. A function with a single result lifts over an array of them."""

    @abstractmethod
    def read(self, cell: object, name: str) -> object:
        """Check a cell that is neither blank nor an error."""


class Block(Kind):
    """A block of cells taken as one value."""

    @abstractmethod
    def read(self, grid: Grid, name: str) -> object:
        """Check a block that holds something, and no error."""


class Raw(Kind):
    """Whatever the host passed, unchecked: blanks, errors and blocks too."""

    def describe(self) -> str:
        return "anything"


class Number(Scalar):
    """A number from `low` to `high`. `open_low` and `open_high` leave out the bound itself."""

    def __init__(
        self,
        low: float = -math.inf,
        high: float = math.inf,
        *,
        whole: bool = False,
        open_low: bool = False,
        open_high: bool = False,
        fraction: bool = False,
    ) -> None:
        self.low, self.high = low, high
        self.whole = whole
        self.open_low, self.open_high = open_low, open_high
        self.fraction = fraction

    def allows(self, number: float) -> bool:
        if self.low < number < self.high:
            return not self.whole or number.is_integer()
        at_low = number == self.low and not self.open_low
        at_high = number == self.high and not self.open_high
        return (at_low or at_high) and math.isfinite(number)

    def read(self, cell: object, name: str) -> float:
        number = cell if type(cell) is float else self._convert(cell, name)
        # A cell shows 15 digits: 0.07*100 reads as 7 there, though it is 7.000000000000001.
        if self.allows(number) or self.allows(number := float(f"{number:.15g}")):
            return int(number) if self.whole else number
        advice = ""
        if self.fraction and 1 < number <= 100:
            advice = f" For {number:g}% write {number:g}% or {number / 100:g}."
        elif LARGEST_AMOUNT <= abs(number) < math.inf:
            advice = " This one is too large to work with."
        shown = quote(cell).strip('"')
        raise PokerError(NUM, f"{name} is {shown}, but it must be {self.describe()}.{advice}")

    def _convert(self, cell: object, name: str) -> float:
        if isinstance(cell, str):
            if match := _NUMBER_TEXT.fullmatch(cell):
                return float(match[1]) / 100 if match[2] else float(match[1])
        elif _is_number(cell):
            try:
                return float(cell)  # type: ignore[arg-type]
            except (OverflowError, ValueError):
                return math.inf
        raise PokerError(VALUE, f"{name} is {quote(cell)}, which is not a number; it must be {self.describe()}.")

    def describe(self) -> str:
        noun = "a whole number" if self.whole else "a fraction" if self.fraction else "a number"
        has_low, has_high = self.low > -LARGEST_AMOUNT, self.high < LARGEST_AMOUNT
        low, high = f"{self.low:,.15g}", f"{self.high:,.15g}"
        if has_low and has_high and not (self.open_low or self.open_high):
            return f"{noun} from {low} to {high}"
        bounds = []
        if has_low:
            bounds.append(f"above {low}" if self.open_low else f"of {low} or more")
        if has_high:
            bounds.append(f"below {high}" if self.open_high else f"up to {high}")
        return f"{noun} {' and '.join(bounds)}".rstrip()


def _is_number(cell: object) -> bool:
    if isinstance(cell, bool):
        return False
    # Decimal, which Excel sends for currency cells, is a Number but not a Real.
    return isinstance(cell, int | Real) or (isinstance(cell, AnyNumber) and not isinstance(cell, Complex))


class Choice(Scalar):
    """One of a few lower-case words, typed in any letter case."""

    def __init__(self, *options: str) -> None:
        self.options = options

    def read(self, cell: object, name: str) -> str:
        if isinstance(cell, str) and (word := cell.strip().lower()) in self.options:
            return word
        raise PokerError(VALUE, f"{name} is {quote(cell)}, but it must be {self.describe()}.")

    def describe(self) -> str:
        *first, last = (f'"{option}"' for option in self.options)
        return f"{', '.join(first)} or {last}"


class Text(Scalar):
    def read(self, cell: object, name: str) -> str:
        if isinstance(cell, str):
            return cell.strip()
        raise PokerError(VALUE, f"{name} is {quote(cell)}, but it must be {self.describe()}.")

    def describe(self) -> str:
        return "text"


class Flag(Scalar):
    _YES = frozenset({"1", "true", "yes", "y", "x"})
    _NO = frozenset({"0", "false", "no", "n"})

    def read(self, cell: object, name: str) -> bool:
        if (plain := unwrap(cell)) in (0, 1):
            return plain == 1
        word = cell.strip().lower() if isinstance(cell, str) else ""
        if word in self._YES | self._NO:
            return word in self._YES
        raise PokerError(VALUE, f"{name} is {quote(cell)}, but it must be {self.describe()}.")

    def describe(self) -> str:
        return "TRUE or FALSE, 1 or 0, yes or no"


class Column(Block):
    """A row or a column of one kind of value, read as a list. Blank cells are skipped.

    In a block that is paired with others, a blank beside a filled cell reads as `gap`,
    or is refused where there is no `gap`.
    """

    def __init__(self, item: Scalar, *, gap: object = None) -> None:
        self.item = item
        self.gap = gap

    def cells(self, grid: Grid, name: str) -> list[object]:
        if len(grid) > 1 and len(grid[0]) > 1:
            raise PokerError(VALUE, f"{name} is a {size_of(grid)} block, but it must be one row or one column.")
        return flatten(grid)

    def read(self, grid: Grid, name: str) -> list[object]:
        cells = self.cells(grid, name)
        return self.read_at(cells, [i for i, cell in enumerate(cells) if not is_blank(cell)], name)

    def read_at(self, cells: list[object], positions: list[int], name: str) -> list[object]:
        values = []
        for i in positions:
            label = f"{name} (cell {i + 1})" if len(cells) > 1 else name
            if not is_blank(cells[i]):
                values.append(self.item.read(cells[i], label))
            elif self.gap is not None:
                values.append(self.gap)
            else:
                raise PokerError(VALUE, f"{label} is blank beside a filled cell; fill it in or clear both.")
        return values

    def describe(self) -> str:
        return f"a row or column, each cell {self.item.describe()}"


class Rows(Block):
    """A table with the given columns, read as a list of rows without the blank ones.

    A blank cell is None in the `optional` columns, and refused in the others.
    """

    def __init__(self, columns: dict[str, Scalar], *, optional: tuple[str, ...] = ()) -> None:
        self.columns = columns
        self.optional = optional

    def read(self, grid: Grid, name: str) -> list[list[object]]:
        if len(grid[0]) != len(self.columns):
            raise PokerError(VALUE, f"{name} is a {size_of(grid)} block, but it must be {self.describe()}.")
        return [
            [
                self._read_cell(cell, column, f"{column} in row {number} of {name}")
                for cell, column in zip(row, self.columns, strict=True)
            ]
            for number, row in enumerate(grid, 1)
            if not all(map(is_blank, row))
        ]

    def _read_cell(self, cell: object, column: str, label: str) -> object:
        kind = self.columns[column]
        if not is_blank(cell):
            return kind.read(cell, label)
        if column in self.optional:
            return None
        raise PokerError(VALUE, f"{label} is blank, but it must be {kind.describe()}.")

    def describe(self) -> str:
        return f"rows of {', '.join(self.columns)}, without a header"


PROBABILITY = Number(0, 1, fraction=True)
AMOUNT = Number(0, LARGEST_AMOUNT)
SIGNED_AMOUNT = Number(-LARGEST_AMOUNT, LARGEST_AMOUNT)

Probability = Annotated[float, PROBABILITY]
Probabilities = Annotated[list[float], Column(PROBABILITY)]
Amount = Annotated[float, AMOUNT]
Amounts = Annotated[list[float], Column(AMOUNT)]
SignedAmount = Annotated[float, SIGNED_AMOUNT]
SignedAmounts = Annotated[list[float], Column(SIGNED_AMOUNT)]
