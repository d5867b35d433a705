"""The Hourly sheet: turns a live player's figures into the ones that the Variance sheet asks for."""

from xlpoker.templates.bankroll.variance import BIG_BLIND
from xlpoker.templates.kit import Book, Rule, styles, unless

_PROBLEM = "hourly_problem"
_NOTE = (
    "A guess at the hands an hour is good enough. As long as you copy all six results, no risk, bankroll or sum of "
    "money depends on it."
)


def draw_hourly(book: Book) -> None:
    subheading = "For live players. No other sheet reads this one, so type its results into Variance."
    page = book.page("Hourly", [54, 18], "From hours to hands", subheading)
    asked = [
        ("hourly_winrate", "Win rate an hour, in money", 30, Rule.number(-1e6, 1e6), styles.MONEY),
        (
            "hourly_deviation",
            "Standard deviation an hour, in money",
            300,
            Rule.number(0, 1e7, above=True),
            styles.MONEY,
        ),
        ("live_big_blind", "Big blind", 5, BIG_BLIND, styles.MONEY),
        ("hourly_hands", "Hands an hour", 30, Rule.number(1, 10_000), styles.WHOLE),
        ("hours_ahead", "Hours to look ahead", 1000, Rule.number(0, 1e5, above=True), styles.WHOLE),
        ("monthly_hours", "Hours a month", 80, Rule.number(0, 744, above=True), styles.WHOLE),
        ("measured_hours", "Hours that your win rate comes from", 1500, Rule.number(0, 1e5, above=True), styles.WHOLE),
    ]
    page.put("A5:B5", "By the hour", styles.SECTION)
    for row, (name, label, value, rule, number_format) in enumerate(asked, 6):
        page.ask(f"B{row}", name, label, value, rule, number_format)
    page.problem("A3:B3", _PROBLEM, [name for name, *_ in asked], lines=2)
    shown = [
        ("Win rate, bb/100", "hourly_winrate/live_big_blind*period_hands/hourly_hands", "0.00"),
        ("Standard deviation, bb/100", "hourly_deviation/live_big_blind*SQRT(period_hands/hourly_hands)", "0.0"),
        ("Hands that your win rate comes from", "ROUNDUP(measured_hours*hourly_hands,0)", styles.WHOLE),
        ("Big blind", "live_big_blind", styles.MONEY),
        ("Hands to look ahead", "ROUNDUP(hours_ahead*hourly_hands,0)", styles.WHOLE),
        ("Hands a month", "ROUNDUP(monthly_hours*hourly_hands,0)", styles.WHOLE),
    ]
    page.put("A14:B14", "For the Variance sheet", styles.SECTION)
    for row, (label, expression, number_format) in enumerate(shown, 15):
        page.show(f"B{row}", label, unless(_PROBLEM, expression), number_format, style=styles.KEY_VALUE)
    page.put("A22:B22", _NOTE, styles.NOTE)
    page.shrink_figures()
    page.finish("B22", freeze="A4")
