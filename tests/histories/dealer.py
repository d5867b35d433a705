"""Plays random legal hands, with arithmetic of its own, for the writers to print in each site's layout."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
AWKWARD_NAMES = (
    *("Moss", "Moss (2)", "Moss 2", "tall: folds", "$5 raises", "Zoë Ødegård", "il", "il calls", "Seat 4 fan"),
    *("kiln[x]", "nim&co", "=SUM(A1)", "44", "a <b>", "Dealt to", "checks"),
)


@dataclass
class Seat:
    number: int
    name: str
    stack: int
    cards: list
    put_in: int = 0
    dead: int = 0
    bet: int = 0
    folded: bool = False

    @property
    def behind(self):
        return self.stack - self.put_in


class Move(NamedTuple):
    street: int
    seat: Seat
    verb: str
    added: int
    total: int
    increase: int
    all_in: bool


@dataclass
class Deal:
    """Amounts are in hundredths. `seats` are clockwise, and end with the button."""

    number: int
    time: datetime
    seats: list
    hero: Seat
    board: list
    big_blind: int
    tournament: bool
    omaha: bool
    moves: list = field(default_factory=list)
    uncalled: tuple = (None, 0)
    payments: list = field(default_factory=list)
    """(seat, amount), the main pot first."""
    pots: list = field(default_factory=list)
    """(amount after rake, the seats that can win it)."""
    rake: int = 0

    @property
    def small_blind(self):
        return self.big_blind // 2

    @property
    def button(self):
        return self.seats[-1]

    @property
    def shown(self):
        live = [seat for seat in self.seats if not seat.folded]
        return live if len(live) > 1 else []

    def won(self, seat, with_uncalled=False):
        returned = self.uncalled[1] if with_uncalled and self.uncalled[0] is seat else 0
        return returned + sum(amount for winner, amount in self.payments if winner is seat)

    def net(self, seat):
        return self.won(seat, with_uncalled=True) - seat.put_in


def deal(random, number, time, *, wild=True, tournament=False, raked=True, names=AWKWARD_NAMES, hero_name="Hero"):
    """A wild hand has any table, short stacks, antes and dead blinds. Any other is like six-handed cash play."""
    unit = 100 if tournament else 1
    big_blind = (random.choice((10, 50, 2000)) if wild else 50) * unit
    count = random.randint(2, 9) if wild else 6
    omaha = wild and random.random() < 0.2
    cards = iter(random.sample(DECK, 5 + 4 * count))
    numbers = sorted(random.sample(range(1, 10 if wild else 7), count))
    turn = random.randrange(count)
    seats = []
    for seat_number, name in zip(numbers[turn:] + numbers[:turn], random.sample(names, count), strict=True):
        depth = random.choice((0.8, 5, 20, 100, 100)) if wild else random.choice((60, 100, 100, 150))
        stack = int(big_blind * depth * random.uniform(0.9, 1.1)) // unit * unit
        seats.append(Seat(seat_number, name, stack, [next(cards) for _ in range(4 if omaha else 2)]))
    hero = random.choice(seats)
    hero.name = hero_name
    hand = Deal(number, time, seats, hero, [next(cards) for _ in range(5)], big_blind, tournament, omaha)
    _bet(random, hand, wild, unit)
    _pay(random, hand, unit, 0.05 * (raked and not tournament))
    return hand


def _move(hand, street, seat, verb, added=0, live=True):
    added = min(added, seat.behind)
    highest = max(other.bet for other in hand.seats)
    seat.put_in += added
    seat.bet += added * live
    seat.folded = verb == "fold"
    hand.moves.append(Move(street, seat, verb, added, seat.bet, seat.bet - highest, not seat.behind))


def _bet(random, hand, wild, unit):
    seats, big = hand.seats, hand.big_blind
    small_seat, big_seat = seats[::-1] if len(seats) == 2 else seats[:2]
    if hand.tournament and random.random() < 0.5:
        for seat in seats:
            _move(hand, 0, seat, "ante", big // 10, live=False)
    _move(hand, 0, small_seat, "small", hand.small_blind)
    _move(hand, 0, big_seat, "big", big)
    late = seats[-2]
    may_return = wild and not hand.tournament and len(seats) > 3 and min(late.stack, big_seat.stack) > 2 * big
    if may_return and random.random() < 0.15:
        late.dead = hand.small_blind
        _move(hand, 0, late, "dead", late.dead, live=False)
        _move(hand, 0, late, "returning", big)
    for street in range(4):
        first = (seats.index(big_seat) + 1) % len(seats) if street == 0 else 0
        waiting = seats[first:] + seats[:first]
        while waiting and sum(not seat.folded for seat in seats) > 1:
            seat = waiting.pop(0)
            rivals = [other for other in seats if other is not seat and not other.folded]
            highest = max(other.bet for other in seats)
            can_raise = any(other.bet + other.behind > highest for other in rivals if other.behind)
            if seat.folded or not seat.behind or (not can_raise and seat.bet >= max(other.bet for other in rivals)):
                continue
            # A short big blind is still called in full, while another player could raise.
            owed = (max(highest, big) if street == 0 and can_raise else highest) - seat.bet
            luck = random.random()
            if owed > 0 and luck < (0.4 if wild else 0.5 if street else 0.72):
                _move(hand, street, seat, "fold")
            elif can_raise and seat.behind > owed and luck > (0.75 if wild or not highest else 0.86):
                size = max(big, int(sum(other.put_in for other in seats) * random.uniform(0.4, 1))) // unit * unit
                shove = random.random() < (0.15 if wild else 0.02)
                _move(hand, street, seat, "raise" if highest else "bet", seat.behind if shove else owed + size)
                place = seats.index(seat)
                waiting = seats[place + 1 :] + seats[:place]
            else:
                _move(hand, street, seat, "call" if owed > 0 else "check", owed)
        *_, second, top = sorted(seats, key=lambda seat: seat.bet)
        if top.bet > second.bet:
            hand.uncalled = top, top.bet - second.bet
        for seat in seats:
            seat.bet = 0
        if sum(not seat.folded for seat in seats) == 1:
            del hand.board[(0, 3, 4, 5)[street] :]
            return


def _pay(random, hand, unit, rate):
    """Peels the pots off the stacks of chips, and gives each to one or two players at random."""
    owner, excess = hand.uncalled
    left = {seat.name: seat.put_in - seat.dead - excess * (seat is owner) for seat in hand.seats}
    pot = sum(seat.dead for seat in hand.seats)
    while live := [seat for seat in hand.seats if not seat.folded and left[seat.name]]:
        layer = min(left[seat.name] for seat in live)
        if all(left[seat.name] == layer for seat in live):
            layer = max(left.values())
        for name, chips in left.items():
            pot += min(chips, layer)
            left[name] -= min(chips, layer)
        rake = int(pot * rate) if hand.board else 0
        hand.rake += rake
        hand.pots.append((pot - rake, live))
        first, *others = random.sample(live, 2 if len(live) > 1 and random.random() < 0.1 else 1)
        half = (pot - rake) // 2 // unit * unit * len(others)
        hand.payments += [(first, pot - rake - half), *((seat, half) for seat in others if half)]
        pot = 0
