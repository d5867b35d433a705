"""The pot and the call on each sheet, and what an equity is worth at that price."""

from xlpoker.templates.equity.layout import ask_under_label
from xlpoker.templates.kit import Page, Rule, Workings

_AMOUNT = Rule.number(0, 1e9, above=True).optional()


class PriceInputs:
    """It may be left blank. A wrong price holds back only the figures that depend on it."""

    def __init__(
        self, page: Page, workings: Workings, prefix: str, places: tuple[str, str], example: tuple[float, float]
    ) -> None:
        self._pot, self._call, self.problem = (prefix + name for name in ("pot", "to_call", "price_problem"))
        ask_under_label(page, places[0], self._pot, "Pot, with their bet", example[0], _AMOUNT, "General")
        ask_under_label(page, places[1], self._call, "To call", example[1], _AMOUNT, "General")
        checks = [
            (f'OR({self._pot}="",{self._call}="")', "For call or fold, type the pot and the amount to call."),
            (f"{self._call}>{self._pot}", "The call is more than the pot. Count their bet in the pot."),
        ]
        workings.problem(self.problem, [self._pot, self._call], checks)

    @property
    def needed(self) -> str:
        return f"POT_ODDS_PCT({self._pot},{self._call})"

    def ev(self, equity: str) -> str:
        """Rounded, so that a call that breaks even is worth 0 and not a speck."""
        return f"ROUND(EV_CALL({equity},{self._pot},{self._call}),9)"

    def figure(self, problem: str, expression: str) -> str:
        return f'=IF({problem}&{self.problem}="",{expression},"")'

    def advice(self, problem: str, sentence: str) -> str:
        return f'=IF({problem}<>"","",IF({self.problem}="",{sentence},{self.problem}))'


def amount(ev: str) -> str:
    return f'IF(ABS({ev})<0.005,"under "&FIXED(0.01,2),FIXED(ABS({ev}),2))'


def call_or_fold(ev: str) -> str:
    return (
        f'IF({ev}=0,"Break even: calling and folding are worth the same.",'
        f'IF({ev}>0,"Call: it wins ","Fold: calling loses ")&{amount(ev)}&" on average.")'
    )
