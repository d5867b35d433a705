"""A file that the tracker has seen before: nothing counts twice, and nothing is skipped in silence."""

import datetime
from collections import Counter
from dataclasses import replace
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.importing.support import SAMPLES, options_of, read, run, run_json, save_workbook, without_keys, write
from xlpoker.tracker import entries
from xlpoker.tracker.fields import Hand, Session, Transfer
from xlpoker.tracker.ledger import Ledger, Rows
from xlpoker.tracker.options import QuestionError
from xlpoker.tracker.workbook import open_tracker

FIELD = SAMPLES / "field"
LOG = (
    "Date,Place,Stakes,Buy-in,Cash-out,Hours,Adj / 2026-01-10,Club,1/2,100,220,4,90 / 2026-01-14,Club,1/2,100,50,3,5"
    " / 2026-01-20,Home,1/3,200,510,5,70"
)

MENDS = ("Home", "At home"), ("510", "515"), ("510,5", "510,6"), ("01-20", "01-21")


def merge(before, content, flags="", name="a.csv", remembers=False):
    """The tracker's rows afterwards."""
    file = read(content.replace(" / ", "\n"), flags) if isinstance(content, str) else None
    rows = Rows(name, file.records if file else content, False, True, file.left_out if file else ())
    ledger = Ledger(before, (), remembers=remembers)
    ledger.merge(rows, options_of(flags))
    return [row for row in ledger.rows if row]


def question(*args, **kwargs):
    with pytest.raises(QuestionError) as caught:
        merge(*args, **kwargs)
    return caught.value.question


def results(rows):
    return sorted(row.profit * row.rate for row in rows)


def session(day=13, profit=-100.0, **fields):
    return Session(date=datetime.date(2026, 1, day), profit=profit, **{"place": "Club", "buy_in": 100.0} | fields)


def imported(content, name="a.csv"):
    return merge([], content, "--map ignore=Adj", name)


def typed(content, name=""):
    return without_keys(imported(content))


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
    after = merge(entered(earlier), history, "--no-separate", "later.csv")
    assert Counter(without_keys(after)) == Counter(history)


@given(histories, histories)
def test_a_second_import_adds_nothing(saved, incoming):
    once = merge(imported(saved, "b.csv"), incoming, "--separate --exact-duplicates")
    assert len(merge(once, incoming, "--no-separate --no-correct")) == len(once)


@given(histories, st.data())
def test_no_edit_in_the_tracker_brings_a_row_back(history, data):
    edits = [{}, {"notes": "tilt"}, {"place": "Casino"}, {"profit": 50.0}, {"date": datetime.date(2025, 5, 5)}]
    edited = [replace(row, **data.draw(st.sampled_from(edits))) for row in imported(history)]
    assert merge(edited, history, "--correct") == edited


@either_way
def test_identical_sessions_count_as_often_as_one_file_has_them(entered):
    assert len(merge(entered([session()] * 2), [session()] * 3)) == 3


@either_way
@pytest.mark.parametrize("name", ["a.csv", "renamed.csv"])
@pytest.mark.parametrize(
    ("was", "now", "shown"),
    [
        ("2026-01-20", "2026-01-21", 'date "2026-01-21" for "2026-01-20"'),
        ("2026-01-20", "2026-01-02", 'date "2026-01-02"'),
        ("2026-01-10", "2026-02-10", 'date "2026-02-10"'),
        ("510,5", "510,6.5", 'hours "6.5" for "5"'),
        ("1/3", "2/5", 'stakes "2/5"'),
        ("200,510", "300,610", 'buy-in "300" for "200"'),
        ("510", "515", 'profit "315" for "310"'),
    ],
)
def test_a_mended_row_is_shown_and_taken_only_when_told(entered, name, was, now, shown):
    before, mended, flags = entered(LOG), LOG.replace(was, now), "--map ignore=Adj"
    assert shown in question(before, mended, flags, name).text
    assert merge(before, mended, f"{flags} --no-correct", name) == before
    after = merge(before, mended, f"{flags} --correct", name)
    assert without_keys(after) == typed(mended)
    assert merge(after, mended, flags, name) == after


@pytest.mark.parametrize(
    "mends",
    [
        {"2026": "2025"},
        {"01-20": "01-18", "510": "520"},
        {"01-20,Home": "01-18,Bar"},
        {"01-20": "01-22", "510": "520"},
        {"220": "200", "510": "500"},
    ],
)
def test_rows_mended_in_several_ways_are_not_added_again(mends):
    mended = reduce(lambda text, mend: text.replace(*mend), mends.items(), LOG)
    assert question(imported(LOG), mended, "--map ignore=Adj").default is None
    after = merge(imported(LOG), mended, "--map ignore=Adj --correct")
    assert Counter(without_keys(after)) == Counter(typed(mended))


def test_only_a_change_that_moves_no_total_can_go_unanswered():
    defaults = [question(imported(LOG), LOG.replace(*mend), "--map ignore=Adj").default for mend in MENDS]
    assert defaults == [options_of("--no-correct"), None, None, None]


def test_a_row_that_went_missing_is_shown_and_asked_about_once():
    before, shorter = imported(LOG), LOG.replace(" / 2026-01-14,Club,1/2,100,50,3,5", "")
    assert "-50.00 on 2026-01-14 is not in the file" in question(before, shorter, "--map ignore=Adj").text
    assert results(merge(before, shorter, "--map ignore=Adj --correct")) == [120, 310]
    kept = merge(before, shorter, "--map ignore=Adj --no-correct", remembers=True)
    assert results(merge(kept, shorter, "--map ignore=Adj")) == [-50, 120, 310]


def test_rows_that_an_answer_now_leaves_out_are_shown_whatever_their_dates():
    text = "Date,Name,Profit / 2026-01-13,Al,5 / 2026-01-14,Al,-2 / 2026-01-20,Bo,9"
    before = merge([], text, "--map name=Name")
    assert "9.00 on 2026-01-20 is not in the file" in question(before, text, "--player Al").text
    assert results(merge(before, text, "--player Al --correct")) == [-2, 5]


def test_other_players_whom_the_first_release_added_up_are_pointed_out():
    everybody = without_keys(read(FIELD / "group-name.csv", "--map name=Name").records)
    ledger = Ledger(everybody, (), remembers=False)
    own = read(FIELD / "group-name.csv", "--player Ann").records
    ledger.merge(Rows("a.csv", own, False, True, has_other_players=True), options_of())
    assert ledger.rows == everybody
    assert "-200.00 on 2026-03-14; 140.00 on 2026-03-14; 25.00 on 2026-03-21" in ledger.warnings[0]


def test_exports_that_overlap_part_of_the_way_through_a_day():
    rows = [session(1 + i // 3, float(i), start=datetime.time(10 + i)) for i in range(12)]
    assert without_keys(merge(imported(rows[:8]), rows[4:], name="b.csv")) == rows


def test_a_correction_keeps_what_the_user_wrote():
    before = [replace(row, notes="mine") for row in imported(LOG)]
    after = merge(before, LOG.replace("510,5", "510,6"), "--map ignore=Adj --correct")
    assert [(row.hours, row.notes) for row in after] == [(4, "mine"), (3, "mine"), (6, "mine")]


@either_way
def test_a_new_column_or_encoding_reaches_the_rows(entered):
    after = merge(entered(LOG), LOG, "--map all_in_ev=Adj --correct")
    assert [row.all_in_ev for row in after] == [90, 5, 70]
    content = "Date,Place,Buy-in,Prize\n2026-01-13,Клуб,10,0\n2026-01-14,Дом,10,0".encode("cp1251")
    flags = "--encoding cp1251 --correct"
    assert [row.place for row in merge(entered(read(content).records), read(content, flags).records, flags)] == [
        "Клуб",
        "Дом",
    ]


@pytest.mark.parametrize("rest", ["2026-01-02,20,55", "2026-01-01,5,0", "2026-01-09,5,0 / 2026-01-10,5,9"])
def test_a_row_that_two_sites_happen_to_share_is_two_sessions(rest):
    first, second = (
        f"Date,Buy-in,Prize / 2026-01-01,10,0 / {more}" for more in ("2026-01-01,3,7 / 2026-01-02,30,0", rest)
    )
    both = merge(imported(first), second, name="b.csv")
    assert results(both).count(-10) == 2
    assert merge(both, second, name="b.csv") == merge(both, first) == both


@pytest.mark.parametrize(
    ("first", "second", "right"),
    [
        ("Profit / 2026-01-01,275 / 2026-01-02,-298", "Profit / 2026-01-01,285 / 2026-01-02,-298", [-298, 285]),
        (
            "Buy-in,Prize / 2026-01-01,11,0 / 2026-01-03,5,0",
            "Buy-in,Prize / 2026-01-01,11,0 / 2026-01-03,5,9",
            [-11, 4],
        ),
        (
            "Buy-in,Prize / 2026-01-02,11,0 / 2026-01-04,22,0",
            "Buy-in,Prize / 2026-01-04,22,0 / 2026-01-04,5,0 / 2026-01-06,3,0",
            [-22, -11, -5, -3],
        ),
    ],
)
def test_a_short_file_under_another_name_that_may_be_a_version_is_asked_about(first, second, right):
    before = imported(f"Date,{first}")
    assert question(before, f"Date,{second}", name="b.csv").default is None
    assert results(merge(before, f"Date,{second}", "--no-separate --correct", "b.csv")) == right


def test_a_tournament_that_two_statements_each_have_a_part_of():
    head = "Date,Action,Tournament #,Amount"
    before = merge([], f"{head} / 2026-01-31,Tournament Registration,4001,-11")
    later = f"{head} / 2026-02-01,Tournament Won,4001,40 / 2026-02-02,Tournament Registration,4002,-5"
    assert question(before, later, name="b.csv").default is None
    assert results(both := merge(before, later, "--exact-duplicates", "b.csv")) == [-11, -5, 40]
    assert merge(both, later, name="b.csv") == both


def test_one_lost_buy_in_proves_nothing():
    first, second = "Date,Buy-in,Prize / 2026-01-01,10,0", "Date,Buy-in,Prize / 2026-01-01,10,0 / 2026-01-02,5,0"
    assert "-10.00 on 2026-01-01" in question(imported(first), second, name="b.csv").text
    one = merge(imported(first), second, "--no-separate", "b.csv")
    assert results(one) == results(merge(one, second, name="b.csv")) == [-10, -5]
    both = merge(imported(first), second, "--separate", "b.csv")
    assert results(merge(both, second, name="b.csv")) == [-10, -10, -5]


@either_way
@pytest.mark.parametrize("start", [None, datetime.time(19)])
@pytest.mark.parametrize("field", ["place", "notes"])
def test_the_same_buy_in_lost_at_two_sites_day_after_day(entered, field, start):
    def history(name, win):
        fields = {field: name, "start": start, "kind": "Tournament"}
        return [session(day, win if day == 3 else -100.0, **fields) for day in range(1, 9)]

    assert len(merge(entered(history("Daily Special", 250.0)), history("Bounty Builder", 400.0))) == 16


@either_way
def test_a_later_export_is_not_matched_with_the_rows_of_another_site(entered):
    here, there = ([session(day, place=name) for day in range(1, 9)] for name in ("Stars", "GG"))
    assert len(merge(entered(here[:5]) + entered(there, "gg.csv"), here)) == 16


@either_way
def test_rows_described_anew_in_their_file_are_recognised(entered):
    old = [session(1, 40.0), session(2), session(3, 75.0), session(4)]
    assert len(merge(entered(old), [replace(row, place="Renamed") for row in old] + [session(5)], "--no-correct")) == 5


def test_a_typed_session_is_found_in_a_file_that_has_many_more():
    file = [session(day, 10.0 * day, notes="from the app", hours=3.0) for day in range(1, 9)]
    assert len(merge([session(5, 50.0)], file)) == 8


def test_a_session_from_hand_histories_is_asked_about_and_never_changed():
    before = [session(place="PokerStars", key="hands 1")]
    assert question(before, [session(place="Stars")]).default is None
    assert merge(before, [session(place="Stars", hours=2.0)], "--no-separate --correct") == before
    assert len(merge(before, [session(place="Stars")], "--separate")) == 2


def test_transfers():
    deposit = Transfer(date=datetime.date(2026, 1, 13), amount=500.0)
    assert len(merge([replace(deposit, notes="from savings")], [deposit, deposit])) == 2


def test_many_rows_on_one_day_are_compared_in_proportion(monkeypatch):
    calls = Counter()
    monkeypatch.setattr(entries.Entry, "conflicts_with", lambda *_: calls.update("n") or True)
    merge([session(notes=f"b{i}") for i in range(600)], [session(notes=f"a{i}") for i in range(600)])
    assert 0 < calls["n"] <= 600 * 3 * 50


@pytest.mark.parametrize(
    ("text", "first", "advised", "total"),
    [
        ("Date,Buy-in,More,Cash-out / 2026-01-16,100,150,400", "--map ignore=More", "--map rebuys=More", 150),
        (
            "Date,Profit,Notes / 2026-01-16,500,Deposit by card / 2026-01-17,-20,",
            "--type 'Deposit by card=cash'",
            "--type 'Deposit by card=deposit'",
            -20,
        ),
        ("Date,Profit / 2026-01-16,100 € / 2026-01-17,-20 €", "", "--rate EUR=1.5", 120),
        ("Date,Profit / 2026-01-16,100 / 2026-01-17,-20", "", "--cents", 0.8),
    ],
)
def test_a_new_answer_mends_the_rows_that_were_read_without_it(text, first, advised, total):
    after = merge(merge([], text, first), text, advised)
    assert sum(results(row for row in after if isinstance(row, Session))) == pytest.approx(total)


def test_a_later_rate_leaves_earlier_rows_as_they_were_unless_told():
    text = "Date,Profit / 2026-01-16,100 €"
    before, longer = merge([], text, "--rate EUR=1.5"), f"{text} / 2026-01-17,10 €"
    assert 'rate "2" for "1.5"' in question(before, longer, "--rate EUR=2").text
    assert results(merge(before, longer, "--rate EUR=2 --no-correct")) == [20, 150]
    assert results(merge(before, longer, "--rate EUR=2 --correct")) == [20, 200]


def held(path):
    """The number of sessions in a tracker, and their profit."""
    sessions = open_tracker(path).sessions
    return len(sessions), round(sum(row.profit * row.rate for row in sessions), 6)


@pytest.mark.slow
def test_without_a_terminal_a_mended_row_is_named_with_its_flag(tmp_path):
    command = "import", write(tmp_path / "a.csv", LOG), "--into", tmp_path / "t.xlsx"
    run_json(*command, "--map", "ignore=Adj")
    write(command[1], LOG.replace("01-20", "01-21").replace("220", "230"))
    refused = run(*command)
    assert (refused.exit_code, "--correct (The file)" in refused.stderr) == (1, True)
    assert held(command[3]) == (3, 380)
    assert run_json(*command, "--correct")["corrected"] == 2
    assert (held(command[3]), run_json(*command)["warnings"]) == ((3, 390), [])


@pytest.mark.slow
def test_identical_sessions_on_two_sheets_both_count(tmp_path):
    def add(*second):
        sheets = {"Stars": (-11, 5, 6), "GG": second}
        rows = {title: [["Date", "Profit"], *(["2026-01-13", n] for n in wins)] for title, wins in sheets.items()}
        result = run_json("import", save_workbook(tmp_path / "a.xlsx", rows), "--into", tmp_path / "t.xlsx")
        return result["sessions"], result["duplicates"]

    assert [add(7, 8), add(7, 8, -11)] == [(5, 0), (1, 5)]


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2])
def test_files_that_an_earlier_release_imported(tmp_path, version):
    """Each fixture is the export of a tracker into which that format's release had imported these files."""
    old = read(SAMPLES.parent / f"imported-in-format-{version}.csv")
    tracker = open_tracker(into := tmp_path / "t.xlsx")
    tracker.add(old.records)
    tracker.save()
    names = "pbt.csv", "homemade-eu.csv", "field/stars.csv", "field/topup.csv", "field/sharkscope-rake.csv"
    flags = "--rate USD=1 --rate EUR=1 --dry-run" + " --no-correct" * (version == 1)
    output = run_json("import", *(SAMPLES / name for name in names), "--into", into, *flags.split())
    assert (output["sessions"], output["transfers"], output["warnings"]) == (0, 0, [])
    # The first release kept no tournament's name, so there only the player can tell one lost buy-in from another.
    flags = "--dry-run" + " --separate" * (version == 1)
    assert run_json("import", FIELD / "gg.csv", "--into", into, *flags.split())["sessions"] == 3
    # The first release left the top-up of 200 out.
    count, profit = held(into)
    run_json("import", FIELD / "topup.csv", "--into", into, "--correct")
    assert held(into) == (count, pytest.approx(profit - 200 * (version == 1)))


@pytest.mark.parametrize(("name", "total"), [("ditto-date.csv", 135), ("merged-dates.xlsx", 106)])
def test_rows_that_the_first_release_rejected_for_their_dates(name, total):
    """It kept the rows that had a date, as cash games without their names."""
    records = read(FIELD / name).records
    firsts = {row.date: row for row in reversed(records)}.values()
    before = [replace(row, key="", notes="", kind="Cash") for row in firsts]
    assert sum(results(merge(before, records, "--no-correct"))) == total


@pytest.mark.slow
def test_another_tracker_brings_its_hands_once(tmp_path):
    other = open_tracker(tmp_path / "other.xlsx")
    other.add([session(), *[Hand(cards="AhKh", pot=100.0, to_call=50.0, notes="=1+1")] * 2])
    other.save()
    outputs = [run_json("import", other.path, "--into", tmp_path / "t.xlsx") for _ in range(2)]
    assert [(output["sessions"], output["hands"], output["duplicates"]) for output in outputs] == [(1, 2, 0), (0, 0, 3)]
    assert without_keys(open_tracker(tmp_path / "t.xlsx").hands) == open_tracker(other.path).hands
