"""Reads a list of holdings and hands, such as "top pair+, gutshot:0.5, AhKh", for RANGE_FILTER."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from xlpoker.cards.combos import Weights
from xlpoker.cards.deck import RANKS
from xlpoker.cards.holdings import (
    BOTH_DRAWS,
    DRAW_ROWS,
    MADE_ROWS,
    NUT_FLUSH,
    NUT_FLUSH_DRAW,
    NUTS,
    STRAIGHT_DRAWS,
    TOP_KICKER,
    TOP_SET,
    TOP_TWO_PAIR,
    WITH_KICKERS,
    Draw,
    Made,
    with_kicker,
)
from xlpoker.cards.notation.cards import plain
from xlpoker.cards.notation.hands import EVERY_HAND, NO_HAND
from xlpoker.cards.notation.lists import LEFT_OUT, WEIGHT_AFTER, refuse_a_decimal_comma, weight_after
from xlpoker.cards.notation.ranges import added_and_removed
from xlpoker.registry.errors import NUM, VALUE, PokerError, quote

MOST_HOLDINGS = 100


class Holdings(NamedTuple):
    names: frozenset[str]
    """As `holdings_of` gives them, or just `NUTS`. Any one will do."""
    weight: float
    """`LEFT_OUT` takes away from the terms before it."""


class Hands(NamedTuple):
    """Neighbouring entries that are range notation, read together as one range."""

    added: Weights
    removed: Weights
    """Above 0 for what a `!` takes from the terms before it."""


_GROUPS: dict[str, tuple[str, ...]] = {
    "straight draw": tuple(STRAIGHT_DRAWS),
    "pair": MADE_ROWS[MADE_ROWS.index(Made.OVERPAIR) : MADE_ROWS.index(Made.ACE_HIGH)],
    "three of a kind": (Made.SET, Made.TRIPS),
    "overcard": (Draw.TWO_OVERCARDS, Draw.ONE_OVERCARD),
    "all": MADE_ROWS,
}
_NICKNAMES = {
    "quads": Made.QUADS,
    "boat": Made.FULL_HOUSE,
    "top two": TOP_TWO_PAIR,
    "middle pair": Made.SECOND_PAIR,
    "air": Made.NOTHING,
    "tptk": with_kicker(Made.TOP_PAIR, TOP_KICKER),
    "nfd": NUT_FLUSH_DRAW,
    "combo draw": BOTH_DRAWS,
    "open-ended": Draw.OPEN_ENDED,
    "open-ender": Draw.OPEN_ENDED,
    "oesd": Draw.OPEN_ENDED,
    "gutshot straight draw": Draw.GUTSHOT,
    "backdoor flush": Draw.BACKDOOR_FLUSH,
    "backdoor straight": Draw.BACKDOOR_STRAIGHT,
}
_SYNONYMS = {"ace": "a", "king": "k", "queen": "q", "jack": "j", "ten": "t", "10": "t"}
_SYNONYMS |= {"two": "2", "three": "3", "four": "4", "the": "", "with": ""}
_PIECE = re.compile(r"[^,;\n\r]+")
_TERM = re.compile(rf"(?P<not>!)? *(?P<words>[a-z0-9][a-z0-9 -]*?)(?P<better> ?\+| or better)?{WEIGHT_AFTER}")
_LONGEST_TERM = 100
# Every holding has a letter that range notation has only in these words, or in a weight such as 1e-05.
_RANGE_WORDS = re.compile("|".join([*map(re.escape, EVERY_HAND), NO_HAND, "(?<=[0-9])e"]))
_OTHER_LETTER = re.compile("(?![akqjtxsocdh])[a-z]")


def _letters(words: str) -> str:
    """The same for the singular and the plural, for "ace" and "A", and with any spaces and hyphens."""
    singulars = (re.sub(r"(?<=sh)es$|s$", "", word) for word in re.split("[ -]", words.lower()))
    return "".join(_SYNONYMS.get(word, word) for word in singulars)


def _made_above(made: str) -> tuple[str, ...]:
    return MADE_ROWS[: MADE_ROWS.index(made)]


_ABOVE: dict[str, tuple[str, ...]] = {
    **{made: _made_above(made) for made in MADE_ROWS},
    NUTS: (),
    NUT_FLUSH: _made_above(Made.FLUSH),
    TOP_SET: _made_above(Made.SET),
    TOP_TWO_PAIR: _made_above(Made.TWO_PAIR),
    **{with_kicker(made, TOP_KICKER): _made_above(made) for made in WITH_KICKERS},
    **{
        with_kicker(made, kicker): (*_made_above(made), *(with_kicker(made, higher) for higher in RANKS[i + 1 :]))
        for made in WITH_KICKERS
        for i, kicker in enumerate(RANKS)
    },
}
"""What a + adds to each made hand."""
_KNOWN: dict[str, tuple[str, ...]] = {
    **{_letters(name): (name,) for name in (*_ABOVE, *DRAW_ROWS, NUT_FLUSH_DRAW)},
    **{_letters(name): (row,) for name, row in _NICKNAMES.items()},
    **{_letters(name): rows for name, rows in _GROUPS.items()},
}


@lru_cache(maxsize=64)
def parse_holdings(texts: tuple[str, ...], name: str) -> tuple[Holdings | Hands, ...]:
    """Several cells are one list. If it begins with a `!`, that takes from every hand."""
    terms = [
        term
        for i, text in enumerate(texts, 1)
        for term in _terms(text, f"{name} (entry {i})" if len(texts) > 1 else name)
    ]
    if not terms:
        raise PokerError(VALUE, f"{name} is {quote(' '.join(texts))}, but it must name a holding, such as top pair+.")
    begins_by_taking = next(filter(None, (plain(text, name).lstrip(" ,;") for text in texts))).startswith("!")
    return (Holdings(frozenset(MADE_ROWS), 1.0), *terms) if begins_by_taking else tuple(terms)


def _terms(text: str, name: str) -> Iterator[Holdings | Hands]:
    refuse_a_decimal_comma(text, name)
    plain_text, spans = plain(text, name), []
    for piece in _PIECE.finditer(text):
        spaced = plain_text[piece.start() : piece.end()]
        if spaced.strip():
            spans.append(slice(piece.end() - len(spaced.lstrip()), piece.start() + len(spaced.rstrip())))

    def in_words(span: slice) -> bool:
        return bool(_OTHER_LETTER.search(_RANGE_WORDS.sub("", plain_text[span])))

    if (count := sum(map(in_words, spans))) > MOST_HOLDINGS:
        raise PokerError(NUM, f"{name} names {count:,} holdings, but the most is {MOST_HOLDINGS}.")
    for are_holdings, neighbours in groupby(spans, in_words):
        group = list(neighbours)
        if are_holdings:
            yield from (_holdings(text, name, plain_text, span) for span in group)
        else:
            # The spaces keep each character's position, for errors.
            yield Hands(*added_and_removed(" " * group[0].start + text[group[0].start : group[-1].stop], name))


def _holdings(text: str, name: str, plain_text: str, span: slice) -> Holdings:
    def refusal(reason: str) -> PokerError:
        return PokerError(VALUE, f"{name} has {quote(text[span])} at character {span.start + 1}: {reason}.")

    match = _TERM.fullmatch(plain_text, span.start, span.stop) if span.stop - span.start <= _LONGEST_TERM else None
    if not match or not (names := _KNOWN.get(_letters(match["words"]))):
        finer = (NUTS, NUT_FLUSH, NUT_FLUSH_DRAW, TOP_SET, TOP_TWO_PAIR)
        known = ", ".join(map(str.lower, (*MADE_ROWS, *DRAW_ROWS, *_GROUPS, *finer)))
        raise refusal(
            "write holdings or hands with commas between, as in top pair Q kicker+, gutshot:0.5, AhKh. "
            f"The known holdings are {known}"
        )
    if match["words"].rstrip().endswith("-"):
        raise refusal("- means or below only after a hand, as in 44-; for top pair or worse, write !overpair+")
    if match["better"]:
        if names[-1] not in _ABOVE:
            raise refusal("+ means this made hand or better, and draws have no order, so list each draw")
        names += _ABOVE[names[-1]]
    if match["not"] and match["mark"]:
        raise refusal("! takes a holding away altogether, so it can't have a weight")
    return Holdings(frozenset(names), LEFT_OUT if match["not"] else weight_after(match, text, name))
