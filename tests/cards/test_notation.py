import contextlib
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cards.brute_force import COMBOS, RANKS, grid_names, range_of
from xlpoker import PokerError
from xlpoker.cards.deck import card_text
from xlpoker.cards.game import GAMES
from xlpoker.cards.notation import parse_cards, parse_range, ranges
from xlpoker.cards.notation.cards import scan_cards
from xlpoker.cards.notation.printing import format_range
from xlpoker.registry import find_function
from xlpoker.registry.boundary import call_from_cell

NAMES = [name for row in grid_names() for name in row]
BUTTON = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,65s,54s,A9o+,KTo+,QTo+,JTo"


def read(text, game="holdem"):
    weights = parse_range(text, "hands", GAMES[game])
    return {combo: weight for combo, weight in zip(COMBOS, weights, strict=True) if weight}


def listed(text):
    """A range from the plainest spelling: "AA AKs=0.5"."""
    items = [item.partition("=") for item in text.split()]
    return range_of({name: float(weight or 1) for name, _, weight in items})


def as_array(combos):
    return np.array([combos.get(combo, 0.0) for combo in COMBOS])


TEN_AND_KING = ["ThKd", "th kd", "Th,Kd", "[Th Kd]", "10hKd", "T♥K♦", "T♥️K♦️", "T♡ K♢", "\xa0Th\xa0\tKD\n", "T h K d"]


@pytest.mark.parametrize("text", TEN_AND_KING)
def test_every_spelling_of_two_cards(text):
    assert card_text(parse_cards(text, "board")) == "ThKd"
    assert read(text) == listed("KdTh")


@pytest.mark.parametrize(
    ("text", "part"),
    [("Ks9h4x", '"4x" at character 5'), ("Ks 9", '"9" at character 4'), ("K♠ 1h", '"1h"'), ("KsKs2d", "Ks twice")],
)
def test_bad_cards_are_quoted(text, part):
    with pytest.raises(PokerError, match=part) as error:
        parse_cards(text, "board")
    assert error.value.code == "#VALUE!"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("AK", "AKs AKo"),
        ("KA", "AKs AKo"),
        ("kaS", "AKs"),
        ("25", "52s 52o"),
        ("A10s 1010 109o", "ATs TT T9o"),
        ("QQ+", "QQ KK AA"),
        ("ATs+", "ATs AJs AQs AKs"),
        ("AQ+", "AQs AQo AKs AKo"),
        ("98s+", "98s"),
        ("JTs-AKs", "JTs QJs KQs AKs"),
        ("44-22", "22 33 44"),
        ("22–44", "22 33 44"),
        ("22 - 44", "22 33 44"),
        ("A8s-ATs", "A8s A9s ATs"),
        ("T8o-86o", "T8o 97o 86o"),
        ("KQ-KJ", "KQs KQo KJs KJo"),
        ("AA;KK\r\nQQ JJ,,TT\xa099,", "AA KK QQ JJ TT 99"),
        ("AA, Kh Qh, [Jd, 10d] 9♣️8♣️", "AA KhQh JdTd 9c8c"),
        ("AsAh,KsKh", "AsAh KsKh"),
        ("99:0.75", "99=0.75"),
        ("2d2c: 0.3094, 3d3c: 1", "2d2c=0.3094 3d3c"),
        ("AA:1.01,KK:1.0001", "AA KK"),
        ("AA:.5,KK:1e-05,QQ:25%", "AA=0.5 KK=0.00001 QQ=0.25"),
        ("[64.1]KTo-K9o,AA[/64.1],22", "KTo=0.641 K9o=0.641 AA=0.641 22"),
        ("[50]AA[/50][25]KK[/25.0]", "AA=0.5 KK=0.25"),
        ("QQ@50,99", "QQ=0.5 99"),
        ("0.6(AA, AK)", "AA=0.6 AKs=0.6 AKo=0.6"),
        ("40%(AQs+)", "AQs=0.4 AKs=0.4"),
        ("0.5(AA, 50%(KK), QQ:0.5)", "AA=0.5 KK=0.25 QQ=0.25"),
        ("QQ+, KK:0.5", "QQ KK=0.5 AA"),
        ("KK:0.5, QQ+", "QQ KK AA"),
        ("QQ+, KK:0", "QQ AA"),
        ("QQ+, 0(KK)", "QQ AA"),
        ("QQ:0, 75s", "75s"),
        ("QQ:0,99:1,88", "99 88"),
        ("JJ+, !KK", "JJ QQ AA"),
        ("JJ+!KK", "JJ QQ AA"),
        ("JJ+, !(KK, QQ), KK:0.5", "JJ KK=0.5 AA"),
        ("KK, 0.5(QQ+, !KK)", "QQ=0.5 KK AA=0.5"),
        ("AKs, !AhKh", "AsKs AdKd AcKc"),
        ("none", ""),
        ("0%", ""),
        ("1%", "AA KK"),
        ("1%-2%", "QQ JJ"),
        ("2% – 1 %", "QQ JJ"),
        ("1%:0.5", "AA=0.5 KK=0.5"),
        ("76s 1%", "76s AA KK"),
        ("AA, 1%", "AA KK"),
        ("AA\n1%", "AA KK"),
        ("AA 1%:0.5", "AA=0.5 KK=0.5"),
        ("AA 1% - 2%", "AA QQ JJ"),
        ("AA 50% (KK)", "AA KK=0.5"),
        ("{ 88, AJs-A9s, KQo }", "88 AJs ATs A9s KQo"),
        ("{AA}", "AA"),
        ("(AA,KK)@50, QQ", "AA=0.5 KK=0.5 QQ"),
        ("(AA, KK:0.5):0.5", "AA=0.5 KK=0.25"),
        ("{ JJ+, !{KK, QQ} }", "JJ AA"),
        ("(1%)@50", "AA=0.5 KK=0.5"),
        ("QsQh+", "QsQh KsKh AsAh"),
        ("AhJh+", "AhJh AhQh AhKh"),
        ("Ks4d-", "Ks4d Ks3d Ks2d"),
        ("AhKh-AhJh", "AhJh AhQh AhKh"),
        ("9d8d-7d6d:0.5", "9d8d=0.5 8d7d=0.5 7d6d=0.5"),
        ("6♦7♣ – 9♣8♦", "9c8d 8c7d 7c6d"),
        ("4s4h-2h2s", "4s4h 3s3h 2s2h"),
        ("44-", "44 33 22"),
        ("44- A3o-", "44 33 22 A3o A2o"),
        ("K3-, 33-:0.5", "K3s K3o K2s K2o 33=0.5 22=0.5"),
        ("AK-QJs", "AKs KQs QJs"),
        ("AQo-AT", "AQo AJo ATo"),
        ("AA:0.5,1(KK)", "AA=0.5 KK"),
        ("AA:1,1(KK),QQ@50,0.5(JJ)", "AA KK QQ=0.5 JJ=0.5"),
    ],
)
def test_notation(text, meaning):
    assert read(text) == listed(meaning)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        *((text, lambda a, b: True) for text in ["random", "ANY", "xx", "100%", "*", "Any two", "100.0%, Any two"]),
        ("Ahxh", lambda a, b: a == "Ah" and b[1] == "h"),
        ("xdKs", lambda a, b: "Ks" in (a, b) and "d" in a + b),
        ("X♥X♥", lambda a, b: a[1] == b[1] == "h"),
        ("Kx", lambda a, b: "K" in a + b),
        ("Axs", lambda a, b: a[0] == "A" and a[1] == b[1]),
        ("Qxo", lambda a, b: (a + b).count("Q") == 1 and a[1] != b[1]),
        ("Kx+", lambda a, b: a[0] in "AK"),
        ("Qxs+", lambda a, b: a[0] in "AKQ" and a[1] == b[1]),
    ],
)
def test_wild_cards(text, holds):
    assert read(text) == {combo: 1 for combo in COMBOS if holds(*combo)}


@pytest.mark.parametrize(
    ("text", "token", "position"),
    [
        ("QQ+,AJz,TT", "AJz", 5),
        ("A♥️K♦️, zz", "zz", 9),
        ("AA,\u212a\u212a", "\u212a\u212a", 4),
        ("AA, ２２", "２２", 5),
        ("AK♠", "AK♠", 1),
        ("AAKK", "AAKK", 1),
        ("AAs", "AAs", 1),
        ("KK,AhAh", "AhAh", 4),
        ("AA, Kh", "Kh", 5),
        ("Ks 9h 4h", "4h", 7),
        ("Ah,Kd,Qs,Jc", "Ah", 1),
        ("AhKh-AdTd", "AhKh-AdTd", 1),
        ("AhKh-Qh9h", "AhKh-Qh9h", 1),
        ("8s8s+", "8s8s+", 1),
        ("Ahx", "Ahx", 1),
        ("Ahxh+", "Ahxh+", 1),
        ("99-22s", "99-22s", 1),
        ("44- AKs", "44- AKs", 1),
        ("{ AA, KK", "{", 1),
        ("{AA)", ")", 4),
        ("(AA}", "}", 4),
        ("0.5(AA)@50", ")@50", 7),
        ("QQ+, !(AA)@50", ")@50", 10),
        ("(AA,KK)@150", ")@150", 7),
        ("(AA,KK):0,5", "KK):0,5", 5),
        ("QQ+, AK (5%)", "(5%)", 9),
        ("(5%) QQ+, AK", "(5%)", 1),
        ("1.4%, QQ+ AJz", "AJz", 11),
        ("13,7%, 22+", "13,7%", 1),
        ("any three", "three", 5),
        ("AQs-A8o", "AQs-A8o", 1),
        ("AQs-K8s", "AQs-K8s", 1),
        ("AA-A2", "AA-A2", 1),
        ("99--", "99--", 1),
        ("QQ++", "QQ++", 1),
        ("AA,QQ:0,75", "QQ:0,75", 4),
        ("QQ: 0,55 AA", "QQ: 0,55", 1),
        ("QQ@0,75", "QQ@0,75", 1),
        ("22,5%", "22,5%", 1),
        ("33,3%(AA)", "33,3%(AA)", 1),
        ("QQ:12,5%", "QQ:12,5%", 1),
        ("QQ@66,67", "QQ@66,67", 1),
        ("5%-22,5%", "5%-22,5%", 1),
        ("AA 50%", "AA 50%", 1),
        ("AA, AKs\t75 %, KK", "AKs\t75 %", 5),
        ("QQ+ 100%", "QQ+ 100%", 1),
        ("QQ:1.02", "QQ:1.02", 1),
        ("QQ:75", "QQ:75", 1),
        ("QQ:-0.5", "QQ:-0.5", 1),
        ("QQ:nan", "QQ:nan", 1),
        ("QQ:1e999", "QQ:1e999", 1),
        ("QQ:", "QQ:", 1),
        ("QQ@150", "QQ@150", 1),
        ("101%", "101%", 1),
        ("KK, 0.5(AA", "0.5(AA", 5),
        ("AA)", ")", 3),
        ("[50]AA", "[50]AA", 1),
        ("[50]AA[/60]", "[/60]", 7),
        ("[50]AA)", ")", 7),
        ("!55", "!55", 1),
        ("22+, !55:0.5", "!55:0.5", 6),
        ("22+, !", "!", 6),
    ],
)
def test_refusals_quote_the_token_and_its_position(text, token, position):
    with pytest.raises(PokerError) as error:
        read(text)
    assert error.value.code == "#VALUE!"
    assert f'hands has "{token}" at character {position}:' in str(error.value)


CHART = "44+ ATs+ A4s AJo+ KTs+ KQo QJs"  # 150 combinations, which is 11.312%


@pytest.mark.parametrize(
    "paste",
    ["11.3%, {}", "11% {}", "11.31 %\n{}", "11.3%: {}", "11.3% ({})", "(11.3%) {}", "{} (11.3%)", "{{ 11.3%, {} }}"],
)
def test_a_share_that_fits_the_rest_is_its_label(paste):
    assert read(paste.format(CHART)) == read(CHART)


@pytest.mark.parametrize("share", ["14%", "9%", "20%", "0%-11.4%", "0% - 12%"])
def test_a_whole_share_far_from_that_of_the_rest_is_hands(share):
    assert read(f"{share}, {CHART}") == read(share) | read(CHART) != read(CHART)


@pytest.mark.parametrize(
    "paste",
    [
        *("11.3%, {}", "13% {}", "12%\n{}", "40.5%, {}", "11.3%: {}", "11.3% ({})", "{{ 11.3%, {} }}"),
        *("(11.3%) {}", "{} (11.3%)", "{} (40%)", "{}, 11.3%", "{}\n11.0 %"),
    ],
)
def test_a_label_left_on_an_edited_range_is_refused(paste):
    edited = paste.format("44+ ATs+ AJo+ KTs+ KQo QJs")
    with pytest.raises(PokerError, match=r"label for the size|not the share of the hands") as error:
        read(edited)
    assert error.value.code == "#VALUE!"
    for function, *args in [("RANGE_TEXT", ["AA", edited]), ("RANGE_FILTER", "random", "Ks9h4h", edited)]:
        assert call_from_cell(find_function(function), args)[0][0].code == "#VALUE!"


@pytest.mark.parametrize("text", ["AA, 12.5%", "22+, 6%", "AA: 0.5%", "AA, 1% - 1.5%", "AA@ 1.5%"])
def test_other_shares_at_the_end_are_no_labels(text):
    assert read(text)


def test_a_label_counts_weights_and_the_deck_in_use():
    assert read("2.9%, 22+:0.5") == read("22+:0.5")
    assert read("8.6%, 66+", "shortdeck") == read("66+", "shortdeck")
    assert read("6%, !AA") == {combo: 1 for combo in read("6%") if combo not in read("AA")}


@settings(max_examples=40)
@given(st.sets(st.sampled_from(NAMES), min_size=1), st.integers(0, 2), st.sampled_from([" ", ",", ", "]))
def test_any_chart_is_read_without_its_label(names, digits, separator):
    combos = range_of(dict.fromkeys(names, 1))
    assert read(f"{len(combos) / 1326:.{digits}%}, {separator.join(sorted(names))}") == combos


@pytest.mark.parametrize("text", ["QQ:0,75", "QQ@12,5", "QQ:1,00", "KK,[33,3]AA[/33,3]", "0,5(AA)"])
def test_a_decimal_comma_is_called_by_its_name(text):
    with pytest.raises(PokerError, match="write decimals with a point"):
        read(text)


def test_an_array_reads_a_bad_range_only_once(monkeypatch):
    scanned = []
    monkeypatch.setattr(ranges, "scan_cards", lambda text: scanned.append(text) or scan_cards(text))
    cells = call_from_cell(find_function("HAND_EQUITY"), [[["AA"], ["KK"], ["QQ"]], "22+,only once"])
    assert ['villain has "only" at character 5' in str(error) for (error,) in cells] == [True] * 3
    assert scanned.count("22+,only once") == 1


@pytest.mark.parametrize("text", ["AsAh KsKh", "AsAhKsKh", "[As Ah Ks Kh]"])
def test_four_cards_without_a_comma_may_be_omaha(text):
    with pytest.raises(PokerError, match=r"Omaha.*AsAh,KsKh"):
        read(text)


def test_short_deck_trims_spans_and_refuses_hands_that_it_lacks():
    assert read("22+", "shortdeck") == read("66+")
    assert len(read("random", "shortdeck")) == 630
    assert len(read("50%", "shortdeck")) == pytest.approx(315, abs=6)
    for text in ["AA,55", "A5s", "2s2d"]:
        with pytest.raises(PokerError, match="no cards below a 6"):
            read(text, "shortdeck")


def test_a_share_is_the_nearest_count_of_whole_hands():
    counts = [len(read(f"{tenths / 10}%")) for tenths in range(1001)]
    steps = set(counts)
    assert len(steps) == 170
    for tenths, count in enumerate(counts):
        wanted = 1326 * tenths / 1000
        assert abs(count - wanted) == pytest.approx(min(abs(step - wanted) for step in steps))


def test_the_cached_array_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        parse_range("AA", "hands")[0] = 1


def test_a_solver_export_is_read_to_its_last_combination():
    weights = {combo: round((i + 1) / 1400, 4) for i, combo in enumerate(COMBOS)}
    assert read(", ".join(f"{a}{b}: {weight}" for (a, b), weight in weights.items())) == weights


@pytest.mark.parametrize(
    "piece",
    [
        "{",
        "0.5(",
        "[50]",
        "!(",
        "(",
        "9",
        " ",
        "AA ",
        "Ah",
        "A ",
        "Ah ",
        "[",
        "1,",
        "0.",
        ":0",
        "1%-",
        "AA!",
        "1(AA)",
        "♥️",
    ],
)
@pytest.mark.parametrize("length", [32_767, 1_000_000])
def test_long_repetitive_text_ends_in_a_range_or_an_error(piece, length):
    text = "AA " + piece * (length // len(piece))
    with contextlib.suppress(PokerError):
        assert read(text) == listed("AA")
    with pytest.raises(PokerError):
        read(text + "?")


PIECES = [*RANKS, *"cdhsox+-–,; \n:@%()[]{}*/!.0e♥\ufe0f", "10", "random", "AA", "AKs", "0.5", "[50]", "[/50]", "15%"]


@settings(max_examples=60)
@given(st.text(), st.integers(), st.sampled_from(["holdem", "shortdeck"]))
def test_any_text_gives_a_range_or_a_poker_error(anything, seed, game):
    chance = random.Random(seed)
    for text in [anything, *("".join(chance.choices(PIECES, k=chance.randint(1, 8))) for _ in range(25))]:
        with contextlib.suppress(PokerError):
            parse_cards(text, "board")
        with contextlib.suppress(PokerError):
            weights = parse_range(text, "hands", GAMES[game])
            assert 0 <= weights.min() <= weights.max() <= 1


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["AA", "QQ+", "AKs:0.5", "0.5(JJ)", "AhKh", "15%"]), max_size=6), st.data())
def test_a_stray_token_is_never_dropped(tokens, data):
    stray = data.draw(st.sampled_from(["A", "AJz", "?", "\0", "7", "s", "+", "0.5", "é"]))
    tokens.insert(data.draw(st.integers(0, len(tokens))), stray)
    with pytest.raises(PokerError):
        read(", ".join(tokens))


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("AA KK QQ AKs AKo", "QQ+,AK"),
        ("QQ+, AQs, AK", "QQ+,AQs+,AKo"),
        ("22 33 44 66 AQs AJs ATs", "66,44-22,AQs-ATs"),
        ("54s 65s 76s 87s", "87s-54s"),
        ("AsKs AhKh AdKd AcKc 7h6h", "AKs,7h6h"),
        ("[50]QQ,JJ,AKo[/50] AA", "AA,QQ-JJ:0.5,AKo:0.5"),
        ("xx", "random"),
        ("0%", "none"),
        (BUTTON, BUTTON),
    ],
)
def test_the_usual_spelling(text, spelling):
    assert format_range(parse_range(text, "hands")) == spelling


WEIGHT = st.sampled_from([1.0, 1.0, 1.0, 0.5, 0.0]) | st.floats(0, 1)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(0, 168), st.integers(1, 60), st.sampled_from([1, 13, 14]), WEIGHT), max_size=12),
    st.dictionaries(st.sampled_from(["".join(combo) for combo in COMBOS]), WEIGHT),
)
def test_any_range_survives_printing_and_parsing(stripes, singles):
    classes = {name: weight for start, length, step, weight in stripes for name in NAMES[start::step][:length]}
    combos = range_of(classes | singles)
    assert read(format_range(as_array(combos))) == combos


@pytest.mark.parametrize("scale", [1, 1e-3, 1e-200])
def test_1326_different_weights_fit_in_a_cell(scale):
    weights = np.random.default_rng(1).random(1326) * scale
    text = format_range(weights)
    assert len(text) <= 32_767
    np.testing.assert_allclose(parse_range(text, "hands"), weights, rtol=1e-11)
