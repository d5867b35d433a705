"""equity.xlsx in LibreOffice with no extension, against the engine."""

import random
import re
from itertools import combinations

import pytest

import xlpoker
from tests.support.office import running_office
from tests.support.shipped import shipped
from xlpoker.cards.classes import CLASS_NAMES
from xlpoker.cards.notation import parse_cards
from xlpoker.registry import PokerError
from xlpoker.templates import workbook_path

pytestmark = [pytest.mark.libreoffice, pytest.mark.slow]

WORKBOOK = workbook_path("equity")
TYPED_RANGES = ["river_range_text", "their_range_text", "your_range_text"]
RANKS = "AKQJT98765432"
# Small decks make the rare hands, ties and boards that play common.
DECKS = [
    [rank + suit for rank in ranks for suit in suits]
    for ranks, suits in [
        (RANKS, "shdc"),
        (RANKS, "sh"),
        ("A23456", "shdc"),
        ("A234567", "dc"),
        ("AKQJT9", "hc"),
        ("K962", "shdc"),
        ("AQ873", "shdc"),
    ]
]
KINDS = [
    *("Royal flush", "Straight flush", "Four of a kind", "Full house", "Flush", "Straight"),
    *("Three of a kind", "Two pair", "Pair", "High card"),
]
# Each with the hero's share, known without the engine.
RIVERS = [
    ("Ah2d", "KsKd", "3c4s5h9dJc", 1),  # A wheel beats a pair,
    ("Ah2d", "6s2c", "3c4s5h9dJc", 0),  # and is the lowest straight.
    ("Ah2h", "Kh9h", "3h4h5h9d9c", 1),  # A steel wheel beats a higher flush.
    ("QsKd", "7s7d", "Ah2c3d9s8h", 0),  # Straights don't wrap around the ace.
    ("3s3d", "Ah2c", "KsKd9h9c5d", 0),  # The pair is counterfeited,
    ("3s3d", "4h2c", "KsKd9h9c5d", 0.5),  # and the board's five plays for both.
    ("8s8d", "7h6c", "KsKd9h9c5d", 1),  # One of a third pair can be the kicker.
    ("2s2d", "AhAc", "9s8d7h6c5d", 0.5),  # The board plays: a straight,
    ("2s3s", "AhAc", "AsQs9s7s5s", 0.5),  # a flush,
    ("6s3d", "AhAc", "AsQs9s7s5s", 1),  # unless a suited card beats its lowest,
    ("KsKd", "2h3c", "7s7d7h7cAd", 0.5),  # and quads with an ace.
    ("QsQd", "Kh3c", "7s7d7h7c2d", 0),  # Only one card counts beside quads.
    ("9s9d", "KsQd", "9hKhKd4c4s", 0),
    ("9s9d", "8s8d", "9h4h4d4c2s", 1),  # Two sets of three are a full house.
    ("9h2c", "AhKh", "8h7h6h5cTd", 0),  # A straight and a flush are no straight flush.
    ("AsKd", "AhQc", "Ad9s9h4c4d", 1),
    ("As3d", "Ah2c", "AdKs9h8c5d", 0.5),  # The sixth card doesn't count.
]


def close(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


def deal(chance, number, *sizes):
    cards = iter(chance.sample(DECKS[number % len(DECKS)], sum(sizes)))
    return ["".join(next(cards) for _ in range(size)) for size in sizes]


def paint(weights):
    return [[weights.get(name, "") for name in CLASS_NAMES[start : start + 13]] for start in range(0, 169, 13)]


def random_range(chance):
    """The marks, and the same range as text."""
    marks = {
        name: chance.choice(["x", "X", " x ", 1, 0.5, round(chance.uniform(0.01, 1), 3)])
        for name in chance.sample(CLASS_NAMES, chance.choice([8, 20, 60, 169]))
    }
    return paint(marks), ",".join(f"{name}:{1 if isinstance(mark, str) else mark}" for name, mark in marks.items())


def results(*players_and_board):
    """The first player's equity, and chances to win, split and lose."""
    *players, board = players_and_board
    return xlpoker.hand_equity_table(players, board)[1][1:5]


def lead(hero, villain, board):
    ours, theirs = xlpoker.hand_rank(hero + board), xlpoker.hand_rank(villain + board)
    return "ahead" if ours < theirs else "behind" if ours > theirs else "level"


def test_the_file_is_small():
    assert WORKBOOK.stat().st_size < 1_000_000


def test_showdown_agrees_with_the_engine(opened):
    chance = random.Random(13)
    dealt = [deal(chance, number, 2, 2, 3 + number % 3) for number in range(63)]
    dealt += [(hero, villain, board[:size]) for hero, villain, board, _ in RIVERS for size in (6, 8, 10)]
    dealt.append(("AsKs", "2h2d", "QsJsTs"))
    shares = ["hero_equity", "hero_wins", "hero_splits", "villain_wins"]
    names = [*shares, "villain_equity", "hero_hand", "villain_hand", "next_card_equities", "one_card_equity"]
    names += [f"{what}_{where}" for what in ("cards", "list") for where in ("ahead", "level", "behind")]
    got = opened("equity").answers(
        [dict(zip(("hero", "villain", "board"), spot, strict=True)) for spot in dealt], names
    )
    for (hero, villain, board), answer in zip(dealt, got, strict=True):
        spot = hero, villain, board
        assert [answer[name] for name in shares] == close(results(*spot)), spot
        assert answer["villain_equity"] == close(1 - answer["hero_equity"]), spot
        assert answer["hero_hand"] == xlpoker.hand_name(hero + board), spot
        assert answer["villain_hand"] == xlpoker.hand_name(villain + board), spot
        check_next_card(hero, villain, board, answer)
    by_spot = {tuple(spot): answer["hero_equity"] for spot, answer in zip(dealt, got, strict=True)}
    assert [by_spot[spot[:3]] for spot in RIVERS] == [spot[3] for spot in RIVERS]
    assert {re.split(r",| of (?!a kind)", answer["hero_hand"])[0] for answer in got} == set(KINDS)


def check_next_card(hero, villain, board, answer):
    spot = hero, villain, board
    shown = {
        rank + suit: answer["next_card_equities"][i][j] for i, suit in enumerate("shdc") for j, rank in enumerate(RANKS)
    }
    shown = {card: equity for card, equity in shown.items() if equity != ""}
    if len(board) == 10:
        assert (shown, answer["cards_ahead"], answer["one_card_equity"]) == ({}, "", ""), spot
        return
    _, *rows = xlpoker.hand_outs_grid(hero, villain, board)
    expected = {rank + row[0][0].lower(): e for row in rows for rank, e in zip(RANKS, row[1:], strict=True) if e != ""}
    assert shown == close(expected), spot
    leads = {card: lead(hero, villain, board + card) for card in expected}
    for where in ("ahead", "level", "behind"):
        cards = [card for card in leads if leads[card] == where]
        assert answer[f"cards_{where}"] == len(cards), spot
        if cards and where != lead(*spot):
            assert sorted(answer[f"list_{where}"].split()) == sorted(cards), spot
    if lead(*spot) == "behind":
        assert answer["cards_ahead"] + answer["cards_level"] / 2 == close(xlpoker.hand_outs(*spot)), spot
    if len(board) == 6:
        kept = sum(equity for card, equity in expected.items() if leads[card] != "behind")
        assert answer["one_card_equity"] == close(kept / 45), spot


def test_river_agrees_with_the_engine(opened):
    chance = random.Random(14)
    dealt = [deal(chance, number, 2, 5) for number in range(28)] + [(hero, board) for hero, _, board, _ in RIVERS]
    ranges = [random_range(chance) for _ in dealt]
    spots = [
        {"river_hand": hand, "river_board": board, "river_range": marks}
        for (hand, board), (marks, _) in zip(dealt, ranges, strict=True)
    ]
    shares = ["river_equity", "river_wins", "river_splits", "river_losses"]
    got = opened("equity").answers(
        spots, [*shares, "river_hand_name", "river_combinations", "river_map", "river_kinds"]
    )
    for (hand, board), (_, text), answer in zip(dealt, ranges, got, strict=True):
        assert [answer[name] for name in shares] == close(results(hand, text, board)), (hand, board)
        assert answer["river_hand_name"] == xlpoker.hand_name(hand + board)
        assert answer["river_combinations"] == close(xlpoker.range_combos(text, hand + board))
    for (hand, board), (_, text), answer in list(zip(dealt, ranges, got, strict=True))[:7]:
        check_river_details(hand, board, dict(each.split(":") for each in text.split(",")), answer)


def check_river_details(hand, board, weights, answer):
    """By ranking each combination in turn."""
    kinds, shares = dict.fromkeys(KINDS[1:], 0), {}
    for high, low in combinations([card for card in DECKS[0] if card not in hand + board], 2):
        name = high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")
        if name in weights:
            words = xlpoker.hand_name(high + low + board).replace("Royal", "Straight")
            kinds[next(kind for kind in kinds if words.startswith(kind))] += float(weights[name])
            shares.setdefault(name, []).append({"ahead": 1, "level": 0.5, "behind": 0}[lead(hand, high + low, board)])
    figures = [figure for row in answer["river_map"][1::2] for figure in row]
    shown = {name: figure for name, figure in zip(CLASS_NAMES, figures, strict=True) if figure != ""}
    assert shown == close({name: sum(each) / len(each) for name, each in shares.items()})
    listed = {row[start]: row[start + 3] for row in answer["river_kinds"] for start in (0, 7) if row[start]}
    assert listed == close(kinds)


def test_before_the_flop_agrees_with_the_engine(opened):
    chance = random.Random(15)
    hands = [deal(chance, number, 2)[0] for number in range(14)]
    hands += [*chance.sample(CLASS_NAMES, 8), "AK", "ka", "2As", "22", "10 9 o", "A♠ 10♠"]
    ranges = [(random_range(chance), random_range(chance)) for _ in hands]
    ranges[-1] = (paint({"AA": "x"}), "AA"), (paint({"AA": "x", "AKs": 0.25}), "AA,AKs:0.25")
    spots = [
        {"preflop_hand": hand, "their_range": theirs[0], "your_range": yours[0]}
        for hand, (theirs, yours) in zip(hands, ranges, strict=True)
    ]
    shares = [[f"{who}_{what}" for what in ("equity", "wins", "splits", "losses")] for who in ("preflop", "your_range")]
    got = opened("equity").answers(spots, [*shares[0], *shares[1], "preflop_map", "preflop_combinations"])
    for hand, ((_, theirs), (_, yours)), answer in zip(hands, ranges, got, strict=True):
        for names, hero in zip(shares, (hand.replace("10 9 o", "T9o").replace(" ", ""), yours), strict=True):
            assert [answer[name] for name in names] == close(results(hero, theirs, None)), hand
        for row, expected in zip(answer["preflop_map"][1::2], xlpoker.range_equity_grid(theirs), strict=True):
            assert row == close(expected)
    assert got[-1]["preflop_combinations"] == 3


def test_cards_are_read_in_every_spelling_that_the_functions_take(opened):
    def is_a_gap(mark):
        try:
            return len(parse_cards(f"Ah{mark}Td", "cards")) == 2
        except PokerError:
            return False

    gaps = list(filter(is_a_gap, map(chr, [*range(0x100), 0x1680, *range(0x2000, 0x2070), 0x3000, 0xFEFF])))
    assert {" ", ",", "\xa0", "\t"} < set(gaps)
    hands = ["AhTd", "ah td", "Ah,Td", "[Ah Td]", "AH10D", "A♥T♦", "A♥️10♦️", " A h 10 d ", "A♡\ufe0eT♢"]
    hands += [f"Ah{''.join(gaps)}Td"]
    spots = [{"hero": hand, "villain": "9♠ 9♧", "board": "[K♤ 9h; 4♣️]"} for hand in hands]
    expected = xlpoker.hand_equity("AhTd", "9s9c", "Ks9h4c")
    assert [answer["hero_equity"] for answer in opened("equity").answers(spots, ["hero_equity"])] == close(
        [expected] * len(hands)
    )


BAD_INPUT = {
    "showdown": [
        ({"hero": ""}, "Type your hand: two cards"),
        ({"villain": " "}, "Type their hand: two cards"),
        ({"board": ""}, "use the sheet Before the flop"),
        ({"hero": "Ah"}, "Your hand has 1 card."),
        ({"hero": "AhKhQh"}, "Your hand has 3 cards."),
        ({"board": "Ks9h"}, "The board has 2 cards. Type 3, 4 or 5"),
        ({"board": "Ks9h4h2c3c5c"}, "The board has more than 5 cards"),
        ({"board": "Ks9h4h2c3c5c6c7c"}, "The board has more than 5 cards"),
        ({"hero": "AhKx"}, "Your hand has “Kx”, which is not a card"),
        ({"hero": "AhK"}, "Your hand has “K”"),
        ({"hero": "AhKh!"}, "Your hand has “!”"),
        ({"villain": "AKs"}, "Their hand has “Ak”"),
        ({"villain": "1h9d"}, "Their hand has “1h”"),
        ({"villain": "1 0h9d"}, "Their hand has “1"),
        ({"villain": "**9d"}, "Their hand has “**”"),
        ({"villain": "?s9d"}, "Their hand has “?s”"),
        ({"villain": 99}, "Their hand has “99”"),
        ({"board": "Ks9h4h2c3c?"}, "The board has “?”"),
        ({"hero": "AhAh"}, "Ah is in your hand twice"),
        ({"villain": "9sAh"}, "Ah is in both your hand and their hand"),
        ({"board": "Ks9d4h"}, "9d is in both their hand and the board"),
        ({"board": "Ks9h4h2cKh"}, "Kh is in both your hand and the board"),
        ({"board": "Ks9h4h10cTc"}, "Tc is in the board twice"),
    ],
    "river": [
        ({"river_board": "Ks9h4h7c"}, "The board has 4 cards. Type all 5"),
        ({"river_hand": "Ks2c"}, "Ks is in both your hand and the board"),
        ({"river_hand": "KdQ"}, "Your hand has “Q”"),
        ({"river_range": paint({})}, "Their range is empty"),
        ({"river_range_text": "QQ+, AJz, 77"}, "Their range has “AJz”"),
        ({"river_range_text": "AA:0"}, "Their range is empty"),
        ({"river_range_text": ","}, "Their range is empty"),
        ({"river_range": paint({"AA": 0})}, "Their range is empty"),
        ({"river_range": paint({"KK": "x"}), "river_hand": "KdKh"}, "Nothing is left of their range"),
        ({"river_range": paint({"AA": "x", "KTo": 50})}, "In their range, KTo must be x"),
        ({"river_range": paint({"AA": "x", "T9s": "yes"})}, "In their range, T9s must be x"),
        ({"river_range": paint({"AA": "x", "22": -0.5})}, "In their range, 22 must be x"),
    ],
    "preflop": [
        ({"preflop_hand": ""}, "Type your hand"),
        ({"preflop_hand": "Ah"}, "Your hand has 1 card"),
        ({"preflop_hand": "A"}, "Your hand has “A”"),
        ({"preflop_hand": "AhAh"}, "Ah is in your hand twice"),
        ({"preflop_hand": "AhKx"}, "“Kx”"),
        *(({"preflop_hand": hand}, "Type one hand") for hand in ("QQ+", "AAs", "AKh", "AKs,QQ", "AKso")),
        ({"their_range": paint({})}, "Their range is empty"),
        ({"their_range": paint({"AKs": 2})}, "In their range, AKs must be x"),
    ],
    "your_range": [
        ({"your_range": paint({})}, "Your range is empty"),
        ({"your_range_text": "QQ+,AhKh"}, "Your range has “AhKh”"),
        ({"their_range_text": "AA,KK:2"}, "Their range has “KK:2”"),
        ({"your_range": paint({"72o": "?"})}, "In your range, 72o must be x"),
        ({"their_range": paint({})}, "Their range is empty"),
    ],
}
FIGURES = {
    "showdown": ["hero_equity", "villain_equity", "one_card_equity", "call_ev", "showdown_advice", "cards_ahead"],
    "river": ["river_equity", "river_losses", "river_combinations", "river_ev", "river_advice"],
    "preflop": ["preflop_equity", "preflop_splits", "preflop_ev", "preflop_advice"],
    "your_range": ["your_range_equity", "your_range_splits", "your_range_ev"],
}


@pytest.mark.parametrize("part", BAD_INPUT)
def test_bad_input_gives_a_sentence_that_names_it_and_no_number(opened, part):
    spots, sentences = zip(*BAD_INPUT[part], strict=True)
    got = opened("equity").answers(spots, [f"{part}_verdict", *FIGURES[part]], no_errors=True)
    for spot, sentence, answer in zip(spots, sentences, got, strict=True):
        assert sentence in answer.pop(f"{part}_verdict"), spot
        assert set(answer.values()) == {""}, spot


def test_a_row_inserted_into_a_painted_range_is_noticed():
    script = """
        document.Sheets["River"].Rows.insertByIndex(17, 1)
        names = "river_verdict", "river_equity"
        result = [document.NamedRanges[name].ReferredCells.getDataArray()[0][0] for name in names]
    """
    verdict, equity = running_office().run(WORKBOOK, script)
    assert ("gained or lost a row" in verdict, equity) == (True, "")


def test_an_error_value_is_no_card_or_range(opened):
    (answer,) = opened("equity").answers([{"hero": "=1/0"}], ["showdown_verdict", "hero_equity"])
    assert (answer["showdown_verdict"][:13], answer["hero_equity"]) == ("Your hand has", "")
    assert opened("equity").type({"river_range_text": "=1/0"})["river_verdict"].startswith("Their range has “?”")


def test_call_or_fold(opened):
    turn = {"hero": "As2s", "villain": "AhKd", "board": "7s8sKh3c"}
    cases = [
        ({}, "Call only if someone is all-in"),
        ({"to_call": 5}, "Call: it wins"),
        ({"to_call": 100}, "Fold: calling loses"),
        (turn | {"pot": 70, "to_call": 18}, "Break even"),
        (turn | {"pot": 100, "to_call": 10}, "Call: it wins 12.50 on average."),
        ({"pot": ""}, "type the pot and the amount to call"),
        ({"pot": 20}, "The call is more than the pot"),
        ({"to_call": "lots"}, "“To call” must be a number"),
    ]
    names = ["showdown_advice", "hero_equity", "one_card_equity", "call_ev", "one_card_ev", "equity_needed"]
    got = opened("equity").answers([spot for spot, _ in cases], names)
    for (spot, sentence), answer in zip(cases, got, strict=True):
        assert sentence in answer["showdown_advice"], spot
        assert 0 < answer["hero_equity"] < 1
    # Each of 9 hearts leaves the set 9 of 44 rivers to fill up.
    example = got[0]
    assert (example["one_card_equity"], example["equity_needed"]) == close((9 / 45 * 35 / 44, 0.2))
    assert example["one_card_ev"] == close(125 * 9 / 45 * 35 / 44 - 25)
    assert example["call_ev"] == close(125 * example["hero_equity"] - 25)
    assert got[-1]["call_ev"] == ""


def test_river_and_preflop_prices(opened):
    spots = [{"river_pot": 90, "river_to_call": 30, "preflop_pot": 12, "preflop_to_call": 8}]
    names = [f"{part}_{what}" for part in ("river", "preflop", "your_range") for what in ("equity", "needed", "ev")]
    (answer,) = opened("equity").answers(spots, names)
    for part, pot, call in (("river", 90, 30), ("preflop", 12, 8), ("your_range", 12, 8)):
        equity = answer[f"{part}_equity"]
        assert answer[f"{part}_needed"] == close(call / (pot + call))
        assert answer[f"{part}_ev"] == close(equity * pot - (1 - equity) * call)


def test_nothing_can_complete_a_typed_hand_or_range():
    workbook = shipped("equity")
    typed = ["hero", "villain", "board", "river_hand", "river_board", "preflop_hand"]
    columns = [workbook.names[name].rpartition("$")[0] for name in [*typed, *TYPED_RANGES]]
    assert len(set(columns)) == len(columns)
    for name, column in zip([*typed, *TYPED_RANGES], columns, strict=True):
        texts = [text for (text,) in workbook[f"{column}1:{column[-1]}60"] if isinstance(text, str)]
        assert [text for text in texts if re.match(r"(?i)([2-9tjqka][cdhs]?){2}.", text)] in ([], [workbook[name]])
    assert workbook["hero_equity"] == close(xlpoker.hand_equity("AhKh", "9s9d", "Ks9h4h"))


def test_a_typed_range_is_used_instead_of_the_squares(opened):
    texts = dict(zip(TYPED_RANGES, ["QQ+,AK, 97s:0.5", "15%", "22+ Axs !55 KQ@25"], strict=True))
    river, theirs, yours = texts.values()
    book = opened("equity").type(texts | {"their_range": paint({"AKs": "wrong"})})
    assert book["river_equity"] == close(xlpoker.hand_equity("KdQd", river, "Ks9h4h7c2d"))
    assert book["preflop_equity"] == close(xlpoker.hand_equity("AhJh", theirs))
    assert book["your_range_equity"] == close(xlpoker.hand_equity(yours, theirs))
    assert book.type(dict.fromkeys(texts, " \xa0"))["river_equity"] == close(shipped("equity")["river_equity"])
