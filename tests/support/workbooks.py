"""Builds each template once for all tests, and reads values from workbooks."""

import functools
import re
import tempfile
from pathlib import Path

from xlpoker.make_workbooks import load_template
from xlpoker.templates.kit import build

_folder = tempfile.TemporaryDirectory(prefix="xlpoker-templates-")


@functools.cache
def built(name, edition="portable"):
    path = Path(_folder.name, edition, f"{name}.xlsx")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(build(load_template(name), edition))
    return path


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
        for row in sheet.iter_rows():
            yield from (cell for cell in row if cell.value is not None)


def visible_errors(workbook):
    return [
        f"{cell.parent.title}!{cell.coordinate} {cell.value}"
        for cell in filled_cells(workbook)
        if cell.data_type == "e" and cell.parent.sheet_state == "visible"
    ]
