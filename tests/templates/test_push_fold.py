"""push-fold.xlsx: its charts against the solver, and its Table against the functions."""

import numpy as np
import pytest

import xlpoker
from tests.support.shipped import shipped
from tests.support.window import Window
from xlpoker.cards.classes import CLASS_NAMES
from xlpoker.templates import workbook_path
from xlpoker.templates.push_fold.charts import COSTLY_GAP, Situation, stored_charts
from xlpoker.templates.push_fold.make_charts import plays_at

PRIZES = [500, 320, 210, 150, 110, 80]


def figures(workbook, name):
    return [figure for row in workbook[name][1::2] for figure in row]


def deepest(*situation):
    return [square.deepest for square in stored_charts()[Situation(*situation)]]


@pytest.mark.slow
@pytest.mark.parametrize("table", [("Full table", "Big-blind ante", 7), ("Heads-up", "Antes of 12.5%", 9.5)])
def test_a_sample_of_the_stored_charts_is_what_the_solver_gives(table):
    stack = table[2]
    plays = plays_at(*table)
    assert set(plays) == {situation for situation in stored_charts() if situation[:2] == table[:2]}
    for situation, (chances, gains) in plays.items():
        for square, chance, gain in zip(stored_charts()[situation], chances, gains, strict=True):
            in_a_gap = any(first <= stack <= last for first, last in square.gaps)
            if chance >= 0.5:
                assert square.deepest >= stack
                assert not in_a_gap
            else:
                assert square.deepest < stack or (square.deepest > stack and (in_a_gap or gain >= -COSTLY_GAP))


@pytest.mark.parametrize(
    ("side", "position", "shover"), [("push", "Small blind", "Nobody"), ("call", "Big blind", "Small blind")]
)
def test_the_heads_up_charts_are_push_fold_charts(side, position, shover):
    apart = np.abs(np.ravel(xlpoker.push_fold_chart(side)) - deepest("Heads-up", "No ante", position, shover))
    assert np.mean(apart < 0.15) > 0.97


def hands_in(workbook, name):
    return [cell for row in workbook[name] for cell in row if cell]


@pytest.mark.libreoffice
def test_the_chosen_chart_is_shown(opened):
    choice = {"chart_antes": "No ante", "chart_position": "Big blind", "chart_shover": "UTG+1", "chart_stack": 9.6}
    workbook = opened("push-fold").type(choice)
    expected = deepest("Full table", "No ante", "Big blind", "UTG+1")
    assert figures(workbook, "chart") == expected
    hands = ",".join(name for name, stack in zip(CLASS_NAMES, expected, strict=True) if stack >= 10)
    assert workbook["chart_verdict"].endswith(f"at 10 big blinds: {xlpoker.range_pct(hands):.1%} of all hands.")


@pytest.mark.libreoffice
def test_a_hand_is_not_played_in_its_gap(opened):
    choice = {
        "chart_players": "Heads-up",
        "chart_antes": "No ante",
        "chart_position": "Small blind",
        "chart_stack": 3.5,
    }
    workbook = opened("push-fold").type(choice)
    assert [row[11] for row in workbook["chart"][16:18]] == ["63s*", 7.1]
    assert "63s at 2.4–5, " in workbook["chart_gaps"]
    played = dict(zip(CLASS_NAMES, (flag for (flag,) in workbook["chart_played"]), strict=True))
    assert (played["64s"], played["63s"]) == (1, 0)
    gains = xlpoker.push_fold_ev(list(CLASS_NAMES), 1, None, None, [3.5, 3.5], 0.5, 1)
    assert all(
        played[name] == (gain > 0) for name, gain in zip(CLASS_NAMES, gains, strict=True) if abs(gain) > COSTLY_GAP
    )


@pytest.mark.libreoffice
def test_impossible_choices_and_a_changed_table_give_sentences_in_the_portable_edition(opened):
    workbook = opened("push-fold").type({"chart_shover": "Small blind", "big_blind": 3000})
    assert "acts before you" in workbook["chart_verdict"]
    assert "for the example only" in workbook["verdict"]
    assert not any(figures(workbook, "chart") + figures(workbook, "range_map") + workbook["all_ranges"][0])
    assert not any(figures(workbook, "ev_grid") + hands_in(workbook, "shoves_in_turn_1") + workbook["calls"][1])
    assert not workbook["hand_ev"]


@pytest.mark.libreoffice
def test_blank_rows_and_the_button_leave_each_figure_beside_its_own_name(opened):
    changes = {
        "names": ["Ann", "Bo", "Cy", "Di", None, "Fay", None, "Hal"],
        "stacks": [None, 17_000, None, 12_000, 31_000, None, None, 9_000],
        "bounties": [*[None] * 7, 40],
        "roles": [None, "To act", *[None] * 5, "All-in"],
        "their_range_3": "AA",
        "their_range_8": "35%",
        "their_range_4": "TT+",
        "other_stacks": [None, 20_000],
        "button": 8,
        "solve": "Yes",
    }
    workbook = opened("push-fold", "addin").type(changes)
    table = [31_000, 9_000, 17_000, 12_000], 1000, 2000, 0, PRIZES, 2000, [0, 40, 0, 0], [20_000]
    rows, names = xlpoker.push_fold(*table)[1:], ["Seat 5", "Hal", "Bo", "Di"]
    first_in = {seat: pytest.approx(share) for seat, after, share, *_ in rows if not after}
    assert [cell or None for (cell,) in workbook["first_in_shares"]] == [
        first_in.get(seat) for seat in (0, 3, 0, 4, 1, 0, 0, 2, 0)
    ]
    listed = [row for row in workbook["all_ranges"] if row[0]]
    calls = [[cell for cell in row if cell] for row in workbook["calls"]]
    assert calls[0][1:] == names[:3]
    assert calls[3][0] == "Di\nBig blind, 6.0 bb"
    assert not calls[4]
    for (seat, after, share, text, *_), row in zip(rows, listed, strict=True):
        before = " and ".join(names[int(other) - 1] for other in after.split(",") if other) or "Nobody"
        assert (row[0], row[1], row[3]) == (names[seat - 1], before, text.replace(",", ", "))
        if not after:
            weights = zip(CLASS_NAMES, np.ravel(xlpoker.range_grid(text)), strict=True)
            assert hands_in(workbook, f"shoves_in_turn_{seat}") == [name + "~" * int(w < 1) for name, w in weights if w]
        elif after.isdigit():
            assert calls[seat - 1][int(after)] == f"{share:.1%}: {text.replace(',', ' ')}"
    called = xlpoker.push_fold_range(3, 2, *table)
    assert workbook["verdict"] == f"Bo calls Hal with {xlpoker.range_pct(called):.1%} of hands."
    assert figures(workbook, "range_map") == pytest.approx(np.ravel(xlpoker.range_grid(called)))
    gains = xlpoker.push_fold_ev(list(CLASS_NAMES), 3, 2, ["35%", "TT+"], *table)
    assert figures(workbook, "ev_grid") == pytest.approx(gains)
    assert workbook["hand_ev"] == pytest.approx(gains[CLASS_NAMES.index("KJo")])


@pytest.mark.libreoffice
@pytest.mark.parametrize("button", [4, 3], ids=["on a player", "on an empty seat"])
def test_heads_up_the_button_shoves_first(opened, button):
    changes = {"stacks": [None, 9000, None, 14_000, None, None], "roles": [None, None, None, "To act", None, None]}
    workbook = opened("push-fold", "addin").type(changes | {"button": button, "solve": "Yes"})
    assert workbook["verdict"].startswith("Player D shoves first in")


@pytest.mark.libreoffice
def test_a_player_all_in_from_posting_leaves_the_next_one_first_in(opened):
    stacks = [100, *[9000] * 3, None, None]
    changes = {"stacks": stacks, "ante": 200, "roles": [None, "To act", *[None] * 4], "solve": "Yes"}
    share = xlpoker.range_pct(xlpoker.push_fold_range(2, None, stacks, 1000, 2000, 200, PRIZES, 2000))
    assert opened("push-fold", "addin").type(changes)["first_in_shares"][:2] == [[""], [pytest.approx(share)]]


@pytest.mark.libreoffice
def test_a_typed_range_that_the_grid_cannot_take_gets_a_sentence(opened):
    workbook = opened("push-fold", "addin").type({"their_range_3": "KK+"})
    assert "under 30 combinations" in workbook["grid_verdict"]
    assert workbook["hand_ev"] < 0
    assert workbook.type({"their_range_3": "Z"})["hand_verdict"].startswith('callers (Player C) has "Z"')


@pytest.mark.libreoffice
def test_typing_a_final_table_solves_it_once():
    stacks, prizes = [14_000, 31_000, 9_000, 22_000, 17_000, 12_000, 6000, 25_000, 19_000], list(range(900, 0, -100))
    with Window(workbook_path("push-fold", "addin"), extension=True) as window:
        assert window.value("verdict").startswith("Player F calls Player C")
        typed = [
            *zip(("B13", "B14", "B15"), stacks[6:], strict=True),
            *((f"O{18 + i}", p) for i, p in enumerate(prizes)),
        ]
        for place, amount in typed:
            window.enter(f"Table!{place}", amount)
            # The solver is handed no stacks, and so has nothing to solve.
            assert window.run("result = set(cells('stacks_in_turn').getDataArray()[0]) == {''}")
        assert "set “Solve” to Yes" in window.value("verdict")
        window.enter("button", 1)
        window.enter("solve", "Yes")
        assert "act before the one to act" in window.value("verdict")
        window.enter("Table!D9", "")
        window.enter("hand", "A5s")
        # The second range starts as the first does, which AutoInput would complete.
        window.enter("their_range_7", "77+,AJ+")
        window.enter("their_range_8", "77+")
        assert window.value("verdict").startswith("Player F shoves first in")
        table = stacks[3:] + stacks[:3], 1000, 2000, 0, prizes, 2000
        expected = xlpoker.push_fold_ev("A5s", 3, None, ["77+,AJ+", "77+", *[None] * 4], *table)
        assert window.value("hand_ev") == pytest.approx(expected)
        for place, words in [("Table!B12", "without a stack is marked"), ("prizes", "have a gap")]:
            window.enter(place, "")
            assert words in window.value("verdict")


@pytest.mark.libreoffice
def test_the_workbook_prints_on_few_pages_with_each_chart_whole(opened):
    pages = opened("push-fold").type({}).printed()
    assert len(pages) <= 14
    (every_seat,) = [page for page in pages if "Every seat's shove" in page]
    assert (every_seat.count(": shoves "), every_seat.count("%: ")) == (5, 15)
    (heads_up,) = [page for page in pages if "Push or fold: heads-up" in page]
    assert "63s at 2.4–5" in heads_up
    assert [page.count(" calls ") for page in pages if "Push or fold: calling" in page] == [12] * 3


def test_a_printed_chart_is_the_one_that_its_heading_names():
    rows, heading = shipped("push-fold")["Calling!A1:AR200"], "Small blind calls the cutoff"
    ((top, left),) = [(i + 2, row.index(heading) + 1) for i, row in enumerate(rows) if heading in row]
    shown = [figure for row in rows[top : top + 13] for figure in row[left : left + 13]]
    assert shown == deepest("Full table", "Big-blind ante", "Small blind", "Cutoff")
