"""A session or a transfer with the parts of its key, and what differs between two of them.

A key is "k", a digest of the row as its file had it, a digest of what was read from it, and the row's source.
"""

import datetime
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from xlpoker.tracker.fields import SESSIONS, SIGNS, Session, Transfer
from xlpoker.tracker.measures import big_blind_of
from xlpoker.tracker.sources.cells import digest

Counted: TypeAlias = Session | Transfer
TYPED, FROM_HANDS = "", "hands"
"""The sources of rows without a key, and of rows that hand histories gave."""

_usual_blind = lru_cache(maxsize=1024)(big_blind_of)
_PARTS = frozenset({*SIGNS, "entries"})
_LABELS = frozenset(SESSIONS.holding("text")) - {"kind", "stakes", "currency"}


class Entry:
    def __init__(self, record: Counted) -> None:
        self.record, self.date, key = record, record.date, record.key
        self.result = round(record.profit if isinstance(record, Session) else record.amount, 6)
        self.outcome = type(record), self.date, self.result
        self.origin, self.read_as, self.source = key, "", FROM_HANDS if key else TYPED
        if key.startswith("k") and len(key) >= 20:
            self.origin, self.read_as, self.source = key[1:11], key[11:20], key[20:]

    @classmethod
    def of_a_file(cls, record: Counted) -> "Entry":
        """It has only its origin for a key, unless it comes from a tracker."""
        entry = cls(record)
        if len(record.key) in (0, 10):
            entry.origin, entry.source = record.key or digest([entry.content]), TYPED
        entry.read_as = entry.content
        return entry

    def __str__(self) -> str:
        return f"{self.result:,.2f} on {self.date}"

    @cached_property
    def facts(self) -> dict[str, Any]:
        return _facts(self.record)

    @cached_property
    def content(self) -> str:
        return digest(_facts(self.record).items())[:9]

    @property
    def amounts(self) -> object:
        """What stays the same when only its date is mended."""
        return self.result, *map(self.facts.get, ("buy_in", "cash_out", "start"))

    @property
    def figures(self) -> object:
        """What the totals are made of."""
        return self.outcome, self.facts.get("hours"), round(self.record.rate, 9)

    def keyed_as(self, row: "Entry", source: str) -> Counted:
        return replace(self.record, key=f"k{row.origin}{row.read_as}{source}")

    def conflicts_with(self, new: "Entry", encoding: str | None) -> bool:
        """A note may be all that names a tournament, but one that was added to is still the same."""
        mine, theirs = self.facts, new.facts
        if "start" in mine and theirs.get("start", mine["start"]) != mine["start"]:
            return True
        texts = ((_recoded(mine.get(name, ""), encoding), theirs.get(name, "")) for name in ("place", "notes"))
        return any(a.casefold() not in b.casefold() and b.casefold() not in a.casefold() for a, b in texts)

    def is_mended_in(self, new: "Entry") -> bool:
        """Whether the file's row has been edited, and isn't only read in another way."""
        return self.origin not in ("", new.origin)

    def agrees_on(self, new: "Entry", *names: str) -> bool:
        return any(self.facts.get(name) and self.facts[name] == new.facts.get(name) for name in names)

    def updated(self, new: "Entry", encoding: str | None, *, fills_in: bool) -> Counted:
        """With the file's figures. What the user wrote about it in the tracker stays."""
        if self.content == self.read_as or type(self.record) is not type(new.record):
            return replace(new.record, key=self.record.key, rate=self.record.rate)
        mine, theirs, changes = self.facts, new.facts, {}
        for name in theirs.keys() - _PARTS:
            is_label = name in _LABELS and (name == "notes" or not self.is_mended_in(new))
            if fills_in if name not in mine else not is_label or _recoded(mine[name], encoding) == theirs[name]:
                changes[name] = theirs[name] != mine.get(name)
        # Earlier versions added entries into the rebuys, and bounties into the cash-out.
        totals = zip(_paid_and_won(mine), _paid_and_won(theirs), strict=True)
        if self.result != new.result or any(b and a != b and (a or fills_in) for a, b in totals):
            changes |= dict.fromkeys(_PARTS & (mine.keys() | theirs.keys()), True)
        return replace(self.record, **{name: getattr(new.record, name) for name in changes if changes[name]})


def _facts(record: Counted) -> dict[str, Any]:
    """What it states, blurred enough to survive being saved by another program."""
    facts = {name: _blur(fact) for name in record.__slots__ if (fact := getattr(record, name)) not in (None, "")}
    if "big_blind" in facts and facts["big_blind"] == _usual_blind(facts.get("stakes", "")):
        del facts["big_blind"]
    return {name: fact for name, fact in facts.items() if name not in ("key", "rate")}


def _blur(fact: object) -> object:
    if isinstance(fact, datetime.time):
        return f"{fact:%H:%M}"
    if isinstance(fact, int | float):
        return round(float(fact), 6) + 0.0
    return " ".join(str(fact).split())


def _paid_and_won(facts: dict[str, Any]) -> tuple[float, float]:
    paid = facts.get("buy_in", 0) * facts.get("entries", 1) + facts.get("rebuys", 0)
    return round(paid, 6), round(facts.get("cash_out", 0) + facts.get("bounties", 0), 6)


def _recoded(text: str, encoding: str | None) -> str:
    """As it should have been read, if it was taken for Windows-1252."""
    with suppress(UnicodeError):
        return text.encode("cp1252").decode(encoding) if encoding else text
    return text
