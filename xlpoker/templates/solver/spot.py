"""The Spot sheet: the game, the line so far, and what the player to act does with each hand."""

from functools import partial

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break

from xlpoker.cards.classes import CLASS_NAMES, SIDE
from xlpoker.formulas.text import literal
from xlpoker.solver.spot import FINEST_ACCURACY
from xlpoker.templates.kit import Book, Page, Rule, Workings, failure, passed_on, styles, unless
from xlpoker.templates.kit.hand_grid import GRID_ROWS
from xlpoker.templates.kit.named_ranges import RANGE, resolved
from xlpoker.templates.solver.common import (
    GRID_WIDTHS,
    MOST_ACTIONS,
    MOST_STEPS,
    TYPED,
    Actions,
    draw_titled_grid,
    solver_page,
    spot,
    who,
)

_RANGES = {
    "first": "JJ-22, AQs-A2s, K5s+, Q7s+, J7s+, T7s+, 97s+, 86s+, 75s+, 65s, 54s, AJo-A8o, KTo+, QTo+, JTo",
    "second": "22+, A2s+, K8s+, Q9s+, J9s+, T8s+, 97s+, 87s, 76s, 65s, A8o+, KTo+, QTo+, JTo",
}
_LINE = ["check"]
_STEP_COLUMNS = ["E:H", "I:M", "N:R", "S:V", "W:AA", "AB:AF", "AG:AJ", "AK:AO"]
_LAST = "AO"
_GRID_TOPS = 14, 16 + GRID_ROWS
_CAPTION = styles.NOTE.but(align="center")


def _place(columns: str, row: int) -> str:
    return columns.replace(":", f"{row}:") + str(row)


def draw_spot(book: Book, workings: Workings) -> Actions:
    widths = [*GRID_WIDTHS, 1.5, *GRID_WIDTHS, 1.5, *GRID_WIDTHS]
    page = solver_page(book, "Spot", widths, "Solve a spot", "Give both ranges and the board, then follow a line.")
    inputs = _ask_game(page, workings)
    _ask_line(page, workings)
    workings.heading("The decision on Spot")
    start = book.engine(f"GTO_NEXT({spot()})", 1 + MOST_STEPS, 4)
    workings.problem("game_problem", inputs, [failure(start, {"bets": '"“Bet sizes”"'})])
    workings.cell("Starts on the river", f"LEN({start.cell(1, 2)})=10", "on_the_river")
    actions = Actions(workings, "spot", spot(line="line_so_far"))
    workings.problem("decision_problem", [], [passed_on("game_problem"), *actions.checks])
    page.problem(f"A10:{_LAST}10", "spot_problem", [], [passed_on("decision_problem"), actions.unplayed], lines=2)

    facing = f'" to act on "&{actions.steps.cell(1, 2)}&", with "&ROUND({actions.steps.cell(1, 3)},2)&" in the pot"'
    page.put("A11:S11", unless("spot_problem", f"{who(actions.player)}&{facing}"), styles.VERDICT.but(align="left"))
    value = book.engine(f'GTO_EV("random",{spot(line="line_so_far")})')
    page.put("T11:X11", unless("spot_problem", '"EV of the range"'), styles.VERDICT.but(size=11, align="right"))
    page.put("Y11:AD11", unless("spot_problem", value.cell()), styles.VERDICT, styles.MONEY, name="range_value")
    page.put("AE11:AJ11", unless("spot_problem", '"Exploitability"'), styles.VERDICT.but(size=11, align="right"))
    error = unless("spot_problem", actions.strategy.cell(1, 4))
    page.put(f"AK11:{_LAST}11", error, styles.VERDICT, '0.000%" of pot"', name="exploitability")
    taken = book.engine(f"GTO_RANGE({spot(line='line_so_far')})", chained=True)
    never = (
        "The solver never takes the line's last action, so this answers the hands that lose least by it. "
        "To answer a real player's range, lock it on What if."
    )
    rough = (
        "EVs are good to about the exploitability. Shares are rougher: at 0.5% one can be 15 points out, and hands of "
        "equal EV can swap roles. Lower “Accuracy” before you trust a share."
    )
    note = unless("spot_problem", f'IF({taken.cell()}="none",{literal(never)},{literal(rough)})')
    page.put(f"A12:{_LAST}12", note, styles.NOTE, name="spot_note")
    page.sheet.row_dimensions[13].height = 4
    _draw_grids(page, workings, actions)
    page.finish(f"{_LAST}{_GRID_TOPS[1] + GRID_ROWS}", freeze="A2", pages=0)
    page.sheet.row_breaks.append(Break(_GRID_TOPS[1] - 1))
    return actions


def _ask_game(page: Page, workings: Workings) -> list[str]:
    """Gives the names of the inputs."""
    workings.heading("The game")
    for row, (player, label) in enumerate([("first", "First (out of position)"), ("second", "Second")], 3):
        page.put(f"A{row}:D{row}", label, styles.LABEL)
        name = f"{player}_range"
        page.input(
            f"E{row}:{_LAST}{row}", name, player.title(), _RANGES[player], RANGE, styles.TEXT, style=styles.LEFT_INPUT
        )
        workings.cell(label, resolved(name), f"{player}_hands")
    chips, sizes = Rule.number(above=True), Rule.text("shares of the pot, such as 50%, 100%, all-in")
    accuracy = Rule.percent(FINEST_ACCURACY, 0.1).optional()
    fields = [
        ("board", "Board", "Ks 9h 4d 2c 7s", Rule.text("3 to 5 cards"), styles.TEXT, "The cards that are out."),
        ("pot", "Pot", 100, chips, None, "What is in the middle as the street begins."),
        ("stack", "Stack", 500, chips, None, "The smaller of the two stacks as the street begins."),
        ("bet_sizes", "Bet sizes", "50%, 100%", sizes, styles.TEXT, "Each size adds to the time that solving takes."),
        ("raise_to", "Raise to", 3, Rule.number(2, 100), 'General"×"', "As a multiple of the bet or raise faced."),
        ("most_raises", "Raises a street", 1, Rule.number(0, 100, whole=True), None, "The opening bet isn't one."),
        ("rake_rate", "Rake", 0, Rule.percent().optional(), styles.PERCENT, "A share of the final pot."),
        ("rake_cap", "Rake cap", None, Rule.number().optional(), None, "Blank for no cap."),
        (
            "accuracy",
            "Accuracy",
            None,
            accuracy,
            "0.000%",
            "Blank is 0.02% on a river, 0.3% on a turn and 0.5% on a flop.",
        ),
    ]
    for columns, (name, label, value, rule, number_format, hint) in zip(["A:D", *_STEP_COLUMNS], fields, strict=True):
        page.put(_place(columns, 5), label, _CAPTION)
        page.input(_place(columns, 6), name, label, value, rule, number_format, hint=hint, style=TYPED)
    for name in ("rake_cap", "accuracy"):  # LibreOffice would pass an empty cell as 0.
        workings.cell(name, f'IF({name}="","",{name})', f"{name}_given")
    # Given a 0, the extension would spend seconds on finding out whether the cell is empty.
    workings.cell("most_raises", 'most_raises&""', "raises_given")
    return [name for name, *_ in fields]


def _ask_line(page: Page, workings: Workings) -> None:
    page.sheet.row_dimensions[7].height = 8
    page.put("A8:D8", "The line so far", styles.LABEL)
    advice = (
        "Pick each step from its list, from the left. You can also type another size, such as bet 60, or several steps."
    )
    page.put(f"E9:{_LAST}9", advice, styles.NOTE)
    workings.heading("The line")
    line = ""
    for i, columns in enumerate(_STEP_COLUMNS):
        name = f"step_{i + 1}"
        steps = page.book.engine(f"GTO_NEXT({spot(line=line)})", 1 + MOST_STEPS, 4)
        listed = workings.row(f"Choices for {name}", (steps.cell(row + 1) for row in range(MOST_STEPS)), f"{name}_list")
        source = f'OFFSET({listed.block},0,0,1,MAX(1,SUMPRODUCT(--({listed.block}<>""))))'
        rule = Rule("an action or a card", suggested=source).optional()
        page.input(
            _place(columns, 8), name, "Step", _LINE[i] if i < len(_LINE) else None, rule, styles.TEXT, style=TYPED
        )
        joined = f'{line}&IF(OR({line}="",{name}=""),"",", ")&{name}' if line else f'{name}&""'
        line = workings.cell("So far", joined, "line_so_far" if columns == _STEP_COLUMNS[-1] else None)


def _draw_grids(page: Page, workings: Workings, actions: Actions) -> None:
    corners = [(top, 1 + (SIDE + 1) * i) for top in _GRID_TOPS for i in range(3)]
    value_corner = corners.pop(3)

    def share(action: int, i: int, j: int) -> str:
        return actions.hand_share(actions.grids[action].raw(i, j), i, j)

    for action, corner in zip(range(MOST_ACTIONS), corners, strict=True):
        name = actions.names[action]
        often = f'UPPER(LEFT({name}))&MID({name},2,99)&": "&FIXED(100*{actions.share(action)},1)&"% of the time"'
        title = f'IF(OR(spot_problem<>"",{name}=""),"",{often})'
        draw_titled_grid(page, f"action_grid_{action + 1}", corner, title, partial(share, action), "0%")

    # A hand that isn't in the range would give an error, so the whole range stands in for it.
    rows = workings.table("Hands to value", [], SIDE)
    for i, row in enumerate(rows):
        hands = (f'IF({actions.held(i, j)}>0,"{CLASS_NAMES[SIDE * i + j]}","random")' for j in range(SIDE))
        workings.fill(row, "spot_problem", list(hands))
    asked = workings.page.reference(f"A{rows[0]}:{get_column_letter(SIDE)}{rows[-1]}")
    values = page.book.engine(f"GTO_EV({asked},{spot(line='line_so_far')})", SIDE, SIDE, chained=True)

    def value(i: int, j: int) -> str:
        return f'IF({actions.held(i, j)}>0,{values.cell(i, j)},"")'

    title = 'IF(spot_problem="","EV of each hand, against 0 for folding","")'
    draw_titled_grid(page, "value_grid", value_corner, title, value, "[>=100]#,##0;[>=10]#,##0.0;#,##0.00")
    page.shrink_figures()
