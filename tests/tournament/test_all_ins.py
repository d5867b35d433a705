import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.tournament.oracles import equity_to_call, equity_to_call_multiway, every_order, shove_outcomes
from xlpoker import PokerError, bounty_chips, icm_bubble_factor, icm_call_pct, pot_odds_pct
from xlpoker.registry import find_function
from xlpoker.registry.boundary import call_from_cell

STACKS, PAYOUTS = [1600, 1400, 7500, 3000], [50, 30, 20]


@st.composite
def spots(draw):
    """Few chips, so that short blinds, exact covers and ties come up often. Hero is first and villain second."""
    stacks = draw(st.lists(st.integers(2, 20), min_size=2, max_size=5))
    antes = [draw(st.integers(0, min(3, stack - 1))) for stack in stacks]
    shove = stacks[1] - antes[1]
    blinds = [draw(st.integers(0, min(stack - ante, shove) - 1)) for stack, ante in zip(stacks, antes, strict=True)]
    payouts = sorted(draw(st.sets(st.integers(1, 100), min_size=1, max_size=5)), reverse=True)
    return stacks, payouts, blinds, antes


@pytest.mark.slow
@settings(max_examples=40)
@given(spots(), st.sampled_from([0, 15]))
def test_call_agrees_with_playing_the_hand_out_chip_by_chip(spot, bounty):
    stacks, payouts, blinds, antes = spot
    expected = equity_to_call(stacks, payouts, 0, 1, blinds, antes, bounty)
    assert icm_call_pct(stacks, payouts, 1, 2, blinds, antes, bounty) == pytest.approx(float(expected), abs=1e-11)


@settings(max_examples=40)
@given(spots())
def test_winner_takes_all_is_pot_odds(spot):
    stacks, _, blinds, antes = spot
    fold, win, lose = (after[0] for after in shove_outcomes(stacks, 0, 1, blinds, antes))
    assert icm_call_pct(stacks, [100], 1, 2, blinds, antes) == pytest.approx(pot_odds_pct(win - fold, fold - lose))
    assert icm_bubble_factor(stacks, [100], 1, 2) == pytest.approx(1)


@settings(max_examples=40)
@given(spots())
def test_bubble_factor_agrees_with_every_finishing_order(spot):
    stacks, payouts, *_ = spot
    nothing = [0] * len(stacks)
    now, win, lose = (every_order(after, payouts)[0] for after in shove_outcomes(stacks, 0, 1, nothing, nothing))
    factor = icm_bubble_factor(stacks, payouts, 1, 2)
    assert factor == pytest.approx(float((now - lose) / (win - now)), rel=1e-10)
    assert icm_call_pct(stacks, payouts, 1, 2) == pytest.approx(factor / (1 + factor))


@settings(max_examples=40)
@given(spots(), st.sampled_from([0.1, 0.007, 1 / 3]))
def test_stacks_in_big_blinds_give_the_same_answer(spot, unit):
    stacks, payouts, blinds, antes = spot
    stacks[0] = stacks[1] - antes[1] + antes[0]  # an exact cover, which rounding must not undo
    assume(blinds[0] + antes[0] < stacks[0])
    scaled = [[chips * unit for chips in column] for column in (stacks, blinds, antes)]
    expected = icm_call_pct(stacks, payouts, 1, 2, blinds, antes, 15)
    assert icm_call_pct(scaled[0], payouts, 1, 2, *scaled[1:], 15) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(20))
def test_players_who_cannot_fold_stay_in_with_side_pots(seed):
    chooser = random.Random(seed)
    ante = chooser.choice([0, 2])
    stacks = [chooser.randint(ante + 3, 12), chooser.randint(ante + 1, 12), chooser.randint(1, ante + 4)]
    stacks += [chooser.choice([1, 2, 3, 9])]
    antes = [min(ante, stack) for stack in stacks]
    blinds = [0, 0, stacks[2] - antes[2], min(2, stacks[3] - antes[3])]
    blinds[0] = chooser.choice([0, 1]) * (max(blinds) > 1)
    payouts, bounty = [50, 30, 15, 5][: chooser.randint(2, 4)], chooser.choice([0, 20])
    expected = equity_to_call_multiway(stacks, payouts, blinds, antes, bounty)
    assert icm_call_pct(stacks, payouts, 1, 2, blinds, antes, bounty) == pytest.approx(float(expected), abs=1e-9)


def test_a_big_blind_who_is_all_in_takes_the_main_pot_one_time_in_three():
    won = 5600 + 600 * 2 / 3
    assert icm_call_pct([3000, 5000, 200], [100], 1, 2, [100, 0, 200]) == pytest.approx(2900 / won)


def test_too_many_players_all_in_from_posting():
    assert refusal(icm_call_pct, ([90, 90, *[5] * 5], PAYOUTS, 1, 2, None, [5] * 7), "5 other players") == "#NUM!"


def test_a_bounty_in_chips_is_what_icm_makes_of_it_when_the_winner_takes_all():
    stacks = [14_000, 6_000, 10_000]
    chips = bounty_chips(25, 10_000, 50)
    assert icm_call_pct(stacks, [3 * 50], 1, 2, bounty=25) == pytest.approx(pot_odds_pct(6000 + chips, 6000))
    assert refusal(bounty_chips, (25, 10_000, 0), "prize_buy_in is 0") == "#DIV/0!"


def test_a_short_hero_wins_only_part_of_a_folded_blind():
    spot = [100, 5000, 2000], [70, 30], 0, 1, [0, 0, 300], [0, 0, 0]
    assert shove_outcomes(spot[0], *spot[2:])[1] == [300, 5100, 1700]
    assert icm_call_pct(*spot[:2], 1, 2, *spot[4:]) == pytest.approx(float(equity_to_call(*spot)))


def test_a_bounty_counts_only_when_hero_covers():
    assert icm_call_pct(STACKS, PAYOUTS, 4, 3, bounty=10) == icm_call_pct(STACKS, PAYOUTS, 4, 3)
    assert icm_call_pct(STACKS, PAYOUTS, 3, 4, bounty=10) < icm_call_pct(STACKS, PAYOUTS, 3, 4)
    equal = [3000, 3000, 1000]
    assert icm_call_pct(equal, PAYOUTS, 1, 2, bounty=10) < icm_call_pct(equal, PAYOUTS, 1, 2)
    after_an_ante = equal, PAYOUTS, 1, 2, None, [100, 0, 0]
    assert icm_call_pct(*after_an_ante, 10) == icm_call_pct(*after_an_ante)


@pytest.mark.parametrize("function", [icm_bubble_factor, icm_call_pct])
def test_busting_now_beats_those_who_are_already_out(function):
    assert function([*STACKS, 0], [50, 30, 20, 10, 1], 4, 3) == function(STACKS, [50, 30, 20, 10], 4, 3)


def test_nothing_more_to_call_needs_no_equity():
    assert icm_call_pct([5000, 200, 900], PAYOUTS, 1, 2, [300, 0, 250]) == 0
    assert icm_call_pct([500, 2000, 900], PAYOUTS, 1, 2, [300, 0, 150], [200, 0, 0]) == 0


def test_blank_blinds_are_zero_and_blank_rows_are_empty_seats():
    stacks, blinds = [1600, None, 1400, 7500, 3000], [None, None, None, 150, 300]
    assert icm_call_pct(stacks, PAYOUTS, 5, 4, blinds, [None] * 5) == pytest.approx(0.7189456308483)


def test_a_large_field():
    stacks, payouts = [1000 + 37 * i for i in range(60)], [1] * 50
    factor = icm_bubble_factor(stacks, payouts, 30, 60)
    assert factor > 1
    assert icm_call_pct(stacks, payouts, 30, 60) == pytest.approx(factor / (1 + factor))


def test_a_column_of_heroes_against_a_row_of_villains():
    grid = call_from_cell(find_function("ICM_BUBBLE_FACTOR"), [STACKS, PAYOUTS, [[3], [4]], [[3, 4]]])
    assert [grid[0][0].code, grid[1][1].code] == ["#NUM!", "#NUM!"]
    assert grid[1][0] == pytest.approx(3.043723192934)


def test_a_grid_that_would_take_minutes_is_refused():
    with pytest.raises(PokerError, match="more than 30 seconds"):
        icm_bubble_factor(list(range(1, 1001)), list(range(150, 0, -1)), 1, list(range(2, 200)))


def refusal(function, args, words):
    with pytest.raises(PokerError, match=words) as caught:
        function(*args)
    return caught.value.code


@pytest.mark.parametrize("function", [icm_bubble_factor, icm_call_pct])
@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        ((STACKS, PAYOUTS, 2, 2), "#NUM!", "both 2"),
        ((STACKS, PAYOUTS, 5, 2), "#NUM!", "hero is 5"),
        ((STACKS, PAYOUTS, 1, 0), "#NUM!", "villain is 0"),
        ((STACKS, PAYOUTS, 1, None), "#VALUE!", "villain is blank"),
        (([5, 0, 5], PAYOUTS, 1, 2), "#NUM!", "whose stack is 0"),
        (([5, -5, 5], PAYOUTS, 1, 3), "#NUM!", "stacks"),
        ((STACKS, [20, 30], 1, 2), "#NUM!", "rise"),
        (([1] * 1001, PAYOUTS, 1, 2), "#NUM!", "the most is 1,000"),
        ((STACKS, [10] * 4, 1, 2), "#DIV/0!", "gains no prize money"),
        (([1e9, 1e8, 1, 1, 1], [10] * 4, 1, 2), "#DIV/0!", "under a billionth"),
    ],
)
def test_bad_players_and_prizes(function, args, code, words):
    assert refusal(function, args, words) == code


@pytest.mark.parametrize(
    ("posted", "code", "words"),
    [
        (([0, 150, 300],), "#VALUE!", "blinds has 3 cells and stacks has 4"),
        ((None, [10] * 5), "#VALUE!", "antes has 5 cells"),
        (([0, 0, -150, 300],), "#NUM!", "blinds"),
        (([0, 0, 0, 2000], [0, 0, 0, 1001]), "#NUM!", "player 4 posting 3001 from a stack of 3000"),
        ((None, None, -1), "#NUM!", "bounty"),
    ],
)
def test_bad_blinds_and_antes(posted, code, words):
    assert refusal(icm_call_pct, (STACKS, PAYOUTS, 4, 1, *posted), words) == code


def test_with_flat_payouts_a_bounty_is_a_free_roll():
    assert icm_call_pct(STACKS, [10] * 4, 3, 4, bounty=5) == 0
