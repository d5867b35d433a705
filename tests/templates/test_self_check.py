import re

import openpyxl
import pytest

from tests.support.office import recalculate, resave, running_office
from tests.support.workbooks import filled_cells, named
from xlpoker.registry import all_functions
from xlpoker.templates import workbook_path

SHEET = "Self-check"


@pytest.fixture(scope="module")
def path():
    return workbook_path("self-check")


def rows_of(book):
    return [row for row in book[SHEET].iter_rows() if row[0].value in ("ok", "wrong")]


def test_it_calls_every_function_by_name(path):
    formulas = " ".join(cell.value for cell in filled_cells(openpyxl.load_workbook(path)) if cell.data_type == "f")
    assert {function.name for function in all_functions()} <= set(re.findall(r"(\w+)\(", formulas))


def test_nothing_stored_reads_as_a_pass(path):
    stored = [str(cell.value) for cell in filled_cells(openpyxl.load_workbook(path, data_only=True))]
    assert stored
    assert not [text for text in stored if "PASS" in text or text == "ok"]


@pytest.mark.libreoffice
def test_it_passes_as_soon_as_it_is_opened_with_the_extension(path):
    out = running_office(extension=True).convert(path, ".xlsx", script="")
    book = openpyxl.load_workbook(out, data_only=True)
    assert [[cell.value for cell in row] for row in rows_of(book) if row[0].value != "ok"] == []
    assert len(rows_of(book)) > len(all_functions())
    assert named(book, "verdict") == "PASS"


@pytest.mark.libreoffice
def test_every_check_fails_without_the_extension(path):
    book = recalculate(path)
    assert named(book, "verdict") == "FAIL"
    assert named(book, "tally").startswith("0 of")
    assert "did not answer" in named(book, "advice")


@pytest.mark.libreoffice
def test_a_copy_saved_with_a_pass_fails_where_there_is_no_extension(path, tmp_path):
    copy = resave(path, tmp_path / "passed.xlsx", extension=True)
    assert named(openpyxl.load_workbook(copy, data_only=True), "verdict") == "PASS"
    opened = running_office().convert(copy, ".xlsx", script="")
    assert named(openpyxl.load_workbook(opened, data_only=True), "verdict") == "FAIL"


@pytest.mark.libreoffice
@pytest.mark.parametrize(
    ("check", "answer"),
    [
        ("POKER_EQUITY", 0.349677),
        ("POKER_EQUITY", "0.349676"),
        ("POKER_EQUITY", None),
        ("POKER_EXPLAIN", "ok"),
        ("Two cards to come after the turn", "=NA()"),
        ("Two cards to come after the turn", "#NUM!"),
    ],
)
def test_one_wrong_answer_makes_it_fail(path, check, answer):
    row = next(cell.row for cell in openpyxl.load_workbook(path)[SHEET]["B"] if cell.value == check)
    book = recalculate(path, {f"{SHEET}!D{row}": answer}, extension=True)
    assert named(book, "verdict") == "FAIL"
    assert [cells[0].row for cells in rows_of(book) if cells[0].value == "wrong"] == [row]
    assert check in named(book, "advice")
