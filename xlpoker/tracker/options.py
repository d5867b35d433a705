"""What a file leaves open, and the user's answers. Only the command line knows which flag gives which answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from xlpoker.refusal import RefusalError

Progress: TypeAlias = Callable[[str, float], None]
"""Takes what is being done, and the share of it that is done. It may raise, to cancel."""


@dataclass(frozen=True, slots=True)
class Options:
    """None, or an empty collection, is something that wasn't said."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """The meaning of each heading or column letter."""
    types: Mapping[str, str] = field(default_factory=dict)
    """What a row is, by a word in it."""
    rates: Mapping[str, float] = field(default_factory=dict)
    listed_rates: Mapping[str, float] = field(default_factory=dict)
    """Those on the tracker's Settings sheet, for a currency that is given no other."""
    players: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    order: str | None = None
    """Whether "day", "month" or "year" comes first."""
    year: int | None = None
    decimal: Literal["point", "comma"] | None = None
    twelve_hour: bool | None = None
    """Whether 9:00 to 1:00 is four hours."""
    cents: bool | None = None
    blank_is_zero: bool | None = None
    ignore_total: bool | None = None
    correct: bool | None = None
    separate: bool | None = None
    exact_duplicates: bool | None = None
    afresh: bool | None = None
    """Whether to forget the earlier answers about a table."""

    def __or__(self, later: "Options") -> "Options":
        changes = later.said()
        for name in changes.keys() & {"columns", "types", "rates"}:
            kept = {key: value for key, value in getattr(self, name).items() if key not in changes[name]}
            changes[name] = kept | changes[name]
        return replace(self, **changes)

    def said(self) -> dict[str, Any]:
        return {name: value for name in self.__slots__ if (value := getattr(self, name)) not in (None, (), {})}

    def one_by_one(self) -> list["Options"]:
        singles: list[Any] = []
        for name, value in self.said().items():
            parts = [{key: value[key]} for key in value] if isinstance(value, dict) else [value]
            singles += [{name: part} for part in ([(one,) for one in value] if isinstance(value, tuple) else parts)]
        return [Options(**single) for single in singles]


class Choice(NamedTuple):
    label: str
    answer: Options


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    choices: tuple[Choice, ...] = ()
    typed: Callable[[str], Options] | None = None
    """In place of choices. It refuses text that is no answer."""
    example: str = ""
    """Of what may be typed."""
    default: Options | None = None
    """Taken, with a warning, when nobody can be asked. Without one, the import fails."""


class QuestionError(RefusalError):
    """The import can't go on until `question` is answered."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


def ask(text: str, *choices: Choice, default: Options | None = None) -> QuestionError:
    return QuestionError(Question(text, choices, default=default))
