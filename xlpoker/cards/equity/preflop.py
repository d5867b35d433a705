"""Hold'em before the flop without dead cards, as a look-up.

The table holds the wins and ties of one combination from each of the 169 starting hands against all 1,326. Any other
match-up is one of these with the suits renamed. `python -m xlpoker.cards.equity.make_preflop` writes it.
"""

from functools import cache
from importlib.resources import files
from math import comb

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import Indices, Weights, distinct
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.equity.outcomes import Floats, weigh
from xlpoker.cards.equity.suits import renamed_combo

FILE_NAME = "preflop.npy"
BOARDS = comb(48, 5)

LISTED_COMBOS, _ROW = distinct(renamed_combo().min(axis=0))
_RENAMING = renamed_combo().argmin(axis=0)


@cache
def stored_table() -> NDArray[np.int32]:
    """[win | tie, listed combination, any combination], in boards. Both are 0 where the two share a card."""
    with files("xlpoker.cards.equity").joinpath(FILE_NAME).open("rb") as file:
        table: NDArray[np.int32] = np.load(file)
    return table


@cache
def _results() -> NDArray[np.int32]:
    wins, ties = stored_table()
    # Every hand that can be dealt against another ties with it on some board.
    return np.stack([wins, ties, (BOARDS - wins - ties) * (ties > 0)])


def versus(heroes: Indices, villains: Indices, weights: Weights) -> Floats:
    """[win | tie | lose, hero combination]: boards, summed over the villain's weighted combinations."""
    if len(heroes) * len(villains) <= COMBO_COUNT:
        columns = renamed_combo()[_RENAMING[heroes, None], villains]
        return weigh(_results()[:, _ROW[heroes, None], columns], weights)
    # Most ranges look the same under every renaming, and then each row of the table is summed just once.
    renamings, position = distinct(_RENAMING[heroes])
    renamed = np.zeros((len(renamings), COMBO_COUNT))
    renamed[np.arange(len(renamings))[:, None], renamed_combo()[renamings[:, None], villains]] = weights
    first_seen: dict[bytes, int] = {}
    same_as = np.array([first_seen.setdefault(row.tobytes(), i) for i, row in enumerate(renamed)])[position]
    weighted = np.empty((3, len(heroes)))
    for i in first_seen.values():
        members = np.flatnonzero(same_as == i)
        rows, row_position = distinct(_ROW[heroes[members]])
        (live,) = renamed[i].nonzero()
        weighted[:, members] = weigh(_results().take(rows, axis=1).take(live, axis=2), renamed[i, live])[
            :, row_position
        ]
    return weighted
