"""The top of the Review sheet: the stakes, the players, and the whole hand at a glance."""

from collections.abc import Mapping

from xlpoker.templates.kit import Rule, Workings, first_sentence, passed_on, styles
from xlpoker.templates.kit.named_ranges import RANGE
from xlpoker.templates.ranges.common import COMBINATIONS
from xlpoker.templates.ranges.review.choices import Figures
from xlpoker.templates.ranges.review.layout import FIGURE, HEADER, INPUT, LABEL, TEXT_INPUT, Layout
from xlpoker.templates.ranges.review.seating import STAKES
from xlpoker.templates.ranges.review.streets import (
    EXAMPLE_POSITIONS,
    EXAMPLE_STACKS,
    HERO,
    PLAYERS,
    POSITIONS,
    RANGE_NAMES,
    Street,
)

_STAKES_ROW = 5
_PLAYERS_ROW = 9
_NOTE_ROW = _PLAYERS_ROW + len(PLAYERS) + 1
SET_UP_ROWS = _NOTE_ROW + 1


def draw_set_up(layout: Layout, workings: Workings) -> None:
    _stakes(layout, workings)
    _players(layout)


def _stakes(layout: Layout, workings: Workings) -> None:
    page, amount = layout.page, Rule.number().optional()
    stakes = [
        ("Small blind", 1, Rule.number(), styles.MONEY, ""),
        ("Big blind", 2, Rule.number(above=True), styles.MONEY, ""),
        ("Ante", None, amount, styles.MONEY, "What each player dealt in pays."),
        ("BB ante", None, amount, styles.MONEY, "What the big blind pays for the whole table."),
        ("Dealt in", 6, Rule.number(2, 10, whole=True), "0", "With 2, the button posts the small blind."),
        ("Rake", 0.05, Rule.percent(0, 0.5).optional(), styles.PERCENT, "Not taken if no flop is dealt."),
        ("Rake cap", 4, amount, styles.MONEY, "The most that is taken from one hand. Blank for no cap."),
    ]
    page.put(f"A{_STAKES_ROW - 1}:{layout.left_end}{_STAKES_ROW - 1}", "Stakes", styles.SECTION)
    layout.headers(_STAKES_ROW, [label for label, *_ in stakes])
    for place, name, stake in zip(layout.places(_STAKES_ROW + 1), STAKES, stakes, strict=True):
        label, value, rule, number_format, hint = stake
        page.input(place, name, label, value, rule, number_format, hint=hint, style=INPUT)
    workings.problem("stakes_problem", STAKES)


def _players(layout: Layout) -> None:
    page, top = layout.page, _PLAYERS_ROW
    first, last = top + 1, top + len(PLAYERS)
    page.put(f"A{top - 1}:{layout.left_end}{top - 1}", "Players", styles.SECTION)
    page.put(f"A{top}:B{top}", None, HEADER)
    page.put_row(f"C{top}", ["Position", "Stack"], HEADER)
    ranges = "Your hand; their range, or its name"
    page.put(f"{layout.gutter.first}{top}:{layout.left_end}{top}", ranges, HEADER)
    position, stack = Rule.choice(*POSITIONS).optional(), Rule.number(above=True).optional()
    page.input(f"C{first}:C{last}", "positions", "Position", EXAMPLE_POSITIONS, position, style=INPUT)
    before = "From before the blinds and antes."
    page.input(f"D{first}:D{last}", "stacks", "Stack", EXAMPLE_STACKS, stack, styles.MONEY, hint=before, style=INPUT)
    for seat, (player, name) in enumerate(zip(PLAYERS, RANGE_NAMES, strict=True)):
        row = first + seat
        page.put(f"A{row}:B{row}", player, LABEL.but(bold=seat == HERO))
        rule = Rule.text("two cards, such as AhJh") if seat == HERO else RANGE
        label = "Your hand" if seat == HERO else f"{player}'s range"
        gap_end = layout.typed(row, name, label, rule, style=TEXT_INPUT.but(wrap=True))
        page.put(f"D{row}:{gap_end}{row}", page.sheet[f"D{row}"].value, INPUT, styles.MONEY)
        page.grow_row(row, 28)
    note = (
        "List everyone who calls or bets. The blinds are posted for you, and a blind who folds need not be listed. "
        "Villain is the opponent whose range you follow."
    )
    page.put(f"A{_NOTE_ROW}:{layout.left_end}{_NOTE_ROW}", note, styles.NOTE)


def draw_summary(layout: Layout, streets: Mapping[Street, Figures]) -> None:
    page, top = layout.page, _PLAYERS_ROW
    right = f"{layout.squares(top - 1).partition(':')[0]}:{layout.last}{top - 1}"
    page.put(right, "The hand at a glance", styles.SECTION)

    def places(row: int) -> list[str]:
        spans = [(0, 2), (3, 4), (5, 6), (7, 8), (9, 10), (11, 13)]
        best, *played = layout.breakdown
        return [*(layout.squares(row, *span) for span in spans), f"{best}{row}", f"{played[0]}{row}:{played[1]}{row}"]

    titles = ["", "Pot", "To call", "You need", "v Villain", "Combos", "Best choice", "You chose"]
    for place, title in zip(places(top), titles, strict=True):
        page.put(place, title, HEADER)
    for row, (street, figures) in enumerate(streets.items(), top + 1):
        key = street.key
        cells = [
            (street.title, None),
            (f"={key}_pot", styles.MONEY),
            (f"={key}_to_call", styles.MONEY),
            (f"={key}_equity_needed", '0.0%;;"–"'),
            (f"={key}_equity", styles.PERCENT),
            (f"={key}_combinations", COMBINATIONS),
            (f"={figures.best}", None),
            (f"={figures.played}", None),
        ]
        for i, (place, (value, number_format)) in enumerate(zip(places(row), cells, strict=True)):
            page.put(place, value, FIGURE if i else LABEL.but(bold=True), number_format)
    row = top + len(streets) + 1
    problem = first_sentence([passed_on(figures.decision.log_problem) for figures in streets.values()])
    start = layout.squares(row).partition(":")[0]
    page.put(f"{start}:{layout.last}{row + 1}", problem, styles.PROBLEM, name="review_problem")
