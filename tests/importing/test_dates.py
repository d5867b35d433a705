import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.importing.support import read, reasons
from xlpoker.refusal import RefusalError


def column(*cells, heading="Date"):
    return f"{heading};Profit\n" + "".join(f"{cell};10\n" for cell in cells)


def dates(reading):
    return [str(session.date) for session in reading.sessions]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "2026/3/14", "20260314", "14.03.2026", "14. 3. 2026", "3/14/26", "14/03/26", "2026年3月14日"),
        *("14 Mar 2026", "14-Mar-26", "March 14th, 2026", "Saturday, March 14, 2026", "Sat 14/03/2026"),
        *(
            "14. März 2026",
            "14 de marzo de 2026",
            "sam. 14 mars 2026",
            "lördag 14 mars 2026",
            "sábado, 14 de março de 2026",
        ),
        *("za 14 mrt 2026", "lørdag den 14. marts 2026", "14 marzo 2026", "46095"),
    ],
)
def test_spellings_of_a_day(text):
    (session,) = read(column(text)).sessions
    assert (session.date, session.start) == (datetime.date(2026, 3, 14), None)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14 20:10", "2026-03-14T20:10:00.120Z", "2026-03-14T20:10:00+05:30", "3/14/2026 8:10 PM"),
        *(
            "Mar 14, 2026 at 8:10 p.m.",
            "14.03.2026 20:10 Uhr",
            "2026-03-14 20:10 CET",
            "8:10 PM 3/14/2026",
            "20:10:00 2026-03-14",
            *("3/14/2026 8:10p", "14.03.2026 kl. 20.10", "14/03/2026 20h10min", "14/03/26 20.10", "2026-03-14 2010"),
            *(
                "Sat Mar 14 20:10:00 2026",
                "Sat, 14 Mar 2026 20:10:00 +0200",
                "20h10 14/03/2026",
                "14/03/2026 ore 20:10",
            ),
            "202603142010",
            "20260314T201000",
            "46095.8402777778",
            "46095,8402777778",
            "1773519000",
            "1773519000000",
        ),
    ],
)
def test_spellings_of_a_moment(text):
    (session,) = read(column(text)).sessions
    assert (session.date, session.start) == (datetime.date(2026, 3, 14), datetime.time(20, 10))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2026-02-30", "not a day in the calendar"),
        ("31/02/2026", "not a day in the calendar"),
        ("9-Jan", "needs a day, a month and a year"),
        ("1/9", "needs a day, a month and a year"),
        ("1926-01-13", "from 1970 to 2099"),
        ("2026-01-13 25:00", "not a date"),
        ("yesterday", "not a date"),
    ],
)
def test_a_bad_date_is_rejected_with_its_line(text, reason):
    reading = read(column("2026-01-13", text))
    assert dates(reading) == ["2026-01-13"]
    assert reason in reasons(reading)[3]


def test_the_last_row_can_settle_the_order():
    assert dates(read(column("03/04/2026", "13/04/2026"))) == ["2026-04-03", "2026-04-13"]
    assert dates(read(column("03/04/2026", "04/13/2026"))) == ["2026-03-04", "2026-04-13"]


def test_an_order_that_makes_no_difference_is_not_asked_for():
    assert dates(read(column("03/03/2026"))) == ["2026-03-03"]


def test_the_heading_can_settle_the_order():
    assert dates(read(column("03/04/2026", heading="Date (MM/DD/YYYY)"))) == ["2026-03-04"]


@pytest.mark.parametrize("cells", [["03/04/2026"], ["03.04.2026"], ["03/04/2026", "2026-04-13", "31/02/2026"]])
def test_the_order_is_never_guessed(cells):
    with pytest.raises(RefusalError, match="day or month first"):
        read(column(*cells))


def test_a_short_year_may_come_first():
    with pytest.raises(RefusalError, match="Which date is"):
        read(column("26-03-14", "26-03-21"))
    assert dates(read(column("26-03-14", "26-03-21"), "--year-first")) == ["2026-03-14", "2026-03-21"]


def test_both_orders_in_one_column():
    content = column("13/04/2026", "04/13/2026")
    with pytest.raises(RefusalError, match="some dates have the day first and some the month"):
        read(content)
    assert list(reasons(read(content, "--day-first"))) == [3]


def test_a_flag_that_the_file_contradicts_is_refused():
    with pytest.raises(RefusalError, match="which can't be day first"):
        read(column("03/04/2026", "04/13/2026"), "--day-first")


@given(
    days=st.lists(st.dates(datetime.date(1995, 1, 1), datetime.date(2040, 1, 1)), min_size=1, max_size=4),
    pattern=st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m-%d-%Y"]),
)
def test_a_column_is_read_rightly_or_refused(days, pattern):
    cells = [day.strftime(pattern) for day in days]
    if all(day.day <= 12 for day in days) and any(day.day != day.month for day in days):
        with pytest.raises(RefusalError):
            read(column(*cells))
    else:
        assert [session.date for session in read(column(*cells)).sessions] == days


@pytest.mark.parametrize(
    ("cells", "year", "expected"),
    [
        (["12/13", "12/27", "1/10"], 2025, ["2025-12-13", "2025-12-27", "2026-01-10"]),
        (["10 Jan", "27 Dec", "13 Dec"], 2025, ["2026-01-10", "2025-12-27", "2025-12-13"]),
        (["20.03.", "18.03.", "25.03.", "01.04."], 2024, ["2024-03-20", "2024-03-18", "2024-03-25", "2024-04-01"]),
    ],
)
def test_dates_without_a_year_run_on_from_the_earliest(cells, year, expected):
    assert dates(read(column(*cells), f"--year {year}")) == expected


@pytest.mark.parametrize(
    "text", ["3.5", "3,5", "3:30", "03:30:00", "3:30:00 AM", "3h30", "3h 30m", "3.5 hrs", "210 min", "3.500", "3.5e0"]
)
def test_spellings_of_a_length(text):
    assert read(f"Date;Profit;Hours\n2026-01-13;10;{text}").sessions[0].hours == 3.5


@pytest.mark.parametrize("text", ["-1", "3:75", "NaN", "about 3", "9999", "03. Mai", "$3"])
def test_a_bad_length_costs_only_the_hours(text):
    reading = read(f"Date;Profit;Hours\n2026-01-13;10;{text}")
    assert [(session.profit, session.hours) for session in reading.sessions] == [(10, None)]
    assert reading.warnings[0].startswith(f'Line 2: Hours is "{text}"')


@pytest.mark.parametrize(
    ("start", "end"),
    [("22:00", "1:30"), ("10 pm", "1:30 AM"), ("22h", "1h30"), ("2200", "0130"), ("22:00", "2026-01-14 01:30")],
)
def test_a_session_over_midnight(start, end):
    (session,) = read(f"Date,Start,End,Profit\n2026-01-13,{start},{end},10").sessions
    assert (str(session.date), session.start, session.hours) == ("2026-01-13", datetime.time(22), 3.5)


def test_a_clock_without_am_or_pm_is_proved_or_asked_about():
    content = "Date,Start,End,Profit\n2026-01-13,7:00,1:30,10"
    with pytest.raises(RefusalError, match="07:00 to 01:30"):
        read(content)
    assert [read(content, flag).sessions[0].hours for flag in ("--twelve-hour", "--no-twelve-hour")] == [6.5, 18.5]
    assert [row.hours for row in read(f"{content}\n2026-01-14,19:00,23:00,5").sessions] == [18.5, 4]


def test_a_break_is_taken_off():
    reading = read("Date,Start,End,Break,Profit\n2026-01-13,18:00,22:00,30,10\n2026-01-14,18:00,22:00,0.5,10")
    assert [session.hours for session in reading.sessions] == [3.5, None]
    assert "hours or minutes" in reading.warnings[0]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Duration (min)", "210"),
        ("Minutes", "210"),
        ("Duration", "3.5"),
        ("Hours,Minutes", "3,30"),
        ("Hrs,Mins", "3.5,210"),
    ],
)
def test_the_heading_gives_the_unit(headings, cells):
    assert read(f"Date,Profit,{headings}\n2026-01-13,10,{cells}").sessions[0].hours == 3.5


def test_a_duration_that_may_be_minutes_is_not_guessed():
    content = "Date,Profit,Duration\n2026-01-13,10,90"
    with pytest.raises(RefusalError, match="in hours or in minutes"):
        read(content)
    assert read(content, "--map minutes=Duration").sessions[0].hours == 1.5
