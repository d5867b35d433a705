"""The Named ranges sheet: example starting ranges by position, whose names any range cell of the workbook takes."""

from itertools import zip_longest

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from xlpoker.templates.kit import styles
from xlpoker.templates.kit.book import Book
from xlpoker.templates.kit.gutter import Gutter
from xlpoker.templates.kit.rules import Rule
from xlpoker.templates.kit.workings import Workings

EXAMPLES = {
    "UTG open": "77+, A9s+, A5s, KTs+, QTs+, JTs, AQo+",
    "LJ open": "55+, A3s+, K9s+, Q9s+, J9s+, T9s, ATo+, KJo+",
    "HJ open": "44+, A2s+, K7s+, Q9s+, J9s+, T8s+, 98s, 87s, ATo+, KTo+, QJo",
    "CO open": "22+, A2s+, K5s+, Q8s+, J8s+, T8s+, 97s+, 87s, 76s, 65s, A8o+, KTo+, QTo+, JTo",
    "BTN open": "22+, A2s+, K2s+, Q3s+, J5s+, T6s+, 96s+, 85s+, 75s+, 64s+, 54s, A3o+, K8o+, Q9o+, J9o+, T9o, 98o",
    "SB open": "22+, A2s+, K2s+, Q4s+, J6s+, T6s+, 96s+, 86s+, 75s+, 65s, 54s, A4o+, K9o+, Q9o+, J9o+, T9o",
    "Limp": "88-22, A9s-A2s, KTs-K6s, QTs-Q8s, J8s+, T7s+, 97s+, 86s+, 75s+, 64s+, 54s, ATo-A5o, KJo-K9o, QTo+, JTo",
    "Call in position": "TT-22, AQs-A9s, A5s-A4s, KTs+, QTs+, JTs, T9s, 98s, 87s, 76s, AQo, KQo",
    "BB call, early open": "JJ-22, AQs-A2s, K6s+, Q8s+, J8s+, T7s+, 96s+, 85s+, 75s+, 64s+, 53s+, AQo-ATo, KJo+, QJo",
    "BB call, late open": (
        "99-22, ATs-A2s, KJs-K2s, Q2s+, J4s+, T6s+, 96s+, 85s+, 74s+, 63s+, 53s+, 43s, "
        "AJo-A2o, K7o+, Q8o+, J8o+, T8o+, 98o, 87o, 76o"
    ),
    "Re-raise, early open": "QQ+, JJ:0.5, AQs+, A5s, KQs:0.5, AKo",
    "Re-raise, late open": "99+, ATs+, A5s-A4s, KTs+, QJs, JTs, 0.5(T9s, 76s), AQo+, KQo",
    "Call a re-raise": "QQ-77, AQs-ATs, KTs+, QJs, JTs, T9s, AQo, AKo:0.5",
    "Four-bet": "KK+, QQ:0.5, AKs, AKo:0.5, A5s:0.5",
}
_ROWS = len(EXAMPLES) + 6
_TOP = 5
_INPUT = styles.LEFT_INPUT.but(border="under")  # Upright lines would show the steps of the gutter.
_LONGEST_NAME = 200
"""Excel's MATCH refuses a text of more than 255 characters."""


class _RangeRule(Rule):
    """Offers the names in a list, and takes any other text as well."""

    def validation(self, label: str, hint: str) -> DataValidation:
        check = super().validation(label, hint)
        check.type, check.formula1, check.formula2, check.showErrorMessage = "list", "range_names", None, False
        return check


RANGE = _RangeRule("a hand, a range or the name of a range").optional()


def resolved(cell: str) -> str:
    """The range that a cell names, or else what it holds. A name with no range beside it stays, to be refused."""
    place = f"MATCH(LEFT(TRIM({cell}),{_LONGEST_NAME}),range_names,0)"
    # MATCH takes * as a wildcard, and * is also a range.
    found = f'IFERROR(AND(INDEX(range_names,{place})=TRIM({cell}),INDEX(named_ranges,{place})<>""),FALSE)'
    return f'IFERROR(IF(TRIM(SUBSTITUTE({cell},"\xa0",""))="","",IF({found},INDEX(named_ranges,{place}),{cell})),"?")'


def draw_named_ranges(book: Book, workings: Workings) -> None:
    gutter = Gutter(2, _ROWS)
    about = "Type or pick one of these names wherever this workbook asks for a range. Change them, or add your own."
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
        f"A{_TOP}:A{bottom}", "range_names", "Name", list(EXAMPLES), name_rule, styles.TEXT, style=styles.LEFT_INPUT
    )
    names = [f"named_range_{number}" for number in range(1, _ROWS + 1)]
    for row, (name, text) in enumerate(zip_longest(names, EXAMPLES.values()), _TOP):
        before, column = gutter.take()
        page.put(f"A{row}:{before}{row}", page.sheet[f"A{row}"].value, _INPUT, styles.TEXT)
        style = _INPUT.but(size=10, wrap=True)
        page.input(f"{column}{row}:{last}{row}", name, "Range", text, range_rule, styles.TEXT, style=style)
        page.grow_row(row, 20)
    workings.row("Named ranges", (f'IF({name}="","",{name})' for name in names), "named_ranges")
    page.finish(f"{last}{bottom}", freeze=f"A{_TOP}")
