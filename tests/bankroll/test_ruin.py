"""Risk of ruin and the bankroll needed, against simulation and numerical integration."""

import math
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlpoker import (
    bankroll_kelly,
    bankroll_needed,
    bankroll_ruin,
    bankroll_ruin_unsure,
    winrate_loss_chance,
)

winrates = st.floats(-50, 50)
stdevs = st.floats(1, 500)
bankrolls = st.floats(1, 50_000)
lengths = st.floats(0.01, 1e6)


def integral(function, low, high, pieces=400):
    nodes, weights = np.polynomial.legendre.leggauss(20)
    half = (high - low) / pieces / 2
    middles = np.linspace(low + half, high - half, pieces)
    return float((function(middles[:, None] + half * nodes) * weights).sum() * half)


@pytest.mark.parametrize("case", [(5, 100, 2000, 500), (0, 80, 1500, 300), (-3, 100, 4000, 800), (30, 600, 900, 2)])
def test_ruin_within_periods_matches_a_simulation(case):
    winrate, stdev, bankroll, periods = case
    rng, runs, steps = np.random.default_rng(1), 40_000, 25
    variance = stdev**2 * periods / steps
    money, alive = np.full(runs, float(bankroll)), np.ones(runs, bool)
    for _ in range(steps):
        before, money = money, money + rng.normal(winrate * periods / steps, math.sqrt(variance), runs)
        lowest = (before + money - np.sqrt((money - before) ** 2 + 2 * variance * rng.exponential(size=runs))) / 2
        alive &= lowest > 0
    assert bankroll_ruin(*case) == pytest.approx(1 - alive.mean(), abs=4 * 0.5 / math.sqrt(runs))


@pytest.mark.parametrize(
    "case",
    [
        (5, 100, 2000, 500),
        (-2, 100, 500, 1000),
        (8, 60, 9000, 4000),
        (-50, 10, 5000, 100),  # exp(5000) times a tail of 1e-2174
        (-50, 10, 5000, 95),
        (-14.9, 1, 15, 1),  # either side of the switch to the asymptotic series
        (-15.1, 1, 15, 1),
    ],
)
def test_ruin_within_periods_is_the_integral_of_the_time_of_ruin(case):
    winrate, stdev, bankroll, periods = case

    def density(time):
        exponent = -((bankroll + winrate * time) ** 2) / (2 * stdev**2 * time)
        return bankroll / (stdev * np.sqrt(2 * np.pi * time**3)) * np.exp(exponent)

    assert bankroll_ruin(*case) == pytest.approx(integral(density, 0, periods), rel=1e-11, abs=0)


@pytest.mark.parametrize(
    "case", [(30, 600, 15000, 500), (5, 100, 3000, 2000), (-2, 100, 3000, 300), (5, 100, 10_000, 1), (9, 70, 8000, 1e4)]
)
def test_unsure_ruin_is_the_average_over_true_win_rates(case):
    winrate, stdev, bankroll, played = case
    doubt = stdev / math.sqrt(played)

    def ruined_winners(rate):
        density = np.exp(-(((rate - winrate) / doubt) ** 2) / 2) / (doubt * math.sqrt(2 * math.pi))
        return density * np.exp(-2 * rate * bankroll / stdev**2)

    losers = math.erfc(winrate / doubt / math.sqrt(2)) / 2
    expected = losers + integral(ruined_winners, 0, abs(winrate) + 12 * doubt)
    assert bankroll_ruin_unsure(*case) == pytest.approx(expected, rel=1e-11, abs=0)


def test_loss_chance_is_the_normal_distribution():
    assert winrate_loss_chance(3, 90, 400) == pytest.approx(NormalDist(3 * 400, 90 * 20).cdf(0))


def test_the_kelly_bankroll_grows_fastest():
    bankroll = bankroll_kelly(20, 200)

    def growth(money):
        return (math.log1p((0.2 + 20) / money) + math.log1p((0.2 - 20) / money)) / 2  # a hundredth of an hour

    assert growth(bankroll) > max(growth(bankroll * 1.02), growth(bankroll * 0.98))


@settings(max_examples=40)
@given(st.floats(0.01, 50), stdevs, st.floats(1e-9, 1))
def test_the_bankroll_needed_has_that_risk(winrate, stdev, risk):
    assert bankroll_ruin(winrate, stdev, bankroll_needed(winrate, stdev, risk)) == pytest.approx(risk, rel=1e-11)


@settings(max_examples=40)
@given(winrates, stdevs, bankrolls, lengths)
def test_ruin_grows_with_time_and_shrinks_with_money(winrate, stdev, bankroll, periods):
    risk = bankroll_ruin(winrate, stdev, bankroll, periods)
    assert bankroll_ruin(winrate, stdev, 2 * bankroll, periods) <= risk + 1e-12
    assert risk <= bankroll_ruin(winrate, stdev, bankroll, 2 * periods) + 1e-12
    assert risk <= bankroll_ruin(winrate, stdev, bankroll) + 1e-12


@settings(max_examples=40)
@given(winrates, stdevs, bankrolls, lengths)
def test_no_bankroll_saves_a_loser(winrate, stdev, bankroll, played):
    assert bankroll_ruin_unsure(winrate, stdev, bankroll, played) >= winrate_loss_chance(winrate, stdev, played)
