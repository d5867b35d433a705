"""How many hours a row's session lasted."""

import datetime

from xlpoker.tracker.options import Choice, Options
from xlpoker.tracker.sources.cells import BadRowError, Cell, Row, plain
from xlpoker.tracker.sources.clock import LONGEST_HOURS, read_clock, read_hours, read_minutes
from xlpoker.tracker.sources.dates import parse_date
from xlpoker.tracker.sources.table import Table
from xlpoker.tracker.sources.values import Moment, Values

_SHORTEST_BREAK = 5 / 60


def read_length(values: Values, row: Row, began: Moment) -> float | None:
    hours, minutes = values.value(row, "hours", read_hours), values.value(row, "minutes", read_minutes)
    if hours is not None and minutes is not None and abs(hours - minutes) >= 1 / 60 and minutes < 1:
        return hours + minutes  # "3" and "30" in two columns, as opposed to "3.5" and "210".
    if hours is not None or minutes is not None:
        return minutes if hours is None else hours
    if (hours := _until(values, row, began, "end")) is None:
        return None
    if resumed := values.moment(row, "second_start", began.date):
        hours += _until(values, row, resumed, "second_end") or 0
    unit = "".join(column.heading.unit for column in values.columns.get("break", ()))
    pause = values.value(row, "break", lambda cell: read_hours(cell, unit != "hours")) or 0
    if 0 < pause < _SHORTEST_BREAK and not (unit or values.table.layout.headings):
        raise BadRowError(f"{values.title('break')} could be hours or minutes; write it as 0:30")
    if not 0 <= hours - pause <= LONGEST_HOURS:
        raise BadRowError(f"from its start to its end, less any break, is {hours - pause:,.2f} hours")
    return hours - pause


def _until(values: Values, row: Row, began: Moment, meaning: str) -> float | None:
    end = values.moment(row, meaning, began.date)
    if not (end and began.time) or (end.time is None and isinstance(values.cell(row, meaning), str)):
        return None
    hours = (end.exact() - began.exact()) / datetime.timedelta(hours=1)
    if hours >= 0 or end.date != began.date:
        return hours
    may_be_pm = 1 <= end.exact().hour <= began.time.hour <= 12 and "m" not in plain(values.cell(row, "start")).lower()
    return hours + (12 if may_be_pm and _is_twelve_hour(values.table, began.time, end.exact().time()) else 24)


def _is_twelve_hour(table: Table, start: datetime.time, end: datetime.time) -> bool:
    if table.options.twelve_hour is None:
        if any(column.share(_is_after_noon) for column in table.of("date", "start", "end")):
            return False
        choices = (
            Choice("Yes", Options(twelve_hour=True)),
            Choice("No, it is over 12 hours", Options(twelve_hour=False)),
        )
        raise table.ask(f"a session runs from {start:%H:%M} to {end:%H:%M}. Is that on the 12-hour clock?", *choices)
    table.use(twelve_hour=table.options.twelve_hour)
    return table.options.twelve_hour


def _is_after_noon(cell: Cell) -> bool:
    time = read_clock(cell) or ((date := parse_date(cell)) and date.time)
    return bool(time and time.hour > 12)
