"""Gives each row its rate to the home currency. No other currency is ever counted at 1 unasked."""

import re
from collections import Counter
from dataclasses import replace

from xlpoker.refusal import RefusalError
from xlpoker.tracker.fields import Hand, Session, Transfer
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
    if not currency or (home and same_currency(currency, home)):
        return 1.0
    code, problem = codes_of(currency)[0], problem or f"There are amounts in {currency}"
    text = f"{problem}, with no exchange rate. What is 1 {code} worth in {home or UNNAMED}?"
    text += " It is 1 if that is the one." if home in ("", UNNAMED) else f" Settings says that you count in {home}."
    # An unlabelled tracker is most likely in one of these, and they are of about the same worth.
    default = Options(rates={code: 1.0}) if home == UNNAMED and code in ("USD", "EUR", "GBP") else None
    raise QuestionError(Question(text, (), lambda typed: Options(rates={code: read_rate(typed)}), "1.08", default))


def read_rate(text: str) -> float:
    if not re.fullmatch(r"(?![1-9]\d{0,2},\d{3}$)\d{0,12}[.,]?\d{1,20}", text := text.strip()) or not text.strip("0.,"):
        raise RefusalError(f"The rate {show(text)} must be a number above 0 with a decimal point, such as 1.08.")
    return float(text.replace(",", "."))


def _code_given(currency: str, options: Options) -> str:
    codes = [code for code in options.rates if currency and same_currency(code, currency)]
    return max(reversed(codes), key=lambda code: code.upper() == currency.upper(), default="")


def settle_rates(reading: Reading, options: Options, home: str, *, in_a_column: bool) -> None:
    """`in_a_column` says that currencies are stated, so that a row without one is in the home currency."""
    rows = {i: record for i, record in enumerate(reading.records) if not isinstance(record, Hand)}
    named, usual = _currencies(list(rows.values()), in_a_column)
    given = {currency: code for currency in named if (code := _code_given(currency, options))}
    if reading.is_ours and not given and (not home or any(same_currency(home, name) for name in named)):
        reading.currency = home or "".join(named[:1])
        return
    reading.currency = home = _home(home, named, usual, {name: options.rates[code] for name, code in given.items()})
    problem = f"{reading.name} has amounts in {' and '.join(named)}"
    rates = {currency: rate_of(currency or usual, home, options, problem) for currency in [*named[::-1], ""]}
    reading.used |= Options(rates={code: options.rates[code] for code in given.values()})
    reading.remarks |= dict.fromkeys(f"Counted 1 {code} as {options.rates[code]:g}." for code in given.values())
    # A file's own rates lead to the currency that it counts in, so they are carried on from there.
    onward = rates[usual] if any(record.rate == 1 for record in rows.values()) else 1.0
    for i, record in rows.items():
        if (rate := rates[record.currency] if record.rate in (NO_RATE, 1) else record.rate * onward) != record.rate:
            reading.records[i] = replace(record, rate=rate, currency=record.currency or usual * (rate != 1))


def _currencies(rows: list[Session | Transfer], in_a_column: bool) -> tuple[list[str], str]:
    """Those without a rate, the commonest first, and the one that the whole file is in, if there is one."""
    counts = Counter(row.currency for row in rows if row.rate in (NO_RATE, 1))
    named = [currency for currency, _ in counts.most_common() if currency]
    bare = sum(isinstance(row, Session) and row.profit != 0 and not row.currency for row in rows)
    # Where most amounts have one sign, the bare ones were typed in haste.
    return named, _as_one(named) if not bare or (not in_a_column and 2 * bare < counts.total()) else ""


def _home(home: str, named: list[str], usual: str, given: dict[str, float]) -> str:
    """A new tracker's is the one with a rate of 1, or else the only one without a rate."""
    if home in ("", UNNAMED):
        home = next((currency for currency, rate in given.items() if rate == 1), home)
    return home or (_as_one([currency for currency in named if currency not in given]) if usual or given else "")


def _as_one(labels: list[str]) -> str:
    """The plainest of them, if they all name one currency."""
    return max(labels, key=len, default="") if all(same_currency(labels[0], other) for other in labels) else ""
