"""`xlpoker.udfs` under xlwings' own add-in: the VBA that Import Functions writes, and the calls that it makes."""

import json
import re

import pytest
from pyvbaanalysis import analyze_module

from tests.excel import rig
from tests.excel.dll_stand_in import OMITTED, error_integer
from tests.excel.expectations import ONE_OF_EACH_KIND, as_rows, each
from xlpoker.registry import all_functions

IMPORT = """
import io, json, types, xlpoker.udfs
from xlwings.udfs import generate_vba_wrapper
vba = io.StringIO()
generate_vba_wrapper("xlpoker.udfs", xlpoker.udfs, vba, types.SimpleNamespace(Name="book.xlsm"))
found = [value.__xlfunc__ for value in vars(xlpoker.udfs).values() if hasattr(value, "__xlfunc__")]
helps = {f["name"]: [f["category"], f["ret"]["doc"], *(arg["doc"] for arg in f["args"])] for f in found}
print(json.dumps([vba.getvalue(), helps]))
"""


@pytest.fixture(scope="module")
def call(excel):
    """Through the Python that the other tests have started, which serves any module."""
    excel.call("POT_SPR", 6, 2)
    native = excel.native

    def call(name, *args):
        result = native.proxy.Invoke("CallUDF", 0, 1, True, "xlpoker.udfs", name, args)
        rows = [[result]] if not isinstance(result, list) else result if isinstance(result[0], list) else [result]
        return [[cell.split()[0] if str(cell).startswith("#") else cell for cell in row] for row in rows], result

    return call


def as_sent(arg):
    if isinstance(arg, list | tuple):
        return tuple(tuple(cell if cell is None else as_sent(cell) for cell in row) for row in as_rows(arg))
    return OMITTED if arg is None else float(arg) if type(arg) is int else arg


@each(ONE_OF_EACH_KIND)
def test_reference_cases_and_examples(call, expectation):
    omitted = [OMITTED] * (len(expectation.function.parameters) - len(expectation.args))
    expectation.check(call(expectation.function.name, *map(as_sent, expectation.args), *omitted)[0])


def test_a_failure_is_its_code_and_its_sentence(call):
    assert call("POT_ODDS_PCT", -100.0, 25.0)[1] == "#NUM! pot is -100, but it must be a number of 0 or more."
    assert call("POKER_EQUITY", 9.0, error_integer(2042))[1].startswith("#N/A unknown holds the error #N/A")


@pytest.mark.slow
def test_import_functions_writes_sound_vba_with_help(launch):
    vba, helps = json.loads(rig.run_python(launch.python, IMPORT))
    source = f'Option Explicit\n#Const App = "Microsoft Excel"\n{vba}'
    assert sorted(re.findall(r"^Function (\w+)", vba, re.MULTILINE)) == sorted(f.name for f in all_functions())
    assert analyze_module(source) == []
    assert analyze_module(re.search("(?s)Function ODDS_TO_PCT.*?End Function", vba)[0].replace("to_", "to")), (
        "the analysis should notice a keyword"
    )
    for function in all_functions():
        category, summary, *arguments = helps[function.name]
        assert (category, summary) == (f"Poker: {function.category.value}", function.summary)
        assert all(text.startswith(p.help) for text, p in zip(arguments, function.parameters, strict=True))
