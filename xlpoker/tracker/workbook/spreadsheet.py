"""A workbook's sheets and defined names, on top of its package."""

import re
from collections.abc import Sequence
from functools import cached_property

from lxml import etree
from openpyxl.utils import quote_sheetname, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from xlpoker.tracker.layout import LAST_ROW
from xlpoker.tracker.workbook.package import Element, Package, add, child, remove
from xlpoker.tracker.workbook.sheet import Area, Cell, Sheet, Value, text_in

_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_PLAIN_REFERENCE = re.compile(r"(?:'((?:[^']|'')+)'|([^'!]+))!((?:\$[A-Z]+(?:\$\d+)?:?){1,2})")


class Spreadsheet:
    def __init__(self, content: bytes) -> None:
        self.package = Package(content)
        (self.part,) = self.package.related("", "officeDocument")
        self.root = self.package.tree(self.part)
        counts_from_1904 = any(tag.get("date1904") in ("1", "true") for tag in self.root.iterfind("{*}workbookPr"))
        self.day_zero = MAC_EPOCH if counts_from_1904 else WINDOWS_EPOCH
        names = self.root.iterfind("{*}definedNames/{*}definedName")
        self.names = {name.attrib["name"].lower(): name for name in names if name.get("localSheetId") is None}
        self._sheets: dict[str, Sheet] = {}

    @cached_property
    def sheet_parts(self) -> dict[str, str]:
        """Each worksheet's part, by its title."""
        worksheets = self.package.related(self.part, "worksheet")
        parts = {link.get("Id"): part for link, part in self.package.links(self.part).items() if part in worksheets}
        return {tab.attrib["name"]: parts[tab.get(_LINK)] for tab in self.tabs() if tab.get(_LINK) in parts}

    def tabs(self) -> list[Element]:
        return self.root.findall("{*}sheets/{*}sheet")

    @cached_property
    def _strings(self) -> list[str]:
        strings = []
        for part in self.package.related(self.part, "sharedStrings"):
            for _, string in etree.iterparse(self.package.open(part), tag="{*}si", resolve_entities=False):
                strings.append(text_in(string))
                string.clear()
        return strings

    def sheet(self, title: str) -> Sheet:
        if title not in self._sheets:
            part = self.sheet_parts[title]
            self._sheets[title] = Sheet(title, self.package.open(part), self._strings, self.day_zero)
            self.package.writers[part] = self._sheets[title].chunks
        return self._sheets[title]

    def add_sheet(self, source: "Spreadsheet", its_title: str, title: str) -> None:
        """Add a sheet of another workbook, with its charts, as the last."""
        ((link, part),) = (
            each for each in source.package.links(source.part).items() if each[1] == source.sheet_parts[its_title]
        )
        part, link_id = self.package.adopt(source.package, link, part, self.part)
        (model,) = (tab for tab in source.tabs() if tab.get("name") == its_title)
        number = 1 + max(int(tab.attrib["sheetId"]) for tab in self.tabs())
        tab = add(
            child(self.root, "sheets"), "sheet", name=title, sheetId=str(number), state=model.get("state", "visible")
        )
        tab.set(_LINK, link_id)
        self.sheet_parts[title] = part
        sheet = self._sheets[title] = Sheet(
            title, source.package.open(source.sheet_parts[its_title]), (), self.day_zero
        )
        self.package.writers[part] = sheet.chunks
        child(sheet.root, "sheetViews/sheetView").attrib.pop("tabSelected", "")

    def remove_sheet(self, title: str) -> None:
        """Remove it with its own names. Whatever counts sheets must then count one fewer."""
        index = [tab.get("name") for tab in self.tabs()].index(title)
        remove([self.tabs()[index], *self.root.iterfind(f"{{*}}definedNames/*[@localSheetId='{index}']")])
        for element in self.root.iter("{*}definedName", "{*}workbookView"):
            for attribute in "localSheetId", "activeTab", "firstSheet":
                if int(element.get(attribute, 0)) >= max(1, index):
                    element.set(attribute, str(int(element.attrib[attribute]) - 1))
        part = self.sheet_parts.pop(title)
        self.package.remove(part, self.part)
        self.package.writers.pop(part, None)
        self._sheets.pop(title, None)

    def area(self, name: str) -> Area | None:
        """The cells that a defined name stands for, if it is that simple."""
        match = _PLAIN_REFERENCE.fullmatch(self.names[name].text or "") if name in self.names else None
        if not match or (title := match[2] or match[1].replace("''", "'")) not in self.sheet_parts:
            return None
        left, top, right, bottom = range_boundaries(match[3])
        return Area(title, left or 1, top or 1, right or 1, bottom or LAST_ROW)

    def title_of(self, name: str) -> str | None:
        """Of the sheet that a name is on."""
        return area.sheet if (area := self.area(name)) else None

    def define(self, name: str, title: str, cells: str) -> None:
        if name not in self.names:
            self.names[name] = add(child(self.root, "definedNames"), "definedName", name=name)
        self.names[name].text = f"{quote_sheetname(title)}!{cells}"

    def cells(self, name: str) -> list[Cell]:
        """Down the first column that a name stands for."""
        if not (area := self.area(name)):
            return []
        sheet = self.sheet(area.sheet)
        rows = range(area.top, min(area.bottom, max([area.top, *sheet.rows])) + 1)
        return [sheet.cells(row).get(area.left, Cell()) for row in rows]

    def value(self, name: str) -> Value:
        return next((cell.value for cell in self.cells(name)), None)

    def store(self, name: str, rows: Sequence[Sequence[Value]]) -> None:
        """Give the formulas at a name their results, unless the user has deleted or resized it."""
        area = self.area(name)
        if area and (area.bottom - area.top + 1, area.right - area.left + 1) == (len(rows), len(rows[0])):
            for number, values in enumerate(rows, area.top):
                self.sheet(area.sheet).store(number, dict(enumerate(values, area.left)))

    def charts_on(self, title: str) -> list[str]:
        drawings = self.package.related(self.sheet_parts[title], "drawing")
        return [chart for drawing in drawings for chart in self.package.related(drawing, "chart")]

    def tables_on(self, title: str) -> list[Element]:
        return [self.package.tree(part) for part in self.package.related(self.sheet_parts[title], "table")]

    def saved(self) -> bytes:
        # The chain lists every formula cell. Excel rebuilds a missing one, but calls a wrong one damage.
        for chain in self.package.related(self.part, "calcChain"):
            self.package.remove(chain, self.part)
        if self.root.find("{*}calcPr") is None:
            child(self.root, "definedNames").addnext(add(self.root, "calcPr"))
        child(self.root, "calcPr").set("fullCalcOnLoad", "1")
        return self.package.zipped()
