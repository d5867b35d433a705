"""A hand as the store keeps it: one flat row of the player's figures, with the hand's text."""

import datetime
import zlib
from typing import NamedTuple

from xlpoker.cards.classes import CLASS_NAMES, class_index
from xlpoker.cards.deck import card_text
from xlpoker.histories.model import CHIPS, PLAY_MONEY, STREETS, Cards, Hand
from xlpoker.histories.statistics import STATISTICS, figures

_EPOCH = datetime.datetime(1970, 1, 1)
# Only zones that a site keeps for all its players. Any other clock is the player's own already.
_HOURS_AHEAD = {"UTC": 0, "GMT": 0, "EDT": -4, "EST": -5}

_OF_ANY_HAND = """
    site id stakes tournament time clock table_name player game currency small_blind big_blind position cards
    starting_hand net all_in_ev rake pot board showdown
"""
_OF_AN_ALL_IN_CALL = "call_street call_board call_against call_pot call_amount call_price call_equity call_ev"
COLUMNS = (*_OF_ANY_HAND.split(), *STATISTICS, *_OF_AN_ALL_IN_CALL.split(), "text")
"""The blinds are in hundredths, and other amounts in big blinds, so that chips and money are summed alike."""

Row = tuple[object, ...]


class Stakes(NamedTuple):
    """What a sitting's hands have in common. All the levels of a site's tournaments are one, with no big blind."""

    site: str
    game: str
    currency: str
    big_blind: int

    @classmethod
    def named(cls, name: str) -> "Stakes":
        site, game, currency, big_blind = name.split("|")
        return cls(site, game, currency, int(big_blind))

    @property
    def name(self) -> str:
        return "|".join(map(str, self))

    @property
    def may_be_money(self) -> bool:
        return self.currency not in (CHIPS, PLAY_MONEY)

    def blinds(self, small_blind: int, unit: float = 1) -> str:
        """As players write them, such as 0.25/0.50 or 1/2."""
        amounts = (f"{blind * unit / 100:.4f}" for blind in (small_blind, self.big_blind) if blind)
        return "/".join(amount.removesuffix("00").removesuffix(".00") for amount in amounts)


def clock_of(time: datetime.datetime, zone: str) -> int:
    """In seconds on the player's own clock, so that tables at two sites are seen to run together."""
    if zone in _HOURS_AHEAD and time.year > _EPOCH.year:
        there = time.replace(tzinfo=datetime.timezone(datetime.timedelta(hours=_HOURS_AHEAD[zone])))
        time = there.astimezone().replace(tzinfo=None)
    return int((time - _EPOCH).total_seconds())


def time_of(clock: int) -> datetime.datetime:
    return _EPOCH + datetime.timedelta(seconds=clock)


def starting_hand(cards: Cards) -> str:
    """Such as AKo. Empty in Omaha."""
    if len(cards) != 2:
        return ""
    low, high = sorted(cards)
    return CLASS_NAMES[class_index(high >> 2, low >> 2, suited=high & 3 == low & 3)]


def row_of(hand: Hand) -> Row:
    played, hero, blind = figures(hand), hand.players[hand.hero], hand.big_blind
    game = f"{hand.limit} {hand.game.title}"
    call: Row = (None,) * 8
    if made := played.all_in_call:
        amounts = made.pot / blind, made.to_call / blind
        call = STREETS[made.street], made.board, made.against, *amounts, made.needed, made.equity, made.ev / blind
    return (
        hand.site,
        hand.id,
        Stakes(hand.site, game, hand.currency, 0 if hand.currency == CHIPS else blind).name,
        hand.tournament and hand.tournament.id,
        str(hand.time),
        clock_of(hand.time, hand.zone),
        hand.table,
        hero.name,
        hand.game.name,
        hand.currency,
        hand.small_blind,
        blind,
        played.position,
        played.cards,
        starting_hand(hero.cards),
        played.net / blind,
        played.all_in_ev / blind,
        played.rake / blind,
        hand.pot / blind,
        card_text(hand.board),
        played.showdown,
        *map(played.taken.get, STATISTICS),
        *call,
        zlib.compress(hand.text.encode(), 1),
    )


def text_of(packed: bytes) -> str:
    return zlib.decompress(packed).decode()
