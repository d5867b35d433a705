"""Ranks seven cards in formulas, where five of them are known and the other two can be anything.

A strength is a number that reads in pairs of digits: the kind of hand, then up to five ranks from 2 to 14 in the
order that they count. Kings and nines with an ace is 2 13 09 14 00 00, and the larger number wins.

A hand is the better of what its ranks make and what its cards of one suit make. Two more cards bring only 105
different pairs of ranks, counting "no card" as a rank, and only a suit that has three of the five known cards can
make a flush. So 105 rows are enough to rank all 1,326 pairs of cards, and each of those is a single MAX.

Ranks are counted in a text of 13 digits, aces first, so that FIND gives the highest rank that is held 4, 3 or 2 times.
"""

from enum import IntEnum

from xlpoker.templates.kit import Workings, styles
from xlpoker.templates.kit.typed_cards import DECK, RANKS, SUITS, card_at, rank_of


class HandKind(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


KIND_UNIT = 100**5

_NO_CARD = 1
_RANK_PAIRS = [(high, low) for high in range(_NO_CARD, 15) for low in range(_NO_CARD, high + 1)]
_TOP = 3
_CARDS_TOP = _TOP + len(_RANK_PAIRS) + 2
_COUNTS = '"' + "0" * len(RANKS) + '"'
_HEADERS = [
    *("Higher rank added", "Lower rank added", "As counts", "Count of each rank", "Ranks held", "Straight"),
    *("Largest group", "Its size", "Second group", "Ranks left", *(f"Kicker {n}" for n in range(1, 5))),
    *("Strength by ranks", "Suited ranks, if both are suited", "Straight flush"),
    *(*(f"Flush card {n}" for n in range(1, 6)), "Strength by suit"),
]
_BY_RANKS, _BY_SUIT = "O", "W"
_PHRASES = {
    HandKind.HIGH_CARD: '"High card, "&{0}&"-"&{1}&"-"&{2}&"-"&{3}&"-"&{4}',
    HandKind.PAIR: '"Pair of "&{many[0]}&", "&{1}&"-"&{2}&"-"&{3}&" kickers"',
    HandKind.TWO_PAIR: '"Two pair, "&{many[0]}&" and "&{many[1]}&", "&{2}&" kicker"',
    HandKind.THREE_OF_A_KIND: '"Three of a kind, "&{many[0]}&", "&{1}&"-"&{2}&" kickers"',
    HandKind.STRAIGHT: '"Straight, "&{0}&" high"',
    HandKind.FLUSH: '"Flush, "&{0}&"-"&{1}&"-"&{2}&"-"&{3}&"-"&{4}',
    HandKind.FULL_HOUSE: '"Full house, "&{many[0]}&" full of "&{many[1]}',
    HandKind.FOUR_OF_A_KIND: '"Four of a kind, "&{many[0]}&", "&{1}&" kicker"',
    HandKind.STRAIGHT_FLUSH: 'IF({0}="ace","Royal flush","Straight flush, "&{0}&" high")',
}
_WORDS = '"two","three","four","five","six","seven","eight","nine","ten","jack","queen","king","ace"'


class Ranking:
    """A hidden sheet with the strength of five known cards and any one or two more. A card is a place in `DECK`."""

    def __init__(self, workings: Workings, title: str, problem: str, five_cards: str) -> None:
        self._workings, self._title = workings, title
        about = "The strength of five known cards with two more ranks. Rank 1 is no card, and the larger strength wins."
        self._page = workings.book.hidden_page(title, _HEADERS, about)
        five = self._step("the five known cards", f'IF({problem}="",{five_cards},"")')
        cards = [card_at(five, i) for i in range(5)]
        suit = self._step("the suit that can make a flush", "&".join(_suit_if_three(five, suit) for suit in SUITS))
        digits = [f"10^({rank_of(card)}-2)" for card in cards]
        suited = [f"(RIGHT({card},1)={suit})" for card in cards]
        self._counts = self._step("counts of their ranks", f'IF({five}="",0,{"+".join(digits)})')
        suited_digits = "+".join(f"{test}*{digit}" for test, digit in zip(suited, digits, strict=True))
        self._suited_counts = self._step("counts in that suit", f'IF({five}="",0,{suited_digits})')
        self._suited_cards = self._step("cards in that suit", f'IF({five}="",0,{"+".join(suited)})')
        for row, ranks in enumerate(_RANK_PAIRS, _TOP):
            added = [rank for rank in ranks if rank != _NO_CARD]
            formulas = [*self._by_ranks(row), *self._by_suit(row, len(added))]
            self._page.sheet.append([*ranks, sum(10 ** (rank - 2) for rank in added), *(f"={f}" for f in formulas)])
        self._draw_cards(suit)

    def with_card(self, card: int) -> str:
        return self._page.reference(f"D{_CARDS_TOP + 1 + card}")

    def with_cards(self, high: int, low: int) -> str:
        """An expression for the strength with two more cards, of which the first is the later in the deck."""
        row = _TOP + _RANK_PAIRS.index((_rank(high), _rank(low)))
        ways = [self._page.reference(f"{_BY_RANKS}{row}"), self.with_card(high), self.with_card(low)]
        if DECK[high][1] == DECK[low][1]:
            is_suited = self._page.reference(f"C{_CARDS_TOP + 1 + high}")
            ways.append(f"{is_suited}*{self._page.reference(f'{_BY_SUIT}{row}')}")
        return f"MAX({','.join(ways)})"

    def with_typed(self, problem: str, text: str) -> str:
        """The cell that holds the strength with the none, one or two cards of a text."""
        names, ranks, suited, strengths = (self._column(column, _CARDS_TOP, len(DECK) + 1) for column in "ABCD")
        one, other = (
            self._step(f"row of added card {i + 1}", f'IF(OR({problem}<>"",{card}=""),1,MATCH({card},{names},0))')
            for i, card in enumerate(card_at(text, i) for i in range(2))
        )
        high, low = (f"INDEX({ranks},{extreme}({one},{other}))" for extreme in ("MAX", "MIN"))
        row = self._step("row of their ranks", f"{high}*({high}-1)/2+{low}")
        by_ranks, by_suit = (f"INDEX({self._column(c, _TOP, len(_RANK_PAIRS))},{row})" for c in (_BY_RANKS, _BY_SUIT))
        both_suited = f"INDEX({suited},{one})*INDEX({suited},{other})"
        ways = f"{by_ranks},INDEX({strengths},{one}),INDEX({strengths},{other}),{both_suited}*{by_suit}"
        return self._step("strength now", f"MAX({ways})")

    def in_words(self, strength: str) -> str:
        """An expression that names the hand as HAND_NAME does."""
        words = [
            self._step(f"rank {i + 1}", f"CHOOSE(MAX(1,MIN(13,MOD(INT({strength}/100^{4 - i}),100)-1)),{_WORDS})")
            for i in range(5)
        ]
        many = [f'{word}&IF({word}="six","es","s")' for word in words]
        phrases = ",".join(_PHRASES[kind].format(*words, many=many) for kind in HandKind)
        return f"CHOOSE(INT({strength}/{KIND_UNIT})+1,{phrases})"

    def _step(self, label: str, expression: str) -> str:
        return self._workings.cell(f"{self._title}: {label}", expression)

    def _column(self, column: str, top: int, rows: int) -> str:
        return self._page.reference(f"{column}{top}:{column}{top + rows - 1}")

    def _by_ranks(self, row: int) -> list[str]:
        """Columns D to O. Texts are padded, so that rows with five of a rank, which are never read, give no error."""
        counts, held, straight, group, size, second, left, *kickers = (f"{column}{row}" for column in "DEFGHIJKLMN")
        others = f'REPLACE({counts},15-{group},1,"0")'
        has_second = f"{second}>{_NO_CARD}"
        kinds = [
            (f"{size}=4", _strength(HandKind.FOUR_OF_A_KIND, group, kickers[0])),
            (f"AND({size}=3,{has_second})", _strength(HandKind.FULL_HOUSE, group, second)),
            (f"{straight}>0", _strength(HandKind.STRAIGHT, straight)),
            (f"{size}=3", _strength(HandKind.THREE_OF_A_KIND, group, *kickers[:2])),
            (has_second, _strength(HandKind.TWO_PAIR, group, second, kickers[0])),
            (f"{size}=2", _strength(HandKind.PAIR, group, *kickers[:3])),
        ]
        strength = _strength(HandKind.HIGH_CARD, group, *kickers)
        for condition, its_strength in reversed(kinds):
            strength = f"IF({condition},{its_strength},{strength})"
        return [
            f"TEXT({self._counts}+C{row},{_COUNTS})",
            f'SUBSTITUTE(SUBSTITUTE(SUBSTITUTE({counts},"2","1"),"3","1"),"4","1")',
            _straight(held),
            f'15-IFERROR(FIND("4",{counts}),IFERROR(FIND("3",{counts}),IFERROR(FIND("2",{counts}),FIND("1",{counts}&"1"))))',
            f'VALUE(MID({counts}&"0",15-{group},1))',
            f'IF({size}=4,{_NO_CARD},15-MIN(FIND("2",{others}&"2"),FIND("3",{others}&"3")))',
            f'REPLACE(REPLACE({held}&"00",15-{group},1,"0"),15-{second},1,"0")&"1111"',
            *_highest_ranks(left, kickers),
            strength,
        ]

    def _by_suit(self, row: int, cards_added: int) -> list[str]:
        """Columns P to W, for added cards that are of the flush's suit."""
        held, straight, *best = (f"{column}{row}" for column in "PQRSTUV")
        strength = f"IF({straight}>0,{_strength(HandKind.STRAIGHT_FLUSH, straight)},{_strength(HandKind.FLUSH, *best)})"
        formulas = [_straight(held), *_highest_ranks(f'{held}&"11111"', best), strength]
        return [
            f'IF({self._suited_cards}+{cards_added}<5,"",TEXT({self._suited_counts}+C{row},{_COUNTS}))',
            *(f'IF({held}="",0,{formula})' for formula in formulas),
        ]

    def _draw_cards(self, suit: str) -> None:
        headers = ["Card added", "Rank", "Of the flush's suit", "Strength with it"]
        self._page.put_row(f"A{_CARDS_TOP - 1}", headers, styles.HEADER)
        no_card = f"{_BY_SUIT}{_TOP}"
        self._page.sheet.append(["none", _NO_CARD, 0, f"=MAX({_BY_RANKS}{_TOP},{no_card})"])
        for card, name in enumerate(DECK):
            row, ranks_row = _CARDS_TOP + 1 + card, _TOP + _RANK_PAIRS.index((_rank(card), _NO_CARD))
            strength = f"=MAX({_BY_RANKS}{ranks_row},{no_card},C{row}*{_BY_SUIT}{ranks_row})"
            self._page.sheet.append([name, _rank(card), f"=IF(RIGHT(A{row},1)={suit},1,0)", strength])


def _rank(card: int) -> int:
    return 2 + RANKS.index(DECK[card][0])


def _suit_if_three(cards: str, suit: str) -> str:
    return f'IF(LEN({cards})-LEN(SUBSTITUTE({cards},"{suit}",""))>=3,"{suit}","")'


def _strength(kind: HandKind, *ranks: str) -> str:
    return "+".join([f"{kind.value}*100^5", *(f"{rank}*100^{4 - i}" for i, rank in enumerate(ranks))])


def _straight(held: str) -> str:
    """The top rank of the best straight, or 0. The ace is repeated below the two."""
    return f'IFERROR(15-FIND("11111",{held}&LEFT({held},1)),0)'


def _highest_ranks(held: str, cells: list[str]) -> list[str]:
    """The formulas for `cells`, each of which finds the next rank below the one before it."""
    return [f'15-FIND("1",{held})', *(f'15-FIND("1",{held},16-{above})' for above in cells[:-1])]
