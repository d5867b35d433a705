"""Lines, the tables, refusals and the memory of solutions."""

import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import xlpoker
from xlpoker import PokerError, gto_ev, gto_hands, gto_next, gto_range, gto_strategy, hand_equity, range_combos
from xlpoker.solver import solve
from xlpoker.solver.game import read_game
from xlpoker.solver.spot import Spot

POLAR = {"first": "KK,99,65", "second": "QQ", "board": "Ks9h4d2c7s", "pot": 100, "stack": 100, "bets": 1}
RIVER = POLAR | {"first": "22+,AT+:0.5,65s", "second": "88+,KJ+,QJs", "stack": 500, "bets": [0.5, 1]}
TURN = RIVER | {"board": "Ks9s4d2d", "bets": 0.75}


def steps(**spot):
    return [row[0] for row in gto_next(**spot)[1:]]


def refused(function, *arguments, **spot):
    with pytest.raises(PokerError) as refusal:
        function(*arguments, **spot)
    return f"{refusal.value.code} {refusal.value}"


@pytest.fixture
def solves(monkeypatch):
    """The games that are solved from here on."""
    games, real = [], solve._Solver.solve
    monkeypatch.setattr(solve._Solver, "solve", lambda solver: games.append(solver.game) or real(solver))
    return games


@pytest.mark.parametrize(("bet", "rake"), [(50, 0), (100, 0), (300, 0), (100, 0.1)])
def test_the_textbook_river(bet, rake):
    spot = POLAR | {"stack": bet, "bets": "all-in", "rake_rate": rake, "accuracy": 1e-5}
    bluffs = range_combos(gto_range(**spot, line="all-in")) - 6
    assert bluffs / (6 + bluffs) == pytest.approx(bet / (100 + 2 * bet) / (1 - rake), abs=0.002)
    won = 100 * (1 - rake)
    assert gto_strategy(**spot, line="all-in")[2][:3] == ["call", bet, pytest.approx(won / (won + bet), abs=0.002)]


@pytest.mark.parametrize(("spot", "line"), [(RIVER, ""), (RIVER, "check, bet 50"), (TURN, "check, bet 75, call, 7h")])
def test_the_functions_agree_with_each_other_and_with_equity(spot, line):
    actions, (header, *hands) = gto_strategy(**spot, line=line)[1:], gto_hands(**spot, line=line)
    assert header[:4] == ["Hand", "Weight", "Equity", "EV"]
    assert sum(action[2] for action in actions) == pytest.approx(1)
    for i, (name, amount, _, text, _) in enumerate(actions):
        assert gto_range(**spot, line=f"{line}, {name} {amount}") == text
        assert range_combos(text) == pytest.approx(sum(row[1] * row[4 + 2 * i] for row in hands), abs=0.01)
    opponent = gto_range(**spot, line=line.replace("bet 75, call, 7h", "bet 75")) if line else spot["second"]
    for hand, _, equity, value, *figures in hands[::9]:
        assert equity == pytest.approx(hand_equity(hand, opponent, gto_next(**spot, line=line)[1][2]), abs=1e-3)
        assert value == pytest.approx(sum(a * b for a, b in zip(figures[::2], figures[1::2], strict=True)))
        assert gto_ev(hand, **spot, line=line) == pytest.approx(value)


def test_calling_a_shove_is_worth_what_its_equity_says():
    for row in gto_hands(**TURN | {"stack": 70}, line="check, all-in")[1:]:
        assert (row[5], row[7]) == (0, pytest.approx(xlpoker.ev_call(row[2], 170, 70), abs=0.002))


def test_a_hand_that_never_gets_there_has_no_row_but_has_a_value():
    spot = POLAR | {"line": "check, all-in"}
    assert {row[0][::2] for row in gto_hands(**spot)[1:]} == {"65"}
    assert gto_ev("KK", **spot) == pytest.approx(200)
    assert gto_ev("random", **spot) == pytest.approx(0, abs=1e-3)
    assert refused(gto_ev, "AA", **spot).startswith('#N/A hand is "AA", but first, who is to act, can\'t hold it')


def test_a_line_that_nobody_takes_can_be_followed_for_its_values_but_has_no_shares():
    spot = POLAR | {"first": "QQ", "second": "KK,99,65", "stack": 400, "bets": 0.5, "accuracy": 1e-5}
    assert gto_range(**spot, line="bet 50") == "none"
    assert gto_ev("KK", **spot, line="bet 50") >= 150
    raised = gto_strategy(**spot, line="bet 50, raise 150")[1:]
    assert [row[:4] for row in raised] == [["fold", 0, "", "none"], ["call", 150, "", "none"]]
    _, weight, equity, value, *figures = gto_hands(**spot, line="bet 50, raise 150")[1]
    assert (weight, value) == (0, max(figures[1::2]))
    assert figures == ["", 0, "", pytest.approx(xlpoker.ev_call(equity, 300, 100), abs=0.01)]
    assert "leave no deal" in refused(gto_strategy, **TURN | {"first": "AhAd"}, line="check, check, Ah")


def test_a_size_that_the_tree_lacks_is_added_at_that_decision_only():
    assert steps(**RIVER, line="check, bet 60") == ["fold", "call", "raise 180"]
    assert steps(**TURN, line="bet 60, call, 7h") == ["check", "bet 165"]
    assert steps(**RIVER, line="bet 50, raise 120, raise 300") == ["fold", "call"]
    assert gto_strategy(**POLAR | {"stack": 400, "bets": 0.1}, line="bet 200")[2][2] == pytest.approx(1 / 3, abs=0.01)


@pytest.mark.parametrize(
    "line",
    [
        "Checks; BETS 75, raises to 225 calls 7♥",
        "check 0, bet 75%, raise, call 225, 7h",
        "check bet raise 225 call 7H",
        "check,bet $75,raise to 225 €,call £225,7h",
    ],
)
def test_spellings_of_a_line(line):
    assert gto_next(**TURN, line=line)[1:] == [[step, "first", "Ks9s4d2d7h", 550] for step in ("check", "all-in 275")]


@pytest.mark.parametrize("bets", [[0.5, 1, "all-in"], "50%, 100 %; All In", ["0.5,1", 7, 9, None]])
def test_spellings_of_the_sizes(bets):
    assert steps(**RIVER | {"bets": bets}) == ["check", "bet 50", "bet 100", "all-in 500"]


def test_a_line_to_the_end():
    assert gto_next(**TURN, line="check, check")[1] == ["As", "dealer", "Ks9s4d2d", 100]
    assert gto_next(**TURN, line="bet 9000, all-in, 7h")[1:] == [["", "nobody", "Ks9s4d2d7h", 1100]]
    checks = gto_range(**TURN, line="check, check")
    assert range_combos(gto_range(**TURN, line="check, check, Ah")) == pytest.approx(range_combos(checks, "Ah"), 1e-3)


@given(st.lists(st.integers(0, 50), max_size=14), st.sampled_from([0.1, 1 / 3, 0.75]), st.floats(1, 3000))
def test_every_step_that_is_offered_reads_back(choices, size, stack):
    spot, line = TURN | {"board": "Ks9s4d", "bets": [size, 2], "stack": stack, "raise_to": 2, "raises": 2}, ""
    for choice in choices:
        offered = steps(**spot, line=line)
        line += ", " + offered[choice % len(offered)]
    assert 100 <= gto_next(**spot, line=line)[1][3] <= 100 + 2 * stack + 1e-6


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"line": "call"}, '#VALUE! line has "call" at character 1, but there first can check or bet 75, or else bet'),
        ({"line": "bet 75, check"}, "second can fold, call or raise 225, or else raise to any amount from 150 to 500"),
        ({"line": "bet 75, raise 100"}, '"raise 100" at character 9'),
        ({"line": "bet 75, bet 200"}, '"bet 200"'),
        ({"line": "bet 75, call 50"}, '"call 50"'),
        ({"line": "all-in, raise 900"}, "second can fold or call."),
        ({"line": "all-in 300"}, '"all-in 300"'),
        ({"line": "bet 0"}, '"bet 0"'),
        ({"line": "bet 7,5"}, '"bet 7,5" at character 1. Write steps as in check, bet 1250.5 or bet 75%. There first'),
        ({"line": "check, bet 30 bb"}, '"bet 30 bb" at character 8. Write steps'),
        ({"line": "bet 1,250, call"}, '"bet 1,250" at character 1. Write steps'),
        ({"line": "check, limp"}, '"limp"'),
        ({"line": "check, 7h"}, '"7h" at character 8, but there second can check'),
        ({"line": "check, check, check"}, "the river card comes next"),
        ({"line": "check, check, Ks"}, "Ks is already on the board"),
        ({"line": "check, check"}, "add the next card"),
        ({"line": "bet 75, fold"}, "leaves no decision"),
        ({"line": "bet 75, fold, check"}, "the hand is over"),
        ({"first": "KsKh"}, "#VALUE! Ks is in both first and board"),
        ({"first": "K9s:0,Ksxs"}, "#N/A first is"),
        ({"first": "AsAh,AsAd", "second": "AsKh,AsQh"}, "#N/A"),
        ({"board": "Ks9s"}, "it must have 3, 4 or 5 cards"),
        ({"bets": 75}, "For 75% write 75% or 0.75"),
        ({"bets": "1,5"}, "may be one size or two"),
        ({"raise_to": 1.5}, "#NUM! raise_to is 1.5"),
        ({"stack": 0}, "#NUM! stack is 0"),
        ({"stack": 1e9, "bets": "all-in"}, "over 100,000 times the pot"),
        ({"first": "random", "second": "random", "board": "Ks9h4d"}, "fewer sizes, fewer raises, narrower ranges"),
        ({"bets": [0.2, 0.5, 1, 2], "raises": 3, "accuracy": 1e-6}, "but a cell may take 30 seconds and 1,000 MB"),
        (
            {"bets": [0.01, 0.02, 0.04, 0.08, 0.16, 0.3], "raises": 50, "stack": 1e6},
            "#NUM! This spot has over 10,000 decisions",
        ),
    ],
)
def test_refusals_come_before_any_work(solves, changes, words):
    assert words in refused(gto_strategy, **TURN | changes)
    assert solves == []


@pytest.mark.parametrize("stack", [60, 3000])
def test_the_estimate_allows_for_the_depth_of_the_stacks(stack):
    game, _ = read_game(Spot(**TURN | {"stack": stack, "bets": (1.5,), "raises": 2}))
    solver = solve._Solver(game)
    solver.solve()
    assert 0.5 < solver.iterations / solve._expected_iterations(game, game.accuracy) < 2


def test_an_array_is_charged_once_for_each_spot(solves):
    assert len(gto_ev(["AA", "KK", "QQ"] * 300, **TURN | {"pot": 101})) == 900
    assert "more than 30 seconds" in refused(gto_ev, "AA", **TURN | {"pot": list(range(200, 900))})
    assert len(solves) == 1


def test_every_line_and_spelling_reads_one_solution(solves):
    spot = TURN | {"pot": 102}
    gto_strategy(**spot)
    gto_hands(**spot | {"first": "65s,22+,[50]AT+[/50]"}, line="check, bet 76.5, call, 7h")
    gto_ev("AA", **spot, line="check, check, 7c, check", accuracy=0.003)
    assert len(solves) == 1


def test_the_least_recently_used_solution_is_forgotten(solves, monkeypatch):
    monkeypatch.setattr(solve, "KEPT_BYTES", 100_000)
    for pot, line in [(1, ""), (2, ""), (1, "check"), (3, ""), (1, "bet 1"), (2, "check")]:
        gto_strategy(**POLAR | {"pot": pot}, line=line)
    assert [game.start.pot for game in solves] == [1, 2, 3, 2]


def test_giving_up_is_an_error_that_is_remembered(solves, monkeypatch):
    monkeypatch.setattr(solve, "GIVE_UP_SECONDS", 0)
    for line in "", "check":
        assert refused(gto_strategy, **RIVER | {"pot": 103}, line=line).startswith("#NUM! The solver gave up at")
    assert len(solves) == 1


@pytest.mark.parametrize("scale", [1e-4, 1e9])
def test_the_unit_of_money_is_of_no_account(scale):
    scaled = gto_ev("random", **RIVER | {"pot": 100 * scale, "stack": 500 * scale})
    assert scaled == pytest.approx(scale * gto_ev("random", **RIVER))


@pytest.mark.slow
def test_another_processor_gives_the_same_strategy():
    plainer = {"NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX2 FMA3 AVX512F", "OPENBLAS_CORETYPE": "Nehalem"}
    code = f"import sys, xlpoker; assert 'numpy' not in sys.modules; print(xlpoker.gto_strategy(**{TURN})[2][3])"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | plainer, text=True)
    assert printed.strip() == gto_strategy(**TURN)[2][3]


@pytest.mark.parametrize("line", ["bet 23", "bet 23, call, Kh, check", "all-in"])
def test_an_action_that_the_solver_all_but_never_takes_gets_a_careful_answer(line):
    spot = "TT-66:0.3,AQs:0.7,KhJh,T9s,A5s:0.2", "JJ+:0.4,AK:0.6,98s,QhTh", "Qs8h5h2d", 41, 97, line, "0.6, all-in"
    assert sum(row[2] for row in gto_strategy(*spot)[1:]) == pytest.approx(1)
    hands = gto_hands(*spot)[1:]
    lost = sum(weight * (max(figures[1::2]) - value) for _, weight, _, value, *figures in hands)
    assert lost / sum(row[1] for row in hands) < 0.01 * gto_next(*spot)[1][3]


def test_a_refused_line_offers_no_other_raise_where_all_in_is_the_least():
    with pytest.raises(PokerError, match=r"can fold, call or all-in 81\.$"):
        gto_next("AA,33", "JJ", "AsTd8c6h2s", 60, 81, "bet 45, check")
