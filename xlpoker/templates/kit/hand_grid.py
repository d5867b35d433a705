"""The 13×13 grid of starting hands as a heat map: each square is a name above a figure."""

from collections.abc import Callable

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import CLASS_NAMES, SIDE
from xlpoker.formulas.text import literal
from xlpoker.templates.kit import styles
from xlpoker.templates.kit.page import Page

SQUARE_WIDTH = 5.3
GRID_ROWS = 2 * SIDE

_NAME = styles.Style(size=9.5, bold=True, align="center", border="upper half")
_FIGURE = styles.Style(size=9, align="center", border="lower half")
_MARKED = styles.Style(bold=True, colour=styles.WHITE, fill=styles.NAVY)
_SHADES = 10
_STRENGTHS_ON_A_SIDE = (0.4, 0.6, 0.8, 1)
"""None is near white, so that the boundary is a clear edge."""
_MID_ORANGE = "F6BE8E"


def draw_hand_grid(
    page: Page,
    name: str,
    corner: tuple[int, int],
    figure: Callable[[int, int], str],
    number_format: str,
    marked: str = "",
    boundary: str = "",
) -> None:
    """`figure` gives the formula for a row and column from 0, and `marked` is a cell naming a hand to pick out.

    Shades of blue run from the grid's lowest figure to its highest. With a `boundary`, such as the equity that breaks
    even, they are as in `shade_either_side`.
    """
    top, left = corner
    letters = [get_column_letter(left + j) for j in range(SIDE)]
    for i in range(SIDE):
        row = top + 2 * i
        page.grow_row(row, 14)
        page.grow_row(row + 1, 14)
        for j, letter in enumerate(letters):
            page.put(f"{letter}{row}", hand_label(CLASS_NAMES[SIDE * i + j]), _NAME)
            page.put(f"{letter}{row + 1}", figure(i, j), _FIGURE, number_format)
    grid = f"${letters[0]}${top}:${letters[-1]}${top + GRID_ROWS - 1}"
    page.book.define(name, page.reference(grid))
    # A colour scale would shade only the figures, so bands shade each name by the figure below it.
    hand, value = f"{letters[0]}{top}", f"{letters[0]}{top + 1}"
    for start in (top, top + 1):
        place = " ".join(f"{letters[0]}{row}:{letters[-1]}{row}" for row in range(start, top + GRID_ROWS, 2))
        if marked:
            page.highlight(place, f'{hand}=UPPER(TRIM({marked}&""))', _MARKED)
        if boundary:
            shade_either_side(page, place, value, grid, boundary)
            continue
        page.highlight(place, f"N({value})=0", styles.Style(colour=styles.GREY))
        for band in range(_SHADES, 0, -1):
            test = f"AND(N({value})>0,N({value})-MIN({grid})>=(MAX({grid})-MIN({grid}))*{(band - 1) / _SHADES:g})"
            rule = FormulaRule(formula=[test], fill=styles.solid(_shade(band / _SHADES)), stopIfTrue=True)
            page.sheet.conditional_formatting.add(place, rule)


def shade_either_side(page: Page, place: str, value: str, figures: str, boundary: str) -> None:
    """Bold on blue where `value` is at least the boundary, and italic on orange below it, darker further away.

    `value` is written for the first cell of `place`, and `figures` is the block that holds all the values.
    """
    sides = [
        (">=", "MAX", styles.MID_BLUE, Font(b=True, i=False)),
        ("<", "MIN", _MID_ORANGE, Font(b=False, i=True)),
    ]
    for comparison, furthest, colour, font in sides:
        on_this_side = f"ISNUMBER({value}),ISNUMBER({boundary}),N({value}){comparison}N({boundary})"
        for band, strength in reversed(list(enumerate(_STRENGTHS_ON_A_SIDE))):
            away = f"ABS({furthest}({figures})-N({boundary}))*{band / len(_STRENGTHS_ON_A_SIDE):g}"
            test = f"AND({on_this_side},ABS(N({value})-N({boundary}))>={away})"
            rule = FormulaRule(formula=[test], font=font, fill=styles.solid(_shade(strength, colour)), stopIfTrue=True)
            page.sheet.conditional_formatting.add(place, rule)


def hand_label(text: str) -> str:
    """A name such as 22 as a formula, since Excel flags a constant that is a number stored as text."""
    return f"={literal(text)}" if text.isdigit() else text


def _shade(strength: float, colour: str = styles.MID_BLUE) -> str:
    return bytes(round(255 - strength * (255 - full)) for full in bytes.fromhex(colour)).hex().upper()
