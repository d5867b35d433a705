"""One shove and one possible caller: every way the hand can end, as each player's stack afterwards."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import Literal, NamedTuple

SAME_WITHIN = 1e-12

Outcome = Literal["fold", "win", "lose"]


def less(amount: float, taken: float) -> float:
    """A difference, but 0 for mere rounding: a crumb of a chip would keep a busted player in the tournament."""
    return 0.0 if math.isclose(amount, taken, rel_tol=SAME_WITHIN) else amount - taken


class ShoveResult(NamedTuple):
    stacks: tuple[float, ...]
    hero_busts_villain: bool


class Shove:
    """Players count from 0, and `stacks` are from before they posted."""

    def __init__(
        self, stacks: Sequence[float], blinds: Sequence[float], antes: Sequence[float], hero: int, villain: int
    ) -> None:
        self._blinds, self._antes, self._hero, self._villain = blinds, antes, hero, villain
        self.behind = [less(stack, blind + ante) for stack, blind, ante in zip(stacks, blinds, antes, strict=True)]
        largest_bet = max(self.behind[villain] + blinds[villain], *blinds)
        self.to_call = max(0.0, min(self.behind[hero], less(largest_bet, blinds[hero])))
        self.staying = [
            player
            for player, stack in enumerate(stacks)
            if player not in (hero, villain) and stack and 0 in (self.behind[player], less(largest_bet, blinds[player]))
        ]
        """The others who see the showdown, being all-in from posting or having nothing to call."""

    def endings(self, outcome: Outcome) -> dict[ShoveResult, float]:
        """The chance of each, where "win" means that hero calls and beats villain.

        Nothing is known of a staying player's cards, so every order of the hands that fits the outcome is as likely.
        """
        hero, villain = self._hero, self._villain
        put_in = {villain: self.behind[villain], hero: 0.0 if outcome == "fold" else self.to_call}
        bets = [blind + put_in.get(player, 0.0) for player, blind in enumerate(self._blinds)]
        left = [less(chips, put_in.get(player, 0.0)) for player, chips in enumerate(self.behind)]
        showing = [villain, *self.staying, *([] if outcome == "fold" else [hero])]
        reach = {player: self._reach(player, bets) for player in showing}
        orders = [
            order
            for order in permutations(showing)
            if outcome == "fold" or (order.index(hero) < order.index(villain)) == (outcome == "win")
        ]
        endings = Counter(self._pay(order, reach, left) for order in orders)
        return {ending: count / len(orders) for ending, count in endings.items()}

    def _reach(self, player: int, bets: Sequence[float]) -> float:
        """The most that a player can take from the middle. One who is all-in from the ante wins that much of each."""
        of_each_ante = math.inf if bets[player] else self._antes[player]
        return math.fsum(
            min(bet, bets[player]) + min(ante, of_each_ante) for bet, ante in zip(bets, self._antes, strict=True)
        )

    def _pay(self, order: Sequence[int], reach: dict[int, float], left: Sequence[float]) -> ShoveResult:
        after, taken = list(left), 0.0
        for player in order:
            after[player] += max(0.0, less(reach[player], taken))
            taken = max(taken, reach[player])
        # A bounty goes to the winner of the last pot that the busted player was in.
        eliminator = next(player for player in order if less(reach[player], reach[self._villain]) >= 0)
        return ShoveResult(tuple(after), eliminator == self._hero and not after[self._villain])
