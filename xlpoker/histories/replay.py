"""Follows a hand's chips, as a site's grammar reports its lines."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from xlpoker.histories.memo import remembered
from xlpoker.histories.model import BOARD_SIZES, RIVER, Action, Cards, Hand, HandError, Kind, Player, Reason
from xlpoker.histories.notation import amount_text, hundredths

_MOST_PLAYERS = 10
_MOST_BOARDS = 4
# Looking up a member of an enum costs as much as the rest of an action.
_ANTE, _DEAD_BLIND, _SMALL_BLIND, _BIG_BLIND, _STRADDLE, _FOLD, _CHECK, _CALL, _BET, _RAISE = Kind
# Most actions are the same few, and hands that share them are quicker to make and to free.
_action = remembered(Action._make)
_SEAT = attrgetter("seat")


class Replay:
    """Fills in `hand`. The methods that take a player are what a grammar's rules can say."""

    def __init__(self, hand: Hand, seated: Iterable[Player], button: str, hero: str, cap: str = "") -> None:
        self.hand = hand
        self.button = int(button) if button else None
        hand.players = clockwise(seated, self.button or 0)
        self.by_name = {player.name: player for player in hand.players}
        if not 2 <= len(hand.players) == len(self.by_name) <= _MOST_PLAYERS:
            raise HandError(Reason.UNREADABLE, f"The hand doesn't seat 2 to {_MOST_PLAYERS} different players.")
        for player in hand.players if cap else ():
            player.stack = min(player.stack, hundredths(cap))
        self.street = self.highest = 0
        self.totals = [0] * len(hand.players)
        self.antes: dict[Player, int] = {}
        self.small_blind_posted = False
        self.named = self.by_name.get(hero)
        self.dealt_to: set[Player] = set()
        self.cashed_out: set[Player] = set()
        self.news: dict[Player, dict[str, Any]] = defaultdict(lambda: defaultdict(int))
        """The fields of its `Tournament` that the hand states for a player."""

    @property
    def hero(self) -> Player | None:
        """The one player whose cards are dealt in view, or else the one who was named."""
        return next(iter(self.dealt_to)) if len(self.dealt_to) == 1 else self.named

    def _act(self, player: Player, kind: Kind, amount: int, live: int) -> None:
        index = player.index
        player.put_in = put_in = player.put_in + amount
        if put_in > player.stack or amount < 0 or player.folded:
            raise _impossible(player, f"put in {amount_text(amount)}")
        self.totals[index] = total = self.totals[index] + live
        if total > self.highest:
            self.highest = total
        self.hand.actions.append(_action((self.street, index, kind, amount, total, put_in == player.stack)))

    def ante(self, player: Player, amount: int) -> None:
        self.antes[player] = self.antes.get(player, 0) + amount
        self._act(player, _ANTE, amount, 0)

    def dead_blind(self, player: Player, amount: int) -> None:
        player.dead += amount
        self._act(player, _DEAD_BLIND, amount, 0)

    def small_blind(self, player: Player, amount: int) -> None:
        """One that is posted out of turn is dead."""
        if self.small_blind_posted or (self.highest and player.index and len(self.totals) > 2):
            self.dead_blind(player, amount)
        else:
            self.live_small_blind(player, amount)

    def live_small_blind(self, player: Player, amount: int) -> None:
        self.small_blind_posted = True
        self._act(player, _SMALL_BLIND, amount, amount)

    def big_blind(self, player: Player, amount: int) -> None:
        self._act(player, _BIG_BLIND, amount, amount)

    def both_blinds(self, player: Player, *parts: int) -> None:
        """A live big blind, and a dead remainder. Less than a big blind is all dead."""
        amount, big = sum(parts), self.hand.big_blind or self.highest
        live = big if amount >= big else 0
        if amount > live:
            self.dead_blind(player, amount - live)
        if live:
            self.big_blind(player, live)

    def straddle(self, player: Player, amount: int) -> None:
        self._act(player, _STRADDLE, amount, amount)

    def fold(self, player: Player) -> None:
        if not player.folded:
            player.folded = True
            self.hand.actions.append(_action((self.street, player.index, _FOLD, 0, self.totals[player.index], False)))

    def check(self, player: Player) -> None:
        total = self.totals[player.index]
        if total < self.highest or player.folded:
            raise _impossible(player, "check")
        self.hand.actions.append(_action((self.street, player.index, _CHECK, 0, total, False)))

    def call(self, player: Player, amount: int) -> None:
        total = self.totals[player.index] + amount
        if total < self.highest:
            possible = player.put_in + amount == player.stack
        else:  # A big blind that is all-in for less is still called in full.
            possible = total == self.highest or (not self.street and any(a.all_in for a in self.hand.actions))
        if not possible:
            raise _impossible(player, f"call {amount_text(amount)}")
        self._act(player, _CALL, amount, amount)

    def add(self, player: Player, amount: int) -> None:
        """A call, a bet or a raise, whichever the amount makes it."""
        total = self.totals[player.index] + amount
        if total <= self.highest or (not self.street and self.highest and total <= self.hand.big_blind):
            self.call(player, amount)
        else:
            self._act(player, _RAISE if self.highest else _BET, amount, amount)

    def reach_cap(self, player: Player, amount: int) -> None:
        player.stack = min(player.stack, player.put_in + amount)
        self.add(player, amount)

    def hole_cards(self, player: Player, cards: Cards) -> None:
        """The cards that only their holder sees, which shows whose history this is."""
        player.cards = cards
        self.dealt_to.add(player)

    def deal_face_up(self, player: Player, cards: Cards) -> None:
        """Where the history names its holder, and lists the cards of others too."""
        (self.hole_cards if player is self.named else self.show)(player, cards)

    def show(self, player: Player, cards: Cards) -> None:
        if len(cards) > len(player.cards):
            player.cards = cards

    def collect(self, player: Player, amount: int) -> None:
        if amount:
            self.hand.collections.append((player, amount))

    def cash_out(self, player: Player, amount: int) -> None:
        """The site pays this once, however often it says so, and keeps whatever the player's hand goes on to win."""
        if player not in self.cashed_out:
            self.cashed_out.add(player)
            self.receive(player, amount)

    def receive(self, player: Player, amount: int) -> None:
        """From outside the pot."""
        player.won += amount

    def pay(self, player: Player, amount: int) -> None:
        player.won -= amount

    def finish(self, player: Player, place: int = 0, prize: int = 0) -> None:
        self.news[player].update(place=place, prize=prize)

    def win_prize(self, player: Player, prize: int | None = None) -> None:
        """No amount is a prize of unstated worth, such as a ticket."""
        self.news[player]["prize"] = prize

    def win_bounty(self, player: Player, amount: int) -> None:
        self.news[player]["bounties"] += amount

    def rebuy(self, player: Player, amount: int) -> None:
        self.news[player]["rebuys"] += amount

    def house_money(self, amount: int) -> None:
        self.hand.house_money += amount

    def deal(self, street_and_run: tuple[int, int], cards: Cards) -> None:
        """`cards` is the whole board so far, or only what is new. Later runs share what they don't deal."""
        (street, run), boards = street_and_run, self.hand.boards
        if street > RIVER or run > len(boards) or run >= _MOST_BOARDS or (not run and street <= self.street):
            raise HandError(Reason.UNREADABLE, "The hand's streets are out of order.")
        if not run:
            self.street, self.highest, self.totals = street, 0, [0] * len(self.totals)
        elif run == len(boards):
            boards.append(boards[0][: BOARD_SIZES[street - 1]])
        size = BOARD_SIZES[street]
        if len(cards) == size:
            boards[run] = cards
        elif len(boards[run]) == BOARD_SIZES[street - 1] == size - len(cards):
            boards[run] += cards


def named(method: Callable[..., object]) -> Callable[..., object]:
    """For a line that has the player's name in its middle."""
    return lambda replay, name, *values: name in replay.by_name and method(replay, replay.by_name[name], *values)


def to_total(method: Callable[[Replay, Player, int], None]) -> Callable[[Replay, Player, int], None]:
    """For a line that states the player's total for the street, in place of the chips added."""
    return lambda replay, player, total: method(replay, player, total - replay.totals[player.index])


def clockwise(players: Iterable[Player], button: int) -> list[Player]:
    """In order from the seat after the button, each knowing its index."""
    ordered = sorted(players, key=_SEAT)
    after = bisect_right(ordered, button, key=_SEAT)
    ordered = ordered[after:] + ordered[:after]
    for index, player in enumerate(ordered):
        player.index = index
    return ordered


def _impossible(player: Player, deed: str) -> HandError:
    return HandError(Reason.UNBALANCED, f"The hand has {player.name} {deed}, which the bets and stacks don't allow.")
