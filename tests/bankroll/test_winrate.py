"""Measuring a win rate and its deviation from sessions."""

import math
import statistics
from itertools import accumulate, combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlpoker import session_drawdown, session_stdev, session_winrate, winrate_margin, winrate_sample

results = st.lists(st.integers(-5000, 5000), min_size=2, max_size=30)


@settings(max_examples=40)
@given(results, st.floats(0.25, 12))
def test_sessions_of_one_length_give_the_usual_mean_and_deviation(results, length):
    lengths = [length] * len(results)
    assert session_winrate(results, lengths) == pytest.approx(statistics.mean(results) / length)
    assert session_stdev(results, lengths) == pytest.approx(statistics.stdev(results) / math.sqrt(length), abs=1e-9)


def test_the_variance_is_unbiased_for_sessions_of_unequal_length():
    rng, lengths = np.random.default_rng(3), np.array([0.5, 1, 2, 9, 14])
    samples = rng.normal(40 * lengths, 100 * np.sqrt(lengths), (5000, len(lengths)))
    variances = [session_stdev(sample, lengths) ** 2 for sample in samples]
    assert np.mean(variances) == pytest.approx(100**2, rel=0.04)


@pytest.mark.parametrize("confidence", [0.7, 0.95])
def test_the_margin_holds_the_true_rate_as_often_as_it_says(confidence):
    measured = np.random.default_rng(4).normal(5, 100, (20_000, 50)).mean(axis=1)
    held = np.abs(measured - 5) < winrate_margin(100, 50, confidence)
    assert held.mean() == pytest.approx(confidence, abs=0.01)


@settings(max_examples=40)
@given(st.floats(1, 500), st.floats(0.01, 50), st.floats(0.01, 0.9999))
def test_the_sample_needed_has_that_margin(stdev, margin, confidence):
    assert winrate_margin(stdev, winrate_sample(stdev, margin, confidence), confidence) == pytest.approx(margin)


@settings(max_examples=40)
@given(results)
def test_the_drawdown_is_the_largest_fall_between_any_two_moments(results):
    totals = list(accumulate(results, initial=0))
    assert session_drawdown(results) == max(0, *(earlier - later for earlier, later in combinations(totals, 2)))


def test_blank_rows_are_skipped():
    assert session_winrate([10, None, 30, ""], [1, None, 3, ""]) == 10
    assert session_stdev([10, None, 50], [1, None, 1]) == pytest.approx(statistics.stdev([10, 50]))
