"""A range that the player types, or else marks on a 13×13 grid, and the weight that it gives each starting hand."""

from typing import NamedTuple

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from xlpoker.cards.classes import SIDE, mean_weights
from xlpoker.cards.notation import parse_range
from xlpoker.templates.equity import layout
from xlpoker.templates.equity.typed_range import TypedRange
from xlpoker.templates.kit import Check, Page, Rule, Workings, styles
from xlpoker.templates.kit.typed_cards import RANKS

ROWS = SIDE + 6
"""What `ask_range` draws: a heading, two rows to type in, the ranks, the squares and a note of two rows."""

_WRONG = -1
_TYPE_IT = "Type it, as in QQ+,AK, or mark the squares"
_TYPED_IS_USED = "Shown in blue. Clear it to use the squares"
_COPY = 30
"""The first of the hidden columns that repeat the typed weights, as a format may not read another sheet."""
_HOW = (
    "Type x in each hand, or 0.5 for half the time. Pairs are on the diagonal, with suited hands above it and "
    "offsuit hands below. To fill a block, paste one x over it."
)
# Not a percentage, which would turn a typed 1 into 1%, nor General, which would turn 25% into 25.00% and then ###.
_SHARE = '[=1]"x";0.00'
_SQUARE = styles.INPUT.but(align="center", size=9)
_PAIR = styles.Style(colour=_SQUARE.colour, fill="F3E3A1")
_PAINTED = styles.Style(bold=True, fill=styles.MID_BLUE)
_PAINTED_PAIR = styles.Style(bold=True, colour=styles.WHITE, fill=styles.BLUE)


class _MarkRule(Rule):
    def holds(self, cell: str) -> str:
        return f"{_weight(cell)}>=0"

    def validation(self, label: str, hint: str) -> DataValidation:
        check = super().validation(label, hint)
        check.type, check.formula1, check.formula2 = "custom", self.holds(self.options[0]), None
        return check


class RangeInput(NamedTuple):
    name: str
    noun: str
    typed: TypedRange

    def weight(self, hand: int) -> str:
        """From 0 to 1, or -1 for a wrong mark. By INDEX, so that cutting and pasting squares can't move the hands."""
        row, column = divmod(hand, SIDE)
        marked = _weight(f"INDEX({self.name},{row + 1},{column + 1})")
        return f"IF({self.typed.is_typed},{self.typed.weight(hand)},{marked})"

    def checks(self, weights: str, names: str) -> list[Check]:
        """For the columns that hold each starting hand's weight and name."""
        square = f"INDEX({names},MATCH({_WRONG},{weights},0))"
        reshaped = f"OR(ROWS({self.name})<>{SIDE},COLUMNS({self.name})<>{SIDE})"
        return [
            *self.typed.checks,
            (reshaped, f"The grid of {self.noun} has gained or lost a row or column. Undo that change."),
            (f"MIN({weights})<0", f'="In {self.noun}, "&{square}&" must be x, a share from 0 to 1, or empty."'),
            (f"MAX({weights})=0", f"{self.noun.capitalize()} is empty. Type or mark at least one hand."),
        ]


def ask_range(page: Page, workings: Workings, place: str, name: str, noun: str, example: str) -> RangeInput:
    """`place` is where the typed range begins. Give each its own column, or one would be completed from another."""
    column, top = place[0], int(place[1:]) - 1
    page.put(f"A{top}:N{top}", noun.capitalize(), styles.SECTION)
    rule, style = Rule.text("a range").optional(), styles.LEFT_INPUT.but(size=10, wrap=True)
    page.input(f"{place}:N{top + 2}", f"{name}_text", noun.capitalize(), None, rule, styles.TEXT, style=style)
    typed = TypedRange(workings, f"{name}_text", noun)
    advice = f'=IF({typed.is_typed},"{_TYPED_IS_USED}","{_TYPE_IT}")'
    page.put(f"A{top + 1}:{chr(ord(column) - 1)}{top + 2}", advice, styles.NOTE)
    labels = [layout.rank_label(rank) for rank in reversed(RANKS)]
    page.put_row(f"A{top + 3}", [None, *labels], styles.ROW_HEADER)
    first = top + 4
    for row, label in enumerate(labels, first):
        page.put(f"A{row}", label, styles.ROW_HEADER)
    corner, place = f"B{first}", f"B{first}:{get_column_letter(SIDE + 1)}{first + SIDE - 1}"
    marks = ["x" if weight == 1 else weight or None for weight in mean_weights(parse_range(example, name)).tolist()]
    mark = _MarkRule("x, a share from 0 to 1, or empty", options=(corner,))
    page.input(place, name, noun.capitalize(), marks, mark, _SHARE, style=_SQUARE)
    _show_typed(page, typed, place, first)
    weight, is_pair = _weight(corner), f"ROW({corner})-ROW($B${first})=COLUMN({corner})-COLUMN($B${first})"
    page.highlight(place, f"{weight}<0", styles.PROBLEM.but(fill=styles.PALE_ORANGE))
    page.highlight(place, f"AND({weight}>0,{is_pair})", _PAINTED_PAIR)
    page.highlight(place, f"{weight}>0", _PAINTED)
    page.highlight(place, is_pair, _PAIR)
    page.put(f"A{first + SIDE}:N{first + SIDE + 1}", _HOW, layout.SMALL_NOTE)
    return RangeInput(name, noun, typed)


def _show_typed(page: Page, typed: TypedRange, squares: str, top: int) -> None:
    """While a range is typed, the squares show it by colour, and their own marks are out of sight."""
    first, last = get_column_letter(_COPY), get_column_letter(_COPY + SIDE - 1)
    for row in range(SIDE):
        weights = [f'=IF({typed.is_typed},{typed.weight(SIDE * row + i)},"")' for i in range(SIDE)]
        page.put_row(f"{first}{top + row}", weights, styles.BODY)
    page.sheet.column_dimensions.group(first, last, outline_level=0, hidden=True)
    for test, colour in (("=1", styles.BLUE), (">0", styles.MID_BLUE), ("<=0", styles.PALE_GREY)):
        page.highlight(
            squares, f"AND(ISNUMBER({first}{top}),{first}{top}{test})", styles.Style(colour=colour, fill=colour)
        )


def _weight(cell: str) -> str:
    by_text = f'IF(TRIM({cell})="",0,IF(LOWER(TRIM({cell}))="x",1,{_WRONG}))'
    return f"IFERROR(IF(ISNUMBER({cell}),IF(AND({cell}>=0,{cell}<=1),{cell},{_WRONG}),{by_text}),{_WRONG})"
