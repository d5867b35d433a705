"""Tells the rows of a file that the tracker already has from the new ones.

An imported row carries a key of three digests: of the row as its file had it, of what was read from it, and of the
file's name. So it is looked up, whatever has been edited in the tracker. A row that was typed, or imported before there
were keys, or edited in its file, can only be compared, and then the rest of the file must bear the match out.

Each row of the tracker answers for one row of a file, so two identical sessions in one file both count.
"""

import base64
import dataclasses
import datetime
import hashlib
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from xlpoker.tracker.schema import Hand, Session, Transfer

Record: TypeAlias = Session | Transfer

_DIGEST_LENGTH = 10
_KEY_LENGTH = 24
_MOST_COMPARED = 50
"""Rows of one day that a row is compared with, so that the work stays in proportion to the rows."""


def digest(parts: Iterable[object]) -> str:
    hashed = hashlib.blake2b("\x1f".join(map(str, parts)).encode(errors="replace"), digest_size=10)
    return base64.b64encode(hashed.digest(), b"xy")[:_DIGEST_LENGTH].decode()


class _Facts(NamedTuple):
    """A record, blurred enough to survive being saved by another program."""

    date: datetime.date
    result: float
    start: tuple[int, int] | None = None
    buy_in: float | None = None
    cash_out: float | None = None
    minutes: int | None = None
    place: str = ""
    notes: str = ""
    others: tuple[object, ...] = ()


def _facts(record: Record) -> _Facts:
    if isinstance(record, Transfer):
        return _Facts(record.date, _blur(record.amount), notes=_fold(record.notes), others=(_fold(record.currency),))
    return _Facts(
        record.date,
        _blur(record.profit),
        (record.start.hour, record.start.minute) if record.start else None,
        None if record.buy_in is None else _blur(record.buy_in + (record.rebuys or 0)),
        None if record.cash_out is None else _blur(record.cash_out),
        round(record.hours * 60) if record.hours else None,
        _fold(record.place),
        _fold(record.notes),
        (_fold(record.currency), _fold(record.game), _fold(record.stakes), record.finish, record.kind),
    )


@lru_cache(maxsize=4096)
def _blur(number: float) -> float:
    return float(f"{round(number, 8):.12g}") + 0.0


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    return " ".join(text.casefold().split())


def content_of(record: Record) -> str:
    return _content(_facts(record))


def _content(facts: _Facts) -> str:
    return digest(facts)[:9]


class _Entry:
    """A record with the parts of its key. One fresh from a file has only the first part, and gets the others here."""

    __slots__ = ("content", "facts", "origin", "read_as", "record", "source")

    def __init__(self, record: Record, file_name: str = "") -> None:
        self.record, self.facts, key = record, _facts(record), record.key
        self.content = _content(self.facts)
        if len(key) == _KEY_LENGTH:
            self.origin, self.read_as, self.source = key[1:11], key[11:20], key[20:]
        elif file_name:
            self.origin, self.read_as, self.source = key[:10] or digest([self.content]), self.content, file_name
        else:
            self.origin = self.read_as = self.source = ""

    def keyed(self) -> Record:
        key = f"k{self.origin:a<10}{self.read_as}{self.source}"
        return dataclasses.replace(self.record, key=key) if key != self.record.key else self.record


class Match(Enum):
    SAME = auto()
    REREAD = auto()
    """The same row of the same file, with other figures: it was read with other flags, or it has changed since."""
    ALIKE = auto()
    """The date and the result agree, nothing conflicts, and something else agrees too."""
    SAME_RESULT = auto()
    OTHER_RESULT = auto()


_Matches: TypeAlias = dict[_Entry, tuple[Match, _Entry]]


@dataclass(slots=True)
class Comparison:
    new: list[Record] = field(default_factory=list)
    duplicates: int = 0
    doubtful: list[Record] = field(default_factory=list)
    """The duplicates that may be separate play."""
    repeated: list[Record] = field(default_factory=list)
    """The duplicates that are identical to a row of what seems to be another site's file."""
    lookalikes: list[Record] = field(default_factory=list)
    """The new rows that may be a row of the tracker."""
    changed: list[tuple[Record, Record]] = field(default_factory=list)
    """The duplicates whose figures differ: the tracker's row, and the file's."""
    reread: list[tuple[Record, Record]] = field(default_factory=list)
    """The same, where it is the very same row and the user hasn't edited it."""
    rerated: list[tuple[Record, Record]] = field(default_factory=list)
    """The rows of the tracker that have another exchange rate, and those rows with the new one."""


def compare(
    sheets: Sequence[Sequence[Record]], known: Sequence[Record], file_name: str, *, exact: bool = False
) -> list[Comparison]:
    """A comparison for each sheet of a file. A row on one is no duplicate of a row on another."""
    source = digest([file_name.casefold()])[:4]
    entries = [[_Entry(record, source) for record in sheet] for sheet in sheets]
    rows, others = [entry for sheet in entries for entry in sheet], [_Entry(record) for record in known]
    matches: _Matches = {}
    _pair(rows, others, matches, Match.SAME, lambda entry: (entry.origin, entry.read_as))
    _pair(rows, others, matches, Match.SAME, lambda entry: entry.read_as)
    _pair(rows, others, matches, Match.SAME, lambda entry: entry.content)
    _pair(rows, others, matches, Match.REREAD, lambda entry: entry.origin)
    if not exact:
        _pair(rows, others, matches, Match.ALIKE, lambda entry: entry.facts[:2], _are_alike)
        _pair(rows, others, matches, Match.SAME_RESULT, lambda entry: entry.facts[:2], _do_not_conflict)
        _pair(rows, others, matches, Match.SAME_RESULT, lambda entry: entry.facts[:2], _may_start_together)
        _pair(rows, others, matches, Match.OTHER_RESULT, lambda entry: entry.facts.date, _share_a_figure)
        _pair(rows, others, matches, Match.OTHER_RESULT, lambda entry: entry.facts.date, _do_not_conflict)
    evidence = _Evidence(rows, others, matches, source)
    comparisons = [Comparison() for _ in sheets]
    for sheet, found in zip(entries, comparisons, strict=True):
        for row in sheet:
            match, other = matches.get(row, (None, row))
            if not match or not evidence.bears_out(match, row, other):
                found.new.append(row.keyed())
                if match and evidence.is_related(other):
                    found.lookalikes.append(row.record)
                continue
            found.duplicates += 1
            differs = _figures_differ(row, other)
            if differs and other.content == other.read_as and match in (Match.SAME, Match.REREAD):
                found.reread.append((other.record, row.keyed()))
            elif differs and match != Match.SAME and (match != Match.REREAD or row.read_as != other.read_as):
                found.changed.append((other.record, row.keyed()))
            elif 1 != row.record.rate != other.record.rate and row.facts.result == other.facts.result:
                found.rerated.append((other.record, dataclasses.replace(other.record, rate=row.record.rate)))
            elif match == Match.SAME_RESULT and not (evidence.is_sure and _do_not_conflict(row, other)):
                found.doubtful.append(row.record)
            elif evidence.is_coincidence(row, other):
                found.repeated.append(row.record)
    return comparisons


def _figures_differ(row: _Entry, other: _Entry) -> bool:
    if type(row.record) is not type(other.record) or row.facts[:2] != other.facts[:2]:
        return True
    is_same_row = row.origin == other.origin and other.content == other.read_as
    return other.record.rate == 1 != row.record.rate or (is_same_row and row.facts.minutes != other.facts.minutes)


def _pair(
    rows: list[_Entry],
    others: list[_Entry],
    matches: _Matches,
    match: Match,
    signature: Callable[[_Entry], Hashable],
    fits: Callable[[_Entry, _Entry], bool] = lambda _, __: True,
) -> None:
    if len(matches) in (len(rows), len(others)):
        return
    taken = {other for _, other in matches.values()}
    wanted = {signature(row) for row in rows if row not in matches}
    free: dict[Hashable, deque[_Entry]] = defaultdict(deque)
    for other in others:
        if other not in taken and (mark := signature(other)) in wanted:
            free[mark].append(other)
    for row in rows:
        candidates = deque() if row in matches else free[signature(row)]
        if partner := next((other for other in islice(candidates, _MOST_COMPARED) if fits(row, other)), None):
            candidates.remove(partner)
            matches[row] = match, partner


def _may_start_together(row: _Entry, other: _Entry) -> bool:
    return not (row.facts.start and other.facts.start) or row.facts.start == other.facts.start


def _do_not_conflict(row: _Entry, other: _Entry) -> bool:
    """A note may be all that names a tournament, but one that was added to is still the same."""
    a, b = row.facts, other.facts
    is_same_place = not (a.place and b.place) or a.place == b.place
    return _may_start_together(row, other) and is_same_place and (a.notes in b.notes or b.notes in a.notes)


def _are_alike(row: _Entry, other: _Entry) -> bool:
    """One buy-in is often lost twice in a day, so a loss needs more in common than a win does."""
    a, b = row.facts, other.facts
    if other.origin or not _do_not_conflict(row, other):
        return False
    if (a.minutes and b.minutes and abs(a.minutes - b.minutes) > 1) or (a.buy_in and b.buy_in and a.buy_in != b.buy_in):
        return False
    return a.result > 0 or any(mine and theirs for mine, theirs in zip(a[2:3] + a[5:8], b[2:3] + b[5:8], strict=True))


def _share_a_figure(row: _Entry, other: _Entry) -> bool:
    pairs = zip(row.facts[2:6], other.facts[2:6], strict=True)
    return _do_not_conflict(row, other) and any(mine and mine == theirs for mine, theirs in pairs)


class _Evidence:
    """What the file as a whole says of a match that no key proves."""

    def __init__(self, rows: list[_Entry], others: list[_Entry], matches: _Matches, source: str) -> None:
        same = {row: other for row, (match, other) in matches.items() if match != Match.OTHER_RESULT}
        firm = {row: other for row, other in same.items() if matches[row][0] != Match.SAME_RESULT}
        # The same win twice in a day is rare, unlike the same loss.
        proven = firm | {row: other for row, other in same.items() if row.facts.result > 0}
        self._related = {"", source, *(other.source for other in firm.values())}
        self._proven_until = max((row.facts.date for row in proven), default=datetime.date.min)
        matches = {row: pair for row, pair in matches.items() if proven or row in same or _share_a_figure(row, pair[1])}
        last = max((row.facts.date for row in matches), default=datetime.date.min)
        shared = [row for row in rows if row.facts.date <= last]
        # An export that was made part of the way through a day lacks the rest of that day.
        self._is_whole = all(row in matches or row.facts.date == last <= self._proven_until for row in shared)
        self._is_mostly_same = 2 * len(same) > len(shared)
        self._is_several = len(matches) > 1
        self.is_sure = self._is_whole and bool(firm)
        first, taken = min((row.facts.date for row in rows), default=last), {other for _, other in matches.values()}
        lacked = {_group(other) for other in others if other not in taken and first <= other.facts.date <= last}
        self._elsewhere = lacked - set(map(_group, proven.values()))

    def is_related(self, other: _Entry) -> bool:
        """Whether the tracker's row may come from an earlier version of this file."""
        return other.source in self._related

    def is_coincidence(self, row: _Entry, other: _Entry) -> bool:
        """Whether an identical row comes from a file of another name that has little else in common with this one."""
        return other.source not in ("", row.source) and not self._is_mostly_same

    def bears_out(self, match: Match, row: _Entry, other: _Entry) -> bool:
        if match not in (Match.SAME_RESULT, Match.OTHER_RESULT):
            return True
        is_elsewhere = _group(other) in self._elsewhere and (other.source or not _do_not_conflict(row, other))
        if is_elsewhere or not self.is_related(other):
            return False
        if match == Match.SAME_RESULT:
            return self._is_whole or (self._is_mostly_same and row.facts.date <= self._proven_until)
        # Before there were keys, a cost may have been left out of every row.
        was_misread = not other.source and self._is_several and _share_a_figure(row, other)
        is_proven = self._is_mostly_same and self._proven_until > datetime.date.min
        return self._is_whole and (is_proven or was_misread)


def _group(entry: _Entry) -> Hashable:
    """Rows that came in together. Of those without a key, only their description suggests it."""
    return entry.source or (entry.facts.place, entry.facts.notes)


def find_new_hands(incoming: Sequence[Hand], known: Sequence[Hand]) -> list[Hand]:
    """A hand's key is the digest of what it held when it first left a tracker."""

    def content(hand: Hand) -> str:
        values = dataclasses.astuple(dataclasses.replace(hand, key=""))
        return "k" + digest(_blur(value) if isinstance(value, int | float) else value for value in values)

    free: dict[str, list[int]] = defaultdict(list)
    for i, hand in enumerate(known):
        for name in {hand.key, content(hand)}:
            free[name].append(i)
    taken, new = set(), []
    for hand in incoming:
        for name in filter(None, (hand.key, content(hand))):
            while free[name] and free[name][-1] in taken:
                free[name].pop()
            if free[name]:
                taken.add(free[name].pop())
                break
        else:
            new.append(dataclasses.replace(hand, key=hand.key or content(hand)))
    return new
