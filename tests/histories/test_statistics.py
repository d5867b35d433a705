"""The statistics, positions and all-in calls, on hands that are worked out here."""

import pytest

from tests.histories.table import hand
from xlpoker.histories.notation import cards_of
from xlpoker.histories.statistics import STATISTICS, figures
from xlpoker.tracker.hands.rows import starting_hand

OPEN = "CO raise 6, SB fold, BB call 6"


@pytest.mark.parametrize(
    ("hero", "actions", "wins", "expected"),
    [
        ("BB", "SB fold", ("BB", 2), ""),
        ("UTG", "UTG fold, SB fold", ("BB", 2), "-vpip -pfr"),
        ("BTN", "BTN fold, SB fold", ("BB", 2), "-vpip -pfr -steal"),
        ("HJ", "HJ raise 6, SB fold, BB fold", ("HJ", 5), "vpip pfr"),
        ("SB", "SB raise 6, BB fold", ("SB", 4), "vpip pfr steal"),
        ("BTN", "CO call 2, BTN raise 9, SB fold, BB fold, CO fold", ("BTN", 7), "vpip pfr"),
        ("BB", "SB call 2, BB check / SB bet 2, BB fold", ("SB", 4), "-vpip -pfr -wtsd"),
        ("BB", "CO raise 6, SB fold, BB raise 20, CO fold", ("BB", 13), "vpip pfr three_bet"),
        ("CO", "CO raise 6, SB fold, BB raise 20, CO fold", ("BB", 13), "vpip pfr fold_to_three_bet steal"),
        (
            "CO",
            "CO raise 6, SB fold, BB raise 20, CO raise 50, BB fold",
            ("CO", 41),
            "vpip pfr -fold_to_three_bet steal",
        ),
        ("CO", "CO raise 6, SB raise 20, BB raise 50, CO fold, SB fold", ("BB", 46), "vpip pfr steal"),
        ("BB", "CO raise 6, SB raise 20, BB fold, CO fold", ("SB", 14), "-vpip -pfr"),
        ("CO", f"{OPEN} / BB check, CO bet 8, BB fold", ("CO", 13), "vpip pfr steal c_bet -wtsd"),
        ("CO", f"{OPEN} / BB check, CO check / BB bet 8, CO fold", ("BB", 13), "vpip pfr steal -c_bet -wtsd"),
        ("CO", f"{OPEN} / BB bet 8, CO raise 24, BB fold", ("CO", 29), "vpip pfr steal -wtsd"),
        ("BB", f"{OPEN} / BB check, CO bet 8, BB fold", ("CO", 13), "vpip -pfr -three_bet fold_to_c_bet -wtsd"),
        (
            "BB",
            f"{OPEN} / BB check, CO bet 8, BB raise 24, CO raise 60, BB fold",
            ("CO", 61),
            "vpip -pfr -three_bet -fold_to_c_bet -wtsd",
        ),
        ("BB", f"{OPEN} / BB check, CO check / BB check, CO check /", ("BB", 13), "vpip -pfr -three_bet wtsd wsd"),
        # A shove that covers the hero can't be raised, and all-in he can't bet the flop.
        ("BB", "CO raise 200, SB fold, BB call 200 / / /", ("CO", 401), "vpip wtsd -wsd"),
        ("CO", "CO raise 200, SB fold, BB call 200 / / /", ("CO", 401), "vpip pfr steal wtsd wsd"),
    ],
)
def test_each_statistic_counts_its_chances(hero, actions, wins, expected):
    """A statistic with a minus was passed up, and one that is left out had no chance."""
    found = figures(hand(hero, actions, wins=[wins]))
    assert " ".join("-" * (not found.taken[name]) + name for name in STATISTICS if name in found.taken) == expected


@pytest.mark.parametrize(
    "names",
    [
        "SB BB BTN",
        "SB BB HJ CO BTN",
        "SB BB UTG LJ HJ CO BTN",
        "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN",
        "BB SB",
        "BB CO BTN",
    ],
)
def test_positions_count_back_from_the_button(names):
    seats = names.split()
    dead = "SB" not in seats
    actions, pot = ("BTN raise 6, BB fold", 4) if dead else ("SB fold", 2)
    found = hand("BB", actions, seats=seats, posts=("" if dead else "SB", "BB"), wins=[("BTN" if dead else "BB", pot)])
    assert [found.position(index) for index in range(len(seats))] == seats


@pytest.mark.parametrize(("cards", "expected"), [("Kd Ah", "AKo"), ("2c 7c", "72s"), ("Td Tc", "TT")])
def test_the_starting_hand(cards, expected):
    assert starting_hand(cards_of(cards)) == expected


def test_an_all_in_call_and_the_rake_paid():
    """Nine hearts, less the two that fill up the set, are 7 outs among 44 cards."""
    played = hand(
        "BB",
        f"{OPEN} / BB check, CO check / BB check, CO bet 194, BB call 44 /",
        stacks={"BB": 50},
        cards={"BB": "Ah Qh", "CO": "9c 9d"},
        wins=[("CO", 97)],
        rake=4,
    )
    found = figures(played)
    call = found.all_in_call
    assert (call.street, call.board, call.against, call.pot, call.to_call) == (2, "Ks9h4h2c", "9c9d", 5300, 4400)
    assert (call.needed, call.equity, call.ev) == pytest.approx((44 / 97, 7 / 44, 9700 * 7 / 44 - 4400))
    assert (found.net, found.all_in_ev, played.pot) == (-5000, pytest.approx(9700 * 7 / 44 - 5000), 10100)
    assert found.rake == pytest.approx(400 * 50 / 101)


def test_a_call_with_chips_behind_on_both_sides_is_no_all_in_call():
    actions = f"{OPEN} / BB check, CO check / BB check, CO check / BB check, CO bet 9, BB call 9"
    assert figures(hand("BB", actions, cards={"CO": "9c 9d"}, wins=[("CO", 31)])).all_in_call is None


def test_an_unknown_contender_leaves_the_result_as_it_is():
    found = figures(hand("BB", "CO raise 200, SB fold, BB call 200 / / /", wins=[("BB", 401)]))
    assert (found.adjusted, found.all_in_ev, found.all_in_call) == (False, 20100, None)


@pytest.mark.parametrize("order", [1, -1])
def test_each_pot_bears_the_fees_that_it_paid(order):
    """The hero is drawing dead against the short stack's set, and can't lose the side pot, which paid nothing."""
    found = hand(
        "BB",
        "CO call 2, SB call 2, BB check / SB check, BB check, CO check / SB bet 18, BB raise 198, CO call 198 /",
        stacks={"SB": 20},
        cards={"SB": "9c 9d", "CO": "3c 3d", "BB": "4c 4d"},
        wins=[("SB", 54), ("BB", 360)][::order],
        rake=6,
    )
    # Of 42 cards, the last four wins both pots, and two threes make only a lower set.
    assert figures(found).all_in_ev == pytest.approx(36000 + 5400 / 42 - 20000)
