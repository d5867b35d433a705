"""A range that the player marks on a 13×13 grid, and the weights that the marks stand for."""

from typing import NamedTuple

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from xlpoker.cards.classes import SIDE, mean_weights
from xlpoker.cards.notation import parse_range
from xlpoker.templates.equity import layout
from xlpoker.templates.kit import Check, Page, Rule, styles
from xlpoker.templates.kit.typed_cards import RANKS

ROWS = SIDE + 4
"""What `ask_range` draws: a heading, the ranks, the squares and a note of two rows."""

_WRONG = -1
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


class PaintedRange(NamedTuple):
    name: str
    noun: str

    def weight(self, hand: int) -> str:
        """From 0 to 1, or -1 for a wrong mark. By INDEX, so that cutting and pasting squares can't move the hands."""
        row, column = divmod(hand, SIDE)
        return _weight(f"INDEX({self.name},{row + 1},{column + 1})")

    def checks(self, weights: str, names: str) -> list[Check]:
        """For the columns that hold each starting hand's weight and name."""
        square = f"INDEX({names},MATCH({_WRONG},{weights},0))"
        reshaped = f"OR(ROWS({self.name})<>{SIDE},COLUMNS({self.name})<>{SIDE})"
        return [
            (reshaped, f"The grid of {self.noun} has gained or lost a row or column. Undo that change."),
            (f"MIN({weights})<0", f'="In {self.noun}, "&{square}&" must be x, a share from 0 to 1, or empty."'),
            (f"MAX({weights})=0", f"{self.noun.capitalize()} is empty. Type x in at least one hand."),
        ]


def ask_range(page: Page, top: int, name: str, noun: str, example: str) -> PaintedRange:
    page.put(f"A{top}:N{top}", noun.capitalize(), styles.SECTION)
    labels = [layout.rank_label(rank) for rank in reversed(RANKS)]
    page.put_row(f"A{top + 1}", [None, *labels], styles.ROW_HEADER)
    first = top + 2
    for row, label in enumerate(labels, first):
        page.put(f"A{row}", label, styles.ROW_HEADER)
    corner, place = f"B{first}", f"B{first}:{get_column_letter(SIDE + 1)}{first + SIDE - 1}"
    marks = ["x" if weight == 1 else weight or None for weight in mean_weights(parse_range(example, name)).tolist()]
    rule = _MarkRule("x, a share from 0 to 1, or empty", options=(corner,))
    page.input(place, name, noun.capitalize(), marks, rule, _SHARE, style=_SQUARE)
    weight, is_pair = _weight(corner), f"ROW({corner})-ROW($B${first})=COLUMN({corner})-COLUMN($B${first})"
    page.highlight(place, f"{weight}<0", styles.PROBLEM.but(fill=styles.PALE_ORANGE))
    page.highlight(place, f"AND({weight}>0,{is_pair})", _PAINTED_PAIR)
    page.highlight(place, f"{weight}>0", _PAINTED)
    page.highlight(place, is_pair, _PAIR)
    page.put(f"A{first + SIDE}:N{first + SIDE + 1}", _HOW, layout.SMALL_NOTE)
    return PaintedRange(name, noun)


def _weight(cell: str) -> str:
    by_text = f'IF(TRIM({cell})="",0,IF(LOWER(TRIM({cell}))="x",1,{_WRONG}))'
    return f"IFERROR(IF(ISNUMBER({cell}),IF(AND({cell}>=0,{cell}<=1),{cell},{_WRONG}),{by_text}),{_WRONG})"
