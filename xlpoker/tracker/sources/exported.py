"""xlpoker's own CSV, which `xlpoker export` writes. Its columns are a stored format: add to them, never change them."""

import datetime
import re
from functools import partial

from xlpoker.tracker.schema import Session, Transfer
from xlpoker.tracker.sources.cells import (
    BadRowError,
    Row,
    as_text,
    escape_controls,
    fold,
    show,
    unescape_controls,
)
from xlpoker.tracker.sources.dates import Moment
from xlpoker.tracker.sources.numbers import tidy
from xlpoker.tracker.sources.rates import settle_rates
from xlpoker.tracker.sources.reader import SheetReader
from xlpoker.tracker.sources.rows import read_fixed_rows

COLUMNS = (
    *("date", "start", "kind", "game", "place", "stakes", "big_blind", "buy_in", "cash_out", "profit", "hours"),
    *("hands", "currency", "rate", "finish", "entrants", "transfer", "notes"),
)
ADDED_COLUMNS = "end", "rebuys", "expenses", "rakeback", "all_in_ev", "key"
"""An older export lacks these. `buy_in` has always had the rebuys in it."""
TRANSFER = "Transfer"

_NUMBERS = (
    *("bigblind", "buyin", "cashout", "profit", "hours", "hands", "rate", "transfer", "finish", "entrants"),
    *("rebuys", "expenses", "rakeback", "allinev"),
)
_AS_WE_WRITE = re.compile(r"-?\d+\.\d\d[1-9]")
_MARK = "'"
_NOT_TEXT_TO_A_SPREADSHEET = re.compile(
    r"""[\s'"=+\-@＝＋－＠−]|[\W\d]*\d[\W\d]*$|[\d.,]+e[-+]?\d+$|\d\d?(?::\d\d)* ?[ap]m$|(?:true|false)$|#""",
    re.IGNORECASE,
)


def protect(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula, a number or a date."""
    return (_MARK if _NOT_TEXT_TO_A_SPREADSHEET.match(text) else "") + escape_controls(text)


def is_header(row: Row) -> bool:
    return set(map(fold, COLUMNS)) <= set(map(fold, row.cells))


def read(reader: SheetReader) -> None:
    reader.reading.layout = "xlpoker export"
    reader.years = range(1901, 10_000)  # Whatever the tracker held comes back, even a mistyped year.
    read_fixed_rows(reader, partial(_convert, reader), dates=("date",), numbers=_NUMBERS)
    settle_rates(reader.reading)


def _convert(reader: SheetReader, row: Row) -> list[Session | Transfer]:
    def text(field: str) -> str:
        return reader.fitted(row, unescape_controls(as_text(reader.cell(row, field)).removeprefix(_MARK)))

    def required(field: str) -> float:
        if (amount := _number(reader, row, field)) is None:
            raise BadRowError(f"{reader.title(field)} is empty")
        return amount

    date, rate = reader.day(row, "date").date, reader.rate(row, "rate", by_program=True)
    kind = fold(reader.cell(row, "kind"))
    if kind == fold(TRANSFER):
        return [Transfer(date, required("transfer"), text("currency"), rate, text("notes"), text("key"))]
    if kind not in ("cash", "tournament"):
        raise BadRowError(f"kind is {show(reader.cell(row, 'kind'))}, but it must be Cash, Tournament or {TRANSFER}")
    finish, entrants = (
        None if (n := _number(reader, row, field)) is None else round(n) for field in ("finish", "entrants")
    )
    buy_in, rebuys = _number(reader, row, "buyin"), _number(reader, row, "rebuys")
    session = Session(
        date=date,
        profit=required("profit"),
        start=_clock(reader, row, "start"),
        kind="Cash" if kind == "cash" else "Tournament",
        game=text("game"),
        place=text("place"),
        stakes=text("stakes"),
        big_blind=_number(reader, row, "bigblind"),
        buy_in=tidy(buy_in - rebuys) if buy_in and rebuys else buy_in,
        cash_out=_number(reader, row, "cashout"),
        hours=reader.decimal(row, "hours"),
        hands=_number(reader, row, "hands"),
        currency=text("currency"),
        rate=rate,
        finish=finish,
        entrants=entrants,
        notes=text("notes"),
        end=_clock(reader, row, "end"),
        rebuys=rebuys,
        expenses=_number(reader, row, "expenses"),
        rakeback=_number(reader, row, "rakeback"),
        all_in_ev=_number(reader, row, "allinev"),
        key=text("key"),
    )
    return [session]


def _number(reader: SheetReader, row: Row, field: str) -> float | None:
    """1.125 is what we wrote, but 1.200 or 1,125 comes from a spreadsheet that saved the file again."""
    is_ours = reader.sheet.separator == "," and _AS_WE_WRITE.fullmatch(as_text(reader.cell(row, field)))
    return reader.decimal(row, field) if is_ours else reader.amount(row, field, signed=True)


def _clock(reader: SheetReader, row: Row, field: str) -> datetime.time | None:
    try:
        return datetime.time.fromisoformat(as_text(reader.cell(row, field))).replace(tzinfo=None)
    except ValueError:  # A spreadsheet has saved it in its own way.
        found = reader.moment_or_clock(row, field)
        return found.start if isinstance(found, Moment) else found
