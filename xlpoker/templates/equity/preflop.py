"""The Before the flop sheet: a typed hand, and a range, each against the opponent's theirs range."""

from xlpoker.cards.classes import SIDE
from xlpoker.templates.equity import layout, range_input, typed_hand
from xlpoker.templates.equity.layout import draw_figures, percent
from xlpoker.templates.equity.match_ups import MatchUps
from xlpoker.templates.equity.price import PriceInputs, call_or_fold
from xlpoker.templates.equity.range_input import ask_range
from xlpoker.templates.equity.typed_hand import TypedHand
from xlpoker.templates.kit import Page, Workings, styles, unless
from xlpoker.templates.kit.hand_grid import GRID_ROWS

_THEIR_PROBLEM, _HAND_PROBLEM, _RANGE_PROBLEM = "their_range_problem", "preflop_problem", "your_range_problem"
_THEIR_EXAMPLE = "66+,55:0.5,A9s+,A5s:0.5,KTs+,QJs,AJo+,KQo"
_YOUR_EXAMPLE = "99+,AJs+,KQs,AQo+"
_THEIR_TOP = 10
_YOUR_TOP = _THEIR_TOP + range_input.ROWS + 2
_FIGURES_TOP = 4 + GRID_ROWS + 1
_SPANS = ("P:T", "U:X", "Y:AB")


def draw_preflop(page: Page, workings: Workings) -> None:
    typed = TypedHand(page, workings, "A4:D4")
    price = PriceInputs(page, workings, "preflop_", ("E4:I4", "J4:N4"), (21.5, 17.5))
    theirs = ask_range(page, workings, f"F{_THEIR_TOP + 1}", "their_range", "their range", _THEIR_EXAMPLE)
    yours = ask_range(page, workings, f"G{_YOUR_TOP + 1}", "your_range", "your range", _YOUR_EXAMPLE)
    match_ups = MatchUps(workings, theirs, yours, typed)
    workings.problem(_THEIR_PROBLEM, checks=theirs.checks(match_ups.their_weights, match_ups.names))
    in_theirs = f'{_THEIR_PROBLEM}<>""', f"={_THEIR_PROBLEM}"
    workings.problem(_HAND_PROBLEM, checks=[(f'{typed_hand.PROBLEM}<>""', f"={typed_hand.PROBLEM}"), in_theirs])
    workings.problem(_RANGE_PROBLEM, checks=[in_theirs, *yours.checks(match_ups.your_weights, match_ups.names)])
    _draw_figures(page, price, match_ups)
    sentence = f'"Your hand has "&{percent("preflop_equity")}&" equity against their range."'
    layout.draw_headline(page, 6, "preflop_verdict", _HAND_PROBLEM, sentence, f"$U${_FIGURES_TOP + 1}")
    layout.draw_advice(page, 8, "preflop_advice", price.advice(_HAND_PROBLEM, call_or_fold("preflop_ev")))
    sentence = f'"Your range, below, has "&{percent("your_range_equity")}&" equity against their range."'
    layout.draw_headline(page, _YOUR_TOP - 2, "your_range_verdict", _RANGE_PROBLEM, sentence, f"$Y${_FIGURES_TOP + 1}")
    _draw_each_hand(page, price, match_ups)
    page.sheet.page_setup.orientation = "portrait"
    layout.finish(page, f"AB{_YOUR_TOP + range_input.ROWS - 1}")


def _draw_each_hand(page: Page, price: PriceInputs, match_ups: MatchUps) -> None:
    def figure(row: int, column: int) -> str:
        return unless(_THEIR_PROBLEM, match_ups.equity_of(SIDE * row + column))

    page.put("P3:AB3", "Each starting hand's equity against their range", styles.SECTION)
    legend = f'="Bold on blue "&IF({price.problem}="","can call at this price","is a favourite")&", with at least"'
    layout.draw_named_grid(page, "preflop_map", figure, legend, f'=IF({price.problem}="",{price.needed},1/2)')


def _draw_figures(page: Page, price: PriceInputs, match_ups: MatchUps) -> None:
    draw_figures(page, _FIGURES_TOP, _SPANS, ["Against their range", "Your hand", "Your range"], styles.HEADER)
    columns = [
        _figures(price, "preflop", _HAND_PROBLEM, match_ups.hand_results),
        _figures(price, "your_range", _RANGE_PROBLEM, match_ups.range_results),
    ]
    rows = [
        ("equity", "Equity", styles.PERCENT_2),
        ("wins", "Win", styles.PERCENT_2),
        ("splits", "Split", styles.PERCENT_2),
        ("losses", "Lose", styles.PERCENT_2),
        ("combinations", "Their combos not blocked", styles.DECIMAL),
        ("needed", "Equity needed", styles.PERCENT_2),
        ("ev", "EV of calling", styles.SIGNED_MONEY),
    ]
    for row, ((name, label, number_format), *cells) in enumerate(zip(rows, *columns, strict=True), _FIGURES_TOP + 1):
        draw_figures(page, row, _SPANS, [label, *cells], styles.VALUE.but(bold=name in ("equity", "ev")), number_format)
        page.book.define(f"preflop_{name}", page.reference(f"U{row}"))
        page.book.define(f"your_range_{name}", page.reference(f"Y{row}"))
    row = _FIGURES_TOP + len(rows) + 2
    draw_figures(page, row, _SPANS, ["Size of the range", "Theirs", "Yours"], styles.HEADER)
    totals = (_THEIR_PROBLEM, match_ups.their_total), (_RANGE_PROBLEM, match_ups.your_total)
    cells = [unless(problem, total) for problem, total in totals]
    draw_figures(page, row + 1, _SPANS, ["Combinations", *cells], styles.VALUE, styles.DECIMAL)
    cells = [unless(problem, f"{total}/COMBIN(52,2)") for problem, total in totals]
    draw_figures(page, row + 2, _SPANS, ["Share of all hands", *cells], styles.VALUE, styles.PERCENT)


def _figures(price: PriceInputs, prefix: str, problem: str, results: tuple[str, str, str]) -> list[str]:
    wins, losses, left = results
    shares = [f"(1+{prefix}_wins-{prefix}_losses)/2", wins, f"1-{prefix}_wins-{prefix}_losses", losses, left]
    priced = [price.needed, price.ev(f"{prefix}_equity")]
    return [*(unless(problem, each) for each in shares), *(price.figure(problem, each) for each in priced)]
