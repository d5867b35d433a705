"""PUSH_FOLD_EV against given ranges."""

import pytest

from xlpoker import PokerError, hand_equity, icm_equity, push_fold_ev, push_fold_range, range_combos

FOUR = [10, 12, 6, 9], 0.5, 1, 0.1


@pytest.mark.parametrize("caller", ["22+,AT+,KQs", "random", "QsQd", "AhQh,QsQd,JJ:0.5", "none"])
def test_a_heads_up_shove_is_the_plain_sum(caller):
    called = range_combos(caller, "AhKh") / 1225
    equity = hand_equity("AhKh", caller) if called else 0
    expected = (1 - called) * 1.1 + called * (2 * equity - 1) * 7 + 0.6
    assert push_fold_ev("AhKh", 1, None, caller, [10, 7], 0.5, 1, 0.1) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("hand", "shove"), [("Q7s", "40%"), ("7h6h", "AhKh"), ("AA", "AA"), ("22+", "AK:0.0001")])
def test_a_heads_up_call_is_the_plain_sum(hand, shove):
    expected = 2 * 7 * hand_equity(hand, shove) - 6
    assert push_fold_ev(hand, 2, 1, shove, [10, 7], 0.5, 1) == pytest.approx(expected, abs=1e-4)


def test_prize_money_counts_splits_as_splits():
    def worth(mine):
        return icm_equity([20 - mine, mine, 4, 30], [50, 30, 20], 2)

    win, split = 0.0217181, 0.9565638
    expected = win * worth(20) + split * worth(10) + win * worth(0) - worth(9)
    found = push_fold_ev("AA", 2, 1, "AA", [10, 10], 0.5, 1, 0, [50, 30, 20], 0, None, [4, 30])
    assert found == pytest.approx(expected, abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("hands", [("7h6h", "AhKh", "QsQd"), ("JJ", "AKo", "77")])
def test_known_hands_three_ways_are_dealt(hands):
    expected = 30 * hand_equity(hands[0], hands[1:]) - 9
    assert push_fold_ev(hands[0], 3, "1, 2", hands[1:], [10] * 3, 0.5, 1) == pytest.approx(expected, abs=0.1)


def test_callers_may_be_laid_out_in_any_of_the_usual_ways():
    expected = push_fold_ev("A9s", 3, 1, ["20%", "8%"], *FOUR)
    assert expected != push_fold_ev("A9s", 3, 1, ["8%", "20%"], *FOUR)
    assert push_fold_ev("A9s", 3, 1, ["20%", None, "8%"], *FOUR) == expected
    assert push_fold_ev("A9s", 3, 1, ["20%", "AA", "KK", "8%"], *FOUR) == expected
    with_a_gap = [10, None, 12, 6, 9, None], *FOUR[1:]
    assert push_fold_ev("A9s", 4, 1, ["20%", "AA", None, None, "8%", None], *with_a_gap) == expected


def test_a_blank_caller_plays_the_equilibrium():
    own = [push_fold_range(1, None, *FOUR), push_fold_range(4, "1, 3", *FOUR)]
    expected = push_fold_ev("A9s", 3, 1, None, *FOUR)
    for callers in (own, [own[0], None], ["", own[1]]):
        assert push_fold_ev("A9s", 3, 1, callers, *FOUR) == pytest.approx(expected, abs=1e-9)


def test_a_shove_that_nobody_calls_wins_the_blinds_and_antes():
    assert push_fold_ev("32o", 1, None, ["none"] * 3, *FOUR) == pytest.approx(1.9, abs=1e-5)


@pytest.mark.parametrize(
    ("hand", "seat", "after", "callers", "table", "words"),
    [
        ("AhKh", 2, 1, "AhQh", ([10, 10], 0.5, 1), "need the same cards"),
        ("AA", 3, "1, 2", ["AA", "AA"], ([10, 10, 10], 0.5, 1), "need the same cards"),
        ("AA", 2, 1, "none", ([10, 10], 0.5, 1), "seat 1 an empty range"),
        ("none", 1, None, None, ([10, 10], 0.5, 1), "an empty range"),
        ("AA", 2, 1, None, ([10, 1], 0.5, 1), "all-in from posting"),
        ("AA", 2, 1, None, ([0.9, 10], 0.5, 1), "nothing more to call"),
    ],
)
def test_no_answer_exists(hand, seat, after, callers, table, words):
    with pytest.raises(PokerError, match=words) as refusal:
        push_fold_ev(hand, seat, after, callers, *table)
    assert refusal.value.code == "#N/A"
