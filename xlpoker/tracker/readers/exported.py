"""xlpoker's own CSV, which `xlpoker export` writes. Its columns are a stored format: add to them, never change them."""

import datetime
import re
from functools import partial

from xlpoker.tracker.options import Options
from xlpoker.tracker.readers.cells import (
    BadRowError,
    Grid,
    Row,
    as_text,
    columns_by_key,
    escape_controls,
    key,
    show,
    unescape_controls,
)
from xlpoker.tracker.readers.currencies import settle_rates
from xlpoker.tracker.readers.dates import Moment
from xlpoker.tracker.readers.rows import read_rows
from xlpoker.tracker.readers.table import Table
from xlpoker.tracker.schema import Reading, Session, Transfer

COLUMNS = (
    *("date", "start", "kind", "game", "place", "stakes", "big_blind", "buy_in", "cash_out", "profit", "hours"),
    *("hands", "currency", "rate", "finish", "entrants", "transfer", "notes"),
)
TRANSFER = "Transfer"

_NUMBERS = "bigblind", "buyin", "cashout", "profit", "hours", "hands", "rate", "transfer"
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
    return set(map(key, COLUMNS)) <= set(map(key, row.cells))


def read(grid: Grid, header_at: int, options: Options) -> Reading:
    table = Table(grid, header_at, columns_by_key(grid.rows[header_at]), "xlpoker export", options)
    table.years = range(1901, 10_000)  # Whatever the tracker held comes back, even a mistyped year.
    read_rows(table, partial(_convert, table), dates=("date",), numbers=_NUMBERS)
    settle_rates(table.reading, table.name, options)
    return table.reading


def _convert(table: Table, row: Row) -> list[Session | Transfer]:
    def text(field: str) -> str:
        return table.fitted(row, unescape_controls(as_text(table.cell(row, field)).removeprefix(_MARK)))

    def required(field: str) -> float:
        if (amount := _number(table, row, field, signed=True)) is None:
            raise BadRowError(f"{table.title(field)} is empty")
        return amount

    date, rate = table.day(row, "date").date, table.rate(row, "rate", by_program=True)
    kind = key(table.cell(row, "kind"))
    if kind == key(TRANSFER):
        return [Transfer(date, required("transfer"), text("currency"), rate, text("notes"))]
    if kind not in ("cash", "tournament"):
        raise BadRowError(f"kind is {show(table.cell(row, 'kind'))}, but it must be Cash, Tournament or {TRANSFER}")
    finish, entrants = (table.count(row, field) for field in ("finish", "entrants"))
    session = Session(
        date=date,
        profit=required("profit"),
        start=_start(table, row),
        kind="Cash" if kind == "cash" else "Tournament",
        game=text("game"),
        place=text("place"),
        stakes=text("stakes"),
        big_blind=_number(table, row, "bigblind"),
        buy_in=_number(table, row, "buyin"),
        cash_out=_number(table, row, "cashout"),
        hours=table.decimal(row, "hours"),
        hands=_number(table, row, "hands"),
        currency=text("currency"),
        rate=rate,
        finish=finish,
        entrants=entrants,
        notes=text("notes"),
    )
    return [session]


def _number(table: Table, row: Row, field: str, *, signed: bool = False) -> float | None:
    """1.125 is what we wrote, but 1.200 or 1,125 comes from a spreadsheet that saved the file again."""
    is_ours = table.separator == "," and _AS_WE_WRITE.fullmatch(as_text(table.cell(row, field)))
    return (table.decimal if is_ours else table.amount)(row, field, signed=signed)


def _start(table: Table, row: Row) -> datetime.time | None:
    try:
        return datetime.time.fromisoformat(as_text(table.cell(row, "start"))).replace(tzinfo=None)
    except ValueError:  # A spreadsheet has saved it in its own way.
        start = table.moment_or_clock(row, "start")
        return start.start if isinstance(start, Moment) else start
