"""Whether the tracker follows a file in which rows have changed or gone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from xlpoker.tracker.entries import FROM_HANDS, Counted, Entry
from xlpoker.tracker.options import Choice, Options, ask
from xlpoker.tracker.sources.cells import list_some, show
from xlpoker.tracker.versions import Pair

Changes: TypeAlias = dict[Entry, Counted | None]
"""What takes the place of some rows."""

_CHANGE_NO_FIGURE = frozenset({"players", "sheets", "correct", "separate", "exact_duplicates"})


class Differences(NamedTuple):
    told: Changes
    """An answer that changes how a row is read also mends that row, unless the user has edited it."""
    open: Changes
    kept: Changes
    """The open ones as they are, but with keys that no longer raise the question."""

    def settle(self, name: str, options: Options) -> Changes:
        if self.open and options.correct is None:
            choices = [Choice("The file", Options(correct=True)), Choice("The tracker", Options(correct=False))]
            if not options.exact_duplicates:
                choices.append(Choice("Both: they are separate play", Options(exact_duplicates=True)))
            text = f"{name} differs from the tracker: {list_changes(self.open)}. Which is right?"
            raise ask(text, *choices, default=Options(correct=False))
        return self.told | (self.open if options.correct else {})


def find_differences(pairs: Iterable[Pair], missing: Sequence[Entry], options: Options, source: str) -> Differences:
    found = Differences({}, dict.fromkeys(missing), {old: old.keyed_as(old, "") for old in missing})
    is_told = bool(options.said().keys() - _CHANGE_NO_FIGURE)
    for old, new in pairs:
        if (record := _as_in_the_file(old, new, options)) is old.record or old.source == FROM_HANDS:
            continue
        if (now := Entry(record)).content != old.content or abs(record.rate - old.record.rate) > 1e-9:
            is_reread = old.content == old.read_as and (options.encoding or not old.is_mended_in(new))
            if is_told and is_reread and old.record.rate in (1, record.rate):
                found.told[old] = now.keyed_as(new, old.source)
            else:
                found.open[old], found.kept[old] = (row.keyed_as(new, old.source or source) for row in (now, old))
    return found


def _as_in_the_file(old: Entry, new: Entry, options: Options) -> Counted:
    """The very same record, if the file has nothing new to say of it."""
    record, is_mended = old.record, old.is_mended_in(new)
    if new.content not in (old.read_as, old.content):
        record = old.updated(new, options.encoding, fills_in=bool(is_mended or options.correct or options.columns))
    has_new_rate = new.record.rate != 1 and (is_mended or options.rates or record.rate == 1)
    return replace(record, rate=new.record.rate) if has_new_rate or record.currency != old.record.currency else record


def list_changes(changes: Mapping[Entry, Counted | None]) -> str:
    def describe(old: Entry, record: Counted | None) -> str:
        if not record:
            return f"{old} is not in the file"
        before, after = (entry.facts | {"rate": entry.record.rate} for entry in (old, Entry(record)))
        names = [name for name in after | before if before.get(name) != after.get(name)]
        sides = ((name.replace("_", "-"), show(after.get(name, "")), show(before.get(name, ""))) for name in names)
        return f"{old} now has {', '.join(f'{name} {now} for {then}' for name, now, then in sides)}"

    return list_some(describe(old, record) for old, record in changes.items())
