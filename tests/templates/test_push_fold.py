"""push-fold.xlsx: its charts against the solver, and its Table against the functions."""

import subprocess

import numpy as np
import openpyxl
import pytest

import xlpoker
from tests.support.office import recalculate, render
from tests.support.programs import require
from tests.support.window import Window
from tests.support.workbooks import named
from xlpoker.cards.classes import CLASS_NAMES
from xlpoker.templates import workbook_path
from xlpoker.templates.push_fold.charts import COSTLY_GAP, Situation, stored_charts
from xlpoker.templates.push_fold.make_charts import plays_at

# test_every_template holds these equal to a fresh build.
PORTABLE, ADDIN = (workbook_path("push-fold", edition) for edition in ("portable", "addin"))
PRIZES = [500, 320, 210, 150, 110, 80]


def figures(workbook, name):
    return [figure for row in named(workbook, name)[1::2] for figure in row]


def deepest(*situation):
    return [square.deepest for square in stored_charts()[Situation(*situation)]]


@pytest.mark.slow
@pytest.mark.parametrize("table", [("Full table", "Big-blind ante", 7), ("Heads-up", "Antes of 12.5%", 11.3)])
def test_a_sample_of_the_stored_charts_is_what_the_solver_gives(table):
    stack = table[2]
    plays = plays_at(*table)
    assert set(plays) == {situation for situation in stored_charts() if situation[:2] == table[:2]}
    for situation, (chances, gains) in plays.items():
        for square, chance, gain in zip(stored_charts()[situation], chances, gains, strict=True):
            if chance >= 0.5:
                assert square.deepest >= stack
            else:
                assert square.deepest < stack or (square.deepest > stack and (square.has_gap or gain >= -COSTLY_GAP))


@pytest.mark.parametrize(
    ("side", "position", "shover"), [("push", "Small blind", "Nobody"), ("call", "Big blind", "Small blind")]
)
def test_the_heads_up_charts_are_push_fold_charts(side, position, shover):
    apart = np.abs(np.ravel(xlpoker.push_fold_chart(side)) - deepest("Heads-up", "No ante", position, shover))
    assert np.mean(apart < 0.15) > 0.97


@pytest.mark.libreoffice
def test_the_chosen_chart_is_shown_with_its_gaps():
    choice = {"chart_antes": "No ante", "chart_position": "Big blind", "chart_shover": "UTG+1", "chart_stack": 9.6}
    workbook = recalculate(PORTABLE, choice)
    expected = deepest("Full table", "No ante", "Big blind", "UTG+1")
    assert figures(workbook, "chart") == expected
    hands = ",".join(name for name, stack in zip(CLASS_NAMES, expected, strict=True) if stack >= 10)
    assert named(workbook, "chart_verdict").endswith(f"at 10 big blinds: {xlpoker.range_pct(hands):.1%} of all hands.")
    workbook = recalculate(
        PORTABLE, {"chart_players": "Heads-up", "chart_antes": "No ante", "chart_position": "Small blind"}
    )
    assert [row[11] for row in named(workbook, "chart")[16:18]] == ["63s*", 7.1]


@pytest.mark.libreoffice
def test_impossible_choices_and_a_changed_table_give_sentences_in_the_portable_edition():
    workbook = recalculate(PORTABLE, {"chart_shover": "Small blind", "big_blind": 3000})
    assert "acts before you" in named(workbook, "chart_verdict")
    assert "for the example only" in named(workbook, "verdict")
    assert not any(figures(workbook, "chart") + figures(workbook, "range_map") + named(workbook, "all_ranges")[0])
    assert not named(workbook, "hand_ev")


@pytest.mark.libreoffice
def test_blank_rows_leave_each_figure_beside_its_own_name():
    stacks = [None, 31_000, None, 9_000, 17_000, None, None, 12_000]
    changes = {
        "names": ["Ann", "Bo", "Cy", "Di", None, "Fay", None, "Hal"],
        "stacks": stacks,
        "bounties": [None, None, None, 40],
        "roles": [None, None, None, "All-in", "To act"],
        "their_range_3": "AA",
        "their_range_4": "35%",
        "their_range_8": "TT+",
        "other_stacks": [None, 20_000],
    }
    workbook = recalculate(ADDIN, changes, extension=True)
    table = [31_000, 9_000, 17_000, 12_000], 1000, 2000, 0, PRIZES, 2000, [0, 40, 0, 0], [20_000]
    rows, names = xlpoker.push_fold(*table)[1:], ["Bo", "Di", "Seat 3", "Hal"]
    first_in = {seat: pytest.approx(share) for seat, after, share, *_ in rows if not after}
    assert [cell or None for (cell,) in named(workbook, "first_in_shares")] == [
        first_in.get(seat) for seat in (0, 1, 0, 2, 3, 0, 0, 4, 0)
    ]
    listed = [row for row in named(workbook, "all_ranges") if row[0]]
    for (seat, after, _, text, _), row in zip(rows, listed, strict=True):
        before = " and ".join(names[int(other) - 1] for other in after.split(",") if other) or "Nobody"
        assert (row[0], row[1], row[3]) == (names[seat - 1], before, text.replace(",", ", "))
    calls = xlpoker.push_fold_range(3, 2, *table)
    assert named(workbook, "verdict") == f"Seat 3 calls Di with {xlpoker.range_pct(calls):.1%} of hands."
    assert figures(workbook, "range_map") == pytest.approx(np.ravel(xlpoker.range_grid(calls)))
    assert named(workbook, "hand_ev") == pytest.approx(xlpoker.push_fold_ev("KJo", 3, 2, ["35%", "TT+"], *table))


@pytest.mark.libreoffice
def test_typing_a_new_table():
    with Window(ADDIN, extension=True) as window:
        for place, words in [("Table!B12", "without a stack is marked"), ("Table!D12", "mark one player")]:
            window.enter(place, "")
            assert words in window.value("verdict")
        window.enter("Table!D8", "To act")
        assert "only players above" in window.value("verdict")
        window.enter("Table!D9", "")
        window.enter("hand", "A5s")
        # The second range starts as the first does, which AutoInput would complete.
        window.enter("their_range_4", "77+,AJ+")
        window.enter("their_range_5", "77+")
        table = [14_000, 31_000, 9_000, 22_000, 17_000], 1000, 2000, 0, PRIZES, 2000
        assert window.value("verdict").startswith("Player B shoves first in")
        expected = xlpoker.push_fold_ev("A5s", 2, None, [None, "77+,AJ+", "77+"], *table)
        assert window.value("hand_ev") == pytest.approx(expected)
        window.enter("prizes", "")
        assert "have a gap" in window.value("verdict")


@pytest.mark.libreoffice
def test_each_chart_prints_whole_on_its_own_page(tmp_path):
    render(PORTABLE, tmp_path, dpi=5)
    text = subprocess.check_output([require("pdftotext"), tmp_path / "push-fold.pdf", "-"], encoding="utf-8")
    pages = [page for page in text.split("\f") if "precomputed charts, one to a page" in page]
    assert len(pages) == 6 + 8 + 36
    assert {(page.count("AKs"), page.count("32o"), page.count("Each figure is")) for page in pages} == {(1, 1, 1)}


def test_a_printed_chart_is_the_one_that_its_heading_names():
    sheet = openpyxl.load_workbook(PORTABLE, read_only=True, data_only=True)["Calling"]
    rows = list(sheet.iter_rows(values_only=True))
    top = [row[0] for row in rows].index("Small blind calls a shove from the cutoff") + 3
    shown = [figure for row in rows[top : top + 26 : 2] for figure in row]
    assert shown == deepest("Full table", "Big-blind ante", "Small blind", "Cutoff")
