import openpyxl
import pytest
from click.testing import CliRunner

from xlpoker.cli import hosts, main
from xlpoker.files import write_atomically
from xlpoker.registry import all_functions
from xlpoker.templates import workbook_bytes


def run(*args):
    return CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


@pytest.mark.parametrize(
    ("args", "printed"),
    [
        (["POKER_EQUITY", 9, 2, 3], "0.349676225717"),
        (["poker_equity", 9, "", 4], "0.195652173913"),
        (["EV_CALL", "20%", 100, 50], "-20"),
        (["EV_OUTCOMES", "{-100, 300}", "{0.5;0.5}"], "100"),
        (["EV_OUTCOMES", -5, 1], "-5"),
        (["SESSION_DRAWDOWN", "{5\r,-3}"], "3"),
        (["EV_TREE", '{"a;b",,,1;"c,d",,,2}'], "2"),
        (["RANGE_TEXT", "22,33,44"], "44-22"),
        (["POT_SPR", "{10;20}", "{5,10}"], "2  1\n4  2"),
        (["POT_SIDE", "{50,80}"], "Amount  Seats\n100     1, 2\n30      2"),
    ],
)
def test_calc_prints_the_answer(args, printed):
    result = run("calc", *args)
    assert (result.exit_code, result.stdout) == (0, f"{printed}\n")


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["POKER_EQUITY", 9, 2, 4], "#NUM! unknown is 2 and known is 4"),
        (["POT_ODDS_PCT", -100, 25], "#NUM! pot is -100"),
        (["POT_SPR", 1, 2, 3], "at most 2 arguments"),
        (["ICM_EQUITY", "50,30,20", "{70,30}"], '#VALUE! stacks is "50,30,20"; write a block in braces'),
        (["POT_ODS_PCT"], "Did you mean POT_ODDS_PCT?"),
    ],
)
def test_calc_prints_the_reason_and_fails(args, reason):
    result = run("calc", *args)
    assert (result.exit_code, result.stdout) == (1, "")
    assert reason in result.stderr


def test_calc_fails_if_any_cell_does():
    result = run("calc", "POT_SPR", 10, "{5,0}")
    assert (result.exit_code, result.stdout) == (1, "2  #DIV/0!\n")


def test_functions_lists_and_explains():
    listing = run("functions").stdout
    assert all(f"  {function.name}(" in listing for function in all_functions())
    explained = run("functions", "poker_equity").stdout
    assert all(part in explained for part in ("[known=3]", "=POKER_EQUITY(9,1,3)", "0.191489", "deck: Cards in"))


def test_functions_prints_lambdas():
    assert run("functions", "--lambda").stdout.count("=LAMBDA(") == sum(bool(each.formula) for each in all_functions())
    assert "=LAMBDA(pot,to_call,[rake]," in run("functions", "--lambda", "POT_ODDS_PCT").stdout
    assert "no LAMBDA form" in run("functions", "--lambda", "EV_TREE").stderr


def test_build_never_replaces_a_workbook_that_may_have_been_typed_in(tmp_path):
    chart, pricing = tmp_path / "outs-chart.xlsx", tmp_path / "pricing.xlsx"
    assert f"Open {chart}" in run("build", "outs-chart", "pricing", "--out", tmp_path).stdout
    workbook = openpyxl.load_workbook(pricing)
    workbook.active["B7"] = 12
    workbook.save(pricing)
    changed = pricing.read_bytes()
    result = run("build", "pricing", "outs-chart", "--out", tmp_path)
    assert (result.exit_code, pricing.read_bytes()) == (1, changed)
    assert f"didn't make: {pricing}." in result.stderr
    assert sorted(tmp_path.iterdir()) == [chart, pricing]


@pytest.mark.parametrize(("first", "second"), [("portable", "addin"), ("addin", "portable")])
def test_build_writes_the_other_edition_beside_the_first(tmp_path, first, second):
    for edition in first, second, second, first:
        assert run("build", "pricing", "self-check", "--edition", edition, "--out", tmp_path).exit_code == 0
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "pricing.xlsx": workbook_bytes("pricing", first),
        f"pricing-{second}.xlsx": workbook_bytes("pricing", second),
        "self-check.xlsx": workbook_bytes("self-check"),
    }
    assert workbook_bytes("pricing", first) != workbook_bytes("pricing", second)


@pytest.mark.parametrize("lock", ["~$pricing.xlsx", ".~lock.pricing.xlsx#"])
def test_build_refreshes_an_untouched_workbook_only_while_it_is_closed(tmp_path, lock):
    pricing, older = tmp_path / "pricing.xlsx", workbook_bytes("outs-chart")
    pricing.write_bytes(older)
    (tmp_path / lock).touch()
    assert "it is open" in run("build", "pricing", "--out", tmp_path).stderr
    assert pricing.read_bytes() == older
    (tmp_path / lock).unlink()
    assert run("build", "pricing", "--out", tmp_path).exit_code == 0
    assert pricing.read_bytes() == workbook_bytes("pricing")


def test_build_keeps_a_strangers_file_and_refuses_an_unknown_name(tmp_path):
    (tmp_path / "pricing.xlsx").write_text("mine")
    assert run("build", "pricing", "--out", tmp_path).exit_code == 1
    assert (tmp_path / "pricing.xlsx").read_text() == "mine"
    assert "The names are outs-chart" in run("build", "chart", "--out", tmp_path).stderr
    below_a_file = run("build", "pricing", "--out", tmp_path / "pricing.xlsx" / "below")
    assert below_a_file.stderr.startswith(f"Error: {tmp_path / 'pricing.xlsx'}")  # The rest is the system's own words.


def test_addin_does_not_overwrite_unasked(tmp_path):
    out = tmp_path / "mine.oxt"
    out.write_text("mine")
    assert "--force" in run("addin", "--host", "libreoffice", "--out", out).stderr
    assert out.read_text() == "mine"
    assert run("addin", "--host", "libreoffice", "--out", out, "--force").exit_code == 0
    assert out.read_bytes().startswith(b"PK")


@pytest.mark.parametrize("command", ["install", "uninstall", "doctor"])
def test_with_no_host_the_user_is_told_what_else_works(monkeypatch, command):
    for name in ("excel", "libreoffice"):
        monkeypatch.setattr(hosts._load(name), "is_present", lambda: False)
    result = run(command)
    assert (result.exit_code, "lambda-library.xlsx" in result.stderr) == (1, True)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "book.xlsx"
    path.write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*book\.xlsx'$"):
        write_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])
