"""Carries the template's styles over into a user's file, where they have other numbers."""

import copy

from xlpoker.tracker.workbook.package import Element, add, child
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet

_FIRST_OWN_FORMAT = 164


class Styles:
    def __init__(self, spreadsheet: Spreadsheet, template: Spreadsheet) -> None:
        self._root, self._model = (
            book.package.tree(book.package.related(book.part, "styles")[0]) for book in (spreadsheet, template)
        )
        if self._root.find("{*}numFmts") is None:
            self._root.insert(0, add(self._root, "numFmts"))
        if self._root.find("{*}dxfs") is None:
            (self._root.findall("{*}cellStyles") or [child(self._root, "cellXfs")])[0].addnext(add(self._root, "dxfs"))
        self._known: dict[tuple[str, str], str] = {}

    def adopted(self, element: Element) -> Element:
        """A copy of a cell, a column or a conditional format of the template's, with this file's style numbers."""
        element = copy.deepcopy(element)
        for each in element.iter("{*}c", "{*}cfRule"):
            for attribute, section in ("s", "cellXfs"), ("dxfId", "dxfs"):
                if attribute in each.attrib:
                    each.set(attribute, self.number(each.attrib[attribute], section))
        return element

    def number(self, in_template: str, section: str = "cellXfs") -> str:
        if (section, in_template) not in self._known:
            style = copy.deepcopy(child(self._model, section)[int(in_template)])
            for attribute in {"fontId", "fillId", "borderId"}.intersection(style.keys()):
                style.set(attribute, self.number(style.attrib[attribute], f"{attribute.removesuffix('Id')}s"))
            for holder in style.iter("{*}xf", "{*}numFmt"):
                holder.set("numFmtId", self._number_format(holder))
            self._known[section, in_template] = self._index(child(self._root, section), style)
        return self._known[section, in_template]

    def _number_format(self, holder: Element) -> str:
        number = holder.attrib["numFmtId"]
        if int(number) < _FIRST_OWN_FORMAT:
            return number
        code = holder.get("formatCode") or child(self._model, f"numFmts/*[@numFmtId='{number}']").attrib["formatCode"]
        formats = child(self._root, "numFmts")
        numbers = {each.get("formatCode"): int(each.attrib["numFmtId"]) for each in self._root.iter("{*}numFmt")}
        listed = {each.get("formatCode"): each.attrib["numFmtId"] for each in formats}
        if code not in listed:
            listed[code] = str(1 + max([_FIRST_OWN_FORMAT, *numbers.values()]))
            add(formats, "numFmt", numFmtId=listed[code], formatCode=code)
            formats.set("count", str(len(formats)))
        return listed[code]

    @staticmethod
    def _index(section: Element, style: Element) -> str:
        """Where it is among the others. It is added only if it is new, so that upgrades don't pile styles up."""
        spelled = [[(each.tag, dict(each.attrib)) for each in one.iter()] for one in (*section, style)]
        if spelled[-1] not in spelled[:-1]:
            section.append(style)
            section.set("count", str(len(section)))
        return str(spelled.index(spelled[-1]))
