"""Home-made sheets whose headings or rows look like one thing and are another."""

import pytest

from tests.importing.support import profits, reasons
from xlpoker.refusal import RefusalError


def sheet(headings, *rows):
    return "\n".join([f"Date,{headings}", *(f"2026-01-{day},{row}" for day, row in enumerate(rows, 13))])


def hours(reading):
    return [session.hours for session in reading.sessions]


@pytest.mark.parametrize("heading", ["$/hr", "$ / Hour", "€/h", "Hr ($)"])
def test_a_win_rate_is_not_the_hours(read, heading):
    assert hours(read(sheet(f"Profit,{heading}", "50,12.5"))) == [None]
    assert hours(read(sheet(f"Profit,Hours,{heading}", "50,4,12.5"))) == [4]


@pytest.mark.parametrize(
    "content",
    [
        sheet("Profit,Currency,Hours,Rate", "100,USD,4,25", "60,USD,3,20"),
        sheet("Profit,Currency,Rate", "100,USD,25", "-60,USD,-20"),
    ],
)
def test_a_win_rate_is_not_an_exchange_rate(read, content):
    assert [session.rate for session in read(content).sessions] == [1, 1]


def test_big_blinds_won_are_not_the_big_blind(read):
    assert read(sheet("Stakes,Profit,BB", "1/2,50,25")).sessions[0].big_blind == 2


@pytest.mark.parametrize(
    "content",
    [
        sheet("Profit,Loss", "50,0", "0,30"),
        sheet("Gewinn,Verlust", "50,", ",-30"),
        sheet("Win,Loss,Net", "50,,50", ",30,-30"),
    ],
)
def test_losses_in_a_column_of_their_own_count_once(read, content):
    assert profits(read(content)) == [50, -30]


def test_a_loss_that_only_a_word_marks_is_not_a_win(read):
    assert profits(read(sheet("Outcome,Profit", "Win,50", "Loss,30"))) == [50, -30]


def test_a_sheet_without_a_single_loss_is_pointed_out(read):
    assert "No session is a loss" in read(sheet("Profit", *[5, 90, 3, 40, 1, 77])).warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        sheet("Result,Net", "50,50", "-20,30", "100,130"),
        sheet("Result,Net", "100,130", "-20,30", "50,50"),
        sheet("Buy-in,Cash-out,Net", "100,150,1050", "100,80,1030", "100,200,1130"),
    ],
)
def test_a_running_total_is_not_the_profit(read, content):
    with pytest.raises(RefusalError, match='"Net" looks like a running total'):
        read(content)
    assert sorted(profits(read(content, "--map ignore=Net"))) == [-20, 50, 100]


def test_a_profit_beside_its_running_total_is_the_profit(read):
    assert profits(read(sheet("Profit,Bankroll", "50,50", "-20,30", "100,130"))) == [50, -20, 100]


def test_total_hours_count_unless_they_run(read):
    assert hours(read(sheet("Profit,Total hours", "1,3", "1,7", "1,2"))) == [3, 7, 2]
    assert hours(read(sheet("Profit,Total hours", "1,3:00", "1,7:30", "1,12:00"))) == [None] * 3


def test_a_prize_is_not_the_profit(read):
    assert profits(read(sheet("Einsatz,Gewinn", "50,0", "50,300"))) == [-50, 250]
    content = sheet("Buy-in,Result", "50,0", "50,300")
    with pytest.raises(RefusalError, match="--map cash_out=Result"):
        read(content)
    assert profits(read(content, "--map cash_out=Result")) == [-50, 250]


@pytest.mark.parametrize(
    "content",
    [
        sheet("Buy-ins,Cash-out", "2,550", "1,0"),
        sheet("Buy-in,Prize,Bounties", "50,0,2", "50,0,1", "50,900,12"),
    ],
)
def test_a_count_is_not_money(read, content):
    with pytest.raises(RefusalError, match="an amount or a count"):
        read(content)


def test_yes_and_no_are_not_a_cash_out(read):
    assert profits(read(sheet("Buy-in,Cashed?,Won", "50,1,300", "50,0,0"))) == [250, -50]


@pytest.mark.parametrize("heading", ["Bullets", "# Rebuys", "Entries", "Reload", "Rake"])
def test_a_cost_is_not_left_out_unasked(read, heading):
    content = sheet(f"Buy-in,{heading},Prize", "50,2,500")
    with pytest.raises(RefusalError, match=f"{heading}.*--map"):
        read(content)
    assert profits(read(content, f"--map 'rebuys={heading}'")) == [448]
    assert profits(read(content, f"--map 'ignore={heading}'")) == [450]


def test_the_size_of_the_field_is_no_cost(read):
    assert profits(read(sheet("Buy-in,Entries,Prize", "50,240,500"))) == [450]


def test_a_total_cash_out_has_its_bounties_in_it(read):
    assert profits(read(sheet("Buy-in,Bounties,Total cash out", "50,25,125"))) == [75]


def test_a_finish_that_is_a_time(read):
    assert hours(read(sheet("Start,Finish,Profit", "7pm,11pm,5"))) == [4]


def test_fractions_of_a_day_are_pointed_out(read):
    assert "fractions of a day" in read(sheet("Hours,Profit", "0.1458,5", "0.25,5")).warnings[0]


@pytest.mark.parametrize("row", ["January total,70,", "Total for week 2,70,", ",70,Subtotal"])
def test_a_dated_subtotal_is_not_a_session(read, row):
    assert profits(read(sheet("Location,Profit,Notes", "Club,50,", "Total Poker,20,total disaster", row))) == [50, 20]


def test_days_filled_in_ahead_are_not_sessions(read):
    reading = read(sheet("Buy-in,Cash-out,Profit", "100,100,0", ",,0", ",,"))
    assert (profits(reading), reading.rejected) == ([0], [])


def test_transfers_in_other_words(read):
    reading = read(sheet("Type,Profit", "Cash deposit,500", "Withdrawal (bank),100", "Cash out,200", "Cash,20"))
    assert (profits(reading), [t.amount for t in reading.transfers], list(reasons(reading))) == ([20], [500, -100], [4])


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (sheet("Profit,Notes", "500,Deposit from savings"), "was counted as play"),
        (sheet("Buy-in,Buy-in 2,Prize", "50,20,500"), '"Buy-in 2", which comes to 20.00, is not counted'),
    ],
)
def test_what_may_be_misread_is_pointed_out(read, content, warning):
    assert warning in read(content).warnings[0]


def test_big_blinds_are_not_offered_as_the_profit(read):
    with pytest.raises(RefusalError, match=r'"Result \(bb\)"\. Add a Profit column, in money'):
        read(sheet("Result (bb)", "50", "-20"))
