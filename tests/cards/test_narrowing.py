"""Ranges as values: what one function returns, any other takes."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlpoker
from tests.cards import brute_force as plain
from xlpoker import (
    PokerError,
    hand_deal,
    range_best,
    range_breakdown,
    range_combos,
    range_filter,
    range_intersect,
    range_text,
    range_with_equity,
    range_without,
)
from xlpoker.cards.holdings import DRAW_ROWS, MADE_ROWS
from xlpoker.cards.notation import parse_range

NAMES = [name for row in plain.grid_names() for name in row]
FLOP = "Ks9h4h"

WEIGHTS = st.sampled_from([1, 1, 0.5, 0.1, 0.07]) | st.floats(0.001, 1)
RANGES = st.dictionaries(
    st.sampled_from(NAMES) | st.sampled_from(["".join(combo) for combo in plain.COMBOS]), WEIGHTS, max_size=25
).map(lambda weights: plain.text_of(weights) or "none")
BOARDS = st.lists(st.sampled_from(plain.DECK), min_size=3, max_size=5, unique=True).map("".join)
HOLDINGS = st.sampled_from([*MADE_ROWS, *DRAW_ROWS, *(f"{row}+" for row in MADE_ROWS), "straight draw", "pair"])


def read(text):
    weights = parse_range(text, "hands").tolist()
    return {combo: weight for combo, weight in zip(plain.COMBOS, weights, strict=True) if weight}


def live(text, cards):
    return {combo: weight for combo, weight in read(text).items() if not set(combo) & set(plain.split(cards))}


@pytest.mark.parametrize(
    ("keep", "kept"),
    [
        ("set", "99,44"),
        ("Sets, OVERPAIRS", "AA,99,44"),
        ("top pair+", "AA,99,44,AK,K9s"),
        ("top-pair or better", "AA,99,44,AK,K9s"),
        ("two pairs +", "99,44,K9s"),
        ("three of a kind", "99,44"),
        ("pair", "AA,QQ,AK,98s"),
        ("pair+", "AA,QQ,99,44,AK,K9s,98s"),
        ("pocket pairs below top pair; second pair\nflushes", "QQ,98s"),
        ("flush draw", "AhKh,QhJh"),
        ("straight draws", "QJs"),
        ("combo draw", "QhJh"),
        ("gutshot:0.5, flush draw@75", "QJs:0.5,AhKh:0.75,QhJh:0.75"),
        ("flush draw:75%, gutshot: .5", "QJs:0.5,AhKh:0.75,QhJh:0.75"),
        ("top pair+, set:0.5", "AA,99,44,AK,K9s"),
        ("top pair+, !set, set:0.5", "AA,99:0.5,44:0.5,AK,K9s"),
        ("top pair, ! flush draw", "AK,!AhKh"),
        ("!top pair+, set+:0.5", "QQ,QJs,98s,99:0.5,44:0.5"),
        ([" ", ",", "!top pair+", "set:0.5"], "QQ,QJs,98s,99:0.5,44:0.5"),
        ("!set, !pair, top pair", "AK,K9s,QJs"),
        ("AA, KK, AhKh", "AA,AhKh"),
        ("QQ+ AK:0.5", "AA,QQ,AK:0.5"),
        ("AK, AhKh:0.25", "AK,AhKh:0.25"),
        ("set, 0.5(AA, QQ), flush draw, [25]AK,98s[/25]", "99,44,AA:0.5,QQ:0.5,AK:0.25,98s:0.25,AhKh,QhJh"),
        ("top pair+, QQ, !AhKh, !(44, AA)", "QQ,99,AK,K9s,!AhKh"),
        ("AA, AK, !flush draw", "AA,AK,!AhKh"),
        ("!AA, !AK, !set", "QQ,K9s,QJs,98s"),
        ("AhKh:1e-05", "AhKh:0.00001"),
        ([99, "any two:0.5"], "(AA,QQ,44,AK,K9s,QJs,98s):0.5,99"),
        ("none", "none"),
        ("TPTK", "AK"),
        ("nut flush draw", "AhKh"),
        ("!pair+", "QJs"),
        ("all, !pair+", "QJs"),
        (["set", None, "overpair:0.25"], "99,44,AA:0.25"),
        ("set:0", "none"),
    ],
)
def test_what_keep_means(keep, kept):
    assert read(range_filter("AA,QQ,99,44,AK,K9s,QJs,98s", FLOP, keep)) == live(kept, FLOP)


@pytest.mark.parametrize(
    ("board", "keep", "kept"),
    [
        ("Ks9h4d", "top pair Q kicker", "KQ"),
        ("Ks9h4d", "top pair 10 kicker, top pair jack kicker:0.5", "KT,KJ:0.5"),
        ("Ks9h4d", "top pair Q kicker+", "AK,KQ,AA,KK,99,44,K9,K4,94"),
        ("Ks9h4d", "top pair Q kicker+, !overpair+", "AK,KQ"),
        ("Ks9h4d", "TPTK+", "AK,AA,KK,99,44,K9,K4,94"),
        ("Ks9h4d", "second pair top kicker, second pair 2 kicker", "A9,92"),
        ("As9h4d", "top pair top kicker", "AK"),
        ("AsKh4d", "tptk", "AQ"),
        ("KsQhJdTc", "TPTK", "K8"),
        ("AsKh7d7c2s", "top pair 2 kicker", "A2"),
        ("Ks4h4d", "trips top kicker, TPTK", "A4,AK"),
        ("Ks9h4h", "nut flush draw", "Ahxh"),
        ("Ah9h4s", "nut flush draws", "Khxh"),
        ("Ah9h4h2s", "NFD", "Khxs,Khxd,Khxc"),
        ("AhKh4h", "nut flush", "Qhxh"),
        ("AhKh4h", "nut flush+", "Qhxh"),
        ("Ah9h4s2c2d", "nut flush draw", "none"),
        ("Ks9h4d", "top pair with queen kicker or better", "AK,KQ,AA,KK,99,44,K9,K4,94"),
        ("Ks9h4d", "2 pair, 3 of a kind:0.5", "K9,K4,94,(KK,99,44):0.5"),
        ("Ks9h4d", "top set, top two", "KK,K9"),
        ("Ks9h4d2c", "top two pair+", "K9,KK,99,44,22"),
        ("KsQhJd", "top set+", "KK,AT,T9"),
        ("KsQhJd", "the nuts", "AT"),
        ("KsQhJd", "straight, !nuts+", "T9"),
    ],
)
def test_kickers_and_other_finer_holdings(board, keep, kept):
    assert read(range_filter("random", board, keep)) == live(kept, board)


@settings(max_examples=5)
@given(BOARDS)
def test_nothing_beats_the_nuts(board):
    strengths = {combo: plain.best([*combo, *plain.split(board)]) for combo in live("random", board)}
    strongest = max(strengths.values())
    assert read(range_filter("random", board, "nuts")).keys() == {c for c in strengths if strengths[c] == strongest}


@settings(max_examples=30)
@given(RANGES, BOARDS)
def test_any_range_can_be_kept_whole(keep, board):
    assert read(range_filter("random", board, keep)) == live(keep, board)


def test_a_solver_export_can_be_kept():
    rng = random.Random(2)
    export = ",".join(f"{a}{b}: {rng.uniform(0, 1):.4f}" for a, b in plain.COMBOS)
    halves = {combo: weight / 2 for combo, weight in live(export, FLOP).items()}
    assert read(range_filter("random:0.5", FLOP, export)) == pytest.approx(halves)


def test_a_list_past_any_use_is_refused():
    with pytest.raises(PokerError, match="4,000 holdings, but the most is 100") as error:
        range_filter("22+", FLOP, "set,AA," * 4000)
    assert error.value.code == "#NUM!"


@pytest.mark.parametrize("board", ["Ks9h4h", "7h7d8h9h", "Ah2d3c4s4d"])
def test_the_filter_agrees_with_brute_force_and_with_the_breakdown(board):
    cards = plain.split(board)
    straight_or_better = {combo for combo in live("random", board) if plain.best([*combo, *cards])[0] >= plain.STRAIGHT}
    assert read(range_filter("random", board, "straight+")).keys() == straight_or_better
    for row, count, *_ in range_breakdown("30%,76s:0.5", board, "Qd")[1:]:
        assert range_combos(range_filter("30%,76s:0.5", board, row, "Qd")) == count


@settings(max_examples=30)
@given(RANGES, BOARDS, st.lists(HOLDINGS, min_size=1, max_size=4))
def test_a_filter_and_its_opposite_add_up_to_the_range(hands, board, holdings):
    kept = range_filter(hands, board, holdings)
    rest = range_filter(hands, board, [f"!{holding}" for holding in holdings])
    assert range_intersect(kept, rest) == "none"
    assert read(kept) | read(rest) == live(hands, board)
    assert live(range_without(hands, kept), board) == read(rest)
    assert range_filter(kept, board, holdings) == kept


@settings(max_examples=30)
@given(RANGES, RANGES)
def test_intersect_and_without_split_a_range_exactly(hands, others):
    first, second = ({combo: Fraction(repr(w)) for combo, w in read(text).items()} for text in (hands, others))
    both = {combo: float(min(weight, second[combo])) for combo, weight in first.items() if combo in second}
    left = {combo: weight - second.get(combo, 0) for combo, weight in first.items()}
    assert read(range_intersect(hands, others)) == both
    assert read(range_without(hands, others)) == {combo: float(weight) for combo, weight in left.items() if weight > 0}


@settings(max_examples=15)
@given(RANGES, BOARDS, HOLDINGS, st.floats(0, 1))
def test_every_returned_range_parses_back_and_its_shares_sum_to_one(hands, board, holding, share):
    results = [
        range_filter(hands, board, f"{holding}, all:0.3"),
        range_intersect(hands, "40%:0.6"),
        range_without(hands, "40%:0.6"),
        range_with_equity(share, "22+,Ax", board, hands),
        range_best(hands, share, "22+,Ax", board),
    ]
    for text in results:
        assert range_text(text) == text
        assert all(weight <= read(hands)[combo] for combo, weight in read(text).items())
        if live(text, board):
            assert sum(row[2] for row in range_breakdown(text, board) if row[3] == "Made hand") == pytest.approx(1)
    assert range_combos(results[-1]) == pytest.approx(share * sum(live(hands, board).values()), abs=1e-9)


def test_weights_stay_as_a_person_would_write_them():
    assert range_without("AA", "AA:0.7") == "AA:0.3"
    assert range_filter("AA:0.1", FLOP, "overpair:0.7") == "AA:0.07"
    assert range_best("TT+", 0.1, "15%") == "AA:0.5"


def plain_equities(hands, villain, board):
    equities = {combo: plain.equity([{combo: 1}, read(villain)], plain.split(board)) for combo in live(hands, board)}
    return {combo: equity for combo, equity in equities.items() if equity is not None}


@pytest.mark.parametrize(("villain", "board"), [("KQs,99:0.5,Ah5h", "Ks9h4h2c"), ("AhKd", "Ks9h4h2c2d")])
def test_ranges_by_equity_match_brute_force(villain, board):
    hands = "AA:0.5,44,AKs,QJs:0.25,KQo"
    weights, equities = read(hands), plain_equities(hands, villain, board)
    for least in (0, 0.2, 0.5, 1):
        wanted = {combo: weights[combo] for combo, equity in equities.items() if equity >= least}
        assert read(range_with_equity(least, villain, board, hands)) == wanted
    total = sum(weights[combo] for combo in equities)
    for share in (0, 0.3, 2 / 3, 1):
        best = read(range_best(hands, share, villain, board))
        assert sum(best.values()) == pytest.approx(share * total)
        taken = sorted((round(-equities[combo], 9), best.get(combo, 0) / weights[combo]) for combo in equities)
        parts = [round(part, 9) for _, part in taken]
        assert parts == sorted(parts, reverse=True)
        assert len(set(parts) - {0, 1}) <= 1


def test_equal_hands_are_treated_alike():
    assert range_with_equity(0.5, "AA") == "AA"
    assert range_best("random", 18 / 1326, "random") == "QQ+"
    assert range_best("22+", 0.5, "random", "AsKsQsJsTs") == range_filter("22+", "AsKsQsJsTs", "all:0.5")


def test_a_range_is_carried_to_the_river_even_when_its_last_hand_is_blocked():
    flop = range_filter("AQs", FLOP, "flush draw")
    assert flop == "AhQh"
    assert range_filter(flop, FLOP + "Qh", "all") == range_best(flop, 1, "KK", FLOP + "Qh") == "none"


def test_an_empty_range_passes_through_what_makes_ranges():
    made = [
        range_filter("none", FLOP, "set"),
        range_intersect("none", "AA"),
        range_without("none", "AA"),
        range_with_equity(0, "AA", hands="none"),
        range_best("none", 1, "AA"),
        range_text("none"),
    ]
    assert set(made) == {"none"}
    assert range_without("AA", "None") == "AA"
    assert range_combos("none") == xlpoker.range_pct("none") == sum(map(sum, xlpoker.range_grid("none"))) == 0


@pytest.mark.parametrize(
    ("function", "args"),
    [
        ("hand_equity", ["AA", "none"]),
        ("hand_equity_table", [["none", "AA"]]),
        ("ev_allin", [["AA", "none"], [1, 1]]),
        ("hand_draws", ["none", FLOP]),
        ("hand_outs", ["AA", "none", FLOP]),
        ("hand_outs_grid", ["AA", "none", FLOP]),
        ("hand_worst_case", ["AA", "none", FLOP]),
        ("range_breakdown", ["none", FLOP]),
        ("range_equity_grid", ["none"]),
        ("range_calling", ["none", 2, 1]),
        ("range_needed", ["none", 2, 1]),
        ("range_with_equity", [0.5, "none"]),
        ("range_best", ["AA", 0.5, "none"]),
    ],
)
def test_an_empty_range_gets_a_plain_reason_where_a_hand_must_be_dealt(function, args):
    with pytest.raises(PokerError, match=r'is "none", .*(empty|no hand)') as error:
        getattr(xlpoker, function)(*args)
    assert error.value.code == "#N/A"


@pytest.mark.parametrize(
    ("args", "part"),
    [
        ((FLOP, "set, top pear"), '"top pear" at character 6.*straight flush, .*top pair, .*gutshot, .*straight draw'),
        ((FLOP, "top pair flush draw"), "commas between"),
        ((FLOP, ["set", "AKK"]), r'keep \(entry 2\) has "AKK"'),
        ((FLOP, "set, AA, AKx, gutshot"), '"AKx" at character 10'),
        ((FLOP, "AK top pair"), "commas between"),
        ((FLOP, "top pair good kicker"), "top pair Q kicker"),
        ((FLOP, "nut flush draw+"), "draws have no order"),
        ((FLOP, "top pair-"), "for top pair or worse"),
        ((FLOP, "set, weak pair - :0.5"), "for top pair or worse"),
        ((FLOP, 25), "may mean 25%"),
        ((FLOP, "flush draw+"), "draws have no order"),
        ((FLOP, "gutshot:0,5"), "decimals with a point"),
        ((FLOP, "gutshot:50"), "at most 1"),
        ((FLOP, "gutshot 50%"), '"gutshot 50%"'),
        ((FLOP, "all, !set:0.5"), "can't have a weight"),
        ((FLOP, " , "), "must name a holding"),
        ((FLOP, None), "keep is blank"),
        ((FLOP, "set" + " " * 30_000 + "?"), "commas between"),
        (("Ks9h", "set"), "3, 4 or 5 cards"),
        ((FLOP, "set", "9h"), "9h is in both board and dead"),
    ],
)
def test_the_filter_names_what_is_wrong(args, part):
    with pytest.raises(PokerError, match=part) as error:
        range_filter("22+", *args)
    assert error.value.code == "#VALUE!"


def test_a_solver_export_goes_through_every_function_within_a_cell():
    rng = random.Random(1)
    export = ",".join(f"{a}{b}:{rng.uniform(0.01, 1)}" for a, b in plain.COMBOS)
    text = range_without(export, "random:0.001")
    for step in (
        lambda text: range_filter(text, FLOP, "all:0.7"),
        lambda text: range_intersect(text, "random:0.69"),
        lambda text: range_with_equity(0.001, "random", FLOP, text),
        lambda text: range_best(text, 0.999, "random", FLOP),
    ):
        text = step(text)
        assert 18_000 < len(text) <= 32_767
    wanted = sum(min(0.69, 0.7 * (weight - 0.001)) for weight in live(export, FLOP).values())
    assert range_combos(text) == pytest.approx(0.999 * wanted)


def test_a_seed_is_one_shuffled_deck():
    deck = plain.split(hand_deal(7, 52))
    assert sorted(deck) == sorted(plain.DECK)
    assert hand_deal(7, 5) == "".join(deck[:5])
    assert hand_deal(7, 3, [deck[0], deck[2]]) == deck[1] + deck[3] + deck[4]
    with pytest.raises(PokerError, match="only 50 cards") as error:
        hand_deal(7, 51, "AhKh")
    assert error.value.code == "#NUM!"


def test_every_card_is_dealt_about_as_often():
    counts = Counter(card for hand in hand_deal(list(range(1300)), 2) for card in plain.split(hand))
    assert 25 < sum((counts[card] - 50) ** 2 / 50 for card in plain.DECK) < 85  # χ² with 51 degrees of freedom


def test_a_hand_is_named_and_ranked_with_its_board_apart():
    assert xlpoker.hand_name("Ah Kd", [["Ks", "9h", "4h"]]) == xlpoker.hand_name("AhKdKs9h4h")
    assert xlpoker.hand_rank("AsKs", "QsJsTs2d2c") == 1
    for cards, board, part in [
        ("AhKs", FLOP, "Ks is in both cards and board"),
        ("Ah", FLOP, "together they must have 5 to 7 cards, not 4"),
        ("AhAdAcAs", "Ks9h4h2c", "not 8"),
        ("AhAdAc", "Ks9h", "board is"),
    ]:
        with pytest.raises(PokerError, match=part):
            xlpoker.hand_rank(cards, board)
