"""A worksheet. Its rows are streamed, to be read and to be saved: as a tree, 100,000 would take a gigabyte."""

import datetime
import heapq
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import IO

from lxml import etree
from openpyxl.formula.translate import Translator
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.utils.datetime import from_ISO8601, to_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from xlpoker.xlsx.cells import Cell, Error, Value, cell_xml, formula_xml, text_in
from xlpoker.xlsx.package import MAIN, Element, add, checked, child, serialised

LAST_ROW = 1_048_576
_ROW, _C, _F, _V, _IS = (f"{{{MAIN}}}{tag}" for tag in ("row", "c", "f", "v", "is"))
_MARK = "\ue000rows\ue000"
_ELEMENT_ORDER = """sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection
protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr
conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks"""


def span(element: Element) -> CellRange:
    return CellRange(element.attrib["ref"])


class Sheet:
    def __init__(
        self, title: str, source: Callable[[], IO[bytes]], strings: Sequence[str], day_zero: datetime.datetime
    ) -> None:
        self.title, self._source, self._strings, self._day_zero = title, source, strings, day_zero
        self.edits: dict[int, dict[int, Cell]] = defaultdict(dict)
        """The cells to replace, by row and column."""
        self.row_looks: dict[int, dict[str, str]] = {}
        """Attributes to set on rows, such as their height."""
        self.result_of: Callable[[int, int, Cell], Value] = lambda row, column, cell: cell.value
        """Gives the value to store for each formula."""
        self.arrays: list[CellRange] = []
        """The array formulas of the rows streamed so far."""
        self._root: Element | None = None

    @property
    def root(self) -> Element:
        """All of the sheet but its rows."""
        if self._root is None:
            for _ in self._stream():
                pass
        assert self._root is not None
        return self._root

    def _stream(self, *, with_formulas: bool = True) -> Iterator[tuple[int, Element]]:
        parser, number = etree.iterparse(self._source(), tag=_ROW, resolve_entities=False), 0
        shared: dict[str, Translator] = {}
        if with_formulas:
            self.arrays = []
        for _, row in parser:
            number = int((row if number else checked(row)).get("r", number + 1))
            for formula in row.iter(_F) if with_formulas else ():
                if formula.get("t") == "array":
                    self.arrays.append(span(formula))
                elif formula.get("t") == "shared":
                    _unshare(formula, row, number, shared)
            yield number, row
            row.clear()
            if (previous := row.getprevious()) is not None:
                previous.getparent().remove(previous)  # type: ignore[union-attr]
        if self._root is None:
            assert parser.root is not None
            self._root = checked(parser.root)
            child(self._root, "sheetData").clear()

    def _with_edits(self) -> Iterator[tuple[int, Element | None]]:
        """The file's rows, and None for each that has only been edited."""
        edited = ((number, None) for number in sorted({*self.edits, *self.row_looks}))
        last = 0
        for number, row in heapq.merge(self._stream(), edited, key=itemgetter(0)):
            if number != last:
                yield number, row
            last = number

    def rows(self) -> Iterator[tuple[int, dict[int, Cell]]]:
        """Each row's cells by column, as edited. Cells with nothing in them may be left out."""
        for number, row in self._with_edits():
            cells = {} if row is None else {i: self._read(cell) for i, cell in _by_column(row).items() if len(cell)}
            yield number, cells | self.edits[number] if number in self.edits else cells

    def cells(self, last_row: int = LAST_ROW) -> dict[tuple[int, int], Cell]:
        """By row and column, for a small sheet or the top of a large one."""
        rows = itertools.takewhile(lambda row: row[0] <= last_row, self.rows())
        return {(row, i): cell for row, cells in rows for i, cell in cells.items() if not cell.is_empty}

    def value(self, row: int, column: int) -> Value:
        """As edited. It spells out no shared formula, which is most of the work of reading a sheet of them."""
        if column in self.edits.get(row, ()):
            return self.edits[row][column].value
        for number, element in self._stream(with_formulas=False):
            if number >= row:
                cell = _by_column(element).get(column) if number == row else None
                return None if cell is None else self._read(cell).value
        return None

    def _read(self, cell: Element) -> Cell:
        kind, formula, value = cell.get("t"), "", None
        for part in cell:
            if (tag := part.tag) == _V:
                value = self._value(kind, part.text or "")
            elif tag == _F:
                formula = part.text or "TABLE()"  # A what-if table is the one kind that has no text.
            elif tag == _IS:
                value = text_in(part)
        return Cell(value, formula, cell.get("s"))

    def _value(self, kind: str | None, text: str) -> Value:
        if kind == "str":
            return unescape(text)
        if not text:
            return None
        if kind == "s":
            return self._strings[int(text)]
        if kind == "d":
            return float(to_excel(from_ISO8601(text), self._day_zero))
        return Error(text) if kind == "e" else text == "1" if kind == "b" else float(text)

    def chunks(self) -> Iterator[bytes]:
        if self.edits:
            corner = max(max(cells, default=1) for cells in self.edits.values()), max(self.edits)
            for used in self.root.iterfind("{*}dimension"):  # Some readers don't look past it.
                used.set("ref", span(used).union(CellRange(None, *corner, *corner)).coord)
        child(self.root, "sheetData").text = _MARK
        head, tail = serialised(self.root).split(_MARK.encode())
        # lxml gives each row all the namespaces that the sheet has already declared.
        declared = re.findall(rb' xmlns[^=]*="[^"]*"', head.split(b">")[1])
        yield head
        for number, row in self._with_edits():
            opening, end, rest = self._row_xml(number, row).partition(b">")
            for declaration in declared:
                opening = opening.replace(declaration, b"")
            yield opening + end + rest
        yield tail

    def _row_xml(self, number: int, row: Element | None) -> bytes:
        edits = self.edits.get(number, {})
        if row is None and number not in self.row_looks:
            return self._new_row(number, edits).encode()
        row = etree.Element(_ROW, nsmap={None: MAIN}) if row is None else row
        row.attrib.pop("spans", "")  # A hint of which columns are used, which may not stay true.
        row.attrib.update({"r": str(number), **self.row_looks.get(number, {})})
        blocks = [block for block in self.arrays if block.min_row <= number <= block.max_row]
        if edits or blocks or row.find(f"{_C}/{_F}") is not None:
            cells = _by_column(row)
            for column, cell in cells.items():
                is_result = len(cell) and (cell[0].tag == _F or any(b.min_col <= column <= b.max_col for b in blocks))
                if is_result and column not in edits:
                    self._store(cell, number, column)
            if edits:
                self._replace(row, number, cells, edits)
        return etree.tostring(row, encoding="UTF-8", with_tail=False)

    def _store(self, cell: Element, number: int, column: int) -> None:
        old = self._read(cell)
        if (value := self.result_of(number, column, old)) != old.value:
            model = etree.XML(f'<row xmlns="{MAIN}">{cell_xml("A1", value, "<f/>")}</row>')[0]
            cell[:] = cell.findall(_F) + model.findall(_V)
            cell.attrib.pop("vm", "")  # It describes the old value.
            cell.set("t", model.get("t", "n"))

    def _replace(self, row: Element, number: int, cells: dict[int, Element], edits: Mapping[int, Cell]) -> None:
        own = {i: cells[i].get("s") for i, cell in edits.items() if i in cells and cell.style is None}
        styled = {i: cell._replace(style=own[i]) if own.get(i, "0") != "0" else cell for i, cell in edits.items()}
        kept = {column: cell for column, cell in cells.items() if column not in edits}
        for column, cell in kept.items():
            cell.set("r", f"{get_column_letter(column)}{number}")
        kept |= _by_column(etree.XML(self._new_row(number, styled)))
        row[:] = [kept[column] for column in sorted(kept)] + row.findall("{*}extLst")

    def _new_row(self, number: int, cells: Mapping[int, Cell]) -> str:
        written = []
        for column, cell in sorted(cells.items()):
            value, formula, style, is_array = cell
            place, usual = f"{get_column_letter(column)}{number}", self._column_styles.get(column)
            if value is not None or formula or style not in (None, usual):
                value = self.result_of(number, column, cell) if formula else value
                formula = formula and formula_xml(formula, f' t="array" ref="{place}"' * is_array)
                written.append(cell_xml(place, value, formula, style or usual))
        return f'<row xmlns="{MAIN}" r="{number}">{"".join(written)}</row>'

    @cached_property
    def _column_styles(self) -> dict[int, str]:
        return {number: look["style"] for number, look in self.columns().items() if "style" in look}

    def columns(self) -> dict[int, dict[str, str]]:
        """The width, style and so on of each column that has any."""
        spans = [dict(each.attrib) for each in self.root.iterfind("{*}cols/{*}col")]
        return {number: look for look in spans for number in range(int(look["min"]), int(look["max"]) + 1)}

    def format_columns(self, looks: Mapping[int, Mapping[str, str]]) -> None:
        merged, section = self.columns() | {number: dict(look) for number, look in looks.items()}, self.section("cols")
        section.clear()
        runs = itertools.groupby(enumerate(sorted(merged)), lambda each: (each[1] - each[0], merged[each[1]]))
        for (_, look), run in runs:
            numbers = [str(number) for _, number in run]
            add(section, "col", **look | {"min": numbers[0], "max": numbers[-1]})

    def insert(self, element: Element) -> Element:
        """Add a child to the sheet, where the format's order has it, or Excel would call the file damaged."""
        order = _ELEMENT_ORDER.split()
        earlier = order[: order.index(etree.QName(element).localname) + 1]
        before = [each for each in self.root.iterchildren("{*}*") if etree.QName(each).localname in earlier]
        before[-1].addnext(element) if before else self.root.insert(0, element)
        return element

    def section(self, tag: str) -> Element:
        found = self.root.find(f"{{*}}{tag}")
        return self.insert(self.root.makeelement(f"{{{MAIN}}}{tag}")) if found is None else found


def _by_column(row: Element) -> dict[int, Element]:
    found, column = {}, 0
    for cell in row.iterchildren(_C):
        place = cell.get("r")
        column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
        found[column] = cell
    return found


def _unshare(formula: Element, row: Element, number: int, shared: dict[str, Translator]) -> None:
    """Give a cell that shares a formula a copy of its own, so that any of them can be read or replaced."""
    cell = formula.getparent()
    assert cell is not None
    place = cell.get("r") or next(f"{get_column_letter(i)}{number}" for i, c in _by_column(row).items() if c is cell)
    if formula.text:
        shared[formula.attrib["si"]] = Translator(f"={formula.text}", place)
    else:
        formula.text = shared[formula.attrib["si"]].translate_formula(place)[1:]
    formula.attrib.clear()
