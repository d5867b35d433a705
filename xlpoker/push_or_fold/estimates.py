"""Seconds of work for one cell of an array, so that a call over too many tables is refused before it starts."""

from xlpoker.push_or_fold.questions import decision_asked, ranges_given
from xlpoker.push_or_fold.table import SeatedTable
from xlpoker.registry import SharedWork

_LOOK_UP_SECONDS = 5e-4
_DEALING_SECONDS_A_SEAT = 0.2


def solving_seconds(table: SeatedTable) -> SharedWork:
    stacks, seating = table
    once = 0.05 + 0.0025 * len(stacks) ** 3 + 4e-6 * len(seating.others) * len(seating.prizes)
    return SharedWork(seating, once, _LOOK_UP_SECONDS)


def range_seconds(_seat: int, _after: object, table: SeatedTable) -> SharedWork:
    return solving_seconds(table)


def ev_seconds(
    hand: str, seat: int, after: list[int] | None, callers: list[str] | None, table: SeatedTable
) -> SharedWork:
    work, stacks = solving_seconds(table), table.stacks
    if callers and len(stacks) > 2:
        from xlpoker.push_or_fold.hand_gain import needs_dealing

        asked = decision_asked(table, seat, after or ())
        if needs_dealing(table.seating, asked, hand, ranges_given(callers, stacks, asked)):
            return work._replace(each=_DEALING_SECONDS_A_SEAT * len(stacks))
    return work
