import datetime

import pytest

from tests.importing.support import profits, reasons, without_keys
from xlpoker.refusal import RefusalError
from xlpoker.tracker.schema import Transfer
from xlpoker.tracker.sources.stakes import big_blind

DAY = datetime.date(2026, 1, 13)


@pytest.mark.parametrize(
    "header",
    ["date,buy,cash", "DATE,BUY-IN,CASH-OUT", " Session date ,Buy In ($),Cash_out $", "Datum,Einsatz,Auszahlung"],
)
def test_the_usual_names(read, header):
    assert profits(read(f"{header}\n2026-01-13,100,150")) == [50]


def test_map_names_the_rest(read):
    content = "Tag,Haul,Where,Mood\n2026-01-13,50,Club,calm"
    with pytest.raises(RefusalError, match=r'"Haul".* --map profit=COLUMN'):
        read(content)
    for maps in ["date=tag", "profit=Haul", "notes=Mood"], ["Tag=date", "Haul=profit", "notes=D"]:
        (session,) = read(content, " ".join(f"--map {pair}" for pair in maps)).sessions
        assert (session.date, session.profit, session.place, session.notes) == (DAY, 50, "Club", "calm")


def test_a_map_of_no_field_lists_the_fields(read):
    with pytest.raises(RefusalError, match="The fields are date, start"):
        read("", "--map gain=Won")


def test_two_columns_for_the_profit_are_not_chosen_between(read):
    content = "Date,Profit,Net\n2026-01-13,50,40"
    with pytest.raises(RefusalError, match="more than one column for profit"):
        read(content)
    assert profits(read(content, "--map profit=Net")) == [40]


def test_columns_that_only_resemble_a_profit_are_not_used(read):
    reading = read("Date,Buy-in,Cash-out,Result,Profit (bb),Profit/hr,Total\n2026-01-13,100,150,W,25,10,999")
    assert profits(reading) == [50]
    assert any(remark.startswith('Columns not used: "Profit (bb)", "Profit/hr", "Total"') for remark in reading.remarks)


def test_a_profit_that_disagrees_is_kept_and_reported(read):
    reading = read("Date,Buy-in,Cash-out,Profit\n2026-01-13,100,150,45")
    assert profits(reading) == [45]
    assert reading.warnings == ["Line 2: Profit is 45.00, but the other columns come to 50.00. Kept Profit."]


@pytest.mark.parametrize(
    ("heading", "cells", "doubt"), [("Net", (50, 150), "running total"), ("Result", (45, 3), "differs")]
)
def test_a_column_that_is_not_the_profit_after_all_is_refused(read, heading, cells, doubt):
    content = f"Date,Buy-in,Cash-out,{heading}\n2026-01-13,100,150,{cells[0]}\n2026-01-14,100,200,{cells[1]}"
    with pytest.raises(RefusalError, match=doubt):
        read(content)
    assert profits(read(content, f"--map 'ignore={heading}'")) == [50, 100]
    assert profits(read(content, f"--map 'profit={heading}'")) == list(cells)


def test_a_loss_without_its_minus_is_not_a_win(read):
    reading = read("Date,W/L,Profit\n2026-01-13,W,100\n2026-01-14,L,50\n2026-01-15,L,-20")
    assert profits(reading) == [100, -50, -20]


def test_a_row_of_units_under_the_header(read):
    (session,) = read("Date,Duration,Profit\n,min,€\n2026-01-13,15,10").sessions
    assert (session.hours, session.currency) == (0.25, "€")


def test_an_empty_cash_out_is_zero_only_when_told(read):
    content = "Date,Buy-in,Prize\n2026-01-13,100,\n2026-01-14,100,300"
    assert "--blank-is-zero" in reasons(read(content))[2]
    assert profits(read(content, "--blank-is-zero")) == [-100, 200]


def test_a_negative_buy_in_is_not_added_to_the_winnings(read):
    content = "Date,Buy-in,Cash-out\n2026-01-13,-100,150"
    assert profits(read(content)) == [50]
    assert "can't be negative" in reasons(read(content + "\n2026-01-14,100,0"))[2]


def test_rebuys_and_expenses_count(read):
    (session,) = read("Date,Buy-in,Rebuy,Add-on,Cash-out,Expenses\n2026-01-13,100,100,50,400,20").sessions
    assert (session.buy_in, session.rebuys, session.expenses, session.profit) == (100, 150, 20, 130)


def test_rebuys_that_may_be_a_count_are_not_guessed(read):
    content = "Date,Buy-in,Rebuys,Cash-out\n2026-01-13,100,2,400"
    with pytest.raises(RefusalError, match="an amount or a count"):
        read(content)
    assert profits(read(content, "--map ignore=Rebuys")) == [300]


def test_tournaments(read):
    reading = read("Date,Type,Location,Place,Entrants,Profit\n2026-01-13,MTT,Club,3rd,90,50\n2026-01-14,cash,Club,,,5")
    assert [(s.kind, s.place, s.finish, s.entrants) for s in reading.sessions] == [
        ("Tournament", "Club", 3, 90),
        ("Cash", "Club", None, None),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Type,Profit\n2026-01-13,Deposit,500\n2026-01-13,Withdrawal,200\n2026-01-14,Cash,10",
        "Date,Location,Profit\n2026-01-13,deposit,500\n2026-01-13,withdraw,-200\n2026-01-14,Club,10",
        "Date,Buy-in,Cash-out,Notes\n2026-01-13,500,,Deposit\n2026-01-13,0,200,Withdrawal\n2026-01-14,10,20,",
        "Date,Profit,Deposit,Withdrawal\n2026-01-13,,500,\n2026-01-13,0,,200\n2026-01-14,10,,",
    ],
)
def test_a_transfer_is_never_profit(read, content):
    reading = read(content)
    assert profits(reading) == [10]
    assert [(t.date, t.amount) for t in reading.transfers] == [(DAY, 500), (DAY, -200)]


def test_a_session_and_a_deposit_on_one_row(read):
    reading = read("Date,Profit,Deposit\n2026-01-13,10,500")
    assert (profits(reading), without_keys(reading.transfers)) == ([10], [Transfer(DAY, 500)])


def test_other_money_is_not_play(read):
    assert "neither poker nor a transfer" in reasons(read("Date,Type,Profit\n2026-01-13,Rakeback,50"))[2]


@pytest.mark.parametrize("row", ["Total,,30", ",TOTALS:,30", "January total,,30", "Gesamt,,30", "2026-01-31,Total,30"])
def test_a_totals_row_is_left_out(read, row):
    reading = read(f"Date,Location,Profit\n2026-01-13,Club,10\n2026-01-14,Total Poker,20\n{row}")
    assert (profits(reading), reading.rejected, reading.warnings) == ([10, 20], [], [])
    assert "Left out line 4: totals." in reading.remarks


def test_a_totals_row_without_a_label_is_not_a_session(read):
    reading = read("Date,Profit\n2026-01-13,10\n2026-01-14,20\n,30")
    assert (profits(reading), reading.remarks[-2]) == ([10, 20], "Left out line 4: the sum of the rows above.")


def test_a_total_that_disagrees_is_reported(read):
    assert "own total is 99.00" in read("Date,Profit\n2026-01-13,10\nTotal,99").warnings[0]


def test_an_undated_session_is_rejected_whatever_its_note_says(read):
    assert list(reasons(read("Date,Profit,Notes\n2026-01-13,10,\n,-50,total disaster"))) == [3]


def test_repeated_headers_and_filled_down_formulas_are_not_rows(read):
    reading = read("Date,Profit\n2026-01-13,10\nFebruary,\nDate,Profit\n2026-02-13,20\n,$0.00\n,0")
    assert (profits(reading), reading.rejected) == ([10, 20], [])


def test_a_second_table_is_not_read_under_the_first_header(read):
    with pytest.raises(RefusalError, match="headings on line 1 and different ones on line 3"):
        read("Date,Buy-in,Cash-out\n2026-01-13,100,150\nDate,Cash-out,Buy-in\n2026-01-14,150,100")


@pytest.mark.parametrize(
    ("cell", "stakes"),
    [
        *[(cell, "1/2") for cell in ("1/2", "2-Jan", "01-Feb", "Jan-02", "02. Jan", "1/2/2026", "01.02.26", "46024")],
        ("2026-02-01", "1/2"),
        ("10-May", "5/10"),
        ("Oct-20", "10/20"),
        ("2020-10-01", "10/20"),
        ("2010-02-05", "2/5/10"),
        ("5/10/25", "5/10/25"),
        ("1000/2000", "1000/2000"),
        ("0.05/0.10", "0.05/0.10"),
        ("2026-01-27", ""),
    ],
)
def test_stakes_that_became_a_date(read, cell, stakes):
    reading = read(f"Date;Stakes;Profit\n2026-01-13;{cell};10")
    assert reading.sessions[0].stakes == stakes
    assert any(f'"{cell}"' in line for line in reading.remarks + reading.warnings) == (cell != stakes)


@pytest.mark.parametrize(
    ("stakes", "blind"),
    [
        *[(stakes, 2) for stakes in ("1/2", "$1/$2", "1-2 NLH", "1/2/5", "NL200", "1€/2€", "No limit 1/2")],
        *[(stakes, 0.5) for stakes in ("0,25/0,50", ".25/.50", "25c/50c", "50NL")],
        *[(stakes, None) for stakes in ("", "low", "4/8 limit", "PLO5", "5/2")],
    ],
)
def test_the_big_blind_of_stakes(stakes, blind):
    assert big_blind(stakes) == blind


MIXED = "Date,Profit,Currency\n2026-01-13,100,USD\n2026-01-14,100,EUR"


def converted(reading):
    return [session.profit * session.rate for session in reading.sessions]


@pytest.mark.parametrize(
    "content",
    [
        MIXED,
        "Date,Profit\n2026-01-13,$100\n2026-01-14,100 €",
        "Date,Profit,Currency\n2026-01-13,100,\n2026-01-14,100,EUR",
    ],
)
def test_two_currencies_are_not_added_without_a_rate(read, content):
    with pytest.raises(RefusalError, match=r"no exchange rate.*--rate EUR=RATE"):
        read(content)
    assert converted(read(content, "--rate eur=1.5")) == [100, 150]


def test_only_the_foreign_currency_needs_a_rate(read):
    with pytest.raises(RefusalError, match=r"in USD, with no exchange rate\. .* worth in €\? Add --rate USD=RATE"):
        read(MIXED, home_currency="€")


def test_a_rate_column(read):
    reading = read("Date,Profit,Currency,Rate\n2026-01-13,100,USD,\n2026-01-14,100,EUR,1.5")
    assert (converted(reading), reading.currency) == ([100, 150], "USD")


def test_a_sign_other_than_the_trackers_is_pointed_out(read):
    content = "Date,Profit\n2026-01-13,100 €"
    assert "--rate EUR=RATE" in read(content, home_currency="USD").warnings[0]
    assert not read(content, home_currency="EUR").warnings
    assert converted(read(content, "--rate EUR=1.5", home_currency="USD")) == [150]


def test_rows_that_a_rate_does_not_reach_are_pointed_out(read):
    reading = read("Date,Profit\n2026-01-13,100 €\n2026-01-14,100", "--rate EUR=1.5")
    assert converted(reading) == [150, 100]
    assert "not converted" in reading.warnings[0]


def test_a_row_in_two_currencies_is_rejected(read):
    assert reasons(read("Date,Buy-in,Cash-out\n2026-01-13,$100,€150")) == {2: "it has amounts in both $ and €"}
