import datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cards.brute_force import grid_names
from xlpoker import PokerError, range_combos, range_grid, range_pct, range_text


@pytest.mark.parametrize(
    ("cell", "text"),
    [(22.0, "22"), (98, "98"), (0.15, "15%"), (Decimal("0.15"), "15%"), (0.333, "33.3%"), (0.07, "7%"), (1, "random")],
)
def test_numbers_that_a_spreadsheet_made_are_read_as_typed(cell, text):
    assert range_text(cell) == range_text(text)


@pytest.mark.parametrize(
    "cell",
    [
        *[25.0, 15, 20, 21, 11, 100, 22.5, 0, -22, 1e-12, 0.1234, True, 10**400, float("nan"), float("inf")],
        (99 * 60 + 0.75) / 86_400,
        datetime.time(1, 39),
    ],
    ids=lambda cell: str(cell)[:12],
)
def test_doubtful_numbers_are_refused_with_advice(cell):
    with pytest.raises(PokerError, match=r"hands is .*apostrophe") as error:
        range_combos(cell)
    assert error.value.code == "#VALUE!"


def test_counts_lift_over_ranges_and_lose_blocked_combinations():
    assert range_combos(["AA", "AKs:0.5", "KK", "22"], ["As", None, "Ah Kd"]) == [1, 0.5, 3, 6]
    assert range_combos("AA", "AsAhAd") == 0
    assert range_pct("AA,AKo:0.5") == 12 / 1326


def test_an_exact_hand_cannot_also_be_dead():
    with pytest.raises(PokerError, match="Ah is in both hands and dead"):
        range_combos("AhKh", "Ah")


def test_each_starting_hand_has_its_cell():
    for i, row in enumerate(grid_names()):
        for j, name in enumerate(row):
            grid = range_grid(name)
            assert grid[i][j] == sum(map(sum, grid)) == 1


def test_a_partly_held_hand_shows_its_mean_weight():
    assert range_grid("AhKh,AsKs:0.5")[0][1] == 0.375


@settings(max_examples=20)
@given(st.lists(st.sampled_from([0, 1, 1, 0.1]) | st.floats(0, 1), min_size=169, max_size=169))
def test_a_grid_survives_becoming_text(cells):
    grid = [cells[start : start + 13] for start in range(0, 169, 13)]
    assert range_grid(range_text(grid)) == grid


def test_blank_cells_of_a_grid_are_zero():
    grid = [[None] * 13 for _ in range(13)]
    grid[0][0], grid[1][0], grid[5][5] = 1, "50%", ""
    assert range_text(grid) == "AA,AKo:0.5"
    grid[2][3] = 50
    with pytest.raises(PokerError, match=r"hands \(row 3, column 4\) is 50"):
        range_text(grid)


def test_cells_are_joined_in_order():
    assert range_text([["JJ+"], [None], ["AhKh"], ["AsKs"], ["KK:0"], ["!QQ"], [22]]) == "AA,JJ,22,AsKs,AhKh"


@pytest.mark.parametrize("block", [[[1] * 13] * 12, [1, 0.5, 1], [["AA", "KK"], ["QQ", "JJ"]]])
def test_part_of_a_grid_is_refused(block):
    with pytest.raises(PokerError, match="13×13"):
        range_text(block)
