"""Install, doctor and uninstall: with the real unopkg in a throw-away home, and with stand-ins for other machines."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import pytest

from tests.calc.sheets import saved, workbook_of
from tests.support.office import NOBODY, TIMEOUT, as_ordinary_user
from tests.support.programs import require
from xlpoker.hosts import calc
from xlpoker.hosts.calc import installation, office
from xlpoker.refusal import RefusalError

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only there does HOME move the office's profile")
posix_only = pytest.mark.skipif(os.name != "posix", reason="the stand-in programs are shell scripts")


@pytest.fixture(autouse=True)
def environment(tmp_path, monkeypatch):
    """A virtual environment to be changed in place of the one that runs the tests."""
    venv.create(tmp_path / "venv", symlinks=os.name == "posix")
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "venv"))
    return tmp_path / "venv"


@pytest.fixture
def home(monkeypatch):
    """Not under tmp_path, which an ordinary user can't enter when the tests run as root."""
    require("soffice")
    folder = Path(tempfile.mkdtemp(prefix="xlpoker-home-"))
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / ".config"))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    if installation.is_root():
        monkeypatch.setattr(installation, "is_root", lambda: False)
        popen = subprocess.Popen

        def with_unopkg_as_ordinary_user(command, **options):
            if Path(command[0]).name == "unopkg":
                for path in folder.rglob("*"):
                    os.lchown(path, NOBODY, NOBODY)
                options |= as_ordinary_user(folder)
            return popen(command, **options)

        monkeypatch.setattr(subprocess, "Popen", with_unopkg_as_ordinary_user)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """An office whose unopkg notes its arguments, and then does what the file `behaviour` says."""
    folder = tmp_path / "program"
    folder.mkdir()
    (folder / "pythonloader.py").touch()
    (folder / "behaviour").touch()
    (folder / "unopkg").write_text(f'#!/bin/sh\necho "$@" >> "{folder}/calls"\n. "{folder}/behaviour"\n', "utf-8")
    (folder / "unopkg").chmod(0o755)
    monkeypatch.setattr(office, "find_programs", lambda: folder)
    monkeypatch.delenv("SUDO_USER", raising=False)
    return folder


def failures():
    return [check for check in calc.diagnose() if not check.ok]


def assert_the_office_works_when_started_with_the_virtual_environment_active(home, environment):
    book = saved(workbook_of({"A1": "=POT_SPR(6,2)"}), home)
    command = [require("soffice"), "--headless", "--convert-to", "csv", "--outdir", home, book]
    active = os.environ | {"PATH": os.pathsep.join([str(environment / "bin"), os.environ["PATH"]])}
    subprocess.run(command, env=active, stdin=subprocess.DEVNULL, check=True, timeout=TIMEOUT)
    assert book.with_suffix(".csv").read_text(encoding="utf-8") == "3\n"
    outside_the_office = subprocess.run([environment / "bin/python", "-c", "import uno"], capture_output=True)
    assert b"No module named 'uno'" in outside_the_office.stderr


@pytest.mark.slow
@linux_only
def test_install_doctor_and_uninstall(home, environment, monkeypatch):
    assert calc.is_present()
    assert [(check.link, check.found) for check in failures()] == [("Calc extension", "not installed")]
    assert sys.executable in calc.install()[0]
    checks = calc.diagnose()
    assert [check for check in checks if not check.ok] == []
    assert checks[-1].link == "A formula in Calc"
    assert_the_office_works_when_started_with_the_virtual_environment_active(home, environment)
    with monkeypatch.context() as upgrade:
        upgrade.setattr("xlpoker.hosts.calc.package.__version__", "99")
        upgrade.setattr(installation, "server_problem", lambda: None)  # The real one is still of this version.
        (stale,) = failures()
        assert "another version" in stale.found
        assert "xlpoker install" in stale.mend
        calc.install()
        assert installation.installed_version(office.find_programs()).startswith("99.")
    assert calc.uninstall()[0].startswith("Removed")
    assert not list(environment.rglob("*.pth"))
    assert "not installed" in calc.uninstall()[0]


def test_without_an_office(monkeypatch):
    monkeypatch.setattr(office, "_likely_folders", list)
    assert not calc.is_present()
    assert [check.link for check in failures()] == ["LibreOffice"]
    for command in calc.install, calc.uninstall:
        with pytest.raises(RefusalError, match="was not found"):
            command()


@pytest.mark.parametrize(
    ("platform", "unopkg", "loader"),
    [
        ("win32", "LibreOffice/program/unopkg.com", "LibreOffice/program/pythonloaderlo.dll"),
        (
            "darwin",
            "Applications/LibreOffice.app/Contents/MacOS/unopkg",
            "Applications/LibreOffice.app/Contents/Resources/pythonloader.py",
        ),
    ],
)
def test_the_office_is_found_on_other_systems(platform, unopkg, loader, tmp_path, monkeypatch):
    for file in tmp_path / unopkg, tmp_path / loader:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(office, "_registered_folders", list)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("PROGRAMW6432", str(tmp_path))
    monkeypatch.setattr(sys, "platform", platform)
    assert office.find_programs() == (tmp_path / unopkg).parent
    assert office.runs_python(office.find_programs())


@posix_only
def test_an_office_without_python(programs):
    (programs / "pythonloader.py").unlink()
    assert "python3-uno" in failures()[0].mend
    with pytest.raises(RefusalError, match="python3-uno"):
        calc.install()


@posix_only
def test_a_python_without_xlpoker_is_not_installed(programs, monkeypatch):
    monkeypatch.setattr(installation, "server_command", lambda: [sys.executable, "-c", "import no_xlpoker"])
    with pytest.raises(RefusalError, match=r"No module named 'no_xlpoker'.*pip install"):
        calc.install()
    assert not (programs / "calls").exists()
    assert failures()[0].link == "xlpoker's Python"


@posix_only
def test_root_installs_for_everyone_but_not_through_sudo(programs, monkeypatch):
    monkeypatch.setattr(installation, "is_root", lambda: True)
    assert any("every user" in sentence for sentence in calc.install())
    assert (programs / "calls").read_text(encoding="utf-8").startswith("add --shared --force ")
    monkeypatch.setenv("SUDO_USER", "player")
    with pytest.raises(RefusalError, match="without sudo"):
        calc.install()


@posix_only
def test_a_user_is_told_of_a_shared_extension_that_stays(programs, monkeypatch):
    monkeypatch.setattr(installation, "is_root", lambda: False)
    listing = 'if [ "$2" = --shared ]; then printf "Identifier: org.xlpoker.calc\\n  Version: 1\\n"; fi'
    (programs / "behaviour").write_text(listing, encoding="utf-8")
    (sentence,) = calc.uninstall()
    assert "administrator" in sentence
    assert "remove" not in (programs / "calls").read_text(encoding="utf-8")


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(
    ("behaviour", "told"), [("echo the lock is held; exit 1", "lock is held"), ("sleep 600", "no answer")]
)
def test_unopkg_failing_or_hanging_is_reported(behaviour, told, programs, monkeypatch):
    (programs / "behaviour").write_text(behaviour, encoding="utf-8")
    monkeypatch.setattr(installation, "server_problem", lambda: None)
    monkeypatch.setattr(office, "TIMEOUT", 2)
    with pytest.raises(RefusalError, match=told):
        calc.install()
    assert told in failures()[0].mend
