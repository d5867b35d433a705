import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.importing.support import read
from tests.support import office
from xlpoker.tracker.export import to_csv
from xlpoker.tracker.fields import Session, Transfer

DAY = datetime.date(2026, 1, 13)
AWKWARD = ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1+1", "\t=1+1", "\r=1+1", "'quoted", "007", "1/2", "1e5", "TRUE"]
AWKWARD += ["a;=1+1", "a\n=1+1", 'a",=1+1', "nul\x00\x1b[31m", "_x0041_", "_x0041\x00", "Total", "n/a", "date", "#N/A"]

texts = st.one_of(st.sampled_from(AWKWARD), st.text(max_size=8))
amounts = st.one_of(st.floats(0, 1e12), st.sampled_from([1.2, 1.125, 1e-7]))
signed = st.floats(-1e12, 1e12)
days = st.dates(datetime.date(1950, 1, 1), datetime.date(2099, 12, 31))
rates = st.one_of(st.just(1.0), st.floats(1e-9, 1e9))
sessions = st.builds(
    Session,
    date=days,
    profit=signed,
    start=st.none() | st.times(),
    kind=st.sampled_from(["Cash", "Tournament"]),
    **dict.fromkeys(["game", "place", "stakes", "currency", "notes"], texts),
    **dict.fromkeys(["big_blind", "buy_in", "cash_out", "hours", "hands"], st.none() | amounts),
    **dict.fromkeys(["finish", "entrants"], st.none() | st.integers(0, 10**7)),
    rate=rates,
    end=st.none() | st.times(),
    expenses=st.none() | amounts,
    rakeback=st.none() | amounts,
    all_in_ev=st.none() | signed,
    bounties=st.none() | amounts,
    backers=st.none() | signed,
    online=st.sampled_from(["", "Live", "Online"]),
    key=texts,
)
transfers = st.builds(Transfer, date=days, amount=signed, currency=texts, rate=rates, notes=texts, key=texts)


@given(st.lists(sessions, max_size=3), st.lists(transfers, max_size=2))
def test_every_field_comes_back(sessions, transfers):
    reading = read(to_csv(sessions, transfers))
    assert (reading.sessions, reading.transfers, reading.rejected) == (sessions, transfers, [])


def test_the_format_never_changes():
    """People keep exports as backups, so these very bytes must always import."""
    stored = (
        "\ufeffdate,start,kind,game,place,stakes,big_blind,buy_in,cash_out,profit,hours,hands,currency,rate,"
        "finish,entrants,transfer,notes\r\n"
        '2026-01-13,20:10:00,"Cash",,"Café","\'1/2",2,,,-50.5,,,,1,,,,"\'=1+1_x001B_"\r\n'
        '2026-01-13,,"Transfer",,,,,,,,,,"EUR",1.085,,,500,\r\n'
    ).encode()
    session = Session(
        date=DAY, profit=-50.5, start=datetime.time(20, 10), place="Café", stakes="1/2", big_blind=2.0, notes="=1+1\x1b"
    )
    transfer = Transfer(date=DAY, amount=500.0, currency="EUR", rate=1.085)
    reading = read(stored)
    assert (reading.sessions, reading.transfers) == ([session], [transfer])
    for now, then in zip(to_csv([session], [transfer]).splitlines(), stored.splitlines(), strict=True):
        assert now.startswith(then + b",")


def test_the_buy_in_column_still_has_the_rebuys_in_it():
    session = Session(date=DAY, profit=-40.4, buy_in=10.1, entries=2, rebuys=20.2, cash_out=0.0)
    content = to_csv([session], [])
    assert next(csv.DictReader(io.StringIO(content.decode())))["buy_in"] == "40.4"
    assert read(content).sessions == [session]


def test_an_export_that_a_spreadsheet_saved_with_thousands_marks():
    content = to_csv([Session(date=DAY, profit=1500.0, hours=3.5)], []).decode()
    for resaved in (
        content.replace("1500", '"1,500"'),
        content.translate(str.maketrans(",.", ";,")).replace("1500", "1.500"),
    ):
        assert read(resaved).sessions == [Session(date=DAY, profit=1500.0, hours=3.5)]


@pytest.mark.parametrize("note", AWKWARD)
def test_no_cell_starts_a_formula_or_holds_a_control_character(note):
    (row,) = csv.DictReader(
        io.StringIO(to_csv([Session(date=DAY, profit=1.0, notes=note)], []).decode("utf-8-sig"), newline="")
    )
    assert not row["notes"].lstrip().startswith(tuple("=+-@"))
    assert row["notes"].replace("\n", "").replace("\t", "").isprintable()


@pytest.mark.libreoffice
def test_libreoffice_opens_every_note_as_text(tmp_path):
    path = tmp_path / "export.csv"
    # The last row is the control: unprotected, it does become a formula.
    path.write_bytes(
        to_csv([Session(date=DAY, profit=1.0, notes=note) for note in AWKWARD], []) + b"," * 17 + b"=1+1\r\n"
    )
    sheet = openpyxl.load_workbook(office.resave(path, tmp_path / "opened.xlsx")).active
    assert [cell.data_type for cell in sheet["R"][1:]] == ["s"] * len(AWKWARD) + ["f"]
