"""Adds what is new in a player's files to their tracker. Every file is read before anything is written."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.garbage import collecting_seldom
from xlpoker.tracker.identity import Comparison, Record, compare, find_new_hands
from xlpoker.tracker.options import LONG_RUN_ROWS, Flag, Options
from xlpoker.tracker.questions import Choice, Question, choice
from xlpoker.tracker.schema import Hand, Rejected, Session, Transfer
from xlpoker.tracker.sources import Reading, read_file
from xlpoker.tracker.sources.rates import settle_rates
from xlpoker.tracker.workbook import CannotKeepError, Tracker, is_tracker, open_tracker

_SLOW_TO_OPEN_BYTES = 1_500_000
_SLOW_TO_SAVE_ROWS = LONG_RUN_ROWS // 2
_MOST_DATES_LISTED = 5
_CHANGE_NO_FIGURE = frozenset({"--player", "--sheet", "--encoding", "--exact-duplicates"})
_FIGURES = "date", "start", "kind", "profit", "buy_in", "rebuys", "cash_out", "expenses", "hours", "currency", "rate"


@dataclass(slots=True)
class Plan:
    tracker: Tracker
    currency: str
    can_ask: bool
    sources: list[tuple[Reading, Comparison]] = field(default_factory=list)
    sessions: list[Session] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)
    corrections: list[tuple[Record, Record]] = field(default_factory=list)
    """A row of the tracker, and what takes its place."""
    duplicates: int = 0
    unused_flags: list[Flag] = field(default_factory=list)

    @property
    def rejected(self) -> list[Rejected]:
        return [row for reading, _ in self.sources for row in reading.rejected]

    @property
    def is_all_rejected(self) -> bool:
        is_any = self.sessions or self.transfers or self.hands or self.duplicates or self.corrections
        return bool(self.rejected) and not is_any


@collecting_seldom()
def plan_import(files: Sequence[Path], into: Path, options: Options) -> Plan:
    if into.exists() and into.stat().st_size > _SLOW_TO_OPEN_BYTES:
        options.progress(f"Opening {into}")
    tracker = open_tracker(into)
    plan = Plan(tracker, _home_currency(tracker), options.can_ask)
    for path in files:
        try:
            _add_file(plan, path, replace(options, home_currency=plan.currency))
        except MemoryError:
            raise RefusalError(
                f"There isn't enough memory to read {path}, so nothing was imported. "
                "Close other programs, or split it into smaller files."
            ) from None
    used = {flag for reading, _ in plan.sources for flag in reading.used_flags}
    plan.unused_flags = [flag for flag in options.flags if flag not in used and flag.name != "--exact-duplicates"]
    for flag in plan.unused_flags:
        if flag.name == "--map":  # A misspelt heading would leave some other column to be counted.
            raise RefusalError(f"{flag} names no column that can be chosen, so nothing was imported. Correct it.")
    plan.sessions.sort(key=lambda session: (session.date, str(session.start or "")))
    plan.transfers.sort(key=lambda transfer: transfer.date)
    return plan


def _add_file(plan: Plan, path: Path, options: Options) -> None:
    tracker = plan.tracker
    readings = [_read_tracker(path, options)] if is_tracker(path) else read_file(path, options)
    sheets: list[list[Record]] = [[*_oldest_first(reading.sessions), *reading.transfers] for reading in readings]
    known: list[Record] = [*tracker.sessions, *tracker.transfers, *plan.sessions, *plan.transfers]
    comparisons = compare(sheets, known, path.name, exact=bool(options.given("--exact-duplicates")))
    for reading, found in zip(readings, comparisons, strict=True):
        corrections = _corrections(reading, found, tracker)
        _warn_of_doubts(reading, found)
        hands = find_new_hands(reading.hands, [*tracker.hands, *plan.hands])
        plan.sources.append((reading, found))
        plan.sessions += [row for row in found.new if isinstance(row, Session)]
        plan.transfers += [row for row in found.new if isinstance(row, Transfer)]
        plan.hands += hands
        plan.corrections += corrections
        plan.duplicates += found.duplicates - len(corrections) + len(reading.hands) - len(hands)
        plan.currency = plan.currency or reading.currency
        limits.check_rows(len(tracker.sessions) + len(plan.sessions), f"With {reading.name}, the tracker")


def _read_tracker(path: Path, options: Options) -> Reading:
    other = open_tracker(path)
    options = replace(options, home_currency=options.home_currency or other.currency)
    reading = Reading(str(path), "xlpoker session tracker", options, other.sessions, other.transfers, other.hands)
    reading.rejected = other.unreadable
    if options.given("--rate") or options.home_currency != other.currency:
        # There a row without a currency is in that tracker's home currency, and here it would be in this one's.
        reading.sessions = [replace(row, currency=row.currency or other.currency) for row in other.sessions]
        reading.transfers = [replace(row, currency=row.currency or other.currency) for row in other.transfers]
    settle_rates(reading)
    return reading


def _corrections(reading: Reading, found: Comparison, tracker: Tracker) -> list[tuple[Record, Record]]:
    """A flag that changes how a row is read also mends that row, if an earlier import went without the flag."""
    is_told = any(flag.name not in _CHANGE_NO_FIGURE for flag in reading.used_flags)
    wanted, others = (found.reread, found.changed) if is_told else ([], found.reread + found.changed)
    if others and reading.use("--correct"):
        wanted, others = wanted + others, []
    if found.rerated and reading.use("--correct"):
        wanted = wanted + found.rerated
    elif found.rerated and reading.options.given("--rate"):
        old, new = found.rerated[0]
        text = f"the tracker keeps {_name_rows([row for row, _ in found.rerated])} at a rate such as {old.rate:g}"
        ways = Choice("Keep the earlier rate"), choice(f"Change them to {new.rate:g}", "--correct")
        reading.doubt(Question(f"{reading.name}: {text}. Is that right?", ways))
    saved = set(map(id, [*tracker.sessions, *tracker.transfers])) if wanted else set()
    wanted = [(old, new) for old, new in wanted if id(old) in saved]
    if wanted:
        reading.remark(f"Corrected {_describe_changes(wanted)}.")
    if others:
        choices = [choice("Take the file's figures", "--correct"), Choice("Keep the tracker's")]
        choices += [choice("They are separate play: add them", "--exact-duplicates")] if found.changed else []
        reading.doubt(
            Question(f"{reading.name}: the tracker keeps {_describe_changes(others)}. Which is right?", tuple(choices))
        )
    return [(old, _corrected(old, new)) for old, new in wanted]


def _corrected(old: Record, new: Record) -> Record:
    """What the user wrote about a session stays."""
    if isinstance(old, Session) and isinstance(new, Session):
        return replace(old, **{name: getattr(new, name) for name in (*_FIGURES, "key")}, notes=old.notes or new.notes)
    return new


def _describe_changes(pairs: Sequence[tuple[Record, Record]]) -> str:
    before, after = (
        sum(row.profit * row.rate for row in rows if isinstance(row, Session)) for rows in zip(*pairs, strict=True)
    )
    return f"{_name_rows([new for _, new in pairs])} with a profit of {before:,.2f}, where the file gives {after:,.2f}"


def _warn_of_doubts(reading: Reading, found: Comparison) -> None:
    if found.doubtful:
        text = f"{reading.name}: took {_name_rows(found.doubtful)} to be in the tracker, with other details. Right?"
        reading.doubt(
            Question(text, (Choice("Yes, skip them"), choice("No, they are separate play", "--exact-duplicates")))
        )
    if found.repeated:
        reading.warn(
            f"Skipped {_name_rows(found.repeated)} that another file gave in just the same way. "
            "If it is separate play, add a Location column to this file and import it again."
        )
    if found.lookalikes:
        reading.warn(
            f"Counted as new {_name_rows(found.lookalikes)} much like an earlier row of that day. "
            "If one is a correction of the other, delete the wrong one in the tracker."
        )


def _name_rows(rows: Sequence[Record]) -> str:
    dates = sorted({str(row.date) for row in rows})
    more = " and others" if len(dates) > _MOST_DATES_LISTED else ""
    return f"{len(rows):,} row{'s' * (len(rows) > 1)} ({', '.join(dates[:_MOST_DATES_LISTED])}{more})"


@collecting_seldom()
def carry_out(plan: Plan, options: Options) -> list[str]:
    """Save the tracker, and return the sentences that say so."""
    tracker, count = plan.tracker, len(plan.sessions) + len(plan.transfers)
    if count and count + len(tracker.sessions) >= _SLOW_TO_SAVE_ROWS:
        options.progress(f"Adding {count:,} rows to {tracker.path} and recalculating it")
    try:
        return tracker.add(plan.sessions, plan.transfers, plan.currency, plan.hands, plan.corrections)
    except CannotKeepError as error:
        if not tracker.path.exists():
            raise
        raise RefusalError(f"{error}\n{tracker.path} is unchanged. {_set_aside(plan)}") from error


def _set_aside(plan: Plan) -> str:
    path = plan.tracker.path
    names = (f"{path.stem}-new-rows{f'-{n}' if n > 1 else ''}.xlsx" for n in itertools.count(1))
    aside = next(path.with_name(name) for name in names if not path.with_name(name).exists())
    try:
        open_tracker(aside).add(plan.sessions, plan.transfers, plan.currency, plan.hands)
    except RefusalError as error:
        return f"Nor could the new rows be saved apart: {error}"
    return f"The new rows are in {aside}: copy them across from there, or import again once this is put right."


def _home_currency(tracker: Tracker) -> str:
    """Its label, or else the one currency that its rows count one for one."""
    at_par = {session.currency for session in tracker.sessions if session.currency and session.rate == 1}
    return tracker.currency or (at_par.pop() if len(at_par) == 1 else "")


def _oldest_first(sessions: list[Session]) -> list[Session]:
    """So that a day's sessions keep their order when the file has the newest on top and gives no times."""
    dates = [session.date for session in sessions]
    is_newest_first = len(set(dates)) > 1 and dates == sorted(dates, reverse=True)
    return sessions[::-1] if is_newest_first else sessions
