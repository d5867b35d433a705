"""The Dashboard's tables by weekday, month, year, stakes, place and game. Each adds up to the totals."""

from openpyxl.worksheet.pagebreak import Break

from xlpoker.templates.kit import Page, styles
from xlpoker.tracker import wording
from xlpoker.tracker.layout import LISTED, PERIODS

BLOCKS = "ABCDEF", "GHIJKL", "MNOPQR"
"""Five columns of figures, and a narrow one that parts them from the next."""
_FORMATS = styles.WHOLE, "#,##0.0", styles.SIGNED_MONEY, styles.SIGNED_MONEY
_NUMBER = styles.Style(align="right")
_LABEL = styles.Style(align="left")
_NOTE = (
    "Per hour covers only the sessions that have hours. Where that isn't all of them, the note beside it says how many."
)


def draw_breakdowns(page: Page, top: int) -> int:
    """Draw them from row `top`, on a new printed page, and return the last row."""
    page.sheet.row_breaks.append(Break(top - 2))
    page.put(f"A{top - 1}:Q{top - 1}", _NOTE, styles.NOTE.but(wrap=False))
    _draw_table(page, BLOCKS[0], top, "weekday", list(wording.WEEKDAYS))
    _draw_table(page, BLOCKS[1], top, "month", _labels("month", PERIODS, "DATE(INT(KEY/12),MOD(KEY,12)+1,1)"))
    _draw_table(page, BLOCKS[2], top, "year", _labels("year", PERIODS))
    top += PERIODS + 3
    for block, table in zip(BLOCKS, ("stakes", "place", "game"), strict=True):
        _draw_table(page, block, top, table, _labels(table, LISTED))
    return top + LISTED + 1


def _labels(table: str, count: int, shown: str = "KEY") -> list[str]:
    return [f'=IF(KEY="","",{shown})'.replace("KEY", f"INDEX({table}_keys,{i + 1})") for i in range(count)]


def _draw_table(page: Page, block: str, top: int, table: str, labels: list[str]) -> None:
    first, heading = block[0], table.title() + ", latest first" * (len(labels) == LISTED)
    page.put(f"{first}{top}", heading, styles.HEADER.but(align="left", wrap=False))
    page.put_row(f"{block[1]}{top}", ["Sessions", "Hours", "Profit", "Per hour"], styles.HEADER.but(align="right"))

    def put_totals(row: int, formulas: list[str]) -> None:
        shown = [f'=IF({first}{row}="","",{formula})' for formula in formulas]
        page.put_row(f"{block[1]}{row}", shown, _NUMBER, _FORMATS[: len(shown)])

    for row, label in enumerate(labels, top + 1):
        count, hours, profit, timed_profit, timed = (f"INDEX({table}_sums,{row - top},{i})" for i in range(1, 6))
        page.put(f"{first}{row}", label, _LABEL, "mmm yyyy" if table == "month" else None)
        put_totals(row, [count, hours, profit, f'IF({hours}=0,"{wording.NONE}",{timed_profit}/{hours})'])
        covered = f'=IF(AND({timed}>0,{timed}<{count}),{timed}&" of "&{count},"")'
        page.put(f"{block[5]}{row}", covered, styles.Style(size=8, colour=styles.GREY))
    page.book.define(f"{table}_table", page.reference(f"{first}{top + 1}:{block[5]}{row}"))
    if table != "weekday":
        totals = zip(block[1:], ("total_sessions", "total_hours", "total_profit"), strict=False)
        rest = [f"{total}-SUM({letter}{top + 1}:{letter}{row})" for letter, total in totals]
        row += 1
        page.put(f"{first}{row}", f'=IF({rest[0]}=0,"","{wording.OTHERS}")', _LABEL.but(italic=True))
        put_totals(row, rest)
        page.book.define(f"{table}_others", page.reference(f"{first}{row}:{block[3]}{row}"))
    page.highlight(f"{first}{top + 1}:{block[4]}{row}", f"N(${block[3]}{top + 1})<0", styles.BAD)
