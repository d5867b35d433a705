"""A worksheet. Its rows are streamed, to be read and to be saved: as a tree, 100,000 would take a gigabyte."""

import datetime
import heapq
import itertools
import re
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import IO

from lxml import etree
from openpyxl.formula.translate import Translator
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.utils.datetime import from_ISO8601, to_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange

from xlpoker.xlsx.cells import Cell, Error, Value, cell_xml, formula_xml, text_in
from xlpoker.xlsx.package import MAIN, Element, add, checked, child, remove, serialised

LAST_ROW = 1_048_576
_ROW, _C, _F, _V, _IS = (f"{{{MAIN}}}{tag}" for tag in ("row", "c", "f", "v", "is"))
_MARK = "\ue000rows\ue000"
_ELEMENT_ORDER = """sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection
protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr
conditionalFormatting dataValidations"""


def span(element: Element) -> CellRange:
    return CellRange(element.attrib["ref"])


def end_at(holders: Iterable[Element], top: int, last: int) -> None:
    """Move the last row of those ranges that start in the row `top`."""
    for holder in holders:
        if (place := span(holder)).min_row == top:
            place.max_row = last
            holder.set("ref", place.coord)


def _overlaps(rule: Element, places: Iterable[CellRange]) -> bool:
    own = MultiCellRange(rule.get("ref") or rule.get("sqref") or "").ranges
    return not all(a.isdisjoint(b) for a in places for b in own)


class Sheet:
    def __init__(
        self, title: str, source: Callable[[], IO[bytes]], strings: Sequence[str], day_zero: datetime.datetime
    ) -> None:
        self.title, self._source, self._strings, self._day_zero = title, source, strings, day_zero
        self.edits: dict[int, dict[int, Cell]] = defaultdict(dict)
        """The cells to replace, by row and column."""
        self.late_edits: dict[int, Callable[[int, Container[int]], dict[int, Cell]]] = {}
        """For rows too many to hold: what gives a row's edits as it is saved, from its number and columns in use."""
        self.heights: dict[int, str] = {}
        self.result_of: Callable[[int, int, Cell], Value] = lambda row, column, cell: cell.value
        """Gives the value to store for each formula."""
        self.arrays: dict[str, CellRange] = {}
        """The array formulas of several cells, in the rows streamed so far."""
        self._root: Element | None = None

    @property
    def root(self) -> Element:
        """All of the sheet but its rows."""
        if self._root is None:
            deque(self._stream(), maxlen=0)  # It is whole only once the rows have gone by.
        assert self._root is not None
        return self._root

    def _stream(self, width: int | None = None) -> Iterator[tuple[int, Element]]:
        parser, number = etree.iterparse(self._source(), tag=_ROW, resolve_entities=False), 0
        shared: dict[str, Translator] = {}
        for _, row in parser:
            number = int((row if number else checked(row)).get("r", number + 1))
            del row[width or len(row) :]
            for formula in row.iter(_F):
                if formula.get("t") == "array" and ":" in formula.attrib["ref"]:
                    self.arrays[formula.attrib["ref"]] = span(formula)
                elif formula.get("t") == "shared":
                    _unshare(formula, row, number, shared)
            yield number, row
            row.clear()
            remove(row.itersiblings(preceding=True))
        if self._root is None and parser.root is not None:
            self._root = checked(parser.root)

    def _with_edits(self, width: int | None = None) -> Iterator[tuple[int, Element | None]]:
        """The file's rows, and None for each that has only been edited."""
        edited = ((number, None) for number in sorted({*self.edits, *self.late_edits, *self.heights}))
        last = 0
        for number, row in heapq.merge(self._stream(width), edited, key=itemgetter(0)):
            if number != last:
                yield number, row
            last = number

    def rows(self, width: int | None = None) -> Iterator[tuple[int, dict[int, Cell]]]:
        """Each row's cells by column, as edited. Those that are empty or beyond `width` may be left out."""
        for number, row in self._with_edits(width):
            cells = {i: self._read(cell) for i, cell in _by_column(row).items() if len(cell)}
            yield number, cells | self.edits[number] if number in self.edits else cells

    def cells(self, last_row: int = LAST_ROW, width: int | None = None) -> dict[tuple[int, int], Cell]:
        """By row and column, for a small sheet or the corner of a large one."""
        rows = itertools.takewhile(lambda row: row[0] <= last_row, self.rows(width))
        return {(row, i): cell for row, cells in rows for i, cell in cells.items() if not cell.is_empty}

    def clear(self, places: Iterable[tuple[int, int]]) -> None:
        """Empty these cells, by row and column, and take their styles away."""
        for row, column in places:
            self.edits[row][column] = Cell(style="0")

    def _read(self, cell: Element) -> Cell:
        formula, value = "", None
        for part in cell:
            if (tag := part.tag) == _V:
                value = self._value(cell.get("t"), part.text or "")
            elif tag == _F:
                formula = part.text or "TABLE()"  # A what-if table is the one kind that has no text.
            elif tag == _IS:
                value = sys.intern(text_in(part))  # Places repeat on thousands of rows.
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
        corner = max([1, *itertools.chain(*self.edits.values())]), max([1, *self.edits, *self.late_edits])
        for used in self.root.iterfind("{*}dimension"):  # Some readers don't look past it.
            used.set("ref", span(used).union(CellRange(None, *corner, *corner)).coord)
        child(self.root, "sheetData").clear()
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
        cells, edits = _by_column(row), self.edits.get(number, {})
        if number in self.late_edits:
            edits = edits | self.late_edits[number](number, {column for column, cell in cells.items() if len(cell)})
        if row is None:
            return self._new_row(number, edits, cells)
        kept = {column: cell for column, cell in cells.items() if column not in edits}
        blocks = [block for block in self.arrays.values() if block.min_row <= number <= block.max_row]
        for column, cell in kept.items():
            if len(cell) and (cell[0].tag == _F or (blocks and any(b.min_col <= column <= b.max_col for b in blocks))):
                self._store(cell, number, column)
        row.attrib.pop("spans", "")  # A hint of which columns are used, which may not stay true.
        if edits or number in self.heights:
            new = etree.XML(self._new_row(number, edits, cells))
            for column, cell in kept.items():
                cell.set("r", f"{get_column_letter(column)}{number}")
            row[:] = [cell for _, cell in sorted((kept | _by_column(new)).items())] + row.findall("{*}extLst")
            row.attrib.update(new.attrib)
        row.set("r", str(number))
        return etree.tostring(row, encoding="UTF-8", with_tail=False)

    def _store(self, cell: Element, number: int, column: int) -> None:
        old = self._read(cell)
        if (value := self.result_of(number, column, old)) != old.value:
            model = etree.XML(f'<row xmlns="{MAIN}">{cell_xml("A1", value, "<f/>")}</row>')[0]
            cell[:] = cell.findall(_F) + model.findall(_V)
            cell.attrib.pop("vm", "")  # It describes the old value.
            cell.set("t", model.get("t", "n"))

    def _new_row(self, number: int, edits: Mapping[int, Cell], old: Mapping[int, Element]) -> bytes:
        written = []
        for column, (value, formula, style, is_array) in sorted(edits.items()):
            place, usual = f"{get_column_letter(column)}{number}", self._column_styles.get(column)
            if style is None and column in old and old[column].get("s") != "0":
                style = old[column].get("s")
            if formula:
                value = self.result_of(number, column, edits[column])
                formula = formula_xml(formula, f' t="array" ref="{place}"' * is_array)
            if value is not None or formula or style not in (None, usual):
                written.append(cell_xml(place, value, formula, style or usual))
        height = f' ht="{self.heights[number]}" customHeight="1"' if number in self.heights else ""
        return f'<row xmlns="{MAIN}" r="{number}"{height}>{"".join(written)}</row>'.encode()

    @cached_property
    def _column_styles(self) -> dict[int, str]:
        return {number: look["style"] for number, look in self.columns().items() if "style" in look}

    def columns(self) -> dict[int, dict[str, str]]:
        """The width, style and so on of each column that has any."""
        spans = [dict(each.attrib) for each in self.root.iterfind("{*}cols/{*}col")]
        return {number: look for look in spans for number in range(int(look["min"]), int(look["max"]) + 1)}

    def format_columns(self, looks: Mapping[int, dict[str, str]]) -> None:
        merged, section = {**self.columns(), **looks}, self._section("cols")
        section.clear()
        runs = itertools.groupby(enumerate(sorted(merged)), lambda each: (each[1] - each[0], merged[each[1]]))
        for (_, look), run in runs:
            numbers = [str(number) for _, number in run]
            add(section, "col", **look | {"min": numbers[0], "max": numbers[-1]})

    def unfreeze_columns(self) -> None:
        """Where rows are frozen too, which stay so."""
        for view in self.root.iterfind("{*}sheetViews/*"):
            for pane in view.findall("{*}pane[@state='frozen'][@xSplit][@ySplit]"):
                rows = pane.attrib["ySplit"]
                remove([pane, *view.findall("{*}selection")])
                look = {"topLeftCell": f"A{int(rows) + 1}", "activePane": "bottomLeft", "state": "frozen"}
                view.insert(0, add(view, "pane", ySplit=rows, **look))

    def end_filter(self, top: int, last: int) -> None:
        end_at(self.root.iterfind("{*}autoFilter"), top, last)

    def merged(self) -> list[CellRange]:
        return [span(each) for each in self.root.iter("{*}mergeCell")]

    def rules(self) -> list[Element]:
        """Its merges, validation and shading."""
        return list(self.root.iter("{*}mergeCell", "{*}dataValidation", "{*}conditionalFormatting"))

    def remove_rules_over(self, place: CellRange) -> None:
        self._remove_rules(each for each in self.rules() if _overlaps(each, [place]))

    def remove_rules_like(self, titles: Container[str | None], shading: re.Pattern[str]) -> None:
        """The validation whose message has one of these titles, and the shading whose formula matches."""
        checks = [each for each in self.rules() if each.get("errorTitle") in titles]
        self._remove_rules(checks + [each for each in self.root.iter("{*}cfRule") if shading.search(_text(each))])

    def _remove_rules(self, rules: Iterable[Element]) -> None:
        """With any section that they leave empty, which Excel would call damage."""
        remove(rules)
        remove(each for each in self.root.iter("{*}conditionalFormatting") if each.find("{*}cfRule") is None)
        for tag in "mergeCells", "dataValidations", "conditionalFormattings", "ext", "extLst":
            remove(each for each in self.root.iter(f"{{*}}{tag}") if not len(each))

    def add_rules(self, rules: Iterable[Element]) -> None:
        """Shading that is there already isn't added, and nor is validation for cells that have some."""
        shadings = {_text(each): int(each.get("priority", 0)) for each in self.root.iter("{*}cfRule")}
        checks = self.root.iterfind("{*}dataValidations/*")
        taken = [place for each in checks for place in MultiCellRange(each.attrib["sqref"]).ranges]
        for rule in rules:
            if (tag := etree.QName(rule).localname) == "conditionalFormatting":
                for each in self._insert(rule) if any(_text(each) not in shadings for each in rule) else ():
                    each.set("priority", str(max([0, *shadings.values()]) + int(each.attrib["priority"])))
            elif tag == "mergeCell" or not _overlaps(rule, taken):
                self._section(f"{tag}s").append(rule)

    def formulas(self) -> Iterator[str]:
        """Of its cells and its rules."""
        yield from (cell.formula for _, cells in self.rows() for cell in cells.values() if cell.formula)
        yield from map(_text, self.root.iter("{*}f", "{*}formula", "{*}formula1", "{*}formula2"))

    def _insert(self, element: Element) -> Element:
        """Add a child to the sheet, where the format's order has it, or Excel would call the file damaged."""
        order = [f"{{{MAIN}}}{tag}" for tag in _ELEMENT_ORDER.split()]
        earlier = list(self.root.iterchildren(*order[: order.index(str(element.tag)) + 1]))
        self.root.insert(self.root.index(earlier[-1]) + 1 if earlier else 0, element)
        return element

    def _section(self, tag: str) -> Element:
        found = self.root.find(f"{{*}}{tag}")
        return self._insert(self.root.makeelement(f"{{{MAIN}}}{tag}")) if found is None else found


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _by_column(row: Element | None) -> dict[int, Element]:
    found, column = {}, 0
    for cell in () if row is None else row.iterchildren(_C):
        place = cell.get("r")
        column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
        found[column] = cell
    return found


def _unshare(formula: Element, row: Element, number: int, shared: dict[str, Translator]) -> None:
    """Give a cell that shares a formula a copy of its own, so that any of them can be read or replaced."""
    place = next(f"{get_column_letter(i)}{number}" for i, cell in _by_column(row).items() if formula in cell)
    if formula.text:
        shared[formula.attrib["si"]] = Translator(f"={formula.text}", place)
    else:
        formula.text = shared[formula.attrib["si"]].translate_formula(place)[1:]
    formula.attrib.clear()
