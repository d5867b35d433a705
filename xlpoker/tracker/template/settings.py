"""The Settings sheet."""

from xlpoker.templates.kit import Book, Rule, styles
from xlpoker.tracker.fields import VENUES
from xlpoker.tracker.measures import SETTINGS

_RATES = 20
_PACE = "For bb/100, where a session has hours but no count of hands."
_SETTINGS = {
    "currency": ("USD", "Every total is in this currency. Changing the label converts nothing."),
    "hands_per_hour": (30, f"{_PACE} A live table deals about 30."),
    "confidence": (0.95, "How often the margin around a win rate should hold the true one."),
    "enough_sessions": (30, "With fewer, the deviation is itself a guess, and the Dashboard says so."),
    "months_back": (0, "0 ends the Dashboard's twelve months at your latest session, and 12 shows the year before."),
    "usual_play": (VENUES[0], "A session that says neither Live nor Online is taken to be this."),
    "online_hands_per_hour": (75, f"{_PACE} Count about 75 for each table that you play at once."),
}
_RULES = {
    name: (label, Rule.number(low, high, whole=True), styles.WHOLE) for name, (label, low, high) in SETTINGS.items()
}
_RULES |= {
    "currency": ("Home currency", Rule.text("a label such as USD").optional(), styles.TEXT),
    "confidence": ("Confidence", Rule.percent(*SETTINGS["confidence"][1:]), styles.PERCENT),
    "usual_play": ("Usual play", Rule.choice(*VENUES), styles.TEXT),
}


def draw_settings(book: Book) -> None:
    page = book.page("Settings", [30, 16, 2, 52], "Settings", "They apply to the whole tracker.")
    page.put("A4:D4", "General", styles.SECTION)
    for row, (name, (value, note)) in enumerate(_SETTINGS.items(), 5):
        label, rule, number_format = _RULES[name]
        page.ask(f"B{row}", name, label, value, rule, number_format)
        page.put(f"D{row}", note, styles.NOTE)
        page.grow_row(row, 30)
    page.put("A12:D12", "=settings_notice", styles.PROBLEM, name="settings_problem")

    page.put("A13:D13", "Exchange rates", styles.SECTION)
    page.put(
        "A14:D14",
        "A row in another currency uses its own Rate, or else the one here. Changing a rate here changes all such "
        "rows, past ones too, so type the rate in the row to fix it for good.",
        styles.NOTE,
    )
    page.put_row("A15", ["Currency", "1 of it is worth"], styles.HEADER)
    first, last = 16, 15 + _RATES
    code = Rule.text("a currency as you write it in Sessions, such as EUR").optional()
    page.input(f"A{first}:A{last}", "rate_codes", "Currency", [], code, styles.TEXT)
    page.input(
        f"B{first}:B{last}",
        "rate_values",
        "Exchange rate",
        [],
        Rule.number(above=True).optional(),
        hint="What 1 of this currency is worth in your home currency.",
    )
    page.finish(f"D{last}")
