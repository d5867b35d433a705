"""Calls go from the built VBA, through xlwings' server and converters in another process, and back."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyopenvba.apps.excel import Range
from pyopenvba.interpreter import EMPTY, VBAArray, VBAErrorValue

from tests.excel.dll_stand_in import to_vba
from tests.excel.expectations import EXPECTATIONS, ONE_OF_EACH_KIND, each
from tests.excel.rig import ERRORS, cells, give_member
from xlpoker.registry import all_functions

FLUSH_DRAW = float(1 - Fraction(38 * 37, 47 * 46))


@pytest.mark.slow
@each(ONE_OF_EACH_KIND)
def test_reference_cases_and_examples(excel, expectation):
    sheet = excel.sheet()
    blocks = [
        None if arg is None and not parameter.required else excel.fill(sheet, f"{chr(65 + i)}A1", arg)
        for i, (arg, parameter) in enumerate(zip(expectation.args, expectation.function.parameters, strict=False))
    ]
    expectation.check(excel.call(expectation.function.name, *blocks))


@pytest.mark.parametrize("function", all_functions(), ids=lambda function: function.name)
def test_an_error_in_an_argument_passes_through(excel, function):
    example = next(e for e in EXPECTATIONS if e.function is function and "example" in e.label)
    sheet = excel.sheet()
    others = [excel.fill(sheet, f"{chr(65 + i)}A1", arg) for i, arg in enumerate(example.args[1:])]
    assert excel.call(function.name, VBAErrorValue(2000), *others) == [["#NULL!"]]


@pytest.mark.parametrize(("number", "code"), ERRORS.items())
def test_an_error_cell_is_not_taken_for_a_blank(excel, number, code):
    assert excel.call("POKER_EQUITY", 9, VBAErrorValue(number)) == [[code]]


def test_an_error_that_a_later_excel_adds_is_still_an_error(excel):
    assert excel.call("POKER_EQUITY", 9, VBAErrorValue(2099)) == [["#VALUE!"]]


def test_omitted_and_blank_optional_arguments_take_their_defaults(excel):
    blank = cells(excel.sheet(), "A1")
    assert excel.call("POKER_EQUITY", 9) == excel.call("POKER_EQUITY", 9, None, blank, "") == [[FLUSH_DRAW]]
    assert excel.call("POKER_EQUITY", blank) == [["#VALUE!"]]


@pytest.mark.parametrize("board", ["A1", "A1:A5", "A:A"])
def test_nothing_is_asked_of_python_while_excel_has_yet_to_calculate_an_argument(excel, monkeypatch, board):
    def uncalculated(block):
        count = int(block.vba_get("Count"))
        return EMPTY if count == 1 else VBAArray([(1, count), (1, 1)], items=[EMPTY] * count)

    sheet = excel.sheet()
    cells(sheet, "A1").vba_set("Formula", '="2c7d9hKs"')
    asked = len(excel.native.calls)
    with monkeypatch.context() as pending:
        give_member(pending, Range, "Value2", uncalculated)
        assert excel.call("HAND_EQUITY", "QsQd", "AhAc", cells(sheet, board)) == [["#N/A"]]
    assert len(excel.native.calls) == asked
    assert excel.call("HAND_EQUITY", "QsQd", "AhAc", cells(sheet, board)) == [[pytest.approx(2 / 44)]]


def test_errors_stand_inside_a_row_a_column_and_a_grid(excel):
    sheet = excel.sheet(A1=[25, -1, "x", VBAErrorValue(2042)], C1=[[100, 75]], C3=[[25, -1]])
    assert excel.call("POT_ODDS_PCT", 100, cells(sheet, "C3:D3")) == [[0.2, "#NUM!"]]
    assert excel.call("POT_ODDS_PCT", 100, cells(sheet, "A1:A4")) == [[0.2], ["#NUM!"], ["#VALUE!"], ["#N/A"]]
    assert excel.call("POT_ODDS_PCT", cells(sheet, "C1:D1"), cells(sheet, "A1:A2")) == [[0.2, 0.25], ["#NUM!"] * 2]


def test_array_constants_keep_their_direction(excel):
    assert excel.call("POT_ODDS_AGAINST", to_vba([100, 50]), to_vba([[25], [0]])) == [[4, 2], ["#DIV/0!"] * 2]


def test_an_array_of_text_is_given_as_strings_which_may_be_long(excel):
    pots, calls = to_vba([100, 50, 25]), to_vba([[25], [5]])
    assert excel.call("POT_ODDS_TEXT", pots, calls) == [["1:5.0", "1:3.0", "1:2.0"], ["1:21.0", "1:11.0", "1:6.0"]]
    assert excel.call("POT_ODDS_TEXT", pots, 25) == [["1:5.0", "1:3.0", "1:2.0"]]
    assert excel.call("POT_ODDS_TEXT", to_vba([100, "x"]), 25) == [["1:5.0", "#VALUE!"]]
    assert excel.run("POT_ODDS_TEXT", pots, calls).element_type == "String"


def test_a_currency_cell_keeps_all_its_digits_and_a_boolean_is_no_number(excel):
    sheet = excel.sheet(A1=0.123456789, A2=True)
    cells(sheet, "A1").vba_set("NumberFormat", "$#,##0.00")
    assert excel.call("POT_ODDS_AGAINST", cells(sheet, "A1:A2"), 1) == [[0.123456789], ["#VALUE!"]]


def test_text_that_looks_like_an_error_stays_text(excel):
    assert excel.call("POKER_EQUITY", "#N/A") == [["#VALUE!"]]


def test_explain_sees_blanks_errors_and_blocks(excel):
    sheet = excel.sheet(A1=[9, VBAErrorValue(2042)])
    assert excel.call("POKER_EXPLAIN", "POKER_EQUITY", 9, None, 4) == [["OK"]]
    [[sentence]] = excel.call("POKER_EXPLAIN", "POKER_EQUITY", cells(sheet, "A1:A2"))
    assert sentence.startswith("Row 2, column 1: outs holds the error #N/A")


@pytest.mark.parametrize(
    ("address", "code", "reason"),
    [("A1:A2,C1:C2", "#VALUE!", "several separate ranges"), ("A1:Z900000", "#NUM!", "more than 1,048,576 cells")],
)
def test_a_reference_that_cannot_be_read_whole_is_refused(excel, address, code, reason):
    block = cells(excel.sheet(A1=[1, 2], C1=[3, 4]), address)
    assert excel.call("POKER_EQUITY", block) == [[code]]
    assert reason in excel.call("POKER_EXPLAIN", "POKER_EQUITY", block)[0][0]


def test_a_function_that_this_python_lacks_is_an_error(excel):
    assert excel.call("CallPython", "POKER_OF_THE_FUTURE", to_vba([1])) == [["#VALUE!"]]


def sent_sizes(excel, *args):
    request = excel.run("RequestFor", "ANY", to_vba(list(args)))
    blocks = [request.get([i + 1]) for i in range(len(args))]
    return [tuple(upper - lower + 1 for lower, upper in block.bounds) for block in blocks]


def test_whole_columns_on_different_sheets_stay_paired(excel):
    short, long = excel.sheet(A3=[0.25, 0.75]), excel.sheet(B3=[100, -20], F9="a note")
    assert excel.call("EV_OUTCOMES", cells(long, "B:B"), cells(short, "A:A")) == [[10]]
    assert sent_sizes(excel, cells(short, "A:A"), cells(long, "B:B")) == [(9, 1), (9, 1)]


def test_a_lifted_whole_column_starts_at_its_first_row(excel):
    column = cells(excel.sheet(A3=[25, 100]), "A:A")
    assert excel.call("POT_ODDS_PCT", 100, column) == [["#VALUE!"], ["#VALUE!"], [0.2], [0.5]]


def test_a_whole_row_lifts_against_a_whole_column(excel):
    pots, calls = cells(excel.sheet(A1=[[100, 50]]), "1:1"), cells(excel.sheet(A1=[25, 10]), "A:A")
    assert excel.call("POT_ODDS_AGAINST", pots, calls) == [[4, 2], [10, 5]]


@pytest.mark.parametrize("other", ["B2:B4", "B2:B5", "B2:B1048576"])
def test_trimming_never_pairs_blocks_of_different_sizes(excel, other):
    sheet = excel.sheet(A1=[0.25, 0.75], B2=[100, -20])
    args = cells(sheet, other), cells(sheet, "A:A")
    assert excel.call("EV_OUTCOMES", *args) == [["#VALUE!"]]
    assert "must have the same number" in excel.call("POKER_EXPLAIN", "EV_OUTCOMES", *args)[0][0]


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(1, 9), st.integers(1, 12)), min_size=1, max_size=3), st.integers(2, 15))
def test_trimming_keeps_every_filled_cell_and_every_difference_in_size(excel, columns, bounded):
    blocks = [cells(excel.sheet(**{f"A{last}": 1}), f"A{top}:A1048576") for top, last in columns]
    *heights, constant = (height for height, _ in sent_sizes(excel, *blocks, to_vba([[1]] * bounded)))
    ends = {top + height - 1 for (top, _), height in zip(columns, heights, strict=True)}
    assert len(ends) == 1
    assert max(last for _, last in columns) <= ends.pop() < 30
    assert min(heights) > constant == bounded
