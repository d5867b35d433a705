"""Reads a built workbook's formulas, stored values, names and rules, several times as fast as openpyxl loads one."""

import functools
import zipfile
from typing import NamedTuple
from xml.etree.ElementTree import fromstring

from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from xlpoker.templates import workbook_path

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


class Cell(NamedTuple):
    formula: str | None
    """Without its =."""
    value: object
    is_array: bool
    style: int


class Sheet:
    def __init__(self, xml, is_visible, strings):
        self.xml, self.is_visible = xml, is_visible
        self.cells = {}
        """By row and column, from 1. A cell with only a style is left out."""
        for cell in xml.iter(f"{_MAIN}c"):
            if len(cell):
                formula, kind = cell.find(f"{_MAIN}f"), cell.get("t", "n")
                self.cells[coordinate_to_tuple(cell.get("r"))] = Cell(
                    None if formula is None else formula.text,
                    _value(cell, kind, strings),
                    formula is not None and formula.get("t") == "array",
                    int(cell.get("s", 0)),
                )
        xml.find(f"{_MAIN}sheetData").clear()

    def find_all(self, path):
        return self.xml.findall(".//" + "/".join(f"{_MAIN}{step}" for step in path.split("/")))

    def rows(self, place):
        left, top, right, bottom = range_boundaries(place)
        cells = [[self.cells.get((row, column)) for column in range(left, right + 1)] for row in range(top, bottom + 1)]
        return [[cell and cell.value for cell in row] for row in cells]


def _value(cell, kind, strings):
    if kind == "inlineStr":
        return "".join(cell.find(f"{_MAIN}is").itertext())
    text = cell.findtext(f"{_MAIN}v")
    if kind in ("str", "e") or not text:
        return text if kind != "n" else None
    return {"n": float, "b": "1".__eq__, "s": lambda index: strings[int(index)]}[kind](text)


class Shipped:
    def __init__(self, path):
        with zipfile.ZipFile(path) as archive:
            self.parts = {name: archive.read(name) for name in archive.namelist()}
        shared = fromstring(self.parts.get("xl/sharedStrings.xml", "<none/>"))
        strings = ["".join(each.itertext()) for each in shared]
        book = fromstring(self.parts["xl/workbook.xml"])
        self.sheets = {
            sheet.get("name"): Sheet(
                fromstring(self.parts[f"xl/worksheets/sheet{number}.xml"]),
                sheet.get("state", "visible") == "visible",
                strings,
            )
            for number, sheet in enumerate(book.iter(f"{_MAIN}sheet"), 1)
        }
        self.names = {each.get("name"): each.text for each in book.iter(f"{_MAIN}definedName")}

    def rows(self, where):
        """The stored values of a defined name or of "Sheet!A1:B2"."""
        title, _, place = self.names.get(where, where).rpartition("!")
        return self.sheets[title.strip("'")].rows(place)

    def __getitem__(self, where):
        rows = self.rows(where)
        return rows[0][0] if len(rows) == len(rows[0]) == 1 else rows


def shipped(name, edition="portable"):
    """The tests share it, so they only read it."""
    return _read(workbook_path(name, edition))


_read = functools.cache(Shipped)
