"""HAND_REVIEW's pots, prices and EVs."""

import pytest

import xlpoker
from tests.review.dealt_hands import Hand
from tests.review.support import review, street
from xlpoker.review.rows import Row

HANDS = [Hand(seed) for seed in range(100)]
DEEP = dict.fromkeys(["CO", "BTN", "BB"], 100)
LIMPED = street(("CO", "call", None, "QhQd"), ("BTN", "call", None, "KhKd"), ("BB", "check", None, "AhAd"))
TO_THE_RIVER = [LIMPED, street(cards="2c7d9s"), street(cards="3c")]


def moments(hands, streets):
    return [
        (hand, name)
        for hand in hands
        for name in streets
        if name in hand.moments and hand.villain not in hand.moments[name].folded
    ]


@pytest.mark.slow
@pytest.mark.parametrize("others", ["as logged", "call", "fold"])
def test_prices_and_evs_match_brute_force(others):
    side_pots = later_folds = bets = 0
    for hand, name in moments(HANDS, ["turn", "river"]) + moments(HANDS[:3], ["flop"]):
        found, moment = hand.reviewed(name, others), hand.moments[name]
        prices = [amount or 0 for action in found.actions for amount in action[2:4]]
        assert prices == pytest.approx([amount for price in hand.prices[name] for amount in price]), hand.logs
        _, call, played, shove = found.rows[Row.EV][:4]
        assert call == pytest.approx(hand.ev(name, others, moment.highest)), hand.logs
        if moment.raised_to:
            assert played == pytest.approx(hand.ev(name, others, moment.raised_to)), hand.logs
        if shove != "":
            assert shove == pytest.approx(hand.ev(name, others, hand.chips[hand.hero])), hand.logs
        side_pots += bool(found.pots)
        later_folds += bool(moment.folded_later - moment.folded - {hand.hero, hand.villain})
        bets += shove != ""
    assert min(side_pots, later_folds, bets) >= 5


@pytest.mark.parametrize(
    ("answer", "others", "call", "raised", "words"),
    [
        ("fold", None, 16, 36, "BB folds, as logged."),
        ("call", None, -10, -30, "BB calls, as logged."),
        ("fold", "call", -10, -30, "BB calls."),
        ("call", "fold", 16, 36, "BB folds."),
    ],
)
def test_a_player_behind_does_the_same_whether_you_call_or_raise(answer, others, call, raised, words):
    """Your kings beat the bettor's queens, and lose to the aces behind you."""
    actions = [("CO", "bet", 10, "all"), ("BTN", "raise", 30), ("BB", answer, None, "all"), ("CO", "call", None, "all")]
    river = street(*actions, cards="4s", others=others, sizes=[("played", "all")])
    found = review("BTN KhKd", DEEP, *TO_THE_RIVER, river)
    assert found.ev == pytest.approx({"Fold": 0, "Call 10": call, "Raise to 30": raised})
    assert f"In every choice, if there is a bet to match, {words}" in found.assumption


def test_a_player_who_has_already_called_stays_in_when_you_call():
    """Without the button's kings you would split the pot."""
    actions = [("BB", "check"), ("CO", "bet", 10, "all"), ("BTN", "call", None, "all"), ("BB", "raise", 40)]
    river = street(*actions, ("CO", "fold"), ("BTN", "fold"), cards="4s", sizes=[("played", "none")])
    found = review("BB QsQc", DEEP, *TO_THE_RIVER, river)
    assert found.ev == pytest.approx({"Fold": 0, "Call 10": -10, "Raise to 40": 26})
    assert found.verdict == "Best: Raise to 40, worth +26.00. That is what you did."


def test_money_left_by_a_fold_goes_to_the_side_pot_that_it_was_bet_into():
    """The short stack has the best hand, and you the second best."""
    preflop = street(("CO", "raise", 30, "QhQd"), ("BTN", "call"), ("SB", "all-in", None, "AhAd"), ("BB", "call", 28))
    river = street(("BB", "check"), ("CO", "all-in", 70), ("BTN", "call"), ("BB", "fold"), cards="4s")
    found = review("BTN KhKd", DEEP | {"SB": 10}, preflop, *TO_THE_RIVER[1:], river)
    assert found.pots.endswith("40 (you, CO, SB); 200 (you, CO).")
    assert found.ev == pytest.approx({"Fold": 0, "Call 70": 200 - 70})


def test_before_the_flop_a_pot_that_nobody_calls_pays_no_rake():
    opened, continuing = "22+, ATs+, KQs, AJo+", "99+, AQs+, AKo"
    preflop = street(("CO", "raise", 6, opened), sizes=[("raise to 21", continuing)])
    found = review("BTN AsKc", DEEP | {"SB": 100}, preflop, stakes=(1, 2, None, 0.05))
    folds = 1 - xlpoker.range_combos(continuing, "AsKc") / xlpoker.range_combos(opened, "AsKc")
    call, called = (xlpoker.hand_equity("AsKc", hands) for hands in (opened, continuing))
    raised = folds * 9 + (1 - folds) * (called * 45 * 0.95 - 21)
    assert found.ev == pytest.approx({"Fold": 0, "Call 6": call * 15 * 0.95 - 6, "Raise to 21": raised})
    assert (found.needed["Call 6"], found.folds["Raise to 21"]) == pytest.approx((6 / (15 * 0.95), folds))
    assert "SB and BB fold" in found.assumption


@pytest.mark.parametrize(
    ("hero", "stacks", "stakes", "actions", "pot", "to_call"),
    [
        ("BTN", {"BTN": 100, "BB": 100}, (1, 2), [], 3, 1),
        ("CO", DEEP | {"UTG": (100, None, 4), "SB": 100}, (1, 2), [], 7, 4),
        ("CO", DEEP | {"SB": 100, "BB": 1.5}, (1, 2), [], 2.5, 2),
        ("SB", {"SB": 100, "BB": 1.5}, (1, 2), [], 2.5, 0.5),
        ("CO", DEEP | {"SB": 100, "BB": (100, 2)}, (1, 2), [], 5, 2),
        ("CO", DEEP | {"SB": 0.1}, (1, 2, 0.25, None, None, 10), [], 12.85, 2),
        ("BTN", DEEP | {"BTN": 50}, (1, 2), [("CO", "all-in")], 52, 50),
    ],
    ids=["heads-up", "straddle", "short big blind", "nobody deeper", "big blind's ante", "antes", "covered"],
)
def test_what_is_posted(hero, stacks, stakes, actions, pot, to_call):
    found = review(f"{hero} AhJh", stacks, street(*actions, (hero, "fold")), stakes=stakes)
    assert found.actions[-1][2:5] == pytest.approx([pot, to_call, to_call / (pot + to_call)])


def test_a_size_may_be_written_as_pot_or_all_in():
    flop = street(cards="2c7d9s", sizes=[("Pot",), ("all in",)])
    assert list(review("BTN KhKd", DEEP, LIMPED, flop).ev) == ["Check", "Bet 6", "All-in 98"]


def test_sizes_are_shares_of_the_pot_or_totals_within_the_rules():
    def labels(*actions, stacks=DEEP):
        flop = street(*actions, cards="2c7d9s", sizes=[("10%",), ("100%",), ("to 25,5",), ("All-in",)])
        return list(review("BTN KhKd", stacks, LIMPED, flop).ev)

    assert labels() == ["Check", "Bet 2", "Bet 6", "Bet 25.50", "All-in 98"]
    assert labels(("CO", "bet", 10))[2:] == ["Raise to 20", "Raise to 36", "Raise to 25.50", "All-in 98"]
    assert labels(("CO", "bet", 10), stacks=DEEP | {"CO": 22, "BB": 22}) == ["Fold", "Call 10", "All-in 20"]
    short_raise = [("BTN", "bet", 10), ("BB", "all-in"), ("CO", "call")]
    assert labels(*short_raise, stacks=DEEP | {"BB": 17}) == ["Fold", "Call 5"]


def test_an_earlier_action_can_be_reviewed_and_equity_discounted():
    actions = [("BB", "check"), ("CO", "check"), ("BTN", "bet", 4), ("BB", "raise", 12), ("CO", "fold")]
    last, first, halved = (
        review("BTN KhKd", DEEP, LIMPED, street(*actions, cards="2c7d9s", **settings))
        for settings in ({}, {"action": 3}, {"realised": 0.5})
    )
    equity = xlpoker.hand_equity("KhKd", "AhAd", "2c7d9s")
    assert last.ev["Call 8"] == pytest.approx(equity * 30 - 8)
    assert halved.ev["Call 8"] == pytest.approx(equity * 15 - 8)
    assert [action[0] for action in first.actions] == ["", "", "reviewed", "", ""]
    assert first.verdict.endswith("Your own size is not among those valued.")


def test_raising_the_last_opponents_all_in_is_a_call():
    found = review("BB AhAd", {"SB": 20, "BB": 80}, street(("SB", "all-in"), ("BB", "all-in"), sizes=[("played",)]))
    assert found.by_choice(Row.MARK) == {"Fold": "", "Call 18": "best, played"}


def test_a_verdict_is_only_a_guide_while_somebody_can_still_bet():
    first, last = (street(*before, cards="4s") for before in ([("BB", "check")], [("BB", "check"), ("CO", "check")]))
    early, final = review("CO QhQd", DEEP, *TO_THE_RIVER, first), review("BTN KhKd", DEEP, *TO_THE_RIVER, last)
    assert early.verdict.startswith("Best if nobody bets again: ")
    assert "only a guide" in early.caution
    assert final.verdict.startswith("Best: ")
    assert final.caution == ""


def test_a_bomb_pot_begins_on_the_flop():
    stacks, flop = DEEP | {"BB": (100, None, 0)}, street(("BB", "bet", 9, "AhAd"), ("CO", "fold"), cards="2c7d9s")
    assert review("BTN KhKd", stacks, street(), stakes=(1, 2, 6)).verdict.startswith("Nobody posts a blind")
    assert review("BTN KhKd", stacks, street(), flop, stakes=(1, 2, 6)).needed["Call 9"] == pytest.approx(9 / 36)


def test_streets_with_no_choice():
    all_in = street(("BTN", "raise", 5), ("BB", "all-in", None, "KsKd"), ("BTN", "call"))
    flop = review("BTN AhJh", {"BTN": 50, "BB": 80}, all_in, street(cards="Ac7d2s", sizes=[("50%",)]))
    assert flop.ev == pytest.approx({"Showdown": 100 * xlpoker.hand_equity("AhJh", "KsKd", "Ac7d2s")})
    assert flop.verdict.startswith("No more can be bet")
    assert review("BTN KhKd", DEEP, LIMPED, street()).verdict == "If the hand went on, enter the flop."
    assert review("CO AhJh", DEEP, street(("CO", "fold")), street()).verdict == "You have folded."
    assert review("BB AhJh", DEEP, street()).verdict.startswith("Everyone else has folded")


def test_a_range_of_winners_is_not_assumed_to_fold_to_a_bluff():
    earlier = [
        street(("CO", "raise", 6, "random"), ("BB", "call", None, "random")),
        street(("BB", "check"), ("CO", "check"), cards="Kd9h2c"),
        street(("BB", "check"), ("CO", "check"), cards="Js"),
    ]
    river = street(("BB", "bet", 10, "set"), ("CO", "fold"), cards="4s", sizes=[("100%",)])
    found = review("CO 6c5c", {"CO": 100, "BB": 100}, *earlier, river)
    assert found.rows[Row.ASSUMED][2] == "Assumed: best 100%"
    assert found.ev["Raise to 42"] == pytest.approx(-42)
