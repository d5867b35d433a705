"""What the sheets of solver.xlsx share: calls about the spot, and a decision's actions as figures and grids."""

from collections.abc import Callable, Sequence
from copy import copy

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Border, Font, Side
from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import SIDE
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.templates.kit import Book, Check, EngineBlock, Page, Rule, Workings, failure, styles
from xlpoker.templates.kit.hand_grid import GRID_ROWS, draw_hand_grid

MOST_ACTIONS = 5
MOST_STEPS = DECK_SIZE - 3
_LAPTOP_WIDTH = 165
"""In characters. A wider sheet opens zoomed out."""
GRID_WIDTHS = [4.7] * SIDE
TYPED = styles.INPUT.but(align="center")

_LINE = {"line": '"The line"'}
_ARGUMENTS = {
    "first": "first_hands",
    "second": "second_hands",
    "board": "board",
    "pot": "pot",
    "stack": "stack",
    "line": "",
    "bets": "bet_sizes",
    "raise_to": "raise_to",
    "raises": "raises_given",
    "rake_rate": "rake_rate",
    "rake_cap": "rake_cap_given",
    "locks": "",
    "accuracy": "accuracy_given",
}


def spot(**changed: str) -> str:
    """The arguments for the spot on Spot, from its first decision."""
    return ",".join((_ARGUMENTS | changed).values())


def solver_page(book: Book, title: str, widths: Sequence[float], heading: str, about: str) -> Page:
    label = " This edition shows only the example; the add-in edition solves any spot." * (book.edition == "portable")
    page = book.page(title, widths, heading, about + label, landscape=True)
    page.sheet.sheet_view.zoomScale = min(100, 5 * int(20 * _LAPTOP_WIDTH / sum(widths)))
    return page


def ask_street(page: Page, place: str, workings: Workings, name: str) -> Check:
    """A switch for a sheet with solutions of its own, which would slow every change on Spot.

    The sheet's calls take `name`_board, which is blank while they are not to solve.
    """
    switch, rule = f"{name}_before_river", Rule.choice("no", "yes")
    hint = "Each solution takes a second or more before the river, every time that the spot changes."
    page.input(place, switch, "Solve turns and flops too", "no", rule, hint=hint, style=TYPED)
    workings.cell("Board to solve", f'IF(OR(on_the_river,{switch}="yes"),board&"","")', f"{name}_board")
    return f'{name}_board=""', "The spot starts before the river. Set “Solve turns and flops too” to yes."


class Actions:
    """The actions at one decision, from GTO_NEXT and GTO_STRATEGY. All but the checks are expressions."""

    def __init__(self, workings: Workings, name: str, arguments: str) -> None:
        book = workings.book
        self.steps = book.engine(f"GTO_NEXT({arguments})", 1 + MOST_STEPS, 4, chained=True)
        self.strategy = book.engine(f"GTO_STRATEGY({arguments})", 1 + MOST_ACTIONS, 5, chained=True)
        self.player = workings.cell("To act", self.steps.cell(1, 1), f"{name}_player")
        each = range(1, 1 + MOST_ACTIONS)
        self.names = workings.row("Actions", (self.steps.cell(i, 0) for i in each), f"{name}_actions").cells
        texts = (f'IF({self.names[i - 1]}="","none",{self.strategy.cell(i, 3)})' for i in each)
        self.ranges = workings.row("Their ranges", texts).cells
        self.grids = [book.engine(f"RANGE_GRID({text})", SIDE, SIDE, chained=True) for text in self.ranges]

    @property
    def checks(self) -> list[Check]:
        too_many = f"This decision has more than the {MOST_ACTIONS} actions that the sheet shows. Use fewer bet sizes."
        return [
            failure(self.steps, _LINE),
            (f'{self.player}="dealer"', "The betting on this street is over. Add the next card to the line."),
            (f'{self.player}="nobody"', "The hand is over. Take the last step off the line."),
            (f'{self.steps.cell(1 + MOST_ACTIONS, 0)}<>""', too_many),
            failure(self.strategy, _LINE),
            *map(failure, self.grids),
        ]

    @property
    def unplayed(self) -> Check:
        sentence = (
            "The solver avoids an earlier action of this player's, so it gets here with no hand and has no shares. "
            "Lock that action on What if, or see each action's EV on Hands."
        )
        return f'{self.share(0)}=""', sentence

    def share(self, action: int) -> str:
        return self.strategy.cell(1 + action, 2)

    def held(self, row: int, column: int) -> str:
        """How much of a starting hand gets here."""
        return f"SUM({','.join(grid.raw(row, column) for grid in self.grids)})"

    def hand_share(self, weight: str, row: int, column: int) -> str:
        return f'IFERROR({weight}/{self.held(row, column)},"")'


def under_header(table: EngineBlock, first_column: int, last_column: int) -> str:
    return f"{table.raw(1, first_column)}:{table.raw(table.rows - 1, last_column).partition('!')[2]}"


def who(player: str) -> str:
    """An expression for "first" or "second" with a capital."""
    return f'IF({player}="first","First","Second")'


def draw_titled_grid(
    page: Page, name: str, corner: tuple[int, int], title: str, figure: Callable[[int, int], str], number_format: str
) -> None:
    """A grid under the expression `title`. While that is empty, the grid is too."""
    top, left = corner
    first, last = get_column_letter(left), get_column_letter(left + SIDE - 1)
    page.put(f"{first}{top}:{last}{top}", f"={title}", styles.SECTION, name=f"{name}_title")
    white = Side("thin", color=f"FF{styles.WHITE}")
    unseen = FormulaRule(
        formula=[f'${first}${top}=""'],
        font=Font(color=f"FF{styles.WHITE}"),
        border=Border(white, white, white, white),
        stopIfTrue=True,
    )
    page.sheet.conditional_formatting.add(f"{first}{top}:{last}{top}", unseen)
    # LibreOffice weighs rules against each other only where they cover the very same cells.
    for start in (top + 1, top + 2):
        rows = range(start, top + 1 + GRID_ROWS, 2)
        page.sheet.conditional_formatting.add(" ".join(f"{first}{row}:{last}{row}" for row in rows), copy(unseen))
    draw_hand_grid(page, name, (top + 1, left), lambda i, j: f'=IF(${first}${top}="","",{figure(i, j)})', number_format)
