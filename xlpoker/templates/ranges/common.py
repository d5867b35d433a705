"""What the sheets of ranges.xlsx have in common: their headings, formats and small pieces of formula."""

from collections.abc import Sequence

from xlpoker.templates.kit import Book, Page

STALE = (
    "This edition holds only the example's figures, and you have changed an input. For your own cards with nothing "
    "installed, open equity.xlsx. For any ranges, install xlpoker and use the add-in edition of this workbook."
)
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


def percent_text(fraction: str) -> str:
    return f'FIXED(100*{fraction},1)&"%"'
