"""What a street's own sheet and the printed review have in common. Both are ruled in narrow columns of one width."""

from collections.abc import Sequence

from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import CLASS_NAMES, SIDE
from xlpoker.review.rows import Row
from xlpoker.templates.kit import Page, styles
from xlpoker.templates.kit.styles import Style
from xlpoker.templates.review.link import Figures, Known, constant, show

LABEL = Style(size=9.5, align="left", border="under")
FIGURE = LABEL.but(align="center")
HEADER = styles.HEADER.but(size=9.5, wrap=False)
ASSUMED = Style(size=8, italic=True, colour=styles.GREY, align="center", wrap=True, border="under")
NOTE = styles.NOTE.but(size=9, align="left")
INPUT = styles.INPUT.but(size=10, align="center")
VERDICT = styles.VERDICT.but(size=11, align="left")

CHOICE_FIGURES = [
    ("Villain folds", Row.FOLDS, styles.WHOLE_PERCENT),
    ("Your share", Row.SHARE, styles.PERCENT),
    ("You need", Row.NEEDED, styles.PERCENT),
    ("EV", Row.EV, styles.SIGNED_MONEY),
]

_SQUARE = Style(size=8, align="center", colour="AAB2BD")
_SHADES = [
    (0.75, 1, Style(bold=True, fill=styles.MID_BLUE)),
    (0.35, 0.75, Style(fill="AACCEB")),
    (0, 0.35, Style(italic=True, fill="E3EEF9")),
]
"""The weights of each, which its type shows as well."""


def span(first: int, columns: int, row: int, rows: int = 1) -> str:
    """A place, whose first column counts from 1."""
    start = f"{get_column_letter(first)}{row}"
    return start if columns == rows == 1 else f"{start}:{get_column_letter(first + columns - 1)}{row + rows - 1}"


def absolute(place: str) -> str:
    first = place.partition(":")[0]
    column = first.rstrip("0123456789")
    return f"${column}${first[len(column) :]}"


def draw_verdict(page: Page, place: str, verdict: Known, name: str = "", style: Style = VERDICT) -> None:
    show(page, place, verdict, style, name=name)
    cell = absolute(place)
    page.highlight(place, f'LEFT({cell},4)="Best"', styles.GOOD.but(colour=styles.NAVY, bold=style.bold))
    # Each mistake begins with where it is, and a colon.
    is_mistake = f'AND(LEFT({cell},4)<>"Best",ISNUMBER(FIND(":",{cell})))'
    page.highlight(place, is_mistake, styles.PROBLEM.but(fill=styles.PALE_ORANGE))


def mark_the_best(page: Page, columns: Sequence[tuple[int, int]], top: int, marks: int) -> None:
    """Shades a column of the choices from row `top` down to the row of their `marks`."""
    for first, width in columns:
        is_best = f'LEFT({absolute(span(first, 1, marks))},4)="best"'
        page.highlight(span(first, width, top, marks - top + 1), is_best, styles.GOOD)


def draw_grid(page: Page, figures: Figures, left: int, top: int, spare_row: int, name: str = "") -> None:
    """Villain's range under its caption. The weights that shade it go in hidden rows, from `spare_row` down."""
    show(page, span(left, SIDE, top), figures.at(Row.VILLAIN), HEADER, name=name)
    for i in range(SIDE):
        page.sheet.row_dimensions[spare_row + i].hidden = True
        for j in range(SIDE):
            # As a formula, since Excel flags a constant such as 22 that is a number stored as text.
            show(page, span(left + j, 1, top + 1 + i), constant(CLASS_NAMES[SIDE * i + j]), _SQUARE)
            show(page, span(left + j, 1, spare_row + i), figures.at(Row.GRID + i, j), _SQUARE)
    weight = f"N({span(left, 1, spare_row)})"
    for above, up_to, style in _SHADES:
        page.highlight(span(left, SIDE, top + 1, SIDE), f"AND({weight}>{above},{weight}<={up_to})", style)
