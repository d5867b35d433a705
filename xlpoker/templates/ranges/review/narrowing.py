"""Carries each opponent's range from street to street, through what the player says that they keep."""

from typing import NamedTuple

from xlpoker.formulas.text import literal
from xlpoker.templates.kit import Check, Workings, failure, first_sentence, passed_on
from xlpoker.templates.kit.named_ranges import resolved
from xlpoker.templates.kit.typed_cards import bare, is_cards
from xlpoker.templates.ranges.review.decision import DecisionCells
from xlpoker.templates.ranges.review.streets import OPPONENTS, PLAYERS, RANGE_NAMES, VILLAIN, Street


class Narrowed(NamedTuple):
    """Each field is a cell, or a cell for each seat."""

    board: str
    ranges: list[str]
    """When you act. The first is your own hand."""
    continuing: str
    """The part of Villain's range that doesn't fold to your bet or raise."""
    carried: list[str]
    """What the next street begins with."""
    problem: str


def narrow(workings: Workings, street: Street, decision: DecisionCells, previous: Narrowed | None) -> Narrowed:
    before = _deal(workings, street, previous) if previous else _starting_ranges(workings)
    hand, checks = before.carried[0], [passed_on(before.problem)]

    def keep(label: str, hands: str, name: str, seat: int = VILLAIN, only_if: str = "TRUE") -> str:
        """`hands`, narrowed by the input of that name."""
        typed = resolved(name) if not street.new_cards else f'IFERROR(TRIM({name}),"?")'
        given = workings.cell(f"{label}: as typed", typed)
        everything = "all" if street.new_cards else "random"
        kept = workings.cell(f"{label}: keep", f'IF(AND({only_if},{given}<>""),{given},"{everything}")')
        call = f"RANGE_FILTER({hands},{before.board},{kept},{hand})"
        block = workings.book.engine(call if street.new_cards else f"RANGE_INTERSECT({hands},{kept})", chained=True)
        whose = literal(f"{street.title}: what {PLAYERS[seat]} {name.removeprefix(f'{street.key}_').split('_')[0]}")
        checks.append(failure(block, {"keep": whose, "others": whose}))
        return workings.cell(label, block.cell())

    ranges = list(before.carried)
    ranges[VILLAIN] = keep("Villain's range", ranges[VILLAIN], f"{street.key}_holds")
    for seat in street.narrowed:
        ranges[seat] = keep(f"{PLAYERS[seat]}'s range", ranges[seat], f"{street.key}_holds_{seat}", seat)
    can_fold = f"{decision.villain_can_fold}=1"
    continuing = keep("What continues against your bet", ranges[VILLAIN], f"{street.key}_continues", only_if=can_fold)
    carried = list(ranges)
    if not street.is_last:
        passive = keep("What goes on after your check or call", ranges[VILLAIN], f"{street.key}_keeps")
        carried[VILLAIN] = workings.cell("What Villain carries on", f"IF({decision.raised}=1,{continuing},{passive})")
    problem = workings.cell("What is wrong with the cards or ranges", first_sentence(checks))
    return Narrowed(before.board, ranges, continuing, carried, problem)


def _starting_ranges(workings: Workings) -> Narrowed:
    hand = workings.cell("Your hand", bare(RANGE_NAMES[0]))
    checks: list[Check] = [(f"NOT({is_cards(hand, 2)})", "Your hand must be two cards, such as AhJh.")]
    ranges = [hand]
    for seat in OPPONENTS:
        typed = workings.cell(f"{PLAYERS[seat]}: as typed", resolved(RANGE_NAMES[seat]))
        given = workings.cell(f"{PLAYERS[seat]}: range", f'IF({typed}="","none",{typed})')
        # Every hand has an equity of at least 0, so this takes out just what your cards block.
        block = workings.book.engine(f"RANGE_WITH_EQUITY(0,{hand},,{given})", chained=True)
        checks.append(failure(block, {"hands": literal(f"{PLAYERS[seat]}'s range")}))
        ranges.append(workings.cell(f"{PLAYERS[seat]}: less your cards", block.cell()))
    problem = workings.cell("What is wrong with the starting ranges", first_sentence(checks))
    return Narrowed(workings.cell("Board", '""'), ranges, "", ranges, problem)


def _deal(workings: Workings, street: Street, previous: Narrowed) -> Narrowed:
    cards = workings.cell("New cards", bare(f"{street.key}_cards"))
    board = workings.cell("Board", f"{previous.board}&{cards}")
    seen = workings.cell("With your hand", f"{previous.carried[0]}&{board}")
    wanted = "one card, such as Jd" if street.new_cards == 1 else "three cards, such as Ks9h4h"
    checks = [
        passed_on(previous.problem),
        (f"NOT({is_cards(cards, street.new_cards)})", f"The {street.key} must be {wanted}."),
        (f"NOT({is_cards(seen, f'LEN({seen})/2')})", f"The {street.key} repeats a card of your hand or of the board."),
    ]
    return previous._replace(board=board, problem=workings.cell("What is wrong so far", first_sentence(checks)))
