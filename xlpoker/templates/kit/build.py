"""Turns a template into the bytes of a workbook, in either edition, with every formula's value stored."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

from openpyxl.cell.cell import Cell
from openpyxl.utils import quote_sheetname
from openpyxl.worksheet.formula import ArrayFormula

from xlpoker.formulas.plain import expand
from xlpoker.formulas.text import with_file_prefixes
from xlpoker.templates.kit import package
from xlpoker.templates.kit.about import draw_about
from xlpoker.templates.kit.book import Book
from xlpoker.templates.kit.calculator import Calculator
from xlpoker.templates.kit.chart_cache import cache_chart_data
from xlpoker.templates.kit.engine_sheet import EngineSheet
from xlpoker.templates.kit.template import Template

LONGEST_FORMULA = 8192
_SHADING = re.compile(rb"<conditionalFormatting\b.*</conditionalFormatting>")


def build(template: Template, edition: str = "portable") -> bytes:
    book = Book(edition)
    template.draw(book)
    for sheet in book.workbook.worksheets:
        if sheet.sheet_state == "hidden":
            book.workbook.move_sheet(sheet, len(book.workbook.worksheets))
    draw_about(book, template)
    engine_sheet = EngineSheet(book) if book.engine_blocks else None
    package.prepare(book.workbook, template.title, template.purpose)
    if not template.stores_values:
        with _as_written(book, plain=False):
            return package.sealed(package.parts_of(book.workbook))
    values = _calculate(book, engine_sheet, plain=not template.needs)
    _remove_build_only_sheets(book)
    cache_chart_data(book.workbook, values.grid)
    if engine_sheet and edition == "addin":
        for block in book.engine_blocks:
            engine_sheet.go_live(block)
    with _as_written(book, plain=edition == "portable" and not template.needs):
        parts = package.parts_of(book.workbook)
    titles = {f"xl/worksheets/sheet{number}.xml": title for number, title in enumerate(book.workbook.sheetnames, 1)}
    for part, title in titles.items():
        parts[part] = package.with_values(parts[part], partial(values.value, title))
    if template.finish:
        template.finish(parts)
    for part, title in titles.items():
        package.refuse_outer_spaces(title, parts[part])
    return package.sealed(parts)


def _calculate(book: Book, engine_sheet: EngineSheet | None, plain: bool) -> Calculator:
    """Calculate the workbook with plain formulas and constants in place of everything that needs the add-in."""

    def calculated() -> Calculator:
        with _as_written(book, plain, stand_ins=True):
            parts = package.parts_of(book.workbook)
        # ironcalc would work out each conditional format for every cell, which takes minutes for a whole column.
        return Calculator(package.zipped({name: _SHADING.sub(b"", xml) for name, xml in parts.items()}))

    if engine_sheet:
        names = {name: defined.attr_text or "" for name, defined in book.workbook.defined_names.items()}
        inputs = calculated()
        engine_sheet.compute(inputs, lambda text: inputs.grid(names.get(text, text)))
    return calculated()


def _remove_build_only_sheets(book: Book) -> None:
    for title in book.build_only_sheets:
        del book.workbook[title]
        for name, defined in list(book.workbook.defined_names.items()):
            if defined.attr_text.startswith(f"{quote_sheetname(title)}!"):
                del book.workbook.defined_names[name]


@contextmanager
def _as_written(book: Book, plain: bool, stand_ins: bool = False) -> Iterator[None]:
    """For a while, give each formula the form that it has in the file."""
    originals = [(cell, cell.value) for cell in _formula_cells(book)]
    for cell, formula in originals:
        key = cell.parent.title, cell.coordinate
        if stand_ins and key in book.stand_ins:
            cell.value = book.stand_ins[key]  # type: ignore[assignment]
        elif isinstance(formula, ArrayFormula):
            cell.value = ArrayFormula(formula.ref, _file_form(formula.text or "", plain))
        else:
            cell.value = _file_form(str(formula), plain)
    try:
        yield
    finally:
        for cell, formula in originals:
            cell.value = formula


def _formula_cells(book: Book) -> Iterator[Cell]:
    for sheet in book.workbook.worksheets:
        # iter_rows would create every empty cell that it passes.
        yield from (cell for cell in sheet._cells.values() if isinstance(cell, Cell) and cell.data_type == "f")


@cache
def _file_form(formula: str, plain: bool) -> str:
    formula = with_file_prefixes(expand(formula) if plain else formula)
    if len(formula) > LONGEST_FORMULA:
        raise ValueError(f"a formula of {len(formula)} characters is too long for Excel: {formula[:80]}")
    return formula
