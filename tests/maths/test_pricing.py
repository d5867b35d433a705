from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlpoker
from xlpoker import PokerError

money = st.fractions(Fraction(1, 100), 5000, max_denominator=100)
chance = st.fractions(Fraction(1, 100), Fraction(99, 100), max_denominator=1000)
ZERO = pytest.approx(0, abs=1e-7)


@settings(max_examples=40)
@given(chance, money, money, chance)
def test_ev_is_what_the_stack_gains(equity, pot, call, rake_rate):
    rake = pot * rake_rate
    stack_after = equity * (pot + call - rake) + (1 - equity) * 0
    assert xlpoker.ev_call(equity, pot, call, rake) - float(stack_after - call) == ZERO


@settings(max_examples=40)
@given(chance, money, money, chance)
def test_each_break_even_point_has_no_ev(equity, pot, call, rake_rate):
    rake = pot * rake_rate
    needed = xlpoker.pot_odds_pct(pot, call, rake)
    assert xlpoker.ev_call(needed, pot, call, rake) == ZERO
    assert xlpoker.pot_odds_ratio(pot, call, rake) == pytest.approx(1 / needed)
    assert xlpoker.pot_odds_against(pot, call, rake) == pytest.approx(xlpoker.odds_against(needed))
    assert xlpoker.ev_call(equity, pot, xlpoker.pot_max_call(equity, pot, rake), rake) == ZERO
    bet = xlpoker.pot_max_bet(equity / 2, pot)
    assert xlpoker.ev_call(equity / 2, float(pot) + bet, bet) == ZERO


@pytest.mark.slow
@settings(max_examples=40)
@given(chance, money, money)
def test_implied_money_just_pays_for_a_losing_call(equity, pot, call):
    later = xlpoker.pot_implied_needed(equity, pot, call)
    assert xlpoker.ev_implied(equity, pot, call, later) - float(max(0, equity * (pot + call) - call)) == ZERO


@pytest.mark.slow
@settings(max_examples=40)
@given(chance, money, money, chance)
def test_folds_needed_just_pay_for_a_losing_bet(equity, pot, bet, share_called):
    called = bet * share_called
    folds = xlpoker.pot_folds_needed(pot, bet, equity, called)
    when_called = equity * (pot + called) - (1 - equity) * bet
    assert xlpoker.ev_bet(folds, equity, pot, bet, called) - float(max(0, when_called)) == ZERO
    assert xlpoker.ev_bet(1 - xlpoker.pot_mdf(pot, bet), 0, pot, bet) == ZERO


def test_text_rounds_halves_up_as_a_spreadsheet_does():
    assert xlpoker.pot_odds_text([25, 115, 999], 100, "AGAINST") == ["0.3:1", "1.2:1", "10.0:1"]


def test_a_cap_of_zero_is_not_no_cap():
    assert xlpoker.pot_rake(200, 0.05, [None, 0, 30]) == [10, 0, 10]


@pytest.mark.parametrize(
    ("name", "args", "code"),
    [
        ("pot_odds_text", (100, 25, "ratio"), "#VALUE!"),
        ("pot_odds_text", (100, 0), "#DIV/0!"),
        ("pot_odds_pct", (5, 0, 5), "#DIV/0!"),
        ("pot_max_call", (1, 100), "#DIV/0!"),
        ("pot_implied_needed", (0, 100, 25), "#DIV/0!"),
        ("pot_spr", (100, 0), "#DIV/0!"),
        ("pot_mdf", (0, 0), "#DIV/0!"),
        ("pot_rake", (100, 5), "#NUM!"),
        ("ev_call", (0.5, 10, 5, 11), "#NUM!"),
    ],
)
def test_refusals(name, args, code):
    with pytest.raises(PokerError) as caught:
        getattr(xlpoker, name)(*args)
    assert caught.value.code == code
