"""Every draw that a chart, card or hand-out names, against all the turns and rivers that can be dealt to it."""

import functools
import re
from collections import Counter
from itertools import combinations

import pytest

from tests.support.shipped import shipped

# For each name: a hand, a board, and what completes it. F is a flush, S a straight and H a full house or quads.
# After + come the ranks that help. "a; b" on a chart is two draws.
HOLDEM = {
    "Set to quads": "5c5d Ks5h2d +5",
    "Pocket pair to a set": "5c5d Ks9h2d +5",
    "One overcard": "Ac5d Ks9h2d +A",
    "Gutshot": "QcJd Ks9h2d S",
    "Pair to two pair or trips": "Ac9d Ks9h2d +A9",
    "Two overcards": "AcKd 9s7h2d +AK",
    "Gutshot + overcard": "KcJd Qs9h2d S+K",
    "Open-ended": "8c7d 9s6h2d S",
    "Open-ended straight draw": "8c7d 9s6h2d S",
    "Flush draw": "Ah5h Kh9h2d F",
    "Gutshot + two overcards": "KcQd Js9h2d S+KQ",
    "Open-ended + overcard": "QcTd Js9h2d S+Q",
    "Flush draw + gutshot": "QhJh Kh9h2d FS",
    "Open-ended + pair": "8c7d 9s8h6d S+87",
    "Flush draw + pair": "Ah2h Kh9h2d F+A2",
    "Flush draw + open-ended": "8h7h 9h6h2d FS",
    "Flush draw + gutshot + two pair (turn)": "9h8h 9c8dQhJh FSH",
    "Flush draw + gutshot + pair": "9h8h 9cQhJh FS+98",
    "Flush draw + gutshot + two overcards": "KhQh Jh9h2d FS+KQ",
    "Flush draw + open-ended + two pair (turn)": "9h8h 9c8dTh7h FSH",
    "Flush draw + open-ended + pair": "9h8h 9cTh7h FS+98",
    "Flush draw + open-ended + two overcards": "KhQh JhTh2d FS+KQ",
    "Two pair to a full house": "Kc9d Ks9h2d H",
    "Set to a full house or quads": "9c9d Ks9h2d H",
}
OMAHA = {
    "Set to quads": "5c5d8s8c Ks5h2d +5",
    "Pocket pair to a set": "5c5dAsQc Ks9h2d +5",
    "Top pair to top two pair": "AcKd3s4c Ks9h2d +A",
    "Gutshot": "QcJd7s7c Ks9h2d S",
    "Top pair to trips or top two pair": "AcKd3s4c Ks9h2d +AK",
    "Gutshot + pocket pair": "QcJd7s7c Ks9h2d S+7",
    "Flush draw, with four of the suit in hand": "Ah5h3h4h Kh9h2d F",
    "Open-ended straight draw": "JcTd4s4c 9s8h2d S",
    "Flush draw": "Ah5h3s4c Kh9h2d F",
    "Inside wrap (KQJx on AT2)": "KcQdJs5c AsTh2d S",
    "Open-ended + pocket pair": "JcTd4s4c 9s8h2d S+4",
    "Flush draw + pocket pair": "Ah4h4sQc Kh8h2d F+4",
    "Flush draw + gutshot": "QhJh7s7c Kh9h2d FS",
    "Wrap (QJTx on 982)": "QcJdTs3c 9s8h2d S",
    "Flush draw + gutshot + pocket pair": "Qh4hJs4c Kh9h2d FS+4",
    "Flush draw + open-ended": "JhTh4s4c 9h8h2d FS",
    "Wrap (QJT7 on 982)": "QcJdTs7c 9s8h2d S",
    "Wrap (JT7x on 982)": "JcTd7s2c 9s8h2d S",
    "13-card wrap + flush draw (A and Q suited)": "AhQhJsTc 9h8h2d FS",
    "Full wrap (JT76 on 982)": "JcTd7s6c 9s8h2d S",
    "16-card wrap + flush draw": "QhJhTs7c 9h8h2d FS",
    "17-card wrap + flush draw (J and T suited)": "JhTh7s2c 9h8h2d FS",
    "Full wrap + flush draw": "JhTh7s6c 9h8h2d FS",
    "Two pair to a full house": "Kc9dAs4c Ks9h2d H",
    "Three pair to a full house": "Kc9d2s4c Ks9h2d H",
    "Set to a full house or quads": "9c9dAs4c Ks9h2d H",
    "Set + flush draw + gutshot": "9s9dQhJh 9c8h2h FSH",
    "Set + flush draw + open-ended": "9s9dJhTh 9c8h2h FSH",
}
SHORT_DECK = {
    "Set to quads": "7c7d Ks7hTd +7",
    "Pocket pair to a set": "7c7d KsJh9d +7",
    "One overcard": "Ac7d KsJh9d +A",
    "Gutshot": "QcJd Ks9h6d S",
    "Flush draw": "Ah7h KhJh9d F",
    "pair to two pair or trips": "Ac9d Ks9h6d +A9",
    "Two overcards": "AcKd Js8h6d +AK",
    "Gutshot + overcard": "KcJd Qs9h6d S+K",
    "Open-ended": "QcJd Ts9h6d S",
    "flush draw + gutshot": "QhJh Kh9h6d FS",
    "Gutshot + pair": "9c8d 9sQhJd S+98",
    "Flush draw + pair": "Ah7h KhJh7d F+A7",
    "Flush draw + open-ended": "QhJh Th9h6d FS",
    "Open-ended + two pair (turn)": "9c8d 9s8hTd7c SH",
    "Open-ended + pair": "9c8d 9sThJd S+98",
    "Open-ended + two overcards": "QcJd Ts9h6d S+QJ",
    "Flush draw + open-ended + two pair (turn)": "9h8h 9c8dTh7h FSH",
    "Flush draw + open-ended + pair": "9h8h 9cTh7h FS+98",
    "Flush draw + open-ended + two overcards": "QhJh Th9h6d FS+QJ",
    "Two pair to a full house": "Kc9d Ks9h6d H",
    "Set to a full house or quads": "9c9d Ks9h6d H",
}
ALL_RANKS = "23456789TJQKA"


@functools.cache
def dealt(example, ranks=ALL_RANKS):
    """The outs on the flop, the outs after most turns that miss, and the chance by the turn, river and both."""
    hand, board, helps = example.split()
    hand, board = re.findall("..", hand), re.findall("..", board)
    made, _, good_ranks = helps.partition("+")
    straights = [set(("A" + ranks)[low : low + 5]) for low in range(len(ranks) - 3)]

    def makes(five):
        counts = Counter(rank for rank, _ in five)
        return (
            ("F" in made and len({suit for _, suit in five}) == 1)
            or ("S" in made and set(counts) in straights)
            or ("H" in made and len(counts) == 2)
        )

    def completes(*new):
        cards = [*board, *new]
        omaha = (two + three for two in combinations(hand, 2) for three in combinations(cards, 3))
        fives = omaha if len(hand) == 4 else combinations(hand + cards, 5)
        return any(rank in good_ranks for rank, _ in new) or (bool(made) and any(map(makes, fives)))

    assert not completes()
    unseen = sorted({rank + suit for rank in ranks for suit in "cdhs"} - {*hand, *board})
    misses = [card for card in unseen if not completes(card)]
    outs = len(unseen) - len(misses)
    if len(board) == 4:
        return None, outs, [None, outs / len(unseen), None]
    runners = [pair for pair in combinations(misses, 2) if completes(*pair)]
    ((turn_outs, _),) = Counter(outs + sum(turn in pair for pair in runners) for turn in misses).most_common(1)
    never = (len(misses) * (len(misses) - 1) - 2 * len(runners)) / (len(unseen) * (len(unseen) - 1))
    return outs, turn_outs, [outs / len(unseen), turn_outs / (len(unseen) - 1), 1 - never]


def check(name, counts, chances, *example):
    outs, turn_outs, expected = dealt(*example)
    assert (outs or counts[0], turn_outs) == (counts[0], counts[-1]), name
    assert chances == pytest.approx(
        [shown if one is None else one for shown, one in zip(chances, expected, strict=True)]
    ), name


@pytest.mark.parametrize(
    ("sheet", "examples", "ranks"),
    [("Chart", HOLDEM, ALL_RANKS), ("Omaha", OMAHA, ALL_RANKS), ("Short deck", SHORT_DECK, ALL_RANKS[4:])],
)
def test_the_charts(sheet, examples, ranks):
    rows = [row for row in shipped("outs-chart")[f"{sheet}!A6:K60"] if row[0] and row[1] and row[2]]
    assert len(rows) > 18
    for outs, names, *figures in rows:
        for name in names.split("; "):
            check(name, [float(count) for count in str(outs).split("→")], figures[::3], examples[name], ranks)


def test_a_set_fills_up_as_often_as_is_well_known():
    for sheet, percent in (("Chart", 33.4), ("Short deck", 48.4)):
        (row,) = (row for row in shipped("outs-chart")[f"{sheet}!A6:K60"] if row[1] == "Set to a full house or quads")
        assert (row[0], round(100 * row[8], 1)) == ("7→10", percent)


def test_the_pocket_cards():
    rows = [[cell for cell in row if cell is not None] for row in shipped("outs-chart")["Pocket card!A3:R60"]]
    draws = [row for row in rows if row and isinstance(row[0], float)]
    assert len(draws) == 4 * 7
    for outs, name, *chances in draws:
        check(name, [outs], chances, HOLDEM[name], ALL_RANKS)


def test_the_draws_in_pricing():
    pricing = shipped("pricing")
    draws = [row for row in pricing["Hand-out!A17:B40"] if isinstance(row[1], float)]
    assert len(draws) == 12
    for name, outs in draws:
        assert dealt(HOLDEM[name], ALL_RANKS)[:2] == (outs, outs)
    turn, _, river = dealt(HOLDEM["Flush draw"], ALL_RANKS)[2]
    assert any(
        f"{turn:.0%} for a flush draw on the flop, not {river:.0%}" in str(row) for row in pricing["EV tree!A1:A40"]
    )
    outs, _, (*_, river) = dealt(HOLDEM["Set to a full house or quads"], ALL_RANKS)
    assert f"{river:.1%} of the time, which is more than its {outs} outs give" in pricing["Call or fold!A24"]
