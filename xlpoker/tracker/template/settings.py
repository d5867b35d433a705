"""The Settings sheet."""

from xlpoker.templates.kit import Book, Rule, styles
from xlpoker.tracker.layout import SETTINGS

_RATES = 20


def draw_settings(book: Book) -> None:
    page = book.page("Settings", [30, 16, 2, 52], "Settings", "They apply to the whole tracker.")
    page.put("A4:D4", "General", styles.SECTION)
    rules = {name: Rule.number(low, high, whole=is_whole) for name, (low, high, is_whole) in SETTINGS.items()}
    settings = [
        ("currency", "Home currency", "USD", Rule.text("a label such as USD").optional(), styles.TEXT),
        ("hands_per_hour", "Hands an hour", 30, rules["hands_per_hour"], styles.WHOLE),
        ("confidence", "Confidence", 0.95, Rule.percent(*SETTINGS["confidence"][:2]), styles.PERCENT),
        ("enough_sessions", "Fewest sessions to judge by", 30, rules["enough_sessions"], styles.WHOLE),
        ("months_back", "Months to look back", 0, rules["months_back"], styles.WHOLE),
    ]
    notes = [
        "Every total is in this currency. Changing the label converts nothing.",
        "For bb/100, where a session has hours but no count of hands. A live table deals about 30.",
        "How often the margin around a win rate should hold the true one.",
        "With fewer, the deviation is itself a guess, and the Dashboard says so.",
        "0 ends the Dashboard's twelve months at your latest session, and 12 shows the year before.",
    ]
    for row, (setting, note) in enumerate(zip(settings, notes, strict=True), 5):
        page.ask(f"B{row}", *setting)
        page.put(f"D{row}", note, styles.NOTE)
        page.grow_row(row, 30)
    page.problem("A10:D10", "settings_problem", [name for name, *_ in settings[1:]])

    page.put("A11:D11", "Exchange rates", styles.SECTION)
    page.put(
        "A12:D12",
        "A row in another currency uses its own Rate, or else the one here. Changing a rate here changes all such "
        "rows, past ones too, so type the rate in the row to fix it for good.",
        styles.NOTE,
    )
    page.put_row("A13", ["Currency", "1 of it is worth"], styles.HEADER)
    first, last = 14, 13 + _RATES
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
