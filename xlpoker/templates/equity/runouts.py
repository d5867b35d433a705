"""The hidden sheet that plays out every turn and river for two known hands."""

from openpyxl.utils import get_column_letter

from xlpoker.templates.equity.ranking import Ranking
from xlpoker.templates.kit import Workings
from xlpoker.templates.kit.typed_cards import DECK, as_written, holds

WIN, SPLIT, LOSE = 1, 0, -1

_TOP = 3
_BOTTOM = _TOP + len(DECK) - 1
_HEADERS = ["Card", "Role", "Equity after it", "Lead after it", "Wins so far", "Splits so far", "Losses so far"]
_FIRST_RESULT = len(_HEADERS) + 1
_LISTS = {WIN: "E", SPLIT: "F", LOSE: "G"}
_ABOUT = (
    "A row and a column for each card. Where they meet, 1 is a win with those two as turn and river, 0 a split and "
    "-1 a loss. A card's role is 0 if it is in a hand or the flop, 2 if it is the turn or river, and otherwise 1."
)


class RunoutSheet:
    """A pair of cards can be the turn and river if the product of their roles is 1, 2 or 4, by street."""

    def __init__(self, workings: Workings, problem: str, hands: tuple[str, str], board: str) -> None:
        self._page = workings.book.hidden_page("Runouts", [*_HEADERS, *DECK[:-1]], _ABOUT)
        flop = f"LEFT({board},6)"
        self.hero = Ranking(workings, "Hero", problem, f"{hands[0]}&{flop}")
        self.villain = Ranking(workings, "Villain", problem, f"{hands[1]}&{flop}")
        self.after_flop = workings.cell("The turn and river", f"MID({board},7,4)")
        self._board, self._problem = board, problem
        self._gone = workings.cell("The hands and the flop", f"{hands[0]}&{hands[1]}&{flop}")
        self._product = workings.cell("The product of roles", f'IF({problem}="",2^(LEN({self.after_flop})/2),-1)')
        for card in range(len(DECK)):
            self._page.sheet.append([*self._about_card(card), *(self._result(card, low) for low in range(card))])
        self._results = self._page.reference(f"{_letter(0)}{_TOP}:{_letter(len(DECK) - 2)}{_BOTTOM}")

    @property
    def count(self) -> str:
        return f"COUNT({self._results})"

    def count_of(self, result: int) -> str:
        return f"COUNTIF({self._results},{result})"

    def equity_after(self, card: str) -> str:
        """It is "" for a card that can't come next."""
        return self._page.reference(f"C{_TOP + DECK.index(card)}")

    @property
    def next_cards(self) -> str:
        return f"COUNT({self._column('D')})"

    def next_cards_with(self, lead: int) -> str:
        """How many next cards leave the hero ahead, level or behind."""
        return f"COUNTIF({self._column('D')},{lead})"

    def list_of(self, lead: int) -> str:
        return self._page.reference(f"{_LISTS[lead]}{_BOTTOM}")

    @property
    def one_card_equity(self) -> str:
        """For a hero who gives up after any next card that leaves them behind."""
        return f'SUMIF({self._column("D")},">={SPLIT}",{self._column("C")})/{self.next_cards}'

    def _column(self, column: str) -> str:
        return self._page.reference(f"{column}{_TOP}:{column}{_BOTTOM}")

    def _about_card(self, card: int) -> list[str]:
        row = _TOP + card
        name, role, equity, lead = (f"{column}{row}" for column in "ABCD")
        across = f"{_letter(0)}{row}:{_letter(card - 1)}{row}"
        down = f"{_letter(card)}{row + 1}:{_letter(card)}{_BOTTOM}"
        results = ",".join([across] * (card > 0) + [down] * (row < _BOTTOM))
        can_come = f'AND({self._problem}="",{role}=1,LEN({self._board})<10)'
        on_turn = f"SIGN({self.hero.with_card(card)}-{self.villain.with_card(card)})"
        lists = [
            f'=TRIM(IF({lead}="","",IF({lead}={result},{as_written(name)},""))&" "'
            + (f"&{column}{row - 1})" if card else ")")
            for result, column in _LISTS.items()
        ]
        return [
            DECK[card],
            f"=IF({holds(self._gone, name)},0,IF({holds(self.after_flop, name)},2,1))",
            f'=IF({can_come},(1+SUM({results})/COUNT({results}))/2,"")',
            f'=IF({equity}="","",IF({self.after_flop}="",{on_turn},2*{equity}-1))',
            *lists,
        ]

    def _result(self, high: int, low: int) -> str:
        result = f"SIGN({self.hero.with_cards(high, low)}-{self.villain.with_cards(high, low)})"
        return f'=IF($B{_TOP + high}*$B${_TOP + low}={self._product},{result},"")'


def _letter(card: int) -> str:
    return get_column_letter(_FIRST_RESULT + card)
