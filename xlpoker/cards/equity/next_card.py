"""The first player's equity after each card that can come next.

Where that takes sampling, the cards share their deals: a turn and a river together are a showdown for each of the two.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import reduce
from time import monotonic

import numpy as np

from xlpoker.cards.combos import Indices
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.equity import methods, sampling
from xlpoker.cards.equity.canonical import canonical
from xlpoker.cards.equity.dealer import GROUPS, OvergrownError
from xlpoker.cards.equity.outcomes import Floats
from xlpoker.cards.equity.setup import Player, Setup, set_up
from xlpoker.cards.equity.showdowns import Showdowns
from xlpoker.cards.evaluator.board_table import BLOCKED
from xlpoker.cards.game import HOLDEM, Game
from xlpoker.registry.boundary import GIVE_UP_SECONDS, MOST_SECONDS
from xlpoker.registry.errors import NA, NUM, PokerError

_WIDTH = 48
_MOST_SHARED_BATCHES = 400
"""A card that still isn't sure by then is nearly always in a hand, and is better sampled on its own."""
_SECONDS_TO_SETTLE = 10
"""Before this, one-off work such as building tables makes the pace look slower than it is."""


def next_card_equities(
    players: Sequence[Player], board: Sequence[int], dead: Sequence[int] = (), game: Game = HOLDEM
) -> dict[int, float]:
    """On a board of 3 or 4, in a game without a low. A card that can't come is left out."""
    setup = set_up(players, board, dead, game)
    found = methods.remembered("next card", setup, lambda: np.array(list(_equities(players, setup).items())))
    return {int(card): equity for card, equity in found.tolist()}


def _equities(players: Sequence[Player], setup: Setup) -> dict[int, float]:
    equities: dict[int, float] = {}
    to_sample: dict[int, Setup] = {}
    for card in _paced(setup.unseen()):
        with _unless_undealable():
            after = set_up(players, [*setup.board, card], setup.dead, setup.game)
            if exact := methods.exactly(after):
                equities[card] = exact[0].equity[0]
            else:
                to_sample[card] = after
    left: list[int] = []
    if to_sample:
        with _unless_undealable():
            equities |= sampled_together(setup, list(to_sample))
            left = [card for card in to_sample if card not in equities]
    for card in _paced(left):
        with _unless_undealable():
            equities[card] = sampling.showdowns(to_sample[card])[0].equity[0]
    return equities


def _paced(cards: Sequence[int]) -> Iterator[int]:
    start = monotonic()
    for done, card in enumerate(cards):
        # How long overlapping ranges or a slow machine will take can't be told beforehand, and a cell must not hang.
        spent = monotonic() - start
        if spent > _SECONDS_TO_SETTLE and spent * len(cards) > GIVE_UP_SECONDS * done:
            raise PokerError(
                NUM,
                f"Trying every next card against villains would work for more than {MOST_SECONDS:g} seconds; "
                "give fewer opponents, or ranges that overlap less.",
            )
        yield card


@contextmanager
def _unless_undealable() -> Iterator[None]:
    try:
        yield
    except PokerError as error:
        if error.code != NA:
            raise


def next_card_seconds(
    players: Sequence[Player], board: Sequence[int], dead: Sequence[int] = (), game: Game = HOLDEM
) -> float:
    setup = set_up(players, board, dead, game)
    unseen = setup.unseen()
    return len(unseen) * methods.seconds(setup._replace(board=(*setup.board, *unseen[:1])))


def sampled_together(setup: Setup, cards: Sequence[int], salt: int = 0) -> dict[int, float]:
    """The equity after each of these cards for which it becomes sure. Another `salt` gives an independent sample."""
    arranged, (hero, *_), renamed, seed = canonical(setup)
    source = sampling.source_of(arranged, seed + salt)
    unsure, equities = {renamed[card]: card for card in cards}, {}
    runouts = source.every_runout()
    sums = np.zeros((2, 0, DECK_SIZE))
    batches = sampling.FIRST_ROUND
    with suppress(OvergrownError):
        while unsure and sums.shape[1] < _MOST_SHARED_BATCHES * GROUPS:
            runouts = runouts[:, np.isin(runouts, list(unsure)).any(axis=0)]
            table = source.try_runouts(runouts, _WIDTH)
            by_cell = np.zeros((2, batches * GROUPS, table.rows, table.width))
            for number, batch in enumerate(sampling.round_of(source, batches)):
                for showdowns in batch:
                    _add(by_cell[:, number * GROUPS + showdowns.group], showdowns, hero)
            holding = runouts.take(table.places, axis=1, mode="clip")
            sums = np.concatenate([sums, _by_card(by_cell, holding)], axis=1)
            errors = sampling.standard_errors(sums[0], sums[1])
            for card in [card for card in unsure if errors[card] <= sampling.STANDARD_ERROR]:
                won, total = sums[:, :, card].sum(axis=1)
                equities[unsure.pop(card)] = float(won / total)
            # Cards drop out as they become sure, which leaves more of each deal for the others.
            batches = min(sums.shape[1] // GROUPS // 2, 32)
    return equities


def _add(by_cell: Floats, showdowns: Showdowns, hero: int) -> None:
    """Adds to [hero's share | weight, row, place in the row]."""
    highs, rows, width = showdowns.highs, by_cell.shape[1], by_cell.shape[2]
    best = reduce(np.maximum, highs)
    live = best != BLOCKED
    sharers = reduce(np.add, ((side == best).view(np.uint8) for side in highs))
    won = (highs[hero] == best) & live
    splits = np.flatnonzero(won & (sharers > 1))
    deals = splits // width
    shares = 1 / sharers.take(splits) * (1 if showdowns.weights is None else showdowns.weights.take(deals))
    cells = (showdowns.rows.take(deals) - deals) * width + splits
    by_cell[0] += np.bincount(cells, shares, rows * width).reshape(rows, width)
    # The deals go round the rows in turn, so each lap is one layer of the table.
    first = int(showdowns.rows[0])
    for sums, counted in zip(by_cell, (won & (sharers == 1), live), strict=True):
        laps = np.zeros((-(-(first + len(best)) // rows) * rows, width), bool)
        laps[first : first + len(best)] = counted
        if showdowns.weights is None:
            sums += laps.view(np.uint8).reshape(-1, rows, width).sum(axis=0, dtype=np.uint16)
        else:
            weights = np.pad(showdowns.weights, (first, len(laps) - first - len(best)))
            sums += (laps * weights[:, None]).reshape(-1, rows, width).sum(axis=0)


def _by_card(by_cell: Floats, holding: Indices) -> Floats:
    """[share | weight, group, card], given the cards of each cell's runout."""
    lines = by_cell.reshape(2 * by_cell.shape[1], -1)
    sums = [sum(np.bincount(cards, line, DECK_SIZE) for cards in holding) for line in lines]
    return np.array(sums, np.float64).reshape(2, -1, DECK_SIZE)
