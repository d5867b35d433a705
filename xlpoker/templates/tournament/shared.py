"""What the tournament workbook's sheets have in common."""

from string import ascii_uppercase

from xlpoker.maths.shove import SAME_WITHIN
from xlpoker.templates.kit import Page, styles
from xlpoker.templates.kit.styles import Style

SEATS = 10
OTHERS = 40
"""Players at other tables, in the addin edition. Plain formulas would double in number with each one."""
CHIPS = "[<1000]General;#,##0"
"""Stacks may be in chips or in big blinds."""

NAME = styles.LABEL.but(bold=True)
TOTAL = styles.KEY_VALUE.but(fill=styles.PALE_GREY)
RIGHT_HEADER = styles.HEADER.but(align="right")


def seat(column: str, number: int | str) -> str:
    """One seat's cell of a named column."""
    return f"INDEX({column},{number})"


def ordinal(place: int) -> str:
    return f"{place}{'th' if 11 <= place <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def field_size(page: Page) -> int:
    """How many players the edition has room for."""
    return SEATS + OTHERS if page.book.edition == "addin" else SEATS


def put_named_columns(page: Page, headings: dict[str, str], rows: int) -> None:
    """Head the first columns of a sheet of workings, and name the rows below each."""
    page.put_row("A1", list(headings.values()), styles.HEADER)
    for letter, name in zip(ascii_uppercase, headings, strict=False):
        page.book.define(name, page.reference(f"{letter}2:{letter}{rows + 1}"))


def less(amount: str, taken: str) -> str:
    """A difference, but 0 for mere rounding: a crumb of a chip would keep a busted player in."""
    return f"IF(ABS({amount}-({taken}))<={SAME_WITHIN:G}*({amount}),0,{amount}-({taken}))"


def in_big_blinds(chips: str) -> str:
    return f'IFERROR(IF(big_blind>0,{chips}/big_blind,""),"")'


def titled(text: str) -> str:
    """A heading with the currency after it."""
    return f'="{text}"&IFERROR(IF(currency="",""," ("&currency&")"),"")'


def when(condition: str, expression: str) -> str:
    return f'=IF({condition},{expression},"")'


def put_either(
    page: Page,
    place: str,
    plain: str,
    by_name: str,
    style: Style,
    number_format: str,
    name: str | None = None,
) -> None:
    """Write a figure that one of xlpoker's functions gives, and that the portable edition works out for itself."""
    addin = page.book.edition == "addin"
    page.put(place, by_name if addin else plain, style, number_format, name=name)
    if addin:
        page.stand_in(place, plain)


def put_headers(page: Page, place: str, left: list[str], right: list[str]) -> None:
    """Headers from `place` rightwards: first those over text, then those over numbers."""
    column, row = place[0], int(place[1:])
    page.put_row(place, left, styles.HEADER.but(align="left"))
    page.put_row(f"{chr(ord(column) + len(left))}{row}", right, RIGHT_HEADER)
    page.grow_row(row, 33)


def pass_on_problem(page: Page, place: str, name: str, inputs: list[str], checks: list[tuple[str, str]]) -> None:
    """A problem cell for a sheet that builds on the final table."""
    from_table = ('table_problem<>""', '="On the Final table sheet: "&table_problem')
    page.problem(place, name, inputs, [from_table, *checks])


def no_gain(gain: str) -> str:
    """The sums over sets are good to about 1e-12 of first prize, so a ratio to a smaller gain is mostly rounding."""
    return f"{gain}<=1E-7*{seat('place_prizes', 1)}"
