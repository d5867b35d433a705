"""A row of cells as a record, and back. A row counts where the workings' own formulas count it."""

import datetime
import math
from collections.abc import Iterator, Mapping
from typing import Any

from openpyxl.utils.datetime import time_to_days

from xlpoker.tracker.fields import EXAMPLE, HANDS, KINDS, LOGS, SESSIONS, Log, Record, Session, profit_of
from xlpoker.tracker.limits import LONGEST_TEXT
from xlpoker.tracker.row_measures import COUNTED, FIRST_DAY, LAST_DAY, REASONS, STATES
from xlpoker.tracker.workbook.errors import CannotKeepError
from xlpoker.tracker.workbook.log_sheet import UNCALCULATED, LogSheet
from xlpoker.xlsx.cells import Value, text_of
from xlpoker.xlsx.model import Calculation

_NO_VALUE = "it has a formula without a value; open the tracker in a spreadsheet program and save it"
_REASON_OF = {float(STATES[fault]): reason for fault, reason in REASONS.items()}
_FOLLOWING = {
    "big_blind": {"stakes"},
    "rate": {"currency"},
    "hours": {"start", "end"},
    "duration": {"hours", "start", "end"},
}
"""The cells that may have been left to follow from others, and so are written whenever those are."""


def log_of(record: Record) -> Log:
    return next(log for log in LOGS if isinstance(record, log.record))


def read_rows(sheet: LogSheet, workings: Calculation) -> Iterator[tuple[int, Record | str]]:
    """The user's rows, each as a record or as the reason why it can't be counted."""
    log, day_zero = sheet.log, sheet.book.day_zero.date()
    for i, number in enumerate(range(sheet.top + 1, sheet.last_row + 1)):
        cells = sheet.row(number)
        state = COUNTED if log is HANDS else abs(workings[f"{log.noun}s.state"][i])
        if not state or text_of(cells.get("example")).lower() == EXAMPLE:
            continue
        if state != COUNTED:
            yield number, _NO_VALUE if UNCALCULATED in cells.values() else _REASON_OF[state]
            continue
        fields = {name: _typed(field.holds, cells[name], day_zero) for name, field in log.fields.items()}
        if log is HANDS:
            if all(value in (None, "") for name, value in fields.items() if name != "key"):
                continue
        else:
            fields["rate"] = workings[f"{log.noun}s.rate"][i]
        if log is SESSIONS:
            fields |= _worked_out(fields, cells["date"], workings, i)
        yield number, log.record(**fields) if fields["date"] or log is HANDS else REASONS["bad date"]


def _typed(holds: str, value: Value, day_zero: datetime.date) -> Any:
    if holds == "text":
        return text_of(value)
    if not isinstance(value, float):
        return None
    if holds == "date":
        is_a_day = FIRST_DAY <= value <= min(LAST_DAY, (datetime.date.max - day_zero).days)
        return day_zero + datetime.timedelta(int(value)) if is_a_day else None
    return _time_of_day(value) if holds == "time" else round(value) if holds == "count" else value


def _worked_out(fields: Mapping[str, Any], day: Any, workings: Calculation, i: int) -> dict[str, Any]:
    played = workings["sessions.played"][i]
    return {
        "start": _time_of_day(day) if fields["start"] is None and day % 1 else fields["start"],
        "kind": list(KINDS)[int(workings["sessions.kind"][i]) - 1],
        "stakes": fields["stakes"].replace("½", "1/2"),
        "big_blind": max(0.0, workings["sessions.blind"][i]) or fields["big_blind"],
        "profit": profit_of(fields) if fields["profit"] is None else fields["profit"],
        "hours": played if played > 0 or fields["hours"] == 0 else None,
        "online": fields["online"].strip().title(),
    }


def _time_of_day(days: float) -> datetime.time:
    # A number that also holds a date, saved to 15 digits, is good only to the millisecond.
    seconds = round(days % 1 * 86_400, 3 if days >= 1 else 6)
    return (datetime.datetime.min + datetime.timedelta(seconds=seconds)).time()


def cells_of(record: Record, day_zero: datetime.datetime) -> dict[str, Value]:
    """Those that aren't empty. A profit that follows from its parts is left to do so."""
    cells: dict[str, Any] = {}
    for name, field in log_of(record).fields.items():
        if (value := getattr(record, name)) is None or value == "":
            continue
        if field.holds == "text":
            cells[name], fits = value, len(value.encode("utf-16-le", "surrogatepass")) <= 2 * LONGEST_TEXT
        else:
            days = (value - day_zero.date()).days if field.holds == "date" else value
            cells[name] = float(time_to_days(value) if field.holds == "time" else days)
            fits = math.isfinite(cells[name])
        if not fits:
            raise CannotKeepError(f"The row of {record.date} has more in its {name} than a cell can hold.")
    if cells.get("rate") == 1 and "currency" not in cells:
        del cells["rate"]
    if isinstance(record, Session):
        if None not in (record.buy_in, record.cash_out) and profit_of(cells) == record.profit:
            del cells["profit"]
        cells["duration"] = duration_for(record.hours)
    return cells


def duration_for(hours: float | None) -> float | None:
    """What Duration must hold, where Hours alone could be taken for a time."""
    return hours / 24 if hours and 0 < hours < 2 else None


def changed_cells(old: Record, new: Record, day_zero: datetime.datetime) -> dict[str, Value]:
    """The others stay as the user has them, with any formula."""
    changed = {name for name in log_of(new).fields if getattr(old, name) != getattr(new, name)}
    changed |= {name for name, others in _FOLLOWING.items() if changed & others}
    if any(log_of(new).fields[name].sign or name == "entries" for name in changed & log_of(new).fields.keys()):
        changed.add("profit")
    cells = cells_of(new, day_zero)
    return {name: cells.get(name) for name in changed & log_of(new).columns.keys()}


def check_counted(sheet: LogSheet, written: Mapping[int, Record], workings: Calculation) -> None:
    states = workings.get(f"{sheet.log.noun}s.state")
    for row, record in written.items():
        if states and (reason := _REASON_OF.get(states[row - sheet.top - 1])):
            raise CannotKeepError(f"The row of {record.date} can't be kept in {sheet.sheet.title}: {reason}.")
