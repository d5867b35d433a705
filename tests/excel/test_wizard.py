"""Excel's Function Wizard: the help that it shows, and the calls that it makes at each keystroke."""

import pytest
from pyopenvba.apps.excel import Application, Workbook
from pyopenvba.exceptions import VBARuntimeError

from tests.excel.dll_stand_in import to_vba
from tests.excel.model_additions import DISABLED, INTERRUPT
from tests.excel.rig import cells, give_member
from xlpoker.hosts.excel.vba_text import argument_names
from xlpoker.registry import all_functions


def register_help(excel, monkeypatch, refuses):
    """The help that Excel was given, and each value of the add-in's `IsAddin`."""
    described, hidden = {}, [True]

    def macro_options(application, macro, summary, category, helps):
        assert application.cancel_key == DISABLED
        if refuses(macro, hidden[-1]):
            raise VBARuntimeError(1004, "Method 'MacroOptions' of object '_Application' failed")
        described[macro] = (summary, category, helps.items)

    parameters = ("Macro", "Description", "Category", "ArgumentDescriptions")
    give_member(monkeypatch, Application, "MacroOptions", macro_options, parameters=parameters)
    give_member(monkeypatch, Workbook, "IsAddin", lambda _: hidden[-1], setter=lambda _, value: hidden.append(value))
    for _ in range(2):
        excel.raise_event("Host_WorkbookActivate", excel.app.add_workbook())
    assert excel.app.evaluate("Application.EnableEvents And Application.ScreenUpdating") is True
    assert excel.app.application.cancel_key == INTERRUPT
    return described, hidden


@pytest.mark.parametrize("refused_while_hidden", [False, True])
def test_every_argument_gets_its_help(new_excel, monkeypatch, refused_while_hidden):
    described, hidden = register_help(new_excel, monkeypatch, lambda _, hidden: refused_while_hidden and hidden)
    assert hidden == ([True, False, True] if refused_while_hidden else [True])
    for function, (macro, (summary, category, helps)) in zip(all_functions(), described.items(), strict=True):
        assert (macro, summary) == (f"'{new_excel.addin.vba_get('Name')}'!{function.name}", function.summary)
        assert function.category.value in category
        for parameter, text in zip(function.parameters, helps, strict=True):
            assert text.startswith(parameter.help)
            assert len(text) <= 255
    assert next(iter(described.values()))[2][2].endswith("Default: 3.")


def test_one_refused_function_costs_only_its_own_help(new_excel, monkeypatch):
    first, refused, *rest = (function.name for function in all_functions())
    described, hidden = register_help(new_excel, monkeypatch, lambda macro, _: macro.endswith(f"!{refused}"))
    assert [macro.partition("!")[2] for macro in described] == [first, *rest]
    assert hidden[-1] is True


def test_argument_names_fit_the_wizard():
    """Beyond this length it shows no arguments at all (xlwings issue 1489)."""
    assert max(len(",".join(argument_names(function))) for function in all_functions()) < 254


def test_only_a_slow_call_waits_for_the_wizard_to_close(excel, monkeypatch):
    quick = ("ICM_EQUITY", to_vba([50, 30, 20]), to_vba([70, 30]), 1)
    slow = ("HAND_EQUITY", to_vba([f"{share}%" for share in range(10, 90)]), to_vba(["random"] * 5))
    answer = excel.call(*quick)
    assert answer == [[pytest.approx(0.5 * 70 + (0.3 * 5 / 7 + 0.2 * 5 / 8) * 30)]]
    monkeypatch.setattr(excel.app.application, "in_wizard", True)
    assert excel.call(*quick) == answer
    assert excel.call(*slow) == excel.call("POKER_EXPLAIN", *slow) == [["#N/A"]]
    assert excel.call("PUSH_FOLD", to_vba([10] * 9), 0.5, 1) == [["#N/A"]]
    assert excel.call("POKER_EXPLAIN", *quick) == [["OK"]]
    assert excel.call("HAND_EQUITY", "AhAh", "KK") == [["#VALUE!"]]


def test_another_dialog_does_not_hold_up_the_cells_that_it_recalculates(excel, monkeypatch):
    elsewhere, sheet = excel.sheet(), excel.sheet()
    monkeypatch.setattr(excel.app.application, "in_wizard", True)
    for on, address, guarded in (sheet, "A1:B2", True), (sheet, "A2", False), (elsewhere, "A1", False):
        monkeypatch.setattr(excel.app.application, "caller", cells(on, address))
        assert (excel.run("GuardedName", "HAND_EQUITY") != "HAND_EQUITY") is guarded


def test_a_call_is_made_if_excel_cannot_say_whether_the_wizard_is_open(excel, monkeypatch):
    def gone(*_):
        raise VBARuntimeError(5, "Invalid procedure call or argument")

    give_member(monkeypatch, Application, "CommandBars", gone, parameters=("Index",))
    assert excel.run("GuardedName", "HAND_EQUITY") == "HAND_EQUITY"
