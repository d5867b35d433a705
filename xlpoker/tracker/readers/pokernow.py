"""The ledger of a PokerNow game: a row for each sitting of each player."""

import datetime
from contextlib import suppress
from functools import cache

from xlpoker.refusal import RefusalError
from xlpoker.tracker.options import Options
from xlpoker.tracker.readers.cells import BadRowError, Grid, Row, columns_by_key, key, plain, show
from xlpoker.tracker.readers.clock import LONGEST_HOURS, hours_between
from xlpoker.tracker.readers.numbers import tidy
from xlpoker.tracker.readers.rows import HALF_A_CENT, read_rows
from xlpoker.tracker.readers.table import Table
from xlpoker.tracker.schema import Reading, Session

_TIMES = "sessionstartat", "sessionendat"
_AMOUNTS = "buyin", "buyout", "stack", "net"
_MOST_PLAYERS_LISTED = 40


def is_header(row: Row) -> bool:
    names = set(map(key, row.cells))
    return "buyin" in names and bool(names & {"playernickname", "playerid"}) and bool(names & {"net", "buyout"})


def read(grid: Grid, header_at: int, options: Options) -> Reading:
    table = Table(grid, header_at, columns_by_key(grid.rows[header_at]), "PokerNow ledger", options)
    players = _choose_players(table)
    if options.cents:
        table.remark("Took amounts as cents, as --cents says: 2000 is 20.00.")
    else:
        table.remark("Took amounts as whole units: 2000 is 2,000.00. If the game was played with cents, add --cents.")
    table.remark("Dates and times are in UTC.")
    first_day = cache(lambda: _first_day(table))

    def convert(row: Row) -> list[Session]:
        if _player(table, row) not in players:
            return []
        start, end = (_utc(table, row, field) for field in _TIMES)
        known = start or end
        if not (date := known.date() if known else first_day()):
            raise BadRowError("it has no start or end time, and nor has any other row, so its date is unknown")
        return [_sitting(table, row, date, start, end)]

    read_rows(table, convert, dates=_TIMES, numbers=_AMOUNTS)
    return table.reading


def _player(table: Table, row: Row) -> str:
    return plain(table.cell(row, "playerid")) or plain(table.cell(row, "playernickname"))


def _choose_players(table: Table) -> set[str]:
    """The ids that --player names, by id or by any of their nicknames."""
    nicknames: dict[str, dict[str, None]] = {}
    for row in table.rows:
        if player := _player(table, row):
            nicknames.setdefault(player, {})[plain(table.cell(row, "playernickname"))] = None

    def describe(players: list[str]) -> str:
        listed = [f"{' or '.join(map(show, nicknames[p]))} (id {p})" for p in players[:_MOST_PLAYERS_LISTED]]
        return "; ".join(listed) + ("; and more" if len(players) > len(listed) else "")

    chosen: list[str] = []
    for wanted in map(plain, table.options.players):
        exact = [player for player, names in nicknames.items() if wanted in names]
        alike = [player for player, names in nicknames.items() if wanted.casefold() in map(str.casefold, names)]
        found = [wanted] if wanted in nicknames else exact or alike
        if len(found) > 1:
            raise RefusalError(
                f"{table.name} has more than one player called {show(wanted)}: {describe(found)}. "
                "Give --player your id instead, once for each id that is yours."
            )
        chosen += [player for player in found if player not in chosen]
    if chosen:
        table.remark(f"Took the rows of {describe(chosen)}.")
    elif nicknames:
        asked = " or ".join(map(show, table.options.players))
        problem = f"has no player {asked}" if asked else "is a PokerNow ledger, with a row for every player"
        raise RefusalError(
            f"{table.name} {problem}. Give --player your nickname or id. The players are {describe(list(nicknames))}."
        )
    return set(chosen)


def _utc(table: Table, row: Row, field: str) -> datetime.datetime | None:
    if not (moment := table.moment(row, field)):
        return None
    exact = moment.exact()
    return exact.astimezone(datetime.UTC).replace(tzinfo=None) if exact.tzinfo else exact


def _first_day(table: Table) -> datetime.date | None:
    times = []
    for row in table.rows:
        with suppress(BadRowError):
            times += [time for field in _TIMES if (time := _utc(table, row, field))]
    return min(times).date() if times else None


def _sitting(
    table: Table, row: Row, date: datetime.date, start: datetime.datetime | None, end: datetime.datetime | None
) -> Session:
    hours = hours_between(start, end) if start and end else None
    if hours is not None and not 0 <= hours <= LONGEST_HOURS:
        raise BadRowError(f"session_end_at less session_start_at is {hours:,.2f} hours")
    unit = 100 if table.options.cents else 1
    buy_in, buy_out, stack, net = (
        None if (amount := table.amount(row, field, signed=field == "net")) is None else amount / unit
        for field in _AMOUNTS
    )
    cash_out = None if buy_out is None and stack is None else tidy((buy_out or 0) + (stack or 0))
    parts = None if cash_out is None or buy_in is None else tidy(cash_out - buy_in)
    if (profit := parts if net is None else net) is None:
        raise BadRowError("net is empty, and can't be worked out from buy_in, buy_out and stack")
    if parts is not None and abs(parts - profit) > HALF_A_CENT:
        table.warn(row, f"net is {profit:,.2f}, but buy_out + stack - buy_in is {parts:,.2f}. Kept net.")
    if not start and not end:
        table.warn(row, f"it has no times, so it has no hours and is dated {date}, when the game began.")
    elif not start:
        table.warn(row, "it has no start time, so it has no hours.")
    elif not end:
        table.warn(row, "it has no end time, so it has no hours, and its result counts the stack still on the table.")
    return Session(
        date=date,
        profit=profit,
        start=start.time().replace(microsecond=0) if start else None,
        place="PokerNow",
        buy_in=buy_in,
        cash_out=cash_out,
        hours=hours,
    )
