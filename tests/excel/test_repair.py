"""Opening a workbook from elsewhere. The model can't bind a function, so every bare call in it shows #NAME?."""

import re
from types import SimpleNamespace

import openpyxl
import pytest
from pyopenvba.apps.excel import Application, Range, Workbook, Worksheet
from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import EMPTY, MISSING, VBAObject, member

from tests.excel.dll_stand_in import to_vba
from tests.excel.model_additions import DISABLED, ERROR_HANDLER, INTERRUPT
from tests.excel.rig import cells, give_member
from xlpoker.registry import all_functions
from xlpoker.templates import workbook_path

HERE = r"C:\Users\Me\AppData\Roaming\Microsoft\Excel\XLSTART\xlpoker.xlam"
THERE = r"C:\Users\Coach\AppData\Roaming\Microsoft\Excel\XLSTART\XLPoker.xlam"
CALC = "ORG.XLPOKER.FUNCTIONS."
UNBOUND = "=POKER_EQUITY(9,2,3)"
SHOWS_A_VALUE = "=IFERROR(POKER_EQUITY(9,2,3),0)"


def bare(excel, formula):
    return excel.run("WithBareCalls", formula, to_vba(["POKER_EQUITY", "EV_CALL"]))


@pytest.mark.parametrize(
    ("formula", "mended"),
    [
        (UNBOUND, UNBOUND),
        (f"=EV_CALL({CALC}POKER_EQUITY(9),100,25)", "=EV_CALL(POKER_EQUITY(9),100,25)"),
        ("=1-org.xlpoker.Functions.poker_equity(9)", "=1-POKER_EQUITY(9)"),
        ("=_xldudf_POKER_EQUITY(9)", "=POKER_EQUITY(9)"),
        ("=_xludf.POKER_EQUITY(9)", "=POKER_EQUITY(9)"),
        (f"=@'{THERE}'!POKER_EQUITY(A:A)", "=@POKER_EQUITY(A:A)"),
        (r"='C:\O''Neil (2)\xlpoker.xlam'!POKER_EQUITY('It''s'!A1)", "=POKER_EQUITY('It''s'!A1)"),
        ("=xlpoker.xlam!EV_CALL(other.xlam!POKER_EQUITY(9),1,1)", "=EV_CALL(other.xlam!POKER_EQUITY(9),1,1)"),
        (f'="a ""{CALC}EV_CALL("""&{CALC}EV_CALL(1,\n2,3)', f'="a ""{CALC}EV_CALL("""&EV_CALL(1,\n2,3)'),
        (f"={CALC}EV_CALL(T[[it''s '] \"]],{CALC}POKER_EQUITY(1))", "=EV_CALL(T[[it''s '] \"]],POKER_EQUITY(1))"),
    ],
)
def test_a_call_of_ours_loses_its_prefix(excel, formula, mended):
    assert bare(excel, formula) == mended


@pytest.mark.parametrize(
    "formula",
    [
        '="POKER_EQUITY(9)"',
        "='POKER_EQUITY(9)'!A1",
        "=Table[POKER_EQUITY(9)]",
        "=MY_POKER_EQUITY(9)+POKER_EQUITY2(9)+ÜPOKER_EQUITY(9)+POKER_EQUITY",
        "=OTHER.POKER_EQUITY(9)",
        r"='C:\xlpoker.xlam\my xlpoker.xlam'!POKER_EQUITY(9)",
        "=Sheet1!POKER_EQUITY(9)",
        f"={CALC}NO_SUCH(9)",
        '=SUM((1),"never closed',
    ],
)
def test_anything_else_is_not_a_call_of_ours(excel, formula):
    assert bare(excel, formula) == ""


class ProtectedViewWindows(VBAObject):
    number = 0

    @member(name="Count")
    def count(self):
        return self.number


@pytest.fixture
def opening(new_excel, monkeypatch):
    """A workbook to fill, and `open`, which gives what the add-in then entered."""
    state = SimpleNamespace(sheet=new_excel.sheet(), links=[], has_macros=False, excel=new_excel)
    state.book, state.protected_views = state.sheet.book, ProtectedViewWindows()

    def change_link(_book, old, new, _kind):
        if state.sheet.vba_get("ProtectContents"):
            raise VBARuntimeError(1004, "The sheet is protected.")
        state.links[state.links.index(old)] = new

    def link_sources(_book, _kind):
        return to_vba(state.links) if state.links else EMPTY

    give_member(monkeypatch, Workbook, "LinkSources", link_sources, parameters=("Type",))
    give_member(monkeypatch, Workbook, "ChangeLink", change_link, parameters=("Name", "NewName", "Type"))
    give_member(monkeypatch, Workbook, "HasVBProject", lambda _: state.has_macros)
    give_member(monkeypatch, Workbook, "IsAddin", lambda _: False)
    give_member(monkeypatch, Workbook, "FullName", lambda _: HERE)
    give_member(monkeypatch, Application, "ProtectedViewWindows", lambda _: state.protected_views)
    parameters = ("Macro", "Description", "Category", "ArgumentDescriptions")
    give_member(monkeypatch, Application, "MacroOptions", lambda *_: 0, parameters=parameters)

    def used_range(_):
        pytest.fail("UsedRange moves a sheet's last cell, and clears Undo")

    give_member(monkeypatch, Worksheet, "UsedRange", used_range)

    def open_book(handler="Host_WorkbookOpen", before_entry=lambda address: None):
        entered = {}
        write = Range.vba_set

        def spy(block, name, value, *args, **kwargs):
            before_entry(block.vba_get("Address", [False, False]))
            write(block, name, value, *args, **kwargs)
            entered[block.vba_get("Address", [False, False])] = (name, value)

        with monkeypatch.context() as patch:
            patch.setattr(Range, "vba_set", spy)
            new_excel.raise_event(handler, *([] if handler == "Workbook_Open" else [state.book]))
        assert new_excel.app.evaluate("Application.EnableEvents") is True
        assert new_excel.app.application.cancel_key == INTERRUPT
        assert new_excel.app.dialogs == []
        return entered

    state.open = open_book
    return state


def enter(sheet, how="Formula2", **formulas):
    for address, formula in formulas.items():
        cells(sheet, address.replace("_", ":")).vba_set(how, formula)


def test_only_a_link_to_another_copy_of_our_addin_is_changed(opening):
    others = [r"C:\solver.xlam", r"C:\my xlpoker.xlam", r"C:\xlpoker.xlam\book.xlsx", r"C:\xlpoker.xlam.xlsx"]
    opening.links += [THERE, *others, "/Users/coach/xlpoker.xlam"]
    opening.open()
    assert opening.links == [HERE, *others, HERE]


def test_a_workbook_with_no_link_has_every_call_entered_again_and_nothing_else(opening):
    second = opening.book.vba_get("Worksheets").vba_get("Add")
    enter(opening.sheet, A1=UNBOUND, A2=SHOWS_A_VALUE, A3="=SUM(1,2)", A4="=NO_SUCH(1)", A5='="POKER_EQUITY(9)"')
    opening.excel.fill(opening.sheet, "A6", UNBOUND)
    enter(second, C7=f"={CALC}OUTS_TABLE()")
    assert opening.open() == {
        "A1": ("Formula2", UNBOUND),
        "A2": ("Formula2", SHOWS_A_VALUE),
        "C7": ("Formula2", "=OUTS_TABLE()"),
    }


@pytest.mark.parametrize("bound_by", [{"links": [HERE]}, {"has_macros": True}])
def test_where_calls_are_bound_only_the_broken_ones_are_entered_again(opening, bound_by):
    vars(opening).update(bound_by)
    enter(opening.sheet, A1=UNBOUND, A2=SHOWS_A_VALUE, A3=SHOWS_A_VALUE.replace("(P", f"({CALC}P"))
    assert opening.open() == {"A1": ("Formula2", UNBOUND), "A3": ("Formula2", SHOWS_A_VALUE)}


def test_an_array_formula_stays_one_and_a_plain_formula_does_not_start_to_spill(opening):
    enter(opening.sheet, "FormulaArray", B2_C4=f"={CALC}POKER_EQUITY(E1:E3)")
    enter(opening.sheet, "Formula", A9="=POKER_EQUITY(E1:E3)")
    assert opening.open() == {
        "B2:C4": ("FormulaArray", "=POKER_EQUITY(E1:E3)"),
        "A9": ("Formula2", "=@POKER_EQUITY(E1:E3)"),
    }


def test_an_excel_without_dynamic_arrays_gets_a_plain_formula(opening, monkeypatch):
    def no_such_property(_):
        raise VBARuntimeError(438, "Object doesn't support this property or method")

    enter(opening.sheet, A1=UNBOUND)
    give_member(monkeypatch, Range, "Formula2", no_such_property)
    assert opening.open() == {"A1": ("Formula", UNBOUND)}


def test_a_formula_in_a_text_cell_stays_a_formula(opening):
    enter(opening.sheet, A1=f"={CALC}POKER_EQUITY(9,2,3)")
    cell = cells(opening.sheet, "A1")
    cell.vba_set("NumberFormat", "@")
    opening.open()
    assert [cell.vba_get(name) for name in ("HasFormula", "Formula", "NumberFormat")] == [True, UNBOUND, "@"]


def test_a_workbooks_own_definition_is_left_to_it(opening):
    opening.excel.app.add_named_range("poker_equity", "=LAMBDA(outs,outs/47)")
    enter(opening.sheet, A1="=POKER_EQUITY(9)", A2="=OUTS_RULE(9)")
    assert opening.open() == {"A2": ("Formula2", "=OUTS_RULE(9)")}


def test_the_empty_name_that_libreoffice_saves_for_a_call_is_no_definition(opening):
    opening.excel.app.add_named_range("POKER_EQUITY", "=#REF!")  # The model of Excel takes no empty name.
    enter(opening.sheet, A1=UNBOUND)
    assert opening.open() == {"A1": ("Formula2", UNBOUND)}


def test_a_call_in_a_defined_name_is_mended(opening):
    app = opening.excel.app
    app.add_named_range("Draw", f"={CALC}POKER_EQUITY(9,2,3)")
    app.add_named_range("Note", f'="{CALC}POKER_EQUITY(9)"')
    opening.open()
    assert [name.refers_to for name in app.named_ranges()] == [UNBOUND, f'="{CALC}POKER_EQUITY(9)"']


def test_a_protected_sheet_does_not_stop_the_others(opening):
    opening.links.append(THERE)
    enter(opening.sheet, A1=UNBOUND)
    enter(opening.book.vba_get("Worksheets").vba_get("Add"), B2=UNBOUND)
    opening.sheet.vba_get("Protect")
    assert opening.open() == {"B2": ("Formula2", UNBOUND)}


@pytest.mark.parametrize("calculation", [-4105, -4135], ids=["automatic", "manual"])
@pytest.mark.parametrize("saved", [True, False])
def test_excels_settings_are_as_they_were(opening, calculation, saved):
    enter(opening.sheet, A1=UNBOUND)
    opening.excel.app.application.vba_set("Calculation", calculation)
    opening.book.vba_set("Saved", saved)
    assert opening.open()
    assert (opening.excel.app.evaluate("Application.Calculation"), opening.book.vba_get("Saved")) == (
        calculation,
        saved,
    )


def press_escape(application):
    """As Excel treats the key. Untrapped, it stops the macro wherever that is."""
    if application.cancel_key == ERROR_HANDLER:
        raise VBARuntimeError(18, "User interrupt occurred")
    assert application.cancel_key == DISABLED, "Code execution has been interrupted"


def test_escape_at_any_moment_leaves_excels_settings_and_the_cells_format_as_they_were(opening, monkeypatch):
    application = opening.excel.app.application
    enter(opening.sheet, A1=UNBOUND, A2=UNBOUND, A3=UNBOUND)
    cells(opening.sheet, "A2").vba_set("NumberFormat", "@")
    steps, get = [], Range.vba_get

    def step(*_):
        steps.append(None)
        if len(steps) == pressed_at:
            press_escape(application)

    def watched(block, name, *args, **kwargs):
        if name in ("Formula", "NumberFormat", "SpecialCells"):
            step()
        return get(block, name, *args, **kwargs)

    entries = set()
    for pressed_at in range(1, 100):
        steps.clear()
        with monkeypatch.context() as patch:
            patch.setattr(Range, "vba_get", watched)
            entries.add(len(opening.open(before_entry=step)))
        assert opening.excel.app.evaluate("Application.Calculation = xlCalculationAutomatic") is True
        assert application.auto_correct.vba_get("AutoFillFormulasInLists") is True
        assert cells(opening.sheet, "A2").vba_get("NumberFormat") == "@"
        if len(steps) < pressed_at:
            break
    assert entries == {0, 2, 3}, "it stopped before A1, while A2 had its format changed, or not at all"


@pytest.mark.parametrize("failing", ["ProtectContents", "Formula", "HasArray", "Formula2"])
def test_an_error_on_one_sheet_does_not_stop_the_others(opening, monkeypatch, failing):
    sheets = opening.book.vba_get("Worksheets")
    damaged, first = sheets.vba_get("Add"), sheets.vba_get("Add")
    for sheet, address in (first, "A1"), (damaged, "B1"), (opening.sheet, "C1"):
        enter(sheet, **{address: UNBOUND})
    model = Worksheet if failing == "ProtectContents" else Range
    get = model.vba_get

    def fail_there(thing, name, *args, **kwargs):
        if name == failing and getattr(thing, "sheet", thing) is damaged:
            raise VBARuntimeError(7, "Out of memory")
        return get(thing, name, *args, **kwargs)

    monkeypatch.setattr(model, "vba_get", fail_there)
    assert list(opening.open()) == ["A1", "C1"]


@pytest.mark.parametrize("fills_columns", [True, False])
def test_a_formula_is_never_entered_while_excel_would_fill_a_tables_column_with_it(opening, fills_columns):
    settings, seen = opening.excel.app.application.auto_correct, []
    settings.vba_set("AutoFillFormulasInLists", fills_columns)
    enter(opening.sheet, A1=UNBOUND, A2=UNBOUND)
    opening.open(before_entry=lambda _: seen.append(settings.vba_get("AutoFillFormulasInLists")))
    assert seen == [False, False]
    assert settings.vba_get("AutoFillFormulasInLists") is fills_columns


@pytest.mark.parametrize("typed", [None, 7])
def test_a_tables_new_rows_get_the_mended_formula_and_nothing_typed_is_replaced(opening, typed):
    opening.excel.fill(opening.sheet, "A1", [["Outs", "Equity"], [9, None], [4, None]])
    table = opening.sheet.vba_get("ListObjects").vba_get("Add", [1, cells(opening.sheet, "A1:B3"), MISSING, 1])
    enter(opening.sheet, B2_B3=f"={CALC}POKER_EQUITY($A$2)")
    opening.excel.fill(opening.sheet, "B3", typed)
    opening.open()
    table.vba_get("ListRows").vba_get("Add")
    first, second, new = (cells(opening.sheet, f"B{row}").vba_get("Formula") for row in (2, 3, 4))
    assert first == "=POKER_EQUITY($A$2)"
    assert second == "7" if typed else second == new == first


def test_calls_that_all_hide_their_errors_are_found(opening):
    enter(opening.sheet, A1=SHOWS_A_VALUE, A2=SHOWS_A_VALUE.replace("(P", "(_xldudf_P"))
    assert opening.open() == dict.fromkeys(["A1", "A2"], ("Formula2", SHOWS_A_VALUE))


@pytest.mark.parametrize(("count", "read"), [(50, ["A1:A50", "C1"]), (100_001, ["C1"])])
def test_a_workbook_without_xlpoker_is_not_changed_and_a_huge_sheet_is_not_read_whole(
    opening, monkeypatch, count, read
):
    enter(opening.sheet, A1_A50="=1+1", C1="=NO_SUCH(1)")
    give_member(monkeypatch, Range, "CountLarge", lambda _: count)
    opening.excel.app.add_named_range("Rate", "=0.05")
    opening.links.append(r"C:\solver.xlam")
    addresses, changed, get = [], [], Range.vba_get

    def watched(block, name, *args, **kwargs):
        if name.startswith("Formula"):
            addresses.append(get(block, "Address", [False, False]))
        return get(block, name, *args, **kwargs)

    monkeypatch.setattr(Range, "vba_get", watched)
    for model in Application, Workbook:
        monkeypatch.setattr(model, "vba_set", lambda _, name, *__, **___: changed.append(name))
    assert opening.open() == {}
    assert sorted(addresses) == read
    assert set(changed) == {"EnableCancelKey"}


@pytest.mark.parametrize(
    ("name", "formula", "repaired"),
    [
        ("template_edition", "=Sheet1!$B$1", True),
        ("template_edition", "=Sheet1!$B$2", False),
        (f"{CALC}POKER_EQUITY", "=#REF!", True),
        ("Draw", UNBOUND, True),
    ],
)
def test_a_defined_name_gives_away_calls_that_hide_their_errors_on_a_huge_sheet(
    opening, monkeypatch, name, formula, repaired
):
    give_member(monkeypatch, Range, "CountLarge", lambda block: 100_001 if block.vba_get("HasFormula") else 1)
    opening.excel.fill(opening.sheet, "B1", ["addin", "portable"])
    opening.excel.app.add_named_range(name, formula)
    enter(opening.sheet, A1=SHOWS_A_VALUE)
    assert bool(opening.open()) is repaired


@pytest.mark.parametrize("protected_views", [0, 1])
def test_a_workbook_that_leaves_protected_view_has_a_second_turn_when_first_shown(opening, protected_views):
    opening.protected_views.number = protected_views
    enter(opening.sheet, A1=UNBOUND)
    opening.open()
    assert [len(opening.open("Host_WorkbookActivate")) for _ in range(2)] == [protected_views, 0]


def test_loading_the_addin_repairs_what_is_already_open_and_starts_no_python(opening):
    enter(opening.sheet, A1=UNBOUND)
    assert opening.open("Workbook_Open") == {"A1": ("Formula2", UNBOUND)}
    assert opening.excel.native.settings["xlpoker\\Excel", "Loaded"] == opening.excel.run("BuildId")
    assert opening.excel.native.starts == 0


@pytest.mark.slow
def test_each_call_in_a_shipped_workbook_is_entered_again_unchanged(opening):
    path = workbook_path("self-check", "addin")
    call = re.compile(rf"\b({'|'.join(function.name for function in all_functions())})\(")
    expected = {}
    for sheet in openpyxl.load_workbook(path):
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
            formula = getattr(cell.value, "text", cell.value)
            if call.search(re.sub('"[^"]*"', "", formula)):
                expected[getattr(cell.value, "ref", cell.coordinate)] = formula
    opening.book = opening.excel.app.open_workbook(path)
    assert len(expected) >= len(all_functions())
    assert {address: formula.replace("@", "") for address, (_, formula) in opening.open().items()} == expected
