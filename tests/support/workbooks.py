"""Reads values from workbooks."""

import re


def named(workbook, name):
    """The value of a defined name's cell, or the rows of values of its block."""
    ((sheet, place),) = workbook.defined_names[name].destinations
    cells = workbook[sheet][place]
    return [[cell.value for cell in row] for row in cells] if isinstance(cells, tuple) else cells.value


def called_names(formula):
    unquoted = re.sub(r""""[^"]*"|'[^']*'""", "", formula)
    return set(re.findall(r"([A-Za-z_][\w.]*)\(", unquoted))


def filled_cells(workbook):
    for sheet in workbook.worksheets:
        # iter_rows would create every empty cell that it passes.
        yield from (cell for _, cell in sorted(sheet._cells.items()) if cell.value is not None)


def visible_errors(workbook):
    return [
        f"{cell.parent.title}!{cell.coordinate} {cell.value}"
        for cell in filled_cells(workbook)
        if cell.data_type == "e" and cell.parent.sheet_state == "visible"
    ]
