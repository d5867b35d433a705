"""The Hands sheet: each combination of two ranks at the decision on Spot, and each action's range as text."""

from itertools import product

from openpyxl.utils import get_column_letter

from xlpoker.cards.deck import RANKS, SUITS
from xlpoker.templates.kit import Book, Rule, Workings, failure, passed_on, styles, unless
from xlpoker.templates.solver.common import MOST_ACTIONS, TYPED, Actions, solver_page, spot, under_header, who

_MOST_HANDS = 1176
"""On a flop."""
_COLUMNS = 4 + 2 * MOST_ACTIONS
_TOP = 8


def draw_hands(book: Book, workings: Workings, actions: Actions) -> None:
    about = "The decision on Spot, suit by suit. Where two actions have the same EV, either is right."
    page = solver_page(book, "Hands", [13] + [10.5] * (_COLUMNS - 1), "Hand by hand", about)
    last = get_column_letter(_COLUMNS)
    page.put("A4", "The two ranks", styles.LABEL)
    for place, name, rank in [("B4", "one_rank", "A"), ("C4", "other_rank", "J")]:
        page.input(place, name, "Rank", rank, Rule.choice(*reversed(RANKS)), styles.TEXT, style=TYPED)
    table = book.engine(f"GTO_HANDS({spot(line='line_so_far')})", 1 + _MOST_HANDS, _COLUMNS)

    rows = workings.table("The hands that get to the decision", [], _MOST_HANDS)
    for i, row in enumerate(rows, 1):
        workings.page.put(f"A{row}", f'=IFERROR({table.raw(i)}&"","")')
    names = workings.page.reference(f"A{rows[0]}:A{rows[-1]}")
    swap = f'IFERROR(SEARCH(one_rank,"{RANKS}")<SEARCH(other_rank,"{RANKS}"),FALSE)'
    high, low = workings.row("Ranks", [f"IF({swap},other_rank,one_rank)", f"IF({swap},one_rank,other_rank)"]).cells
    suits = sorted(product(reversed(SUITS), repeat=2), key=lambda pair: pair[0] != pair[1])
    found = workings.row("Rows", (f'IFERROR(MATCH({high}&"{a}"&{low}&"{b}",{names},0),"")' for a, b in suits)).block
    absent = f'={who(actions.player)}&" never gets here with those two ranks."'
    checks = [passed_on("decision_problem"), failure(table), (f"COUNT({found})=0", absent)]
    page.problem(f"A5:{last}5", "hands_problem", [], checks, lines=2)

    page.put_row(f"A{_TOP - 2}", [""] * 4, styles.HEADER)
    for i, name in enumerate(actions.names):
        span = f"{get_column_letter(5 + 2 * i)}{_TOP - 2}:{get_column_letter(6 + 2 * i)}{_TOP - 2}"
        page.put(span, unless("decision_problem", name), styles.HEADER)
    headers = [f'=IF({name}="","","{word}")' for name in actions.names for word in ("Share", "EV")]
    page.put_row(f"A{_TOP - 1}", ["Hand", "Weight", "Equity", "EV", *headers], styles.HEADER)
    formats = [None, styles.PERCENT, styles.PERCENT, styles.MONEY] + [styles.PERCENT, styles.MONEY] * MOST_ACTIONS
    figures = under_header(table, 0, _COLUMNS - 1)
    for i in range(len(suits)):
        place = f"SMALL({found},{i + 1})"
        cells = [f"INDEX({names},{place})", *(f"INDEX({figures},{place},{j + 1})" for j in range(1, _COLUMNS))]
        cells[4:] = [f'IF({actions.names[j // 2]}="","",{cell})' for j, cell in enumerate(cells[4:])]
        page.put_row(f"A{_TOP + i}", [unless("hands_problem", f'IFERROR({c},"")') for c in cells], styles.CELL, formats)
    book.define("hands_shown", page.reference(f"A{_TOP}:{last}{_TOP + len(suits) - 1}"))

    top = _TOP + len(suits) + 1
    page.put(
        f"A{top}:{last}{top}", "Each action's whole range, to copy as a value into another workbook", styles.SECTION
    )
    for row, (name, text) in enumerate(zip(actions.names, actions.ranges, strict=True), top + 1):
        page.put(f"A{row}", unless("decision_problem", name), styles.LABEL)
        page.put(
            f"B{row}:{last}{row}", unless("decision_problem", f'IF({name}="","",{text})'), styles.LABEL.but(size=9.5)
        )
    page.shrink_figures()
    page.finish(f"{last}{top + MOST_ACTIONS}", freeze=f"A{_TOP}")
