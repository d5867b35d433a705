"""The grammar that the ranges of every game share: lists, weights, groups and exclusions.

Every token is read, or the text is refused. What an item such as AKs or AAxx stands for is left to the caller.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import Indices, Weights
from xlpoker.cards.notation.cards import end_of, plain, token_refusal
from xlpoker.registry.errors import NUM, PokerError

DEEPEST_NESTING = 20
LARGEST_ROUNDED_WEIGHT = 1.01
LEFT_OUT = -1.0
"""The weight of what follows a `!`. Unlike 0, it leaves alone what the range held before the enclosing group."""

NUMBER = r"(?:[0-9]{1,9}(?:\.[0-9]{0,400})?|\.[0-9]{1,400})"
BREAK = r"(?=[ ,;!)}\[]|\Z)"
"""What may follow a token."""
_WEIGHT = rf"{NUMBER}(?:e[+-]?[0-9]{{1,3}})?"
WEIGHT_AFTER = rf"(?: *(?P<mark>[:@]) *(?P<weight>{_WEIGHT})(?P<percent>%?))?"
"""An optional weight after an item or a group, for `weight_after`."""

_WHOLE = slice(None)
_GAP = re.compile(r"[ ,;]*")
_NOT = re.compile(r"! *")
_OPEN = re.compile(rf"(?:(?P<weight>{_WEIGHT})(?P<percent> ?%)? *)?\(|\{{|\[ *(?P<tag>{NUMBER}) *\]")
_CLOSE = re.compile(rf"(?P<bracket>[)}}]){WEIGHT_AFTER}{BREAK}|\[/ *(?P<tag>{NUMBER}) *\]")
_CLOSERS = {"(": ")", "{": "}"}
# Each of these would otherwise read as something else: QQ:0,75 as no QQ and 75, 22,5% as 22 and 5%.
_RISING = "|".join(f"{digit}[{digit + 1}-9]" for digit in range(2, 9))
_DECIMAL_COMMA = re.compile(
    rf"[:@] *0+,[0-9]+{BREAK}|@ *[0-9]+,(?:{_RISING}){BREAK}|(?:% *- *|(?<![^ ,;!({{\]:@]))[0-9]+,[0-9]+ ?%"
    # These are unreadable anyway, but deserve the same advice: QQ@12,5 and QQ:1,00, [33,3] and 0,5(AA).
    rf"|[:@] *[0-9]+,(?:[0-9]|0[0-9]+){BREAK}|\[ *[0-9]+,[0-9]+ *\]|(?<![^ ,;({{])0,[0-9]+ *\("
)


class Vocabulary(NamedTuple):
    """How one game spells its hands."""

    item: str
    """A regular expression for one item without its weight, in text that has been through `plain`."""
    advice: str
    """What to say of a token that is no item."""
    near_misses: tuple[tuple[str, str], ...] = ()
    """Regular expressions for common mistakes, each with better advice."""


class Item(NamedTuple):
    text: str
    """Without its weight, and as `plain` gives it."""
    weight: float
    start: int
    end: int
    """Where the whole token stands, with its `!` or its weight."""


class Group(NamedTuple):
    entries: "tuple[Entry, ...]"
    weight: float


Entry: TypeAlias = Item | Group
Selector: TypeAlias = Callable[[Item], Indices | NDArray[np.bool_]]


def read_list(
    text: str, name: str, vocabulary: Vocabulary, span: slice = _WHOLE, *, continues: bool = False
) -> tuple[Entry, ...]:
    """The entries of a text, or of a span of it. `name` is the argument's, for errors.

    A text that `continues` another may begin with a `!`.
    """
    return _ListReader(text, name, vocabulary, span, continues).read()


def items_in(entries: Sequence[Entry]) -> Iterator[Item]:
    for entry in entries:
        if isinstance(entry, Item):
            yield entry
        else:
            yield from items_in(entry.entries)


def weigh(entries: Sequence[Entry], size: int, select: Selector) -> Weights:
    """A weight from 0 to 1 for each of `size` hands, given which of them an item selects."""
    return _named_weights(entries, size, select).clip(0.0)


def _named_weights(entries: Sequence[Entry], size: int, select: Selector) -> Weights:
    weights = np.full(size, LEFT_OUT)
    for entry in entries:
        if isinstance(entry, Item):
            weights[select(entry)] = entry.weight
        else:
            inside = _named_weights(entry.entries, size, select)
            named = inside >= 0
            weights[named] = LEFT_OUT if entry.weight == LEFT_OUT else entry.weight * inside[named]
    return weights


def weight_after(token: re.Match[str], text: str, name: str) -> float:
    """The weight in a match of `WEIGHT_AFTER`, or 1 where it has none."""
    if not token["mark"]:
        return 1.0
    return _weight(token["weight"], token["mark"] == "@" or bool(token["percent"]), token, text, name)


def _weight(number: str, in_percent: bool, token: re.Match[str], text: str, name: str) -> float:
    digits, _, exponent = number.partition("e")
    # Moving the exponent keeps 64.1% the same float as 0.641, which dividing would not.
    weight = float(f"{digits}e{int(exponent or 0) - 2 * in_percent}")
    if weight > LARGEST_ROUNDED_WEIGHT:
        reason = "a weight is at most 1 (100%); for half, end with :0.5 or @50"
        raise token_refusal(text, name, token.start(), token.end() - 1, reason)
    return min(weight, 1.0)


def refuse_a_decimal_comma(text: str, name: str) -> None:
    plain_text = plain(text, name)
    if comma := _DECIMAL_COMMA.search(plain_text):
        start = max(plain_text.rfind(mark, 0, comma.start()) for mark in " ,;") + 1
        reason = "write decimals with a point, as in 0.75, or put a space after the comma if it separates hands"
        raise token_refusal(text, name, start, comma.end(), reason)


@cache
def _item_pattern(item: str) -> re.Pattern[str]:
    return re.compile(rf"(?P<item>{item}){WEIGHT_AFTER}{BREAK}")


class _OpenGroup(NamedTuple):
    start: int
    closer: str
    weight: float | None
    """None where the weight may still follow the closing bracket."""
    entries: list[Entry]


class _ListReader:
    def __init__(self, text: str, name: str, vocabulary: Vocabulary, span: slice, continues: bool) -> None:
        self.text, self.name, self.vocabulary, self.continues = text, name, vocabulary, continues
        self.plain, self.start = plain(text, name)[: span.stop], span.start or 0
        self.item = _item_pattern(vocabulary.item)
        self.groups = [_OpenGroup(0, "", None, [])]

    def read(self) -> tuple[Entry, ...]:
        refuse_a_decimal_comma(self.text, self.name)
        position = self.start
        while (position := end_of(_GAP, self.plain, position)) < len(self.plain):
            position = self._read_token(position)
        *enclosing, last = self.groups
        if enclosing:
            raise self._refusal(last.start, last.start, f"this group is never closed with {last.closer}")
        return tuple(last.entries)

    def _refusal(self, start: int, end: int, reason: str) -> PokerError:
        return token_refusal(self.text, self.name, start, end, reason)

    def _read_token(self, start: int) -> int:
        """Read the token at `start`, and say where it ends."""
        if self.plain[start] == "!":
            return self._read_exclusion(start)
        if match := _OPEN.match(self.plain, start):
            tag = match["tag"]
            number, in_percent = tag or match["weight"], bool(tag or match["percent"])
            weight = _weight(number, in_percent, match, self.text, self.name) if number else None
            self._open(start, _tag_closer(tag) if tag else _CLOSERS[match[0][-1]], weight)
        elif match := self.item.match(self.plain, start):
            weight = weight_after(match, self.text, self.name)
            self.groups[-1].entries.append(Item(match["item"], weight, *match.span()))
        elif match := _CLOSE.match(self.plain, start):
            self._close(match)
        else:
            raise self._refusal(start, start, self._advice(start))
        return match.end()

    def _advice(self, start: int) -> str:
        for mistake, advice in self.vocabulary.near_misses:
            if re.compile(f"(?:{mistake}){BREAK}").match(self.plain, start):
                return advice
        return self.vocabulary.advice

    def _read_exclusion(self, start: int) -> int:
        if not (self.groups[-1].entries or (self.continues and len(self.groups) == 1)):
            reason = "! takes hands out of those before it; for all but these hands, put random first"
            raise self._refusal(start, start, reason)
        position = end_of(_NOT, self.plain, start)
        if closer := _CLOSERS.get(self.plain[position : position + 1]):
            self._open(start, closer, LEFT_OUT)
            return position + 1
        match = self.item.match(self.plain, position)
        if not match or match["mark"]:
            raise self._refusal(start, position, "! must be followed by hands without a weight")
        self.groups[-1].entries.append(Item(match["item"], LEFT_OUT, start, match.end()))
        return match.end()

    def _open(self, start: int, closer: str, weight: float | None) -> None:
        if len(self.groups) > DEEPEST_NESTING:
            raise PokerError(
                NUM, f"{self.name} nests groups more than {DEEPEST_NESTING} deep at character {start + 1}; use fewer."
            )
        self.groups.append(_OpenGroup(start, closer, weight, []))

    def _close(self, match: re.Match[str]) -> None:
        group, start = self.groups.pop(), match.start()
        if group.closer != (match["bracket"] or _tag_closer(match["tag"])):
            reason = "it doesn't close the last group opened; write 0.6(AA,AK), (AA,AK)@60 or [60]AA,AK[/60]"
            raise self._refusal(start, start, reason)
        if group.weight is not None and match["mark"]:
            raise self._refusal(start, start, "a group that begins with a weight or a ! can't end with a weight")
        weight = weight_after(match, self.text, self.name) if group.weight is None else group.weight
        self.groups[-1].entries.append(Group(tuple(group.entries), weight))


def _tag_closer(percent: str) -> str:
    return f"[/{float(percent):.15g}]"
