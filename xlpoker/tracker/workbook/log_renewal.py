"""Gives a log the columns, formulas, checks and shading that the template's has, in place of an older format's."""

import re
from collections.abc import Mapping
from functools import partial

from openpyxl.utils import get_column_letter

from xlpoker.tracker.fields import FORMAT_VERSION, HANDS, SESSIONS
from xlpoker.tracker.row_formulas import row_formulas
from xlpoker.tracker.row_measures import ORDER_STEP, UNORDERED
from xlpoker.tracker.workbook import old_formats
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.tracker.workbook.records import duration_for
from xlpoker.xlsx.cells import EMPTY, Cell, text_of
from xlpoker.xlsx.copying import Copier
from xlpoker.xlsx.package import first_free
from xlpoker.xlsx.table import can_head_a_table
from xlpoker.xlsx.workbook import Workbook

_CELL = re.compile(r'"[^"]*"|(?<![\w.])(\$?)([A-Z]{1,2})(\d+)\b')
_ORDER = "INDEX(timeline_order,ROW()-ROW(sessions_header))"
_MINUTE = f"(INT({_ORDER}/{ORDER_STEP})+1)*{ORDER_STEP}"
_TOTAL = f'IF(N({_ORDER})<{UNORDERED},INDEX(timeline_{{}},MATCH({_MINUTE},timeline_sorted)),"")'
"""For format 2's Running total and Below peak, which went by the row above."""
_NUDGE = 1e-11
"""Format 2 added it to hours that it would otherwise have read as a time."""


def name_columns_of_hands(book: Workbook) -> None:
    """Format 1 named few of them. One whose heading was changed still follows its neighbour."""
    if not (pot := book.area("hand_pot")):
        return
    tables = [table.place for table in book.tables_on(pot.sheet)]
    top = next((table.min_row for table in tables if table.min_col <= pot.left <= table.max_col), 4)
    shown = {column: cell.value for (row, column), cell in book.sheet(pot.sheet).cells(top).items() if row == top}
    wanted = {HANDS.column_name(name): each.heading for name, each in HANDS.columns.items() if each.since == 1}
    named = {name: area.left for name in wanted if (area := book.area(name))}
    renamed, previous = {i for i, heading in shown.items() if heading not in wanted.values()} - {*named.values()}, 0
    for name, heading in wanted.items():
        found = [column for column, text in shown.items() if text == heading] or renamed & {previous + 1}
        if found and name != "hand_example":
            letter = get_column_letter(previous := named.get(name, min(found)))
            book.define(name, pot.sheet, f"${letter}:${letter}")
    book.define(HANDS.header_name, pot.sheet, f"${get_column_letter(pot.left)}${top}")


def renew_log(log: LogSheet, copier: Copier, version: int) -> list[str]:
    if version == FORMAT_VERSION and not log.missing:
        return []
    model = LogSheet(copier.source, log.log, log.edition)
    looks = {field: model.sheet.columns()[column] for field, column in model.columns.items()}
    looks = {field: look | {"style": copier.style(look["style"])} for field, look in looks.items()}
    remarks = _add_columns(log, looks) if log.missing else []
    areas = {each: log.book.area(f"{log.log.noun}_{each}") for each in ("running", "fall") if version == 2}
    totals = {area.left: _TOTAL.format(each) for each, area in areas.items() if area}
    if totals:
        remarks.append("Running total and Below peak are now columns of your own, which you can delete.")
    _renew_rows(log, version, totals, looks.get("hours", {}).get("style"))
    if log.table:
        current = row_formulas(log.log, log.letters, log.edition)
        filled = {log.columns[field]: formula.at(log.top + 1) for field, formula in current.items()} | totals
        for column in *log.columns.values(), *totals:
            log.table.set_formula(column, filled.get(column, ""))
    _renew_headings(log, model, copier)
    _renew_rules(log, model, copier)
    return remarks


def _add_columns(log: LogSheet, looks: Mapping[str, dict[str, str]]) -> list[str]:
    """They go after every column in use, and the table widens to take them in, so that a sort moves them too."""
    sheet, headings, top = log.sheet, log.headings, log.sheet.cells(log.top)
    edge = max(log.columns.values()) if log.table is None else log.table.place.max_col
    in_use = {column for _, cells in sheet.rows() for column, cell in cells.items() if not cell.is_empty}
    first = max(edge, *log.columns.values(), *in_use) + 1
    between = (top.get((log.top, column), EMPTY) for column in range(edge + 1, first))
    can_widen = all(map(can_head_a_table, between)) and all(each.max_col <= edge for each in log.obstacles().values())
    table = log.table if can_widen else None
    remarks = [f"{sheet.title} has new columns from {get_column_letter(first)} on."]
    for column, field in enumerate(log.missing, first):
        if (heading := log.log.columns[field].heading).lower() in map(str.lower, headings.values()):
            remarks.append(f"Your own column {heading} stays yours. The one that counts is {heading} 2.")
        headings[column], log.columns[field], letter = heading, column, get_column_letter(column)
        log.book.define(log.log.column_name(field), sheet.title, f"${letter}:${letter}")
    sheet.format_columns({log.columns[field]: looks[field] for field in log.missing})
    for column in range(first if table is None else edge + 1, max(log.columns.values()) + 1):
        heading = headings.get(column) or f"Column {get_column_letter(column)}"
        heading = headings[column] = first_free(heading, (text for i, text in headings.items() if i < column))
        sheet.edits[log.top][column] = Cell(heading, style=top.get((log.top, log.columns["date"]), EMPTY).style)
        if table:
            table.widen(heading)
    return remarks + ["They are outside the table, so take care when you sort."] * (table is None)


def _renew_rows(log: LogSheet, version: int, totals: Mapping[int, str], style_of_hours: str | None) -> None:
    """The prepared rows go. The others keep Hours and Big blind, which users read, and saving refills the rest."""
    last, right = log.top, 0 if log.table is None else log.table.place.max_col
    fields, refilled = {i: field for field, i in log.columns.items()}, [log.columns[field] for field in log.formulas]
    for row, cells in ((row, cells) for row, cells in log.sheet.rows() if row > log.top):
        formulas = {i: cell.formula for i, cell in cells.items() if cell.formula}
        ours = {i for i, formula in formulas.items() if log.is_ours(fields.get(i, ""), formula, row)}
        ours |= {i for i in totals if "OFFSET(" in formulas.get(i, "")}
        ours |= {i for i in refilled if "#REF!" in formulas.get(i, "")}
        typed = {i for i, cell in cells.items() if not cell.is_empty} - ours
        last = row if typed and min(typed) <= right else last
        if typed.isdisjoint(fields):
            log.sheet.edits[row] |= dict.fromkeys(ours, EMPTY)
            continue
        log.sheet.edits[row] |= {i: Cell(None, totals.get(i, "")) for i in ours if i in (*totals, *refilled)}
        if log.log is SESSIONS and version < FORMAT_VERSION:
            _keep_hours(log, row, cells.get(log.columns["hours"], EMPTY), version, style_of_hours)
    if log.table and not log.obstacles():
        log.end_table(last)


def _keep_hours(log: LogSheet, row: int, cell: Cell, version: int, style: str | None) -> None:
    """Format 2 took whole minutes that aren't whole hundredths for a time of day: 3:30 counted as 3.5 hours."""
    start, end = map(log.row(row).get, ("start", "end"))
    if isinstance(start, float) and isinstance(end, float) and log.is_ours("hours", cell.formula, row):
        cell = cell._replace(value=round(24 * ((end - start) % 1), 2))  # It may have been saved without a value.
    if not isinstance(hours := cell.value, float) or row in log.as_times:
        return
    formula = cell.formula.removesuffix("+1E-11")
    is_time = version == 2 and _is_clock(hours) and "/60" not in formula
    if is_time or _is_clock(hours - _NUDGE):
        hours = round(hours * 1440) / (60 if is_time else 1440)
        formula = f"24*({formula})" if formula and is_time else formula
        log.sheet.edits[row][log.columns["hours"]] = Cell(hours, formula, style if is_time else None)
    if duration := duration_for(hours):
        log.sheet.edits[row][log.columns["duration"]] = Cell(duration, formula and f"{log.letters['hours']}{row}/24")


def _is_clock(hours: float) -> bool:
    return 0 < hours < 1 and round(hours * 1440, 9) % 1 == 0 and round(hours * 100, 9) % 1 > 0


def _renew_headings(log: LogSheet, model: LogSheet, copier: Copier) -> None:
    """The advice, the units and the line of feedback, where the user hasn't put something else."""
    summary = f"{log.log.noun}s_summary"
    log.book.write(summary, EMPTY)  # Where an older format had it, it would be circular.
    old, fields = log.sheet.cells(log.top), {i: log.log.columns[field] for field, i in model.columns.items()}
    for (its_row, its_column), cell in model.sheet.cells(model.top).items():
        field = fields[its_column]
        row, column = its_row + log.top - model.top, log.columns.get(field.name, 0)
        was = old.get((row, column), EMPTY)
        is_advice = old_formats.ADVICE.search(text_of(was.value))
        if cell.formula and row > 0 and (was.is_empty or is_advice):
            log.book.define(summary, log.sheet.title, f"${get_column_letter(column)}${row}")
            if its_column == 1:  # LibreOffice would redraw only the frozen part of the line.
                log.sheet.unfreeze_columns()
        elif row == log.top and field.unit and was.value == cell.value:
            wide = {"width": model.sheet.columns()[its_column]["width"], "customWidth": "1"}
            log.sheet.format_columns({column: log.sheet.columns().get(column, {}) | wide})
        elif not is_advice:
            continue
        log.sheet.edits[row][column] = copier.cell(cell)


def _renew_rules(log: LogSheet, model: LogSheet, copier: Copier) -> None:
    """The template's checks and shading, for the columns and rows where the user has the log."""
    letters = {model.letters[field]: letter for field, letter in log.letters.items()}

    def moved(match: re.Match[str]) -> str:
        row = log.top + 1 if match[3] == str(model.top + 1) else match[3]
        return f"{match[1]}{letters[match[2]]}{row}" if match[2] else match[0]

    log.sheet.remove_rules_like([field.heading for field in log.log.columns.values()], old_formats.SHADING)
    copier.titles[model.sheet.title] = log.sheet.title
    copier.copy_rules(model.sheet.title, partial(_CELL.sub, moved))  # The column of marks may have been deleted.
