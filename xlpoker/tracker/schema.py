"""A player's history, the same whichever file it came from."""

import datetime
from dataclasses import dataclass
from typing import Literal

FORMAT_VERSION = 2


@dataclass(frozen=True, slots=True)
class Session:
    """One sitting. Amounts are in `currency`, and `rate` turns them into the home currency."""

    date: datetime.date
    profit: float
    """The final result, and the only amount that totals add up. It is usually cash_out − buy_in − rebuys − expenses
    + rakeback, but need not be, as when shares were sold. Nothing is ever added to it or taken off it."""
    start: datetime.time | None = None
    kind: Literal["Cash", "Tournament"] = "Cash"
    game: str = ""
    place: str = ""
    stakes: str = ""
    big_blind: float | None = None
    buy_in: float | None = None
    """What was put in, with entry fees, apart from anything in `rebuys`."""
    cash_out: float | None = None
    """What was left with, or the prize with its bounties."""
    hours: float | None = None
    """The time played. A tracker takes None as the time from `start` to `end`, where it has both."""
    hands: float | None = None
    currency: str = ""
    rate: float = 1.0
    finish: int | None = None
    entrants: int | None = None
    notes: str = ""
    end: datetime.time | None = None
    rebuys: float | None = None
    """The money, not the count, put in after `buy_in`: rebuys, top-ups and add-ons."""
    expenses: float | None = None
    """Tips, travel and the like, as an amount of 0 or more."""
    rakeback: float | None = None
    """Rakeback and bonuses, as an amount of 0 or more."""
    all_in_ev: float | None = None
    """The result at the table had each all-in paid its equity, before expenses and rakeback."""
    key: str = ""
    """Says which row of which kind of file this came from, whatever is edited later. A typed row has none."""


@dataclass(frozen=True, slots=True)
class Transfer:
    """Money moved into the bankroll, or out of it if negative. It is never profit."""

    date: datetime.date
    amount: float
    currency: str = ""
    rate: float = 1.0
    notes: str = ""
    key: str = ""


@dataclass(frozen=True, slots=True)
class Hand:
    """One decision, as typed on the Hands sheet. It has no part in any total of profit."""

    date: datetime.date | None = None
    game: str = ""
    cards: str = ""
    against: str = ""
    board: str = ""
    pot: float | None = None
    """All that is in the middle, with the bet being faced."""
    to_call: float | None = None
    estimate: float | None = None
    outs: float | None = None
    buys: str = ""
    decision: str = ""
    bet: float | None = None
    """All that a bet or a raise puts in."""
    fold_chance: float | None = None
    outcome: str = ""
    notes: str = ""
    key: str = ""


@dataclass(frozen=True, slots=True)
class Rejected:
    file: str
    line: int
    reason: str
