"""The Poker tab's buttons, through xlwings' DLL and COM to the installed Python."""

import ast

import pytest
from pyopenvba.apps.excel import Worksheet

from tests.excel import rig
from tests.excel.ribbon_user import OK, YES, RibbonUser
from tests.hands.folders import deals, save
from tests.windows.chain import put_on

pytestmark = pytest.mark.windows


@pytest.fixture
def user(installed, monkeypatch):
    content = installed.addin.read_bytes()
    modules = rig.read_back(content)
    user = RibbonUser(content, modules, installed.documents)
    put_on(installed, user.excel, modules)
    user.begin(monkeypatch, installed.path(installed.documents))
    user.open = lambda path: user.opened.append(str(path))  # Its own would take the path for one of Linux.
    yield user
    user.excel.native.stop()


def test_import_a_folder_and_check_the_set_up(user, installed, monkeypatch):
    folder, tracker = installed.documents / "игры", installed.documents / "ポーカー.xlsx"
    save(folder / "hands.txt", deals(5))
    sessions = folder / "live.csv"
    sessions.write_text("Date,Buy-in,Cash-out\n2026-03-22,$10,$40\n")
    shown = user.click("Import", "Folder", answers=[installed.path(folder), "2", installed.path(tracker), YES, OK])
    assert shown[-1].startswith("Added 2 sessions")
    assert "the histories of 5 hands" in shown[-1]
    assert user.opened == [installed.path(tracker)]
    again = installed.import_sessions(sessions, tracker)
    assert (again["sessions"], again["duplicates"]) == (0, 1)

    def evaluate(_sheet, formula):
        """The model binds no function, so this passes the formula's call to the add-in."""
        call = ast.parse(formula.lstrip("="), mode="eval").body
        return user.excel.run(call.func.id, *map(ast.literal_eval, call.args))

    rig.give_member(monkeypatch, Worksheet, "Evaluate", evaluate, parameters=("Name",))
    said = "".join(user.click("Check Set-up"))
    assert " works in Excel." in said
    assert installed.path(installed.addin) in said
