"""Spots that postflop-solver or a closed form has solved."""

import json
from pathlib import Path

import pytest

from xlpoker import gto_ev, gto_strategy
from xlpoker.solver.game import read_game
from xlpoker.solver.spot import Spot
from xlpoker.solver.tree import decision_count

CASES = json.loads((Path(__file__).parent.parent / "data" / "solver.json").read_text())


def street(case):
    return case["name"].partition(":")[0]


def named(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["name"] for case in cases])


@named(CASES)
def test_the_number_of_decisions(case):
    game, _ = read_game(Spot(**case["spot"] | {"bets": tuple(case["spot"]["bets"])}))
    assert decision_count(game.start, game.rules) == case["decisions"]


@pytest.mark.slow
@named(CASES)
def test_the_value_at_the_default_accuracy(case):
    within, accuracy = {"river": (0.0005, 0.0002), "turn": (0.003, 0.003), "flop": (0.003, 0.005)}[street(case)]
    assert gto_ev("random", **case["spot"]) == pytest.approx(case["ev"], abs=within * case["spot"]["pot"])
    assert 0 <= gto_strategy(**case["spot"])[1][4] <= accuracy


@named([case for case in CASES if street(case) == "river"])
def test_the_shares_of_a_tight_solution(case):
    rows = gto_strategy(**case["spot"], accuracy=5e-5)[1:]
    for row, (action, amount, share) in zip(rows, case["shares"], strict=True):
        assert row[:3] == [action, pytest.approx(amount), pytest.approx(share, abs=0.02)]
