"""Makes random showdowns in batches. Each deal of hands is tried on a row of runouts, which other deals share.

That costs little more than one runout would. A runout that holds a player's card doesn't count, and as every deal
leaves the same number of runouts, that favours none of them.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import comb, inf
from typing import NamedTuple

import numpy as np

from xlpoker.cards.combos import Indices
from xlpoker.cards.equity.dealer import BATCH, GROUPS, Dealer, Deals
from xlpoker.cards.equity.outcomes import Floats, Sides
from xlpoker.cards.equity.randomness import Randomness
from xlpoker.cards.equity.runout_order import RunoutOrder
from xlpoker.cards.equity.setup import Setup
from xlpoker.cards.evaluator.batch import Boards, low_strengths
from xlpoker.cards.evaluator.board_table import BoardTable, HandList
from xlpoker.cards.evaluator.standings import Standings

_RUNOUTS_IN_A_GROUP = 448
_LEAST_FITTING = 0.04
"""Where the hands leave a smaller share of the runouts than this, each deal gets one runout of its own."""
_FITTING_IN_A_ROW = {5: 6, 2: 6, 1: 4, 0: 1}
"""By the cards to come. The fewer there are, the more the hands decide, and the less another runout tells."""
_WIDTHS = (1, 16, 32, 64)
_CELLS_AT_ONCE = 1 << 19


class Showdowns(NamedTuple):
    group: int
    """Groups are independent, and each even-numbered one is drawn just as the next is."""
    highs: Sides
    """[player, deal, runout], or `BLOCKED`."""
    lows: Sides | None
    weights: Floats | None
    """Of each deal, or None where they are all 1."""
    rows: Indices
    """Which row of the table each deal is tried on: the next one each time, round and round."""


class ShowdownSource:
    def __init__(self, setup: Setup, randomness: Randomness) -> None:
        self.dealer = Dealer(setup, randomness)
        self._setup, self._random = setup, randomness
        unseen = setup.unseen()
        self._known = {player: seat.hands[0] for player, seat in enumerate(setup.seats) if seat.size == 1}
        held = setup.game.hole * (len(setup.seats) - len(self._known))
        self.fitting = comb(len(unseen) - held, setup.to_come) / comb(len(unseen), setup.to_come)
        """The share of the runouts that a deal leaves."""
        wanted = _FITTING_IN_A_ROW[setup.to_come] / self.fitting
        self._width = next((width for width in _WIDTHS if width >= wanted), _WIDTHS[-1])
        self._order = RunoutOrder(setup.board, unseen)
        # Before the flop a table serves one batch, and after it the whole sample.
        deals_per_row = inf if setup.board else BATCH / GROUPS / (_RUNOUTS_IN_A_GROUP // self._width)
        pairs = held // setup.game.hole * comb(setup.game.hole, 2)
        self._hands = HandList(setup.combos(), deals_per_row * pairs)
        self._table: BoardTable | None = None
        if setup.board:
            self.try_runouts(self.every_runout(), self._width)

    def every_runout(self) -> Indices:
        """After the flop, as [card to come, runout]."""
        return self._order.cards(np.arange(self._order.count, dtype=np.intp))

    def try_runouts(self, runouts: Indices, width: int) -> BoardTable:
        """From now on, try these."""
        self._table = BoardTable(self._setup.game, self._hands, self._setup.board, runouts, width)
        return self._table

    def batch(self, number: int, among: int) -> Iterator[Showdowns]:
        """One of a round of batches. Before the flop, only the whole round covers the runouts fairly."""
        deals = self.dealer.deal()
        if self._table is None and self.fitting < _LEAST_FITTING:
            yield from self._on_their_own_runouts(deals)
            return
        table = self._table or self._spread(number, among)
        # Before the flop each group has its own rows, so that none shares a runout with another.
        sharers = 1 if self._table else GROUPS
        own_rows = table.rows // sharers
        hole = np.stack(list(deals.hands.values()), axis=1)
        known_highs, known_lows = {}, {}
        for player, hand in self._known.items():
            known_highs[player], low = table.standings(hand[:, None].astype(np.uint8), np.arange(table.rows))
            if low is not None:
                known_lows[player] = low
        step = max(1, _CELLS_AT_ONCE // (table.width * len(self._setup.seats)))
        turns = np.tile(np.arange(own_rows, dtype=np.intp), step // own_rows + 2)
        firsts = self._random.below(own_rows, GROUPS).tolist()
        for group, (begin, end) in enumerate(pairwise(deals.bounds)):
            for part in _even_parts(begin, end, step):
                turn = (firsts[group] + part.start) % own_rows
                rows = turns[turn : turn + part.stop - part.start] + group % sharers * own_rows
                highs, lows = table.standings(hole[:, :, part], rows)
                yield Showdowns(
                    group,
                    _seated(highs, known_highs, rows),
                    None if lows is None else _seated(lows, known_lows, rows),
                    None if deals.weights is None else deals.weights[part],
                    rows,
                )

    def _spread(self, number: int, among: int) -> BoardTable:
        """The runouts' order is cut into equal stretches for the whole round, and twin groups draw from each."""
        size = GROUPS * self._width * (_RUNOUTS_IN_A_GROUP // self._width)
        stretches = (np.arange(size, dtype=np.int64) >> 1) * among + number
        count = self._order.count
        numbers = (stretches * count + self._random.below(count, size)) // (size // 2 * among)
        by_group = numbers.astype(np.intp).reshape(self._width, -1, GROUPS).swapaxes(1, 2)
        return BoardTable(self._setup.game, self._hands, (), self._order.cards(by_group.ravel()), self._width)

    def _on_their_own_runouts(self, deals: Deals) -> Iterator[Showdowns]:
        game, runouts = self._setup.game, self.dealer.more_cards(deals, self._setup.to_come)
        for group, (begin, end) in enumerate(pairwise(deals.bounds)):
            for part in _even_parts(begin, end, _CELLS_AT_ONCE // 16):
                boards = Boards.completing((), runouts[:, part].astype(np.intp))
                hole = np.empty((game.hole, len(self._setup.seats), len(boards.patterns)), np.intp)
                for player, cards in deals.hands.items():
                    hole[:, player] = cards[:, part]
                for player, hand in self._known.items():
                    hole[:, player] = hand[:, None]
                lows = low_strengths(game, boards.patterns, hole)
                yield Showdowns(
                    group,
                    boards.strengths(game, hole)[..., None],
                    None if lows is None else lows[..., None],
                    None if deals.weights is None else deals.weights[part],
                    np.zeros_like(boards.patterns),
                )


def _even_parts(begin: int, end: int, longest: int) -> list[slice]:
    parts = -(-(end - begin) // longest)
    return [slice(*(begin + (end - begin) * i // parts for i in (part, part + 1))) for part in range(parts)]


def _seated(dealt: Standings, known: dict[int, Standings], rows: Indices) -> Sides:
    """Everyone's standings, from the dealt players' and from the known hands' on every row."""
    others = iter(dealt)
    players = range(len(dealt) + len(known))
    return [known[player].take(rows, axis=0, mode="clip") if player in known else next(others) for player in players]
