"""The Variance sheet: the inputs, what to expect from them, and the risk of ruin."""

from xlpoker.maths.sample_paths import BANDS
from xlpoker.templates.bankroll.paths import PATHS, SamplePaths, seed_rule
from xlpoker.templates.bankroll.ruin import draw_ruin
from xlpoker.templates.bankroll.wording import DASH, FINE_CHANCE, MONEY_HEADER, RATE, TOO_FEW, checked, money, percent
from xlpoker.templates.kit import Book, Line, Page, Rule, Workings, first_sentence, line_chart, styles

WINRATE = Rule.number(-500, 500)
DEVIATION = Rule.number(1, 2000)
BIG_BLIND = Rule.number(0.001, 100_000)
HANDS = Rule.number(1, 100_000_000, whole=True)
RISK = Rule.percent(0.0001, 0.5)
MONEY = Rule.number(0, 1e10)
CERTAIN = "1E+16"
"""Periods enough to leave no doubt in a win rate."""

_REMINDERS = {7: "Often 75 to 120", 8: "Blank if it is certain", 9: "In money", 10: "In money", 16: "Blank if none"}
_CONVERSIONS = [
    ("Hands in a period", "period_hands", "100"),
    ("Inner band", "inner_band", str(BANDS[0])),
    ("Outer band", "outer_band", str(BANDS[1])),
    ("Inner band over one period", "inner_margin", checked("WINRATE_MARGIN(deviation,1,inner_band)")),
    ("Outer band over one period", "outer_margin", checked("WINRATE_MARGIN(deviation,1,outer_band)")),
    ("Periods ahead", "periods", checked("hands/period_hands")),
    ("Periods measured", "measured_periods", checked("N(measured_hands)/period_hands")),
    (
        "The same, or so many that the rate is certain",
        "doubt_periods",
        checked(f"IF(measured_periods>0,measured_periods,{CERTAIN})"),
    ),
    ("Too few hands to advise on", "too_few_hands", checked("AND(measured_periods>0,N(measured_hands)<fewest_hands)")),
    ("Periods a month", "monthly_periods", checked("monthly_hands/period_hands")),
    ("Bankroll, bb", "bankroll_blinds", checked("bankroll/big_blind")),
    ("Withdrawals, bb/100", "withdrawal_rate", checked("N(withdrawals)/big_blind/monthly_periods")),
    # Rounded, so that withdrawing exactly what is won leaves 0 and not a speck.
    ("Win rate after withdrawals", "net_winrate", checked("ROUND(winrate-withdrawal_rate,10)")),
]


def variance_page(book: Book) -> Page:
    subheading = "Change the yellow cells. bb is a big blind, and bb/100 is big blinds per 100 hands."
    widths = [35, 15, 17, 15, 3, 43, 17, 17]
    return book.page("Variance", widths, "Variance and bankroll", subheading, landscape=True)


def draw_variance(page: Page, workings: Workings, paths: SamplePaths) -> None:
    for label, name, expression in _CONVERSIONS:
        workings.cell(label, expression, name)
    _draw_inputs(page)
    page.problem("A4:H4", "variance_problem", list(page.book.inputs))
    _draw_verdict(page)
    _draw_chart(page, paths)
    _draw_expectation(page)
    _draw_sample(page)
    draw_ruin(page, workings)
    page.shrink_figures()
    page.finish("H43", freeze="A5")


def _draw_inputs(page: Page) -> None:
    # The session tracker gives the first four as a block to paste, so their order is fixed.
    page.put("A5:B5", "You and your game", styles.SECTION)
    page.ask("B6", "winrate", "Win rate, bb/100", 5, WINRATE, "0.00", hint="After rake, with any rakeback.")
    hint = "From your tracker. About 75 to 120 in six-handed hold'em, and 120 to 160 in Omaha."
    page.ask("B7", "deviation", "Standard deviation, bb/100", 90, DEVIATION, styles.DECIMAL, hint=hint)
    hint = "The fewer they are, the more doubt there is. Blank takes the win rate as certain."
    label = "Hands that your win rate comes from"
    page.ask("B8", "measured_hands", label, 400_000, HANDS.optional(), styles.WHOLE, hint=hint)
    page.ask("B9", "bankroll", "Bankroll", 12_000, MONEY, styles.WHOLE, hint="The money that you can lose.")
    page.ask("B10", "big_blind", "Big blind", 2, BIG_BLIND, styles.MONEY, hint="In money.")
    page.ask("B11", "buy_in", "Buy-in, bb", 100, Rule.number(1, 10_000), styles.WHOLE)

    page.put("A13:B13", "Your plans", styles.SECTION)
    page.ask("B14", "hands", "Hands to look ahead", 100_000, HANDS, styles.WHOLE)
    page.ask("B15", "monthly_hands", "Hands a month", 30_000, HANDS, styles.WHOLE)
    hint = "What you take out to live on, win or lose."
    page.ask("B16", "withdrawals", "Withdrawals a month", 900, MONEY.optional(), styles.WHOLE, hint=hint)
    page.ask("B17", "accepted_risk", "Risk of ruin that you accept", 0.05, RISK, styles.PERCENT_2)

    page.put("A21:B21", "Optional", styles.SECTION)
    page.ask("B22", "currency", "Currency", "$", Rule.text().optional(), hint="A label only.")
    hint = "A result over the hands ahead, to see how lucky or unlucky it would be."
    page.ask("B23", "observed_winrate", "A result to judge, bb/100", 1, WINRATE.optional(), "0.00", hint=hint)
    hint = "Another number plots other luck. It changes no figure on this sheet."
    page.ask("B24", "seed", "Set of sample paths", 1, seed_rule(page.book.edition), hint=hint)
    hint = "A short, hot run looks like a high win rate, which is rare. With fewer hands, nothing is advised."
    page.ask("B18", "fewest_hands", "Fewest hands to advise on", 20_000, HANDS, styles.WHOLE, hint=hint)
    hint = "With only a few, single pots matter and the real risk is higher. Stakes moves you down at half as many."
    page.ask("B19", "fewest_buy_ins", "Fewest buy-ins to advise", 20, Rule.number(0, 10_000), styles.WHOLE, hint=hint)
    for row, reminder in _REMINDERS.items():
        page.put(f"C{row}", reminder, styles.NOTE.but(wrap=False, align="left", indent=1))


def _draw_verdict(page: Page) -> None:
    basis = 'IF(measured_periods>0," with the doubt in your win rate."," if your win rate is certain.")'
    risk = f'"Your risk of ruin is "&{percent("ruin_in_doubt")}&{basis}'
    accepted = 'ROUND(100*accepted_risk,2)&"%"'
    least = "fewest_buy_ins*buy_in*big_blind"
    but = f'IF(needed_in_doubt<{least},", but keep at least "&{money(least)}&", as single pots matter.",".")'
    overdrawn = f'"You withdraw "&{money("withdrawals")}&" a month and expect to win only "&{money("monthly_winnings")}'
    hopeless = '&", so in the long run no bankroll is enough."'
    unproven = (
        f'" Your sample is too small to advise a bankroll: there is a "&{percent("loser_chance")}'
        '&" chance that you lose in the long run"&IF(N(withdrawals)>0,", after withdrawals.",".")'
    )
    findings = [
        ("too_few_hands", f'={risk}&" "&{TOO_FEW}&" a bankroll."'),
        ("winrate<=0", f'="Your win rate is not above 0"{hopeless}'),
        ("net_winrate<=0", f"={overdrawn}{hopeless}"),
        ("loser_chance>=accepted_risk", f"={risk}&{unproven}"),
    ]
    advice = f'{risk}&" A bankroll of "&{money("needed_in_doubt")}&" holds it to "&{accepted}&{but}'
    page.put("A3:H3", checked(first_sentence(findings, advice)[1:]), styles.VERDICT, name="verdict", lines=2)


def _draw_chart(page: Page, paths: SamplePaths) -> None:
    lines = [
        Line(
            f"{PATHS} sample paths",
            paths.line(f"Path {number + 1}"),
            styles.LINE_GREY,
            "solid",
            0.75,
            in_legend=not number,
        )
        for number in range(PATHS)
    ]
    pairs = [
        (Line("Best and worst of 1,000", "", styles.GREY, "solid", 1.25), "Best", "Worst"),
        (Line("95% band", "", styles.BLUE, "dash", 1.75), "95% high", "95% low"),
        (Line("70% band", "", styles.BLUE, "sysDot", 1.75), "70% high", "70% low"),
    ]
    for line, high, low in pairs:
        lines += [line._replace(values=paths.line(high)), line._replace(values=paths.line(low), in_legend=False)]
    lines.append(Line("Expected", paths.line("Expected"), styles.NAVY, "solid", 2.75))
    lines.append(Line("Broke below this", paths.line("Broke"), styles.ORANGE, "dashDot", 2.25))
    axes = ("Hands", "Big blinds won"), (styles.WHOLE, styles.WHOLE)
    line_chart(page, "D5:H24", "How the hands ahead can go", paths.line("Hands"), lines, *axes)
    for row in range(5, 25):
        page.grow_row(row, 18)
    page.problem("A25:H25", "paths_problem", [], [('variance_problem<>""', '=""'), *paths.checks])


def _draw_expectation(page: Page) -> None:
    page.put("A26", "Over the hands ahead", styles.HEADER.but(align="left"))
    page.put_row("B26", ["bb", "bb/100", MONEY_HEADER], styles.HEADER.but(align="right"))
    rates = [("Expected winnings", "winrate"), ("Standard deviation", "deviation/SQRT(periods)")]
    rates += [
        (f"{label}: {side}", f"winrate{sign}WINRATE_MARGIN(deviation,periods,{band})")
        for label, band in (("70% of results", "inner_band"), ("95% of results", "outer_band"))
        for side, sign in (("from", "-"), ("to", "+"))
    ]
    rates += [("Withdrawn", "-withdrawal_rate"), ("Expected change in the bankroll", "net_winrate")]
    names = {"Expected winnings": "expected_winnings", "Standard deviation": "final_deviation"}
    for row, (label, rate) in enumerate(rates, 27):
        whole, fine = (styles.WHOLE, "0.00") if label == "Standard deviation" else (styles.SIGNED_WHOLE, RATE)
        page.show(f"B{row}", label, checked(f"C{row}*periods"), whole, name=names.get(label))
        page.put(f"C{row}", checked(rate), styles.VALUE, fine)
        page.put(f"D{row}", checked(f"B{row}*big_blind"), styles.VALUE, whole)


def _draw_sample(page: Page) -> None:
    def if_observed(expression: str) -> str:
        return f"IF(ISNUMBER(observed_winrate),{expression},{DASH})"

    below = "WINRATE_LOSS_CHANCE(winrate-observed_winrate,deviation,periods)"
    above = "WINRATE_LOSS_CHANCE(observed_winrate-winrate,deviation,periods)"
    margin = f"IF(measured_periods>0,WINRATE_MARGIN(deviation,measured_periods,outer_band),{DASH})"
    proof = f"IF(winrate=0,{DASH},WINRATE_SAMPLE(deviation,ABS(winrate),outer_band)*period_hands)"
    rows = [
        ("Months that the hands ahead take", "months", "hands/monthly_hands", styles.DECIMAL),
        ("Chance of a loss over them", "loss_chance", "WINRATE_LOSS_CHANCE(winrate,deviation,periods)", FINE_CHANCE),
        ("Chance of the result to judge, or a better one", "above_observed", if_observed(above), FINE_CHANCE),
        ("Chance of a worse one", "below_observed", if_observed(below), FINE_CHANCE),
        (
            "Chance of a losing month",
            "losing_month",
            "WINRATE_LOSS_CHANCE(winrate,deviation,monthly_periods)",
            FINE_CHANCE,
        ),
        ("95% margin of your measured win rate, bb/100", "measured_margin", margin, '"±"#,##0.00'),
        (
            "Hands needed to tell this win rate from 0, with 95% confidence",
            "hands_for_proof",
            proof,
            "[>=10000000000]0.0E+00;#,##0",
        ),
    ]
    page.put("A36:D36", "Luck and the sample", styles.HEADER.but(align="left"))
    for row, (label, name, expression, number_format) in enumerate(rows, 37):
        page.put(f"A{row}:C{row}", label, styles.LABEL)
        page.put(f"D{row}", checked(expression), styles.VALUE, number_format, name=name)
