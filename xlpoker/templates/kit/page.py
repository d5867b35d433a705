"""One sheet of a template. A place is "B4", or "B4:E4" for a span of cells."""

import math
from collections.abc import Sequence
from copy import copy
from typing import cast

from openpyxl.cell.cell import Cell
from openpyxl.formatting.rule import ColorScaleRule, FormulaRule
from openpyxl.styles import Alignment, Font
from openpyxl.styles.cell_style import StyleArray
from openpyxl.utils import absolute_coordinate, get_column_letter, quote_sheetname, range_boundaries
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet

from xlpoker.templates.kit import styles
from xlpoker.templates.kit.book_state import BookState, Input
from xlpoker.templates.kit.problems import Check, first_sentence
from xlpoker.templates.kit.rules import Rule
from xlpoker.templates.kit.styles import Style

_DEFAULT_WIDTH = 9.0
_LINE_SPACING = 1.32


class Page:
    def __init__(self, book: BookState, sheet: Worksheet, widths: Sequence[float]) -> None:
        self.book = book
        self.sheet = sheet
        self.widths = list(widths)
        self._painted: dict[Style, StyleArray] = {}
        for column, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(column)].width = width

    def reference(self, place: str) -> str:
        """A place as other sheets refer to it."""
        return f"{quote_sheetname(self.sheet.title)}!{absolute_coordinate(place)}"

    def cells(self, place: str) -> list[Cell]:
        left, top, right, bottom = cast(tuple[int, int, int, int], range_boundaries(place))
        rows, columns = range(top, bottom + 1), range(left, right + 1)
        return [cast(Cell, self.sheet.cell(row, column)) for row in rows for column in columns]

    def paint(self, place: str, style: Style, number_format: str | None = None) -> None:
        for cell in self.cells(place):
            # openpyxl hashes a style's parts for every cell, which would take most of a build's time.
            if (first := self._painted.get(style)) is None:
                cell.font, cell.fill, cell.alignment, cell.border = styles.parts(style)
                first = self._painted[style] = copy(cell._style)  # type: ignore[attr-defined]
            own = cell._style = copy(cell._style or StyleArray())  # type: ignore[attr-defined]
            own.fontId, own.fillId, own.alignmentId, own.borderId = (
                first.fontId,
                first.fillId,
                first.alignmentId,
                first.borderId,
            )
            if number_format:
                cell.number_format = number_format

    def put(
        self,
        place: str,
        value: object,
        style: Style = styles.BODY,
        number_format: str | None = None,
        *,
        name: str | None = None,
        lines: int | None = None,
    ) -> None:
        """Write a value or a formula. A span is merged, and a row grows to fit wrapped text or `lines` lines."""
        self.paint(place, style, number_format)
        first, *others = self.cells(place)
        first.value = value  # type: ignore[assignment]
        if others:
            # merge_cells would copy the borders to cells that have them already, in a quarter of a build's time.
            self.sheet.merged_cells.ranges.add(CellRange(place))
        for covered in others:
            covered.value = None
        if name:
            self.book.define(name, self.reference(first.coordinate))
        if lines is None and style.wrap and isinstance(value, str) and not value.startswith("="):
            lines = self._lines_needed(CellRange(place), value, style)
        if len({cell.row for cell in (first, *others)}) == 1 and ((lines or 1) > 1 or style.size > styles.BODY.size):
            self.grow_row(first.row, (lines or 1) * style.size * _LINE_SPACING + 4)

    def put_row(
        self,
        place: str,
        values: Sequence[object],
        style: Style,
        number_format: str | Sequence[str | None] | None = None,
    ) -> None:
        """Write values rightwards from a cell, with one number format or one each."""
        start = CellRange(place)
        formats = [number_format] * len(values) if isinstance(number_format, str | None) else number_format
        for i, (value, its_format) in enumerate(zip(values, formats, strict=True)):
            self.put(f"{get_column_letter(start.min_col + i)}{start.min_row}", value, style, its_format)

    def shrink_figures(self) -> None:
        """Let each number drawn so far shrink to fit its cell: chips, yen or won would otherwise show as ###."""
        for row in self.sheet.iter_rows():
            for cell in row:
                if "#" in cell.number_format:
                    cell.alignment = cell.alignment + Alignment(shrink_to_fit=True)

    def grow_row(self, row: int, height: float) -> None:
        dimension = self.sheet.row_dimensions[row]
        dimension.height = max(dimension.height or 0, round(height, 1))

    def _lines_needed(self, span: CellRange, text: str, style: Style) -> int:
        columns = range(span.min_col - 1, span.max_col)
        width = sum(self.widths[i] if i < len(self.widths) else _DEFAULT_WIDTH for i in columns)
        per_line = width * (0.98 if style.bold else 1.08) * styles.BODY.size / style.size
        return sum(max(1, math.ceil(len(line) / per_line)) for line in text.split("\n"))

    def input(
        self,
        place: str,
        name: str,
        label: str,
        value: object,
        rule: Rule,
        number_format: str | None = None,
        *,
        hint: str = "",
        style: Style = styles.INPUT,
    ) -> None:
        """A marked, named and validated input. With a list of values, each cell of the span is one.

        The `hint` goes on the About sheet, so whatever a user must know belongs in the label or a note beside it.
        """
        if isinstance(value, list):
            self.paint(place, style, number_format)
            for cell, item in zip(self.cells(place), value, strict=False):
                cell.value = item
            self.book.define(name, self.reference(place))
            cells = [self.reference(cell.coordinate) for cell in self.cells(place)]
        else:
            self.put(place, value, style, number_format, name=name)
            cells = [name]
        validation = rule.validation(label, hint)
        validation.add(place)
        self.sheet.add_data_validation(validation)
        self.book.inputs[name] = Input(label, rule, cells, self.sheet.title, hint)

    def ask(
        self,
        place: str,
        name: str,
        label: str,
        value: object,
        rule: Rule,
        number_format: str | None = None,
        *,
        hint: str = "",
    ) -> None:
        """An input with its label in the cell to its left."""
        self._label(place, label)
        self.input(place, name, label, value, rule, number_format, hint=hint)

    def show(
        self,
        place: str,
        label: str,
        formula: str,
        number_format: str | None = None,
        *,
        name: str | None = None,
        style: Style = styles.VALUE,
    ) -> None:
        """A result with its label in the cell to its left."""
        self._label(place, label)
        self.put(place, formula, style, number_format, name=name)

    def _label(self, beside: str, label: str) -> None:
        span = CellRange(beside)
        self.put(f"{get_column_letter(span.min_col - 1)}{span.min_row}", label, styles.LABEL)

    def problem(
        self, place: str, name: str, inputs: Sequence[str], checks: Sequence[Check] = (), *, lines: int = 1
    ) -> None:
        """A named cell that is "" while all is well, and otherwise a sentence about the first thing wrong.

        It checks the rules of the named `inputs`, and then each of `checks`.
        """
        formula = first_sentence([*map(self._input_check, inputs), *checks])
        self.put(place, formula, styles.PROBLEM, name=name, lines=lines)

    def _input_check(self, name: str) -> Check:
        label, rule, cells, *_ = self.book.inputs[name]
        if len(cells) == 1:
            return f"NOT({rule.holds(cells[0])})", f"“{label}” must be {rule.wanted}."
        here = f"{quote_sheetname(self.sheet.title)}!"
        tests = ",".join(rule.holds(cell.removeprefix(here)) for cell in cells)
        return f"NOT(AND({tests}))", f"Each of “{label}” must be {rule.wanted}."

    def stand_in(self, place: str, value: object) -> None:
        """Give the value to store for a cell whose own formula can't be calculated at build time."""
        self.book.stand_ins[self.sheet.title, place] = value

    def highlight(self, place: str, condition: str, style: Style) -> None:
        """Give cells a style's fill and font where `condition`, written for the first of them, holds."""
        font = Font(b=style.bold or None, i=style.italic or None, color=f"FF{style.colour}")
        fill = styles.solid(style.fill) if style.fill else None
        self.sheet.conditional_formatting.add(place, FormulaRule(formula=[condition], font=font, fill=fill))

    def heat(self, place: str, low: float, high: float) -> None:
        """Shade numbers from white at `low` to blue at `high`."""
        scale = ColorScaleRule("num", low, f"FF{styles.WHITE}", None, None, None, "num", high, f"FF{styles.MID_BLUE}")
        self.sheet.conditional_formatting.add(place, scale)

    def finish(
        self, last_cell: str, *, freeze: str | None = "A3", pages: int = 1, repeat_rows: str | None = None
    ) -> None:
        """Set what prints (one page wide and `pages` tall, 0 for as many as it takes) and what stays in view."""
        self.sheet.print_area = f"A1:{last_cell}"
        self.sheet.page_setup.fitToHeight = pages
        self.sheet.freeze_panes = freeze
        if repeat_rows:
            self.sheet.print_title_rows = repeat_rows
