"""The Outcomes sheet: any list of results and their chances."""

from xlpoker.maths.outcomes import SUM_TOLERANCE
from xlpoker.templates.kit import Book, Rule, styles

_FIRST_ROW, _LAST_ROW = 6, 20
_BLOCKS = "outcome_values,outcome_chances"


def draw_outcomes(book: Book) -> None:
    page = book.page(
        "Outcomes",
        [30, 13, 13, 3, 31, 13],
        "What is a gamble worth?",
        "List what can happen, what each result wins or loses, and its chance.",
        landscape=True,
    )
    page.put_row("A5", ["Outcome", "Result", "Chance"], styles.HEADER)
    columns = [
        ("A", "outcome_names", "Outcome", ["Aces hold", "Aces are cracked"], Rule.text(), styles.TEXT),
        ("B", "outcome_values", "Result", [200, -200], Rule.number(-1e12), styles.SIGNED_MONEY),
        ("C", "outcome_chances", "Chance", [0.85, 0.15], Rule.percent(), styles.PERCENT),
    ]
    for column, name, label, values, rule, number_format in columns:
        place = f"{column}{_FIRST_ROW}:{column}{_LAST_ROW}"
        style = styles.INPUT.but(align="left" if column == "A" else "right")
        page.input(place, name, label, values, rule.optional(), number_format, style=style)
    page.put("E5:F5", "One play", styles.SECTION)
    page.put("E10:F10", "Many plays", styles.SECTION)
    page.ask("F11", "outcome_plays", "Times played", 10, Rule.number(1, whole=True), styles.WHOLE)
    results = [
        ("F6", "outcome_ev", "Expected value", f"EV_OUTCOMES({_BLOCKS})", styles.SIGNED_MONEY),
        ("F7", "outcome_stdev", "Standard deviation", f"EV_STDEV({_BLOCKS})", styles.MONEY),
        ("F12", "total_ev", "Expected total", "outcome_plays*outcome_ev", styles.SIGNED_MONEY),
        ("F13", "total_stdev", "Standard deviation of the total", f"EV_STDEV({_BLOCKS},outcome_plays)", styles.MONEY),
    ]
    for place, name, label, formula, number_format in results:
        guarded = f'=IF(outcome_problem="",{formula},"")'
        page.show(place, label, guarded, number_format, name=name, style=styles.KEY_VALUE)
    page.problem(
        "A4:F4",
        "outcome_problem",
        ["outcome_values", "outcome_chances", "outcome_plays"],
        [
            (
                'SUMPRODUCT(--((outcome_values="")<>(outcome_chances="")))>0',
                "Each outcome needs both a result and a chance.",
            ),
            (
                f"ABS(SUM(outcome_chances)-1)>{SUM_TOLERANCE}",
                '="The chances add up to "&FIXED(100*SUM(outcome_chances),1)&"%, but they must add up to 100%."',
            ),
        ],
    )
    page.shrink_figures()
    page.finish(f"F{_LAST_ROW}", freeze="A6")
