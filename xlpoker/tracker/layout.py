"""The file format: what a later xlpoker relies on to find its way in a tracker that has been in use for years.

Everything is found through defined names, which spreadsheet programs keep right when a user inserts or moves
columns, adds rows on top, or renames sheets and headers. Changing the columns makes a new format version.
"""

import functools
from dataclasses import dataclass
from typing import Literal, NamedTuple

from openpyxl.utils import get_column_letter

NAME = "session-tracker"
EXAMPLE = "example"
KINDS = "Cash", "Tournament"
HEADER_ROW, LAST_ROW = 4, 1_048_576
FIRST_DAY, LAST_DAY = 61, 2_958_465
"""The date numbers on which all spreadsheet programs agree: March 1900 to the year 9999."""

_NOT_A_FUNCTION = {"hand_outs": "hand_outs_typed", "hand_equity": "hand_equity_used"}
"""A workbook may not both call a function and define a name that is spelt like it."""


class Column(NamedTuple):
    field: str
    header: str
    holds: Literal["date", "time", "text", "signed", "amount", "count", "result"]
    """A result is always calculated, and nothing is read from it."""
    since: int = 1
    """The format version that brought it."""


@dataclass(frozen=True, eq=False)
class Log:
    """A sheet that the user types rows into."""

    noun: str
    columns: tuple[Column, ...]
    spare_rows: int
    """How many empty rows have their formulas ready. Excel fills them into new rows, but LibreOffice doesn't."""
    telling: tuple[str, ...] = ()
    """A row with any of these is meant to count."""

    @property
    def title(self) -> str:
        return f"{self.noun.title()}s"

    @property
    def header_name(self) -> str:
        """The name of the cell that heads the dates."""
        return f"{self.noun}s_header"

    @property
    def letters(self) -> dict[str, str]:
        """Where each field is in the template."""
        return {column.field: get_column_letter(i) for i, column in enumerate(self.columns, 1)}

    def column_name(self, field: str) -> str:
        """The name of a whole column of the log."""
        name = f"{self.noun}_{field}"
        return _NOT_A_FUNCTION.get(name, name)

    def number_of(self, field: str) -> int:
        return list(self.letters).index(field) + 1

    @functools.cache  # noqa: B019 - the three logs live as long as the program.
    def fields(self, *holding: str) -> tuple[str, ...]:
        return tuple(column.field for column in self.columns if column.holds in holding)


_DATE, _NOTES = Column("date", "Date", "date"), Column("notes", "Notes", "text")
_CURRENCY = Column("currency", "Currency", "text"), Column("rate", "Rate", "amount")
_MARKS = Column("example", "Example", "text"), Column("key", "Import key", "text", 2)

SESSIONS = Log(
    "session",
    (
        _DATE,
        Column("start", "Start", "time"),
        Column("end", "End", "time", 2),
        Column("kind", "Type", "text"),
        Column("game", "Game", "text"),
        Column("place", "Place", "text"),
        Column("stakes", "Stakes", "text"),
        Column("big_blind", "Big blind", "amount"),
        Column("buy_in", "Buy-in", "amount"),
        Column("rebuys", "Rebuys", "amount", 2),
        Column("cash_out", "Cash-out", "amount"),
        Column("expenses", "Expenses", "amount", 2),
        Column("rakeback", "Rakeback", "amount", 2),
        Column("profit", "Profit", "signed"),
        Column("hours", "Hours", "amount"),
        Column("all_in_ev", "All-in EV", "signed", 2),
        Column("hands", "Hands", "amount"),
        *_CURRENCY,
        Column("finish", "Finish", "count"),
        Column("entrants", "Entrants", "count"),
        _NOTES,
        Column("running", "Running total", "result", 2),
        Column("fall", "Below peak", "result", 2),
        *_MARKS,
    ),
    spare_rows=500,
    telling=("date", "buy_in", "cash_out", "profit", "hours"),
)
TRANSFERS = Log(
    "transfer", (_DATE, Column("amount", "Amount", "signed"), *_CURRENCY, _NOTES, *_MARKS), 1, ("date", "amount")
)
HANDS = Log(
    "hand",
    (
        _DATE,
        Column("game", "Game", "text", 2),
        Column("cards", "Cards", "text"),
        Column("against", "Against", "text"),
        Column("board", "Board", "text"),
        Column("pot", "Pot", "amount"),
        Column("to_call", "To call", "amount"),
        Column("estimate", "Estimate", "amount"),
        Column("outs", "Outs", "amount"),
        Column("buys", "Call buys", "text"),
        Column("decision", "Decision", "text"),
        Column("bet", "Bet", "amount", 2),
        Column("fold_chance", "Fold chance", "amount", 2),
        Column("outcome", "Outcome", "text"),
        Column("price", "Price", "result"),
        Column("equity", "Equity", "result"),
        Column("ev", "EV of call", "result"),
        Column("ev_bet", "EV of bet", "result", 2),
        Column("given_up", "Given up", "result"),
        Column("luck", "Luck", "result"),
        Column("verdict", "Verdict", "result"),
        _NOTES,
        *_MARKS,
    ),
    spare_rows=100,
)
LOGS = SESSIONS, TRANSFERS, HANDS

SETTINGS = {
    "hands_per_hour": (1, 5000, False),
    "confidence": (0.5, 0.999, False),
    "enough_sessions": (2, 10_000, True),
    "months_back": (0, 600, True),
}
"""The lowest and highest value of each, and whether it is a whole number."""

REASONS = {
    "error": "it holds an error",
    "no date": "it has no date",
    "bad date": "it has a date that is not one",
    "text": "it has text where a number belongs",
    "negative": "it has a negative number where none can be",
    "no profit": "it needs a profit, or a buy-in and a cash-out (0 if you won nothing)",
    "bad kind": "it has a type other than Cash or Tournament",
    "no amount": "it has no amount",
    "no rate": "it has no exchange rate; type one in the row, or list its currency once in Settings",
}
"""Why a row can't be counted, in the order in which the Dashboard and the reader both look."""

SAMPLES = "all", "cash", "tournament"
PERIODS, LISTED, CURVE_POINTS = 12, 25, 100
"""How many months and years the Dashboard shows; how many stakes, places and games; how many steps of the curve."""
ORDER_STEP = 1_000_000
"""A session's order is its day times this, plus its row: no two are equal, and the row can be read back."""
