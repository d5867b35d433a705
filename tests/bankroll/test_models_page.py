"""The figures in docs/models.md are the ones that the functions give."""

from pathlib import Path

import pytest

from xlpoker import (
    bankroll_downswing,
    bankroll_ruin,
    bankroll_ruin_unsure,
    mtt_simulate,
    winrate_margin,
)

PAGE = " ".join((Path(__file__).parents[2] / "docs" / "models.md").read_text(encoding="utf-8").split())


def test_a_good_winners_downswing():
    assert f"a {bankroll_downswing(4, 100, 10_000, 6000):.0%} chance of a 60-buy-in downswing" in PAGE
    assert f"risk of ruin is {bankroll_ruin(4, 100, 6000):.1%}" in PAGE


@pytest.mark.parametrize("hands", [50_000, 100_000, 500_000])
def test_doubt(hands):
    assert f"| {hands:,} hands | {bankroll_ruin_unsure(5, 100, 3000, hands / 100):.1%} |" in PAGE
    assert f"| Known exactly | {bankroll_ruin(5, 100, 3000):.1%} |" in PAGE


def test_how_little_a_thousand_tournaments_prove():
    deviation = mtt_simulate([[100, 9, 1000, 0.15, 0.2, 1]])[2][1] / 109
    assert f"only to within about {100 * winrate_margin(deviation, 1000):.0f} points" in PAGE
