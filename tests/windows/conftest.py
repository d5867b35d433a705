import contextlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import require
from tests.windows.wine import ROOT, Machine


@pytest.fixture(scope="session")
def setup():
    """The installer, built from this checkout. To use one that is already built, name it in XLPOKER_SETUP."""
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        pytest.skip("Wine runs these on x86-64 Linux")
    for program in ("wine", "makensis", "micromamba"):
        require(program)
    if built := os.environ.get("XLPOKER_SETUP"):
        return Path(built).resolve()
    subprocess.run([ROOT / "packaging/windows/build", "--quick"], stdin=subprocess.DEVNULL, check=True, timeout=1800)
    return ROOT / "dist" / "xlpoker-setup.exe"


@pytest.fixture(scope="session")
def new_machine(setup, tmp_path_factory):
    """Opens a machine that has no Python, no Excel and no LibreOffice."""
    command = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        display = f":{int(screen.stdout.readline())}"
        master = Machine(tmp_path_factory.mktemp("windows"), display)
        master.set_up()

        @contextlib.contextmanager
        def start():
            machine = Machine(tmp_path_factory.mktemp("windows"), display)
            try:
                machine.boot_copy_of(master)
                yield machine
            finally:
                machine.shut_down()
                shutil.rmtree(machine.folder)

        yield start
        screen.terminate()
        shutil.rmtree(master.folder)  # It is 700 MB.


@pytest.fixture
def machine(new_machine):
    with new_machine() as machine:
        yield machine


@pytest.fixture(scope="session")
def installed(new_machine, setup):
    """Shared: a machine with a 64-bit Excel, on which the installer has run silently."""
    with new_machine() as machine:
        machine.list_excel(64)
        machine.run(setup, "/S")
        yield machine
