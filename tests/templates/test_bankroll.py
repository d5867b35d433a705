"""bankroll.xlsx, recalculated in LibreOffice with other inputs."""

import math
import random
from itertools import accumulate, pairwise
from statistics import NormalDist

import numpy as np
import pytest

import xlpoker
from tests.support.office import running_office
from tests.support.shipped import shipped
from xlpoker.templates import workbook_path

pytestmark = pytest.mark.libreoffice

CASH_GAME = {
    "winrate": 2.5,
    "deviation": 100,
    "big_blind": 0.5,
    "buy_in": 200,
    "hands": 100_000,
    "monthly_hands": 20_000,
    "bankroll": 4000,
    "withdrawals": 50,  # 0.5 bb/100
    "accepted_risk": 0.05,
    "measured_hands": 2_000_000,
    "observed_winrate": 10,
    "seed": 3,
    "long_run_hands": 2_000_000,
}


@pytest.fixture
def changed(opened):
    def typed(changes, edition="portable"):
        workbook = opened("bankroll", edition).type(changes)
        assert workbook.errors(hidden_too=True) == []
        return workbook

    return typed


def close(rows, tolerance):
    return pytest.approx(np.array(rows, dtype=float), abs=tolerance, rel=1e-9)


@pytest.fixture(params=["portable", "addin"])
def cash_game(request, changed):
    return changed(CASH_GAME, request.param)


def test_expectation_and_bands(cash_game):
    result = NormalDist(2500, 100 * math.sqrt(1000))
    blinds = [2500, result.stdev, *map(result.inv_cdf, (0.15, 0.85, 0.025, 0.975)), -500, 2000]
    assert cash_game["Variance!B27:D34"] == close([[bb, bb / 1000, bb / 2] for bb in blinds], 1e-6)
    assert cash_game["loss_chance"] == pytest.approx(0.2146, abs=5e-5)
    assert cash_game["below_observed"] == pytest.approx(result.cdf(10_000))
    assert cash_game["above_observed"] == pytest.approx(1 - result.cdf(10_000))
    assert cash_game["losing_month"] == pytest.approx(NormalDist(500, 100 * math.sqrt(200)).cdf(0))
    assert cash_game["measured_margin"] == pytest.approx(196 / math.sqrt(20_000), rel=1e-4)
    assert cash_game["hands_for_proof"] == pytest.approx(100 * (196 / 2.5) ** 2, rel=1e-4)


@pytest.mark.parametrize(("suffix", "rate"), [("_left_in", 2.5), ("", 2)])
def test_risk_and_bankroll_needed(cash_game, suffix, rate):
    def shown(name):
        return cash_game[name + suffix]

    assert shown("ruin") == pytest.approx(math.exp(-2 * rate * 8000 / 100**2))
    assert shown("ruin_ahead") == pytest.approx(xlpoker.bankroll_ruin(rate, 100, 8000, 1000))
    assert shown("ruin_in_doubt") == pytest.approx(xlpoker.bankroll_ruin_unsure(rate, 100, 8000, 20_000))
    assert xlpoker.bankroll_ruin(rate, 100, shown("needed") / 0.5) == pytest.approx(0.05)
    assert xlpoker.bankroll_ruin_unsure(rate, 100, shown("needed_in_doubt") / 0.5, 20_000) == pytest.approx(0.05)
    assert shown("needed_buy_ins") == pytest.approx(shown("needed") / 100)
    assert shown("needed_in_doubt_buy_ins") == pytest.approx(shown("needed_in_doubt") / 100)


def test_withdrawing_the_most_gives_the_accepted_risk(cash_game):
    left = 2.5 - cash_game["most_to_withdraw"] / 0.5 / 200
    assert xlpoker.bankroll_ruin_unsure(left, 100, 8000, 20_000) == pytest.approx(0.05)


def test_the_plotted_paths_are_bankroll_simulates(cash_game):
    table = xlpoker.bankroll_simulate(2.5, 100, 1000, 20, 3)[1:]
    expected = [[100 * row[0], *row[1:6], 0.5 * row[0] - 8000, *row[6:]] for row in table]
    assert cash_game["Paths!A2:AC102"] == close(expected, 1e-4)


def test_the_long_run_has_the_win_rate_and_deviation(cash_game):
    hands, results, below_peak = zip(*cash_game["Long run!A2:C1002"], strict=True)
    paths = np.array(xlpoker.bankroll_simulate(2.5, 100, 2000, 10, 3)[1:])[:, 8:]
    steps = [after - before for before, after in pairwise(results)]
    assert hands[-1] == 2_000_000
    assert steps == close(np.diff(paths, axis=0).T.ravel(), 1e-4)
    assert list(below_peak) == close(np.array(results) - list(accumulate(results, max)), 1e-6)
    assert cash_game["long_run_deepest"] == pytest.approx(xlpoker.session_drawdown(steps) / 200)


def test_the_downswing_table(cash_game):
    periods = [[hands / 100 for hands in cash_game["Downswings!D7:G7"][0]]]
    depths = [[200 * depth] for (depth,) in cash_game["downswing_depths"]]
    assert cash_game["Downswings!D8:G17"] == close(xlpoker.bankroll_downswing(2.5, 100, periods, depths), 1e-5)


def test_the_plain_downswing_formulas_hold_for_any_win_rate(opened):
    spots = []
    for winrate in [-500, -12, -2, 0, 1e-4, 4, 40, 500]:
        rng = random.Random(winrate)
        depths = [25, 25.00003, 24.999, *(10 ** rng.uniform(-0.5, 2.7) for _ in range(7))]  # at 4 bb/100, a pull of 1
        hands = [round(10 ** rng.uniform(low, low + 1)) for low in (4, 5, 7)]
        axes = {"downswing_depths": [[depth] for depth in depths], "downswing_hands": [hands]}
        spots.append({"winrate": winrate, "deviation": 100} | axes)
    got = opened("bankroll").answers(spots, ["Downswings!D8:G17"], no_errors=True)
    for spot, answer in zip(spots, got, strict=True):
        periods = [[hands / 100 for hands in (100_000, *spot["downswing_hands"][0])]]
        depths = [[100 * depth] for (depth,) in spot["downswing_depths"]]
        expected = xlpoker.bankroll_downswing(spot["winrate"], 100, periods, depths)
        assert answer["Downswings!D8:G17"] == close(expected, 1e-5)


def test_shares_of_time_in_downswings_match_one_long_simulation():
    workbook = shipped("bankroll")
    step_hands, rng = 200, np.random.default_rng(8)
    variance = 90**2 * step_hands / 100
    steps = rng.normal(5 * step_hands / 100, math.sqrt(variance), 3_000_000)
    totals = np.cumsum(steps)
    highs = totals - steps / 2 + np.sqrt(steps**2 + 2 * variance * rng.exponential(size=len(steps))) / 2
    peaks = np.maximum.accumulate(highs)
    lengths = np.diff(np.flatnonzero(highs == peaks)) * step_hands
    for _, depth, *_, share in workbook["Downswings!A8:H17"]:
        assert share == pytest.approx((peaks - totals >= depth).mean(), abs=0.015)
    for hands, _, _, _, in_one, _, since_peak in workbook["Downswings!A22:G28"]:
        assert in_one == pytest.approx(lengths[lengths >= hands].sum() / lengths.sum(), abs=0.015)
        assert since_peak == pytest.approx(np.maximum(0, lengths - hands).sum() / lengths.sum(), abs=0.015)


@pytest.mark.parametrize(
    ("risk", "withdrawing", "expected"),
    [
        ("Ever", "Yes", lambda rate, blinds: xlpoker.bankroll_ruin(rate - 0.5, 100, blinds)),
        ("Within the hands ahead", "No", lambda rate, blinds: xlpoker.bankroll_ruin(rate, 100, blinds, 1000)),
        ("Ever with doubt", "Yes", lambda rate, blinds: xlpoker.bankroll_ruin_unsure(rate - 0.5, 100, blinds, 20_000)),
    ],
)
def test_the_risk_grids(changed, risk, withdrawing, expected):
    rates = [-40, 0, 0.5, 1, 2, 3, 7, 30]
    workbook = changed(CASH_GAME | {"grid_risk": risk, "grid_withdrawals": withdrawing, "grid_winrates": rates})
    (buy_ins,) = workbook["grid_buy_ins"]
    assert workbook["Risk!B11:I18"] == close([[expected(r, 200 * b) for b in buy_ins] for r in rates], 1e-9)
    assert workbook["risk_key"].startswith("Bold on blue") == (risk == "Ever with doubt")
    needed = workbook["Risk!B24:I31"]
    assert needed[1] == ["–"] * 8
    risks = xlpoker.bankroll_ruin(7 - 0.5 * (withdrawing == "Yes"), 100, [200 * count for count in needed[6]])
    assert risks == pytest.approx(workbook["grid_risks"][0])


def test_the_trackers_four_figures_paste_as_one_block(changed):
    workbook = changed({"Variance!B6:B9": [2, 95, 80_000, 2500]})
    assert [workbook[name] for name in ("winrate", "deviation", "measured_hands", "bankroll")] == [
        2,
        95,
        80_000,
        2500,
    ]


@pytest.mark.parametrize("edition", ["portable", "addin"])
def test_the_ladders_points_are_where_the_risk_with_doubt_is_reached(changed, edition):
    typed = {"Stakes!C16:E16": [4, 110, 900_000], "fewest_buy_ins": 0}
    own, *listed = changed({"accepted_risk": 0.02, "move_down_risk": 0.2} | typed, edition)["Stakes!B12:L17"]
    assert [row[4] for row in (own, *listed)] == pytest.approx([5, 9.5, 8, 6.5, 4, 5 - 1.5 * math.log2(5)])
    for blind, _, deviation, hands, winrate, profit, _, risk, in_doubt, up, down in (own, *listed[2:4]):
        assert profit == pytest.approx(winrate * blind * 300 - 900)
        monthly, months = (profit, (deviation or 90) * blind * math.sqrt(300)), (hands or 400_000) / 30_000
        assert risk == pytest.approx(xlpoker.bankroll_ruin(*monthly, 12_000))
        points = {12_000: in_doubt, up: 0.02} | ({} if down == "None is safer" else {down: 0.2})
        assert xlpoker.bankroll_ruin_unsure(*monthly, list(points), months) == pytest.approx(list(points.values()))


HOT_RUN = {"winrate": 27.2, "measured_hands": 1734, "deviation": 147.7, "bankroll": 13_865, "big_blind": 5}


@pytest.mark.parametrize("edition", ["portable", "addin"])
def test_a_short_hot_run_gets_no_advice(changed, edition):
    book = changed(HOT_RUN | {"withdrawals": None}, edition)
    risk = f"{xlpoker.bankroll_ruin_unsure(27.2, 147.7, 13_865 / 5, 17.34):.1%}"
    assert book["stakes_verdict"] == "1,734 hands are too few to advise a stake."
    assert book["own_stake_verdict"] == (
        f"At your own $5.00 big blind, the risk of ruin is {risk} with doubt, which is more than you accept."
    )
    assert book["verdict"] == (
        f"Your risk of ruin is {risk} with the doubt in your win rate. 1,734 hands are too few to advise a bankroll."
    )
    assert {row[-1] for row in book["stake_results"]} == {"Too few hands to tell", ""}
    assert (book["most_to_withdraw"], book["risk_key"]) == (
        "Too few hands",
        "1,734 hands are too few to advise a bankroll.",
    )
    # The doubt alone is reason enough, and a run hot enough to pass that is still too short.
    assert "sample is too small" in changed(HOT_RUN | {"fewest_hands": 1}, edition)["stakes_verdict"]
    assert "so short a run" in changed(HOT_RUN | {"winrate": 150}, edition)["own_stake_verdict"]


def test_no_stake_is_called_safe_above_the_accepted_risk_with_doubt(opened):
    rng, called_safe = random.Random(3), 0
    for _ in range(25):
        spot = {"winrate": rng.uniform(-2, 25), "deviation": rng.uniform(70, 160), "withdrawals": rng.choice([0, 400])}
        spot |= {"measured_hands": round(10 ** rng.uniform(3.5, 6.3)), "bankroll": round(10 ** rng.uniform(3, 5))}
        spot |= {"big_blind": rng.choice([0.1, 0.5, 3, 5]), "accepted_risk": rng.choice([0.01, 0.05, 0.1])}
        book = opened("bankroll").type(spot)
        rows = [row for row in book["Stakes!B12:M20"] if row[0]]
        assert rows[0][0] == spot["big_blind"]
        for blind, _, _, _, rate, *_, advice in rows:
            game = rate - spot["withdrawals"] / blind / 300, spot["deviation"], spot["bankroll"] / blind
            is_safe = xlpoker.bankroll_ruin_unsure(*game, spot["measured_hands"] / 100) <= spot["accepted_risk"]
            is_safe &= spot["measured_hands"] >= 20_000 and game[2] >= 20 * 100
            is_safe &= blind <= 3 * spot["big_blind"]
            assert advice.startswith(("Safe", "Play")) == is_safe, (spot, blind)
            called_safe += is_safe
        assert (", play " in book["stakes_verdict"]) == any(row[-1] == "Play here" for row in rows)
    assert 20 < called_safe < 130


@pytest.mark.parametrize("hands", [800_000, None])
def test_stakes_and_variance_agree_on_the_players_own_game(changed, hands):
    book = changed({"winrate": 4, "big_blind": 3, "bankroll": 9000, "withdrawals": None, "measured_hands": hands})
    *_, risk, in_doubt, up, _, _ = book["stake_results"][0]
    assert [risk, in_doubt, up] == pytest.approx([book[each] for each in ("ruin", "ruin_in_doubt", "needed_in_doubt")])
    assert (up == pytest.approx(book["needed"])) == (hands is None)
    assert ("if the win rate is certain" in book["own_stake_verdict"]) == (hands is None)


MICRO_WINNER = {"big_blind": 0.02, "winrate": 30, "measured_hands": 21_000, "bankroll": 25_000, "withdrawals": None}
LADDERS = [
    (
        {},
        "With $12,000, play your own stake if you win about 5.0 bb/100 there.",
        "no more than you accept",
        "Too risky",
    ),
    (
        {"bankroll": 9000},
        "play NL100 if you win about 6.5 bb/100 there. Move up to your own",
        "at the latest",
        "Too risky",
    ),
    ({"bankroll": 1e6, "currency": "€"}, "With €1,000,000, play NL400", "own €2.00 big blind", "Play here"),
    ({"bankroll": 0}, "too little for any stake here. The first in reach is", "is 100.0%", "Too risky"),
    ({"withdrawals": 7500}, "No stake here wins more than you withdraw.", "more than you", "Doesn't cover"),
    ({"measured_hands": 30_000}, "Your sample is too small to advise", "more than you", "Too risky"),
    ({"big_blind": 0.35, "winrate": 9, "measured_hands": 10**7}, "play NL100", "withdrawals take less", "Too risky"),
    (MICRO_WINNER, "play your own stake", "no more than", "Too big a jump"),
    (MICRO_WINNER | {"Stakes!C16:E16": [15, 80, 10**6]}, "play NL400", "no more than", "Play here"),
    ({"bankroll": 9000, "Stakes!C16:E16": [15, 80, 10**6]}, "play NL400", "what you typed for it", "Play here"),
    ({"bankroll": 1e6, "measured_hands": 200_000}, "play your own stake", "no more than", "Too few hands"),
    ({"Stakes!C16:E16": [90, "", 500]}, "play your own stake", "no more than", "Too few hands"),
    ({"Stakes!C16:E16": [2, "", 10**7]}, "play your own stake", "no more than", "More risk for no more profit"),
    ({"Stakes!C16:E16": [-1, "", 10**6]}, "play your own stake", "no more than", "Not a winning game"),
    ({"bankroll": 9000, "stake_names": None}, "play the $1 big blind if", "more than you", "Too risky"),
    ({"bankroll": 9000, "Stakes!A15": "Home game"}, "play Home game", "more than you", "Too risky"),
    ({"stake_blinds": None}, "play your own stake", "no more than", ""),
]


def test_the_ladders_advice(opened):
    shown = ["stakes_verdict", "own_stake_verdict", "Stakes!M16"]
    got = opened("bankroll").answers([spot for spot, *_ in LADDERS], shown, no_errors=True)
    for (spot, *expected), answer in zip(LADDERS, got, strict=True):
        assert all(words in answer[name] for name, words in zip(shown, expected, strict=True)), (spot, answer)


def test_a_row_inserted_into_the_ladder_leaves_the_advice_alone():
    script = """
        verdict = document.NamedRanges["stakes_verdict"].ReferredCells.getCellByPosition(0, 0)
        result = [verdict.String]
        document.Sheets["Stakes"].Rows.insertByIndex(13, 1)
        result.append(verdict.String)
    """
    before, after = running_office().run(workbook_path("bankroll"), script, {"bankroll": 60_000})
    assert "play NL400 if you win about 3.5 bb/100 there. Move down below" in before
    assert after == before


ODD_INPUTS = [
    ({"withdrawals": 3000}, "verdict", "You withdraw $3,000 a month and expect to win only $3,000"),
    ({"winrate": -500, "deviation": 1, "hands": 10**8}, "verdict", "not above 0"),
    ({"bankroll": 0, "hands": 1, "measured_hands": 1}, "verdict", "is 100.0%"),
    ({"withdrawals": "", "measured_hands": "", "observed_winrate": ""}, "verdict", "if your win rate is certain"),
    ({"measured_hands": 50_000}, "needed_in_doubt", "None is enough"),
    ({"measured_hands": 50_000}, "verdict", "too small to advise a bankroll: there is a 19.2% chance that you lose"),
    ({}, "verdict", "is 4.0% with the doubt in your win rate. A bankroll of $10,479 holds it to 5%."),
    ({"winrate": 30}, "verdict", "but keep at least $4,000"),
    ({"Stakes!C14": 4}, "stakes_problem", "together with the hands"),
    ({"winrate": ""}, "variance_problem", "“Win rate, bb/100” must be a number"),
    ({"deviation": 0}, "downswings_problem", "On the Variance sheet: “Standard deviation"),
    ({"accepted_risk": 5}, "stakes_problem", "must be a percentage"),
    ({"seed": 6}, "variance_problem", "from 1 to 5"),
    ({"Stakes!C20": 4}, "stakes_problem", "Each stake needs"),
    ({"move_down_risk": 0.01}, "stakes_problem", "at least the risk to move up at"),
    ({"Downswings!A9": "deep"}, "downswings_problem", "“Depths” must be"),
]


def test_odd_and_impossible_inputs_give_a_sentence(opened):
    spots, names, _ = zip(*ODD_INPUTS, strict=True)
    got = opened("bankroll").answers(spots, names, no_errors=True)
    for (spot, name, words), answer in zip(ODD_INPUTS, got, strict=True):
        assert words in answer[name], spot


def test_a_stakes_name_follows_its_big_blind(changed):
    names = changed({"Stakes!B19": 0.1, "Stakes!B13": 0.02})["stake_names"]
    assert [name for (name,) in names] == ["NL2", "NL50", "NL100", "NL400", "NL1000", "", "NL10", ""]


def test_large_amounts_fit(changed):
    won = {"big_blind": 50_000, "bankroll": 2_500_000_000, "withdrawals": 9_000_000, "hands": 10**8}
    assert "###" not in "".join(changed(won | {"stake_blinds": [10_000, 20_000, 50_000, 100_000]}).printed())


def test_hourly_figures_keep_their_risk(changed):
    workbook = changed({"hourly_winrate": 30, "hourly_deviation": 600, "hourly_hands": 27, "measured_hours": 500})
    winrate, deviation, measured, blind, _, _ = (value for (value,) in workbook["Hourly!B15:B20"])
    in_blinds = xlpoker.bankroll_ruin_unsure(winrate, deviation, 15_000 / blind, measured / 100)
    assert in_blinds == pytest.approx(xlpoker.bankroll_ruin_unsure(30, 600, 15_000, 500))
