"""The shared reader. A site says what its lines look like, and which method of `Replay` each one is."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import call
from typing import Any, NamedTuple, TypeAlias

from xlpoker.histories.balance import cut_short
from xlpoker.histories.model import Hand, HandError, Player, Reason
from xlpoker.histories.notation import AMOUNT, NUMBER, TIME, cards_of, hundredths
from xlpoker.histories.replay import Replay

Rules: TypeAlias = dict[str, Callable[..., object]]
"""Patterns of whole lines. Their placeholders become the method's arguments, in order."""

_STREETS = {"FLOP": 1, "TURN": 2, "RIVER": 3}
_RUNS = {"": 0, "FIRST": 0, "SECOND": 1, "THIRD": 2, "1": 0, "2": 1, "3": 2}
_PLACEHOLDERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "<amount>": (AMOUNT, hundredths),
    "<count>": (f"({NUMBER})", lambda text: hundredths(text) // 100),
    "<cards>": (r"([^\[\]()]{1,60}?)", cards_of),
    "<board>": (r"\[([^(){}]{1,60})\]", lambda text: cards_of(text.replace("[", " ").replace("]", " "))),
    "<street>": ("((?i:flop|turn|river))", lambda text: _STREETS[text.upper()]),
    "<run>": ("((?i:first|second|third)|[123]|)", lambda text: _RUNS[text.upper()]),
    "<name>": ("(.{1,80})", str),
}
_PLACEHOLDER = re.compile("|".join(_PLACEHOLDERS))


def pattern(text: str) -> re.Pattern[str]:
    """Compile a pattern with placeholders. `<any>` is an amount that nothing reads, and `<time>` a date and time."""
    text = _PLACEHOLDER.sub(lambda found: _PLACEHOLDERS[found[0]][0], text)
    text = text.replace("<any>", AMOUNT.replace(f"({NUMBER})", NUMBER)).replace("<time>", f"({TIME})")
    return re.compile(text, re.MULTILINE | re.ASCII)


def heading(layout: re.Pattern[str], text: str) -> re.Match[str]:
    if found := layout.match(text):
        return found
    if text.count("\n") < 5:
        raise cut_short()
    raise HandError(Reason.UNREADABLE, "The hand doesn't start as the site's hands do in English.")


def split_at(marker: str, text: str) -> tuple[str, str]:
    """The hand before and after the line that starts its summary."""
    body, found, summary = text.partition(f"\n{marker}")
    if "\nHand cancel" in body:
        raise HandError(Reason.CANCELLED, "The site cancelled the hand.")
    if not found:
        raise cut_short()
    return body, summary


def _meanings(rules: Rules) -> Callable[[str], tuple[Callable[..., object], tuple[Any, ...]] | None]:
    compiled = [
        (pattern(text).fullmatch, method, [_PLACEHOLDERS[name][1] for name in _PLACEHOLDER.findall(text)])
        for text, method in rules.items()
    ]

    def meaning(line: str) -> tuple[Callable[..., object], tuple[Any, ...]] | None:
        for matches, method, readers in compiled:
            if found := matches(line):
                return method, tuple(map(call, readers, found.groups()))
        return None

    return meaning


class Grammar:
    """`seat` has the seat's number, the name and the stack. `said` is what follows a player's name, usually starting
    with `separator`, and `table` the lines that start with no name. Other lines, such as chat, mean nothing.
    """

    def __init__(self, seat: str, separator: str, said: Rules, table: Rules) -> None:
        self._seat = pattern(seat)
        self._separator = separator
        # Once the name is off, most of what players say has been said before.
        self._said, self._table = lru_cache(maxsize=1 << 13)(_meanings(said)), _meanings(table)

    def replay(self, hand: Hand, text: str, button: str | None, cap: int = 0) -> Replay:
        parts = self._seat.split(text)  # Each seat's three groups, between the text around them.
        players = list(map(Player, map(int, parts[1::4]), parts[2::4], map(hundredths, parts[3::4])))
        if cap:
            for player in players:
                player.stack = min(player.stack, cap)
        replay = Replay(hand, players, int(button) if button else None)
        by_name, separator, said, table = replay.by_name, self._separator, self._said, self._table
        names = tuple(by_name)
        for line in parts[-1].split("\n")[1:]:
            name, _, rest = line.partition(separator)
            if (speaker := by_name.get(name)) and (meaning := said(separator + rest)):
                method, values = meaning
                if values:
                    method(replay, speaker, *values)
                else:
                    method(replay, speaker)
            elif not (line.startswith(names) and self._try_names(replay, line)) and (meaning := table(line)):
                meaning[0](replay, *meaning[1])
        return replay

    def _try_names(self, replay: Replay, line: str) -> bool:
        """Names hold spaces, colons and verbs, so the speaker is the one after whose name the line makes sense."""
        for name, player in replay.by_name.items():
            if line.startswith(name) and (meaning := self._said(line[len(name) :])):
                meaning[0](replay, player, *meaning[1])
                return True
        return False


def named(method: Callable[..., object]) -> Callable[..., None]:
    """For a line that has the player's name in its middle."""

    def by_name(replay: Replay, name: str, *values: object) -> None:
        if player := replay.by_name.get(name):
            method(replay, player, *values)

    return by_name


class Layout(NamedTuple):
    """One way in which a site writes its hands."""

    site: str
    start: re.Pattern[str]
    """Finds where a hand starts, and has its id."""
    read: Callable[[str], Replay]
    marks: tuple[str, ...]
    """A text with such a hand holds one of these, and they are found many times faster than `start`."""

    def starts(self, text: str) -> list[re.Match[str]]:
        return list(self.start.finditer(text)) if any(mark in text for mark in self.marks) else []


class Part(NamedTuple):
    """One hand's text, not yet read."""

    layout: Layout
    id: str
    start: int
    """Where in the file's text."""
    text: str
    hero: str = ""
