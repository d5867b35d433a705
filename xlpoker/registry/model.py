"""What the registry knows about a function. Hosts, templates and docs are generated from it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from xlpoker.registry.kinds import Kind


class Category(Enum):
    DRAWS = "Draws"
    PRICE = "Price and expected value"
    CARDS = "Cards and ranges"
    VARIANCE = "Variance and bankroll"
    TOURNAMENTS = "Tournaments and staking"
    PUSH_FOLD = "Push or fold"
    SOLVER = "The solver"
    HISTORIES = "Hand histories"
    HELP = "Help"


class Shape(Enum):
    """The shape of a result. Only a function that can give a single value lifts over arrays."""

    SINGLE = "a single value"
    SINGLE_OR_COLUMN = "a single value or a column"
    COLUMN = "a column"
    TABLE = "a table"


class Formula(NamedTuple):
    """A function as a plain spreadsheet formula, written in terms of its argument names.

    `ISOMITTED(x)` tests an optional argument whose default is None, and means omitted or blank.
    """

    result: str
    """The value for good inputs, including `NA()` where no answer exists."""
    let: Mapping[str, str] = MappingProxyType({})
    """Named steps, each of which may use the ones before it."""
    refuse: Sequence[tuple[str, str]] = ()
    """(condition, error code) for the checks that the kinds don't make, in the order Python makes them."""


class SharedWork(NamedTuple):
    """Seconds for a cell whose costly part, such as solving a game, also serves every cell with the same key."""

    key: Hashable
    once: float
    each: float


Estimate: TypeAlias = Callable[..., float | SharedWork]


class Parameter(NamedTuple):
    name: str
    kind: Kind
    help: str
    required: bool
    default: object


class Function(NamedTuple):
    name: str
    category: Category
    summary: str
    details: str
    parameters: tuple[Parameter, ...]
    shape: Shape
    compute: Callable[..., object]
    """The mathematics itself, which takes checked values."""
    formula: Formula | None
    paired: tuple[str, ...]
    """Columns whose cells belong together row by row."""
    seconds: Estimate | None
    """Estimates one call's work from the checked arguments. A plain formula of single cells needs none."""

    @property
    def leading_required(self) -> int:
        """How many arguments a host declares as required. VBA and Python allow none after an optional one."""
        return next((i for i, parameter in enumerate(self.parameters) if not parameter.required), len(self.parameters))

    @property
    def lifts(self) -> bool:
        return self.shape in (Shape.SINGLE, Shape.SINGLE_OR_COLUMN)
