"""What one choice is worth if the hand then goes to showdown: the main pot, each side pot, the rake and your share."""

from collections.abc import Sequence
from typing import NamedTuple

from xlpoker.templates.kit import Check, StepRow, Workings, failure, first_sentence
from xlpoker.templates.ranges.review.decision import DecisionCells
from xlpoker.templates.ranges.review.narrowing import Narrowed
from xlpoker.templates.ranges.review.seating import SeatRows, money
from xlpoker.templates.ranges.review.streets import HERO, OPPONENTS, SEAT_NUMBERS, VILLAIN, Street


class Pots(NamedTuple):
    """Each field is a cell, or a row of one for each seat."""

    contenders: StepRow
    levels: StepRow
    """What each contender has in that you have matched."""
    layers: StepRow
    """The pot that each contender's level closes, before rake."""
    at_risk: str
    """Your total, less any of it that nobody matches."""
    cost: str
    winnable: str
    """All the pots that you can win, before rake."""
    rake: str
    """The part of the rake that those pots bear."""
    behind: str
    """What can still be bet between you and an opponent."""


class ShowdownCells(NamedTuple):
    share: str
    value: str
    """Against folding."""
    problem: str


def _matched(amounts: str, level: str) -> str:
    """The sum of a row of amounts, each counted up to a level."""
    return f"SUMPRODUCT(({amounts}<{level})*{amounts}+({amounts}>={level})*{level})"


def in_the_middle(seating: SeatRows, decision: DecisionCells, pots: Pots) -> str:
    return f"{seating.dead_money}+{_matched(decision.invested.block, pots.at_risk)}"


def build_pots(
    workings: Workings, street: Street, seating: SeatRows, decision: DecisionCells, total: str, opponents: Sequence[str]
) -> Pots:
    """You, and the opponents whose flags are 1, bring what you have put in up to `total`, as far as the stacks go."""
    flags = workings.row("Goes to showdown", ["1", *opponents])
    chips, invested = seating.chips.cells, decision.invested.cells
    totals = workings.row(
        "Puts in, in all", (f"MAX({invested[i]},{flags.cells[i]}*MIN({total},{chips[i]}))" for i in SEAT_NUMBERS)
    )
    others = ",".join(totals.cells[seat] for seat in OPPONENTS)
    at_risk = workings.cell("Yours, as far as it is matched", f"MIN({totals.cells[HERO]},MAX({others}))")
    cost = workings.cell("It costs you", f"MAX(0,{money(f'{at_risk}-{invested[HERO]}')})")
    levels = workings.row("Level", (f"{flags.cells[i]}*MIN({totals.cells[i]},{at_risk})" for i in SEAT_NUMBERS))
    up_to = workings.row(
        "Pots up to that level", (f"{seating.dead_money}+{_matched(totals.block, level)}" for level in levels.cells)
    )

    def layer(seat: int) -> str:
        level = levels.cells[seat]
        below = (f"{flags.cells[i]}*({levels.cells[i]}<{level})*{up_to.cells[i]}" for i in SEAT_NUMBERS if i != seat)
        return f"{flags.cells[seat]}*({up_to.cells[seat]}-MAX({','.join(below)}))"

    layers = workings.row("The pot that it closes", map(layer, SEAT_NUMBERS))
    whole = workings.cell("All pots", f"{seating.dead_money}+{_matched(totals.block, f'LARGE({totals.block},2)')}")
    taken = f'IF(rake_cap="",POT_RAKE({whole},N(rake_rate)),POT_RAKE({whole},N(rake_rate),N(rake_cap)))'
    if not street.new_cards:
        taken = f"IF(SUM({flags.block})<2,0,{taken})"  # No flop, no drop.
    winnable = up_to.cells[HERO]
    rake = workings.cell("Rake on the pots that you can win", f"IF({whole}>0,{taken}*{winnable}/{whole},0)")
    left = ",".join(f"{flags.cells[seat]}*({chips[seat]}-{totals.cells[seat]})" for seat in OPPONENTS)
    behind = workings.cell("Still behind", money(f"MIN({chips[HERO]}-{totals.cells[HERO]},MAX({left}))"))
    return Pots(flags, levels, layers, at_risk, cost, winnable, rake, behind)


def show_down(
    workings: Workings, street: Street, seating: SeatRows, pots: Pots, narrowed: Narrowed, villain: str
) -> ShowdownCells:
    """EV_ALLIN puts all dead money in the main pot, but what a folded player left may belong to a side pot.

    So it is given stakes that make the same pots with no dead money: each pot, divided among its contenders.
    They are in units of your own stake, so that heads-up no amount changes the call.
    """
    flags, levels = pots.contenders, pots.levels

    def count(comparison: str, seat: int) -> str:
        return f"SUMPRODUCT({flags.block}*({levels.block}{comparison}{levels.cells[seat]}))"

    steps = workings.row(
        "Each contender's part of that pot, shared among those at this level",
        (f"IF({flags.cells[i]}=1,{pots.layers.cells[i]}/{count('>=', i)}/{count('=', i)},0)" for i in SEAT_NUMBERS),
    )
    unit = workings.cell("Your stake", f"SUM({steps.block})")
    own = (f"SUMPRODUCT({steps.block}*({levels.block}<={level}))" for level in levels.cells)
    stakes = workings.row(
        "Stakes",
        (f'IF({flag}=1,IFERROR(ROUND({stake}/{unit},12),1),"")' for flag, stake in zip(flags.cells, own, strict=True)),
    )
    ranges = [villain if seat == VILLAIN else narrowed.ranges[seat] for seat in SEAT_NUMBERS]
    hands = workings.row("Hands", (f'IF({flags.cells[seat]}=1,{ranges[seat]},"")' for seat in SEAT_NUMBERS))
    block = workings.book.engine(f'EV_ALLIN({hands.block},{stakes.block},{narrowed.board},0,"holdem",1)', chained=True)
    alone = f"SUM({flags.block})<2"
    checks: list[Check] = [
        (alone, '=""'),
        *(
            (
                f'{hands.cells[seat]}="none"',
                f'={seating.positions.cells[seat]}&" has no hand left. Give a range under Players, or keep more."',
            )
            for seat in OPPONENTS
        ),
        (
            f'OR(ISNA({block.raw()}),ISNUMBER(FIND("is in both",{block.status})))',
            "The opponents' hands can't all be dealt from the cards that are left. Widen a range.",
        ),
        failure(block),
    ]
    problem = workings.cell("What is wrong", first_sentence(checks))
    share = workings.cell("Your share", f"IF({alone},1,IFERROR(({block.raw()}+1)*{unit}/{pots.winnable},0))")
    realised = share
    if not street.is_last:
        factor = f"{street.key}_realised"
        realised = f"IF(AND({pots.behind}>0,ISNUMBER({factor})),MIN(1,{share}*N({factor})),{share})"
    value = workings.cell("Its value", f"{realised}*({pots.winnable}-{pots.rake})-{pots.cost}")
    return ShowdownCells(share, value, problem)


def list_pots(workings: Workings, seating: SeatRows, pots: Pots) -> str:
    """The pots that you can win, each after rake and with its contenders, in words."""
    flags, levels = pots.contenders.cells, pots.levels.cells

    def opens_its_level(seat: int) -> str:
        twins = "+".join(["0", *(f"{flags[i]}*({levels[i]}={levels[seat]})" for i in range(seat))])
        return f"IF({twins}=0,{flags[seat]},0)"

    first = workings.row("First at its level", map(opens_its_level, SEAT_NUMBERS))
    order = workings.row(
        "Its pot's number",
        (f"{first.cells[i]}*SUMPRODUCT({first.block}*({pots.levels.block}<={levels[i]}))" for i in SEAT_NUMBERS),
    )

    def words(seat: int) -> str:
        names = (
            f'IF({flags[i]}*({levels[i]}>={levels[seat]})=1,", "&{seating.positions.cells[i]},"")' for i in OPPONENTS
        )
        amount = f"IFERROR(FIXED({pots.layers.cells[seat]}*(1-{pots.rake}/{pots.winnable}),2),0)"
        return f'IF({order.cells[seat]}=1,"Main pot "," Side pot ")&{amount}&" (you"&{"&".join(names)}&")."'

    texts = workings.row("In words", map(words, SEAT_NUMBERS))
    in_order = (f'IFERROR(INDEX({texts.block},MATCH({seat + 1},{order.block},0)),"")' for seat in SEAT_NUMBERS)
    return workings.cell("The pots", "&".join(in_order))
