"""Currencies' names and signs."""

import re
from functools import lru_cache

_SIGNS = """$ dollar dollars: USD CAD AUD NZD HKD SGD TWD MXN ARS CLP COP; US$: USD; C$ CA$: CAD; A$ AU$: AUD;
    NZ$: NZD; HK$: HKD; S$: SGD; R$: BRL; € euro euros: EUR; £ pound pounds: GBP; ¥: JPY CNY; 円 yen: JPY; 元: CNY;
    ₹: INR; ₩: KRW; ₽: RUB; ₴: UAH; ₱: PHP; ₪: ILS; ₺: TRY; ₫: VND; ฿: THB; ₿: BTC; kr kronor kroner: SEK NOK DKK ISK;
    Fr: CHF; zł: PLN; Kč: CZK; Ft: HUF; lei: RON"""
_CODES_BY_SIGN = {
    sign: codes.split()
    for signs, codes in (entry.split(":") for entry in _SIGNS.upper().split(";"))
    for sign in signs.split()
}
_OTHER_CODES = "AED BGN EGP ETH GEL IDR KZT MAD MOP MYR PEN RSD USDC USDT UYU ZAR"
_NAMES = set(_CODES_BY_SIGN).union(*_CODES_BY_SIGN.values(), _OTHER_CODES.split())

CURRENCY = "(?:" + "|".join(map(re.escape, sorted(_NAMES, key=lambda name: (-len(name), name)))) + r")(?:(?<=[rt])\.)?"
"""A pattern, to be used without regard to letter case."""

CURRENCY_WORD = re.compile(rf"(?<![^\W\d])(?:in )?({CURRENCY})(?![^\W\d])", re.IGNORECASE)


def currency_in(text: str) -> str:
    return match[1] if (match := CURRENCY_WORD.search(text)) else ""


def codes_of(label: str) -> list[str]:
    """The currencies that a label may mean, the usual one first."""
    name = label.upper().strip(" .")
    return _CODES_BY_SIGN.get(name, [name])


@lru_cache(maxsize=256)
def same_currency(first: str, second: str) -> bool:
    return not set(codes_of(first)).isdisjoint(codes_of(second))
