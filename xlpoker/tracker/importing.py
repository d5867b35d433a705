"""Adds what is new in a player's files to their tracker. Every question is answered before anything is written."""

from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from operator import or_
from pathlib import Path
from typing import TypeAlias, TypeVar

from xlpoker.files import unused
from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits, saved, sources
from xlpoker.tracker.fields import Hand, Record, Rejected, Session, Transfer
from xlpoker.tracker.hands.importing import HandsImport, remembered_folders
from xlpoker.tracker.inputs import Input, find_inputs
from xlpoker.tracker.ledger import Ledger, Rows, find_new_hands
from xlpoker.tracker.options import Options, Progress, Question, QuestionError
from xlpoker.tracker.sources import files
from xlpoker.tracker.sources.cells import RawSheet, list_some
from xlpoker.tracker.sources.rates import UNNAMED, settle_rates
from xlpoker.tracker.sources.table import Reading
from xlpoker.tracker.workbook import CannotKeepError, Tracker, is_tracker, open_tracker

_Result = TypeVar("_Result")
_Asking: TypeAlias = Generator[Question | Reading, Options, _Result]
TABLE_SUFFIXES = ".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".htm", ".html"


@dataclass(slots=True)
class Plan:
    into: Path
    tracker: Tracker
    """It may have been read from a copy of `into`."""
    currency: str
    readings: list[Reading] = field(default_factory=list)
    sessions: list[Session] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)
    corrections: list[tuple[Record, Record | None]] = field(default_factory=list)
    """A row of the tracker, and what takes its place."""
    duplicates: int = 0
    rejected: list[Rejected] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    assumed: list[Question] = field(default_factory=list)
    """Those that nobody could be asked, and whose defaults were taken."""
    used: list[Options] = field(default_factory=list)
    """Each option that had something to act on."""
    histories: HandsImport | None = None

    @property
    def is_empty(self) -> bool:
        has_hands = self.histories and not self.histories.is_empty
        has_rows = self.sessions or self.transfers or self.hands or self.corrections
        return not (has_rows or has_hands or self.tracker.needs_room)


class Import:
    """Call `advance` until it gives the plan, and pass it the answer to whatever else it gives.

    Without `paths` it is an update: it reads the hand histories in the folders that the tracker remembers.
    """

    def __init__(self, paths: Sequence[Path], into: Path, options: Options, *, can_ask: bool, copy: Path | None = None):
        self._paths, self._into, self._options, self._can_ask = paths, into, options, can_ask
        self._progress: Progress = lambda *_: None
        self.answers: dict[str, Options] = defaultdict(Options)
        """By the name of the file or sheet that they are about."""
        self._steps = self._make_plan(copy or into)

    def advance(self, answer: Options | None, progress: Progress) -> Question | Reading | Plan:
        """A reading is given to be looked over, and any answer to it has its table read again."""
        self._progress = progress
        try:
            return self._steps.send(answer)  # type: ignore[arg-type]
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        except MemoryError:
            raise RefusalError("There isn't enough memory, so nothing was imported. Import less at a time.") from None

    def _report(self, text: str, share: float) -> None:
        self._progress(text, share)

    def _settle(self, name: str, attempt: Callable[[Options], _Result]) -> _Asking[_Result]:
        assumed = Options(listed_rates=self._listed_rates)
        while True:
            try:
                return attempt(assumed | self._options | self.answers[name])
            except QuestionError as error:
                question = error.question
            if question.default and not self._can_ask:
                assumed |= question.default
                self._plan.assumed.append(question)
            else:
                self.answers[name] |= yield question

    def _make_plan(self, source: Path) -> _Asking[Plan]:
        self._progress(f"Opening {self._into}", 0)
        tracker = open_tracker(source)
        plan = self._plan = Plan(self._into, tracker, tracker.currency or _currency_at_par(tracker))
        self._listed_rates = tracker.listed_rates()
        self._saved: saved.Saved = dict(tracker.answers.get("sources", {}))
        before: list[Session | Transfer] = [*tracker.sessions, *tracker.transfers]
        ledger = self._ledger = Ledger(before, tracker.unreadable_keys, remembers=self._can_ask)
        hands, others = HandsImport(tracker, self._into, self._report), []
        for found in find_inputs(self._paths or remembered_folders(tracker, plan.warnings)):
            self._progress(f"Looking at {found.name}", 0)
            if not hands.takes(found) and self._paths and not (yield from self._add(found)):
                others.append(found.name)
        if tracker.needs_room:
            plan.remarks.append("The Dashboard gets room for more rows.")
        if hands.inputs:
            yield from self._add_hands(hands)
        if others:
            plan.remarks.append(f"Left out {len(others):,} of the files, which hold no results: {list_some(others)}.")
        added = list(filter(None, ledger.rows[len(before) :]))
        added.sort(key=lambda row: (row.date, str(getattr(row, "start", ""))))
        plan.sessions = [row for row in added if isinstance(row, Session)]
        plan.transfers = [row for row in added if isinstance(row, Transfer)]
        plan.corrections += [(old, now) for old, now in zip(before, ledger.rows, strict=False) if now is not old]
        plan.duplicates += ledger.duplicates
        plan.remarks += ledger.remarks
        plan.warnings += ledger.warnings
        tracker.answers |= {"sources": self._saved} if self._saved else {}
        return plan

    def _add_hands(self, hands: HandsImport) -> _Asking[None]:
        plan, rows = self._plan, self._ledger.rows
        yield from hands.plan(self._paths, [row for row in rows if isinstance(row, Session)], self._home, self._settle)
        changed = {id(old): new for old, new in hands.changes.changed}
        rows[:] = [*(changed.get(id(row), row) for row in rows), *hands.changes.added]
        plan.histories, plan.currency = hands, plan.currency or hands.prices.home
        plan.remarks += hands.remarks
        plan.warnings += hands.warnings
        plan.used += hands.used

    @property
    def _home(self) -> str:
        return self._plan.currency or UNNAMED * bool(self._ledger.rows)

    def _add(self, found: Input) -> _Asking[bool]:
        """False of a file in a folder that holds no results."""
        try:
            readings = yield from self._read(found)
        except files.NoTableError:
            if found.is_named:
                raise
            return False
        plan, name = self._plan, found.name
        records = [record for reading in readings for record in _oldest_first(reading.records)]
        hands = [record for record in records if isinstance(record, Hand)]
        rows = Rows(
            name,
            [record for record in records if not isinstance(record, Hand)],
            has_ids=any(reading.has_ids for reading in readings),
            is_whole=not any(reading.rejected for reading in readings),
            has_other_players=any(reading.used.players for reading in readings),
            left_out=set().union(*(reading.left_out for reading in readings)),
        )
        told = reduce(or_, (self.answers[reading.name] for reading in readings), Options())
        yield from self._settle(name, lambda options: self._ledger.merge(rows, told | options))
        plan.hands += (new_hands := find_new_hands(hands, [*plan.tracker.hands, *plan.hands]))
        plan.duplicates += len(hands) - len(new_hands)
        plan.used += [one for reading in readings for one in reading.used.one_by_one()]
        plan.readings += readings
        plan.rejected += [row for reading in readings for row in reading.rejected]
        plan.warnings += [f"{reading.name}: {warning}" for reading in readings for warning in reading.warnings]
        limits.check_rows(len(self._ledger.rows) - len(plan.tracker.transfers), f"With {name}, the tracker")
        return bool(readings)

    def _read(self, found: Input) -> _Asking[list[Reading]]:
        readings = []
        if not found.member and is_tracker(found.path):
            if found.is_named:  # In a folder, it is most likely this one or a backup.
                readings.append((yield from self._settle(found.name, partial(self._read_tracker, found.path))))
        elif found.is_named or found.name.lower().endswith(TABLE_SUFFIXES):
            load = partial(sources.load_sheets, found, self._saved, self._report)
            sheets, used = yield from self._settle(found.name, load)
            self._plan.used += used.one_by_one()
            for sheet in sheets:
                readings.append((yield from self._read_table(sheet)))
        return readings

    def _read_table(self, sheet: RawSheet) -> _Asking[Reading]:
        def read(options: Options) -> Reading:
            return sources.read_table(sheet, options, self._saved, self._home, self._report)

        while True:
            reading = yield from self._settle(sheet.name, read)
            is_seen = any(other.topics[:1] == reading.topics[:1] for other in self._plan.readings)
            if is_seen or not (changes := (yield reading)).said():
                break
            self.answers[sheet.name] |= changes
            if changes.afresh:
                self._saved = {topic: said for topic, said in self._saved.items() if topic not in reading.topics}
                del self.answers[sheet.name]
        reading.close()
        said = (self._options | self.answers[sheet.name]).one_by_one()
        used = [one for one in reading.used.one_by_one() if one in said]
        saved.remember(self._saved, reading.topics, reduce(or_, used, Options()))
        self._plan.currency = reading.currency * (reading.currency != UNNAMED)
        return reading

    def _read_tracker(self, path: Path, options: Options) -> Reading:
        other = open_tracker(path)
        rows: list[Session | Transfer] = [*other.sessions, *other.transfers]
        if options.rates or self._plan.currency not in ("", other.currency):
            # There a row without a currency is in that tracker's home currency, and here it would be in this one's.
            rows = [replace(row, currency=row.currency or other.currency) for row in rows]
        reading = Reading(str(path), "xlpoker session tracker", [*rows, *other.hands], other.unreadable, is_ours=True)
        settle_rates(reading, options, self._home or other.currency, in_a_column=True)
        self._plan.currency = reading.currency * (reading.currency != UNNAMED)
        return reading


def carry_out(plan: Plan) -> list[str]:
    """Save the tracker, and return the sentences that say so."""
    tracker = plan.tracker
    new: list[Record] = [*plan.sessions, *plan.transfers, *plan.hands]
    tracker.currency = tracker.currency or plan.currency
    try:
        for old, record in plan.corrections:
            tracker.change(old, record)
        tracker.add(new)
        if not plan.histories:
            return tracker.save()
        advice = ["See the Play sheet for your graph and statistics."] if plan.histories.added else []
        return plan.histories.save() + advice
    except CannotKeepError as error:
        if tracker.is_new or not new:
            raise
        aside = open_tracker(unused(plan.into.with_name(f"{plan.into.stem}-new-rows.xlsx")))
        aside.currency = plan.currency
        aside.add(new)
        aside.save(like=plan.into)
        raise RefusalError(
            f"{error}\nIt is unchanged. The new rows are in {aside.path}, to be copied across."
        ) from error


def _currency_at_par(tracker: Tracker) -> str:
    at_par = {session.currency for session in tracker.sessions if session.currency and session.rate == 1}
    return at_par.pop() if len(at_par) == 1 else ""


def _oldest_first(records: list[Record]) -> list[Record]:
    """So that a day's sessions keep their order when the file has the newest on top and gives no times."""
    dates = [record.date for record in records if isinstance(record, Session)]
    return records[::-1] if len(set(dates)) > 1 and dates == sorted(dates, reverse=True) else records
