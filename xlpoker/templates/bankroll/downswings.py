"""The Downswings sheet: how deep they go, how long they last, and what they look like."""

from xlpoker.templates.bankroll.downswing_chances import plain_chances
from xlpoker.templates.bankroll.paths import SamplePaths
from xlpoker.templates.bankroll.risk import BUY_INS
from xlpoker.templates.bankroll.variance import HANDS
from xlpoker.templates.bankroll.wording import AXIS, CHANCE, MONEY_HEADER, ON_VARIANCE_SHEET
from xlpoker.templates.kit import Book, Line, Page, Workings, line_chart, styles, unless

_PROBLEM = "downswings_problem"
_DEPTHS = [5, 10, 15, 20, 25, 30, 40, 50, 75, 100]
_DEPTH_ROWS = range(8, 8 + len(_DEPTHS))
_HORIZON_COLUMNS = "DEFG"
_STRETCHES = [5000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000]
_STRETCH_ROWS = range(22, 22 + len(_STRETCHES))


def draw_downswings(book: Book, workings: Workings, paths: SamplePaths) -> None:
    subheading = "A downswing is a fall from your highest total so far, until it is won back. Withdrawals don't count."
    page = book.page("Downswings", [13, 12, 13, 13, 13, 13, 13, 18], "Downswings", subheading)
    _draw_depths(page)
    chances, checks = _chances(page, workings)
    for row, cells in zip(_DEPTH_ROWS, chances, strict=True):
        page.put_row(f"D{row}", [unless(_PROBLEM, cell) for cell in cells], styles.CELL, CHANCE)
    page.heat(f"D{_DEPTH_ROWS[0]}:G{_DEPTH_ROWS[-1]}", 0, 1)
    _draw_stretches(page)
    _draw_long_run(page, paths)
    inputs = ["downswing_depths", "downswing_hands", "stretch_hands", "long_run_hands"]
    page.problem("A3:H3", _PROBLEM, inputs, [ON_VARIANCE_SHEET, *paths.checks, *checks])
    page.shrink_figures()
    page.finish("H56", freeze="A4")


def _draw_depths(page: Page) -> None:
    page.put("A5:H5", "How deep they go", styles.SECTION)
    page.put("A6:C6", "At least this deep", styles.HEADER)
    page.put_row("A7", ["Buy-ins", "bb", MONEY_HEADER], styles.HEADER)
    page.put("D6:G6", "Chance of at least one in this many hands", styles.HEADER)
    page.put("H6:H7", "Share of all time spent that far down", styles.HEADER)
    page.put("D7", unless("variance_problem", "hands"), styles.ROW_HEADER, styles.WHOLE)
    page.input("E7:G7", "downswing_hands", "Hands", [250_000, 500_000, 1_000_000], HANDS, styles.WHOLE, style=AXIS)
    place = f"A{_DEPTH_ROWS[0]}:A{_DEPTH_ROWS[-1]}"
    page.input(place, "downswing_depths", "Depths", _DEPTHS, BUY_INS, style=AXIS)
    for row in _DEPTH_ROWS:
        sizes = [unless(_PROBLEM, f"A{row}*buy_in"), unless(_PROBLEM, f"B{row}*big_blind")]
        page.put_row(f"B{row}", sizes, styles.CELL, styles.WHOLE)
        # In the long run, the fall from the peak is distributed as the lowest point ever reached from the start.
        page.put(f"H{row}", unless(_PROBLEM, f"BANKROLL_RUIN(winrate,deviation,B{row})"), styles.CELL, CHANCE)


def _chances(page: Page, workings: Workings) -> tuple[list[list[str]], list[tuple[str, str]]]:
    """The cells that hold the chances, and the checks that they need."""
    periods = [f"({page.reference(f'{column}7')}/period_hands)" for column in _HORIZON_COLUMNS]
    if page.book.edition == "portable":
        return plain_chances(workings, _PROBLEM, [page.reference(f"B{row}") for row in _DEPTH_ROWS], periods), []
    # These can't wait for the problem cell, which waits for the function's answer.
    across, *down = workings.table("Downswings: periods, then depths", [], 1 + len(_DEPTHS))
    workings.fill(across, "variance_problem", [f'IFERROR({length},"")' for length in periods])
    for row, above in zip(down, _DEPTH_ROWS, strict=True):
        workings.fill(row, "variance_problem", [f'IFERROR({page.reference(f"A{above}")}*buy_in,"")'])
    lengths, depths = map(workings.page.reference, (f"A{across}:D{across}", f"A{down[0]}:A{down[-1]}"))
    block = page.book.engine(f"BANKROLL_DOWNSWING(winrate,deviation,{lengths},{depths})", len(down), len(periods))
    cells = [[block.raw(row, column) for column in range(len(periods))] for row in range(len(down))]
    return cells, [(f'{block.status}<>""', f"={block.status}")]


def _draw_stretches(page: Page) -> None:
    page.put("A19:H19", "How long they last", styles.SECTION)
    page.put("A20:B20", "At least this long", styles.HEADER)
    page.put_row("A21", ["Hands", "Months"], styles.HEADER)
    page.put("C20:D21", "Chance of a loss over that many hands", styles.HEADER)
    page.put("E20:F21", "Share of all time spent in downswings that long", styles.HEADER)
    page.put("G20:H21", "Share of all time with the last peak that long ago", styles.HEADER)
    place = f"A{_STRETCH_ROWS[0]}:A{_STRETCH_ROWS[-1]}"
    page.input(place, "stretch_hands", "Lengths", _STRETCHES, HANDS, styles.WHOLE, style=AXIS)
    for row in _STRETCH_ROWS:
        # With m for the edge, a winner spends 2Φ(−m) of the time in downswings of this length or more, and
        # 2(1+m²)Φ(−m) − 2mφ(m) of it at least this long after the last peak.
        edge = f"(winrate/deviation*SQRT(A{row}/period_hands))"
        chances = {
            f"C{row}:D{row}": f"WINRATE_LOSS_CHANCE(winrate,deviation,A{row}/period_hands)",
            f"E{row}:F{row}": f"MIN(1,2*C{row})",
            f"G{row}:H{row}": f"IF(winrate>0,MAX(0,2*(1+{edge}^2)*C{row}-2*{edge}*NORMDIST({edge},0,1,FALSE)),1)",
        }
        page.put(f"B{row}", unless(_PROBLEM, f"A{row}/monthly_hands"), styles.CELL, styles.DECIMAL)
        for place, chance in chances.items():
            page.put(place, unless(_PROBLEM, chance), styles.CELL, CHANCE)


def _draw_long_run(page: Page, paths: SamplePaths) -> None:
    hands, result, below_peak = paths.long_run(_PROBLEM, "long_run_hands")
    page.put("A30:H30", "What they look like", styles.SECTION)
    page.put("A31:B31", "Hands in this sample", styles.LABEL)
    page.input("C31", "long_run_hands", "Hands in this sample", 1_000_000, HANDS, styles.WHOLE)
    page.put("E31:G31", "Its deepest plotted downswing, in buy-ins", styles.LABEL)
    deepest = unless(_PROBLEM, f"-MIN({below_peak})/buy_in")
    page.put("H31", deepest, styles.KEY_VALUE, styles.DECIMAL, name="long_run_deepest")
    formats = styles.WHOLE, styles.WHOLE
    line_chart(page, "A33:H44", "Winnings in one sample run", hands, [Line("Winnings", result)], ("", "bb"), formats)
    fall = Line("Below the peak", below_peak, styles.ORANGE, points_wide=1)
    line_chart(page, "A45:H56", "Its distance below the peak", hands, [fall], ("Hands", "bb"), formats)
