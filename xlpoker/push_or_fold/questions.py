"""Works out which decision a call asks about, and whose ranges it gives. Standard library only."""

from collections.abc import Sequence

from xlpoker.push_or_fold.kinds import Stacks
from xlpoker.push_or_fold.seating import MOST_ALL_IN, Seating
from xlpoker.push_or_fold.tree import Decision, forced_play
from xlpoker.registry import NUM, VALUE, PokerError


def seat_list(seats: Sequence[int]) -> str:
    """Seats from 0, as users count them."""
    return ", ".join(str(seat + 1) for seat in seats)


def decision_asked(seating: Seating, seat: int, after: Sequence[int]) -> Decision:
    """Seats count from 1 here. A seat that is all-in from posting is so whether or not `after` names it."""
    seats = len(seating.stacks)
    if seat > seats:
        raise PokerError(NUM, f"seat is {seat}, but it must be from 1 to {seats}, the number of stacks.")
    for other in after:
        if other > seats:
            raise PokerError(NUM, f"after has seat {other}, but stacks has only {seats} seats.")
        if other >= seat and not seating.posted_all(other - 1):
            raise PokerError(
                NUM, f"after has seat {other}, but it can hold only seats that act before seat {seat}, which is asked."
            )
    all_in: tuple[int, ...] = ()
    for other in range(seat):
        forced = forced_play(seating, other, all_in)
        if forced is False and (other + 1 == seat or other + 1 in after):
            posted = [later for later in range(other + 1, seats) if seating.posted_all(later)]
            raise PokerError(
                NUM,
                f"after leaves seat {other + 1} no decision: seats {seat_list([*all_in, *posted])} are all-in"
                f"{' (posting counts)' * any(map(seating.posted_all, range(seats)))}, "
                f"and once {MOST_ALL_IN} are all-in the rest fold.",
            )
        if other + 1 < seat and (forced or other + 1 in after):
            all_in += (other,)
    if seat == seats and not all_in and not seating.posted_all(seat - 1):
        raise PokerError(
            NUM,
            f"after is blank, but seat {seat} is the big blind, which wins without a decision if all others fold; "
            "name the seat that went all-in.",
        )
    return Decision(seat - 1, all_in)


def ranges_given(callers: Sequence[str], stacks: Stacks, asked: Decision) -> tuple[tuple[int, str], ...]:
    """Each seat, from 0, that has shoved or may call and whose range is given.

    The number of cells says how they are laid out. Layouts that are equally long mean the same.
    """
    if not callers:
        return ()
    seats = range(len(stacks.chips))
    in_play = [*asked.after, *seats[asked.seat + 1 :]]
    if len(callers) == stacks.block_size:
        by_seat = {seat: callers[cell] for seat, cell in enumerate(stacks.cells)}
    else:
        others = [seat for seat in seats if seat != asked.seat]
        layout = next((layout for layout in (in_play, others, seats) if len(layout) == len(callers)), None)
        if layout is None:
            raise PokerError(
                VALUE,
                f"callers has {len(callers):,} {'cell' if len(callers) == 1 else 'cells'}, but it must have one for "
                f"each seat that has shoved or may call ({seat_list(in_play)}), or one beside each cell of stacks.",
            )
        by_seat = dict(zip(layout, callers, strict=True))
    return tuple((seat, by_seat[seat]) for seat in in_play if by_seat[seat])
