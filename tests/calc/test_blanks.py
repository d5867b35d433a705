"""Calc passes an empty cell as 0. These hold that it still never counts as one."""

import pytest
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.table import Table

from tests.calc.sheets import SHEET, as_saved, calculate, call_all, results, saved, workbook_of
from tests.support.office import recalculate, running_office
from tests.support.window import Window, wait_for
from xlpoker.registry import PokerError, all_functions
from xlpoker.registry.boundary import call_from_cell, seconds_for_call
from xlpoker.registry.examples import examples_of

pytestmark = pytest.mark.libreoffice

ON_FLOP = pytest.approx(9 / 47)
BEFORE_FLOP = pytest.approx(9 / 50)


def test_each_argument_of_each_function_reads_an_empty_cell_as_python_reads_none(tmp_path):
    calls, wanted = [], []
    for function in all_functions():
        args = list(examples_of(function)[0].args)
        args += [None] * (len(function.parameters) - len(args))
        for i in range(len(args)):
            if args[i] is not None or i == len(args) - 1:
                blanked = [*args[:i], None, *args[i + 1 :]]
                if seconds_for_call(function, blanked) > 0.2:  # A blank board or bet size can make much more work.
                    continue
                calls.append((function.name, blanked, 1, 1))
                first = call_from_cell(function, blanked)[0][0]
                wanted.append(first.code if isinstance(first, PokerError) else as_saved(first))
    for call, rows, first in zip(calls, call_all(calls, tmp_path), wanted, strict=True):
        assert rows == [[first]], call


def test_a_real_zero_stays_one_beside_an_empty_cell(tmp_path):
    calls = ["POKER_EQUITY(9,1,B1)", "POKER_EQUITY(9,1,B2)", "POKER_EQUITY(9,1,0)", "POKER_EQUITY(9,1,B3)"]
    assert results(calls, tmp_path, {"B2": 0, "B3": "=1-1"}) == [ON_FLOP, BEFORE_FLOP, BEFORE_FLOP, BEFORE_FLOP]


def test_a_filled_down_column_of_zeros_and_gaps(tmp_path):
    rows = range(1, 601)
    cells = {f"A{row}": f"=POKER_EQUITY(9,1,B{row})" for row in rows} | {f"B{row}": 0 for row in rows if row % 3}
    sheet = calculate(cells, tmp_path)
    assert [sheet[f"A{row}"].value for row in rows] == [BEFORE_FLOP if row % 3 else ON_FLOP for row in rows]


def results_beside_names(formulas, tmp_path):
    """Column Z is empty, and column Y is full of zeros. Each formula has a pot of its own, or they would look alike."""
    book = workbook_of({"A1": "rake", "B1": "cap", "C1": "# cap"} | {f"Y{row}": 0 for row in range(1, 10)})
    for row, formula in enumerate(formulas, 2):
        book.active[f"A{row}"] = f"={formula}".replace("RAKE(pot", f"RAKE({20 * row}") + f"/{row}"
    book.active.add_table(Table(displayName="Hands", ref=f"A1:C{len(formulas) + 1}"))
    book.create_sheet("It's (b); c")
    names = {"cap": "Sheet!$Z$5", "same": "cap", "beside": "Sheet!Z1", "zeros": "Sheet!$Y$1:$Y$9", "nil": "1-1"}
    for name, meaning in names.items():
        book.defined_names[name] = DefinedName(name, attr_text=meaning)
    sheet = recalculate(saved(book, tmp_path), extension=True)[SHEET]
    return {formula: sheet[f"A{row}"].value for row, formula in enumerate(formulas, 2)}


def test_each_way_to_reach_a_cell_gives_the_right_value_or_an_error(tmp_path):
    blank = ["$Z$9", " XFD900 ", "'It''s (b); c'!A1", "cap", "Hands[[#This Row],[cap]]", "Hands[[#This Row],['# cap]]"]
    blank += ["Z9:Z9", 'IF(INDEX(Z1:Z9,9)="","",INDEX(Z1:Z9,9))', 'IF(INDEX(Z1:Z9,9)=0,INDEX(Z1:Z9,9)&"",1)']
    zero = ["0", '"0"', "Y1", "Z1+0", "-Z1", "N(Z1)", "SUM(Z1:Z9)", "nil", "(Y1)", "INDEX(Y1:Y9,2)", "INDEX(zeros,2)"]
    zero += ["INDEX({1,0},2)", "IF(Z1,1,0)", 'IF(Z1="",0,Z1)', "IF(ISNUMBER(Z1),Z1,0)", "VLOOKUP(0,Y1:Y9,1,0)"]
    zero += ['IF(INDEX(Y:Y,2)=0,INDEX(Y:Y,2)&"",1)', "INDEX(Z1:Z9,2)*(1+MAX(1,2))"]
    doubtful = ["INDEX(Z1:Z9,2)", "INDEX(Z:Z,2)", "IF(1,Z1,2)", "IF(Z1<5,Z1,5)", "CHOOSE(2,1,Z1)", "IFERROR(Z1,1)"]
    doubtful += ["OFFSET(Y1,0,1)", 'INDIRECT("Z1")', "VLOOKUP(0,Y1:Z9,2,0)", "(Z1)", "+Z1", "same", "beside"]
    doubtful += ["INDEX(Hands[cap],1)", "INDEX('It''s (b); c'!A1:A2,1)"]
    wanted = dict.fromkeys(blank, 1) | dict.fromkeys(zero, 0) | dict.fromkeys(doubtful, "#VALUE!")
    wanted = {f"POT_RAKE(pot,0.05,{cap})": value for cap, value in wanted.items()}
    wanted['IF(LEN("POT_RAKE(1;1;0)")>0,POT_RAKE(pot,SUM({0.02,0.03}),Z9))'] = 1
    assert results_beside_names(wanted, tmp_path) == wanted


def test_in_an_array_formula(tmp_path):
    sheet = calculate({"A1:A2": "=POKER_EQUITY({9;47},1,B1)"}, tmp_path)
    assert [sheet["A1"].value, sheet["A2"].value] == [ON_FLOP, 1]


def test_typing_and_clearing_a_zero_is_followed(tmp_path):
    script = """
        result = [cell("A1").Value]
        cell("B1").Value = 0
        result.append(cell("A1").Value)
        cell("B1").clearContents(1)
        result.append(cell("A1").Value)
        cell("A1").Formula = "=POKER_EQUITY(9;1;0)"
        result.append(cell("A1").Value)
    """
    path = saved(workbook_of({"A1": "=POKER_EQUITY(9,1,B1)"}), tmp_path)
    assert running_office(extension=True).run(path, script) == [ON_FLOP, BEFORE_FLOP, ON_FLOP, BEFORE_FLOP]


@pytest.mark.parametrize("other_formulas", [0, 1500])
def test_every_kind_of_edit_is_followed_however_soon_it_comes(other_formulas, tmp_path):
    """The script never pauses, and with many formulas to read it edits faster than they can be read."""
    script = """
        import random
        chooser, sheet, wrong = random.Random(1), document.Sheets[0], []
        known = [None, 0, 4, None]
        for step in range(60):
            row, value = chooser.randrange(4), chooser.choice([None, 0, 4])
            target, source = cell(f"B{row + 1}"), cell({None: "D1", 0: "D2", 4: "D3"}[value])
            way = chooser.choice(["type", "paste", "array", "undo"])
            if way == "paste":
                sheet.copyRange(target.CellAddress, source.RangeAddress)
            elif way == "array":
                target.setFormulaArray(source.getFormulaArray())
            elif way == "undo":
                target.Value, value = 3, known[row]
                cell(f"A{row + 1}").Value
                document.UndoManager.undo()
            elif value is None:
                target.clearContents(1)
            else:
                target.Value = value
            known[row] = value
            unseen = [round(9 / cell(f"A{i + 1}").Value) if cell(f"A{i + 1}").Value else None for i in range(4)]
            if unseen != [50 - (3 if each is None else each) for each in known]:
                wrong.append([step, way, list(known), unseen])
        result = wrong
    """
    cells = {f"A{row}": f"=POKER_EQUITY(9,1,B{row})" for row in range(1, 5)} | {"B2": 0, "B3": 4, "D2": 0, "D3": 4}
    cells |= {f"F{row}": f"=E{row}+1" for row in range(1, other_formulas + 1)}
    assert running_office(extension=True).run(saved(workbook_of(cells), tmp_path), script) == []


def test_pasting_and_deleting_in_a_window(tmp_path):
    cells = {"A1": "=POKER_EQUITY(9,1,B1)", "A2": "=POKER_EQUITY(9,1,B2)", "B2": 4, "D1": 0}
    with Window(saved(workbook_of(cells), tmp_path), extension=True) as window:
        window.select(f"{SHEET}!D1")
        window.keys("ctrl+c", "Down", "Left", "Left", "ctrl+v")
        wait_for(lambda: window.value(f"{SHEET}!B2") == 0, "the paste")
        assert [window.value(f"{SHEET}!A{row}") for row in (1, 2)] == [ON_FLOP, BEFORE_FLOP]
        window.enter(f"{SHEET}!B1", 0)
        window.enter(f"{SHEET}!B2", "")
        assert [window.value(f"{SHEET}!A{row}") for row in (1, 2)] == [BEFORE_FLOP, ON_FLOP]


@pytest.mark.parametrize(
    ("in_cell", "in_name", "values"),
    [
        ("B1", "0", [ON_FLOP, BEFORE_FLOP]),
        ("0", f"{SHEET}!$B$1", [BEFORE_FLOP, ON_FLOP]),
        ("0", "known", [BEFORE_FLOP, ON_FLOP]),
    ],
)
def test_a_named_formula_is_not_taken_for_a_cell_with_the_same_values(in_cell, in_name, values, tmp_path):
    book = workbook_of({"A1": f"=POKER_EQUITY(9,1,{in_cell})", "A2": "=draw"})
    book.defined_names["known"] = DefinedName("known", attr_text=f"{SHEET}!$B$1")
    book.defined_names["draw"] = DefinedName("draw", attr_text=f"POKER_EQUITY(9,1,{in_name})")
    assert [cell.value for cell in recalculate(saved(book, tmp_path), extension=True)[SHEET]["A"]] == values


def test_goal_seek_keeps_a_blank_while_it_tries_values(tmp_path):
    script = """
        cell("A1").Value
        result = document.seekGoal(cell("A1").CellAddress, cell("B1").CellAddress, "5").Result
    """
    path = saved(workbook_of({"A1": "=POT_RAKE(B1,0.05,C1)", "B1": 40}), tmp_path)
    assert running_office(extension=True).run(path, script) == pytest.approx(100, abs=1e-3)


def test_rows_that_a_filter_hides(tmp_path):
    book = workbook_of({"A1": "equity", "A2": "=POKER_EQUITY(9,1,C2)", "A3": 1})
    book.active.auto_filter.ref = "A1:A3"
    book.active.auto_filter.add_filter_column(0, ["1"])
    book.active.row_dimensions[2].hidden = True
    assert recalculate(saved(book, tmp_path), extension=True)[SHEET]["A2"].value == ON_FLOP


def test_calls_that_cannot_be_told_apart_are_refused(tmp_path):
    calls = ["POKER_EQUITY(4+5,1,B1)", "POKER_EQUITY(3*3,1,B2)"]
    calls += [f'POKER_EXPLAIN("POKER_EQUITY",{call.partition("(")[2]}' for call in calls]
    *values, why, _ = results(calls, tmp_path, {"B2": 0})
    assert values == ["#VALUE!", "#VALUE!"]
    assert why.startswith("known may be 0 or an empty cell")


def test_with_iteration_on_a_doubt_is_refused_rather_than_guessed(tmp_path):
    book = workbook_of({"A1": "=POKER_EQUITY(9,1,B1)", "A2": "=POKER_EQUITY(9,1,0)", "A3": "=POKER_EQUITY(47,1,B1)"})
    book.calculation.iterate = True
    sheet = recalculate(saved(book, tmp_path), extension=True)[SHEET]
    assert [cell.value for cell in sheet["A"]] == ["#VALUE!", "#VALUE!", 1]


def test_explain_reads_blanks_as_the_function_that_it_names(tmp_path):
    equity, board = results(
        ['POKER_EXPLAIN("EV_CALL",B1,100,25)', 'POKER_EXPLAIN("RANGE_COMBOS","AA",INDEX(B1:B2,1))'], tmp_path
    )
    assert equity.startswith("equity is blank")
    assert board == "OK"


def test_a_doubt_is_an_error_only_where_it_changes_the_answer(tmp_path):
    cell = "INDEX(Z1:Z9,2)"
    wanted = {
        f"EV_CALL({cell},100,25)": "#VALUE!",
        f"EV_CALL(0.5,100,20,{cell})": 40,
        f"POT_RAKE(100,0,{cell})": 0,
        f'RANGE_COMBOS("AA",{cell})': 6,
    }
    *values, why = results([*wanted, f'POKER_EXPLAIN("POT_RAKE",100,0.05,{cell})'], tmp_path)
    assert values == list(wanted.values())
    assert why.startswith("cap may be 0 or an empty cell")
    assert why.endswith('write IF(x=0;x&"";x).')


def test_a_table_of_multiple_operations_never_takes_its_zero_for_the_empty_cell(tmp_path):
    script = """
        cell("A2").Formula, cell("A3").Formula = (f"=TABLE(A1;B1;C{row})" for row in (2, 3))
        cell("A5").Formula = "=TABLE(A4;B4;C2)"
        document.calculateAll()
        result = [cell(place).String for place in ("A2", "A3", "A5")]
    """
    cells = {"A1": "=POT_RAKE(100,0.05,B1)", "C2": 0, "C3": 2, "A4": "=POT_RAKE(200,0.05,B4)", "B4": 3}
    assert running_office(extension=True).run(saved(workbook_of(cells), tmp_path), script) == ["#VALUE!", "2", "0"]
