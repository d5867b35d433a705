"""What a column can mean, and looking up headings and cells in `words.toml`."""

import re
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from xlpoker.tracker.fields import KINDS, SESSIONS
from xlpoker.tracker.sources.cells import WORDS, Cell, fold, has_value, plain
from xlpoker.tracker.sources.currencies import CURRENCY_WORD, currency_in

MEANINGS = {name: field.heading for name, field in SESSIONS.fields.items() if name != "key"} | {
    name: name.replace("_", " ").capitalize()
    for group in (
        "second_start second_end break minutes hands_per_hour small_blind fees rake rebuy_count prize shares_sold loss",
        "outcome running_total balance deposit withdrawal transfer amount money_in money_out player nickname",
        "tournament name number ignore",
    )
    for name in group.split()
}
"""Each with its label: the tracker's own fields, and then what only files have."""
MOVES = "deposit", "withdrawal", "transfer"
TYPES = "cash", "tournament", *MOVES, "ignore", "win", "loss"
"""What the user can say that a word in a row means."""

_LONGEST = 100
_SUMMED = frozenset({"rebuys", "fees", "bounties", "expenses", "break"})
"""These may be numbered, or be called a total or an amount."""
_QUALIFIER = re.compile(r"[(\[]\s*(?:in )?([^()\[\]]*)[)\]]|(?: in |(?<=\w)[ _])([^\W_]+)$", re.IGNORECASE)
_FORMAT_HINT = re.compile(r"[dmyjtahs]*|utc|local|optional|total|decimal|iso|[a-z]{1,3}t|(?:europe|america|asia)\w+")


def _index_headings() -> dict[str, dict[str, bool]]:
    index: dict[str, dict[str, bool]] = defaultdict(dict)
    declared = [(name, ",".join([field.heading, *field.synonyms])) for name, field in SESSIONS.fields.items()]
    for meaning, text in *declared, *WORDS["headings"].items():
        for is_vague, names in zip((False, True), text.split(";"), strict=False):
            for name in filter(None, map(fold, names.split(","))):
                index[name][meaning] = is_vague
    return dict(index)


_HEADINGS = _index_headings()


class Heading(NamedTuple):
    meanings: dict[str, bool]
    """Each with whether it is a vague name for that."""
    currency: str = ""
    unit: str = ""
    """Either "hours" or "minutes", if the heading says."""


@lru_cache(maxsize=4096)
def understand(cell: Cell) -> Heading:
    """What a heading such as "Buy-in ($)", "Duration (min)" or "total_rebuy_amount" says."""
    text = plain(cell)[:_LONGEST]
    if fold(text) in _HEADINGS and text.isalpha():
        return Heading(_HEADINGS[fold(text)])
    currency, name, unit = currency_in(text), CURRENCY_WORD.sub("", text).strip(), ""
    if fold(name) not in _HEADINGS and (match := _QUALIFIER.search(name)):
        unit = unit_named(said := match[1] or match[2] or "")
        # Any other unit, as in "Profit (bb)", makes it another quantity.
        if unit or is_word(said, "cents") or (match[1] is not None and _FORMAT_HINT.fullmatch(fold(said))):
            name = name[: match.start()] + name[match.end() :]
    bare = _HEADINGS.get(re.sub(r"^total|(?:amount|total|\d)$", "", fold(name)), {})
    meanings = _HEADINGS.get(fold(name), bare if bare.keys() & _SUMMED else {})
    if not meanings.keys() - {"date"}:
        meanings = _in_many_words(name) | meanings
    if "hours" in meanings and (currency or name.startswith("/")):
        return Heading({"harmless": False})  # "$/hr" is a win rate.
    return Heading({unit: False} if unit and "duration" in meanings else meanings, currency, unit)


def _in_many_words(name: str) -> dict[str, bool]:
    """Of "Fecha y hora de fin", "endedAt" or "Anzahl Spieler", by the word that is left."""
    words = _spaced(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)).split()
    timed, counted = (
        _HEADINGS.get("".join(word for word in words if not is_word(word, topic)), {}).keys()
        for topic in ("timing", "counting")
    )
    return dict.fromkeys(sorted((timed & {"start", "end", "break"}) | (counted & {"entrants"})), False)


def unit_named(word: str) -> str:
    meanings = _HEADINGS.get(fold(word), {"minutes": False} if fold(word) in ("m", "mn", "mmss") else {})
    return next((unit for unit in ("hours", "minutes") if unit in meanings), "")


def _spaced(text: str) -> str:
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text[:_LONGEST]).casefold().replace("¢", " ct "))
    return " ".join(re.findall(r"[^\W_]+", text)) or text.strip()


@cache
def _pattern(topic: str) -> re.Pattern[str]:
    def spelled(word: str) -> str:
        text = re.escape(_spaced(word))
        return f"^{text}$" if word.startswith("=") else rf"\b{text}\w*" if word.endswith("*") else rf"\b{text}\b"

    words = [*map(str.strip, WORDS["cells"][topic].split(",")), *KINDS.get(topic.title(), ())]
    return re.compile("|".join(map(spelled, words)))


@lru_cache(maxsize=1 << 14)
def mentions(cell: Cell, topic: str) -> bool:
    return isinstance(cell, str) and bool(_pattern(topic).search(_spaced(cell)))


@lru_cache(maxsize=1 << 14)
def is_word(cell: Cell, *topics: str) -> bool:
    return any(_pattern(topic).fullmatch(_spaced(plain(cell))) for topic in topics)


@lru_cache(maxsize=4096)
def kind_of_type(cell: Cell) -> str:
    """What a cell in a column of types says that its row is, or "unknown". "" is play of a kind that it doesn't say."""
    whole = (kind for kind in ("transfer", "other") if is_word(cell, kind))
    within = (kind for kind in ("other", *MOVES, "tournament", "cash") if mentions(cell, kind))
    if (kind := next(whole, "") or next(within, "")) not in ("", "cash"):
        return kind
    # "Cash injection" is no cash game, so here every word must be known.
    rest = _pattern("cash").sub("", _pattern("neutral").sub("", _spaced(plain(cell))))
    return "unknown" if re.search(r"[^\W\d]", rest) and has_value(cell) else kind


def only_topic(cell: Cell, *topics: str) -> str:
    """The one of these that a name or a title mentions. "Cash and tournaments" says nothing."""
    found = [topic for topic in topics if mentions(cell, topic)]
    return found[0] if len(found) == 1 else ""


def kind_of_title(title: str) -> str:
    """What the name of a sheet, or a title above some rows, says of them."""
    words = [word for word in _spaced(title).split() if len(word) > 3 and not word.isdigit()]
    if words and all(is_word(word, *MOVES) for word in words):
        return only_topic(title, *MOVES) or "transfer"
    return only_topic(title, "cash", "tournament")


def outcome_signs(cells: set[str]) -> dict[str, int]:
    """1 for each word for a win and -1 for a loss. "V" is either, by the language, so it is what the others aren't."""
    signs = {cell: -1 if is_word(cell, "loss") else 1 for cell in cells if is_word(cell, "win", "loss") or cell == "+"}
    rest = -sum(set(signs.values()))
    return signs | {cell: rest for cell in cells if cell.lower() == "v" and rest}


@lru_cache(maxsize=1024)
def month_number(word: str) -> int:
    """The month that a name, or three or more of its first letters, stands for, or 0."""
    listed = enumerate(WORDS["cells"]["months"].split(","), 1)
    months = [number for number, names in listed if any(fold(name).startswith(fold(word)) for name in names.split())]
    return months[0] if len(fold(word)) >= 3 and len(months) == 1 else 0


@lru_cache(maxsize=1024)
def is_weekday(word: str) -> bool:
    return len(word) >= 2 and any(fold(day).startswith(fold(word)) for day in WORDS["cells"]["weekdays"].split(","))


@lru_cache(maxsize=1 << 14)
def is_total_label(cell: Cell) -> bool:
    """True of "Sub total", "Total ($)" and "January total", but not of a club called Total Poker."""
    words = _spaced(CURRENCY_WORD.sub("", plain(cell))).split() if mentions(cell, "total") else []
    rest = [word for word in words if not (word.isdigit() or is_word(word, "period") or month_number(word))]
    return bool(rest) and is_word(" ".join(rest), "total")
