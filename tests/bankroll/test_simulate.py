"""Seeded draws, and the sample paths made from them."""

import hashlib
import math
from statistics import NormalDist

import numpy as np
import pytest

from xlpoker import bankroll_simulate
from xlpoker.maths.seeded import RandomStream


def distance_from(cdf, draws):
    """Kolmogorov's statistic, which passes 1.95 for one honest sample in a thousand."""
    ranks = np.array([cdf(draw) for draw in np.sort(draws)])
    return np.abs(ranks - (np.arange(len(draws)) + 0.5) / len(draws)).max() * math.sqrt(len(draws))


def test_draws_have_their_distributions():
    assert distance_from(float, RandomStream(5).uniform(100_000)) < 1.95
    assert distance_from(NormalDist().cdf, RandomStream(5).normal(100_000)) < 1.95


def test_normal_draws_are_the_polar_method_on_the_uniform_ones():
    expected = []
    for x, y in (2 * RandomStream(6).uniform(2000, 2) - 1).tolist():
        if (squared := x * x + y * y) < 1:
            expected += [side * math.sqrt(-2 * math.log(squared) / squared) for side in (x, y)]
    assert RandomStream(6).normal(len(expected)).tolist() == pytest.approx(expected, rel=1e-14)


def test_draws_never_change():
    """Users' workbooks show these numbers, on every machine."""
    draws = np.concatenate(
        [RandomStream(1).uniform(1000), RandomStream(1).normal(100_000), RandomStream(2**32 - 1, 7).normal(1000)]
    )
    assert hashlib.sha256(draws.astype("<f8").tobytes()).hexdigest()[:16] == "c988f7b65b8e5c17"


@pytest.mark.parametrize("kind", ["uniform", "normal"])
def test_draws_are_the_same_however_they_are_asked_for(kind):
    draw = getattr(RandomStream(7), kind)
    pieces = np.concatenate([draw(1), draw(0), draw(3, 5).ravel(), draw(84)])
    assert pieces.tolist() == getattr(RandomStream(7), kind)(100).tolist()


def test_streams_are_independent():
    streams = [RandomStream(*key).normal(10_000) for key in [(1,), (2,), (1, 0), (1, 1)]]
    assert np.abs(np.corrcoef(streams) - np.eye(4)).max() < 0.04


def test_the_table_has_its_columns_in_order():
    header, start, *rows = bankroll_simulate(2.5, 100, 1000, 2)
    assert header[:6] == ["Period", "Expected", "70% low", "70% high", "95% low", "95% high"]
    assert header[6:] == ["Best of 1,000", "Worst of 1,000", "Path 1", "Path 2"]
    assert start == [0] * 10
    assert len(rows) == 100
    assert {type(cell) for row in rows for cell in row} == {float}
    result = NormalDist(2.5 * 400, 100 * 20)
    assert rows[39][:6] == pytest.approx([400, 1000, *map(result.inv_cdf, (0.15, 0.85, 0.025, 0.975))])


def test_paths_spread_as_the_bands_say():
    table = np.array(bankroll_simulate(-3, 80, 500, 1000)[2:])
    paths = table[:, 8:]
    assert ((table[:, [2]] < paths) & (paths < table[:, [3]])).mean() == pytest.approx(0.7, abs=0.03)
    assert ((table[:, [4]] < paths) & (paths < table[:, [5]])).mean() == pytest.approx(0.95, abs=0.015)
    steps = np.diff(paths, axis=0)
    assert steps.mean() == pytest.approx(-3 * 5, abs=2)
    assert steps.std() == pytest.approx(80 * math.sqrt(5), rel=0.01)
    assert table[:, 6].tolist() == paths[:, paths[-1].argmax()].tolist()
    assert table[:, 7].tolist() == paths[:, paths[-1].argmin()].tolist()


def test_only_the_seed_changes_the_luck():
    few, more = bankroll_simulate(2, 100, 1000, 3), bankroll_simulate(2, 100, 1000, 30)
    assert few == [row[:11] for row in more]
    assert few[-1][8:] != bankroll_simulate(2, 100, 1000, 3, 2)[-1][8:]
