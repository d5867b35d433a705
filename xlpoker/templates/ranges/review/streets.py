"""The seats, streets and words of a reviewed hand, and the worked example."""

from typing import NamedTuple, TypeAlias

PLAYERS = ("You", "Villain", "Opponent 2", "Opponent 3", "Opponent 4", "Opponent 5")
HERO, VILLAIN = 0, 1
SEAT_NUMBERS = range(len(PLAYERS))
OPPONENTS = SEAT_NUMBERS[VILLAIN:]
RANGE_NAMES = ("review_hand", "villain_range", *(f"opponent_{seat}_range" for seat in OPPONENTS[1:]))
# None begins another, as UTG does UTG+1, or AutoInput would turn the shorter into the longer.
POSITIONS = ("UTG", "EP", "MP", "LJ", "HJ", "CO", "BTN", "SB", "BB")
ACTIONS = ("fold", "check", "call", "bet", "raise", "all-in", "straddle")

LoggedAction: TypeAlias = tuple[str, str, float | None]


class Street(NamedTuple):
    key: str
    """Begins each of its defined names."""
    title: str
    new_cards: int
    action_rows: int
    narrowed: tuple[int, ...]
    """The seats besides Villain whose ranges can be narrowed on it."""
    is_last: bool = False


STREETS = (
    Street("preflop", "Before the flop", 0, 10, ()),
    Street("flop", "Flop", 3, 8, (2, 3)),
    Street("turn", "Turn", 1, 8, (2, 3)),
    Street("river", "River", 1, 8, (2, 3), is_last=True),
)

EXAMPLE: dict[str, object] = {
    "review_hand": "AhJh",
    "villain_range": "CO open",
    "preflop_continues": "77+, ATs+, A5s, KTs+, QJs, JTs, T9s, AQo+",
    "flop_cards": "Ks 9h 4h",
    "flop_holds": "second pair+, flush draw, gutshot, all:0.4",
    "flop_continues": "second pair+, flush draw",
    "turn_cards": "Jd",
    "turn_holds": "top pair+, flush draw, straight draw:0.5",
    "turn_continues": "top pair+",
    "river_cards": "3c",
    "river_holds": "two pair+, top pair:0.5, no made hand:0.5",
    "river_continues": "two pair+",
}
EXAMPLE_POSITIONS = ["BTN", "CO"]
EXAMPLE_STACKS = [200, 240]
EXAMPLE_ACTIONS: dict[str, list[LoggedAction]] = {
    "preflop": [("CO", "raise", 6), ("BTN", "call", None)],
    "flop": [("CO", "bet", 8), ("BTN", "call", None)],
    "turn": [("CO", "bet", 20), ("BTN", "call", None)],
    "river": [("CO", "bet", 55), ("BTN", "fold", None)],
}
