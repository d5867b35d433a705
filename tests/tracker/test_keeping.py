"""What is the user's survives an import, whichever program saved the file last."""

import re
from dataclasses import replace

import pytest
from openpyxl.chart import LineChart, Reference
from openpyxl.comments import Comment
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table, TableColumn, TableFormula

from tests.support.workbooks import named
from tests.tracker.trackers import (
    DAY,
    DEPOSIT,
    SESSIONS_PART,
    add,
    assert_excel_would_open,
    assert_fresh,
    edit_in_office,
    edit_in_openpyxl,
    edit_parts,
    history,
    loaded,
    parts,
    stored,
    template,
)
from xlpoker.refusal import RefusalError
from xlpoker.templates.kit import Book, Line, line_chart, styles
from xlpoker.tracker.fields import LOGS, Hand, Session
from xlpoker.tracker.workbook import CannotKeepError, open_tracker, upgrade

OLD, NEW = history(45)[:6], history(45)[6:]
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def personalise(workbook):
    sheet = workbook["Sessions"]
    sheet["AD4"], sheet["AE4"], sheet["AD5"], sheet["AG20"] = "Mood", "Double", "tilted", "a note beside the table"
    sheet["F6"].comment = Comment("Ask for seat 9", "me")
    table = sheet.tables["Sessions"]
    table.ref = table.autoFilter.ref = table.ref.replace("AC", "AE")
    doubled = TableColumn(31, name="Double", calculatedColumnFormula=TableFormula(attr_text="2*I5"))
    table.tableColumns += [TableColumn(30, name="Mood"), doubled]
    mine = workbook.create_sheet("My 'own' sheet", 0)
    workbook.defined_names["goal"] = DefinedName("goal", attr_text="'My ''own'' sheet'!$B$1")
    mine["A1"], mine["A2"], mine["B1"] = "=SUM(Sessions!O:O)", "=total_profit/goal", 1000
    mine["D1"], mine["D2"] = ArrayFormula("D1:D2", "=LARGE(Sessions!N5:N99,{1;2})"), 0
    chart = LineChart()
    chart.add_data(Reference(sheet, 14, 4, 14, 99), titles_from_data=True)
    mine.add_chart(chart, "F2")


@pytest.mark.libreoffice
@pytest.mark.parametrize("program", ["openpyxl", "LibreOffice"])
def test_after_another_program_saved_it(empty, program):
    add(empty, [*OLD, DEPOSIT])
    edit_in_openpyxl(empty, personalise)
    if program == "LibreOffice":
        edit_in_office(empty, "document.calculateAll()")
    before = parts(empty)
    assert "My 'own' sheet" in add(empty, NEW)[1]
    assert open_tracker(empty).sessions == OLD + NEW
    assert_excel_would_open(empty)

    after = parts(empty)
    assert len(after) == len(before)
    (chart,) = (name for name in before if "charts/chart" in name and b"Workings" not in before[name])
    assert after[chart] == before[chart]
    sheet = loaded(empty)["Sessions"]
    assert (sheet["AD5"].value, sheet["AG20"].value) == ("tilted", "a note beside the table")
    assert sheet["F6"].comment.text == "Ask for seat 9"
    assert sheet.tables["Sessions"].ref == "A4:AE49"
    assert (sheet["A49"].is_date, sheet["F49"].number_format) == (True, "@")
    assert sheet["AE49"].value == ("=2*I49" if program == "openpyxl" else None)  # LibreOffice drops a column's formula.
    assert [stored(empty)["My 'own' sheet"][place].value for place in ("A1", "A2", "D1", "D2")] == [None] * 4
    assert_fresh(empty, left=["My 'own' sheet", *["Sessions"] * (program == "openpyxl")])
    # LibreOffice recalculates only what has no value when it opens a file of its own.
    opened = stored(edit_in_office(empty, "pass"))["My 'own' sheet"]
    assert opened["A2"].value == pytest.approx(sum(each.profit * each.rate for each in OLD + NEW) / 1000)
    assert opened["D2"].value == sorted(each.profit for each in OLD + NEW)[-2]


def test_nothing_is_written_above_a_logs_headings(empty):
    def tops(workbook):
        return [[cell.value for row in workbook[log.title]["A1:AD4"] for cell in row] for log in LOGS]

    edit_in_openpyxl(empty, lambda workbook: [workbook["Sessions"].cell(1, column, 500) for column in (9, 11)])
    before = tops(loaded(empty))
    add(empty, [*OLD, DEPOSIT, Hand(date=DAY, pot=100, to_call=50)])
    assert tops(loaded(empty)) == before


def test_the_curves_preview_is_renewed(empty):
    add(empty, [Session(date=DAY, profit=1234.5, all_in_ev=77.5)])
    (chart,) = (content for name, content in parts(empty).items() if name.startswith("xl/charts/"))
    assert re.findall(rb'idx="100"><v>([\d.]+?)(?:\.0)?<', chart) == [b"46146", b"77.5", b"46146", b"1234.5"]


@pytest.mark.libreoffice
def test_columns_and_rows_inserted_and_things_renamed_or_deleted(empty):
    script = """
        sheet = document.Sheets["Sessions"]
        sheet.Columns.removeByIndex(27, 1)  # The example marks.
        sheet.Columns.insertByIndex(9, 2)
        sheet.Rows.insertByIndex(0, 3)
        for place, header in ("J7", "Mine"), ("K7", "Too"), ("Q7", "Time"):
            sheet.getCellRangeByName(place).String = header
        sheet.Name, document.Sheets["Dashboard"].Name = "Results 2026", "Joe's"
        document.Sheets["Joe's"].Rows.insertByIndex(8, 2)
        document.Sheets.removeByName("About")
        document.Sheets.removeByName("Hands")
    """
    edit_in_office(empty, script)
    assert len(add(empty, OLD)) == 1
    assert open_tracker(empty).sessions == OLD
    assert not named_on(assert_fresh(empty, left=["Hands"]), "Joe's", "problems")
    assert named_on(stored(empty), "Joe's", "total_sessions") == len(OLD)
    assert "left as it is" in upgrade(empty)[0]

    def from_the_future(workbook):
        ((title, place),) = workbook.defined_names["tracker_version"].destinations
        workbook[title][place] = 99

    edit_in_openpyxl(empty, from_the_future)
    with pytest.raises(RefusalError, match="version 99, from a newer"):
        open_tracker(empty)


def named_on(workbook, title, name):
    """openpyxl can't follow a name to a sheet whose title has an apostrophe."""
    return workbook[title][workbook.defined_names[name].attr_text.rpartition("!")[2]].value


def as_excel_saves(path):
    """Excel isn't here, so this follows the format's specification for what Excel writes and others don't."""
    namespaces = (
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" mc:Ignorable="x14ac" '
        'xmlns:x14ac="http://schemas.microsoft.com/office/spreadsheetml/2009/9/ac"'
    )
    extension = (
        '<extLst><ext uri="{05C60535-1F16-4fd2-B633-F4F36F0B64E0}" '
        'xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main">'
        "<x14:sparklineGroups/></ext></extLst>"
    )
    rows = (
        '<row r="5" spans="1:26" hidden="1" x14ac:dyDescent="0.25"><c r="A5"><v>43000</v></c><c r="F5" t="s">'
        '<v>RICH</v></c><c r="I5"><v>10</v></c><c r="K5"><v>35</v></c><c r="N5"><f>K5-I5</f><v>25</v></c></row>'
        '<row r="6" spans="1:26" ht="30" customHeight="1"><c r="N6" t="str"><f t="shared" ref="N6:N60" si="0">'
        'IF(K6="","",K6-I6)</f><v></v></c></row><row r="60"><c r="N60" t="str"><f t="shared" si="0"/><v/></c></row>'
    )
    strings = "xl/sharedStrings.xml"
    runs = '<r><rPr><b/></rPr><t>Big</t></r><r><t xml:space="preserve"> room</t></r>'
    rich = f'<si>{runs}<rPh sb="0" eb="1"><t>reading</t></rPh></si>'
    content = parts(path)
    rows = rows.replace("RICH", str(content.get(strings, b"").count(b"<si>")))
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml"
    relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    new_parts = ["calcChain", *["sharedStrings"] * (strings not in content)]
    types = "".join(f'<Override PartName="/xl/{name}.xml" ContentType="{kind}.{name}+xml"/>' for name in new_parts)
    links = "".join(f'<Relationship Id="{name}" Type="{relation}/{name}" Target="{name}.xml"/>' for name in new_parts)
    filters = '<filterColumn colId="4"><filters><filter val="Club"/></filters></filterColumn></autoFilter>'
    sorting = '<sortState ref="A5:R5"><sortCondition ref="A5"/></sortState>'
    edit_parts(
        path,
        {
            SESSIONS_PART: lambda xml: (
                re.sub('(<row r="5".*)?</sheetData>', f"{rows}</sheetData>", xml)
                .replace("<worksheet ", f"<worksheet {namespaces} ")
                .replace("</worksheet>", f"{extension}</worksheet>")
            ),
            strings: content.get(strings, f'<sst xmlns="{MAIN}"></sst>'.encode())
            .decode()
            .replace("</sst>", f"{rich}</sst>"),
            "xl/calcChain.xml": f'<calcChain xmlns="{MAIN}"><c r="J6" i="2"/></calcChain>',
            "xl/media/image1.png": "the bytes of a picture",
            "customXml/item1.xml": "<addin>code</addin>",
            "[Content_Types].xml": lambda xml: xml.replace("</Types>", f"{types}</Types>"),
            "xl/_rels/workbook.xml.rels": lambda xml: xml.replace("</Relationships>", f"{links}</Relationships>"),
            "xl/tables/table1.xml": lambda xml: re.sub(r"(<autoFilter [^>]*?) ?/>", rf"\1>{filters}{sorting}", xml),
        },
    )
    return filters + sorting


@pytest.mark.libreoffice
@pytest.mark.filterwarnings("ignore:Sparkline")
def test_in_the_shapes_that_excel_saves(empty):
    filters = as_excel_saves(empty)
    before, tracker = parts(empty), open_tracker(empty)
    assert [(session.place, session.profit) for session in tracker.sessions] == [("Big room", 25)]
    add(empty, OLD)
    after = parts(empty)
    assert before.keys() - after.keys() == {"xl/calcChain.xml"}
    assert not any(b"calcChain" in content for content in after.values())
    for name in "xl/media/image1.png", "customXml/item1.xml", "xl/sharedStrings.xml", "xl/styles.xml":
        assert after[name] == before[name]
    sheet = after[SESSIONS_PART].decode()
    kept = 'mc:Ignorable="x14ac"', "xmlns:x14ac", "<x14:sparklineGroups/>", 'hidden="1" x14ac:dy', '<row r="6" ht="30"'
    assert [each for each in kept if each not in sheet] == []
    assert '<f>IF(K60="","",K60-I60)</f>' in sheet
    assert filters in after["xl/tables/table1.xml"].decode()
    assert open_tracker(empty).sessions[1:] == OLD
    assert named(assert_fresh(empty, left=["Sessions"]), "total_sessions") == 7


@pytest.mark.slow
def test_an_addin_edition_with_its_calls_as_excel_spells_them(tmp_path, empty):
    path, hands = template(tmp_path, "addin"), "xl/worksheets/sheet4.xml"
    edit_parts(path, {hands: lambda xml: xml.replace("HAND_EQUITY(", "[1]!HAND_EQUITY(")})
    before = parts(path)[hands].count(b"[1]!HAND_EQUITY"), stored(path)["Hands"]["P9"].value
    for each in path, empty:
        add(each, [*OLD, DEPOSIT])
    assert (parts(path)[hands].count(b"[1]!HAND_EQUITY"), stored(path)["Hands"]["P9"].value) == before
    assert 0 < named(stored(path), "risk_of_ruin") == named(stored(empty), "risk_of_ruin")


@pytest.mark.libreoffice
def test_a_result_that_has_no_value_leaves_the_totals_to_be_calculated(empty):
    add(empty, OLD)
    edit_in_openpyxl(empty, lambda workbook: workbook["Sessions"].cell(5, 14, "=MEDIAN(1,2,9)"))
    tracker = open_tracker(empty)
    assert "formula without a value" in tracker.unreadable[0].reason
    assert "Dashboard" in add(empty, [replace(NEW[0], profit=0)])[1]
    assert named(stored(empty), "total_profit") is None
    expected = 2 * OLD[0].rate + sum(session.profit * session.rate for session in OLD[1:])
    assert named(stored(edit_in_office(empty, "pass")), "total_profit") == pytest.approx(expected)


@pytest.mark.libreoffice
def test_one_column_of_the_table_cut_and_pasted_is_not_misread(empty):
    add(empty, OLD)
    script = """
        sheet = document.Sheets["Sessions"]
        sheet.moveRange(sheet.getCellRangeByName("AE4").CellAddress, sheet.getCellRangeByName("O4:O10").RangeAddress)
    """
    assert named(stored(edit_in_office(empty, script)), "problems").startswith("DO NOT TRUST THESE FIGURES")
    with pytest.raises(CannotKeepError, match="were moved"):
        open_tracker(empty)


def array_of_profits(workbook):
    workbook["Sessions"]["N5"] = ArrayFormula("N5:N30", '=IF(I5:I30="","",K5:K30-I5:I30)')


def total_row(workbook):
    table = workbook["Sessions"].tables["Sessions"]
    table.ref, table.totalsRowCount = "A4:AC6", 1


def table_below(workbook):
    workbook["Sessions"].tables["Sessions"].ref, workbook["Sessions"]["A30"] = "A4:AC6", "Goals"
    workbook["Sessions"].add_table(Table(displayName="Goals", ref="A30:A31"))


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (total_row, "total row"),
        (array_of_profits, "array formula at N5:N30"),
        (table_below, "the table Goals"),
        (lambda workbook: workbook["Sessions"].merge_cells("D7:E7"), "merged cells at D7:E7"),
        (lambda workbook: workbook["Sessions"].insert_cols(3), "were moved"),
    ],
)
def test_what_cannot_be_kept_is_refused_before_writing(empty, edit, words):
    edit_in_openpyxl(empty, edit)
    before = empty.read_bytes()
    with pytest.raises(CannotKeepError, match=words):
        add(empty, NEW)
    assert (empty.read_bytes(), list(empty.parent.iterdir())) == (before, [empty])


def test_a_signed_file_is_refused(empty):
    edit_parts(empty, {"_xmlsignatures/sig1.xml": "<Signature/>"})
    with pytest.raises(CannotKeepError, match="signed"):
        add(empty, OLD)


def play(profit):
    book = Book("portable")
    page = book.page("Play", [20, 20], "Play")
    for row, (name, value) in enumerate({"play_winrate": profit, "play_stdev": 90, "play_hands": 5000}.items(), 3):
        page.put(f"B{row}", value, styles.KEY_VALUE, styles.MONEY, name=name)
    line_chart(page, "A7:B20", "Won", page.reference("B3:B5"), [Line("Won", page.reference("B3:B5"))], ("", ""))
    page.finish("B20")
    return book.workbook


def put_play(path, profit):
    tracker = open_tracker(path)
    tracker.put_sheets(play(profit), {"Play": "play_hands"})
    return tracker.save()


@pytest.mark.libreoffice
def test_a_sheet_of_xlpokers_is_replaced_and_only_what_was_typed_on_it_is_set_aside(empty):
    put_play(empty, 2.5)
    assert (loaded(empty).sheetnames[:2], named(stored(empty), "plan_winrate")) == (["Dashboard", "Play"], 2.5)
    edit_in_office(empty, 'document.Sheets["Play"].Name = "My play"')
    assert len(put_play(empty, 3.5)) == 1
    edit_in_openpyxl(empty, lambda workbook: workbook["My play"].cell(9, 5, "fold more"))
    assert "is now on the sheet My play notes" in " ".join(put_play(empty, 4.5))
    assert_excel_would_open(empty)
    workbook = assert_fresh(empty)
    assert (workbook["My play notes"]["E9"].value, named(workbook, "plan_winrate")) == ("fold more", 4.5)
    assert sum(b"My play'!" in xml for name, xml in parts(empty).items() if "charts/" in name) == 1
