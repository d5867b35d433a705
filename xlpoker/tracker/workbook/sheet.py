"""A worksheet, edited in place. Its rows are kept as text: as a tree, 100,000 of them would take over a gigabyte."""

import datetime
import re
import zlib
from collections import UserDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import unescape
from typing import IO, NamedTuple

from lxml import etree
from openpyxl.formula.translate import Translator
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.utils.datetime import from_ISO8601, to_excel
from openpyxl.worksheet.cell_range import CellRange

from xlpoker.tracker.workbook.package import Element, add, checked, child, namespace, remove, serialised

# XML can't hold most control characters. The format writes them as _xHHHH_, so an underscore that could be taken
# for the start of one is written that way too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}|x[0-9a-fA-F]{1,3}_)")
_CODED = re.compile(r"_x([0-9a-fA-F]{4})_")
_HAS_FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")
# lxml wrote the text that this reads, so its quotation marks, spaces and escapes don't vary.
_PLAIN_CELL = re.compile(
    r"""<c (?: \ r="([A-Z]+)\d+" | \ t="((inlineStr)|\w+)" | \ s="\d+" )*
    (?: /> | > (?: <f[^>]*> ([^<]+) </f> )? (?: ( (?(3) <is><t[^>]*> | <v> ) ) ([^<]*) (?: </v> | </t></is> ) )? </c> )
    | <  # Any other tag gives a match without a column.
    """,
    re.VERBOSE,
)
_UNPACKED_ROWS = 15_000
_WINDOW_BITS = -12  # 4 kB and no header: setting up the usual 32 kB takes longer than packing a row.
_ROW_PARSER = etree.XMLParser(collect_ids=False, resolve_entities=False)
_MARK = "\ue000rows\ue000"
_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"
_ELEMENT_ORDER = """sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection
protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr
conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks"""


class Error(NamedTuple):
    code: str


Value = float | str | bool | Error | None


class Cell(NamedTuple):
    value: Value = None
    """None beside a formula means that it hasn't been calculated."""
    formula: str = ""
    style: str | None = None
    """This and `is_array` are only for writing."""
    is_array: bool = False

    @property
    def is_empty(self) -> bool:
        return self.value is None and not self.formula


EMPTY = Cell()


class Area(NamedTuple):
    sheet: str
    left: int
    top: int
    right: int
    bottom: int


def span(element: Element) -> CellRange:
    return CellRange(element.attrib["ref"])


def text_in(string: Element) -> str:
    """The text of a shared or inline string, without its formatting or its phonetic guide."""
    if len(string) == 1 and not len(run := string[0]):
        return _decoded(run.text or "")
    return _decoded("".join(run.text or "" for path in ("{*}t", "{*}r/{*}t") for run in string.iterfind(path)))


def _decoded(text: str) -> str:
    return _CODED.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text


class _Rows(UserDict[int, bytes]):
    """Each row's XML. Those far down are packed, which costs a little time and saves most of their memory."""

    _model = b""
    """The first row to be packed. The others are so like it that little more than the differences is kept."""

    def __setitem__(self, number: int, xml: bytes) -> None:
        if number > _UNPACKED_ROWS:
            self._model = self._model or xml
            packer = zlib.compressobj(1, wbits=_WINDOW_BITS, memLevel=4, strategy=zlib.Z_FIXED, zdict=self._model)
            xml = packer.compress(xml) + packer.flush()
        self.data[number] = xml

    def __getitem__(self, number: int) -> bytes:
        kept = self.data[number]
        return zlib.decompressobj(_WINDOW_BITS, self._model).decompress(kept) if number > _UNPACKED_ROWS else kept


class Sheet:
    def __init__(self, name: str, xml: IO[bytes], strings: Sequence[str], day_zero: datetime.datetime) -> None:
        self.name, self._strings, self._day_zero = name, strings, day_zero
        self.rows = _Rows()
        self.arrays: list[CellRange] = []
        parser, number = etree.iterparse(xml, tag=("{*}row", "{*}sheetData"), resolve_entities=False), 0
        for i, (_, element) in enumerate(parser):
            if i == 0:
                self._learn_namespaces(element)
            if element.tag == f"{self._ns}row":
                number = int(element.get("r", number + 1))
                element.set("r", str(number))
                element.attrib.pop("spans", "")  # A hint of which columns are used, which may not stay true.
                if b' t="array"' in self._keep(number, element):
                    self.arrays += [span(formula) for formula in element.iter(self._f) if formula.get("t") == "array"]
                element.clear(keep_tail=True)
        assert parser.root is not None
        self.root = checked(parser.root)
        child(self.root, "sheetData").clear()

    def _learn_namespaces(self, element: Element) -> None:
        """Rows are parsed inside an element that declares the sheet's namespaces, so that none repeats them."""
        self._ns: str = namespace(element)
        self._c, self._f, self._v = (f"{self._ns}{tag}" for tag in "cfv")
        holder = etree.Element(f"{self._ns}sheetData", nsmap=element.getroottree().getroot().nsmap)
        holder.text = _MARK
        self._opening, self._closing = etree.tostring(holder, encoding="UTF-8").split(_MARK.encode())
        self._declarations = re.findall(rb' xmlns[^=]*="[^"]*"', self._opening)

    def _keep(self, number: int, row: Element) -> bytes:
        opening, end, rest = etree.tostring(row, encoding="UTF-8", with_tail=False).partition(b">")
        for declaration in self._declarations:
            opening = opening.replace(declaration, b"")
        xml = self.rows[number] = opening + end + rest
        return xml

    def _parsed(self, number: int) -> Element:
        holder = etree.fromstring(self._opening + self.rows.get(number, b"") + self._closing, _ROW_PARSER)
        if not len(holder):
            add(holder, "row", r=str(number))
        return holder[0]

    def _by_column(self, row: Element) -> dict[int, Element]:
        found, column = {}, 0
        for cell in row.iterchildren(self._c):
            place = cell.get("r")
            column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
            found[column] = cell
        return found

    @contextmanager
    def editing(self, number: int) -> Iterator[tuple[Element, dict[int, Element]]]:
        """A row, and its cells by column, which may be changed, added or dropped."""
        row = self._parsed(number)
        cells = self._by_column(row)
        yield row, cells
        for column, cell in cells.items():
            cell.set("r", f"{get_column_letter(column)}{number}")
        row[:] = [cells[column] for column in sorted(cells)] + row.findall("{*}extLst")
        self._keep(number, row)

    def cells(self, number: int) -> dict[int, Cell]:
        """Those that hold anything. An import spends most of its time here, so a plain row is read without a tree."""
        found = {}
        inside = self.rows.get(number, b"").decode().partition(">")[2].removesuffix("</row>")
        for letters, kind, _, formula, held, text in _PLAIN_CELL.findall(inside.replace("<v/>", "<v></v>")):
            if not letters:
                return self._cells_of_tree(number)
            if formula or held:
                value = self._value(kind, unescape(text) if "&" in text else text) if held else None
                found[column_index_from_string(letters)] = Cell(value, formula and unescape(formula))
        return found

    def _cells_of_tree(self, number: int) -> dict[int, Cell]:
        found = {}
        for column, cell in self._by_column(self._parsed(number)).items():
            if size := len(cell):
                kind, first = cell.get("t"), cell[0]
                formula = (first.text or "shared") if first.tag == self._f else ""
                held = first if not formula else cell[1] if size > 1 else None
                if held is None:
                    found[column] = Cell(None, formula)
                else:
                    value = text_in(held) if kind == "inlineStr" else self._value(kind, held.text or "")
                    found[column] = Cell(value, formula)
        return found

    def formulas(self, beyond: int = 0) -> Iterator[str]:
        """Those in the columns after `beyond`."""
        cells = (
            each for number, xml in self.rows.items() if _HAS_FORMULA.search(xml) for each in self.cells(number).items()
        )
        return (cell.formula for column, cell in cells if cell.formula and column > beyond)

    def width(self) -> int:
        return span(child(self.root, "dimension")).max_col

    def _value(self, kind: str | None, text: str) -> Value:
        if kind in ("str", "inlineStr"):
            return _decoded(text)
        if not text:
            return None
        if kind == "s":
            return self._strings[int(text)]
        if kind == "d":
            return float(to_excel(from_ISO8601(text), self._day_zero))
        return Error(text) if kind == "e" else text == "1" if kind == "b" else float(text)

    def write(self, number: int, new: Mapping[int, Cell]) -> None:
        """Replace cells. One that has a style of its own keeps it."""
        with self.editing(number) as (row, cells):
            for column, cell in new.items():
                style = cells[column].get("s", "0") if column in cells else "0"
                element = cells[column] = etree.SubElement(row, self._c)
                element.set("s", cell.style or "0" if style == "0" else style)
                if cell.formula:
                    array = {"t": "array", "ref": f"{get_column_letter(column)}{number}"} if cell.is_array else {}
                    etree.SubElement(element, self._f, array).text = cell.formula
                self._set(element, cell.value, is_result=bool(cell.formula))

    def store(self, number: int, values: Mapping[int, Value]) -> None:
        """Change the results of cells, and keep their formulas."""
        with self.editing(number) as (row, cells):
            for column, value in values.items():
                if column not in cells:
                    cells[column] = etree.SubElement(row, self._c)
                self._clear(cells[column])
                self._set(cells[column], value, is_result=True)

    def _clear(self, cell: Element) -> None:
        remove(part for part in cell if part.tag != self._f)
        for attribute in "t", "vm":  # vm describes the old value.
            cell.attrib.pop(attribute, "")

    def _set(self, cell: Element, value: Value, is_result: bool) -> None:
        if isinstance(value, str):
            text = _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
            cell.set("t", "str" if is_result else "inlineStr")
            holder = add(cell, "v", text) if is_result else add(add(cell, "is"), "t", text)
            if text != text.strip():
                holder.set(_KEEP_SPACES, "preserve")
        elif value is not None:
            etree.SubElement(cell, self._v).text = repr(value).removesuffix(".0")

    def forget_results(self, kept: Sequence[Area], rows: Sequence[int] | None = None) -> bool:
        """Leave formulas for the spreadsheet program to calculate, but for those in `kept`. Say if any were."""
        has_forgotten = False
        for number in list(self.rows) if rows is None else rows:
            blocks = [block for block in self.arrays if block.min_row <= number <= block.max_row]
            if blocks or _HAS_FORMULA.search(self.rows[number]):
                with self.editing(number) as (_, cells):
                    for column, cell in cells.items():
                        is_in_block = any(block.min_col <= column <= block.max_col for block in blocks)
                        is_kept = any(at.left <= column <= at.right and at.top <= number <= at.bottom for at in kept)
                        if (is_in_block or cell.find(self._f) is not None) and not is_kept:
                            self._clear(cell)
                            has_forgotten = True
        return has_forgotten

    def unshare(self) -> None:
        """Give each cell that shares a formula a copy of its own, so that any of them can be read or replaced."""
        shared: dict[str, Translator] = {}
        for number in [number for number, xml in self.rows.items() if b' t="shared"' in xml]:
            with self.editing(number) as (_, cells):
                for column, cell in cells.items():
                    if (formula := cell.find(self._f)) is not None and formula.get("t") == "shared":
                        place = f"{get_column_letter(column)}{number}"
                        if formula.text:
                            shared[formula.attrib["si"]] = Translator(f"={formula.text}", place)
                        formula.text = shared[formula.attrib["si"]].translate_formula(place)[1:]
                        formula.attrib.clear()

    def insert(self, element: Element) -> Element:
        """Add a child to the sheet, where the format's order has it, or Excel would call the file damaged."""
        order = _ELEMENT_ORDER.split()
        earlier = order[: order.index(etree.QName(element).localname) + 1]
        before = [each for each in self.root.iterchildren("{*}*") if etree.QName(each).localname in earlier]
        before[-1].addnext(element) if before else self.root.insert(0, element)
        return element

    def section(self, tag: str) -> Element:
        found = self.root.find(f"{{*}}{tag}")
        return self.insert(self.root.makeelement(f"{self._ns}{tag}")) if found is None else found

    def column(self, number: int) -> dict[str, str]:
        """The width, style and so on of a whole column."""
        spans = self.root.iterfind("{*}cols/{*}col")
        return next(
            (dict(span.attrib) for span in spans if int(span.attrib["min"]) <= number <= int(span.attrib["max"])), {}
        )

    def format_column(self, number: int, attributes: Mapping[str, str]) -> None:
        columns, spans = self.section("cols"), [(number, number, dict(attributes))]
        for span in columns:
            first, last = int(span.attrib["min"]), int(span.attrib["max"])
            spans += [
                (first, min(last, number - 1), dict(span.attrib)),
                (max(first, number + 1), last, dict(span.attrib)),
            ]
        columns.clear()
        for first, last, kept in sorted((span for span in spans if span[0] <= span[1]), key=lambda span: span[0]):
            add(columns, "col", **kept | {"min": str(first), "max": str(last)})

    def cover(self, row: int, column: int) -> None:
        """Widen the range that the sheet declares as used, past which some readers don't look."""
        for used in self.root.iterfind("{*}dimension"):
            used.set("ref", CellRange(used.attrib["ref"]).union(CellRange(None, column, row, column, row)).coord)

    def chunks(self) -> Iterator[bytes]:
        child(self.root, "sheetData").text = _MARK
        head, tail = serialised(self.root).split(_MARK.encode())
        yield head
        yield from (self.rows[number] for number in sorted(self.rows))
        yield tail
