"""Looks up headings and cells in `words.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from xlpoker.tracker.sources.cells import Cell, fold, has_no_value, plain
from xlpoker.tracker.sources.currencies import CURRENCY_WORD, currency_in

_LANGUAGES = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8")).values()
_LONGEST = 100
_BRACKETED = re.compile(r"[(\[]\s*(?:in )?([^()\[\]]*)[)\]]|(?: in |(?<=\w)[ _])(\w+)$", re.IGNORECASE)
_FORMAT_HINT = re.compile(r"[dmyjtahs]*|utc|local|optional|total|decimal|iso|[a-z]{1,3}t|(?:europe|america|asia)\w+")
_WORD = re.compile(r"[^\W_]+")
MOVES = "deposit", "withdrawal", "transfer"


def _index_headings() -> dict[str, dict[str, bool]]:
    index: dict[str, dict[str, bool]] = {}
    for language in _LANGUAGES:
        for field, text in language["headings"].items():
            for is_vague, names in zip((False, True), text.split(";"), strict=False):
                for name in filter(None, map(fold, names.split(","))):
                    index.setdefault(name, {})[field] = is_vague
    return index


_HEADINGS = _index_headings()


class Heading(NamedTuple):
    fields: dict[str, bool]
    """The fields that it may name, each with whether it is a vague name for it."""
    currency: str = ""
    unit: str = ""
    """Either "hours" or "minutes", if the heading says."""


@lru_cache(maxsize=4096)
def understand(cell: Cell) -> Heading:
    """What a heading such as "Buy-in ($)" or "Duration (min)" says."""
    text = plain(cell)[:_LONGEST]
    if fold(text) in _HEADINGS and text.isalpha():
        return Heading(_HEADINGS[fold(text)])
    currency, name, unit = currency_in(text), CURRENCY_WORD.sub("", text).strip(), ""
    if fold(name) not in _HEADINGS and (match := _BRACKETED.search(name)):
        said = match[1] or match[2] or ""
        unit = unit_named(said)
        # Any other unit, as in "Profit (bb)", makes it another quantity.
        if unit or (match[1] is not None and _FORMAT_HINT.fullmatch(fold(said))):
            name = name[: match.start()] + name[match.end() :]
    numbered = _HEADINGS.get(fold(name).rstrip("123456789"), {})
    fields = _HEADINGS.get(fold(name), numbered if "rebuys" in numbered else {})
    if "hours" in fields and (currency or name.startswith("/")):
        return Heading({"harmless": False})  # "$/hr" is a win rate.
    return Heading({unit: False} if unit and "duration" in fields else fields, currency, unit)


def unit_named(word: str) -> str:
    fields = _HEADINGS.get(fold(word), {"minutes": False} if fold(word) in ("m", "mmss") else {})
    return next((unit for unit in ("hours", "minutes") if unit in fields), "")


def _spaced(text: str) -> str:
    if text.isascii():
        return " ".join(_WORD.findall(text.lower())) or text.strip()
    letters = (c for c in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(c))
    return " ".join(_WORD.findall("".join(letters))) or text.strip()


def _listed(language: dict[str, dict[str, str]], topic: str) -> list[str]:
    return [word.strip() for word in language["cells"].get(topic, "").split(",") if word]


@cache
def _pattern(topic: str) -> re.Pattern[str]:
    def spelled(word: str) -> str:
        text = re.escape(_spaced(word))
        return f"^{text}$" if word.startswith("=") else rf"\b{text}\w*" if word.endswith("*") else rf"\b{text}\b"

    return re.compile("|".join(spelled(word) for language in _LANGUAGES for word in _listed(language, topic)))


@lru_cache(maxsize=1 << 14)
def mentions(cell: Cell, topic: str) -> bool:
    return isinstance(cell, str) and bool(_pattern(topic).search(_spaced(cell[:_LONGEST])))


@lru_cache(maxsize=1 << 14)
def is_word(cell: Cell, topic: str) -> bool:
    return bool(_pattern(topic).fullmatch(_spaced(plain(cell)[:_LONGEST])))


@lru_cache(maxsize=4096)
def kind_of_type(cell: Cell) -> str:
    """What a cell in a column of types says that its row is.

    "other" is money that is neither poker nor a transfer, and "" is play of a kind that the cell doesn't say.
    """
    whole = (kind for kind in ("transfer", "other") if is_word(cell, kind))
    within = (kind for kind in ("other", *MOVES, "tournament", "cash") if mentions(cell, kind))
    kind = next(whole, "") or next(within, "")
    if kind not in ("", "cash"):
        return kind
    # "Cash injection" is no cash game, so here every word must be known.
    rest = _pattern("cash").sub("", _pattern("neutral").sub("", _spaced(plain(cell)[:_LONGEST])))
    return "unknown" if re.search(r"[^\W\d]", rest) and not has_no_value(cell) else kind


@lru_cache(maxsize=4096)
def kind_of_label(cell: Cell) -> str:
    """In a place or a note, only the bare word makes a row something other than play."""
    return next((kind for kind in ("transfer", *MOVES, "other") if is_word(cell, kind)), "")


@lru_cache(maxsize=4096)
def kind_of_play(cell: Cell) -> str:
    """What a game, a name or a title says. "Cash and tournaments" says nothing."""
    kinds = [kind for kind in ("cash", "tournament") if mentions(cell, kind)]
    return kinds[0] if len(kinds) == 1 else ""


def kind_of_title(title: str) -> str:
    """What the name of a sheet, or a title above some rows, says of them."""
    moves = {kind_of_label(word) for word in _spaced(title).split() if len(word) > 3}
    return (
        kind_of_play(title) if not moves or not moves <= set(MOVES) else moves.pop() if len(moves) == 1 else "transfer"
    )


def outcome_signs(cells: set[str]) -> dict[str, int]:
    """1 for each word for a win and -1 for a loss, if one language has them all. "V" is either, by its language."""
    readings = []
    for language in _LANGUAGES:
        signs = {_spaced(word): sign for topic, sign in (("win", 1), ("loss", -1)) for word in _listed(language, topic)}
        readings.append({cell: signs[_spaced(cell)] for cell in cells if _spaced(cell) in signs})
    fits = [(len(reading), len(set(reading.values()))) for reading in readings]
    best, *others = (reading for reading, fit in zip(readings, fits, strict=True) if fit == max(fits))
    return best if all(other == best for other in others) else {}


@lru_cache(maxsize=1024)
def month_number(word: str) -> int | None:
    """The month that a name, or three or more of its first letters, stands for."""
    start = fold(word)
    months = {
        number
        for language in _LANGUAGES
        for number, names in enumerate(_listed(language, "months"), 1)
        if any(fold(name).startswith(start) for name in names.split())
    }
    return months.pop() if len(start) >= 3 and len(months) == 1 else None


@lru_cache(maxsize=1024)
def is_weekday(word: str) -> bool:
    days = (fold(day) for language in _LANGUAGES for day in _listed(language, "weekdays"))
    return len(word) >= 2 and any(day.startswith(fold(word)) for day in days)


@lru_cache(maxsize=1 << 14)
def is_total_label(cell: Cell) -> bool:
    """True of "Sub total" and "January total", but not of a club called Total Poker."""
    if not mentions(cell, "total"):
        return False
    words = _spaced(plain(cell)).split()
    return is_word(" ".join(w for w in words if not (w.isdigit() or is_word(w, "period") or month_number(w))), "total")
