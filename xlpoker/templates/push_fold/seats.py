"""The hidden sheet that puts the players of Table in the order of action, and looks up their decisions.

Users number a player by the row on Table. The functions take the stacks in the order of action, so everything here
that is called a turn counts in that order, from 1.
"""

from collections.abc import Callable

from openpyxl.utils import get_column_letter

from xlpoker.formulas.text import literal
from xlpoker.push_or_fold.seating import MOST_SEATS
from xlpoker.templates.kit import Book, Check, EngineBlock, Workings
from xlpoker.templates.push_fold.charts import POSITIONS

TABLE = "stacks_in_turn,small_blind,big_blind,ante,prizes,big_blind_ante,bounties_in_turn,other_stacks"
TO_ACT, ALL_IN = "To act", "All-in"
MOST_DECISIONS = 128
SEATS = range(1, MOST_SEATS + 1)
SEAT, AFTER, SHARE, RANGE, COULD_GAIN, MARGIN = range(6)
"""The columns of PUSH_FOLD."""


def solve_table(book: Book) -> EngineBlock:
    return book.engine(f"PUSH_FOLD({TABLE})", 1 + MOST_DECISIONS, 1 + MARGIN)


def _column(solution: EngineBlock, column: int) -> str:
    return f"{solution.raw(1, column)}:${get_column_letter(column + 1)}${solution.top + MOST_DECISIONS}"


def decided(solution: EngineBlock, column: int, turn: int | str, all_in: int | str = 0) -> str:
    """An expression for a figure of one decision, or #N/A if it has none. `all_in` is those turns' digits, rising."""
    return f"INDEX({_column(solution, column)},MATCH(100*{turn}+{all_in},decision_keys,0))"


def failure_by_name(workings: Workings, block: EngineBlock) -> Check:
    """The engine's sentence, which numbers the players by turn, with their names."""
    sentence = workings.cell(
        "The engine's sentence", f'SUBSTITUTE({block.status},"seats ","the players who act in places ")'
    )
    named = sentence
    for turn in SEATS:
        named = f'SUBSTITUTE({named},"seat {turn}",INDEX(names_in_turn,{turn}))'
    first = f"INDEX(names_in_turn,VALUE(MID({sentence},6,1)))&MID({sentence},7,LEN({sentence}))"
    named = workings.cell("With names", f'IF(LEFT({sentence},5)="Seat ",{first},{named})')
    return f'{block.status}<>""', f"={named}"


def put_in_turn(workings: Workings, solution: EngineBlock, solving: str) -> None:
    """Nothing is handed to the solver unless `solving` holds."""

    def row(label: str, name: str, expression: Callable[[int], str], otherwise: str = '""') -> list[str]:
        return workings.row(label, (f"IFERROR({expression(i)},{otherwise})" for i in SEATS), name).cells

    workings.heading("By row of Table")
    workings.row("Positions at a full table", map(literal, POSITIONS), "position_names")
    workings.cell("Players", "COUNT(stacks)", "player_count")
    workings.cell("Solving", f"IFERROR({solving},FALSE)", "solving")
    row("Name", "row_names", lambda i: f'IF(TRIM(INDEX(names,{i}))="","Seat {i}",INDEX(names,{i})&"")')
    row("Typed range", "their_ranges", lambda i: f'IF(their_range_{i}="","",their_range_{i})')
    so_far = row("Players down to here", "players_so_far", lambda i: f'SUMPRODUCT((stacks<>"")*(seats<={i}))', "0")
    # Heads-up the button is the small blind, unless its seat is empty.
    blinds_on = "IF(AND(player_count=2,ISNUMBER(INDEX(stacks,button))),1,2)"
    last = f'IF(button="",0,IFERROR(INDEX(players_so_far,button)+{blinds_on},0))'
    last = workings.cell("The big blind, counting players from the top", last)
    row("Turn", "turns", lambda i: f'IF(ISNUMBER(INDEX(stacks,{i})),MOD({so_far[i - 1]}-{last}-1,player_count)+1,"")')

    workings.heading("By turn")
    rows = row("Row", "rows_in_turn", lambda turn: f"MATCH({turn},turns,0)")

    def in_turn(label: str, source: str, shown: str = "TRUE") -> list[str]:
        def cell(turn: int) -> str:
            found = f"INDEX({source},{rows[turn - 1]})"
            return f'IF(AND({shown},{rows[turn - 1]}<>""),IF({found}="","",{found}),"")'

        return row(label, f"{label.lower()}_in_turn", cell)

    names, roles = in_turn("Names", "row_names"), in_turn("Roles", "roles")
    in_turn("Stacks", "stacks", "solving")
    in_turn("Bounties", "bounties")
    in_turn("Ranges", "their_ranges")
    # PUSH_FOLD lists a player who is all-in from posting among the all-ins, although nobody chose that.
    chooses = row(
        "Has a decision", "has_decision", lambda turn: f"MIN(1,COUNTIF({_column(solution, SEAT)},{turn}))", "0"
    )

    workings.heading("The decision that is marked")
    workings.cell("Turn to act", f"IFERROR(MATCH({literal(TO_ACT)},roles_in_turn,0),1)", "acting_turn")
    shoved = [f"{role}={literal(ALL_IN)}" for role in roles]
    row("All-in", "all_in_turns", lambda turn: f'IF({shoved[turn - 1]},{turn},"")')
    digits = "&".join(
        f'IF(AND({test},{chose}=1),{turn},"")' for turn, test, chose in zip(SEATS, shoved, chooses, strict=True)
    )
    key = workings.cell("Those who chose that, as digits", f'VALUE("0"&{digits})')
    workings.cell("Its margin", f"IFERROR({decided(solution, MARGIN, 'acting_turn', key)},0)", "acting_margin")
    joined = "&".join(f'IF({test}," and "&{name},"")' for test, name in zip(shoved, names, strict=True))
    workings.cell("Their names", f"MID({joined},6,1000)", "all_in_names")
    # Once someone is all-in, the stacks still to act matter less than the one that must be called.
    row(
        "Opponents' stacks",
        "opponents",
        lambda turn: (
            f"IF(IF(COUNT(all_in_turns)>0,{shoved[turn - 1]},{turn}>acting_turn),INDEX(stacks_in_turn,{turn}),0)"
        ),
    )

    keys = workings.table("The decisions", ["First all-in", "Second all-in", "Key"], MOST_DECISIONS)
    for number, at in enumerate(keys, 1):
        after = f'{solution.raw(number, AFTER)}&""'
        first, second = (f"VALUE(MID({after},{place},1))" for place in (1, 4))
        steps = [f"IFERROR({turn}*INDEX(has_decision,{turn}),0)" for turn in (first, second)]
        steps.append(f'IFERROR(100*{solution.raw(number, SEAT)}+IF(B{at}>0,10*A{at}+B{at},A{at}),"")')
        workings.fill(at, solution.status, steps)
    workings.book.define("decision_keys", workings.page.reference(f"C{keys[0]}:C{keys[-1]}"))
