"""A package that xlpoker needs, and that can't be loaded, gives a sentence and no traceback."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.reference import DATA
from xlpoker.hosts.dependencies import check_dependencies

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PACKAGES = sorted(re.match(r"[\w-]+", line)[0].lower() for line in PROJECT["dependencies"])


def without(packages, folder, *arguments):
    for package in packages:
        (folder / f"{package.replace('-', '_')}.py").write_text("raise RuntimeError('made for another processor')")
    command = [sys.executable, "-m", "xlpoker", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout + done.stderr


def test_doctor_loads_every_package_that_the_project_names():
    assert sorted(check.link for check in check_dependencies() if check.ok) == PACKAGES


@pytest.mark.slow
@pytest.mark.parametrize("package", PACKAGES)
def test_doctor_names_a_broken_package(package, tmp_path):
    status, said = without([package], tmp_path, "doctor")
    assert status == 1
    assert re.search(f"{package}[.:] It can't be loaded: made for another processor", said)
    assert "pip install --force-reinstall ." in said


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "calc HAND_EQUITY AhKh QsQd",
        "addin --host excel --out x.xlam",
        "import pbt.csv --into new.xlsx",
        "export tracker-version-1.xlsx --out x.csv",
        "upgrade tracker-version-1.xlsx",
    ],
)
def test_a_command_that_needs_a_broken_package_says_so_and_writes_nothing(command, tmp_path):
    for file in (DATA / "samples" / "pbt.csv", DATA / "tracker-version-1.xlsx"):
        shutil.copy(file, tmp_path)
    status, said = without(set(PACKAGES) - {"click"}, tmp_path, *command.split())
    assert (status, "made for another processor" in said) == (1, True)
    assert not [*tmp_path.glob("x.*"), *tmp_path.glob("new*")]
