"""Poker > Import: its dialogs in turn, and then in a real window."""

import datetime
import shutil
from pathlib import Path

import pytest

from tests.calc.menu_user import MenuUser
from tests.importing.support import SAMPLES, run_json, write
from tests.support.scripted import play
from tests.support.window import wait_for
from xlpoker.actions.import_sessions import import_sessions
from xlpoker.actions.steps import Program
from xlpoker.refusal import RefusalError
from xlpoker.tracker.workbook import open_tracker

pytestmark = pytest.mark.slow

HEADINGS = "Date,Buy-in,Cash-out,Currency / "
OLD_ROW, TYPED_ROW, NEW_ROW = "2026-01-20,100,107,USD", "2026-02-21,50,1050,USD", "2026-03-22,10,40,USD"
UNCLEAR = HEADINGS + "03/04/2026,100,250,USD / 05/04/2026,100,40,EUR"


@pytest.fixture(scope="module")
def contents(tmp_path_factory):
    """A tracker as it is on disk, and with one more row."""
    folder, saved = tmp_path_factory.mktemp("tracker"), []
    for name, row in ("old.csv", OLD_ROW), ("typed.csv", TYPED_ROW):
        run_json("import", write(folder / name, HEADINGS + row), "--into", folder / "tracker.xlsx")
        saved.append((folder / "tracker.xlsx").read_bytes())
    return saved


@pytest.fixture
def tracker(contents, tmp_path):
    (tmp_path / "tracker.xlsx").write_bytes(contents[0])
    return tmp_path / "tracker.xlsx"


def agree(text, table, drop_downs, verb):
    return [each.selected for each in drop_downs]


def in_turn(*answers):
    left = list(answers)
    return lambda *arguments: answer(*arguments) if callable(answer := left.pop(0)) else answer


def change(label, option):
    def choose(text, table, drop_downs, verb):
        return [each.options.index(option) if each.label.startswith(label) else each.selected for each in drop_downs]

    return choose


def importing(tracker, file, edited=None, read_only="", **answers):
    """The dialogs that were shown, by kind. `edited` is what saving the open tracker would write."""

    def save(path):
        return [] if edited is None or Path(path).write_bytes(edited) else None

    usual = {
        "pick": [file],
        "workbooks": [tracker, "session-tracker", "1", "1" * bool(edited), read_only],
        "form": agree,
        "copy": lambda _, path: save(path),
        "close": save,
    }
    taken = play(import_sessions(Program("Calc", list), ""), **usual | answers)
    return {kind: [step[1:] for step in taken if step[0] == kind] for kind, *_ in taken}


def profits_in(tracker):
    return [session.profit for session in open_tracker(tracker).sessions]


def test_questions_are_asked_again_after_a_bad_answer_and_not_at_the_next_import(tracker, tmp_path):
    shown = importing(tracker, write(tmp_path / "a.csv", UNCLEAR), choose=[1], type=in_turn(["lots"], ["1,5"]))
    assert "above 0" in shown["type"][1][0]
    assert shown["confirm"][0][0].startswith("Would add 2 sessions (2026-03-04 to 2026-05-04, profit 60.00")
    assert str(tmp_path) not in str([shown["choose"], shown["form"]])
    shown = importing(tracker, write(tmp_path / "b.csv", UNCLEAR + " / 06/04/2026,10,0,EUR"), confirm=None)
    assert shown["confirm"][0][0].startswith("Would add 1 session (2026-06-04 to 2026-06-04, profit -15.00")


def test_the_reading_is_shown_and_a_column_can_be_given_another_meaning(tracker, tmp_path):
    file = write(tmp_path / "a.csv", "Date,Buy-in,Cash-out,Tips / 2026-05-13,100,300,10")
    first, second = importing(tracker, file, form=in_turn(change("Tips", "Bounties"), agree))["form"]
    assert "profit 190.00" in first[0]
    assert second[1] == [
        ["Date", "Type", "Buy-in", "Cash-out", "Bounties", "Profit"],
        ["2026-05-13", "Tournament", "100.00", "300.00", "10.00", "210.00"],
    ]
    assert profits_in(tracker) == [7, 210]


def test_a_wrong_answer_can_be_taken_back_and_mends_the_rows(tracker):
    ledger = SAMPLES / "pokernow.csv"
    importing(tracker, ledger, choose=in_turn([0], [1]))
    assert profits_in(tracker) == [7, -2000, 5150]
    shown = importing(tracker, ledger, form=in_turn(change("Your answers", "Ask me again"), agree), choose=[0])
    assert "2 rows corrected" in shown["tell"][0][0]
    assert profits_in(tracker) == [7, -20, 51.5]


def test_the_open_trackers_unsaved_rows_count_and_are_kept(tracker, contents, tmp_path):
    shown = importing(tracker, write(tmp_path / "typed.csv", f"{HEADINGS}{TYPED_ROW} / {NEW_ROW}"), contents[1])
    assert shown["confirm"][0][0].startswith("Would add 1 session (2026-03-22 to 2026-03-22, profit 30.00")
    assert profits_in(tracker) == [7, 1000, 30]


@pytest.mark.parametrize("dialog", ["pick", "choose", "type", "form", "confirm"])
def test_cancelling_any_dialog_changes_nothing(tracker, contents, tmp_path, dialog):
    answers = {"choose": [0], "type": ["1.5"], dialog: None}
    shown = importing(tracker, write(tmp_path / "a.csv", UNCLEAR), contents[1], **answers)
    assert (list(shown)[-1], tracker.read_bytes(), len(list(tmp_path.iterdir()))) == (dialog, contents[0], 2)


@pytest.mark.parametrize(
    ("location", "read_only", "sentence"),
    [
        (None, "1", "open as read-only"),
        ("https://example.com/my%20tracker.xlsx", "", "my tracker.xlsx is open from OneDrive"),
        ("Book1", "", "Save Book1 as an .xlsx file first"),
    ],
)
def test_a_tracker_that_cannot_be_written_is_refused_first(tracker, location, read_only, sentence):
    with pytest.raises(RefusalError, match=sentence):
        importing(location or tracker, SAMPLES / "pbt.csv", read_only=read_only)


def test_a_file_that_changes_after_the_totals_is_not_imported(tracker, contents, tmp_path):
    def change_and_agree(*_):
        write(tmp_path / "a.csv", HEADINGS + NEW_ROW.replace("40", "4000"))
        return []

    with pytest.raises(RefusalError, match="changed after you saw the totals"):
        importing(tracker, write(tmp_path / "a.csv", HEADINGS + NEW_ROW), contents[1], confirm=change_and_agree)
    assert tracker.read_bytes() == contents[1]


@pytest.mark.libreoffice
def test_in_a_real_window(tracker, tmp_path):
    file = write(tmp_path / "a.csv", UNCLEAR.replace("Currency", "Currency,Tips").replace("USD", "USD,10"))
    with MenuUser(shutil.copy(tracker, tmp_path / "open.xlsx"), extension=True) as user:
        rows = user.run('result = cells("Sessions!A1:Z40").DataArray')
        headings = next(row for row in rows if "Date" in row)
        free = rows.index(headings) + 3
        date, profit = (f"Sessions!{chr(65 + headings.index(name))}{free}" for name in ("Date", "Profit"))
        assert user.enter(date, "2026-02-21")
        user.select(profit)
        user.type("1000")  # Not even Enter is pressed.
        user.choose("Import", "Files")
        user.answer("Return", typed=file, title="Choose")
        assert "03/04/2026" in user.answer("Down", "Return")
        assert "EUR" in user.answer("Return", typed="1.5")
        user.set_drop_down("Tips", "(not used)")
        assert "profit 50.00" in user.answer("Return")
        assert "profit 60.00" in user.answer("Return")
        assert "unsaved edits are saved" in user.answer("Return")
        assert user.answer("Return").startswith("Added 2 sessions (2026-04-03 to 2026-04-05, profit 60.00")
        wait_for(lambda: user.title().startswith(user.path.name), "the tracker")
        assert user.value("total_profit") == 7 + 1000 + 60
        assert (datetime.date(2026, 2, 21), 1000) in [(s.date, s.profit) for s in open_tracker(user.path).sessions]
