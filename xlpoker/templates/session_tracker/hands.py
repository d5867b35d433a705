"""The Hands sheet: a log of calls and folds, each judged by its price."""

import datetime
import re

from openpyxl.utils import get_column_letter

import xlpoker
from xlpoker.formulas.plain import expand
from xlpoker.templates.kit import Book, Page, Rule, styles
from xlpoker.templates.session_tracker.layout import EXAMPLE
from xlpoker.templates.session_tracker.logs import (
    EXAMPLE_ROW,
    FIRST_ROW,
    add_table,
    date_validation,
    example_mark,
    open_page,
)

_ROWS = 200
_BUYS = "Turn only", "Turn and river", "River"

# Field: header, width, rule, number format, hint.
_TYPED: dict[str, tuple[str, float, Rule | None, str, str]] = {
    "date": ("Date", 12, None, styles.DATE, ""),
    "cards": ("Cards", 9, Rule.text("your cards, such as AsKs"), styles.TEXT, ""),
    "against": ("Against", 14, Rule.text("their hand or range, such as QQ+,AK"), styles.TEXT, ""),
    "board": ("Board", 12, Rule.text("the board, such as Ks9h4h"), styles.TEXT, "Blank before the flop."),
    "pot": ("Pot", 11, Rule.number(), styles.MONEY, "All that is in the middle, with the bet that you face."),
    "to_call": ("To call", 11, Rule.number(), styles.MONEY, ""),
    "estimate": ("Estimate", 11, Rule.percent(), styles.PERCENT, "Your equity, if you know it. It overrides outs."),
    "outs": ("Outs", 8, Rule.number(0, 46), "General", ""),
    "buys": ("Call buys", 14, Rule.choice(*_BUYS), styles.TEXT, "Needed with outs. Only an all-in buys both cards."),
    "decision": ("Decision", 11, Rule.choice("Call", "Fold"), styles.TEXT, ""),
    "outcome": ("Outcome", 11.5, Rule.choice("Won", "Split", "Lost"), styles.TEXT, "For a call."),
}
_FROM_OUTS = (
    f'IF([buys]="{_BUYS[0]}",POKER_EQUITY([outs],1,3),IF([buys]="{_BUYS[1]}",POKER_EQUITY([outs],2,3),'
    f'IF([buys]="{_BUYS[2]}",POKER_EQUITY([outs],1,4),"")))'
)
_FROM_CARDS = 'IF(OR([cards]="",[against]=""),"",IFERROR(HAND_EQUITY([cards],[against],[board]),""))'
_NET = 'IF([outcome]="Won",[pot],IF([outcome]="Lost",-[to_call],([pot]-[to_call])/2))'
# Field: header, width, formula, number format.
_CALCULATED = {
    "price": (
        "Price",
        9,
        'IF(COUNT([pot],[to_call])<2,"",IF(OR([pot]<=0,[to_call]<0),"",POT_ODDS_PCT([pot],[to_call])))',
        styles.PERCENT,
    ),
    "equity": (
        "Equity",
        9.5,
        'IF([estimate]<>"",IF(AND(ISNUMBER([estimate]),[estimate]>=0,[estimate]<=1),[estimate],""),'
        f'IF([outs]<>"",IF(AND(ISNUMBER([outs]),[outs]>=0,[outs]<=46),{_FROM_OUTS},""),FROM_CARDS))',
        styles.PERCENT,
    ),
    "ev": ("EV of call", 12, 'IF(COUNT([price],[equity])<2,"",EV_CALL([equity],[pot],[to_call]))', styles.SIGNED_MONEY),
    "given_up": (
        "Given up",
        11,
        'IF([ev]="","",IF([decision]="Call",MAX(0,-[ev]),IF([decision]="Fold",MAX(0,[ev]),"")))',
        styles.MONEY,
    ),
    "luck": (
        "Luck",
        11,
        f'IF(AND([ev]<>"",[decision]="Call",OR([outcome]="Won",[outcome]="Split",[outcome]="Lost")),{_NET}-[ev],"")',
        styles.SIGNED_MONEY,
    ),
    "verdict": (
        "Verdict",
        26,
        'IF(COUNTA([pot],[to_call])=0,"",IF([price]="","Check the pot and the call",IF([equity]="","NO_EQUITY",'
        'IF([given_up]="","Choose Call or Fold",IF(ROUND([given_up],2)=0,"Right","Mistake")))))',
        "General",
    ),
}
_LAST = {"notes": ("Notes", 30), "example": ("Example", 11)}
_LETTERS = {field: get_column_letter(i) for i, field in enumerate([*_TYPED, *_CALCULATED, *_LAST], 1)}
TOTALLED = {field: _LETTERS[field] for field in ("pot", "given_up", "luck", "example")}

_EXAMPLES = [
    (datetime.date(2026, 1, 9), "Ah5h", "KK,99,AK", "Kh9h4c", 100, 25, None, 9, _BUYS[1], "Call", "Lost"),
    (datetime.date(2026, 1, 16), "8s7s", "JJ+", "Jd9c2h3d", 120, 60, None, 4, _BUYS[2], "Call", "Won"),
    (datetime.date(2026, 2, 6), "AsQd", "AK,KQ,JTs", "Kc8d4s2h2c", 300, 150, 0.2, None, None, "Fold", None),
]
_EXAMPLE_FROM_CARDS = (
    datetime.date(2026, 2, 19),
    "AhKh",
    "QQ+,AK",
    "Ks9h4h",
    400,
    200,
    None,
    None,
    None,
    "Call",
    "Split",
)


def draw_hands(book: Book, examples: bool) -> None:
    live = book.edition == "addin"
    columns = dict(column[:2] for part in (_TYPED, _CALCULATED, _LAST) for column in part.values())
    page = open_page(
        book,
        "Hands",
        list(columns.values()),
        "Log a call or a fold with an estimate of your equity, or your outs"
        + (", or just the cards: equity from cards assumes an all-in." if live else "."),
        examples,
    )
    last_row = FIRST_ROW + _ROWS - 1
    for field, (header, _, rule, number_format, hint) in _TYPED.items():
        place = f"{_LETTERS[field]}{FIRST_ROW}:{_LETTERS[field]}{last_row}"
        page.paint(place, styles.INPUT.but(align="center", border="under"), number_format)
        validation = rule.validation(header, hint) if rule else date_validation()
        validation.add(place)
        page.sheet.add_data_validation(validation)
    page.paint(f"{_LETTERS['notes']}{FIRST_ROW}:{_LETTERS['example']}{last_row}", styles.LABEL, styles.TEXT)

    first_formulas = {}
    for field, (header, _, formula, number_format) in _CALCULATED.items():
        formula = formula.replace("FROM_CARDS", _FROM_CARDS if live else '""')
        formula = formula.replace(
            "NO_EQUITY", "Check cards, outs or estimate" if live else "Check the outs or estimate"
        )

        first_formulas[header] = _in_row(formula, FIRST_ROW) if live else expand(_in_row(formula, FIRST_ROW))
        for row in range(FIRST_ROW, last_row + 1):
            page.put(f"{_LETTERS[field]}{row}", f"={_in_row(formula, row)}", styles.CELL, number_format)
    if examples:
        _draw_examples(book, page, live)
    for field, letter in TOTALLED.items():
        book.define(f"hand_{field}", page.reference(f"{letter}:{letter}"))
    page.put(
        f"{_LETTERS['to_call']}1",
        '=IF(hands_moved>0,"No totals: cells have moved sideways. Undo that, and move only whole columns.",'
        'IF(AND(own_hands=0,COUNT(hand_pot)>0),"Examples: ","")'
        '&"EV given up "&FIXED(hands_given_up,2)&", luck "&FIXED(hands_luck,2)'
        '&IF(hands_unjudged>0,". Hands not counted, for want of a verdict: "&hands_unjudged,""))',
        styles.SECTION.but(border=None),
        name="hands_summary",
    )
    add_table(page, list(columns), _ROWS, first_formulas)
    last = _LETTERS["example"]
    page.highlight(f"A{FIRST_ROW}:{last}{last_row}", f'${last}{FIRST_ROW}="{EXAMPLE}"', EXAMPLE_ROW)
    page.finish(f"{last}{last_row}", freeze=f"C{FIRST_ROW}", pages=0, repeat_rows=f"{FIRST_ROW - 1}:{FIRST_ROW - 1}")


def _in_row(formula: str, row: int) -> str:
    return re.sub(r"\[(\w+)\]", lambda match: f"{_LETTERS[match[1]]}{row}", formula)


def _draw_examples(book: Book, page: Page, live: bool) -> None:
    examples = [*_EXAMPLES, _EXAMPLE_FROM_CARDS] if live else _EXAMPLES
    for row, example in enumerate(examples, FIRST_ROW):
        for field, value in zip(_TYPED, example, strict=True):
            page.sheet[f"{_LETTERS[field]}{row}"] = value
        mark = example_mark(row, example[0], f"{_LETTERS['pot']}{row}={example[4]}")
        page.put(f"{_LETTERS['example']}{row}", mark, styles.LABEL, "General")
    if live:
        _, cards, against, board, *_ = _EXAMPLE_FROM_CARDS
        page.stand_in(f"{_LETTERS['equity']}{row}", xlpoker.hand_equity(cards, [against], board))
