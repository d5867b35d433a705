"""Damaged and hostile texts: no crash, no hang, and no hand counted that doesn't balance."""

import re
import time
from random import Random

import pytest

from tests.histories.samples import EXPECTED, content, hands_of
from tests.histories.test_summaries import SUMMARIES
from xlpoker.histories.balance import HIGHEST_RAKE
from xlpoker.histories.decision import decisions
from xlpoker.histories.reading import read_text
from xlpoker.histories.statistics import figures

JUNK = [
    "",
    "0",
    "9" * 40,
    "-1",
    "1e9",
    "٣",
    "²",
    "\0",
    "\ud800",
    '"',
    "<",
    "&",
    "[",
    "]",
    "(",
    ")",
    ":",
    ",",
    ".",
    "\n",
]


def mutated(random, text, others):
    for _ in range(random.choice((1, 1, 2, 5))):
        lines = text.split("\n")
        here, there = random.randrange(len(lines)), random.randrange(len(lines))
        way = random.randrange(7)
        if way == 0:
            del lines[here]
        elif way == 1:
            lines.insert(there, lines[here])
        elif way == 2:
            lines[here], lines[there] = lines[there], lines[here]
        elif way == 3:
            lines.insert(here, random.choice(others))
        elif found := list(re.finditer((r"\d", r"\w+", r".")[way - 4], lines[here])):
            start, end = random.choice(found).span()
            new = random.choice("0123456789" if way == 4 else JUNK)
            lines[here] = lines[here][:start] + new + lines[here][end:]
        text = "\n".join(lines)
    return text


@pytest.mark.parametrize("name", EXPECTED)
def test_a_mutated_hand_balances_or_is_refused(name):
    random, counted, refused = Random(name), 0, 0
    samples = list(hands_of(name).values())
    others = content(name).decode().splitlines()
    for _ in range(400):
        sample = random.choice(samples)
        text = mutated(random, sample.text, others)
        hands, _, refusals, _ = read_text(text, sample.players[sample.hero].name)
        counted, refused = counted + len(hands), refused + len(refusals)
        for hand in hands:
            pot = sum(player.put_in for player in hand.players) + hand.house_money
            cashed_out = any(player.won != player.collected for player in hand.players)
            assert abs(pot - hand.fees - sum(player.collected for player in hand.players)) <= 10 * cashed_out, text
            assert 0 <= hand.fees <= pot * HIGHEST_RAKE + 1 or hand.fees == sample.fees, text
            assert all(0 <= player.put_in <= player.stack for player in hand.players), text
            assert figures(hand).all_in_ev >= -hand.players[hand.hero].stack, text
            if random.random() < 0.1:
                assert all(0 <= decision.needed < 1 for decision in decisions(hand)), text
    assert min(counted, refused) > 60


@pytest.mark.parametrize("name", EXPECTED)
def test_a_hand_that_ends_anywhere_is_refused_or_has_its_whole_result(name):
    for sample in hands_of(name).values():
        hero = sample.players[sample.hero]
        for end in range(0, len(sample.text), 7):
            for hand in read_text(sample.text[:end], hero.name).hands:
                found = hand.players[hand.hero]
                assert found.won - found.put_in == hero.won - hero.put_in, sample.text[:end]


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_mutated_summary_never_crashes(name):
    random, text = Random(name), SUMMARIES[name][0]
    found = [read_text(mutated(random, text, text.splitlines())).tournaments for _ in range(200)]
    assert all((tournament.prize or 0) >= 0 for tournaments in found for tournament in tournaments)
    assert sum(map(bool, found)) > 50


@pytest.mark.parametrize("filler", ["1,", " ", "a", "[As (", " - ", '"', "<a ", "Seat 1: x ($1) "])
def test_endless_lines_take_no_time(filler):
    texts = [next(iter(hands_of(name).values())).text for name in EXPECTED] + [text for text, _ in SUMMARIES.values()]
    start = time.process_time()
    for text in texts:
        ends = [found.start() for found in re.finditer("\n", text)]
        for end in (*ends[:3], ends[len(ends) // 2], ends[-1]):
            read_text(text[: end - 3] + filler * (30_000 // len(filler)) + text[end - 3 :])
    # A pattern that backtracks without bound would take minutes.
    assert time.process_time() - start < 20


def test_xml_can_neither_declare_entities_nor_nest_without_end():
    text = content("ipoker-cash.xml").decode()
    laughs = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(30))
    bomb = text.replace("<session", f'<!DOCTYPE session [<!ENTITY a0 "ha">{laughs}]><session', 1)
    for hostile in (bomb.replace("X X", "&a30;", 1), text.replace("X X", "<a>" * 10**6 + "</a>" * 10**6, 1)):
        hands, _, refusals, _ = read_text(hostile)
        assert (len(hands), [refusal.id for refusal in refusals]) == (5, ["9561194042"])
