"""The Risk sheet: risk of ruin and the bankroll needed, over a range of win rates."""

from xlpoker.templates.bankroll.variance import RISK, WINRATE
from xlpoker.templates.bankroll.wording import AXIS, CHANCE, ON_VARIANCE_SHEET, TOO_FEW
from xlpoker.templates.kit import Book, Line, Page, Rule, Workings, line_chart, styles, unless

BUY_INS = Rule.number(0, 10_000, above=True)

_PROBLEM = "risk_problem"
_COLUMNS = "BCDEFGHI"
_WINRATES = [1, 2, 3, 4, 5, 6, 8, 10]
_RUIN_ROWS = range(11, 11 + len(_WINRATES))
_NEEDED_ROWS = range(24, 24 + len(_WINRATES))
_EVER, _AHEAD, _IN_DOUBT = "Ever", "Within the hands ahead", "Ever with doubt"
_CURVE_STEPS = 50
_WITHIN = "Bold on blue: within the risk that you accept."
_NO_DOUBT = "These take each win rate as certain, so none is marked as safe."


def draw_risk(book: Book, workings: Workings) -> None:
    subheading = "For the deviation, big blind, buy-in and withdrawals on Variance. You can change the yellow cells."
    page = book.page("Risk", [20] + [11] * len(_COLUMNS), "Risk of ruin, by win rate and bankroll", subheading)
    page.put("A5:B5", "Take withdrawals off the win rate", styles.LABEL)
    page.input("C5:E5", "grid_withdrawals", "Withdrawals", "Yes", Rule.choice("Yes", "No"), style=AXIS)
    page.put("A6:B6", "Risk to show", styles.LABEL)
    page.input("C6:E6", "grid_risk", "Risk to show", _IN_DOUBT, Rule.choice(_IN_DOUBT, _EVER, _AHEAD), style=AXIS)
    # Shown here because a conditional format in Google Sheets can't read another sheet.
    page.put("G5:H5", "Risk that you accept", styles.LABEL)
    page.put("I5", unless("variance_problem", "accepted_risk"), styles.VALUE, styles.PERCENT_2)
    _draw_ruin(page)
    _draw_needed(page)
    inputs = ["grid_withdrawals", "grid_risk", "grid_buy_ins", "grid_winrates", "grid_risks"]
    page.problem("A3:I3", _PROBLEM, inputs, [ON_VARIANCE_SHEET])
    _draw_chart(page, workings)
    page.shrink_figures()
    page.finish("I51", freeze="A4")


def _net(row: int) -> str:
    return f'ROUND($A{row}-IF(grid_withdrawals="Yes",withdrawal_rate,0),10)'


def _draw_axis_titles(page: Page, row: int, title: str, across: str) -> None:
    page.put(f"A{row}:I{row}", title, styles.SECTION)
    page.put(f"A{row + 1}:A{row + 2}", "Win rate, bb/100", styles.HEADER)
    page.put(f"B{row + 1}:I{row + 1}", across, styles.HEADER)


def _draw_ruin(page: Page) -> None:
    _draw_axis_titles(page, 8, "Risk of ruin", "Bankroll, in buy-ins")
    buy_ins = [10, 15, 20, 30, 40, 50, 75, 100]
    page.input("B10:I10", "grid_buy_ins", "Buy-ins", buy_ins, BUY_INS, style=AXIS)
    first, last = _RUIN_ROWS[0], _RUIN_ROWS[-1]
    page.input(f"A{first}:A{last}", "grid_winrates", "Win rates", _WINRATES, WINRATE, style=AXIS)
    for row in _RUIN_ROWS:
        for column in _COLUMNS:
            game = f"{_net(row)},deviation,{column}$10*buy_in"
            risk = (
                f'IF(grid_risk="{_EVER}",BANKROLL_RUIN({game}),IF(grid_risk="{_AHEAD}",'
                f"BANKROLL_RUIN({game},periods),BANKROLL_RUIN_UNSURE({game},doubt_periods)))"
            )
            page.put(f"{column}{row}", unless(_PROBLEM, risk), styles.CELL, CHANCE)
    page.highlight(f"B{first}:I{last}", f'AND($A$19="{_WITHIN}",ISNUMBER(B{first}),B{first}<=$I$5)', styles.GOOD)
    marked = f'IF(grid_risk="{_IN_DOUBT}",IF(too_few_hands,{TOO_FEW}&" a bankroll.","{_WITHIN}"),"{_NO_DOUBT}")'
    page.put("A19:I19", unless(_PROBLEM, marked), styles.NOTE, name="risk_key")


def _draw_needed(page: Page) -> None:
    _draw_axis_titles(page, 21, "Buy-ins needed, if the win rate is right", "Risk of ever going broke")
    risks = [0.25, 0.15, 0.1, 0.05, 0.025, 0.01, 0.005, 0.001]
    page.input("B23:I23", "grid_risks", "Risks", risks, RISK, styles.PERCENT, style=AXIS)
    for row, above in zip(_NEEDED_ROWS, _RUIN_ROWS, strict=True):
        page.put(f"A{row}", unless(_PROBLEM, f"A{above}"), styles.ROW_HEADER)
        for column in _COLUMNS:
            needed = f'IF({_net(row)}>0,BANKROLL_NEEDED({_net(row)},deviation,{column}$23)/buy_in,"–")'
            page.put(f"{column}{row}", unless(_PROBLEM, needed), styles.CELL, styles.WHOLE)
    page.put("A32:I32", "A dash: no bankroll is enough.", styles.NOTE)


def _draw_chart(page: Page, workings: Workings) -> None:
    rows = workings.table("Risk by bankroll", ["Buy-ins", "All left in", "Withdrawing", "In doubt"], _CURVE_STEPS + 1)
    for step, row in enumerate(rows):
        game = f"deviation,A{row}*buy_in"
        expressions = [
            f"MAX(grid_buy_ins)*{step}/{_CURVE_STEPS}",
            f"BANKROLL_RUIN(winrate,{game})",
            f"BANKROLL_RUIN(net_winrate,{game})",
            f"BANKROLL_RUIN_UNSURE(net_winrate,{game},doubt_periods)",
        ]
        workings.fill(row, _PROBLEM, expressions)
    buy_ins, left_in, withdrawing, in_doubt = (workings.page.reference(f"{c}{rows[0]}:{c}{rows[-1]}") for c in "ABCD")
    lines = [
        Line("No withdrawals", left_in, styles.GREY, "sysDot"),
        Line("With withdrawals", withdrawing),
        Line("With withdrawals, and doubt in the win rate", in_doubt, styles.ORANGE, "dash"),
    ]
    axes = ("Bankroll, in buy-ins", "Risk of ever going broke"), (styles.WHOLE, styles.WHOLE_PERCENT)
    chart = line_chart(page, "A34:I51", "At your own win rate", buy_ins, lines, *axes)
    chart.y_axis.scaling.min, chart.y_axis.scaling.max = 0, 1
