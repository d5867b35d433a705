"""Every command, from a fresh install outside the checkout: once from a built wheel, once from a git URL."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.support.office import as_ordinary_user
from tests.support.programs import missing, require
from tests.support.reference import DATA
from xlpoker.cli import main
from xlpoker.hosts.calc.installation import is_root
from xlpoker.templates import NAMES

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent


def run(*command, **options):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(project):
    run(sys.executable, "-m", "build", "--no-isolation", project)
    (wheel,) = project.glob("dist/*.whl")
    assert wheel.stat().st_size < 10_000_000
    assert "xlpoker/py.typed" in zipfile.ZipFile(wheel).namelist()
    return wheel


def from_git_url(project):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        run(require("git"), *arguments, cwd=project)
    return f"git+{project.as_uri()}"


def readable_python():
    """Root's commands are run as an ordinary user, who may not be allowed into the folder of root's Python."""
    if not is_root():
        return sys.executable
    check = "import ensurepip, sys; assert sys.version_info >= (3, 11)"
    system = shutil.which("python3", path=os.defpath)
    return system if system and not subprocess.run([system, "-c", check]).returncode else missing("python3-venv")


@pytest.fixture(scope="module", params=[from_wheel, from_git_url])
def installed(request):
    """Runs the installed `xlpoker` in an empty home folder, which is its attribute `home`."""
    with tempfile.TemporaryDirectory(prefix="xlpoker-installed-") as name:
        folder = Path(name)
        folder.chmod(0o755)
        project, home = folder / "project", folder / "home"
        shutil.copytree(ROOT / "xlpoker", project / "xlpoker", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copytree(ROOT / "workbooks", project / "workbooks")
        for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
            shutil.copy(ROOT / file, project)
        run(readable_python(), "-m", "venv", folder / "venv")
        programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        run(programs / "python", "-m", "pip", "install", "-c", ROOT / "requirements.lock", request.param(project))
        home.mkdir()

        def xlpoker(*arguments):
            xlpoker.used.add(arguments[0])
            return run(programs / "xlpoker", *arguments, **as_ordinary_user(home))

        xlpoker.home, xlpoker.used = home, set()
        yield xlpoker


def test_every_command(installed):
    home = installed.home
    assert "Open" in installed("build")
    assert sorted(path.stem for path in (home / "workbooks").iterdir()) == sorted(NAMES)
    assert installed("calc", "HAND_EQUITY", "AhKh", "QsQd").startswith("0.46214457")
    assert "ICM_EQUITY(" in installed("functions")
    for host, out, part in [("excel", "xlpoker.xlam", "xl/vbaProject.bin"), ("libreoffice", "x.oxt", "types.idl")]:
        installed("addin", "--host", host, "--out", out)
        assert part in zipfile.ZipFile(home / out).namelist()
    installed("addin", "--host", "lite", "--out", "lite")
    assert (home / "lite/personal/xlpoker_functions.py").exists()

    shutil.copy(DATA / "samples" / "pbt.csv", home)
    assert json.loads(installed("import", "pbt.csv", "--into", "mine.xlsx", "--json"))["profit"] == -8.5
    installed("upgrade", "mine.xlsx")
    installed("export", "mine.xlsx", "--out", "mine.csv")
    assert json.loads(installed("import", "mine.csv", "--into", "mine.xlsx", "--json"))["sessions"] == 0

    installed("review", "--out", "blank.xlsx")
    assert "xl/workbook.xml" in zipfile.ZipFile(home / "blank.xlsx").namelist()

    if sys.platform == "linux":  # Elsewhere HOME doesn't keep the real profile out of it.
        require("soffice")
        assert "Installed" in installed("install")
        assert "ok    A formula in Calc" in installed("doctor")
        assert "Removed" in installed("uninstall")
        assert installed.used == set(main.commands)
