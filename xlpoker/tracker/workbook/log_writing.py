"""Writes a log's new rows, and gives its formulas to every row and to some spare ones."""

import math
import re
from collections.abc import Mapping

from openpyxl.formula.translate import Translator
from openpyxl.utils import get_column_letter

from xlpoker.tracker.layout import HANDS
from xlpoker.tracker.schema import Session
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.tracker.workbook.package import Element
from xlpoker.tracker.workbook.rows import Record, hours_between
from xlpoker.tracker.workbook.sheet import EMPTY, Cell, Value, span


def write_log(log: LogSheet, results: Mapping[int, tuple[Value, ...]], *, is_renewing: bool) -> None:
    """`results` are the values of the columns that are always calculated, by row."""
    wanted = max(log.top + 1, log.first_free_row - 1 + log.log.spare_rows * (not _is_read_as_a_table(log)))
    last = min([wanted, *(place.min_row - 1 for place in log.obstacles().values())])
    styles = {field: log.sheet.column(column).get("style") for field, column in log.columns.items()}
    fields = log.log.fields("result")
    for row in range(log.top + 1, last + 1):
        values = results.get(row, ("" if row >= log.first_free_row else None,) * len(fields))
        is_fresh = row in log.ready and (log.log is HANDS or all(map(_is_same, log.ready[row], values)))
        if is_renewing or row in log.added or not is_fresh:
            cells = {field: (value, log.formulas[field].at(row)) for field, value in zip(fields, values, strict=True)}
            cells = cells | _new_cells(log, row, log.added[row]) if row in log.added else _mended(log, row, cells)
            log.sheet.write(row, {log.columns[field]: Cell(*cell, styles[field]) for field, cell in cells.items()})
    log.sheet.cover(last, max(log.columns.values()))
    _lengthen(log, last)


def _is_same(stored: Value, value: Value) -> bool:
    are_numbers = isinstance(stored, float) and isinstance(value, float)
    return math.isclose(stored, value, rel_tol=1e-12, abs_tol=1e-7) if are_numbers else stored == value  # type: ignore[arg-type]


def _is_read_as_a_table(log: LogSheet) -> bool:
    """Spare rows would change what Sessions[Profit] means. Its writer has Excel, which fills in new rows itself."""
    if log.table is None:
        return False
    whole_column = re.compile(re.escape(log.table.attrib["displayName"].encode()) + rb"\[(?!\[#This Row)")
    sheets = map(log.spreadsheet.sheet, log.spreadsheet.sheet_parts)
    return any(whole_column.search(xml) for sheet in sheets for xml in sheet.rows.values())


def _new_cells(log: LogSheet, row: int, record: Record) -> dict[str, tuple[Value, str]]:
    values = log.reader.values(record)
    leftovers = {"big_blind", "hours", "example", "key"} & log.columns.keys() if row in log.sheet.rows else ()
    cells: dict[str, tuple[Value, str]] = dict.fromkeys(leftovers, (None, ""))
    if isinstance(record, Session):
        cells["profit"] = record.profit, log.formulas["profit"].at(row)
        if (hours := hours_between(values.get("start"), values.get("end"))) is not None:
            cells["hours"] = hours, log.formulas["hours"].at(row)
    return cells | {field: (value, "") for field, value in values.items()}


def _mended(log: LogSheet, row: int, cells: dict[str, tuple[Value, str]]) -> dict[str, tuple[Value, str]]:
    """Add the formulas that may be typed over, where they belong, and spare what the user has typed in Hands."""
    by_column, is_spare = log.sheet.cells(row), row >= log.first_free_row
    for field, formula in log.formulas.items():
        old = by_column.get(log.columns[field], EMPTY)
        if field not in cells and ((is_spare and old.is_empty) or log.is_ours(field, old, row)):
            cells[field] = "" if is_spare else old.value, formula.at(row)
        elif log.log is HANDS and not (old.is_empty or old.formula):
            del cells[field]
    return cells


def _lengthen(log: LogSheet, last: int) -> None:
    """Take the table and the filter down to row `last`, and fill the user's calculated columns as Excel would."""
    holders = log.sheet.root.findall("{*}autoFilter")
    if log.table is not None and (place := span(log.table)).max_row < last:
        holders += [log.table, *log.table.findall("{*}autoFilter")]
        log.table.attrib.pop("insertRow", "")  # Excel marks a table that has only its empty first row.
        for column, element in enumerate(log.table.iterfind("{*}tableColumns/*"), place.min_col):
            formula = element.find("{*}calculatedColumnFormula")
            if formula is not None and formula.text and column not in log.columns.values():
                _fill(log, column, formula, range(min([place.max_row + 1, *log.added]), last + 1))
    for holder in holders:
        if (place := span(holder)).min_row == log.top:
            place.max_row = max(last, place.max_row)
            holder.set("ref", place.coord)


def _fill(log: LogSheet, column: int, formula: Element, rows: range) -> None:
    letter, style = get_column_letter(column), log.sheet.column(column).get("style")
    translator = Translator(f"={formula.text}", f"{letter}{log.top + 1}")
    for row in rows:
        if log.sheet.cells(row).get(column, EMPTY).is_empty:
            text = translator.translate_formula(f"{letter}{row}")[1:]
            log.sheet.write(row, {column: Cell(None, text, style, formula.get("array") in ("1", "true"))})
