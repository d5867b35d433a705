import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from tests.importing.support import SAMPLES, options_of, profits, read, read_all, reasons, save_workbook, without_keys
from tests.support import office
from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.options import Options

ENCODINGS = {"pbt.csv": "utf-8", "pokernow.csv": "utf-8", "homemade-us.csv": "utf-8", "homemade-eu.csv": "cp1252"}
DAY = datetime.datetime(2026, 1, 13)
SMALL = [["Date", "Profit"], [DAY, 10]]


def rows_of(sample):
    text = (SAMPLES / sample).read_bytes().decode(ENCODINGS[sample])
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=";" if "eu" in sample else ","))


def records(reading):
    return without_keys(reading.sessions), without_keys(reading.transfers), reading.rejected


@pytest.mark.slow
@settings(max_examples=40)
@given(
    sample=st.sampled_from(list(ENCODINGS)),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    titles=st.sampled_from([[], [["My results; 2026, so far"], []], [["sep=;"]], [["Total profit", "12"]]]),
    backwards=st.booleans(),
    shout=st.booleans(),
)
def test_a_sample_saved_another_way_reads_the_same(
    sample, separator, encoding, line_end, quoting, titles, backwards, shout
):
    rows = [row[::-1] if backwards else row for row in rows_of(sample)]
    header_at = {"pbt.csv": 1, "homemade-eu.csv": 2}.get(sample, 0)
    rows[header_at] = [name.upper() if shout else name for name in rows[header_at]]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([*titles, *rows[:-1], [], [""] * 4, rows[-1]])
    reading = read(text.getvalue().encode(encoding), "--player hero --cents")
    assert records(reading) == records(read(SAMPLES / sample, "--player hero --cents"))


@pytest.mark.slow
@settings(max_examples=60)
@given(
    sample=st.sampled_from(list(ENCODINGS)), at=st.integers(0, 1500), cut=st.integers(0, 9), noise=st.binary(max_size=4)
)
def test_a_damaged_sample_is_read_or_refused(sample, at, cut, noise):
    content = (SAMPLES / sample).read_bytes()
    at %= len(content)
    try:
        reading = read(content[:at] + noise + content[at + cut :], "--player hero --cents")
    except RefusalError as error:
        outcome = "sessions.csv" in str(error)
    else:
        outcome = all(session.rate > 0 and (session.hours or 0) >= 0 for session in reading.sessions)
    assert outcome


@pytest.mark.parametrize("sample", ENCODINGS)
def test_a_sample_pasted_into_a_workbook_reads_the_same(tmp_path, sample):
    rows = [[f" {cell}" if cell.startswith("=") else cell for cell in row] for row in rows_of(sample)]
    path = save_workbook(
        tmp_path / "misnamed.csv", {"Cover": [["Hello"]], "Data": [[], *([None, *row] for row in rows)]}
    )
    assert records(read(path, "--player hero --cents")) == records(read(SAMPLES / sample, "--player hero --cents"))


def test_encodings_that_must_be_assumed_or_named():
    text = "Date,Location,Profit\r2026-01-13,{},10\r"
    russian = text.format("Клуб").encode("cp1251")
    assert read(russian, "--encoding cp1251").sessions[0].place == "Клуб"
    with pytest.raises(RefusalError, match="not a text encoding"):
        read(russian, "--encoding klingon")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark(encoding):
    content = (SAMPLES / "homemade-us.csv").read_text(encoding="utf-8").encode(encoding)
    assert sum(profits(read(content))) == sum(profits(read(content, f"--encoding {encoding}"))) == 375


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("rows", [0, 9_000])
def test_a_single_sign_at_the_end_settles_the_encoding(encoding, rows):
    content = "Date,Profit\n" + "2026-01-13,1\n" * rows + "2026-01-13,–5"
    assert read(content.encode(encoding)).sessions[-1].profit == -5


def test_lines_are_counted_as_an_editor_counts_them():
    assert list(reasons(read('Title\n\nDate,Profit,Notes\n2026-01-13,10,"two\nlines"\n\n2026-01-14,oops,'))) == [7]


def test_a_comma_outside_quotes_does_not_move_amounts():
    reading = read("Date,Buy-in,Cash-out,Hours,Notes\n2026-01-13,$1,200.00,$500,5,\n2026-01-14,$100,$500,5,")
    assert profits(reading) == [400]
    assert "6 cells and the header has 5" in reasons(reading)[2]


def test_nor_does_one_in_every_row():
    assert not read("Date,Buy-in,Cash-out,Notes\n2026-01-13,1,200,500,\n2026-01-14,1,000,500,").sessions


def test_a_spare_separator_after_each_row_is_harmless():
    assert profits(read("Date,Profit\n2026-01-13,10,\n2026-01-14,20,")) == [10, 20]


def test_an_open_quote_does_not_swallow_rows():
    with pytest.raises(RefusalError, match="line 2, has a quotation mark"):
        read('Date,Profit,Notes\n2026-01-13,10,"oops\n2026-01-14,20,\n2026-01-15,"1,000.00",')
    assert profits(read('Date,Profit,Notes\n2026-01-13,10,"fish" in seat 4\n2026-01-14,20,')) == [10, 20]


def test_a_note_too_long_for_a_cell_is_cut_with_a_warning():
    reading = read(f"Date,Profit,Notes\n2026-01-13,10,{'😀' * 20_000}")
    assert reading.sessions[0].notes == "😀" * 16_383
    assert "was cut" in reading.warnings[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"2026-01-13,100,150", "no row of headings"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged, protected by a password"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"<html><table>", "is empty"),
        (b"%PDF-1.7\n\x81\x00\x9d\xff", "no workbook|no row of headings"),
    ],
)
def test_what_is_not_a_table_is_named(content, message):
    with pytest.raises(RefusalError, match=message):
        read(content)


@pytest.mark.parametrize("epoch", [None, CALENDAR_MAC_1904])
def test_a_workbooks_own_dates_and_times(tmp_path, epoch):
    book = openpyxl.Workbook()
    book.epoch = epoch or book.epoch
    for row in (
        ["Date", "Start", "Stakes", "Profit", "Hours"],
        [DAY, datetime.time(20, 10), datetime.date(2026, 1, 2), 1.2, datetime.time(3, 30)],
        [DAY, None, datetime.date(2026, 10, 5), 1200, datetime.timedelta(hours=26)],
        [DAY, None, None, 0, 1.25],
    ):
        book.active.append(row)
    book.active["E4"].number_format = "h:mm"
    book.save(tmp_path / "a.xlsx")
    assert [(s.date, s.start, s.stakes, s.profit, s.hours) for s in read(tmp_path / "a.xlsx").sessions] == [
        (DAY.date(), datetime.time(20, 10), "1/2", 1.2, 3.5),
        (DAY.date(), None, "5/10", 1200, 26),
        (DAY.date(), None, "", 0, 30),
    ]


def test_currencies_that_are_only_number_formats_are_seen(tmp_path):
    book = openpyxl.load_workbook(save_workbook(tmp_path / "a.xlsx", {"Data": [*SMALL, [DAY, 20]]}))
    book.active["B2"].number_format, book.active["B3"].number_format = '"$"#,##0.00', r"#,##0.00\ [$€-407]"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(RefusalError, match=r"in \$ and €, with no exchange rate"):
        read(tmp_path / "a.xlsx")


def test_dates_that_a_spreadsheet_half_converted_are_refused(tmp_path):
    rows = [["Date", "Profit"], [datetime.date(2026, 9, 1), 10], ["17/01/2026", 20]]
    with pytest.raises(RefusalError, match="may have swapped day and month"):
        read(save_workbook(tmp_path / "a.xlsx", {"Data": rows}))


def test_a_formula_without_a_result_is_not_taken_as_empty(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", {"Data": [["Date", "Profit", "Hours"], [DAY, "=1+2", 3]]})
    assert "a formula with no stored result" in reasons(read(path))[2]


@pytest.mark.libreoffice
def test_a_formula_whose_result_is_empty_text_has_been_calculated(tmp_path):
    """Its profit has a tip in it that no column shows, and is filled down past the last session."""
    profit = '=IF(B{0}="","",C{0}-B{0}-{1})'
    rows = [["Date", "Buy-in", "Cash-out", "Profit"], [DAY, 100, 150, profit.format(2, 5)]]
    rows += [[DAY, "=100+50", 0, profit.format(3, 0)], [DAY, 10, 30, profit.format(4, 0)]]
    rows += [[None, None, None, profit.format(5, 0)]]
    saved = office.resave(save_workbook(tmp_path / "a.xlsx", {"Data": rows}), tmp_path / "b.xlsx")
    reading = read(saved, "--map profit=Profit")
    assert (profits(reading), reading.rejected) == ([45, -150, 20], [])


def test_a_sheet_for_each_year(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", {"2025": [SMALL[0], [DAY.replace(year=2025), 10]], "2026": SMALL})
    assert [reading.name for reading in read_all(path.read_bytes(), Options(), name=path)] == [
        f"{path} [2025]",
        f"{path} [2026]",
    ]


def test_a_copy_of_a_sheet_is_not_counted_twice(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", {"Backup": SMALL, "Log": [*SMALL, [DAY, 20], [DAY, 30]]})
    with pytest.raises(RefusalError, match=r'same sessions on the sheets "Backup", "Log"'):
        read_all(path.read_bytes(), Options(), name=path)


def test_percentages_and_months_are_read_as_they_are_shown(tmp_path):
    rows = [*SMALL, [DAY, 0.5], [DAY.replace(day=1), 15], [DAY.replace(day=1), 7]]
    book = openpyxl.load_workbook(save_workbook(tmp_path / "a.xlsx", {"Data": rows}))
    book.active["B3"].number_format, book.active["A4"].number_format = "0%", r"[$-409]mmmm\ yyyy;@"
    book.save(tmp_path / "a.xlsx")
    reading = read(tmp_path / "a.xlsx")
    assert (profits(reading), list(reasons(reading))) == ([10, 7], [3, 4])


def test_a_summary_sheet_is_not_counted_on_top(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", {"Days": SMALL, "Log": [["Date", "Buy", "Cash"], [DAY, 10, 30]]})
    with pytest.raises(RefusalError, match=r'"Days", "Log"'):
        read(path)
    assert profits(read(path, "--sheet log")) == [20]
    with pytest.raises(RefusalError, match='no sheet "Lgo"'):
        read(path, "--sheet Lgo")


def test_too_large_a_workbook_when_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_UNPACKED", 2 * limits.MEGABYTE)
    path = save_workbook(tmp_path / "a.xlsx", {"Data": SMALL})
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/picture.bmp", bytes(3 * limits.MEGABYTE))
    with pytest.raises(RefusalError, match=r"is 3\.0 MB, and the limit is 2 MB"):
        read(path)


@pytest.mark.parametrize("excess", [1, 500])
def test_too_many_rows(tmp_path, monkeypatch, excess):
    monkeypatch.setattr(limits, "MOST_ROWS", 50)
    assert len(read("Date,Profit\n" + "2026-01-13,-10\n,\n" * 50).sessions) == 50
    with pytest.raises(RefusalError, match="more rows than the limit of 50"):
        read("Date,Profit\n" + "2026-01-13,10\n" * (50 + excess))
    with pytest.raises(RefusalError, match="more rows than the limit of 50"):
        read(save_workbook(tmp_path / "a.xlsx", {"Data": [SMALL[0], *[SMALL[1]] * (50 + excess)]}))


@pytest.mark.libreoffice
@pytest.mark.parametrize("suffix", [".ods", ".xls"])
def test_other_workbooks_as_libreoffice_saves_them(tmp_path, suffix):
    rows = [["Results"], [], [None, "Date", "Start", "Profit", "Hours"]]
    rows += [[None, DAY, datetime.time(20, 10), 1.2, datetime.timedelta(hours=26)], [None, DAY, None, "=-2*10", 1.5]]
    book = openpyxl.load_workbook(save_workbook(tmp_path / "a.xlsx", {"Tournaments": rows, "Old": SMALL}))
    book["Old"].sheet_state = "hidden"
    book.active["D4"].number_format = book.active["D5"].number_format = r"#,##0.00\ [$€-407]"
    book.save(tmp_path / "a.xlsx")
    reading = read(office.running_office().convert(tmp_path / "a.xlsx", suffix))
    assert [(s.date, s.start, s.kind, s.profit, s.hours) for s in reading.sessions] == [
        (DAY.date(), datetime.time(20, 10), "Tournament", 1.2, 26),
        (DAY.date(), None, "Tournament", -20, 1.5),
    ]
    assert reading.currency in ("€", "EUR")
    book.active["D5"].number_format = "[$$-409]#,##0.00"
    book.save(tmp_path / "b.xlsx")
    with pytest.raises(RefusalError, match=r"EUR and USD|\$ and €"):
        read(office.running_office().convert(tmp_path / "b.xlsx", suffix))


def test_a_web_page_with_cells_that_span_rows():
    cells = "<tr><td rowspan=2>2026-01-13<td>Caf&eacute;<td>10<tr><td><b>Club</b><td>-3<tr><td>2026-01-14<td>A<td>1"
    reading = read(f"<html><table><tr><th colspan=3>Mine<tr><th>Date<th>Site<th>Profit{cells}</table>Printed 2026")
    assert [(s.date.day, s.place, s.profit) for s in reading.sessions] == [
        (13, "Café", 10),
        (13, "Club", -3),
        (14, "A", 1),
    ]


def test_sheets_named_for_what_they_hold(tmp_path):
    sheets = {
        "Cash": SMALL,
        "MTT": [["Date", "Buy-in", "Prize"], [DAY, 5, 0]],
        "Deposits": [["Date", "Amount"], [DAY, 99]],
    }
    cash, events, moves = read_all(save_workbook(tmp_path / "a.xlsx", sheets).read_bytes(), Options())
    assert [(s.kind, s.profit) for s in cash.records + events.records] == [("Cash", 10), ("Tournament", -5)]
    assert [move.amount for move in moves.records] == [99]


def test_a_sheet_for_each_player_is_not_summed_but_one_for_each_month_is(tmp_path):
    def saved(*titles):
        sheets = {title: [SMALL[0], [DAY.replace(day=20 + n), n]] for n, title in enumerate(titles, 1)}
        return save_workbook(tmp_path / "a.xlsx", sheets).read_bytes()

    with pytest.raises(RefusalError, match="different people's"):
        read(saved("Al", "Bo"))
    for titles in ("Jan", "Feb"), ("Sheet1", "Sheet2"), ("Live", "Online"), ("NL50", "NL100"):
        assert len(read_all(saved(*titles), Options())) == 2


def test_a_sheet_with_unknown_headings_is_not_passed_over_in_silence(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", {"A": SMALL, "B": [["Päivä", "Tulos"], [DAY, 20]]})
    with pytest.raises(RefusalError, match='"A", "B"'):
        read(path)
    readings = read_all(path.read_bytes(), options_of("--sheet A --sheet B --map profit=Tulos"))
    assert [reading.records[0].profit for reading in readings] == [10, 20]
