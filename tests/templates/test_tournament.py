"""tournament.xlsx in LibreOffice, with changed inputs, against the functions and independent models."""

import math
import random

import pytest

import xlpoker
from tests.support.shipped import shipped
from tests.tournament.oracles import every_order, outcomes
from xlpoker.maths.events import Event
from xlpoker.maths.schedule import simulate

pytestmark = pytest.mark.libreoffice

THREE = {"stacks": [50, 30, 20], "prizes": [50, 30, 20], "hero": 2, "villain": 1, "held_back": None}
THREE |= {"small_blind": 1, "big_blind": 2, "big_blind_ante": None, "big_blind_seat": 3}

each_edition = pytest.mark.parametrize("edition", ["portable", "addin"])


@pytest.fixture
def calculate(opened):
    def typed(edition, changes, errors=()):
        workbook = opened("tournament", edition).type(changes)
        assert workbook.errors() == list(errors)
        return workbook.__getitem__

    return typed


@pytest.fixture
def example():
    return shipped("tournament").__getitem__


def filled(rows):
    return [cell for row in rows for cell in row if cell not in (None, "")]


def random_table(seed):
    """Ten seats with gaps, a player who is out, and more or fewer prizes than players."""
    chooser = random.Random(seed)
    seats = chooser.sample(range(10), [10, 6, 4, 2][seed])
    stacks = [chooser.choice([25, 400, 9000]) + chooser.randrange(50) if i in seats else None for i in range(10)]
    if seed in (1, 2):
        stacks[seats[0]] = 0
    prizes = sorted((chooser.randrange(100, 9000) for _ in range([10, 3, 7, 3][seed])), reverse=True)
    return stacks, prizes


SCHEDULES = [
    [[10, 1, 9, 1 / 3, 0.08, 2000]],
    [[100, 9, 10_000, 0.15, 0.4, 100]],
    [[5, 0.5, 100_000, 0.1, 0.5, 50], [None] * 6, [20, 2, 180, 0.15, -0.1, 400]],
    [[10 * n, n, 30 * n * n, 0.12, 0.05 * n, 20 * n] for n in range(1, 9)],
]


@each_edition
@pytest.mark.parametrize("seed", range(4))
def test_the_icm_and_schedule_sheets_agree_with_the_functions(calculate, edition, seed):
    stacks, prizes = random_table(seed)
    held_back = (prizes[0] - prizes[1]) / 2
    changes = {"stacks": stacks, "prizes": prizes, "held_back": held_back, "big_blind": 20}
    value = calculate(edition, changes | {"schedule": SCHEDULES[seed], "bankroll": 3000})
    check_table(value, stacks, prizes, held_back)
    check_schedule(value, SCHEDULES[seed], edition)


def by_seat(rows):
    """Each seat's filled cells, so that a figure beside the wrong name is noticed."""
    return {seat: filled([row]) for seat, row in enumerate(rows) if filled([row])}


def check_table(value, stacks, prizes, held_back):
    seats = [seat for seat, stack in enumerate(stacks) if stack is not None]
    listed = [stacks[seat] for seat in seats]
    alive = [player for player, stack in enumerate(listed, 1) if stack]
    factors = [
        [xlpoker.icm_bubble_factor(listed, prizes, a, b) for b in alive if a != b] if a in alive else []
        for a in range(1, len(listed) + 1)
    ]
    expected = {
        "icm_values": [[worth] for worth in xlpoker.icm_equity(listed, prizes)],
        "big_blinds": [[stack / value("big_blind")] for stack in listed],
        "deals": [row[1:] for row in xlpoker.icm_deal(listed, prizes, held_back)[1:]],
        "bubble_factors": factors,
        "bubble_equities": [[factor / (1 + factor) for factor in row] for row in factors],
    }
    for name, rows in expected.items():
        wanted = {seat: pytest.approx(row, rel=1e-7) for seat, row in zip(seats, rows, strict=True) if row}
        assert by_seat(value(name)) == wanted, name
    assert value("icm_check").startswith("Check")


def test_players_at_other_tables_count_in_the_addin_edition(calculate):
    stacks, others = [900, None, 2500, 400], [1200 + 90 * i for i in range(20)]
    prizes = [1000 - 60 * place for place in range(15)]
    changes = {"stacks": stacks, "prizes": prizes[:10], "further_prizes": prizes[10:], "other_stacks": [None, *others]}
    changes |= {"hero": 1, "villain": 3, "big_blind_seat": 1, "small_blind": 50, "big_blind": 100, "big_blind_ante": 0}
    value, field = calculate("addin", changes), [900, 2500, 400, *others]
    worth = xlpoker.icm_equity(field, prizes)
    assert by_seat(value("icm_values")) == {seat: pytest.approx([worth[i]]) for i, seat in enumerate([0, 2, 3])}
    assert value("bubble_factors")[0][2] == pytest.approx(xlpoker.icm_bubble_factor(field, prizes, 1, 2))
    assert value("icm_needed") == pytest.approx(xlpoker.icm_call_pct(field, prizes, 1, 2, [100, 0, 50, *[0] * 20]))
    assert value("finishes")[2][0] == pytest.approx(2500 / sum(field))
    assert "20 on the Other tables sheet" in value("icm_check")
    assert "everyone at one table" in value("deal_problem")


def check_schedule(value, schedule, edition):
    table = xlpoker.mtt_simulate(schedule, value("bankroll"))
    expectation, deviation, loss, *percentiles = filled(value("calculated"))[:12]
    assert [expectation, deviation] == pytest.approx([table[1][1], table[2][1]], rel=1e-7)
    points = 196 * deviation / sum((row[0] + row[1]) * row[5] for row in schedule if row[0])
    assert f"only to within {points:,.0f} points" in value("roi_doubt")
    assert loss == pytest.approx(table[3][1], abs=0.02)
    profits = simulate(tuple(Event(*row) for row in schedule if row[0]), 1).profits
    shares = [(profits <= profit).mean() for profit in percentiles]
    assert shares == pytest.approx([0.025, 0.05, 0.15, 0.25, 0.5, 0.75, 0.85, 0.95, 0.975], abs=0.02)
    assert sum(filled(row[1:] for row in value("bars"))) == pytest.approx(1, abs=0.03)
    if edition == "addin":
        assert filled(value("simulated")) == pytest.approx([row[1] for row in table[1:]])
    else:
        assert filled(value("simulated")) == []
        assert "for the example" in value("schedule_notes")


def test_the_example_is_a_call_in_chips_and_a_fold_in_money(example):
    check_table(example, [stack for (stack,) in example("stacks")], filled(example("prizes")), example("held_back"))
    assert example("verdict").startswith("Fold")
    assert example("verdict").endswith("though it wins chips.")
    most = max(filled(row[1:2] for row in example("deals"))) + example("held_back")
    assert f"{most:,.2f} from a chip chop. That is more than first prize, 18,000.00." in example("chop_warning")


def test_endless_ruin_solves_lundbergs_equation(example):
    rows = [[*row[:2], int(row[2]), *row[3:]] for row in example("schedule") if row[0]]

    def growth(rate):
        means = [sum(p * math.exp(-rate * x) for x, p in zip(*outcomes(*row[:5]), strict=True)) for row in rows]
        return sum(row[5] * math.log(mean) for row, mean in zip(rows, means, strict=True))

    ruin, five_percent, _ = filled(example("calculated"))[-3:]
    dearest = max(buy_in + fee for buy_in, fee, *_ in rows)
    rate = -math.log(ruin) / (example("bankroll") - dearest)
    assert growth(0.995 * rate) < 0 < growth(1.005 * rate)
    assert five_percent == pytest.approx(dearest - math.log(0.05) / rate)
    assert ruin > filled(example("simulated"))[-3]


@each_edition
def test_finishing_chances_markup_and_makeup(calculate, edition):
    stacks = [5000, 1, 300, 300, 70]
    changes = THREE | {"stacks": [*stacks[:2], None, *stacks[2:]]}
    changes |= {"package": 1000, "package_roi": 0.1, "share_sold": 0.4, "markup": 1.25}
    changes |= {"results": [None, -100, None, 450, -30, *[None] * 30, 10], "backer_share": 0.6, "opening_makeup": 50}
    value = calculate(edition, changes)

    by_place = [every_order(stacks, [0] * place + [1]) for place in range(5)]
    expected = [float(chance) for chances in zip(*by_place, strict=True) for chance in chances]
    assert filled(value("finishes")) == pytest.approx(expected, abs=1e-11)

    figures = [value(name) for name in ("price_paid", "buyer_ev", "buyer_roi", "player_ev")]
    assert figures == pytest.approx([500, -60, -0.12, 160])
    assert value("markup_verdict") == "If that ROI is right, the buyer loses. This markup needs an ROI of 25.0%."
    assert value("markup_grid")[0] == pytest.approx([-40, -60, -80, -100, -120, -160, -240])

    expected = [150, -100, 0, 0, 330, 120, 30, -30, 0, 20, 10, 0]
    assert filled(row[:3] for row in value("settlements")) == pytest.approx(expected)
    assert filled(value("settlement_totals")) == pytest.approx([330, 20, 210, 120])


@each_edition
def test_stacks_in_big_blinds_and_a_few_losing_matches(calculate, edition):
    spot = {"stacks": [10.1, 10.3, 4], "small_blind": 0.5, "big_blind": 1, "big_blind_seat": 2, "bounty": 5}
    spot |= {"ante": 0.1, "big_blind_ante": 0.2}
    value = calculate(edition, THREE | spot | {"schedule": [[10, 0, 2, 0.5, -0.6, 4]]})
    in_whole_chips = xlpoker.icm_call_pct([101, 103, 40], [50, 30, 20], 2, 1, [5, 10, 0], [1, 3, 1], 5)
    assert value("icm_needed") == pytest.approx(in_whole_chips)
    assert "leave out the bounty" in value("call_notes")
    assert filled(value("calculated")) == pytest.approx([-24, 16, 1, "none", "none"])
    assert "calculated only where" in value("schedule_notes")


@each_edition
def test_flat_prizes_and_matches_that_are_never_lost(calculate, edition):
    value = calculate(edition, THREE | {"prizes": [10, 10, 10], "schedule": [[10, 0, 2, 0.5, 1, 4]]})
    assert {*filled(value("bubble_factors")), value("icm_needed")} == {"no gain"}
    assert value("verdict").startswith("Either")
    assert filled(value("calculated")) == pytest.approx([40, 0, 0, 10, 10], abs=0.1)


FIGURES = {
    "table_problem": "icm_values",
    "call_problem": "ending_money",
    "bubble_problem": "bubble_factors",
    "deal_problem": "deals",
    "schedule_problem": "calculated",
    "markup_problem": "markup_grid",
    "makeup_problem": "settlements",
}
IMPOSSIBLE = [
    (
        {"stacks": [50, "=1/0", 20], "fees": [2, None, 9], "markup": 0, "results": [100, "lost"]},
        {"table": "Each of “Stack”", "schedule": "Row 2 of", "markup": "“Markup” must", "makeup": "Each of “Result”"},
    ),
    ({"raises": [0, 0, 21], "rois": [0.2, 0.2, 9]}, {"call": "Seat 3 raised to more", "schedule": "ROI in row 3"}),
    ({"stacks": [50], "schedule": [[None]]}, {"bubble": "at least two players", "schedule": "at least one"}),
    ({"prizes": [None], "counts": [60_000] * 3}, {"deal": "Enter the prizes", "schedule": "100,000 tournaments"}),
    ({"prizes": [50, None, 20]}, {"table": "leave a gap", "call": "On the Final table sheet"}),
    ({"hero": 1, "held_back": 21}, {"call": "different seats", "deal": "At most 20.00"}),
    ({"hero": 4}, {"call": "Your seat has no chips"}),
    ({"big_blind_seat": 4}, {"call": "big blind's seat has no chips"}),
    ({"stacks": [50, 30, 2, 1], "ante": 2}, {"call": "Two other players can't fold"}),
    ({"raises": [0, 30]}, {"call": "nothing more to call"}),
]


@pytest.mark.parametrize(
    ("edition", "changes", "sentences"),
    [*(("portable", *case) for case in IMPOSSIBLE), *(("addin", *case) for case in IMPOSSIBLE[:2])],
)
def test_an_impossible_input_gives_a_sentence_and_no_figures(calculate, edition, changes, sentences):
    typed_errors = ["'Final table'.C6"] if "=1/0" in changes.get("stacks", ()) else []
    value = calculate(edition, THREE | changes, typed_errors)
    for sheet, words in sentences.items():
        assert words in value(f"{sheet}_problem")
        assert filled(value(FIGURES[f"{sheet}_problem"])) == []
