"""Random hands of no-limit hold'em, and what each choice in them is worth, by plain arithmetic and brute force."""

import random
from dataclasses import dataclass, field
from itertools import combinations

from tests.cards import brute_force as plain
from tests.review.support import STREETS, review, street

ORDER = ["UTG", "HJ", "CO", "BTN", "SB", "BB"]
BOARD_SIZES = dict(zip(STREETS, [0, 3, 4, 5], strict=True))


@dataclass
class Moment:
    """Just before the hero's last action on a street."""

    invested: dict
    folded: set
    highest: float
    raised_to: float | None = None
    folded_later: set = field(default_factory=set)


class Hand:
    """The first seat is the hero, and the second the villain, who calls a bet with a pair or better."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.seats = [*rng.sample(ORDER[:4], rng.choice([1, 2, 2, 3])), "SB", "BB"]
        rng.shuffle(self.seats)
        self.hero, self.villain = self.seats[:2]
        ante, big_blind_ante = rng.choice([(0, 0), (0.25, 0), (0, 2)])
        self.antes = {seat: ante + big_blind_ante * (seat == "BB") for seat in self.seats}
        self.rake, self.cap = rng.choice([(0, None), (0.05, None), (0.1, 3)])
        stacks = [rng.choice([150, 90.5, 40]), *(rng.choice([12, 30.3, 55, 55, 200, 200, 200]) for _ in self.seats[1:])]
        self.chips = dict(zip(self.seats, stacks, strict=True))
        deck = rng.sample(plain.DECK, 52)
        self.board = deck[:5]
        hands = [tuple(deck[i : i + 2]) for i in range(5, 25, 2)]
        self.ranges = {seat: {hand: 1} for seat, hand in zip(self.seats, hands, strict=False)}
        self.ranges[self.villain] = {hands[1]: 1, hands[6]: 0.5, hands[7]: 0.25}
        self.invested = {seat: {"SB": 1, "BB": 2}.get(seat, 0) for seat in self.seats}
        self.dead = sum(self.antes.values())
        self.folded, self.highest, self.logs, self.moments, self.prices = set(), 2, {}, {}, {}
        for name in STREETS:
            if len(self.seats) - len(self.folded) > 1:
                self._play(name)

    def _play(self, name):
        base = self.highest if BOARD_SIZES[name] else 0
        order = [seat for seat in (ORDER[4:] + ORDER[:4] if base else ORDER) if seat in self.seats]
        self.logs[name], self.prices[name], waiting = [], [], list(order)
        while waiting and len(self.seats) - len(self.folded) > 1:
            seat = waiting.pop(0)
            can_answer = any(self.chips[other] > self.highest for other in set(order) - self.folded - {seat})
            owes = self.invested[seat] < self.highest
            if seat in self.folded or self.invested[seat] == self.chips[seat] or not (owes or can_answer):
                continue
            before, matched = Moment(dict(self.invested), set(self.folded), self.highest), self.chips[seat]
            pot = self.dead + sum(min(amount, matched) for amount in self.invested.values())
            self.prices[name].append([pot, min(self.highest, matched) - self.invested[seat]])
            is_first = not base and all(seat != action[0] for action in self.logs[name])
            hands = ",".join(f"{a}{b}:{weight}" for (a, b), weight in self.ranges[seat].items()) if is_first else "all"
            self.logs[name].append((seat, *self._act(seat, base, owes, can_answer), hands))
            if self.invested[seat] > self.highest:
                self.highest = before.raised_to = self.invested[seat]
                waiting = order[order.index(seat) + 1 :] + order[: order.index(seat)]
            if seat == self.hero:
                self.moments[name] = before
        if name in self.moments:
            self.moments[name].folded_later = set(self.folded)

    def _act(self, seat, base, owes, can_answer):
        draw, total = self.rng.random(), self.highest + self.rng.choice([4, 7.5, 20])
        if owes and draw < (0.03 if seat in self.seats[:2] else 0.45 if base else 0.05):
            self.folded.add(seat)
            return "fold", None
        if draw < (0.68 if base else 0.85) or not can_answer:
            self.invested[seat] = min(self.highest, self.chips[seat])
            return "call" if owes else "check", None
        self.invested[seat] = min(total, self.chips[seat])
        if total >= self.chips[seat]:
            return "all-in", None
        return "raise" if self.highest > base else "bet", total - base

    def reviewed(self, name, others):
        """With the size that was played, and a shove."""
        cards = dict(zip(STREETS, [[], self.board[:3], self.board[3:4], self.board[4:]], strict=True))
        moment, sizes = self.moments[name], [("played", "pair+"), ("all-in", "pair+")]
        streets = [street(*self.logs[each], cards="".join(cards[each])) for each in STREETS[: STREETS.index(name)]]
        villain = None if self.villain in moment.folded else self.villain
        last = street(*self.logs[name], sizes=sizes, cards="".join(cards[name]), villain=villain, others=others)
        stacks = {seat: (self.chips[seat] + self.antes[seat], self.antes[seat]) for seat in self.seats}
        hero = f"{self.hero} {''.join(*self.ranges[self.hero])}"
        return review(hero, stacks, *streets, last, stakes=(1, 2, None, self.rake, self.cap))

    def ev(self, name, others, total):
        """Of bringing the hero's chips up to `total`."""
        moment, board = self.moments[name], self.board[: BOARD_SIZES[name]]
        folders = {"as logged": moment.folded_later, "call": set(), "fold": set(self.seats)}[others]
        staying = {
            seat
            for seat in set(self.seats) - moment.folded
            if seat == self.hero or seat not in folders or moment.invested[seat] >= min(total, self.chips[seat])
        }
        hands = self.ranges[self.villain]
        has_matched = self.villain not in moment.folded and moment.invested[self.villain] == moment.highest
        if total == moment.highest or not has_matched or self.chips[self.villain] == moment.highest:
            return self._value(moment, board, total, staying, hands)
        calling = {hole: weight for hole, weight in hands.items() if _has_a_pair(hole, board)}
        calls = sum(calling.values()) / sum(hands.values())
        called = calls and self._value(moment, board, total, staying | {self.villain}, calling)
        return calls * called + (1 - calls) * self._value(moment, board, total, staying - {self.villain}, None)

    def _value(self, moment, board, total, staying, villain):
        put_in = {
            seat: max(amount, min(total, self.chips[seat])) if seat in staying else amount
            for seat, amount in moment.invested.items()
        }
        put_in = {seat: min(amount, sorted(put_in.values())[-2]) for seat, amount in put_in.items()}
        pots, below = [], 0
        for level in sorted(set(put_in.values()) - {0}):
            payers = {seat for seat, amount in put_in.items() if amount >= level}
            pots.append(((level - below) * len(payers) + self.dead * (not pots), payers & staying))
            below = level
        whole, seats = sum(amount for amount, _ in pots), sorted(staying)
        won = weights = 0
        for hands, weight in plain.deals([villain if s == self.villain else self.ranges[s] for s in seats], board):
            for runout in combinations(plain.unseen(board, *hands), 5 - len(board)):
                ranks = {seat: plain.best([*hand, *board, *runout]) for seat, hand in zip(seats, hands, strict=True)}
                weights += weight
                for amount, contenders in pots:
                    shown = [ranks[seat] for seat in contenders]
                    if self.hero in contenders and ranks[self.hero] == max(shown):
                        won += weight * amount / shown.count(max(shown))
        kept = 1 - min(whole * self.rake, self.cap or whole) / whole
        return kept * won / weights - (put_in[self.hero] - moment.invested[self.hero])


def _has_a_pair(hole, board):
    category, *ranks = plain.best([*hole, *board])
    paired = ranks[: 2 if category == plain.TWO_PAIR else 1] if category > plain.HIGH_CARD else []
    return category >= plain.STRAIGHT or any(plain.RANKS.index(card[0]) in paired for card in hole)
