"""What each seat ends with, for each ending of the betting and each order of its showdown."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from xlpoker.maths.harville import prizes_for
from xlpoker.maths.harville_race import race_equities
from xlpoker.maths.seeded import Floats
from xlpoker.push_or_fold.orders import ORDERS
from xlpoker.push_or_fold.seating import CRUMB, Seating
from xlpoker.push_or_fold.tree import Tree

_STEPS_IN_A_BLIND = 1 << 24


class Payoffs(NamedTuple):
    """Prize money is turned into big blinds, so that one tolerance serves every table."""

    by_ending: list[Floats]
    """[order, seat], above that seat's worst outcome."""
    blind_worth: Floats
    """What one of those big blinds is to each seat: 1 for chips, or else prize money."""


@lru_cache(maxsize=32)
def payoffs_of(seating: Seating, tree: Tree) -> Payoffs:
    outcomes = [outcome for ending in tree.endings for outcome in _settle(seating, ending.players)]
    stacks, bounties = (np.array(part) for part in zip(*outcomes, strict=True))
    stacks[stacks < CRUMB] = 0
    worth = bounties + (_prize_money(seating, stacks) if seating.prizes else stacks)
    worth -= worth.min(axis=0)
    at_stake = worth.max(axis=0)
    blind_worth = np.where(at_stake > 0, at_stake, 1) / np.maximum(np.ptp(stacks, axis=0), CRUMB)
    in_blinds = np.rint(worth / blind_worth * _STEPS_IN_A_BLIND) / _STEPS_IN_A_BLIND
    ends = np.cumsum([len(ORDERS[len(ending.players)]) for ending in tree.endings])
    return Payoffs(np.split(in_blinds, ends[:-1]), blind_worth)


def _settle(seating: Seating, players: tuple[int, ...]) -> Iterator[tuple[list[float], list[float]]]:
    """For each order of these players' hands: every seat's chips, and the bounties that it collects."""
    seats = range(len(seating.stacks))
    paid = [seating.antes[i] + (seating.full_bet(i) if i in players else seating.blinds[i]) for i in seats]
    levels = sorted({paid[player] for player in players})
    behind = [seating.stacks[i] - min(paid[i], levels[-1]) for i in seats]
    behind[-1] -= seating.dead
    pots = [
        (
            sum(min(max(chips, low), high) - low for chips in paid) + (0 if low else seating.dead),
            [place for place, player in enumerate(players) if paid[player] > high - CRUMB],
        )
        for low, high in pairwise([0.0, *levels])
    ]
    for order in ORDERS[len(players)]:
        stacks, bounties, last_winners = list(behind), [0.0] * len(seats), {}
        for chips, places in pots:
            best = min(order[place] for place in places)
            winners = [players[place] for place in places if order[place] == best]
            for winner in winners:
                stacks[winner] += chips / len(winners)
            for place in places:
                last_winners[players[place]] = winners
        for player, winners in last_winners.items():
            if stacks[player] < CRUMB:
                for winner in winners:
                    bounties[winner] += seating.bounties[player] / len(winners)
        yield stacks, bounties


def _prize_money(seating: Seating, stacks: Floats) -> Floats:
    field = len(seating.stacks) + len(seating.others)
    prizes = prizes_for(field, seating.prizes)
    # What everyone is sure of changes no decision, and would only cost digits.
    prizes = [prize - prizes[-1] for prize in prizes]
    equities = race_equities(stacks, [prize for prize in prizes if prize > 0] or [0.0], seating.others)
    # Of those who bust together, whoever began with more finishes higher, and equals share their places.
    began = np.array(seating.stacks)
    busted = stacks == 0
    below = (busted[:, None] & (began < began[:, None])).sum(axis=2)
    equal = (busted[:, None] & (began == began[:, None])).sum(axis=2)
    from_last = np.cumsum([0.0, *reversed(prizes)])
    return np.where(busted, (from_last[below + equal] - from_last[below]) / np.maximum(equal, 1), equities)
