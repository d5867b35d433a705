"""The plain formulas of equity.xlsx that read a typed range, in LibreOffice, against xlpoker's own parser."""

import random
import re

import pytest

import xlpoker
from tests.support.window import Window
from xlpoker.cards.classes import CLASS_NAMES
from xlpoker.review.usual import NAMED_RANGES
from xlpoker.templates import workbook_path

pytestmark = pytest.mark.libreoffice

WEIGHTS, PROBLEM = "Before the flop!AD14:AP26", "their_range_problem"
RANKS = "23456789TJQKA"
READ = [
    *("QQ+,AK", "aa", "KA", "22", "98", "A10s+", "1010-77", "98s+", "AK+", "AA+", "22-", "A5o-", "32-"),
    *("99-22", "22-99", "AQs-A8s", "A8-AQs", "T9s-54s", "AK-87s", "J9-64", "AKs-AKs", "QQ – 99", "QQ- 99", "44-, 77"),
    *("Ax", "2x", "Kxs", "Kxo+", "Kx+", "2x+", "xx", "xxs", "random", "ANY", "*", "Any two", "any two cards"),
    *("15%", "0.5%", "33.3%", "100%", "7%"),
    *("AA:0.5", "AA: .25", "AA:50%", "AA@50", "AA@12.5%", "AA:1.005", "KK+:0.30000000000000004", "random:0.5,AA"),
    *("22+,!55", "22+ ! 55-77", "22+!55", "random, !Ax, AKs:0.5", "AA,KK,AA:0", "AA:0.5,AA", "AA:1,99:0,88:1"),
    *("AA:0, 75", "AA:0,75s,KK", " AA;KK\nQQ\tJJ\xa0TT,,99\u200388 ", ",AA,"),
    *(text for text in NAMED_RANGES.values() if "(" not in text),
    ",".join(f"{name}:{(i + 1) / 169:.4f}" for i, name in enumerate(CLASS_NAMES)),
]
REFUSED = {
    **{token: token for token in ["AJz", "A", "AKQ", "AAs", "QQ-99s", "AKs-AQo", "AK-Q9", "AA-AK", "QQ++", "AK+s"]},
    **{token: token for token in ["xK", "Kx-", "Kx-Qx", "AK-Ax", "AhKh", "Ahxh", "AKss", "AK-AQss", "A1", "?", "AK-Q"]},
    **{token: token for token in ["AA:", "AA:2", "AA:50", "AA@150", "AA:-1", "AA:0.5.1", "AA:1e-3", "AA::1", "101%"]},
    "QQ+, AJz, KTy": "AJz",
    "!55": "!55",
    "22+,!55:0.5": "!55:0.5",
    "22+,!": "!",
    "QQ:0,75": "QQ:0",
    "QQ:0,310": "QQ:0",
    "QQ@12,35": "QQ@12",
    "AKs 50%": "50%",
    "11.3%, 44+ ATs+": "11.3%",
    "5%-10%": "5%-10%",
    "AA,0.5(KK,QQ)": "0.5(KK",
    "[50]AA[/50]": "[50]AA[/50]",
    "{ 99, AQs }": "{",
    "0.15": "0.15",
}


def read(opened, text):
    problem, weights = opened("equity").type({"their_range_text": text}).read([PROBLEM, WEIGHTS]).values()
    return problem, [weight for row in weights for weight in row]


def parsed(text):
    return pytest.approx([weight for row in xlpoker.range_grid(text) for weight in row], abs=1e-12)


def test_the_usual_notation_is_read_as_the_functions_read_it(opened):
    for text in READ:
        assert read(opened, text) == ("", parsed(text)), text


def test_anything_else_is_refused_and_quoted(opened):
    for text, token in REFUSED.items():
        assert read(opened, text)[0].startswith(f"Their range has “{token}”."), text


def test_no_entry_past_the_last_row_is_dropped(opened):
    assert "more than 169 entries" in read(opened, "AA," * 169 + "KK")[0]


def random_entry(rng):
    first, second = rng.choices(RANKS, k=2)
    step, suffix = rng.randrange(6), rng.choice(["", "s", "o"]) * (first != second)
    moved = "".join(RANKS[max(0, RANKS.index(rank) - step)] for rank in (first, second))
    tail = rng.choice(["", "", "+", "-", f"-{moved}{suffix}", f"-{first}{moved[1]}"])
    hands = first + second + suffix + tail if rng.random() < 0.85 else f"{first}x{suffix}{rng.choice(['', '+'])}"
    return rng.choice([hands, hands, f"!{hands}", f"{hands}:{rng.random():.2f}", f"{hands}@{rng.randrange(101)}"])


def test_whatever_is_read_is_read_as_the_functions_read_it(opened):
    """Ranges with slips of the finger. One that is refused must quote a part of itself."""
    rng, accepted = random.Random(6), 0
    for _ in range(120):
        text = rng.choice([",", ", ", " "]).join([rng.choice(CLASS_NAMES), *(random_entry(rng) for _ in range(2))])
        if rng.random() < 0.6:
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(["", *"AK5soxh+-:@%!.,01 "]) + text[at + rng.randrange(2) :]
        problem, weights = read(opened, text)
        if problem and "empty" not in problem:
            assert re.search("“(.*)”", problem)[1] in text.replace(" ", ""), text
        else:
            assert weights == parsed(text), text
            accepted += 1
    assert 40 < accepted < 100


def test_what_is_typed_at_the_keyboard_stays_as_typed():
    """Calc could complete QQ+ from QQ+,AK, and make numbers of the others."""
    with Window(workbook_path("equity")) as window:
        assert window.enter("their_range_text", "QQ+,AK")
        for yours in ("QQ+", "22+", "99-22", "15%", "99:0.5,AA"):
            assert window.enter("your_range_text", yours)
            assert window.value("your_range_equity") == pytest.approx(xlpoker.hand_equity(yours, "QQ+,AK")), yours
