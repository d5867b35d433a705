"""The shipped table and the prize equities, against the equity engine, fresh deals and ICM_EQUITY."""

import numpy as np
import pytest

import xlpoker
from xlpoker.cards.classes import CLASS_NAMES
from xlpoker.maths.harville_race import race_equities
from xlpoker.push_or_fold.dealt_counts import KEPT, SORTED_PLACE, board_ranks, finishing_orders
from xlpoker.push_or_fold.make_tables import by_board_rank
from xlpoker.push_or_fold.matchups import ALL_TRAITS, DEALT, three_hands
from xlpoker.push_or_fold.orders import ORDERS, reseated

POT_SHARE = np.array([(order[0] == 0) / order.count(0) for order in ORDERS[3]])


def weights(text):
    return np.ravel(xlpoker.range_grid(text))[None]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hand", "first", "second"), [("76s", "30%", "12%"), ("AKo", "12%", "QQ+,AK"), ("TT", "random", "KK+")]
)
def test_three_way_equities_are_the_engines(hand, first, second):
    table = three_hands(ALL_TRAITS)
    shares = table.mean_payoffs(table.order_weights(weights(first), weights(second)), POT_SHARE[None])
    assert shares[0, CLASS_NAMES.index(hand)] == pytest.approx(xlpoker.hand_equity(hand, [first, second]), abs=0.005)


@pytest.mark.slow
def test_a_fresh_sample_finishes_in_the_same_orders():
    counts = finishing_orders(seed=7, decks=100_000)
    ranges = [weights(text) for text in ("22+,A2s+", "KT+,QT+,JT", "T9s-54s,A9o-A2o")]
    hands = np.array(np.meshgrid(*(np.flatnonzero(one) for one in ranges))).reshape(3, -1).T
    seen = np.zeros(len(ORDERS[3]))
    for three in hands:
        players = tuple(np.argsort(np.argsort(three)))
        seen += counts[SORTED_PLACE[[0, 1, 2], np.sort(three)].sum(), reseated(players)] / KEPT[three].prod()
    table = three_hands(ALL_TRAITS)
    (chances,) = table.order_chances(table.order_weights(*ranges[1:]), ranges[0])
    assert chances == pytest.approx(seen / seen.sum(), abs=0.005)


@pytest.mark.slow
def test_a_fresh_sample_gives_the_same_effects_of_the_board():
    fresh = by_board_rank(board_ranks(seed=8, decks=100_000))
    for hands in ("random", "20%"):
        expected = np.tensordot(weights(hands)[0] * DEALT, fresh, 1)
        (found,) = three_hands(ALL_TRAITS).board_effects(weights(hands))
        assert np.linalg.norm(found - expected) < 0.12 * np.linalg.norm(expected)


@pytest.mark.parametrize(
    ("others", "prizes"),
    [
        ([], [50, 30, 20]),
        ([], [9, 8, 7, 6, 5]),
        ([0.001, 4000], [5, 4, 3, 2, 2, 1]),
        ([5 + i % 17 for i in range(40)], [1] * 43),
        ([5 + i % 17 for i in range(200)], [1000 / place for place in range(1, 61)]),
    ],
)
def test_prize_equities_are_icm_equitys(others, prizes):
    outcomes = np.array([[12, 25, 7, 0.01, 16], [37, 0, 7, 0.01, 16], [0, 0, 60.01, 0, 0]])
    for stacks, found in zip(outcomes, race_equities(outcomes, prizes, others), strict=True):
        alive = stacks > 0
        assert found[alive] == pytest.approx(
            xlpoker.icm_equity([*stacks[alive], *others], prizes)[: alive.sum()], rel=1e-11
        )
