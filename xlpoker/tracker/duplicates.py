"""Tells the rows of a file that the tracker already has from the new ones.

Rows are counted, not just compared: a row of the tracker answers for one row of a file, so two identical sessions in
one file both count, and neither does the second time. Rows can match only if their dates and results agree.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from xlpoker.tracker.schema import Session, Transfer

Record = TypeVar("Record", Session, Transfer)

_SAME_HOURS = 1.5 / 60
"""A spreadsheet that saves times without their seconds moves a length by up to a minute."""


class Likeness(IntEnum):
    SAME = 0
    NO_CONFLICT = 1
    """They differ in cells that one of them leaves empty, or in a note that was added to."""
    OTHER_LABELS = 2
    OTHER_NUMBERS = 3


class _Facts(NamedTuple):
    """A record, blurred enough to survive being saved by another program."""

    date: datetime.date
    result: float
    minute: tuple[int, int] | None = None
    hours: float | None = None
    amounts: tuple[float | None, ...] = ()
    labels: tuple[str, ...] = ()
    notes: str = ""


_Matches: TypeAlias = dict[int, tuple[Likeness, _Facts]]
"""The known row that answers for a row of the file, by that row's position."""


@dataclass(slots=True)
class Sorted(Generic[Record]):
    new: list[Record] = field(default_factory=list)
    duplicates: int = 0
    edited: list[Record] = field(default_factory=list)
    """The duplicates that may be separate play, since their row in the tracker differs."""
    lookalikes: list[Record] = field(default_factory=list)
    """The new rows that may be a corrected form of a row in the tracker."""

    def among(self, records: Sequence[Record]) -> "Sorted[Record]":
        """The part of this that concerns some of the rows."""
        ids = set(map(id, records))
        new, edited, lookalikes = (
            [row for row in rows if id(row) in ids] for rows in (self.new, self.edited, self.lookalikes)
        )
        return Sorted(new, len(records) - len(new), edited, lookalikes)


def find_new(
    incoming: Sequence[Record], saved: Sequence[Record], pending: Sequence[Record] = (), *, exact: bool = False
) -> Sorted[Record]:
    """`saved` rows are in the tracker, where the user may have edited them. `pending` ones came from other files."""
    facts = [_facts(record) for record in incoming]
    in_tracker = Counter(map(_facts, saved))
    known = in_tracker + Counter(map(_facts, pending))
    first = min((row.date for row in known), default=datetime.date.min)
    levels = [Likeness.SAME] if exact else list(Likeness)
    matches, unmatched = _match(facts, known, levels, set())
    if strangers := _from_elsewhere(facts, matches, unmatched):
        matches, unmatched = _match(facts, known, levels, strangers)
    all_in_tracker = len(matches) == len(facts) and all(partner in in_tracker for _, partner in matches.values())
    seen_before = all_in_tracker or _is_mostly_known(facts, matches, first)
    trusted = Likeness.NO_CONFLICT
    if seen_before:
        numbers_agree_somewhere = any(likeness < Likeness.OTHER_NUMBERS for likeness, _ in matches.values())
        trusted = Likeness.OTHER_NUMBERS if numbers_agree_somewhere else Likeness.OTHER_LABELS

    result: Sorted[Record] = Sorted()
    left_over = {_occasion(row) for row in unmatched if row.minute or seen_before}
    for i, (record, row) in enumerate(zip(incoming, facts, strict=True)):
        if i in matches and (matches[i][0] <= trusted or _start_together(row, matches[i][1])):
            result.duplicates += 1
            if matches[i][0] > (Likeness.NO_CONFLICT if seen_before else Likeness.SAME):
                result.edited.append(record)
        else:
            result.new.append(record)
            if i in matches or _occasion(row) in left_over:
                result.lookalikes.append(record)
    return result


def _is_mostly_known(facts: list[_Facts], matches: _Matches, first: datetime.date) -> bool:
    """Whether the file was imported before, so that a loose match is an edited row rather than a coincidence.

    Such a file matches on most of its rows for the time that it shares with the tracker. Loosely matched losses prove
    nothing, since one buy-in is often lost at two sites on one day.
    """
    last = max((facts[i].date for i in matches), default=first)
    shared = [i for i, row in enumerate(facts) if i in matches or first <= row.date < last]
    wins = [i for i in shared if facts[i].result > 0]
    same = sum(likeness == Likeness.SAME for likeness, _ in matches.values())
    is_proven = 2 * same >= len(shared) or 2 * sum(i in matches for i in wins) > len(wins)
    return is_proven and 2 * len(matches) > len(shared)


def _match(
    facts: list[_Facts], known: Counter[_Facts], levels: list[Likeness], strangers: set[_Facts]
) -> tuple[_Matches, list[_Facts]]:
    """Pair the closest rows first. Also gives the known rows that are left over."""
    left = known.copy()
    groups: dict[tuple[datetime.date, float], list[_Facts]] = defaultdict(list)
    for row in known:
        groups[row.date, row.result].append(row)
    matches: _Matches = {}
    for likeness in levels:
        for i, row in enumerate(facts):
            if i in matches:
                continue
            for other in [row] if likeness == Likeness.SAME else groups[row.date, row.result]:
                is_free = left[other] and (other not in strangers or _start_together(row, other))
                if is_free and _is_alike(row, other, likeness):
                    left[other] -= 1
                    matches[i] = likeness, other
                    break
    return matches, list(+left)


def _from_elsewhere(facts: list[_Facts], matches: _Matches, unmatched: list[_Facts]) -> set[_Facts]:
    """The known rows that came from another source, such as a second site, and so are no edited rows of this file.

    The file lacks some of the rows that are described like them, and matches the rest only loosely and on losses.
    """
    if all(likeness <= Likeness.NO_CONFLICT for likeness, _ in matches.values()):
        return set()
    first, last = min(row.date for row in facts), max(row.date for row in facts)
    lacked = [row for row in unmatched if first <= row.date <= last]
    proven = [row for likeness, row in matches.values() if likeness <= Likeness.NO_CONFLICT or row.result > 0]
    labels = {row.labels for row in lacked} - {row.labels for row in proven}
    names = {(row.labels, row.notes) for row in lacked if row.notes} - {(row.labels, row.notes) for row in proven}
    rows = lacked + [row for _, row in matches.values()]
    return {row for row in rows if row.labels in labels or (row.labels, row.notes) in names}


def _occasion(row: _Facts) -> tuple[object, ...]:
    """What stays the same when a row's result is corrected."""
    return row.date, row.minute or row.labels


def _start_together(row: _Facts, other: _Facts) -> bool:
    """Tournaments start on the hour at every site, so for them a round time says nothing."""
    if row.minute is None or row.minute != other.minute:
        return False
    return "tournament" not in row.labels[:1] or row.minute[1] % 5 != 0


def _is_alike(row: _Facts, other: _Facts, likeness: Likeness) -> bool:
    if row.minute and other.minute and row.minute != other.minute:
        return False
    if likeness < Likeness.OTHER_NUMBERS:
        if row.hours and other.hours and abs(row.hours - other.hours) > _SAME_HOURS:
            return False
        if any(None not in pair and pair[0] != pair[1] for pair in zip(row.amounts, other.amounts, strict=True)):
            return False
    if likeness >= Likeness.OTHER_LABELS:
        return True
    # A note may be all that names a tournament.
    notes_agree = row.notes in other.notes or other.notes in row.notes
    return notes_agree and not any(a and b and a != b for a, b in zip(row.labels, other.labels, strict=True))


def _facts(record: Session | Transfer) -> _Facts:
    if isinstance(record, Transfer):
        return _Facts(record.date, _blur(record.amount), labels=(_fold(record.currency),), notes=_fold(record.notes))
    return _Facts(
        record.date,
        _blur(record.profit),
        (record.start.hour, record.start.minute) if record.start else None,
        record.hours and _blur(record.hours),
        tuple(amount and _blur(amount) for amount in (record.buy_in, record.cash_out)),
        tuple(map(_fold, (record.kind, record.game, record.place, record.stakes, record.currency))),
        _fold(record.notes),
    )


def _blur(number: float) -> float:
    return float(f"{round(number, 8):.12g}")


def _fold(text: str) -> str:
    return " ".join(text.casefold().split())
