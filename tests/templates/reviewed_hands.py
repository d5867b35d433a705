"""Random hands of no-limit hold'em, and what a review of each should say, by plain arithmetic and brute force."""

import random
from dataclasses import dataclass, field
from itertools import combinations

from tests.cards import brute_force as plain

ORDER = ["UTG", "HJ", "CO", "BTN", "SB", "BB"]
STREETS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}
LOG_ROWS = {"preflop": 10, "flop": 8, "turn": 8, "river": 8}
RANGE_NAMES = ["review_hand", "villain_range", *(f"opponent_{seat}_range" for seat in range(2, 6))]


def column(values, rows):
    return [[value] for value in [*values, *[""] * (rows - len(values))]]


def log_inputs(street, actions):
    """From (who, action) or (who, action, amount)."""
    who, words, amounts = ([(*action, "")[i] for action in actions] for i in range(3))
    blocks = {"who": who, "actions": words, "amounts": amounts}
    return {f"{street}_{name}": column(values, LOG_ROWS[street]) for name, values in blocks.items()}


def blank_hand():
    """Inputs that clear the worked example."""
    inputs = dict.fromkeys(RANGE_NAMES, "")
    for street in STREETS:
        inputs |= log_inputs(street, []) | {f"{street}_holds": "", f"{street}_continues": ""}
    return inputs | {"flop_cards": "", "turn_cards": "", "river_cards": ""}


@dataclass
class Moment:
    """Just before the hero's last action on a street."""

    invested: dict
    folded: set
    highest: float
    raised_to: float | None = None
    folded_later: set = field(default_factory=set)


class Hand:
    """The first seat is the hero and the second the villain, who continues against a bet with a pair or better."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.seats = rng.sample(ORDER, rng.choice([2, 3, 4, 4, 5]))
        self.ante, self.big_blind_ante = rng.choice([(0, 0), (0.25, 0), (0, 2)])
        self.rake, self.cap = rng.choice([(0, ""), (0.05, ""), (0.1, 3)])
        self.stacks = [rng.choice([150, 90.5]), *(rng.choice([12, 30.3, 55, 55, 200]) for _ in self.seats[1:])]
        deck = rng.sample(plain.DECK, 52)
        self.board = deck[:5]
        hands = [tuple(deck[i : i + 2]) for i in range(5, 25, 2)]
        self.ranges = {seat: {hand: 1} for seat, hand in zip(self.seats, hands, strict=False)}
        self.ranges[self.seats[1]] = {hands[1]: 1, hands[6]: 0.5, hands[7]: 0.25}
        self.chips = {
            seat: stack - self.ante - self.big_blind_ante * (seat == "BB")
            for seat, stack in zip(self.seats, self.stacks, strict=True)
        }
        blinds = {"SB": 1, "BB": 2}
        self.invested = {seat: blinds.get(seat, 0) for seat in self.seats}
        self.dead = 6 * self.ante + self.big_blind_ante + 3 - sum(self.invested.values())
        self.folded, self.highest, self.logs, self.moments, self.pots = set(), 2, {}, {}, {}
        for street in STREETS:
            if len(self.seats) - len(self.folded) > 1:
                self._play(street)

    def _play(self, street):
        base = self.highest if STREETS[street] else 0
        order = [seat for seat in (ORDER[4:] + ORDER[:4] if base else ORDER) if seat in self.seats]
        self.logs[street], self.pots[street], waiting = [], [], list(order)
        while waiting and len(self.seats) - len(self.folded) > 1:
            seat = waiting.pop(0)
            can_answer = any(self.chips[other] > self.highest for other in set(order) - self.folded - {seat})
            owes = self.invested[seat] < self.highest
            if seat in self.folded or self.invested[seat] == self.chips[seat] or not (owes or can_answer):
                continue
            before = Moment(dict(self.invested), set(self.folded), self.highest)
            self.logs[street].append((seat, *self._act(seat, base, owes, can_answer)))
            self.pots[street].append(self.dead + sum(self.invested.values()))
            if self.invested[seat] > self.highest:
                self.highest = before.raised_to = self.invested[seat]
                waiting = order[order.index(seat) + 1 :] + order[: order.index(seat)]
            if seat == self.seats[0]:
                self.moments[street] = before
        if street in self.moments:
            self.moments[street].folded_later = set(self.folded)

    def _act(self, seat, base, owes, can_answer):
        draw, total = self.rng.random(), self.highest + self.rng.choice([4, 7.5, 20])
        if owes and draw < (0.03 if seat in self.seats[:2] else 0.2):
            self.folded.add(seat)
            return ("fold",)
        if draw < 0.68 or not can_answer:
            self.invested[seat] = min(self.highest, self.chips[seat])
            return ("call" if owes else "check",)
        self.invested[seat] = min(total, self.chips[seat])
        return ("all-in",) if total >= self.chips[seat] else ("raise" if self.highest > base else "bet", total - base)

    @property
    def fits(self):
        return all(len(log) <= LOG_ROWS[street] for street, log in self.logs.items())

    def inputs(self):
        inputs = blank_hand() | {"positions": column(self.seats, 6), "stacks": column(self.stacks, 6)}
        inputs |= {"ante": self.ante, "big_blind_ante": self.big_blind_ante}
        inputs |= {"rake_rate": self.rake, "rake_cap": self.cap, "review_hand": "".join(*self.ranges[self.seats[0]])}
        for name, seat in zip(RANGE_NAMES[1:], self.seats[1:], strict=False):
            inputs[name] = ",".join(f"{a}{b}:{weight}" for (a, b), weight in self.ranges[seat].items())
        for street, cards in {"flop": self.board[:3], "turn": self.board[3:4], "river": self.board[4:]}.items():
            if street in self.logs:
                inputs |= {f"{street}_cards": " ".join(cards), f"{street}_continues": "pair+"}
        for street, log in self.logs.items():
            inputs |= log_inputs(street, log)
        return inputs

    def continuing(self, hands, street):
        board = self.board[: STREETS[street]]

        def has_a_pair(hole):
            category, *ranks = plain.best([*hole, *board])
            paired = ranks[: 2 if category == plain.TWO_PAIR else 1] if category > plain.HIGH_CARD else []
            return category >= plain.STRAIGHT or any(plain.RANKS.index(card[0]) in paired for card in hole)

        return {hole: weight for hole, weight in hands.items() if has_a_pair(hole)}

    def villain_on(self, street):
        hands = self.ranges[self.seats[1]]
        for earlier in list(STREETS)[1 : list(STREETS).index(street)]:
            if earlier in self.moments and self.moments[earlier].raised_to and self._can_fold(self.moments[earlier]):
                hands = self.continuing(hands, earlier)
        return hands

    def _can_fold(self, moment):
        return self.seats[1] not in moment.folded and self.chips[self.seats[1]] > moment.highest

    def _pots(self, moment, total, staying):
        """Each contested pot before rake, with its contenders; what the hero adds; and the share left after rake."""
        put_in = {
            seat: max(amount, min(total, self.chips[seat])) if seat in staying else amount
            for seat, amount in moment.invested.items()
        }
        second = sorted(put_in.values())[-2]
        put_in = {seat: min(amount, second) for seat, amount in put_in.items()}
        pots, below = [], 0
        for level in sorted(set(put_in.values()) - {0}):
            payers = {seat for seat, amount in put_in.items() if amount >= level}
            pots.append(((level - below) * len(payers) + self.dead * (not pots), payers & staying))
            below = level
        whole = sum(amount for amount, _ in pots)
        rake = min(whole * self.rake, self.cap or whole)
        return pots, put_in[self.seats[0]] - moment.invested[self.seats[0]], 1 - rake / whole

    def _value(self, street, total, staying, villain):
        hero, board, seats = self.seats[0], self.board[: STREETS[street]], sorted(staying)
        pots, cost, kept = self._pots(self.moments[street], total, staying)
        won = weights = 0
        for hands, weight in plain.deals([villain if s == self.seats[1] else self.ranges[s] for s in seats], board):
            for runout in combinations(plain.unseen(board, *hands), 5 - len(board)):
                strengths = {
                    seat: plain.best([*hand, *board, *runout]) for seat, hand in zip(seats, hands, strict=True)
                }
                weights += weight
                for amount, contenders in pots:
                    shown = [strengths[seat] for seat in contenders]
                    if hero in contenders and strengths[hero] == max(shown):
                        won += weight * amount / shown.count(max(shown))
        return kept * won / weights - cost

    def _staying(self, moment):
        return set(self.seats) - (moment.folded if moment.raised_to else moment.folded_later) | {self.seats[0]}

    def price(self, street):
        moment, hero = self.moments[street], self.seats[0]
        pots, cost, kept = self._pots(moment, moment.highest, self._staying(moment))
        winnable = sum(amount for amount, contenders in pots if hero in contenders)
        matched = moment.invested[hero] + cost
        pot = self.dead + sum(min(amount, matched) for amount in moment.invested.values())
        figures = {"pot": pot, "to_call": cost, "pot_after_rake": pot - winnable * (1 - kept)}
        return figures | {"calls_to_come": winnable - pot - cost, "equity_needed": cost / (winnable * kept)}

    def expected(self, street):
        """Figures by their names on the sheet. EVs are left out before the flop, where brute force is too slow."""
        moment, (hero, villain, *_), figures = self.moments[street], self.seats, self.price(street)
        winnable = figures["pot"] + figures["to_call"] + figures["calls_to_come"]
        hands = self.villain_on(street)
        if street == "preflop" or not hands:
            return figures
        figures["call_ev"] = self._value(street, moment.highest, self._staying(moment), hands)
        if villain not in moment.folded:
            figures["combinations"] = sum(hands.values())
            figures["equity"] = plain.equity([self.ranges[hero], hands], self.board[: STREETS[street]])
        deepest = max(self.chips[seat] for seat in self.seats[1:] if seat not in moment.folded)
        if min(deepest, self.chips[hero]) > moment.highest:
            total = moment.raised_to or min(self.chips[hero], moment.highest + winnable)
            others = set(self.seats) - moment.folded_later - {villain} | {hero}
            calling = self.continuing(hands, street) if self._can_fold(moment) else hands
            calls = sum(calling.values()) / sum(hands.values())
            figures["raise_ev"] = (1 - calls) * self._value(street, total, others, None)
            if calls:
                figures["raise_ev"] += calls * self._value(street, total, others | {villain} - moment.folded, calling)
        return figures

    def has_side_pot(self, street):
        moment = self.moments[street]
        pots, _, _ = self._pots(moment, moment.highest, self._staying(moment))
        return len({frozenset(contenders) for _, contenders in pots if self.seats[0] in contenders}) > 1
