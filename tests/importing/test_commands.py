"""The commands, from the sample files to the dashboard."""

import json
import shutil
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from tests.importing.support import EXPECTED, SAMPLES, TOTALS, run, run_json, write
from tests.support import office
from xlpoker.cli import importing as command
from xlpoker.tracker import limits, sources
from xlpoker.tracker.workbook import open_tracker

pytestmark = pytest.mark.slow

PBT, US = SAMPLES / "pbt.csv", SAMPLES / "homemade-us.csv"
NOTHING = dict.fromkeys(TOTALS, 0) | {"tournaments": 0, "hands": 0, "corrected": 0, "rejected": [], "warnings": []}


def reported(*args):
    return {name: value for name, value in run_json(*args).items() if name in (*NOTHING, "duplicates")}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    path = tmp_path_factory.mktemp("made") / "tracker.xlsx"
    run_json("import", PBT, "--into", path)
    return path


@pytest.fixture
def tracker(made, tmp_path):
    """A tracker that holds the sessions of pbt.csv."""
    return shutil.copyfile(made, tmp_path / "tracker.xlsx")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_refused_file_stops_the_whole_import(tracker):
    before = files_in(tracker.parent)
    for into in tracker, tracker.with_name("new.xlsx"):
        result = run("import", SAMPLES / "field/ko.csv", SAMPLES / "ambiguous-dates.csv", "--into", into, "--json")
        assert (result.exit_code, result.stdout) == (1, "")
        assert EXPECTED["ambiguous-dates.csv"]["refused"] in result.stderr
        assert "--day-first (3 April 2026) or --month-first" in result.stderr
    assert files_in(tracker.parent) == before


@pytest.mark.parametrize(("flag", "first"), [("--day-first", "2026-04-03"), ("--month-first", "2026-03-04")])
def test_a_dry_run_says_what_it_would_add_and_writes_nothing(tmp_path, flag, first):
    result = run("import", SAMPLES / "ambiguous-dates.csv", "--into", tmp_path / "t.xlsx", flag, "--dry-run")
    assert f"Would add 2 sessions ({first} to" in result.stdout
    assert "profit -30.00, 5.00 hours" in result.stdout
    assert not files_in(tmp_path)


def test_the_same_file_again_changes_nothing(tracker):
    before = files_in(tracker.parent)
    assert reported("import", PBT, "--into", tracker) == NOTHING | {"duplicates": 5}
    assert files_in(tracker.parent) == before


def test_a_later_export_adds_only_its_new_rows(tracker, tmp_path):
    title, header, *lines = PBT.read_text(encoding="utf-8").splitlines()
    new = lines[2].replace("2026-03-07", "2026-03-21")
    later = write(tmp_path / "later.csv", "\n".join([title, header, new, new, *lines]))
    added = {"sessions": 2, "profit": -352, "hours": 8, "tournaments": 2, "duplicates": 5}
    assert reported("import", later, "--into", tracker) == NOTHING | added
    assert [session.profit for session in open_tracker(tracker).sessions] == [62.5, -1500, -176, 285, -176, -176]


def test_files_in_one_command_are_compared_with_each_other(tmp_path):
    output = run_json("import", US, US, "--into", tmp_path / "t.xlsx", "--dry-run")
    assert (output["sessions"], output["duplicates"]) == (4, 4)


@pytest.mark.libreoffice
def test_a_tracker_edited_and_saved_in_libreoffice_still_knows_its_rows(tracker):
    edits = {"Sessions!F5": "Renamed room", "Sessions!E6": "PLO"}
    shutil.copyfile(office.running_office().convert(tracker, ".xlsx", edits), tracker)
    sessions = open_tracker(tracker).sessions
    assert [sessions[0].place, sessions[1].game] == list(edits.values())
    assert reported("import", PBT, "--into", tracker, "--correct") == NOTHING | {"duplicates": 5}


def test_rejected_rows_are_listed_with_line_and_reason(tmp_path):
    path = write(tmp_path / "a.csv", "Date,Profit\n2026-01-13,10\n\n2026-01-14,\x1b[2Jlots\n" + "2026-01-15,-10\n" * 9)
    command = "import", path, "--into", tmp_path / "t.xlsx", "--dry-run"
    assert 'Rejected line 4: Profit is " [2Jlots", which is not a number' in run(*command).stdout
    (row,) = run_json(*command)["rejected"]
    assert row == {"file": str(path), "line": 4, "reason": 'Profit is "\x1b[2Jlots", which is not a number'}


def test_a_file_with_only_bad_rows_fails(tmp_path):
    result = run("import", write(tmp_path / "a.csv", "Date,Profit\n2026-01-13,lots"), "--into", tmp_path / "t.xlsx")
    assert (result.exit_code, (tmp_path / "t.xlsx").exists()) == (1, False)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--map", "profit=Wnnings"], "--map profit=Wnnings names no column"),
        (["--type", "Bank=money"], "The meanings are cash"),
        (["--rate", "EUR=1,08"], "such as EUR=1.08"),
        (["--rate", "EUR=0"], "above 0"),
        (["--encoding", "klingon"], "not a text encoding"),
        (["--day-first", "--month-first"], "only one of"),
    ],
)
def test_a_slip_in_the_flags_is_refused(tmp_path, flags, message):
    result = run("import", US, "--into", tmp_path / "t.xlsx", *flags)
    assert result.exit_code
    assert message in result.stderr
    assert not files_in(tmp_path)


def test_a_flag_with_nothing_to_act_on_is_pointed_out(tmp_path):
    flags = "--type A=cash", "--rate GBP=2.0", "--player Ann", "--sheet Log", "--year 2020", "--decimal comma"
    result = run("import", US, "--into", tmp_path / "t.xlsx", "--dry-run", "--json", *" ".join(flags).split())
    warnings = [f"{flag} had nothing to act on, and changed nothing." for flag in flags]
    assert json.loads(result.stdout)["warnings"] == warnings
    assert f"Warning: {warnings[0]}" in result.stderr


def test_a_terminal_is_asked_and_the_answers_are_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "_is_terminal", lambda: True)
    text, into = "Date,Buy-in,More,Cash-out / 03/04,100,50,400", tmp_path / "t.xlsx"
    result = run("import", write(tmp_path / "a.csv", text), "--into", into, typed="1\nsoon\n2025\n3\n")
    assert "3. Rebuys, which you paid: a profit of 250.00" in result.stderr
    assert "Added 1 session (2025-04-03 to 2025-04-03, profit 250.00" in result.stdout
    assert run_json("import", write(tmp_path / "b.csv", text + " / 04/04,10,5,0"), "--into", into)["profit"] == -15
    # Another file's year may be another.
    result = run("import", write(tmp_path / "c.csv", text.replace("400", "9")), "--into", into, "--json")
    assert "Add --year YEAR" in result.stderr


def test_cents_are_saved_for_a_ledger_but_not_for_any_file_with_the_same_plain_headings(tracker, tmp_path):
    ledger, plain = (SAMPLES / "pokernow.csv").read_text(), "Date,Profit / 2026-05-13,150"
    first = write(tmp_path / "a.csv", ledger), write(tmp_path / "b.csv", plain)
    run_json("import", *first, "--into", tracker, "--cents", "--player", "hero")
    later = write(tmp_path / "c.csv", ledger.replace("04-02", "04-09"))
    assert run_json("import", later, first[1], "--into", tracker, "--dry-run")["profit"] == 31.5
    assert "--no-cents" in run("import", write(first[1], plain.replace("13", "14")), "--into", tracker).stderr


def test_the_rates_on_settings_are_used_and_a_later_change_leaves_imported_rows_alone(tracker, tmp_path):
    def list_rates(*rates):
        book = openpyxl.load_workbook(tracker)
        ((title, area),) = book.defined_names["rate_codes"].destinations
        for (cell,), (code, rate) in zip(book[title][area], rates, strict=False):
            cell.value, cell.offset(column=1).value = code, rate
        book.save(tracker)

    command = "import", write(tmp_path / "a.csv", "Date,Profit / 2026-05-13,£100 / 2026-05-14,-$10"), "--into", tracker
    list_rates(("gbp", 1.25), ("CAD", 0.5))
    assert "What is 1 USD worth in EUR" in run(*command).stderr
    assert run_json(*command, "--rate", "USD=1", "--rate", "GBP=2", "--dry-run")["profit"] == 190
    assert run_json(*command, "--rate", "USD=1")["profit"] == 115
    list_rates(("GBP", 3))
    assert reported(*command) == NOTHING | {"duplicates": 2}


def test_a_tracker_without_a_currency_is_asked_for_the_rate_of_the_first(tmp_path):
    run_json("import", write(tmp_path / "a.csv", "Date,Profit / 2026-05-13,900"), "--into", tmp_path / "t.xlsx")
    result = run("import", US, "--into", tmp_path / "t.xlsx")
    assert (result.exit_code, "Add --rate USD=RATE" in result.stderr) == (1, True)


def test_folders_and_zip_files(tracker, tmp_path):
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.write(SAMPLES / "field/home.ods", "2026/home.ods")
        archive.writestr("__MACOSX/._home.ods", "x")
        archive.writestr("read me.txt", "Hello")
    shutil.copy(SAMPLES / "field/ko.csv", tmp_path)
    result = run("import", tmp_path, "--into", tracker, "--dry-run")
    assert "Would add 4 sessions (2026-01-09 to 2026-01-19, profit 800.00" in result.stdout
    assert "Left out 2 of the files" in result.stdout


@pytest.mark.parametrize(
    ("limit", "name"), [("LARGEST_FILE", "a.csv"), ("LARGEST_UNZIPPED", "a.zip"), ("MOST_ZIPPED_FILES", "a.zip")]
)
def test_past_a_limit(tmp_path, monkeypatch, limit, name):
    monkeypatch.setattr(limits, limit, 0)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(shutil.copy(US, tmp_path / "a.csv"))
    assert "the limit is 0" in run("import", tmp_path / name, "--into", tmp_path / "t.xlsx").stderr


def test_running_out_of_memory_gives_a_sentence(tmp_path, monkeypatch):
    def exhaust(*_):
        raise MemoryError

    monkeypatch.setattr(sources, "read_table", exhaust)
    result = run("import", US, "--into", tmp_path / "t.xlsx")
    assert (result.exit_code, files_in(tmp_path)) == (1, {})
    assert "There isn't enough memory" in result.stderr


def test_progress_goes_to_stderr(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "_SECONDS_BETWEEN_REPORTS", 0)
    result = run("import", US, "--into", tmp_path / "t.xlsx", "--dry-run", "--json")
    assert (json.loads(result.stdout)["profit"], f"Reading {US}" in result.stderr) == (375, True)


def test_rows_that_cannot_be_added_safely_are_offered_apart(tracker):
    with zipfile.ZipFile(tracker, "a") as archive:
        archive.writestr("_xmlsignatures/sig1.xml", "<Signature/>")
    tracker.chmod(0o600)
    before, taken = tracker.read_bytes(), write(tracker.with_name("tracker-new-rows.xlsx"), "mine")
    result = run("import", PBT, US, "--into", tracker, "--rate", "USD=1")
    assert (result.exit_code, tracker.read_bytes(), taken.read_bytes()) == (1, before, b"mine")
    assert "digitally signed" in result.stderr
    assert "tracker-new-rows-2.xlsx" in result.stderr
    apart = open_tracker(tracker.with_name("tracker-new-rows-2.xlsx"))
    assert [session.profit for session in apart.sessions] == [245, -600, 0, 730]
    assert apart.path.stat().st_mode == tracker.stat().st_mode


def test_another_tracker_can_be_imported(made, tracker, tmp_path):
    assert reported("import", made, "--into", tracker) == NOTHING | {"duplicates": 5}
    output = run_json("import", made, "--into", tmp_path / "t.xlsx", "--dry-run")
    assert {total: output[total] for total in TOTALS} == EXPECTED["pbt.csv"]


def test_an_export_imports_back_unchanged_and_text_stays_text(tracker, tmp_path):
    awkward = write(tmp_path / "a.csv", "Date,Location,Profit,Notes\n2026-04-13,@home,1.25,=1+1\x1b_x0041_ end")
    run_json("import", awkward, "--into", tracker, "--encoding", "utf-8")
    assert "5 sessions and 1 transfer" in run("export", tracker).stdout
    run_json("import", tmp_path / "tracker.csv", "--into", tmp_path / "again.xlsx")
    first, again = open_tracker(tracker), open_tracker(tmp_path / "again.xlsx")
    assert (again.sessions, again.transfers, again.currency) == (first.sessions, first.transfers, "EUR")
    assert again.sessions[-1].notes == "=1+1\x1b_x0041_ end"


def test_an_export_overwrites_only_when_told(tracker, tmp_path):
    out = write(tmp_path / "out.csv", "mine")
    refused = run("export", tracker, "--out", out)
    assert (refused.exit_code, out.read_bytes()) == (1, b"mine")
    assert "--force" in refused.stderr
    assert run("export", tracker, "--out", tracker, "--force").exit_code == 1
    assert run("export", tracker, "--out", out, "--force").exit_code == 0
    assert out.read_bytes() == b"\xef\xbb\xbf" + run("export", tracker, "--out", "-").stdout_bytes


def test_upgrade_leaves_a_current_tracker_alone(tracker):
    before = files_in(tracker.parent)
    assert "current format" in run("upgrade", tracker).stdout
    assert files_in(tracker.parent) == before


def test_other_commands_do_not_wait_for_the_readers():
    code = "import sys, xlpoker.cli; print([name for name in sys.modules if name.startswith('xlpoker.tracker')])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
