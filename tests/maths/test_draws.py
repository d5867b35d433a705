from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlpoker
from xlpoker import PokerError

STREETS = [(unknown, known) for unknown, known in product(range(6), repeat=2) if unknown + known <= 5]


def exact(outs, unknown, unseen):
    return 1 - Fraction(comb(unseen - outs, unknown), comb(unseen, unknown))


@pytest.mark.parametrize(("unknown", "known"), STREETS)
def test_equity_is_the_nearest_float_to_the_exact_fraction_over_the_whole_holdem_domain(unknown, known):
    for dead in range(51 - known - unknown):
        unseen = 50 - known - dead
        results = xlpoker.poker_equity(range(unseen + 1), unknown, known, 2, dead)
        assert results == [float(exact(outs, unknown, unseen)) for outs in range(unseen + 1)]


@pytest.mark.parametrize(("hits", "outs"), list(product(range(4), (0, 1, 10, 46, 47))))
def test_hits_against_dealing_every_turn_and_river(hits, outs):
    deals = [sum(card < outs for card in deal) >= hits for deal in combinations(range(47), 2)]
    assert xlpoker.outs_hit(hits, outs) == sum(deals) / len(deals)


@settings(max_examples=40)
@given(st.floats(0, 45), st.sampled_from(STREETS))
def test_fractional_outs_lie_between_their_neighbours(outs, street):
    low, high = (exact(whole, street[0], 50 - street[1]) for whole in (int(outs), min(45, int(outs) + 1)))
    assert low - 1e-15 <= xlpoker.poker_equity(outs, *street) <= high + 1e-15


@pytest.mark.parametrize(("unknown", "known"), [(2, 3), (1, 3), (1, 4), (3, 0)])
def test_outs_needed_undoes_equity(unknown, known):
    for outs in range(45):
        equity = float(exact(outs, unknown, 50 - known))
        assert xlpoker.outs_needed([equity + 1e-13, equity + 1e-9], unknown, known) == [outs, outs + 1]


def test_the_rule_is_below_the_truth_where_the_help_says():
    assert [outs for outs in range(1, 22) if xlpoker.outs_rule(outs) < exact(outs, 2, 47)] == [1, 2, 3, 4, 5, 6]
    assert all(xlpoker.outs_rule(outs, 1) < exact(outs, 1, 47) for outs in range(1, 22))
    assert xlpoker.outs_rule(30) == 1


@settings(max_examples=40)
@given(st.floats(1e-6, 1))
def test_odds_convert_both_ways(chance):
    assert xlpoker.odds_to_pct(xlpoker.odds_against(chance)) == pytest.approx(chance)


def test_table():
    header, *rows = xlpoker.outs_table()
    assert (len(header), len(rows)) == (6, 21)
    assert rows[8] == pytest.approx([9, 9 / 47, 9 / 46, 378 / 1081, 0.36, 0.36 - 378 / 1081])


@pytest.mark.parametrize(
    ("name", "args", "code", "words"),
    [
        ("poker_equity", (9, 2, 3, 2, 46), "#NUM!", "need 53 cards"),
        ("poker_equity", (47, 1, 4), "#NUM!", "46 unseen"),
        ("outs_hit", (1, 8.5), "#NUM!", "whole"),
        ("outs_needed", (0.2, None, 5), "#N/A", "no cards to come"),
        ("odds_against", (0,), "#DIV/0!", "probability is 0"),
        ("odds_to_pct", (0, 0), "#DIV/0!", "both 0"),
    ],
)
def test_refusals(name, args, code, words):
    with pytest.raises(PokerError, match=words) as caught:
        getattr(xlpoker, name)(*args)
    assert caught.value.code == code
