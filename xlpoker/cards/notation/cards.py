"""Reads single cards: AhKd, ah kd, [Ah, Kd], 10h and suit symbols."""

import re
import string
from functools import lru_cache

from xlpoker.cards.deck import RANKS, SUITS, card_text
from xlpoker.registry.errors import NUM, VALUE, PokerError, quote

LONGEST_TEXT = 100_000
"""Three times what a cell holds."""

RANK = r"(?:10|[2-9tjqka])"
SUIT = "(?:[cdhs]|[♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?)"  # A variation selector makes the symbol an emoji.
RANK_OF = {letter: rank for rank, letter in enumerate(RANKS.lower())} | {"10": RANKS.index("T")}
SUIT_OF = {mark: suit for marks in (SUITS, "♣♦♥♠", "♧♢♡♤") for suit, mark in enumerate(marks)}

_SPACES = "\t\n\v\f\r\x85\xa0\u1680\u2028\u2029\u202f\u205f\u2060\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200C))
)
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_PLAIN = str.maketrans(
    string.ascii_uppercase + _SPACES + _DASHES, string.ascii_lowercase + " " * len(_SPACES) + "-" * len(_DASHES)
)

_GAP = re.compile(r"[ ,;\[\]]*")
_CARD = re.compile(rf"({RANK}) *({SUIT}){_GAP.pattern}")
_WORD = re.compile(r"[^ ,;]*")


def plain(text: str, name: str) -> str:
    """Lower case, with one kind of space and of dash. Each character keeps its position."""
    if len(text) > LONGEST_TEXT:
        raise PokerError(NUM, f"{name} has {len(text):,} characters, but the most is {LONGEST_TEXT:,}.")
    return text.translate(_PLAIN)


def end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    """Where a match at `start` ends, or `start` if there is none."""
    match = pattern.match(text, start)
    return match.end() if match else start


def scan_cards(plain_text: str) -> tuple[list[int], int]:
    """The cards that a text begins with, and where they end."""
    cards = []
    position = end_of(_GAP, plain_text, 0)
    while match := _CARD.match(plain_text, position):
        cards.append(4 * RANK_OF[match[1]] + SUIT_OF[match[2][0]])
        position = match.end()
    return cards, position


def token_refusal(text: str, name: str, start: int, end: int, reason: str) -> PokerError:
    """An error that quotes the text from `start` to the first separator after `end`."""
    token = text[start : end_of(_WORD, plain(text, name), end)].strip()
    return PokerError(VALUE, f"{name} has {quote(token)} at character {start + 1}: {reason}.")


@lru_cache(maxsize=1024)
def parse_cards(text: str, name: str) -> tuple[int, ...]:
    """The cards in the order given. `name` is the argument's, for errors."""
    cards, end = scan_cards(plain(text, name))
    if end < len(text):
        reason = "a card is a rank (2 to 9, T, J, Q, K, A) and then a suit (c, d, h, s), as in Ks9h4h"
        raise token_refusal(text, name, end, end, reason)
    for i, card in enumerate(cards):
        if card in cards[:i]:
            raise PokerError(VALUE, f"{name} is {quote(text)}, which has {card_text([card])} twice; name it once.")
    return tuple(cards)
