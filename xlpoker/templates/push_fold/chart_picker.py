"""The sheet on which any one of the precomputed charts is picked, and the hidden sheet that holds them all."""

from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import CLASS_NAMES, CLASS_SIZES, SIDE
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.formulas.text import literal
from xlpoker.push_or_fold.chart import DEEPEST
from xlpoker.templates.kit import Book, Page, Rule, styles, unless
from xlpoker.templates.kit.hand_grid import GRID_ROWS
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
from xlpoker.templates.push_fold.printed_charts import DARK, DASH, FIGURE, HOW_TO_READ, gaps_in_words

_DATA = "Chart data"
_LAST = get_column_letter(SIDE)
_CODE_LENGTH = 3
"""On the data sheet a square is three digits of tenths, which read alike in every locale."""
_PLAYED = SIDE + 3
"""The first of the hidden columns that say which hands are played: a conditional format reads only its own sheet."""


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
        page.input(f"{left}4:{right}4", name, label, value, rule, hint=hint, style=styles.LEFT_INPUT)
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
    share = f"SUMPRODUCT(chart_combos,chart_played)/{COMBO_COUNT}"
    verb = f'IF(chart_shover={literal(NOBODY)},"Shove","Call with")'
    verdict = f'{verb}&" the dark hands at "&chart_depth&" big blinds: "&FIXED(100*{share},1)&"% of all hands."'
    style = styles.VERDICT.but(size=12)
    page.put(f"A5:{_LAST}5", f'=IF(chart_problem="",{verdict},chart_problem)', style, name="chart_verdict", lines=1)
    page.grow_row(5, 26)
    page.highlight(f"A5:{_LAST}5", '$O$1<>""', styles.PROBLEM)
    page.sheet.row_dimensions[top - 1].height = 5

    _draw_squares(page, top)
    last = top + GRID_ROWS + 1
    gaps = "INDEX(chart_gap_lists,chart_row)"
    page.put(
        f"A{last - 1}:{_LAST}{last - 1}",
        unless("chart_problem", gaps),
        styles.PARAGRAPH.but(size=10),
        name="chart_gaps",
        lines=2,
    )
    page.put(f"A{last}:{_LAST}{last}", f"{HOW_TO_READ} {DASH}", styles.NOTE)
    page.finish(f"{_LAST}{last}", freeze="A6")


def _draw_squares(page: Page, top: int) -> None:
    for hand, name in enumerate(CLASS_NAMES):
        row, letter = top + 2 * (hand // SIDE), get_column_letter(1 + hand % SIDE)
        star = f'IF(INDEX(chart_gap_counts,{hand + 1})>0,"*","")'
        page.put(f"{letter}{row}", f'="{name}"&{star}', styles.Style(bold=True, align="center", border="upper half"))
        figure = unless("chart_problem", f"INDEX(chart_figures,{hand + 1})")
        page.put(f"{letter}{row + 1}", figure, styles.Style(size=10, align="center", border="lower half"), FIGURE)
        for half in (row, row + 1):
            page.sheet.cell(half, _PLAYED + hand % SIDE, f"=INDEX(chart_played,{hand + 1})")
            page.grow_row(half, 15)
    first, last = get_column_letter(_PLAYED), get_column_letter(_PLAYED + SIDE - 1)
    page.sheet.column_dimensions.group(first, last, outline_level=0, hidden=True)
    page.highlight(f"A{top}:{_LAST}{top + GRID_ROWS - 1}", f"{first}{top}=1", DARK)


def draw_chart_data(book: Book) -> None:
    page = book.hidden_page(_DATA)
    charts, gaps = stored_charts(), []
    for row, (situation, squares) in enumerate(charts.items(), 1):
        code = "".join(f"{round(10 * square.deepest):03}" for square in squares)
        page.put_row(f"A{row}", [_key(situation), f"{code}.", gaps_in_words(squares) or '=""'], styles.BODY)
        gaps += [(row, hand, *gap) for hand, square in enumerate(squares) for gap in square.gaps]
    book.define("chart_gap_lists", page.reference(f"C1:C{len(charts)}"))
    key = '&"/"&'.join(f"chart_{field}" for field in Situation._fields)
    page.put("I1", f'=MATCH(SUBSTITUTE({key},"+"," plus "),A1:A{len(charts)},0)', name="chart_row")
    page.put("I2", unless("chart_problem", f"INDEX(B1:B{len(charts)},chart_row)"), name="chart_code")
    for row, (chart, hand, first, last) in enumerate(gaps, 1):
        its_hand = f'=IF(chart_problem="",IF(chart_row={chart},{hand},""),"")'
        page.put_row(
            f"K{row}", [its_hand, f'=IF(AND(N(chart_depth)>={first},N(chart_depth)<={last}),K{row},"")'], styles.BODY
        )
    for hand, combos in enumerate(CLASS_SIZES.tolist()):
        figure = f'=IF(chart_code="",0,VALUE(MID(chart_code,{_CODE_LENGTH * hand + 1},{_CODE_LENGTH}))/10)'
        gap_count, in_a_gap = (f"COUNTIF({letter}$1:{letter}${len(gaps)},{hand})" for letter in "KL")
        played = f'=IF(AND(chart_code<>"",E{hand + 1}>=N(chart_depth),{in_a_gap}=0),1,0)'
        page.put_row(f"D{hand + 1}", [combos, figure, f"={gap_count}", played], styles.BODY)
    for letter, name in zip("DEFG", ["combos", "figures", "gap_counts", "played"], strict=True):
        book.define(f"chart_{name}", page.reference(f"{letter}1:{letter}{len(CLASS_NAMES)}"))


def _key(situation: Situation) -> str:
    # LibreOffice can be set to read a + in a look-up as a pattern.
    return "/".join(situation).replace("+", " plus ")
