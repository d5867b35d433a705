"""What a new review begins with: a hand's history, or nothing."""

from collections.abc import Sequence
from datetime import date
from statistics import median_low

from xlpoker.cards.deck import card_text
from xlpoker.cards.game import HOLDEM
from xlpoker.histories.model import POSTS, Action, Hand, Kind
from xlpoker.refusal import RefusalError
from xlpoker.registry import PokerError
from xlpoker.review.betting import replay
from xlpoker.review.record import (
    AS_LOGGED,
    MOST_ACTIONS,
    POSITIONS,
    STREETS,
    Entry,
    Hero,
    Record,
    Review,
    Seat,
    Settings,
    Size,
    Stakes,
    Street,
)

_SIZES_BEFORE_THE_FLOP = ("50%", "100%", "150%", "played")
_SIZES = ("33%", "75%", "125%", "played")
_NEW_CARDS = (slice(0), slice(3), slice(3, 4), slice(4, 5))
_DEAD = (Kind.ANTE, Kind.DEAD_BLIND)
_LIMITS = {"PL": "pot-limit", "FL": "fixed-limit"}


def new_street(number: int, cards: str = "", entries: Sequence[Entry] = ()) -> Street:
    sizes = [Size(size) for size in (_SIZES if number else _SIZES_BEFORE_THE_FLOP)]
    return Street(Settings(cards or None, other_players=AS_LOGGED), entries, sizes)


def blank_review() -> Review:
    """A live table of nine."""
    seats = [Seat(position, 200) for position in POSITIONS if position != "UTG+3"]
    # Room for everybody to limp, and then to answer the big blind's raise.
    streets = [new_street(0, entries=[Entry()] * (2 * len(seats) - 1)), *map(new_street, range(1, len(STREETS)))]
    return Review(Record(Stakes(1, 2), Hero(), seats, streets), f"Live hand {date.today()}")


def review_of(hand: Hand) -> Review:
    """It ends with the street on which the player folded. Every range is left to be the usual one."""
    if reason := _cannot_hold(hand):
        raise RefusalError(f"Review can't hold this hand: {reason}")
    positions = _positions(hand)
    stakes, seats = _table(hand, positions)
    played = [action for action in hand.actions if action.kind not in POSTS]
    folds = [action.street for action in played if action.player == hand.hero and action.kind is Kind.FOLD]
    streets = [
        new_street(number)
        if folds and number > folds[0]
        else new_street(
            number,
            card_text(hand.board[cards], " "),
            [_entry(action, positions) for action in played if action.street == number],
        )
        for number, cards in enumerate(_NEW_CARDS)
    ]
    record = Record(stakes, Hero(positions[hand.hero], card_text(hand.players[hand.hero].cards)), seats, streets)
    try:
        list(replay(record))
    except PokerError as error:
        raise RefusalError(f"Review can't follow this hand's betting. {error}") from None
    seated = dict(zip(positions, hand.players, strict=True))
    return Review(
        record,
        f"{hand.site} hand {hand.id}, {hand.time:%Y-%m-%d %H:%M}",
        {position: player.name for position, player in seated.items()},
        {position: card_text(player.cards) for position, player in seated.items() if position != record.hero.position},
    )


def _cannot_hold(hand: Hand) -> str:
    played = [action for action in hand.actions if action.kind not in POSTS]
    if hand.game is not HOLDEM:
        return f"it is {hand.game.title}, and Review is for no-limit hold'em."
    if hand.limit in _LIMITS:
        return f"it is {_LIMITS[hand.limit]}, and Review is for no-limit hold'em."
    if len(hand.players) > len(POSITIONS):
        return f"it has {len(hand.players)} players, and Review has {len(POSITIONS)} seats."
    if not hand.players[hand.hero].cards:
        return "it doesn't show your cards."
    if not any(action.player == hand.hero for action in played):
        return "you had no decision to make in it."
    if any(board[_NEW_CARDS[played[-1].street]] != hand.board[_NEW_CARDS[played[-1].street]] for board in hand.boards):
        return "it was bet on two boards at once."
    if max(sum(action.street == street for action in played) for street in range(len(STREETS))) > MOST_ACTIONS:
        return f"it has more than {MOST_ACTIONS} actions on one street."
    return ""


def _positions(hand: Hand) -> list[str]:
    positions = [hand.position(i) for i in range(len(hand.players))]
    if set(positions) <= set(POSITIONS):
        return positions
    # A full table at which a blind wasn't posted needs the blinds' seats too.
    return [*POSITIONS[-2:], *POSITIONS[-len(positions) : -2]]


def _table(hand: Hand, positions: Sequence[str]) -> tuple[Stakes, list[Seat]]:
    """A seat has an ante or a blind of its own only where it posted something other than the stakes say."""
    dead, live = [0] * len(positions), [0] * len(positions)
    for action in hand.actions:
        if action.kind in POSTS:
            (dead if action.kind in _DEAD else live)[action.player] += action.amount
    ante, blinds = median_low(dead), {"SB": hand.small_blind, "BB": hand.big_blind}
    seats = [
        Seat(
            position,
            player.stack / 100,
            None if own_ante == ante else own_ante / 100,
            None if own_blind == blinds.get(position, 0) else own_blind / 100,
        )
        for position, player, own_ante, own_blind in zip(positions, hand.players, dead, live, strict=True)
    ]
    pot = hand.house_money + sum(player.put_in for player in hand.players)
    rake_rate = round(hand.fees / pot, 3) if hand.fees else None
    small, big, added = (amount / 100 for amount in (hand.small_blind, hand.big_blind, hand.house_money))
    stakes = Stakes(small, big, ante / 100 or None, rake_rate, None, added or None)
    return stakes, sorted(seats, key=lambda seat: POSITIONS.index(seat.position or ""))


def _entry(action: Action, positions: Sequence[str]) -> Entry:
    if action.kind not in (Kind.BET, Kind.RAISE):
        return Entry(positions[action.player], action.kind.value)
    return Entry(positions[action.player], "all-in" if action.all_in else action.kind.value, action.total / 100)
