"""The figures of one street: its price, Villain's range, and what folding, calling and raising are worth."""

from typing import NamedTuple

from xlpoker.cards.classes import SIDE
from xlpoker.cards.holdings import DRAW_ROWS, MADE_ROWS
from xlpoker.templates.kit import Check, EngineBlock, Workings, failure, first_sentence, passed_on
from xlpoker.templates.ranges.review.betting import Betting
from xlpoker.templates.ranges.review.decision import DecisionCells
from xlpoker.templates.ranges.review.narrowing import Narrowed
from xlpoker.templates.ranges.review.seating import money
from xlpoker.templates.ranges.review.showdown import Pots, build_pots, in_the_middle, list_pots, show_down
from xlpoker.templates.ranges.review.streets import HERO, OPPONENTS, VILLAIN, Street


class PriceFormulas(NamedTuple):
    """Expressions, in the order of the sheet's columns. They hold while the decision has no problem."""

    pot: str
    rake: str
    pot_after_rake: str
    calls_to_come: str
    to_call: str
    equity_needed: str


class ChoiceCells(NamedTuple):
    """Cells, each empty where there is nothing to show."""

    label: str
    ev: str
    share: str
    note: str


class VillainsRange(NamedTuple):
    problem: str
    combinations: str
    equity: str
    grid: EngineBlock
    breakdown: EngineBlock | None


class Figures(NamedTuple):
    decision: DecisionCells
    price: PriceFormulas
    pots: str
    villain: VillainsRange
    choices: dict[str, ChoiceCells]
    """For fold, call and raise. A check is a call, and a bet a raise."""
    problem: str
    verdict: str
    best: str
    played: str


def work_out(
    workings: Workings, betting: Betting, street: Street, decision: DecisionCells, narrowed: Narrowed
) -> Figures:
    seating = betting.seating
    known = workings.cell("What is wrong", first_sentence([passed_on(decision.problem), passed_on(narrowed.problem)]))
    villain = _villains_range(workings, street, decision, narrowed, known)

    workings.heading(f"{street.title}: if you check or call")
    # Folds that answered your bet say nothing of who would have stayed had you not made it.
    flags = [f"IF({decision.raised}=1,{decision.in_hand.cells[i]},{decision.staying.cells[i]})" for i in OPPONENTS]
    pots = build_pots(workings, street, seating, decision, decision.highest, flags)
    called = show_down(workings, street, seating, pots, narrowed, narrowed.ranges[VILLAIN])
    problem = workings.cell("What is wrong", first_sentence([passed_on(known), passed_on(called.problem)]))
    pot = workings.cell("Pot", in_the_middle(seating, decision, pots))
    to_come = workings.cell("Calls to come", money(f"{pots.winnable}-{pot}-{pots.cost}"))
    needed = f'IF({pots.cost}=0,0,IFERROR({pots.cost}/({pots.winnable}-{pots.rake}),""))'
    price = PriceFormulas(pot, pots.rake, f"{pot}-{pots.rake}", to_come, pots.cost, needed)

    def choice(title: str, when: str, label: str, trouble: str, ev: str, share: str, note: str) -> ChoiceCells:
        offered = workings.cell(f"{title}: offered", f'IF({decision.problem}="",IF({when},{label},""),"")')
        valued = f'AND({offered}<>"",{trouble}="")'
        figures = workings.row(f"{title}: EV, share", (f'IF({valued},{figure},"")' for figure in (ev, share)))
        ev_cell, share_cell = figures.cells
        return ChoiceCells(offered, ev_cell, share_cell, workings.cell(f"{title}: note", f'IF({offered}="","",{note})'))

    facing = f"AND({decision.has_choice}=1,{pots.cost}>0)"
    call_label = f'IF({decision.has_choice}=0,"Showdown",IF({facing},"Call "&FIXED({pots.cost},2),"Check"))'
    answers = _answers(betting, decision, pots, decision.highest, OPPONENTS)
    choices = {
        "fold": choice("Fold", facing, '"Fold"', '""', "0", '""', '""'),
        "call": choice("Call", "TRUE", call_label, problem, called.value, called.share, f"MID({answers},3,200)"),
    }
    pots_in_words = list_pots(workings, seating, pots)
    raising = _raise(workings, betting, street, decision, narrowed, pots, villain)
    trouble = workings.cell(
        "Why a raise has no value", first_sentence([passed_on(problem), passed_on(raising.problem)])
    )
    note = f'IF({problem}<>"","",IF({trouble}="",{raising.note},{trouble}))'
    choices["raise"] = choice(
        "Raise", f"{decision.can_raise}=1", raising.label, trouble, raising.ev, raising.share, note
    )

    workings.heading(f"{street.title}: the verdict")
    action = betting.at("action", decision.row)
    played = workings.cell("What you did", f'IF(OR({decision.problem}<>"",{decision.row}=0),"",{action})')
    best, verdict = _verdict(workings, street, decision, choices, pots, problem)
    return Figures(decision, price, pots_in_words, villain, choices, problem, verdict, best, played)


def _villains_range(
    workings: Workings, street: Street, decision: DecisionCells, narrowed: Narrowed, known: str
) -> VillainsRange:
    book, hands = workings.book, narrowed.ranges[VILLAIN]
    count = book.engine(f"RANGE_COMBOS({hands})", chained=True)
    grid = book.engine(f"RANGE_GRID({hands})", SIDE, SIDE, chained=True)
    equity = book.engine(f"HAND_EQUITY({narrowed.ranges[HERO]},{hands},{narrowed.board})", chained=True)
    breakdown = None
    if street.new_cards:
        rows = 1 + len(MADE_ROWS) + len(DRAW_ROWS)
        breakdown = book.engine(f"RANGE_BREAKDOWN({hands},{narrowed.board})", rows, 4, chained=True)
    checks = [passed_on(known), (f"{decision.in_hand.cells[VILLAIN]}=0", "Villain has folded."), failure(equity)]
    problem = workings.cell("Why Villain's range is not shown", first_sentence(checks))
    return VillainsRange(problem, count.cell(), equity.cell(), grid, breakdown)


def _answers(betting: Betting, decision: DecisionCells, pots: Pots, total: str, seats: range) -> str:
    """What is assumed of the opponents who have yet to answer that total, each after a comma and a space."""
    seating = betting.seating
    return "&".join(
        f"IF(AND({decision.in_hand.cells[i]}=1,{decision.invested.cells[i]}<MIN({total},{seating.chips.cells[i]})),"
        f'", "&{seating.positions.cells[i]}&IF({pots.contenders.cells[i]}=1," calls"," folds"),"")'
        for i in seats
    )


class _Raise(NamedTuple):
    label: str
    ev: str
    share: str
    note: str
    problem: str


def _raise(
    workings: Workings,
    betting: Betting,
    street: Street,
    decision: DecisionCells,
    narrowed: Narrowed,
    after_a_call: Pots,
    villain: VillainsRange,
) -> _Raise:
    seating, base, typed = betting.seating, betting.base(street), f"{street.key}_size"
    chips, in_hand = seating.chips.cells, decision.in_hand.cells
    workings.heading(f"{street.title}: if you bet or raise, and Villain continues")
    as_played = betting.at("highest", decision.row)
    default = f"IF({decision.raised}=1,{as_played},{decision.highest}+{after_a_call.winnable})"
    total = workings.cell("To a total of", money(f"MIN({chips[HERO]},IF(ISNUMBER({typed}),{base}+{typed},{default}))"))
    can_fold, hands = decision.villain_can_fold, narrowed.continuing
    count = workings.book.engine(f"RANGE_COMBOS({hands})", chained=True)
    folds = workings.cell("Chance of a fold", f"IF({can_fold}=1,IFERROR(1-{count.cell()}/{villain.combinations},0),0)")
    others = [decision.staying.cells[seat] for seat in OPPONENTS[1:]]
    pots = build_pots(workings, street, seating, decision, total, [in_hand[VILLAIN], *others])
    called = show_down(workings, street, seating, pots, narrowed, hands)

    workings.heading(f"{street.title}: if you bet or raise, and Villain folds")
    without = build_pots(workings, street, seating, decision, total, ["0", *others])
    folded = show_down(workings, street, seating, without, narrowed, hands)

    is_bet = f"{decision.highest}={base}"
    checks: list[Check] = [
        (f'IFERROR(AND({typed}<>"",NOT(ISNUMBER({typed}))),TRUE)', "The size must be a number."),
        (f"{total}<={decision.highest}", f'="The size must be more than "&FIXED({decision.highest}-{base},2)&"."'),
        (f'AND({can_fold}=1,TRIM({street.key}_continues)="")', "Say above what Villain continues with."),
        (f'AND({folds}<1,{called.problem}<>"")', f"={called.problem}"),
        (f'AND({folds}>0,{folded.problem}<>"")', f"={folded.problem}"),
    ]
    size = f'IF({total}={chips[HERO]},"All-in for ",IF({is_bet},"Bet ","Raise to "))&FIXED({total}-{base},2)'
    response = f'IF({can_fold}=1,", "&{seating.positions.cells[VILLAIN]}&" folds "&FIXED(100*{folds},0)&"%","")'
    return _Raise(
        label=size,
        ev=f"{folds}*{folded.value}+(1-{folds})*{called.value}",
        share=f'IF({folds}<1,{called.share},"")',
        note=f"MID({response}&{_answers(betting, decision, pots, total, OPPONENTS[1:])},3,200)",
        problem=workings.cell("What is wrong with the raise", first_sentence(checks)),
    )


def _verdict(
    workings: Workings,
    street: Street,
    decision: DecisionCells,
    choices: dict[str, ChoiceCells],
    pots: Pots,
    problem: str,
) -> tuple[str, str]:
    values = workings.row("EVs", (choice.ev for choice in choices.values()))
    labels = workings.row("Choices", (choice.label for choice in choices.values()))
    top = f"INDEX({labels.block},MATCH(MAX({values.block}),{values.block},0))"
    best = workings.cell("The best", f'IF({problem}<>"","",IF({decision.has_choice}=1,{top},""))')
    worth = f'IF(MAX({values.block})<0,"","+")&FIXED(MAX({values.block}),2)'
    call = choices["call"]
    guide = f'" With "&FIXED({pots.behind},2)&" still behind, this is only a guide: it leaves out later betting."'
    closes = f"{pots.cost}>0" if street.is_last else "FALSE"
    checks = [
        passed_on(problem),
        (f"{decision.has_choice}=0", f'="No more can be bet. On average you collect "&FIXED({call.ev},2)&"."'),
    ]
    headline = f'IF({best}="Fold","Best: Fold. Calling loses "&FIXED(-{call.ev},2),"Best: "&{best}&", worth "&{worth})'
    raising = choices["raise"]
    unweighed = f'IF(AND({raising.label}<>"",{raising.ev}="")," No bet or raise is weighed: see the last choice.","")'
    sentence = f'{headline}&" on average."&{unweighed}&IF(OR({pots.behind}=0,{closes}),"",{guide})'
    return best, workings.cell("In words", first_sentence(checks, sentence))
