"""Installing with a Python of one's own."""

import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from uv import find_uv_bin

from tests.windows.chain import Excel
from tests.windows.wine import BUILD, ROOT, TIMEOUT

pytestmark = pytest.mark.windows


def resolve(version, *sources):
    """The wheels that 64-bit Windows would get."""
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", version, "--python", sys.executable]
    command = [find_uv_bin(), "pip", "compile", "--only-binary", ":all:", "--no-header", "--no-annotate", *target]
    done = subprocess.run([*command, *sources], cwd=ROOT, capture_output=True, text=True, timeout=TIMEOUT)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13", "3.14", "3.15"])
def test_the_package_installs_from_wheels_alone(version):
    assert {"numpy", "pywin32", "xlwings"} <= {pin.partition("==")[0] for pin in resolve(version, "pyproject.toml")}


def test_uv_tool_install_and_the_installer_after_it(machine, setup, tmp_path):
    wheels, tools = tmp_path / "wheels", tmp_path / "tools.in"
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    tools.write_text("\n".join(["uv", *project["build-system"]["requires"]]))
    pins = resolve("3.11", "pyproject.toml", tools, "--constraints", "requirements.lock")
    download = ["download", "-q", "--no-deps", "--platform", "win_amd64", "--python-version", "3.11", "-d", wheels]
    subprocess.run([sys.executable, "-m", "pip", *download, *pins], check=True, timeout=TIMEOUT)
    with zipfile.ZipFile(next(wheels.glob("uv-*"))) as wheel:
        uv = machine.drive / "uv.exe"
        uv.write_bytes(wheel.read(next(name for name in wheel.namelist() if name.endswith("/uv.exe"))))
    python = machine.drive / "Python311"
    shutil.copytree(BUILD / "cpython", python, ignore=shutil.ignore_patterns("lib", "*.pdb", "test", "__pycache__"))
    machine.list_excel()

    offline = ["--no-index", "--find-links", wheels, "--python", python / "python.exe"]
    machine.run(uv, "tool", "install", *offline, ".", cwd=ROOT)
    xlpoker = machine.profile / ".local/bin/xlpoker.exe"
    machine.run(xlpoker, "install")
    with Excel(machine) as excel:
        assert excel.call("HAND_EQUITY", "AhKh", "QsQd") == [[pytest.approx(0.46214457)]]
        assert "\\uv\\tools\\" in excel.in_python("sys.prefix")
        excel.kill_python()
        assert excel.price() == 0.2
    assert "ok    A call to Python" in machine.run(xlpoker, "doctor")

    machine.run(setup, "/S")
    with Excel(machine) as excel:
        assert excel.price() == 0.2
        assert excel.in_python("sys.prefix") == machine.path(machine.home / "python")

    machine.run(xlpoker, "install")
    theirs = machine.addin.read_bytes()
    machine.uninstall()
    assert machine.addin.read_bytes() == theirs
