"""Hand histories: ten sites' text as one `Hand`, and what it says of the player.

A site's grammar (`sites/`) tells a `Replay` what each line says, and `balance` accepts the hand only if its money adds
up. Everything but `files` needs only the standard library and numpy, so that it runs in xlwings Lite.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xlpoker.histories.decision import Decision, decisions
    from xlpoker.histories.model import (
        CHIPS,
        PLAY_MONEY,
        POSTS,
        STREETS,
        Action,
        Contents,
        Hand,
        HandError,
        Kind,
        Player,
        Reason,
        Refusal,
        Tournament,
    )
    from xlpoker.histories.reading import read_hand, read_text
    from xlpoker.histories.statistics import STATISTICS, AllInCall, Figures, figures

__all__ = [
    "CHIPS",
    "PLAY_MONEY",
    "POSTS",
    "STATISTICS",
    "STREETS",
    "Action",
    "AllInCall",
    "Contents",
    "Decision",
    "Figures",
    "Hand",
    "HandError",
    "Kind",
    "Player",
    "Reason",
    "Refusal",
    "Tournament",
    "decisions",
    "figures",
    "read_hand",
    "read_text",
]


def __getattr__(name: str) -> object:
    """The modules load on first need, because every host imports this package to declare HAND_REPLAY."""
    for module in ("model", "decision", "reading", "statistics") if name in __all__ else ():
        if name in (names := vars(import_module(f"{__name__}.{module}"))):
            return names[name]
    raise AttributeError(name)
