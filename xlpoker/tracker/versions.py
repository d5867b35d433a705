"""Pairs a file's rows with those of one source in the tracker.

A file that shares most of its rows with a source, over the dates that both cover, is a new version of that source.
Each row of the tracker answers for one row of a file, so two identical sessions in one file both count.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from xlpoker.tracker.entries import FROM_HANDS, TYPED, Entry
from xlpoker.tracker.options import Options

Pair: TypeAlias = tuple[Entry, Entry]
"""A row of the tracker, and one of the file."""

_MOST_COMPARED = 50
"""Rows of one day that a row is compared with, so that the work stays in proportion to the rows."""
_DATE, _RESULT = attrgetter("date"), attrgetter("outcome")


class Comparison(NamedTuple):
    pairs: Sequence[Pair] = ()
    missing: Sequence[Entry] = ()
    is_version: bool = False
    doubtful: Sequence[Pair] = ()
    """They may be separate play."""
    likely: Options | None = None
    """The answer about those, if nobody can be asked."""


class Pairing:
    """The rows that have no partner yet."""

    def __init__(self, olds: list[Entry], news: list[Entry]) -> None:
        self.olds, self.news = olds, news

    def take(
        self, mark: Callable[[Entry], Hashable], fits: Callable[[Entry, Entry], object] | None = None
    ) -> list[Pair]:
        waiting: dict[Hashable, deque[Entry]] = defaultdict(deque)
        for entry in self.olds if self.news else ():
            waiting[mark(entry)].append(entry)
        pairs = []
        for new in self.news if self.olds else ():
            candidates = waiting.get(mark(new), deque())
            if old := next((old for old in islice(candidates, _MOST_COMPARED) if not fits or fits(old, new)), None):
                candidates.remove(old)
                pairs.append((old, new))
        taken = {entry for pair in pairs for entry in pair}
        self.olds, self.news = ([entry for entry in side if entry not in taken] for side in (self.olds, self.news))
        return pairs


def _but_for_date(entry: Entry) -> Hashable:
    return entry.result, *map(entry.facts.get, ("buy_in", "cash_out", "start"))


def _on_the_day(figure: str, entry: Entry) -> Hashable:
    """An entry that lacks the figure is like no other."""
    return entry.date, entry.facts.get(figure) or entry


def _is_cash_win(old: Entry, new: Entry) -> bool:
    """Buy-ins and prizes come again and again, unlike the same win in a cash game."""
    have_starts = "start" in old.facts and "start" in new.facts
    return new.result > 0 and new.facts.get("kind") != "Tournament" and not have_starts


def _is_telling(old: Entry, new: Entry) -> bool:
    return old.result == new.result and (old.agrees_on(new, "start") or _is_cash_win(old, new))


class Matches(Pairing):
    """The pairs, from the surest to the least sure. `olds` ends as the rows that the file should have had."""

    def __init__(self, olds: list[Entry], news: list[Entry], options: Options, *, has_its_name: bool) -> None:
        super().__init__(olds, news)
        self._encoding, self.source, self.has_its_name = options.encoding, olds[0].source, has_its_name
        self.same = self.take(attrgetter("origin", "read_as")) + self.take(attrgetter("origin"))
        self.shared = self.same + self.take(attrgetter("read_as")) + self.take(attrgetter("content"))
        self.is_own = self.source != TYPED and (has_its_name or bool(self.same))
        """Whether both have the same headings, as far as the keys tell."""
        if not options.exact_duplicates:
            self.shared += self.take(_RESULT, self._fit) + self.take(_RESULT, _is_cash_win)
        self.is_contained = not (self.olds and self.news)
        self._span, self._old_span = ((min(map(_DATE, side)), max(map(_DATE, side))) for side in (news, olds))
        start, end = max(self._span[0], self._old_span[0]), min(self._span[1], self._old_span[1])
        self.sizes = [len(self.shared) + sum(start <= r.date <= end for r in side) for side in (self.olds, self.news)]
        """How many rows the source has, and the file, over the dates that both cover."""
        self.relabelled: list[Pair] = []
        self.mended: list[Pair] = []
        if options.exact_duplicates:
            self.olds = []
        else:
            self._find_changed()
        self.telling = [pair for pair in self.shared + self.mended if _is_telling(*pair)]

    def _fit(self, old: Entry, new: Entry) -> bool:
        return not old.conflicts_with(new, self._encoding)

    def _find_changed(self) -> None:
        self.mended = self.take(partial(_on_the_day, "start"), self._fit)
        (first, last), (begins, ends) = self._span, self._old_span
        # An export may begin or end part of the way through a day, so there the rest of the source isn't missing.
        edges = [] if self.source == TYPED else [first] * (begins < first) + [last] * (ends > last)
        inside = [old for old in self.olds if first <= old.date <= last and old.date not in edges]
        # A few rows outside the file's dates may all be in it, with their dates mended.
        outside = Pairing(list(set(self.olds) - set(inside)), self.news)
        outside.take(_but_for_date, self._fit)
        self.olds = inside if outside.olds or len(self.olds) - len(inside) > len(self.shared) else self.olds
        self.relabelled = self.take(_RESULT)
        self.mended += self.take(_but_for_date, self._fit) if self.shared else []
        for figure in "cash_out", "hours", "buy_in":
            self.mended += self.take(partial(_on_the_day, figure), self._fit)
        self.mended += self.take(_DATE, self._fit) if self.is_own else []

    @property
    def is_version(self) -> bool:
        shared = len(self.shared)
        is_mostly_same = 2 * shared + self.has_its_name > max(*self.sizes, 1)
        is_borne_out = self.telling and 2 * len({*self.shared, *self.telling}) >= min(self.sizes)
        return bool(
            is_mostly_same or is_borne_out or self.is_contained or (self.has_its_name and shared and not self.olds)
        )

    @property
    def alike(self) -> list[Pair]:
        """Rows with other labels are the same play only if that accounts for all that is left."""
        return self.shared + self.mended + ([] if self.olds else self.relabelled)


def compare(olds: list[Entry], news: list[Entry], options: Options, *, has_its_name: bool, has_ids: bool) -> Comparison:
    if olds[0].source == FROM_HANDS:
        rest = Pairing(olds, news)
        return Comparison(doubtful=rest.take(_RESULT) + rest.take(_DATE, lambda old, new: old.agrees_on(new, "place")))
    found = Matches(olds, news, options, has_its_name=has_its_name)
    if found.source == TYPED:
        return _with_typed(found)
    if not found.is_version:
        return _with_another_source(found, has_ids)
    if len(found.shared) == 1 and not (found.telling or found.mended or has_its_name or has_ids):
        return Comparison(doubtful=found.shared, likely=Options(separate=False))
    if not found.is_own:
        return Comparison(found.alike)
    return Comparison(found.shared + found.relabelled + found.mended + found.take(_DATE), found.olds, is_version=True)


def _with_typed(found: Matches) -> Comparison:
    """These rows came from anywhere, so it means nothing that the file lacks some."""
    shared, in_file = found.shared, found.sizes[1]
    is_borne_out = not found.olds or len(shared) == in_file or any(new.result > 0 for _, new in shared)
    is_mostly_same = is_borne_out and 2 * len(shared) + bool(found.telling) > min(found.sizes)
    if is_mostly_same or len(shared + found.mended) >= max(in_file, 2):
        return Comparison(found.alike)
    sure = {(old, new) for old, new in shared if _is_telling(old, new) or old.agrees_on(new, "place", "notes", "hours")}
    return Comparison(list(sure), doubtful=[pair for pair in shared if pair not in sure], likely=Options(separate=True))


def _with_another_source(found: Matches, has_ids: bool) -> Comparison:
    if has_ids and found.same:
        return Comparison(found.same)
    if found.has_its_name and not found.olds:  # Every row is mended, or else two sites give their files one name.
        return Comparison(doubtful=found.alike)
    return Comparison(doubtful=[pair for pair in found.shared if _is_telling(*pair)], likely=Options(separate=True))
