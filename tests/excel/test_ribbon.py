"""The Poker tab: its XML, and each of its buttons through the built VBA and a real Python."""

import pytest
from pyopenvba.apps.excel import Range, Worksheet
from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import VBAErrorValue

from tests.excel.ribbon_user import OK, YES, RibbonUser
from tests.excel.rig import cells, give_member
from xlpoker.registry import all_functions
from xlpoker.templates import NAMES, editions_of, title_of, workbook_bytes
from xlpoker.tracker.workbook import open_tracker

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def started(content, modules, tmp_path_factory):
    user = RibbonUser(content, modules, tmp_path_factory.mktemp("documents"))
    yield user
    user.excel.native.stop()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", NAMES)
def test_new_workbook_saves_and_opens_each_template(user, tmp_path, name):
    path, editions = tmp_path / "Zoë's ポーカー v1.2", editions_of(name)
    user.click("New Workbook", title_of(name), answers=[*["1"] * (len(editions) - 1), path])
    assert user.opened == [tmp_path / f"{path.name}.xlsx"]
    assert user.opened[0].read_bytes() == workbook_bytes(name, "addin")


def test_new_workbook_suggests_a_free_name_and_never_replaces_a_file(user, tmp_path):
    mine = tmp_path / "pricing.xlsx"
    mine.write_text("my own")
    shown = user.click("New Workbook", title_of("pricing"), answers=["3", "2", mine, False])
    assert "That is not one of the numbers" in shown[1]
    assert shown[2] == shown[4] == str(tmp_path / "pricing 2.xlsx")
    assert "never replaces a file" in shown[3]
    assert contents(tmp_path) == {mine: b"my own"}


@pytest.mark.parametrize(
    ("location", "sentence"),
    [("{}/gone/a.xlsx", "can't be used"), ("https://example.com/a.xlsx", "not on this computer")],
)
def test_new_workbook_says_why_a_place_will_not_do(user, tmp_path, location, sentence):
    assert sentence in user.click("New Workbook", title_of("pricing"), answers=["1", location.format(tmp_path)])[-1]
    assert (contents(tmp_path), user.opened) == ({}, [])


def test_import_asks_shows_its_reading_and_makes_a_tracker(user, tmp_path):
    files, path = [tmp_path / "sessions.csv"], tmp_path / "new.xlsx"
    files[0].write_text("Date,Buy-in,Cash-out\n03/04/2026,10,40\n")
    shown = user.click("Import", "Files", answers=[files, "2", path, "1", YES, OK])
    assert "Added 1 session (2026-04-03" in shown[-1]
    assert (user.opened, [session.profit for session in open_tracker(path).sessions]) == ([path], [30])


@pytest.fixture
def explain(user, monkeypatch):
    """The model can't bind a function, so each cell is given as its formula, its calls, its value and what it reads."""

    def explain(selected, **given):
        sheet = user.excel.sheet()
        shown = {2015: "#VALUE!", 2023: "#REF!", 2029: "#NAME?", 2036: "#NUM!"}
        for address, (_, _, value, _) in given.items():
            cells(sheet, address).vba_set("Formula", f"={shown.get(value, value)}")
        sheet.book.vba_set("Saved", True)

        def of(block):
            return given[block.vba_get("Address", [False, False])]

        def precedents(block):
            if not of(block)[3]:
                raise VBARuntimeError(1004, "No cells were found.")
            return cells(sheet, of(block)[3])

        def calculate(block):
            sheet.book.vba_set("Saved", False)
            for call in of(block)[1]:
                user.excel.run(*call)

        give_member(monkeypatch, Range, "Formula", lambda block: of(block)[0])
        give_member(monkeypatch, Range, "Calculate", calculate)
        give_member(monkeypatch, Range, "DirectPrecedents", precedents)
        cells(sheet, selected).vba_get("Select")
        [text] = user.click("Explain Error")
        assert sheet.book.vba_get("Saved")
        return text

    return explain


def test_explain_error_follows_an_error_back_to_the_call_that_made_it(explain):
    text = explain(
        "A3",
        A1=("=POT_ODDS_PCT(B1,25)", [("POT_ODDS_PCT", -100, 25)], 2036, "B1"),
        A2=("=A1*2", [], 2036, "A1"),
        A3=("=EV_CALL(A2,100,25)", [("EV_CALL", VBAErrorValue(2036), 100, 25)], 2036, "A2"),
    )
    assert text.startswith("A3 shows #NUM!. The error comes from A1.\n\nPOT_ODDS_PCT: pot is -100, but it must be")


@pytest.mark.parametrize(
    ("formula", "calls", "value", "sentence"),
    [
        ("=IFERROR(POKER_EQUITY(99),0)", [("POKER_EQUITY", 99)], 0, "hides that.\n\nPOKER_EQUITY: outs is 99"),
        ("=POKER_EQUITY(9)", [("POKER_EQUITY", 9)], 0.35, "B2 shows no error."),
        ('=HAND_EQUITY(AhKh,"QQ")', [("HAND_EQUITY", VBAErrorValue(2029), "QQ")], 2029, "need double quotes"),
        ('=LOG(-1)&"EV_CALL("', [("POKER_EQUITY", 99)], 2036, "calls no xlpoker function"),
        (
            r"='C:\xlpoker.xlam'!EV_CALL(POKER_EQUITY(99),1,1)",
            [("POKER_EQUITY", 99), ("EV_CALL", VBAErrorValue(2036), 1, 1)],
            2036,
            "B2 shows #NUM!.\n\nPOKER_EQUITY: outs is 99",
        ),
    ],
)
def test_explain_error(explain, formula, calls, value, sentence):
    assert sentence in explain("B2", B2=(formula, calls, value, ""))


def test_function_help_has_every_function_with_each_argument(user):
    for function in all_functions():
        text = " ".join(user.click("Function Help", function.category.value, function.name))
        assert text.startswith(f"{function.name}(")
        assert all(f"{parameter.name}: {parameter.help}" in text for parameter in function.parameters)


def test_function_help_for_the_selected_cell(user):
    sheet = user.excel.sheet()
    assert "calls no xlpoker function" in user.click("Function Help", "For the selected cell")[0]
    cells(sheet, "A1").vba_set("Formula", "=EV_CALL(POKER_EQUITY(9),100,25)")
    assert user.click("Function Help", "For the selected cell", answers=["2"])[1].startswith("POKER_EQUITY(")


def test_check_setup_calculates_through_the_addin_and_names_what_is_wrong(user, monkeypatch):
    def evaluate(_sheet, formula):
        name, _, arguments = formula.rstrip(")").partition("(")
        return user.excel.run(name, *(a.strip('"') if '"' in a else float(a) for a in arguments.split(",")))

    give_member(monkeypatch, Worksheet, "Evaluate", evaluate, parameters=("Name",))
    assert "".join(user.click("Check Set-up")).count("which is right") == 2
    give_member(monkeypatch, Worksheet, "Evaluate", lambda *_: VBAErrorValue(2029), parameters=("Name",))
    assert "Problem with POKER_EQUITY(9,2,3): It gives #NAME?, but should give 0.3497" in "".join(
        user.click("Check Set-up")
    )


def test_without_its_python_a_button_says_what_to_do(content, modules, launch, monkeypatch, tmp_path):
    broken = {**modules, "XlpokerLaunch": modules["XlpokerLaunch"].replace(launch.dll(64).name[:7], "missing")}
    user = RibbonUser(content, broken, tmp_path)
    user.begin(monkeypatch, tmp_path)
    [text] = user.click("Check Set-up")
    assert "install xlpoker again" in text
