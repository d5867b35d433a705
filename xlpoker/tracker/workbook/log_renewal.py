"""Gives a log the columns, checks and shading that the template's has and it lacks."""

import copy
import re

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange

from xlpoker.tracker.layout import HANDS, HEADER_ROW, TRANSFERS
from xlpoker.tracker.row_formulas import row_formulas
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.tracker.workbook.package import Element, add, child, remove
from xlpoker.tracker.workbook.rows import hours_cell
from xlpoker.tracker.workbook.sheet import EMPTY, Cell, Sheet, span
from xlpoker.tracker.workbook.styles import Styles

_CELL = re.compile(r'"[^"]*"|(?<![\w.])(\$?)([A-Z]{1,2})(\d+)\b')


def missing_fields(log: LogSheet) -> list[str]:
    return [field for field in log.log.letters if field not in log.columns and field != "example"]


def renew_log(log: LogSheet, model: Sheet, styles: Styles, version: int, edition: str) -> list[str]:
    remarks = _add_columns(log, model, styles) if missing_fields(log) else []
    for field, letter in log.letters.items():
        log.spreadsheet.define(log.log.column_name(field), log.sheet.name, f"${letter}:${letter}")
    log.spreadsheet.define(log.log.header_name, log.sheet.name, f"${log.letters['date']}${log.top}")
    for field, formula in row_formulas(log.log, log.letters, edition).items():
        if log.table is not None and log.columns[field] <= span(log.table).max_col:
            column = child(log.table, "tableColumns")[log.columns[field] - span(log.table).min_col]
            remove(column.findall("{*}calculatedColumnFormula"))
            column.insert(0, add(column, "calculatedColumnFormula", formula.at(log.top + 1)))
    if version == 1:
        _replace_validations(log, model)
        _replace_shading(log, model, styles)
        _keep_short_hours(log)
    if version == 1 and log.log is HANDS:
        verdict, wide = log.columns["verdict"], model.column(HANDS.number_of("verdict"))["width"]
        log.sheet.format_column(verdict, log.sheet.column(verdict) | {"width": wide, "customWidth": "1"})
    return remarks


def _keep_short_hours(log: LogSheet) -> None:
    """Format 1 took no time such as 5:30, so a third of an hour must not become 8:00."""
    for entry in log.entries:
        if (hours := hours_cell(entry.hours_cell)) != entry.hours_cell:
            formula = log.sheet.cells(entry.row)[log.columns["hours"]].formula
            log.sheet.write(entry.row, {log.columns["hours"]: Cell(hours, formula and f"({formula})+1E-11")})


def _add_columns(log: LogSheet, model: Sheet, styles: Styles) -> list[str]:
    """They go after every column in use, and the table widens to take them in, so that a sort moves them too."""
    sheet, headers = log.sheet, log.headers()
    edge = max(log.columns.values()) if log.table is None else span(log.table).max_col
    in_use = {column for row in sheet.rows for column, cell in sheet.cells(row).items() if not cell.is_empty}
    first = max(edge, *log.columns.values(), *in_use) + 1
    new = {field: log.log.number_of(field) for field in missing_fields(log)}
    log.columns |= {field: column for column, field in enumerate(new, first)}
    between = [sheet.cells(log.top).get(column, EMPTY) for column in range(edge + 1, first)]
    # A table's headers must be plain text.
    is_clear = all(not cell.formula and isinstance(cell.value, str | None) for cell in between)
    can_widen = log.table is not None and is_clear and all(each.max_col <= edge for each in log.obstacles().values())
    remarks = [f"{sheet.name} has new columns from {get_column_letter(first)} on."]
    for field, number in new.items():
        look = model.column(number)
        sheet.format_column(log.columns[field], look | {"style": styles.number(look.get("style", "0"))})
        if (header := log.log.columns[number - 1].header).lower() in map(str.lower, headers.values()):
            remarks.append(f"Your own column {header} stays yours. The one that counts is {header} 2.")
        headers[log.columns[field]] = header
    with model.editing(HEADER_ROW) as (_, header_cells):
        style = styles.number(header_cells[1].attrib["s"])
    for column in range(edge + 1 if can_widen else first, first + len(new)):
        name = headers.get(column) or f"Column {get_column_letter(column)}"
        while name.lower() in (text.lower() for other, text in headers.items() if other < column):
            name += " 2"
        headers[column] = name
        with sheet.editing(log.top) as (_, cells):
            cells.pop(column, None)
        sheet.write(log.top, {column: Cell(name, style=style)})
        if can_widen and log.table is not None:
            _widen(log.table, name)
    if between or not can_widen:
        advice = "The table takes in your cells before them" if can_widen else "They are outside the table"
        remarks.append(f"{advice}, so take care when you sort.")
    return [] if log.log is TRANSFERS else [" ".join(remarks)]


def _widen(table: Element, header: str) -> None:
    columns = child(table, "tableColumns")
    add(columns, "tableColumn", id=str(1 + max(int(each.attrib["id"]) for each in columns)), name=header)
    columns.set("count", str(len(columns)))
    for holder in table.iter("{*}table", "{*}autoFilter", "{*}sortState"):
        place = span(holder)
        place.expand(right=1)
        holder.set("ref", place.coord)


def _moved(element: Element, log: LogSheet) -> Element:
    """A validation or a conditional format of the template's, for the columns and rows where the user has the log."""
    letters = {log.log.letters[field]: letter for field, letter in log.letters.items()}

    def moved(match: re.Match[str]) -> str:
        row = log.top + 1 if match[3] == str(HEADER_ROW + 1) else match[3]
        return f"{match[1]}{letters[match[2]]}{row}" if match[2] else match[0]

    element.set("sqref", _CELL.sub(moved, element.attrib["sqref"]))
    for formula in element.iter("{*}formula", "{*}formula1"):
        formula.text = _CELL.sub(moved, formula.text or "")
    return element


def _replace_validations(log: LogSheet, model: Sheet) -> None:
    """xlpoker's are known by their titles. One of the user's stays, and its column gets none of ours."""
    section = log.sheet.section("dataValidations")
    remove(each for each in section if each.get("errorTitle") in [column.header for column in log.log.columns])
    users = [place for each in section for place in MultiCellRange(each.attrib["sqref"]).ranges]
    ours = (_moved(copy.deepcopy(each), log) for each in child(model.root, "dataValidations"))
    section.extend(each for each in ours if all(map(CellRange(each.attrib["sqref"]).isdisjoint, users)))
    section.set("count", str(len(section)))


def _replace_shading(log: LogSheet, model: Sheet, styles: Styles) -> None:
    """Format 1 shaded rows by way of another sheet, which Excel saves as an extension. Its grey for examples stays."""
    root, old_rule = log.sheet.root, f"INDEX({log.log.noun}_row_state,ROW())"
    remove(rule for rule in root.iter("{*}cfRule") if old_rule in "".join(rule.itertext()))
    remove(each for each in root.iter("{*}conditionalFormatting") if each.find("{*}cfRule") is None)
    for tag in "conditionalFormattings", "ext", "extLst":
        remove(each for each in root.iter(f"{{*}}{tag}") if not len(each))
    priority = max([0, *(int(rule.get("priority", 0)) for rule in root.iter("{*}cfRule"))])
    for shading in map(styles.adopted, model.root.findall("{*}conditionalFormatting")):
        if '"example"' not in "".join(shading.itertext()):
            for rule in log.sheet.insert(_moved(shading, log)):
                rule.set("priority", str(priority + int(rule.attrib["priority"])))
