"""Equity from random deals, until every player's standard error is small enough.

The deals depend only on what the spot means, not on its spelling, the order of its players or the names of its suits.
"""

import hashlib
from collections.abc import Sequence
from math import fsum

import numpy as np

from xlpoker.cards.combos import COMBO_CARDS
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.cards.equity.dealer import BATCH, Dealer, Deals, OvergrownError, Randomness
from xlpoker.cards.equity.feasible import surely_undealable
from xlpoker.cards.equity.outcomes import (
    SMALLEST_TOTAL,
    Floats,
    Showdown,
    figures_of,
    payoffs,
    showdown_of,
    too_light,
    winners,
)
from xlpoker.cards.equity.setup import Seat, Setup, known_seat, no_deal
from xlpoker.cards.equity.suits import RENAMED_CARD, renamed_combo
from xlpoker.cards.evaluator.batch import Boards
from xlpoker.registry.errors import NUM, PokerError

STANDARD_ERROR = 0.0005

_GROUPS = 32
"""Each batch is summed in this many independent groups, whose spread gives the standard error."""
_FEWEST_BATCHES = 8
_FEWEST_EVEN_GROUPS = 100
# The limits are counts, not seconds, so that every machine gives the same answer or the same error.
_MOST_BATCHES = 1000
_MOST_DRAWS = 400_000_000


def seconds(setup: Setup) -> float:
    draws, taken = 0.0, np.zeros(DECK_SIZE)
    for seat in _ranges(setup):
        holds = np.bincount(seat.hands.ravel(), np.repeat(seat.weights, 2), DECK_SIZE) / seat.weights.sum()
        card_is_free = 1 - float((holds * taken).sum()) / 2
        draws += max(card_is_free, 0.15) ** -2
        taken += holds
    return (0.25 if setup.game.hole > 2 else 0.1) + 0.012 * draws


def _ranges(setup: Setup) -> list[Seat]:
    return [seat for seat in setup.seats if seat.size > 1 and not seat.random]


def showdowns(setup: Setup, salt: int = 0) -> list[Showdown]:
    """One for each pot. Another `salt` gives an independent sample."""
    canonical, order, seed = _canonical(setup)
    tallies, errors = _sample(canonical, Randomness(seed + salt))
    places, labels = np.argsort(order), [_label(seat) for seat in canonical.seats]
    results = []
    for pot, tally, error in zip(canonical.pots, tallies, errors, strict=True):
        figures = figures_of(tally)
        # Players with the same range have the same equity, and the mean of their samples is nearer to it.
        for label in {labels[player] for player in pot}:
            alike = [player for player in pot if labels[player] == label]
            figures[:, alike] = figures[:, alike].mean(axis=1, keepdims=True)
            error[alike] = error[alike].max()
        results.append(showdown_of(figures[:, places], error[places].tolist()))
    return results


def _label(seat: Seat) -> tuple[int, bytes, bytes]:
    if seat.random:
        return seat.size, b"", b""
    return seat.size, seat.hands.astype(np.uint8).tobytes(), seat.weights.astype("<f8").tobytes()


def _rounded(seat: Seat) -> Seat:
    """Keeps 24 bits of each weight, so that rounding in how it was written or scaled can't change the sample."""
    fractions, exponents = np.frexp(seat.weights)
    return seat._replace(weights=np.ldexp(fractions.astype(np.float32).astype(np.float64), exponents))


def _renamed(seat: Seat, renaming: int) -> Seat:
    if seat.random:
        return seat
    if seat.size == 1:
        return known_seat(RENAMED_CARD[renaming, seat.hands[0]].tolist())
    combos = renamed_combo()[renaming, seat.combos]
    order = combos.astype(np.int16).argsort(kind="stable")
    return seat._replace(hands=COMBO_CARDS.take(combos[order], axis=0), weights=seat.weights[order])


def _canonical(setup: Setup) -> tuple[Setup, list[int], int]:
    """The same spot with its suits renamed and its players in order; who each player was; and a seed."""
    shown = [
        [tuple(sorted(cards[card] for card in group)) for group in (setup.board, setup.dead)]
        for cards in RENAMED_CARD.tolist()
    ]
    board, dead = min(shown)
    rounded = [_rounded(seat) for seat in setup.seats]
    seatings = [[_renamed(seat, i) for seat in rounded] for i, cards in enumerate(shown) if cards == [board, dead]]
    seats = min(seatings, key=lambda seating: sorted(map(_label, seating)))
    order = sorted(range(len(seats)), key=lambda player: _label(seats[player]))
    digest = hashlib.sha256(f"{setup.game.name} {board} {dead}".encode())
    for player in order:
        digest.update(b"%d:%b%b" % _label(seats[player]))
    pots = tuple(tuple(sorted(order.index(player) for player in pot)) for pot in setup.pots)
    canonical = Setup(tuple(seats[player] for player in order), board, dead, setup.game, pots)
    return canonical, order, int.from_bytes(digest.digest()[:16], "little")


def _sample(setup: Setup, randomness: Randomness) -> tuple[Floats, Floats]:
    """The tally, and the standard errors as [pot, player]."""
    ranges = _ranges(setup)
    more_cards = setup.to_come + setup.hole * sum(seat.random for seat in setup.seats)
    dealer = Dealer(ranges, setup.unseen(), more_cards, randomness)
    if not dealer.found_a_deal and surely_undealable(ranges):
        raise no_deal()
    players = len(setup.seats)
    shares = payoffs(players)[:, 0]
    tallies = np.zeros((len(setup.pots), 1 << players))
    groups = np.empty((_MOST_BATCHES, _GROUPS, len(setup.pots), players))
    dealt, next_check = 0, _FEWEST_BATCHES
    for batch in range(_MOST_BATCHES):
        try:
            deals = dealer.deal()
        except OvergrownError:
            break
        dealt += len(deals.weights)
        by_group = _tally_by_group(setup, deals, 2 * len(ranges))
        tallies += by_group.sum(axis=0)
        seen = np.flatnonzero(by_group.any(axis=(0, 1)))
        groups[batch] = (by_group[:, :, seen, None] * shares[seen]).sum(axis=2)
        if batch + 1 >= next_check:
            errors = _standard_errors(groups[: batch + 1].reshape(-1, len(setup.pots), players), dealt)
            if errors is not None and errors.max() <= STANDARD_ERROR:
                return tallies, errors * _contending(setup.pots, players)
            if randomness.drawn > _MOST_DRAWS // 8 and _hopeless(errors, randomness.drawn):
                break
            next_check = batch + 2 + batch // 16
        if randomness.drawn > _MOST_DRAWS:
            break
    if dealt and tallies[0].sum() < SMALLEST_TOTAL:
        raise too_light()
    raise PokerError(
        NUM,
        "The players' ranges overlap so much that too few deals could be sampled for a sure answer; "
        "widen a range, even out its weights or leave out a player.",
    )


def _hopeless(errors: Floats | None, drawn: int) -> bool:
    """Whether the error is falling far too slowly to be small enough within the limit."""
    return errors is None or drawn * (float(errors.max()) / STANDARD_ERROR) ** 2 > 2 * _MOST_DRAWS


def _contending(pots: Sequence[Sequence[int]], players: int) -> Floats:
    return np.array([[player in pot for player in range(players)] for pot in pots], np.float64)


def _tally_by_group(setup: Setup, deals: Deals, held: int) -> Floats:
    """[group, pot, set of winners]."""
    boards = Boards.completing(setup.board, deals.cards[held : held + setup.to_come])
    from_ranges, at_random = iter(deals.cards[:held]), iter(deals.cards[held + setup.to_come :])
    strengths = np.empty((len(setup.seats), len(deals.weights)), np.int16)
    for player, seat in enumerate(setup.seats):
        source = iter(seat.hands.T) if seat.size == 1 else at_random if seat.random else from_ranges
        strengths[player] = boards.strengths(setup.game, [next(source) for _ in range(setup.hole)])
    sets = 1 << len(setup.seats)
    offsets = deals.starts // (BATCH // _GROUPS) * sets
    by_pot = [np.bincount(offsets + winners(strengths, pot), deals.weights, _GROUPS * sets) for pot in setup.pots]
    return np.stack([counts.reshape(_GROUPS, sets) for counts in by_pot], axis=1, dtype=np.float64)


def _standard_errors(groups: Floats, dealt: int) -> Floats | None:
    """Of a ratio of sums over independent groups. None while a few groups hold so much weight that it is unsure."""
    total = fsum(groups[:, 0].ravel().tolist())
    if total < SMALLEST_TOTAL:
        return None
    won = groups / total
    weights = won.sum(axis=2, keepdims=True)
    if np.square(weights[:, 0]).sum() * _FEWEST_EVEN_GROUPS > 1:
        return None
    variances = np.square(won - weights * won.sum(axis=0)).sum(axis=0) * len(groups) / (len(groups) - 1)
    # An outcome that never came up may still have a small chance, so a sample never claims an error of 0.
    errors: Floats = np.maximum(np.sqrt(variances), 1 / dealt)
    return errors
