"""Currencies' names and signs."""

import re
from functools import lru_cache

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
    **dict.fromkeys(["EURO", "EUROS"], "EUR"),
    **dict.fromkeys(["DOLLAR", "DOLLARS"], "USD CAD AUD NZD HKD SGD"),
    **dict.fromkeys(["POUND", "POUNDS"], "GBP"),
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
    **dict.fromkeys(["KR", "KRONOR", "KRONER"], "SEK NOK DKK ISK"),
    "FR": "CHF",
    "ZŁ": "PLN",
    "KČ": "CZK",
    "FT": "HUF",
    "LEI": "RON",
}
_OTHER_CODES = "AED BGN EGP ETH GEL IDR KZT MAD MOP MYR PEN RSD USDC USDT UYU ZAR"
_NAMES = {*_CODES_BY_SIGN, *" ".join([*_CODES_BY_SIGN.values(), _OTHER_CODES]).split()}

CURRENCY = "(?:" + "|".join(map(re.escape, sorted(_NAMES, key=lambda name: (-len(name), name)))) + r")(?:(?<=[rt])\.)?"
"""A pattern, to be used without regard to letter case."""

CURRENCY_WORD = re.compile(rf"(?<![^\W\d])(?:in )?({CURRENCY})(?![^\W\d])", re.IGNORECASE)


def currency_in(text: str) -> str:
    return match[1] if (match := CURRENCY_WORD.search(text)) else ""


def is_currency(text: str) -> bool:
    return bool(CURRENCY_WORD.fullmatch(text.strip()))


def code_of(label: str) -> str:
    """The usual code for a sign, as a shell would swallow a dollar sign."""
    return _CODES_BY_SIGN.get(label.upper().strip(" ."), label).split()[0]


@lru_cache(maxsize=256)
def same_currency(first: str, second: str) -> bool:
    """Whether two labels can mean one currency, as € and EUR do."""
    return not _meanings(first).isdisjoint(_meanings(second))


def _meanings(label: str) -> set[str]:
    name = label.upper().strip(" .")
    return set(_CODES_BY_SIGN[name].split()) if name in _CODES_BY_SIGN else {name}
