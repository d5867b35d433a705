"""The plain formulas of the portable edition, calculated by LibreOffice and held equal to Python."""

import openpyxl
import pytest

from tests.support.office import recalculate
from tests.support.random_calls import PLAIN_FUNCTIONS, answer, close_to, random_calls, write_call
from xlpoker.formulas.plain import expand
from xlpoker.formulas.syntax import parse, write
from xlpoker.formulas.text import call_text, with_file_prefixes

CALLS = 30


@pytest.fixture(scope="module")
def recalculated(tmp_path_factory):
    workbook = openpyxl.Workbook()
    for function in PLAIN_FUNCTIONS:
        sheet = workbook.create_sheet(function.name)
        for row, args in enumerate(random_calls(function, CALLS, bad=False), 1):
            by_reference = write_call(sheet, row, function, args)
            by_value = by_reference if function.paired else call_text(function.name, args)
            for column, call in enumerate([by_reference, by_value], 1):
                sheet.cell(row, column, with_file_prefixes(expand(f"={call}")))
    path = tmp_path_factory.mktemp("plain") / "plain.xlsx"
    workbook.save(path)
    return recalculate(path)


@pytest.mark.libreoffice
@pytest.mark.parametrize("function", PLAIN_FUNCTIONS, ids=lambda function: function.name)
def test_random_calls_agree_with_python(recalculated, function):
    rows = recalculated[function.name].iter_rows(max_col=2, values_only=True)
    for args, results in zip(random_calls(function, CALLS, bad=False), rows, strict=True):
        assert results == (close_to(answer(function, args)),) * 2, args


@pytest.mark.parametrize(
    ("formula", "expanded"),
    [
        ("=POKER_EQUITY(B2,1,3)", "=1-MAX(0,47-B2)/47"),
        ("=POT_ODDS_PCT(A1,B1)", "=B1/(A1+B1)"),
        ("=2*POT_SPR(A1+1,'My sheet'!B1)", "=2*((A1+1)/'My sheet'!B1)"),
        ("=ODDS_AGAINST(POT_SPR(A1,B1))", "=(1-(A1/B1))/(A1/B1)"),
        ("=POT_RAKE(A1,B1)", "=A1*B1"),
        ("=POT_RAKE(A1,B1,C1)", '=IF(C1="",A1*B1,MIN(A1*B1,C1))'),
        ('=IF(A1,"POT_SPR(1,2)",POT_SPR(MAX(A1,B1),2))', '=IF(A1,"POT_SPR(1,2)",(MAX(A1,B1))/2)'),
        ("=MY.POT_SPR(1,2)+HAND_RANK(A1)", "=MY.POT_SPR(1,2)+HAND_RANK(A1)"),
    ],
)
def test_expansions_are_short_and_touch_nothing_else(formula, expanded):
    assert expand(formula) == expanded


@pytest.mark.parametrize("formula", ["=POT_SPR(1)", "=POT_SPR(1,2,3)", "=POT_SPR(1,2"])
def test_a_wrong_call_in_a_template_fails_the_build(formula):
    with pytest.raises(ValueError, match="POT_SPR"):
        expand(formula)


@pytest.mark.parametrize("formula", ["a-(b-c)", "a/(b*c)", "-(a^2)", "(-a)^2", "a^(b^c)", "(a>b)*{1,2;3,4}", 'a&"(,"'])
def test_brackets_that_matter_survive(formula):
    assert write(parse(formula)) == formula
