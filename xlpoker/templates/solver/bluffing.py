"""The Bluffing sheet: the textbook river, where the solver's answer can be checked by arithmetic."""

from xlpoker.templates.kit import Book, Rule, Workings, failure, styles, unless
from xlpoker.templates.solver.common import TYPED, solver_page, under_header

_BETS = [25, 50, 100, 200]
_NUTS, _BLUFFS = 6, 16
_TOP = 11
_LAST = _TOP + len(_BETS) - 1

_STORY = (
    "The board is Ks 9h 4d 2c 7s. The bettor holds a set (KK or 99) or nothing (65), and has one bet left. The caller "
    "holds QQ, a bluff catcher: it beats every bluff and loses to every set."
)
_LESSONS = {
    "How often to call": (
        "If the caller folded more often, every bluff would make money, and if less often, none would. So the solver "
        "calls just often enough for a bluff to break even: pot / (pot + bet), which is POT_MDF."
    ),
    "How often to bluff": (
        "If the bettor bluffed more often, every call would make money, and if less often, none would. So the bluffs' "
        "share of all bets is just the equity that a call needs: bet / (pot + 2 × bet), which is POT_ODDS_PCT."
    ),
    "Where it stops being true": (
        "Real ranges have hands in between, and cards that block each other. On Spot the shares often differ from "
        "these two numbers, and then the solver is the better guide."
    ),
}


def draw_bluffing(book: Book, workings: Workings) -> None:
    about = "The one spot that can be solved on paper, with the solver's answer beside it."
    page = solver_page(book, "Bluffing", [14, 22, 22, 22, 22], "Nuts and bluffs against a bluff catcher", about)
    page.put("A4:E4", _STORY, styles.PARAGRAPH)
    page.put("A6", "Pot", styles.LABEL)
    page.input("B6", "textbook_pot", "Pot", 100, Rule.number(above=True), style=TYPED)
    page.put(f"B{_TOP - 2}:C{_TOP - 2}", "The caller calls", styles.HEADER)
    page.put(f"D{_TOP - 2}:E{_TOP - 2}", "Bluffs, as a share of all bets", styles.HEADER)
    page.put(f"A{_TOP - 2}:A{_TOP - 1}", "Bet", styles.HEADER)
    page.put_row(f"B{_TOP - 1}", ["Solver", "POT_MDF", "Solver", "POT_ODDS_PCT"], styles.HEADER)
    page.input(f"A{_TOP}:A{_LAST}", "textbook_bets", "Bet", _BETS, Rule.number(above=True), style=TYPED)
    workings.heading("Bluffing")
    workings.problem("textbook_inputs", ["textbook_pot", "textbook_bets"])
    checks = []
    for row in range(_TOP, _LAST + 1):
        game = f'"KK,99,65","QQ","Ks9h4d2c7s",textbook_pot,{page.reference(f"A{row}")}'
        caller = book.engine(f'GTO_STRATEGY({game},"all-in","all-in",,,,,,0.00001)', 3, 5)
        bettor = book.engine(f'GTO_HANDS({game},,"all-in",,,,,,0.00001)', 1 + _NUTS + _BLUFFS, 8)
        checks += [failure(caller), failure(bettor)]
        equities, bets = under_header(bettor, 2, 2), under_header(bettor, 6, 6)
        cells = [
            unless("textbook_problem", caller.cell(2, 2)),
            unless("textbook_inputs", f"POT_MDF(textbook_pot,A{row})"),
            unless("textbook_problem", f'SUMIF({equities},"<0.5",{bets})/SUM({bets})'),
            unless("textbook_inputs", f"POT_ODDS_PCT(textbook_pot+A{row},A{row})"),
        ]
        page.put_row(f"B{row}", cells, styles.CELL, styles.PERCENT)
    book.define("textbook_shares", page.reference(f"B{_TOP}:E{_LAST}"))
    page.problem("A7:E7", "textbook_problem", ["textbook_pot", "textbook_bets"], checks, lines=2)
    row = _LAST
    for heading, lesson in _LESSONS.items():
        row += 3 if row > _LAST else 2
        page.put(f"A{row}:E{row}", heading, styles.SECTION)
        page.put(f"A{row + 1}:E{row + 1}", lesson, styles.PARAGRAPH)
    page.finish(f"E{row + 1}")
