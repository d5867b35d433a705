"""Gives a log the columns, formulas, checks and shading that the template's has and it lacks."""

import re

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange

from xlpoker.tracker.fields import FORMAT_VERSION, HANDS, SESSIONS
from xlpoker.tracker.row_formulas import row_formulas
from xlpoker.tracker.workbook import old_formats
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.xlsx.cells import EMPTY, Cell
from xlpoker.xlsx.copying import Copier
from xlpoker.xlsx.package import Element, add, child, remove
from xlpoker.xlsx.sheet import span

_CELL = re.compile(r'"[^"]*"|(?<![\w.])(\$?)([A-Z]{1,2})(\d+)\b')


def renew_log(log: LogSheet, copier: Copier, version: int) -> list[str]:
    if version == FORMAT_VERSION and not log.missing:
        return []
    model = LogSheet(copier.source, log.log, log.edition)
    remarks = _add_columns(log, model, copier) if log.missing else []
    log.formulas = row_formulas(log.log, log.letters, log.edition)
    if log.log is SESSIONS and version < FORMAT_VERSION:
        style = copier.style(model.sheet.columns()[model.columns["hours"]]["style"])
        remarks += old_formats.renew_sessions(log, version, style)
    if log.log is HANDS:
        _clear_old_verdicts(log)
    for field, formula in log.formulas.items():
        if log.table is not None and log.columns[field] <= span(log.table).max_col:
            column = child(log.table, "tableColumns")[log.columns[field] - span(log.table).min_col]
            remove(column.findall("{*}calculatedColumnFormula"))
            column.insert(0, add(column, "calculatedColumnFormula", formula.at(log.top + 1)))
    _renew_headings(log, model, copier)
    _replace_validations(log, model, copier)
    _add_shading(log, model, copier)
    return remarks


def _clear_old_verdicts(log: LogSheet) -> None:
    """Saving refills those of the rows in use. The prepared rows go."""
    last = log.top
    for row, cells in log.sheet.rows():
        had = {field: text for field in log.formulas if (text := cells.get(log.columns[field], EMPTY).formula)}
        if row > log.top:
            log.sheet.edits[row] |= {log.columns[field]: EMPTY for field in had}
            is_used = any(not cell.is_empty for i, cell in cells.items() if i not in map(log.columns.get, had))
            last = row if is_used else last
    if log.table is not None and not log.obstacles():
        log.end_table(last)


def _add_columns(log: LogSheet, model: LogSheet, copier: Copier) -> list[str]:
    """They go after every column in use, and the table widens to take them in, so that a sort moves them too."""
    sheet, headings = log.sheet, log.headings
    edge = max(log.columns.values()) if log.table is None else span(log.table).max_col
    in_use = {column for _, cells in sheet.rows() for column, cell in cells.items() if not cell.is_empty}
    first = max(edge, *log.columns.values(), *in_use) + 1
    table = log.table if _can_widen(log, edge, first) else None
    remarks = [f"{sheet.title} has new columns from {get_column_letter(first)} on."]
    for column, field in enumerate(log.missing, first):
        look = model.sheet.columns()[model.columns[field]]
        sheet.format_columns({column: look | {"style": copier.style(look["style"])}})
        if (heading := log.log.columns[field].heading).lower() in map(str.lower, headings.values()):
            remarks.append(f"Your own column {heading} stays yours. The one that counts is {heading} 2.")
        headings[column], log.columns[field], letter = heading, column, get_column_letter(column)
        log.book.define(log.log.column_name(field), sheet.title, f"${letter}:${letter}")
    style = copier.cell(model.sheet.cells(model.top)[model.top, 1]).style
    for column in range(first if table is None else edge + 1, max(log.columns.values()) + 1):
        heading = headings.get(column) or f"Column {get_column_letter(column)}"
        while heading.lower() in (text.lower() for other, text in headings.items() if other < column):
            heading += " 2"
        headings[column], sheet.edits[log.top][column] = heading, Cell(heading, style=style)
        if table is not None:
            _widen(table, heading)
    return [*remarks, "They are outside the table, so take care when you sort."] if table is None else remarks


def _can_widen(log: LogSheet, edge: int, first_new: int) -> bool:
    """The table would take in the columns between, whose headings must be plain text."""
    top = log.sheet.cells(log.top)
    between = (top.get((log.top, column), EMPTY) for column in range(edge + 1, first_new))
    are_text = all(not cell.formula and isinstance(cell.value, str | None) for cell in between)
    return are_text and all(each.max_col <= edge for each in log.obstacles().values())


def _widen(table: Element, heading: str) -> None:
    columns = child(table, "tableColumns")
    add(columns, "tableColumn", id=str(1 + max(int(each.attrib["id"]) for each in columns)), name=heading)
    columns.set("count", str(len(columns)))
    for holder in table.iter("{*}table", "{*}autoFilter", "{*}sortState"):
        place = span(holder)
        place.expand(right=1)
        holder.set("ref", place.coord)


def _renew_headings(log: LogSheet, model: LogSheet, copier: Copier) -> None:
    """The advice, the units and the line of feedback, where the user hasn't put something else."""
    new, old = model.sheet.cells(model.top), log.sheet.cells(log.top)
    for place, cell in old.items():
        if place[0] < log.top and not cell.formula and str(cell.value)[:25] == str(new[2, 1].value)[:25]:
            log.sheet.edits[place[0]][place[1]] = Cell(new[2, 1].value)
    for field, column in log.columns.items():
        if log.log.columns[field].unit and log.headings.get(column) == log.log.columns[field].heading:
            log.sheet.edits[log.top][column] = copier.cell(new[model.top, model.columns[field]])
            wide = {"width": model.sheet.columns()[model.columns[field]]["width"], "customWidth": "1"}
            log.sheet.format_columns({column: log.sheet.columns().get(column, {}) | wide})
    if area := copier.source.area(name := f"{log.log.noun}s_summary"):
        column = next(log.columns[field] for field, its in model.columns.items() if its == area.left)
        if (was := log.book.area(name)) and was.left != column:  # There it would be circular.
            log.book.write(name, EMPTY)
            remove([log.book.names.pop(name)])
        is_free = "example rows stop counting" in str(old.get((area.top, column), EMPTY).value)
        if name not in log.book.names and area.top < log.top and (is_free or (area.top, column) not in old):
            log.book.define(name, log.sheet.title, f"${get_column_letter(column)}${area.top}")
        log.book.write(name, copier.cell(new[area.top, area.left]))


def _moved(element: Element, log: LogSheet, model: LogSheet) -> Element | None:
    """A rule of the template's, for the columns and rows where the user has the log. None if it lacks a column."""
    letters = {model.letters[field]: letter for field, letter in log.letters.items()}

    def moved(match: re.Match[str]) -> str:
        row = log.top + 1 if match[3] == str(model.top + 1) else match[3]
        return f"{match[1]}{letters[match[2]]}{row}" if match[2] else match[0]

    try:
        element.set("sqref", _CELL.sub(moved, element.attrib["sqref"]))
        for formula in element.iter("{*}formula", "{*}formula1"):
            formula.text = _CELL.sub(moved, formula.text or "")
    except KeyError:
        return None
    return element


def _replace_validations(log: LogSheet, model: LogSheet, copier: Copier) -> None:
    """xlpoker's are known by their titles. One of the user's stays, and its column gets none of ours."""
    section = log.sheet.section("dataValidations")
    remove(each for each in section if each.get("errorTitle") in [field.heading for field in log.log.columns.values()])
    users = [place for each in section for place in MultiCellRange(each.attrib["sqref"]).ranges]
    for each in child(model.sheet.root, "dataValidations"):
        ours = _moved(copier.element(each), log, model)
        if ours is not None and all(map(CellRange(ours.attrib["sqref"]).isdisjoint, users)):
            section.append(ours)
    section.set("count", str(len(section)))


def _add_shading(log: LogSheet, model: LogSheet, copier: Copier) -> None:
    root = log.sheet.root
    remove(rule for rule in root.iter("{*}cfRule") if old_formats.SHADING.search("".join(rule.itertext())))
    remove(each for each in root.iter("{*}conditionalFormatting") if each.find("{*}cfRule") is None)
    for tag in "conditionalFormattings", "ext", "extLst":  # Excel saves a rule that reads another sheet in these.
        remove(each for each in root.iter(f"{{*}}{tag}") if not len(each))
    present = {"".join(rule.itertext()) for rule in root.iter("{*}cfRule")}
    priority = max([0, *(int(rule.get("priority", 0)) for rule in root.iter("{*}cfRule"))])
    for each in model.sheet.root.iterfind("{*}conditionalFormatting"):
        shading = _moved(copier.element(each), log, model)
        if shading is not None and not present.issuperset("".join(rule.itertext()) for rule in shading):
            for rule in log.sheet.insert(shading):
                rule.set("priority", str(priority + int(rule.attrib["priority"])))
