from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.importing.support import profits, read, reasons
from xlpoker.refusal import RefusalError
from xlpoker.tracker.sources.numbers import parse_number


def column(*cells, hours=""):
    return "Date;Profit;Hours\n" + "".join(f"2026-01-13;{cell};{hours}\n" for cell in cells)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, 1200) for text in ("$1,200.00", "1.200,00 €", "1 200", "1\u202f200,0", "1'200.00", "1.2E+03")],
        *[(text, 1200) for text in ("$1,200", "1.200 €", "1200,-", "kr. 1200", "USD 1200", "+1200", "１２００")],
        *[
            (text, -50)
            for text in ("(50.00)", "−50", "–50", "50-", "-$50", "$-50", "($50.00)", "$ (50.00)", "50,00- €")
        ],
        *[(text, 1200) for text in ("1.2k", "$1.2K", "1,2k €")],
        ("1,234,567", 1234567),
        ("1.234.567", 1234567),
        ("₹1,00,000", 100000),
        ("0.125", 0.125),
        ("0,125", 0.125),
        ("1234.567", 1234.567),
        (".5", 0.5),
        ("$100 + $10.50", 110.5),
        ("$ -", 0),
    ],
)
def test_spellings_with_one_meaning(text, value):
    assert parse_number(text).values == [value]


@pytest.mark.parametrize(
    "text",
    [
        "5²",
        "1,000+100",
        "$5+€5",
        "NaN",
        "inf",
        "1e999",
        "1_000",
        "12,34,5",
        "1.2.3",
        "1,23.4",
        "50%",
        "5kk",
        "50 bb",
        "ca. 50",
        "--5",
        "(5",
        "1 2",
    ],
)
def test_what_is_no_number_is_refused(text):
    assert parse_number(text) is None


@given(
    cents=st.integers(-(10**11), 10**11),
    marks=st.sampled_from([("", "."), (",", "."), ("'", "."), ("", ","), (".", ","), ("\xa0", ",")]),
    currency=st.sampled_from(["{}", "${}", "{} €", "CHF {}", "{} zł"]),
    minus=st.sampled_from(["-{}", "−{}", "({})", "{}-"]),
)
def test_any_amount_in_any_habit(cents, marks, currency, minus):
    digits = f"{Decimal(abs(cents)) / 100:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]})
    text = (minus if cents < 0 else "{}").format(currency.format(digits))
    assert parse_number(text).values == [float(Decimal(cents) / 100)]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["1.200", "35,50"], 1200),
        (["1,200", "35.50"], 1200),
        (["1.200", "1.000.000"], 1200),
        (["1.235", "35.5"], 1.235),
    ],
)
def test_the_column_settles_three_digits(cells, first):
    assert profits(read(column(*cells)))[0] == first


def test_another_column_settles_three_digits():
    assert profits(read(column("1.200", hours="3,5"))) == [1200]


@pytest.mark.parametrize("cells", [["1.200"], ["1,200", "300"], ["1.200", "3,5", "3.5"], ["5,000", "262,5"]])
def test_three_digits_are_never_guessed(cells):
    with pytest.raises(RefusalError, match=r"Profit has .* don't settle its decimal mark"):
        read(column(*cells))


@pytest.mark.parametrize(("mark", "value"), [("point", 1.2), ("comma", 1200)])
def test_the_flag_settles_three_digits(mark, value):
    assert profits(read(column("1.200"), f"--decimal {mark}")) == [value]


def test_a_bad_number_costs_only_its_row():
    reading = read(column("10", "#REF!", "20"))
    assert profits(reading) == [10, 20]
    assert reasons(reading) == {3: 'Profit is "#REF!", which is not a number'}


def test_a_difference_of_decimals_is_exact():
    assert profits(read("date,buy,cash\n2026-01-13,0.1,0.3")) == [0.2]
