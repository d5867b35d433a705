"""Runs the built add-in's VBA in pyOpenVBA's model of Excel, against a real Python process."""

import functools
import site
import subprocess
import sys
import venv
import warnings
from pathlib import Path

from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.interpreter import EMPTY, MISSING, VBAArray, VBAErrorValue, _runtime
from pyopenvba.interpreter._objects import MemberSpec

import xlpoker
from tests.excel import model_additions
from tests.excel.dll_stand_in import NATIVE_MODULE, Native
from tests.excel.expectations import as_rows

# Reading the add-in's modules is nearly all the work of making an Excel.
_runtime.parse_module = functools.cache(_runtime.parse_module)

REPOSITORY = Path(__file__).parents[2]
# From Excel's XlCVError, and so independent of the product's table.
ERRORS = {
    2000: "#NULL!",
    2007: "#DIV/0!",
    2015: "#VALUE!",
    2023: "#REF!",
    2029: "#NAME?",
    2036: "#NUM!",
    2042: "#N/A",
    2045: "#SPILL!",
    2050: "#CALC!",
}


def make_python(folder):
    """A Python in `folder` that has this one's packages, and the stand-ins for pywin32."""
    venv.create(folder, symlinks=sys.platform != "win32")
    python = next(folder.glob("*/python.exe"), folder / "bin" / "python")
    paths = [str(Path(xlpoker.__file__).parents[1]), str(REPOSITORY / "tests" / "excel"), *site.getsitepackages()]
    lines = [*paths, "import com_stand_in; 'pythoncom' in __import__('sys').modules or com_stand_in.install()"]
    (packages_of(python) / "stand_ins.pth").write_text("\n".join(lines), encoding="locale")
    return python


def packages_of(python):
    return next(python.parents[1].glob("**/site-packages"))


def run_python(python, code):
    return subprocess.run([python, "-c", code], capture_output=True, text=True, check=True, timeout=120).stdout


def read_back(content):
    """Each module's source, as oletools finds it in the file."""
    with warnings.catch_warnings(action="ignore"):  # It uses pyparsing's old names.
        from oletools.olevba import VBA_Parser
    macros = VBA_Parser("xlpoker.xlam", data=content).extract_macros()
    return {Path(file_name).stem: source for _, _, file_name, source in macros}


class Excel:
    def __init__(self, modules, current_folder):
        self.app = ExcelApplication()
        model_additions.add_to(self.app.application)
        self.addin = self.app.add_workbook()
        self.addin.code_name = "ThisWorkbook"
        self.native = Native(current_folder)
        for name, source in {**modules, "XlpokerNative": NATIVE_MODULE}.items():
            if name.startswith("Xlpoker"):
                self.app.add_module(source, name=name)
        # The model raises no application events, so tests call the handlers themselves.
        handlers = modules["ThisWorkbook"].replace("WithEvents ", "").replace("Private Sub", "Public Sub")
        self.app.add_module(handlers, name="ThisWorkbook", kind="document")
        self.app.interpreter.initialise()
        self.app.interpreter.module("XlpokerNative").variables["native"].set(self.native)

    def sheet(self, **cells):
        """The first sheet of a new workbook. Each value fills a block from the cell that it is named after."""
        sheet = self.app.add_workbook().sheets_[0]
        for corner, value in cells.items():
            self.fill(sheet, corner, value)
        return sheet

    def fill(self, sheet, corner, value):
        rows = as_rows(value)
        block = sheet.vba_get("Range", [corner]).vba_get("Resize", [len(rows), len(rows[0])])
        for r, row in enumerate(rows, 1):
            for c, cell in enumerate(row, 1):
                if cell is not None:
                    # The apostrophe keeps text such as "99" or "15%" as text.
                    block.vba_get("Cells", [r, c]).vba_set("Value", f"'{cell}" if isinstance(cell, str) else cell)
        return block

    def run(self, procedure, *args):
        return self.app.interpreter.run(procedure, [MISSING if arg is None else arg for arg in args])

    def raise_event(self, handler, *args):
        self.addin.vba_get(handler, args)

    def call(self, function, *args):
        """The rows of cells that a formula fills. An error value is its code, and text that looks like one fails."""
        result = self.run(function, *args)
        if not isinstance(result, VBAArray):
            return [[_shown(result)]]
        if result.element_type != "String" and any(isinstance(cell, str) and len(cell) > 255 for cell in result.items):
            return [["#VALUE!"]]  # As Excel does: see xlwings issue 456.
        spans = [range(lower, upper + 1) for lower, upper in result.bounds]
        if len(spans) == 1:
            return [[_shown(result.get([c])) for c in spans[0]]]
        return [[_shown(result.get([r, c])) for c in spans[1]] for r in spans[0]]


def _shown(cell):
    if isinstance(cell, VBAErrorValue):
        return ERRORS[cell.number]
    assert cell is not EMPTY, "the cell would show 0"
    assert not str(cell).startswith("#"), "an error came back as text"
    return cell


def cells(sheet, address):
    return sheet.vba_get("Range", [address])


def give_member(monkeypatch, model_class, name, getter, *, setter=None, parameters=()):
    """Give the model a member of Excel's that it lacks, or replace one."""
    spec = MemberSpec(name, "method" if parameters else "property", getter, setter, parameters=parameters)
    monkeypatch.setitem(model_class._vba_members, name.lower(), spec)
