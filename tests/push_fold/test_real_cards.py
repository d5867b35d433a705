"""The solver against dealt cards."""

import numpy as np
import pytest

import xlpoker
from tests.push_fold.real_cards import Game, deviation_gains, play
from xlpoker.cards.classes import CLASS_NAMES

pytestmark = pytest.mark.slow

GAMES = {
    "heads-up on the bubble": (Game([900, 1400], 50, 100, 10, [50, 30, 20], others=[500, 2000]), 100_000),
    "three for chips": (Game([10, 10, 10], 0.5, 1), 200_000),
    "four on the bubble": (Game([5000, 2500, 1500, 1000], 100, 200, 25, [50, 30, 20]), 150_000),
    "side pots, bounties and another table": (
        Game([4, 12, 4, 7, 9], 0.5, 1, 0, [40, 25, 15, 10, 6, 4], 1, [5, 10, 8, 5, 5], [11]),
        100_000,
    ),
    "two all-in from posting": (Game([6, 0.1, 9, 5, 1.1], 0.5, 1, 0.2, [50, 30, 20], 0, [3] * 5), 50_000),
    "shorter than the blinds": (Game([0.8, 0.4, 3, 6], 0.5, 1, 0, None, 1, [1, 2, 0, 0]), 50_000),
    "nine with antes": (Game([10] * 9, 0.5, 1, 0.125), 125_000),
}


def strategy_of(rows):
    return np.array([np.ravel(xlpoker.range_grid(row[3])) for row in rows])


def dealt(game, rows, deals):
    return [play(game, rows, deals, seed) for seed in (1, 2)]


@pytest.fixture(scope="module", params=GAMES)
def played(request):
    game, deals = GAMES[request.param]
    rows = xlpoker.push_fold(*game)[1:]
    return game, rows, dealt(game, rows, deals)


def test_no_seat_gains_more_than_was_reported(played):
    game, rows, halves = played
    gains, errors = deviation_gains(strategy_of(rows), *halves)
    reported, seats = np.array([row[4] for row in rows]), np.array([row[0] for row in rows])
    assert (gains <= reported + 4 * errors).all()
    blind = sum(game.payouts) * game.big_blind / sum(game.stacks + (game.others or [])) if game.payouts else 1
    for seat in set(seats):
        own = seats == seat
        assert gains[own].sum() <= reported[own].sum() + 3 * np.hypot.reduce(errors[own])
        assert reported[own].sum() <= blind * (0.001 if len(game.stacks) == 2 else 0.01)


def test_each_hands_ev_is_what_the_cards_give(played):
    """Sharper than the test above, which sees an error only where it changes a decision."""
    game, rows, halves = played
    count, total, squares = np.sum([half[1:] for half in halves], axis=0)
    common = [number for number in range(len(rows)) if np.median(count[number]) >= 100]
    assert common
    for number in common:
        seat, after, *_ = rows[number]
        evs = np.array(xlpoker.push_fold_ev(list(CLASS_NAMES), seat, after, None, *game))
        misses = total[number] - evs * count[number]
        variances = squares[number] - total[number] ** 2 / np.maximum(count[number], 1)
        deviation = np.sqrt(variances.sum() / count[number].sum())
        assert abs(misses.sum()) <= 4 * np.sqrt(variances.sum()) + 0.004 * deviation * count[number].sum(), rows[number]
        seen = (count[number] >= 50) & (variances > 0)
        assert np.mean(misses[seen] ** 2 / variances[seen]) < 1.6, rows[number]


def test_the_check_catches_ranges_that_are_a_little_wrong():
    game = Game([10, 10, 10], 0.5, 1)
    rows = xlpoker.push_fold([13, 13, 13], 0.5, 1)[1:]
    gains, errors = deviation_gains(strategy_of(rows), *dealt(game, rows, 500_000))
    assert gains.sum() > sum(row[4] for row in rows) + 3 * np.hypot.reduce(errors)


@pytest.mark.parametrize(("shove", "deals"), [("AK,77", 500_000), ("25%", 100_000)], ids=["narrow", "wide"])
def test_an_ev_against_given_ranges_is_what_the_cards_give(shove, deals):
    game = Game([8, 12, 6], 0.5, 1, 0.1, [70, 30], 0, [10, 0, 5])
    rows = xlpoker.push_fold(*game)[1:]
    for row in rows:
        row[3] = {(1, ""): shove, (3, "1, 2"): "40%"}.get((row[0], row[1]), row[3])
    facing = [row[:2] for row in rows].index([2, "1"])
    count, total, squares = (part[facing].sum() for part in play(game, rows, deals, 3)[1:])
    ev = xlpoker.push_fold_ev("random", 2, 1, [shove, "40%"], *game)
    assert ev == pytest.approx(total / count, abs=4 * squares**0.5 / count)
