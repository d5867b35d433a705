"""A row of cells as a record, and back. A row is a record exactly where the workbook's own formulas count it."""

import dataclasses
import datetime
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from xlpoker.templates.session_tracker.layout import EXAMPLE, FIRST_DAY, KINDS, LAST_DAY, SESSIONS
from xlpoker.tracker.schema import Session, Transfer
from xlpoker.tracker.store.cells import Error, Value, day_number
from xlpoker.tracker.store.log import LogSheet
from xlpoker.tracker.store.workbook import Workbook

Record = Session | Transfer

_TELLING = "buy_in", "cash_out", "profit", "hours", "amount"
_DECIMALS = 9  # 0.3 - 0.1 is meant as 0.2.


class UnreadableRowError(Exception):
    """The text says why."""


def as_text(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    return value if isinstance(value, str) else ""


def _key(label: Value) -> str:
    return " ".join(filter(None, as_text(label).split(" "))).lower()


class Rates:
    """The exchange rates in Settings."""

    def __init__(self, workbook: Workbook) -> None:
        self._home = _key(workbook.value("currency"))
        self._listed: dict[str, list[Value]] = defaultdict(list)
        codes, values = workbook.area("rate_codes"), workbook.area("rate_values")
        if codes and values:
            sheet = workbook.sheet(codes.sheet)
            for row in sheet.rows(codes.bottom):
                if row >= codes.top:
                    rate = workbook.sheet(values.sheet).value(values.top + row - codes.top, values.left)
                    self._listed[as_text(sheet.value(row, codes.left)).lower()].append(rate)

    def of(self, currency: str) -> float:
        """0 where there is none."""
        if _key(currency) in ("", self._home):
            return 1.0
        match self._listed.get(_key(currency)):
            case [float(rate)]:
                return rate
        return 0.0


def read_record(log: LogSheet, row: int, rates: Rates) -> Record | None:
    """None for an empty row or an example."""
    values, formulas = log.values(row), log.formula_fields(row)
    if as_text(values.get("example")).lower() == EXAMPLE:
        return None
    if values["date"] is None and "date" not in formulas:
        if all(_is_blank(values.get(field)) for field in _TELLING):
            return None
        raise UnreadableRowError("it has no date")
    fields: dict[str, Any] = {}
    for field, header, holds in log.log.columns:
        if field == "example":
            continue
        value = values[field]
        if formulas.get(field) and field != "notes":
            raise UnreadableRowError(f"its {header} is a formula without a value; open the tracker and save it")
        if isinstance(value, Error) and field != "notes":
            raise UnreadableRowError(f"its {header} is the error {value.code}")
        fields[field] = as_text(value) if holds == "text" else _number(value, header, holds)
    day = fields["date"]
    if day is None or not FIRST_DAY <= day <= LAST_DAY - (log.workbook.day_zero.year > 1900) * 1462:
        raise UnreadableRowError("its Date is not a date")
    fields["date"] = log.workbook.day_zero + datetime.timedelta(days=int(day))
    if fields["rate"] is None:
        fields["rate"] = rates.of(fields["currency"])
    if fields["rate"] <= 0:
        raise UnreadableRowError("it has no exchange rate, in the row or in Settings")
    if log.log is SESSIONS:
        return _session(fields, day, "profit" in formulas)
    if fields["amount"] is None:
        raise UnreadableRowError("it has no amount")
    return Transfer(**fields)


def _is_blank(value: Value) -> bool:
    return value is None or (isinstance(value, str) and not value.strip(" "))


def _number(value: Value, header: str, holds: str) -> float | None:
    if _is_blank(value):
        return None
    if not isinstance(value, float):
        wanted = f"a {holds}" if holds in ("date", "time") else "a number"
        raise UnreadableRowError(f'its {header} is the text "{as_text(value)[:40]}", not {wanted}')
    if value < 0 and holds in ("amount", "count"):
        raise UnreadableRowError(f"its {header} is negative")
    return round(value) if holds == "count" else value


def _session(fields: dict[str, Any], day: float, profit_is_formula: bool) -> Session:
    if fields["profit"] is None:
        if fields["buy_in"] is None or fields["cash_out"] is None:
            raise UnreadableRowError("it needs a profit, or a buy-in and a cash-out")
        fields["profit"], profit_is_formula = fields["cash_out"] - fields["buy_in"], True
    if profit_is_formula:
        fields["profit"] = round(fields["profit"], _DECIMALS)
    fields["kind"] = _key(fields["kind"]).title() or KINDS[0]
    if fields["kind"] not in KINDS:
        raise UnreadableRowError("its Type is neither Cash nor Tournament")
    if fields["start"] is not None:
        fields["start"] = _time_of_day(fields["start"])
    elif day % 1:
        fields["start"] = _time_of_day(day)
    return Session(**fields)


def _time_of_day(days: float) -> datetime.time:
    # A number that also holds a date, saved to 15 digits, is good only to the millisecond.
    seconds = round(days % 1 * 86_400, 3 if days >= 1 else 6)
    return (datetime.datetime.min + datetime.timedelta(seconds=seconds)).time()


def cells_of(record: Record, day_zero: datetime.date) -> Mapping[str, Value]:
    """A value for each field that is given. A profit that follows from the buy-in and cash-out is left to do so."""
    values = {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}
    values["date"] = (record.date - day_zero).days
    if record.rate == 1 and not record.currency:
        values["rate"] = None
    if isinstance(record, Session):
        if record.start is not None:
            values["start"] = day_number(datetime.datetime.combine(datetime.date.min, record.start), day_zero)
        if record.buy_in is not None and record.cash_out is not None:
            follows = round(record.cash_out - record.buy_in, _DECIMALS) == record.profit
            values["profit"] = None if follows else record.profit
    return {field: value for field, value in values.items() if value not in (None, "")}
