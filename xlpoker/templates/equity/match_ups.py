"""The hidden sheets behind Before the flop: every starting hand against every other, weighed by a range.

A range here treats the suits alike, so each combination of a starting hand does equally well against it, and a
169×169 table of whole numbers is exact.
"""

import numpy as np
from numpy.typing import NDArray
from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import CLASS_COUNT, CLASS_NAMES, CLASS_OF, CLASS_SIZES
from xlpoker.cards.deck import RANKS
from xlpoker.cards.equity import preflop
from xlpoker.templates.equity.range_input import RangeInput
from xlpoker.templates.equity.typed_hand import TypedHand
from xlpoker.templates.kit import Workings
from xlpoker.templates.kit.hand_grid import hand_label

_TOP = 3
_BOTTOM = _TOP + CLASS_COUNT - 1
_WEIGHTS_ROW = _BOTTOM + 1
_NAMES = [hand_label(name) for name in CLASS_NAMES]
_HEADERS = [
    *("Hand", "Higher rank", "Lower rank", "Kind", "Combinations", "Their weight", "Their combinations"),
    *("Theirs left by this hand", "Wins", "Losses", "Typed hand", "Your weight", "Your combinations"),
]
_ABOUT_HANDS = (
    "One combination of each starting hand against their range on Before the flop. "
    "Wins and losses are in combinations of that range."
)
_ABOUT_TABLE = (
    f"Of {preflop.BOARDS:,} boards, those on which one combination of the row's hand wins, "
    "added up over the column's combinations. Precomputed."
)


def boards_won() -> NDArray[np.int64]:
    """[hero's starting hand, villain's starting hand]"""
    won = np.zeros((CLASS_COUNT, CLASS_COUNT), np.int64)
    for combo, wins in zip(preflop.LISTED_COMBOS, preflop.stored_table()[0], strict=True):
        np.add.at(won[CLASS_OF[combo]], CLASS_OF, wins)
    return won


class MatchUps:
    def __init__(self, workings: Workings, theirs: RangeInput, yours: RangeInput, typed: TypedHand) -> None:
        self._page = workings.book.hidden_page("Starting hands", _HEADERS, _ABOUT_HANDS)
        table = workings.book.hidden_page("Match-ups", ["Hand", *_NAMES], _ABOUT_TABLE)
        for name, wins in zip(_NAMES, boards_won().tolist(), strict=True):
            table.sheet.append([name, *wins])
        table.sheet.append(["Their weight", *(f"={self._cell('F', hand)}" for hand in range(CLASS_COUNT))])
        last = get_column_letter(CLASS_COUNT + 1)
        self.their_total = workings.cell("Their combinations before the flop", f"SUM({self._column('G')})")
        self.your_total = f"SUM({self._column('M')})"
        self.names, self.their_weights, self.your_weights = map(self._column, "AFL")
        self.hand_results, self.range_results = (self._results(self._column(column)) for column in "KM")
        with_card = {rank: workings.cell(f"Of those, with any one {rank}", self._holding(rank)) for rank in RANKS}
        for hand, (name, formula) in enumerate(zip(CLASS_NAMES, _NAMES, strict=True)):
            row, letter = _TOP + hand, get_column_letter(hand + 2)
            across, weights = (table.reference(f"B{each}:{last}{each}") for each in (row, _WEIGHTS_ROW))
            down = table.reference(f"{letter}{_TOP}:{letter}{_BOTTOM}")
            formulas = [
                theirs.weight(hand),
                f"E{row}*F{row}",
                # The hand's own combination holds both cards, and so is taken off twice.
                f"{self.their_total}-{with_card[name[0]]}-{with_card[name[1]]}+F{row}",
                f"SUMPRODUCT({across},{weights})/{preflop.BOARDS}",
                f"SUMPRODUCT({down},{self._column('G')})/E{row}/{preflop.BOARDS}",
                typed.combinations(*(f"{column}{row}" for column in "BCDE")),
                yours.weight(hand),
                f"E{row}*L{row}",
            ]
            facts = [2 + RANKS.index(name[0]), 2 + RANKS.index(name[1]), name[2:] or "pair", int(CLASS_SIZES[hand])]
            self._page.sheet.append([formula, *facts, *(f"={each}" for each in formulas)])

    def _column(self, column: str) -> str:
        return self._page.reference(f"{column}{_TOP}:{column}{_BOTTOM}")

    def equity_of(self, hand: int) -> str:
        left, wins, losses = (self._cell(column, hand) for column in "HIJ")
        return f"(1+({wins}-{losses})/{left})/2"

    def _results(self, hero: str) -> tuple[str, str, str]:
        """The chances to win and to lose, and their combinations left, for a column of the hero's combinations."""
        deals, wins, losses = (f"SUMPRODUCT({hero},{self._column(column)})" for column in "HIJ")
        return f"{wins}/{deals}", f"{losses}/{deals}", f"{deals}/SUM({hero})"

    def _cell(self, column: str, hand: int) -> str:
        return self._page.reference(f"{column}{_TOP + hand}")

    def _holding(self, rank: str) -> str:
        """A quarter of the cards of this rank in their combinations are any one card."""
        number = 2 + RANKS.index(rank)
        return f"SUMPRODUCT({self._column('G')}*(({self._column('B')}={number})+({self._column('C')}={number})))/4"
