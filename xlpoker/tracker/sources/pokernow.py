"""The ledger of a PokerNow game: a row for each sitting of each player."""

import datetime
from contextlib import suppress
from functools import cache

from xlpoker.tracker.identity import digest
from xlpoker.tracker.questions import Choice, Question, choice
from xlpoker.tracker.schema import Session
from xlpoker.tracker.sources.cells import BadRowError, Row, fold, plain
from xlpoker.tracker.sources.clock import LONGEST_HOURS, hours_between
from xlpoker.tracker.sources.home_game import choose_players
from xlpoker.tracker.sources.numbers import agree, tidy
from xlpoker.tracker.sources.reader import SheetReader
from xlpoker.tracker.sources.rows import read_fixed_rows

_TIMES = "sessionstartat", "sessionendat"
_AMOUNTS = "buyin", "buyout", "stack", "net"


def is_header(row: Row) -> bool:
    names = set(map(fold, row.cells))
    return "buyin" in names and bool(names & {"playernickname", "playerid"}) and bool(names & {"net", "buyout"})


def read(reader: SheetReader) -> None:
    reader.reading.layout = "PokerNow ledger"
    nicknames: dict[str, dict[str, None]] = {}
    for row in reader.rows:
        if player := _player(reader, row):
            nicknames.setdefault(player, {})[plain(reader.cell(row, "playernickname"))] = None
    players = choose_players(reader.reading, {player: list(names) for player, names in nicknames.items()})
    unit = _unit(reader)
    reader.reading.remark("Dates and times are in UTC.")
    first_day = cache(lambda: _first_day(reader))

    def convert(row: Row) -> list[Session]:
        if _player(reader, row) not in players:
            return []
        start, end = (_utc(reader, row, field) for field in _TIMES)
        known = start or end
        if not (date := known.date() if known else first_day()):
            raise BadRowError("it has no start or end time, and nor has any other row, so its date is unknown")
        return [_sitting(reader, row, date, start, end, unit)]

    read_fixed_rows(reader, convert, dates=_TIMES, numbers=_AMOUNTS)


def _player(reader: SheetReader, row: Row) -> str:
    return plain(reader.cell(row, "playerid")) or plain(reader.cell(row, "playernickname"))


def _unit(reader: SheetReader) -> int:
    reading = reader.reading
    if reading.use("--cents"):
        reading.remark("Took amounts as cents, as you said: 2000 is 20.00.")
        return 100
    choices = choice("Cents: 2000 is 20.00", "--cents"), Choice("Whole units: 2000 is 2,000.00")
    reading.offer(Question(f"{reading.name} doesn't say whether its amounts are cents. Which are they?", choices))
    reading.remark("Took amounts as whole units: 2000 is 2,000.00. If the game was played with cents, add --cents.")
    return 1


def _utc(reader: SheetReader, row: Row, field: str) -> datetime.datetime | None:
    if not (moment := reader.moment(row, field)):
        return None
    exact = moment.exact()
    return exact.astimezone(datetime.UTC).replace(tzinfo=None) if exact.tzinfo else exact


def _first_day(reader: SheetReader) -> datetime.date | None:
    times = []
    for row in reader.rows:
        with suppress(BadRowError):
            times += [time for field in _TIMES if (time := _utc(reader, row, field))]
    return min(times).date() if times else None


def _sitting(
    reader: SheetReader,
    row: Row,
    date: datetime.date,
    start: datetime.datetime | None,
    end: datetime.datetime | None,
    unit: int,
) -> Session:
    hours = hours_between(start, end) if start and end else None
    if hours is not None and not 0 <= hours <= LONGEST_HOURS:
        reader.warn(row, f"it ends {hours:,.2f} hours after it starts, so it has no hours.", "times")
        hours = None
    buy_in, buy_out, stack, net = (
        None if (amount := reader.amount(row, field, signed=field == "net")) is None else amount / unit
        for field in _AMOUNTS
    )
    cash_out = None if buy_out is None and stack is None else tidy((buy_out or 0) + (stack or 0))
    parts = None if cash_out is None or buy_in is None else tidy(cash_out - buy_in)
    if (profit := parts if net is None else net) is None:
        raise BadRowError("net is empty, and can't be worked out from buy_in, buy_out and stack")
    if parts is not None and not agree(parts, profit):
        reader.warn(row, f"net is {profit:,.2f}, but buy_out + stack - buy_in is {parts:,.2f}. Kept net.", "net")
    if not start and not end:
        reader.warn(row, f"it has no times, so it has no hours and is dated {date}, when the game began.", "times")
    elif not start:
        reader.warn(row, "it has no start time, so it has no hours.", "times")
    elif not end:
        reader.warn(
            row, "it has no end time, so it has no hours, and its result counts the stack still on the table.", "times"
        )
    return Session(
        date=date,
        profit=profit,
        start=start.time().replace(microsecond=0) if start else None,
        place="PokerNow",
        buy_in=buy_in,
        cash_out=cash_out,
        hours=hours,
        key=digest(["pokernow", _player(reader, row), start]) if start else reader.origin(row),
    )
