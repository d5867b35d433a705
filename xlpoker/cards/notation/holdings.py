"""Reads a list of holdings, such as "top pair+, flush draw, gutshot:0.5", for RANGE_FILTER."""

import re
from functools import lru_cache
from typing import NamedTuple

from xlpoker.cards.holdings import BOTH_DRAWS, DRAW_ROWS, MADE_ROWS, STRAIGHT_DRAWS, Draw, Made
from xlpoker.cards.notation.cards import plain
from xlpoker.cards.notation.lists import LEFT_OUT, WEIGHT_AFTER, refuse_a_decimal_comma, weight_after
from xlpoker.registry.errors import VALUE, PokerError, quote


class Term(NamedTuple):
    holdings: frozenset[str]
    """Rows of the breakdown, any of which will do."""
    weight: float
    """`LEFT_OUT` takes away from the terms before it."""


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
    "middle pair": Made.SECOND_PAIR,
    "air": Made.NOTHING,
    "combo draw": BOTH_DRAWS,
    "open-ended": Draw.OPEN_ENDED,
    "open-ender": Draw.OPEN_ENDED,
    "oesd": Draw.OPEN_ENDED,
    "gutshot straight draw": Draw.GUTSHOT,
    "backdoor flush": Draw.BACKDOOR_FLUSH,
    "backdoor straight": Draw.BACKDOOR_STRAIGHT,
}
_PIECE = re.compile(r"[^,;\n\r]+")
_TERM = re.compile(rf"(?P<not>!)? *(?P<words>[a-z][a-z -]*?)(?P<better> ?\+| or better)?{WEIGHT_AFTER}")


def _letters(words: str) -> str:
    """The same for the singular and the plural, and with any spaces and hyphens."""
    return "".join(re.sub(r"(?<=sh)es$|s$", "", word) for word in re.split("[ -]", words.lower()))


_KNOWN: dict[str, tuple[str, ...]] = {
    **{_letters(row): (row,) for row in MADE_ROWS + DRAW_ROWS},
    **{_letters(name): (row,) for name, row in _NICKNAMES.items()},
    **{_letters(name): rows for name, rows in _GROUPS.items()},
}
_LONGEST_TERM = 100


@lru_cache(maxsize=256)
def parse_holdings(texts: tuple[str, ...], name: str) -> tuple[Term, ...]:
    """Several cells are one list. Exclusions with nothing before them take from all that follows, or from any hand."""
    terms = [
        term
        for i, text in enumerate(texts, 1)
        for term in _terms(text, f"{name} (entry {i})" if len(texts) > 1 else name)
    ]
    if not terms:
        raise PokerError(VALUE, f"{name} is {quote(' '.join(texts))}, but it must name a holding, such as top pair+.")
    first_kept = next((i for i, term in enumerate(terms) if term.weight != LEFT_OUT), len(terms))
    return (*(terms[first_kept:] or [Term(frozenset(MADE_ROWS), 1.0)]), *terms[:first_kept])


def _terms(text: str, name: str) -> list[Term]:
    refuse_a_decimal_comma(text, name)
    plain_text, terms = plain(text, name), []
    for piece in _PIECE.finditer(text):
        spaced = plain_text[piece.start() : piece.end()]
        start, end = piece.end() - len(spaced.lstrip()), piece.start() + len(spaced.rstrip())
        if start < end:
            terms.append(_term(text, name, plain_text, start, end))
    return terms


def _term(text: str, name: str, plain_text: str, start: int, end: int) -> Term:
    def refusal(reason: str) -> PokerError:
        return PokerError(VALUE, f"{name} has {quote(text[start:end])} at character {start + 1}: {reason}.")

    match = _TERM.fullmatch(plain_text, start, end) if end - start <= _LONGEST_TERM else None
    if not match or not (holdings := _KNOWN.get(_letters(match["words"]))):
        known = ", ".join(map(str.lower, (*MADE_ROWS, *DRAW_ROWS, *_GROUPS)))
        raise refusal(f"write holdings with commas between, as in top pair+, gutshot:0.5. The known ones are {known}")
    if match["better"]:
        if holdings[0] not in MADE_ROWS:
            raise refusal("+ means this made hand or better, and draws have no order, so list each draw")
        holdings = MADE_ROWS[: MADE_ROWS.index(holdings[-1]) + 1]
    if match["not"] and match["mark"]:
        raise refusal("! takes a holding away altogether, so it can't have a weight")
    return Term(frozenset(holdings), LEFT_OUT if match["not"] else weight_after(match, text, name))
