"""Reads typed cards in formulas, in every spelling that the functions take.

Each text is brought to one form, two lower-case characters a card, as in "ahkd". No rank is also a suit, so FIND
can tell whether such a text holds a card.
"""

from collections.abc import Sequence
from typing import NamedTuple

from xlpoker.cards import deck
from xlpoker.formulas.text import literal
from xlpoker.templates.kit.problems import Check
from xlpoker.templates.kit.workings import Workings

RANKS = deck.RANKS.lower()
SUITS = deck.SUITS
DECK = [rank + suit for rank in RANKS for suit in SUITS]

_LONGEST_BOARD = 5
_MOST_CARDS = 7
_WIDE_SPACES = "".join(map(chr, range(0x2000, 0x200C)))
_OTHER_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
_EMOJI_MARKS = "\ufe0e\ufe0f"
SPACES = [
    *map(literal, " " + _WIDE_SPACES + _OTHER_SPACES),
    # Calc gives a tab as character 1 in a cell of several lines.
    *(f"CHAR({code})" for code in (1, *range(9, 14))),
]
"""An expression for each character that the functions read as a space."""
_SPELLINGS = {
    '"10"': "t",
    **dict(zip(map(literal, "♣♦♥♠♧♢♡♤"), SUITS * 2, strict=True)),
    **dict.fromkeys([*map(literal, ",;[]" + _EMOJI_MARKS), *SPACES], ""),
}


class CardInput(NamedTuple):
    name: str
    label: str
    noun: str
    """What a sentence calls it."""
    example: str
    wanted: str
    fewest: int = 2
    most: int = 2


class TypedCards(NamedTuple):
    asked: CardInput
    text: str
    """The cell that holds the cards in their one form."""
    checks: list[Check]


def bare(cell: str) -> str:
    """The one form of what a cell holds. It nests 46 functions, of the 64 that Excel allows: give it a cell."""
    text = f"LOWER({cell})"
    for typed, plain in _SPELLINGS.items():
        text = f'SUBSTITUTE({text},{typed},"{plain}")'
    return f'IFERROR({text},"?")'


def is_cards(text: str, count: int | str) -> str:
    """Whether a bare text is that many different cards, up to seven, and nothing else."""
    tests = [f"LEN({text})=2*{count}"]
    for i in range(count if isinstance(count, int) else _MOST_CARDS):
        card = card_at(text, i)
        tests.append(f"IF(LEN({text})<={2 * i},TRUE,AND({_is_card(card)},FIND({card},{text})={2 * i + 1}))")
    return f"AND({','.join(tests)})"


def read_cards(workings: Workings, asked: CardInput) -> TypedCards:
    """For an input of up to five cards, whose checks say just what is wrong with it."""
    text = workings.cell(f"{asked.name}, as bare cards", bare(asked.name))
    return TypedCards(asked, text, _checks(workings, asked, text))


def _checks(workings: Workings, asked: CardInput, text: str) -> list[Check]:
    wrong = [
        workings.cell(f"{asked.name}: card {i + 1}, if misspelt", f'IF({_is_card(card)},"",{card})')
        for i, card in enumerate(card_at(text, i) for i in range(_LONGEST_BOARD + 1))
    ]
    misspelt = workings.cell(f"{asked.name}: the first misspelt card", f"LEFT({'&'.join(wrong)},2)")
    subject = asked.noun.capitalize()
    count = f'IF(LEN({text})>{2 * _LONGEST_BOARD},"more than {_LONGEST_BOARD} cards",LEN({text})/2&" card"'
    count += f'&IF(LEN({text})>2,"s",""))'
    advice = f"Type each rank with its suit, as in {asked.example}."
    return [
        (f'{text}=""', f"Type {asked.noun}: {asked.wanted}."),
        (f'{misspelt}<>""', f'="{subject} has “"&{as_written(misspelt)}&"”, which is not a card. {advice}"'),
        (
            f"OR(LEN({text})<{2 * asked.fewest},LEN({text})>{2 * asked.most})",
            f'="{subject} has "&{count}&". Type {asked.wanted}."',
        ),
    ]


def check_all(workings: Workings, inputs: Sequence[TypedCards]) -> list[Check]:
    """Each input's own checks, and then that no card repeats. All but the last must be two-card hands."""
    name = inputs[0].asked.name
    cards = workings.cell(f"{name} and the other cards", "&".join(typed.text for typed in inputs))
    repeats = [
        f"IF(AND(LEN({cards})>{2 * i + 2},ISNUMBER(FIND({card_at(cards, i)},{cards},{2 * i + 3}))),"
        f'{card_at(cards, i)},"")'
        for i in range(sum(typed.asked.most for typed in inputs) - 1)
    ]
    repeated = workings.cell("The first repeated card", f"LEFT({'&'.join(repeats)},2)")
    first = f"FIND({repeated},{cards})"
    nouns = ",".join(literal(typed.asked.noun) for typed in inputs)
    one, other = (
        workings.cell(label, f'IF({repeated}="","",CHOOSE(MIN({len(inputs)},INT(({position}+3)/4)),{nouns}))')
        for label, position in (
            ("Where it is first", first),
            ("Where it is next", f"FIND({repeated},{cards},{first}+1)"),
        )
    )
    where = f'IF({one}={other},{one}&" twice","both "&{one}&" and "&{other})'
    twice = f'{repeated}<>""', f'={as_written(repeated)}&" is in "&{where}&". A deck has only one."'
    return [*(check for typed in inputs for check in typed.checks), twice]


def card_at(text: str, index: int) -> str:
    return f"MID({text},{2 * index + 1},2)"


def rank_of(card: str) -> str:
    """From 2 to 14."""
    return f'FIND(LEFT({card},1),"{RANKS}")+1'


def is_rank(character: str) -> str:
    return f'AND({character}<>"",ISNUMBER(FIND({character},"{RANKS}")))'


def holds(text: str, card: str) -> str:
    return f"ISNUMBER(FIND({card},{text}))"


def as_written(card: str) -> str:
    """With its rank in upper case again."""
    return f"UPPER(LEFT({card},1))&MID({card},2,1)"


def _is_card(piece: str) -> str:
    return (
        f"AND(LEN({piece})=2,{holds(literal(RANKS), f'LEFT({piece},1)')},{holds(literal(SUITS), f'RIGHT({piece},1)')})"
    )
