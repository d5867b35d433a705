"""Gives each row its rate to the home currency. No other currency is ever counted at 1 unasked."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from xlpoker.refusal import RefusalError
from xlpoker.tracker.fields import Hand, Session
from xlpoker.tracker.options import Options, Question, QuestionError
from xlpoker.tracker.sources.cells import show
from xlpoker.tracker.sources.currencies import codes_of, same_currency
from xlpoker.tracker.sources.table import Reading

NO_RATE = 0.0
"""A row's rate while its file is being read, if the row gives none."""
UNNAMED = "your home currency"
"""That of a tracker which has rows, but no label."""


def rate_of(currency: str, home: str, options: Options, problem: str = "") -> float:
    """What one unit is worth in the home currency."""
    if code := _code_given(currency, options):
        return options.rates[code]
    # $ may be the home currency CAD, but CAD is not what a home currency $ is taken for.
    if not currency or (home and codes_of(home)[0] in codes_of(currency)):
        return 1.0
    if rate := _rate_listed(currency, options):
        return rate
    code, problem = codes_of(currency)[0], problem or f"There are amounts in {currency}"
    text = f"{problem}, with no exchange rate. What is 1 {code} worth in {home or UNNAMED}?"
    text += " It is 1 if that is the one." if home in ("", UNNAMED) else f" The tracker counts in {home}."
    raise QuestionError(Question(text, typed=lambda typed: Options(rates={code: read_rate(typed)}), example="1.08"))


def _rate_listed(currency: str, options: Options) -> float:
    """Settings may spell it in another way, but a rate for CAD is none for a bare $."""
    rates = {rate for label, rate in options.listed_rates.items() if codes_of(label)[0] == codes_of(currency)[0]}
    return rates.pop() if len(rates) == 1 else NO_RATE


def read_rate(text: str) -> float:
    if not re.fullmatch(r"(?![1-9]\d{0,2},\d{3}$)\d{0,12}[.,]?\d{1,20}", text := text.strip()) or not text.strip("0.,"):
        raise RefusalError(f"The rate {show(text)} must be a number above 0 with a decimal point, such as 1.08.")
    return float(text.replace(",", "."))


def _code_given(currency: str, options: Options, beside: Sequence[str] = ()) -> str:
    """A rate for CAD is one for $, unless the file has C$ `beside` it."""
    taken = {codes_of(other)[0] for other in beside} - {codes_of(currency)[0]}
    codes = [c for c in options.rates if currency and same_currency(c, currency) and codes_of(c)[0] not in taken]
    return max(reversed(codes), key=lambda code: code.upper() == currency.upper(), default="")


def settle_rates(reading: Reading, options: Options, home: str, *, in_a_column: bool) -> None:
    """`in_a_column` says that currencies are stated, so that a row without one is in the home currency."""
    rows = {i: record for i, record in enumerate(reading.records) if not isinstance(record, Hand)}
    counts = Counter(row.currency for row in rows.values() if row.rate in (NO_RATE, 1))
    named = [currency for currency, _ in counts.most_common() if currency]
    bare = sum(isinstance(row, Session) and row.profit != 0 and not row.currency for row in rows.values())
    # Where most amounts have one sign, the bare ones were typed in haste.
    usual = _as_one(named) if not bare or (not in_a_column and 2 * bare < counts.total()) else ""
    codes = {name: code for name in named if (code := _code_given(name, options, named))}
    if reading.is_ours and not codes and (not home or any(same_currency(home, name) for name in named)):
        reading.currency = home or "".join(named[:1])
        return
    rates, listed = {name: options.rates[code] for name, code in codes.items()}, replace(options, rates={})
    if home in ("", UNNAMED):  # It is the one with a rate of 1, or in a new tracker the only one without a rate.
        unpriced = [name for name in named if name not in rates and not _rate_listed(name, options)]
        home = next((name for name in rates if rates[name] == 1), home)
        home = home or (_as_one(unpriced) if usual or unpriced != named else "")
    problem = f"{reading.name} has amounts in {' and '.join(named)}"
    rates |= {name: rate_of(name, home, listed, problem) for name in reversed(named) if name not in rates}
    reading.remarks |= {f"Counted 1 {name} as {rate:g}.": None for name, rate in rates.items() if rate != 1}
    reading.used |= Options(rates={code: options.rates[code] for code in codes.values()})
    reading.currency, rates[""] = home, rates.get(usual, 1.0)
    # A file's own rates lead to the currency that it counts in, so they are carried on from there.
    onward = rates[usual] if any(record.rate == 1 for record in rows.values()) else 1.0
    for i, record in rows.items():
        if (rate := rates[record.currency] if record.rate in (NO_RATE, 1) else record.rate * onward) != record.rate:
            reading.records[i] = replace(record, rate=rate, currency=record.currency or usual * (rate != 1))


def _as_one(labels: list[str]) -> str:
    """The plainest of them, if they all name one currency."""
    return max(labels, key=len, default="") if all(same_currency(labels[0], other) for other in labels) else ""
