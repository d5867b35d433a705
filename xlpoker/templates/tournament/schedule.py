"""The Schedule sheet: how a year of tournaments may turn out."""

from xlpoker.maths.events import MOST_TOURNAMENTS, ROUNDING, RUNS
from xlpoker.maths.tournaments import PERCENTILES, RISKS
from xlpoker.templates.kit import Book, Line, Page, Rule, bar_chart, styles
from xlpoker.templates.tournament.schedule_workings import (
    BARS,
    ESTIMATED,
    EVENTS,
    MOST_ENTRANTS,
    chance_below,
    percentile,
)
from xlpoker.templates.tournament.shared import RIGHT_HEADER, TOTAL, put_headers, titled, when
from xlpoker.templates.tournament.staking import ROI

_EXAMPLE = [
    ("Nightly", 20, 2, 400, 0.15, 0.25, 900),
    ("Turbo", 50, 5, 150, 0.15, 0.1, 500),
    ("Sunday major", 100, 9, 2000, 0.15, 0.3, 100),
]
_FIRST = 6
_LAST = _FIRST + EVENTS - 1
_FINE = 'schedule_problem=""'
_STALE = '"The simulation was precomputed for the example, so it is now blank. The addin edition simulates any input."'


def draw_schedule(book: Book) -> None:
    page = book.page(
        "Schedule",
        [28, 12, 12, 12, 11, 11, 11, 11, 11, 13, 13, 13],
        "How could the schedule turn out?",
        "Give a row to each kind of tournament. The buy-in goes to the prizes, and ROI is on buy-in plus fee.",
        landscape=True,
    )
    inputs = _events(page)
    hint = "What you start with."
    page.ask("B16", "bankroll", "Bankroll", 10_000, Rule.number(0, 1e9, above=True).optional(), styles.WHOLE, hint=hint)
    checks = [
        ("MAX(event_gaps)>0", '="Row "&MATCH(1,event_gaps,0)&" of the schedule needs all six numbers."'),
        ("SUM(counts)=0", "Enter at least one tournament."),
        (f"SUM(counts)>{MOST_TOURNAMENTS}", f"A schedule holds {MOST_TOURNAMENTS:,} tournaments at most."),
        (
            f"MAX(event_cash)>1+{ROUNDING:G}",
            '="The ROI in row "&MATCH(MAX(event_cash),event_cash,0)&" is more than cashing every time would return."',
        ),
    ]
    page.problem("A3:L3", "schedule_problem", [*inputs, "bankroll"], checks)
    _outcomes(page)
    bars = [
        Line(label, f"Spread!${column}$2:${column}${BARS + 1}", colour)
        for label, column, colour in (("A loss", "J", styles.ORANGE), ("A profit", "K", styles.BLUE))
    ]
    axes, formats = ("Profit over the schedule", "Chance"), (styles.WHOLE, styles.WHOLE_PERCENT)
    chart = bar_chart(page, "F16:L36", "Where the schedule may end", f"Spread!$I$2:$I${BARS + 1}", bars, axes, formats)
    chart.grouping, chart.overlap, chart.gapWidth = "stacked", 100, 15
    page.finish("L38", freeze="A6")


def _events(page: Page) -> list[str]:
    amount = Rule.number(0, 1e6)
    columns = [
        ("buy_ins", "Buy-in", Rule.number(0, 1e6, above=True), styles.MONEY, "The part that goes to the prizes."),
        ("fees", "Fee", amount, styles.MONEY, "What the house keeps: 0 for none."),
        ("entrants", "Entrants", Rule.number(2, MOST_ENTRANTS, whole=True), styles.WHOLE, ""),
        ("shares_paid", "Share paid", Rule.percent(above=True), styles.PERCENT, "The share of entrants who cash."),
        ("rois", "Your ROI", ROI, styles.PERCENT, "Expected profit over buy-in plus fee."),
        ("counts", "How many", Rule.number(0, MOST_TOURNAMENTS, whole=True), styles.WHOLE, ""),
    ]
    figures = ["Places\npaid", "Chance\nto cash", "First prize", titled("Total cost"), "Expected\nprofit"]
    put_headers(page, "A5", ["Tournament"], [*(label for _, label, *_ in columns), *figures])
    names, *numbers = (list(column) for column in zip(*_EXAMPLE, strict=True))
    text, left = Rule.text("a name").optional(), styles.INPUT.but(align="left")
    page.input(f"A{_FIRST}:A{_LAST}", "event_names", "Tournament", names, text, styles.TEXT, style=left)
    for letter, (name, label, rule, number_format, hint), values in zip("BCDEFG", columns, numbers, strict=True):
        page.input(f"{letter}{_FIRST}:{letter}{_LAST}", name, label, values, rule.optional(), number_format, hint=hint)
    page.book.define("schedule", page.reference(f"B{_FIRST}:G{_LAST}"))
    formats = [styles.WHOLE, styles.PERCENT, styles.WHOLE, styles.WHOLE, styles.SIGNED_WHOLE]
    for number, row in enumerate(range(_FIRST, _LAST + 1), 1):
        looked_up = [f"INDEX({name},{number})" for name in ("event_paid", "event_cash", "event_first")]
        cells = [*looked_up, f"G{row}*(B{row}+C{row})", f"K{row}*F{row}"]
        page.put_row(f"H{row}", [when(f"AND({_FINE},ISNUMBER(B{row}))", cell) for cell in cells], styles.VALUE, formats)
    total = _LAST + 1
    page.paint(f"A{total}:L{total}", TOTAL)
    page.put(f"A{total}", "Total", TOTAL.but(align="left"))
    for letter, number_format in zip("GKL", formats[2:], strict=True):
        whole = when(_FINE, f"SUM({letter}{_FIRST}:{letter}{_LAST})")
        page.put(f"{letter}{total}", whole, TOTAL, number_format)
    page.book.define("total_cost", page.reference(f"K{total}"))
    return [name for name, *_ in columns]


def _outcomes(page: Page) -> None:
    simulated = page.book.engine("MTT_SIMULATE(schedule,bankroll)", 1 + 3 + len(PERCENTILES) + 1 + len(RISKS), 3)
    live = page.book.edition == "addin"
    source, why_blank = ("Simulated", simulated.status) if live else ("Simulated, precomputed", _STALE)
    page.put("A18", titled("Outcome"), styles.HEADER.but(align="left"))
    page.put_row("B18", ["Calculated", source, "Standard\nerror"], RIGHT_HEADER.but(size=10))
    page.grow_row(18, 30)
    ruin = "MIN(1,EXP(-ruin_rate*(bankroll-dearest)))"
    rows = [
        ("Expected profit", when(_FINE, f"L{_LAST + 1}"), styles.SIGNED_WHOLE, "expected_profit"),
        ("Standard deviation", when(_FINE, "SQRT(SUM(event_variance))"), styles.WHOLE, "deviation"),
        ("Chance of a loss", when(ESTIMATED, chance_below("0")), styles.PERCENT, "loss_chance"),
        *(
            (_share_label(share), when(ESTIMATED, percentile(share)), styles.SIGNED_WHOLE, None)
            for share in PERCENTILES
        ),
        ("Ruin during the schedule", None, styles.PERCENT, None),
        *((f"Bankroll for a {risk:.0%} risk of that", None, styles.WHOLE, None) for risk in RISKS),
    ]
    for index, (label, formula, number_format, name) in enumerate(rows, 1):
        page.show(f"B{18 + index}", label, formula or '=""', number_format, name=name, style=styles.KEY_VALUE)
        error_format = number_format if number_format == styles.PERCENT else styles.WHOLE
        figures = [when(_FINE, simulated.cell(index, column)) for column in (1, 2)]
        page.put_row(f"C{18 + index}", figures, styles.VALUE, [number_format, error_format])
    page.book.define("calculated", page.reference("B19:B36"))
    page.book.define("simulated", page.reference("C19:C33"))
    endless = [
        ("Ruin if you never stop", f'IF(bankroll="","",{ruin})', styles.PERCENT),
        *(
            (
                f"Bankroll for a {risk:.0%} risk of that",
                f'IF(ruin_rate=0,"none",dearest-LN({risk})/ruin_rate)',
                styles.WHOLE,
            )
            for risk in RISKS
        ),
    ]
    for row, (label, formula, number_format) in enumerate(endless, 19 + len(rows)):
        page.show(f"B{row}", label, when(_FINE, formula), number_format, style=styles.KEY_VALUE)
        page.paint(f"C{row}:D{row}", styles.VALUE)
    notes = f'TRIM(estimate_problem&IF({simulated.status}="",""," "&{why_blank}))'
    page.put("A37:L37", when(_FINE, notes), styles.PARAGRAPH.but(bold=True), name="schedule_notes", lines=2)
    margin = "FIXED(100*WINRATE_MARGIN(deviation,1)/total_cost,0)"
    doubt = (
        f'"All of these take your ROI as known. Results from this many tournaments show an ROI only to "'
        f'&"within "&{margin}&" points (95% confidence), so try a lower one before you choose a bankroll."'
    )
    page.put("A17:D17", when(_FINE, doubt), styles.PROBLEM.but(size=9.5, bold=False), name="roi_doubt", lines=3)
    page.put(
        "A38:L38",
        f"The calculated figures follow your inputs. The simulation plays the schedule {RUNS:,} times, with its rows "
        "evenly mixed. Ruin is being unable to pay for the next entry, with no moving down and no withdrawals.",
        styles.NOTE,
    )


def _share_label(share: float) -> str:
    if share == 0.5:
        return "Median profit"
    return f"{100 * share:g}% of runs end below" if share < 0.5 else f"{100 - 100 * share:g}% of runs end above"
