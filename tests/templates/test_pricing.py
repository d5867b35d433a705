"""pricing.xlsx with changed inputs, against figures worked out here."""

from fractions import Fraction
from math import comb

import pytest

from tests.support.shipped import shipped
from xlpoker.templates import EDITIONS

pytestmark = pytest.mark.libreoffice

FLUSH_DRAW = 378 / 1081
BOTH = {"price_buys": "Both cards"}


@pytest.fixture(params=EDITIONS)
def changed(request, opened):
    def typed(**changes):
        workbook = opened("pricing", request.param).type(changes)
        assert workbook.errors() == []
        return workbook

    return typed


HANDS = [
    (
        {},
        {"equity": 9 / 47, "call_ev": -50 / 47, "implied_needed": 50 / 9, "equity_needed": 0.2, "pot_odds": 4},
        "Fold: calling loses 1.06 on average, unless you expect to win 5.56 more",
    ),
    (
        BOTH,
        {"equity": FLUSH_DRAW, "pot_ratio": 5},
        "Call only if they are all-in: that wins 18.71 on average. If they can bet the turn, it loses 1.06.",
    ),
    (BOTH | {"own_stack": ""}, {"cards_seen": 2}, "Call only if they are all-in"),
    (BOTH | {"outs": 15}, {}, "If they can bet the turn, it wins 14.89."),
    (BOTH | {"own_stack": 25}, {"all_in": "yes"}, "Call: it wins 18.71 on average."),
    ({"own_equity": 0.35}, {"call_ev": 18.75}, "holds only if they are all-in"),
    (BOTH | {"street": "Turn"}, {"equity": 9 / 46, "cards_seen": 1}, "Fold"),
    ({"street": "River", "own_equity": 0.1}, {"implied_needed": "no bets left"}, "loses 12.50 on average."),
    ({"own_stack": 27}, {"to_call": 25}, "too short"),
    (
        {"bet": 500, "own_stack": 50},
        {"to_call": 50, "pot_now": 125, "cards_seen": 2, "call_ev": FLUSH_DRAW * 175 - 50},
        "Call: it wins",
    ),
    ({"outs": 4, "own_stack": 25}, {"implied_needed": "no bets left"}, "Fold"),
    ({"dirty_outs": 2, "street": "Turn"}, {"equity": 8 / 46}, "Fold"),
    (BOTH | {"rake_rate": 0.05}, {"rake": 6.25, "equity_needed": 25 / 118.75}, "Call"),
    (BOTH | {"rake_rate": 0.05, "rake_cap": 3}, {"rake": 3, "call_ev": FLUSH_DRAW * 122 - 25}, "Call"),
    ({"outs": "", "own_equity": 0.2, "own_stack": ""}, {"equity": 0.2}, "Break even"),
    ({"outs": 0}, {"call_ev": -25, "implied_needed": "out of reach"}, "loses 25.00 on average."),
    ({"bet": 0}, {"equity_needed": 0, "implied_needed": 0}, "Check"),
]
IMPOSSIBLE_HANDS = [
    ({"outs": ""}, "Enter your outs"),
    ({"outs": 60}, "“Outs” must be a number from 0 to 46"),
    ({"own_equity": 35}, "a percentage from 0% to 100%"),
    ({"dirty_outs": 10}, "more dirty outs than outs"),
    ({"street": "River"}, "Enter an equity, or choose Flop or Turn"),
    ({"street": "Fifth"}, "Flop, Turn or River"),
    ({"pot_before": "lots"}, "“Pot before the bet” must be"),
    ({"pot_before": 1, "rake_rate": 0.9}, "“Rake” must be"),
]


@pytest.mark.parametrize("edition", EDITIONS)
def test_call_or_fold(opened, edition):
    spots = [changes for changes, *_ in (*HANDS, *IMPOSSIBLE_HANDS)]
    names = sorted({"verdict", "problem", *(name for _, figures, _ in HANDS for name in figures)})
    got = opened("pricing", edition).answers(spots, names, no_errors=True)
    for (changes, figures, verdict), answer in zip(HANDS, got, strict=False):
        assert {name: answer[name] for name in figures} == pytest.approx(figures), changes
        assert verdict in answer["verdict"], changes
    for (changes, sentence), answer in zip(IMPOSSIBLE_HANDS, got[len(HANDS) :], strict=True):
        assert sentence in answer.pop("problem"), changes
        assert set(answer.values()) == {""}, changes


def test_the_price_grid_has_no_call_larger_than_the_pot(changed):
    (_, *calls, _), *rows = changed(price_grid_equity=0.6)["Price grid!A8:L20"]
    for pot, *needed, largest in rows:
        assert needed == ["–" if call > pot else pytest.approx(call / (pot + call)) for call in calls]
        assert largest == "any size"


def test_the_hand_out_has_the_exact_figures():
    def chance(outs, cards, unseen=47):
        return 1 - Fraction(comb(unseen - outs, cards), comb(unseen, cards))

    workbook = shipped("pricing")
    for size, *figures in zip(*workbook["Hand-out!C9:J15"], strict=True):
        bet = Fraction(size).limit_denominator(10)
        needed = bet / (1 + 2 * bet)
        outs = [min(n for n in range(30) if chance(n, *street) >= needed) for street in ((1,), (1, 46), (2,))]
        assert figures == pytest.approx([(1 + bet) / bet, needed, *outs, 1 / (1 + bet)])
    (bets,) = workbook["Hand-out!C9:J9"]
    draws = [row for row in workbook["Hand-out!B17:J40"] if isinstance(row[0], float)]
    assert len(draws) == 12
    for i, (outs, *shown) in enumerate(draws):
        hits = chance(int(outs), 1 + i // 6)
        short = [(1 - hits) / hits - (1 + bet) / bet for bet in bets]
        assert shown == ["Call" if each <= 0 else pytest.approx(each) if i < 6 else "Fold" for each in short]


def test_the_hand_out_is_one_page_and_large_amounts_fit(opened):
    chips = dict.fromkeys(("pot_before", "bet", "outs_grid_pot", "equity_grid_pot", "implied_grid_pot"), 4500000)
    chips |= {"own_stack": 25_000_000, "tree_pot": 4_500_000, "bluff_grid_pot": 4_500_000}
    pages = opened("pricing").type(chips).printed()
    assert "###" not in "".join(pages)
    (page,) = [page for page in pages if "How to price a draw" in page]
    assert "Rake is left out" in page


def test_grids_follow_their_axes_and_settings(changed):
    workbook = changed(
        price_grid_pots=[90],
        price_grid_calls=[30],
        price_grid_equity=0.4,
        outs_grid_outs=[8],
        outs_grid_sizes=[0.5],
        outs_grid_buys="Both cards",
        outs_grid_pot=10,
        equity_grid_equities=[0.3],
        equity_grid_sizes=[2],
        implied_grid_outs=[4],
        implied_grid_sizes=[1],
        implied_grid_street="Turn",
        bluff_grid_sizes=[1],
        bluff_grid_folds=[0.5],
        bluff_grid_equity=0.2,
    )
    both = 340 / 1081
    expected = {
        "Price grid": (0.25, 60),
        "Outs grid": (both * 20 - 5, both / (1 - 2 * both)),
        "Equity grid": (0.3 * 375 - 150, 0.75),
        "Implied grid": (75 * 42 / 4 - 150, 4 * 2 / 38),
        "Semi-bluff grid": (0.5 * 75 + 0.5 * (0.2 * 225 - 75), 2 / 7),
    }
    for title, figures in expected.items():
        (first, second, *_, last), (below, *_) = workbook[f"{title}!B9:L10"]
        assert (first, last) == pytest.approx(figures), title
        assert (second, below) == ("", "")


@pytest.mark.parametrize(
    ("changes", "value", "choice"),
    [
        ({}, 0.4 * 100 + 0.45 * (0.19 * 185 - 0.81 * 80) + 0.15 * (0.3 * 325 - 0.7 * 250), "Raise"),
        ({"tree_reraise_equity": 0.1}, 0.4 * 100 + 0.45 * (0.19 * 185 - 0.81 * 80) - 0.15 * 80, "Raise"),
        # Only 10 more can be won after a raise to 80.
        ({"tree_reraise": 90, "tree_reraises": 0}, 0.4 * 100 + 0.6 * (0.19 * 165 - 0.81 * 80), "Raise"),
        ({"tree_folds": 0}, 0.19 * 130 - 0.81 * 25, "Call"),
        ({"tree_folds": 0, "tree_later": 0}, 0, "Fold"),
    ],
)
def test_tree(changed, changes, value, choice):
    workbook = changed(**changes)
    assert workbook["tree_value"] == pytest.approx(value)
    assert workbook["tree_verdict"].startswith(f"{choice} is best")


def test_outcomes(changed):
    workbook = changed(outcome_values=[30, None, -10], outcome_chances=[0.5, None, 0.5], outcome_plays=4)
    results = [workbook[name] for name in ("outcome_ev", "outcome_stdev", "total_ev", "total_stdev")]
    assert results == pytest.approx([10, 20, 40, 40])
    assert "add up to 90.0%" in changed(outcome_chances=[0.5, 0.4])["outcome_problem"]
    assert "both a result and a chance" in changed(outcome_chances=[1])["outcome_problem"]
