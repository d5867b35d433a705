import re
import subprocess
from fractions import Fraction
from itertools import combinations, pairwise
from math import comb

import openpyxl
import pytest

from tests.support.office import recalculate, render
from tests.support.programs import require
from tests.support.workbooks import named
from xlpoker.templates import EDITIONS, workbook_path
from xlpoker.templates.outs_chart import named_draws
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


def assert_chart(sheet, rows, unseen):
    for outs in range(1, rows + 1):
        row = [cell.value for cell in sheet[FIRST_ROW + outs - 1]]
        assert (row[0], row[2:11]) == (outs, expected_row(outs, unseen))


@pytest.mark.parametrize(("sheet", "rows", "unseen"), [("Chart", 21, 47), ("Omaha", 25, 45), ("Short deck", 17, 31)])
def test_stored_figures_are_the_exact_fractions(sheet, rows, unseen):
    assert_chart(openpyxl.load_workbook(workbook_path("outs-chart"), data_only=True)[sheet], rows, unseen)


@pytest.mark.libreoffice
@pytest.mark.parametrize("edition", EDITIONS)
def test_changed_inputs(edition):
    changes = {"holdem_dead": 3, "short_dead": 20}
    workbook = recalculate(workbook_path("outs-chart", edition), changes, extension=edition == "addin")
    assert_chart(workbook["Chart"], 21, 44)
    assert [cell.value for cell in workbook["Chart"][FIRST_ROW + 8][11:15]] == pytest.approx(
        [0.18, 0.18 - 9 / 43, 0.36, 0.36 - (1 - 35 * 34 / (44 * 43))]
    )
    assert "fewer unseen cards" in named(workbook, "short_problem")
    assert not workbook["Short deck"][f"C{FIRST_ROW}"].value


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
    sheet = openpyxl.load_workbook(workbook_path("outs-chart"), data_only=True)["Pocket card"]
    rows = [[value for value in row if value is not None] for row in sheet.iter_rows(min_row=3, values_only=True)]
    assert all(row[: len(row) // 2] == row[len(row) // 2 :] for row in rows)
    rows = [row[: len(row) // 2] for row in rows if row]
    draws = [row for row in rows if isinstance(row[0], int)]
    assert len(draws) == 4 * 7
    for outs, _, *chances in draws:
        assert chances == expected_row(outs, 47)[::3]
    prices = [(bets[1:], needed[1:]) for bets, needed in pairwise(rows) if bets[0] == "Their bet"]
    assert len(prices) == 4
    for bets, needed in prices:
        assert needed == pytest.approx([bet / (1 + 2 * bet) for bet in bets])


# For each row of a chart: a hand, a board, and what helps it. F is a flush and S a straight, "+" starts the ranks
# that help, and "-" the cards that help the opponent more.
EXAMPLES = {
    "HOLDEM": """
        5c5d Ks5h2d +5;  5c5d Ks9h2d +5;  Ac5d Ks9h2d +A;  QcJd Ks9h2d S;  Ac9d Ks9h2d +A9;  AcKd 9s7h2d +AK;
        KcJd Qs9h2d S+K;  8c7d 9s6h2d S;  Ah5h Kh9h2d F;  KcQd Js9h2d S+KQ;  QcTd Js9h2d S+Q;  QhJh Kh9h2d FS;
        8c7d 9s8h6d S+87;  Ah2h Kh9h2d F+A2;  8h7h 9h6h2d FS;  9h8h 9c8dQhJh FS+98;  9h8h 9cQhJh FS+98;
        KhQh Jh9h2d FS+KQ;  9h8h 9c8dTh7h FS+98;  9h8h 9cTh7h FS+98;  KhQh JhTh2d FS+KQ
    """,
    "OMAHA": """
        5c5d8s8c Ks5h2d +5;  5c5dAsQc Ks9h2d +5;  QcJd3s4c Ks9h2h S-Th;  QcJd3s4c Ks9h2d S;  AcKd3s4c Ks9h2d +AK;
        Kc9d2s4c Ks9h2d +K92;  9c9dAs4c Ks9h2d +K92;  JcTd3s4c 9s8h2d S;  Ah5h3s4c Kh9h2d F;  JcTd4s4c 9s8h2d S+4;
        Ah4h4sQc Kh8h2d F+4;  QhJh3s4c Kh9h2d FS;  QcJdTs3c 9s8h2d S;  Qh4hJs4c Kh9h2d FS+4;  JhTh3s4c 9h8h2d FS;
        QcJdTs7c 9s8h2d S;  JcTd7s3c 9s8h2d S;  9s9dQhJh 9c8h2h FS+982;  AhQhJsTc 9h8h2d FS;  JcTd7s6c 9s8h2d S;
        9s9dJhTh 9c8h2h FS+982;  QhJhTs7c 9h8h2d FS;  JhTh7s3c 9h8h2d FS;  JhTh7s6c 9h8h2d FS-2h;  JhTh7s6c 9h8h2d FS
    """,
    "SHORT_DECK": """
        7c7d Ks7hTd +7;  7c7d KsJh9d +7;  Ac7d KsJh9d +A;  QcJd Ks9h6d S;  Ah7h KhJh9d F;  AcKd Js8h6d +AK;
        9c9d Ks9h6d +K96;  QcJd Ts9h6d S;  9c8d 9sQhJd S+98;  Ah7h KhJh7d F+A7;  QhJh Th9h6d FS;
        9c8d 9s8hTd7c S+98;  9c8d 9sThJd S+98;  QcJd Ts9h6d S+QJ;  9h8h 9c8dTh7h FS+98;  9h8h 9cTh7h FS+98;
        QhJh Th9h6d FS+QJ
    """,
}


def count_outs(example, ranks):
    hand, board, helps = (re.findall("..", part) if i < 2 else part for i, part in enumerate(example.split()))
    made, good_ranks, bad_card = re.fullmatch(r"([FS]*)\+?(\w*)-?(\w*)", helps).groups()
    straights = [set(("A" + ranks)[low : low + 5]) for low in range(len(ranks) - 3)]

    def completes(cards):
        fives = [two + three for two in combinations(hand, 2) for three in combinations(cards, 3)]
        if len(hand) == 2:
            fives = list(combinations(hand + cards, 5))
        flush = any(len({suit for _, suit in five}) == 1 for five in fives)
        straight = any({rank for rank, _ in five} in straights for five in fives)
        return ("F" in made and flush) or ("S" in made and straight)

    assert not completes(board)
    unseen = {rank + suit for rank in ranks for suit in "cdhs"} - {*hand, *board, bad_card}
    return sum(card[0] in good_ranks or completes([*board, card]) for card in unseen)


@pytest.mark.parametrize("game", EXAMPLES)
def test_every_row_names_a_draw_that_has_its_outs(game):
    ranks = "6789TJQKA" if game == "SHORT_DECK" else "23456789TJQKA"
    assert [count_outs(example, ranks) for example in EXAMPLES[game].split(";")] == list(getattr(named_draws, game))
