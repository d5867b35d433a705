"""Solves equations in plain formulas, by halving an interval."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from xlpoker.formulas.plain import expand
from xlpoker.templates.kit import Workings

_HALVINGS = 36
_POWERS_OF_TEN = ("-6", "12")  # of big blinds, between which a bankroll is looked for


def search(
    workings: Workings, title: str, problem: str, bounds: tuple[str, str], too_small: Sequence[Callable[[str], str]]
) -> list[str]:
    """A column for each equation. Gives the cells that hold the answers.

    The formulas are plain in both editions, since hundreds of calls to the add-in, one after another, would be slow.
    """
    rows = workings.table(title, ["Step", *(f"Search {i + 1}" for i in range(len(too_small)))], _HALVINGS)
    columns = [get_column_letter(i + 2) for i in range(len(too_small))]
    low, high = bounds
    workings.fill(rows[0], problem, [f"({high}-({low}))/2", *(f"{low}+$A{rows[0]}" for _ in columns)])
    for row in rows[1:]:
        guesses = [f"{column}{row - 1}" for column in columns]
        better = [
            f"{guess}+IF({expand(test(guess))},1,-1)*$A{row}" for guess, test in zip(guesses, too_small, strict=True)
        ]
        workings.fill(row, problem, [f"A{row - 1}/2", *better])
    return [workings.page.reference(f"{column}{rows[-1]}") for column in columns]


class Game(NamedTuple):
    """Cells that hold a measured win rate and deviation in bb/100, and the periods that they come from."""

    rate: str
    deviation: str
    periods: str

    def risk(self, blinds: str) -> str:
        return f"BANKROLL_RUIN_UNSURE({self.rate},{self.deviation},{blinds},{self.periods})"

    @property
    def loser_chance(self) -> str:
        """No bankroll brings the risk below it."""
        return f"WINRATE_LOSS_CHANCE({self.rate},{self.deviation},{self.periods})"


def blinds_needed(workings: Workings, title: str, problem: str, games: Sequence[Game], risk: str) -> list[str]:
    """For each game, the bankroll at which the risk with doubt is `risk`, if its chance of being a loser is less."""

    def too_small(game: Game) -> Callable[[str], str]:
        return lambda power: f"{game.risk(f'10^{power}')}>{risk}"

    powers = search(workings, f"{title}, as a power of 10", problem, _POWERS_OF_TEN, list(map(too_small, games)))
    return [f"10^{power}" for power in powers]
