"""The solver beside the arithmetic."""

import pytest

import xlpoker
from tests.review.support import review, street
from xlpoker.review import solved
from xlpoker.review.rows import Row

DRY = [street(cards="2c7d9s"), street(cards="3c")]


def solver(found, row):
    return found.by_choice(row, Row.SOLVER_ACTION)


def polarised(*actions, hero="BTN KhKd", **settings):
    """The big blind has the aces or nothing, the button kings, and each has a pot-sized bet left."""
    preflop = street(("BTN", "raise", 50, "KK"), ("BB", "call", None, "AA, QJo"))
    return review(hero, {"BTN": 150, "BB": 400}, preflop, *DRY, street(*actions, cards="4s", **settings))


def test_a_bluff_catcher_calls_a_pot_sized_shove_half_the_time():
    found = polarised(("BB", "all-in"), ("BTN", "call"), solver="on")
    assert solver(found, Row.SOLVER_RANGE) == pytest.approx({"Fold": 0.5, "Call": 0.5}, abs=0.01)
    assert solver(found, Row.SOLVER_EV) == pytest.approx({"Fold": 0, "Call": 0}, abs=0.5)
    assert "seldom" not in found.rows[Row.SOLVER][0]


def test_the_best_choice_gives_up_nothing():
    found = polarised(("BB", "all-in"), hero="BB AhAd", solver="on")
    assert found.rows[Row.SOLVER][0].endswith("All-in 100 gives up nothing.")


def test_it_says_what_your_choice_gave_up():
    """Aces that shove are called half the time."""
    found = polarised(("BB", "check"), ("BTN", "check"), hero="BB AhAd", solver="on")
    values = solver(found, Row.SOLVER_EV)
    assert values["All-in 100"] == pytest.approx(150, abs=1)
    assert 100 <= values["Check"] < 149
    sentence, lost = found.rows[Row.SOLVER][0], values["All-in 100"] - values["Check"]
    assert sentence.endswith(f"is All-in 100, 100% of the time. Against its play, Check gives up {lost:.2f}.")


@pytest.mark.parametrize("checks", [[("BB", "check")], []], ids=["logged", "left out"])
def test_it_follows_the_real_amounts_and_adds_a_hand_that_your_range_lacks(checks):
    preflop = street(("CO", "raise", 6, "QQ+, AKs"), ("BB", "call", None, "99, JJ, QJs"))
    river = street(*checks, ("CO", "bet", 7), ("BB", "raise", 19, "99:0.02, QJs:0.01"), cards="4s", solver=1)
    found = review("CO 8h8d", {"CO": 60, "SB": 90, "BB": 80}, preflop, *DRY, river, stakes=(1, 2, None, 0.05, 2))
    spot = "99, JJ, QJs", "QQ+, AKs, 8h8d:0.05", "2c7d9s3c4s", 13, 54, "check, bet 7, raise 19", [0.33, 0.75, 1.25]
    locks = [["check", "random"], ["check, bet 7, raise 19", "99:0.02, QJs:0.01"]]
    (row,) = (row for row in xlpoker.gto_hands(*spot, 3, 1, 0.05, 2, locks) if row[0] == "8h8d")
    assert list(solver(found, Row.SOLVER_EV).values()) == pytest.approx(row[5::2], abs=1e-3)


def test_where_the_solver_would_not_play_as_villain_did_it_answers_the_range_entered():
    """Nothing that the big blind holds gains by a shove. You beat two of the three hands that are said to make it."""
    preflop = street(("BTN", "raise", 50, "AA, KK:0.1"), ("BB", "call", None, "QQ, JJ, AhAd:0.01"))
    river = street(("BB", "all-in", None, "QhQd:0.02, AhAd"), ("BTN", "fold"), cards="4s", solver="on")
    found = review("BTN KhKd", {"BTN": 150, "BB": 400}, preflop, *DRY, river)
    assert found.rows[Row.SOLVER][0].endswith(
        "Fold gives up 100.00. It seldom plays as BB did, so it is answering the range shown for that."
    )
    assert solver(found, Row.SOLVER_EV)["Call"] == pytest.approx(2 / 3 * 300 - 100, abs=0.01)


def test_the_sizes_are_those_of_the_choices_but_that_a_near_one_gives_way_to_the_bet_made():
    preflop = street(("BTN", "raise", 75, "KK"), ("BB", "call", None, "AA, QJo"))
    river = street(("BB", "bet", 105), sizes=[["33%"], ["125%"]], cards="4s", solver="on")
    found = review("BB AhAd", {"BTN": 900, "BB": 900}, preflop, *DRY, river, stakes=(15, 30))
    assert list(solver(found, Row.SOLVER_EV)) == ["Check", "Bet 50", "Bet 105", "Bet 188"]
    assert found.rows[Row.CHOICE][2:4] == ["Bet 50", "Bet 188"]


def test_nothing_is_solved_while_the_switch_is_off_or_with_three_players(monkeypatch):
    monkeypatch.delattr(solved, "solver")
    assert polarised(("BB", "all-in"), solver="off").rows[Row.SOLVER][0].startswith("The solver is off.")
    three = dict.fromkeys(["BTN", "SB", "BB"], 99)
    limped = street(("BTN", "call", None, "KK"), ("SB", "call", None, "QQ"), ("BB", "check", None, "JJ"))
    found = review("SB QhQd", three, limped, *DRY, street(cards="4s", solver="on"))
    assert found.rows[Row.SOLVER][0].startswith("The solver needs just two players")
