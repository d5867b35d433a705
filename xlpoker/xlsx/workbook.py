"""A workbook's sheets and defined names, on top of its package."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import quote_sheetname, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from xlpoker.xlsx.cells import EMPTY, Cell, Value, text_in
from xlpoker.xlsx.package import MAIN, RELATIONS, Element, Package, add, child, first_free, remove
from xlpoker.xlsx.sheet import LAST_ROW, Sheet
from xlpoker.xlsx.table import Table

_LINK = f"{{{RELATIONS}}}id"
_WORKSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
_CHART = re.compile(r".*/charts/chart\w*\.xml")
_PLAIN_REFERENCE = re.compile(r"(?:'((?:[^']|'')+)'|([\w.]+))!((?:\$[A-Z]+(?:\$\d+)?:?){1,2})")


class Area(NamedTuple):
    sheet: str
    left: int
    top: int
    right: int
    bottom: int


def area_of(reference: str | None) -> Area | None:
    """The cells of a reference such as Sheet!$A$1:$B$2, if it is that simple."""
    if not (match := _PLAIN_REFERENCE.fullmatch(reference or "")):
        return None
    left, top, right, bottom = range_boundaries(match[3])
    return Area(match[2] or match[1].replace("''", "'"), left or 1, top or 1, right or 1, bottom or LAST_ROW)


def on_sheet(title: str, reference: str) -> str:
    """The same cells of another sheet."""
    return f"{quote_sheetname(title)}!{reference.rpartition('!')[2]}"


class Workbook:
    def __init__(self, content: bytes) -> None:
        self.package = Package(content)
        (self.part,) = self.package.related("", "officeDocument")
        self.root = self.package.tree(self.part)
        if etree.QName(self.root).namespace != MAIN:
            raise ValueError("it is saved as Strict Open XML")
        counts_from_1904 = any(tag.get("date1904") in ("1", "true") for tag in self.root.iterfind("{*}workbookPr"))
        self.day_zero = MAC_EPOCH if counts_from_1904 else WINDOWS_EPOCH
        names = self.root.iterfind("{*}definedNames/{*}definedName")
        self.names = {name.attrib["name"].lower(): name for name in names if name.get("localSheetId") is None}
        worksheets = self.package.related(self.part, "worksheet")
        parts = {link.get("Id"): part for link, part in self.package.links(self.part).items() if part in worksheets}
        self.parts = {title: parts[tab.get(_LINK)] for title, tab in self.tabs().items() if tab.get(_LINK) in parts}
        """Each worksheet's part, by its title."""
        self._sheets: dict[str, Sheet] = {}

    def tabs(self) -> dict[str, Element]:
        return {tab.attrib["name"]: tab for tab in child(self.root, "sheets")}

    @cached_property
    def _strings(self) -> list[str]:
        strings = []
        for part in self.package.related(self.part, "sharedStrings"):
            for _, string in etree.iterparse(self.package.open(part), tag="{*}si", resolve_entities=False):
                strings.append(text_in(string))
                string.clear()
        return strings

    @cached_property
    def time_styles(self) -> set[str]:
        """The numbers of the styles that show a date or a time."""
        styles = self.package.peek(self.package.related(self.part, "styles")[0])
        own = {int(each.attrib["numFmtId"]): each.get("formatCode") for each in styles.iterfind("{*}numFmts/*")}
        codes = ((BUILTIN_FORMATS | own).get(int(each.get("numFmtId", 0))) for each in styles.iterfind("{*}cellXfs/*"))
        return {str(i) for i, code in enumerate(codes) if is_date_format(code)}

    def sheet(self, title: str) -> Sheet:
        """It is saved with whatever is done to it."""
        if title not in self._sheets:
            source = partial(self.package.open, self.parts[title])
            self._sheets[title] = Sheet(title, source, self._strings, self.day_zero)
            self.package.writers[self.parts[title]] = self._sheets[title].chunks
        return self._sheets[title]

    def free_title(self, title: str) -> str:
        return first_free(title, self.tabs())

    def put_sheet(self, title: str, root: Element | None = None, *, is_hidden: bool = False) -> str:
        """Put a worksheet, or an empty one, in place of the one of that title, or else last. Give its part."""
        if title in self.parts:
            self.package.remove(self.parts[title], self.part)
        else:
            number = 1 + max(int(tab.attrib["sheetId"]) for tab in self.tabs().values())
            state = "hidden" if is_hidden else "visible"
            add(child(self.root, "sheets"), "sheet", name=title, sheetId=str(number), state=state)
        self._sheets.pop(title, None)
        taken = [link.attrib["Id"] for link in self.package.links(self.part)]
        link = {"Id": first_free("rId1", taken, "rId{1}"), "Type": f"{RELATIONS}/worksheet"}
        self.tabs()[title].set(_LINK, link["Id"])
        root = etree.XML(f'<worksheet xmlns="{MAIN}"><sheetData/></worksheet>') if root is None else root
        self.parts[title] = self.package.put(root, "xl/worksheets/sheet.xml", _WORKSHEET, self.part, link)
        return self.parts[title]

    def move_sheet(self, title: str, after: str) -> None:
        before = list(self.tabs())
        self.tabs()[after].addnext(self.tabs()[title])
        self._renumber(before)

    def remove_sheet(self, title: str) -> None:
        before = list(self.tabs())
        remove([self.tabs()[title], *self.local_names(title)])
        self._renumber(before)
        self.package.remove(self.parts.pop(title), self.part)

    def _renumber(self, before: Sequence[str]) -> None:
        """Mend whatever knows a sheet by its position."""
        now = {title: str(i) for i, title in enumerate(self.tabs())}
        for element in self.root.iter("{*}definedName", "{*}workbookView"):
            for attribute in {"localSheetId", "activeTab", "firstSheet"}.intersection(element.keys()):
                element.set(attribute, now.get(before[int(element.attrib[attribute])], "0"))

    def local_names(self, title: str) -> list[Element]:
        return self.root.findall(f"{{*}}definedNames/*[@localSheetId='{list(self.tabs()).index(title)}']")

    def area(self, name: str) -> Area | None:
        area = area_of(self.names[name].text) if name in self.names else None
        return area if area and area.sheet in self.parts else None

    def title_of(self, name: str) -> str | None:
        """Of the sheet that a name is on."""
        return area.sheet if (area := self.area(name)) else None

    def define(self, name: str, title: str, cells: str) -> None:
        if name not in self.names:
            self.names[name] = add(child(self.root, "definedNames"), "definedName", name=name)
        self.names[name].text = on_sheet(title, cells)

    def undefine(self, names: Iterable[str]) -> None:
        remove(map(self.names.pop, names))

    def cells(self, name: str) -> list[Cell]:
        """Down the first column that a name stands for, as far as the sheet is used. There is at least one."""
        if not (area := self.area(name)):
            return [EMPTY]
        cells = self.sheet(area.sheet).cells(area.bottom, area.left)
        last = max([area.top, *(row for row, _ in cells)])
        return [cells.get((row, area.left), EMPTY) for row in range(area.top, last + 1)]

    def value(self, name: str) -> Value:
        return self.cells(name)[0].value

    def write(self, name: str, cell: Cell) -> None:
        if area := self.area(name):
            self.sheet(area.sheet).edits[area.top][area.left] = cell

    def charts_on(self, title: str) -> list[str]:
        drawings = self.package.related(self.parts[title], "drawing")
        return [chart for drawing in drawings for chart in self.package.related(drawing, "chart")]

    def series_of(self, chart: str) -> list[str]:
        """The references of the numbers that it draws."""
        return [each.text or "" for each in self.package.peek(chart).iterfind(".//{*}numRef/{*}f")]

    def formulas(self, apart_from: Container[str | None]) -> Iterator[str]:
        """Of every name, sheet and chart, except for these names and parts."""
        for element in self.root.iter("{*}definedName"):
            if (name := element.attrib["name"].lower()) not in apart_from and not name.startswith("_xlnm."):
                yield element.text or ""
        for title in (title for title, part in self.parts.items() if part not in apart_from):
            yield from self.sheet(title).formulas()
        for chart in (part for part in self.package.parts if _CHART.fullmatch(part) and part not in apart_from):
            yield from (each.text or "" for each in self.package.peek(chart).iter("{*}f"))

    def tables_on(self, title: str) -> list[Table]:
        return [Table(self.package.tree(part)) for part in self.package.related(self.parts[title], "table")]

    def cache_charts(self, title: str, numbers_at: Callable[[Area], Sequence[Value] | None]) -> None:
        """Renew the copies of their data from which previews draw a sheet's charts, where `numbers_at` has any."""
        for chart in self.charts_on(title):
            for series in self.package.peek(chart).iterfind(".//{*}numRef"):
                if (area := area_of(child(series, "f").text)) and (numbers := numbers_at(area)):
                    self.package.trees[chart] = series.getroottree().getroot()
                    remove(series.findall("{*}numCache"))
                    cache = add(series, "numCache")
                    add(cache, "ptCount", val=str(len(numbers)))
                    for i, number in enumerate(numbers):
                        if number is not None:
                            add(add(cache, "pt", idx=str(i)), "v", str(number))

    def saved(self) -> bytes:
        # The chain lists every formula cell. Excel rebuilds a missing one, but calls a wrong one damage.
        for chain in self.package.related(self.part, "calcChain"):
            self.package.remove(chain, self.part)
        if self.root.find("{*}calcPr") is None:
            child(self.root, "definedNames").addnext(add(self.root, "calcPr"))
        child(self.root, "calcPr").set("fullCalcOnLoad", "1")
        return self.package.zipped()
