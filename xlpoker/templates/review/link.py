"""Ties the sheets to HAND_REVIEW: a hidden sheet gathers the inputs, and holds the function's table for each street.

Every formula is written together with its value. So a review of any hand can be drawn with its own figures stored,
where there is nothing to calculate a workbook with.
"""

from typing import NamedTuple

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Protection
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.formula import ArrayFormula

from xlpoker.formulas.text import literal
from xlpoker.registry import PokerError, find_function
from xlpoker.registry.boundary import call_from_cell
from xlpoker.review.record import Settings
from xlpoker.review.rows import WIDTH, Row
from xlpoker.templates.kit import Book, Page, Rule
from xlpoker.templates.kit.engine import NO_ADDIN
from xlpoker.templates.kit.package import ErrorValue
from xlpoker.templates.kit.styles import Style

_FUNCTION = "HAND_REVIEW"
_FIELDS = len(Settings._fields)
_TABLE_COLUMN = _FIELDS + 3
_ONE_LINE = 100


class Known(NamedTuple):
    """An expression for any sheet, and what it gives in the file as it is written."""

    expression: str
    value: object


def constant(text: str) -> Known:
    return Known(literal(text), text)


def show(page: Page, place: str, known: Known, style: Style, number_format: str | None = None, name: str = "") -> None:
    page.put(place, f"={known.expression}", style, number_format, name=name or None)
    page.stand_in(place.partition(":")[0], known.value)


def joined(*parts: Known) -> Known:
    """As one text, with a space between."""
    text = " ".join(str(part.value) for part in parts)
    return Known(
        "TRIM(" + '&" "&'.join(part.expression for part in parts) + ")", " ".join(filter(None, text.split(" ")))
    )


def ask(
    page: Page, place: str, name: str, label: str, value: object, rule: Rule, style: Style, number_format: str | None
) -> Known:
    """An input, which stays open when the sheet is locked."""
    if isinstance(value, str):
        value = ILLEGAL_CHARACTERS_RE.sub("", value).strip() or None
    page.input(place, name, label, value, rule.optional(), number_format, style=style)
    for cell in page.cells(place):
        cell.protection = Protection(locked=False)
    if isinstance(value, str):
        page.cells(place)[0].data_type = "s"  # A name such as =1+1 or #N/A is still text.
    return Known(f'IF({name}="","",{name})', "" if value is None else value)


def lock(page: Page, first_input: str) -> None:
    """With no password. The arrow keys and Tab then go from input to input, and no label can be typed over."""
    page.sheet.protection.sheet = page.sheet.protection.selectLockedCells = True
    for selection in page.sheet.sheet_view.selection:
        selection.activeCell = selection.sqref = first_input


class Figures(NamedTuple):
    """HAND_REVIEW's table for one street."""

    page: Page
    top: int
    rows: list[list[object]]
    problem: Known
    """A sentence, or nothing while the table is good."""

    def at(self, row: int, column: int = 0) -> Known:
        cell = self.page.reference(f"{get_column_letter(_TABLE_COLUMN + 1 + column)}{self.top + row}")
        value = "" if self.problem.value else self.rows[row][1 + column]
        return Known(f'IF({self.problem.expression}="",{cell},"")', value)

    def sentences(self) -> tuple[Known, Known]:
        """The verdict and its grounds; or else the problem, whose later sentences go second if it is long."""
        cell, text = self.problem.expression, str(self.problem.value)
        end = f'IFERROR(FIND(". ",{cell},{_ONE_LINE + 1}),LEN({cell}))'
        cut = text.find(". ", _ONE_LINE) + 1 or len(text)
        first, rest = Known(f"LEFT({cell},{end})", text[:cut]), Known(f"MID({cell},{end}+1,LEN({cell}))", text[cut:])
        verdict, *grounds = (self.at(Row.VERDICT, column) for column in range(4))
        return joined(first, verdict), joined(rest, *grounds)


class Link:
    def __init__(self, book: Book) -> None:
        self._page = book.hidden_page("Workings", about=f"The inputs as {_FUNCTION} takes them, and what it gives.")
        self._given: list[list[object]] = []
        self._free_row = 2

    def add(self, word: str, *fields: Known) -> None:
        """One row of the function's argument."""
        self._given.append([word, *(field.value for field in fields), *[""] * (_FIELDS - len(fields))])
        row = len(self._given) + 1
        self._page.put(f"A{row}", word)
        for column, field in enumerate(fields, 2):
            show(self._page, f"{get_column_letter(column)}{row}", field, Style())

    def review(self, actions: int) -> Figures:
        """Of the last street added. It reads no later row, so typing on one street recalculates no earlier one."""
        page, top, height = self._page, self._free_row + 1, Row.ACTION + actions
        self._free_row = top + height + 1
        rows: list[list[object]] = [list(row) for row in call_from_cell(find_function(_FUNCTION), [self._given])]
        problem = ""
        if isinstance(failure := rows[0][0], PokerError):
            problem, rows = failure.message, [[failure.code] * WIDTH] * height
        first, last = (get_column_letter(_TABLE_COLUMN + i) for i in (0, WIDTH - 1))
        for row, cells in enumerate(rows, top):
            page.put_row(f"{first}{row}", [None if cell == "" else cell for cell in cells], Style())
        given = f"$A$2:${get_column_letter(1 + _FIELDS)}${len(self._given) + 1}"
        page.sheet[f"{first}{top}"] = ArrayFormula(f"{first}{top}:{last}{top + height - 1}", f"={_FUNCTION}({given})")
        page.stand_in(f"{first}{top}", ErrorValue(str(rows[0][0])) if problem else rows[0][0])
        explained = f"IFERROR(POKER_EXPLAIN({literal(_FUNCTION)},{given}),{literal(NO_ADDIN)})"
        show(page, f"{first}{top - 1}", Known(f'IF(ISERROR({first}{top}),{explained},"")', problem), Style())
        return Figures(page, top, rows, Known(page.reference(f"{first}{top - 1}"), problem))
