"""Merges files into a tracker's rows, in memory: each row is new, is there already, has changed or has gone."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence
from dataclasses import astuple, replace
from itertools import chain, count
from operator import attrgetter
from pathlib import PurePath
from typing import NamedTuple

from xlpoker.tracker.changes import list_changes, settle_changes
from xlpoker.tracker.entries import FROM_HANDS, TYPED, Counted, Entry
from xlpoker.tracker.fields import Hand
from xlpoker.tracker.options import Choice, Options, ask
from xlpoker.tracker.sources.cells import digest, list_some
from xlpoker.tracker.versions import Pair, Pairing, compare

_MARKS = attrgetter("origin", "read_as", "outcome")
_SAME_OR_NOT = Choice("The same play", Options(separate=False)), Choice("Separate play", Options(separate=True))


class Rows(NamedTuple):
    """Those of one file."""

    name: str
    records: Sequence[Counted]
    has_ids: bool
    is_whole: bool
    """Whether none was rejected."""
    left_out: Container[str] = ()
    has_other_players: bool = False


class Ledger:
    def __init__(self, records: Iterable[Counted], uncounted_keys: Iterable[str], *, remembers: bool) -> None:
        """It `remembers` an answer to keep the tracker's row, which a flag needn't, since that can be given again."""
        self._uncounted, self._remembers = {key[1:11] for key in uncounted_keys}, remembers
        self._sources: dict[str, dict[Entry, int]] = defaultdict(dict)
        """Each row with its place in `rows`."""
        self._sources_with: dict[Hashable, tuple[str, ...]] = {}
        self.rows: list[Counted | None] = []
        """Those that it began with, as they are now, and then the new ones."""
        self.duplicates, self.remarks, self.warnings = 0, list[str](), list[str]()
        for record in records:
            self._put(len(self.rows), record)

    def _put(self, place: int, record: Counted | None) -> None:
        self.rows[place : place + 1] = [record]
        if record:
            entry = Entry(record)
            self._sources[entry.source][entry] = place
            for mark in _MARKS(entry):
                if entry.source not in (sources := self._sources_with.get(mark, ())):
                    self._sources_with[mark] = *sources, entry.source

    def merge(self, file: Rows, options: Options) -> None:
        """Nothing changes if it raises a question."""
        rows = [row for row in map(Entry.of_a_file, file.records) if row.origin not in self._uncounted]
        pairs, missing, source = self._pair(file, rows, options)
        changes, kept = settle_changes(file.name, pairs, missing, options, source)
        self.remarks += [f"Corrected: {list_changes(changes)}."] if changes else []
        if file.has_other_players:
            self._warn_of_other_players(file.name, pairs)
        for old, record in ((kept if self._remembers else {}) | changes).items():
            self._put(self._sources[old.source].pop(old), record)
        paired = {new for _, new in pairs}
        for row in rows:
            if row not in paired:
                self._put(len(self.rows), row.record if row.source else row.keyed_as(row, source))
        self.duplicates += len(file.records) - len(rows) + sum(old not in changes for old, _ in pairs)

    def _warn_of_other_players(self, name: str, pairs: list[Pair]) -> None:
        """Format 1 added up all of a file's players, and gave their rows no keys."""
        own = {old for old, _ in pairs if old.source == TYPED}
        first, last = (pick((old.date for old in own), default=None) for pick in (min, max))
        if first and last and (rest := [r for r in self._sources[TYPED] if first <= r.date <= last and r not in own]):
            self.warnings.append(
                f"{name}: the tracker has your rows of it, and among them {list_some(rest)}. An early version of "
                "xlpoker imported every player's rows. If these are theirs, delete them, and any before and after."
            )

    def _pair(self, file: Rows, rows: list[Entry], options: Options) -> tuple[list[Pair], list[Entry], str]:
        """The rows that the tracker has, those that it alone has, and the file's source."""
        named, missing, own = digest([PurePath(file.name).name.casefold()])[:4], list[Entry](), ""
        pairs, sources = self._pair_by_key(rows), self._likeliest(rows, named)
        taken = set(chain(*pairs))
        for source in sources:
            olds, rows = ([row for row in side if row not in taken] for side in (self._sources[source], rows))
            if olds and rows:
                found = compare(olds, rows, options, has_its_name=source[:4] == named, has_ids=file.has_ids)
                if found.doubtful and options.separate is None:
                    listed = list_some(new for _, new in found.doubtful)
                    raise ask(f"{file.name}: the tracker has rows like {listed}. Which are these?", *_SAME_OR_NOT)
                pairs += (more := [*found.pairs, *(() if options.separate else found.doubtful)])
                taken.update(chain(*more))
                if found.missing is not None and not (found.doubtful and options.separate):
                    gone = [old for old in olds if old.origin in file.left_out and old not in taken]
                    missing += dict.fromkeys([*found.missing, *gone] if file.is_whole else gone)
                    own = own or source
        return pairs, missing, own or next(name for n in count() if not self._sources[name := f"{named}{n or ''}"])

    def _pair_by_key(self, rows: list[Entry]) -> list[Pair]:
        """Rows that come from a tracker say which they are."""
        olds = [old for source in {row.source for row in rows} - {TYPED} for old in self._sources[source]]
        return Pairing(olds, [row for row in rows if row.source]).take("origin", "source")

    def _likeliest(self, rows: list[Entry], named: str) -> list[str]:
        hits = Counter(source for row in rows for mark in _MARKS(row) for source in self._sources_with.get(mark, ()))
        hits.update(source for source in self._sources if source[:4] == named)
        return [*(source for source, _ in hits.most_common() if source not in (TYPED, FROM_HANDS)), TYPED, FROM_HANDS]


def find_new_hands(incoming: Sequence[Hand], known: Sequence[Hand]) -> list[Hand]:
    """A hand's key is the digest of what it held when it first left a tracker."""

    def key(hand: Hand) -> str:
        return hand.key or "k" + digest(round(part, 8) if isinstance(part, float) else part for part in astuple(hand))

    free, new = Counter(map(key, known)), []
    for hand in incoming:
        free[key(hand)] -= 1
        new += [replace(hand, key=key(hand))] if free[key(hand)] < 0 else []
    return new
