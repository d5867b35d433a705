"""What the user can tell us that a file doesn't say, and the flags that say it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from xlpoker.refusal import RefusalError
from xlpoker.registry import quote

FIELDS = (
    *("date", "start", "end", "second_start", "second_end", "break", "hours", "minutes", "buy_in", "fees", "rake"),
    *("rebuys", "bullets", "rebuy_count", "cash_out", "prize", "bounties", "expenses", "rakeback", "all_in_ev"),
    *("profit", "loss", "outcome", "running_total", "balance", "kind", "tournament", "game", "place", "stakes"),
    *("big_blind", "hands", "currency", "rate", "finish", "entrants", "deposit", "withdrawal", "transfer", "player"),
    *("amount", "money_in", "money_out", "number", "name", "notes", "ignore"),
)
"""What --map can say that a column holds."""

TYPES = "cash", "tournament", "deposit", "withdrawal", "transfer", "win", "loss", "ignore"
"""What --type can say that a word means."""

LONG_RUN_ROWS = 2_500
"""Progress is reported after each of this many rows."""

_FIELD_SPELLINGS = {field.replace("_", ""): field for field in FIELDS} | {"location": "place", "type": "kind"}


class Flag(NamedTuple):
    name: str
    value: str = ""

    @property
    def pair(self) -> tuple[str, str]:
        """The two sides of a value such as EUR=1.08. The user's own words may hold an equals sign."""
        left, _, right = self.value.partition("=") if self.name == "--map" else self.value.rpartition("=")
        return left.strip(), right.strip()

    def __str__(self) -> str:
        """As it is typed. Double quotes serve in every shell, unless it would read a dollar sign in them."""
        mark = "'" if "$" in self.value or '"' in self.value else '"'
        is_bare = all(c.isalnum() or c in "_=./-" for c in self.value)
        return f"{self.name} {self.value if is_bare else mark + self.value + mark}".strip()


@dataclass(frozen=True, slots=True)
class Options:
    flags: tuple[Flag, ...] = ()
    home_currency: str = ""
    """Empty until the tracker has one."""
    progress: Callable[[str], None] = lambda _: None
    can_ask: bool = False
    """A dialog is there, so a doubt that the command line only warns of is asked as a question too."""
    answered: frozenset[str] = frozenset()
    """The texts of the questions that have been asked."""

    def given(self, *names: str) -> list[Flag]:
        return [flag for flag in self.flags if flag.name in names]


def with_flags(options: Options, flags: Iterable[Flag]) -> Options:
    return replace(options, flags=tuple(dict.fromkeys([*options.flags, *map(_checked, flags)])))


def _checked(flag: Flag) -> Flag:
    left, right = flag.pair
    if flag.name == "--map":
        return _checked_map(flag)
    if flag.name == "--type" and not (left and right.lower() in TYPES):
        raise RefusalError(
            f"--type is {quote(flag.value)}, but it must be WORD=MEANING, such as Bank=transfer. "
            f"The meanings are {', '.join(TYPES)}."
        )
    if flag.name == "--rate":
        try:
            rate = float(right)
        except ValueError:
            rate = math.nan
        if not left or not 0 < rate < 1e12:
            raise RefusalError(
                f"The rate {flag.value} must be a currency and a number above 0 with a decimal point, such as EUR=1.08."
            )
    return flag


def _checked_map(flag: Flag) -> Flag:
    """COLUMN=FIELD is understood too."""
    for field, column in flag.pair, flag.value.rpartition("=")[::-2]:
        if column.strip() and (known := _FIELD_SPELLINGS.get("".join(filter(str.isalnum, field.lower())))):
            return Flag("--map", f"{known}={column.strip()}")
    raise RefusalError(
        f"--map is {quote(flag.value)}, but it must be FIELD=COLUMN, such as profit=Won. "
        f"The fields are {', '.join(FIELDS)}."
    )
