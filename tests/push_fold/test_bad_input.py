"""Each refusal names its cause, and comes before any solving."""

import subprocess
import sys

import pytest

import xlpoker
from xlpoker.push_or_fold import solver

THREE = [10, 10, 10], 0.5, 1
NUM, VALUE = "#NUM!", "#VALUE!"


@pytest.mark.parametrize(
    ("name", "args", "code", "words"),
    [
        ("push_fold", ([10], 0.5, 1), NUM, "1 player, but a table must have 2 to 9"),
        ("push_fold", ([10] * 10, 0.5, 1), NUM, "10 players.*in others"),
        ("push_fold", ([10, 0, 10], 0.5, 1), NUM, "0 for seat 2"),
        ("push_fold", ([10, -1], 0.5, 1), NUM, r"stacks \(cell 2\) is -1"),
        ("push_fold", ([10, "ten"], 0.5, 1), VALUE, "not a number"),
        ("push_fold", (None, 0.5, 1), VALUE, "stacks is blank"),
        ("push_fold", ([10, 10], 1, 0.5), NUM, "small_blind is 1, but it can be at most big_blind"),
        ("push_fold", ([10, 10], 0, 0), NUM, "big_blind is 0"),
        ("push_fold", ([10, 10], 0.5, 1, 12.5), NUM, "ante is 12.5"),
        ("push_fold", ([10, 10], 0.5, 1, 0, None, 200), NUM, "big_blind_ante is 200"),
        ("push_fold", ([26, 80], 0.5, 1), NUM, "26 big blinds, but past 25 push or fold is the wrong model"),
        ("push_fold", ([8, 150, 120], 0.5, 1), NUM, "120 big blinds, but past 100 push or fold is the wrong model"),
        ("push_fold", ([8, 1e9], 0.5, 1), NUM, "a million big blinds"),
        ("push_fold", ([10, 12, 9, 8], 100, 200, 25), NUM, "seats 1, 2, 3, 4 all-in.*same unit"),
        ("push_fold", (*THREE, 0, [20, 30, 50]), NUM, "payouts rise"),
        ("push_fold", (*THREE, 0, [5, 5, 5]), "#N/A", "every player left 5"),
        ("push_fold", (*THREE, 0, [0]), "#N/A", "leave payouts blank"),
        ("push_fold", (*THREE, 0, None, 0, [1, 1]), VALUE, "bounties has 2 cells and stacks has 3"),
        ("push_fold", (*THREE, 0, [9, 1], 0, None, [5] * 998), NUM, "1,001 players"),
        ("push_fold_range", (4, None, *THREE), NUM, "seat is 4, but it must be from 1 to 3"),
        ("push_fold_range", (0, None, *THREE), NUM, "seat is 0"),
        ("push_fold_range", (3, None, *THREE), NUM, "big blind, which wins without a decision"),
        ("push_fold_range", (2, 2, *THREE), NUM, "only seats that act before seat 2"),
        ("push_fold_range", (1, 3, *THREE), NUM, "only seats that act before seat 1"),
        ("push_fold_range", (3, 7, *THREE), NUM, "seat 7, but it must be from 1 to 3"),
        ("push_fold_range", (3, "1, 1", *THREE), NUM, "seat 1 twice"),
        ("push_fold_range", (3, 1.2, *THREE), NUM, "after is 1.2"),
        ("push_fold_range", (3, "1.2", *THREE), VALUE, "seat numbers such as"),
        ("push_fold_range", (3, "12", *THREE), NUM, "after has seat 12"),
        ("push_fold_range", (3, "button", *THREE), VALUE, "seat numbers such as"),
        ("push_fold_range", (3, True, *THREE), VALUE, "after is TRUE"),
        ("push_fold_range", (4, "1, 2, 3", [10] * 4, 0.5, 1), NUM, "once 3 are all-in the rest fold"),
        ("push_fold_range", (3, "1, 2", [10, 10, 10, 1], 0.5, 1), NUM, r"seats 1, 2, 4 are all-in \(posting counts\)"),
        ("push_fold_ev", ("AX9", 1, None, None, *THREE), VALUE, "hand"),
        ("push_fold_ev", ("AA", 1, None, "10%", *THREE), VALUE, r"callers has 1 cell.*\(2, 3\)"),
        ("push_fold_ev", ("AA", 1, None, ["10%", "oops"], *THREE), VALUE, r"callers \(seat 3\)"),
        ("push_fold_range", (1, None, [10] * 9, 0.5, [1 + i / 100 for i in range(100)]), NUM, "more than 30 seconds"),
        ("push_fold_ev", (["AK"] * 169, 2, 1, ["QQ", None], *THREE), NUM, "more than 30 seconds"),
        ("push_fold_chart", ("raise",), VALUE, '"push" or "call"'),
        ("push_fold_chart", ("push", 25), NUM, "ante is 25"),
    ],
)
def test_refusals(name, args, code, words, monkeypatch):
    monkeypatch.setattr(solver, "_solve", None)
    with pytest.raises(xlpoker.PokerError, match=words) as refusal:
        getattr(xlpoker, name)(*args)
    assert refusal.value.code == code


def test_explain_takes_all_twelve_arguments():
    args = "AA", 1, None, None, *THREE, 0, [9, 1], 0, None, [-5]
    assert xlpoker.poker_explain("PUSH_FOLD_EV", *args).startswith("others is -5")


def test_a_refusal_does_not_load_numpy():
    call = "xlpoker.poker_explain('PUSH_FOLD_RANGE', 3, None, [9, 9, 9], 1, 2)"
    code = f"import sys, xlpoker; {call}; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
