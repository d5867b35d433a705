import sys

import pytest
from pyopenvba.apps.excel import Range

from tests.excel import rig
from tests.excel.com_stand_in import CLASSES_VARIABLE
from xlpoker.hosts.excel import addin, build_addin
from xlpoker.hosts.excel.launch import this_python

# Each of these is special to VBA, to a shell, to Python or to xlwings' DLL, or is lost in an ANSI code page.
AWKWARD_NAME = "Zoë's 100% & $(HOME) ポーカー 🂡" + ("" if sys.platform == "win32" else ' "q"')


@pytest.fixture(scope="session", autouse=True)
def _com_classes(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(CLASSES_VARIABLE, str(tmp_path_factory.mktemp("classes")))
        yield


@pytest.fixture(autouse=True)
def _unclipped_values(monkeypatch):
    """The model cuts a block down to its sheet's used range. Excel doesn't, and that would hide our own trimming."""
    clipped = Range.Value2

    def whole(block):
        assert block.vba_get("CountLarge") < 20_000, "a huge block was read"
        with monkeypatch.context() as patch:
            patch.setattr(Range, "bounded", lambda block: block.first)
            return clipped(block)

    rig.give_member(monkeypatch, Range, "Value2", whole)


@pytest.fixture(scope="session")
def launch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python") / AWKWARD_NAME
    launch = this_python()._replace(python=rig.make_python(folder), user_base=str(folder / "user"), dll_folder=folder)
    for bits in (32, 64):
        launch.dll(bits).touch()
    return launch


@pytest.fixture(scope="session")
def content(launch):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(addin, "this_python", lambda: launch)
        return build_addin()


@pytest.fixture(scope="session")
def modules(content):
    return rig.read_back(content)


@pytest.fixture(scope="session")
def excel(modules, tmp_path_factory):
    """Shared, for the tests that only call functions."""
    excel = rig.Excel(modules, tmp_path_factory.mktemp("documents"))
    yield excel
    excel.native.stop()


@pytest.fixture
def new_excel(modules, tmp_path):
    excel = rig.Excel(modules, tmp_path)
    yield excel
    excel.native.stop()


@pytest.fixture
def user(started, monkeypatch, tmp_path):
    """A file's own `RibbonUser`, which is its fixture `started`, before an Excel with no workbook open."""
    started.begin(monkeypatch, tmp_path)
    return started
