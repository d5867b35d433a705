"""A user's tracker: its rows as records, adding more, and upgrading it."""

import dataclasses
import math
from collections.abc import Sequence
from pathlib import Path

from xlpoker.refusal import RefusalError
from xlpoker.templates.session_tracker.layout import BLANK, LOGS
from xlpoker.tracker.limits import check_rows
from xlpoker.tracker.schema import Rejected, Session, Transfer
from xlpoker.tracker.store import disk, versions
from xlpoker.tracker.store.errors import CannotKeepError
from xlpoker.tracker.store.formulas import Workings
from xlpoker.tracker.store.log import LogSheet
from xlpoker.tracker.store.recalculate import calculate_missing, recalculate
from xlpoker.tracker.store.references import Area
from xlpoker.tracker.store.rows import Rates, Record, UnreadableRowError, as_text, cells_of, read_record
from xlpoker.tracker.store.workbook import Workbook

_LONGEST_TEXT = 32_767


def open_tracker(path: Path) -> "Tracker":
    """The tracker at `path`, or a new, empty one that `add` will save there."""
    if path.exists():
        return Tracker(path, disk.read(path))
    if path.suffix.lower() != ".xlsx":
        raise RefusalError(f"A new tracker's name must end in .xlsx, and {path} doesn't.")
    return Tracker(path, None)


def upgrade(path: Path) -> list[str]:
    """Move a tracker to the current format, with room for all its rows. Return the sentences that say what was done."""
    tracker, current = Tracker(path, disk.read(path)), versions.current_version()
    if tracker.version < current:
        return [f"Upgraded {path} from format version {tracker.version} to {current}.", *tracker.save([], [])]
    if tracker.is_overfull():
        return [f"Made room in {path} for the rows past those prepared.", *tracker.save([], [])]
    return [f"{path} has the current format, version {current}, and was left as it is."]


class Tracker:
    """`sessions` and `transfers` are the user's rows, typed or imported. `unreadable` are those that aren't whole."""

    def __init__(self, path: Path, content: bytes | None) -> None:
        self.path, self._on_disk = path, content
        self.sessions: list[Session] = []
        self.transfers: list[Transfer] = []
        self.unreadable: list[Rejected] = []
        self._opened: tuple[Workbook, list[LogSheet]] | None = None
        self.version, self.currency = versions.current_version(), ""
        if content is not None:
            with versions.refusing_damage(path):
                workbook, logs = self._opened = self._open(content)
                self.currency = as_text(workbook.value("currency")).strip()
                self._read(logs)

    def _open(self, content: bytes) -> tuple[Workbook, list[LogSheet]]:
        workbook = Workbook(content)
        self.version = versions.bring_up_to_date(workbook, self.path)
        logs = [LogSheet(workbook, log) for log in LOGS]
        for log in logs:
            check_rows(len(log.rows()), f"The sheet {log.sheet.name} of {self.path}")
            log.sheet.check_well_formed()
        settings = [area.sheet for name in ("currency", "rate_values") if (area := workbook.area(name))]
        calculate_missing(workbook, _workings(workbook, logs), {*settings, *(log.sheet.name for log in logs)})
        return workbook, logs

    def _read(self, logs: Sequence[LogSheet]) -> None:
        rates = Rates(logs[0].workbook)
        for log in logs:
            for row in log.rows():
                try:
                    record = read_record(log, row, rates)
                except UnreadableRowError as reason:
                    self.unreadable.append(Rejected(f"{self.path.name}, {log.sheet.name}", row, str(reason)))
                    continue
                if isinstance(record, Session):
                    self.sessions.append(record)
                elif record:
                    self.transfers.append(record)

    def is_overfull(self) -> bool:
        """Whether a log has rows past those prepared. A save makes room, so only the file as opened can."""
        with versions.refusing_damage(self.path):
            return self._opened is not None and any(log.is_overfull() for log in self._opened[1])

    def add(self, sessions: Sequence[Session], transfers: Sequence[Transfer], currency: str = "") -> list[str]:
        """Save the tracker with these rows after its own, and return the sentences to show the user.

        `currency` labels the home currency of a new tracker. One that exists keeps its label.
        """
        if self._on_disk is None:
            self.currency = currency or _home_currency([*sessions, *transfers])
        if not sessions and not transfers and self._on_disk is not None:
            return []
        return self.save(sessions, transfers)

    def save(self, sessions: Sequence[Session], transfers: Sequence[Transfer]) -> list[str]:
        disk.check_writable(self.path)
        with versions.refusing_damage(self.path):
            # If this fails half-way, the next attempt must start again from the file.
            (workbook, logs), self._opened = self._opened or self._open(self._on_disk or BLANK.read_bytes()), None
            if any(part.startswith("_xmlsignatures/") for part in workbook.package.parts):
                raise CannotKeepError(f"{self.path} is digitally signed, and any change would void the signature.")
            if self._on_disk is None and self.currency:
                workbook.set_value("currency", self.currency)
            remarks = self._write(workbook, logs, [sessions, transfers])
            content = workbook.saved()
        backup = disk.replace(self.path, self._on_disk, content)
        self._on_disk = content
        self.sessions, self.transfers = [*self.sessions, *sessions], [*self.transfers, *transfers]
        done = f"Saved {self.path}. The file as it was is {backup}." if backup else f"Made the tracker {self.path}."
        if self.version < versions.current_version() and (sessions or transfers):
            remarks.append(f"It was upgraded from format version {self.version}.")
        return [done, *remarks]

    def _write(self, workbook: Workbook, logs: Sequence[LogSheet], batches: Sequence[Sequence[Record]]) -> list[str]:
        added: list[tuple[LogSheet, Sequence[Record], Area]] = []
        for log, records in zip(logs, batches, strict=True):
            if records:
                check_rows(len(log.rows()) + len(records), f"With the new rows, {log.sheet.name} of {self.path}")
                for record in records:
                    _check_fits(record)
                added.append((log, records, log.append([cells_of(record, workbook.day_zero) for record in records])))
            log.make_room()
            log.blank_spare_workings()
        left = recalculate(workbook, _workings(workbook, logs), [area for *_, area in added])
        for log, records, area in added:
            _check_reads_back(log, records, area.top)
        return _remarks(workbook, left)


def _workings(workbook: Workbook, logs: Sequence[LogSheet]) -> Workings:
    live_rows = {log.mirror.name: log.sheet.last_filled_row() for log in logs}

    def sheets_of(*names: str) -> frozenset[str]:
        return frozenset(area.sheet for name in names if (area := workbook.area(name)))

    readers = sheets_of("total_profit", "hands_summary", "settings_problem")
    return Workings(sheets_of("own_rows").union(live_rows), live_rows, readers)


def _home_currency(records: Sequence[Record]) -> str:
    labels = {record.currency for record in records if record.rate == 1 and record.currency}
    return labels.pop() if len(labels) == 1 else ""


def _check_fits(record: Record) -> None:
    for field in dataclasses.fields(record):
        value = getattr(record, field.name)
        is_too_long = isinstance(value, str) and len(value.encode("utf-16-le", "surrogatepass")) > 2 * _LONGEST_TEXT
        if is_too_long or (isinstance(value, float) and not math.isfinite(value)):
            raise CannotKeepError(f"The row of {record.date} has more in its {field.name} than a cell can hold.")


def _check_reads_back(log: LogSheet, records: Sequence[Record], top: int) -> None:
    rates = Rates(log.workbook)
    for row, record in enumerate(records, top):
        try:
            if read_record(log, row, rates) != record:
                raise UnreadableRowError("it would not read back the same")
        except UnreadableRowError as reason:
            raise CannotKeepError(f"The row of {record.date} can't be kept in {log.sheet.name}: {reason}.") from None


def _remarks(workbook: Workbook, left: Sequence[Area]) -> list[str]:
    remarks = []
    if left:
        places = [f"{area.sheet}!{area.cells()}" for area in left]
        remarks.append(
            f"Formulas at {', '.join(places[:3])}{' and elsewhere' * (len(places) > 3)} will be calculated when "
            "you open the tracker. A preview shows them empty."
        )
    if any(part.startswith("xl/pivotTables/") for part in workbook.package.parts):
        remarks.append("Refresh your pivot tables to see the new rows in them.")
    if problems := as_text(workbook.value("problems")).strip():
        remarks.append(f"The Dashboard says: {problems}")
    return remarks
