"""Where each figure stands in HAND_REVIEW's table. Saved reviews read it by position, so nothing here can move."""

from collections.abc import Sequence
from enum import IntEnum
from typing import TypeAlias

from xlpoker.cards.deck import RANKS

Cells: TypeAlias = Sequence[float | str | None]
Rows: TypeAlias = dict[int, Cells]

WIDTH = 1 + len(RANKS)
"""A row's label, and then up to 13 figures."""


class Row(IntEnum):
    HAND = 0
    """The street and its cards, your hand and the stakes, and the stacks."""
    VERDICT = 1
    """The best choice, and then three sentences on what it rests on."""
    CHOICE = 2
    """This and the next six have a column for folding, for checking or calling, and for each size."""
    MARK = 3
    ASSUMED = 4
    FOLDS = 5
    SHARE = 6
    NEEDED = 7
    EV = 8
    VILLAIN = 9
    """A caption, the combinations, and your equity against them."""
    HOLDING = 10
    HOLDING_SHARE = 11
    SOLVER = 12
    SOLVER_ACTION = 13
    SOLVER_HAND = 14
    SOLVER_RANGE = 15
    SOLVER_EV = 16
    GRID = 17
    """The first of 13."""
    ACTION = GRID + len(RANKS)
    """The first of a row for each of the street's actions."""


class ActionColumn(IntEnum):
    MARK = 0
    WORDS = 1
    POT = 2
    TO_CALL = 3
    NEEDED = 4
    ASSUMED = 5
