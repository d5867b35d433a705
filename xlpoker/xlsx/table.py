"""A table: a range with named columns, which Excel sorts as one and whose formulas it fills into new rows."""

from openpyxl.worksheet.cell_range import CellRange

from xlpoker.xlsx.cells import Cell, encoded
from xlpoker.xlsx.package import Element, add, child, remove
from xlpoker.xlsx.sheet import end_at, span

_FORMULA = "calculatedColumnFormula"
_LONGEST_HEADING = 250
"""Excel allows 255 characters, and a number may have to be added."""


def can_head_a_table(cell: Cell) -> bool:
    return cell.is_empty or (not cell.formula and isinstance(cell.value, str) and len(cell.value) < _LONGEST_HEADING)


class Table:
    """Its columns are known by their numbers on the sheet."""

    def __init__(self, root: Element) -> None:
        self._root, self._columns = root, child(root, "tableColumns")
        self.name, self.has_total_row = root.get("displayName"), root.get("totalsRowCount", "0") != "0"

    @property
    def place(self) -> CellRange:
        return span(self._root)

    def formulas(self) -> dict[int, Cell]:
        """As they are in the first row."""
        return {
            i: Cell(None, formula.text, None, formula.get("array") in ("1", "true"))
            for i, column in enumerate(self._columns, self.place.min_col)
            for formula in column.iter(f"{{*}}{_FORMULA}")
            if formula.text
        }

    def set_formula(self, number: int, formula: str) -> None:
        """An empty one takes the column's away. A column outside the table can have none."""
        if self.place.min_col <= number <= self.place.max_col:
            column = self._columns[number - self.place.min_col]
            remove(column.iter(f"{{*}}{_FORMULA}"))
            if formula:
                column.insert(0, add(column, _FORMULA, formula))

    def widen(self, heading: str) -> None:
        """Take in the next column, whose header cell must hold `heading`."""
        number = 1 + max(int(each.attrib["id"]) for each in self._columns)
        add(self._columns, "tableColumn", id=str(number), name=encoded(heading))
        for holder in self._root.iter("{*}table", "{*}autoFilter", "{*}sortState"):
            (place := span(holder)).expand(right=1)
            holder.set("ref", place.coord)

    def end_at(self, last: int) -> None:
        self._root.attrib.pop("insertRow", "")  # Excel marks a table that has only its empty first row.
        remove(each for each in self._root.iter("{*}sortState") if span(each).max_row > last)
        end_at(self._root.iter("{*}table", "{*}autoFilter"), self.place.min_row, last)
