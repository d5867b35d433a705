"""How HAND_REVIEW narrows a range, what it assumes where none is entered, and what it says of a mistake."""

import pytest

import xlpoker
from tests.review.support import review, street
from xlpoker.review.rows import Row
from xlpoker.review.usual import NAMED_RANGES

SIX = dict.fromkeys(["UTG", "HJ", "CO", "BTN", "SB", "BB"], 200)
NINE = SIX | dict.fromkeys(["UTG+1", "UTG+2", "LJ"], 200)
OPENED = street(("CO", "raise", 6), ("BTN", "call"))


def flop(*actions, cards="Ks9h4h", **settings):
    return street(*actions, cards=cards, **settings)


def test_a_range_is_carried_from_street_to_street():
    hands, board, streets = NAMED_RANGES["CO open"], "", [OPENED]
    for cards, keep in [
        ("Ks9h4h", "top pair Q kicker+, nut flush draw, QQ, JhTh, all:0.4"),
        ("Jd", "!top pair+, two pair+:0.5"),
        ("3c", "TPTK, pair+:0.5, no made hand"),
    ]:
        board += cards
        hands = xlpoker.range_filter(hands, board, keep, "AsKc")
        streets.append(street(("CO", "bet", 10, keep), ("BTN", "call"), cards=cards))
        found = review("BTN AsKc", SIX, *streets)
        assert found.combinations == pytest.approx(xlpoker.range_combos(hands))
        assert found.equity == pytest.approx(xlpoker.hand_equity("AsKc", hands, board))
    shares = {name: share for name, _, share, _ in xlpoker.range_breakdown(hands, board)[1:] if share}
    assert found.by_choice(Row.HOLDING_SHARE, Row.HOLDING) == pytest.approx(shares)


def test_the_grid_shows_how_much_of_each_hand_that_can_be_dealt_is_left():
    found = review("BTN AsKc", SIX, street(("CO", "raise", 6, "AA, AhKh, QQ:0.5")))
    grid = found.rows[Row.GRID : Row.ACTION]
    assert (grid[0][0], grid[0][1], grid[2][2], sum(map(sum, grid))) == (1, 0.5, 0.5, 2)


@pytest.mark.parametrize(
    ("stacks", "actions", "assumed"),
    [
        (
            NINE,
            [("UTG", "raise", 6), ("CO", "call"), ("BB", "call")],
            ["UTG open", "Call in position", "BB call, early open"],
        ),
        (
            SIX,
            [("UTG", "raise", 6), ("BB", "raise", 20), ("UTG", "call")],
            ["LJ open", "Re-raise, early open", "Call a re-raise"],
        ),
        (
            SIX,
            [("BTN", "raise", 6), ("BB", "raise", 20), ("BTN", "raise", 50)],
            ["BTN open", "Re-raise, late open", "Four-bet"],
        ),
        (SIX, [("CO", "call"), ("BB", "raise", 8), ("CO", "raise", 30)], ["Limp", "HJ open", "best 10%"]),
        (SIX | {"SB": 40}, [("BTN", "raise", 4), ("SB", "all-in")], ["BTN open", "18%"]),
        # A bluff with 30% risks 19 - 12 to win 3, so three hands in ten must call.
        ({"SB": 20, "BB": 20}, [("SB", "all-in"), ("BB", "call")], ["80%", "best 30%"]),
    ],
)
def test_usual_ranges_are_marked_as_assumed(stacks, actions, assumed):
    found = review("BB AsKc", stacks, street(*actions))
    assert [action[5] for action in found.actions] == [f"Assumed: {name}" for name in assumed]
    assert "assumptions" in found.caution


def test_an_entered_range_is_no_assumption_and_outranks_a_usual_one():
    opened = ("CO", "raise", 6, "72o")
    assert "assumptions" not in review("BTN AsKc", SIX, street(opened)).caution
    found = review("BTN AsKc", SIX, street(opened, ("BTN", "raise", 20), ("CO", "raise", 50)))
    assert (found.combinations, found.actions[2][5]) == (12, "")
    assert review("BTN AsKc", SIX, street(("CO", "raise", 6, "four-BET"))).combinations == 3 + 3 + 3 + 2 + 3.5 + 1.5


def test_on_the_river_villain_usually_defends_the_minimum_with_the_best_hands():
    preflop = street(("CO", "raise", 6, "KK, 99, QQ, 88"), ("BTN", "call"))
    river = street(("CO", "check"), cards="3c", sizes=[("100%",), ("300%",), ("100%", "best 75%")])
    found = review("BTN 6d5d", SIX, preflop, flop(), street(cards="2d"), river)
    # The minimum against three pots is a quarter, but a third of the range is sets.
    assert found.rows[Row.ASSUMED][2:5] == ["Assumed: best 50%", "Assumed: best 35%", ""]
    assert found.rows[Row.FOLDS][2:5] == pytest.approx([0.5, 0.65, 0.25])


def test_the_size_that_was_played_is_valued_like_any_other():
    def values(hands):
        actions = [("CO", "check"), ("BTN", "bet", 10), ("CO", "call", None, hands)]
        return review("BTN AsKc", SIX, OPENED, flop(*actions, sizes=[("played",), ("$20",)])).ev

    assert values("set") == values(None)


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"stakes": (1, None)}, "Players: give the big blind."),
        ({"stakes": (1, 2, None, 5)}, "Players: rake rate is 5, but"),
        ({"hero": "LJ AhJh"}, "Players: give your position, and a stack for it."),
        ({"hero": "* AhJh"}, 'Players: position is "*", but it must be one of UTG'),
        ({"hero": "BTN AJs"}, 'Players: your hand has "AJs" at character 1'),
        ({"hero": "BTN Ah"}, "Players: your hand must be two cards"),
        ({"stacks": SIX | {"CO": "deep"}}, 'Players, CO: stack is "deep"'),
        ({"stacks": {"BTN": 200}}, "Players: give a stack to each player"),
        ({"stacks": SIX | {"co": 5}}, "Players: give each seat a position of its own."),
        ({"preflop": street(("CO", "raise", 6))}, "Preflop: BTN has neither called nor folded."),
        ({"preflop": street(("LJ", "raise", 6))}, "Preflop, action 1: LJ has no stack"),
        ({"preflop": street(("CO", "raise", 6, "CO opens"), ("BTN", "call"))}, 'Preflop, action 1: the range has "CO"'),
        ({"preflop": street(("CO", "raise", 6, "AhKd"), ("BTN", "call"))}, "Preflop, action 1: that leaves CO no hand"),
        ({"preflop": street(("CO", "raise", 6, "KsKd"), ("BTN", "call"))}, "Flop: the board leaves CO no hand."),
        ({"flop": flop(("CO", "bet", 8), ("BTN", "check"))}, "Flop, action 2: BTN can't check with 8 to call."),
        ({"flop": flop(("CO", "call"))}, "CO has nothing to call."),
        ({"flop": flop(("CO", "bet"))}, "CO needs an amount above 0."),
        ({"flop": flop(("CO", "bet", 8), ("BTN", "raise", 8))}, "BTN needs an amount above 8."),
        ({"flop": flop(("CO", "bet", 300))}, "CO can make it only 194."),
        ({"flop": flop(("CO", "bet", 8), ("BTN", "call", 9))}, "BTN puts in 8 here."),
        ({"flop": flop(("CO", "check", 8))}, "CO puts in 0 here."),
        ({"flop": flop(("CO", "check"), ("CO", "bet", 8))}, "CO acts twice running"),
        ({"flop": flop(("BB", "check"))}, "BB has already folded."),
        ({"flop": flop(("CO", "fold"), ("BTN", "bet", 8))}, "the hand is over"),
        ({"flop": flop(("CO", "all-in"), ("BTN", "call"), ("CO", "check"))}, "CO is already all-in"),
        ({"flop": flop((), (None, "bet", 8))}, "Flop, action 2: say who acts"),
        ({"flop": flop(("CO", "donk", 8))}, 'Flop, action 1: action is "donk"'),
        ({"flop": flop(cards="Ks9h")}, "Flop: give three cards"),
        ({"flop": flop(cards="K♠ 9♥ A♥")}, "Flop: Ah is already in your hand"),
        ({"flop": flop(("CO", "check", None, "top pear"))}, 'Flop, action 1: the range has "top pear" at character 1'),
        ({"flop": flop(("CO", "check", None, "quads"))}, "Flop, action 1: that leaves CO no hand."),
        ({"flop": flop(("CO", "check"), action=1)}, "Flop: action 1 is not yours"),
        ({"flop": flop(villain="BB")}, "Flop: Villain is BB, who is not an opponent"),
        ({"flop": flop(sizes=[("1,500",)])}, 'Flop, size 1: it is "1,500", but'),
        ({"flop": flop(("CO", "bet", 8), sizes=[("50%",), ("to 15",)])}, "Flop, size 2: it must be at least 16."),
        ({"flop": flop(sizes=[(0.75,)])}, 'Flop, size 1: 0.75 could be a share of the pot or chips. Write 75%, or "to'),
        ({"flop": flop(sizes=[("75",)])}, 'Flop, size 1: 75 could be a share of the pot or chips. Write 75%, or "to 7'),
        ({"flop": flop(sizes=[("bet 0.75",)])}, "Flop, size 1: it must be at least 2."),
        ({"flop": flop(sizes=[("50%", "best half")])}, 'Flop, size 1: the range has "best half"'),
        ({"flop": flop(sizes=[("50%",)] * 5)}, 'hand has "size" out of place'),
    ],
)
def test_a_mistake_is_named_with_the_place_that_caused_it(changes, sentence):
    given = {"hero": "BTN AhJh", "stacks": SIX, "preflop": OPENED, "flop": flop(), "stakes": (1, 2)} | changes
    stakes = given.pop("stakes")
    with pytest.raises(xlpoker.PokerError) as refusal:
        review(*given.values(), stakes=stakes)
    assert sentence in str(refusal.value)


def test_ranges_that_cannot_be_dealt_together():
    with pytest.raises(xlpoker.PokerError, match="Preflop: the players' ranges can't all be dealt"):
        review("BB AhJh", SIX, street(("CO", "call", None, "AA"), ("BTN", "call", None, "AA")))
