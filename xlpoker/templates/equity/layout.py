"""What the three sheets share: panels of 14 narrow columns, each about as wide as a phone held upright."""

from collections.abc import Callable, Sequence

from openpyxl.worksheet.cell_range import CellRange

from xlpoker.templates.kit import Book, Page, Rule, Workings, styles
from xlpoker.templates.kit.hand_grid import GRID_ROWS, draw_hand_grid
from xlpoker.templates.kit.typed_cards import CardInput, TypedCards, read_cards

_ROW_HEIGHT = 18
_RIGHT_PANEL = 16
"""The column at which the second panel starts. It ends at AB."""
_FAINT = "9AA5B1"

SMALL_NOTE = styles.NOTE.but(size=9)
_PANEL = [4.6] * 14
_HEADLINE = styles.VERDICT.but(size=12)


def one_panel(book: Book, title: str, heading: str, subheading: str) -> Page:
    return _headed(book.page(title, _PANEL), heading, subheading)


def two_panels(book: Book, title: str, heading: str, subheading: str) -> Page:
    return _headed(book.page(title, [*_PANEL, 2, *[5.3] * 13], landscape=True), heading, subheading)


def _headed(page: Page, heading: str, subheading: str) -> Page:
    page.put("A1:N1", heading, styles.TITLE)
    page.put("A2:N2", subheading, styles.SUBTITLE.but(wrap=False))
    return page


def finish(page: Page, last_cell: str) -> None:
    """Rows are all one height, so that a grid in one panel stays even beside whatever is in the other."""
    for row in range(3, CellRange(last_cell).max_row + 1):
        page.sheet.row_dimensions[row].height = _ROW_HEIGHT
    page.shrink_figures()
    page.finish(last_cell, freeze="A2")
    # The sheet's own letters and numbers would read as ranks, and take room on a phone.
    page.sheet.sheet_view.showRowColHeaders = False
    first_input = page.sheet.sheet_view.selection[0]
    first_input.activeCell = first_input.sqref = "A4"


def ask_under_label(
    page: Page, place: str, name: str, label: str, value: object, rule: Rule, number_format: str
) -> None:
    """Inputs stand side by side, since a spreadsheet completes what is typed from other cells in the same column."""
    above = CellRange(place)
    above.shift(row_shift=-1)
    page.put(above.coord, label, styles.NOTE.but(align="center", wrap=False))
    page.input(place, name, label, value, rule, number_format, style=styles.INPUT.but(align="center", bold=True))


def ask_cards(page: Page, workings: Workings, place: str, asked: CardInput) -> TypedCards:
    ask_under_label(page, place, asked.name, asked.label, asked.example, Rule.text(asked.wanted), styles.TEXT)
    return read_cards(workings, asked)


def draw_headline(page: Page, row: int, name: str, problem: str, sentence: str, figure: str) -> None:
    """The answer in words, or else what is wrong. `figure` is a cell of this sheet that is a number if all is well."""
    place = f"A{row}:N{row + 1}"
    page.put(place, f'=IF({problem}="",{sentence},{problem})', _HEADLINE, name=name)
    page.highlight(place, f"NOT(ISNUMBER({figure}))", styles.PROBLEM.but(fill=styles.PALE_ORANGE))


def draw_advice(page: Page, row: int, name: str, formula: str) -> None:
    place = f"A{row}:N{row + 1}"
    page.put(place, formula, _HEADLINE, name=name)
    page.highlight(place, f'LEFT($A${row},5)="Call:"', styles.GOOD.but(colour=styles.NAVY))
    page.highlight(place, f'LEFT($A${row},5)="Fold:"', styles.BAD.but(colour=styles.NAVY, bold=True))


def draw_figures(
    page: Page, row: int, spans: Sequence[str], cells: Sequence[object], style: styles.Style, number_format: str = ""
) -> None:
    """A row of a table: a label and then figures, each over a span of columns such as "A:D"."""
    for i, (span, cell) in enumerate(zip(spans, cells, strict=True)):
        first, last = span.split(":")
        its_style = style.but(align="right" if i else "left")
        page.put(f"{first}{row}:{last}{row}", cell, its_style, number_format if i else None)


def draw_named_grid(page: Page, name: str, figure: Callable[[int, int], str], legend: str, boundary: str) -> None:
    """The second panel's equity for each starting hand. `boundary` is the formula for where blue begins."""
    below = 4 + GRID_ROWS
    for top in (4, 5):
        place = " ".join(f"P{row}:AB{row}" for row in range(top, below, 2))
        page.highlight(place, "NOT(ISNUMBER(P5))", styles.Style(colour=_FAINT))
    draw_hand_grid(page, name, (4, _RIGHT_PANEL), figure, styles.WHOLE_PERCENT, boundary=f"$AA${below}")
    page.put(f"P{below}:Z{below}", legend, SMALL_NOTE.but(align="right"))
    page.put(f"AA{below}:AB{below}", boundary, SMALL_NOTE.but(align="center", bold=True), styles.PERCENT)


def percent(share: str) -> str:
    """As text. Only a certainty reads 0.0% or 100.0%."""
    return (
        f'IF(AND({share}>0,{share}<0.0005),"under 0.1",IF(AND({share}<1,{share}>=0.9995),"over 99.9",'
        f'FIXED(100*{share},1)))&"%"'
    )


def rank_label(rank: str) -> str | int:
    """Excel flags a digit that is stored as text."""
    return int(rank) if rank.isdigit() else rank.upper()
