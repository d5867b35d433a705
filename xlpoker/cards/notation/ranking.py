"""Starting hands from best to worst by equity against one random hand, which is what `15%` counts from."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.classes import CLASS_NAMES, CLASS_SIZES
from xlpoker.cards.game import HOLDEM, Game

RANKING_FILE = Path(__file__).with_name("ranking.json")
"""For each game, the hands in order with their equities. `python -m xlpoker.cards.make_ranking` writes it."""


@cache
def ranking(game: Game = HOLDEM) -> tuple[int, ...]:
    names = json.loads(RANKING_FILE.read_text(encoding="utf-8"))[game.name]
    return tuple(CLASS_NAMES.index(name) for name in names)


@cache
def _running_counts(game: Game) -> NDArray[np.intp]:
    return np.cumsum([0, *CLASS_SIZES[list(ranking(game))]])


def top_share(percent: float, game: Game = HOLDEM) -> tuple[int, ...]:
    """The best whole starting hands whose combinations come nearest to that share. A tie takes the fewer."""
    counts = _running_counts(game)
    return ranking(game)[: int(np.abs(counts - percent * int(counts[-1]) / 100).argmin())]
