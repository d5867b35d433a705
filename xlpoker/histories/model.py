"""A hand and a tournament, whatever the site. Amounts are whole hundredths, of chips too."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from xlpoker.cards.game import Game

Cards: TypeAlias = tuple[int, ...]

CHIPS = "chips"
PLAY_MONEY = "play money"
STREETS = ("preflop", "flop", "turn", "river")
BOARD_SIZES = (0, 3, 4, 5)
RIVER = 3


class Kind(StrEnum):
    ANTE = "ante"
    DEAD_BLIND = "dead blind"
    SMALL_BLIND = "small blind"
    BIG_BLIND = "big blind"
    STRADDLE = "straddle"
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


POSTS = frozenset({Kind.ANTE, Kind.DEAD_BLIND, Kind.SMALL_BLIND, Kind.BIG_BLIND, Kind.STRADDLE})


class Action(NamedTuple):
    street: int
    player: int
    kind: Kind
    amount: int
    """The chips added."""
    total: int
    """The player's total for the street, which antes and dead blinds are no part of."""
    all_in: bool


@dataclass(slots=True, eq=False)
class Player:
    seat: int
    name: str
    stack: int
    """Before the hand. At a table with a cap, no more than the cap."""
    index: int = 0
    """Where in `Hand.players`."""
    cards: Cards = ()
    folded: bool = False
    put_in: int = 0
    """Less an uncalled bet."""
    dead: int = 0
    """The part of `put_in` that nobody has to match: dead blinds, and an ante paid for the whole table."""
    collected: int = 0
    """The player's part of the pot, also where it was given up in a cash-out."""
    won: int = 0
    """What the player received."""

    @property
    def stake(self) -> int:
        return self.put_in - self.dead


class Tournament(NamedTuple):
    """What a summary, or one hand, says of a tournament."""

    site: str
    id: str
    name: str = ""
    currency: str = ""
    buy_in: int | None = None
    """One entry with its bounty, without the fee. None where it isn't stated in money."""
    fee: int = 0
    rebuys: int = 0
    """Paid for re-entries, rebuys and add-ons, with their fees."""
    entrants: int = 0
    place: int = 0
    prize: int | None = None
    """None until the result is known."""
    bounties: int = 0
    start: datetime | None = None
    zone: str = ""
    game: str = ""
    """With its limit, as in "NL hold'em"."""
    seconds: int = 0


@dataclass(slots=True, eq=False)
class Hand:
    time: datetime
    """By the clock that the site prints, which `zone` names if the site does."""
    zone: str
    table: str
    game: Game
    limit: str
    """NL, PL or FL."""
    currency: str
    """A code such as USD, `CHIPS`, `PLAY_MONEY`, or empty where the site doesn't say."""
    small_blind: int
    big_blind: int
    tournament: Tournament | None
    site: str = ""
    id: str = ""
    players: list[Player] = field(default_factory=list)
    """Those dealt in, clockwise, ending with the button."""
    hero: int = 0
    actions: list[Action] = field(default_factory=list)
    boards: list[Cards] = field(default_factory=lambda: [()])
    """A whole board for each run."""
    collections: list[tuple[Player, int]] = field(default_factory=list)
    """The payments from the pot, in the site's order."""
    fees: int = 0
    house_money: int = 0
    note: str = ""
    """A sentence, where the result rests on the site's word and can't be checked."""
    text: str = ""

    @property
    def board(self) -> Cards:
        return self.boards[0]

    @property
    def pot(self) -> int:
        """Before fees."""
        return sum([player.put_in for player in self.players]) + self.house_money

    def position(self, index: int) -> str:
        """Counted back from the button. The first to act is UTG, if there is a seat before the hijack."""
        seats = len(self.players)
        big = next((action.player for action in self.actions if action.kind is Kind.BIG_BLIND), -1)
        if seats == 2:
            return "BB" if index == max(big, 0) else "SB"
        # The small blind may be dead, and some games have only a blind on the button, or only antes.
        blinds = 0 if big in (-1, seats - 1) else min(big + 1, 2)
        if index < blinds:
            return "BB" if index == blinds - 1 else "SB"
        to_button, after_first = seats - 1 - index, index - blinds
        if to_button < 3 or (to_button == 3 and after_first):
            return ("BTN", "CO", "HJ", "LJ")[to_button]
        return f"UTG+{after_first}" if after_first else "UTG"


class Reason(StrEnum):
    """Why a hand isn't counted, in words that follow a number of hands."""

    CUT_SHORT = "cut short"
    CANCELLED = "cancelled"
    UNBALANCED = "not balanced"
    UNKNOWN_GAME = "of an unknown game"
    UNREADABLE = "unreadable"
    NO_PLAYER = "not played by you"


class HandError(ValueError):
    """Its text is a sentence for the user."""

    def __init__(self, reason: Reason, sentence: str) -> None:
        super().__init__(sentence)
        self.reason = reason


def cut_short() -> HandError:
    return HandError(Reason.CUT_SHORT, "The hand is cut short: it ends before its result.")


class Refusal(NamedTuple):
    site: str
    id: str
    line: int
    reason: Reason
    detail: str


class Contents(NamedTuple):
    hands: list[Hand]
    tournaments: list[Tournament]
    """From summaries."""
    refusals: list[Refusal]
    candidates: list[str]
    """The players to choose from, where a log doesn't say whose it is."""
