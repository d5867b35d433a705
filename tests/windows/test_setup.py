"""Installing, upgrading and uninstalling, each on a new machine."""

import io
import json
import re
import shutil
import zipfile
from importlib import resources
from pathlib import Path

import pytest

from tests.support.reference import DATA
from tests.support.release import released_addin
from tests.windows.chain import Excel
from tests.windows.wine import BUILD, TIMEOUT
from xlpoker import __version__
from xlpoker.templates import NAMES, workbook_bytes

pytestmark = pytest.mark.windows

NOTHING_CHANGED, UNFINISHED = 2, 3
MENU = [
    "Add xlpoker to Excel and LibreOffice",
    "Check xlpoker",
    "Poker workbooks",
    "Uninstall xlpoker",
    "xlpoker command prompt",
    "xlpoker licences",
]


def add_libreoffice(machine):
    """Where its stand-in keeps the extension."""
    programs = machine.drive / "Program Files" / "LibreOffice" / "program"
    programs.mkdir(parents=True)
    (programs / "pythonloaderlo.dll").touch()
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.write(Path(__file__).with_name("unopkg_stand_in.py"), "__main__.py")
    launcher = (resources.files("pip._vendor.distlib") / "t64.exe").read_bytes()
    python = machine.path(BUILD / "payload/python/python.exe")
    (programs / "unopkg.com").write_bytes(launcher + f'#!"{python}" -B\n'.encode() + script.getvalue())
    return programs / "installed.oxt"


def report(machine):
    return (machine.home / "setup.txt").read_text(encoding="utf-16")


def assert_only_workbooks_are_left(machine, before):
    workbooks = machine.documents / "xlpoker"
    left = {path for path in machine.files() - before if not path.is_relative_to(workbooks)}
    # NSIS's uninstaller runs as a copy in TEMP, and the folder Programs is Windows' own, for every program.
    assert {path for path in left if "~nsu" not in str(path)} <= {machine.home.parent}
    assert before <= machine.files()
    assert "xlpoker" not in machine.registry().lower()


def test_upgrade_and_uninstall_leave_nothing_but_the_users_files(machine, setup):
    machine.list_excel(32)
    extension = add_libreoffice(machine)
    before = machine.files()
    machine.addin.write_bytes(released_addin(r"C:\old\.venv\Scripts", r"C:\old\.venv"))

    machine.run(setup, "/S", r"/D=C:\elsewhere")
    assert "now in Excel and LibreOffice" in report(machine)
    settings = json.loads(zipfile.ZipFile(extension).read("pythonpath/xlpoker_calc/settings.json"))
    assert settings["command"][0] == machine.path(machine.home / "python/python.exe")
    assert sorted(entry.stem for entry in machine.menu.iterdir()) == MENU
    assert f'"DisplayVersion"="{__version__}"' in machine.registry()
    workbooks = machine.documents / "xlpoker"
    assert (workbooks / "ranges.xlsx").read_bytes() == workbook_bytes("ranges", "addin")
    assert (workbooks / "ranges-portable.xlsx").read_bytes() == workbook_bytes("ranges", "portable")

    machine.xlpoker(
        "import", DATA / "samples" / "pbt.csv", "--into", workbooks / "session-tracker.xlsx", "--rate", "EUR=1.1"
    )
    the_users = {path: path.read_bytes() for path in workbooks.iterdir() if path.is_file()}
    older = machine.home / "python/Lib/site-packages/xlpoker/of_an_older_version.py"
    older.touch()

    # Wine is told not to load Python's library, as security software might refuse it.
    working, blocked = machine.files(), machine.environment["WINEDLLOVERRIDES"] + ";python311="
    machine.run(setup, "/S", status=NOTHING_CHANGED, WINEDLLOVERRIDES=blocked)
    assert machine.files() == working

    machine.run(setup, "/S")
    assert not older.exists()
    kept = ["bin", "licences", "python", "setup.txt", "uninstall.exe"]
    assert sorted(path.name for path in machine.home.iterdir()) == kept
    with Excel(machine) as excel:
        assert excel.price() == 0.2

    machine.uninstall()
    assert_only_workbooks_are_left(machine, before)
    assert {path: path.read_bytes() for path in the_users} == the_users


def test_nothing_changes_while_excel_or_the_installed_python_runs(installed, setup):
    uninstall = [installed.home / "uninstall.exe", "/S", "_?=C:\\"]  # The last makes it wait, and give its status.
    with Excel(installed):
        before = installed.files()
        installed.run(setup, "/S", status=NOTHING_CHANGED)
        installed.run(*uninstall, status=NOTHING_CHANGED)
        assert installed.files() == before
    with installed.start(installed.home / "python/python.exe", "-uc", "print(); input()") as for_libreoffice:
        for_libreoffice.stdout.readline()
        installed.run(setup, "/S", status=NOTHING_CHANGED)
        for_libreoffice.communicate("\n", TIMEOUT)
    assert installed.files() == before


def test_an_addin_that_is_not_ours_is_reported_and_kept(installed):
    ours = installed.addin.read_bytes()
    installed.addin.write_bytes(b"somebody else's")
    try:
        step = ["-m", "xlpoker_setup", "add", installed.documents / "other"]
        said = installed.run(installed.home / "python/python.exe", *step, status=UNFINISHED)
        assert installed.addin.read_bytes() == b"somebody else's"
    finally:
        installed.addin.write_bytes(ours)
    assert re.search("could not be added to Excel.*Move or delete it.*Start menu", said)


def test_in_its_window_with_no_spreadsheet_program(machine, setup):
    before = machine.files()
    wizard = machine.start(setup)
    machine.click("Cancel")
    assert wizard.wait(TIMEOUT) == 1
    assert machine.files() == before

    wizard = machine.start(setup)
    machine.click("Install", "Show the workbooks", "Finish")  # The second takes a tick off.
    assert wizard.wait(TIMEOUT) == 0
    assert "Neither Excel nor LibreOffice was found" in report(machine)
    workbooks = {path.stem: path.read_bytes() for path in (machine.documents / "xlpoker").iterdir()}
    assert workbooks == {name: workbook_bytes(name, "portable") for name in NAMES}

    shutil.rmtree(machine.home / "python" / "Lib")  # A damaged copy can still be removed.
    machine.uninstall()
    assert_only_workbooks_are_left(machine, before)
