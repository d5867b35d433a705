"""Locks, against closed forms. Six sets and sixteen busted draws face a bluff catcher, with one pot-sized bet left."""

import pytest

from xlpoker import PokerError, gto_ev, gto_hands, gto_range, gto_strategy, range_combos

POLAR = {"first": "KK,99,65", "second": "QQ", "board": "Ks9h4d2c7s", "pot": 100, "stack": 100, "bets": 1}
WIDE = POLAR | {"first": "22+,AT+,65s", "second": "88+,KJ+,QJs", "stack": 400, "bets": [0.5, 1]}


def shares(**spot):
    return [row[2] for row in gto_strategy(**spot)[1:]]


@pytest.mark.parametrize(("bluffs", "calls"), [(0, 0), (0.1, 0), (0.25, 1), (1, 1)])
def test_the_best_answer_to_too_few_or_too_many_bluffs(bluffs, calls):
    spot = POLAR | {"locks": [["all-in", f"KK,99,65:{bluffs}"]], "accuracy": 1e-5}
    bluffing = 16 * bluffs
    assert shares(**spot)[1] == pytest.approx((6 + bluffing) / 22, abs=1e-6)
    assert shares(**spot, line="all-in")[1] == pytest.approx(calls, abs=1e-3)
    won = 6 * 200 - bluffing * 100 if calls else (6 + bluffing) * 100
    assert gto_ev("random", **spot) == pytest.approx(won / 22, abs=0.01)


@pytest.mark.parametrize(("calls", "bluffs"), [(0.3, 1), (0.7, 0)])
def test_the_best_answer_to_too_few_or_too_many_calls(calls, bluffs):
    spot = POLAR | {"locks": [["all-in, call", f"QQ:{calls}"], ["check, all-in", "none"]], "accuracy": 1e-5}
    assert shares(**spot)[1] == pytest.approx((6 + 16 * bluffs) / 22, abs=1e-3)
    assert gto_ev("KK", **spot) == pytest.approx(100 + 100 * calls, abs=0.01)
    assert gto_ev("65", **spot) == pytest.approx(max(0, 100 - 200 * calls), abs=0.01)


def test_a_weight_is_a_share_of_the_hands_that_get_there():
    spot = POLAR | {"first": "KK:0.5,65", "locks": [["all-in", "KK:0.5"]]}
    assert gto_range(**spot, line="all-in") == "KhKd:0.25,KhKc:0.25,KdKc:0.25"


def test_what_a_lock_leaves_is_solved():
    spot = WIDE | {"locks": [["bet 100", "KK:0.5"]]}
    rows = {row[0]: row[4::2] for row in gto_hands(**spot)[1:]}
    assert rows["KhKd"][2] == pytest.approx(0.5)
    assert {share[2] for hand, share in rows.items() if hand[::2] != "KK"} == {0}
    assert 0.02 < shares(**spot)[1] < 0.98
    assert gto_ev("random", **spot) < gto_ev("random", **WIDE) + 0.04


def test_an_equilibrium_locked_to_itself_is_worth_the_same():
    locks = [[f"{action} {amount}", hands] for action, amount, _, hands, _ in gto_strategy(**WIDE)[1:]]
    assert gto_ev("random", **WIDE, locks=locks) == pytest.approx(gto_ev("random", **WIDE), abs=0.06)


def test_a_lock_may_add_a_size_and_holds_only_on_its_own_river():
    spot = POLAR | {"board": "Ks9h4d2c", "locks": [["check, check, 7s, bet 40", "65"]]}
    assert range_combos(gto_range(**spot, line="check, check, 7s, bet 40")) == pytest.approx(
        range_combos(gto_range(**spot, line="check"), "KhKdKc9s9d9c"),
        abs=1e-3,
    )
    assert gto_strategy(**spot, line="check, check, 7s, bet 40")[1][2] == 0
    assert gto_range(**spot, line="check, check, 7h, bet 40") != gto_range(**spot, line="check, check, 7s, bet 40")


@pytest.mark.parametrize(
    ("locks", "words"),
    [
        ([["check", "KK,65"], ["all-in", "KK"]], "check and all-in 100 at the first decision.*KhKd takes them 200"),
        ([["check", "65"], ["all-in", "KK"]], "9s9d takes them 0.0%.*its actions are check, all-in 100"),
        ([["all-in, call", "QQ:0.6"], ["all-in, fold", "QQ:0.6"]], 'after "all-in 100".*120.0%'),
        ([["all-in", "KK"], ["bet 100", "99"]], "contradicts another on the same action"),
        ([["call", "KK"]], 'The lock on "call" has "call".*first can check or all-in 100'),
        ([["all-in", "KKK"]], 'The range locked on "all-in" has'),
        ([["all-in", "QQ,AK"]], 'The lock on "all-in" has only hands that first can\'t hold there'),
        ([["check", "65"], ["check, all-in, call", "KK"]], "earlier locks rule them out"),
        ([["all-in", None]], "range in row 1 of locks is blank"),
    ],
)
def test_bad_locks_are_named(locks, words):
    with pytest.raises(PokerError, match=words) as refusal:
        gto_strategy(**POLAR, locks=locks)
    assert refusal.value.code == "#VALUE!"


def test_locks_need_not_provide_for_hands_that_an_earlier_lock_keeps_away():
    locks = [["check", "99,65"], ["check, all-in, call", "99"], ["check, all-in, fold", "65"]]
    assert shares(**POLAR, locks=locks) == pytest.approx([19 / 22, 3 / 22])


def test_what_a_lock_leaves_at_a_rare_decision_is_answered_with_care():
    spot = WIDE | {"first": "QQ-TT,AK,65s", "second": "KK,99,AJ+,88", "locks": [["bet 200, all-in", "none"]]}
    for _, _, _, value, _, folding, _, calling, raises, _ in gto_hands(**spot, line="bet 200")[1:]:
        assert (raises, value) == (0, pytest.approx(max(folding, calling), abs=1))


def test_nothing_follows_an_action_that_is_locked_to_nobody():
    spot = POLAR | {"locks": [["all-in", "none"]], "line": "all-in"}
    assert gto_range(**spot) == "none"
    with pytest.raises(PokerError, match="the locks leave no deal") as refusal:
        gto_strategy(**spot)
    assert refusal.value.code == "#N/A"
    with pytest.raises(PokerError, match="the locks leave no deal"):
        gto_ev("KK", **spot | {"locks": [["check", "none"]], "line": "check, all-in"})
