"""What the sheets of ranges.xlsx have in common: styles, and formulas that choose a sentence or a figure."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from xlpoker.formulas.text import literal
from xlpoker.templates.kit import Book, EngineBlock, Page, styles

Check: TypeAlias = tuple[str, str]
"""A condition for trouble and its sentence, as `Page.problem` takes them. One that starts with = is a formula."""

STALE = (
    "This edition holds only the example's figures, and you have changed an input. For your own cards with nothing "
    "installed, open equity.xlsx. For any ranges, install xlpoker and use the add-in edition of this workbook."
)
LEFT_LABEL = styles.LABEL.but(align="left", wrap=True)
LEFT_INPUT = styles.INPUT.but(align="left")
HEADING_LEFT = styles.HEADER.but(align="left")
COMBINATIONS = '#,##0.0;;"–"'
SHARE = '0%;;"–"'

_LONGEST_CAPTION = 80


def engine_page(
    book: Book, title: str, widths: Sequence[float], heading: str, about: str, *, wide: bool = True
) -> Page:
    """A sheet that needs the engine, and says so where its figures are precomputed."""
    label = " This edition shows the example; for your own cards open equity.xlsx." * (book.edition == "portable")
    return book.page(title, widths, heading, about + label, landscape=wide)


def or_blank(cell: str) -> str:
    # Not cell&"", which would hide from the functions that a spreadsheet has made a number of the range.
    return f'IF({cell}="","",{cell})'


def shortened(cell: str) -> str:
    return f'IF(LEN({cell})>{_LONGEST_CAPTION},LEFT({cell},{_LONGEST_CAPTION})&"…",{cell})'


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


def percent_text(fraction: str) -> str:
    return f'FIXED(100*{fraction},1)&"%"'
