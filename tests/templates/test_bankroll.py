"""bankroll.xlsx, recalculated in LibreOffice with other inputs."""

import math
import random
import subprocess
from itertools import accumulate, pairwise
from statistics import NormalDist

import numpy as np
import openpyxl
import pytest

import xlpoker
from tests.support.office import recalculate, render
from tests.support.programs import require
from tests.support.spots import answers
from tests.support.workbooks import filled_cells, named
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


def changed(changes, edition="portable"):
    workbook = recalculate(workbook_path("bankroll", edition), changes, extension=edition == "addin")
    assert not [f"{cell.parent.title}!{cell.coordinate}" for cell in filled_cells(workbook) if cell.data_type == "e"]
    return workbook


def block(workbook, sheet, place):
    return [[cell.value for cell in row] for row in workbook[sheet][place]]


def close(rows, tolerance):
    return pytest.approx(np.array(rows, dtype=float), abs=tolerance, rel=1e-9)


@pytest.fixture(scope="module", params=["portable", "addin"])
def cash_game(request):
    return changed(CASH_GAME, request.param)


def test_expectation_and_bands(cash_game):
    result = NormalDist(2500, 100 * math.sqrt(1000))
    blinds = [2500, result.stdev, *map(result.inv_cdf, (0.15, 0.85, 0.025, 0.975)), -500, 2000]
    assert block(cash_game, "Variance", "B27:D34") == close([[bb, bb / 1000, bb / 2] for bb in blinds], 1e-6)
    assert named(cash_game, "loss_chance") == pytest.approx(0.2146, abs=5e-5)
    assert named(cash_game, "below_observed") == pytest.approx(result.cdf(10_000))
    assert named(cash_game, "above_observed") == pytest.approx(1 - result.cdf(10_000))
    assert named(cash_game, "losing_month") == pytest.approx(NormalDist(500, 100 * math.sqrt(200)).cdf(0))
    assert named(cash_game, "measured_margin") == pytest.approx(196 / math.sqrt(20_000), rel=1e-4)
    assert named(cash_game, "hands_for_proof") == pytest.approx(100 * (196 / 2.5) ** 2, rel=1e-4)


@pytest.mark.parametrize(("suffix", "rate"), [("_left_in", 2.5), ("", 2)])
def test_risk_and_bankroll_needed(cash_game, suffix, rate):
    def shown(name):
        return named(cash_game, name + suffix)

    assert shown("ruin") == pytest.approx(math.exp(-2 * rate * 8000 / 100**2))
    assert shown("ruin_ahead") == pytest.approx(xlpoker.bankroll_ruin(rate, 100, 8000, 1000))
    assert shown("ruin_in_doubt") == pytest.approx(xlpoker.bankroll_ruin_unsure(rate, 100, 8000, 20_000))
    assert xlpoker.bankroll_ruin(rate, 100, shown("needed") / 0.5) == pytest.approx(0.05)
    assert xlpoker.bankroll_ruin_unsure(rate, 100, shown("needed_in_doubt") / 0.5, 20_000) == pytest.approx(0.05)
    assert shown("needed_buy_ins") == pytest.approx(shown("needed") / 100)
    assert shown("needed_in_doubt_buy_ins") == pytest.approx(shown("needed_in_doubt") / 100)


def test_withdrawing_the_most_gives_the_accepted_risk(cash_game):
    left = 2.5 - named(cash_game, "most_to_withdraw") / 0.5 / 200
    assert xlpoker.bankroll_ruin(left, 100, 8000) == pytest.approx(0.05)


def test_the_plotted_paths_are_bankroll_simulates(cash_game):
    table = xlpoker.bankroll_simulate(2.5, 100, 1000, 20, 3)[1:]
    expected = [[100 * row[0], *row[1:6], 0.5 * row[0] - 8000, *row[6:]] for row in table]
    assert block(cash_game, "Paths", "A2:AC102") == close(expected, 1e-4)


def test_the_long_run_has_the_win_rate_and_deviation(cash_game):
    hands, results, below_peak = zip(*block(cash_game, "Long run", "A2:C1002"), strict=True)
    paths = np.array(xlpoker.bankroll_simulate(2.5, 100, 2000, 10, 3)[1:])[:, 8:]
    steps = [after - before for before, after in pairwise(results)]
    assert hands[-1] == 2_000_000
    assert steps == close(np.diff(paths, axis=0).T.ravel(), 1e-4)
    assert list(below_peak) == close(np.array(results) - list(accumulate(results, max)), 1e-6)
    assert named(cash_game, "long_run_deepest") == pytest.approx(xlpoker.session_drawdown(steps) / 200)


def test_the_downswing_table(cash_game):
    periods = [[hands / 100 for hands in block(cash_game, "Downswings", "D7:G7")[0]]]
    depths = [[200 * depth] for (depth,) in named(cash_game, "downswing_depths")]
    assert block(cash_game, "Downswings", "D8:G17") == close(
        xlpoker.bankroll_downswing(2.5, 100, periods, depths), 1e-5
    )


def test_the_plain_downswing_formulas_hold_for_any_win_rate():
    spots = []
    for winrate in [-500, -12, -2, 0, 1e-4, 4, 40, 500]:
        rng = random.Random(winrate)
        depths = [25, 25.00003, 24.999, *(10 ** rng.uniform(-0.5, 2.7) for _ in range(7))]  # at 4 bb/100, a pull of 1
        hands = [round(10 ** rng.uniform(low, low + 1)) for low in (4, 5, 7)]
        axes = {"downswing_depths": [[depth] for depth in depths], "downswing_hands": [hands]}
        spots.append({"winrate": winrate, "deviation": 100} | axes)
    got = answers(workbook_path("bankroll"), spots, ["Downswings!D8:G17"], no_errors=True)
    for spot, answer in zip(spots, got, strict=True):
        periods = [[hands / 100 for hands in (100_000, *spot["downswing_hands"][0])]]
        depths = [[100 * depth] for (depth,) in spot["downswing_depths"]]
        expected = xlpoker.bankroll_downswing(spot["winrate"], 100, periods, depths)
        assert answer["Downswings!D8:G17"] == close(expected, 1e-5)


def test_shares_of_time_in_downswings_match_one_long_simulation():
    workbook = openpyxl.load_workbook(workbook_path("bankroll"), data_only=True)
    step_hands, rng = 200, np.random.default_rng(8)
    variance = 90**2 * step_hands / 100
    steps = rng.normal(5 * step_hands / 100, math.sqrt(variance), 3_000_000)
    totals = np.cumsum(steps)
    highs = totals - steps / 2 + np.sqrt(steps**2 + 2 * variance * rng.exponential(size=len(steps))) / 2
    peaks = np.maximum.accumulate(highs)
    lengths = np.diff(np.flatnonzero(highs == peaks)) * step_hands
    for _, depth, *_, share in block(workbook, "Downswings", "A8:H17"):
        assert share == pytest.approx((peaks - totals >= depth).mean(), abs=0.015)
    for hands, _, _, _, in_one, _, since_peak in block(workbook, "Downswings", "A22:G28"):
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
def test_the_risk_grids(risk, withdrawing, expected):
    rates = [-40, 0, 0.5, 1, 2, 3, 7, 30]
    workbook = changed(CASH_GAME | {"grid_risk": risk, "grid_withdrawals": withdrawing, "grid_winrates": rates})
    (buy_ins,) = named(workbook, "grid_buy_ins")
    assert block(workbook, "Risk", "B11:I18") == close([[expected(r, 200 * b) for b in buy_ins] for r in rates], 1e-9)
    needed = block(workbook, "Risk", "B24:I31")
    assert needed[1] == ["–"] * 8
    risks = xlpoker.bankroll_ruin(7 - 0.5 * (withdrawing == "Yes"), 100, [200 * count for count in needed[6]])
    assert risks == pytest.approx(named(workbook, "grid_risks")[0])


def test_the_trackers_four_figures_paste_as_one_block():
    workbook = changed({"Variance!B6:B9": [2, 95, 80_000, 2500]})
    assert [named(workbook, name) for name in ("winrate", "deviation", "measured_hands", "bankroll")] == [
        2,
        95,
        80_000,
        2500,
    ]


def test_the_ladders_points_are_where_the_risk_is_reached():
    workbook = changed({"accepted_risk": 0.02, "move_down_risk": 0.2, "Stakes!C15": 4, "Stakes!D15": 110})
    rows = block(workbook, "Stakes", "B13:K16")
    assert [row[3] for row in rows] == pytest.approx([6.5, 5, 4, 5 - 1.5 * math.log2(5)])
    for blind, _, deviation, winrate, profit, _, risk, in_doubt, up, down in rows:
        assert profit == pytest.approx(winrate * blind * 300 - 900)
        monthly = profit, (deviation or 90) * blind * math.sqrt(300)
        assert xlpoker.bankroll_ruin(*monthly, [10_000, up, down]) == pytest.approx([risk, 0.02, 0.2])
        assert in_doubt == pytest.approx(xlpoker.bankroll_ruin_unsure(*monthly, 10_000, 400_000 / 30_000))


UNDER_ROLLED = {"winrate": 2, "deviation": 95, "big_blind": 0.5, "bankroll": 2500, "measured_hands": 80_000}


def column(*values):
    return [[value] for value in (*values, *[""] * 8)[:8]]


def test_stakes_and_variance_agree_on_the_same_game():
    workbook = changed(UNDER_ROLLED | {"withdrawals": None})
    ((name, *_, risk, in_doubt, up, _, advice),) = block(workbook, "Stakes", "A12:L12")
    assert [risk, in_doubt, up] == pytest.approx(
        [named(workbook, each) for each in ("ruin", "ruin_in_doubt", "needed")]
    )
    assert (name, advice) == ("NL50", "Stay, but don't move up to it")
    assert "play NL25 if you win 3.5 bb/100 there. Move up to NL50 at $3,380." in named(workbook, "stakes_verdict")
    assert "risk of ruin of 10.9%, which is more than you accept" in named(workbook, "stakes_comparison")


def test_stakes_says_why_it_differs_from_variance():
    typed = {"stake_winrates": column(10, 8, 6), "stake_deviations": column(90, 90, 90), "withdrawals": ""}
    cases = [
        (UNDER_ROLLED, "No stake here wins more than you withdraw", "more than you accept"),
        (
            UNDER_ROLLED | typed,
            "play NL100 if you win 6.0",
            "differs, as you typed other figures there. A higher stake",
        ),
        ({"big_blind": 0.5, "winrate": 7, "winrate_drop": 0}, "play NL400", "is no more than you accept"),
        ({"big_blind": 0.25, "winrate": 9}, "play NL200", "only because withdrawals take less"),
        ({"big_blind": 5}, "play NL200", "That game is not in the list"),
        ({}, "play NL200", "from 400,000 hands, the risk at the advised stake is 5.4%"),
    ]
    got = answers(workbook_path("bankroll"), [spot for spot, *_ in cases], ["stakes_verdict", "stakes_comparison"])
    for (spot, verdict, reason), answer in zip(cases, got, strict=True):
        assert verdict in answer["stakes_verdict"], spot
        assert reason in answer["stakes_comparison"], spot


LADDERS = [
    (
        {},
        "play NL200 if you win 5.0 bb/100 there. Move up to NL400 at $17,648. Move down below $4,390.",
        "Too risky",
    ),
    ({"bankroll": 15_000}, "With $15,000, play NL200", "Stay, but don't move up to it"),
    ({"bankroll": 1e6, "currency": "€"}, "With €1,000,000, play NL1000", "Safe, but earns less"),
    ({"bankroll": 3100}, "Move up to NL100 at $3,466. No other stake here is safer.", "Too risky"),
    ({"bankroll": 0}, "too little for any stake here. The first in reach is NL50 at $3,033.", "Too risky"),
    ({"withdrawals": 7500}, "No stake here wins more than you withdraw.", "Doesn't cover withdrawals"),
    ({"Stakes!C15": 2}, "Move up to NL1000 at", "More risk for no more profit"),
    ({"Stakes!C15": -1, "stake_names": column()}, "play the $2 big blind if", "Not a winning game"),
]


def test_the_ladders_advice():
    got = answers(
        workbook_path("bankroll"), [spot for spot, *_ in LADDERS], ["stakes_verdict", "Stakes!L15"], no_errors=True
    )
    for (spot, verdict, advice_for_nl400), answer in zip(LADDERS, got, strict=True):
        assert verdict in answer["stakes_verdict"], spot
        assert advice_for_nl400 in answer["Stakes!L15"], spot


ODD_INPUTS = [
    ({"withdrawals": 3000}, "verdict", "You withdraw $3,000 a month and expect to win only $3,000"),
    ({"winrate": -500, "deviation": 1, "hands": 10**8}, "verdict", "not above 0"),
    ({"bankroll": 0, "hands": 1, "measured_hands": 1}, "verdict", "is 100.0%"),
    ({"withdrawals": "", "measured_hands": "", "observed_winrate": ""}, "verdict", "is 0.2%. If"),
    ({"measured_hands": 50_000}, "needed_in_doubt", "None is enough"),
    ({"winrate": ""}, "variance_problem", "“Win rate, bb/100” must be a number"),
    ({"deviation": 0}, "downswings_problem", "On the Variance sheet: “Standard deviation"),
    ({"accepted_risk": 5}, "stakes_problem", "must be a percentage"),
    ({"seed": 6}, "variance_problem", "from 1 to 5"),
    ({"Stakes!C18": 4}, "stakes_problem", "Each stake needs"),
    ({"move_down_risk": 0.01}, "stakes_problem", "at least the risk to move up at"),
    ({"measured_hands": "", "grid_risk": "Ever with doubt"}, "risk_problem", "enter the hands"),
    ({"Downswings!A9": "deep"}, "downswings_problem", "“Depths” must be"),
]


def test_odd_and_impossible_inputs_give_a_sentence():
    spots, names, _ = zip(*ODD_INPUTS, strict=True)
    got = answers(workbook_path("bankroll"), spots, names, no_errors=True)
    for (spot, name, words), answer in zip(ODD_INPUTS, got, strict=True):
        assert words in answer[name], spot


def test_a_stakes_name_follows_its_big_blind_and_can_be_typed_over():
    spots = [{"Stakes!B17": 0.1, "Stakes!B11": 0.02}, {"Stakes!A14": "Home game"}]
    renamed, typed = answers(workbook_path("bankroll"), spots, ["stake_names", "stakes_verdict"])
    assert [name for (name,) in renamed["stake_names"]] == [
        "NL2",
        "NL50",
        "NL100",
        "NL200",
        "NL400",
        "NL1000",
        "NL10",
        "",
    ]
    assert "play Home game" in typed["stakes_verdict"]


def test_large_amounts_fit(tmp_path):
    won = {"big_blind": 50_000, "bankroll": 2_500_000_000, "withdrawals": 9_000_000, "hands": 10**8}
    render(workbook_path("bankroll"), tmp_path, won | {"stake_blinds": [10_000, 20_000, 50_000, 100_000]}, dpi=5)
    assert "###" not in subprocess.check_output(
        [require("pdftotext"), tmp_path / "bankroll.pdf", "-"], encoding="utf-8"
    )


def test_hourly_figures_keep_their_risk():
    workbook = changed({"hourly_winrate": 30, "hourly_deviation": 600, "hourly_hands": 27, "measured_hours": 500})
    winrate, deviation, measured, blind, _, _ = (value for (value,) in block(workbook, "Hourly", "B15:B20"))
    in_blinds = xlpoker.bankroll_ruin_unsure(winrate, deviation, 15_000 / blind, measured / 100)
    assert in_blinds == pytest.approx(xlpoker.bankroll_ruin_unsure(30, 600, 15_000, 500))
