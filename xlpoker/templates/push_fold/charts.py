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
COSTLY_GAP = 0.03
"""A hand is marked where going all-in loses more big blinds than this at some stack below its deepest."""


class Situation(NamedTuple):
    players: str
    antes: str
    position: str
    shover: str


class Square(NamedTuple):
    deepest: float
    """The deepest stack at which the hand goes all-in, or 0 if there is none."""
    has_gap: bool

    def __str__(self) -> str:
        return f"{self.deepest:g}{'*' * self.has_gap}"


@cache
def stored_charts() -> dict[Situation, list[Square]]:
    rows = csv.reader(files("xlpoker.templates.push_fold").joinpath(FILE_NAME).read_text("utf-8").splitlines()[1:])
    return {
        Situation(*row[:4]): [Square(float(text.rstrip("*")), text.endswith("*")) for text in row[4:]] for row in rows
    }
