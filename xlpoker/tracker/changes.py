"""Whether the tracker follows a file in which rows have changed or gone."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from xlpoker.tracker.entries import FROM_HANDS, Counted, Entry
from xlpoker.tracker.options import Choice, Options, ask
from xlpoker.tracker.sources.cells import list_some, show
from xlpoker.tracker.versions import Pair

Changes: TypeAlias = dict[Entry, Counted | None]
"""What takes the place of some rows."""

_NOT_OF_READING = {"listed_rates", "players", "sheets", "ignore_total", "correct", "separate", "exact_duplicates"}
"""Any other option is an answer about how a row is read."""


def settle_changes(
    name: str, pairs: Iterable[Pair], missing: Sequence[Entry], options: Options, source: str
) -> tuple[Changes, Changes]:
    """The corrections, and the rows that stay as they are, with keys that no longer raise the question."""
    rereads: Changes = {}
    edits: Changes = dict.fromkeys(missing)
    kept: Changes = {old: old.keyed_as(old, "") for old in missing}
    is_told, moves_a_total = bool(options.said().keys() - _NOT_OF_READING), bool(missing)
    for old, new in pairs:
        if old.source == FROM_HANDS or (record := _as_in_the_file(old, new, options)) is old.record:
            continue
        if (now := Entry(record)).content == old.content and now.figures == old.figures:
            continue
        # A row that nobody has edited is only read in another way, and that is no question if the user chose the way.
        is_reread = old.content == old.read_as and (options.encoding or not old.is_mended_in(new))
        if is_reread and (is_told or now.figures == old.figures) and old.record.rate in (1, record.rate):
            rereads[old] = now.keyed_as(new, old.source)
        else:
            edits[old], kept[old] = (row.keyed_as(new, old.source or source) for row in (now, old))
            moves_a_total |= now.figures != old.figures
    if edits and options.correct is None:
        choices = [Choice("The file", Options(correct=True)), Choice("The tracker", Options(correct=False))]
        if not options.exact_duplicates:
            choices.append(Choice("Both: they are separate play", Options(exact_duplicates=True)))
        text = f"{name} differs from the tracker: {list_changes(edits)}. Which is right?"
        raise ask(text, *choices, default=None if moves_a_total else Options(correct=False))
    return (rereads | edits, {}) if options.correct else (rereads, kept)


def _as_in_the_file(old: Entry, new: Entry, options: Options) -> Counted:
    """The very same record, if the file has nothing new to say of it."""
    record, is_mended = old.record, old.is_mended_in(new)
    if new.content not in (old.read_as, old.content):
        record = old.updated(new, options.encoding, fills_in=bool(is_mended or options.correct or options.columns))
    has_new_rate = new.record.rate != 1 and (is_mended or options.rates or record.rate == 1)
    return replace(record, rate=new.record.rate) if has_new_rate or record.currency != old.record.currency else record


def list_changes(changes: Changes) -> str:
    def describe(old: Entry, record: Counted | None) -> str:
        if not record:
            return f"{old} is not in the file"
        before, after = (entry.facts | {"rate": entry.record.rate} for entry in (old, Entry(record)))
        names = [name for name in after | before if before.get(name) != after.get(name)]
        sides = ((name.replace("_", "-"), show(after.get(name, "")), show(before.get(name, ""))) for name in names)
        return f"{old} now has {', '.join(f'{name} {now} for {then}' for name, now, then in sides)}"

    return list_some(describe(old, record) for old, record in changes.items())
