"""Hidden sheets with each starting hand's equity against the shover's range, and the player's own hand among them.

The portable edition can't read a range, so it holds the exact equities against every whole top share.
"""

from openpyxl.utils import get_column_letter

import xlpoker
from xlpoker.cards.classes import CLASS_COUNT, CLASS_NAMES, CLASS_SIZES, SIDE
from xlpoker.cards.deck import RANKS
from xlpoker.formulas.text import literal
from xlpoker.templates.kit import Book, Page, styles
from xlpoker.templates.kit.hand_grid import hand_label
from xlpoker.templates.kit.typed_cards import bare
from xlpoker.templates.tournament.shared import when

_LAST = get_column_letter(SIDE)
_SHARES = range(1, 101)
_DIGITS = 8
_NO_RANGE = "Enter the shover's range, such as 25%."
_NO_HAND = "Enter your hand, such as AQs, AQo, TT or AhQh."
_ONLY_SHARES = (
    "This edition takes the shover's range as a share of the best hands, from 1% to 100%. "
    "For any other range, use the add-in edition, or type your own equity."
)


def draw_hand_workings(book: Book) -> None:
    page = book.hidden_page("Hands")
    for row in range(SIDE):
        page.put_row(f"A{SIDE + 2 + row}", CLASS_SIZES[SIDE * row : SIDE * (row + 1)].tolist(), styles.BODY)
    book.define("hand_equities", page.reference(f"A1:{_LAST}{SIDE}"))
    book.define("hand_combinations", page.reference(f"A{SIDE + 2}:{_LAST}{2 * SIDE + 1}"))
    figures = _hand_cell() | (_live(page) if book.edition == "addin" else _from_top_shares(book, page))
    figures["equity_problem"] = 'IF(ISNUMBER(equity),"",IF(range_problem<>"",range_problem,hand_problem))'
    for row, (name, formula) in enumerate(figures.items(), 2 * SIDE + 3):
        page.show(f"B{row}", name.replace("_", " ").capitalize(), f"={formula}", name=name)


def _hand_cell() -> dict[str, str]:
    """The row and column of the typed hand in the grid, or 0."""
    ranks, suits = literal(RANKS[::-1]), '"SHDC"'
    is_cards = "LEN(hand_text)=4"
    first_suit, second_suit = "MID(hand_text,2,1)", "MID(hand_text,4,1)"
    kind = (
        f'IF({is_cards},IF(FIND({first_suit},{suits})=FIND({second_suit},{suits}),"S",'
        'IF(first_rank=second_rank,"","O")),MID(hand_text,3,9))'
    )
    fits = 'IF(first_rank=second_rank,hand_kind="",OR(hand_kind="S",hand_kind="O"))'
    readable = f"AND(LEN(hand_text)>1,first_rank*second_rank>0,{fits})"
    high, low = "MIN(first_rank,second_rank)", "MAX(first_rank,second_rank)"
    return {
        "hand_text": f"UPPER({bare('hand')})",
        "first_rank": f"IFERROR(FIND(LEFT(hand_text,1),{ranks}),0)",
        "second_rank": f"IFERROR(FIND(MID(hand_text,IF({is_cards},3,2),1),{ranks}),0)",
        "hand_kind": f'IFERROR({kind},"?")',
        "hand_row": f'IF({readable},IF(hand_kind="S",{high},{low}),0)',
        "hand_column": f'IF({readable},IF(hand_kind="S",{low},{high}),0)',
    }


def _fill_equities(page: Page, equities: list[str]) -> None:
    for row in range(SIDE):
        cells = [when('range_problem=""', equity) for equity in equities[SIDE * row : SIDE * (row + 1)]]
        page.put_row(f"A{row + 1}", cells, styles.BODY)


def _live(page: Page) -> dict[str, str]:
    grid = page.book.engine("RANGE_EQUITY_GRID(shover_range)", SIDE, SIDE)
    own = page.book.engine("HAND_EQUITY(hand,shover_range)")
    _fill_equities(page, [f"N({grid.cell(*divmod(index, SIDE))})" for index in range(CLASS_COUNT)])
    return {
        "range_problem": f'IFERROR(IF(shover_range="",{literal(_NO_RANGE)},IF({grid.status}="","",'
        f'"The shover\'s range: "&SUBSTITUTE({grid.status},"villain","it"))),{literal(_NO_RANGE)})',
        "hand_problem": f'IF(hand_text="",{literal(_NO_HAND)},IF({own.status}="","",'
        f'SUBSTITUTE(SUBSTITUTE({own.status},"hero","Your hand"),"villains","the shover\'s range")))',
        "hand_result": own.cell(),
    }


def _from_top_shares(book: Book, page: Page) -> dict[str, str]:
    table = book.hidden_page("Top shares")
    table.sheet.append(["Top share, in percent", *map(hand_label, CLASS_NAMES)])
    for share in _SHARES:
        equities = [round(float(cell), _DIGITS) for row in xlpoker.range_equity_grid(f"{share}%") for cell in row]
        table.sheet.append([share, *equities])
    book.define("top_shares", table.reference(f"A2:A{len(_SHARES) + 1}"))
    book.define("top_share_equities", table.reference(f"B2:{get_column_letter(CLASS_COUNT + 1)}{len(_SHARES) + 1}"))
    _fill_equities(page, [f"INDEX(top_share_equities,share_row,{index + 1})" for index in range(CLASS_COUNT)])
    text = 'SUBSTITUTE(LOWER(shover_range&"")," ","")'
    percent = (
        f"IF(ISNUMBER(shover_range),ROUND(100*shover_range,6),"
        f'IF(OR({text}="random",{text}="any",{text}="anytwo"),100,'
        f'IF(RIGHT({text},1)="%",VALUE(LEFT({text},LEN({text})-1)),0)))'
    )
    why_not = f'IF(IFERROR(shover_range="",TRUE),{literal(_NO_RANGE)},{literal(_ONLY_SHARES)})'
    unreadable = f'"“"&IFERROR(hand&"","")&"” isn\'t one hand. "&{literal(_NO_HAND)}'
    return {
        "share_row": f"IFERROR(MATCH({percent},top_shares,0),0)",
        "range_problem": f'IF(share_row>0,"",{why_not})',
        "hand_problem": f'IF(hand_row>0,"",IF(hand_text="",{literal(_NO_HAND)},{unreadable}))',
        "hand_result": 'IF(hand_row>0,INDEX(hand_equities,hand_row,hand_column),"")',
    }
