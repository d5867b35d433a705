"""The steps of the menu's actions that work on documents and cells."""

from __future__ import annotations

from typing import Any, Callable

import uno
from com.sun.star.beans import PropertyValue

from .dialogs import location_of

_BLANK = "private:factory/scalc"
_WITH_ERRORS = 4  # FormulaResult.ERROR
_UNKNOWN_NAME = 525


class Documents:
    def __init__(self, services: Any, desktop: Any) -> None:
        self._services, self._desktop = services, desktop
        self._active = desktop.CurrentComponent
        self._closed: tuple[str, Any] | None = None
        """The location of a document that an action closed, and the window that it was in."""

    def handlers(self) -> dict[str, Callable[..., Any]]:
        return {
            "folder": lambda: [location_of(self._services.createInstance("com.sun.star.util.PathSettings").Work)],
            "workbooks": self._describe_all,
            "open": self._open,
            "copy": self._save_copy,
            "close": self._save_and_close,
            "formula": lambda: [_formula_in(_first_of_array(self._cursor_cell()))],
            "row": self._selected_row,
            "recalculate": self._recalculate,
            "evaluate": self._evaluate,
            "automatic": lambda: [_flag(self._active.isAutomaticCalculationEnabled())],
        }

    def reopen(self) -> None:
        if self._closed:
            self._open(self._closed[0])

    def _by_location(self) -> dict[str, Any]:
        return {
            _location(document): document
            for document in self._desktop.Components
            if hasattr(document, "Sheets") and document.CurrentController
        }

    def _describe_all(self) -> list[str]:
        described = []
        for location, document in self._by_location().items():
            self._finish_typing(document)
            flags = (document == self._active, document.isModified(), document.isReadonly())
            described += [location, _template(document), *map(_flag, flags)]
        return described

    def _open(self, location: str) -> None:
        closed, self._closed = self._closed, None
        loader, target = (closed[1], "_self") if closed else (self._desktop, "_default")
        if not loader.loadComponentFromURL(uno.systemPathToFileUrl(location), target, 0, ()):
            raise OSError("LibreOffice refused it")

    def _save_copy(self, location: str, path: str) -> None:
        document = self._by_location()[location]
        same_format = tuple(argument for argument in document.Args if argument.Name == "FilterName")
        document.storeToURL(uno.systemPathToFileUrl(path), same_format)

    def _save_and_close(self, location: str) -> None:
        document = self._by_location()[location]
        if document.isModified():
            document.store()
        # A blank document keeps the window, and with it the office, which may have no other.
        frame = document.CurrentController.Frame
        frame.loadComponentFromURL(_BLANK, "_self", 0, ())
        self._closed = location, frame
        if location in self._by_location():  # It has a second window.
            document.close(True)

    def _finish_typing(self, document: Any) -> None:
        """The menu works while a cell is being typed in, and the document doesn't yet hold that."""
        self._dispatch(document, "AcceptFormula")

    def _dispatch(self, document: Any, command: str) -> None:
        helper = self._services.createInstance("com.sun.star.frame.DispatchHelper")
        helper.executeDispatch(document.CurrentController.Frame, f".uno:{command}", "", 0, ())

    def _cursor_cell(self) -> Any:
        # The view's state is the only thing that names the cursor's cell within a selected block.
        _zoom, sheet, _tab_width, *by_sheet = self._active.CurrentController.ViewData.split(";")
        column, row = by_sheet[int(sheet)].replace("+", "/").split("/")[:2]
        return self._active.Sheets.getCellByPosition(int(column), int(row), int(sheet))

    def _selected_row(self, column_count: str) -> list[str]:
        self._finish_typing(self._active)
        cell = self._cursor_cell()
        sheet, row, column = cell.Spreadsheet, cell.CellAddress.Row, cell.CellAddress.Column
        [values] = sheet.getCellRangeByPosition(0, row, int(column_count) - 1, row).DataArray
        texts = [f"{value:.17g}" if isinstance(value, float) else value or "" for value in values]
        return [_location(self._active), _template(self._active), sheet.Name, str(row + 1), str(column + 1), *texts]

    def _recalculate(self, address: str) -> list[str]:
        document, view = self._active, self._active.CurrentController
        self._finish_typing(document)
        cursor, selection, was_modified = self._cursor_cell(), view.Selection, document.isModified()
        cell = document.Sheets.getCellRangesByName(address)[0].getCellByPosition(0, 0) if address else cursor
        first = _first_of_array(cell)
        # F9 calculates the cell at the cursor, whether or not anything has changed. No method of a cell does.
        moves = first.CellAddress != cursor.CellAddress
        if moves:
            view.select(first)
        self._dispatch(document, "Calculate")
        error = "" if not cell.getError() else "#NAME?" if cell.getError() == _UNKNOWN_NAME else cell.String
        if moves:
            view.select(selection)
        if document.isModified() and not was_modified:
            document.setModified(False)
        here, corner = cell.CellAddress, first.CellAddress
        place = [str(here.Row - corner.Row), str(here.Column - corner.Column)]
        return [_address_of(cell), _formula_in(first), error, *place, _error_read_by(first)]

    def _evaluate(self, function: str, *arguments: str) -> list[str]:
        scratch = self._desktop.loadComponentFromURL(_BLANK, "_blank", 0, (PropertyValue(Name="Hidden", Value=True),))
        try:
            cell = scratch.Sheets.getCellByPosition(0, 0, 0)
            cell.Formula = f"={function}({';'.join(arguments)})"
            return [cell.String if cell.getError() else repr(cell.Value)]
        finally:
            scratch.close(True)


def _location(document: Any) -> str:
    return location_of(document.URL) or str(document.Title)


def _template(document: Any) -> str:
    names = document.NamedRanges
    cells = names.hasByName("template_name") and names.getByName("template_name").ReferredCells
    return str(cells.getCellByPosition(0, 0).String) if cells else ""


def _flag(value: bool) -> str:
    return "yes" if value else ""


def _address_of(cell: Any) -> str:
    address: str = cell.AbsoluteName[1:]
    sheet, _, place = address.rpartition(".")
    return f"{sheet}.{place.replace('$', '')}"


def _formula_in(cell: Any) -> str:
    return cell.Formula if cell.Type.value == "FORMULA" else ""


def _first_of_array(cell: Any) -> Any:
    if not _formula_in(cell).startswith("{"):
        return cell
    array = cell.Spreadsheet.createCursorByRange(cell)
    array.collapseToCurrentArray()
    return array.getCellByPosition(0, 0)


def _error_read_by(cell: Any) -> str:
    """The office counts a cell among its own precedents."""
    for other in cell.queryPrecedents(False).queryFormulaCells(_WITH_ERRORS).Cells:
        if other.CellAddress != cell.CellAddress:
            return _address_of(other)
    return ""
