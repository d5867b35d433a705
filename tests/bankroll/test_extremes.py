"""Extreme inputs give the limiting value, and bad ones an error that names the argument."""

import itertools
import math
import random
from fractions import Fraction

import openpyxl
import pytest

import xlpoker
from tests.bankroll import exact
from tests.support.office import recalculate
from tests.support.random_calls import answer
from xlpoker import PokerError
from xlpoker.formulas.plain import expand
from xlpoker.registry import find_function

SIZES = [5e-324, 1e-200, 1e-9, 1, 1e9, 1e100]
RATES = [0, *SIZES, *(-size for size in SIZES)]
EXACT = [name for name in vars(exact) if name.startswith(("bankroll_", "winrate_"))]

LIMITS = [
    ("bankroll_ruin", (5, 0, 100), 0),
    ("bankroll_ruin", (0, 0, 100), 1),
    ("bankroll_ruin", (5, 100, 0), 1),
    ("bankroll_ruin", (5, 0, 0, 10), 1),
    ("bankroll_ruin", (-5, 0, 100, 19), 0),
    ("bankroll_ruin", (-5, 0, 100, 20), 1),
    ("bankroll_ruin", (-1e6, 100, 2000, 500), 1),
    ("bankroll_ruin", (-1e6, 1, 1e9, 999), 0),
    ("bankroll_ruin", (-1e9, 1, 1e9, 1), 0.5),
    ("bankroll_ruin", (5, 100, 2000, 1e-12), 0),
    ("bankroll_ruin", (5, 100, 2000, 1e-300), 0),
    ("bankroll_ruin", (5, 100, 2000, 1e30), math.exp(-2)),
    ("bankroll_ruin_unsure", (5, 100, 2000, 1e-20), 0.5),
    ("bankroll_ruin_unsure", (5, 100, 2000, 1e30), math.exp(-2)),
    ("bankroll_ruin_unsure", (-1e6, 100, 2000, 500), 1),
    ("bankroll_ruin_unsure", (5, 100, 1e15, 400), math.erfc(math.sqrt(0.5)) / 2),
    ("bankroll_ruin_unsure", (5, 0, 2000, 500), 0),
    ("bankroll_ruin_unsure", (0, 0, 2000, 500), 0.5),
    ("bankroll_ruin_unsure", (5, 100, 0, 500), 1),
    ("bankroll_needed", (5, 0), 0),
    ("bankroll_needed", (5, 100, 1), 0),
    ("bankroll_kelly", (5, 0), 0),
    ("bankroll_downswing", (5, 0, 1000, 1), 0),
    ("bankroll_downswing", (-5, 0, 1000, 5000), 1),
    ("bankroll_downswing", (-5, 1e-6, 1000, 5001), 0),
    ("bankroll_downswing", (-1e6, 100, 1000, 5000), 1),
    ("bankroll_downswing", (5, 100, 0, 1), 0),
    ("bankroll_downswing", (5, 100, 1000, 0), 1),
    ("bankroll_downswing", (5, 100, 1e30, 20_000), 1),
    ("bankroll_downswing", (5, 100, 1e-300, 2000), 0),
    ("bankroll_downswing", (1e100, 1e-60, 1e100, 1e-220), 1),
    ("bankroll_downswing", (1e100, 1e-60, 1e100, 1e-210), 0),
    ("winrate_loss_chance", (5, 0, 10), 0),
    ("winrate_loss_chance", (-5, 0, 10), 1),
    ("winrate_loss_chance", (0, 0, 10), 0.5),
    ("winrate_loss_chance", (5, 100, 1e-20), 0.5),
    ("winrate_margin", (0, 10), 0),
    ("winrate_sample", (0, 1), 0),
    ("session_stdev", ([10, 30], [1, 3]), 0),
    ("session_drawdown", ([10, 30],), 0),
]

REFUSED = [
    ("bankroll_ruin", (5, -100, 2000), "#NUM!", "stdev is -100"),
    ("bankroll_ruin", (5, 100, -1), "#NUM!", "bankroll is -1"),
    ("bankroll_ruin", (5, 100, 2000, 0), "#NUM!", "periods is 0"),
    ("bankroll_needed", (-1, 100), "#N/A", "winrate is -1"),
    ("bankroll_needed", (5, 100, 0), "#NUM!", "risk is 0"),
    ("bankroll_needed", (5, 100, 5), "#NUM!", "write 5%"),
    ("bankroll_kelly", (0, 100), "#N/A", "winrate is 0"),
    ("bankroll_kelly", (5, 100, 50), "#NUM!", "write 50%"),
    ("bankroll_ruin_unsure", (5, 100, 2000, 0), "#DIV/0!", "played is 0"),
    ("bankroll_ruin_bets", (85, 1, 10, 10), "#NUM!", "write 85%"),
    ("bankroll_ruin_bets", (0.5, 0, 10, 10), "#NUM!", "stake is 0"),
    ("bankroll_ruin_bets", (0.5, 1, 10, 2.5), "#NUM!", "bets is 2.5"),
    ("bankroll_ruin_bets", (0.5, 1, 10, 10**9 + 1), "#NUM!", "1,000,000,000"),
    ("bankroll_ruin_bets", (0.5, 1, list(range(1000)), 10**9), "#NUM!", "30 seconds"),
    ("bankroll_simulate", (5, 100, 1e9 + 1), "#NUM!", "1,000,000,000"),
    ("bankroll_simulate", (5, 100, 1000, 1001), "#NUM!", "paths is 1001"),
    ("bankroll_simulate", (5, 100, 1000, 20, -1), "#NUM!", "seed is -1"),
    ("winrate_loss_chance", (5, 100, 0), "#NUM!", "periods is 0"),
    ("winrate_margin", (100, 0), "#DIV/0!", "periods is 0"),
    ("winrate_margin", (100, 10, 1), "#NUM!", "confidence is 1"),
    ("winrate_margin", (1e50, 10, 1e-20), "#NUM!", "confidence is 1e-20"),
    ("winrate_sample", (100, 0), "#DIV/0!", "margin is 0"),
    ("session_winrate", ([1, 2], [1, 0]), "#NUM!", "session 2"),
    ("session_winrate", ([1, 2], [0, 0]), "#DIV/0!", "session 1"),
    ("session_winrate", ([1, 2], [1, -1]), "#NUM!", "lengths"),
    ("session_winrate", ([1, 2], [1, 2, 3]), "#VALUE!", "same number"),
    ("session_winrate", ([1, 2], [1, None]), "#VALUE!", "blank"),
    ("session_stdev", ([1, 2], [1, 0]), "#DIV/0!", "session 2"),
    ("pot_odds_text", (3e50, 4), "#NUM!", "at most 1,000,000,000,000 times to_call"),
    ("session_stdev", ([1], [1]), "#DIV/0!", "at least 2"),
]


@pytest.mark.parametrize(("name", "args", "limit"), LIMITS, ids=str)
def test_limiting_value(name, args, limit):
    assert getattr(xlpoker, name)(*args) == pytest.approx(limit, abs=1e-9)


def wild_calls(name):
    """Seeded calls with arguments of any size that a cell can hold, each with its true value."""
    chance, function = random.Random(name), find_function(name)
    for _ in range(250):
        args = []
        for parameter in function.parameters:
            size = chance.choice([1e-305, 1e-300, 1e-200, 1e-150, 1e-20, 1e-9, 0.1, 0.1, 1e9, 1e50, 1e99])
            number = float(f"{size * chance.uniform(1, 9):.14g}")
            args.append(chance.choice([each for each in (number, -number) if parameter.kind.allows(each)] or [0.3]))
        if args[0] > 0 or name not in ("bankroll_needed", "bankroll_kelly"):
            yield args, getattr(exact, name)(*map(Fraction, args))


def is_right(found, true, args):
    """A step that overflows may give #NUM!, but only where the result is vast or an argument absurdly small."""
    if found == "#NUM!":
        return true > 1e300 or min(map(abs, args)) < 1e-140
    return found == pytest.approx(true, rel=1e-5, abs=1e-12)


@pytest.mark.parametrize("name", EXACT)
def test_no_size_of_argument_gives_a_wrong_number(name):
    for args, true in wild_calls(name):
        found = answer(find_function(name), args)
        assert is_right(found, true, args), (args, found, true)
        assert found != "#NUM!" or "ruin" not in name


@pytest.mark.libreoffice
def test_the_plain_formulas_give_the_limiting_values_and_no_wrong_number(tmp_path):
    limits = [case for case in LIMITS if case[0] in EXACT]
    wild = [(name, *call) for name in EXACT for call in wild_calls(name)]
    workbook = openpyxl.Workbook()
    for row, (name, args, _) in enumerate(limits + wild, 1):
        cells = ",".join(f"{column}{row}" for column in "BCDE"[: len(args)])
        workbook.active.append([expand(f"={name.upper()}({cells})"), *args])
    workbook.save(tmp_path / "limits.xlsx")
    found = [cell.value for cell in recalculate(tmp_path / "limits.xlsx").active["A"]]
    for case, value in zip(limits, found, strict=False):
        assert value == pytest.approx(case[2], abs=1e-9), case
    for (name, args, true), value in zip(wild, found[len(limits) :], strict=True):
        assert is_right(value, true, args), (name, args, value, true)


@pytest.mark.parametrize("name", ["bankroll_ruin", "bankroll_ruin_unsure", "bankroll_downswing"])
def test_any_sizes_give_a_probability(name):
    for args in itertools.product(RATES, [0, *SIZES], SIZES, SIZES):
        assert 0 <= getattr(xlpoker, name)(*args) <= 1, args


def test_any_bets_give_a_probability():
    for args in itertools.product([0, 5e-324, 1e-9, 0.5, 1 - 1e-16, 1], SIZES, [0, *SIZES], [0, 1, 2, 1001]):
        assert 0 <= xlpoker.bankroll_ruin_bets(*args) <= 1, args


@pytest.mark.parametrize(("name", "args", "code", "words"), REFUSED, ids=lambda value: str(value)[:30])
def test_refusal(name, args, code, words):
    with pytest.raises(PokerError, match=words) as refusal:
        getattr(xlpoker, name)(*args)
    assert refusal.value.code == code
