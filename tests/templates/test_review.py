"""The Review sheet of ranges.xlsx, calculated by LibreOffice."""

import pytest

import xlpoker
from tests.support.spots import answers
from tests.templates.reviewed_hands import STREETS, Hand, blank_hand, column, log_inputs
from xlpoker.templates import workbook_path
from xlpoker.templates.kit.named_ranges import EXAMPLES
from xlpoker.templates.ranges.common import STALE

pytestmark = pytest.mark.libreoffice

PRICE = ["pot", "pot_after_rake", "calls_to_come", "to_call", "equity_needed"]
FIGURES = [*PRICE, "combinations", "equity", "call_ev", "raise_ev", "call_label", "raise_label", "raise_note"]
NAMES = [f"{street}_{name}" for street in STREETS for name in [*FIGURES, "running", "pots", "verdict"]]


def random_hands(seeds):
    return [hand for hand in map(Hand, seeds) if hand.fits]


def seated(*players):
    """From (position, stack, range)."""
    positions, stacks, ranges = zip(*players, strict=True)
    names = ["review_hand", "villain_range", "opponent_2_range", "opponent_3_range"]
    inputs = blank_hand() | dict(zip(names, ranges, strict=False)) | {"rake_rate": ""}
    return inputs | {"positions": column(positions, 6), "stacks": column(stacks, 6)}


def flop(*actions):
    return log_inputs("flop", actions)


RANDOM_HANDS = random_hands(range(14))
MORE_RANDOM_HANDS = random_hands(range(100, 125))
SPOTS = {
    "example": {},
    # The short stack has the best hand and the hero the second best.
    "side pot": seated(("BTN", 100, "KhKd"), ("CO", 100, "QhQd"), ("SB", 10, "AhAd"), ("BB", 100, "random"))
    | log_inputs("preflop", [("CO", "raise", 30), ("BTN", "call"), ("SB", "all-in"), ("BB", "call", 28)])
    | {"flop_cards": "2c7d9s", "turn_cards": "3c", "river_cards": "4s"}
    | log_inputs("river", [("BB", "check"), ("CO", "all-in", 70), ("BTN", "call"), ("BB", "fold")]),
    "heads-up": seated(("BTN", 100, "AhJh"), ("BB", 100, "random")) | {"dealt_in": 2},
    "straddled": seated(("BTN", 100, "AhJh"), ("UTG", 100, "random"))
    | log_inputs("preflop", [("UTG", "straddle", 4), ("hj", "Fold"), ("BTN", "call")]),
    "all-in": seated(("BTN", 50, "AhJh"), ("BB", 80, "KsKd"))
    | log_inputs("preflop", [("BTN", "raise", 5), ("BB", "all-in"), ("BTN", "call")])
    | {"flop_cards": "Ac7d2s"},
    "resized": {"flop_size": 30, "flop_realised": 0.5, "turn_size": 10, "river_continues": ""},
    "checked": log_inputs("turn", [("BTN", "check"), ("CO", "check")]) | {"turn_keeps": "set", "river_holds": ""},
    "narrowed": seated(("BTN", 100, "KhKd"), ("CO", 100, "QhQd"), ("HJ", 100, "AA,99,88"))
    | log_inputs("preflop", [("HJ", "call"), ("CO", "call"), ("BTN", "call")])
    | {"flop_cards": "2c7d9s", "flop_holds_2": "!set", "turn_cards": "3c", "river_cards": "4s"},
}
MISTAKES = [
    ({"big_blind": ""}, "“Big blind” must be"),
    ({"positions": column(["BTN", "BTN"], 6)}, "Two players are BTN."),
    ({"positions": column(["BTN", "*"], 6)}, "Give Villain a position"),
    ({"stacks": column([200, "deep"], 6)}, "Give Villain a stack"),
    ({"stacks": column([200, 240, 50], 6)}, "Give Opponent 2 a position"),
    ({"ante": 200}, "Give yourself a stack that is more than the antes."),
    ({"dealt_in": 3}, "“Dealt in” is fewer"),
    (log_inputs("preflop", [("CO", "raise", 6)]), "Before the flop: BTN has neither called nor folded."),
    (log_inputs("preflop", [("CO", "raise", 6), ("BB", "call"), ("BTN", "call")]), "row 2: BB is not listed"),
    (flop(("CO", "bet", 8), ("BTN", "check")), "Flop, row 2: BTN can't check with 8.00 to call."),
    (flop(("CO", "call")), "CO has nothing to call."),
    (flop(("CO", "bet")), "give the amount as a number"),
    (flop(("CO", "bet", 8), ("BTN", "raise", 8)), "must be more than 8.00"),
    (flop(("CO", "bet", 300)), "CO can make it only 234.00"),
    (flop(("CO", "bet", 8), ("BTN", "call", 9)), "BTN puts in 8.00 here"),
    (flop(("CO", "check", 8)), "a fold or a check has no amount"),
    (flop(("CO", "check"), ("CO", "bet", 8)), "CO acts twice running"),
    (flop(("CO", "fold"), ("BTN", "bet", 8)), "the hand is over"),
    (flop(("CO", "bet", 8), ("BTN", "all-in"), ("CO", "call"), ("BTN", "check")), "BTN is already all-in"),
    (flop(("", "bet", 8)), "say who acts"),
    (flop(("CO", "donk", 8)), "the action must be"),
    ({"review_hand": "AJs"}, "Your hand must be two cards"),
    ({"flop_cards": "Ks9h"}, "The flop must be three cards"),
    ({"flop_cards": "Ks9h4x"}, "The flop must be three cards"),
    ({"flop_cards": "K♠ 9♥ A♥"}, "The flop repeats a card"),
    ({"villain_range": "CO opens"}, 'Villain\'s range has "CO" at character 1'),
    ({"villain_range": ""}, "CO has no hand left."),
    ({"flop_holds": "top pear"}, 'Flop: what Villain holds has "top pear" at character 1'),
    ({"flop_holds": "quads"}, "CO has no hand left."),
]


def calculate(edition, spots):
    sheets = answers(workbook_path("ranges", edition), list(spots.values()), NAMES, extension=edition == "addin")
    return dict(zip(spots, sheets, strict=True))


@pytest.fixture(scope="module")
def sheets():
    mistakes = {f"mistake {i}": spot for i, (spot, _) in enumerate(MISTAKES)}
    return calculate("addin", SPOTS | mistakes | {hand: hand.inputs() for hand in RANDOM_HANDS})


@pytest.fixture(scope="module")
def portable():
    spots = {"example": {}, "dearer": log_inputs("river", [("CO", "bet", 100)])}
    return calculate("portable", spots | {hand: hand.inputs() for hand in MORE_RANDOM_HANDS})


def test_pots_prices_and_evs_match_brute_force(sheets):
    assert sum(hand.has_side_pot(street) for hand in RANDOM_HANDS for street in list(hand.moments)[1:]) >= 5
    for hand in RANDOM_HANDS:
        sheet = sheets[hand]
        for street, pots in hand.pots.items():
            assert [row[-3] for row in sheet[f"{street}_running"][: len(pots)]] == pytest.approx(pots), hand.logs
        for street in hand.moments:
            wanted = hand.expected(street)
            found = {name: sheet[f"{street}_{name}"] for name in wanted}
            assert found == pytest.approx(wanted, abs=1e-6), (street, sheet[f"{street}_verdict"], hand.inputs())


def test_the_portable_edition_works_out_any_pot_but_shows_no_stale_figure(portable):
    for hand in MORE_RANDOM_HANDS:
        sheet = portable[hand]
        for street in hand.moments:
            found = {name: sheet[f"{street}_{name}"] for name in PRICE}
            assert found == pytest.approx(hand.price(street)), (street, hand.inputs())
            assert {sheet[f"{street}_{name}"] for name in ("combinations", "equity", "call_ev", "raise_ev")} == {""}
            assert sheet[f"{street}_verdict"] == STALE


def test_the_portable_example_follows_other_amounts(portable):
    equity = portable["example"]["river_equity"]
    assert portable["dearer"]["river_call_ev"] == pytest.approx(equity * (71 + 200 - 4) - 100)


def test_the_example_carries_the_range_from_street_to_street(sheets):
    sheet = sheets["example"]
    hands, board = EXAMPLES["CO open"], ""
    assert sheet["preflop_combinations"] == xlpoker.range_combos(hands, "AhJh")
    equity, folds = xlpoker.hand_equity("AhJh", hands), 1 - 96 / 305
    called = xlpoker.hand_equity("AhJh", "77+, ATs+, A5s, KTs+, QJs, JTs, T9s, AQo+")
    assert sheet["preflop_call_ev"] == pytest.approx(equity * 15 * 0.95 - 6)
    # A raise that wins the pot before the flop pays no rake.
    assert sheet["preflop_raise_ev"] == pytest.approx(folds * 9 + (1 - folds) * (called * 45 * 0.95 - 21))
    for street, cards, keep in [
        ("flop", "Ks9h4h", "second pair+, flush draw, gutshot, all:0.4"),
        ("turn", "Jd", "top pair+, flush draw, straight draw:0.5"),
        ("river", "3c", "two pair+, top pair:0.5, no made hand:0.5"),
    ]:
        board += cards
        hands = xlpoker.range_filter(hands, board, keep, "AhJh")
        assert sheet[f"{street}_combinations"] == pytest.approx(xlpoker.range_combos(hands))
        assert sheet[f"{street}_equity"] == pytest.approx(xlpoker.hand_equity("AhJh", hands, board))
    assert sheet["river_verdict"].startswith("Best: Fold. Calling loses")
    assert "still behind" in sheet["flop_verdict"]


def test_money_left_by_a_fold_goes_to_the_side_pot_that_it_was_bet_into(sheets):
    sheet = sheets["side pot"]
    assert sheet["river_pots"].endswith("Main pot 40.00 (you, CO, SB). Side pot 200.00 (you, CO).")
    assert (sheet["river_pot"], sheet["river_to_call"], sheet["river_raise_label"]) == (170, 70, "")
    assert sheet["river_call_ev"] == pytest.approx(200 - 70)


def test_blinds_straddles_and_all_ins(sheets):
    heads_up, straddled, all_in = (sheets[name] for name in ("heads-up", "straddled", "all-in"))
    assert (heads_up["preflop_pot"], heads_up["preflop_to_call"]) == (3, 1)
    assert heads_up["flop_verdict"] == "If the hand went on, enter the flop and its actions."
    assert (straddled["preflop_pot"], straddled["preflop_to_call"]) == (7, 4)
    assert (all_in["preflop_pot"], all_in["preflop_to_call"], all_in["flop_pot"]) == (56, 45, 101)
    assert all_in["flop_call_ev"] == pytest.approx(101 * xlpoker.hand_equity("AhJh", "KsKd", "Ac7d2s"))
    assert all_in["flop_verdict"].startswith("No more can be bet")


def test_the_optional_inputs(sheets):
    example, resized, checked = (sheets[name] for name in ("example", "resized", "checked"))
    assert sheets["narrowed"]["river_call_ev"] == pytest.approx(9 / 2)  # Only the aces win, and the sets are gone.
    assert resized["flop_raise_label"] == "Raise to 30.00"
    assert resized["flop_call_ev"] + 8 == pytest.approx((example["flop_call_ev"] + 8) / 2)
    assert (resized["turn_raise_ev"], resized["turn_raise_note"]) == ("", "The size must be more than 20.00.")
    assert (resized["river_raise_ev"], resized["river_raise_note"]) == ("", "Say above what Villain continues with.")
    assert (checked["turn_call_label"], checked["turn_raise_label"]) == ("Check", "Bet 31.00")
    assert checked["river_combinations"] == 3 + 3 + 3 + 1  # KK, 99, 44 and JJ, of which the hero holds a jack


@pytest.mark.parametrize("number", range(len(MISTAKES)), ids=[sentence for _, sentence in MISTAKES])
def test_a_mistake_gives_a_sentence_and_no_figures_from_there_on(sheets, number):
    sheet = sheets[f"mistake {number}"]
    assert MISTAKES[number][1] in sheet["flop_verdict"]
    assert sheet["river_verdict"] == sheet["flop_verdict"]
    assert {sheet[f"{street}_{name}"] for street in ("flop", "river") for name in ("equity", "call_ev")} == {""}
    assert None not in sheet.values()
