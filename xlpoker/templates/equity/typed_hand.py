"""The hand on Before the flop, which is two cards such as AhKh, or a starting hand such as AKs, AKo, AK or QQ."""

from xlpoker.templates.equity.layout import ask_cards
from xlpoker.templates.kit import Page, Workings
from xlpoker.templates.kit.typed_cards import CardInput, check_all, is_rank, rank_of

PROBLEM = "preflop_hand_problem"

_HAND = CardInput("preflop_hand", "Your hand", "your hand", "AhJh", "one hand, such as AhKh, AKs or QQ")
_NOT_ONE_HAND = "Type one hand, such as AhKh, AKs, AKo or QQ. To hold several hands, put them under Your range."


class TypedHand:
    def __init__(self, page: Page, workings: Workings, place: str) -> None:
        typed = ask_cards(page, workings, place, _HAND)
        text = typed.text
        first, second = f"LEFT({text},1)", f"MID({text},2,1)"
        suitless = workings.cell("It starts with two ranks", f"AND({is_rank(first)},{is_rank(second)})")
        suffix = f"MID({text},3,2)"
        well_formed = f'OR({suffix}="",AND({first}<>{second},OR({suffix}="s",{suffix}="o")))'
        checks = [(f"IF({suitless},FALSE,{trouble})", sentence) for trouble, sentence in check_all(workings, [typed])]
        workings.problem(PROBLEM, checks=[(f"AND({suitless},NOT({well_formed}))", _NOT_ONE_HAND), *checks])

        def step(label: str, expression: str) -> str:
            return workings.cell(f"The typed hand's {label}", f'IF({PROBLEM}="",{expression},0)')

        ranks = f"{rank_of(first)},{rank_of(f'MID({text},IF({suitless},2,3),1)')}"
        self._high, self._low = step("higher rank", f"MAX({ranks})"), step("lower rank", f"MIN({ranks})")
        of_cards = f'IF({self._high}={self._low},"",IF({second}=RIGHT({text},1),"s","o"))'
        self._kind = step("kind, if it has one", f"IF({suitless},{suffix},{of_cards})")

    def combinations(self, high: str, low: str, kind: str, size: str) -> str:
        """How much a starting hand counts, given the cells that describe it."""
        return f'IF(AND({high}={self._high},{low}={self._low},OR({self._kind}="",{kind}={self._kind})),{size},0)'
