"""The sheets of precomputed charts: one to pick any chart, and three that print a chart to a page."""

from collections.abc import Callable, Sequence
from copy import copy

from openpyxl.styles import Border, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break

from xlpoker.cards.classes import CLASS_NAMES, CLASS_SIZES, SIDE
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.formulas.text import literal
from xlpoker.push_or_fold.chart import DEEPEST
from xlpoker.templates.kit import Book, Page, Rule, styles
from xlpoker.templates.kit.hand_grid import GRID_ROWS, hand_label
from xlpoker.templates.push_fold.charts import (
    ANTES,
    FULL_TABLE,
    HEADS_UP,
    NOBODY,
    POSITIONS,
    SHORTEST,
    Situation,
    stored_charts,
)

_DATA = "Chart data"
_LAST = get_column_letter(SIDE)
_CODE_LENGTH = 4
"""On the data sheet a square is three digits of tenths, which read alike in every locale, and a star or a space."""
_EDGE = Side("thin", color=f"FF{styles.GREY}")
_NAME = styles.Style(size=11, bold=True, align="center")
_FIGURE = styles.Style(size=10, align="center")
_FIGURE_FORMAT = 'General;;"–"'
_DARK = styles.Style(colour=styles.WHITE, fill=styles.NAVY)
_BANDS = ((15, _DARK), (10, styles.Style(fill=styles.MID_BLUE)), (5, styles.Style(fill=styles.PALE_BLUE)))
_LEFT_INPUT = styles.INPUT.but(align="left")
_HOW_TO_READ = (
    f"Each figure is the deepest stack, in big blinds before posting, at which the hand goes all-in; {DEEPEST} means "
    "that and perhaps more. Suited hands are above the diagonal. A hand with a * should fold at some shorter stacks."
)
_DASH = f"A dash means that the hand folds at every stack from {SHORTEST[FULL_TABLE]} big blinds up."


def _draw_squares(page: Page, top: int, square: Callable[[int], tuple[str, str | float]], height: float) -> None:
    """`square` gives a starting hand's name and its figure."""
    page.paint(f"A{top}", _NAME)
    page.paint(f"A{top + 1}", _FIGURE, _FIGURE_FORMAT)
    models = page.cells(f"A{top}:A{top + 1}")
    models[0].border, models[1].border = Border(_EDGE, _EDGE, top=_EDGE), Border(_EDGE, _EDGE, bottom=_EDGE)
    for hand in range(len(CLASS_NAMES)):
        for half, (value, model) in enumerate(zip(square(hand), models, strict=True)):
            # Styling 17,000 cells one property at a time would take most of the build.
            page.sheet.cell(top + 2 * (hand // SIDE) + half, 1 + hand % SIDE, value)._style = copy(model._style)  # type: ignore
    for row in range(top, top + GRID_ROWS):
        page.grow_row(row, height)


def _shade(page: Page, tops: Sequence[int], test: str, style: styles.Style) -> None:
    """Style both cells of each square whose figure, written as {}, passes the test."""
    for half in (0, 1):
        rows = [row for top in tops for row in range(top + half, top + GRID_ROWS, 2)]
        page.highlight(" ".join(f"A{row}:{_LAST}{row}" for row in rows), test.format(f"N(A{tops[0] + 1})"), style)


def draw_chart_picker(book: Book) -> None:
    about = "Precomputed for chips and equal stacks. Choose a chart in the yellow cells; it prints on one page."
    page = book.page("Charts", [7.5] * SIDE, "Push or fold", about)
    shovers = Rule.choice(NOBODY, *POSITIONS[:-1])
    inputs = [
        ("A:B", "chart_players", "Players", FULL_TABLE, Rule.choice(FULL_TABLE, HEADS_UP)),
        ("C:E", "chart_antes", "Antes", next(iter(ANTES)), Rule.choice(*ANTES)),
        ("F:H", "chart_position", "Your seat", "Button", Rule.choice(*POSITIONS)),
        ("I:K", "chart_shover", "All-in before you", NOBODY, shovers),
        ("L:M", "chart_stack", "Big blinds", 10, Rule.number(SHORTEST[HEADS_UP], DEEPEST)),
    ]
    for columns, name, label, value, rule in inputs:
        left, right = columns.split(":")
        page.put(f"{left}3:{right}3", label, styles.BODY.but(bold=True))
        hint = "Your stack before posting, or the deepest opponent's if that is shorter." * (name == "chart_stack")
        page.input(f"{left}4:{right}4", name, label, value, rule, hint=hint, style=_LEFT_INPUT)
    page.grow_row(4, 19)
    small_blind, big_blind = map(literal, POSITIONS[-2:])
    heads_up = f"chart_players={literal(HEADS_UP)}"
    checks = [
        (
            f"AND({heads_up},chart_position<>{small_blind},chart_position<>{big_blind})",
            "Heads-up, your seat must be Small blind (which has the button) or Big blind.",
        ),
        (
            f"AND(chart_position={big_blind},chart_shover={literal(NOBODY)})",
            "The big blind wins if nobody is all-in. Choose who is all-in before you.",
        ),
        ("ISERROR(chart_row)", "The player who is all-in must be one who acts before you at this table."),
        (
            f"AND(NOT({heads_up}),chart_stack<{SHORTEST[FULL_TABLE]})",
            f"The charts for a full table start at {SHORTEST[FULL_TABLE]} big blinds. Use Table for shorter stacks.",
        ),
    ]
    page.problem("O1", "chart_problem", [name for _, name, *_ in inputs], checks)
    page.sheet.column_dimensions["O"].hidden = True
    top = 7
    grid = f"A{top}:{_LAST}{top + GRID_ROWS - 1}"
    book.define("chart", page.reference(grid))
    # A full table is solved at whole big blinds, so 9.6 is nearest to 10.
    page.put("O2", f'=IF(chart_problem="",ROUND(chart_stack,IF({heads_up},1,0)),"")', name="chart_depth")
    share = f"SUMPRODUCT(chart_combos*(chart_figures>=chart_depth))/{COMBO_COUNT}"
    verb = f'IF(chart_shover={literal(NOBODY)},"Shove","Call with")'
    verdict = f'{verb}&" the dark hands at "&chart_depth&" big blinds: "&FIXED(100*{share},1)&"% of all hands."'
    style = styles.VERDICT.but(size=12)
    page.put(f"A5:{_LAST}5", f'=IF(chart_problem="",{verdict},chart_problem)', style, name="chart_verdict", lines=1)
    page.grow_row(5, 26)
    page.highlight(f"A5:{_LAST}5", '$O$1<>""', styles.PROBLEM)
    page.sheet.row_dimensions[top - 1].height = 5

    def square(hand: int) -> tuple[str, str]:
        star = f"TRIM(MID(chart_code,{_CODE_LENGTH * (hand + 1)},1))"
        return f'="{CLASS_NAMES[hand]}"&{star}', f'=IF(chart_problem="",INDEX(chart_figures,{hand + 1}),"")'

    _draw_squares(page, top, square, 15)
    _shade(page, [top], 'AND($O$1="",{}>=N($O$2))', _DARK)
    last = top + GRID_ROWS
    page.put(f"A{last}:{_LAST}{last}", f"{_HOW_TO_READ} {_DASH}", styles.NOTE)
    page.finish(f"{_LAST}{last}", freeze="A6")


def draw_chart_data(book: Book) -> None:
    page = book.hidden_page(_DATA)
    charts = stored_charts()
    for row, (situation, squares) in enumerate(charts.items(), 1):
        code = "".join(f"{round(10 * deepest):03}{'*' if has_gap else ' '}" for deepest, has_gap in squares)
        page.put_row(f"A{row}", [_key(situation), f"{code}."], styles.BODY)
    key = '&"/"&'.join(f"chart_{field}" for field in Situation._fields)
    page.put("F1", f'=MATCH(SUBSTITUTE({key},"+"," plus "),A1:A{len(charts)},0)', name="chart_row")
    page.put("F2", f'=IF(chart_problem="",INDEX(B1:B{len(charts)},chart_row),"")', name="chart_code")
    for hand, combos in enumerate(CLASS_SIZES.tolist()):
        figure = f'=IF(chart_code="",0,VALUE(MID(chart_code,{_CODE_LENGTH * hand + 1},3))/10)'
        page.put_row(f"D{hand + 1}", [combos, figure], styles.BODY)
    book.define("chart_combos", page.reference(f"D1:D{len(CLASS_NAMES)}"))
    book.define("chart_figures", page.reference(f"E1:E{len(CLASS_NAMES)}"))


def _key(situation: Situation) -> str:
    # LibreOffice can be set to read a + in a look-up as a pattern.
    return "/".join(situation).replace("+", " plus ")


def draw_printed_charts(book: Book) -> None:
    usual = next(iter(ANTES))
    full = [one for one in stored_charts() if one[:2] == (FULL_TABLE, usual)]
    calls = [one for one in reversed(full) if one.shover != NOBODY]
    _draw_pages(book, "Heads-up", [one for one in stored_charts() if one.players == HEADS_UP])
    _draw_pages(book, "First in", [one for one in full if one.shover == NOBODY])
    _draw_pages(book, "Calling", calls)


def _draw_pages(book: Book, title: str, situations: Sequence[Situation]) -> None:
    page = book.page(title, [7] * SIDE)
    page.put(f"A1:{_LAST}1", f"{title}: {len(situations)} precomputed charts, one to a page", styles.SUBTITLE)
    tops, row = [], 2
    for number, situation in enumerate(situations, 1):
        players, antes, position, shover = situation
        action = "shoves first in" if shover == NOBODY else f"calls a shove from {_in_a_sentence(shover)}"
        page.put(f"A{row}:{_LAST}{row}", f"{position} {action}", styles.TITLE.but(size=18))
        seats = "Heads-up" if players == HEADS_UP else "Nine players"
        page.put(f"A{row + 1}:K{row + 1}", f"{seats}, equal stacks, {antes.lower()}, for chips.", styles.BODY)
        page.put(f"L{row + 1}:{_LAST}{row + 1}", f"Page {number}", styles.NOTE.but(align="right"))
        page.grow_row(row + 1, 22)
        tops.append(row + 2)
        squares = [
            (hand_label(name + "*" * has_gap), deepest)
            for name, (deepest, has_gap) in zip(CLASS_NAMES, stored_charts()[situation], strict=True)
        ]
        _draw_squares(page, tops[-1], squares.__getitem__, 19)
        row = tops[-1] + GRID_ROWS
        page.grow_row(row, 8)
        _draw_key(page, row + 1)
        page.put(f"A{row + 2}:{_LAST}{row + 2}", _HOW_TO_READ + f" {_DASH}" * (players != HEADS_UP), styles.NOTE)
        page.grow_row(row + 2, 48)
        row += 3
        if number < len(situations):
            page.sheet.row_breaks.append(Break(id=row - 1))
    for lowest, style in _BANDS:
        _shade(page, tops, f"{{}}>={lowest}", style)
    page.finish(f"{_LAST}{row - 1}", freeze="A2", pages=0, repeat_rows="1:1")


def _draw_key(page: Page, row: int) -> None:
    keys = [*((f"{lowest} or more", style) for lowest, style in _BANDS), (f"under {_BANDS[-1][0]}", styles.BODY)]
    for i, (text, style) in enumerate(keys):
        place = f"{get_column_letter(1 + 2 * i)}{row}:{get_column_letter(2 + 2 * i)}{row}"
        page.put(place, text, style.but(size=9.5, align="center", border="box"))


def _in_a_sentence(position: str) -> str:
    return position if position.isupper() else f"the {position.lower()}"
