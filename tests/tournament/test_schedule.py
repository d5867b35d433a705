import math
import statistics

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.tournament.oracles import outcomes, play
from xlpoker import PokerError, mtt_simulate
from xlpoker.maths.schedule import simulate

SMALL, LARGE = (10, 1, 45, 0.15, 0.2), (50, 5, 500, 0.125, 0.1)
MIXED = [[*SMALL, 60], [*LARGE, 30]]

events = st.tuples(
    st.floats(0.01, 1e4),
    st.floats(0, 10),
    st.integers(2, 3000),
    st.integers(1, 100).map(lambda percent: percent / 100),
    st.floats(-1, 1),
    st.integers(1, 5),
)


def figures(*args):
    return {label: (value, error) for label, value, error in mtt_simulate(*args)[1:]}


def test_the_rows_keep_their_order():
    assert [row[0] for row in mtt_simulate(MIXED)] == [
        *("Measure", "Expectation", "Deviation", "Chance of loss"),
        *(f"Percentile {share}" for share in (2.5, 5, 15, 25, 50, 75, 85, 95, 97.5)),
        *("Risk of ruin", "Bankroll for 5% risk", "Bankroll for 1% risk"),
    ]
    assert {type(cell) for row in mtt_simulate(MIXED, 100) for cell in row} == {str, float}


@settings(max_examples=50)
@given(st.lists(events, min_size=1, max_size=3))
def test_expectation_and_deviation_are_the_exact_moments(schedule):
    mean = variance = 0
    for *event, count in schedule:
        profits, chances = outcomes(*event)
        assume(chances[0] >= 0)
        one = math.fsum(profit * chance for profit, chance in zip(profits, chances, strict=True))
        mean += count * one
        variance += count * math.fsum((p - one) ** 2 * chance for p, chance in zip(profits, chances, strict=True))
    found = figures(schedule)
    assert found["Expectation"] == (pytest.approx(mean, abs=1e-6), 0)
    assert found["Deviation"] == (pytest.approx(math.sqrt(variance), abs=1e-3), 0)


@pytest.mark.slow
def test_agrees_with_a_simulation_of_one_entry_at_a_time():
    runs = 20_000
    profits, needed = zip(*play([SMALL, LARGE, SMALL] * 30, runs), strict=True)
    found = {label: value for label, (value, _) in figures(MIXED, 900).items()}

    def assert_share(count, share):
        assert count / runs == pytest.approx(share, abs=4 * math.sqrt(share * (1 - share) * (1 / runs + 1 / 10_000)))

    assert_share(sum(profit < 0 for profit in profits), found["Chance of loss"])
    assert_share(sum(need > 900 for need in needed), found["Risk of ruin"])
    for share in (2.5, 5, 15, 25, 50, 75, 85, 95, 97.5):
        assert_share(sum(profit <= found[f"Percentile {share}"] for profit in profits), share / 100)
    for risk in (5, 1):
        assert_share(sum(need > found[f"Bankroll for {risk}% risk"] for need in needed), risk / 100)


def test_heads_up_matches_agree_with_the_binomial_and_gamblers_ruin():
    found = figures([[0.1, 0, 2, 0.5, 0.1, 40]], 0.3)
    loss = sum(math.comb(40, wins) * 0.55**wins * 0.45 ** (40 - wins) for wins in range(20))
    chances = [0, 0, 0, 1] + [0] * 41  # of holding each number of buy-ins; the last match needs no entry after it
    for _ in range(39):
        moved = [0.55 * chances[n - 1] * (n > 1) + 0.45 * chances[n + 1] for n in range(1, 44)]
        chances = [chances[0] + 0.45 * chances[1], *moved, 0]
    for label, exact in (("Chance of loss", loss), ("Risk of ruin", chances[0])):
        value, error = found[label]
        assert abs(value - exact) < 3.5 * error < 0.02


def test_standard_errors_match_the_spread_between_seeds():
    tables = [figures([[*SMALL, 40]], 150, seed) for seed in range(60)]
    for label in ("Chance of loss", "Percentile 15", "Percentile 95", "Risk of ruin"):
        values, errors = zip(*(table[label] for table in tables), strict=True)
        assert statistics.stdev(values) == pytest.approx(statistics.mean(errors), rel=0.3)


def test_the_same_inputs_give_the_same_runs():
    first = mtt_simulate(MIXED, 900)
    simulate.cache_clear()
    assert mtt_simulate([MIXED[0], [None] * 6, [*SMALL, 0], MIXED[1]], 900, 1) == first != mtt_simulate(MIXED, 900, 2)


def test_ruin_is_blank_without_a_bankroll_and_certain_without_an_entry():
    assert figures(MIXED)["Risk of ruin"] == ("", "")
    assert figures(MIXED, 10)["Risk of ruin"][0] == 1


@pytest.mark.parametrize(("roi", "profit", "needed"), [(-1, -100, 100), (1, 100, 10)])
def test_always_losing_and_always_winning(roi, profit, needed):
    found = {label: value for label, (value, _) in figures([[10, 0, 2, 0.5, roi, 10]]).items()}
    assert (found["Deviation"], found["Chance of loss"], found["Bankroll for 1% risk"]) == (0, roi < 0, needed)
    assert found["Expectation"] == found["Percentile 2.5"] == found["Percentile 97.5"] == profit


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (([[10, 1, 100, 0.15, 0.2]],), "#VALUE!", "1×5 block"),
        (([[10, None, 100, 0.15, 0.2, 5]],), "#VALUE!", "fee in row 1 of schedule is blank"),
        (([["Buy-in", "Fee", "Entrants", "Paid", "ROI", "Count"]],), "#VALUE!", "not a number"),
        (([[0, 1, 100, 0.15, 0.2, 5]],), "#NUM!", "buy-in"),
        (([[10, 1, 1, 0.15, 0.2, 5]],), "#NUM!", "entrants"),
        (([[10, 1, 1_000_001, 0.15, 0.2, 5]],), "#NUM!", "entrants"),
        (([[10, 1, 100, 15, 0.2, 5]],), "#NUM!", "For 15% write"),
        (([[10, 1, 100, 0.15, 20, 5]],), "#NUM!", "For 20% write"),
        (([[10, 1, 100, 0.15, -1.1, 5]],), "#NUM!", "ROI"),
        (([[None] * 6, [10, 0, 10, 0.5, 1.5, 5]],), "#NUM!", "ROI in row 2 of schedule is 1.5, but it can be 1 at"),
        (([[*SMALL, 0]],), "#NUM!", "add up to 0"),
        (([[*SMALL, 60_000]] * 2,), "#NUM!", "add up to 120,000"),
        ((MIXED, -5), "#NUM!", "bankroll"),
        ((MIXED, 5, 1.5), "#NUM!", "seed"),
    ],
)
def test_bad_input(args, code, words):
    with pytest.raises(PokerError, match=words) as caught:
        mtt_simulate(*args)
    assert caught.value.code == code
