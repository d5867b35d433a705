"""A user's tracker: its rows as records, changing them, and saving it."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import openpyxl

from xlpoker.refusal import RefusalError
from xlpoker.templates import workbook_bytes
from xlpoker.tracker import limits, measures
from xlpoker.tracker.fields import (
    FORMAT_VERSION,
    HANDS,
    LOGS,
    SESSIONS,
    TEMPLATE_NAME,
    TRANSFERS,
    Hand,
    Log,
    Record,
    Rejected,
    Session,
    Transfer,
)
from xlpoker.tracker.workbook import disk, records, renewal, workings
from xlpoker.tracker.workbook.errors import CannotKeepError, explaining
from xlpoker.xlsx.cells import Cell, Value, text_of
from xlpoker.xlsx.copying import Copier
from xlpoker.xlsx.workbook import Workbook

_ANSWERS = "saved_answers"
_PIECE = 8000


def open_tracker(path: Path) -> "Tracker":
    """The tracker at `path`, brought up to the current format in memory, or an empty one that `save` will put there."""
    if not path.exists() and path.suffix.lower() != ".xlsx":
        raise RefusalError(f"A new tracker's name must end in .xlsx, and {path} doesn't.")
    with explaining(path):
        return Tracker(path, disk.read(path) if path.exists() else None)


def is_tracker(path: Path) -> bool:
    with suppress(Exception), zipfile.ZipFile(path) as archive:  # Whatever reads it next explains any damage.
        return f'"{SESSIONS.header_name}"'.encode() in archive.open("xl/workbook.xml").read(10_000_000)
    return False


def upgrade(path: Path) -> list[str]:
    """Give a tracker the current format, Dashboard and workings. Return the sentences that say what was done."""
    with disk.locked(path), explaining(path):
        done = Tracker(path, disk.read(path)).save(is_upgrade=True)
    return done or [f"{path} has the current format, version {FORMAT_VERSION}, and was left as it is."]


class Tracker:
    """`sessions`, `transfers` and `hands` are the user's rows as they were opened. A Tracker is saved once."""

    def __init__(self, path: Path, content: bytes | None) -> None:
        self.path, self._on_disk, self.is_new = path, content, content is None
        book = self._book = Workbook(content or workbook_bytes(TEMPLATE_NAME))
        limits.check_parts(len(book.package.parts), path, limits.MOST_PARTS)
        replaced = book.parts.get(book.title_of("tracker_version") or "")  # The workings, whose size doesn't matter.
        unpacked = sum(size for part, size in book.package.sizes.items() if part != replaced)
        limits.check_size(unpacked, f"Unpacked, {path}", limits.LARGEST_UNPACKED)
        self.version, edition = _version(book, path), _edition(book)
        self._logs, self._remarks = renewal.renewed_logs(book, self.version, edition)
        if self.is_new:
            self._remove_examples()
        self.currency = self._saved_currency = text_of(book.value("currency")).strip()
        self._saved_answers = "".join(text_of(cell.value)[1:-1] for cell in book.cells(_ANSWERS)) or "{}"
        self.answers: dict[str, Any] = json.loads(self._saved_answers)
        """Whatever later imports should remember, as JSON values."""
        self.unreadable: list[Rejected] = []
        self.unreadable_keys: set[str] = set()
        self._rows: dict[int, int] = {}
        self.sessions: list[Session] = []
        self.transfers: list[Transfer] = []
        self.hands: list[Hand] = []
        self._list_rows()
        self._written: dict[Log, dict[int, Record]] = {log: {} for log in LOGS}
        self._is_changed = self.is_new

    def _remove_examples(self) -> None:
        for sheet in self._logs.values():
            for row in range(sheet.top + 1, sheet.last_row + 1):
                sheet.write(row, dict.fromkeys(sheet.columns))
            sheet.last_row, sheet.first_new = sheet.top, sheet.top + 1
            sheet.end_table(sheet.top)
        self._book.write("currency", Cell())

    def _list_rows(self) -> None:
        lists: dict[Log, list[Any]] = {SESSIONS: self.sessions, TRANSFERS: self.transfers, HANDS: self.hands}
        values = workings.calculate(self._book, self._logs)
        for log, sheet in self._logs.items():
            for row, found in records.read_rows(sheet, values):
                if isinstance(found, str):
                    self.unreadable.append(Rejected(f"{self.path.name}, {sheet.sheet.title}", row, found))
                    self.unreadable_keys.update(filter(None, [text_of(sheet.row(row)["key"])]))
                else:
                    lists[log].append(found)
                    self._rows[id(found)] = row

    def value(self, name: str) -> Value:
        """What the file holds at a defined name."""
        with explaining(self.path):
            return self._book.value(name)

    def listed_rates(self) -> dict[str, float]:
        """Those on Settings. As in the workings, a currency that is listed twice has none."""
        codes = [text_of(cell.value).strip().upper() for cell in self._book.cells("rate_codes")]
        rates = zip(codes, (cell.value for cell in self._book.cells("rate_values")), strict=False)
        return {code: rate for code, rate in rates if codes.count(code) == 1 and isinstance(rate, float) and rate > 0}

    def add(self, new: Iterable[Record]) -> None:
        for record in new:
            if (log := records.log_of(record)) not in self._logs:
                raise CannotKeepError(f"{self.path} has lost its Hands sheet, so the hands have nowhere to go.")
            self._written[log][self._logs[log].append(records.cells_of(record, self._book.day_zero))] = record
            self._is_changed = True

    def change(self, old: Record, new: Record | None) -> None:
        """Put `new`, or nothing, in the place of one of the records that the tracker was opened with."""
        sheet, row = self._logs[records.log_of(old)], self._rows[id(old)]
        if new is not None and type(new) is type(old):
            sheet.write(row, records.changed_cells(old, new, self._book.day_zero))
            self._written[sheet.log][row] = new
        else:
            sheet.write(row, dict.fromkeys(sheet.columns))
            self.add([new] if new else [])
        self._is_changed = self._is_changed or new != old

    def put_sheets(self, workbook: openpyxl.Workbook, markers: Mapping[str, str]) -> None:
        """Copy in sheets of values. `markers` has a defined name for each, by which the one to replace is found."""
        workbook.save(content := io.BytesIO())
        with explaining(self.path):
            book, source = self._book, Workbook(content.getvalue())
            copier, before = Copier(source, book), str(book.title_of("total_profit"))
            copier.titles |= {title: book.title_of(name) or book.free_title(title) for title, name in markers.items()}
            renewal.check_names_are_free(book, source.names, copier.titles.values())
            for title, marker in markers.items():
                if workbook[title].sheet_state == "visible":
                    self._put_visible(copier, title, f"{marker} digest", before)
                    before = copier.titles[title]
                else:
                    copier.copy_sheet(title)
        self._is_changed = True

    def _put_visible(self, copier: Copier, title: str, remembered: str, after: str) -> None:
        """If the user has typed on it since its digest was `remembered`, it is set aside first."""
        book, own = self._book, copier.titles[title]
        is_new = own not in book.parts
        if not is_new and _digest(cells := book.sheet(own).cells()) != self.answers.get(remembered):
            self._remarks.append(renewal.set_aside(book, own, cells))
        copier.copy_sheet(title)
        if is_new:
            book.move_sheet(own, after)
        self.answers[remembered] = _digest(book.sheet(own).cells())

    @property
    def needs_room(self) -> bool:
        return workings.is_short_of_room(self._book, self._logs)

    def save(self, *, is_upgrade: bool = False, like: Path | None = None) -> list[str]:
        """Return the sentences to show the user, if anything was written. A new file is as private as `like`."""
        book, answers = self._book, json.dumps(self.answers, sort_keys=True)
        is_stale = bool(self._remarks) or book.value("tracker_revision") != measures.revision()
        is_due = (is_upgrade and is_stale) or self.needs_room
        if not (self._is_changed or is_due or answers != self._saved_answers):
            with suppress(RefusalError), disk.locked(self.path):
                pass  # It has cleared away what a killed import left.
            return []
        disk.check_writable(self.path)
        if any(part.startswith("_xmlsignatures/") for part in book.package.parts):
            raise CannotKeepError(f"{self.path} is digitally signed, and any change would void the signature.")
        with explaining(self.path):
            if answers != self._saved_answers:
                self._write_answers(answers)
            if self.currency and not self._saved_currency:
                book.write("currency", Cell(self.currency))
            content, remarks = self._content()
            backup = disk.replace(self.path, self._on_disk, content, like)
        done = f"Saved {self.path}. The file as it was is {backup}." if backup else f"Made the tracker {self.path}."
        return [done, *self._remarks, *remarks]

    def _write_answers(self, answers: str) -> None:
        """In pieces that fit a cell. The bars keep a space at either end from being dropped."""
        title = self._book.title_of(_ANSWERS) or self._book.free_title("Saved answers")
        self._book.put_sheet(title, is_hidden=True)
        for row, start in enumerate(range(0, len(answers), _PIECE), 1):
            self._book.sheet(title).edits[row][1] = Cell(f"|{answers[start : start + _PIECE]}|")
        self._book.define(_ANSWERS, title, "$A:$A")

    def _content(self) -> tuple[bytes, list[str]]:
        for sheet in self._logs.values():
            limits.check_rows(sheet.last_row - sheet.top, f"With the new rows, {sheet.sheet.title} of {self.path}")
        values = workings.calculate(self._book, self._logs, for_storing=True)
        for sheet in self._logs.values():
            sheet.finish(values)
        for log in SESSIONS, TRANSFERS:
            records.check_counted(self._logs[log], self._written[log], values)
        left = workings.write_workings(self._book, self._logs, values)
        content, remarks = self._book.saved(), []
        if left:
            sheets = ", ".join(sorted(left))
            remarks.append(
                f"Formulas on {sheets} will be calculated when you open the tracker. A preview shows them empty."
            )
        if any(part.startswith("xl/pivotTables/") for part in self._book.package.parts):
            remarks.append("Refresh your pivot tables to see the new rows in them.")
        if problems := values.get("problems"):
            remarks.append(f"The Dashboard says: {problems}")
        if values.get("filters_set"):
            remarks.append("A filter is set on the Dashboard, so it may leave new sessions out.")
        return content, remarks


def _digest(cells: Mapping[tuple[int, int], Cell]) -> int:
    """It shows whether the user has typed anything, whichever program saved the cells."""
    shown = [(at, f"{v:.9g}" if isinstance(v, float) else text_of(v).strip(), f) for at, (v, f, *_) in cells.items()]
    return zlib.crc32(ascii([each for each in shown if any(each[1:])]).encode())


def _edition(book: Workbook) -> str:
    """The About sheet says, unless it has been deleted."""
    if book.area("template_edition"):
        return "addin" if book.value("template_edition") == "addin" else "portable"
    return "addin" if any("EV_CALL" in cell.formula.upper() for cell in book.cells("hand_ev")) else "portable"


def _version(book: Workbook, path: Path) -> int:
    """It is on the About sheet, and on the workings for when that has been deleted."""
    names = [name for name in ("format_version", "tracker_version") if book.area(name)]
    if "tracker_version" not in names and (not names or book.value("template_name") != TEMPLATE_NAME):
        raise RefusalError(
            f"{path} is not an xlpoker session tracker, and was left as it is. To bring in its sessions, "
            "import it into a new file."
        )
    cell = book.cells(names[0])[0]
    written = (cell.formula or text_of(cell.value)).strip()
    if not written.isdecimal() or int(written) < 1:
        raise RefusalError(f"The format version on the About sheet of {path} has been changed. Put it back.")
    if int(written) > FORMAT_VERSION:
        raise RefusalError(
            f"{path} has format version {written}, from a newer xlpoker: this one knows versions up to "
            f"{FORMAT_VERSION}. The file was left as it is. Update xlpoker."
        )
    return int(written)
