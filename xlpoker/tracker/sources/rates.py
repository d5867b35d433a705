"""Gives each row its rate to the home currency."""

from dataclasses import replace
from typing import TypeVar

from xlpoker.tracker.options import Flag
from xlpoker.tracker.questions import Question, QuestionError
from xlpoker.tracker.schema import Session, Transfer
from xlpoker.tracker.sources.currencies import code_of, same_currency
from xlpoker.tracker.sources.reading import Reading

NO_RATE = 0.0
"""A row's rate while the file is being read, if the row gives none."""

_Money = TypeVar("_Money", Session, Transfer)


def settle_rates(reading: Reading, *, in_a_column: bool = True) -> None:
    """`in_a_column` says that currencies were stated, and are not just the sign beside an amount."""
    records: list[Session | Transfer] = [*reading.sessions, *reading.transfers]
    pairs = {(record.currency, record.rate) for record in records if record.rate in (NO_RATE, 1)}
    at_par = sorted({currency for currency, _ in pairs} - {""})
    given = {currency: rate for currency in at_par if (rate := _given_rate(currency, reading))}
    reading.remarks += [f"Counted 1 {currency} as {rate:g}, as you said." for currency, rate in given.items()]
    left = [currency for currency in at_par if currency not in given]
    has_unnamed = any(not currency for currency, _ in pairs)
    if given and has_unnamed and (left or not in_a_column):
        reading.warn("Rows that name no currency were not converted: they count as the home currency.")
    home = reading.options.home_currency or next((currency for currency, rate in given.items() if rate == 1), "")
    # In a column of currencies, an empty cell is the home currency, so the named one may well be foreign.
    if not home and _are_one(left) and not (in_a_column and has_unnamed):
        home = max(left, key=len)
    if foreign := [currency for currency in left if not (home and same_currency(currency, home))]:
        unrated = [currency for currency in foreign if (currency, NO_RATE) in pairs]
        if unrated and (in_a_column or not _are_one(left)):
            raise QuestionError(_ask(reading.name, unrated, home, "with no exchange rate"))
        reading.doubt(_ask(reading.name, foreign, home, "which count one for one without a rate"))
    elif left:
        reading.remark(f"Took {' and '.join(left)} as the home currency.")
    reading.currency = home

    # A file's own rates lead to the currency that it counts in, so they are carried on from there.
    onward = given[at_par[0]] if _are_one(at_par) and not left and (at_par[0], 1) in pairs else 1.0

    def rated(record: _Money) -> _Money:
        rate = given.get(record.currency, 1.0) if record.rate in (NO_RATE, 1) else record.rate * onward
        return record if rate == record.rate else replace(record, rate=rate)

    reading.sessions = [rated(session) for session in reading.sessions]
    reading.transfers = [rated(transfer) for transfer in reading.transfers]


def _are_one(currencies: list[str]) -> bool:
    return bool(currencies) and all(same_currency(a, b) for a in currencies for b in currencies)


def _given_rate(currency: str, reading: Reading) -> float | None:
    flags = [flag for flag in reading.options.given("--rate") if same_currency(flag.pair[0], currency)]
    if not flags:
        return None
    flag = max(reversed(flags), key=lambda flag: flag.pair[0].upper() == currency.upper())
    reading.used_flags.add(flag)
    return float(flag.pair[1])


def _ask(name: str, currencies: list[str], home: str, problem: str) -> Question:
    worth = f"in {home}" if home else "in your home currency (1 if that is the one)"
    codes = list(dict.fromkeys(map(code_of, currencies)))
    return Question(
        f"{name}: it has amounts in {' and '.join(currencies)}, {problem}. What is 1 {codes[0]} worth {worth}?",
        typed=Flag("--rate", f"{codes[0]}="),
        usage=" ".join(str(Flag("--rate", f"{code}=RATE")) for code in codes),
    )
