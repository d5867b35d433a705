import datetime
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.importing.support import run_json, save_workbook
from xlpoker.tracker.duplicates import find_new
from xlpoker.tracker.schema import Session, Transfer


def session(day=13, profit=-100.0, **fields):
    usual = {"place": "Club", "buy_in": 100.0, "hours": 3.0}
    return Session(datetime.date(2026, 1, day), profit, **usual | fields)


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


@given(histories, st.data())
def test_a_later_export_adds_exactly_what_the_earlier_one_lacked(history, data):
    earlier = data.draw(st.permutations(history))[: data.draw(st.integers(0, len(history)))]
    found = find_new(history, earlier)
    assert Counter(found.new) == Counter(history) - Counter(earlier)
    assert found.duplicates == len(earlier)


@given(histories, histories)
def test_a_second_import_adds_nothing(saved, incoming):
    assert find_new(incoming, saved + find_new(incoming, saved).new).new == []


@given(histories, st.data())
def test_editing_what_only_describes_a_session_does_not_bring_it_back(history, data):
    edits = st.sampled_from([{}, {"notes": "tilted"}, {"place": "Renamed"}, {"game": "PLO", "kind": "Tournament"}])
    assert find_new(history, [replace(row, **data.draw(edits)) for row in history]).new == []


def test_identical_sessions_count_as_often_as_one_file_has_them():
    assert len(find_new([session()] * 2, []).new) == 2
    assert len(find_new([session()] * 3, [session()] * 2).new) == 1


def test_what_another_program_does_when_saving_makes_no_difference():
    row = session(profit=0.1 + 0.2, hours=532 / 60, start=datetime.time(18, 51, 57), notes="a\r\nb")
    resaved = replace(row, profit=0.3, hours=8.86666666666667, start=datetime.time(18, 51), notes="a\nb")
    assert find_new([row], [resaved], exact=True).new == []


def test_corrected_hours_do_not_bring_a_session_back():
    found = find_new([session(12), session(13)], [session(12), session(13, hours=4.0)])
    assert (found.new, found.edited) == ([], [session(13)])


@pytest.mark.parametrize("difference", [{"hours": 5.0}, {"buy_in": 300.0}, {"start": datetime.time(21)}])
def test_the_same_loss_twice_in_a_day_is_two_sessions(difference):
    first = session(start=datetime.time(14) if "start" in difference else None)
    assert find_new([replace(first, **difference)], [first]).duplicates == 0


def test_a_coincidence_between_two_sites_is_two_sessions():
    here = [session(day, 10.0 * day) for day in (1, 2, 3)] + [session(4)]
    there = [session(day, -7.0 * day, place="Site") for day in (1, 2, 3)] + [session(4, place="Site")]
    assert find_new(there, here).new == there
    assert find_new(there[3:], [], here[3:]).new == there[3:]


def test_one_coincidence_does_not_make_a_file_look_imported():
    here = [session(day, 10.0 * day) for day in (5, 6, 7)] + [session(4)]
    there = [session(4, place="Site")] + [session(day, -7.0 * day, place="Site") for day in (5, 6, 7)]
    assert find_new(there, here).new == there


@pytest.mark.parametrize("start", [None, datetime.time(19)])
@pytest.mark.parametrize("field", ["place", "notes"])
def test_the_same_buy_in_lost_at_two_sites_day_after_day(field, start):
    def history(name, win):
        fields = {field: name, "start": start, "kind": "Tournament"}
        return [session(day, win if day == 3 else -100.0, **fields) for day in range(1, 9)]

    assert len(find_new(history("Bounty Builder", 400.0), history("Daily Special", 250.0)).new) == 8


@pytest.mark.parametrize("field", ["place", "notes"])
def test_a_later_export_is_not_matched_with_the_rows_of_another_site(field):
    here, there = ([session(day, **{field: name}) for day in range(1, 9)] for name in ("Stars", "GG"))
    assert find_new(here, here[:5] + there).new == here[5:]


def test_edits_are_recognised_in_a_longer_export_and_within_one_command():
    old = [session(1, 40.0), session(2), session(3, 75.0)]
    new = [replace(row, place="Renamed") for row in old] + [session(4), session(5)]
    assert find_new(new, old).new == find_new(new, [], old).new == new[3:]


def test_a_bare_match_in_an_unknown_file_is_reported():
    bare = session(place="", hours=None)
    assert find_new([bare, session(14, 5.0)], [session()]).edited == [bare]


def test_a_result_corrected_in_the_players_own_sheet_is_pointed_out():
    corrected = session(2, 54.0)
    assert find_new([session(1), corrected, session(3)], [session(1), session(2, 45.0)]).lookalikes == [corrected]


def test_identical_sessions_on_two_sheets_both_count(tmp_path):
    def add(*second):
        sheets = {"Stars": (-11, 5, 6), "GG": second}
        rows = {title: [["Date", "Profit"], *(["2026-01-13", n] for n in wins)] for title, wins in sheets.items()}
        result = run_json("import", save_workbook(tmp_path / "a.xlsx", rows), "--into", tmp_path / "t.xlsx")
        return result["sessions"], result["duplicates"]

    assert [add(7, 8), add(7, 8, -11), add(7, 8, -11)] == [(5, 0), (1, 5), (0, 6)]


def test_a_doubtful_duplicate_is_reported_and_can_be_overruled():
    other = session(place="Casino")
    assert find_new([other], [session()]).edited == [other]
    assert find_new([other], [session()], exact=True).new == [other]


def test_a_changed_result_is_pointed_out():
    changed = session(profit=20.0, start=datetime.time(18))
    found = find_new([changed], [session(start=datetime.time(18))])
    assert found.new == found.lookalikes == [changed]


def test_transfers():
    deposit = Transfer(datetime.date(2026, 1, 13), 500.0)
    assert find_new([deposit, deposit], [replace(deposit, notes="from savings")]).new == [deposit]
