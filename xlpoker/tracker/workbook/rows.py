"""A row of cells as a record, and back. A row is counted exactly where the workbook's own formulas count it."""

import dataclasses
import datetime
import math
import re
import sys
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from openpyxl.utils.datetime import time_to_days

from xlpoker.tracker.layout import FIRST_DAY, HANDS, KINDS, LAST_DAY, REASONS, SESSIONS, Log
from xlpoker.tracker.limits import LONGEST_TEXT
from xlpoker.tracker.schema import Hand, Session, Transfer
from xlpoker.tracker.workbook.errors import CannotKeepError
from xlpoker.tracker.workbook.sheet import Error, Value
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet

Record = Session | Transfer | Hand

_BLANKS = None, "", " "
_DECIMALS = 9  # 0.3 - 0.1 is meant as 0.2.
_NUDGE = 1e-11
"""Added to hours that would otherwise be read as a time: a third of an hour is the same number as 8:00."""


class Entry(NamedTuple):
    """A row in use."""

    row: int
    record: Record | None
    """As much as could be read. None where there is no date to go by."""
    reason: str
    """Why it isn't counted, if it isn't."""
    is_example: bool
    has_date: bool
    hours_cell: float


def as_text(value: Value) -> str:
    if isinstance(value, str):
        return sys.intern(value)  # Places and games repeat on thousands of rows.
    return str(value).upper() if isinstance(value, bool) else f"{value:.15g}" if isinstance(value, float) else ""


def trimmed(text: str) -> str:
    return " ".join(filter(None, text.split(" ")))


def is_clock(hours: float) -> bool:
    return 0 < hours < 1 and round(hours * 1440, 9) % 1 == 0 and round(hours * 100, 9) % 1 > 0


def hours_cell(hours: float) -> float:
    return hours + _NUDGE * is_clock(hours)


def hours_between(start: Value, end: Value) -> float | None:
    return round(24 * ((end - start) % 1), 2) if isinstance(start, float) and isinstance(end, float) else None


def big_blind_of(stakes: str) -> float | None:
    match = re.match(r"[^/]*/ *[$€£]?(\d*\.?\d+)[$€£]?(?:[ /]|$)", stakes.replace("½", "1/2"))
    return float(match[1]) if match else None


class Reader:
    def __init__(self, spreadsheet: Spreadsheet, version: int) -> None:
        self._day_zero, self._takes_clock_hours = spreadsheet.day_zero.date(), version > 1
        codes = [as_text(cell.value).lower() for cell in spreadsheet.cells("rate_codes")]
        listed, counts = zip(codes, spreadsheet.cells("rate_values"), strict=False), Counter(codes)
        self._rates = {code: cell.value for code, cell in listed if counts[code] == 1 and isinstance(cell.value, float)}
        self._rates |= dict.fromkeys(["", trimmed(as_text(spreadsheet.value("currency"))).lower()], 1.0)

    def entry(self, log: Log, row: int, values: Mapping[str, Value], is_example: bool) -> Entry | None:
        """None for a row that isn't in use."""
        given = {field for field, value in values.items() if value not in _BLANKS}
        if given.isdisjoint(log.telling) if log.telling else not given - {"key"}:
            return None
        numbers = {field: value for field, value in values.items() if isinstance(value, float)}
        fields: dict[str, Any] = {
            field: numbers.get(field) for field in log.fields("time", "amount", "signed", "count")
        }
        fields |= {field: as_text(values.get(field)) for field in log.fields("text") if field != "example"}
        day = numbers.get("date", 0)
        is_dated = FIRST_DAY <= day <= min(LAST_DAY, (datetime.date.max - self._day_zero).days)
        fields["date"] = self._day_zero + datetime.timedelta(int(day)) if is_dated else None
        if log is HANDS:
            return Entry(row, Hand(**fields), "", is_example, is_dated, 0)
        if fields["rate"] is None:
            fields["rate"] = self._rates.get(trimmed(fields["currency"]).lower(), 0.0)
        kind = trimmed(fields.get("kind", "")).title() or KINDS[0]
        unreadable = given.intersection(("date", *log.fields("amount", "signed"))) - numbers.keys()
        faults = {
            "error": any(isinstance(values.get(field), Error) for field in ("kind", "currency", *unreadable)),
            "no date": "date" not in given,
            "bad date": not is_dated,
            "text": unreadable,
            "negative": min(numbers.get(field, 0) for field in log.fields("amount")) < 0,
            "no profit": log is SESSIONS and "profit" not in numbers and not {"buy_in", "cash_out"} <= numbers.keys(),
            "bad kind": kind not in KINDS,
            "no amount": log is not SESSIONS and "amount" not in numbers,
            "no rate": fields["rate"] <= 0,
        }
        reason = next((REASONS[fault] for fault, is_there in faults.items() if is_there), "")
        record: Record | None = None
        if is_dated:
            record = self._session(fields | {"kind": kind}, day) if log is SESSIONS else Transfer(**fields)
        return Entry(row, record, reason, is_example, "date" in numbers, numbers.get("hours", 0))

    def _session(self, fields: dict[str, Any], day: float) -> Session:
        start, end, hours = fields["start"], fields["end"], fields["hours"]
        if hours is None:
            fields["hours"] = hours_between(start, end)
        elif self._takes_clock_hours and is_clock(hours):
            fields["hours"] = round(hours * 1440) / 60
        elif hours > 0 and is_clock(hours - _NUDGE):
            fields["hours"] = round(hours * 1440) / 1440
        if fields["profit"] is None:
            fields["profit"] = _from_parts(fields)
        fields["start"] = _time_of_day(day if start is None and day % 1 else start)
        fields["end"], fields["stakes"] = _time_of_day(end), fields["stakes"].replace("½", "1/2")
        counts = {key: round(fields[key]) for key in ("finish", "entrants") if fields[key] is not None}
        return Session(**fields | counts)

    def values(self, record: Record) -> dict[str, Value]:
        """A value for each field that is given. A profit that follows from its parts is left to do so."""
        values = {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}
        for field, value in values.items():
            if isinstance(value, datetime.time):
                values[field] = time_to_days(value)
            elif isinstance(value, datetime.date):
                values[field] = float((value - self._day_zero).days)
            elif isinstance(value, int):
                values[field] = float(value)
            is_too_long = isinstance(value, str) and len(value.encode("utf-16-le", "surrogatepass")) > 2 * LONGEST_TEXT
            if is_too_long or (isinstance(value, float) and not math.isfinite(value)):
                raise CannotKeepError(f"The row of {record.date} has more in its {field} than a cell can hold.")
        if values.get("rate") == 1 and not values["currency"]:
            values["rate"] = None
        if isinstance(record, Session):
            if None not in (record.buy_in, record.cash_out) and _from_parts(values) == record.profit:
                values["profit"] = None
            values["hours"] = values["hours"] and hours_cell(values["hours"])
        return {field: value for field, value in values.items() if value not in (None, "")}


def _from_parts(fields: Mapping[str, Any]) -> float:
    gained, spent = ("cash_out", "rakeback"), ("buy_in", "rebuys", "expenses")
    return round(float(sum(fields[key] or 0 for key in gained) - sum(fields[key] or 0 for key in spent)), _DECIMALS)


def _time_of_day(days: float | None) -> datetime.time | None:
    if days is None:
        return None
    # A number that also holds a date, saved to 15 digits, is good only to the millisecond.
    seconds = round(days % 1 * 86_400, 3 if days >= 1 else 6)
    return (datetime.datetime.min + datetime.timedelta(seconds=seconds)).time()
