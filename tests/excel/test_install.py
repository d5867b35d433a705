"""Install, uninstall and doctor, in a mock Windows profile."""

import contextlib
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from pyopenvba import ExcelFile

from tests.excel import rig
from xlpoker.hosts import excel as host
from xlpoker.hosts.excel import addin, doctor, installer, sources, windows
from xlpoker.refusal import RefusalError

EXCEL = ("HKLM", r"Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe")
NOTES = ("HKCU", r"Software\VB and VBA Program Settings\xlpoker\Excel")


class Registry(dict):
    """Values by name, under (root, key), behind the part of `winreg` that we use."""

    HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE = "HKCU", "HKLM"
    KEY_READ = KEY_WOW64_32KEY = KEY_WOW64_64KEY = 0

    def __bool__(self):
        return True

    def __missing__(self, key):
        raise FileNotFoundError(key)

    def OpenKey(self, root, key, access=0):  # noqa: N802
        return contextlib.nullcontext(Registry(self[root, key]))

    def QueryValueEx(self, values, name):  # noqa: N802
        return values[name], 1

    def DeleteKey(self, root, key):  # noqa: N802
        self.OpenKey(root, key)
        del self[root, key]


@pytest.fixture
def machine(monkeypatch, tmp_path, launch):
    roaming = tmp_path / "Zoë O'Neil" / "AppData" / "Roaming"
    machine = SimpleNamespace(
        registry=Registry({EXCEL: {"": r"C:\Office\EXCEL.EXE"}}),
        addin=roaming / "Microsoft" / "Excel" / "XLSTART" / "xlpoker.xlam",
        launch=launch,
    )
    monkeypatch.setenv("APPDATA", str(roaming))
    monkeypatch.setattr(windows, "registry", lambda: machine.registry)
    monkeypatch.setattr(doctor, "call_through_dll", lambda *_: 378 / 1081)  # tests/windows has the real one.
    for module in (addin, doctor, installer):
        monkeypatch.setattr(module, "this_python", lambda: machine.launch)
    return machine


@pytest.fixture
def installed(machine, content):
    """The add-in is in place and Excel has loaded it."""
    machine.addin.parent.mkdir(parents=True)
    machine.addin.write_bytes(content)
    machine.registry[NOTES] = {"Loaded": sources.build_id(sources.vba_modules(machine.launch)), "Problem": ""}
    return machine


def failures():
    checks = host.diagnose()
    assert all(check.found and bool(check.mend) is not check.ok for check in checks)
    return {check.link: f"{check.found} {check.mend}" for check in checks if not check.ok}


def test_from_install_through_a_first_call_to_uninstall(machine, tmp_path):
    assert host.is_present()
    assert str(machine.addin) in host.install()[0]
    assert list(machine.addin.parent.iterdir()) == [machine.addin]

    excel = rig.Excel(rig.read_back(machine.addin.read_bytes()), tmp_path)
    assert excel.call("POT_ODDS_PCT", 100, 25) == [[0.2]]
    excel.native.stop()
    machine.registry[NOTES] = {"Loaded": excel.run("BuildId")}
    assert failures() == {}

    assert host.uninstall() == [f"Removed the Excel add-in {machine.addin}."]
    assert (list(machine.addin.parent.iterdir()), list(machine.registry)) == ([], [EXCEL])
    assert "not installed" in host.uninstall()[0]


def hold_the_file(monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    unlink = Path.unlink
    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr(Path, "unlink", lambda path, **how: refuse() if path.suffix == ".xlam" else unlink(path, **how))


def test_installing_the_same_again_needs_no_write(installed, monkeypatch):
    hold_the_file(monkeypatch)
    assert "already up to date" in host.install()[0]


@pytest.mark.parametrize("command", [host.install, host.uninstall])
def test_while_excel_holds_the_file_nothing_changes(installed, content, monkeypatch, command):
    installed.launch = installed.launch._replace(user_base="elsewhere")
    hold_the_file(monkeypatch)
    with pytest.raises(RefusalError, match="close every Excel window"):
        command()
    assert [path.read_bytes() for path in installed.addin.parent.iterdir()] == [content]


@pytest.mark.parametrize("kept", [0, 20, 9000, "another add-in"])
def test_a_file_that_is_not_ours_is_left_alone(installed, content, kept):
    if kept == "another add-in":
        ExcelFile.create_new(installed.addin).close()
    else:
        installed.addin.write_bytes(content[:kept])
    before = installed.addin.read_bytes()
    for command in (host.install, host.uninstall):
        with pytest.raises(RefusalError, match="not made by xlpoker"):
            command()
    assert installed.addin.read_bytes() == before
    assert "Move or delete it" in failures()["The add-in"]


def test_other_systems_are_told_what_to_use(machine):
    machine.registry = None
    assert not host.is_present()
    for command in (host.install, host.uninstall):
        with pytest.raises(RefusalError, match=r"only on Windows.*libreoffice.*lite"):
            command()
    assert "only on Windows" in failures()["Excel"]


def test_a_profile_without_appdata_is_refused(machine, monkeypatch):
    monkeypatch.delenv("APPDATA")
    with pytest.raises(RefusalError, match="APPDATA"):
        host.install()


class TestEachLink:
    def test_no_excel(self, installed):
        del installed.registry[EXCEL]
        assert not host.is_present()
        assert list(failures()) == ["Excel"]

    def test_a_policy_wins_over_the_users_setting(self, installed):
        installed.registry["HKCU", r"Software\Microsoft\Office\16.0\Excel\Security"] = {"RequireAddinSig": 1}
        assert "must be signed" in failures()["Excel's security settings"]
        installed.registry["HKCU", r"Software\Policies\Microsoft\Office\16.0\Excel\Security"] = {"RequireAddinSig": 0}
        assert failures() == {}

    def test_the_stores_python(self, installed, monkeypatch):
        monkeypatch.setattr(sys, "base_prefix", r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12")
        assert list(failures()) == ["Python"]
        with pytest.raises(RefusalError, match="Microsoft Store"):
            host.install()

    def test_no_dll(self, machine, tmp_path):
        machine.launch = machine.launch._replace(dll_folder=tmp_path)
        assert "force-reinstall" in failures()["xlwings' libraries"]
        with pytest.raises(RefusalError, match=r"xlwings64-.*\.dll is missing"):
            host.install()
        assert not machine.addin.exists()

    def test_no_addin(self, machine):
        assert list(failures()) == ["The add-in"]

    def test_an_addin_for_another_python_is_mended_by_install(self, installed):
        installed.launch = installed.launch._replace(python=Path("moved", "python.exe"))
        assert "another Python" in failures()["The add-in"]
        host.install()
        assert list(failures()) == ["Inside Excel"]
        assert "hasn't loaded" in failures()["Inside Excel"]

    def test_an_addin_from_another_version(self, installed, monkeypatch):
        fewer = sources.all_functions()[1:]
        monkeypatch.setattr(sources, "all_functions", lambda: fewer)
        assert "another version of xlpoker" in failures()["The add-in"]

    def test_what_went_wrong_inside_excel(self, installed):
        installed.registry[NOTES]["Problem"] = "Could not create Python process.\nAccess is denied."
        assert "process. Access is denied." in failures()["Inside Excel"]

    def test_a_wrong_answer(self, installed, monkeypatch):
        monkeypatch.setattr(doctor, "call_through_dll", lambda *_: 0.36)
        assert "gives 0.36" in failures()["A call to Python"]
