"""How the sites write amounts, currencies, cards, games and times."""

import re
from datetime import datetime

from xlpoker.cards.deck import RANKS, SUITS
from xlpoker.cards.game import GAMES, Game, find_game
from xlpoker.histories.memo import remembered
from xlpoker.histories.model import PLAY_MONEY, Cards, HandError, Reason, Tournament

NUMBER = r"\d{1,13}+(?:[.,]\d{1,3}+|[ \xa0\u202f]\d{3}){0,5}+"
_LARGEST_AMOUNT = 10**15
_PLAIN_AMOUNT = re.compile(r"[0-9]{1,12}(?:\.[0-9][0-9]?)?").fullmatch
_PLAIN_TIME = re.compile(r"20[0-9/-]{8} [0-9:]{8}").fullmatch
_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₮": "USDT"}
_CODE = re.compile(r"(?<![A-Z])(?:USDT?|EUR|GBP|CAD|AUD|CNY|INR|RSD|SEK|NOK|DKK|CHF|RON|PLN|RUB|BRL)(?![A-Z])")

# 888poker writes suits in the player's language. Its ranks in other languages clash, so those cards stay unknown.
_SUIT_NAMES = {"c": ("♣", "Kreuz"), "d": ("♦", "Karo"), "h": ("♥", "Herz"), "s": ("♠", "Pik")}
_CARDS = {
    spelling: 4 * RANKS.index(rank) + SUITS.index(suit)
    for rank in RANKS
    for suit in SUITS
    for written in ((rank, "10") if rank == "T" else (rank,))
    for spelling in (suit.upper() + written, *(written + name for name in (suit, *_SUIT_NAMES[suit])))
}

_LIMIT = re.compile(
    r"(no[ -]?limit|\bNL\b|\bSL\b|\bБЛ\b)|(pot[ -]?limit|\bPL\b)|((?:fix(?:ed)? )?limit|(?<!/)\bF?L\b)", re.I
)
_SITE_GAMES = {
    "omahahigh": "omaha",
    "5cardomahahigh": "omaha5",
    "omaha5cards": "omaha5",
    "omahahilow": "omaha8",
    "omahahilo8orbetter": "omaha8",
    "sixplusholdem": "shortdeck",
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


@remembered
def hundredths(text: str) -> int:
    """A final separator is decimal before one or two digits, and groups thousands before three."""
    if _PLAIN_AMOUNT(text):
        return round(float(text) * 100)
    parts = re.findall("[0-9]+", text[:40])
    cents = parts.pop().ljust(2, "0") if len(parts) > 1 and len(parts[-1]) < 3 else "00"
    grouped = len(parts) == 1 or (parts and len(parts[-1]) == 3 and int(parts[0]))
    if not grouped or (amount := int("".join(parts) + cents)) > _LARGEST_AMOUNT:
        raise HandError(Reason.UNREADABLE, f"{text[:40]!r} is not an amount.")
    return amount


def amounts(text: str) -> list[int]:
    return [hundredths(number) for number in re.findall(NUMBER, text)]


def amount_text(amount: int) -> str:
    return f"{amount / 100:,.2f}".removesuffix(".00")


def currency_of(text: str) -> str:
    """By its code, or else by its sign. Empty where there is neither."""
    if code := _CODE.search(text):
        return code[0]
    return next((name for sign, name in _CURRENCIES.items() if sign in text), "")


def entry(site: str, number: str, name: str, buy_in: str, fee_at: int = -1, is_play: bool = False) -> Tournament:
    """With a buy-in that is written like `$4.50+$0.50`. `fee_at` says which of several parts is the fee."""
    parts, currency = amounts(buy_in), PLAY_MONEY if is_play else currency_of(buy_in)
    if re.match("free|gratuit", buy_in, re.I) or (parts and not any(parts)):
        return Tournament(site, number, name, currency, 0)
    if not parts or (not currency and re.search(r"[^\W\d]", buy_in)):  # A ticket, or the site's points.
        return Tournament(site, number, name)
    fee = parts.pop(fee_at) if len(parts) > 1 else 0
    return Tournament(site, number, name, currency or PLAY_MONEY, sum(parts), fee)


@remembered
def cards_of(text: str) -> Cards:
    """No cards, if any of them is hidden or unreadable."""
    try:
        return tuple(map(_CARDS.__getitem__, text.replace(",", " ").replace("[", " ").replace("]", " ").split()))
    except KeyError:
        return ()


def game_and_limit(text: str) -> tuple[Game | None, str]:
    found = _LIMIT.search(text)
    name = re.sub(r"[^\w+]|bomb ?pot|zonepoker|p(?:re|ost)-?flop", "", _LIMIT.sub("", text).lower())
    limit = ("NL", "PL", "FL")[found.lastindex - 1] if found and found.lastindex else "PL" if "plo" in name else "NL"
    return GAMES.get(_SITE_GAMES.get(name, "")) or find_game(name), limit


def game_label(text: str) -> str:
    game, limit = game_and_limit(text[:100])
    return f"{limit} {game.title}" if game else ""


def time_of(text: str) -> datetime:
    """The year is first, or else the day is. The month may be a word, and the seconds may be missing."""
    if not text:
        raise HandError(Reason.UNREADABLE, "The hand has no date.")
    try:
        if _PLAIN_TIME(text):
            return datetime.fromisoformat(text.replace("/", "-"))
        year, month, *rest = re.findall("[0-9]+|[A-Za-z]{3,}", re.sub(r"^(\d\d?)\W(\w+)\W(\d{4})", r"\3 \2 \1", text))
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1
        day, hour, minute, second = map(int, [*rest, "0"][:4])
        if 1990 < int(year) < 2200:
            return datetime(int(year), number, day, hour, minute, second)
    except (ValueError, OverflowError):
        pass
    raise HandError(Reason.UNREADABLE, f"{text[:40]!r} is not a date and time.")
