"""The Malmuth–Harville model: each place goes to one of the players left, in proportion to their chips."""

import math
from collections.abc import Sequence
from functools import lru_cache

# Up to here the sum over sets of players is done sooner than numpy can be imported.
MOST_FOR_SETS = 12


def prize_equities(stacks: Sequence[float], payouts: Sequence[float]) -> tuple[float, ...]:
    """Each player's expected prize. Those with no chips share the last places. Someone must have chips."""
    return _prize_equities(tuple(stacks), tuple(payouts[: len(stacks)]))


def prizes_for(places: int, payouts: Sequence[float]) -> list[float]:
    """The prize of each place, down to that many."""
    return [*payouts[:places], *[0.0] * (places - len(payouts))]


def seconds_for(stacks: Sequence[float], payouts: Sequence[float]) -> float:
    """Roughly how long `prize_equities` works."""
    alive = [stack for stack in stacks if stack > 0]
    players = len(alive)
    if players <= MOST_FOR_SETS:
        return 2e-5 + 2.5e-7 * players * (1 << players)
    spread = math.log(max(alive)) - math.log(min(alive))
    return players * (2e-4 + 4e-6 * min(len(payouts), players)) * (1 + spread / 200)


@lru_cache(maxsize=256)  # A sheet asks for one player a cell, and one all-in serves both of its players.
def _prize_equities(stacks: tuple[float, ...], payouts: tuple[float, ...]) -> tuple[float, ...]:
    alive = [stack for stack in stacks if stack > 0]
    prizes = prizes_for(len(stacks), payouts)
    locked_up = prizes[len(alive) - 1]
    at_stake = [prize - locked_up for prize in prizes[: len(alive)] if prize > locked_up]
    if not at_stake:
        shares = [0.0] * len(alive)
    elif len(alive) <= MOST_FOR_SETS:
        shares = _sum_over_sets(alive, at_stake)
    else:
        from xlpoker.maths.harville_race import race_equities

        shares = race_equities([alive], at_stake)[0].tolist()
    # Looked up by stack, so that equal stacks are worth the same to the last digit.
    worth = {stack: locked_up + share for stack, share in zip(alive, shares, strict=True)}
    if out := len(stacks) - len(alive):
        worth[0] = math.fsum(prizes[len(alive) :]) / out
    return tuple(worth[stack] for stack in stacks)


def _sum_over_sets(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Who takes a place depends only on the set of players left for it, which is a bit mask here."""
    # Sums only: taking a huge stack off the total would lose the small ones.
    chips = [0.0]
    for stack in stacks:
        chips += [total + stack for total in chips]
    players = [(i, 1 << i, stack) for i, stack in enumerate(stacks)]
    equities = [0.0] * len(stacks)
    chances = {len(chips) - 1: 1.0}
    for prize in prizes:
        next_chances: dict[int, float] = {}
        for left, chance in chances.items():
            total = chips[left]
            for i, bit, stack in players:
                if left & bit:
                    takes_it = chance * (stack / total)
                    equities[i] += prize * takes_it
                    next_chances[left ^ bit] = next_chances.get(left ^ bit, 0.0) + takes_it
        chances = next_chances
    return equities
