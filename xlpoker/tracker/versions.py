"""Pairs a file's rows with those of one source in the tracker.

A file that shares most of its rows with a source, over the dates that both cover, is a new version of that source.
Each row of the tracker answers for one row of a file, so two identical sessions in one file both count.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from xlpoker.tracker.entries import FROM_HANDS, TYPED, Entry
from xlpoker.tracker.options import Options

Pair: TypeAlias = tuple[Entry, Entry]
"""A row of the tracker, and one of the file."""
_Test: TypeAlias = Callable[[Entry, Entry], object]

_MOST_COMPARED = 50
"""Rows of one day that a row is compared with, so that the work stays in proportion to the rows."""


class Comparison(NamedTuple):
    pairs: Sequence[Pair] = ()
    doubtful: Sequence[Pair] = ()
    """They may be separate play."""
    missing: Sequence[Entry] | None = None
    """None unless the file is a new version of the source."""


class Pairing:
    """The rows that have no partner yet."""

    def __init__(self, olds: list[Entry], news: list[Entry]) -> None:
        self.olds, self.news = olds, news

    def take(self, *names: str, fits: _Test = lambda *_: True) -> list[Pair]:
        """Those that are equal in these attributes."""
        mark, waiting = attrgetter(*names), defaultdict[Hashable, deque[Entry]](deque)
        for entry in self.olds if self.news else ():
            waiting[mark(entry)].append(entry)
        pairs = []
        for new in self.news if self.olds else ():
            if old := next((old for old in islice(waiting.get(mark(new), ()), _MOST_COMPARED) if fits(old, new)), None):
                waiting[mark(new)].remove(old)
                pairs.append((old, new))
        taken = {entry for pair in pairs for entry in pair}
        self.olds, self.news = ([entry for entry in side if entry not in taken] for side in (self.olds, self.news))
        return pairs


def _is_one_row(old: Entry, new: Entry) -> bool:
    return old.date == new.date or old.result == new.result


def _is_rare(old: Entry, new: Entry) -> bool:
    """Lost buy-ins and prizes come again and again, unlike the same cash-out from a cash game."""
    have_starts = "start" in old.facts and "start" in new.facts
    is_own_figure = new.result > 0 or new.facts.get("cash_out")
    return bool(is_own_figure) and new.facts.get("kind") != "Tournament" and not have_starts


def _is_telling(old: Entry, new: Entry) -> bool:
    return old.result == new.result and (old.agrees_on(new, "start") or _is_rare(old, new))


def _is_detailed(old: Entry, new: Entry) -> bool:
    return _is_telling(old, new) or old.agrees_on(new, "place", "notes", "hours")


class _Matches(Pairing):
    """The pairs, from the surest to the least sure. `olds` ends as the rows that the file should have had."""

    def __init__(self, olds: list[Entry], news: list[Entry], options: Options, has_its_name: bool) -> None:
        super().__init__(olds, news)
        self.fits: _Test = lambda old, new: not old.conflicts_with(new, options.encoding)
        self.is_typed = olds[0].source == TYPED
        # Two statements may each have part of one tournament, and then the user says that both count.
        self.same = self.take("origin", "read_as")
        self.same += self.take("origin", fits=lambda old, new: not options.exact_duplicates or _is_one_row(old, new))
        self.shared = self.same + self.take("read_as") + self.take("content")
        self.is_own = has_its_name or bool(self.same)
        """Whether both have the same headings, as far as the keys tell."""
        if not options.exact_duplicates:
            self.shared += self.take("outcome", fits=self.fits) + self.take("outcome", fits=_is_rare)
        self.is_contained = not (self.olds and self.news)
        self._spans = [(min(row.date for row in side), max(row.date for row in side)) for side in (olds, news)]
        start, end = max(first for first, _ in self._spans), min(last for _, last in self._spans)
        self.sizes = [len(self.shared) + sum(start <= r.date <= end for r in side) for side in (self.olds, self.news)]
        """How many rows the source has, and the file, over the dates that both cover."""
        (begins, ends), (first, last) = self._spans
        self.takes_over = begins < first and ends < last and not any(old.date > first for old in self.olds)
        """Whether the file begins with the source's last rows, as the next export would."""
        self.olds = [] if options.exact_duplicates else self.olds
        self.mended = self._take_on_the_day("start")
        self._drop_outside()
        self.relabelled = self.take("outcome")
        self.mended += self.take("amounts", fits=self.fits) if self.shared or has_its_name else []
        self.mended += self._take_on_the_day("cash_out", "hours") + self._take_on_the_day("buy_in")
        self.same_day = self.take("date", fits=self.fits) if self.is_own else []

    def _take_on_the_day(self, *figures: str) -> list[Pair]:
        return self.take("date", fits=lambda old, new: old.agrees_on(new, *figures) and self.fits(old, new))

    def _drop_outside(self) -> None:
        """Rows outside the file's dates are not its concern, unless they may be in it with their dates mended."""
        (begins, ends), (first, last) = self._spans
        # An export may begin or end part of the way through a day.
        edges = [] if self.is_typed else [first] * (begins < first) + [last] * (ends > last)
        inside = [old for old in self.olds if first <= old.date <= last and old.date not in edges]
        moved = (outside := Pairing(list(set(self.olds) - set(inside)), self.news)).take("amounts", fits=self.fits)
        is_rare = any(new.result > 0 or _is_rare(old, new) for old, new in moved)
        are_few = len(self.olds) - len(inside) <= len(self.shared) or is_rare
        put_in = sum(begins < new.date < ends for new in outside.news) - len(inside) if self.is_own else 0
        self.olds = self.olds if are_few and len(outside.olds) <= max(put_in, 0) else inside


def compare(olds: list[Entry], news: list[Entry], options: Options, *, has_its_name: bool, has_ids: bool) -> Comparison:
    """The file is proved to be a version of the source, or to be other play, or else the rows alike are in doubt."""
    if olds[0].source == FROM_HANDS:
        rest = Pairing(olds, news)
        return Comparison((), rest.take("outcome") + rest.take("date", fits=lambda a, b: a.agrees_on(b, "place")))
    found = _Matches(olds, news, options, has_its_name)
    shared, sizes, alike = found.shared, found.sizes, found.shared + found.mended + found.same_day
    telling, detailed = [pair for pair in alike if _is_telling(*pair)], [p for p in shared if _is_detailed(*p)]
    # Typed rows came from anywhere, so it means nothing that the file lacks some.
    size = min(sizes) if found.is_typed or telling else max(sizes)
    is_most = shared and (found.is_contained or 2 * len({*shared, *telling}) + bool(has_its_name or telling) > size)
    is_all = len(alike) >= max(sizes[1], 2) if found.is_typed else has_its_name and not found.olds
    are_enough = not found.olds if found.is_typed else len(found.same) > 1 or len(shared) == min(sizes) > 1
    has_proof = has_its_name or has_ids or telling or detailed or are_enough
    is_proved = (is_most and has_proof) or (is_all and (shared or (alike and not found.relabelled)))
    # Without buy-ins, nothing but its date can show that a row is one that was mended.
    agreeing = len(shared + found.mended) if "buy_in" in news[0].facts else len(alike)
    is_likely = is_most or (shared and (found.takes_over or 2 * agreeing > size))
    if found.is_own and (is_proved or is_likely):
        pairs = alike + found.relabelled + found.take("date") + found.take("amounts")
        return Comparison(pairs, (), found.olds) if is_proved else Comparison((), pairs, found.olds)
    # Rows with other labels are the same play only if that accounts for all that is left.
    alike += [] if found.olds else found.relabelled
    alike += found.take("date", fits=found.fits) if is_proved and not found.is_typed else []
    sure = set(alike if is_proved else detailed if found.is_typed else found.same if has_ids else ())
    suspects = alike if is_all or is_likely else shared if found.is_typed else alike if detailed else telling
    return Comparison(list(sure), [pair for pair in suspects if pair not in sure])
