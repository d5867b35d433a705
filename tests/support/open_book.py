"""A shipped workbook that stays open in LibreOffice, as it opens by default, while a test types into it.

Calc works out only the cells that are read, so one case costs a small part of opening or saving the file.
"""

import json
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

from tests.support.office import running_office
from tests.support.programs import require
from xlpoker.make_workbooks import load_template
from xlpoker.templates import workbook_path

# It runs inside tests/support/office_driver.py, and keeps its books there.
_BOOK = """
import __main__ as driver
from com.sun.star.sheet.FormulaResult import ERROR

class Book:
    def __init__(self, url):
        desktop = services.createInstance("com.sun.star.frame.Desktop")
        self.document = desktop.loadComponentFromURL(url, "_blank", 0, driver.properties(Hidden=True))
        self.found, self.typed, self.examples = {}, {}, {}

    def cells(self, where):
        if where not in self.found:
            self.found[where] = driver.find_cells(self.document, where)
        return self.found[where]

    def type(self, changes):
        self.document.addActionLock()
        for where in [where for where in reversed(self.typed) if where not in changes]:
            cells, (values, formulas) = self.cells(where), self.examples.pop(where)
            cells.setDataArray(values)
            for y, row in enumerate(formulas):
                for x in (x for x, text in enumerate(row) if text.startswith("=")):
                    cells.getCellByPosition(x, y).setFormula(row[x])
        for where, value in changes.items():
            if where not in self.typed:
                self.examples[where] = self.cells(where).getDataArray(), self.cells(where).getFormulaArray()
            if where not in self.typed or self.typed[where] != value:
                driver.change(self.document, where, value)
        self.typed = changes
        self.document.removeActionLock()

    def read(self, places):
        return [self.cells(where).getDataArray() for where in places]

    def errors(self, hidden_too):
        sheets = [sheet for sheet in self.document.Sheets if hidden_too or sheet.IsVisible]
        return [found for sheet in sheets if (found := sheet.queryFormulaCells(ERROR).RangeAddressesAsString)]

    def recalculate(self):
        self.document.calculateAll()

    def print(self, url):
        self.document.storeToURL(url, driver.properties(FilterName="calc_pdf_Export"))

    def close(self):
        self.document.close(True)
"""


class OpenBook:
    def __init__(self, name, edition="portable"):
        self.office = running_office(extension=edition == "addin" or bool(load_template(name).needs))
        self._folder, self._key = tempfile.TemporaryDirectory(), f"book_{uuid.uuid4().hex}"
        path = Path(shutil.copy(workbook_path(name, edition), self._folder.name))
        self.office.ask({"in_window": True, "script": f"{_BOOK}\ndriver.{self._key} = Book({path.as_uri()!r})"})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._folder:
            if self.office.running:
                self._call("close")

    def _call(self, method, *arguments):
        call = f"result = __main__.{self._key}.{method}(*json.loads({json.dumps(arguments)!r}))"
        return self.office.ask({"in_window": True, "script": f"import __main__, json\n{call}"})

    def type(self, changes):
        """Changes are as `office.recalculate` takes them. Every other input goes back to its example."""
        self._call("type", changes)
        return self

    def rows(self, places):
        """The rows of each defined name or "Sheet!A1:B2". An empty cell is "", and an error is None."""
        return dict(zip(places, self._call("read", list(places)), strict=True))

    def read(self, places):
        """The same, but a single cell gives its value."""
        return {
            where: rows[0][0] if len(rows) == len(rows[0]) == 1 else rows for where, rows in self.rows(places).items()
        }

    def __getitem__(self, where):
        return self.read([where])[where]

    def answers(self, spots, places, *, no_errors=False):
        """What `read` gives after each set of changes. With `no_errors`, no cell of any sheet may hold an error."""
        found = []
        for spot in spots:
            found.append(self.type(spot).read(places))
            assert not (no_errors and (errors := self.errors(hidden_too=True))), (spot, errors)
        return found

    def errors(self, *, hidden_too=False):
        return self._call("errors", hidden_too)

    def recalculate(self):
        self._call("recalculate")

    def printed(self):
        """The text of each page."""
        pdf = Path(self._folder.name, "printed.pdf")
        self._call("print", pdf.as_uri())
        return subprocess.check_output([require("pdftotext"), pdf, "-"], encoding="utf-8").split("\f")[:-1]
