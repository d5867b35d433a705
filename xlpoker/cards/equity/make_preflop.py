"""Writes the table that `preflop` reads: `python -m xlpoker.cards.equity.make_preflop`."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import Indices
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.equity.preflop import FILE_NAME, LISTED_COMBOS
from xlpoker.cards.equity.two_ranges import results
from xlpoker.cards.game import HOLDEM


def table_rows(combos: Indices) -> NDArray[np.int32]:
    return results(combos, np.arange(COMBO_COUNT, dtype=np.intp), (), (), HOLDEM)[:2].astype("<i4")


if __name__ == "__main__":
    np.save(Path(__file__).with_name(FILE_NAME), table_rows(LISTED_COMBOS))
