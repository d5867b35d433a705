"""Deals every player's hand at random, so that a deal's weight is the product of its hands' weights.

Each range is drawn from as if it were alone, and a deal in which a card repeats is dropped. Where ranges overlap so
much that few deals would be left, every partial deal is continued in the same number of ways, which keeps them fair.
The deals of a batch come in groups, and only deals of different groups are independent.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlpoker.cards.combos import Indices
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.equity.outcomes import Floats
from xlpoker.cards.equity.randomness import Randomness
from xlpoker.cards.equity.setup import Setup
from xlpoker.cards.equity.urns import Drawn, Urn, urn_of

GROUPS = 8
BATCH = 1 << 14

_BRANCHINGS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_MOST_DRAWS = 1 << 21
_DECK_BITS = np.uint64((1 << DECK_SIZE) - 1)


class OvergrownError(Exception):
    """The draws have passed their limit, for one batch or for the whole sample."""


class Deals(NamedTuple):
    hands: dict[int, NDArray[np.uint8]]
    """[card, deal], for each player whose hand isn't known, in order."""
    weights: Floats | None
    """None where they are all the same."""
    bounds: list[int]
    """Where each group begins, and where the last one ends."""


class _Partial(NamedTuple):
    used: NDArray[np.uint64]
    bounds: Indices


class Dealer:
    def __init__(self, setup: Setup, randomness: Randomness) -> None:
        self.draws = 0
        """The work done so far, in hands drawn."""
        self._hole, self._random = setup.game.hole, randomness
        self._deck = np.array(setup.unseen(), np.uint8)
        self._place_of = np.zeros(DECK_SIZE, np.uint8)
        self._place_of[self._deck] = np.arange(len(self._deck))
        self._at_random = [player for player, seat in enumerate(setup.seats) if seat.random]
        ranged = [player for player, seat in enumerate(setup.seats) if seat.size > 1 and not seat.random]
        self._urns = {player: urn_of(setup, player, randomness) for player in ranged}
        self._start = _Partial(np.zeros(BATCH, np.uint64), np.arange(GROUPS + 1, dtype=np.intp) * (BATCH // GROUPS))
        self._branchings, self.found_a_deal = self._trial()

    def _trial(self) -> tuple[list[int], bool]:
        """How many ways to continue at each range. The trial's own deals are discarded, having chosen these."""
        partial, branchings = self._start, []
        for urn in self._urns.values():
            for branching in _BRANCHINGS:
                grown = self._extend(partial, urn, branching)[0]
                if len(grown.used) >= BATCH // 2:
                    break
            partial = grown
            branchings.append(branching)
        return branchings, len(partial.used) > 0

    def _extend(self, partial: _Partial, urn: Urn, branching: int) -> tuple[_Partial, Drawn, Indices]:
        """The continuations in which no card repeats, what was drawn for them, and which draws they are."""
        if branching * len(partial.used) > _MOST_DRAWS:
            raise OvergrownError
        bounds = partial.bounds * branching
        drawn = urn.draw(np.diff(bounds).tolist(), self._random)
        self.draws += len(drawn.bits)
        used = _repeated(partial.used, branching)
        (kept,) = (drawn.bits & used == 0).nonzero()
        used = (used | drawn.bits).take(kept)
        used &= _DECK_BITS
        return _Partial(used, kept.searchsorted(bounds)), drawn, kept

    def deal(self) -> Deals:
        partial, steps = self._start, []
        for (player, urn), branching in zip(self._urns.items(), self._branchings, strict=True):
            partial, drawn, kept = self._extend(partial, urn, branching)
            steps.append((player, drawn, kept, branching))
        hands: dict[int, NDArray[np.uint8]] = {}
        weights = earlier = None
        for player, drawn, kept, branching in reversed(steps):
            picks = kept if earlier is None else kept.take(earlier)
            hands[player], own = drawn.hands(picks)
            weights = own if weights is None else weights if own is None else weights * own
            earlier = picks if branching == 1 else picks // branching
        deals = Deals(hands, weights, partial.bounds.tolist())
        if self._at_random:
            cards = self.more_cards(deals, self._hole * len(self._at_random))
            hands |= dict(zip(self._at_random, np.split(cards, len(self._at_random)), strict=True))
        return deals._replace(hands=dict(sorted(hands.items())))

    def more_cards(self, deals: Deals, count: int) -> NDArray[np.uint8]:
        """[card, deal], at random from what each deal leaves.

        Each is drawn as a place among the cards still left, and then moved past the cards taken before it.
        """
        size = deals.bounds[-1]
        self.draws += size * count // 2
        held = self._place_of.take(np.vstack([np.zeros((0, size), np.uint8), *deals.hands.values()]))
        for row in range(len(held) - 1):
            held[row + 1 :] -= (held[row + 1 :] > held[row]).view(np.uint8)
        rest = np.empty((count, size), np.uint8)
        for row in range(count):
            rest[row] = self._random.places(len(self._deck) - len(held) - row, size)
        for row in range(count - 2, -1, -1):
            rest[row + 1 :] += (rest[row + 1 :] >= rest[row]).view(np.uint8)
        for place in held[::-1]:
            rest += (rest >= place).view(np.uint8)
        return self._deck.take(rest)


def _repeated(values: NDArray[np.uint64], times: int) -> NDArray[np.uint64]:
    if times == 1:
        return values
    # np.repeat is several times slower for a few repeats.
    return np.stack([values] * times, axis=1).ravel() if times <= 4 else values.repeat(times)
