import random
import re

import pytest

import xlpoker
from tests.cards import brute_force as plain
from tests.support.shipped import shipped
from tests.support.window import Window
from xlpoker.review.usual import NAMED_RANGES
from xlpoker.templates import workbook_path
from xlpoker.templates.ranges import tables
from xlpoker.templates.ranges.common import STALE
from xlpoker.templates.ranges.make_random_table import equity_against

PROBLEMS = ["verdict", "heat_problem", "calls", "next_card_problem", "breakdown_problem", "worst_problem"]
FIGURES = ["results", "equity_map", "calling_map", "next_card_grid", "made_hand_shares", "worst_cases"]


def seated(*players):
    return {"players": [[*players, *[""] * (6 - len(players))]]}


def answered(book, spots, *names):
    return book.answers(spots, [*PROBLEMS, *FIGURES, *names])


def calculated(book, **changes):
    assert book.type(changes).errors() == []
    return book


def squares(workbook, name):
    """A heat map as {hand: figure}."""
    rows = workbook[name]
    assert rows[::2] == plain.grid_names()
    return {hand: figure for i in range(0, 26, 2) for hand, figure in zip(rows[i], rows[i + 1], strict=True)}


def numbers(rows):
    return [cell for row in rows for cell in row if isinstance(cell, int | float)]


@pytest.mark.parametrize("seed", range(6))
def test_a_sample_of_the_random_table_is_recomputed(seed):
    rng = random.Random(seed)
    hand, opponents = rng.choice(tables.hands_in_order()), rng.randint(2, 8)
    assert tables.against_random()[hand][opponents - 1] == pytest.approx(equity_against(hand, opponents), abs=1e-6)


def test_the_random_table_is_exact_against_one_and_fair_against_any_number():
    table = tables.against_random()
    assert list(table) == tables.hands_in_order()
    exact = xlpoker.range_equity_grid("random")
    for hands, equities in zip(plain.grid_names(), exact, strict=True):
        assert [table[hand][0] for hand in hands] == pytest.approx(equities, abs=1e-6)
    hands = list(map(plain.class_name, plain.COMBOS))
    for opponents in range(1, 9):
        mean = sum(table[hand][opponents - 1] for hand in hands) / 1326
        assert mean == pytest.approx(1 / (opponents + 1), abs=0.0002)


@pytest.mark.slow
def test_the_match_up_table_is_symmetric_and_matches_a_full_enumeration():
    table = shipped("ranges")["match_table"]
    assert table[0][1] == pytest.approx(0.819460505, abs=1e-6)
    assert [len(row) for row in table] == [169] * 169
    assert max(abs(table[i][j] + table[j][i] - 1) for i in range(169) for j in range(169)) < 1.1e-6


def test_the_named_ranges_are_readable_and_widen_towards_the_button():
    shares = {name: xlpoker.range_pct(text) for name, text in NAMED_RANGES.items()}
    opens = [shares[f"{position} open"] for position in ("UTG", "LJ", "HJ", "CO", "BTN")]
    assert opens == sorted(opens)
    assert 0.01 < min(shares.values()) < max(shares.values()) < 0.5


@pytest.mark.slow
def test_no_range_is_typed_in_a_column_with_other_text():
    """AutoInput would complete it from that text."""
    workbook = shipped("ranges")
    places = [place for name, place in workbook.names.items() if re.fullmatch(r"named_range_\d+", name)]
    assert len(places) == 20
    for place in places:
        column = place.split("$")[1]
        assert [text for (text,) in workbook[f"Named ranges!{column}1:{column}40"] if text] in ([], [workbook[place]])


@pytest.mark.libreoffice
def test_a_typed_range_is_not_completed_from_its_neighbour():
    with Window(workbook_path("ranges")) as window:
        for first, second in [
            ("Equity!K30", "Equity!K31"),
            ("Equity!D7", "Equity!E7"),
            ("named_range_15", "named_range_16"),
        ]:
            assert window.enter(first, "QQ+,AK")
            assert window.enter(second, "QQ+")
        typed = [window.value(where) for where in ("Equity!K31", "Equity!E7", "named_range_16")]
    # The first pair share a column, and show that AutoInput is on.
    assert typed == ["QQ+,AK", "QQ+", "QQ+"]


@pytest.mark.libreoffice
def test_the_look_ups_and_the_price_work_with_nothing_installed(opened):
    book = calculated(
        opened("ranges", "portable"),
        starting_hand=" t9S",
        random_opponents=8,
        your_hand=22,
        their_hand="AKo",
        pot=100,
        to_call=100,
    )
    against_eight = {hand: equities[7] for hand, equities in tables.against_random().items()}
    assert book["starting_equity"] == against_eight["T9s"]
    assert book["starting_place"] == sorted(against_eight.values(), reverse=True).index(against_eight["T9s"]) + 1
    assert squares(book, "starting_map") == against_eight
    assert book["match_equity"] == pytest.approx(xlpoker.hand_equity("22", "AKo"), abs=1e-6)
    assert squares(book, "match_map")["T9s"] == pytest.approx(xlpoker.hand_equity("T9s", "AKo"), abs=1e-6)
    assert book["call_ev"] == pytest.approx(200 * book["equity"] - 100)
    assert book["verdict"].startswith("Fold")
    assert book["calls"] == STALE


@pytest.mark.libreoffice
def test_the_portable_edition_points_to_equity_xlsx_and_never_shows_a_stale_figure(opened):
    everything = [True] * len(PROBLEMS)
    spots = [
        ({}, [False] * len(PROBLEMS)),
        ({"board": "Ks 9h 5h"}, everything),
        ({"dead": "2c"}, everything),
        (seated("AhJd", "QQ+"), everything),
        ({"mapped_player": "You", "broken_down_player": "Opponent 2"}, [False, True, False, False, True, False]),
    ]
    assert "equity.xlsx" in STALE
    for (_, stale), found in zip(
        spots, answered(opened("ranges", "portable"), [spot for spot, _ in spots]), strict=True
    ):
        assert [STALE in found[name] for name in PROBLEMS] == stale
        assert [not numbers(found[name]) for name in FIGURES] == stale


@pytest.mark.libreoffice
def test_a_look_up_refuses_what_is_not_a_starting_hand(opened):
    spots = [{"starting_hand": hand, "their_hand": hand} for hand in ["A*", "AK", "KAs"]]
    for found in answered(
        opened("ranges", "portable"), spots, "starting_problem", "starting_map", "match_problem", "match_map"
    ):
        for sheet in ("starting", "match"):
            assert "must be a starting hand" in found[f"{sheet}_problem"]
            assert not numbers(found[f"{sheet}_map"])


@pytest.mark.libreoffice
def test_every_sheet_follows_a_new_spot_in_the_addin_edition(opened):
    hero, first, second, board, dead = "A♠ 10♠", "KK,AKs:0.5", "9h8h", "7s8sKh3c", "Qs"
    spot = {"players": [hero, None, first, None, None, second], "board": board, "pot": 500, "to_call": 50}
    spot |= {"mapped_player": "Opponent 2", "broken_down_player": "Opponent 2"}
    book = calculated(opened("ranges", "addin"), dead=dead, **spot)
    ranges = [plain.range_of(weights) for weights in ({"AsTs": 1}, {"KK": 1, "AKs": 0.5}, {"9h8h": 1})]
    equities = [plain.equity(ranges[i:] + ranges[:i], plain.split(board), [dead]) for i in range(3)]
    results = list(zip(*book["results"], strict=True))
    assert [bool(numbers([row])) for row in results] == [True, False, True, False, False, True]
    assert [results[seat][1] for seat in (0, 2, 5)] == pytest.approx(equities)
    assert [results[seat][0] for seat in (0, 2, 5)] == [1, 3 + 2 * 0.5, 1]  # The board has a king, and you an ace.
    assert book["call_ev"] == pytest.approx(550 * equities[0] - 50)
    assert book["verdict"].startswith("Call: it wins")

    assert {hand: weight for hand, weight in squares(book, "range_map").items() if weight} == {"KK": 1, "AKs": 0.5}
    assert squares(book, "equity_map")["AA"] == pytest.approx(xlpoker.hand_equity("AA", first, board, dead))

    grid = numbers(book["next_card_grid"])
    assert grid == pytest.approx(numbers(xlpoker.hand_outs_grid(hero, [first, second], board, dead)))
    assert book["helping_cards"] == f"{sum(cell > equities[0] for cell in grid)} of 43"
    assert book["real_outs"] == pytest.approx(xlpoker.hand_outs(hero, first, board, dead))
    assert book["made_hand"] == "High card, ace-king-ten-eight-seven"
    assert book["draws"][0][:2] == ["Flush draw", 9]

    # The hero's ace and the board's king each block one AKs.
    assert {name: count for name, count, _ in book["made_hand_shares"] if count} == {"Set": 3, "Top pair": 1}

    assert all("can't allow for dead cards" in book[name] for name in ("calls", "worst_problem"))
    calculated(book, **spot)
    # Against the first opponent alone, the second one's 50 is not in the pot.
    calling = xlpoker.range_with_equity(50 / 500, first, board)
    assert book["calling_range"] == calling
    assert book["calls"].startswith(f"{xlpoker.range_combos(calling):.0f} of the 1,1")
    assert [squares(book, "calling_map")[hand] for hand in ("AA", "T9s", "Q2s", "Q2o")] == [1, 1, 0.25, 0]
    assert ["Flush draw", 55, 55, 1] in book["calls_by_holding"]
    assert book["needed_range"] == xlpoker.range_needed(hero, 450, 50, board).replace(",", ", ")
    *_, alone = xlpoker.hand_worst_case(hero, [first], board)[1]
    assert book["worst_cases"][0][2:4] == pytest.approx([alone, 500 * alone - 50])
    *hands, least = xlpoker.hand_worst_case(hero, [first, second], board)[1]
    assert book["worst_cases"][1][:4] == [*hands, pytest.approx(least), pytest.approx(550 * least - 50)]


SIX_HANDS = seated("AhJh", "QQ", "KdQd", "77", "5c4c", "6s6d") | {"board": "Ks9h4h2d"}
SPOTS = {
    "before the flop": seated("AA", "KK") | {"board": ""},
    "river": seated("AhKd", "QQ+") | {"board": "Ks9h4h2d2c"},
    "ends of the deck": seated("As2c", "QQ") | {"board": "Ad9h4h"},
    "ahead": seated("KhKd", "QQ") | {"board": "Ks9h4h"},
    "omaha": seated("AsAhKsKh", "JdTd9c8c") | {"board": "", "game": "Omaha"},
    "named": seated("AhJh", "\xa0", " utg OPEN", "*") | {"board": "Ks9h4h2d2c"},
    "slow": SIX_HANDS,
    "slow, and asked for": SIX_HANDS | {"slow_spots": "Yes"},
}
MISTAKES = {
    'Opponent 2 has "AJz" at character 5': seated("AhJh", "", "QQ+,AJz"),
    'Your hand has "Ah"': seated("Ah", "QQ"),
    "Ks is in both your hand and the board": seated("KsJh", "QQ"),
    "Qd is in both Opponent 1 and Opponent 3": seated("AhJh", "QsQd", "", "QdJd"),
    'Opponent 1 is "none"': seated("AhJh", "none"),
    "The board is": {"board": "Ks9h"},
    '“Dead cards” has "2x"': {"dead": "2x"},
    "Enter your hand": seated("", "QQ", "KK"),
    "at least one opponent": seated("AhJh"),
    "invisible characters": seated("AhJh", "\u2003", "QQ"),
}


@pytest.fixture(scope="module")
def spots(opened):
    everything = SPOTS | MISTAKES
    found = answered(opened("ranges", "addin"), list(everything.values()), "equity", "real_outs", "made_hand", "draws")
    return dict(zip(everything, found, strict=True))


@pytest.mark.libreoffice
def test_a_sheet_that_does_not_apply_says_so(spots):
    found = spots["before the flop"]
    assert [found["equity"], found["equity_map"][1][0]] == pytest.approx([0.819460505] * 2)
    assert {found[name] for name in PROBLEMS[3:]} == {"Enter a board on Equity."}
    assert spots["river"]["next_card_problem"].startswith("The river is out")
    assert (spots["river"]["real_outs"], spots["river"]["made_hand"][:8]) == ("", "Two pair")
    assert spots["ahead"]["real_outs"].startswith("You need none")
    assert spots["omaha"]["equity"] == pytest.approx(0.6148131505477)
    assert all("hold'em only" in spots["omaha"][name] for name in PROBLEMS[1:])


@pytest.mark.libreoffice
def test_the_first_and_last_cards_of_the_deck_are_cards(spots):
    assert spots["ends of the deck"]["made_hand"] == xlpoker.hand_name("As2c", "Ad9h4h")


@pytest.mark.libreoffice
def test_a_range_may_be_named_and_a_star_is_no_wildcard(spots):
    seen = "AhJhKs9h4h2d2c"
    assert spots["named"]["results"][0][:4] == [1, "", xlpoker.range_combos(NAMED_RANGES["UTG open"], seen), 990]


@pytest.mark.libreoffice
def test_slow_spots_wait_to_be_asked_for(spots):
    assert "Slow spots too" in spots["slow"]["next_card_problem"]
    assert numbers(spots["slow, and asked for"]["next_card_grid"])


@pytest.mark.libreoffice
@pytest.mark.parametrize("sentence", MISTAKES)
def test_a_bad_spot_gives_a_sentence_in_the_sheets_words_and_no_figures(spots, sentence):
    found = spots[sentence]
    assert all(sentence in found[name] for name in PROBLEMS), found["verdict"]
    assert not any(numbers(found[name]) for name in FIGURES)
