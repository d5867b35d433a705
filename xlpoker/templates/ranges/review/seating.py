"""The table before anyone acts: who sits where, what they can bet, and the money that belongs to none of them."""

from typing import NamedTuple

from xlpoker.templates.kit import Check, StepRow, Workings, first_sentence
from xlpoker.templates.ranges.review.streets import HERO, PLAYERS, POSITIONS, SEAT_NUMBERS, VILLAIN

STAKES = ("small_blind", "big_blind", "ante", "big_blind_ante", "dealt_in", "rake_rate", "rake_cap")


class SeatRows(NamedTuple):
    positions: StepRow
    """Empty text for a seat that is not in use."""
    chips: StepRow
    """What each can bet in all: the stack less antes."""
    blinds: StepRow
    dead_money: str
    problem: str


def money(expression: str) -> str:
    """Amounts are compared for equality, so sums such as 0.1 + 0.2 must match 0.3."""
    return f"ROUND({expression},6)"


def seat_the_players(workings: Workings) -> SeatRows:
    workings.heading("Before anyone acts")
    typed = (f'IFERROR(UPPER(TRIM(INDEX(positions,{seat + 1}))),"?")' for seat in SEAT_NUMBERS)
    positions = workings.row("Position", typed)
    stacks = [f"INDEX(stacks,{seat + 1})" for seat in SEAT_NUMBERS]
    # Heads-up, the button posts the small blind.
    is_small = workings.row("Small blind", (f'IF(OR({p}="SB",AND({p}="BTN",dealt_in=2)),1,0)' for p in positions.cells))
    is_big = workings.row("Big blind", (f'IF({p}="BB",1,0)' for p in positions.cells))
    chips = workings.row(
        "Stack less antes",
        (
            f'IF({position}="",0,{money(f"N({stack})-N(ante)-{big}*N(big_blind_ante)")})'
            for position, stack, big in zip(positions.cells, stacks, is_big.cells, strict=True)
        ),
    )
    posted = zip(chips.cells, is_small.cells, is_big.cells, strict=True)
    blinds = workings.row("Blind", (f"MIN({c},{small}*N(small_blind)+{big}*N(big_blind))" for c, small, big in posted))
    absent = f"(1-SUM({is_small.block}))*N(small_blind)+(1-SUM({is_big.block}))*N(big_blind)"
    antes = "N(ante)*N(dealt_in)+N(big_blind_ante)"
    dead_money = workings.cell("Antes, and the blinds of players who are not listed", money(f"{antes}+{absent}"))

    def seat_checks(seat: int) -> list[Check]:
        position, who = positions.cells[seat], "yourself" if seat == HERO else PLAYERS[seat]
        known = ",".join(f'{position}="{each}"' for each in POSITIONS)
        unused = "FALSE" if seat <= VILLAIN else f'AND({position}="",{stacks[seat]}="")'
        return [
            (f"IFERROR({unused},FALSE)", '=""'),
            (f"NOT(OR({known}))", f"Give {who} a position: {', '.join(POSITIONS)}."),
            (f"SUMPRODUCT(--({positions.block}={position}))>1", f'="Two players are "&{position}&"."'),
            (f"NOT(ISNUMBER({stacks[seat]}))", f"Give {who} a stack, as it was before the hand."),
            (f"{chips.cells[seat]}<=0", f"Give {who} a stack that is more than the antes."),
        ]

    problems = workings.row("What is wrong", (first_sentence(seat_checks(seat)) for seat in SEAT_NUMBERS))
    seated = f'SUMPRODUCT(--({positions.block}<>""))+1-SUM({is_big.block})+(1-SUM({is_small.block}))*(small_blind>0)'
    checks = [
        ('stakes_problem<>""', "=stakes_problem"),
        *((f'{cell}<>""', f"={cell}") for cell in problems.cells),
        (
            f"SUM({is_small.block})>1",
            "With two players dealt in, the button is the small blind. List only one of them.",
        ),
        (f"{seated}>dealt_in", "“Dealt in” is fewer than the players listed and the blinds."),
    ]
    return SeatRows(positions, chips, blinds, dead_money, workings.cell("The first problem", first_sentence(checks)))
