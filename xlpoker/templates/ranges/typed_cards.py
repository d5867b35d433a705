"""Reads typed cards in plain formulas, so that a sheet can name a bad card in its own words, in either edition."""

from xlpoker.cards.deck import DECK_SIZE, SUITS, card_text
from xlpoker.templates.ranges.scratch import Scratch

_MOST_CARDS = 7
_SPELLINGS = {
    **dict.fromkeys(" \xa0,;[]\ufe0e\ufe0f", ""),
    **dict(zip("♣♦♥♠♧♢♡♤", SUITS * 2, strict=True)),
    "10": "t",
}


def list_the_deck(scratch: Scratch) -> None:
    scratch.cell("The deck", f'" {card_text(range(DECK_SIZE), " ").lower()} "', "deck")


def bare(cell: str) -> str:
    """Two lower-case characters a card, and nothing between them."""
    text = f"LOWER({cell})"
    for typed, plain in _SPELLINGS.items():
        text = f'SUBSTITUTE({text},"{typed}","{plain}")'
    return f'IFERROR({text},"?")'


def is_cards(bare_text: str, count: int | str) -> str:
    """Whether a bare text is that many different cards, and nothing else."""
    tests = [f"LEN({bare_text})=2*{count}"]
    for start in range(1, 2 * (count if isinstance(count, int) else _MOST_CARDS), 2):
        card = f"MID({bare_text},{start},2)"
        is_new_card = f'AND(ISNUMBER(FIND(" "&{card}&" ",deck)),FIND({card},{bare_text})={start})'
        tests.append(f"IF(LEN({bare_text})<{start},TRUE,{is_new_card})")
    return f"AND({','.join(tests)})"
