"""The what-if grids. Each has editable axes, marks the cells that pay, and ends each row with its break-even point."""

from collections.abc import Sequence
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from xlpoker.templates.kit import Book, Page, Rule, styles
from xlpoker.templates.pricing.call_or_fold import CARDS_BOUGHT, ONE_CARD, OUTS


class WhatIfInput(NamedTuple):
    """A setting with one value, or an axis with a list of them."""

    name: str
    label: str
    value: object
    rule: Rule
    number_format: str | None = None


class WhatIf(NamedTuple):
    """In its formulas, {down} and {across} are the axis cells, {cell} is the cell itself and {it} prefixes names."""

    sheet: str
    prefix: str
    heading: str
    legend: str
    settings: Sequence[WhatIfInput]
    down: WhatIfInput
    across: WhatIfInput
    formula: str
    number_format: str
    pays: str
    frontier: tuple[str, str, str]
    """The last column's heading, formula and number format."""


_POT = WhatIfInput("pot", "Pot before the bet", 75, Rule.number(above=True), styles.MONEY)
_STREET = WhatIfInput("street", "Street", "Flop", Rule.choice("Flop", "Turn"))
_BUYS = WhatIfInput("buys", "The call buys", ONE_CARD, CARDS_BOUGHT)
_SIZES = WhatIfInput(
    "sizes",
    "Bet, as a share of the pot before the bet",
    [0.1, 0.2, 0.25, 1 / 3, 0.5, 2 / 3, 0.75, 1, 1.5, 2],
    Rule.percent(0, 100, above=True),
    styles.WHOLE_PERCENT,
)
_OUTS = WhatIfInput("outs", "Outs", [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 14, 15, 18, 21], OUTS)

_ONE_CARD = 'IF({it}street="Turn",POKER_EQUITY({down},1,4),POKER_EQUITY({down},1,3))'
_CHANCE = f'IF(AND({{it}}street="Flop",{{it}}buys<>"{ONE_CARD}"),POKER_EQUITY({{down}},2,3),{_ONE_CARD})'
_PRICE = "{it}pot*(1+{across}),{it}pot*{across}"
_NO_LOSS = "ROUND({cell},9)>=0"
_EV_LEGEND = "Bold on blue is a call that at least breaks even."


def _largest_bet(equity: str, pot: str = "1") -> tuple[str, str, str]:
    return "Largest bet to call", f'IF(2*{equity}>=1,"any size",POT_MAX_BET({equity},{pot}))', styles.LARGEST_BET


WHAT_IFS = (
    WhatIf(
        "Price grid",
        "price_grid_",
        "Equity needed, by pot and call",
        "The pot includes their bet, so a call is never more than the pot. "
        "Bold on blue is a price that your equity can pay.",
        [WhatIfInput("equity", "Your equity", 0.25, Rule.percent(), styles.PERCENT)],
        WhatIfInput(
            "pots",
            "Pot, with their bet",
            [20, 30, 40, 50, 75, 100, 125, 150, 200, 300, 400, 500],
            Rule.number(above=True),
        ),
        WhatIfInput("calls", "To call", [5, 10, 15, 20, 25, 40, 50, 75, 100, 150], Rule.number()),
        'IF({across}>{down},"–",POT_ODDS_PCT({down},{across}))',
        styles.PERCENT,
        "ROUND({it}equity-{cell},9)>=0",
        ("Largest call", 'IF(2*{it}equity>=1,"any size",POT_MAX_CALL({it}equity,{down}))', styles.MONEY),
    ),
    WhatIf(
        "Outs grid",
        "outs_grid_",
        "EV of a call, by outs and bet size",
        f"{_EV_LEGEND} A call on the flop buys both cards only if someone is all-in.",
        [_POT, _STREET, _BUYS],
        _OUTS,
        _SIZES,
        f"EV_CALL({_CHANCE},{_PRICE})",
        styles.SIGNED_MONEY,
        _NO_LOSS,
        _largest_bet(_CHANCE),
    ),
    WhatIf(
        "Equity grid",
        "equity_grid_",
        "EV of a call, by equity and bet size",
        _EV_LEGEND,
        [_POT],
        WhatIfInput("equities", "Equity", [step / 20 for step in range(1, 13)], Rule.percent(), styles.PERCENT),
        _SIZES,
        f"EV_CALL({{down}},{_PRICE})",
        styles.SIGNED_MONEY,
        _NO_LOSS,
        _largest_bet("{down}"),
    ),
    WhatIf(
        "Implied grid",
        "implied_grid_",
        "What you must win later, by outs and bet size",
        "The call buys one card. Bold on blue is a call that pays, given what you expect to win later when you hit.",
        [_POT, _STREET, WhatIfInput("later", "You expect to win later", 75, Rule.number(), styles.MONEY)],
        _OUTS._replace(rule=Rule.number(0, 46, above=True)),
        _SIZES,
        f"POT_IMPLIED_NEEDED({_ONE_CARD},{_PRICE})",
        styles.MONEY,
        "ROUND({it}later-{cell},9)>=0",
        _largest_bet(_ONE_CARD, "1+{it}later/{it}pot"),
    ),
    WhatIf(
        "Semi-bluff grid",
        "bluff_grid_",
        "EV of a semi-bluff, by size and fold chance",
        "Your bet is a share of the pot before the bet. Bold on blue is no worse than giving up, "
        "but checking a draw may be better still.",
        [_POT, WhatIfInput("equity", "Equity when called", 0.15, Rule.percent(), styles.PERCENT)],
        _SIZES._replace(label="Your bet"),
        WhatIfInput(
            "folds", "How often they fold", [step / 10 for step in range(10)], Rule.percent(), styles.WHOLE_PERCENT
        ),
        "EV_BET({across},{it}equity,{it}pot,{it}pot*{down})",
        styles.SIGNED_MONEY,
        _NO_LOSS,
        ("Folds needed", "POT_FOLDS_NEEDED(1,{down},{it}equity)", styles.PERCENT),
    ),
)

_AXIS_ROW = 8
_AXIS = styles.INPUT.but(bold=True, align="center")


def draw_grids(book: Book) -> None:
    for grid in WHAT_IFS:
        page = book.page(grid.sheet, [18, *[10] * 10, 14], grid.heading, grid.legend, landscape=True)
        last_row = _inputs(page, grid)
        for row in range(_AXIS_ROW + 1, last_row + 1):
            _row(page, grid, row)
        body, first = f"B{_AXIS_ROW + 1}:K{last_row}", f"B{_AXIS_ROW + 1}"
        pays = grid.pays.format(cell=first, it=grid.prefix)
        page.highlight(body, f"IF(ISNUMBER({first}),{pays},FALSE)", styles.GOOD)
        page.shrink_figures()
        # Rows only: Calc cuts a merged sentence off at a frozen column.
        page.finish(f"L{last_row}", freeze=f"A{_AXIS_ROW + 1}")


def _inputs(page: Page, grid: WhatIf) -> int:
    """Draw the settings and the axes, and return the last row."""
    assert isinstance(grid.down.value, list)
    last_row = _AXIS_ROW + len(grid.down.value)
    for field, (left, right) in zip(grid.settings, (("B", "C"), ("E", "F"), ("H", "I")), strict=False):
        page.put(f"{left}4:{right}4", field.label, styles.NOTE.but(align="center", wrap=False))
        _input(page, grid, f"{left}5:{right}5", field, styles.INPUT.but(align="center"))
    for place, axis in ((f"A{_AXIS_ROW + 1}:A{last_row}", grid.down), (f"B{_AXIS_ROW}:K{_AXIS_ROW}", grid.across)):
        _input(page, grid, place, axis._replace(rule=axis.rule.optional()), _AXIS)
    page.put(f"A{_AXIS_ROW - 1}:A{_AXIS_ROW}", grid.down.label, styles.HEADER)
    page.put(f"B{_AXIS_ROW - 1}:K{_AXIS_ROW - 1}", grid.across.label, styles.HEADER)
    page.put(f"L{_AXIS_ROW - 1}:L{_AXIS_ROW}", grid.frontier[0], styles.HEADER)
    names = [grid.prefix + field.name for field in (*grid.settings, grid.down, grid.across)]
    page.problem("A6:L6", f"{grid.prefix}problem", names)
    for row in range(_AXIS_ROW - 1, last_row + 1):
        page.grow_row(row, 19)
    return last_row


def _input(page: Page, grid: WhatIf, place: str, field: WhatIfInput, style: styles.Style) -> None:
    page.input(place, grid.prefix + field.name, field.label, field.value, field.rule, field.number_format, style=style)


def _row(page: Page, grid: WhatIf, row: int) -> None:
    down, trouble = f"$A{row}", f'{grid.prefix}problem<>"",$A{row}=""'
    for letter in map(get_column_letter, range(2, 12)):
        across = f"{letter}${_AXIS_ROW}"
        formula = grid.formula.format(down=down, across=across, it=grid.prefix)
        page.put(f"{letter}{row}", f'=IF(OR({trouble},{across}=""),"",{formula})', styles.CELL, grid.number_format)
    _, frontier, number_format = grid.frontier
    formula = frontier.format(down=down, it=grid.prefix)
    page.put(f"L{row}", f'=IF(OR({trouble}),"",{formula})', styles.ROW_HEADER, number_format)
