"""What is the user's survives an import, whichever program saved the file last."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import openpyxl
import pytest
from openpyxl.chart import LineChart, Reference
from openpyxl.comments import Comment
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table, TableColumn, TableFormula

from tests.support.office import recalculate, resave
from tests.support.workbooks import named
from tests.tracker.trackers import (
    DAY,
    DEPOSIT,
    SESSIONS_PART,
    assert_fresh,
    edit_in_office,
    edit_in_openpyxl,
    edit_parts,
    history,
    parts,
    small_tracker,
    stored,
)
from xlpoker.refusal import RefusalError
from xlpoker.tracker.schema import Session
from xlpoker.tracker.store import CannotKeepError, open_tracker

OLD, NEW = history(45)[:6], history(45)[6:]
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def personalise(workbook):
    sheet = workbook["Sessions"]
    sheet["S4"], sheet["S5"], sheet["U20"] = "Mood", "tilted", "a note beside the table"
    sheet["E6"].comment = Comment("Ask for seat 9", "me")
    table = sheet.tables["Sessions"]
    table.ref = table.autoFilter.ref = "A4:S10"
    table.tableColumns.append(TableColumn(19, name="Mood"))
    mine = workbook.create_sheet("My 'own' sheet", 0)
    workbook.defined_names["goal"] = DefinedName("goal", attr_text="'My ''own'' sheet'!$B$1")
    mine["B1"], mine["B2"] = 1000, "=VLOOKUP(1000,B1:B1,1,FALSE)"
    formulas = ["=SUM(Sessions!K:K)", "=total_profit/goal", "=MEDIAN(Sessions!J5:J99)", "=A3*2", '=INDIRECT("A1")']
    for row, formula in enumerate(formulas, 1):
        mine.cell(row, 1, formula)
    mine["D1"] = ArrayFormula("D1:D2", "=LARGE(Sessions!J5:J99,{1;2})")
    mine["D2"] = 0
    chart = LineChart()
    chart.add_data(Reference(sheet, 10, 4, 10, 99), titles_from_data=True)
    mine.add_chart(chart, "F2")


@pytest.mark.parametrize("program", ["openpyxl", "LibreOffice"])
def test_after_another_program_saved_it(small, program):
    open_tracker(small).add(OLD, [DEPOSIT])
    edit_in_openpyxl(small, personalise)
    if program == "LibreOffice":
        resave(small, small)
    before = parts(small)
    sentences = open_tracker(small).add(NEW, [])
    assert "will be calculated when you open" in sentences[1]
    assert open_tracker(small).sessions == OLD + NEW

    after = parts(small)
    assert after.keys() == before.keys()
    changed = {name for name in before if after[name] != before[name]}
    ours = {name for name in before if "charts/chart" in name and b"Workings" in before[name]}
    ours |= {name for name in before if b'displayName="Sessions"' in before[name]}
    assert {name for name in changed - ours if not name.startswith("xl/worksheets/sheet")} == {"xl/workbook.xml"}

    sheet = openpyxl.load_workbook(small)["Sessions"]
    assert (sheet["S5"].value, sheet["U20"].value) == ("tilted", "a note beside the table")
    assert sheet["E6"].comment.text == "Ask for seat 9"
    assert sheet.tables["Sessions"].ref == sheet.tables["Sessions"].autoFilter.ref == "A4:S49"
    assert (sheet["A49"].is_date, sheet["E49"].number_format) == (True, "@")
    # The lookup doesn't read the new rows, so it keeps a value if it had one.
    left = ["A3", "A4", "A5", "D1", "D2", *["B2"] * (program == "openpyxl")]
    assert_fresh(small, recalculate(small), {f"My 'own' sheet!{place}" for place in left})


def test_the_curves_preview_is_renewed(small):
    resave(small, small)
    open_tracker(small).add([Session(DAY, 1234.5)], [])
    (chart,) = (content for name, content in parts(small).items() if name.startswith("xl/charts/"))
    assert b'<c:pt idx="100"><c:v>1234.5</c:v></c:pt></c:numCache>' in chart


def test_a_column_inserted_in_the_middle_and_renamed_things(small):
    def shifted(letter):
        return chr(ord(letter) + (letter >= "I"))

    def insert(workbook):
        sheet = workbook["Sessions"]
        sheet.insert_cols(9)
        sheet["I4"], sheet["L4"], sheet.title = "Double", "Time", "Results 2026"
        for name, defined in workbook.defined_names.items():
            if match := re.fullmatch(r"'Sessions'!\$([A-Z]):.*", defined.attr_text):
                letter = shifted(match[1])
                defined.attr_text = f"'Results 2026'!${letter}:${letter}"
            elif name == "sessions_header":
                defined.attr_text = "'Results 2026'!$A$4"
        ((title, place),) = workbook.defined_names["sessions_moved"].destinations
        check = workbook[title][place]
        check.value = re.sub(r"Sessions!\$([A-Z])", lambda match: f"'Results 2026'!${shifted(match[1])}", check.value)
        table = sheet.tables["Sessions"]
        table.ref = table.autoFilter.ref = "A4:S5"
        formula = TableFormula(attr_text="2*Sessions[[#This Row],[Buy-in]]+0*H5")
        table.tableColumns.insert(8, TableColumn(19, name="Double", calculatedColumnFormula=formula))
        table.tableColumns[11].name = "Time"

    edit_in_openpyxl(small, insert)
    open_tracker(small).add(OLD, [])
    assert open_tracker(small).sessions == OLD
    assert openpyxl.load_workbook(small)["Results 2026"]["I7"].value.endswith("+0*H7")
    assert [cell.value for cell in stored(small)["Results 2026"]["I"][4:]] == [2 * session.buy_in for session in OLD]
    assert_fresh(small, recalculate(small))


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
        '<row r="5" spans="1:18" hidden="1" x14ac:dyDescent="0.25"><c r="A5"><v>43000</v></c><c r="E5" t="s">'
        '<v>RICH</v></c><c r="H5"><v>10</v></c><c r="I5"><v>35</v></c><c r="J5"><f>I5-H5</f><v>25</v></c></row>'
        '<row r="6" spans="1:18" ht="30" customHeight="1"><c r="J6" t="str"><f t="shared" ref="J6:J60" si="0">'
        'IF(I6="","",I6-H6)</f><v></v></c></row><row r="60"><c r="J60" t="str"><f t="shared" si="0"/><v/></c></row>'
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
                xml.replace("<worksheet ", f'<?xml version="1.0" encoding="UTF-8"?>\r\n<worksheet {namespaces} ')
                .replace("</sheetData>", f"{rows}</sheetData>")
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
    return namespaces, extension, filters + sorting


@pytest.mark.filterwarnings("ignore:Sparkline")
def test_in_the_shapes_that_excel_saves(small):
    namespaces, extension, filters = as_excel_saves(small)
    before, tracker = parts(small), open_tracker(small)
    assert [(session.place, session.profit) for session in tracker.sessions] == [("Big room", 25)]
    tracker.add(OLD, [])
    after = parts(small)
    assert before.keys() - after.keys() == {"xl/calcChain.xml"}
    assert not any(b"calcChain" in content for content in after.values())
    for name in "xl/media/image1.png", "customXml/item1.xml", "xl/sharedStrings.xml", "xl/styles.xml":
        assert after[name] == before[name]
    sheet = after[SESSIONS_PART].decode()
    ElementTree.fromstring(sheet)
    assert all(kept in sheet for kept in (namespaces, extension, 'hidden="1" x14ac:dyDescent', '<row r="6" ht="30"'))
    assert '<f>IF(I60="","",I60-H60)</f>' in sheet
    assert filters in after["xl/tables/table1.xml"].decode()
    assert open_tracker(small).sessions[1:] == OLD
    assert named(recalculate(small), "total_sessions") == named(stored(small), "total_sessions") == 7


@pytest.mark.parametrize("prefix", ["[1]!", "_xldudf_"])
def test_an_addin_edition_with_its_calls_as_excel_spells_them(small, prefix):
    small_tracker(small, "addin", examples=True)
    hands = "xl/worksheets/sheet4.xml"
    spelled = dict.fromkeys(
        ["xl/worksheets/sheet1.xml", hands],
        lambda xml: re.sub(r"\b(?=(HAND_EQUITY|BANKROLL_\w+|WINRATE_MARGIN)\()", prefix, xml),
    )
    edit_parts(small, spelled)
    before = parts(small)
    open_tracker(small).add(OLD, [DEPOSIT])
    assert parts(small)[hands] == before[hands]
    portable = small_tracker(small.with_name("portable.xlsx"))
    open_tracker(portable).add(OLD, [DEPOSIT])
    assert 0 < named(stored(small), "risk_of_ruin") == named(stored(portable), "risk_of_ruin")


def test_a_result_that_we_cannot_calculate_leaves_the_totals_to_be_calculated(small):
    open_tracker(small).add(OLD, [])
    edit_in_openpyxl(small, lambda workbook: workbook["Sessions"].cell(5, 10, "=MEDIAN(1,2,9)"))
    tracker = open_tracker(small)
    assert "formula without a value" in tracker.unreadable[0].reason
    tracker.add([replace(NEW[0], profit=0)], [])
    assert named(stored(small), "total_profit") is None
    expected = 2 * OLD[0].rate + sum(session.profit * session.rate for session in OLD[1:])
    assert named(recalculate(small), "total_profit") == pytest.approx(expected)


def test_a_formula_of_the_users_is_right_or_left_empty(small):
    expected = {
        "=(total_sessions/3)%": 0.02,
        "=(-(total_sessions/3))^2": 4,
        "=SUM((total_sessions,B1))": None,
        '="A third: "&total_sessions/18': None,
        "=COUNTA(session_row_state)": None,
    }

    def add_formulas(workbook):
        sheet = workbook.create_sheet("Mine")
        for formula in expected:
            sheet.append([formula, 1])

    edit_in_openpyxl(small, add_formulas)
    open_tracker(small).add(OLD, [])
    assert [cell.value for cell in stored(small)["Mine"]["A"]] == list(expected.values())


def test_a_circular_formula_is_left_alone(small):
    def add_circle(workbook):
        workbook["About"]["D1"], workbook["About"]["D2"] = "=D2+total_profit", "=IFERROR(D1,7)"

    edit_in_openpyxl(small, add_circle)
    open_tracker(small).add(OLD, [])
    assert [stored(small)["About"][place].value for place in ("D1", "D2")] == [None, None]


def test_what_excel_and_google_sheets_hide_in_a_formula_is_not_miscalculated(small):
    rows = (
        '<row r="1"><c r="A1"><f>total_sessions</f><v>0</v></c><c r="B1">'
        '<f>IFERROR(__xludf.DUMMYFUNCTION("COUNTUNIQUE(Sessions!E:E)"),1)</f><v>1</v></c></row>'
        '<row r="2"><c r="A2"><f t="array" ref="A2:A3" ca="1">YEAR(TODAY())*0+{8;9}</f><v>8</v></c></row>'
        '<row r="3"><c r="A3"><f ca="1"/><v>9</v></c></row>'
    )
    edit_in_openpyxl(small, lambda workbook: workbook.create_sheet("Mine", 0))
    filled = f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData></worksheet>'
    edit_parts(small, {"xl/worksheets/sheet1.xml": filled})
    open_tracker(small).add(OLD, [])
    assert [stored(small)["Mine"][place].value for place in ("A1", "A2", "A3", "B1")] == [len(OLD), 8, 9, None]


def test_the_about_sheet_can_be_deleted(small):
    edit_in_office(small, 'document.Sheets.removeByName("About")')
    open_tracker(small).add(OLD, [])
    assert open_tracker(small).sessions == OLD

    def from_the_future(workbook):
        ((title, place),) = workbook.defined_names["tracker_version"].destinations
        workbook[title][place] = 99

    edit_in_openpyxl(small, from_the_future)
    with pytest.raises(RefusalError, match="version 99, from a newer"):
        open_tracker(small)


@pytest.mark.parametrize("deleted", ["#REF!", "Sessions!#REF!"])
def test_the_column_of_example_marks_can_be_deleted(small, deleted):
    edit_parts(
        small,
        {
            "xl/workbook.xml": lambda xml: xml.replace("'Sessions'!$R:$R", deleted),
            "xl/worksheets/sheet6.xml": lambda xml: xml.replace("Sessions!$R$4", deleted),
        },
    )
    assert len(open_tracker(small).add(OLD, [])) == 1
    assert named(stored(small), "total_sessions") == len(OLD)


def test_one_column_of_the_table_cut_and_pasted_is_not_misread(small):
    open_tracker(small).add(OLD, [])
    script = """
        sheet = document.Sheets["Sessions"]
        sheet.moveRange(sheet.getCellRangeByName("S4").CellAddress, sheet.getCellRangeByName("K4:K10").RangeAddress)
    """
    with pytest.raises(CannotKeepError, match="were moved"):
        open_tracker(edit_in_office(small, script))


def array_of_profits(workbook):
    workbook["Sessions"]["J5"] = ArrayFormula("J5:J30", '=IF(H5:H30="","",I5:I30-H5:H30)')


def total_row(workbook):
    table = workbook["Sessions"].tables["Sessions"]
    table.ref, table.totalsRowCount = "A4:R6", 1


def table_below(workbook):
    workbook["Sessions"]["A30"] = "Goals"
    workbook["Sessions"].add_table(Table(displayName="Goals", ref="A30:A31"))


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (total_row, "total row"),
        (array_of_profits, "array formula at J5:J30"),
        (table_below, "the table Goals"),
        (lambda workbook: workbook["Sessions"].merge_cells("D7:E7"), "merged cells at D7:E7"),
        (lambda workbook: workbook["Sessions"].insert_cols(3), "were moved"),
        (lambda workbook: workbook["Session rows"].cell(41, 20, "mine"), "has been changed"),
    ],
)
def test_what_cannot_be_kept_is_refused_before_writing(small, edit, words):
    edit_in_openpyxl(small, edit)
    before = small.read_bytes()
    with pytest.raises(CannotKeepError, match=words):
        open_tracker(small).add(NEW, [])
    assert small.read_bytes() == before
    assert list(small.parent.iterdir()) == [small]


def test_a_signed_file_is_refused(small):
    edit_parts(small, {"_xmlsignatures/sig1.xml": "<Signature/>"})
    with pytest.raises(CannotKeepError, match="signed"):
        open_tracker(small).add(OLD, [])
