"""The Table sheet, on which any table is typed and one decision is looked at."""

from functools import partial

from openpyxl.styles import Border
from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import SIDE
from xlpoker.formulas.text import literal
from xlpoker.push_or_fold.seating import MOST_ALL_IN, MOST_SEATS
from xlpoker.templates.kit import Book, EngineBlock, Page, Rule, Workings, failure, passed_on, styles, unless
from xlpoker.templates.kit.gutter import Gutter
from xlpoker.templates.kit.hand_grid import GRID_ROWS, SQUARE_WIDTH, draw_hand_grid
from xlpoker.templates.push_fold.seats import ALL_IN, SHARE, TABLE, TO_ACT, decided, failure_by_name, put_in_turn

UNIT = 'IF(COUNT(prizes)=0,"big blinds",IF(currency="","prize money","prize money ("&currency&")"))'

_PLACES = 18
_DEEP = 20
"""Big blinds from which the sheet warns that a shove is seldom the best play."""
_TOP = 7
_BOTTOM = _TOP + MOST_SEATS - 1
_LOWER = _BOTTOM + 2
_CHIPS = "[<1000]General;#,##0"
_EXAMPLE_NAMES = [f"Player {letter}" for letter in "ABCDEF"]
_EXAMPLE_STACKS = [14_000, 31_000, 9_000, 22_000, 17_000, 12_000]
_EXAMPLE_ROLES = [None, None, ALL_IN, None, None, TO_ACT]
_EXAMPLE_PRIZES = [500, 320, 210, 150, 110, 80]
_EXAMPLE_BLINDS = {"small_blind": 1000, "big_blind": 2000, "big_blind_ante": 2000}
_AMOUNTS = ["stacks", "bounties", "small_blind", "big_blind", "ante", "big_blind_ante", "prizes", "other_stacks"]

# A: name, B: stack, C: bounty, D: this hand, then the gutter, which ends in the column of typed ranges.
_GUTTER_START = 5
_RANGES, _SEAT, _POSITION, _DEPTH, _FIRST_IN, _GAP, _GRID = (
    get_column_letter(_GUTTER_START + MOST_SEATS + 1 + i) for i in range(7)
)
_GRID_COLUMN = _GUTTER_START + MOST_SEATS + 7
_END = get_column_letter(_GRID_COLUMN + SIDE - 1)
_HIDDEN = get_column_letter(_GRID_COLUMN + SIDE + 1)


def portable_note(book: Book) -> str:
    return " Precomputed for the example; the add-in edition solves any table." * (book.edition == "portable")


def draw_table(book: Book, workings: Workings, solution: EngineBlock) -> None:
    gutter = Gutter(_GUTTER_START, MOST_SEATS)
    page = book.page(
        "Table",
        [15, 9.5, 9, 9.5, *gutter.widths, 17, 5.5, 11, 7, 8, 1.5, *[SQUARE_WIDTH] * SIDE],
        "Push or fold at your table",
        f"List the players clockwise, with the blinds last or the button's seat given. Mark who is “{TO_ACT}”, and who "
        f"is “{ALL_IN}” before them.{portable_note(book)}",
        landscape=True,
    )
    _players(page, gutter, solution)
    _blinds_and_prizes(page)
    put_in_turn(workings, solution, _solving(page))
    _problems(page, workings, solution)
    _decision(page, workings)
    page.sheet.column_dimensions[_HIDDEN].hidden = True
    page.finish(f"{_END}{_LOWER + _PLACES}", freeze="A5")


def _players(page: Page, gutter: Gutter, solution: EngineBlock) -> None:
    head = _TOP - 1
    page.put(f"A{head}", "Player", styles.LEFT_HEADER)
    bounty = '="Bounty, in "&IF(COUNT(prizes)=0,"chips","cash")'
    page.put_row(f"B{head}", ["Stack", bounty, "This hand"], styles.HEADER)
    page.put(f"{gutter.first}{head}:{_RANGES}{head}", "Their range, for the hand's EV only", styles.LEFT_HEADER)
    page.put_row(f"{_SEAT}{head}", ["Seat", "Position", "Big blinds", "Shoves first in"], styles.HEADER)
    page.grow_row(head, 32)

    def column(letter: str) -> str:
        return f"{letter}{_TOP}:{letter}{_BOTTOM}"

    amount = Rule.number().optional()
    page.input(column("A"), "names", "Player", _EXAMPLE_NAMES, Rule.text().optional(), style=styles.LEFT_INPUT)
    hint = "Chips before posting. Clear the stack of a player who has busted."
    page.input(column("B"), "stacks", "Stack", _EXAMPLE_STACKS, Rule.number(above=True).optional(), _CHIPS, hint=hint)
    hint = "What busting this player pays at once: cash if there are prizes, or else its worth in chips."
    page.input(column("C"), "bounties", "Bounty", [], amount, _CHIPS, hint=hint)
    roles, style = Rule.choice(TO_ACT, ALL_IN).optional(), styles.INPUT.but(align="center")
    page.input(column("D"), "roles", "This hand", _EXAMPLE_ROLES, roles, style=style)
    page.book.define("seats", page.reference(column(_SEAT)))
    page.book.define("first_in_shares", page.reference(column(_FIRST_IN)))
    for i, row in enumerate(range(_TOP, _BOTTOM + 1), 1):
        page.input(
            f"{gutter.take()[1]}{row}:{_RANGES}{row}",
            f"their_range_{i}",
            "Their range",
            None,
            Rule.text("a range").optional(),
            styles.TEXT,
            hint="What this player shoved or would call with, such as 22+,AT+ or 15%. Blank means the solved range.",
            style=styles.LEFT_INPUT,
        )
        # The gutter and the input are to look like one cell.
        page.paint(f"{gutter.first}{row}:{_RANGES}{row}", styles.LEFT_INPUT)
        for cell in page.cells(f"{gutter.first}{row}:{_RANGES}{row}"):
            edge = cell.border.top
            cell.border = Border(right=edge if cell.coordinate == f"{_RANGES}{row}" else None, top=edge, bottom=edge)
        page.put(f"{_SEAT}{row}", i, styles.CELL)
        turn = f"INDEX(turns,{i})"
        position = f"INDEX(position_names,{MOST_SEATS}-player_count+{turn})"
        page.put(f"{_POSITION}{row}", f'=IF({turn}="","",{position})', styles.CELL)
        depth = f'=IF({turn}="","",IFERROR(B{row}/big_blind,""))'
        page.put(f"{_DEPTH}{row}", depth, styles.VALUE, styles.DECIMAL)
        share = f'IFERROR({decided(solution, SHARE, turn)},"")'
        page.put(f"{_FIRST_IN}{row}", f'=IF(OR(table_problem<>"",{turn}=""),"",{share})', styles.VALUE, styles.PERCENT)


def _blinds_and_prizes(page: Page) -> None:
    row, amount = _LOWER, Rule.number().optional()
    page.put(f"A{row}:B{row}", "Blinds", styles.SECTION.but(size=11))
    blinds = [
        ("small_blind", "Small blind", Rule.number()),
        ("big_blind", "Big blind", Rule.number(above=True)),
        ("ante", "Ante from each", amount),
        ("big_blind_ante", "Big-blind ante", amount),
    ]
    for at, (name, label, rule) in enumerate(blinds, row + 1):
        page.ask(f"B{at}", name, label, _EXAMPLE_BLINDS.get(name), rule, _CHIPS)
    page.ask(f"B{row + 5}", "currency", "Currency", "$", Rule.text().optional(), styles.TEXT)
    hint = "Blank means that the last two players are the blinds."
    page.ask(
        f"B{row + 6}", "button", "Button's seat", None, Rule.number(1, MOST_SEATS, whole=True).optional(), hint=hint
    )
    first, last = row + 1, row + _PLACES
    page.put(f"D{row}:{_RANGES}{row}", "Prizes (none: play for chips)", styles.SECTION.but(size=11))
    for place in range(1, _PLACES + 1):
        page.put(f"D{row + place}", place, styles.LABEL.but(align="right"), '"Place "0')
    hint = "The prizes still to be won, first prize first. Clear them all to play for chips."
    page.input(f"{_RANGES}{first}:{_RANGES}{last}", "prizes", "Prizes", _EXAMPLE_PRIZES, amount, _CHIPS, hint=hint)
    page.put(f"{_POSITION}{row}:{_FIRST_IN}{row}", "Stacks at other tables", styles.SECTION.but(size=11))
    hint = "Everyone else who is still in the tournament, in any order. They count only with prizes."
    page.input(f"{_POSITION}{first}:{_POSITION}{last}", "other_stacks", "Other tables", [], amount, _CHIPS, hint=hint)


def _solving(page: Page) -> str:
    """When the table is solved. A full one takes seconds, which nobody wants after each of its stacks and prizes."""
    if page.book.edition == "portable":
        return "TRUE"
    hint = "Choose No while you type, or each cell waits for a solution."
    page.ask(f"B{_LOWER + 7}", "solve", "Solve", "No", Rule.choice("Yes", "No"), hint=hint)
    # The example shows as the workbook opens. Another table with the same total is merely solved unasked.
    example = sum(_EXAMPLE_STACKS) + sum(_EXAMPLE_PRIZES) + sum(_EXAMPLE_BLINDS.values())
    return f'OR(solve="Yes",SUM({",".join(_AMOUNTS)})={example})'


def _problems(page: Page, workings: Workings, solution: EngineBlock) -> None:
    checks = [
        ("COUNT(stacks)<2", "Enter the stacks of at least two players."),
        ('SUMPRODUCT((bounties<>"")*(stacks=""))>0', "A player without a stack has a bounty. Clear it."),
        (
            f'SUMPRODUCT((prizes<>"")*(ROW(prizes)-ROW({_RANGES}{_LOWER})>COUNT(prizes)))>0',
            "The prizes have a gap. Fill them in from place 1 down.",
        ),
        ("NOT(solving)", "When you have typed the stacks, blinds and prizes, set “Solve” to Yes."),
        failure_by_name(workings, solution),
    ]
    page.problem(f"{_HIDDEN}1", "table_problem", [*_AMOUNTS, "button"], checks)


def _decision(page: Page, workings: Workings) -> None:
    book = page.book
    played = book.engine(f"PUSH_FOLD_RANGE(acting_turn,all_in_turns,{TABLE})")
    page.put(f"{_HIDDEN}4", f"={played.cell()}", name="acting_range")
    weights = book.engine("RANGE_GRID(acting_range)", SIDE, SIDE, chained=True)
    share = book.engine("RANGE_PCT(acting_range)", chained=True)
    gain = book.engine(f"PUSH_FOLD_EV(hand,acting_turn,all_in_turns,ranges_in_turn,{TABLE})")
    workings.cell("Ranges are typed", 'SUMPRODUCT(--(ranges_in_turn<>""))>0', "ranges_typed")
    checks = [
        passed_on("table_problem"),
        (f"COUNTIF(roles,{literal(TO_ACT)})<>1", f"Under “This hand”, mark one player “{TO_ACT}”."),
        ('SUMPRODUCT((roles<>"")*(stacks=""))>0', "A player without a stack is marked under “This hand”."),
        ("MAX(0,all_in_turns)>acting_turn", f"Mark as “{ALL_IN}” only players who act before the one to act."),
        (f"COUNT(all_in_turns)>={MOST_ALL_IN}", f"Once {MOST_ALL_IN} players are all-in, the rest fold."),
        (
            f'AND(acting_turn=player_count,{played.status}<>"",all_in_names="")',
            f"The big blind wins if all others fold. Mark who is “{ALL_IN}”.",
        ),
        failure_by_name(workings, played),
        failure(weights),
    ]
    page.problem(f"{_HIDDEN}2", "decision_problem", ["roles"], checks)
    checks = [passed_on("decision_problem"), ('hand=""', "Type a hand for its EV."), failure_by_name(workings, gain)]
    page.problem(f"{_HIDDEN}3", "hand_problem", [], checks)

    action = 'IF(all_in_names=""," shoves first in with "," calls "&all_in_names&" with ")'
    deep = f"MIN(INDEX(stacks_in_turn,acting_turn),MAX(opponents))>{_DEEP}*big_blind"
    caution = f'IF({deep}," Over {_DEEP} big blinds deep, smaller raises and calls often do better.","")'
    verdict = f'INDEX(names_in_turn,acting_turn)&{action}&FIXED(100*{share.cell()},1)&"% of hands."&{caution}'
    banner = f"A4:{_END}4"
    style = styles.VERDICT.but(size=12)
    page.put(banner, f'=IF(decision_problem="",{verdict},decision_problem)', style, name="verdict", lines=2)
    page.highlight(banner, f'${_HIDDEN}$2<>""', styles.PROBLEM)
    for row in (3, 5):
        page.sheet.row_dimensions[row].height = 5

    when_solved = partial(unless, "decision_problem")
    heading = "How often each hand goes all-in. Suited hands are above the diagonal."
    page.put(f"{_GRID}{_TOP - 1}:{_END}{_TOP - 1}", heading, styles.BODY.but(bold=True))
    draw_hand_grid(page, "range_map", (_TOP, _GRID_COLUMN), lambda i, j: when_solved(weights.cell(i, j)), "0%;;")
    for row in range(_TOP, _LOWER + _PLACES + 1):
        page.grow_row(row, 15)
    below = f"{_GRID}{_TOP + GRID_ROWS}:{_END}{_LOWER + _PLACES}"
    spaced = when_solved('SUBSTITUTE(acting_range,",",", ")')
    page.put(below, spaced, styles.PARAGRAPH.but(size=9), name="played_range")

    row = _LOWER + 9
    page.put(f"A{row}:B{row}", "One hand's EV", styles.SECTION.but(size=11))
    rule = Rule.text("a hand such as A5s").optional()
    page.ask(f"B{row + 1}", "hand", "Hand", "KJo", rule, styles.TEXT)
    ev = f'=IF(hand_problem="",{gain.cell()},"")'
    page.show(f"B{row + 2}", "All-in over fold", ev, styles.SIGNED_MONEY, name="hand_ev", style=styles.KEY_VALUE)
    against = 'IF(ranges_typed,", against the ranges that you typed.",".")'
    amount = f'FIXED(ABS(hand_ev),2)&IF(COUNT(prizes)=0," "," in ")&{UNIT}'
    sentence = f'IF(hand_ev>0,"All-in: it gains ","Fold: going all-in loses ")&{amount}&{against}'
    toss_up = "OR(ROUND(hand_ev,2)=0,AND(NOT(ranges_typed),ABS(hand_ev)<=acting_margin))"
    sentence = f'IF({toss_up},"Either: the two are too close to tell apart.",{sentence})'
    formula = f'=IF(decision_problem<>"","",IF(hand_problem="",{sentence},hand_problem))'
    place = f"A{row + 3}:B{_LOWER + _PLACES}"
    page.put(place, formula, styles.VERDICT.but(size=10.5), name="hand_verdict")
    page.highlight(place, f'${_HIDDEN}$3<>""', styles.PROBLEM)
