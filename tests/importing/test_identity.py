import datetime
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.importing.support import SAMPLES, read_path, run, run_json, save_workbook, without_keys, write
from xlpoker.tracker import identity
from xlpoker.tracker.identity import compare, find_new_hands
from xlpoker.tracker.schema import Hand, Session, Transfer
from xlpoker.tracker.workbook import open_tracker

FIELD = SAMPLES / "field"


def session(day=13, profit=-100.0, **fields):
    usual = {"place": "Club", "buy_in": 100.0, "hours": 3.0}
    return Session(datetime.date(2026, 1, day), profit, **usual | fields)


def look_up(incoming, known, name="a.csv", **options):
    (found,) = compare([incoming], known, name, **options)
    return found


def imported(rows, name="a.csv"):
    return look_up(rows, [], name).new


def typed(rows, name=""):
    return rows


def new(incoming, known, name="a.csv", **options):
    return without_keys(look_up(incoming, known, name, **options).new)


def held(path):
    """The number of sessions in a tracker, and their profit."""
    sessions = open_tracker(path).sessions
    return len(sessions), pytest.approx(sum(row.profit * row.rate for row in sessions))


either_way = pytest.mark.parametrize("entered", [imported, typed])
histories = st.lists(
    st.builds(
        session,
        day=st.integers(1, 4),
        profit=st.sampled_from([-100.0, 0.0, 50.0]),
        place=st.sampled_from(["Club", "Casino", ""]),
        hours=st.sampled_from([None, 2.0, 3.0]),
        start=st.sampled_from([None, datetime.time(18), datetime.time(21)]),
    ),
    max_size=12,
)


@either_way
@given(histories, st.data())
def test_a_later_export_adds_exactly_what_the_earlier_one_lacked(entered, history, data):
    earlier = data.draw(st.permutations(history))[: data.draw(st.integers(0, len(history)))]
    assert Counter(new(history, entered(earlier), "later.csv")) == Counter(history) - Counter(earlier)


@given(histories, histories)
def test_a_second_import_adds_nothing(saved, incoming):
    assert new(incoming, saved + look_up(incoming, saved).new) == []


@given(histories, st.data())
def test_no_edit_in_the_tracker_brings_a_row_back(history, data):
    day = datetime.date(2025, 5, 5)
    edits = st.sampled_from(
        [{}, {"notes": "tilt"}, {"place": "Casino"}, {"profit": 50.0}, {"date": day, "start": None}]
    )
    found = look_up(history, [replace(row, **data.draw(edits)) for row in imported(history)], "renamed.csv")
    assert (found.new, found.changed, found.reread, found.doubtful) == ([], [], [], [])


@given(histories, st.data())
def test_nor_does_describing_a_row_that_has_no_key(history, data):
    edits = st.sampled_from([{}, {"notes": "tilted"}, {"game": "PLO", "kind": "Tournament"}])
    assert new(history, [replace(row, **data.draw(edits)) for row in history]) == []


@either_way
def test_identical_sessions_count_as_often_as_one_file_has_them(entered):
    assert len(new([session()] * 2, [])) == 2
    assert len(new([session()] * 3, entered([session()] * 2))) == 1


def test_what_another_program_does_when_saving_makes_no_difference():
    row = session(profit=0.1 + 0.2, hours=532 / 60, start=datetime.time(18, 51, 57), notes="a\r\nb")
    resaved = replace(row, profit=0.3, hours=8.86666666666667, start=datetime.time(18, 51), notes="a\nb")
    assert new([row], [resaved], exact=True) == []


@either_way
def test_rows_described_anew_in_their_file_are_recognised(entered):
    old = [session(1, 40.0), session(2), session(3, 75.0), session(4)]
    later = [replace(row, place="Renamed", notes="new") for row in old] + [session(5)]
    assert new(later, entered(old)) == later[4:]


@either_way
@pytest.mark.parametrize("start", [None, datetime.time(19)])
@pytest.mark.parametrize("field", ["place", "notes"])
def test_the_same_buy_in_lost_at_two_sites_day_after_day(entered, field, start):
    def history(name, win):
        fields = {field: name, "start": start, "kind": "Tournament"}
        return [session(day, win if day == 3 else -100.0, **fields) for day in range(1, 9)]

    assert len(new(history("Bounty Builder", 400.0), entered(history("Daily Special", 250.0)))) == 8


@either_way
@pytest.mark.parametrize("field", ["place", "notes"])
def test_a_later_export_is_not_matched_with_the_rows_of_another_site(entered, field):
    here, there = ([session(day, **{field: name}) for day in range(1, 9)] for name in ("Stars", "GG"))
    assert new(here, entered(here[:5]) + entered(there, "gg.csv")) == here[5:]


@either_way
def test_two_starts_are_two_sessions(entered):
    assert len(new([session(start=datetime.time(21))], entered([session(start=datetime.time(14))]))) == 1


def test_a_typed_session_is_found_in_a_file_that_has_many_more():
    file = [session(day, 10.0 * day, notes="from the app") for day in range(1, 9)]
    assert new(file, [session(5, 50.0, hours=None)]) == file[:4] + file[5:]


def test_a_doubtful_duplicate_is_reported_and_can_be_overruled():
    other = session(place="Casino")
    assert look_up([other], [session()]).doubtful == [other]
    assert new([other], [session()], exact=True) == [other]


def test_an_identical_row_in_another_sites_file_is_pointed_out():
    found = look_up([session(1, -7.0), session(2)], imported([session(1, 9.0), session(2)], "stars.csv"), "gg.csv")
    assert found.repeated == [session(2)]


def test_transfers():
    deposit = Transfer(datetime.date(2026, 1, 13), 500.0)
    assert new([deposit, deposit], [replace(deposit, notes="from savings")]) == [deposit]


def test_many_rows_on_one_day_are_compared_in_proportion(monkeypatch):
    calls = Counter()
    monkeypatch.setattr(identity, "_may_start_together", lambda *_: calls.update("n"))
    look_up([session(notes=f"a{i}") for i in range(600)], [session(notes=f"b{i}") for i in range(600)])
    assert calls["n"] <= 600 * 5 * 50


@pytest.mark.parametrize("names", [("stars.csv", "gg.csv"), ("export.csv", "export.csv")])
@pytest.mark.slow
def test_two_sites_in_two_commands(tmp_path, names):
    for sample, name in zip(("stars.csv", "gg.csv") * 2, names * 2, strict=True):
        run_json("import", write(tmp_path / name, (FIELD / sample).read_text()), "--into", tmp_path / "t.xlsx")
    assert held(tmp_path / "t.xlsx") == (6, 29)


@pytest.mark.slow
def test_identical_sessions_on_two_sheets_both_count(tmp_path):
    def add(*second):
        sheets = {"Stars": (-11, 5, 6), "GG": second}
        rows = {title: [["Date", "Profit"], *(["2026-01-13", n] for n in wins)] for title, wins in sheets.items()}
        result = run_json("import", save_workbook(tmp_path / "a.xlsx", rows), "--into", tmp_path / "t.xlsx")
        return result["sessions"], result["duplicates"]

    assert [add(7, 8), add(7, 8, -11), add(7, 8, -11)] == [(5, 0), (1, 5), (0, 6)]


@pytest.mark.parametrize(
    ("text", "first", "advised", "totals"),
    [
        ("Date,Buy-in,More,Cash-out\n2026-01-16,100,150,400\n2026-01-17,100,,0", [], ["--map", "rebuys=More"], (2, 50)),
        (
            "Date,Profit,Notes\n2026-01-16,500,Deposit by card\n2026-01-17,-20,",
            [],
            ["--type", "Deposit by card=deposit"],
            (1, -20),
        ),
        ("Date,Buy-in,Prize\n2026-01-16,10,\n2026-01-17,10,50", [], ["--blank-is-zero"], (2, 30)),
        ("Date,Profit\n2026-01-16,100 €\n2026-01-17,-20 €", [], ["--rate", "EUR=1.5"], (2, 120)),
        ((SAMPLES / "pokernow.csv").read_text(), ["--player", "hero"], ["--cents"], (2, 31.5)),
    ],
)
@pytest.mark.slow
def test_following_advice_after_the_import_mends_the_tracker(tmp_path, text, first, advised, totals):
    command = "import", write(tmp_path / "a.csv", text), "--into", tmp_path / "t.xlsx", *first
    for flags in [], advised, advised, []:
        run_json(*command, *flags)
        assert not flags or held(tmp_path / "t.xlsx") == totals
    assert held(tmp_path / "t.xlsx") == totals


@pytest.mark.slow
def test_a_result_changed_in_the_file_is_taken_only_when_told(tmp_path):
    text, into = "Date,Site,Profit\n2026-01-16,A,10\n2026-01-17,A,45\n2026-01-18,A,-5", tmp_path / "t.xlsx"
    run_json("import", write(tmp_path / "a.csv", text), "--into", into)
    command = "import", write(tmp_path / "a.csv", text.replace("45", "54")), "--into", into
    (warning,) = run_json(*command)["warnings"]
    assert "a profit of 45.00, where the file gives 54.00" in warning
    assert held(into) == (3, 50)
    assert run_json(*command, "--correct")["corrected"] == 1
    assert (held(into), run_json(*command)["warnings"]) == ((3, 59), [])


@pytest.mark.slow
def test_a_later_rate_leaves_earlier_rows_as_they_were_unless_told(tmp_path):
    text, into = "Date,Profit\n2026-01-16,100 €", tmp_path / "t.xlsx"
    run_json("import", write(tmp_path / "a.csv", text), "--into", into, "--rate", "EUR=1.5")
    command = "import", write(tmp_path / "a.csv", text + "\n2026-01-17,10 €"), "--into", into, "--rate", "EUR=2"
    assert "at a rate such as 1.5" in run_json(*command)["warnings"][0]
    assert held(into) == (2, 170)
    run_json(*command, "--correct")
    assert held(into) == (2, 220)


@pytest.mark.slow
def test_rows_that_were_imported_before_there_were_keys(tmp_path):
    """The fixture is the export of a tracker into which xlpoker's first release had imported these files."""
    old, into = read_path(SAMPLES.parent / "imported-in-format-1.csv"), tmp_path / "t.xlsx"
    open_tracker(into).add(old.sessions, old.transfers, "EUR")
    names = "pbt.csv", "homemade-eu.csv", "field/stars.csv", "field/topup.csv", "field/sharkscope-rake.csv"
    for name in names:
        output = run_json("import", SAMPLES / name, "--into", into, "--rate", "USD=1", "--dry-run")
        assert (name, output["sessions"], output["transfers"]) == (name, 0, 0)
    assert run_json("import", FIELD / "gg.csv", "--into", into, "--dry-run")["sessions"] == 3
    # That release left the top-up of 200 out.
    before = held(into)[1].expected
    assert "--correct" in run("import", FIELD / "topup.csv", "--into", into).stderr
    run_json("import", FIELD / "topup.csv", "--into", into, "--correct")
    assert held(into) == (len(old.sessions), before - 200)


@pytest.mark.slow
def test_another_tracker_brings_its_hands_once(tmp_path):
    hands = [Hand(datetime.date(2026, 1, 13), cards="AhKh", pot=100.0, to_call=50.0, notes="=1+1")] * 2
    open_tracker(tmp_path / "other.xlsx").add([session()], [], "", hands)
    outputs = [run_json("import", tmp_path / "other.xlsx", "--into", tmp_path / "t.xlsx") for _ in range(2)]
    assert [(output["sessions"], output["hands"], output["duplicates"]) for output in outputs] == [(1, 2, 0), (0, 0, 3)]
    brought = open_tracker(tmp_path / "t.xlsx").hands
    assert without_keys(brought) == open_tracker(tmp_path / "other.xlsx").hands
    assert find_new_hands(without_keys(brought), [replace(hand, notes="edited") for hand in brought]) == []
