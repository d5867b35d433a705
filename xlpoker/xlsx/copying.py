"""Copies sheets, cells and rules from a workbook that openpyxl wrote into another, where styles have other numbers."""

import copy
from collections.abc import Callable, Mapping
from contextlib import suppress

from openpyxl.utils import coordinate_to_tuple

from xlpoker.xlsx.cells import EMPTY, Cell
from xlpoker.xlsx.package import Element, add, child, remove
from xlpoker.xlsx.sheet import span
from xlpoker.xlsx.workbook import Workbook, area_of, on_sheet

_FIRST_OWN_FORMAT = 164


class Copier:
    def __init__(self, source: Workbook, target: Workbook) -> None:
        self.source, self.target = source, target
        self.titles: dict[str, str] = {}
        """What the target calls each sheet of the source. References to them are changed to match."""
        self._model, self._styles = (
            book.package.tree(book.package.related(book.part, "styles")[0]) for book in (source, target)
        )
        if self._styles.find("{*}numFmts") is None:
            self._styles.insert(0, add(self._styles, "numFmts"))
        if self._styles.find("{*}dxfs") is None:
            before = self._styles.findall("{*}cellStyles") or [child(self._styles, "cellXfs")]
            before[0].addnext(add(self._styles, "dxfs"))
        self._known: dict[tuple[str, str], str] = {}

    def copy_sheet(self, title: str) -> None:
        """Whole, with its charts and names, in place of any that is there."""
        new_title, its_part = self.titles[title], self.source.parts[title]
        root = self.element(self.source.package.peek(its_part))
        child(root, "sheetViews/sheetView").attrib.pop("tabSelected", "")
        is_hidden = self.source.tabs()[title].get("state") == "hidden"
        self._copy_links(its_part, self.target.put_sheet(new_title, root, is_hidden=is_hidden))
        remove(self.target.local_names(new_title))
        names, index = child(self.target.root, "definedNames"), str(list(self.target.tabs()).index(new_title))
        for old in self.source.local_names(title):
            add(names, "definedName", on_sheet(new_title, old.text or ""), name=old.attrib["name"], localSheetId=index)
        self.copy_names(title)

    def _copy_links(self, its_owner: str, owner: str) -> None:
        source = self.source.package
        for link, part in source.links(its_owner).items():
            root, kind = self.element(source.peek(part)), source.content_type(part)
            self._copy_links(part, self.target.package.put(root, part, kind, owner, dict(link.attrib)))

    def styles_on(self, title: str) -> dict[tuple[int, int], str]:
        """Of each cell that a sheet of the source is drawn on."""
        tree = self.source.package.peek(self.source.parts[title])
        merged = {place: "0" for each in tree.iter("{*}mergeCell") for place in span(each).cells}
        return merged | {coordinate_to_tuple(each.attrib["r"]): each.get("s", "0") for each in tree.iter("{*}c")}

    def copy_over(self, title: str) -> dict[tuple[int, int], Cell]:
        """Draw a sheet over the one that is there, and give the cells that were in the way. All else stays."""
        model, sheet = self.source.sheet(title), self.target.sheet(self.titles[title])
        tree, new, drawn = self.source.package.peek(self.source.parts[title]), model.cells(), self.styles_on(title)
        displaced = {place: cell for place, cell in sheet.cells().items() if place in drawn}
        for (row, column), style in drawn.items():
            sheet.edits[row][column] = self.cell(new.get((row, column), EMPTY)._replace(style=style))
        sheet.heights |= {int(each.attrib["r"]): each.get("ht", "15") for each in tree.iter("{*}row")}
        sheet.format_columns(model.columns())
        sheet.remove_rules_over(span(child(tree, "dimension")))
        sheet.add_rules(map(self.element, model.rules()))
        self.copy_names(title)
        return displaced

    def copy_rules(self, title: str, moved: Callable[[str], str]) -> None:
        """`moved` gives a formula or a range for the target's cells. A rule is left out if that raises KeyError."""
        rules = []
        for rule in map(self.element, self.source.sheet(title).rules()):
            with suppress(KeyError):
                rule.set("sqref", moved(rule.attrib["sqref"]))
                for formula in rule.iter("{*}formula", "{*}formula1"):
                    formula.text = moved(formula.text or "")
                rules.append(rule)
        self.target.sheet(self.titles[title]).add_rules(rules)

    def replace_chart(self, title: str, chart: str) -> None:
        """Put a sheet's one chart, with its size and place, where the target has this one."""
        ours, theirs = self.source.package, self.target.package
        theirs.trees[chart] = self.element(ours.peek(self.source.charts_on(title)[0]))
        (model,) = ours.peek(ours.related(self.source.parts[title], "drawing")[0])
        (drawing,) = theirs.related(self.target.parts[self.titles[title]], "drawing")
        link = next(link.get("Id") for link, part in theirs.links(drawing).items() if part == chart)
        for anchor in theirs.tree(drawing).iterfind("{*}twoCellAnchor"):
            if any(link in each.attrib.values() for each in anchor.iter("{*}chart")):
                anchor[:2] = model[:2]

    def copy_names(self, title: str) -> None:
        for name, element in self.source.names.items():
            if self.source.title_of(name) == title:
                self.target.define(name, self.titles[title], element.text or "")

    def _retitled(self, formula: str) -> str:
        area = area_of(formula)
        return on_sheet(self.titles[area.sheet], formula) if area and area.sheet in self.titles else formula

    def cell(self, cell: Cell) -> Cell:
        return cell._replace(formula=self._retitled(cell.formula), style=self.style(cell.style or "0"))

    def element(self, element: Element) -> Element:
        """A copy of a sheet, a chart or a part of one."""
        element = copy.deepcopy(element)
        for each in element.iter("{*}c", "{*}row", "{*}col", "{*}cfRule"):
            for attribute, section in ("s", "cellXfs"), ("style", "cellXfs"), ("dxfId", "dxfs"):
                if attribute in each.attrib:
                    each.set(attribute, self.style(each.attrib[attribute], section))
        for formula in element.iter("{*}f"):
            formula.text = self._retitled(formula.text or "")
        return element

    def style(self, number: str, section: str = "cellXfs") -> str:
        """The target's number for a style of the source. One is added only if it is new, so that none pile up."""
        if (section, number) not in self._known:
            style, styles = copy.deepcopy(child(self._model, section)[int(number)]), child(self._styles, section)
            for attribute in {"fontId", "fillId", "borderId"}.intersection(style.keys()):
                style.set(attribute, self.style(style.attrib[attribute], f"{attribute.removesuffix('Id')}s"))
            for holder in style.iter("{*}xf", "{*}numFmt"):
                holder.set("numFmtId", self._number_format(dict(holder.attrib)))
            spelled = [[(each.tag, dict(each.attrib)) for each in one.iter()] for one in (*styles, style)]
            if spelled[-1] not in spelled[:-1]:
                styles.append(style)
            self._known[section, number] = str(spelled.index(spelled[-1]))
        return self._known[section, number]

    def _number_format(self, holder: Mapping[str, str]) -> str:
        number = holder["numFmtId"]
        if int(number) < _FIRST_OWN_FORMAT:
            return number
        code = holder.get("formatCode") or child(self._model, f"numFmts/*[@numFmtId='{number}']").attrib["formatCode"]
        formats = child(self._styles, "numFmts")
        listed = {each.get("formatCode"): each.attrib["numFmtId"] for each in formats}
        if code not in listed:
            taken = [int(each.attrib["numFmtId"]) for each in self._styles.iter("{*}numFmt")]
            listed[code] = str(1 + max([_FIRST_OWN_FORMAT, *taken]))
            add(formats, "numFmt", numFmtId=listed[code], formatCode=code)
        return listed[code]
