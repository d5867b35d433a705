"""The cells of a row that describe it: what type of row it is, and its currency."""

from xlpoker.tracker.options import Flag
from xlpoker.tracker.questions import Choice, Question, choice
from xlpoker.tracker.sources.cells import BadRowError, Cell, Money, Row, fold, has_no_value, plain, show
from xlpoker.tracker.sources.currencies import currency_in, same_currency
from xlpoker.tracker.sources.numbers import parse_number
from xlpoker.tracker.sources.reader import SheetReader
from xlpoker.tracker.sources.reading import Reading
from xlpoker.tracker.sources.words import understand

_MEANINGS = {
    "cash": "A cash game",
    "tournament": "A tournament",
    "deposit": "A deposit",
    "withdrawal": "A withdrawal",
    "transfer": "A transfer, in or out by its sign",
    "ignore": "Something to leave out",
}


def meaning_given(reading: Reading, cell: Cell) -> str:
    """What --type says that a word means."""
    for flag in reversed(reading.options.flags):
        if flag.name == "--type" and (fold(flag.pair[0]) or flag.pair[0]) == (fold(cell) or plain(cell)):
            reading.used_flags.add(flag)
            return flag.pair[1].lower()
    return ""


def ask_meaning(reading: Reading, word: str, *more: Choice) -> Question:
    choices = [choice(label, "--type", f"{word}={meaning}") for meaning, label in _MEANINGS.items()]
    usage = f"{Flag('--type', f'{word}=MEANING')}, where MEANING is one of {', '.join(_MEANINGS)}"
    others = "".join(f"; or add {way.flags[0]} ({way.label})" for way in more)
    return Question(f"{reading.name}: what is a row that says {show(word)}?", (*choices, *more), usage=usage + others)


def read_currency(reader: SheetReader, row: Row, fields: list[str]) -> str:
    """The one currency that the row names: in its column, beside its amounts, or in their headings."""
    signs = [
        (cell if isinstance(cell, Money) else parse_number(cell)).currency
        or understand(reader.header.at(column)).currency
        for column in reader.columns_of(fields)
        if not has_no_value(cell := row.at(column))
    ]
    found = [label for label in (plain(reader.cell(row, "currency")), *signs) if label]
    for other in found[1:]:
        if not same_currency(found[0], other):
            raise BadRowError(f"it has amounts in both {found[0]} and {other}")
    return found[0] if found else reader.sheet.currency or _currency_of_title(reader.sheet.title)


def _currency_of_title(title: str) -> str:
    """Of a sheet called "Online EUR", but not of one called "Ft Lauderdale"."""
    return label if title and (label := currency_in(title)) == label.upper() else ""
