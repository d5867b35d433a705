"""Every function, called by name from cells in a real LibreOffice."""

import pytest

from tests.calc.sheets import as_saved, calculate, call_all, results, saved, workbook_of
from tests.support.office import running_office
from tests.support.reference import CASES, assert_matches
from tests.support.window import Window
from xlpoker.registry import all_functions
from xlpoker.registry.boundary import call_from_cell
from xlpoker.registry.examples import examples_of

pytestmark = pytest.mark.libreoffice

FLUSH_DRAW = 1 - (38 * 37) / (47 * 46)


def test_reference_values(tmp_path):
    # Calc has no booleans: TRUE is the number 1. It also makes 22 of a typed 22+, so a numeric pair is refused.
    cases = [case for case in CASES if not any(isinstance(arg, bool) for arg in case["args"])]
    cases = [case | {"error": "#VALUE!"} if case["args"] == [22.0, "AK"] else case for case in cases]
    heights = [len(case["value"]) if isinstance(case.get("value"), list) else 1 for case in cases]
    calls = [(case["function"], case["args"], height, 1) for case, height in zip(cases, heights, strict=True)]
    assert len(cases) > 100
    for case, rows in zip(cases, call_all(calls, tmp_path), strict=True):
        assert_matches(case, [row[0] for row in rows] if isinstance(case.get("value"), list) else rows[0][0])


def test_every_cell_of_every_example_is_what_python_gives(tmp_path):
    examples = [(function, example.args) for function in all_functions() for example in examples_of(function)]
    wanted = [call_from_cell(function, args) for function, args in examples]
    calls = [(f.name, args, len(rows), len(rows[0])) for (f, args), rows in zip(examples, wanted, strict=True)]
    for call, got, rows in zip(calls, call_all(calls, tmp_path), wanted, strict=True):
        assert got == [list(map(as_saved, row)) for row in rows], call


def test_a_row_against_a_column_fills_a_grid_with_errors_in_their_own_cells(tmp_path):
    inputs = {"A2": 100, "A3": 0, "B1": 25, "C1": 0, "D1": "text", "E1": -1}
    sheet = calculate(inputs | {"B2:E3": "=POT_ODDS_PCT(A2:A3,B1:E1)", "G2:G3": "=POT_ODDS_TEXT(A2:A3,25)"}, tmp_path)
    assert [[cell.value for cell in row] for row in sheet["B2:E3"]] == [
        [0.2, 0, "#VALUE!", "#NUM!"],
        [1, "#DIV/0!", "#VALUE!", "#NUM!"],
    ]
    assert [sheet["G2"].value, sheet["G3"].value] == ["1:5.0", "1:1.0"]


def test_errors_are_real_ones(tmp_path):
    failing = [
        "POKER_EQUITY(9,2,4)",
        'POKER_EQUITY("nine")',
        "ODDS_AGAINST(0)",
        "POT_MAX_BET(0.6,75)",
        'HAND_NAME("x")',
    ]
    cells = {f"B{row}": f"={call}" for row, call in enumerate(failing, 1)}
    formulas = [f"ERROR.TYPE({place})" for place in cells] + [f'IFERROR({call},"caught")' for call in failing]
    assert results(formulas, tmp_path, cells) == [6, 3, 2, 7, 3] + ["caught"] * 5


def test_no_function_of_calcs_drops_an_error(tmp_path):
    wanted = {
        "MIN(1,POT_ODDS_PCT(-1,2))": "#NUM!",
        "MAX(0,EV_CALL(35,100,25))": "#NUM!",
        'MAX(RANGE_GRID("x"))': "#VALUE!",
        "MIN(ICM_EQUITY({1,-1},{2,1}))": "#NUM!",
        "INDEX(OUTS_TABLE(-1),2,2)": "#NUM!",
        "ERROR.TYPE(POT_MAX_BET(0.6,75))": 7,
    }
    wanted |= {f"{name}(1,ODDS_AGAINST(0))": "#DIV/0!" for name in ("SUM", "AVERAGE", "MEDIAN", "PRODUCT", "MAXA")}
    assert dict(zip(wanted, results(wanted, tmp_path), strict=True)) == wanted


def test_the_ways_to_find_text_in_a_table_that_also_holds_numbers(tmp_path):
    """Calc leaves such a table's text out of the pool by which it compares, and gives an add-in no way in."""
    table = 'HAND_DRAWS("9h8h","Th7h2c")'
    ways = [
        f'INDEX({table},MATCH("Flush draw",INDEX({table},0,1),0),2)',
        'VLOOKUP("Flush draw",C1:E4,2,0)',
        'SUMIF(C1:C4,"Flush draw",D1:D4)',
        'IF(C2="Flush draw",D2)',
        f'IF(INDEX({table},2,1)&""="Flush draw",9)',
    ]
    assert results(ways, tmp_path, {"C1:E4": f'=IF(ISTEXT({table}),{table}&"",{table})'}) == [9] * len(ways)


def test_an_error_in_an_argument_never_becomes_a_number(tmp_path):
    cells = {"B1": 5, "B2": "=NA()", "B3": 7, "C1": 1, "C2": 0, "C3": 1}
    cells |= {"D1:D1": "=SESSION_DRAWDOWN(C1:C3/C1:C3)", "D2:D2": "=SESSION_DRAWDOWN(B1:B3+0)"}
    assert results(
        [
            "POT_ODDS_PCT(B2,25)",
            "POT_ODDS_PCT(100,25,1/0)",
            "D1",
            "D2",
            "SESSION_DRAWDOWN(B1:B3)",  # Calc refuses this itself, with Err:504.
            "INDEX(POT_SPR({4,6}/{2,0},1),1,1)",  # And this, for the whole array.
            "SESSION_DRAWDOWN(POT_SPR({4,-6},1))",
        ],
        tmp_path,
        cells,
    ) == ["#N/A", "#DIV/0!", "#DIV/0!", "#N/A", "#VALUE!", "#DIV/0!", "#NUM!"]


def test_results_work_in_other_formulas(tmp_path):
    assert results(
        [
            'IF(POT_ODDS_TEXT(100,25)="1:5.0","same","different")',
            'COUNTIF(B1:B2,"OK")',
            'IF(INDEX(POT_ODDS_TEXT({100,200},25),1,2)="1:9.0","same","different")',
            'IF(INDEX(POT_SIDE({50,100}),1,1)&""="Amount","same","different")',
            'IF(POKER_EQUITY(9,2,3)>POT_ODDS_PCT(100,25),"call","fold")',
            "EV_CALL(POKER_EQUITY(9,,3),100,25)",
        ],
        tmp_path,
        {"B1": '=POKER_EXPLAIN("POKER_EQUITY",9)', "B2": '=POKER_EXPLAIN("POKER_EQUITY",99)'},
    ) == ["same", 1, "same", "same", "call", pytest.approx(125 * FLUSH_DRAW - 25)]


def test_a_pair_that_is_a_number_is_refused_as_a_range(tmp_path):
    pair, text, suited, in_block, why = results(
        [
            "RANGE_COMBOS(B1)",
            "RANGE_COMBOS(B2)",
            "RANGE_COMBOS(B3)",
            "INDEX(RANGE_COMBOS(B1:B3),1,1)",
            'POKER_EXPLAIN("range_combos",B1)',
        ],
        tmp_path,
        {"B1": 22, "B2": "22", "B3": 98},
    )
    assert [pair, text, suited, in_block] == ["#VALUE!", 6, 16, "#VALUE!"]
    assert "22+" in why
    assert "apostrophe" in why


def test_whole_columns_keep_their_last_rows_and_their_pairing(tmp_path):
    cells = {"B1": 10, "C1": 1, "B50000": 20, "C50000": 4, "D1": 1, "D50000": 1, "D60000": 1}
    script = """
        cell("A1").Formula = "=SESSION_WINRATE(B1:B70000;C1:C70000)"
        cell("A2").Formula = "=SESSION_WINRATE(B1:B70000;D1:D70000)"
        cell("A3").Formula = "=SESSION_DRAWDOWN(E:E)"
        result = [cell(f"A{row}").String for row in (1, 2, 3)]
    """
    book = saved(workbook_of(cells | {"E1": 5, "E50000": -3}), tmp_path)
    assert running_office(extension=True).run(book, script) == ["6", "#VALUE!", "3"]


def test_long_text_and_suit_symbols_arrive_whole(tmp_path):
    cells = {"B1": "AA," * 10_000 + "KK", "B2": "A♠️K♠️\nQ♠J♠ 10♠"}
    assert results(["RANGE_COMBOS(B1)", "HAND_RANK(B2)"], tmp_path, cells) == [12, 1]


def test_the_function_wizard_has_help_for_every_argument(tmp_path):
    described = running_office(extension=True).run(
        saved(workbook_of({}), tmp_path),
        """
        result = {}
        for properties in services.createInstance("com.sun.star.sheet.FunctionDescriptions"):
            entry = {p.Name: p.Value for p in properties}
            arguments = [[a.Name, a.Description, a.IsOptional] for a in entry["Arguments"] or ()]
            result[entry["Name"]] = [entry["Description"], arguments]
        """,
    )
    for function in all_functions():
        summary, arguments = described[function.name]
        assert summary.startswith(function.summary)
        assert [name for name, *_ in arguments] == [parameter.name for parameter in function.parameters]
        for (_, text, is_optional), parameter in zip(arguments, function.parameters, strict=True):
            assert parameter.help in text
            assert is_optional != parameter.required


def test_cells_on_screen_that_read_an_array_follow_each_edit(tmp_path):
    cells = {
        "A1": 100,
        "H1:H2": "=POT_SPR(A1,{2;4})",
        "I1:I2": "=POT_ODDS_TEXT(A1,{2;4})",
        "J1:L3": "=POT_SIDE(A1*{1;2})",
    }
    cells |= {"B1": "=H1+H2", "B2": "=H2*2", "B3": "=I1&I2", "B4": "=I2", "B5": "=J2+J3", "B6": "=J3"}
    with Window(saved(workbook_of(cells), tmp_path), extension=True) as window:
        for pot in 200, 400:
            window.enter("Sheet!A1", pot)
            window.run("document.calculateAll()" * (pot == 400))
            odds = [f"1:{pot // call + 1}.0" for call in (2, 4)]
            wanted = [0.75 * pot, 0.5 * pot, "".join(odds), odds[1], 3 * pot, pot]
            assert [value for (value,) in window.run('result = cells("Sheet!B1:B6").DataArray')] == wanted


def test_more_arrays_than_one_hidden_document_reads(tmp_path):
    rows = range(1, 701)  # Each is calculated on opening, and again.
    assert results([f"SUM(POT_SPR({{2,4}},2))+{row}" for row in rows], tmp_path) == [3 + row for row in rows]


def test_a_macro_can_call_a_function_outside_any_document(tmp_path):
    script = """
        access = services.createInstance("com.sun.star.sheet.FunctionAccess")
        result = [access.callFunction("POT_ODDS_PCT", (100.0, 0.0)), len(access.callFunction("OUTS_TABLE", (3.0,)))]
    """
    assert running_office(extension=True).run(saved(workbook_of({}), tmp_path), script) == [0, 4]
