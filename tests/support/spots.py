"""Types one spot after another into a workbook that stays open in LibreOffice."""

import json

from tests.support.office import running_office

_SCRIPT = """
import functools, json
from com.sun.star.sheet.FormulaResult import ERROR
@functools.cache
def cells(name):
    sheet, _, place = name.rpartition("!")
    return document.Sheets[sheet].getCellRangeByName(place) if sheet else document.NamedRanges[name].ReferredCells
def rows(value):
    return tuple(map(tuple, value)) if isinstance(value, list) else ((value,),)
spots, names, no_errors = json.loads({request!r})
examples = {{name: cells(name).getDataArray() for spot in spots for name in spot}}
document.calculateAll()
result, now = [], dict(examples)
for spot in spots:
    document.addActionLock()  # One recalculation for all of the spot's changes.
    for name, example in examples.items():
        value = rows(spot[name]) if name in spot else example
        if value != now[name]:
            now[name] = value
            if isinstance(value[0][0], str) and value[0][0].startswith("="):
                cells(name).getCellByPosition(0, 0).setFormula(value[0][0])
            else:
                cells(name).setDataArray(value)
    document.removeActionLock()
    values = {{name: cells(name).getDataArray() for name in names}}
    result.append({{name: data[0][0] if len(data) == len(data[0]) == 1 else data for name, data in values.items()}})
    if no_errors and any(errors := [s.queryFormulaCells(ERROR).RangeAddressesAsString for s in document.Sheets]):
        raise AssertionError(f"{{spot}} gives errors in {{errors}}")
"""


def answers(path, spots, names, *, extension=False, no_errors=False):
    """For each spot, the values of the `names`, each a defined name or "Sheet!A1:B2".

    An empty cell is "", and an error is None.

    A spot maps inputs' names to a value or to a whole block's rows. Inputs that it leaves out have their examples.
    With `no_errors`, an error value in any cell of any sheet fails the test.
    """
    return running_office(extension=extension).run(path, _SCRIPT.format(request=json.dumps([spots, names, no_errors])))
