"""The Call or fold sheet of tournament.xlsx in LibreOffice, against the functions."""

import random

import pytest

import xlpoker
from tests.support.window import Window
from xlpoker.templates import workbook_path

pytestmark = pytest.mark.libreoffice

each_edition = pytest.mark.parametrize("edition", ["portable", "addin"])
SHOWN = [
    "call_problem",
    "icm_needed",
    "chips_needed",
    "your_equity",
    "verdict",
    "icm_heading",
    "chips_heading",
    "third",
]


def random_spot(chooser):
    """Gaps between seats, the blinds anywhere, and often one player too short to post in full."""
    seats = sorted(chooser.sample(range(10), chooser.choice([2, 3, 4, 6, 10])))
    stacks = [chooser.choice([300, 300, 450, 900, 4000]) for _ in seats]
    big = chooser.randrange(len(seats))
    hero, villain, *others = chooser.sample(range(len(seats)), len(seats))
    if others and chooser.random() < 0.7:
        stacks[next((i for i in others if i in (big, big - 1)), others[0])] = chooser.choice([4, 10, 35, 110])
    elif chooser.random() < 0.5:
        stacks[villain] = 85
    ante, big_ante = chooser.choice([(0, 0), (10, 0), (0, 100)])
    antes, blinds = [min(ante, stack) for stack in stacks], [0] * len(seats)
    for player, blind in ((big - 1, 50), (big, 100)):
        blinds[player] = min(blind, stacks[player] - antes[player])
    antes[big] += min(big_ante, stacks[big] - antes[big] - blinds[big])
    prizes = sorted((chooser.randrange(10, 900) for _ in range(10)), reverse=True)
    typed = {
        "stacks": [stacks[seats.index(seat)] if seat in seats else None for seat in range(10)],
        "prizes": prizes,
        "bounty": chooser.choice([0, 120]),
        **{name: seats[player] + 1 for name, player in (("hero", hero), ("villain", villain), ("big_blind_seat", big))},
        "small_blind": 50,
        "big_blind": 100,
        "ante": ante,
        "big_blind_ante": big_ante,
        "starting_stack": 1000,
        "prize_buy_in": 200,
    }
    return typed, stacks, (hero + 1, villain + 1, blinds, antes)


@each_edition
def test_the_equity_needed_is_that_of_icm_call_pct(opened, edition):
    chooser = random.Random(5)
    spots = [random_spot(chooser) for _ in range(40 if edition == "portable" else 15)]
    found = opened("tournament", edition).answers([typed for typed, *_ in spots], SHOWN)
    for (typed, stacks, spot), shown in zip(spots, found, strict=True):
        needed = xlpoker.icm_call_pct(stacks, typed["prizes"], *spot, typed["bounty"])
        if shown["call_problem"]:
            assert "Two other players" in shown["call_problem"] or needed == 0, typed
            continue
        assert shown["icm_needed"] == pytest.approx(needed, abs=1e-8), typed
        in_chips = xlpoker.icm_call_pct(stacks, [sum(stacks)], *spot, typed["bounty"] * 1000 / 200)
        assert shown["chips_needed"] == pytest.approx(in_chips, abs=1e-8), typed
        assert shown["verdict"].startswith("Call" if shown["your_equity"] > needed else "Fold")
    assert sum(bool(shown["third"]) and not shown["call_problem"] for shown in found) >= len(spots) // 5


@each_edition
def test_a_hand_against_a_range_and_the_calling_ranges(opened, edition):
    spots = [("AQs", "25%"), ("qa o", "7%"), ("77", "100%"), ("10♥ 9h", "random"), ("2c2d", "1%"), ("3d Ks", 0.6)]
    plain = ["AQs", "AQo", "77", "Th9h", "2c2d", "Ks3d"]
    if edition == "addin":
        spots[1], plain[1] = ("AhKh", "QQ+,AhQh,AsKs:0.5"), "AhKh"
    found = opened("tournament", edition).answers(
        [{"hand": hand, "shover_range": hands} for hand, hands in spots], SHOWN
    )
    for hand, (_, hands), shown in zip(plain, spots, found, strict=True):
        assert shown["your_equity"] == pytest.approx(xlpoker.hand_equity(hand, [hands]), abs=1e-7)
        if "," not in str(hands):
            for kind in ("icm", "chips"):
                share = xlpoker.range_pct(xlpoker.range_with_equity(shown[f"{kind}_needed"], hands))
                assert shown[f"{kind}_heading"].endswith(f"call with {100 * share:.1f}% of hands")


def test_the_portable_edition_says_what_it_cannot_read(opened):
    hands = ["AK", "AhAh", "AAs", "A", "AxKx", "AKs+", "AKso", "AhKhQh", None]
    ranges = ["22+,A2+", "12.5%", "25", "0%", None]
    spots = [{"hand": hand} for hand in hands] + [{"hand": "AA", "shover_range": each} for each in ranges]
    *found, own = opened("tournament").answers([*spots, {"hand": None, "equity": 0.9}], SHOWN)
    assert [shown["your_equity"] for shown in found] == [""] * len(spots)
    assert all("Enter your hand" in shown["verdict"] for shown in found[: len(hands)])
    assert all(
        "shover's range" in shown["verdict"] and "%" not in shown["icm_heading"] for shown in found[len(hands) :]
    )
    assert own["verdict"].startswith("Call")


def test_calc_does_not_complete_a_typed_hand_or_range_from_another_cell():
    with Window(workbook_path("tournament", "addin"), extension=True) as window:
        for name, text in [("shover_range", "QQ+,AK"), ("hand", "QQ"), ("hand", "AK"), ("shover_range", "A")]:
            window.enter(name, text)
            assert window.value(name) == text
