"""The Poker menu, in a real window."""

from collections import Counter

import pytest

from tests.calc.menu_user import MenuUser
from tests.calc.sheets import SHEET, results, saved, workbook_of
from tests.support.window import wait_for
from xlpoker.hosts.calc import package
from xlpoker.registry import all_functions
from xlpoker.templates import title_of, workbook_bytes

pytestmark = pytest.mark.libreoffice

DESKTOP = 'services.createInstance("com.sun.star.frame.Desktop")'
CELLS = {
    "A1": "=POT_ODDS_PCT(B1,25)",
    "B1": -100,
    "A2": "=A1*2",
    "A3": '=HAND_EQUITY(AhKh,"QQ")',
    "A4": "=POKER_EQUTY(9)",
    "A5": "=EV_CALL(POKER_EQUITY(99),100,25)",
    "A6": "=POKER_EQUITY(9)",
    "A7": "=POT_ODDS_PCT(,25)",
    "D1:D3": "=POT_ODDS_PCT(100,E1:E3)",
    "E1": 25,
    "E2": -1,
    "E3": "x",
}


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    with MenuUser(saved(workbook_of(CELLS), tmp_path_factory.mktemp("menu")), extension=True) as window:
        yield window


@pytest.fixture
def user(window):
    """Afterwards, only the first workbook is open."""
    yield window
    window.run(f"""
        for other in list({DESKTOP}.Components):
            if other.Title != {window.path.name!r}:
                other.close(True)
    """)


@pytest.mark.parametrize(
    ("cell", "sentences"),
    [
        ("A2", ["Sheet.A2 shows #NUM!. The error comes from Sheet.A1.", "POT_ODDS_PCT: pot is -100, but it must"]),
        ("D3", ['in row 3 and column 1 of its result: to_call is "x"']),
        ("A3", ["need double quotes"]),
        ("A4", ["no function POKER_EQUTY. Did you mean POKER_EQUITY?"]),
        ("A5", ["POKER_EQUITY: outs is 99"]),
        ("A6", ["Sheet.A6 shows no error."]),
        ("A7", ["See that each argument is there", "POT_ODDS_PCT(pot, to_call"]),
    ],
)
def test_explain_error_names_the_cause_and_changes_nothing(user, cell, sentences):
    user.select(f"{SHEET}!{cell}")
    user.choose("Explain Error")
    text = user.answer("Return")
    assert [sentence for sentence in sentences if sentence not in text] == [], text
    state = (
        "result = document.isModified(), document.UndoManager.isUndoPossible(), document.CurrentSelection.AbsoluteName"
    )
    assert user.run(state) == [False, False, f"$Sheet.${cell[0]}${cell[1]}"]


def test_function_help_for_a_cell_and_from_the_list(user):
    user.select(f"{SHEET}!A5")
    user.choose("Function Help", "For the selected cell")
    user.answer("Down", "Down", "Return")
    from_cell = user.answer("Return")
    user.choose("Function Help", "Draws", "POKER_EQUITY")
    assert user.answer("Escape") == from_cell
    assert from_cell.startswith("POKER_EQUITY(outs")
    assert "gives 0.349676" in from_cell


def test_the_last_function_of_the_longest_list_can_be_reached(user):
    [(category, _)] = Counter(function.category for function in all_functions()).most_common(1)
    *_, last = (function.name for function in all_functions() if function.category is category)
    user.choose("Function Help", category.value, last)
    assert user.answer("Return").startswith(f"{last}(")


def test_check_setup_passes_and_then_notices_manual_calculation(user):
    user.choose("Check Set-up")
    assert "works in LibreOffice" in user.answer("Return")
    user.run("document.enableAutomaticCalculation(False)")
    user.choose("Check Set-up")
    assert user.answer("Return").startswith("Problem with Calculation")
    user.run("document.enableAutomaticCalculation(True); document.setModified(False)")


def test_new_workbook_never_replaces_a_file(user, tmp_path):
    (tmp_path / "mine.xlsx").write_text("my own")
    user.choose("New Workbook", title_of("pricing"))
    user.answer("Down", "Return")
    user.answer("Return", typed=tmp_path / "mine", title="Save")
    assert "already exists" in user.answer("Return")
    user.answer("Return", typed=tmp_path / "Zoe's 100% #1", title="Save")
    wait_for(lambda: user.title().startswith("Zoe's 100% #1.xlsx"), "the new workbook")
    assert (tmp_path / "mine.xlsx").read_text() == "my own"
    assert (tmp_path / "Zoe's 100% #1.xlsx").read_bytes() == workbook_bytes("pricing", "addin")


def test_new_workbook_saves_and_opens_the_portable_edition(user, tmp_path):
    user.choose("New Workbook", title_of("outs-chart"))
    user.answer("Down", "Down", "Return")
    user.answer("Return", typed=tmp_path / "new.xlsx", title="Save")
    wait_for(lambda: user.title().startswith("new.xlsx"), "the new workbook")
    assert (tmp_path / "new.xlsx").read_bytes() == workbook_bytes("outs-chart", "portable")


def test_without_its_python_an_item_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr(package, "server_command", lambda: [str(tmp_path / "moved" / "python")])
    with MenuUser(saved(workbook_of({}), tmp_path), extension=True) as user:
        user.choose("Check Set-up")
        text = user.answer("Return")
    assert "can't run xlpoker in" in text
    assert "install xlpoker again" in text


def test_a_required_argument_that_is_left_out_is_never_taken_for_zero(tmp_path):
    calls = ["POT_ODDS_PCT(,25)", "POT_ODDS_PCT(100,)", "POT_ODDS_PCT(100)", "POT_ODDS_PCT(B1:B1,25)"]
    assert results([f"ISERROR({call})" for call in calls], tmp_path) == [True] * 4
    calls = ["POT_ODDS_PCT(B2:B2,25)", "POT_ODDS_PCT(B1,25)", "POT_ODDS_PCT(0,25)"]
    assert results(calls, tmp_path, {"B2": 0}) == [1, "#VALUE!", 1]
