"""The precomputed charts. `python -m xlpoker.templates.push_fold.make_charts` writes their file."""

import csv
from functools import cache
from importlib.resources import files
from typing import NamedTuple

FILE_NAME = "charts.csv"
POSITIONS = ("UTG", "UTG+1", "UTG+2", "Lojack", "Hijack", "Cutoff", "Button", "Small blind", "Big blind")
FULL_TABLE, HEADS_UP = "Full table", "Heads-up"
SHORTEST = {FULL_TABLE: 3, HEADS_UP: 1}
NOBODY = "Nobody"
ANTES = {"Big-blind ante": (0.0, 1.0), "Antes of 12.5%": (0.125, 0.0), "No ante": (0.0, 0.0)}
"""What each player posts, and what the big blind posts for the table, in big blinds."""
COSTLY_GAP = 0.01
"""A gap is listed if going all-in loses more big blinds than this somewhere in it."""


class Situation(NamedTuple):
    players: str
    antes: str
    position: str
    shover: str


class Square(NamedTuple):
    deepest: float
    """The deepest stack at which the hand goes all-in, or 0 if there is none."""
    gaps: tuple[tuple[float, float], ...]
    """The first and the last of each run of shorter stacks at which it folds."""

    def __str__(self) -> str:
        return " ".join([f"{self.deepest:g}", *(f"{first:g}-{last:g}" for first, last in self.gaps)])


def _square(text: str) -> Square:
    deepest, *gaps = text.split()
    return Square(float(deepest), tuple((float(gap.split("-")[0]), float(gap.split("-")[1])) for gap in gaps))


@cache
def stored_charts() -> dict[Situation, list[Square]]:
    rows = csv.reader(files("xlpoker.templates.push_fold").joinpath(FILE_NAME).read_text("utf-8").splitlines()[1:])
    return {Situation(*row[:4]): list(map(_square, row[4:])) for row in rows}
