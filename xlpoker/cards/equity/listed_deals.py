"""Exact equity of any number of ranges that can be dealt in only a few ways, by listing those deals."""

from math import comb, prod

import numpy as np

from xlpoker.cards.combos import CARD_BITS, Indices, subsets
from xlpoker.cards.equity import known_hands
from xlpoker.cards.equity.counting import tally_of
from xlpoker.cards.equity.outcomes import Floats, Tally, outcome_count
from xlpoker.cards.equity.setup import Seat, Setup
from xlpoker.cards.evaluator.board_table import BoardTable, HandList

_MOST_PAIRINGS = 4_000_000
_MOST_HANDS = 2_000_000
_CELLS_AT_ONCE = 1 << 18
_RENAMINGS = 24


def seconds(setup: Setup) -> float:
    """At most: cards that the ranges share, and suits that don't matter, leave fewer deals."""
    return 1e-3 + prod(seat.size for seat in setup.seats) * _seconds_per_deal(setup)


def _seconds_per_deal(setup: Setup) -> float:
    if not setup.board:
        return known_hands.seconds(setup)
    players, more_pairs = len(setup.seats), comb(setup.game.hole, 2) - 1
    per_pot = (4e-9 + 6e-10 * players) * (3 if setup.game.has_low else 1)
    per_runout = per_pot * len(setup.pots) + 4e-10 * players * more_pairs
    return 1e-7 * (1 + more_pairs) + comb(len(setup.unseen()), setup.to_come) * per_runout


def tally(setup: Setup, most_seconds: float) -> Tally | None:
    """None if there are too many deals for that time."""
    most = min(_MOST_HANDS // len(setup.seats), int(most_seconds / _seconds_per_deal(setup)))
    most_listed = most if setup.board else most * _RENAMINGS
    if max(seat.size for seat in setup.seats) > most_listed:
        return None
    seats = [seat.listed() for seat in setup.seats]
    if (picks := _deals(seats, most_listed)) is None:
        return None
    weights = np.ones(picks.shape[1])
    for seat, pick in zip(seats, picks, strict=True):
        weights *= seat.weights[pick]
    if setup.board:
        return _after_the_flop(setup, seats, picks, weights)
    hands = np.stack([seat.hands[pick] for seat, pick in zip(seats, picks, strict=True)], axis=1)
    return _before_the_flop(setup, hands, weights, most)


def _narrowness(seat: Seat) -> tuple[int, list[int]]:
    """The ranks break ties, so that the players' order doesn't decide whether the list fits."""
    return seat.size, np.bincount(seat.hands.ravel() >> 2).tolist()


def _fewest_listed(seats: list[Seat]) -> int:
    """The list grows at least this long on the way, even if the earlier players always hold the worst blockers."""
    longest = deals = 1
    for earlier, seat in enumerate(seats):
        blockers = np.sort(np.bincount(seat.hands.ravel()))[::-1][: earlier * seat.hands.shape[1]]
        deals *= max(0, seat.size - int(blockers.sum()))
        longest = max(longest, deals)
    return longest


def _deals(seats: list[Seat], most: int) -> Indices | None:
    """[player, deal]: which hand each holds."""
    order = sorted(range(len(seats)), key=lambda player: _narrowness(seats[player]))
    if _fewest_listed([seats[player] for player in order]) > most:
        return None
    used, picks = np.zeros(1, np.uint64), np.zeros((0, 1), np.intp)
    for player in order:
        bits = np.bitwise_or.reduce(CARD_BITS[seats[player].hands.T], axis=0)
        if len(used) * len(bits) > _MOST_PAIRINGS:
            return None
        fits = (used[:, None] & bits) == 0
        if np.count_nonzero(fits) > most:
            return None
        earlier, hands = np.nonzero(fits)
        used, picks = used[earlier] | bits[hands], np.vstack([picks[:, earlier], hands])
    return picks[np.argsort(order)]


def _before_the_flop(setup: Setup, hands: Indices, weights: Floats, most: int) -> Tally | None:
    # A suit's signature says who holds each of its ranks. Deals with the same four differ only in the suits' names.
    players = len(setup.seats)
    digits = (players + 2) ** (hands >> 2).astype(np.int64) * np.arange(1, players + 1)[:, None]
    signatures = np.stack([(digits * (hands % 4 == suit)).sum(axis=(1, 2)) for suit in range(4)], axis=1)
    for card in setup.dead:
        signatures[:, card % 4] += np.int64((players + 1) * (players + 2) ** (card >> 2))
    alike: dict[tuple[int, ...], list[int]] = {}
    for deal, signature in enumerate(np.sort(signatures).tolist()):
        alike.setdefault(tuple(signature), []).append(deal)
    if len(alike) > most:
        return None
    counts = np.zeros((len(setup.pots), outcome_count(players, setup.game)))
    for deals in alike.values():
        counts += known_hands.tally_hands(setup, hands[deals[0]]) * weights[deals].sum()
    return counts


def _after_the_flop(setup: Setup, seats: list[Seat], picks: Indices, weights: Floats) -> Tally:
    unseen = np.array(setup.unseen(), np.intp)
    runouts = unseen[subsets(len(unseen), setup.to_come)]
    hands = HandList(setup.combos(), picks.size * comb(setup.game.hole, 2))
    table = BoardTable(setup.game, hands, setup.board, runouts, runouts.shape[1])
    hole = np.stack([seat.hands.astype(np.uint8)[pick].T for seat, pick in zip(seats, picks, strict=True)], axis=1)
    counts = np.zeros((len(setup.pots), outcome_count(len(seats), setup.game)))
    step = max(1, _CELLS_AT_ONCE // (table.width * len(seats)))
    for start in range(0, len(weights), step):
        part = slice(start, start + step)
        counts += tally_of(setup, *table.standings(hole[:, :, part], np.zeros(1, np.intp)), weights[part])
    return counts
