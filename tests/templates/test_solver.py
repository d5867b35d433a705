"""solver.xlsx, as a player uses it."""

import pytest

from tests.support.shipped import shipped
from tests.support.window import Window
from xlpoker import gto_ev, gto_hands, gto_strategy, range_filter
from xlpoker.templates import workbook_path

POLAR = {"first_range": "KK,99,65", "second_range": "QQ", "stack": 100, "bet_sizes": "100%", "step_1": None}


@pytest.fixture(scope="module")
def book(opened):
    return opened("solver", "addin")


def figures(grid):
    """By hand, where there is one."""
    pairs = (pair for row in range(0, 26, 2) for pair in zip(grid[row], grid[row + 1], strict=True))
    return {hand: figure for hand, figure in pairs if figure not in ("", None)}


def test_the_portable_edition_opens_on_a_solved_river_and_says_that_it_is_an_example():
    stored = shipped("solver", "portable")
    problems = [stored[f"{sheet}_problem"] for sheet in ("spot", "hands", "what_if", "sizes", "textbook")]
    assert not any(problems)
    assert "only the example" in stored["Spot!A2"]
    assert stored["action_grid_3_title"].startswith("Bet 100: ")
    for calls, defence, bluffs, price in stored["textbook_shares"]:
        assert (calls, bluffs) == pytest.approx((defence, price), abs=0.002)


@pytest.mark.libreoffice
def test_the_portable_edition_shows_no_stale_figure(opened):
    book = opened("solver", "portable").type({"pot": 90})
    assert "for the example only" in book["spot_problem"]
    assert figures(book["action_grid_1"]) == figures(book["best_grid"]) == {}
    assert book.type({"one_rank": "9", "other_rank": "K"})["hands_shown"][0][0] == "Kd9d"


@pytest.mark.libreoffice
def test_the_textbook_river_on_spot(book):
    book.type(POLAR | {"accuracy": 0.00001})
    assert book["action_grid_2_title"] == "All-in 100: 40.9% of the time"
    assert figures(book["action_grid_2"]) == pytest.approx({"KK": 1, "99": 1, "65s": 3 / 16, "65o": 3 / 16}, abs=0.01)
    assert figures(book["value_grid"]) == pytest.approx({"KK": 150, "99": 150, "65s": 0, "65o": 0}, abs=0.1)
    assert (book["action_grid_3_title"], figures(book["action_grid_3"])) == ("", {})


@pytest.mark.libreoffice
def test_a_turn_with_a_named_range_a_typed_size_and_rake(book):
    changes = {"first_range": "Call a re-raise", "second_range": "QQ+,AK,A5s", "board": "Js 8s 3d 2c", "stack": 200}
    changes |= {"bet_sizes": "50%", "rake_rate": 0.05, "rake_cap": 8, "one_rank": "Q", "other_rank": "A"}
    book.type(changes | {"step_1": "check", "step_2": "bet 40, call", "step_4": "7s"})
    spot = (
        "QQ-77, AQs-ATs, KTs+, QJs, JTs, T9s, AQo, AKo:0.5",
        "QQ+,AK,A5s",
        "Js8s3d2c",
        100,
        200,
        "check, bet 40, call, 7s",
        0.5,
        3,
        1,
        0.05,
        8,
    )
    assert book["Spot!A11"] == "First to act on Js8s3d2c7s, with 180 in the pot"
    assert book["range_value"] == pytest.approx(gto_ev("random", *spot))
    expected = {row[0]: row[1:] for row in gto_hands(*spot)[1:] if row[0][::2] == "AQ"}
    assert {row[0]: row[1:8] for row in book["hands_shown"] if row[0]} == {
        hand: pytest.approx(row) for hand, row in expected.items()
    }
    assert "Solve turns and flops too" in book["what_if_problem"] == book["sizes_problem"]


@pytest.mark.libreoffice
def test_what_if_he_never_bluffs(book):
    book.type(POLAR | {"locked_line": "all-in", "locked_hands": "set", "asked_line": "all-in", "accuracy": 0.00001})
    assert book["lock_gain"] == pytest.approx(300 / 22, abs=0.02)
    assert book["what_if_verdict"].startswith("Second gains 13.6")
    assert book["what_if_shares"][1] == ["2. call", pytest.approx(0.5, abs=0.01), 0]
    assert (figures(book["usual_grid"]), figures(book["best_grid"])) == (
        pytest.approx({"QQ": 0.5}, abs=0.01),
        {"QQ": 0},
    )


@pytest.mark.libreoffice
def test_the_example_s_lock(book):
    spot = *(book.type({})[name] for name in ("first_range", "second_range", "board")), 100, 500
    locks = [["check, bet 100", range_filter("random", spot[2], "two pair+")]]
    rows = gto_strategy(*spot, "check, bet 100", [0.5, 1], locks=locks)[1:]
    assert [row[2] for row in book["what_if_shares"][:3]] == pytest.approx([row[2] for row in rows])


@pytest.mark.libreoffice
def test_nuts_and_bluffs_win_more_with_each_larger_size(book):
    values = [value for (value,) in book.type(POLAR | {"stack": 1000})["size_values"]]
    assert values == pytest.approx([600 / 22 * (1 + s / (1 + s)) for s in (0.25, 0.5, 0.75, 1, 1.5, 2.5)], abs=0.05)


@pytest.mark.libreoffice
@pytest.mark.parametrize(
    ("changes", "where", "words"),
    [
        ({"step_1": "call"}, "spot_problem", "first can check, bet 50 or bet 100"),
        ({"step_2": "check"}, "spot_problem", "The hand is over"),
        ({"board": "Ks9h4d2c", "step_2": "check"}, "spot_problem", "Add the next card"),
        ({"board": "Ks9h4d"}, "spot_problem", "fewer sizes"),
        ({"bet_sizes": "75"}, "spot_problem", "“Bet sizes” is 75"),
        ({"bet_sizes": "10% 20% 30% 40% 50%"}, "spot_problem", "more than the 5 actions"),
        ({"one_rank": "7", "other_rank": "2"}, "hands_problem", "Second never gets here"),
        ({"locked_line": "raise 50"}, "what_if_problem", "The locked line has"),
        ({"locked_hands": "the nutz"}, "what_if_problem", "The list of hands"),
        (POLAR | {"step_1": "bet 5, raise 15"}, "spot_problem", "with no hand"),
        (POLAR | {"step_1": "bet 5"}, "spot_note", "never takes"),
    ],
)
def test_trouble_is_a_sentence(book, changes, where, words):
    assert words in book.type(changes)[where]
    assert book.errors() == []


@pytest.mark.libreoffice
def test_a_step_is_picked_from_the_list_of_legal_ones():
    with Window(workbook_path("solver", "addin"), extension=True) as window:
        window.select("step_2")
        window.keys("alt+Down", "Down", "Return")
        window.enter("pot", 100)
        assert window.value("step_2") == "bet 50"
        assert window.shown("action_grid_3_title").startswith("Raise 150: ")
