"""The Markup and Makeup sheets: selling a piece of a package, and settling with a backer."""

from xlpoker.templates.kit import Book, Line, Page, Rule, line_chart, styles
from xlpoker.templates.tournament.shared import TOTAL, put_either, put_headers, titled, when

ROI = Rule.percent(-1, 10)
PERIODS = 36

_MARKUP = Rule.number(0, 10, above=True)
_RESULTS = [-3200, -1800, 7400, -2600, -3900, -1500, 4200, 12_800, -2900, 1100, -3400, 9600]
_SIGNED_PERCENT = "+0.0%;-0.0%;0.0%"


def draw_markup(book: Book) -> None:
    page = book.page(
        "Markup",
        [28, *[13] * 7],
        "Is the markup fair?",
        "A buyer pays a share of the buy-ins times the markup, and gets that share of the prizes.",
        landscape=True,
    )
    page.put("A6:B6", "The package", styles.SECTION)
    page.ask("B7", "package", "Buy-ins, with fees", 10_000, Rule.number(0, 1e8, above=True), styles.MONEY)
    page.ask("B8", "package_roi", "The player's true ROI", 0.3, ROI, styles.PERCENT)
    page.ask("B9", "share_sold", "Share sold", 0.5, Rule.percent(above=True), styles.PERCENT)
    page.ask("B10", "markup", "Markup", 1.2, _MARKUP, "0.00", hint="1.2 is a 20% premium, and 1 is none.")
    page.problem("A5:H5", "markup_problem", ["package", "package_roi", "share_sold", "markup"])
    page.put("D6:H6", titled("Who gets what"), styles.SECTION)
    results = [
        ("price_paid", "The buyer pays", "share_sold*package*markup", styles.MONEY),
        (
            "buyer_ev",
            "The buyer expects to make",
            "ROUND(STAKE_MARKUP_EV(package,package_roi,share_sold,markup),6)",
            styles.SIGNED_MONEY,
        ),
        ("buyer_roi", "The buyer's ROI", "buyer_ev/price_paid", _SIGNED_PERCENT),
        ("player_outlay", "The player still puts up", "package-price_paid", styles.MONEY),
        ("player_ev", "The player expects to make", "package*package_roi-buyer_ev", styles.SIGNED_MONEY),
        ("fair_markup", "The markup at which the buyer breaks even", "1+package_roi", "0.00"),
    ]
    for row, (name, label, formula, number_format) in enumerate(results, 7):
        page.put(f"D{row}:G{row}", label, styles.LABEL)
        style = styles.KEY_VALUE if name.endswith("_ev") else styles.VALUE
        page.put(f"H{row}", when('markup_problem=""', formula), style, number_format, name=name)
    verdict = (
        '"If that ROI is right, the buyer "&IF(buyer_ev>0,"profits",IF(buyer_ev<0,"loses","breaks even"))'
        '&". This markup needs an ROI of "&FIXED(100*(markup-1),1)&"%."'
    )
    page.put("A4:H4", when('markup_problem=""', verdict), styles.VERDICT, name="markup_verdict", lines=2)
    _markup_grid(page)
    page.finish("H25", freeze="A6")


def _markup_grid(page: Page) -> None:
    page.put("A14:H14", "The buyer's expected profit, by true ROI (down) and markup (across)", styles.SECTION)
    axis = styles.INPUT.but(align="center", bold=True)
    page.input("B15:H15", "grid_markups", "Markup", [1, 1.05, 1.1, 1.15, 1.2, 1.3, 1.5], _MARKUP, "0.00", style=axis)
    rois = [-0.1, 0, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6]
    page.input("A16:A23", "grid_rois", "ROI", rois, ROI, styles.WHOLE_PERCENT, style=axis)
    page.problem("A25:H25", "grid_problem", ["grid_markups", "grid_rois"])
    for row in range(16, 24):
        profits = [f"ROUND(STAKE_MARKUP_EV(package,$A{row},share_sold,{column}$15),6)" for column in "BCDEFGH"]
        cells = [when('markup_problem&grid_problem=""', profit) for profit in profits]
        page.put_row(f"B{row}", cells, styles.VALUE, styles.SIGNED_WHOLE)
    page.book.define("markup_grid", page.reference("B16:H23"))
    page.highlight("B16:H23", "N(B16)>0", styles.GOOD)
    page.highlight("B16:H23", "N(B16)<0", styles.BAD)
    note = "A measured ROI can be far from the true one, so look at the rows around it too."
    page.put("A24:H24", note, styles.NOTE)


def draw_makeup(book: Book) -> None:
    page = book.page(
        "Makeup",
        [22, 14, 14, 14, 14, 14, 14, 2, 12, 12, 12, 12, 12],
        "Settling with a backer",
        "The backer bears each loss, which adds to the makeup. A win repays makeup first, and the rest is shared.",
        landscape=True,
    )
    page.ask("B4", "backer_share", "The backer's share", 0.5, Rule.percent(), styles.PERCENT)
    page.ask("B5", "opening_makeup", "Makeup at the start", 0, Rule.number(0, 1e8).optional(), styles.MONEY)
    headers = [titled("Result"), "Makeup\ncarried", "Backer gets", "Player gets", "Backer so far", "Player so far"]
    put_headers(page, "A7", ["Period"], headers)
    first, last = 9, 8 + PERIODS
    hint = "Prizes less buy-ins, for each period that you settle."
    rule = Rule.number(-1e8, 1e8).optional()
    page.input(f"B{first}:B{last}", "results", "Result", _RESULTS, rule, styles.SIGNED_MONEY, hint=hint)
    page.problem("A3:M3", "makeup_problem", ["backer_share", "opening_makeup", "results"])
    page.put("A8", "All periods", TOTAL.but(align="left"))
    totals = [f"SUM({column}{first}:{column}{last})" for column in "BDE"]
    totals.insert(1, f"Backing!B{PERIODS + 2}")
    signed = styles.SIGNED_MONEY
    formats = [signed, styles.MONEY, signed, signed, None, None]
    page.put_row("B8", [*(when('makeup_problem=""', total) for total in totals), None, None], TOTAL, formats)
    book.define("settlement_totals", page.reference("B8:E8"))
    book.define("settlements", page.reference(f"C{first}:G{last}"))
    for period in range(1, PERIODS + 1):
        _settlement(page, period, first)
    lines = [
        Line("Backer so far", f"Backing!$C$2:$C${PERIODS + 2}"),
        Line("Player so far", f"Backing!$D$2:$D${PERIODS + 2}", styles.NAVY, "dash"),
        Line("Makeup", f"Backing!$B$2:$B${PERIODS + 2}", styles.ORANGE, "sysDot"),
    ]
    periods = f"Backing!$A$2:$A${PERIODS + 2}"
    line_chart(page, "I10:M29", "The deal so far", periods, lines, ("Period", ""), ("0", styles.WHOLE))
    page.finish(f"M{last}", freeze="A9")


def _settlement(page: Page, period: int, first: int) -> None:
    row = first + period - 1
    played, owed = f'AND(makeup_problem="",ISNUMBER(B{row}))', f"Backing!B{period + 1}"
    page.put(f"A{row}", period, styles.LABEL.but(align="left"))
    plain = [f"MAX(0,{owed}-B{row})", f"B{row}-E{row}", f"(1-backer_share)*MAX(0,B{row}-{owed})"]
    for index, (column, formula) in enumerate(zip("CDE", plain, strict=True), 1):
        by_name = f"INDEX(STAKE_SETTLE(results,backer_share,N(opening_makeup)),{period + 1},{index})"
        number_format = styles.MONEY if column == "C" else styles.SIGNED_MONEY
        put_either(page, f"{column}{row}", when(played, formula), when(played, by_name), styles.VALUE, number_format)
    so_far = [when(played, f"SUM({column}${first}:{column}{row})") for column in "DE"]
    page.put_row(f"F{row}", so_far, styles.VALUE, styles.SIGNED_MONEY)


def draw_makeup_workings(book: Book) -> None:
    """Where the deal stands after each period. A blank one repeats the last, so the chart has no false zeros."""
    page = book.hidden_page("Backing", ["Period", "Makeup", "Backer", "Player"])
    page.put_row("A2", [0, '=IF(makeup_problem="",N(opening_makeup),0)', 0, 0], styles.BODY)
    for period in range(1, PERIODS + 1):
        values = [str(period), *(f"Makeup!{column}{period + 8}" for column in "CFG")]
        cells = [
            f"=IF(ISNUMBER(Makeup!C{period + 8}),{value},{column}{period + 1})"
            for column, value in zip("ABCD", values, strict=True)
        ]
        page.put_row(f"A{period + 2}", cells, styles.BODY)
