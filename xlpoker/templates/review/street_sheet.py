"""One street's sheet, which fits a laptop's screen.

Its actions run from left to right. As one types, Calc and Excel finish the text from other cells of the same column,
so that QQ+ would silently become a neighbour's QQ+,AK. Here no two ranges begin in one column.
"""

from itertools import zip_longest

from xlpoker.cards.classes import SIDE
from xlpoker.review.record import (
    ACTIONS,
    ASSUMPTIONS,
    MOST_SIZES,
    RIVER,
    STREETS,
    TURN,
    Entry,
    Size,
    Street,
)
from xlpoker.review.rows import ActionColumn, Row
from xlpoker.templates.kit import Book, Page, Rule, styles
from xlpoker.templates.review.link import Figures, Known, Link, ask, constant, joined, lock, show
from xlpoker.templates.review.parts import (
    ASSUMED,
    CHOICE_FIGURES,
    FIGURE,
    HEADER,
    INPUT,
    LABEL,
    NOTE,
    draw_grid,
    draw_verdict,
    mark_the_best,
    span,
)
from xlpoker.templates.review.players_sheet import POSITION

_LEAST_ACTIONS = 12
_WIDE = 3
"""The narrow columns in an action or a size."""
_WIDTH = 1 + _WIDE * _LEAST_ACTIONS
_CHOICES = [(2, 2), *((4 + _WIDE * i, _WIDE) for i in range(1 + MOST_SIZES))]
_GRID_COLUMN = 20
_ACTIONS_ROW, _CHOICES_ROW = 4, 14
_LAST_ROW = _CHOICES_ROW + 14
_HEIGHTS = {1: 21, 2: 28, 3: 25, _ACTIONS_ROW + 4: 36, _ACTIONS_ROW + 5: 32, _CHOICES_ROW - 1: 4}
_ROW_HEIGHT = 13.5
_ZOOM = 90
_RANGE = Rule.text("a range, or holdings such as top pair+, flush draw")
_RANGE_INPUT = INPUT.but(size=8, wrap=True)


class StreetSheet:
    def __init__(self, book: Book, link: Link, number: int, street: Street) -> None:
        self.title, self._number = STREETS[number], number
        self.actions = max(_LEAST_ACTIONS, len(street.entries))
        self._page: Page = book.page(self.title, [13, *[4.6] * (_WIDE * self.actions)], landscape=True)
        link.add(self.title.lower(), *self._settings(street))
        self.ranges = [self._entry(link, i, entry) for i, entry in zip_longest(range(self.actions), street.entries)]
        self.continuing = [self._size(link, i, size) for i, size in zip_longest(range(MOST_SIZES), street.sizes)]
        self.figures: Figures = link.review(self.actions)
        self.is_solvable = number >= TURN
        self._draw_figures()

    def _name(self, words: str) -> str:
        return f"{self.title} {words}".lower().replace(" ", "_")

    def _settings(self, street: Street) -> list[Known]:
        page, later = self._page, self._number > 0
        page.put("A1", self.title, styles.TITLE.but(size=14))
        settings = [
            ("Cards", Rule.text("cards such as Ks9h4h"), styles.TEXT, later),
            ("Review action", Rule.number(1, self.actions, whole=True), "0", True),
            ("Villain", POSITION, styles.TEXT, True),
            ("Other players", Rule.choice(*ASSUMPTIONS), styles.TEXT, True),
            ("Equity realised", Rule.percent(0, 2), styles.WHOLE_PERCENT, self._number < RIVER),
            ("Solver", Rule.choice("off", "on"), styles.TEXT, self._number >= TURN),
        ]
        values = [*street.settings[:-1], "on" if street.settings.solver else "off"]
        typed = []
        for i, ((label, rule, number_format, applies), value) in enumerate(zip(settings, values, strict=True)):
            column = 3 + 2 * _WIDE * i
            if not applies:
                typed.append(constant(""))
                continue
            if i:
                page.put(span(column - _WIDE, _WIDE, 1), label, LABEL.but(align="right", border=None))
            typed.append(ask(page, span(column, _WIDE, 1), self._name(label), label, value, rule, INPUT, number_format))
        return typed

    def _entry(self, link: Link, i: int, entry: Entry | None) -> Known:
        fields = [
            ("Who", POSITION, INPUT, styles.TEXT),
            ("Action", Rule.choice(*ACTIONS), INPUT, styles.TEXT),
            ("Amount", Rule.number(above=True), INPUT, styles.MONEY),
            ("Range", _RANGE, _RANGE_INPUT, styles.TEXT),
        ]
        typed: list[Known] = []
        for (label, rule, style, number_format), value in zip(fields, entry or Entry(), strict=True):
            place, name = span(2 + _WIDE * i, _WIDE, _ACTIONS_ROW + 1 + len(typed)), self._name(f"{label} {i + 1}")
            typed.append(ask(self._page, place, name, label, value, rule, style, number_format))
        link.add("action", *typed)
        return typed[-1]

    def _size(self, link: Link, i: int, size: Size | None) -> Known:
        (first, width), (amount, hands), page = _CHOICES[2 + i], size or Size(), self._page
        rule = Rule.text("a share of the pot such as 75%, a total such as to 30, all-in or played")
        place, name = span(first, width, _CHOICES_ROW + 1), self._name(f"size {i + 1}")
        typed = ask(page, place, name, "Size", amount, rule, INPUT, styles.TEXT)
        place, name = span(first, width, _CHOICES_ROW + 2, 3), self._name(f"continues {i + 1}")
        continuing = ask(page, place, name, "Villain calls with", hands, _RANGE, _RANGE_INPUT, styles.TEXT)
        link.add("size", typed, continuing)
        return continuing

    def _draw_figures(self) -> None:
        page, figures = self._page, self.figures
        verdict, grounds = figures.sentences()
        draw_verdict(page, span(1, _WIDTH, 2), verdict, self._name("verdict"))
        show(page, span(1, _WIDTH, 3), grounds, NOTE, name=self._name("grounds"))
        self._draw_actions()
        self._draw_choices()
        draw_grid(page, figures, _GRID_COLUMN, _CHOICES_ROW, _LAST_ROW + 3, self._name("range"))
        if self._number:
            self._draw_holdings()
        if self.is_solvable:
            self._draw_solver()
        for row in range(1, _LAST_ROW + 2):
            page.sheet.row_dimensions[row].height = _HEIGHTS.get(row, _ROW_HEIGHT)
        page.shrink_figures()
        page.sheet.sheet_view.zoomScale = _ZOOM
        page.finish(span(1 + _WIDE * self.actions, 1, _LAST_ROW + 1), freeze="A2")
        lock(page, "C1" if self._number else span(2, 1, _ACTIONS_ROW + 1))

    def _draw_actions(self) -> None:
        page, figures = self._page, self.figures
        page.put(f"A{_ACTIONS_ROW}", None, HEADER)
        labels = ["Who", "Action", "Bet, raise to", "With the range", "… or if blank", "Pot", "To call", "Needs"]
        for row, label in enumerate(labels, _ACTIONS_ROW + 1):
            page.put(f"A{row}", label, LABEL)
        shown = [
            (ActionColumn.ASSUMED, ASSUMED, None),
            (ActionColumn.POT, FIGURE, styles.MONEY),
            (ActionColumn.TO_CALL, FIGURE, styles.MONEY),
            (ActionColumn.NEEDED, FIGURE, styles.PERCENT),
        ]
        for i in range(self.actions):
            first, heading = 2 + _WIDE * i, joined(constant(f"{i + 1}."), figures.at(Row.ACTION + i, ActionColumn.MARK))
            show(page, span(first, _WIDE, _ACTIONS_ROW), heading, HEADER)
            for row, (column, style, number_format) in enumerate(shown, _ACTIONS_ROW + 5):
                figure, name = figures.at(Row.ACTION + i, column), self._name(f"{column.name} {i + 1}")
                show(page, span(first, _WIDE, row), figure, style, number_format, name)

    def _draw_choices(self) -> None:
        page, top = self._page, _CHOICES_ROW
        self._draw_row(top, "Your choices", Row.CHOICE, HEADER)
        page.put(f"A{top + 1}:F{top + 1}", "Size, as in “75%”, “to 30” or “all-in”", LABEL)
        page.put(f"A{top + 2}:F{top + 4}", "Villain calls with", LABEL)
        self._draw_row(top + 5, "… or if blank", Row.ASSUMED, ASSUMED.but(wrap=False))
        for row, (label, source, number_format) in enumerate(CHOICE_FIGURES, top + 6):
            self._draw_row(row, label, source, FIGURE.but(bold=source == Row.EV), number_format)
        self._draw_row(top + 10, "", Row.MARK, FIGURE)
        mark_the_best(page, _CHOICES, top + 9, top + 10)

    def _draw_row(
        self, row: int, label: str, source: Row, style: styles.Style, number_format: str | None = None
    ) -> None:
        self._page.put(f"A{row}", label or None, HEADER.but(align="left") if style is HEADER else LABEL)
        for i, (first, width) in enumerate(_CHOICES):
            name = self._name(f"{source.name} of {i + 1}")
            show(self._page, span(first, width, row), self.figures.at(source, i), style, number_format, name)

    def _draw_holdings(self) -> None:
        page, first = self._page, _GRID_COLUMN + SIDE
        page.put(span(first, _WIDTH + 1 - first, _CHOICES_ROW), "Holds", HEADER)
        for i in range(SIDE):
            row = _CHOICES_ROW + 1 + i
            show(
                page,
                span(first, _WIDTH - first, row),
                self.figures.at(Row.HOLDING, i),
                LABEL.but(size=8, align="right"),
            )
            show(page, span(_WIDTH, 1, row), self.figures.at(Row.HOLDING_SHARE, i), FIGURE.but(size=8), "0%")

    def _draw_solver(self) -> None:
        top = _CHOICES_ROW + 11
        self._draw_row(top, "The solver", Row.SOLVER_ACTION, HEADER)
        self._draw_row(top + 1, "Your hand", Row.SOLVER_HAND, FIGURE, styles.WHOLE_PERCENT)
        self._draw_row(top + 2, "Your range", Row.SOLVER_RANGE, FIGURE, styles.WHOLE_PERCENT)
        self._draw_row(top + 3, "Your hand's EV", Row.SOLVER_EV, FIGURE, styles.SIGNED_MONEY)
        sentence = self.figures.at(Row.SOLVER)
        show(self._page, span(1, _WIDTH, _LAST_ROW + 1), sentence, LABEL.but(border=None), name=self._name("solved"))
