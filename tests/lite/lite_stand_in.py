"""Runs in Pyodide, in place of Lite's own decorators and call path, which need an xlwings PRO licence elsewhere.

It keeps to the same rules, and passes every value through xlwings' real converters.
"""

import importlib
import inspect
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import js
import xlwings
from pyodide.ffi import jsnull, to_js
from xlwings import conversion
from xlwings_errors import WRITTEN_BY_LITE

functions = {}


def arg(name, **options):
    def decorate(function):
        assert name in inspect.signature(function).parameters
        vars(function).setdefault("options", {})[name] = options
        return function

    return decorate


def func():
    def decorate(function):
        assert not function.__annotations__, "Lite takes type hints for converters"
        function.registered = True
        return function

    return decorate


def _read_cells(rows, _dates, empty, _numbers, errors_as_text):
    def read(cell):
        if isinstance(cell, dict):
            return cell["basicValue"] if errors_as_text else None
        return empty if cell is jsnull or cell == "" else cell

    return [[read(cell) for cell in row] for row in rows]


def _write_cell(cell, _options):
    return {"type": "Error", "basicValue": cell} if cell in WRITTEN_BY_LITE else cell


def load(folder):
    """Import every module, in packages too, and describe the functions that they hold."""
    xlwings.arg, xlwings.func = arg, func
    engine = SimpleNamespace(
        name="lite", type="remote", clean_value_data=_read_cells, prepare_xl_data_element=_write_cell
    )
    xlwings.engines.add(xlwings.Engine(impl=engine))
    needs = set()
    for file in sorted(Path(folder).rglob("*.py")):
        name = ".".join(file.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
        try:
            module = importlib.import_module(name)
        except ModuleNotFoundError as error:
            needs.add(error.name)
            continue
        for key, value in vars(module).items():
            if inspect.isfunction(value) and hasattr(value, "registered"):
                assert (value.__name__, value.__module__) == (key, name)
                assert key not in functions
                functions[key] = value
    described = {name: _describe(function) for name, function in functions.items()}
    return json.dumps({"platform": sys.platform, "needs": sorted(needs), "functions": described})


def _describe(function):
    parameters = inspect.signature(function).parameters.values()
    return [function.__doc__, [[p.name, p.default is p.empty, function.options[p.name]["doc"]] for p in parameters]]


def call(name, args):
    """Excel gives each argument as rows of cells, or null if it was left out."""
    function = functions[name]
    values = []
    for given, parameter in zip(args.to_py(), inspect.signature(function).parameters, strict=True):
        omitted = given is jsnull or given == [[jsnull]]
        values.append(None if omitted else conversion.read(None, given, function.options[parameter], "lite"))
    return to_js(conversion.write(function(*values), None, {}, "lite"), dict_converter=js.Object.fromEntries)
