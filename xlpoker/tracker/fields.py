"""What a tracker holds. Each field of a record is declared here alone, and is a column of its log and of the export.

Columns are found through defined names, which spreadsheet programs keep right when a user inserts or moves columns,
adds rows on top, or renames sheets and headers. A new field needs a new FORMAT_VERSION.
"""

import dataclasses
import datetime
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

FORMAT_VERSION = 3
TEMPLATE_NAME = "session-tracker"
EXAMPLE = "example"
KINDS = {
    "Cash": ("cash", "cash game", "ring", "ring game"),
    "Tournament": ("tournament", "tourney", "mtt", "stt", "sng", "sit & go", "sit and go", "spin", "satellite"),
}
"""What may be typed for each type of session, in any letter case."""
VENUES = "Live", "Online"


class Field(NamedTuple):
    heading: str
    holds: Literal["date", "time", "text", "signed", "amount", "count", "result"]
    """An amount or a count is never negative. A result is calculated in its row, and nothing reads it."""
    synonyms: tuple[str, ...] = ()
    """Other headings that can only mean this."""
    sign: int = 0
    """1 if it adds to the profit, and -1 if it comes off."""
    choices: tuple[str, ...] = ()
    since: int = 1
    """The format version that brought it."""
    unit: str = ""
    """Shown after the heading."""
    width: float = 0
    """0 suits the heading."""
    number_format: str = ""
    is_hidden: bool = False
    export_name: str = ""
    """The field's own name, unless it is given."""
    name: str = ""
    """Filled in from the record's attribute."""


_DATE = Field("Date", "date", ("session date", "date played"), width=12)
_GAME = Field("Game", "text", ("variant",), width=16)
_CURRENCY = Field("Currency", "text", ("ccy",))
_RATE = Field("Rate", "amount", ("exchange rate", "fx rate"), number_format="General")
_NOTES = Field("Notes", "text", ("note", "comment", "comments"), width=36)
_KEY = Field("Import key", "text", width=26, is_hidden=True, since=2)
_PERCENT = "0.0%"


@dataclass(frozen=True, slots=True, kw_only=True)
class Session:
    """One sitting or tournament. Amounts are in `currency`, and `rate` turns them into the home currency."""

    date: Annotated[datetime.date, _DATE]
    start: Annotated[datetime.time | None, Field("Start", "time", ("start time", "started"), width=8)] = None
    end: Annotated[datetime.time | None, Field("End", "time", ("end time", "ended"), width=8, since=2)] = None
    kind: Annotated[str, Field("Type", "text", ("session type",), choices=tuple(KINDS), width=12)] = "Cash"
    game: Annotated[str, _GAME] = ""
    place: Annotated[str, Field("Place", "text", ("location", "casino", "site", "room"), width=18)] = ""
    stakes: Annotated[str, Field("Stakes", "text", ("blinds",))] = ""
    big_blind: Annotated[float | None, Field("Big blind", "amount", number_format="General")] = None
    """None follows from `stakes`."""
    buy_in: Annotated[float | None, Field("Buy-in", "amount", ("bought in",), sign=-1)] = None
    """For one entry, with its fee."""
    rebuys: Annotated[
        float | None, Field("Rebuys", "amount", ("add ons",), sign=-1, unit="money", since=2, width=17)
    ] = None
    cash_out: Annotated[float | None, Field("Cash-out", "amount", ("cashed out", "buy out"), sign=1)] = None
    expenses: Annotated[float | None, Field("Expenses", "amount", ("tips",), sign=-1, since=2)] = None
    rakeback: Annotated[float | None, Field("Rakeback", "amount", sign=1, since=2)] = None
    profit: Annotated[float, Field("Profit", "signed", ("net", "net profit", "p/l"), width=13)]
    """The only amount that totals add up. It is usually `profit_of` the others, but is final whatever they say."""
    hours: Annotated[float | None, Field("Hours", "amount", ("hrs",), number_format="0.00")] = None
    """None is the time from `start` to `end`, where both are given."""
    online: Annotated[str, Field("Live or online", "text", choices=VENUES, since=3)] = ""
    """Empty is whichever Settings names as usual."""
    hands: Annotated[float | None, Field("Hands", "amount", ("hands played",), number_format="#,##0")] = None
    all_in_ev: Annotated[float | None, Field("All-in EV", "signed", ("all in adj", "all in adjusted"), since=2)] = None
    """The result at the table had each all-in paid its equity, before expenses, rakeback and backers."""
    entries: Annotated[int | None, Field("Entries", "count", ("bullets",), since=3)] = None
    """How often `buy_in` was paid. None is once."""
    bounties: Annotated[float | None, Field("Bounties", "amount", ("bounties won",), sign=1, since=3)] = None
    """Those that aren't in `cash_out`."""
    backers: Annotated[float | None, Field("To backers", "signed", ("backers got",), sign=-1, since=3)] = None
    """What the backers got. It is negative if they covered a loss."""
    finish: Annotated[int | None, Field("Finish", "count", ("finish position",))] = None
    entrants: Annotated[int | None, Field("Entrants", "count", ("field size", "runners"))] = None
    currency: Annotated[str, _CURRENCY] = ""
    rate: Annotated[float, _RATE] = 1.0
    notes: Annotated[str, _NOTES] = ""
    key: Annotated[str, _KEY] = ""
    """Says which row of which source this came from, whatever is edited later. A typed row has none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Transfer:
    """Money moved into the bankroll, or out of it if negative. It is never profit."""

    date: Annotated[datetime.date, _DATE]
    amount: Annotated[float, Field("Amount", "signed", width=16, export_name="transfer")]
    currency: Annotated[str, _CURRENCY] = ""
    rate: Annotated[float, _RATE] = 1.0
    notes: Annotated[str, _NOTES] = ""
    key: Annotated[str, _KEY] = ""


BUYS = "Turn only", "Turn and river", "River"
OUTCOMES = "Won", "Split", "Lost", "They folded"
_DECISIONS = "Fold", "Check", "Call", "Bet", "Raise"
_GAMES = "Holdem", "Omaha", "Hi-lo", "Short deck"
"""None is the start of another, which LibreOffice would complete it to. The cards tell which Omaha it is."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Hand:
    """One decision, as typed on the Hands sheet. It has no part in any total of profit."""

    date: Annotated[datetime.date | None, _DATE] = None
    game: Annotated[str, _GAME._replace(choices=_GAMES, since=2)] = ""
    cards: Annotated[str, Field("Cards", "text")] = ""
    against: Annotated[str, Field("Against", "text", width=14)] = ""
    board: Annotated[str, Field("Board", "text", width=12)] = ""
    pot: Annotated[float | None, Field("Pot", "amount")] = None
    """All that is in the middle, with the bet being faced."""
    to_call: Annotated[float | None, Field("To call", "amount")] = None
    estimate: Annotated[float | None, Field("Estimate", "amount", number_format=_PERCENT)] = None
    outs: Annotated[float | None, Field("Outs", "amount", number_format="General")] = None
    buys: Annotated[str, Field("Call buys", "text", choices=BUYS, width=14)] = ""
    decision: Annotated[str, Field("Decision", "text", choices=_DECISIONS)] = ""
    bet: Annotated[float | None, Field("Bet", "amount", since=2)] = None
    """All that a bet or a raise puts in."""
    fold_chance: Annotated[float | None, Field("Fold chance", "amount", since=2, number_format=_PERCENT)] = None
    outcome: Annotated[str, Field("Outcome", "text", choices=OUTCOMES, width=12)] = ""
    notes: Annotated[str, _NOTES] = ""
    key: Annotated[str, _KEY] = ""


Record: TypeAlias = Session | Transfer | Hand


class Rejected(NamedTuple):
    """A row that can't be counted."""

    file: str
    line: int
    reason: str


_NOT_A_FUNCTION = {"hand_outs": "hand_outs_typed", "hand_equity": "hand_equity_used"}
"""A workbook may not both call a function and define a name that is spelt like it."""


@dataclass(frozen=True, eq=False)
class Log:
    """A sheet that the user types rows into."""

    record: type[Record]
    extras: Mapping[str, tuple[Field, ...]]
    """The columns that only the sheet has, by the field that they follow."""

    @cached_property
    def fields(self) -> dict[str, Field]:
        """The record's."""
        declared = {each.name: typing.get_args(each.type)[1] for each in dataclasses.fields(self.record)}
        return {name: one._replace(name=name, export_name=one.export_name or name) for name, one in declared.items()}

    @cached_property
    def columns(self) -> dict[str, Field]:
        """The sheet's, in the template's order."""
        return {each.name: each for name, field in self.fields.items() for each in (field, *self.extras.get(name, ()))}

    @property
    def noun(self) -> str:
        return self.record.__name__.lower()

    @property
    def title(self) -> str:
        return f"{self.record.__name__}s"

    @property
    def header_name(self) -> str:
        """The defined name of the cell that heads the dates."""
        return f"{self.noun}s_header"

    def column_name(self, field: str) -> str:
        """The defined name of a whole column."""
        name = f"{self.noun}_{field}"
        return _NOT_A_FUNCTION.get(name, name)

    def holding(self, *kinds: str) -> list[str]:
        return [name for name, field in self.columns.items() if field.holds in kinds]


_EXAMPLE_MARK = Field("Example", "text", number_format="General", name="example")
_DURATION = Field("Duration", "time", since=3, number_format="[h]:mm", name="duration")
_VERDICTS = (
    Field("Price", "result", number_format=_PERCENT, name="price"),
    Field("Equity", "result", number_format=_PERCENT, name="equity"),
    Field("EV of call", "result", name="ev"),
    Field("EV of bet", "result", since=2, name="ev_bet"),
    Field("Given up", "result", number_format="#,##0.00", name="given_up"),
    Field("Luck", "result", name="luck"),
    Field("Verdict", "result", width=33, number_format="General", name="verdict"),
    Field("Cards held", "result", number_format="0", is_hidden=True, since=3, name="held"),
)
SESSIONS = Log(Session, {"hours": (_DURATION,), "notes": (_EXAMPLE_MARK,)})
TRANSFERS = Log(Transfer, {"notes": (_EXAMPLE_MARK,)})
HANDS = Log(Hand, {"outcome": _VERDICTS, "notes": (_EXAMPLE_MARK,)})
LOGS = SESSIONS, TRANSFERS, HANDS

SIGNS = {name: field.sign for name, field in SESSIONS.fields.items() if field.sign}
"""The parts of a profit."""


def profit_of(parts: Mapping[str, Any]) -> float:
    """From a session's fields by name. One that is missing or None is 0."""
    again = (parts.get("buy_in") or 0) * ((parts.get("entries") or 1) - 1)
    total = sum(sign * (parts.get(name) or 0) for name, sign in SIGNS.items())
    return round(float(total - again), 9) + 0.0  # 0.3 - 0.1 is meant as 0.2.
