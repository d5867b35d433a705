"""The Hand-out sheet: how to price a draw, on one page that a coach can print."""

from typing import NamedTuple

from openpyxl.utils import get_column_letter

from xlpoker.templates.kit import Book, Page, styles

BETS = [0.25, 1 / 3, 0.5, 2 / 3, 0.75, 1, 1.5, 2]
DRAWS = {
    4: "Gutshot",
    6: "Two overcards",
    8: "Open-ended",
    9: "Flush draw",
    12: "Flush draw + gutshot",
    15: "Flush draw + open-ended",
}

_COLUMNS = [get_column_letter(3 + i) for i in range(len(BETS))]
_LAST = _COLUMNS[-1]
_BETS_ROW = 9
_ROW_HEIGHT = 17
_STEPS = [
    "1. Find their bet as a share of the pot before the bet. A bet of 25 into 75 is 33%.",
    "2. Read the equity that you need. You pay 25 to win a pot of 100, so you need 25 ÷ 125 = 20%.",
    "3. Count one card unless someone is all-in, because they can bet again on the turn.",
]
_NOTE = (
    "A draw is taken to win whenever it hits, so count only the outs that give you the best hand. "
    "Rake is left out. On the turn, one card is worth slightly more than on the flop."
)


class _PriceRow(NamedTuple):
    label: str
    formula: str
    """{bet} is the bet, where the pot before it is 1."""
    number_format: str


_NEEDED = "POT_ODDS_PCT(1+{bet},{bet})"
_PRICE_ROWS = [
    _PriceRow("Pot odds", "POT_ODDS_AGAINST(1+{bet},{bet})", styles.ODDS),
    _PriceRow("Equity that you need", _NEEDED, styles.PERCENT),
    _PriceRow("Outs on the flop, for one card", f"OUTS_NEEDED({_NEEDED},1,3)", "0"),
    _PriceRow("Outs on the turn", f"OUTS_NEEDED({_NEEDED},1,4)", "0"),
    _PriceRow("Outs on the flop, all-in", f"OUTS_NEEDED({_NEEDED},2,3)", "0"),
    _PriceRow("How often to defend against bluffs", "POT_MDF(1,{bet})", styles.WHOLE_PERCENT),
]


def draw_hand_out(book: Book) -> None:
    subheading = "Call when your chance of winning is more than the equity that their bet asks for."
    page = book.page("Hand-out", [26, 6, *[8.6] * len(BETS)], "How to price a draw", subheading)
    for row, step in enumerate(_STEPS, 4):
        page.put(f"A{row}:{_LAST}{row}", step)
    page.put(f"A{_BETS_ROW - 1}:{_LAST}{_BETS_ROW - 1}", "What a bet asks of you", styles.SECTION)
    page.put(f"A{_BETS_ROW}:B{_BETS_ROW}", "Their bet", styles.HEADER.but(align="left"))
    page.put_row(f"C{_BETS_ROW}", BETS, styles.HEADER, styles.WHOLE_PERCENT)
    for row, (label, formula, number_format) in enumerate(_PRICE_ROWS, _BETS_ROW + 1):
        is_key = formula == _NEEDED
        page.put(f"A{row}:B{row}", label, styles.LABEL.but(bold=is_key))
        cells = [f"={formula.format(bet=f'{column}${_BETS_ROW}')}" for column in _COLUMNS]
        page.put_row(f"C{row}", cells, styles.CELL.but(bold=is_key), number_format)
    row = _BETS_ROW + len(_PRICE_ROWS) + 2
    implied = "POT_IMPLIED_NEEDED({chance},1+{bet},{bet})/{bet}"
    row = _draw_calls(page, row, "On the flop, when they can bet again", 1, implied)
    legend = "3.0× means fold, unless you expect to win 3 times their bet more when you hit (implied odds)."
    page.put(f"A{row}:{_LAST}{row}", legend, styles.NOTE)
    row = _draw_calls(page, row + 2, "On the flop, when someone is all-in", 2, '"Fold"')
    page.put(f"A{row}:{_LAST}{row + 1}", _NOTE, styles.NOTE)
    for each in range(3, row + 2):
        page.sheet.row_dimensions[each].height = _ROW_HEIGHT
    page.finish(f"{_LAST}{row + 1}")


def _draw_calls(page: Page, top: int, title: str, cards: int, otherwise: str) -> int:
    """Each draw against each bet: "Call", or else the formula `otherwise`. Gives the next free row."""
    page.put(f"A{top}:{_LAST}{top}", title, styles.SECTION)
    page.put(f"A{top + 1}", "Draw, and their bet", styles.HEADER.but(align="left"))
    bets = [f"={column}${_BETS_ROW}" for column in _COLUMNS]
    page.put_row(f"B{top + 1}", ["Outs", *bets], styles.HEADER, styles.WHOLE_PERCENT)
    first = top + 2
    for row, (outs, name) in enumerate(DRAWS.items(), first):
        page.put(f"A{row}", name, styles.LABEL)
        page.put(f"B{row}", outs, styles.CELL)
        for column in _COLUMNS:
            formula = f'=IF(EV_CALL({{chance}},1+{{bet}},{{bet}})>=0,"Call",{otherwise})'
            cell = formula.format(chance=f"POKER_EQUITY($B{row},{cards},3)", bet=f"{column}${_BETS_ROW}")
            page.put(f"{column}{row}", cell, styles.CELL, '0.0"×"')
    page.highlight(f"C{first}:{_LAST}{first + len(DRAWS) - 1}", f'C{first}="Call"', styles.GOOD)
    return first + len(DRAWS)
