"""The steps that actions are made of, through the built VBA and a real Python."""

import pytest

from tests.excel import rig
from tests.excel.ribbon_user import CANCEL, NO, OK, YES, RibbonUser
from tests.support.every_step import PASTED

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def started(content, modules, launch, tmp_path_factory):
    user = RibbonUser(content, modules, tmp_path_factory.mktemp("documents"))
    start_up = rig.packages_of(launch.python) / "with_every_step.pth"
    start_up.write_text(f"{rig.REPOSITORY}\nimport tests.support.every_step as steps; steps.add_to_menu()")
    user.excel.call("POKER_EQUITY", 9)
    start_up.unlink()
    yield user
    user.excel.native.stop()


def test_a_form_is_accepted_changed_or_cancelled(user):
    shown, got = user.start("check_setup/form 2", answers=[YES])
    assert "Day  |  Won or lost\n2026-01-02  |  =5\n\nColumn 0: Date\nColumn 1: Profit\n\nClick Yes to import" in shown
    assert got == "Got [0, 1]"
    assert user.start("check_setup/form 2", answers=[NO, "2", "3"])[-1] == "Got [0, 2]"
    assert user.start("check_setup/form 0", answers=[OK])[-1] == "Got []"


def test_a_choice_that_is_left_as_it_was_is_not_taken_for_agreement(user):
    shown = user.start("check_setup/form 2", answers=[NO, "2", "2", NO, "", CANCEL])
    assert "Click Yes to import" in shown[-1]


def test_work_shows_its_progress_and_can_be_cancelled(user):
    assert user.start("check_setup/work 0.5") == ["Got finished"]
    assert user.statuses[0].endswith("% done. Hold Esc to cancel. Reading a.txt")
    user.escape = True
    assert user.start("check_setup/work 100") == ["Got stopped"]


def test_a_long_copied_text_arrives_whole(user):
    assert user.start("check_setup/paste", answers=[OK])[-1] == "Got False"
    user.copy(PASTED)
    assert user.start("check_setup/paste", answers=[OK])[-1] == "Got True"


def test_a_folder_can_be_picked(user, tmp_path):
    assert user.start("check_setup/folder", answers=[tmp_path]) == ["Choose a folder", f"Got {tmp_path}"]
    assert user.start("check_setup/folder", answers=[False]) == ["Choose a folder"]


def test_the_selected_row(user):
    sheet = user.excel.sheet(A3=[["Zoë", 251234567890, None, 0.25]])
    rig.cells(sheet, "C3").vba_get("Select")
    values = ["Zoë", "251234567890", "", "0.25"]
    assert user.start("check_setup/row")[0].endswith(f"template='', sheet='Sheet1', row=3, column=3, values={values})")
