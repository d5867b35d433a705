"""The files for Lite, in the Python that Lite runs: Pyodide, here under Node and without numpy."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.excel.expectations import EXPECTATIONS, as_rows, each
from tests.support.programs import missing, require
from xlpoker.hosts.blank_or_zero import is_zero
from xlpoker.hosts.lite import build_files
from xlpoker.registry import all_functions, find_function

pytestmark = pytest.mark.lite

HERE = Path(__file__).parent


def error(code):
    return {"type": "Error", "basicValue": code}


SHAPES = {
    "a row against a column": (["POT_ODDS_AGAINST", [[100, 50]], [25, "0"]], [[4, 2], ["#DIV/0!", "#DIV/0!"]]),
    "a column stays a column": (
        ["POT_ODDS_PCT", 100, [25, -1, None, "x"]],
        [[0.2], ["#NUM!"], ["#VALUE!"], ["#VALUE!"]],
    ),
    "a row stays a row": (["POT_ODDS_PCT", 100, [[25, 100]]], [[0.2, 0.5]]),
    "blanks take defaults": (["POT_ODDS_PCT", 100, 25, [None, "", 25]], [[0.2], [0.2], [0.25]]),
    "paired blocks skip blank rows": (["EV_OUTCOMES", [100, None, -20], [0.25, None, 0.75]], [[10]]),
    "an error is not a blank": (["POT_ODDS_PCT", 100, 25, error("#N/A")], [["#N/A"]]),
    "errors pass through by the cell": (["POT_ODDS_PCT", 100, [25, error("#REF!")]], [[0.2], ["#REF!"]]),
    "a newer error stays an error": (["POT_ODDS_PCT", 100, 25, error("#SPILL!")], [["#VALUE!"]]),
    "a 0 that may be an empty cell is refused": (["POT_RAKE", 100, 0.05, [0, "0", 2]], [["#VALUE!"], [0], [2]]),
    "also where a number is required": (["EV_CALL", [0, "0", 0.5], 100, 25], [["#VALUE!"], [-25], [37.5]]),
    "in each argument": (["EV_CALL", [0, 0.5, 0.5], 100, [25, 0, 25]], [["#VALUE!"], ["#VALUE!"], [37.5]]),
    "where a word goes, it is a blank": (["POT_ODDS_TEXT", 100, 25, 0], [["1:5.0"]]),
    "but not where a blank gives the same": (["POT_RAKE", 100, "0", 0], [[0]]),
    "a gap in a block could pass for a result": (["SESSION_WINRATE", [0, 30], [1, 2]], [["#VALUE!"]]),
    "in a block too": (["ICM_EQUITY", [60, 40, 10], [50, 0, 20]], [["#VALUE!"]]),
    "explain sees an error": (
        ["POKER_EXPLAIN", "OUTS_RULE", error("#CALC!")],
        [["outs holds the error #CALC!; mend that cell first."]],
    ),
}


def as_excel_sends(name, *args):
    omitted = [None] * (len(find_function(name).parameters) - len(args))
    return [name, [None if arg is None else as_rows(arg) for arg in args] + omitted]


def with_sure_zeros(args):
    """As the refusal of a doubtful 0 advises."""
    return [with_sure_zeros(arg) if isinstance(arg, list | tuple) else "0" if is_zero(arg) else arg for arg in args]


def shown(rows):
    assert not any(str(cell).startswith("#") for row in rows for cell in row), "an error came back as text"
    return [[cell["basicValue"] if isinstance(cell, dict) else cell for cell in row] for row in rows]


@pytest.fixture(scope="module")
def personal(tmp_path_factory):
    out = tmp_path_factory.mktemp("lite")
    for name, content in build_files().items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    assert [entry.name for entry in out.iterdir()] == ["personal"]
    return out / "personal"


@pytest.fixture(scope="module")
def lite(personal):
    node = require("node")
    if not (HERE / "node_modules" / "pyodide").is_dir():
        missing("Pyodide (`npm ci --prefix tests/lite`)")
    calls = {label: call for label, (call, _) in SHAPES.items()}
    for i, expectation in enumerate(EXPECTATIONS):
        calls[i] = [expectation.function.name, *with_sure_zeros(expectation.args)]
        calls["why", i] = calls[i] if calls[i][0] == "POKER_EXPLAIN" else ["POKER_EXPLAIN", *calls[i]]
    done = subprocess.run(
        [node, HERE / "run_in_pyodide.mjs", personal, Path(find_spec("xlwings").origin).parent],
        input=json.dumps([as_excel_sends(*call) for call in calls.values()]),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )
    assert done.returncode == 0, done.stderr[-3000:]
    report = json.loads(done.stdout)
    return report | {"results": dict(zip(calls, map(shown, report["results"]), strict=True))}


def test_it_needs_nothing_but_numpy(lite):
    assert lite["platform"] == "emscripten"
    assert lite["needs"] == ["numpy"]


def test_every_function_is_registered_with_its_help(lite):
    assert list(lite["functions"]) == [function.name for function in all_functions()]
    for function in all_functions():
        summary, arguments = lite["functions"][function.name]
        assert summary == function.summary
        for i, (parameter, (name, required, text)) in enumerate(zip(function.parameters, arguments, strict=True)):
            assert (name, required) == (parameter.name, i < function.leading_required)
            assert text.startswith(parameter.help)


@each(EXPECTATIONS)
def test_reference_cases_and_examples(lite, expectation):
    i = EXPECTATIONS.index(expectation)
    [[reason]] = lite["results"]["why", i]
    if "No module named 'numpy'" in reason or "'numpy' is included in the Pyodide" in reason:
        assert expectation.function.formula is None, "a function with a plain formula must not need numpy"
        assert lite["results"][i] == [["#VALUE!"]]
    else:
        expectation.check(lite["results"][i])


@pytest.mark.parametrize("label", SHAPES)
def test_arrays_blanks_and_errors(lite, label):
    assert lite["results"][label] == SHAPES[label][1]


WITH_NUMPY = """
import json, sys, types
sys.path.insert(0, sys.argv[1])
sys.modules["xlwings"] = types.SimpleNamespace(arg=lambda *_, **__: id, func=lambda: id)
import numpy, xlpoker_functions, xlpoker
assert xlpoker.__file__.startswith(sys.argv[1])
results = [getattr(xlpoker_functions, name)(*args) for name, args in json.load(sys.stdin)]
print(json.dumps([numpy.iinfo(numpy.intp).bits, results]))
"""


def test_the_numpy_functions_run_from_the_folder(personal):
    """npm's Pyodide has no numpy. XLPOKER_PYTHON32 names a Python with a 32-bit one, as Pyodide's is."""
    python32 = os.environ.get("XLPOKER_PYTHON32")
    expectations = [e for e in EXPECTATIONS if e.function.formula is None]
    calls = json.dumps([as_excel_sends(e.function.name, *with_sure_zeros(e.args)) for e in expectations])
    command = [python32 or sys.executable, "-P", "-B", "-c", WITH_NUMPY, personal]
    bits, results = json.loads(subprocess.check_output(command, input=calls, text=True))
    assert bits == 32 or not python32
    for expectation, rows in zip(expectations, results, strict=True):
        expectation.check(rows)


def test_the_folder_holds_only_source_data_and_the_licence(personal):
    assert (personal / "xlpoker" / "LICENSE").read_text(encoding="utf-8").startswith("MIT")
    assert not {file.suffix for file in personal.rglob("*")} & {".pyc", ".so", ".pyd", ".dll"}
