"""What a file leaves open, as questions. A dialog asks them, and the command line names the flags that answer them.

Every answer is a flag, so both lead to the same `Options`.
"""

import re
from dataclasses import dataclass, replace

from xlpoker.refusal import RefusalError
from xlpoker.tracker.options import Flag, Options, with_flags


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    flags: tuple[Flag, ...] = ()
    """None, for the choice to leave things as they are."""


@dataclass(frozen=True, slots=True)
class Question:
    """It has either `choices`, or an answer to be typed."""

    text: str
    choices: tuple[Choice, ...] = ()
    typed: Flag | None = None
    """The flag whose value the typed answer completes."""
    usage: str = ""
    """The flags that answer it, where listing one for each choice would be too long."""

    @property
    def advice(self) -> str:
        """How to answer on the command line."""
        ways = (f"{' '.join(map(str, way.flags))} ({way.label})" for way in self.choices if way.flags)
        return f"Add {self.usage or ' or '.join(ways)}."


class QuestionError(RefusalError):
    """The import can't go on until `question` is answered."""

    def __init__(self, question: Question) -> None:
        super().__init__(f"{question.text} {question.advice}")
        self.question = question


def choice(label: str, flag: str, *values: str) -> Choice:
    """A choice that gives one flag, once for each value."""
    return Choice(label, tuple(Flag(flag, value) for value in values or [""]))


def answer(options: Options, question: Question, reply: int | str) -> Options:
    """The options to try again with. `reply` is the position of a choice, from 0, or else the text that was typed."""
    if question.typed:
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", number := str(reply).strip()):
            raise RefusalError(
                f"{number} can be read in two ways. Type it with a decimal point, or with no mark at all."
            )
        number = number.replace(",", ".")
        return with_flags(options, [question.typed._replace(value=question.typed.value + number)])
    return replace(with_flags(options, question.choices[int(reply)].flags), answered=options.answered | {question.text})
