"""Text of over 255 characters, on its way to Python and back."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import xlpoker
from tests.excel.dll_stand_in import to_vba
from tests.excel.rig import cells
from xlpoker.hosts.excel.com_values import from_com, marked, to_com
from xlpoker.registry import NUM, PokerError

DECK = [rank + suit for rank in "AKQJT98765432" for suit in "shdc"]
# As a solver writes it: every combination with a weight of its own.
PASTE = ",".join(f"{a}{b}:0.{500001 + i}" for i, (a, b) in enumerate(itertools.combinations(DECK, 2)))
BOARD = "Ks9h4h2c2d"


def table_of(excel, *players):
    sheet = excel.sheet(A1=list(players))
    return excel.call("HAND_EQUITY_TABLE", cells(sheet, f"A1:A{len(players)}"), BOARD)


@pytest.mark.slow
def test_a_long_range_arrives_whole_from_a_cell_or_a_formula(excel):
    expected = [[xlpoker.hand_equity("AhKh", PASTE, BOARD)]]
    assert len(PASTE) > 18_000
    assert excel.call("HAND_EQUITY", "AhKh", cells(excel.sheet(A1=PASTE), "A1"), BOARD) == expected
    assert excel.call("HAND_EQUITY", "AhKh", PASTE, BOARD) == expected


def test_a_long_result_feeds_another_function_alone_in_a_column_and_beside_an_error(excel):
    expected = xlpoker.range_intersect(PASTE, "random")
    assert len(expected) > 15_000
    assert excel.call("RANGE_INTERSECT", PASTE, "random") == [[expected]]
    assert excel.call("RANGE_INTERSECT", PASTE, to_vba([["random"], ["random"]])) == [[expected]] * 2
    [short], [error] = excel.call("RANGE_INTERSECT", PASTE, to_vba([["random"], ["no such hand"]]))
    assert error == "#VALUE!"
    assert excel.call("RANGE_TEXT", short) == [[xlpoker.range_text(expected)]]


def test_a_table_that_names_a_long_range_keeps_its_numbers(excel):
    expected = xlpoker.hand_equity_table(["AhKh", PASTE], BOARD)
    header, hero, (label, *numbers) = table_of(excel, "AhKh", PASTE)
    assert [header, hero, numbers] == [*expected[:2], expected[2][1:]]
    assert label.startswith(PASTE[:200])
    assert f"{len(PASTE):,} characters in all" in label


@pytest.mark.slow
def test_a_shortened_range_is_read_whole_or_refused_and_never_read_in_part(new_excel):
    label = table_of(new_excel, "AhKh", PASTE)[2][0]
    assert new_excel.call("RANGE_COMBOS", label) == [[pytest.approx(xlpoker.range_combos(PASTE))]]
    for changed in (f"AA,{label}", f"{label},AA"):
        assert new_excel.call("RANGE_COMBOS", changed) == [["#VALUE!"]]
    new_excel.native.stop()
    assert new_excel.call("RANGE_COMBOS", label) == [["#VALUE!"]]
    assert "Ctrl+Alt+F9" in new_excel.call("POKER_EXPLAIN", "RANGE_COMBOS", label)[0][0]


@pytest.mark.parametrize("rows", [[[PASTE]], [[PASTE, ""]], [["Range"], [PASTE]]], ids=["alone", "row", "column"])
def test_long_text_is_whole_unless_numbers_or_errors_stand_beside_it(excel, rows):
    assert to_com(rows, marked) == rows
    assert excel.call("WithLongTexts", to_vba(rows)) == rows


def test_the_rig_fails_a_mixed_array_as_excel_does(excel):
    assert excel.call("WithLongTexts", to_vba([["a" * 255, 1.0]])) == [["a" * 255, 1.0]]
    assert excel.call("WithLongTexts", to_vba([["a" * 256, 1.0]])) == [["#VALUE!"]]


@given(st.text("aポ🂡", min_size=1, max_size=4), st.integers(1, 300), st.sampled_from([1.0, PokerError(NUM, "")]))
def test_any_text_fits_a_mixed_array_and_comes_back_whole(piece, times, neighbour):
    [[sent, _]] = to_com([[piece * times, neighbour]], marked)
    assert len(sent.encode("utf-16-le")) <= 2 * 255
    assert from_com(sent) == piece * times


def test_text_that_no_cell_could_hold_and_arrays_for_xlwings_own_vba_are_shortened_too():
    for rows, options in ([[PASTE * 2]], {}), ([[PASTE, ""]], {"makes_string_arrays": False}):
        sent = to_com(rows, marked, **options)
        assert len(sent[0][0]) <= 255
        assert from_com(sent) == rows
