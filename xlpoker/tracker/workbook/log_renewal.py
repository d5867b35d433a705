"""Gives a log of an older format the columns, checks and shading that the template's has."""

import copy
import itertools
import re

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange

from xlpoker.tracker.layout import HANDS, HEADER_ROW, SESSIONS
from xlpoker.tracker.workbook.log_sheet import LogSheet, span
from xlpoker.tracker.workbook.package import add, child, remove
from xlpoker.tracker.workbook.rows import hours_cell
from xlpoker.tracker.workbook.sheet import Cell, Sheet
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet
from xlpoker.tracker.workbook.styles import Styles

_CELL = re.compile(r'"[^"]*"|(?<![\w.])(\$?)([A-Z]{1,2})(\d+)\b')


def renew_log(log: LogSheet, template: Spreadsheet, styles: Styles, version: int, edition: str) -> list[str]:
    model = template.sheet(log.log.title)
    had = set(log.columns)
    remarks = _add_columns(log, model, styles)
    formulas = log.row_formulas(edition)
    for field, column in log.columns.items():
        letter = get_column_letter(column)
        log.spreadsheet.define(log.log.column_name(field), log.sheet.name, f"${letter}:${letter}")
    log.spreadsheet.define(log.log.header_name, log.sheet.name, f"${get_column_letter(log.columns['date'])}${log.top}")
    if had != set(log.columns) or version == 1:
        _replace_validations(log, model)
    if version == 1:
        _add_shading(log, model, styles)
    if version == 1 and log.log is SESSIONS:
        for entry in log.entries:
            column = log.columns["hours"]
            if hours_cell(entry.hours_cell) != entry.hours_cell:
                formula = log.sheet.cells(entry.row)[column].formula
                log.sheet.write(
                    entry.row, {column: Cell(hours_cell(entry.hours_cell), formula and f"({formula})+1E-11")}
                )
    if log.log is HANDS:
        verdict, wanted = log.columns["verdict"], model.column(list(HANDS.letters).index("verdict") + 1)
        log.sheet.format_column(
            verdict, log.sheet.column(verdict) | {key: wanted[key] for key in ("width", "customWidth")}
        )
    for element, column in zip(
        [] if log.table is None else child(log.table, "tableColumns"),
        itertools.count(log.table is not None and span(log.table).min_col),
    ):
        field = next((field for field, its_column in log.columns.items() if its_column == column), "")
        if field in formulas:
            remove(element.findall("{*}calculatedColumnFormula"))
            element.insert(0, add(element, "calculatedColumnFormula", formulas[field].at(log.top + 1)))
    return remarks


def _add_columns(log: LogSheet, model: Sheet, styles: Styles) -> list[str]:
    """They go after every column in use, and the table widens to take them in, so that a sort moves them too."""
    sheet, table = log.sheet, log.table
    in_template = {column.field: (i, column.header) for i, column in enumerate(log.log.columns, 1)}
    missing = [field for field in in_template if field not in (*log.columns, "example")]
    edge = max(log.columns.values()) if table is None else span(table).max_col
    in_use = (
        [column for row in sheet.rows for column, cell in sheet.cells(row).items() if cell[:2] != (None, "")]
        if missing
        else []
    )
    first = max([edge, *log.columns.values(), *set(in_use)]) + 1
    last, headers, header_cells = first + len(missing) - 1, log.headers(), sheet.cells(log.top)
    between = [header_cells.get(column, Cell()) for column in range(edge + 1, first)]
    is_clear = all(place.max_col <= edge for _, place in log.obstacles(last)) and all(
        not cell.formula and isinstance(cell.value, str | None) for cell in between
    )
    style = styles.number(model.cells(HEADER_ROW)[1].style or "0")
    for column, field in enumerate(missing, first):
        its_column, headers[column] = in_template[field]
        look = model.column(its_column)
        sheet.format_column(column, look | {"style": styles.number(look.get("style", "0"))})
        log.columns[field] = column
    names: list[str] = []
    for column in range(1 if table is None else span(table).min_col, last + 1):
        name = headers.get(column) or f"Column {get_column_letter(column)}"
        while column > edge and name.lower() in map(str.lower, names):
            name += " 2"
        names.append(name)
        if missing and column > edge and (column >= first or (is_clear and table is not None)):
            with sheet.editing(log.top) as (_, cells):
                cells.pop(column, None)
            sheet.write(log.top, {column: Cell(name, style=style)})
    if table is not None and is_clear and missing:
        columns = child(table, "tableColumns")
        for name in names[len(columns) :]:
            add(columns, "tableColumn", id=str(1 + max(int(each.attrib["id"]) for each in columns)), name=name)
        columns.set("count", str(len(columns)))
        for holder in table, *table.iterfind("{*}autoFilter"), *table.iter("{*}sortState"):
            place = span(holder)
            holder.set("ref", CellRange(None, place.min_col, place.min_row, last, place.max_row).coord)
    if not missing or log.log.spare_rows == 1:
        return []
    where = f"{sheet.name} has new columns from {get_column_letter(first)} on"
    if not is_clear:
        return [f"{where}, outside its table, because other cells of yours lie between. Select them too when you sort."]
    return [f"{where}{'. Its table now takes in your cells before them, so a sort moves those too' * bool(between)}."]


def _moved(text: str, log: LogSheet) -> str:
    """A formula or a range of the template's log, for the columns and rows where the user has it."""
    fields = {letter: field for field, letter in log.log.letters.items()}

    def moved(match: re.Match[str]) -> str:
        if not match[2]:
            return match[0]
        row = log.top + 1 if int(match[3]) == HEADER_ROW + 1 else match[3]
        return f"{match[1]}{get_column_letter(log.columns[fields[match[2]]])}{row}"

    return _CELL.sub(moved, text)


def _replace_validations(log: LogSheet, model: Sheet) -> None:
    """xlpoker's are known by their titles. One of the user's stays, and its column gets none of ours."""
    section = log.sheet.section("dataValidations")
    remove(each for each in section if each.get("errorTitle") in [column.header for column in log.log.columns])
    users = [place for each in section for place in MultiCellRange(each.attrib["sqref"]).ranges]
    for each in map(copy.deepcopy, child(model.root, "dataValidations")):
        each.set("sqref", _moved(each.attrib["sqref"], log))
        for formula in each:
            formula.text = _moved(formula.text or "", log)
        if all(place.isdisjoint(CellRange(each.attrib["sqref"])) for place in users):
            section.append(each)
    section.set("count", str(len(section)))
    if not len(section):
        remove([section])


def _add_shading(log: LogSheet, model: Sheet, styles: Styles) -> None:
    """Format 1 shaded rows by way of another sheet. Its grey for the examples stays."""
    root = log.sheet.root
    remove(
        rule for rule in root.iter("{*}cfRule") if f"INDEX({log.log.noun}_row_state,ROW())" in "".join(rule.itertext())
    )
    for tag, content in (
        ("conditionalFormatting", "cfRule"),
        ("conditionalFormattings", "*"),
        ("ext", "*"),
        ("extLst", "*"),
    ):
        remove(each for each in root.iter(f"{{*}}{tag}") if each.find(f"{{*}}{content}") is None)
    priority = max([0, *(int(rule.get("priority", 0)) for rule in root.iter("{*}cfRule"))])
    for shading in map(styles.adopted, model.root.findall("{*}conditionalFormatting")):
        if '"example"' not in "".join(shading.itertext()):
            shading.set("sqref", _moved(shading.attrib["sqref"], log))
            for rule in shading:
                rule.set("priority", str(priority + int(rule.attrib["priority"])))
                rule[0].text = _moved(rule[0].text or "", log)
            log.sheet.insert(shading)
