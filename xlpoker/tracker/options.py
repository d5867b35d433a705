"""What the user can tell us that a file doesn't say."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from xlpoker.refusal import RefusalError

DateOrder: TypeAlias = Literal["day", "month", "year"]
"""The part that comes first."""

DecimalMark: TypeAlias = Literal["point", "comma"]

LONG_RUN_ROWS = 2_500
"""Progress is reported after each of this many rows."""


@dataclass(frozen=True, slots=True)
class Options:
    players: tuple[str, ...] = ()
    cents: bool = False
    mapping: tuple[tuple[str, str], ...] = ()
    """Pairs of one of our fields and the user's name for its column."""
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    rates: Mapping[str, float] = field(default_factory=dict)
    blank_is_zero: bool = False
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    exact_duplicates: bool = False
    home_currency: str = ""
    """Empty until the tracker has one."""
    progress: Callable[[str], None] = lambda _: None
    can_ask: bool = False
    """A dialog is there, so a doubt that the command line only warns of is asked as a question too."""
    answered: frozenset[str] = frozenset()
    """The texts of the questions that have been asked."""


class Flag(NamedTuple):
    name: str
    value: str = ""


def with_flags(options: Options, flags: Iterable[Flag]) -> Options:
    for name, value in flags:
        if name == "--player":
            options = replace(options, players=(*options.players, value))
        elif name == "--rate":
            currency, _, number = value.rpartition("=")
            try:
                rate = float(number)
            except ValueError:
                rate = math.nan
            if not 0 < rate < 1e12:
                raise RefusalError(f"The rate for {currency} must be a number above 0, such as 1.08.")
            options = replace(options, rates={**options.rates, currency: rate})
        else:
            options = replace(options, date_order="day" if name == "--day-first" else "month")
    return options
