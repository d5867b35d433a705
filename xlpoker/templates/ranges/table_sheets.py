"""The two sheets of precomputed figures that the look-ups read."""

import re
from collections.abc import Mapping, Sequence

from openpyxl.utils import get_column_letter

from xlpoker.templates.kit import Book, Page, styles
from xlpoker.templates.kit.hand_grid import hand_label
from xlpoker.templates.ranges import tables

_TOP = 5
_HEADER = styles.HEADER.but(align="right")
_MATCH_UPS_SHOWN = 20
"""The columns that print, and that are drawn before `finish_match_ups` adds the rest."""
_MATCH_UP_TITLE = "Match-up table"
_LAST_DRAWN = re.compile(rf'<c r="{get_column_letter(_MATCH_UPS_SHOWN + 1)}(\d+)"( s="\d+")><v>[^<]*</v></c>(?=</row>)')


def draw_table_sheets(book: Book) -> None:
    _random_table(book)
    _match_up_table(book)


def _table(page: Page, name: str, column: int, rows: Mapping[str, Sequence[float]]) -> str:
    """Hands down one column, and their figures below the headers to the right of it. Gives the last cell."""
    for row, (hand, figures) in enumerate(rows.items(), _TOP):
        page.put(f"{get_column_letter(column)}{row}", hand_label(hand), styles.ROW_HEADER)
        for place, figure in enumerate(figures, column + 1):
            page.sheet.cell(row, place, figure).number_format = styles.PERCENT
    last = f"{get_column_letter(page.sheet.max_column)}{page.sheet.max_row}"
    body = f"{get_column_letter(column + 1)}{_TOP}:{last}"
    page.book.define(name, page.reference(body))
    page.heat(body, 0, 1)
    return last


def _random_table(book: Book) -> None:
    about = "Equity by number of opponents. Precomputed: exact against one, and sampled against more."
    page = book.page("Random table", [8, 8] + [9] * len(tables.OPPONENTS), "Every hand against random hands", about)
    page.put_row(f"A{_TOP - 1}", ["Place", "Hand"], styles.HEADER)
    page.put_row(f"C{_TOP - 1}", tables.OPPONENTS, _HEADER, '"v "0')
    rows = tables.against_random()
    for place in range(len(rows)):
        page.put(f"A{_TOP + place}", place + 1, styles.CELL)
    last = _table(page, "random_table", 2, rows)
    bottom = _TOP + len(rows) - 1
    book.define("starting_hand_ranks", page.reference(f"A{_TOP}:A{bottom}"))
    book.define("starting_hands", page.reference(f"B{_TOP}:B{bottom}"))
    page.finish(last, freeze=f"A{_TOP}", pages=0, repeat_rows=f"{_TOP - 1}:{_TOP - 1}")


def _match_up_table(book: Book) -> None:
    about = f"The row's equity against the column. Precomputed and exact. Only the best {_MATCH_UPS_SHOWN} hands print."
    rows = tables.against_each_other()
    page = book.page(_MATCH_UP_TITLE, [7] * (len(rows) + 1), landscape=True)
    # Not merged, since a merged cell across the frozen column would scroll badly.
    page.put("A1", "Every hand against every other", styles.TITLE)
    page.put("A2", about, styles.SUBTITLE.but(wrap=False))
    page.put_row(f"A{_TOP - 1}", ["Hand", *map(hand_label, rows)], _HEADER)
    _table(page, "match_table", 1, {hand: figures[:_MATCH_UPS_SHOWN] for hand, figures in rows.items()})
    page.finish(f"{get_column_letter(_MATCH_UPS_SHOWN + 1)}{_TOP + _MATCH_UPS_SHOWN - 1}", freeze=f"B{_TOP}")


def finish_match_ups(parts: dict[str, bytes]) -> None:
    """Add the other 25,000 figures to the file itself, since through openpyxl they would double the build's time."""
    rows = list(tables.against_each_other().values())

    def extend(last: re.Match[str]) -> str:
        row, style = last.groups()
        rest = list(enumerate(rows[int(row) - _TOP], 2))[_MATCH_UPS_SHOWN:]
        return last[0] + "".join(f'<c r="{get_column_letter(i)}{row}"{style}><v>{figure}</v></c>' for i, figure in rest)

    titles = re.findall(r'<sheet [^>]*?name="([^"]*)"', parts["xl/workbook.xml"].decode())
    part = f"xl/worksheets/sheet{titles.index(_MATCH_UP_TITLE) + 1}.xml"
    sheet, extended = _LAST_DRAWN.subn(extend, parts[part].decode())
    if extended != len(rows):
        raise ValueError(f"only {extended} rows of the match-up table were found")
    parts[part] = sheet.encode()
