"""A hand as a player enters it, and the block of cells that carries it to HAND_REVIEW."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from xlpoker.registry import VALUE, PokerError, quote
from xlpoker.registry.cells import Grid, is_blank
from xlpoker.registry.kinds import AMOUNT, Block, Choice, Flag, Number, Scalar, Text

POSITIONS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB")
"""In the order of action before the flop."""
STREETS = ("Preflop", "Flop", "Turn", "River")
TURN, RIVER = STREETS.index("Turn"), STREETS.index("River")
ACTIONS = ("fold", "check", "call", "bet", "raise", "all-in")
AS_LOGGED, ALL_CALL, ALL_FOLD = ASSUMPTIONS = ("as logged", "call", "fold")
MOST_SIZES = 4
MOST_ACTIONS = 60


class Stakes(NamedTuple):
    small_blind: float | None = None
    big_blind: float | None = None
    ante: float | None = None
    rake_rate: float | None = None
    rake_cap: float | None = None
    added_money: float | None = None


class Hero(NamedTuple):
    position: str | None = None
    cards: str | None = None


class Seat(NamedTuple):
    position: str | None = None
    stack: float | None = None
    """None for an empty seat."""
    ante: float | None = None
    blind: float | None = None
    """Like `ante`, None for what the stakes say."""


class Settings(NamedTuple):
    cards: str | None = None
    review_action: int | None = None
    villain: str | None = None
    other_players: str | None = None
    equity_realised: float | None = None
    solver: bool | None = None


class Entry(NamedTuple):
    who: str | None = None
    action: str | None = None
    amount: float | None = None
    hands: str | None = None
    """The part of the player's range that does this. None takes the usual part."""


class Size(NamedTuple):
    size: str | None = None
    continuing: str | None = None


class Street(NamedTuple):
    settings: Settings = Settings()
    entries: Sequence[Entry] = ()
    sizes: Sequence[Size] = ()

    @property
    def is_blank(self) -> bool:
        return not self.settings.cards and not any(map(any, self.entries))


class Record(NamedTuple):
    stakes: Stakes
    hero: Hero
    seats: Sequence[Seat]
    streets: Sequence[Street]


class Review(NamedTuple):
    """A record, and the words that go with it."""

    record: Record
    title: str = ""
    names: Mapping[str, str] = MappingProxyType({})
    shown: Mapping[str, str] = MappingProxyType({})
    """The cards that opponents showed. Like `names`, it goes by position."""

    @property
    def file_stem(self) -> str:
        """Legal on any system, whatever a site puts in a hand's number."""
        return " ".join(re.findall(r"[\w-]+", f"Review {self.title.partition(',')[0]}"))[:80]


class _Position(Choice):
    def read(self, cell: object, name: str) -> str:
        if isinstance(cell, str) and (position := cell.strip().upper()) in self.options:
            return position
        raise PokerError(VALUE, f"{name} is {quote(cell)}, but it must be one of {', '.join(self.options)}.")


class _Written(Text):
    """Ranges and sizes, which may arrive as numbers."""

    def read(self, cell: object, name: str) -> str:
        return quote(cell) if isinstance(cell, int | float) else super().read(cell, name)


class _Switch(Flag):
    _YES = Flag._YES | {"on"}
    _NO = Flag._NO | {"off"}

    def describe(self) -> str:
        return "on or off"


_KINDS: Mapping[str, Scalar] = {
    **dict.fromkeys(("position", "villain", "who"), _Position(*POSITIONS)),
    **dict.fromkeys(("cards", "hands", "size", "continuing"), _Written()),
    "action": Choice(*ACTIONS),
    "other_players": Choice(*ASSUMPTIONS),
    "review_action": Number(1, MOST_ACTIONS, whole=True),
    "rake_rate": Number(0, 0.5, fraction=True),
    "equity_realised": Number(0, 2, fraction=True),
    "solver": _Switch(),
}
"""Every other field is an amount."""


def mistake(where: str, sentence: str) -> PokerError:
    return PokerError(VALUE, f"{where}: {sentence}")


class RecordKind(Block):
    """Each row begins with a word for what it holds. Actions and sizes belong to the street above them."""

    def read(self, grid: Grid, name: str) -> Record:
        stakes, hero = Stakes(), Hero()
        seats: list[Seat] = []
        streets: list[tuple[Settings, list[Entry], list[Size]]] = []
        for first, *cells in grid:
            word, title = str(first).strip().lower(), STREETS[len(streets) - 1]
            if word == "stakes":
                stakes = Stakes(*_fields(Stakes._fields, cells, "Players"))
            elif word == "you":
                hero = Hero(*_fields(Hero._fields, cells, "Players"))
            elif word == "seat":
                seats.append(Seat(*_fields(Seat._fields, cells, f"Players, {cells[0] if cells else 'a seat'}")))
            elif word.title() in STREETS[len(streets) : len(streets) + 1]:
                streets.append((Settings(*_fields(Settings._fields, cells, word.title())), [], []))
            elif word == "action" and streets and len(entries := streets[-1][1]) < MOST_ACTIONS:
                entries.append(Entry(*_fields(Entry._fields, cells, f"{title}, action {len(entries) + 1}")))
            elif word == "size" and streets and len(sizes := streets[-1][2]) < MOST_SIZES:
                sizes.append(Size(*_fields(Size._fields, cells, f"{title}, size {len(sizes) + 1}")))
            elif not all(map(is_blank, (first, *cells))):
                raise PokerError(VALUE, f"{name} has {quote(first)} out of place; it must be {self.describe()}.")
        if not streets:
            raise PokerError(VALUE, f"{name} has no street; it must be {self.describe()}.")
        return Record(stakes, hero, seats, [Street(*street) for street in streets])

    def describe(self) -> str:
        return (
            f"rows that begin with stakes, you or seat, and then each street in order, with up to {MOST_ACTIONS} "
            f"rows that begin with action and {MOST_SIZES} with size"
        )


def _fields(names: Sequence[str], cells: Sequence[object], where: str) -> list[Any]:
    return [
        None if is_blank(cell) else _KINDS.get(name, AMOUNT).read(cell, f"{where}: {name.replace('_', ' ')}")
        for name, cell in zip(names, cells, strict=False)
    ]
