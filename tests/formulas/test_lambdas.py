"""The LAMBDA names of lambda-library.xlsx, calculated by ironcalc and held equal to Python."""

import re

import openpyxl
import pytest

from tests.support.random_calls import PLAIN_FUNCTIONS, answer, close_to, random_calls, write_call
from tests.support.reference import CASES, assert_matches
from xlpoker.formulas.lambdas import definition, stored_definition
from xlpoker.formulas.text import call_text
from xlpoker.registry import find_function
from xlpoker.registry.boundary import call_from_cell
from xlpoker.registry.examples import examples_of
from xlpoker.templates import workbook_path
from xlpoker.templates.kit import package
from xlpoker.templates.kit.calculator import Calculator, ErrorValue

each_function = pytest.mark.parametrize("function", PLAIN_FUNCTIONS, ids=lambda function: function.name)


@pytest.fixture(scope="module")
def names():
    return openpyxl.load_workbook(workbook_path("lambda-library")).defined_names


@pytest.fixture
def sheet(names):
    workbook = openpyxl.Workbook()
    for function in PLAIN_FUNCTIONS:
        workbook.defined_names[function.name] = names[function.name]
    return workbook.active


def calculate(sheet, formulas):
    for row, formula in enumerate(formulas, 1):
        sheet.cell(row, 1, f"={formula}")
    calculator = Calculator(package.zipped(package.parts_of(sheet.parent)))
    values = [calculator.value(sheet.title, f"A{row}") for row in range(1, len(formulas) + 1)]
    return [value.code if isinstance(value, ErrorValue) else value for value in values]


def test_reference_values(sheet):
    cases = [case for case in CASES if find_function(case["function"]).formula]
    results = calculate(sheet, [call_text(case["function"], case["args"]) for case in cases])
    assert len(cases) > 80
    for case, result in zip(cases, results, strict=True):
        # ironcalc's normal distribution is good to about ten digits.
        assert_matches({**case, "tolerance": max(case.get("tolerance", 0), 1e-9)}, result)


@pytest.mark.slow
@each_function
@pytest.mark.parametrize("bad", [False, True], ids=["good", "bad"])
def test_random_calls_agree_with_python_and_need_no_other_name(names, function, bad):
    sheet = openpyxl.Workbook().active
    sheet.parent.defined_names[function.name] = names[function.name]
    calls = random_calls(function, 150 if bad else 60, bad=bad)
    results = calculate(sheet, [write_call(sheet, row, function, args) for row, args in enumerate(calls, 1)])
    for args, result in zip(calls, results, strict=True):
        assert result == close_to(answer(function, args), 1e-8), args


def test_a_row_against_a_column_gives_a_grid_with_errors_per_cell(sheet):
    args = [[[4], [9], [99], ["x"]], [[1, 2, 3]]]
    call = call_text("POKER_EQUITY", args)
    results = calculate(sheet, [f"INDEX({call},{row},{column})" for row in (1, 2, 3, 4) for column in (1, 2, 3)])
    expected = [
        getattr(cell, "code", cell) for row in call_from_cell(find_function("POKER_EQUITY"), args) for cell in row
    ]
    assert results == pytest.approx(expected)
    assert {"#NUM!", "#VALUE!"} < set(results)


def test_a_blank_cell_takes_the_default_and_a_zero_does_not(sheet):
    sheet["D1"] = 0
    results = calculate(sheet, ["POT_RAKE(200,0.05,C1)", "POT_RAKE(200,0.05,D1)", "POT_RAKE(C1,0.05)"])
    assert results == [10, 0, "#VALUE!"]


def test_a_number_is_judged_by_the_15_digits_that_its_cell_shows(sheet):
    formulas = ["OUTS_HIT(1,0.07*100,1)", "OUTS_HIT(1,0.29*100,1)", "POT_MAX_CALL(1+2^-52,100)", "OUTS_HIT(1,7+1E-12)"]
    assert calculate(sheet, formulas) == [pytest.approx(7 / 47), pytest.approx(29 / 47), "#DIV/0!", "#NUM!"]


def test_blocks_may_lie_either_way_round_but_not_both(sheet):
    formulas = ["EV_OUTCOMES({4,-2},{0.5;0.5})", "EV_OUTCOMES({1,2;3,4},{0.25,0.25;0.25,0.25})", "EV_OUTCOMES(7,1)"]
    assert calculate(sheet, formulas) == [1, "#VALUE!", 7]


def test_arrays_that_do_not_fit_are_refused(sheet):
    assert calculate(sheet, ["SUM(POT_SPR({1,2,3},{1,2}))"]) == ["#VALUE!"]


@each_function
def test_name_has_help_and_fits_excel(names, function):
    assert names[function.name].comment == function.summary
    assert len(stored_definition(function)) < 8192
    assert len(definition(function)) < 2084, "too long for Name Manager's box"
    assert not re.search(r"(?<!\.)\b(LAMBDA|LET|MAP|SEQUENCE|FILTER|TOCOL|ISOMITTED)\(", stored_definition(function))


def test_the_library_stores_each_examples_answer():
    rows = (
        openpyxl.load_workbook(workbook_path("lambda-library"), data_only=True)
        .worksheets[0]
        .iter_rows(values_only=True)
    )
    stored = {row[0].split("\n")[0]: row[3] for row in rows if row[0]}
    for function in PLAIN_FUNCTIONS:
        assert stored[function.name] == close_to(answer(function, examples_of(function)[0].args), 1e-8)
