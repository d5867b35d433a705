"""The fields of a home-made sheet's rows. Whole files, with their totals, are in test_kinds."""

import datetime

import pytest

from tests.importing.support import profits, read, reasons
from xlpoker.refusal import RefusalError


def sheet(headings, *rows):
    return "\n".join([f"Date,{headings}", *(f"2026-01-{day},{row}" for day, row in enumerate(rows, 13))])


@pytest.mark.parametrize(
    ("headings", "row", "flags", "fields"),
    [
        ("Haul,Where,Mood", "50,Club,calm", "--map profit=haul --map notes=D", {"place": "Club", "notes": "calm"}),
        ("Buy-in,Rebuy,Add-on,Cash-out,Tips", "100,100,50,400,20", "", {"rebuys": 150, "expenses": 20, "profit": 130}),
        (
            "Type,Location,Place,Entrants,Profit",
            "MTT,Club,3rd,90,50",
            "",
            {"place": "Club", "finish": 3, "entrants": 90},
        ),
        (
            "Buy-in,Fee,Entries,Prize,Net",
            "10,1,3,50,17",
            "",
            {"buy_in": 11, "entries": 3, "cash_out": 50, "rebuys": None},
        ),
        ("Buy-in,Rebuys,Cash-out,Net", "100,2,450,150", "", {"buy_in": 100, "entries": 3, "rebuys": None}),
        (
            "Buy-in,Prize,KO,Backers",
            "100,500,25,200",
            "",
            {"cash_out": 500, "bounties": 25, "backers": 200, "profit": 225},
        ),
        ("Buy-in,Prize,Bounties,Net", "100,525,25,425", "", {"cash_out": 525, "bounties": None}),
        (
            "Type,Stakes,Profit",
            "Online,$100 NL (6 max),5",
            "",
            {"kind": "Cash", "online": "Online", "stakes": "$100 NL (6 max)"},
        ),
        ("Type,Profit", "PLO,5", "", {"kind": "Cash", "game": "PLO"}),
        ("SB,BB,Profit", "1,3,5", "", {"stakes": "1/3", "big_blind": 3}),
        ("Stakes,Profit,BB", "1/2,50,25", "", {"big_blind": None}),
        ("Profit,Big blind,EV", "1850,50,-700", "--cents", {"profit": 18.5, "big_blind": 0.5, "all_in_ev": -7}),
        ("Start,Profit,Currency", "8pm,5,EUR", "", {"start": datetime.time(20), "currency": "EUR", "rate": 1}),
    ],
)
def test_the_fields_of_a_row(headings, row, flags, fields):
    (session,) = read(sheet(headings, row), flags).sessions
    assert {name: getattr(session, name) for name in fields} == fields


def test_a_map_of_no_field_lists_the_fields():
    for text in "gain=Won", "Won=profit", "location=Won", "type=Won":
        with pytest.raises(RefusalError, match="The fields are date, start"):
            read("", f"--map {text}")


def test_a_profit_that_disagrees_is_asked_about_and_then_only_reported():
    content = sheet("Buy-in,Cash-out,Profit", "100,150,45", "100,0,-100")
    with pytest.raises(RefusalError, match=r"on line 2 the profit is 45\.00"):
        read(content)
    assert profits(read(content, "--map ignore=Profit")) == [50, -100]
    reading = read(content, "--map profit=Profit")
    assert profits(reading) == [45, -100]
    assert reading.warnings == ["Line 2: the profit is 45.00, but the other columns come to 50.00. Kept the profit."]


@pytest.mark.parametrize(
    ("content", "flags", "reason"),
    [
        (sheet("Buy-in,Prize", "100,", "100,300"), "--no-blank-is-zero", "Prize is empty"),
        (sheet("Buy-in,Cash-out", "-100,150", "100,0"), "", "can't be negative"),
        (sheet("Buy-in,Cash-out", "$100,€150"), "", "amounts in both $ and €"),
        (sheet("W/L,Profit", "W,-100", "L,5"), "", "below 0"),
        (sheet("Type,Buy-in,Cash-out", "Deposit,100,150"), "", "one clear amount"),
    ],
)
def test_a_row_that_can_be_read_in_no_way_is_rejected(content, flags, reason):
    assert reason in reasons(read(content, flags))[2]


@pytest.mark.parametrize(("heading", "flags"), [("Fee", ""), ("Rake", "--map rake=Rake")])
def test_a_fee_counts_beside_an_empty_buy_in(heading, flags):
    content = sheet(f"Buy-in,{heading},Cash-out", "100,10,0", ",5,80")
    assert profits(read(content, f"--blank-is-zero {flags}")) == [-110, 75]


def test_a_cell_that_does_not_touch_the_money_costs_no_row():
    reading = read(sheet("Buy-in,Prize,Finish", "10,0,bubble", "10,0,9"))
    assert (profits(reading), "The row was kept" in reading.warnings[0]) == ([-10, -10], True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            sheet("Buy-in,Cash-out", "100,150") + "\nDate,Cash-out,Buy-in\n2026-01-14,150,100",
            "different ones on line 3",
        ),
        (sheet("Result (bb)", "50", "-20"), "no profit in money"),
    ],
)
def test_what_no_answer_would_mend_is_refused(content, message):
    with pytest.raises(RefusalError, match=message):
        read(content)


def test_everyone_takes_in_any_name():
    assert profits(read(sheet("Player,Profit", "Al,5", "Bo,-7", "Al,1"), "--player everyone")) == [5, -7, 1]


def test_a_statement_whose_balance_jumps():
    rows = "Tournament Registration,1,-5,95", "Tournament Registration,2,-5,70"
    with pytest.raises(RefusalError, match="on line 3 the balance doesn't move by the amount, -5"):
        read(content := sheet("Action,Tournament #,Amount,Balance", *rows))
    assert profits(read(content, "--ignore-total")) == [-5, -5]


@pytest.mark.parametrize(
    ("cell", "stakes"),
    [
        *[(cell, "1/2") for cell in ("1/2", "2-Jan", "01-Feb", "Jan-02", "02. Jan", "1/2/2026", "01.02.26", "46024")],
        ("2026-02-01", "1/2"),
        ("10-May", "5/10"),
        ("Oct-20", "10/20"),
        ("5/10/25", "5/10/25"),
        ("1000/2000", "1000/2000"),
        ("0.05/0.10", "0.05/0.10"),
        ("2026-01-27", ""),
    ],
)
def test_stakes_that_became_a_date(cell, stakes):
    reading = read(f"Date;Stakes;Profit\n2026-01-13;{cell};10")
    assert reading.sessions[0].stakes == stakes
    assert any(f'"{cell}"' in line for line in reading.remarks) == (cell != stakes)


@pytest.mark.parametrize(
    "content",
    [
        sheet("Profit", "¥14000"),
        sheet("Profit (¥)", "14000"),
        sheet("Profit,Unit", "14000,JPY"),
        "All amounts in JPY\n" + sheet("Profit", "14000"),
    ],
)
def test_another_currency_is_never_counted_at_1(content):
    with pytest.raises(RefusalError, match="What is 1 JPY worth in USD"):
        read(content, home="USD")
    (session,) = read(content, "--rate JPY=0.005", home="USD").sessions
    assert session.profit * session.rate == 70


def test_one_dollar_is_not_taken_for_another():
    content = sheet("Profit", "C$100", "$10")
    with pytest.raises(RefusalError, match="What is 1 CAD worth"):
        read(content, home="$")
    assert [session.rate for session in read(content, "--rate CAD=0.7", home="USD").sessions] == [0.7, 1]


def test_a_sign_stands_for_its_code():
    assert read(sheet("Profit", "100 €"), home="EUR").sessions[0].rate == 1


def test_bare_amounts_among_signed_ones_are_converted_too():
    sessions = read(sheet("Profit", "100 €", "40", "-5 €"), "--rate EUR=1.5", home="USD").sessions
    assert [(session.currency, session.rate) for session in sessions] == [("€", 1.5)] * 3
