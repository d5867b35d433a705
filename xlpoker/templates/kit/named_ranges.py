"""The Named ranges sheet: example starting ranges by position, whose names any range cell of the workbook takes."""

from itertools import zip_longest

from openpyxl.utils import get_column_letter

from xlpoker.review.usual import NAMED_RANGES
from xlpoker.templates.kit import styles
from xlpoker.templates.kit.book import Book
from xlpoker.templates.kit.gutter import Gutter
from xlpoker.templates.kit.rules import Rule
from xlpoker.templates.kit.workings import Workings

_ROWS = len(NAMED_RANGES) + 6
_TOP = 5
_INPUT = styles.LEFT_INPUT.but(border="under")  # Upright lines would show the steps of the gutter.
_LONGEST_NAME = 200
"""Excel's MATCH refuses a text of more than 255 characters."""

RANGE = Rule("a hand, a range or the name of a range").optional()


def resolved(cell: str) -> str:
    """The range that a cell names, or else what it holds. A name with no range beside it stays, to be refused."""
    place = f"MATCH(LEFT(TRIM({cell}),{_LONGEST_NAME}),range_names,0)"
    # MATCH takes * as a wildcard, and * is also a range.
    found = f'IFERROR(AND(INDEX(range_names,{place})=TRIM({cell}),INDEX(named_ranges,{place})<>""),FALSE)'
    return f'IFERROR(IF(TRIM(SUBSTITUTE({cell},"\xa0",""))="","",IF({found},INDEX(named_ranges,{place}),{cell})),"?")'


def draw_named_ranges(book: Book, workings: Workings) -> None:
    gutter = Gutter(2, _ROWS)
    about = "Type one of these names wherever this workbook asks for a range. Change them, or add your own."
    page = book.page("Named ranges", [22, *gutter.widths, 108], "Example ranges by position", about, landscape=True)
    last, bottom = get_column_letter(len(page.widths)), _TOP + _ROWS - 1
    warning = (
        "These are rough examples for a cash game with 100 big blinds. They are not advice, nor a solver's output."
    )
    page.put(f"A3:{last}3", warning, styles.PROBLEM)
    page.put(f"A{_TOP - 1}", "Name", styles.LEFT_HEADER)
    page.put(f"{gutter.first}{_TOP - 1}:{last}{_TOP - 1}", "Range", styles.LEFT_HEADER)
    name_rule, range_rule = Rule.text("a name").optional(), Rule.text("a range").optional()
    page.input(
        f"A{_TOP}:A{bottom}", "range_names", "Name", list(NAMED_RANGES), name_rule, styles.TEXT, style=styles.LEFT_INPUT
    )
    names = [f"named_range_{number}" for number in range(1, _ROWS + 1)]
    for row, (name, text) in enumerate(zip_longest(names, NAMED_RANGES.values()), _TOP):
        before, column = gutter.take()
        page.put(f"A{row}:{before}{row}", page.sheet[f"A{row}"].value, _INPUT, styles.TEXT)
        style = _INPUT.but(size=10, wrap=True)
        page.input(f"{column}{row}:{last}{row}", name, "Range", text, range_rule, styles.TEXT, style=style)
        page.grow_row(row, 20)
    workings.row("Named ranges", (f'IF({name}="","",{name})' for name in names), "named_ranges")
    page.finish(f"{last}{bottom}", freeze=f"A{_TOP}")
