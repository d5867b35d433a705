"""The What if sheet: one action is locked to a range, and the rest of the game is solved around that."""

from functools import partial

from xlpoker.cards.classes import SIDE
from xlpoker.templates.kit import Book, Rule, Workings, failure, passed_on, styles, unless
from xlpoker.templates.kit.hand_grid import GRID_ROWS
from xlpoker.templates.solver.common import (
    GRID_WIDTHS,
    MOST_ACTIONS,
    MOST_STEPS,
    TYPED,
    Actions,
    ask_street,
    draw_titled_grid,
    solver_page,
    spot,
    who,
)

_TOP = 11


def draw_what_if(book: Book, workings: Workings) -> None:
    about = "Say which hands a real opponent takes one action with, and see the best answer."
    page = solver_page(book, "What if", [16, 13, 13, 1.5, *GRID_WIDTHS, 1.5, *GRID_WIDTHS], "What if", about)
    line, hands = Rule.text("a line, such as check, bet 50"), Rule.text("a range, or holdings such as top pair+")
    fields = [
        ("locked_line", "The last action of this line", "check, bet 100", line, "Write its steps as on Spot."),
        (
            "locked_hands",
            "is taken with exactly these hands",
            "two pair+",
            hands,
            "none is never, and AA:0.5 is half the time.",
        ),
        ("asked_line", "Show the decision after this line", "check, bet 100", line.optional(), "Blank for the first."),
    ]
    for row, (name, label, value, rule, hint) in enumerate(fields, 4):
        page.put(f"A{row}:D{row}", label, styles.LABEL)
        page.input(f"E{row}:Q{row}", name, label, value, rule, styles.TEXT, hint=hint, style=styles.LEFT_INPUT)
    page.put("S4:AE4", "Write a line as in: check, bet 50, raise 150", styles.NOTE)
    page.put("S5:AE5", "A range, or holdings as in: top pair+, flush draw, AhKh", styles.NOTE)
    page.put("S6:X6", "Solve turns and flops too", styles.LABEL)
    workings.heading("What if")
    switched_off = ask_street(page, "Y6:Z6", workings, "what_if")

    locked_at = book.engine(f"GTO_NEXT({spot(line='locked_line')})", 1 + MOST_STEPS, 4)
    board = workings.cell("Board at the lock", locked_at.cell(1, 2))
    kept = book.engine(f'RANGE_FILTER("random",{board},locked_hands)', chained=True)
    lock = workings.row("Lock", ['locked_line&""', kept.cell()], "lock").block
    games = [partial(spot, board="what_if_board"), partial(spot, board="what_if_board", locks=lock)]
    usual, best = (
        Actions(workings, name, game(line="asked_line")) for name, game in zip(["usual", "best"], games, strict=True)
    )
    values = [book.engine(f'GTO_EV("random",{game()})', chained=True) for game in games]
    checks = [
        passed_on("game_problem"),
        switched_off,
        failure(locked_at, {"line": '"The locked line"'}),
        failure(kept, {"keep": '"The list of hands"'}),
        *best.checks,
        best.unplayed,
        *map(failure, values),
    ]
    page.problem("A7:AE7", "what_if_problem", ["locked_line", "locked_hands"], checks, lines=2)

    gain = f'IF({best.player}="first",1,-1)*({values[1].cell()}-{values[0].cell()})'
    workings.cell("Gain", unless("what_if_problem", gain), "lock_gain")
    verdict = (
        f'{who(best.player)}&IF(lock_gain<0," loses "," gains ")&FIXED(ABS(lock_gain),2)'
        '&" a hand over the whole spot, or "&FIXED(100*ABS(lock_gain)/pot,1)&"% of the pot"'
        '&IF(AND(N(rake_rate)>0,best_player="second"),", before any change in rake.",".")'
    )
    page.put("A8:AE8", unless("what_if_problem", verdict), styles.VERDICT, name="what_if_verdict")

    page.put("A10", "Action in the grids", styles.LABEL)
    rule = Rule.number(1, MOST_ACTIONS, whole=True)
    page.input("B10", "shown_action", "Action in the grids", 2, rule, hint="Its number in the table.", style=TYPED)
    page.put_row(f"A{_TOP}", ["Action", "Equilibrium", "With the lock"], styles.HEADER.but(wrap=False))
    for i, name in enumerate(best.names):
        # The lock may add an amount, which the equilibrium then lacks.
        before = f'IFERROR(CHOOSE(MATCH({name},usual_actions,0),{",".join(map(usual.share, range(MOST_ACTIONS)))}),"")'
        cells = [f'IF({name}="","",{each})' for each in (f'"{i + 1}. "&{name}', before, best.share(i))]
        page.put(f"A{_TOP + 1 + i}", unless("what_if_problem", cells[0]), styles.LABEL)
        page.put_row(f"B{_TOP + 1 + i}", [unless("what_if_problem", c) for c in cells[1:]], styles.CELL, styles.PERCENT)
    book.define("what_if_shares", page.reference(f"A{_TOP + 1}:C{_TOP + MOST_ACTIONS}"))
    note = (
        "Apart from the lock, the opponent plays as well as they can, and knows that you have adjusted. "
        "A player who doesn't loses more. An answer that exploits can itself be exploited if your read is wrong."
    )
    page.put(f"A{_TOP + 7}:C{_TOP + 13}", note, styles.NOTE)

    shown = f'IF({rule.holds("shown_action")},INDEX(best_actions,1,shown_action),"")'
    action = workings.cell("Action shown", unless("what_if_problem", shown))
    for name, actions, left, label in [
        ("usual", usual, 5, "in equilibrium"),
        ("best", best, 6 + SIDE, "with the lock"),
    ]:
        place = f'IF(OR({action}="",{actions.share(0)}=""),"",IFERROR(MATCH({action},{name}_actions,0),""))'
        number = workings.cell("Its number", place)

        def share(i: int, j: int, actions: Actions = actions, number: str = number) -> str:
            return actions.hand_share(f"CHOOSE({number},{','.join(grid.raw(i, j) for grid in actions.grids)})", i, j)

        title = f'IF({number}="","",{who(best.player)}&": "&{action}&", {label}")'
        draw_titled_grid(page, f"{name}_grid", (_TOP - 1, left), title, share, "0%")
    page.finish(f"AE{_TOP - 1 + GRID_ROWS}", freeze="A3")
