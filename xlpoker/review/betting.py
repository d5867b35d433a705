"""Replays a record's money, and refuses an action that can't have happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from xlpoker.review.record import POSITIONS, STREETS, Entry, Record, mistake


def exact(amount: float) -> float:
    """Amounts are compared for equality, so sums such as 0.1 + 0.2 must match 0.3."""
    return round(amount, 6)


def money(amount: float) -> str:
    return f"{amount:,.2f}".removesuffix(".00")


@dataclass(frozen=True)
class State:
    """The table at one moment. Players are known by their positions, and amounts run over the whole hand."""

    chips: dict[str, float]
    """What each can bet in all: the stack less the ante. They are in the order of action before the flop."""
    invested: dict[str, float]
    dead_money: float
    highest: float
    """What a player must have invested to stay in."""
    least_raise: float
    street: int = 0
    base: float = 0
    """`highest` as it was when the street began."""
    folded: frozenset[str] = frozenset()
    acted: tuple[str, ...] = ()
    """Who has acted on this street, in order."""

    @property
    def in_hand(self) -> list[str]:
        return [player for player in self.chips if player not in self.folded]

    def opponents(self, player: str) -> list[str]:
        return [other for other in self.in_hand if other != player]

    def most(self, player: str) -> float:
        """The most of the player's chips that anybody can match."""
        return min(self.chips[player], max((self.chips[other] for other in self.opponents(player)), default=0))

    def to_call(self, player: str) -> float:
        return max(0, exact(min(self.highest, self.most(player)) - self.invested[player]))

    def pot(self, player: str) -> float:
        """All that is in the middle, as far as the player can match it."""
        return exact(self.dead_money + sum(min(amount, self.chips[player]) for amount in self.invested.values()))

    def can_raise(self, player: str) -> bool:
        # An all-in for less than a full raise doesn't reopen the betting.
        is_open = player not in self.acted or not 0 < exact(self.highest - self.invested[player]) < self.least_raise
        return is_open and self.most(player) > self.highest


class Step(NamedTuple):
    number: int
    """Of its entry on the street, from 1."""
    who: str
    action: str
    """An all-in is a call, a bet or a raise here."""
    hands: str | None
    before: State
    after: State

    @property
    def total(self) -> float:
        return self.after.invested[self.who]

    @property
    def is_aggressive(self) -> bool:
        return self.action in ("bet", "raise")

    @property
    def where(self) -> str:
        return f"{STREETS[self.before.street]}, action {self.number}"


class Round(NamedTuple):
    """One street's betting."""

    start: State
    steps: Sequence[Step]
    end: State
    silent: frozenset[str] = frozenset()
    """Opponents with no action before the flop. They fold in their turn, unless they can check."""


def replay(record: Record) -> Iterator[Round]:
    """Each street that the hand reached."""
    state, hero = _seated(record), record.hero.position or ""
    silent = frozenset(state.chips) - {hero, *(entry.who for entry in record.streets[0].entries)}
    for number, street in enumerate(record.streets):
        if number:
            if all(later.is_blank for later in record.streets[number:]):
                return
            state = _next_street(state, silent, record.stakes.big_blind or 0)
            silent = frozenset()
        start, steps = state, []
        for place, entry in enumerate(street.entries, 1):
            if any(entry):
                steps.append(_step(place, entry, _folded_before(entry.who, state, silent)))
                state = steps[-1].after
        if hero not in state.acted or (hero not in state.folded and state.to_call(hero)):
            state = _folded_before(hero, state, silent)
        yield Round(start, steps, state, silent)


def _seated(record: Record) -> State:
    stakes, seats = record.stakes, {seat.position: seat for seat in record.seats if seat.stack}
    if not stakes.big_blind:
        raise mistake("Players", "give the big blind.")
    if len(seats) < sum(bool(seat.stack) for seat in record.seats) or None in seats:
        raise mistake("Players", "give each seat a position of its own.")
    if len(seats) < 2:
        raise mistake("Players", "give a stack to each player who was dealt in.")
    if record.hero.position not in seats:
        raise mistake("Players", "give your position, and a stack for it.")
    small = "BTN" if seats.keys() == {"BTN", "BB"} else "SB"
    usual_blinds = {small: stakes.small_blind or 0, "BB": stakes.big_blind}
    chips, invested, dead_money = {}, {}, stakes.added_money or 0
    for position in filter(seats.__contains__, POSITIONS):
        _, stack, ante, blind = seats[position]
        ante = min(stack or 0, (stakes.ante or 0) if ante is None else ante)
        chips[position] = exact((stack or 0) - ante)
        invested[position] = min(chips[position], usual_blinds.get(position, 0) if blind is None else blind)
        dead_money += ante
    # A big blind who is all-in for less must still be called in full. A bomb pot has no blinds at all.
    highest = max(stakes.big_blind, *invested.values()) if any(invested.values()) else 0
    return State(chips, invested, exact(dead_money), highest, max(highest, stakes.big_blind))


def _folded_before(actor: str | None, state: State, silent: frozenset[str]) -> State:
    """With the silent players out, whose turn comes between the last action and the actor's."""
    order = list(state.chips)
    last = state.acted[-1] if state.acted else max(reversed(order), key=state.invested.__getitem__)
    place = order.index(last) + 1
    for player in order[place:] + order[:place]:
        if player == actor:
            break
        if player in silent and state.to_call(player):
            state = replace(state, folded=state.folded | {player})
    return state


def _next_street(state: State, silent: frozenset[str], big_blind: float) -> State:
    state = _folded_before(None, state, silent)
    for player in state.in_hand:
        if state.to_call(player):
            raise mistake(STREETS[state.street], f"{player} has neither called nor folded. Add that action.")
    highest = max(state.invested.values())
    return replace(state, street=state.street + 1, base=highest, highest=highest, least_raise=big_blind, acted=())


def _step(number: int, entry: Entry, state: State) -> Step:
    where = f"{STREETS[state.street]}, action {number}"
    who, action, amount, hands = entry
    if not who or not action:
        raise mistake(where, "say who acts, and what they do.")
    if problem := _cannot_act(state, who, action) or _does_not_fit(state, who, action, amount):
        raise mistake(where, f"{who} {problem}")
    total = _total(state, who, action, amount)
    if total > state.highest:
        action = "bet" if state.highest == state.base else "raise"
    elif action == "all-in":
        action = "call"
    after = replace(
        state,
        invested=state.invested | {who: total},
        highest=max(state.highest, total),
        least_raise=max(state.least_raise, exact(total - state.highest)),
        folded=state.folded | {who} if action == "fold" else state.folded,
        acted=(*state.acted, who),
    )
    return Step(number, who, action, hands, state, after)


def _total(state: State, who: str, action: str, amount: float | None) -> float:
    if action in ("bet", "raise"):
        return exact(state.base + (amount or 0))
    if action == "all-in":
        return state.chips[who]
    return exact(state.invested[who] + state.to_call(who) * (action == "call"))


def _cannot_act(state: State, who: str, action: str) -> str:
    if who not in state.chips:
        return "has no stack under Players."
    if who in state.folded:
        return "has already folded."
    if not state.opponents(who):
        return "is the last player left, so the hand is over."
    if state.invested[who] >= state.chips[who] and action != "fold":  # Sites fold an absent player even then.
        return "is already all-in."
    return "acts twice running, so an action is missing." if state.acted[-1:] == (who,) else ""


def _does_not_fit(state: State, who: str, action: str, amount: float | None) -> str:
    to_call, total = state.to_call(who), _total(state, who, action, amount)
    if action == "check" and to_call:
        return f"can't check with {money(to_call)} to call."
    if action == "call" and not to_call:
        return "has nothing to call. Write check."
    if action in ("bet", "raise"):
        if total > state.chips[who]:
            return f"can make it only {money(state.chips[who] - state.base)}. Write all-in, or check the stack."
        if total <= state.highest:
            return f"needs an amount above {money(state.highest - state.base)}. For a raise, give the total raised to."
    elif amount:
        added = exact(total - state.invested[who])
        if not added or exact(amount) not in (added, exact(total - state.base)):
            return f"puts in {money(added)} here. Clear the amount, or check the stacks."
    return ""
