import datetime
import statistics
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import xlpoker
from xlpoker import PokerError


@settings(max_examples=40)
@given(st.lists(st.integers(-500, 500), min_size=1, max_size=5), st.integers(1, 3))
def test_against_listing_every_sequence_of_plays(values, trials):
    chances = [1 / len(values)] * len(values)
    totals = [sum(plays) for plays in product(values, repeat=trials)]
    assert trials * xlpoker.ev_outcomes(values, chances) == pytest.approx(statistics.fmean(totals), abs=1e-9)
    assert xlpoker.ev_stdev(values, chances, trials) == pytest.approx(statistics.pstdev(totals), abs=1e-9)


def test_rounded_probabilities_pass_up_to_the_stated_limit():
    assert xlpoker.ev_outcomes([1000, 0], [0.499, 0.499]) == 499
    with pytest.raises(PokerError, match=r"sum to 0\.9979"):
        xlpoker.ev_outcomes([1000, 0], [0.499, 0.4989])


payoffs = st.integers(-100, 100)
trees = st.recursive(
    st.tuples(payoffs, st.just(False), st.just([])),
    lambda nodes: st.tuples(payoffs, st.booleans(), st.lists(nodes, min_size=1, max_size=3)),
)


@settings(max_examples=40)
@given(trees, st.randoms())
def test_tree_against_recursion_in_any_row_order(tree, order):
    rows = []

    def value(node, parent, chance):
        payoff, by_chance, children = node
        name = f"node {len(rows)}"
        rows.append([name, parent, chance, payoff])
        below = [value(child, name.upper(), 1 / len(children) if by_chance else None) for child in children]
        return payoff + (statistics.fmean(below) if by_chance else max(below, default=0))

    expected = value(tree, None, None)
    rows.append([None] * 4)
    order.shuffle(rows)
    assert xlpoker.ev_tree(rows) == pytest.approx(expected, abs=1e-9)


def test_a_deep_tree_with_numbers_for_names():
    assert xlpoker.ev_tree([[float(i), str(i - 1) if i else None, None, 1] for i in range(5000)]) == 5000


@pytest.mark.parametrize(
    ("rows", "code", "words"),
    [
        ([["leaf", "a", 1, 0], ["a", "b", 1, 0], ["b", "a", 1, 0]], "#VALUE!", 'cycle: "a"'),
        ([["a", "nobody", None, 0]], "#VALUE!", 'unknown parent "nobody"'),
        ([["a", None, None, 0], ["A", None, None, 0]], "#VALUE!", "two nodes"),
        ([["a", None, None, 0], ["b", "a", 0.5, 0]], "#NUM!", 'branches of "a" sum to 0.5'),
        ([["a", None, 1, 0], ["b", None, None, 0]], "#VALUE!", '"b" no probability'),
        ([["a", None, None, None]], "#VALUE!", "payoff in row 1 of tree is blank"),
        ([["a", None, 1]], "#VALUE!", "1×3"),
    ],
)
def test_tree_faults_are_named(rows, code, words):
    with pytest.raises(PokerError, match=words) as caught:
        xlpoker.ev_tree(rows)
    assert caught.value.code == code


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(1, 12), st.booleans()), min_size=2, max_size=6))
def test_side_pots_against_moving_chips_one_at_a_time(players):
    invested, folded = zip(*players, strict=True)
    assume(any(amount == max(invested) and not out for amount, out in players))
    _, *pots = xlpoker.pot_side(invested, folded)
    assert sum(amount for amount, _ in pots) == sum(invested)
    for seat, (amount, out) in enumerate(players, 1):
        can_win = sum(pot for pot, seats in pots if str(seat) in seats.split(", "))
        assert can_win == (0 if out else sum(min(amount, other) for other in invested))


@pytest.mark.parametrize(
    ("invested", "folded", "pots"),
    [
        ([100, 100, 20], [None, "", True], [[220, "1, 2"]]),
        ([100, 40], [0, "yes"], [[80, "1"], [60, "1"]]),
        ([50, None, 50], None, [[100, "1, 3"]]),
        ([0.1 + 0.2, 0.3], None, [[0.6, "1, 2"]]),
    ],
)
def test_side_pots(invested, folded, pots):
    assert xlpoker.pot_side(invested, folded)[1:] == pots


@pytest.mark.parametrize(
    ("invested", "folded", "code"),
    [
        ([5, 5], [1, 1], "#N/A"),
        ([9, 9, 5], [1, 1, 0], "#N/A"),
        ([5, 5], [1, 0, 0], "#VALUE!"),
        ([5, 5], [2, 0], "#VALUE!"),
        ([5, -5], None, "#NUM!"),
        ([5] * 101, None, "#NUM!"),
    ],
)
def test_side_pot_refusals(invested, folded, code):
    with pytest.raises(PokerError) as caught:
        xlpoker.pot_side(invested, folded)
    assert caught.value.code == code


@pytest.mark.parametrize("name", [True, datetime.date(2026, 1, 3)])
def test_a_name_that_the_spreadsheet_converted_is_refused_with_advice(name):
    with pytest.raises(PokerError, match=r"node in row 1 .* must be a name; start the cell with '"):
        xlpoker.ev_tree([[name, None, None, 5]])


def test_a_long_list_over_many_numbers_of_trials_is_refused():
    with pytest.raises(PokerError, match="more than 30 seconds"):
        xlpoker.ev_stdev([1] * 20_000, [1 / 20_000] * 20_000, list(range(1, 10_001)))
