"""Writes the hidden workings afresh, and stores every value of xlpoker's for programs that calculate nothing.

The user's own formulas are left without a value, never with a stale one.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from xlpoker.formulas.plain import expand
from xlpoker.tracker import measures
from xlpoker.tracker.fields import HANDS, SESSIONS, Log
from xlpoker.tracker.workbook.log_sheet import UNCALCULATED, LogSheet
from xlpoker.xlsx.cells import Cell, Value
from xlpoker.xlsx.functions import Column
from xlpoker.xlsx.model import Calculation
from xlpoker.xlsx.workbook import Area, Workbook, area_of, on_sheet

_LISTS = "rate_codes", "rate_values"


def calculate(book: Workbook, logs: Mapping[Log, LogSheet], *, for_storing: bool = False) -> Calculation:
    """No value is stored that rests on a formula without one. To read the other rows, it is taken as an error."""
    given: dict[str, Any] = {f"{log.column_name(field)}_moved": "deleted" for log, field in measures.watched_columns()}
    for name in (*measures.INPUTS, *_LISTS):
        values = [UNCALCULATED if cell.formula and cell.value is None else cell.value for cell in book.cells(name)]
        given[name] = Column(values) if name in _LISTS else next(iter(values), None)
    headings = {}
    for log, sheet in logs.items():
        given |= sheet.named_columns() | {f"{log.noun}s_top": float(sheet.top)}
        for field, letter in sheet.letters.items():
            given[f"{log.column_name(field)}_moved"] = 0.0
            headings[log.column_name(field)] = on_sheet(sheet.sheet.title, f"${letter}${sheet.top}")
    if for_storing:
        given = {name: v for name, v in given.items() if UNCALCULATED not in (v if isinstance(v, Column) else [v])}
    play = {name: value for name in measures.PLAY if for_storing and isinstance(value := book.value(name), float)}
    rows = {log: sheet.last_row - sheet.top + measures.SPARE_ROWS[log] * for_storing for log, sheet in logs.items()}
    given["hands.bare"] = Column([0.0] * rows.get(HANDS, measures.SPARE_ROWS[HANDS]))  # Saving gives each its verdict.
    first, as_times = logs[SESSIONS].top + 1, logs[SESSIONS].as_times  # A Calculation knows no formats.
    given["sessions.as_time"] = Column(float(first + i in as_times) for i in range(rows[SESSIONS]))
    return Calculation(measures.model(rows, headings, play, logs[SESSIONS].edition), given, book.day_zero)


def write_workings(book: Workbook, logs: Mapping[Log, LogSheet], values: Calculation) -> set[str]:
    """Once the workbook has been saved, the result has the sheets on which a formula was left without a value."""
    title = book.title_of("tracker_version")
    assert title
    book.package.writers[book.put_sheet(title)] = partial(values.model.chunks, values.get, expand)
    for name, measure in measures.NAMED.items():
        book.define(name, title, values.model.place(measure))

    def values_at(area: Area | None) -> list[Value] | None:
        if not area or area.sheet != title or not (name := values.model.name_at(area.top, area.left)):
            return None
        found = values.get(name)
        return found[area.top - 2 : area.bottom - 1] if isinstance(found, Column) else [found]

    left: set[str] = set()

    def result_of(on: str, is_input: Callable[[int, int], bool], row: int, column: int, cell: Cell) -> Value:
        if is_input(row, column):
            return cell.value
        (value, *_) = values_at(area_of(cell.formula) or book.area(cell.formula)) or [None]
        left.update([on] if value is None else [])
        return value

    for other in book.parts.keys() - {title}:
        book.sheet(other).result_of = partial(result_of, other, _inputs_on(other, book, logs))
        book.cache_charts(other, values_at)
    return left


def _inputs_on(title: str, book: Workbook, logs: Mapping[Log, LogSheet]) -> Callable[[int, int], bool]:
    """Tells the cells that the figures were worked out from. A formula there, such as =300+200, keeps its value."""
    areas = [area for name in (*measures.INPUTS, *_LISTS) if (area := book.area(name)) and area.sheet == title]
    tops = {i: log.top for log in logs.values() if log.sheet.title == title for i in log.columns.values()}
    return lambda row, column: (
        row > tops.get(column, row)
        or any(area.left <= column <= area.right and area.top <= row <= area.bottom for area in areas)
    )


def is_short_of_room(book: Workbook, logs: Mapping[Log, LogSheet]) -> bool:
    """Whether the user has typed or pasted through half of the rows that the workings had ready."""
    for log, sheet in logs.items():
        area = book.area(f"{log.noun}_results")
        if area and area.bottom - (sheet.last_row - sheet.top) < measures.SPARE_ROWS[log] / 2:
            return True
    return False
