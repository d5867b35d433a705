"""The look of every workbook. Blue and orange stay apart for colour-blind readers and in grey print."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

NAVY = "1F3A5F"
BLUE = "0072B2"
ORANGE = "D55E00"
GREY = "5F6B7A"
LINE_GREY = "C9D1DB"
PALE_BLUE = "D5E6F7"
MID_BLUE = "7FB2DE"
PALE_ORANGE = "FDE9D6"
PALE_GREY = "F1F4F8"
PALE_YELLOW = "FFF8D6"
WHITE = "FFFFFF"

PERCENT = "0.0%"
PERCENT_2 = "0.00%"
WHOLE_PERCENT = "0%"
LARGEST_BET = '[>3]">300%";0%'
"""As a share of the pot before the bet. It runs to infinity as equity nears a half."""
MONEY = "#,##0.00"
SIGNED_MONEY = "+#,##0.00;-#,##0.00;0.00"
WHOLE = "#,##0"
SIGNED_WHOLE = "+#,##0;-#,##0;0"
DECIMAL = "#,##0.0"
ODDS = '0.0" to 1"'
DATE = "yyyy-mm-dd"
TEXT = "@"

Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Style:
    size: float = 11
    bold: bool = False
    italic: bool = False
    colour: str = "1A1A1A"
    fill: str | None = None
    align: Align | None = None
    wrap: bool = False
    border: Literal["box", "under", "rule", "square", "upper half", "lower half"] | None = None
    indent: int = 0

    but = replace


BODY = Style()
TITLE = Style(size=20, bold=True, colour=NAVY)
SUBTITLE = Style(colour=GREY, wrap=True)
SECTION = Style(size=12, bold=True, colour=NAVY, border="rule")
NOTE = Style(size=9.5, colour=GREY, wrap=True)
PARAGRAPH = Style(wrap=True)
HEADER = Style(bold=True, colour=WHITE, fill=NAVY, align="center", wrap=True)
LABEL = Style(border="under")
VALUE = Style(align="right", border="under")
KEY_VALUE = VALUE.but(bold=True)
CELL = Style(align="center", border="under")
ROW_HEADER = CELL.but(bold=True, fill=PALE_GREY)
INPUT = Style(colour="0B3FA8", fill=PALE_YELLOW, align="right", border="box")
LEFT_HEADER = HEADER.but(align="left")
LEFT_LABEL = LABEL.but(align="left", wrap=True)
LEFT_INPUT = INPUT.but(align="left")
VERDICT = Style(size=14, bold=True, colour=NAVY, fill=PALE_GREY, align="center", wrap=True)
PROBLEM = Style(bold=True, colour="A33E00", wrap=True)

GOOD = Style(fill=PALE_BLUE, bold=True)
BAD = Style(fill=PALE_ORANGE)


def solid(colour: str) -> PatternFill:
    # Conditional formats read the background colour, and cells the foreground.
    return PatternFill("solid", fgColor=f"FF{colour}", bgColor=f"FF{colour}")


@cache
def parts(style: Style) -> tuple[Font, PatternFill, Alignment, Border]:
    thin, rule = Side("thin", color=f"FF{LINE_GREY}"), Side("medium", color=f"FF{NAVY}")
    edge = Side("thin", color=f"FF{GREY}")
    borders = {
        "box": Border(edge, edge, edge, edge),
        "under": Border(bottom=thin),
        "rule": Border(bottom=rule),
        "square": Border(thin, thin, thin, thin),
        "upper half": Border(thin, thin, top=thin),
        "lower half": Border(thin, thin, bottom=thin),
    }
    return (
        Font("Calibri", style.size, b=style.bold, i=style.italic, color=f"FF{style.colour}"),
        solid(style.fill) if style.fill else PatternFill(),
        Alignment(style.align, "center", wrap_text=style.wrap or None, indent=style.indent),
        borders[style.border] if style.border else Border(),
    )
