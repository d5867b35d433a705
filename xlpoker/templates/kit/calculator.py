"""Calculates a workbook at build time, with ironcalc."""

import tempfile
from pathlib import Path

import ironcalc
from openpyxl.utils.cell import coordinate_to_tuple, range_to_tuple

from xlpoker.registry.cells import Grid
from xlpoker.templates.kit.package import ErrorValue


class Calculator:
    def __init__(self, content: bytes) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "book.xlsx"
            path.write_bytes(content)
            self._model = ironcalc.load_from_xlsx(str(path), "en", "UTC")
        self._sheets = {sheet["name"]: i for i, sheet in enumerate(self._model.get_worksheets_properties())}
        self._model.evaluate()

    def put(self, sheet: str, top: int, rows: Grid) -> None:
        """Enter numbers and text from column A on. Formulas see them after the next `recalculate`."""
        for row, values in enumerate(rows, top):
            for column, value in enumerate(values, 1):
                if isinstance(value, int | float):
                    self._model.update_cell_with_number(self._sheets[sheet], row, column, value)
                else:
                    self._model.update_cell_with_text(self._sheets[sheet], row, column, str(value))

    def recalculate(self) -> None:
        self._model.evaluate()

    def value(self, sheet: str, place: str) -> object:
        return self._value_at(sheet, *coordinate_to_tuple(place))

    def grid(self, reference: str) -> Grid:
        sheet, (left, top, right, bottom) = range_to_tuple(reference)
        if left is None or top is None or right is None or bottom is None:
            raise ValueError(f"{reference} is a whole row or column")
        columns = range(left, right + 1)
        return [[self._value_at(sheet, row, column) for column in columns] for row in range(top, bottom + 1)]

    def _value_at(self, sheet: str, row: int, column: int) -> object:
        place = self._sheets[sheet], row, column
        if self._model.is_empty_cell(*place):
            return None
        value = self._model.get_cell_value(*place)
        if isinstance(value, str) and self._model.get_cell_type(*place) == ironcalc.CellType.ErrorValue:
            return ErrorValue(value)
        return value
