"""Formulas for a problem cell: one that is "" while all is well, and otherwise a sentence about what is wrong."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from xlpoker.formulas.text import literal
from xlpoker.templates.kit.engine import EngineBlock

Check: TypeAlias = tuple[str, str]
"""A condition for trouble, and its sentence. A sentence that starts with = is a formula."""


def unless(problem: str, expression: str) -> str:
    """A formula that is empty while the problem cell holds a sentence."""
    return f'=IF({problem}="",{expression},"")'


def passed_on(problem: str) -> Check:
    return f'{problem}<>""', f"={problem}"


def failure(block: EngineBlock, labels: Mapping[str, str] | None = None) -> Check:
    """`labels` gives, for the argument that an error begins with, an expression for what the sheet calls it."""
    sentence = block.status
    for argument, label in (labels or {}).items():
        begins = f'LEFT({block.status},{len(argument) + 1})="{argument} "'
        sentence = f"IF({begins},{label}&MID({block.status},{len(argument) + 1},LEN({block.status})),{sentence})"
    return f'{block.status}<>""', f"={sentence}"


def first_sentence(checks: Sequence[Check], otherwise: str = '""') -> str:
    """A formula for the sentence of the first check that finds trouble."""
    for condition, sentence in reversed(checks):
        otherwise = f"IF({condition},{sentence[1:] if sentence[0] == '=' else literal(sentence)},{otherwise})"
    return f"={otherwise}"
