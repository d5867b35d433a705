"""Starting Python, losing it, and keeping workbooks out of it."""

import datetime
import subprocess

import pytest

from tests.excel import rig
from xlpoker import __version__
from xlpoker.hosts.excel.sources import vba_modules
from xlpoker.refusal import RefusalError

PROBLEM = ("xlpoker\\Excel", "Problem")


def price(excel):
    return excel.call("POT_ODDS_PCT", 100, 25)[0][0]


@pytest.mark.slow
def test_one_process_serves_every_call_and_a_dead_one_is_replaced(new_excel):
    assert [price(new_excel), price(new_excel), new_excel.native.starts] == [0.2, 0.2, 1]
    new_excel.native.stop()
    assert [price(new_excel), new_excel.native.starts] == [0.2, 2]
    assert new_excel.native.settings[PROBLEM] == ""


@pytest.mark.slow
def test_an_error_in_python_costs_no_restart_and_a_command_is_never_repeated(new_excel):
    new_excel.app.add_module(
        'Function Ask(name): Dim answer: Ask = AskPython(SERVER_MODULE, name, Array("POT_SPR", 6, 2), answer)\n'
        "If Ask Then Ask = answer Else Ask = PythonProblem()\nEnd Function",
        name="Caller",
    )
    assert "has no attribute 'no_such_function'" in new_excel.run("Ask", "no_such_function")
    assert [new_excel.run("Ask", "call"), new_excel.native.starts, len(new_excel.native.calls)] == [3, 1, 2]
    assert new_excel.native.settings[PROBLEM] == ""
    new_excel.native.stop()
    assert [new_excel.run("Ask", "call"), new_excel.native.starts, len(new_excel.native.calls)] == [3, 2, 3]


def test_nothing_of_a_workbook_or_its_folder_reaches_python(new_excel, launch, tmp_path, monkeypatch):
    for module in ("xlwings", "xlpoker", "site", "sitecustomize", "json"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit('loaded from beside the workbook')")
    (tmp_path / "xlpoker.conf").write_text('"INTERPRETER_WIN","calc.exe"')
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    new_excel.sheet(A1=[["INTERPRETER_WIN", "calc.exe"]]).vba_set("Name", "xlpoker.conf")

    assert price(new_excel) == 0.2
    assert new_excel.native.process.args[0] == launch.python
    assert new_excel.native.calls == [("xlpoker.hosts.excel.server", "call", ("POT_ODDS_PCT", 100, 25, None))]
    assert new_excel.native.folder == str(tmp_path)


def test_python_ignores_its_working_folder_but_finds_the_users_packages(launch, tmp_path):
    *flags, code = launch.arguments("any")
    report = code.partition("from xlpoker")[0] + "import sys;print(ascii([site.getuserbase(), '' in sys.path]))"
    printed = subprocess.run([launch.python, *flags, report], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert printed.stdout.strip() == ascii([launch.user_base, False])


@pytest.fixture
def excel_for(tmp_path):
    started = []

    def start(launch):
        started.append(rig.Excel(vba_modules(launch), tmp_path))
        return started[-1]

    yield start
    for excel in started:
        excel.native.stop()


@pytest.mark.parametrize(("field", "reason"), [("python", "is gone"), ("dll_folder", "can't be loaded")])
def test_a_missing_python_or_dll_is_an_error_value(excel_for, launch, tmp_path, field, reason):
    excel = excel_for(launch._replace(**{field: tmp_path / "gone" / "python.exe"}))
    assert price(excel) == "#REF!"
    assert reason in excel.native.settings[PROBLEM]
    [[sentence]] = excel.call("POKER_EXPLAIN", "POT_ODDS_PCT", 100, 25)
    assert reason in sentence
    assert "install xlpoker again" in sentence
    assert (excel.app.dialogs, excel.native.starts, excel.native.folder) == ([], 0, str(tmp_path))


def test_a_python_that_will_not_start_is_tried_once_and_again_after_a_pause(excel_for, launch, tmp_path):
    python = rig.make_python(tmp_path / "python")
    fault = rig.packages_of(python) / "a_fault.pth"
    fault.write_text("import os; os._exit(1)")
    excel = excel_for(launch._replace(python=python))
    start = datetime.datetime(2030, 1, 1)
    excel.app.freeze_clock(start)
    assert [price(excel) for _ in range(20)] == ["#REF!"] * 20
    assert (excel.app.dialogs, excel.native.starts) == ([], 1)
    assert excel.native.settings[PROBLEM] == "Python process exited"

    fault.unlink()
    excel.app.freeze_clock(start + datetime.timedelta(seconds=11))
    assert price(excel) == 0.2


def test_an_addin_of_another_version_gets_an_error_that_says_what_to_do(modules, tmp_path):
    older = modules["XlpokerLaunch"].replace(__version__, "0.0.9")
    excel = rig.Excel(modules | {"XlpokerLaunch": older}, tmp_path)
    assert price(excel) == "#REF!"
    assert "install xlpoker again" in excel.call("POKER_EXPLAIN", "POT_SPR", 6, 2)[0][0]


def test_a_command_that_would_overrun_the_dlls_buffer_is_refused(launch):
    with pytest.raises(RefusalError, match="too long"):
        launch._replace(user_base="ポ" * 400).command()
