"""How the add-in starts, loses and fails to start the installed Python, and what `doctor` says of it."""

import contextlib

import pytest

from tests.windows.chain import Excel
from tests.windows.wine import USER

pytestmark = pytest.mark.windows


@contextlib.contextmanager
def moved_away(path):
    moved = path.rename(path.with_name("moved"))
    try:
        yield
    finally:
        moved.rename(path)


def test_doctor_passes_once_excel_has_loaded_the_addin(installed):
    with Excel(installed) as excel:
        assert excel.price() == 0.2
    report = installed.run(installed.home / "python/python.exe", "-m", "xlpoker_setup", "check")
    assert "ok    A call to Python: POKER_EQUITY(9,2,3) gives 0.349676" in report
    assert "ok    Inside Excel" in report
    assert "Everything is in order" in report


def test_a_killed_python_is_replaced_each_time_and_the_last_ends_with_excel(installed):
    with Excel(installed) as excel:
        for starts in (1, 2):
            assert (excel.price(), excel.native.starts) == (0.2, starts)
            excel.kill_python()
        assert (excel.price(), excel.native.starts) == (0.2, 3)
        assert installed.programs().count("python.exe") == 2  # One plays Excel.
    installed.wait_for(lambda: "python.exe" not in installed.programs())


def test_python_has_the_users_real_folders_and_nothing_of_another_python(installed):
    user_packages = installed.profile / "AppData/Roaming/Python/Python311/site-packages"
    user_packages.mkdir(parents=True)
    (user_packages / "other.pth").write_text("import os; os._exit(1)")
    strange = installed.drive / "Временная ポ"
    strange.mkdir()
    try:
        with Excel(installed) as excel:
            for name in ("TEMP", "TMP"):
                excel.native.ask("set_variable", name, installed.path(strange))
            assert excel.price() == 0.2
            for name in ("APPDATA", "LOCALAPPDATA", "USERPROFILE", "TEMP"):
                assert USER in excel.in_python(f"os.environ['{name}']")
    finally:
        (user_packages / "other.pth").unlink()


@pytest.mark.parametrize(("module", "looks"), [("xlwings", True), ("xlpoker.hosts.excel.server", False)])
def test_the_server_goes_after_no_excel_as_it_exits(installed, module, looks):
    """xlwings' hook starts by listing the Excels that it might kill."""
    spy = f"import subprocess, {module}; subprocess.run = lambda command, **_: print(command)"
    assert ("tasklist" in installed.run(installed.home / "python/python.exe", "-c", spy)) is looks


@pytest.mark.parametrize(
    ("lost", "in_excel", "in_doctor"),
    [
        ("python", "is gone", None),
        ("python/Lib/site-packages/xlwings64-*.dll", "can't be loaded", r"xlwings64-"),
        ("python/Lib/site-packages/xlpoker/hosts/excel/server.py", "exited", "It said: ModuleNotFoundError"),
        ("python/pywintypes*.dll", "exited", "pywin32 can't be loaded"),
    ],
)
def test_a_broken_link_gives_a_sentence_that_says_what_to_do(installed, lost, in_excel, in_doctor):
    with moved_away(next(installed.home.glob(lost))):
        with Excel(installed) as excel:
            assert excel.price() == "#REF!"
            [[sentence]] = excel.call("POKER_EXPLAIN", "POT_ODDS_PCT", 100, 25)
        assert in_excel in sentence
        assert "run xlpoker-setup.exe" in sentence
        if in_doctor:
            report = installed.xlpoker("doctor", status=1)
            assert any(line.startswith("FAIL") and in_doctor in line for line in report.splitlines()), report
            assert "FAIL  Inside Excel: Excel couldn't reach Python" in report
            assert "run xlpoker-setup.exe again" in report
            assert "pip" not in report
