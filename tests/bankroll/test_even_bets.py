"""BANKROLL_RUIN_BETS against exact fractions, and against known limits for many bets."""

import math
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlpoker import bankroll_ruin_bets


def play_out(win_chance, stake, bankroll, bets):
    chances = Counter({bankroll: Fraction(1)})
    for _ in range(bets):
        after = Counter()
        for money, chance in chances.items():
            if money < stake:
                after[money] += chance
            else:
                after[money + stake] += chance * win_chance
                after[money - stake] += chance * (1 - win_chance)
        chances = after
    return sum(chance for money, chance in chances.items() if money < stake)


@settings(max_examples=40)
@given(st.integers(0, 20), st.integers(1, 7), st.integers(0, 60), st.integers(0, 45))
def test_it_equals_playing_every_bet_out(twentieths, stake, bankroll, bets):
    exact = play_out(Fraction(twentieths, 20), stake, bankroll, bets)
    assert bankroll_ruin_bets(twentieths / 20, stake, bankroll, bets) == pytest.approx(float(exact), rel=1e-12, abs=0)


@pytest.mark.parametrize(("wins", "losses", "stakes"), [(1, 1, 40), (1, 3, 700), (3, 1, 90), (33, 31, 25)])
def test_it_equals_the_ballot_sum_for_a_long_run(wins, losses, stakes):
    bets, exact = 1500, Fraction(0)
    for last in range(stakes, bets + 1, 2):
        won = (last - stakes) // 2
        ways = stakes * math.comb(last, won) // last
        exact += Fraction(ways * wins**won * losses ** (last - won), (wins + losses) ** last)
    assert bankroll_ruin_bets(wins / (wins + losses), 1, stakes, bets) == pytest.approx(float(exact), rel=1e-12, abs=0)


def test_a_billion_bets_reach_the_known_limits():
    assert bankroll_ruin_bets(0.51, 1, 50, 10**9) == pytest.approx((49 / 51) ** 50, rel=1e-10)
    assert bankroll_ruin_bets(0.49, 1, 50, 10**9) == pytest.approx(1, rel=1e-10)
    assert bankroll_ruin_bets(0.5, 1, 30_000, 10**9) == pytest.approx(math.erfc(30_000 / math.sqrt(2e9)), abs=1e-8)


def test_stakes_are_counted_as_they_were_typed():
    assert bankroll_ruin_bets(0.5, 0.1, 0.3, 3) == pytest.approx(1 / 8)
    assert bankroll_ruin_bets(0.5, 0.1, 0.2999, 2) == pytest.approx(1 / 4)
