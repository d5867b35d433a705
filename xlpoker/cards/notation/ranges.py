"""Reads a whole range: its items, their weights, groups and exclusions. Every token is read, or the range refused."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xlpoker.cards.combos import LOW_CARD, Weights
from xlpoker.cards.deck import COMBO_COUNT, card_text
from xlpoker.cards.game import HOLDEM, Game
from xlpoker.cards.notation.cards import LONGEST_TEXT, RANK, SUIT, end_of, plain, scan_cards, token_refusal
from xlpoker.cards.notation.hands import ITEM, NUMBER, Combos, UnreadableError, combos_of
from xlpoker.registry.errors import NUM, VALUE, PokerError, quote

DEEPEST_NESTING = 20
LARGEST_ROUNDED_WEIGHT = 1.01
_LEFT_OUT = -1.0
"""Unlike a weight of 0, this leaves alone what the range held before the group."""

_WEIGHT = rf"{NUMBER}(?:e[+-]?[0-9]{{1,3}})?"
_BREAK = r"(?=[ ,;!)\[]|\Z)"
_GAP = re.compile(r"[ ,;]*")
_NOT = re.compile(r"! *")
_ITEM = re.compile(rf"(?P<item>{ITEM})(?: *(?P<mark>[:@]) *(?P<weight>{_WEIGHT})(?P<percent>%?))?{_BREAK}")
_OPEN = re.compile(rf"(?P<weight>{_WEIGHT})(?P<percent> ?%)? *\(|\[ *(?P<tag>{NUMBER}) *\]")
_CLOSE = re.compile(rf"\){_BREAK}|\[/ *(?P<tag>{NUMBER}) *\]")
# Each of these would otherwise read as something else: QQ:0,75 as no QQ and 75, 22,5% as 22 and 5%.
_RISING = "|".join(f"{digit}[{digit + 1}-9]" for digit in range(2, 9))
_DECIMAL_COMMA = re.compile(
    rf"[:@] *0+,[0-9]+{_BREAK}|@ *[0-9]+,(?:{_RISING}){_BREAK}|(?:% *- *|(?<![^ ,;!(\]:@]))[0-9]+,[0-9]+ ?%"
    # These are unreadable anyway, but deserve the same advice: QQ@12,5 and QQ:1,00, [33,3] and 0,5(AA).
    rf"|[:@] *[0-9]+,(?:[0-9]|0[0-9]+){_BREAK}|\[ *[0-9]+,[0-9]+ *\]|(?<![^ ,;(])0,[0-9]+ *\("
)
_SHARE_AFTER_A_SPACE = re.compile(rf" +(?P<share>{NUMBER} ?%)(?! *[-(:@]){_BREAK}")
_LONE_CARD = re.compile(rf"{RANK}{SUIT}{_BREAK}")


class _Group(NamedTuple):
    start: int
    weight: float
    """`_LEFT_OUT` for !(…)."""
    tag: float | None
    """The 64 of [64]…[/64], or None for round brackets."""
    weights: Weights


def parse_range(text: str, name: str, game: Game = HOLDEM) -> Weights:
    """A weight from 0 to 1 for each combination, in a read-only array. `name` is the argument's, for errors."""
    result = _parsed(text, name, game)
    if isinstance(result, PokerError):
        raise PokerError(result.code, result.message)
    return result


@lru_cache(maxsize=512)
def _parsed(text: str, name: str, game: Game) -> Weights | PokerError:
    """Refusals are remembered too, or every cell of an array would read a long range up to its typo."""
    try:
        weights = _Reader(text, name, game, np.full(COMBO_COUNT, _LEFT_OUT)).read()
    except PokerError as error:
        return PokerError(error.code, error.message)  # Without the traceback, which holds the reader.
    weights.flags.writeable = False
    return weights


def join_ranges(texts: Sequence[str], name: str) -> Weights:
    """Several cells as one range. As within a cell, a later weight replaces an earlier one."""
    if (length := sum(map(len, texts))) > LONGEST_TEXT:
        raise PokerError(NUM, f"{name} has {length:,} characters in all, but the most is {LONGEST_TEXT:,}.")
    weights = np.full(COMBO_COUNT, _LEFT_OUT)
    for i, text in enumerate(texts):
        _Reader(text, f"{name} (range {i + 1})" if len(texts) > 1 else name, HOLDEM, weights).read()
    return weights.clip(0.0)


class _Reader:
    def __init__(self, text: str, name: str, game: Game, weights: Weights) -> None:
        self.text, self.name, self.game = text, name, game
        self.plain = plain(text, name)
        self.groups = [_Group(0, 1.0, None, weights)]

    def read(self) -> Weights:
        if hand := self._lone_hand():
            self._assign(self._combos(hand, 0, len(self.text)), 1.0)
        else:
            self._read_tokens()
        return self.groups[0].weights.clip(0.0)

    def _refusal(self, start: int, end: int, reason: str) -> PokerError:
        return token_refusal(self.text, self.name, start, end, reason)

    def _lone_hand(self) -> str | None:
        """The hand, where the whole text is two cards however spaced."""
        cards, end = scan_cards(self.plain)
        if end < len(self.plain):
            return None
        if not cards:
            raise PokerError(VALUE, f"{self.name} is {quote(self.text)}, but it must be a hand or a range.")
        if len(cards) == 4 and "," not in self.plain:
            raise PokerError(
                VALUE,
                f"{self.name} is {quote(self.text)}, which may be an Omaha hand. For Omaha give the game as "
                f'"omaha"; for two hold\'em hands use a comma: {card_text(cards[:2])},{card_text(cards[2:])}.',
            )
        return card_text(cards).lower() if len(cards) == 2 else None

    def _read_tokens(self) -> None:
        if comma := _DECIMAL_COMMA.search(self.plain):
            start = max(self.plain.rfind(mark, 0, comma.start()) for mark in " ,;") + 1
            reason = "write decimals with a point, as in QQ:0.75, or put a space after the comma if it separates hands"
            raise self._refusal(start, comma.end(), reason)
        position = 0
        while (position := end_of(_GAP, self.plain, position)) < len(self.plain):
            position = self._read_token(position)
        if len(self.groups) > 1:
            group = self.groups[-1]
            closer = ")" if group.tag is None else f"[/{group.tag:g}]"
            raise self._refusal(group.start, group.start, f"this group is never closed with {closer}")

    def _read_token(self, start: int) -> int:
        """Read the token at `start`, and say where it ends."""
        if self.plain[start] == "!":
            return self._read_exclusion(start)
        if match := _OPEN.match(self.plain, start):
            tag = match["tag"]
            weight = self._weight(tag or match["weight"], bool(tag or match["percent"]), match)
            self._open(start, weight, float(tag) if tag else None)
        elif match := _ITEM.match(self.plain, start):
            in_percent = match["mark"] == "@" or bool(match["percent"])
            weight = self._weight(match["weight"], in_percent, match) if match["mark"] else 1.0
            combos = self._combos(match["item"], *match.span())
            self._refuse_a_weight_without_its_colon(match, combos)
            self._assign(combos, weight)
        elif match := _CLOSE.match(self.plain, start):
            self._close(match)
        elif _LONE_CARD.match(self.plain, start):
            raise self._refusal(start, start, "a hand has two cards, as in AhKh; for any hand with an ace write Ax")
        else:
            raise self._refusal(start, start, "write hands as in AhKh, AKs, QQ+, 99-22, Axs, 15% or AA:0.5")
        return match.end()

    def _refuse_a_weight_without_its_colon(self, item: re.Match[str], combos: Combos) -> None:
        """In "AKs 50%" the top half of all hands would swallow AKs, so that can't be what was meant."""
        after = _SHARE_AFTER_A_SPACE.match(self.plain, item.end())
        if not after or item["mark"] or len(self.text[item.start() : after.end()].splitlines()) > 1:
            return
        if len(combos) and np.isin(combos, self._combos(after["share"], *after.span("share"))).all():
            reason = "for a weight use a colon, as in AKs:50%; to add the top share of all hands, put a comma before it"
            raise self._refusal(item.start(), after.end(), reason)

    def _read_exclusion(self, start: int) -> int:
        if self.groups[-1].weights.max() < 0:
            raise self._refusal(start, start, "! takes hands out of those before it, as in 22+, !55 or random, !55")
        position = end_of(_NOT, self.plain, start)
        if self.plain.startswith("(", position):
            self._open(start, _LEFT_OUT, None)
            return position + 1
        match = _ITEM.match(self.plain, position)
        if not match or match["mark"]:
            raise self._refusal(start, position, "! must be followed by hands without a weight, as in 22+, !55")
        self._assign(self._combos(match["item"], start, match.end()), _LEFT_OUT)
        return match.end()

    def _combos(self, item: str, start: int, end: int) -> Combos:
        try:
            combos = combos_of(item, self.game)
        except UnreadableError as error:
            raise self._refusal(start, end, str(error)) from None
        if self.game.deck.lowest_card and len(combos):
            combos = combos[LOW_CARD[combos] >= self.game.deck.lowest_card]
            if not len(combos):
                raise self._refusal(start, end, "a short deck has no cards below a 6")
        return combos

    def _weight(self, number: str, in_percent: bool, token: re.Match[str]) -> float:
        digits, _, exponent = number.partition("e")
        # Moving the exponent keeps 64.1% the same float as 0.641, which dividing would not.
        weight = float(f"{digits}e{int(exponent or 0) - 2 * in_percent}")
        if weight > LARGEST_ROUNDED_WEIGHT:
            reason = "a weight is at most 1 (100%); half is QQ:0.5, QQ@50 or 50%(QQ)"
            raise self._refusal(token.start(), token.end() - 1, reason)
        return min(weight, 1.0)

    def _assign(self, combos: Combos, weight: float) -> None:
        self.groups[-1].weights[combos] = weight

    def _open(self, start: int, weight: float, tag: float | None) -> None:
        if len(self.groups) > DEEPEST_NESTING:
            raise PokerError(
                NUM, f"{self.name} nests groups more than {DEEPEST_NESTING} deep at character {start + 1}; use fewer."
            )
        self.groups.append(_Group(start, weight, tag, np.full(COMBO_COUNT, _LEFT_OUT)))

    def _close(self, match: re.Match[str]) -> None:
        group = self.groups.pop()
        if not self.groups or group.tag != (float(match["tag"]) if match["tag"] else None):
            reason = "it doesn't close the last group opened; write 0.6(AA,AK) or [60]AA,AK[/60]"
            raise self._refusal(match.start(), match.start(), reason)
        named = np.flatnonzero(group.weights >= 0)
        self.groups[-1].weights[named] = _LEFT_OUT if group.weight == _LEFT_OUT else group.weight * group.weights[named]
