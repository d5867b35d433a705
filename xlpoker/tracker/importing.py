"""Adds what is new in a player's files to their tracker. Every file is read before anything is written."""

import itertools
import math
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from xlpoker.refusal import RefusalError
from xlpoker.templates.session_tracker.layout import SESSIONS
from xlpoker.tracker import limits
from xlpoker.tracker.duplicates import Sorted, find_new
from xlpoker.tracker.options import LONG_RUN_ROWS
from xlpoker.tracker.readers import Options, read_file
from xlpoker.tracker.readers.currencies import settle_rates
from xlpoker.tracker.schema import Reading, Rejected, Session, Transfer
from xlpoker.tracker.store import CannotKeepError, Tracker, open_tracker

_SLOW_TO_OPEN_BYTES = 1_500_000
_SLOW_TO_SAVE_ROWS = LONG_RUN_ROWS // 2


@dataclass(frozen=True, slots=True)
class Totals:
    """Amounts are in the home currency."""

    sessions: int
    profit: float
    hours: float
    transfers: float

    @classmethod
    def of(cls, sessions: Sequence[Session], transfers: Sequence[Transfer]) -> "Totals":
        return cls(
            len(sessions),
            round(math.fsum(session.profit * session.rate for session in sessions), 8) + 0.0,
            round(math.fsum(session.hours or 0 for session in sessions), 8),
            round(math.fsum(transfer.amount * transfer.rate for transfer in transfers), 8) + 0.0,
        )


@dataclass(frozen=True, slots=True)
class Source:
    """One file or sheet, and which of its rows are new."""

    name: str
    reading: Reading
    sessions: Sorted[Session]
    transfers: Sorted[Transfer]

    @property
    def duplicates(self) -> int:
        return self.sessions.duplicates + self.transfers.duplicates


@dataclass(slots=True)
class Plan:
    tracker: Tracker
    currency: str
    sources: list[Source] = field(default_factory=list)
    sessions: list[Session] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)

    @property
    def duplicates(self) -> int:
        return sum(source.duplicates for source in self.sources)

    @property
    def rejected(self) -> list[Rejected]:
        return [row for source in self.sources for row in source.reading.rejected]

    @property
    def is_all_rejected(self) -> bool:
        return bool(self.rejected) and not (self.sessions or self.transfers or self.duplicates)


def plan_import(files: Sequence[Path], into: Path, options: Options) -> Plan:
    if into.exists() and into.stat().st_size > _SLOW_TO_OPEN_BYTES:
        options.progress(f"Opening {into}")
    tracker = open_tracker(into)
    plan = Plan(tracker, _home_currency(tracker))
    for path in files:
        readings = _read(path, replace(options, home_currency=plan.currency))
        # The sheets of a workbook are one file: a row on one is no duplicate of a row on another.
        sessions = [row for reading in readings.values() for row in reading.sessions]
        transfers = [row for reading in readings.values() for row in reading.transfers]
        found = find_new(sessions, tracker.sessions, plan.sessions, exact=options.exact_duplicates)
        moved = find_new(transfers, tracker.transfers, plan.transfers, exact=options.exact_duplicates)
        for name, reading in readings.items():
            source = Source(name, reading, found.among(reading.sessions), moved.among(reading.transfers))
            plan.sources.append(source)
            plan.sessions += _oldest_first(source.sessions.new)
            plan.transfers += source.transfers.new
            plan.currency = plan.currency or reading.currency
            limits.check_rows(len(tracker.sessions) + len(plan.sessions), f"With {name}, the tracker")
    _refuse_unused_options(plan)
    plan.sessions.sort(key=lambda session: (session.date, str(session.start or "")))
    plan.transfers.sort(key=lambda transfer: transfer.date)
    return plan


def carry_out(plan: Plan, options: Options) -> list[str]:
    """Save the tracker, and return the sentences that say so."""
    tracker, count = plan.tracker, len(plan.sessions) + len(plan.transfers)
    if count and count + len(tracker.sessions) >= _SLOW_TO_SAVE_ROWS:
        options.progress(f"Adding {count:,} rows to {tracker.path} and recalculating it")
    try:
        return tracker.add(plan.sessions, plan.transfers, plan.currency)
    except CannotKeepError as error:
        if not tracker.path.exists():
            raise
        raise RefusalError(f"{error}\n{tracker.path} is unchanged. {_set_aside(plan)}") from error


def _set_aside(plan: Plan) -> str:
    path = plan.tracker.path
    names = (f"{path.stem}-new-rows{f'-{n}' if n > 1 else ''}.xlsx" for n in itertools.count(1))
    aside = next(path.with_name(name) for name in names if not path.with_name(name).exists())
    try:
        open_tracker(aside).add(plan.sessions, plan.transfers, plan.currency)
    except RefusalError as error:
        return f"Nor could the new rows be saved apart: {error}"
    return f"The new rows are in {aside}: copy them across from there, or import again once this is put right."


def _read(path: Path, options: Options) -> dict[str, Reading]:
    if not _is_tracker(path):
        return read_file(path, options)
    other = open_tracker(path)
    reading = Reading("xlpoker session tracker", other.sessions, other.transfers, other.unreadable)
    if options.rates or options.home_currency not in ("", other.currency):
        # There a row without a currency is in that tracker's home currency, and here it would be in this one's.
        reading.sessions = [replace(row, currency=row.currency or other.currency) for row in other.sessions]
        reading.transfers = [replace(row, currency=row.currency or other.currency) for row in other.transfers]
    settle_rates(reading, str(path), replace(options, home_currency=options.home_currency or other.currency))
    return {str(path): reading}


def _is_tracker(path: Path) -> bool:
    if not path.is_file() or not zipfile.is_zipfile(path):
        return False
    limits.check_archive(path)
    with suppress(Exception), zipfile.ZipFile(path) as archive:  # The reader of workbooks explains any damage.
        return f'"{SESSIONS.header_name}"'.encode() in archive.read("xl/workbook.xml")
    return False


def _home_currency(tracker: Tracker) -> str:
    """Its label, or else the one currency that its rows count one for one."""
    at_par = {session.currency for session in tracker.sessions if session.currency and session.rate == 1}
    return tracker.currency or (at_par.pop() if len(at_par) == 1 else "")


def _oldest_first(sessions: list[Session]) -> list[Session]:
    """So that a day's sessions keep their order when the file has the newest on top and gives no times."""
    dates = [session.date for session in sessions]
    is_newest_first = len(set(dates)) > 1 and dates == sorted(dates, reverse=True)
    return sessions[::-1] if is_newest_first else sessions


def _refuse_unused_options(plan: Plan) -> None:
    """An option that no file has a use for is a slip, and importing without it would give other numbers."""
    first, *others = (source.reading.unused_options for source in plan.sources)
    for option in first:
        if all(option in unused for unused in others):
            reason = "is only for PokerNow ledgers" if option == "--cents" else "names no column of a home-made sheet"
            raise RefusalError(f"{option} {reason}, so nothing was imported. Correct it or leave it out.")
