"""The moment of a street that is reviewed: before your last action, or the end of the log if it is your turn."""

from typing import NamedTuple

from xlpoker.templates.kit import Check, StepRow, Workings, first_sentence, passed_on
from xlpoker.templates.ranges.review.betting import Betting
from xlpoker.templates.ranges.review.streets import HERO, OPPONENTS, SEAT_NUMBERS, STREETS, VILLAIN, Street


class DecisionCells(NamedTuple):
    """Each field is a cell, and each flag 1 or 0."""

    row: str
    """The row of Betting that holds your action, or 0 if you have yet to act."""
    highest: str
    invested: StepRow
    in_hand: StepRow
    staying: StepRow
    """Who doesn't fold in the rest of the street's log."""
    raised: str
    """Whether your action was a bet or a raise."""
    villain_can_fold: str
    """Whether Villain has chips with which to answer a bet or raise."""
    has_choice: str
    can_raise: str
    log_problem: str
    """What is wrong with the set-up or the actions up to the end of this street."""
    problem: str
    """That, or why there is nothing to review on this street."""


def find_decision(
    workings: Workings, betting: Betting, street: Street, previous: DecisionCells | None
) -> DecisionCells:
    positions, chips = betting.seating.positions.cells, betting.seating.chips.cells
    last = betting.rows[street][-1]
    acted = workings.cell("Row of your last action", f"""MAX({betting.over("hero's row", street)})""")
    owing = f"AND({_owes(betting, HERO, last)})"
    row = workings.cell("The same, unless it is your turn again", f"IF({owing},0,{acted})")
    state = workings.cell("Row of the state that you face", f"IF({row}=0,{last},{row}-1)")
    highest = workings.cell("Highest total", betting.at("highest", state))
    invested = workings.row("Invested", betting.invested(state))

    def unfolded(label: str, when: int | str) -> StepRow:
        flags = zip(positions, betting.folded(when), strict=True)
        return workings.row(label, (f'IF({position}="",0,1-{folded})' for position, folded in flags))

    in_hand, staying = unfolded("In the hand", state), unfolded("In the hand at the end of the street's log", last)
    raised = workings.cell("You bet or raised", f"IF({row}=0,0,IF({betting.at('highest', row)}>{highest},1,0))")
    deepest = "MAX(" + ",".join(f"{in_hand.cells[seat]}*{chips[seat]}" for seat in OPPONENTS) + ")"
    can_raise = workings.cell("You can bet or raise", f"IF(MIN({chips[HERO]},{deepest})>{highest},1,0)")
    to_call = f"MIN({highest},{chips[HERO]},{deepest})>{invested.cells[HERO]}"
    has_choice = workings.cell("You have a choice", f"IF(OR({can_raise}=1,{to_call}),1,0)")

    can_fold = workings.cell("Villain can fold", f"IF({in_hand.cells[VILLAIN]}*{chips[VILLAIN]}>{highest},1,0)")

    log_checks = [passed_on(previous.log_problem if previous else betting.seating.problem)]
    idle: list[Check] = []
    if previous:
        earlier, cards = STREETS[STREETS.index(street) - 1], f"{street.key}_cards"
        logged = f'SUMPRODUCT(--({betting.over("who", street)}<>""))>0'
        reached = workings.cell("The street is dealt", f'IF(IFERROR(OR(TRIM({cards})<>"",{logged}),TRUE),1,0)')
        log_checks += [
            (
                f"AND({reached}=1,{_owes(betting, seat, betting.rows[earlier][-1])})",
                f'="{earlier.title}: "&{positions[seat]}&" has neither called nor folded. Add that action."',
            )
            for seat in SEAT_NUMBERS
        ]
        idle = [(f"{reached}=0", f"If the hand went on, enter the {street.key} and its actions.")]
    log_checks.append(passed_on(betting.at("first problem", last)))
    log_problem = workings.cell("What is wrong with the log", first_sentence(log_checks))
    checks = [
        passed_on(log_problem),
        (f"{in_hand.cells[HERO]}=0", "You have folded."),
        (f"SUM({in_hand.block})<2", "Everyone else has folded, so the hand is over."),
        *idle,
    ]
    problem = workings.cell("Why there is nothing to review", first_sentence(checks))
    return DecisionCells(
        row, highest, invested, in_hand, staying, raised, can_fold, has_choice, can_raise, log_problem, problem
    )


def _owes(betting: Betting, seat: int, row: int) -> str:
    """The conditions, with commas between, under which a player has yet to answer a bet."""
    most = f"MIN({betting.at('highest', row)},{betting.seating.chips.cells[seat]})"
    return f"{betting.folded(row)[seat]}=0,{betting.invested(row)[seat]}<{most}"
