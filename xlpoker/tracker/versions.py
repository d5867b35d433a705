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
    return (
        new.result > 0 and new.facts.get("kind") != "Tournament" and not ("start" in old.facts and "start" in new.facts)
    )


def _is_telling(old: Entry, new: Entry) -> bool:
    return old.agrees_on(new, "start") or _is_cash_win(old, new)


def compare(olds: list[Entry], news: list[Entry], options: Options, *, has_its_name: bool, has_ids: bool) -> Comparison:
    def fit(old: Entry, new: Entry) -> bool:
        return not old.conflicts_with(new, options.encoding)

    source, rest = olds[0].source, Pairing(olds, news)
    if source == FROM_HANDS:
        return Comparison(doubtful=rest.take(_RESULT) + rest.take(_DATE, lambda old, new: old.agrees_on(new, "place")))
    same = rest.take(attrgetter("origin", "read_as")) + rest.take(attrgetter("origin"))
    shared = same + rest.take(attrgetter("read_as")) + rest.take(attrgetter("content"))
    is_own = source != TYPED and (has_its_name or bool(same))
    if not options.exact_duplicates:
        shared += rest.take(_RESULT, fit) + rest.take(_RESULT, _is_cash_win)
    (first, last), (begins, ends) = ((min(map(_DATE, side)), max(map(_DATE, side))) for side in (news, olds))
    start, end = max(first, begins), min(last, ends)
    sizes = [len(shared) + sum(start <= row.date <= end for row in side) for side in (rest.olds, rest.news)]

    relabelled, moved, mended = [], [], []
    if not options.exact_duplicates:
        mended = rest.take(partial(_on_the_day, "start"), fit)
        # An export may begin or end part of the way through a day, so there the rest of the source isn't missing.
        edges = [] if source == TYPED else [first] * (begins < first) + [last] * (ends > last)
        outside = [old for old in rest.olds if not first <= old.date <= last or old.date in edges]
        if len(outside) > len(shared) or len(Pairing(outside, rest.news).take(_but_for_date, fit)) < len(outside):
            rest.olds = [old for old in rest.olds if first <= old.date <= last and old.date not in edges]
        relabelled, moved = rest.take(_RESULT), rest.take(_but_for_date, fit) if shared else []
        for figure in "cash_out", "hours", "buy_in":
            mended += rest.take(partial(_on_the_day, figure), fit)
        mended += moved + (rest.take(_DATE, fit) if is_own else [])

    telling = [pair for pair in shared + moved if _is_telling(*pair)]
    if source == TYPED:  # These came from anywhere, so it means nothing that the file lacks some.
        is_borne_out = not rest.olds or len(shared) == sizes[1] or any(new.result > 0 for _, new in shared)
        if (is_borne_out and 2 * len(shared) + bool(telling) > min(sizes)) or len(shared + mended) >= max(sizes[1], 2):
            return Comparison(shared + mended + relabelled * (not rest.olds))
        sure = {pair: _is_telling(*pair) or pair[0].agrees_on(pair[1], "place", "notes", "hours") for pair in shared}
        doubtful = [pair for pair in shared if not sure[pair]]
        return Comparison([pair for pair in shared if sure[pair]], doubtful=doubtful, likely=Options(separate=True))
    is_most = 2 * len(shared) + has_its_name > max(*sizes, 1) or (telling and 2 * len(shared + moved) >= min(sizes))
    if not (is_most or len(shared) in (len(olds), len(news)) or (has_its_name and shared and not rest.olds)):
        if has_its_name and not rest.olds:  # Every row is mended, or else two sites give their files one name.
            return Comparison(doubtful=relabelled + mended)
        doubtful = [pair for pair in telling if pair in shared and not has_ids]
        return Comparison(same * has_ids, doubtful=doubtful, likely=Options(separate=True))
    if len(shared) == 1 and not (telling or mended or has_its_name or has_ids):
        return Comparison(doubtful=shared, likely=Options(separate=False))
    if not is_own:
        return Comparison(shared + mended + relabelled * (not rest.olds))
    if options.exact_duplicates:
        return Comparison(shared, is_version=True)
    return Comparison(shared + relabelled + mended + rest.take(_DATE), rest.olds, is_version=True)
