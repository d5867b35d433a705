"""The Hands sheet in LibreOffice, against figures worked out here."""

import pytest

from tests.support.office import running_office
from tests.tracker.trackers import GOOD, add, row_of, template
from xlpoker.tracker.fields import HANDS
from xlpoker.tracker.template.logs import letters_of

pytestmark = pytest.mark.libreoffice
FIRST_ROW = 10


def judged(path, hands, *fields, extension=False):
    changes = {}
    for row, hand in enumerate(hands, FIRST_ROW):
        changes |= row_of(HANDS, row, **{"pot": 100, "to_call": 50, "decision": "Call"} | hand)
    places = [[f"{letters_of(HANDS)[each]}{FIRST_ROW + i}" for each in fields] for i in range(len(hands))]
    script = f"""
        sheet = document.Sheets["Hands"]
        result = sheet["G1"].String, [[sheet[place].DataArray[0][0] for place in row] for row in {places}]
    """
    summary, rows = running_office(extension=extension).run(path, script, changes)
    return summary, [tuple(None if cell == "" else cell for cell in row) for row in rows]


def test_each_decision_is_judged_against_the_best(empty):
    hands = [
        {"to_call": 25, "outs": 9, "buys": "Turn only", "outcome": "Won"},
        {"estimate": 0.5, "decision": "Fold"},
        {"estimate": 0.25, "decision": "Raise", "bet": 200, "fold_chance": 0.5, "outcome": "Won"},
        {"to_call": None, "estimate": 0, "decision": "Bet", "bet": 100, "fold_chance": 0.4, "outcome": "They folded"},
        {"to_call": None, "estimate": 0.8, "decision": "Check", "bet": 50, "fold_chance": 0, "outcome": "Split"},
        {"outs": 9},
        {"estimate": 0.5, "decision": "Raise"},
    ]
    summary, rows = judged(empty, hands, "given_up", "luck", "verdict")
    loss, raised = 25 - 125 * 9 / 47, 0.5 * 100 + 0.5 * (0.25 * 450 - 200)
    assert rows == [
        (pytest.approx(loss), pytest.approx(100 + loss), "Mistake"),
        (25, None, "Mistake"),
        (0, 250 - raised, "Right"),
        (pytest.approx(20), pytest.approx(120), "Mistake"),
        (pytest.approx(0.8 * 200 - 50 - 80), pytest.approx(50 - 80), "Mistake"),
        (None, None, "Check the outs or estimate"),
        (None, None, "Check the bet and fold chance"),
    ]
    assert summary == "EV given up 76.06, luck 434.81. Hands not counted, for want of a verdict: 2"


def test_outs_count_against_the_games_unseen_cards(empty):
    hands = [
        {"buys": "Turn and river"},
        {"buys": "Turn and river", "cards": "AhKh7s6s"},
        {"buys": "River", "game": "Omaha"},
        {"buys": "Turn only", "cards": "Ah Kh 10s 6s 2c"},
        {"buys": "Turn only", "game": "Short deck"},
    ]
    _, rows = judged(empty, [hand | {"outs": 9} for hand in hands], "equity")
    expected = [1 - 38 * 37 / (47 * 46), 1 - 36 * 35 / (45 * 44), 9 / 44, 9 / 44, 9 / 31]
    assert [equity for (equity,) in rows] == pytest.approx(expected)


def test_the_addin_edition_gets_equity_from_the_cards(tmp_path):
    draw = {"cards": "9h8h", "against": "TT", "board": "Th7h2c"}
    omaha = {"cards": "AhKh4d3d", "against": "QsQc8s8d", "board": "2h7h9cJs"}
    hands = [
        draw | {"buys": "Turn only"},
        draw | {"buys": "Turn and river"},
        {"cards": "AhKh", "against": "QsQc", "board": "2h7h9c3d"},
        omaha,
        omaha | {"board": "2h7h9c", "buys": "Turn only"},
        {"cards": "AsAs", "against": "KK"},
    ]
    add(path := template(tmp_path, "addin"), [GOOD])  # Its workings then have fewer rows to load.
    _, rows = judged(path, hands, "equity", "verdict", extension=True)
    assert rows == [
        (pytest.approx(14 / 45), "Mistake, if you are behind now"),  # Fifteen outs, less the 2h.
        (pytest.approx(0.421, abs=5e-4), "Right"),
        (pytest.approx(15 / 44), "Right"),  # Nine hearts, three aces and three kings.
        (pytest.approx(15 / 40), "Right"),  # The same cards: no heart gives the queens a full house.
        (None, "For one card, type outs or estimate"),
        (None, "Check cards, outs or estimate"),
    ]
