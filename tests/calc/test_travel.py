"""Workbooks from Excel and other machines work in Calc, and those that Calc saves hold only plain names."""

import openpyxl
import pytest
from openpyxl.chart import LineChart, Reference
from openpyxl.packaging.relationship import Relationship
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.workbook.external_link.external import ExternalBook, ExternalDefinedName, ExternalLink

from tests.calc.sheets import SHEET, results, saved, workbook_of
from tests.support.office import recalculate, resave, running_office
from tests.support.window import Window

pytestmark = pytest.mark.libreoffice

AS_OPENED = ""
"""A script that doesn't recalculate."""


def link_to(book, file, *, in_startup_folder=False):
    names = [ExternalDefinedName(name=name) for name in ("POT_ODDS_PCT", "POT_SPR")]
    link = ExternalLink(externalBook=ExternalBook(definedNames=names, id="rId1"))
    target = rf"file:///C:\Users\player\AppData\Roaming\Microsoft\Excel\XLSTART\{file}"
    link.file_link = Relationship(type="externalLinkPath", Target=target, TargetMode="External", Id="rId1")
    if in_startup_folder:
        link.file_link.Type = "http://schemas.microsoft.com/office/2006/relationships/xlExternalLinkPath/xlStartup"
        link.file_link.Target = file
    book._external_links.append(link)


def test_links_to_our_excel_addin_are_mended_and_others_are_not(tmp_path):
    book = workbook_of(
        {
            "A1": "=[2]!POT_ODDS_PCT(100,25)",
            "A2": '=[2]!POT_SPR([2]!POT_ODDS_PCT(100,25),0.1)&" [2]!POT_SPR("',
            "A3:A4": "=[2]!POT_SPR({6;8},2)",
            "A5": "=[1]!POT_SPR(6,2)",
        }
    )
    link_to(book, "other.xlam")
    link_to(book, "xlpoker.xlam")
    path = saved(book, tmp_path)
    assert [cell.value for cell in recalculate(path, extension=True)[SHEET]["A"]] == [
        0.2,
        "2 [2]!POT_SPR(",
        3,
        4,
        "#NAME?",
    ]
    assert openpyxl.load_workbook(resave(path, tmp_path / "out.xlsx", extension=True))[SHEET]["A1"].value == (
        "=POT_ODDS_PCT(100,25)"
    )


@pytest.mark.parametrize(("first", "values"), [("xlpoker.xlam", [3, "#NAME?"]), ("other.xlam", ["#NAME?", 4])])
def test_a_link_that_excel_saved_relative_to_its_startup_folder(first, values, tmp_path):
    book = workbook_of({"A1": "=[1]!POT_SPR(6,2)", "A2": "=[2]!POT_SPR(8,2)"})
    link_to(book, first, in_startup_folder=True)
    link_to(book, "other.xlam" if first == "xlpoker.xlam" else "xlpoker.xlam")
    assert [cell.value for cell in recalculate(saved(book, tmp_path), extension=True)[SHEET]["A"]] == values


def test_other_spellings_of_a_call(tmp_path):
    names = [
        "pot_spr",
        "_xldudf_POT_SPR",
        "_xludf.POT_SPR",
        "ORG.XLPOKER.FUNCTIONS.POT_SPR",
        r"'C:\a b\xlpoker.xlam'!POT_SPR",
    ]
    assert results([f"{name}(6,2)" for name in names] + ["MY_POT_SPR(6,2)"], tmp_path) == [3] * 5 + ["#NAME?"]


def test_a_workbook_whose_chart_shows_mended_cells_asks_to_be_saved_only_after_a_change(tmp_path):
    book, chart = workbook_of({"A1": "=POT_SPR(B1,2)", "A2:A3": "=POT_SPR(B1,{3;6})", "B1": 6}), LineChart()
    chart.add_data(Reference(book.active, 1, 1, 1, 3))
    book.active.add_chart(chart, "D1")
    with Window(saved(book, tmp_path), extension=True) as window:
        window.screenshot(tmp_path / "drawn.png")
        assert not window.run("result = document.isModified()")
        window.enter("Sheet!B1", 4321)
        assert window.run("result = document.isModified()")


def test_opening_calculates_and_leaves_nothing_to_save_or_undo(tmp_path):
    book = workbook_of({"A1": "=POT_SPR(6,2)", "A2": "=A1+1", "A3": "=ratio"})
    book.defined_names["ratio"] = DefinedName("ratio", attr_text="POT_SPR(10,2)")
    book.active.protection.sheet = True
    book.active.protection.insertRows = False
    path = saved(book, tmp_path)
    script = """
        result = [document.isModified(), document.UndoManager.isUndoPossible(), cell("A1:A3").DataArray]
    """
    office = running_office(extension=True)
    assert office.run(path, script) == [False, False, [[3], [4], [5]]]
    protection = openpyxl.load_workbook(office.convert(path, ".xlsx", script=AS_OPENED))[SHEET].protection
    assert (protection.sheet, protection.insertRows) == (True, False)


def test_a_filled_down_call_on_hidden_and_protected_workings_is_mended(tmp_path):
    book = workbook_of({"A1": "=SUM(Workings!A:A)"})
    workings = book.create_sheet("Workings")
    for _ in range(300):
        workings.append(["=POT_SPR(6,2)", None, "=1+1"])
    workings.sheet_state, workings.protection.sheet = "hidden", True
    assert recalculate(saved(book, tmp_path), extension=True)[SHEET]["A1"].value == 900


def test_typed_formulas_are_saved_with_plain_names_and_their_values(tmp_path):
    script = """
        cell("A1").Formula = '=IF(B1>0; POT_SPR(B1; 2); "none")'
        cell("A2:A3").ArrayFormula = "=POT_SPR({6|8};2)"
        document.NamedRanges.addNewByName("ratio", "POT_SPR(10;2)", cell("A1").CellAddress, 0)
    """
    out = running_office(extension=True).convert(saved(workbook_of({"B1": 6}), tmp_path), ".xlsx", script=script)
    book = openpyxl.load_workbook(out)
    assert book[SHEET]["A1"].value == '=IF(B1>0, POT_SPR(B1, 2), "none")'
    assert (book[SHEET]["A2"].value.ref, book[SHEET]["A2"].value.text) == ("A2:A3", "=POT_SPR({6;8},2)")
    assert book.defined_names["ratio"].attr_text == "POT_SPR(10,2)"
    assert [cell.value for cell in openpyxl.load_workbook(out, data_only=True)[SHEET]["A"]] == [3, 3, 4]


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_file_that_calc_saved_works_when_opened_again(suffix, tmp_path):
    path = saved(workbook_of({"A1": "=POT_SPR(B1,2)", "A2:A3": "=POT_SPR(B1:B2,2)", "B1": 6, "B2": 8}), tmp_path)
    again = recalculate(resave(path, tmp_path / f"out{suffix}", extension=True), {"Sheet!B1": 10}, extension=True)
    assert [cell.value for cell in again[SHEET]["A"]] == [5, 5, 4]


def test_a_formula_with_an_unusual_part_is_kept_as_it_was(tmp_path):
    formulas = [
        "=IFERROR(POT_SPR(#N/A,2),-1%)",
        "=POT_SPR(SUM(Sheet:Last!B1:B2),2)",
        "=POT_SPR(SUM($B:$B,9:9),\n2)",
        '=POT_SPR(COUNTA({"a""b",1;"c",-2}),2)',
    ]
    book = workbook_of({f"A{row}": formula for row, formula in enumerate(formulas, 1)} | {"B1": 6})
    book.create_sheet("Last")["B1"] = 2
    out = resave(saved(book, tmp_path), tmp_path / "out.xlsx", extension=True)
    assert [cell.value for cell in recalculate(out, extension=True)[SHEET]["A"]] == [-0.01, 4, 3, 2]
    written = [cell.value for cell in openpyxl.load_workbook(out)[SHEET]["A"]]
    written[0] = written[0].replace("ORG.XLPOKER.FUNCTIONS.", "")  # An older office keeps it beside an error constant.
    assert ["".join(text.split()) for text in written] == ["".join(text.split()) for text in formulas]
