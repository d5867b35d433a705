"""Plays the ranges that PUSH_FOLD prints with real cards, and measures what each seat would gain by leaving them.

It shares only the range parser and the hand evaluator with the solver. Posting, pots, places and prizes are its own.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from xlpoker.cards.evaluator.batch import Boards
from xlpoker.cards.game import HOLDEM
from xlpoker.cards.notation import parse_range

BATCH = 25_000
HANDS = 169


class Game(NamedTuple):
    stacks: list
    small_blind: float
    big_blind: float
    ante: float = 0
    payouts: list | None = None
    big_blind_ante: float = 0
    bounties: list | None = None
    others: list | None = None


def exact(amount):
    return Fraction(str(amount))


def posted(game):
    """For each seat: what it has put in that others must match, what is dead, and what it has left."""
    seats = []
    for seat, stack in enumerate(map(exact, game.stacks)):
        from_the_end = len(game.stacks) - seat
        live = min(stack, exact(game.ante) + exact({1: game.big_blind, 2: game.small_blind}.get(from_the_end, 0)))
        dead = min(stack - live, exact(game.big_blind_ante) * (from_the_end == 1))
        seats.append((live, dead, stack - live - dead))
    return seats


def harville(stacks, prizes):
    @cache
    def worth(left):
        place = len(stacks) - len(left)
        values = np.zeros(len(stacks))
        if left and place < len(prizes):
            chips = sum(stacks[i] for i in left)
            for first in left:
                values += stacks[first] / chips * worth(left - {first})
                values[first] += stacks[first] / chips * prizes[place]
        return values

    return worth(frozenset(range(len(stacks))))


def settle(game, strengths):
    """What each seat ends with, in big blinds or prize money. A strength of 0 has folded."""
    seats = range(len(game.stacks))
    live, dead, left = zip(*posted(game), strict=True)
    bets = [live[i] + left[i] * bool(strengths[i]) for i in seats]
    chips = [left[i] * (not strengths[i]) for i in seats]
    pot, knocked_out_by = sum(dead), {}
    while players := [i for i in seats if strengths[i] and bets[i]]:
        smallest = min(bets[i] for i in players)
        pot += sum(min(bet, smallest) for bet in bets)
        bets = [bet - min(bet, smallest) for bet in bets]
        winners = [i for i in players if strengths[i] == max(strengths[j] for j in players)]
        for i in winners:
            chips[i] += pot / len(winners)
        knocked_out_by |= dict.fromkeys(players, winners)
        pot = 0
    chips = [float(own + uncalled) for own, uncalled in zip(chips, bets, strict=True)]
    busted = [i for i in seats if not chips[i]]
    worth = np.array(chips)
    if game.payouts:
        alive = [i for i in seats if chips[i]]
        field = [chips[i] for i in alive] + (game.others or [])
        worth[alive] = harville(field, game.payouts)[: len(alive)]
        prizes = [*game.payouts, *[0] * (len(field) + len(busted))][len(field) :]
        began = sorted((game.stacks[i] for i in busted), reverse=True)
        for i in busted:
            worth[i] = np.mean([prize for prize, stack in zip(prizes, began, strict=False) if stack == game.stacks[i]])
    for i in busted if game.bounties else ():
        worth[knocked_out_by[i]] += game.bounties[i] / len(knocked_out_by[i])
    return worth if game.payouts else worth / game.big_blind


def seats_in(after):
    return [int(seat) - 1 for seat in after.split(",") if seat]


class Tally(NamedTuple):
    """[row of the table, starting hand]: the deals in which it came up, and sums of what all-in gained over folding."""

    deals: int
    count: np.ndarray
    total: np.ndarray
    squares: np.ndarray


def _dealt(rng, count):
    """[card, deal], by as many steps of a Fisher-Yates shuffle."""
    decks, deals = np.repeat(np.arange(52, dtype=np.int8)[:, None], BATCH, axis=1), np.arange(BATCH)
    for place in range(count):
        other = rng.integers(place, 52, BATCH)
        decks[other, deals], decks[place] = decks[place].copy(), decks[other, deals]
    return decks[:count].astype(np.intp)


_SETTLED = {}


def play(game, rows, deals, seed):
    """`rows` are those of PUSH_FOLD, without the header."""
    seats, rng = len(game.stacks), np.random.default_rng(seed)
    ranges = np.array([*(parse_range(row[3], "range") for row in rows), np.zeros(1326), np.ones(1326)])
    # A seat without a row is in the pot unless three others are, and always if it has no chips left.
    no_chips = [not left for _, _, left in posted(game)]
    row_of = np.empty((seats, 1 << seats), np.intp)
    for seat in range(seats):
        for mask in range(1 << seats):
            row_of[seat, mask] = len(rows) + (no_chips[seat] or mask.bit_count() + sum(no_chips[seat + 1 :]) < 3)
    for number, (seat, after, *_) in enumerate(rows):
        row_of[seat - 1, sum(1 << other for other in seats_in(after))] = number

    # The two halves of a check end in the same showdowns, and settling them in fractions is slow.
    result = _SETTLED.setdefault(
        repr(game), cache(lambda code: settle(game, [code >> 2 * seat & 3 for seat in range(seats)]))
    )

    sums = np.zeros((3, len(ranges) * HANDS))
    for _ in range(deals // BATCH):
        cards = _dealt(rng, 5 + 2 * seats)
        high, low = np.maximum(cards[5::2], cards[6::2]), np.minimum(cards[5::2], cards[6::2])
        combos, suited = high * (high - 1) // 2 + low, high % 4 == low % 4
        hands = np.where(suited, 13 * (12 - high // 4) + 12 - low // 4, 13 * (12 - low // 4) + 12 - high // 4)
        strengths = Boards.completing((), cards[:5]).strengths(HOLDEM, (high, low))
        # beats[i] has a bit for each seat that i's hand beats.
        beats = sum((strengths > strengths[other]) << other for other in range(seats))
        luck = rng.random((seats, BATCH))
        mask = np.zeros(BATCH, np.intp)
        for seat in range(seats):
            ends = []
            for ending in (mask, mask | 1 << seat):
                # Where the seat has no choice, this branch may be impossible. It is played as the real one.
                row = row_of[seat, mask]
                ending = np.where(row < len(rows), ending, mask | (row - len(rows)) << seat)
                for later in range(seat + 1, seats):
                    ending = ending | (luck[later] < ranges[row_of[later, ending], combos[later]]) << later
                code = sum((ending >> i & 1) * (1 + _BITS[beats[i] & ending]) << 2 * i for i in range(seats))
                results = np.zeros(1 << 2 * seats)
                for seen in np.flatnonzero(np.bincount(code)).tolist():
                    results[seen] = result(seen)[seat]
                ends.append(results[code])
            gain, cell = ends[1] - ends[0], row * HANDS + hands[seat]
            sums += [np.bincount(cell, weights, sums.shape[1]) for weights in (None, gain, gain * gain)]
            mask = mask | (luck[seat] < ranges[row, combos[seat]]) << seat
    return Tally(deals, *sums.reshape(3, -1, HANDS)[:, : len(rows)])


_BITS = np.array([mask.bit_count() for mask in range(1 << 9)])


def deviation_gains(strategy, first, second):
    """For each row: the gain a hand, and its standard error, of the changes that look good in the other tally.

    Changes that were picked and judged on the same deals would always seem to gain.
    """
    gain, variance = 0, 0
    for picked_on, judged_on in ((first, second), (second, first)):
        clear = np.abs(picked_on.total) > 1.5 * np.sqrt(picked_on.squares)
        change = clear * ((picked_on.total > 0) - strategy) / (first.deals + second.deals)
        gain += (change * judged_on.total).sum(axis=1)
        variance += (change**2 * judged_on.squares).sum(axis=1)
    # The halves err together, since each picks the changes for the other.
    return gain, np.sqrt(2 * variance)
