import re
import subprocess
from fractions import Fraction
from itertools import pairwise
from math import comb

import openpyxl
import pytest

from tests.support.office import render
from tests.support.programs import require
from tests.support.shipped import shipped
from xlpoker.templates import EDITIONS, workbook_path
from xlpoker.templates.outs_chart.wall_chart import FIRST_ROW


def expected_row(outs, unseen):
    figures = []
    for chance in (
        Fraction(outs, unseen),
        Fraction(outs, unseen - 1),
        1 - Fraction(comb(unseen - outs, 2), comb(unseen, 2)),
    ):
        largest_bet = pytest.approx(float(chance / (1 - 2 * chance))) if 2 * chance < 1 else "any"
        figures += [pytest.approx(float(chance)), pytest.approx(float(1 / chance - 1)), largest_bet]
    return figures


def assert_chart(workbook, sheet, rows, unseen):
    for outs, row in enumerate(workbook[f"{sheet}!A{FIRST_ROW}:K{FIRST_ROW + rows - 1}"], 1):
        assert (row[0], row[2:11]) == (outs, expected_row(outs, unseen))


@pytest.mark.parametrize(("sheet", "rows", "unseen"), [("Chart", 21, 47), ("Omaha", 25, 45), ("Short deck", 17, 31)])
def test_stored_figures_are_the_exact_fractions(sheet, rows, unseen):
    assert_chart(shipped("outs-chart"), sheet, rows, unseen)


@pytest.mark.libreoffice
@pytest.mark.parametrize("edition", EDITIONS)
def test_changed_inputs(opened, edition):
    workbook = opened("outs-chart", edition).type({"holdem_dead": 3, "short_dead": 20, "omaha_deck": 36})
    assert_chart(workbook, "Chart", 21, 44)
    assert_chart(workbook, "Omaha", 25, 29)
    assert workbook[f"Omaha!I{FIRST_ROW + 26}"] == ""  # A set's runner pairs are those of a full deck.
    # Three more cards seen are three of the 40 that miss a set, and take their share of its 60 runner pairs.
    assert workbook[f"Chart!I{FIRST_ROW + 23}"] == pytest.approx(1 - comb(37, 2) * (720 / 780) / comb(44, 2))
    assert workbook[f"Chart!L{FIRST_ROW + 8}:O{FIRST_ROW + 8}"][0] == pytest.approx(
        [0.18, 0.18 - 9 / 43, 0.36, 0.36 - (1 - 35 * 34 / (44 * 43))]
    )
    assert "fewer unseen cards" in workbook["short_problem"]
    assert not workbook[f"Short deck!C{FIRST_ROW}"]


@pytest.mark.libreoffice
@pytest.mark.parametrize(("paper", "size"), [(9, "A4"), (1, "letter")])
def test_each_sheet_prints_on_one_page(tmp_path, paper, size):
    workbook = openpyxl.load_workbook(workbook_path("outs-chart"))
    for sheet in workbook.worksheets:
        sheet.page_setup.paperSize = paper
    workbook.save(tmp_path / "chart.xlsx")
    assert len(render(tmp_path / "chart.xlsx", tmp_path, dpi=5)) == len(workbook.worksheets)
    assert f"({size})" in subprocess.check_output([require("pdfinfo"), tmp_path / "chart.pdf"], text=True)
    text = subprocess.check_output([require("pdftotext"), "-layout", tmp_path / "chart.pdf", "-"], encoding="utf-8")
    chart, cards, omaha, *_ = text.split("\f")
    assert "69.9%" in chart
    assert ">300%" in omaha
    assert max(map(float, re.findall(r"([\d.]+)%", text))) <= 300
    assert cards.count("your chance to hit") == 8


def test_a_row_of_the_pocket_cards_is_about_one_thing():
    rows = [[value for value in row if value is not None] for row in shipped("outs-chart")["Pocket card!A3:AK60"]]
    assert all(row[: len(row) // 2] == row[len(row) // 2 :] for row in rows)
    rows = [row[: len(row) // 2] for row in rows if row]
    draws = [row for row in rows if isinstance(row[0], float)]
    assert len(draws) == 4 * 7
    for outs, _, *chances in draws:
        assert chances == expected_row(int(outs), 47)[::3]
    prices = [(bets[1:], needed[1:]) for bets, needed in pairwise(rows) if bets[0] == "Their bet"]
    assert len(prices) == 4
    for bets, needed in prices:
        assert needed == pytest.approx([bet / (1 + 2 * bet) for bet in bets])
