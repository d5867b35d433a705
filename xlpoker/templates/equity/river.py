"""The River sheet: one hand against every combination of a range, on a full board."""

from xlpoker.cards.classes import CLASS_COUNT, CLASS_NAMES, CLASS_OF, SIDE
from xlpoker.cards.combos import COMBO_CARDS
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.templates.equity import layout, range_input
from xlpoker.templates.equity.layout import ask_cards, draw_figures, percent
from xlpoker.templates.equity.price import PriceInputs, call_or_fold
from xlpoker.templates.equity.range_input import RangeInput, ask_range
from xlpoker.templates.equity.ranking import KIND_UNIT, HandKind, Ranking
from xlpoker.templates.kit import Page, Workings, styles, unless
from xlpoker.templates.kit.hand_grid import GRID_ROWS, hand_label
from xlpoker.templates.kit.typed_cards import DECK, CardInput, check_all, holds

_CARDS_PROBLEM, _PROBLEM = "river_cards_problem", "river_problem"
_HAND = CardInput("river_hand", "Your hand", "your hand", "KdQd", "two cards, such as KdQd")
_BOARD = CardInput("river_board", "Board", "the board", "Ks9h4h7c2d", "all 5 cards, such as Ks9h4h7c2d", 5, 5)
_EXAMPLE = "KK+,99,77,44,AK,KQs,K9s,97s,QJs:0.5,QTs:0.5,JTs,T8s:0.5"
_RANGE_TOP = 10
_FIGURES_TOP = _RANGE_TOP + range_input.ROWS
_KINDS_TOP = 4 + GRID_ROWS + 1
_TOP = 3
_COMBINATIONS = "#,##0.0"


class _Combinations:
    """The hidden sheets with a row for each of the 1,326 combinations, and for each of the 169 starting hands."""

    def __init__(self, workings: Workings, theirs: RangeInput, hand: str, board: str) -> None:
        book = workings.book
        self.ranking = Ranking(workings, "Board", _CARDS_PROBLEM, board)
        self.hero = self.ranking.with_typed(_CARDS_PROBLEM, hand)
        about = "Each starting hand's weight in the range on the River sheet, and its combinations after blockers."
        self._hands = book.hidden_page("River hands", ["Hand", "Weight", "Left", "You beat", "Split with you"], about)
        about = "Every two cards, with their weight in the range (0 if one is seen) and their strength on this board."
        self._page = book.hidden_page("Combinations", ["Cards", "Weight", "Strength"], about)
        seen = workings.cell("Cards seen on the river", f"{hand}&{board}")
        for index, name in enumerate(map(hand_label, CLASS_NAMES)):
            row, first = _TOP + index, self._page.sheet.max_row + 1
            for high, low in COMBO_CARDS[index == CLASS_OF].tolist():
                blocked = ",".join(holds(seen, f'"{DECK[card]}"') for card in (high, low))
                weight = f"=IF(OR({blocked}),0,{self._hands.reference(f'B{row}')})"
                self._page.sheet.append([DECK[high] + DECK[low], weight, f"={self.ranking.with_cards(high, low)}"])
            weights, strengths = (self._page.reference(f"{c}{first}:{c}{self._page.sheet.max_row}") for c in "BC")
            results = [f"=SUMPRODUCT({weights}*({strengths}{sign}{self.hero}))" for sign in "<="]
            self._hands.sheet.append([name, f"={theirs.weight(index)}", f"=SUM({weights})", *results])

    def by_hand(self, column: str) -> str:
        return self._hands.reference(f"{column}{_TOP}:{column}{_TOP + CLASS_COUNT - 1}")

    def equity_against(self, hand: int) -> str:
        left, beaten, split = (self._hands.reference(f"{column}{_TOP + hand}") for column in "CDE")
        return f'IF({left}=0,"",({beaten}+{split}/2)/{left})'

    def weight_where(self, *tests: str) -> str:
        """Each test is a comparison to make of a combination's strength, such as ">5"."""
        weights, strengths = (self._page.reference(f"{c}{_TOP}:{c}{_TOP + COMBO_COUNT - 1}") for c in "BC")
        return f"SUMPRODUCT({'*'.join([weights, *(f'({strengths}{test})' for test in tests)])})"


def draw_river(page: Page, workings: Workings) -> None:
    hand, board = ask_cards(page, workings, "A4:C4", _HAND), ask_cards(page, workings, "D4:H4", _BOARD)
    workings.problem(_CARDS_PROBLEM, checks=check_all(workings, [hand, board]))
    price = PriceInputs(page, workings, "river_", ("I4:K4", "L4:N4"), (175, 75))
    theirs = ask_range(page, workings, f"F{_RANGE_TOP + 1}", "river_range", "their range", _EXAMPLE)
    combinations = _Combinations(workings, theirs, hand.text, board.text)
    blocked = "Nothing is left of their range: every hand in it needs a card that is in your hand or on the board."
    checks = [
        (f'{_CARDS_PROBLEM}<>""', f"={_CARDS_PROBLEM}"),
        *theirs.checks(combinations.by_hand("B"), combinations.by_hand("A")),
        (f"SUM({combinations.by_hand('C')})=0", blocked),
    ]
    workings.problem(_PROBLEM, checks=checks)
    _draw_figures(page, price, combinations)
    headline = f'"Your equity against this range is "&{percent("river_equity")}&"."'
    layout.draw_headline(page, 6, "river_verdict", _PROBLEM, headline, f"$E${_FIGURES_TOP + 2}")
    layout.draw_advice(page, 8, "river_advice", price.advice(_PROBLEM, call_or_fold("river_ev")))
    _draw_each_hand(page, combinations)
    _draw_kinds(page, combinations)
    layout.finish(page, f"AB{_FIGURES_TOP + 8}")


def _draw_figures(page: Page, price: PriceInputs, combinations: _Combinations) -> None:
    left, beaten, split = (f"SUM({combinations.by_hand(column)})" for column in "CDE")
    better = combinations.weight_where(f">{combinations.hero}")
    rows = [
        ("You have", "hand_name", unless(_PROBLEM, combinations.ranking.in_words(combinations.hero)), ""),
        ("Equity", "equity", unless(_PROBLEM, f"({beaten}+{split}/2)/{left}"), styles.PERCENT_2),
        ("Win", "wins", unless(_PROBLEM, f"{beaten}/{left}"), styles.PERCENT_2),
        ("Split", "splits", unless(_PROBLEM, f"{split}/{left}"), styles.PERCENT_2),
        ("Lose", "losses", unless(_PROBLEM, f"{better}/{left}"), styles.PERCENT_2),
        ("Their combinations", "combinations", unless(_PROBLEM, left), _COMBINATIONS),
        ("Equity needed", "needed", price.figure(_PROBLEM, price.needed), styles.PERCENT_2),
        ("EV of calling", "ev", price.figure(_PROBLEM, price.ev("river_equity")), styles.SIGNED_MONEY),
    ]
    draw_figures(page, _FIGURES_TOP, ("A:D", "E:N"), ["Result", "After blockers"], styles.HEADER)
    for row, (label, name, formula, number_format) in enumerate(rows, _FIGURES_TOP + 1):
        style = styles.VALUE.but(bold=name in ("equity", "ev"))
        draw_figures(page, row, ("A:D", "E:N"), [label, formula], style, number_format)
        page.book.define(f"river_{name}", page.reference(f"E{row}"))


def _draw_each_hand(page: Page, combinations: _Combinations) -> None:
    page.put("P3:AB3", "Your equity against each hand in their range", styles.SECTION)

    def figure(row: int, column: int) -> str:
        return unless(_PROBLEM, combinations.equity_against(SIDE * row + column))

    layout.draw_named_grid(page, "river_map", figure, "Bold on blue is an equity of at least", "=1/2")


def _draw_kinds(page: Page, combinations: _Combinations) -> None:
    """In two halves, side by side."""
    halves = ("P:R", "S:T", "U:U"), ("W:Y", "Z:AA", "AB:AB")
    for spans in halves:
        draw_figures(page, _KINDS_TOP, spans, ["They hold", "Combos", "Share"], styles.HEADER.but(size=9.5))
    for i, kind in enumerate(reversed(HandKind)):
        half, row = divmod(i, 5)
        row += _KINDS_TOP + 1
        count = combinations.weight_where(f">={kind * KIND_UNIT}", f"<{(kind + 1) * KIND_UNIT}")
        count_cell, share_cell = (f"{span.split(':')[0]}{row}" for span in halves[half][1:])
        label = kind.name.replace("_", " ").capitalize()
        cells = [label, unless(_PROBLEM, count), unless(_PROBLEM, f"{count_cell}/river_combinations")]
        draw_figures(page, row, halves[half], cells, styles.VALUE.but(size=10), _COMBINATIONS)
        page.sheet[share_cell].number_format = styles.WHOLE_PERCENT
    page.book.define("river_kinds", page.reference(f"P{_KINDS_TOP + 1}:AB{_KINDS_TOP + 5}"))
