"""A user's tracker: its rows as records, adding more, and upgrading it."""

import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from xlpoker.refusal import RefusalError
from xlpoker.templates import workbook_bytes
from xlpoker.tracker.layout import HANDS, LOGS, NAME, SESSIONS, TRANSFERS, Log
from xlpoker.tracker.limits import check_archive, check_rows
from xlpoker.tracker.schema import FORMAT_VERSION, Hand, Rejected, Session, Transfer
from xlpoker.tracker.workbook import disk, renewal
from xlpoker.tracker.workbook.errors import CannotKeepError, explaining
from xlpoker.tracker.workbook.log_renewal import missing_fields
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.tracker.workbook.results import refresh
from xlpoker.tracker.workbook.rows import Record, as_text
from xlpoker.tracker.workbook.sheet import Cell
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet

_RECORDS: dict[Log, type] = {SESSIONS: Session, TRANSFERS: Transfer, HANDS: Hand}


def open_tracker(path: Path) -> "Tracker":
    """The tracker at `path`, in any format, or a new, empty one that `add` will save there."""
    if not path.exists() and path.suffix.lower() != ".xlsx":
        raise RefusalError(f"A new tracker's name must end in .xlsx, and {path} doesn't.")
    with explaining(path):
        return Tracker(path, disk.read(path) if path.exists() else None)


def is_tracker(path: Path) -> bool:
    if not path.is_file() or not zipfile.is_zipfile(path):
        return False
    check_archive(path)
    with suppress(Exception), zipfile.ZipFile(path) as archive:  # Whatever reads it next explains any damage.
        return f'"{SESSIONS.header_name}"'.encode() in archive.read("xl/workbook.xml")
    return False


def upgrade(path: Path) -> list[str]:
    """Give a tracker the current format, Dashboard and workings. Return the sentences that say what was done."""
    with explaining(path):
        return Tracker(path, disk.read(path)).upgrade()


class Tracker:
    """`sessions`, `transfers` and `hands` are the user's rows. `unreadable` are those that can't be counted."""

    def __init__(self, path: Path, content: bytes | None) -> None:
        self.path, self._on_disk = path, content
        self.sessions: list[Session] = []
        self.transfers: list[Transfer] = []
        self.hands: list[Hand] = []
        self.unreadable: list[Rejected] = []
        self.version, self.currency = FORMAT_VERSION, ""
        self._logs: dict[Log, LogSheet] = {}
        if content is not None:
            self._open(content)
            self.currency = as_text(self._spreadsheet.value("currency")).strip()
            self._list_rows(self._logs)

    def _open(self, content: bytes) -> None:
        spreadsheet = self._spreadsheet = Spreadsheet(content)
        self.version, self._edition = _version(spreadsheet, self.path), _edition(spreadsheet)
        # Nothing else depends on Hands, so the user may have deleted that sheet.
        present = [log for log in LOGS if log is not HANDS or spreadsheet.area("hand_pot")]
        self._logs = {log: LogSheet(spreadsheet, log, self.version, self._edition) for log in present}
        for log in self._logs.values():
            check_rows(len(log.entries), f"The sheet {log.sheet.name} of {self.path}")

    def _list_rows(self, logs: dict[Log, LogSheet]) -> None:
        records: dict[Log, list[Any]] = {log: [] for log in LOGS}
        self.unreadable = []
        for log, sheet in logs.items():
            for entry in sheet.entries:
                if entry.reason and not entry.is_example:
                    self.unreadable.append(Rejected(f"{self.path.name}, {sheet.sheet.name}", entry.row, entry.reason))
                elif not entry.is_example:
                    records[log].append(entry.record)
        self.sessions, self.transfers, self.hands = records[SESSIONS], records[TRANSFERS], records[HANDS]

    def add(
        self,
        sessions: Sequence[Session],
        transfers: Sequence[Transfer],
        currency: str = "",
        hands: Sequence[Hand] = (),
        corrections: Sequence[tuple[Record, Record]] = (),
    ) -> list[str]:
        """Save the tracker with these rows after its own, and return the sentences to show the user.

        `currency` labels the home currency of a new tracker. One that exists keeps its label. Each of `corrections`
        is one of the tracker's records, and the one to write in its place.
        """
        if self._on_disk is None:
            rows: list[Session | Transfer] = [*sessions, *transfers]
            at_par = {row.currency for row in rows if row.rate == 1 and row.currency}
            self.currency = currency or (at_par.pop() if len(at_par) == 1 else "")
        elif not (sessions or transfers or hands or corrections):
            disk.tidy(self.path)
            return []
        with explaining(self.path):
            return self._save({SESSIONS: sessions, TRANSFERS: transfers, HANDS: hands}, corrections, is_renewing=False)

    def upgrade(self) -> list[str]:
        if self.version == FORMAT_VERSION and renewal.is_current(self._spreadsheet, self._logs, self._edition):
            return [f"{self.path} has the current format, version {FORMAT_VERSION}, and was left as it is."]
        return self._save({}, (), is_renewing=True)

    def _save(
        self, new: dict[Log, Sequence[Record]], corrections: Sequence[tuple[Record, Record]], is_renewing: bool
    ) -> list[str]:
        disk.check_writable(self.path)
        if not self._logs:
            self._open(self._on_disk or workbook_bytes(NAME))
        # If this fails half-way, the next attempt must start again from the file.
        spreadsheet, logs, self._logs = self._spreadsheet, self._logs, {}
        if any(part.startswith("_xmlsignatures/") for part in spreadsheet.package.parts):
            raise CannotKeepError(f"{self.path} is digitally signed, and any change would void the signature.")
        if new.get(HANDS) and HANDS not in logs:
            raise CannotKeepError(f"{self.path} has lost its Hands sheet, so the hands have nowhere to go.")
        remarks = []
        rows = {entry.record: entry.row for sheet in logs.values() for entry in sheet.entries if corrections}
        if self._on_disk is None:
            _blank(spreadsheet, logs, self.currency)
        elif is_renewing := is_renewing or any(map(missing_fields, logs.values())):
            remarks = renewal.renew(spreadsheet, logs, self.version, self._edition)
            logs = {log: LogSheet(spreadsheet, log, FORMAT_VERSION, self._edition) for log in logs}
        for log, sheet in logs.items():
            # A correction can make a transfer of a session, which then leaves one log for the other.
            changes = [(old, one if isinstance(one, _RECORDS[log]) else None) for old, one in corrections]
            sheet.correct({rows[old]: one for old, one in changes if isinstance(old, _RECORDS[log])})
            records = [*new.get(log, ()), *(one for old, one in changes if one and type(one) is not type(old))]
            check_rows(len(sheet.entries) + len(records), f"With the new rows, {sheet.sheet.name} of {self.path}")
            sheet.add(records)
        remarks += refresh(spreadsheet, logs, is_renewing=is_renewing)
        content = spreadsheet.saved()
        backup = disk.replace(self.path, self._on_disk, content)
        self._on_disk, self.version = content, FORMAT_VERSION
        self._list_rows(logs)
        done = f"Saved {self.path}. The file as it was is {backup}." if backup else f"Made the tracker {self.path}."
        return [done, *remarks]


def _blank(template: Spreadsheet, logs: dict[Log, LogSheet], currency: str) -> None:
    for sheet in logs.values():
        sheet.correct({entry.row: None for entry in sheet.entries})
        sheet.first_free_row = sheet.top + 1
    if area := template.area("currency"):
        template.sheet(area.sheet).write(area.top, {area.left: Cell(currency or None)})
    template.store("hands_summary", [["EV given up 0.00, luck 0.00"]])


def _edition(spreadsheet: Spreadsheet) -> str:
    """The About sheet says, unless it has been deleted."""
    calls_by_name = any("BANKROLL_RUIN" in cell.formula.upper() for cell in spreadsheet.cells("all_ruin"))
    return "addin" if calls_by_name or spreadsheet.value("template_edition") == "addin" else "portable"


def _version(spreadsheet: Spreadsheet, path: Path) -> int:
    """It is on the About sheet, and on a hidden one for when that has been deleted."""
    names = [name for name in ("format_version", "tracker_version") if spreadsheet.area(name)]
    if "tracker_version" not in names and (not names or spreadsheet.value("template_name") != NAME):
        raise RefusalError(
            f"{path} is not an xlpoker session tracker, and was left as it is. To bring in its sessions, "
            "import it into a new file."
        )
    written = as_text(spreadsheet.value(names[0])).strip()
    if not written.isdecimal() or int(written) < 1:
        raise RefusalError(f"The format version on the About sheet of {path} has been changed. Put it back.")
    if int(written) > FORMAT_VERSION:
        raise RefusalError(
            f"{path} has format version {written}, from a newer xlpoker: this one knows versions up to "
            f"{FORMAT_VERSION}. The file was left as it is. Update xlpoker."
        )
    return int(written)
