"""When a session in a home-made sheet began, and how long it lasted."""

import datetime

from xlpoker.tracker.sources.cells import BadRowError, Row, plain, show
from xlpoker.tracker.sources.clock import LONGEST_HOURS, hours_between
from xlpoker.tracker.sources.dates import Moment
from xlpoker.tracker.sources.reader import SheetReader
from xlpoker.tracker.sources.words import understand

_SHORTEST_BREAK_MINUTES = 5
_LONGEST_LIKELY_HOURS = 48


def read_timing(reader: SheetReader, row: Row) -> tuple[Moment, float | None]:
    began = reader.day(row, "date" if "date" in reader.fields else "start")
    if "date" in reader.fields and "start" in reader.fields:
        start = reader.if_readable(row, "start time", lambda: reader.moment_or_clock(row, "start"))
        began = Moment(began.date, (start.time if isinstance(start, Moment) else start) or began.time)
    hours = reader.if_readable(row, "hours", lambda: _hours(reader, row, began))
    if hours and hours > _LONGEST_LIKELY_HOURS:
        advice = "If a column holds minutes, name it with --map minutes=COLUMN."
        reader.warn(row, f"it lasts {hours:,.4g} hours. {advice}", "long sessions")
    return began, hours


def _hours(reader: SheetReader, row: Row, began: Moment) -> float | None:
    hours, minutes = reader.hours(row, "hours"), reader.hours(row, "minutes", in_minutes=True, in_seconds=True)
    if hours is not None and minutes is not None and abs(hours - minutes) >= 1 / 60 and minutes < 1:
        return hours + minutes  # "3" and "30" in two columns, as opposed to "3.5" and "210".
    if hours is not None or minutes is not None:
        return minutes if hours is None else hours
    if (hours := _until(reader, row, began, "end")) is None:
        return None
    if resumed := reader.moment_or_clock(row, "second_start"):
        second_day = resumed if isinstance(resumed, Moment) else Moment(began.date, resumed)
        hours += _until(reader, row, second_day, "second_end") or 0
    hours -= _break(reader, row)
    if not 0 <= hours <= LONGEST_HOURS:
        raise BadRowError(f"from its start to its end, less any break, is {hours:,.2f} hours")
    return hours


def _until(reader: SheetReader, row: Row, began: Moment, field: str) -> float | None:
    end = reader.moment_or_clock(row, field)
    if end is None or began.time is None:
        return None
    if isinstance(end, Moment):
        is_bare_date = end.time is None and isinstance(reader.cell(row, field), str)
        return None if is_bare_date else hours_between(began.exact(), end.exact())
    hours = hours_between(began.exact(), Moment(began.date, end).exact())
    if hours >= 0:
        return hours
    reader.reading.remark("Took an end time before the start time as the next day.")
    if _lacks_pm(began.time, end) and "m" not in plain(reader.cell(row, "start")).lower():
        clocks = f"{began.time:%H:%M} to {end:%H:%M}"
        reader.warn(row, f"{clocks} was read on the 24-hour clock: {hours + 24:.3g} hours.", "the 24-hour clock")
    return hours + 24


def _lacks_pm(start: datetime.time, end: datetime.time) -> bool:
    return 1 <= start.hour <= 12 and end.hour >= 1


def _break(reader: SheetReader, row: Row) -> float:
    unit = understand(reader.title("break")).unit
    hours = reader.hours(row, "break", in_minutes=unit != "hours") or 0.0
    if not unit and 0 < hours < _SHORTEST_BREAK_MINUTES / 60:
        raise BadRowError(
            f"{reader.title('break')} is {show(reader.cell(row, 'break'))}, which could be hours or minutes; "
            'write it as 0:30, or head the column "Break (hours)" or "Break (minutes)"'
        )
    return hours
