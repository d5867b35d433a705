import math
import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournament.oracles import by_groups, every_order
from xlpoker import PokerError, icm_deal, icm_equity
from xlpoker.maths.harville_race import race_equities, step_for

stack_sizes = st.one_of(st.integers(1, 10_000), st.floats(1e-6, 1e12))
payout_lists = st.lists(st.integers(0, 10_000), min_size=1, max_size=30).map(lambda p: sorted(p, reverse=True))


def fields(most):
    return st.lists(st.one_of(st.just(0), stack_sizes, stack_sizes), min_size=1, max_size=most).filter(any)


def close(values, rel=1e-12):
    return pytest.approx([float(value) for value in values], rel=rel, abs=0)


@settings(max_examples=40)
@given(fields(5), payout_lists)
def test_agrees_with_every_finishing_order(stacks, payouts):
    assert icm_equity(stacks, payouts) == close(every_order(stacks, payouts))


@settings(max_examples=40)
@given(st.lists(stack_sizes, min_size=1, max_size=5), payout_lists)
def test_the_integral_agrees_with_every_finishing_order(stacks, payouts):
    assert race_equities([stacks], payouts[: len(stacks)])[0].tolist() == close(every_order(stacks, payouts))


@settings(max_examples=40)
@given(fields(40), payout_lists)
def test_sums_to_the_prizes_and_more_chips_are_never_worth_less(stacks, payouts):
    equities = icm_equity(stacks, payouts)
    assert math.fsum(equities) == pytest.approx(sum(payouts[: len(stacks)]), rel=1e-13)
    ranked = [equity for _, equity in sorted(zip(stacks, equities, strict=True))]
    assert all(ranked[i] <= ranked[i + 1] * (1 + 1e-12) for i in range(len(ranked) - 1))


def test_twenty_different_stacks_agree_with_the_sum_over_all_sets():
    stacks, payouts = [int(1.6**i) + i for i in range(20)], [1000 // place for place in range(1, 21)]
    sets = np.arange(1 << 20)
    holds = [sets >> i & 1 == 1 for i in range(20)]
    sizes, chips = sum(holds), sum(stack * held for stack, held in zip(stacks, holds, strict=True))
    reached, equities = np.zeros(1 << 20), [0.0] * 20
    reached[-1] = 1
    for place, prize in enumerate(payouts):
        layer = sets[sizes == 20 - place]
        for i, stack in enumerate(stacks):
            left = layer[holds[i][layer]]
            wins = reached[left] * stack / chips[left]
            equities[i] += prize * wins.sum()
            reached[left ^ 1 << i] += wins
    assert icm_equity(stacks, payouts) == close(equities)


@pytest.mark.parametrize(
    ("groups", "paid", "number"),
    [
        ([(9000, 3), (500, 10), (1, 7)], 20, Fraction),
        ([(10**12, 6), (10**6, 7), (1, 7)], 15, Fraction),
        ([(50_000, 100), (12_000, 899), (1, 1)], 150, float),
        ([(1e12, 149), (1e3, 2), (1e-6, 849)], 150, float),
        ([(1e12, 1), (1, 999)], 150, float),
        ([(1e100, 10), (1, 10), (1e-100, 10)], 25, float),
        ([(7, 100), (1, 200)], 300, float),
    ],
    ids=str,
)
def test_large_and_very_unequal_fields(groups, paid, number):
    payouts = [100_000 // place for place in range(1, paid + 1)]
    stacks = [stack for stack, players in groups for _ in range(players)]
    exact = by_groups(groups, payouts, number)
    expected = [equity for equity, (_, players) in zip(exact, groups, strict=True) for _ in range(players)]
    assert icm_equity(stacks, payouts) == close(expected)


def test_a_satellite_bubble_where_one_prize_step_is_everything():
    groups = [(30, 60), (4, 139), (0.001, 1)]
    equities = icm_equity([stack for stack, players in groups for _ in range(players)], [1] * 160)
    assert [equities[0], equities[60], equities[-1]] == close(by_groups(groups, [1] * 160))


def test_a_thousand_different_stacks_agree_with_sampled_orders():
    chooser = random.Random(1)
    stacks = np.array([chooser.lognormvariate(10, 1) for _ in range(1000)])
    payouts = np.array([1000 / place if place <= 150 else 0 for place in range(1, 1001)])
    equities = np.array(icm_equity(stacks, payouts))
    places = (np.random.default_rng(1).exponential(size=(3000, 1000)) / stacks).argsort().argsort()
    assert math.fsum(equities) == pytest.approx(payouts.sum(), rel=1e-13)
    for tenth in np.split(stacks.argsort(), 10):
        won = payouts[places[:, tenth]].sum(axis=1)
        assert abs(won.mean() - equities[tenth].sum()) < 4 * won.std() / math.sqrt(len(won))


def test_the_step_keeps_the_proven_error_bound_for_every_number_of_places():
    def gamma_ratio(k, omega):  # |Γ(k + iω)| / Γ(k), from |Γ(1 + iω)|² = πω / sinh πω
        log_square = math.log(2 * math.pi * omega) - math.pi * omega - math.log1p(-math.exp(-2 * math.pi * omega))
        return math.exp((log_square + sum(math.log1p((omega / j) ** 2) for j in range(1, k))) / 2)

    # The ratio grows with k, so the last place paid is the worst.
    bounds = [2 * sum(gamma_ratio(k, 2 * math.pi * m / step_for(k)) for m in (1, 2)) for k in range(1, 1001)]
    assert max(bounds) < 1e-14


def test_players_without_chips_share_the_last_places():
    assert icm_equity([0, 10, 0], [50, 30, 20]) == [25, 50, 25]


def test_equal_stacks_and_flat_payouts_are_exactly_equal():
    assert len(set(icm_equity([7] * 30, [50, 30, 20]))) == 1
    assert icm_equity(list(range(1, 31)), [10] * 30) == [10] * 30


def test_blank_cells_are_empty_seats_and_player_lifts():
    assert icm_equity([[50], [None], [30], [20]], [70, 30, None], [4, 3]) == close([Fraction(158, 7), 32.25])


def test_an_array_of_all_the_players_in_a_large_field_is_not_refused():
    stacks, payouts = list(range(1, 1001)), [50, 30, 20]
    assert icm_equity(stacks, payouts, list(range(1, 1001))) == icm_equity(stacks, payouts)


def test_a_final_table_does_not_load_numpy():
    code = "import sys, xlpoker; xlpoker.icm_deal(range(1, 11), [5, 3, 2]); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (([50, -1], [10]), "#NUM!", r"stacks \(cell 2\) is -1"),
        (([0, 0], [10]), "#NUM!", "all 0"),
        (([50, "x"], [10]), "#VALUE!", "not a number"),
        (([[1, 2], [3, 4]], [10]), "#VALUE!", "one row or one column"),
        (([50, 30], [None]), "#VALUE!", "payouts is blank"),
        (([50, 30], [10, -1]), "#NUM!", "payouts"),
        (([50, 30], [30, 20, 50]), "#NUM!", "rise from 20 for place 2 to 50 for place 3"),
        (([50, 30], [10], 3), "#NUM!", "player is 3, but it must be from 1 to 2"),
        (([50, 30], [10], 0), "#NUM!", "player is 0"),
        (([50, 30], [10], 1.5), "#NUM!", "whole"),
        (([1] * 1001, [10]), "#NUM!", "1,001 players, but the most is 1,000"),
    ],
)
def test_bad_input(args, code, words):
    with pytest.raises(PokerError, match=words) as caught:
        icm_equity(*args)
    assert caught.value.code == code


def columns(table):
    return list(zip(*table[1:], strict=True))


def test_the_three_deals():
    table = icm_deal([50, 30, 20], [50, 30, 20])
    assert table[0] == ["Player", "ICM deal", "Chip chop", "Even split"]
    assert columns(table) == [
        (1, 2, 3),
        close(every_order([50, 30, 20], [50, 30, 20])),
        (40, 32, 28),
        close([100 / 3] * 3),
    ]


@settings(max_examples=40)
@given(fields(5), payout_lists, st.fractions(0, 1))
def test_every_deal_shares_out_all_but_what_is_held_back(stacks, payouts, share):
    prizes = [*payouts[: len(stacks)], 0]
    held_back = float(share * (prizes[0] - prizes[1]))
    _, *deals = columns(icm_deal(stacks, payouts, held_back))
    for deal in deals:
        assert sum(deal) == pytest.approx(sum(prizes) - held_back, abs=1e-8)
        assert min(deal) >= 0
    played_for = [dealt + held_back * stack / sum(stacks) for dealt, stack in zip(deals[0], stacks, strict=True)]
    assert played_for == pytest.approx(list(map(float, every_order(stacks, payouts))), abs=1e-8)


def test_a_chip_chop_guarantees_only_the_lowest_prize_still_open():
    assert columns(icm_deal([75, 25], [50, 30, 20]))[2] == (45, 35)
    assert columns(icm_deal([50, 25, 25], [70, 30]))[2] == (50, 25, 25)
    assert columns(icm_deal([75, 0, 25], [50, 30, 20]))[2:] == [(45, 20, 35), (40, 20, 40)]


def test_held_back_stops_at_second_prize():
    assert columns(icm_deal([9, 1], [0.3, 0.1], 0.2))[1] == close([0.1, 0.1])
    with pytest.raises(PokerError, match="held_back is 21, but it can be 20 at most") as caught:
        icm_deal([50, 30, 20], [50, 30, 20], 21)
    assert caught.value.code == "#NUM!"
