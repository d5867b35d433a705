"""The sheets that need nothing installed: a starting hand against random hands, and against another."""

from collections.abc import Sequence

from openpyxl.worksheet.datavalidation import DataValidation

from xlpoker.cards.classes import CLASS_NAMES, SIDE
from xlpoker.templates.kit import Book, Page, Rule, styles, unless
from xlpoker.templates.kit.hand_grid import GRID_ROWS, draw_hand_grid
from xlpoker.templates.ranges import tables

_WIDTHS = [24, 12, 3] + [6.5] * SIDE
_GRID_TOP = 7
_GRID_COLUMN = 4
_LAST_CELL = f"P{_GRID_TOP + GRID_ROWS - 1}"
_INPUT = styles.INPUT.but(align="center")


class _HandRule(Rule):
    """One of the 169 starting hands, which are too many for a list inside the validation itself."""

    def holds(self, cell: str) -> str:
        return f"IFERROR({_place_of(cell)}>0,FALSE)"

    def validation(self, label: str, hint: str) -> DataValidation:
        check = super().validation(label, hint)
        check.type, check.formula1, check.formula2 = "list", "starting_hands", None
        return check


_HAND = _HandRule("a starting hand such as AA, AKs or T9o, with the higher card first")


def _place_of(hand: str) -> str:
    # MATCH would take * and ? as wildcards.
    return f'SUMPRODUCT((UPPER(starting_hands)=UPPER(TRIM({hand}&"")))*starting_hand_ranks)'


def draw_look_ups(book: Book) -> None:
    _starting_hands(book)
    _match_up(book)


def _facts(page: Page, top: int, problem: str, rows: Sequence[tuple[str, str, str, str]]) -> None:
    """Each takes two rows, to line up with the squares of the grid beside it."""
    for i, (name, label, expression, number_format) in enumerate(rows):
        row = top + 2 * i
        page.put(f"A{row}:A{row + 1}", label, styles.LABEL)
        style = styles.CELL.but(bold=not i, size=11 if i else 14)
        page.put(f"B{row}:B{row + 1}", unless(problem, expression), style, number_format, name=name)


def _ask(page: Page, row: int, name: str, label: str, value: object, rule: Rule) -> None:
    page.put(f"A{row}:A{row + 1}", label, styles.LABEL)
    page.input(f"B{row}:B{row + 1}", name, label, value, rule, styles.TEXT if rule is _HAND else None, style=_INPUT)


def _map(page: Page, name: str, problem: str, heading: str, table: str, column: str, boundary: str) -> None:
    page.put("A5:B5", "Look up", styles.SECTION)
    page.put("D5:P5", unless(problem, heading), styles.SECTION)
    page.sheet.row_dimensions[_GRID_TOP - 1].height = 6
    places = {hand: place for place, hand in enumerate(tables.hands_in_order(), 1)}

    def figure(i: int, j: int) -> str:
        return unless(problem, f"INDEX({table},{places[CLASS_NAMES[SIDE * i + j]]},{column})")

    draw_hand_grid(
        page, name, (_GRID_TOP, _GRID_COLUMN), figure, styles.PERCENT, marked=f"$B${_GRID_TOP}", boundary=boundary
    )
    page.finish(_LAST_CELL, freeze="A5")


def _starting_hands(book: Book) -> None:
    about = "All-in before the flop, against opponents who hold any two cards. Precomputed: it needs nothing installed."
    page = book.page("Starting hands", _WIDTHS, "Against random hands", about, landscape=True)
    _ask(page, 7, "starting_hand", "Your hand", "AJs", _HAND)
    _ask(page, 9, "random_opponents", "Opponents", 2, Rule.number(1, len(tables.OPPONENTS), whole=True))
    page.problem("A4:P4", "starting_problem", ["starting_hand", "random_opponents"])
    column = "INDEX(random_table,0,random_opponents)"
    equity = f"INDEX(random_table,{_place_of('starting_hand')},random_opponents)"
    rows = [
        ("starting_equity", "Your equity", equity, styles.PERCENT),
        ("fair_share", "An average hand has", "1/(random_opponents+1)", styles.PERCENT),
        ("starting_edge", "Times the average", "starting_equity/fair_share", '0.00"×"'),
        ("starting_place", "Place among the 169", f"SUMPRODUCT(--({column}>starting_equity))+1", "0"),
    ]
    _facts(page, 13, "starting_problem", rows)
    note = (
        "Exact against one opponent. Against more it is sampled, with a standard error of 0.05 points or less, "
        "so hands that close may swap places. Real opponents hold better than random cards. "
        "Bold on blue is above the average, and italic on orange below it."
    )
    page.put("A25:B32", note, styles.NOTE)
    heading = '"Each hand\'s equity against "&random_opponents&IF(random_opponents=1," opponent"," opponents")'
    _map(page, "starting_map", "starting_problem", heading, "random_table", "random_opponents", "$B$15")


def _match_up(book: Book) -> None:
    about = "One starting hand against another, all-in before the flop. Precomputed: it needs nothing installed."
    page = book.page("Match-up", _WIDTHS, "Hand against hand", about, landscape=True)
    _ask(page, 7, "your_hand", "Your hand", "AKs", _HAND)
    _ask(page, 9, "their_hand", "Their hand", "QQ", _HAND)
    page.problem("A4:P4", "match_problem", ["your_hand", "their_hand"])
    equity = f"INDEX(match_table,{_place_of('your_hand')},their_place)"
    bet = 'IF(match_equity>=0.5,"any",POT_MAX_BET(match_equity,1))'
    rows = [
        ("match_equity", "Your equity", equity, styles.PERCENT_2),
        ("their_equity", "Their equity", "1-match_equity", styles.PERCENT_2),
        ("match_odds", "Pot odds that you need", "ODDS_AGAINST(match_equity)", '0.00" to 1"'),
        ("match_bet", "Largest bet to call, in pots", bet, "0.00"),
        ("their_place", "Their place among the 169", _place_of("their_hand"), "0"),
    ]
    _facts(page, 13, "match_problem", rows)
    note = (
        "Exact, and averaged over every way to deal the two hands, so particular suits differ a little. "
        "A split counts as half. Places are by equity against one random hand. "
        "Bold on blue is a favourite, and italic on orange an underdog."
    )
    page.put("A25:B32", note, styles.NOTE)
    heading = '"Each hand\'s equity against "&INDEX(starting_hands,their_place)'
    _map(page, "match_map", "match_problem", heading, "match_table", "their_place", "0.5")
