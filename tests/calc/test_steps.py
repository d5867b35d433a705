"""The steps that actions are made of, in a real window."""

import sys
from pathlib import Path

import pytest

from tests.calc.menu_user import MenuUser
from tests.calc.sheets import saved, workbook_of
from tests.support.every_step import PASTED
from xlpoker.hosts.calc import package

pytestmark = pytest.mark.libreoffice

SERVER = f"""
import sys; sys.path.append({str(Path(__file__).parents[2])!r})
from tests.support import every_step; every_step.add_to_menu()
from xlpoker.hosts.calc import server; server.main()
"""


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    book = saved(workbook_of({"A3": "Zoë", "B3": 251234567890, "D3": "=1/4"}), tmp_path_factory.mktemp("steps"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(package, "server_command", lambda: [sys.executable, "-E", "-c", SERVER])
        user = MenuUser(book, extension=True)
    with user:
        yield user


def test_a_form_shows_its_table_and_gives_each_choice(user):
    user.start("check_setup/form 4")
    assert "Day         Won or lost\n2026-01-02  =5" in user.answer("Return")
    assert user.answer("Return") == "Got [0, 1, 2, 0]"
    user.start("check_setup/form 23")
    user.set_drop_down("Column 1", "Not used")
    user.set_drop_down("Column 5", "Date")
    user.answer("Return")
    assert "Got [0, 2, 2, 0, 1, 0, 0, 1," in user.answer("Return")


@pytest.mark.parametrize("key", ["Escape", "space"])
def test_work_shows_its_progress_and_can_be_cancelled(user, key):
    user.start("check_setup/work 100")
    assert "Reading a.txt" in user.answer(key, title="Please wait")
    assert "Got stopped" in user.answer("Return")
    assert user.enter("Sheet!F1", key)


def test_work_that_is_left_alone_finishes(user):
    user.start("check_setup/work 0.5")
    assert "Got finished" in user.answer("Return")


def test_a_long_pasted_text_arrives_whole(user):
    user.start("check_setup/paste")
    user.paste(PASTED)
    assert "Got True" in user.answer("Return")


def test_a_folder_can_be_picked(user, tmp_path):
    user.start("check_setup/folder")
    user.answer("Return", typed=tmp_path, title="Choose a folder")
    assert f"Got {tmp_path}" in user.answer("Return")


def test_the_selected_row(user):
    user.select("Sheet!C3")
    user.start("check_setup/row")
    values = ["Zoë", "251234567890", "", "0.25"]
    assert f"{str(user.path)!r}, template='', sheet='Sheet', row=3, column=3, values={values}" in user.answer("Return")
