"""Kinds of argument for a push-or-fold table. Standard library only."""

import re
from collections import Counter
from typing import Annotated, cast

from xlpoker.cards.kinds import RangeKind
from xlpoker.registry import NUM, VALUE, PokerError, quote
from xlpoker.registry.cells import Grid
from xlpoker.registry.kinds import AMOUNT, LARGEST_AMOUNT, Column, Number, Text

_SEAT = Number(1, whole=True)
_SEATS_TEXT = re.compile(r"[\s,;]*\d+([\s,;]+\d+)*[\s,;]*", re.ASCII)


class _SeatsInACell(Text):
    def read(self, cell: object, name: str) -> str:
        if isinstance(cell, str) and _SEATS_TEXT.fullmatch(text := " ".join(cell.split())):
            return text
        if isinstance(cell, str | bool):
            raise PokerError(VALUE, f"{name} is {quote(cell)}, but it must be {self.describe()}.")
        return str(_SEAT.read(cell, name))

    def describe(self) -> str:
        return 'a seat number, or seat numbers such as "1, 3"'


class _AfterKind(Column):
    may_be_blank = True

    def read(self, grid: Grid, name: str) -> list[object]:
        texts = cast(list[str], super().read(grid, name))
        seats = [_SEAT.read(seat, f"A seat in {name}") for seat in re.findall(r"\d+", " ".join(texts))]
        for seat, times in Counter(seats).items():
            if times > 1:
                raise PokerError(NUM, f"{name} names seat {seat} twice, but each seat can be all-in only once.")
        return [*sorted(seats)]

    def describe(self) -> str:
        return 'seat numbers, one a cell or as text such as "1, 3"'


class _CallersKind(Column):
    """A blank keeps its place, as "", because a cell's place says whose range it is."""

    may_be_blank = True

    def read(self, grid: Grid, name: str) -> list[object]:
        cells = self.cells(grid, name)
        return self.read_at(cells, list(range(len(cells))), name)


Seat = Annotated[int, _SEAT]
BigBlind = Annotated[float, Number(0, LARGEST_AMOUNT, open_low=True)]
Bounties = Annotated[list[float], Column(AMOUNT, gap=0.0)]
After = Annotated[list[int], _AfterKind(_SeatsInACell())]
Callers = Annotated[list[str], _CallersKind(RangeKind(), gap="")]
