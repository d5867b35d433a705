"""The Hands sheet in LibreOffice, against figures worked out here."""

import re

import pytest

from tests.support.office import running_office
from tests.tracker.trackers import DAY, GOOD, add, assert_fresh, loaded, row_of, template
from xlpoker.tracker import measures
from xlpoker.tracker.fields import HANDS, Hand
from xlpoker.tracker.template.logs import letters_of

pytestmark = pytest.mark.libreoffice
FIRST_ROW = 10
CALL = {"pot": 100, "to_call": 50, "decision": "Call"}


def judged(path, hands, *fields, extension=False):
    """The line at the top, and the results of rows that have no formulas. Given them, the rows must show the same."""
    changes, letters = {}, letters_of(HANDS)
    for row, hand in enumerate(hands, FIRST_ROW):
        changes |= row_of(HANDS, row, **CALL | hand)
    rows, model = range(FIRST_ROW, FIRST_ROW + len(hands)), measures.model()
    worked_out = [[f"Workings!{model.place(f'hands.{each}', row - 4)}" for each in fields] for row in rows]
    script = f"""
        import __main__ as driver
        def read(places):
            return [[driver.find_cells(document, place).DataArray[0][0] for place in row] for row in places]
        result = [read([["hands_summary"]])[0][0], read({worked_out})]
        sheet = document.Sheets["Hands"]
        for row in {list(rows)}:
            sheet.copyRange(sheet[f"O{{row}}"].CellAddress, sheet["O5:V5"].RangeAddress)
        result.append(read({[[f"Hands!{letters[each]}{row}" for each in fields] for row in rows]}))
    """
    add(path, [GOOD, *[Hand(date=DAY, notes="It has the formulas")] * (not extension)])  # Fewer rows to load, too.
    summary, bare, shown = running_office(extension=extension).run(path, script, changes)
    assert bare == shown
    return summary, [tuple(None if cell == "" else cell for cell in row) for row in bare]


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
    assert summary == (
        "Row 16: Check the bet and fold chance, price 33.33%, equity 50.00%, EV of call 25.00. "
        "In all: EV given up 76.06, luck 434.81. Hands not counted, for want of a verdict: 2"
    )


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
    _, rows = judged(template(tmp_path, "addin"), hands, "equity", "verdict", extension=True)
    assert rows == [
        (pytest.approx(14 / 45), "Mistake, if you are behind now"),  # Fifteen outs, less the 2h.
        (pytest.approx(0.421, abs=5e-4), "Right"),
        (pytest.approx(15 / 44), "Right"),  # Nine hearts, three aces and three kings.
        (pytest.approx(15 / 40), "Right"),  # The same cards: no heart gives the queens a full house.
        (None, "For one card, type outs or estimate"),
        (None, "Check cards, outs or estimate"),
    ]


def test_hands_count_wherever_they_are_and_no_empty_row_is_sorted_above_them(empty):
    """Each call of 50 into 100 with 20% gives up 20, and with 10% gives up 35."""
    add(empty, [Hand(date=DAY, estimate=estimate, **CALL) for estimate in [0.2] * 150 + [0.1]])
    assert loaded(empty)["Hands"].tables["Hands"].ref == "A4:Y155"
    assert_fresh(empty)
    script = f"""
        from com.sun.star.beans import PropertyValue
        from com.sun.star.table import TableSortField
        import uno
        sheet = document.Sheets["Hands"]
        def type_row(row):
            for place, value in {row_of(HANDS, 0, estimate=0.2, **CALL)}.items():
                change(place[:-1] + str(row), value)
            return sheet["A3"].String
        sheet.Rows.insertByIndex(9, 1)
        result = [type_row(10)]
        key = uno.Any("[]com.sun.star.table.TableSortField", (TableSortField(Field=18, IsAscending=False),))
        sheet["A5:Y999"].sort((PropertyValue(Name="SortFields", Value=key),))
        result += [sheet["S5"].Value, type_row(200), type_row(300)]
    """
    inserted, first, far_below, past_the_room = running_office().run(empty, script)
    assert re.fullmatch("Row 10: Mistake, .* given up 20.00. In all: EV given up 3,055.00, luck 0.00", inserted)
    assert (first, "EV given up 3,075.00" in far_below) == (pytest.approx(35), True)
    assert past_the_room.startswith("NOT COUNTED: Hands below row 215.")
