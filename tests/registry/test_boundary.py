import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlpoker
from xlpoker import PokerError
from xlpoker.registry import CellError, all_functions, boundary, find_function
from xlpoker.registry.boundary import call_from_cell


def cells(name, *args):
    rows = call_from_cell(find_function(name), args)
    return [[cell.code if isinstance(cell, PokerError) else cell for cell in row] for row in rows]


@pytest.mark.parametrize(
    "pot", [100, 100.0, "100", " 100 ", "1e2", "10000%", Decimal("100.00"), Fraction(100), np.int32(100), np.array(100)]
)
def test_every_spelling_of_a_number(pot):
    assert xlpoker.pot_odds_pct(pot, 25) == 0.2


@pytest.mark.parametrize("pot", [True, np.True_, "", " ", None, "1,000", "1_0", "nan", "inf", "$5", "١٠", 1j, b"1", {}])
def test_what_is_not_a_number(pot):
    assert cells("POT_ODDS_PCT", pot, 25) == [["#VALUE!"]]


@pytest.mark.parametrize("pot", [float("nan"), float("inf"), 10**400, "1e999", Decimal("sNaN"), 1e308, -1])
def test_numbers_out_of_range(pot):
    assert cells("POT_ODDS_PCT", pot, 25) == [["#NUM!"]]


def test_a_number_is_judged_by_the_15_digits_that_its_cell_shows():
    assert xlpoker.outs_hit(1, 0.07 * 100, 1) == 7 / 47
    assert xlpoker.outs_hit(1, 0.29 * 100, 1) == 29 / 47
    assert xlpoker.ev_call(1.0000000000000002, 100, 25) == 100
    assert cells("OUTS_HIT", 1, 7.00000000000001) == cells("EV_CALL", 1.00000000000001, 100, 25) == [["#NUM!"]]


def test_flags_may_be_numpy_values():
    assert xlpoker.pot_side([5, 5], [np.True_, np.int64(0)])[1] == [10, "2"]
    with pytest.raises(PokerError, match="TRUE or FALSE"):
        xlpoker.pot_side([5, 5], [0, np.array([1, 0])])


def test_a_percentage_typed_as_a_whole_number_gets_advice():
    with pytest.raises(PokerError, match=r"equity is 35, .* write 35% or 0\.35") as caught:
        xlpoker.ev_call(35, 100, 25)
    assert caught.value.code == "#NUM!"


@pytest.mark.parametrize("blank", [None, "", "  ", [[None]]])
def test_a_blank_optional_argument_takes_its_default(blank):
    assert cells("POKER_EQUITY", 9, blank, blank) == cells("POKER_EQUITY", 9, 2, 3)


def test_an_error_passes_through_ahead_of_a_refusal():
    assert cells("EV_CALL", "x", CellError("#REF!"), CellError("#N/A")) == [["#REF!"]]
    assert cells("EV_OUTCOMES", [1, "x"], [CellError("#NAME?"), 1]) == [["#NAME?"]]


def test_a_row_against_a_column_gives_a_grid_with_errors_per_cell():
    assert cells("POT_SPR", [[10], ["x"], [CellError("#REF!")]], [[5, 0]]) == [
        [2, "#DIV/0!"],
        ["#VALUE!", "#VALUE!"],
        ["#REF!", "#REF!"],
    ]


def test_a_block_stays_whole_while_another_argument_lifts():
    assert cells("EV_STDEV", [[1], [-1]], [[0.5, 0.5]], [[4, 9]]) == [[2, 3]]


def test_arrays_that_do_not_fit_are_refused():
    assert cells("POT_SPR", [[1, 2, 3]], [[1, 2]]) == [["#VALUE!"]]
    assert cells("POT_SPR", [[1, 2], [3]], 1) == [["#VALUE!"]]
    assert cells("OUTS_TABLE", [[1, 2]]) == [["#VALUE!"]]


def test_python_keeps_the_shape_that_it_was_given_and_raises_the_first_failure():
    assert xlpoker.pot_spr([10, 20], 5) == [2, 4]
    assert xlpoker.pot_spr([10], 5) == [2]
    assert xlpoker.pot_spr(np.array([[10], [20]]), (5, 10)) == [[2, 1], [4, 2]]
    with pytest.raises(PokerError, match="pot is 0"):
        xlpoker.pot_spr(10, [5, 0])


def test_python_takes_keywords():
    assert xlpoker.poker_equity(9, known=4) == 9 / 46
    with pytest.raises(TypeError, match="outs"):
        xlpoker.poker_equity(9, outs=4)


def test_too_many_cells_are_refused():
    with pytest.raises(PokerError, match="4,000,000 cells"):
        xlpoker.pot_spr([[1]] * 2000, [1] * 2000)


def test_long_work_is_refused_before_it_starts():
    started = []
    slow = find_function("POT_SPR")._replace(compute=lambda *args: started.append(args), seconds=lambda *_: 1.0)
    ((error,),) = call_from_cell(slow, [[1] * 31, 1])
    assert (error.code, started) == ("#NUM!", [])


def test_a_huge_array_is_refused_from_a_sample_of_its_cells():
    estimated = []
    slow = find_function("POT_SPR")._replace(seconds=lambda *args: estimated.append(args) or 31 / 250_000)
    ((error,),) = call_from_cell(slow, [[[1]] * 500, [1] * 500])
    assert error.code == "#NUM!"
    assert len(estimated) <= 20_000


def test_work_that_outlasts_its_estimate_is_given_up(monkeypatch):
    monkeypatch.setattr(boundary, "GIVE_UP_SECONDS", -1)
    ((error,),) = call_from_cell(find_function("POT_SPR")._replace(seconds=lambda *_: 0.0), [[1, 2], 1])
    assert "more than 30 seconds" in str(error)


def test_a_bug_or_an_overflow_becomes_an_error_value():
    ((error,),) = call_from_cell(find_function("POT_SPR")._replace(compute=lambda *_: [][0]), [1, 1])
    assert (error.code, "IndexError" in str(error)) == ("#VALUE!", True)
    assert cells("POT_SPR", 1e100, 1e-300) == [["#NUM!"]]


def test_paired_blocks_skip_only_rows_that_are_blank_in_both():
    assert xlpoker.ev_outcomes([4, None, -2], [0.5, "", 0.5]) == 1
    with pytest.raises(PokerError, match=r"values \(cell 2\) is blank"):
        xlpoker.ev_outcomes([4, None, -2], [0.5, 0, 0.5])
    with pytest.raises(PokerError, match="probabilities has 1 cell and values has 2"):
        xlpoker.ev_outcomes([4, -2], 0.5)
    with pytest.raises(PokerError, match="one row or one column"):
        xlpoker.ev_outcomes([[1, 2], [3, 4]], [0.25] * 4)


@pytest.mark.parametrize(
    ("args", "sentence"),
    [
        (("poker_equity", 9, 2, 3), "OK"),
        (("POKER_EQUITY", 9, 2, 4), "unknown is 2 and known is 4"),
        (("POKER_EQUITY",), "outs is blank"),
        (("POKER_EQUITY", [[9], [99]]), "Row 2, column 1: outs is 99"),
        (("POT_SPR", 1, 2, 3), "at most 2 arguments"),
        (("POT_SPR", 1, CellError("#N/A")), "pot holds the error #N/A"),
        (("POKER_EQIUTY", 9), "Did you mean POKER_EQUITY?"),
    ],
)
def test_explain(args, sentence):
    assert sentence in xlpoker.poker_explain(*args)


any_cell = st.one_of(
    st.none(), st.booleans(), st.floats(), st.integers(-2, 12), st.floats(0, 1), st.text(max_size=6), st.just("AA")
)
any_argument = st.one_of(any_cell, any_cell, st.lists(any_cell, max_size=3))


@pytest.mark.slow
@pytest.mark.parametrize("function", all_functions(), ids=lambda function: function.name)
@settings(max_examples=12)
@given(data=st.data())
def test_any_input_gives_plain_cells_or_an_explained_error(function, data):
    args = data.draw(st.lists(any_argument, max_size=len(function.parameters)))
    for row in call_from_cell(function, args):
        for cell in row:
            assert type(cell) in (float, int, str, PokerError)
            assert "unexpectedly" not in str(cell)


def test_the_plain_functions_need_only_the_standard_library():
    code = """
import sys
before = set(sys.modules)
import xlpoker
from xlpoker.registry import all_functions
from xlpoker.registry.examples import examples_of
for function in all_functions():
    if function.formula:
        getattr(xlpoker, function.name.lower())(*examples_of(function)[0].args)
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["xlpoker"]
