"""Works out which decision a call asks about, and whose ranges it gives. Standard library only."""

from collections.abc import Sequence

from xlpoker.push_or_fold.seating import MOST_ALL_IN
from xlpoker.push_or_fold.table import SeatedTable
from xlpoker.push_or_fold.tree import Decision, forced_play
from xlpoker.registry import NUM, VALUE, PokerError
from xlpoker.registry.seats import Seated


def decision_asked(table: SeatedTable, number: int, after: Sequence[int]) -> Decision:
    """From seats as users number them. A seat that is all-in from posting is so whether or not `after` names it."""
    stacks, seating = table
    seat, seats = stacks.index_of(number, f"seat is {number}"), len(stacks)
    named = [stacks.index_of(other, f"after has seat {other}") for other in after]
    for other in named:
        if other >= seat and not seating.posted_all(other):
            raise PokerError(
                NUM,
                f"after has seat {stacks.numbers[other]}, but it can hold only seats that act before seat {number}, "
                "which is asked.",
            )
    all_in: tuple[int, ...] = ()
    for other in range(seat + 1):
        forced = forced_play(seating, other, all_in)
        if forced is False and (other == seat or other in named):
            posted = [later for later in range(other + 1, seats) if seating.posted_all(later)]
            raise PokerError(
                NUM,
                f"after leaves seat {stacks.numbers[other]} no decision: seats {seating.listed([*all_in, *posted])} "
                f"are all-in{' (posting counts)' * any(map(seating.posted_all, range(seats)))}, "
                f"and once {MOST_ALL_IN} are all-in the rest fold.",
            )
        if other < seat and (forced or other in named):
            all_in += (other,)
    if seat == seats - 1 and not all_in and not seating.posted_all(seat):
        raise PokerError(
            NUM,
            f"after is blank, but seat {number} is the big blind, which wins without a decision if all others fold; "
            "name the seat that went all-in.",
        )
    return Decision(seat, all_in)


def ranges_given(callers: Sequence[str], stacks: Seated[float], asked: Decision) -> tuple[tuple[int, str], ...]:
    """Each seat, from 0, that has shoved or may call and whose range is given.

    The number of cells says how they are laid out. Layouts that are equally long mean the same.
    """
    if not callers:
        return ()
    seats = range(len(stacks))
    in_play = [*asked.after, *seats[asked.seat + 1 :]]
    layouts: list[Sequence[int]] = [in_play]
    if stacks.numbers[-1] == len(stacks):  # With an empty seat among them, these two could be taken for each other.
        layouts += [[seat for seat in seats if seat != asked.seat], seats]
    if len(callers) == stacks.block_size:
        by_seat = {seat: callers[number - 1] for seat, number in enumerate(stacks.numbers)}
    elif layout := next((layout for layout in layouts if len(layout) == len(callers)), None):
        by_seat = dict(zip(layout, callers, strict=True))
    else:
        listed = ", ".join(str(stacks.numbers[seat]) for seat in in_play)
        raise PokerError(
            VALUE,
            f"callers has {len(callers):,} {'cell' if len(callers) == 1 else 'cells'}, but it must have one for "
            f"each seat that has shoved or may call ({listed}), or one beside each cell of stacks.",
        )
    return tuple((seat, by_seat[seat]) for seat in in_play if by_seat[seat])
