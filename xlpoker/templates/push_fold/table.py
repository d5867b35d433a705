"""The Table sheet, which solves any table, and the list of all its ranges.

The functions skip an empty row and number the seats below it anew. So a player is only ever chosen on their own row,
and every figure finds its row through the Seat column.
"""

from openpyxl.styles import Border
from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import SIDE
from xlpoker.formulas.text import literal
from xlpoker.push_or_fold.seating import MOST_ALL_IN, MOST_SEATS
from xlpoker.templates.kit import Book, EngineBlock, Page, Rule, styles
from xlpoker.templates.kit.gutter import Gutter
from xlpoker.templates.kit.hand_grid import GRID_ROWS, SQUARE_WIDTH, draw_hand_grid
from xlpoker.templates.push_fold.charts import POSITIONS

_TABLE = "stacks,small_blind,big_blind,ante,prizes,big_blind_ante,bounties,other_stacks"
_WORKINGS = "Workings"
_TO_ACT, _ALL_IN = "To act", "All-in"
_MOST_DECISIONS = 128
_PLACES = 18
_DEEP = 20
"""Big blinds from which the sheet warns that a shove is seldom the best play."""
_TOP = 7
_BOTTOM = _TOP + MOST_SEATS - 1
_LOWER = _BOTTOM + 2
_CHIPS = "[<1000]General;#,##0"
_LEFT_INPUT = styles.INPUT.but(align="left")
_LEFT_HEADER = styles.HEADER.but(align="left")
_EXAMPLE = {
    "names": [f"Player {letter}" for letter in "ABCDEF"],
    "stacks": [14_000, 31_000, 9_000, 22_000, 17_000, 12_000],
    "roles": [None, None, _ALL_IN, None, None, _TO_ACT],
    "prizes": [500, 320, 210, 150, 110, 80],
}

# A: name, B: stack, C: bounty, D: this hand, then the gutter, which ends in the column of typed ranges.
_GUTTER_START = 5
_RANGES, _SEAT, _POSITION, _DEPTH, _FIRST_IN, _GAP, _GRID = (
    get_column_letter(_GUTTER_START + MOST_SEATS + 1 + i) for i in range(7)
)
_GRID_COLUMN = _GUTTER_START + MOST_SEATS + 7
_END = get_column_letter(_GRID_COLUMN + SIDE - 1)
_HIDDEN = get_column_letter(_GRID_COLUMN + SIDE + 1)


def _portable_note(book: Book) -> str:
    return " Precomputed for the example; the add-in edition solves any table." * (book.edition == "portable")


def _failure(block: EngineBlock) -> tuple[str, str]:
    return f'{block.status}<>""', f"={block.status}"


def _column(block: EngineBlock, column: int) -> str:
    return f"{block.raw(1, column)}:${get_column_letter(column + 1)}${block.top + block.rows - 1}"


def draw_table(book: Book) -> EngineBlock:
    gutter = Gutter(_GUTTER_START, MOST_SEATS)
    page = book.page(
        "Table",
        [15, 9.5, 9, 9.5, *gutter.widths, 17, 5.5, 11, 7, 8, 1.5, *[SQUARE_WIDTH] * SIDE],
        "Push or fold at your table",
        f"List the players in the order of action, the blinds last. Mark who is “{_TO_ACT}”, and who is “{_ALL_IN}” "
        f"before them.{_portable_note(book)}",
        landscape=True,
    )
    solution = book.engine(f"PUSH_FOLD({_TABLE})", 1 + _MOST_DECISIONS, 6)
    _players(page, gutter, solution)
    _blinds_and_prizes(page)
    _problems(page, solution)
    _decision(page)
    page.sheet.column_dimensions[_HIDDEN].hidden = True
    page.finish(f"{_END}{_LOWER + _PLACES}", freeze="A5")
    return solution


def _players(page: Page, gutter: Gutter, solution: EngineBlock) -> None:
    head = _TOP - 1
    page.put(f"A{head}", "Player", _LEFT_HEADER)
    bounty = '="Bounty, in "&IF(COUNT(prizes)=0,"chips","cash")'
    page.put_row(f"B{head}", ["Stack", bounty, "This hand"], styles.HEADER)
    page.put(f"{gutter.first}{head}:{_RANGES}{head}", "Their range, for the hand's EV only", _LEFT_HEADER)
    page.put_row(f"{_SEAT}{head}", ["Seat", "Position", "Big blinds", "Shoves first in"], styles.HEADER)
    page.grow_row(head, 32)

    def column(letter: str) -> str:
        return f"{letter}{_TOP}:{letter}{_BOTTOM}"

    amount = Rule.number().optional()
    page.input(column("A"), "names", "Player", _EXAMPLE["names"], Rule.text().optional(), style=_LEFT_INPUT)
    hint = "Chips before posting. Clear the stack of a player who has busted."
    page.input(
        column("B"), "stacks", "Stack", _EXAMPLE["stacks"], Rule.number(above=True).optional(), _CHIPS, hint=hint
    )
    hint = "What busting this player pays at once: cash if there are prizes, or else its worth in chips."
    page.input(column("C"), "bounties", "Bounty", [], amount, _CHIPS, hint=hint)
    roles, style = Rule.choice(_TO_ACT, _ALL_IN).optional(), styles.INPUT.but(align="center")
    page.input(column("D"), "roles", "This hand", _EXAMPLE["roles"], roles, style=style)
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
            style=_LEFT_INPUT,
        )
        # The gutter and the input are to look like one cell.
        page.paint(f"{gutter.first}{row}:{_RANGES}{row}", _LEFT_INPUT)
        for cell in page.cells(f"{gutter.first}{row}:{_RANGES}{row}"):
            edge = cell.border.top
            cell.border = Border(right=edge if cell.coordinate == f"{_RANGES}{row}" else None, top=edge, bottom=edge)
        seat = f"{_SEAT}{row}"
        page.put(seat, f'=IF(ISNUMBER(B{row}),COUNT(B${_TOP}:B{row}),"")', styles.CELL)
        position = f"INDEX(position_names,{MOST_SEATS}-COUNT(stacks)+{seat})"
        page.put(f"{_POSITION}{row}", f'=IF({seat}="","",{position})', styles.CELL)
        depth = f'=IF({seat}="","",IFERROR(B{row}/big_blind,""))'
        page.put(f"{_DEPTH}{row}", depth, styles.VALUE, styles.DECIMAL)
        share = f'IFERROR(INDEX({_column(solution, 2)},MATCH({seat},first_in_seats,0)),"")'
        page.put(f"{_FIRST_IN}{row}", f'=IF(OR(table_problem<>"",{seat}=""),"",{share})', styles.VALUE, styles.PERCENT)


def _blinds_and_prizes(page: Page) -> None:
    row, amount = _LOWER, Rule.number().optional()
    page.put(f"A{row}:B{row}", "Blinds", styles.SECTION.but(size=11))
    page.ask(f"B{row + 1}", "small_blind", "Small blind", 1000, Rule.number(), _CHIPS)
    page.ask(f"B{row + 2}", "big_blind", "Big blind", 2000, Rule.number(above=True), _CHIPS)
    page.ask(f"B{row + 3}", "ante", "Ante from each", None, amount, _CHIPS)
    page.ask(f"B{row + 4}", "big_blind_ante", "Big-blind ante", 2000, amount, _CHIPS)
    page.ask(f"B{row + 5}", "currency", "Currency", "$", Rule.text().optional(), styles.TEXT)
    first, last = row + 1, row + _PLACES
    page.put(f"D{row}:{_RANGES}{row}", "Prizes (none: play for chips)", styles.SECTION.but(size=11))
    for place in range(1, _PLACES + 1):
        page.put(f"D{row + place}", place, styles.LABEL.but(align="right"), '"Place "0')
    hint = "The prizes still to be won, first prize first. Clear them all to play for chips."
    page.input(f"{_RANGES}{first}:{_RANGES}{last}", "prizes", "Prizes", _EXAMPLE["prizes"], amount, _CHIPS, hint=hint)
    page.put(f"{_POSITION}{row}:{_FIRST_IN}{row}", "Stacks at other tables", styles.SECTION.but(size=11))
    hint = "Everyone else who is still in the tournament, in any order. They count only with prizes."
    page.input(f"{_POSITION}{first}:{_POSITION}{last}", "other_stacks", "Other tables", [], amount, _CHIPS, hint=hint)


def _problems(page: Page, solution: EngineBlock) -> None:
    inputs = ["stacks", "bounties", "small_blind", "big_blind", "ante", "big_blind_ante", "prizes", "other_stacks"]
    checks = [
        ("COUNT(stacks)<2", "Enter the stacks of at least two players."),
        ('SUMPRODUCT((bounties<>"")*(stacks=""))>0', "A player without a stack has a bounty. Clear it."),
        (
            f'SUMPRODUCT((prizes<>"")*(ROW(prizes)-ROW({_RANGES}{_LOWER})>COUNT(prizes)))>0',
            "The prizes have a gap. Fill them in from place 1 down.",
        ),
        _failure(solution),
    ]
    page.problem(f"{_HIDDEN}1", "table_problem", inputs, checks)


def _decision(page: Page) -> None:
    book = page.book
    played = book.engine(f"PUSH_FOLD_RANGE(acting_seat,all_in_seats,{_TABLE})")
    page.put(f"{_HIDDEN}4", f"={played.cell()}", name="acting_range")
    weights = book.engine("RANGE_GRID(acting_range)", SIDE, SIDE, chained=True)
    share = book.engine("RANGE_PCT(acting_range)", chained=True)
    gain = book.engine(f"PUSH_FOLD_EV(hand,acting_seat,all_in_seats,their_ranges,{_TABLE})")
    shoved = f"(roles={literal(_ALL_IN)})"
    checks = [
        ('table_problem<>""', "=table_problem"),
        (f"COUNTIF(roles,{literal(_TO_ACT)})<>1", f"Under “This hand”, mark one player “{_TO_ACT}”."),
        ('SUMPRODUCT((roles<>"")*(stacks=""))>0', "A player without a stack is marked under “This hand”."),
        (
            f"SUMPRODUCT({shoved}*(ROW(roles)-ROW(D{_TOP - 1})>acting_row))>0",
            f"Mark as “{_ALL_IN}” only players above the one to act.",
        ),
        (f"SUMPRODUCT(--{shoved})>={MOST_ALL_IN}", f"Once {MOST_ALL_IN} players are all-in, the rest fold."),
        (
            f'AND(acting_seat=COUNT(stacks),{played.status}<>"",all_in_seats="")',
            f"The big blind wins if all others fold. Mark who is “{_ALL_IN}”.",
        ),
        _failure(played),
        _failure(weights),
    ]
    page.problem(f"{_HIDDEN}2", "decision_problem", ["roles"], checks)
    checks = [('decision_problem<>""', "=decision_problem"), ('hand=""', "Type a hand for its EV."), _failure(gain)]
    page.problem(f"{_HIDDEN}3", "hand_problem", [], checks)

    action = 'IF(all_in_seats=""," shoves first in with "," calls "&all_in_names&" with ")'
    deep = f"MIN(INDEX(stacks,acting_row),deepest_opponent)>{_DEEP}*big_blind"
    caution = f'IF({deep}," Over {_DEEP} big blinds deep, smaller raises and calls often do better.","")'
    verdict = f'INDEX(row_names,acting_row)&{action}&FIXED(100*{share.cell()},1)&"% of hands."&{caution}'
    banner = f"A4:{_END}4"
    style = styles.VERDICT.but(size=12)
    page.put(banner, f'=IF(decision_problem="",{verdict},decision_problem)', style, name="verdict", lines=2)
    page.highlight(banner, f'${_HIDDEN}$2<>""', styles.PROBLEM)
    for row in (3, 5):
        page.sheet.row_dimensions[row].height = 5

    def when_solved(expression: str) -> str:
        return f'=IF(decision_problem="",{expression},"")'

    heading = "How often each hand goes all-in. Suited hands are above the diagonal."
    page.put(f"{_GRID}{_TOP - 1}:{_END}{_TOP - 1}", heading, styles.BODY.but(bold=True))
    draw_hand_grid(page, "range_map", (_TOP, _GRID_COLUMN), lambda i, j: when_solved(weights.cell(i, j)), "0%;;")
    for row in range(_TOP, _LOWER + _PLACES + 1):
        page.grow_row(row, 15)
    below = f"{_GRID}{_TOP + GRID_ROWS}:{_END}{_LOWER + _PLACES}"
    spaced = when_solved('SUBSTITUTE(acting_range,",",", ")')
    page.put(below, spaced, styles.PARAGRAPH.but(size=9), name="played_range")

    row = _LOWER + 7
    page.put(f"A{row}:B{row}", "One hand's EV", styles.SECTION.but(size=11))
    rule = Rule.text("a hand such as A5s").optional()
    page.ask(f"B{row + 1}", "hand", "Hand", "KJo", rule, styles.TEXT)
    ev = f'=IF(hand_problem="",{gain.cell()},"")'
    page.show(f"B{row + 2}", "All-in over fold", ev, styles.SIGNED_MONEY, name="hand_ev", style=styles.KEY_VALUE)
    unit = 'IF(COUNT(prizes)=0," big blinds",IF(currency=""," in prize money"," in prize money ("&currency&")"))'
    against = 'IF(SUMPRODUCT(--(their_ranges<>""))>0,", against the ranges that you typed.",".")'
    sentence = f'IF(hand_ev>0,"All-in: it gains ","Fold: going all-in loses ")&FIXED(ABS(hand_ev),2)&{unit}&{against}'
    sentence = f'IF(ROUND(hand_ev,2)=0,"Either: the two are less than 0.01 apart.",{sentence})'
    formula = f'=IF(decision_problem<>"","",IF(hand_problem="",{sentence},hand_problem))'
    place = f"A{row + 3}:B{_LOWER + _PLACES}"
    page.put(place, formula, styles.VERDICT.but(size=10.5), name="hand_verdict")
    page.highlight(place, f'${_HIDDEN}$3<>""', styles.PROBLEM)


def draw_all_ranges(book: Book, solution: EngineBlock) -> None:
    about = (
        "Every decision for the players on Table. “Could gain” is the most that the player could gain, for each hand "
        f"dealt, by changing that range.{_portable_note(book)}"
    )
    page = book.page("All ranges", [14, 22, 8, 74, 11], "All the ranges at your table", about)
    page.put("A3:E3", "=table_problem", styles.PROBLEM, lines=2)
    page.put_row("A4", ["Player", "All-in before them"], _LEFT_HEADER)
    page.put("C4", "Share", styles.HEADER)
    page.put("D4", "Goes all-in with", _LEFT_HEADER)
    unit = 'IF(COUNT(prizes)=0," (bb)",IFERROR(IF(currency="",""," ("&currency&")"),""))'
    page.put("E4", f'="Could gain"&{unit}', styles.HEADER, lines=2)
    plain = styles.Style(size=10, wrap=True)
    for number in range(1, _MOST_DECISIONS + 1):
        after = solution.cell(number, 1)
        first, second = (f"INDEX(seat_names,VALUE({end}({after},1)))" for end in ("LEFT", "RIGHT"))
        cells = [
            (f"INDEX(seat_names,{solution.raw(number, 0)})", plain.but(bold=True), None),
            (f'IF({after}="","Nobody",{first}&IF(LEN({after})>1," and "&{second},""))', plain, None),
            (solution.raw(number, 2), plain.but(align="center"), styles.PERCENT),
            (f'SUBSTITUTE({solution.raw(number, 3)},",",", ")', plain, None),
            (solution.raw(number, 4), plain.but(align="center"), "0.0000"),
        ]
        row = 4 + number
        for letter, (expression, style, number_format) in zip("ABCDE", cells, strict=True):
            shown = f'AND(table_problem="",ISNUMBER({solution.raw(number, 0)}))'
            page.put(f"{letter}{row}", f'=IF({shown},{expression},"")', style, number_format)
        page.grow_row(row, 28)
    body = f"A5:E{4 + _MOST_DECISIONS}"
    book.define("all_ranges", page.reference(body))
    page.highlight(body, 'AND($A5<>"",MOD(ROW(),2)=0)', styles.Style(fill=styles.PALE_GREY))
    page.finish(f"E{4 + _MOST_DECISIONS}", freeze="A5", pages=0, repeat_rows="4:4")


def draw_workings(book: Book, solution: EngineBlock) -> None:
    page = book.hidden_page(_WORKINGS)
    names = ["position_names", "row_names", "seat_names", "their_ranges", "all_in_seats", "all_in_names", "opponents"]
    page.put_row("A1", [*names, "first_in_seats"], styles.HEADER)
    for i in range(1, MOST_SEATS + 1):
        row, seat, name = i + 1, f"INDEX(seats,{i})", f"INDEX(names,{i})"
        all_in = f"INDEX(roles,{i})={literal(_ALL_IN)}"
        seats_so_far, names_so_far = (f"{letter}{row - 1}" if i > 1 else '""' for letter in "EF")
        # Once someone is all-in, the stacks still to act matter less than the one that must be called.
        facing = f"IF(COUNTIF(roles,{literal(_ALL_IN)})>0,{all_in},{i}>acting_row)"
        formulas = [
            f'IFERROR(IF(TRIM({name})="",TRIM("Seat "&{seat}),{name}&""),"")',
            f'IFERROR(INDEX(row_names,MATCH({i},seats,0)),"")',
            f'IF(their_range_{i}="","",their_range_{i})',
            f'IFERROR(TRIM({seats_so_far}&IF({all_in}," "&{seat},"")),"")',
            f'IFERROR({names_so_far}&IF({all_in},IF({names_so_far}="",""," and ")&B{row},""),"")',
            f"IFERROR(IF({facing},N(INDEX(stacks,{i})),0),0)",
        ]
        page.put_row(f"A{row}", [POSITIONS[i - 1], *(f"={formula}" for formula in formulas)], styles.BODY)
    last = MOST_SEATS + 1
    for letter, name in zip("ABCD", names, strict=False):
        book.define(name, page.reference(f"{letter}2:{letter}{last}"))
    book.define("all_in_seats", page.reference(f"E{last}"))
    book.define("all_in_names", page.reference(f"F{last}"))
    page.show(f"B{last + 2}", "Row to act", f"=IFERROR(MATCH({literal(_TO_ACT)},roles,0),1)", name="acting_row")
    page.show(f"B{last + 3}", "Seat to act", "=INDEX(seats,acting_row)", name="acting_seat")
    page.show(f"B{last + 4}", "Deepest opponent", f"=MAX(G2:G{last})", name="deepest_opponent")
    for number in range(1, _MOST_DECISIONS + 1):
        page.put(f"H{number + 1}", f'=IF({solution.cell(number, 1)}="",{solution.cell(number, 0)},"")')
    book.define("first_in_seats", page.reference(f"H2:H{_MOST_DECISIONS + 1}"))
