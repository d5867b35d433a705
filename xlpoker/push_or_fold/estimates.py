"""Seconds of work for one cell of an array, so that a call over too many tables is refused before it starts."""

from xlpoker.push_or_fold.kinds import Stacks
from xlpoker.push_or_fold.questions import decision_asked, ranges_given
from xlpoker.push_or_fold.seating import Seating
from xlpoker.push_or_fold.table import SeatedTable

_LOOK_UP_SECONDS = 5e-4
_DEALING_SECONDS_A_SEAT = 0.2

# The cells of one call share a solution, so each table is counted once. A new call brings a new block of stacks.
_call: Stacks | None = None
_counted: set[Seating] = set()


def _solving_seconds(stacks: Stacks, seating: Seating) -> float:
    global _call
    if stacks is not _call:
        _call = stacks
        _counted.clear()
    if seating in _counted:
        return _LOOK_UP_SECONDS
    _counted.add(seating)
    return 0.05 + 0.0006 * len(stacks.chips) ** 3 + 4e-6 * len(seating.others) * len(seating.prizes)


def range_seconds(_seat: int, _after: object, table: SeatedTable) -> float:
    return _solving_seconds(*table)


def ev_seconds(hand: str, seat: int, after: list[int] | None, callers: list[str] | None, table: SeatedTable) -> float:
    stacks, seating = table
    seconds = _solving_seconds(stacks, seating)
    if callers and len(stacks.chips) > 2:
        from xlpoker.push_or_fold.hand_gain import needs_dealing

        asked = decision_asked(seating, seat, after or ())
        if needs_dealing(seating, asked, hand, ranges_given(callers, stacks, asked)):
            seconds += _DEALING_SECONDS_A_SEAT * len(stacks.chips)
    return seconds
