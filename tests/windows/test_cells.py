"""Formulas go from the installed add-in's VBA, through xlwings' DLL and COM, to the installed Python."""

import pytest
from pyopenvba.interpreter import VBAErrorValue

from tests.excel.expectations import EXPECTATIONS, each
from tests.excel.rig import ERRORS, cells
from tests.windows.chain import Excel

pytestmark = pytest.mark.windows


@pytest.fixture(scope="module")
def excel(installed):
    with Excel(installed) as excel:
        yield excel


@each(EXPECTATIONS)
def test_reference_cases_and_examples(excel, expectation):
    excel.check(expectation)


def test_it_is_the_installed_copy_that_answers(excel, installed):
    assert excel.price() == 0.2
    assert excel.in_python("sys.modules['xlpoker'].__file__").startswith(installed.path(installed.home))
    assert excel.native.starts == 1


@pytest.mark.parametrize(("number", "code"), ERRORS.items())
def test_an_error_cell_crosses_com_as_an_error(excel, number, code):
    assert excel.call("POKER_EQUITY", 9, VBAErrorValue(number)) == [[code]]


def test_a_grid_keeps_its_rows_and_columns_and_its_errors(excel):
    sheet = excel.sheet(A1=[[100, 75, "x"]], A3=[25, -1], C3=True)
    grid = excel.call("POT_ODDS_PCT", cells(sheet, "A1:C1"), cells(sheet, "A3:A4"))
    assert (grid[0], grid[1][:2]) == ([0.2, 0.25, "#VALUE!"], ["#NUM!", "#NUM!"])
    assert excel.call("POT_ODDS_PCT", cells(sheet, "C3"), 25) == [["#VALUE!"]]


def test_text_in_any_alphabet_goes_and_comes_back(excel):
    assert excel.call("HAND_EQUITY", "A♥K♥", "Q♠Q♦") == excel.call("HAND_EQUITY", "AhKh", "QsQd")
    assert "покер" in excel.call("POKER_EXPLAIN", "POKER_EQUITY", "покер")[0][0]
