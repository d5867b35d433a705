"""Every way in which a hand can go, with the decisions on the way. Standard library only."""

from functools import lru_cache
from typing import NamedTuple

from xlpoker.push_or_fold.seating import CRUMB, MOST_ALL_IN, Seating


class Decision(NamedTuple):
    seat: int
    after: tuple[int, ...]
    """The earlier seats that are all-in."""


class Ending(NamedTuple):
    """One way for the betting to end."""

    players: tuple[int, ...]
    """The seats that have not folded."""
    decisions: tuple[int | None, ...]
    """For each seat, which of the tree's decisions it took, or None if it had no choice."""


class Tree(NamedTuple):
    decisions: tuple[Decision, ...]
    """By seat, then with fewer players all-in first."""
    endings: tuple[Ending, ...]


def forced_play(seating: Seating, seat: int, after: tuple[int, ...]) -> bool | None:
    """True where a seat is in the pot whatever it holds, False where it must fold, and None where it has a choice."""
    if seating.posted_all(seat):
        return True
    behind = range(seat + 1, len(seating.stacks))
    posted = [other for other in behind if seating.posted_all(other)]
    if len(after) + len(posted) >= MOST_ALL_IN:
        return False
    nothing_to_call = all(seating.full_bet(other) < seating.blinds[seat] + CRUMB for other in (*after, *behind))
    return True if nothing_to_call and len(posted) == len(behind) else None


@lru_cache(maxsize=32)
def tree_of(seating: Seating) -> Tree:
    decisions: list[Decision] = []
    endings = [Ending((), ())]
    for seat in range(len(seating.stacks)):
        so_far, endings = sorted(endings, key=lambda ending: (len(ending.players), ending.players)), []
        for after, taken in so_far:
            forced = forced_play(seating, seat, after)
            decision = len(decisions) if forced is None else None
            if forced is None:
                decisions.append(Decision(seat, after))
            if forced is not True:
                endings.append(Ending(after, (*taken, decision)))
            if forced is not False:
                endings.append(Ending((*after, seat), (*taken, decision)))
    return Tree(tuple(decisions), tuple(sorted(endings, key=lambda ending: (len(ending.players), ending.players))))
