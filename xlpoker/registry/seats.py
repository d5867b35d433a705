"""A row or column whose cells are numbered, or get a result beside them, so that a blank must keep its place."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from xlpoker.registry.cells import Table
from xlpoker.registry.errors import NUM, PokerError
from xlpoker.registry.kinds import AMOUNT, Column

T = TypeVar("T")
R = TypeVar("R")


class Seated(list[T]):
    """The values of the filled cells, with where each stands."""

    def __init__(self, values: Iterable[T], numbers: Sequence[int], block_size: int, name: str) -> None:
        super().__init__(values)
        self.numbers = tuple(numbers)
        """Each value's cell, from 1, which is how users count seats."""
        self.block_size = block_size
        self._name = name
        self._index_of = {number: index for index, number in enumerate(numbers)}

    def index_of(self, number: int, subject: str) -> int:
        """Where a seat is among the values. `subject` begins a refusal, as in "hero is 3"."""
        if number in self._index_of:
            return self._index_of[number]
        if number > self.numbers[-1]:
            reason = f"it must be from 1 to {self.numbers[-1]:,}, the last filled cell of {self._name}"
        else:
            reason = f"cell {number} of {self._name} is blank, and a blank cell counts as an empty seat"
        raise PokerError(NUM, f"{subject}, but {reason}.")

    def beside(self, results: Sequence[R], blank: R) -> list[R]:
        """A result for each value, spaced as the cells are, down to the last that is filled."""
        by_number = dict(zip(self.numbers, results, strict=True))
        return [by_number.get(number, blank) for number in range(1, self.numbers[-1] + 1)]

    def rows_beside(self, rows: Table) -> Table:
        blank: list[float | str] = [""] * len(rows[0])
        return [list(row) for row in self.beside(rows, blank)]


class Seats(Column):
    def read_at(self, cells: list[object], positions: list[int], name: str) -> Seated[object]:
        return Seated(super().read_at(cells, positions, name), [i + 1 for i in positions], len(cells), name)


SeatedAmounts = Annotated[Seated[float], Seats(AMOUNT)]
