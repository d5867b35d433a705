"""The installer, with a stand-in for its Python that never answers."""

import subprocess

import pytest

from tests.windows.wine import ROOT

pytestmark = pytest.mark.windows

NOTHING_CHANGED, UNFINISHED = 2, 3
HANGING_PYTHON = """
Target amd64-unicode
RequestExecutionLevel user
SilentInstall silent
!include LogicLib.nsh
Section
    ReadEnvStr $0 HANG_AT
    StrCpy $1 $CMDLINE "" -5
    ${If} $0 == trial
    ${OrIf} $1 != trial
        Sleep 60000
    ${EndIf}
SectionEnd
"""


def test_a_python_that_hangs_is_stopped_and_the_installer_says_so(machine, tmp_path):
    payload, setup = tmp_path / "payload", tmp_path / "xlpoker-setup.exe"
    (payload / "python").mkdir(parents=True)
    subprocess.run(
        ["makensis", "-V1", f"-XOutFile {payload}/python/python.exe", "-"], input=HANGING_PYTHON.encode(), check=True
    )
    settings = {"PAYLOAD": payload, "KILOBYTES": 1, "VERSION": "0.0.0", "OUT": setup, "PATIENCE_SECONDS": 10}
    defined = [f"-D{name}={value}" for name, value in settings.items()]
    subprocess.run(["makensis", "-V2", "-WX", *defined, ROOT / "packaging/windows/setup.nsi"], check=True)

    machine.run(setup, "/S", status=NOTHING_CHANGED, HANG_AT="trial")
    assert not machine.home.exists()
    machine.run(setup, "/S", status=UNFINISHED)
    assert "no answer in 10 seconds" in (machine.home / "setup.txt").read_text(encoding="utf-16")
    assert "python.exe" not in machine.programs()
