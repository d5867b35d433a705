"""Solves equations in plain formulas, by halving an interval."""

from collections.abc import Callable, Sequence

from openpyxl.utils import get_column_letter

from xlpoker.templates.kit import Workings

_HALVINGS = 36


def search(
    workings: Workings, title: str, problem: str, bounds: tuple[str, str], too_small: Sequence[Callable[[str], str]]
) -> list[str]:
    """A column for each equation. Gives the cells that hold the answers."""
    rows = workings.table(title, ["Step", *(f"Search {i + 1}" for i in range(len(too_small)))], _HALVINGS)
    columns = [get_column_letter(i + 2) for i in range(len(too_small))]
    low, high = bounds
    workings.fill(rows[0], problem, [f"({high}-({low}))/2", *(f"{low}+$A{rows[0]}" for _ in columns)])
    for row in rows[1:]:
        guesses = [f"{column}{row - 1}" for column in columns]
        better = [f"{guess}+IF({test(guess)},1,-1)*$A{row}" for guess, test in zip(guesses, too_small, strict=True)]
        workings.fill(row, problem, [f"A{row - 1}/2", *better])
    return [workings.page.reference(f"{column}{rows[-1]}") for column in columns]
