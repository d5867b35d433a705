"""The add-in that xlpoker 0.1.0 installed still works when the package is upgraded under it."""

import pytest

from tests.excel.expectations import EXPECTATIONS
from tests.support.release import released_addin
from tests.windows.chain import Excel

pytestmark = pytest.mark.windows


def test_each_of_its_functions_answers(installed, tmp_path):
    python, addin = installed.home / "python", tmp_path / "xlpoker.xlam"
    addin.write_bytes(released_addin(installed.path(python), installed.path(python / "Lib/site-packages")))
    with Excel(installed, addin) as excel:
        procedures = excel.app.interpreter.module("XlpokerFunctions").procedures
        checked = set()
        for expectation in EXPECTATIONS:
            name = expectation.function.name.lower()
            if name in procedures and name not in checked and len(expectation.args) <= len(procedures[name][0].params):
                excel.check(expectation)
                checked.add(name)
        assert len(checked) == 63
        assert excel.call("POT_ODDS_PCT", -1, 25) == [["#NUM!"]]
