"""BANKROLL_DOWNSWING against the diffusion equation, a simulation and known results."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlpoker import bankroll_downswing, bankroll_ruin


def solve_diffusion(pull, time, degree=40):
    """Chance that a walk reflected at 0 and pulled towards it reaches 1, by Chebyshev collocation."""
    points = (1 - np.cos(np.pi * np.arange(degree + 1) / degree)) / 2
    weights = np.r_[2, np.ones(degree - 1), 2] * (-1) ** np.arange(degree + 1)
    slope = np.outer(weights, 1 / weights) / (points[:, None] - points + np.eye(degree + 1))
    slope -= np.diag(slope.sum(axis=1))
    generator = slope @ slope / 2 - pull * slope
    at_peak = -slope[0, 1:-1] / slope[0, 0]  # from a zero slope at the peak and a zero value at the depth
    inner = generator[1:-1, 1:-1] + np.outer(generator[1:-1, 0], at_peak)
    rates, modes = np.linalg.eig(inner)
    survival = modes @ (np.exp(rates * time) * np.linalg.solve(modes, np.ones(degree - 1)))
    return 1 - (at_peak @ survival).real


@pytest.mark.parametrize("pull", [-9, -3, -0.5, 0, 0.3, 0.9996, 1, 1 + 1e-12, 1.0004, 2.4, 6])
@pytest.mark.parametrize("time", [0.04, 0.118, 0.12, 0.5, 3, 200])
def test_it_solves_the_diffusion_equation(pull, time):
    chance = bankroll_downswing(pull * 80**2 / 3000, 80, time * (3000 / 80) ** 2, 3000)
    assert chance == pytest.approx(solve_diffusion(pull, time), abs=1e-8)


@pytest.mark.parametrize("case", [(4, 100, 10_000, 6000), (0, 100, 500, 3000), (-5, 80, 1000, 7000)])
def test_it_matches_a_simulation(case):
    winrate, stdev, periods, depth = case
    rng, runs, steps = np.random.default_rng(2), 20_000, 400
    step_stdev = stdev * math.sqrt(periods / steps)
    below_peak, worst = np.zeros(runs), np.zeros(runs)
    for _ in range(steps):
        below_peak = np.maximum(0, below_peak - rng.normal(winrate * periods / steps, step_stdev, runs))
        worst = np.maximum(worst, below_peak)
    unseen_between_steps = 2 * 0.5826 * step_stdev  # −ζ(½)/√(2π), at the peak and at the trough
    simulated = (worst + unseen_between_steps >= depth).mean()
    assert bankroll_downswing(*case) == pytest.approx(simulated, abs=4 * 0.5 / math.sqrt(runs))


def test_a_break_even_players_mean_worst_downswing_is_root_half_pi():
    chances = [bankroll_downswing(0, 1, 1, (i + 0.5) / 100) for i in range(900)]
    assert sum(chances) / 100 == pytest.approx(math.sqrt(math.pi / 2), abs=1e-9)


@pytest.mark.parametrize("pull", [9, 17.9, 18.1, 40, 300])
def test_deep_downswings_come_once_in_their_mean_time(pull):
    mean_time = (math.expm1(2 * pull) - 2 * pull) / (2 * pull**2)
    chance = bankroll_downswing(pull, 1, min(mean_time, 1e90), 1)
    assert chance == pytest.approx(-math.expm1(-min(mean_time, 1e90) / mean_time), rel=1e-6, abs=0)


@settings(max_examples=40)
@given(st.floats(-50, 50), st.floats(1, 500), st.floats(0.01, 1e7), st.floats(1, 50_000))
def test_it_is_likelier_with_more_play_less_depth_and_a_lower_win_rate(winrate, stdev, periods, depth):
    chance = bankroll_downswing(winrate, stdev, periods, depth)
    assert bankroll_ruin(winrate, stdev, depth, periods) <= chance + 1e-12
    assert chance <= bankroll_downswing(winrate, stdev, periods * 1.1, depth) + 1e-12
    assert chance <= bankroll_downswing(winrate, stdev, periods, depth / 1.1) + 1e-12
    assert chance <= bankroll_downswing(winrate - 0.1, stdev, periods, depth) + 1e-12
