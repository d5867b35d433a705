"""A typical draw for each number of outs, in each game. Overlapping outs count once.

A draw is named beside a count only if it keeps those outs to the river. One that gains outs is a `GrowingDraw`.
"""

from typing import NamedTuple


class GrowingDraw(NamedTuple):
    name: str
    outs: int
    turn_outs: int
    """After most of the turns that miss."""
    runner_pairs: int
    """The two-card runouts that complete it although neither card was an out on the flop."""


HOLDEM = {
    1: "Set to quads",
    2: "Pocket pair to a set",
    3: "One overcard",
    4: "Gutshot",
    5: "Pair to two pair or trips",
    6: "Two overcards",
    7: "Gutshot + overcard",
    8: "Open-ended straight draw",
    9: "Flush draw",
    10: "Gutshot + two overcards",
    11: "Open-ended + overcard",
    12: "Flush draw + gutshot",
    13: "Open-ended + pair",
    14: "Flush draw + pair",
    15: "Flush draw + open-ended",
    16: "Flush draw + gutshot + two pair (turn)",
    17: "Flush draw + gutshot + pair",
    18: "Flush draw + gutshot + two overcards",
    19: "Flush draw + open-ended + two pair (turn)",
    20: "Flush draw + open-ended + pair",
    21: "Flush draw + open-ended + two overcards",
}
OMAHA = {
    1: "Set to quads",
    2: "Pocket pair to a set",
    3: "Top pair to top two pair",
    4: "Gutshot",
    5: "Top pair to trips or top two pair",
    6: "Gutshot + pocket pair",
    7: "Flush draw, with four of the suit in hand",
    8: "Open-ended straight draw",
    9: "Flush draw",
    10: "Open-ended + pocket pair",
    11: "Flush draw + pocket pair",
    12: "Flush draw + gutshot",
    13: "Wrap (QJTx on 982)",
    14: "Flush draw + gutshot + pocket pair",
    15: "Flush draw + open-ended",
    16: "Wrap (QJT7 on 982)",
    17: "Wrap (JT7x on 982)",
    18: "",
    19: "13-card wrap + flush draw (A and Q suited)",
    20: "Full wrap (JT76 on 982)",
    21: "",
    22: "16-card wrap + flush draw",
    23: "17-card wrap + flush draw (J and T suited)",
    24: "",
    25: "Full wrap + flush draw",
}
SHORT_DECK = {
    1: "Set to quads",
    2: "Pocket pair to a set",
    3: "One overcard",
    4: "Gutshot",
    5: "Flush draw; pair to two pair or trips",
    6: "Two overcards",
    7: "Gutshot + overcard",
    8: "Open-ended; flush draw + gutshot",
    9: "Gutshot + pair",
    10: "Flush draw + pair",
    11: "Flush draw + open-ended",
    12: "Open-ended + two pair (turn)",
    13: "Open-ended + pair",
    14: "Open-ended + two overcards",
    15: "Flush draw + open-ended + two pair (turn)",
    16: "Flush draw + open-ended + pair",
    17: "Flush draw + open-ended + two overcards",
}

HOLDEM_GROWING = (
    GrowingDraw("Two pair to a full house", 4, 4, 3),
    GrowingDraw("Set to a full house or quads", 7, 10, 60),
)
OMAHA_GROWING = (
    GrowingDraw("Two pair to a full house", 4, 4, 6),
    GrowingDraw("Three pair to a full house", 6, 6, 3),
    GrowingDraw("Set to a full house or quads", 7, 10, 54),
    GrowingDraw("Inside wrap (KQJx on AT2)", 9, 9, 16),
    GrowingDraw("Set + flush draw + gutshot", 18, 20, 27),
    GrowingDraw("Set + flush draw + open-ended", 21, 23, 24),
)
SHORT_DECK_GROWING = (
    GrowingDraw("Two pair to a full house", 4, 4, 3),
    GrowingDraw("Set to a full house or quads", 7, 10, 36),
)
