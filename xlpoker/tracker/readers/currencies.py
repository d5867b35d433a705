"""Currencies' names and signs, and the rate that each row gets."""

import re
from dataclasses import replace
from typing import TypeVar

from xlpoker.tracker.options import Flag, Options
from xlpoker.tracker.questions import Question, QuestionError
from xlpoker.tracker.schema import Reading, Session, Transfer

NO_RATE = 0.0
"""A row's rate while the file is being read, if the row gives none."""

_CODES_BY_SIGN = {
    "$": "USD CAD AUD NZD HKD SGD TWD MXN ARS CLP COP",
    "US$": "USD",
    "C$": "CAD",
    "CA$": "CAD",
    "A$": "AUD",
    "AU$": "AUD",
    "NZ$": "NZD",
    "HK$": "HKD",
    "S$": "SGD",
    "R$": "BRL",
    "€": "EUR",
    "EURO": "EUR",
    "£": "GBP",
    "¥": "JPY CNY",
    "円": "JPY",
    "元": "CNY",
    "₹": "INR",
    "₩": "KRW",
    "₽": "RUB",
    "₴": "UAH",
    "₱": "PHP",
    "₪": "ILS",
    "₺": "TRY",
    "₫": "VND",
    "฿": "THB",
    "₿": "BTC",
    "KR": "SEK NOK DKK ISK",
    "FR": "CHF",
    "ZŁ": "PLN",
    "KČ": "CZK",
    "FT": "HUF",
    "LEI": "RON",
}
_NAMES = {*_CODES_BY_SIGN, *" ".join(_CODES_BY_SIGN.values()).split(), "AED", "MOP", "MYR", "ZAR", "ETH", "USDT"}

CURRENCY = "(?:" + "|".join(map(re.escape, sorted(_NAMES, key=lambda name: (-len(name), name)))) + r")(?:(?<=[rt])\.)?"
"""A pattern, to be used without regard to letter case."""

CURRENCY_WORD = re.compile(rf"(?<![^\W\d])(?:in )?({CURRENCY})(?![^\W\d])", re.IGNORECASE)

Record = TypeVar("Record", Session, Transfer)


def currency_in(text: str) -> str:
    return match[1] if (match := CURRENCY_WORD.search(text)) else ""


def same_currency(first: str, second: str) -> bool:
    """Whether two labels can mean one currency, as € and EUR do."""
    return not _meanings(first).isdisjoint(_meanings(second))


def _meanings(label: str) -> set[str]:
    name = label.upper().strip(" .")
    return set(_CODES_BY_SIGN[name].split()) if name in _CODES_BY_SIGN else {name}


def settle_rates(reading: Reading, name: str, options: Options, *, in_a_column: bool = True) -> None:
    """Give each row its rate. `in_a_column` says that currencies were stated, not just a number format's sign."""
    records: list[Session | Transfer] = [*reading.sessions, *reading.transfers]
    at_par = sorted({record.currency for record in records if record.rate in (NO_RATE, 1)} - {""})
    given = {currency: rate for currency in at_par if (rate := _given_rate(currency, options))}
    reading.remarks += [f"Counted 1 {currency} as {rate:g}, as --rate says." for currency, rate in given.items()]
    if options.rates and not given:
        reading.remarks.append(f"--rate changed nothing here: no row waits for a rate in {' or '.join(options.rates)}.")
    if given and not in_a_column and any(not record.currency for record in records):
        reading.warnings.append("Rows without a currency sign were not converted: they count as the home currency.")
    left = [currency for currency in at_par if currency not in given]
    home = options.home_currency
    if not home and _are_one(left):
        # In a column of currencies, an empty cell is the home currency, so the named one may well be foreign.
        beside_unnamed = in_a_column and any(not record.currency for record in records)
        home = "" if beside_unnamed else max(left, key=len)
    foreign = [currency for currency in left if not (home and same_currency(currency, home))]
    unrated = [c for c in foreign if any(r.currency == c and r.rate == NO_RATE for r in records)]
    if unrated and (in_a_column or not _are_one(left)):
        raise QuestionError(Question(_no_rate(name, unrated, home), typed=Flag("--rate", f"{unrated[0]}=")))
    if foreign:
        reading.warnings.append(_counted_at_par(foreign, home))
    elif left:
        reading.remarks.append(f"Took {' and '.join(left)} as the home currency.")
    reading.currency = home or next((currency for currency, rate in given.items() if rate == 1), "")

    # A file's own rates lead to the currency that it counts in, so they are carried on from there.
    onward = given[at_par[0]] if _are_one(at_par) and not left and _has_own_par(records) else 1.0

    def rated(record: Record) -> Record:
        rate = given.get(record.currency, 1.0) if record.rate in (NO_RATE, 1) else record.rate * onward
        return record if rate == record.rate else replace(record, rate=rate)

    reading.sessions = [rated(session) for session in reading.sessions]
    reading.transfers = [rated(transfer) for transfer in reading.transfers]


def _has_own_par(records: list[Session | Transfer]) -> bool:
    return any(record.rate == 1 and record.currency for record in records)


def _are_one(currencies: list[str]) -> bool:
    return bool(currencies) and all(same_currency(a, b) for a in currencies for b in currencies)


def _given_rate(currency: str, options: Options) -> float | None:
    exact = [rate for label, rate in options.rates.items() if label.upper() == currency.upper()]
    alike = [rate for label, rate in options.rates.items() if same_currency(label, currency)]
    return next(iter(exact + alike), None)


def _flag(currency: str) -> str:
    # By its code, because a shell would swallow a dollar sign.
    return f"--rate {_CODES_BY_SIGN.get(currency.upper().strip('.'), currency).split()[0]}=RATE"


def _no_rate(name: str, unrated: list[str], home: str) -> str:
    worth = f"in {home}" if home else "in your home currency (1 for the home currency itself)"
    return (
        f"{name} has amounts in {' and '.join(unrated)}, with no exchange rate. "
        f"Add {' '.join(map(_flag, unrated))}, where RATE is what one unit is worth {worth}."
    )


def _counted_at_par(foreign: list[str], home: str) -> str:
    against = f", although the home currency in Settings is {home}" if home else ""
    return (
        f"Amounts in {' and '.join(foreign)} were counted one for one{against}. To convert them, type the rate in the "
        f"tracker's Rate column, or import into a tracker without these rows and add {_flag(foreign[-1])}."
    )
