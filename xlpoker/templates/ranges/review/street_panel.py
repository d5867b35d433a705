"""One street as it stands on the Review sheet."""

from xlpoker.cards.holdings import DRAW_ROWS, MADE_ROWS
from xlpoker.templates.kit import Rule, styles, unless
from xlpoker.templates.kit.hand_grid import GRID_ROWS, draw_hand_grid
from xlpoker.templates.kit.named_ranges import RANGE
from xlpoker.templates.ranges.common import COMBINATIONS, SHARE
from xlpoker.templates.ranges.review.betting import Betting
from xlpoker.templates.ranges.review.choices import Figures, PriceFormulas
from xlpoker.templates.ranges.review.layout import FIGURE, HEADER, INPUT, LABEL, SMALL, Layout
from xlpoker.templates.ranges.review.streets import ACTIONS, EXAMPLE_ACTIONS, PLAYERS, POSITIONS, Street

PANEL_ROWS = GRID_ROWS + 4
_ROW_HEIGHT = 15
_HOLDINGS = Rule.text("holdings such as top pair+, flush draw, gutshot:0.5").optional()
_MONEY_OR_DASH = f'{styles.MONEY};-{styles.MONEY};"–"'
_FORMATS = {"size": styles.MONEY, "realised": styles.WHOLE_PERCENT}
_HINTS = {
    "holds": "The part of Villain's range that plays this way, up to your last action. Blank keeps all of it.",
    "continues": "The part of that which doesn't fold to your bet or raise. If you did bet, the next street has it.",
    "keeps": "The part that goes on after your check or call, as when Villain checks behind. Blank keeps all of it.",
    "size": "The total of the bet or raise to weigh. Blank takes the one that you made, or else the size of the pot.",
    "realised": "How much of your equity you expect to collect, given the betting to come. It is not used when all-in.",
}


def draw_street(layout: Layout, betting: Betting, street: Street, figures: Figures, top: int) -> None:
    page, key = layout.page, street.key
    page.put(f"A{top}:{layout.last}{top}", street.title, styles.SECTION.but(size=14))
    banner = f"A{top + 1}:{layout.last}{top + 1}"
    page.put(banner, f"={figures.verdict}", styles.VERDICT.but(size=11), name=f"{key}_verdict", lines=3)
    page.highlight(
        banner, f'OR(LEFT($A${top + 1},5)="Best:",LEFT($A${top + 1},7)="No more")', styles.GOOD.but(colour=styles.NAVY)
    )
    quiet = ",".join(
        f'LEFT($A${top + 1},{len(words)})="{words}"' for words in ("If the hand", "You have folded", "Everyone else")
    )
    page.highlight(banner, f"NOT(OR({quiet}))", styles.PROBLEM)
    for row in range(top + 2, top + PANEL_ROWS):
        page.grow_row(row, _ROW_HEIGHT)
    row = top + 2
    if street.new_cards:
        label = "The three cards" if street.new_cards > 1 else "The card"
        before = layout.typed(row, f"{key}_cards", street.title, Rule.text("cards such as Ks9h4h").optional())
        page.put(f"A{row}:{before}{row}", label, LABEL.but(bold=True))
    row = _log(layout, betting, street, figures, row + 1)
    row = _questions(layout, street, row + 1)
    row = _price(layout, street, figures, row + 1)
    _choices(layout, street, figures, row + 1)
    _villains_range(layout, street, figures, top + 2)


def _log(layout: Layout, betting: Betting, street: Street, figures: Figures, top: int) -> int:
    page, rows, example = layout.page, betting.rows[street], EXAMPLE_ACTIONS[street.key]
    layout.headers(top, ["Who", "Action", "Bet, raise to", "Puts in", "Pot", "Stack left", ""])
    inputs = [
        ("B", "who", "Who", Rule.choice(*POSITIONS), None),
        ("C", "actions", "Action", Rule.choice(*ACTIONS), None),
        ("D", "amounts", "Bet, raise to", Rule.number(above=True), styles.MONEY),
    ]
    for i, (column, name, label, rule, number_format) in enumerate(inputs):
        place, values = f"{column}{top + 1}:{column}{top + len(rows)}", [action[i] for action in example]
        page.input(place, f"{street.key}_{name}", label, values, rule.optional(), number_format, style=INPUT)
    for number, state in enumerate(rows, 1):
        page.put(f"A{top + number}", number, FIGURE.but(colour=styles.GREY))
        has, invested = betting.at("has in", state), betting.invested(state)
        amounts = [
            f"{has}-{betting.at('had in', state)}",
            "+".join([betting.seating.dead_money, *invested]),
            f"{betting.at('chips', state)}-{has}",
        ]
        hidden = (
            f'{betting.seating.problem}&{betting.at("first problem", state)}&IF({betting.at("seat", state)}=0,"-","")'
        )
        *places, mark = layout.places(top + number)[3:]
        for place, amount in zip(places, amounts, strict=True):
            page.put(place, unless(hidden, amount), FIGURE, _MONEY_OR_DASH)
        reviewed = f'IF(AND({figures.decision.problem}="",{figures.decision.row}={state}),"← reviewed","")'
        page.put(mark, f'=IF({betting.at("problem", state)}<>"","← see above",{reviewed})', LABEL.but(bold=True))
    span = f"{layout.gutter.first}{top + 1}:{layout.left_end}{top + len(rows)}"
    page.book.define(f"{street.key}_running", page.reference(span))
    return top + len(rows) + 1


def _questions(layout: Layout, street: Street, row: int) -> int:
    kept = _HOLDINGS if street.new_cards else RANGE
    questions = [
        ("holds", "When you act, Villain holds", kept),
        *((f"holds_{seat}", f"{PLAYERS[seat]} holds", kept) for seat in street.narrowed),
        ("size", "If you bet, or raise to", Rule.number(above=True).optional()),
        ("continues", "… Villain continues with", kept),
    ]
    if not street.is_last:
        questions += [
            ("keeps", "If you check or call, Villain keeps", kept),
            ("realised", "Equity that you realise (blank: all)", Rule.percent(0, 2).optional()),
        ]
    for name, label, rule in questions:
        before = layout.typed(
            row, f"{street.key}_{name}", label, rule, _HINTS.get(name, ""), _FORMATS.get(name, styles.TEXT)
        )
        layout.page.put(f"A{row}:{before}{row}", label, LABEL)
        row += 1
    return row


def _price(layout: Layout, street: Street, figures: Figures, row: int) -> int:
    page = layout.page
    layout.headers(row, ["Pot", "Rake", "After rake", "Calls to come", "To call", "You need", "v Villain"])
    *places, last = layout.places(row + 1)
    page.put(f"A{row + 1}", None, FIGURE)
    for place, name, figure in zip(places, PriceFormulas._fields, figures.price, strict=True):
        number_format = '0.0%;;"–"' if name == "equity_needed" else _MONEY_OR_DASH
        formula = unless(figures.decision.problem, figure)
        page.put(place, formula, FIGURE.but(bold=True), number_format, name=f"{street.key}_{name}")
    equity = unless(figures.villain.problem, figures.villain.equity)
    page.put(last, equity, FIGURE.but(bold=True), styles.PERCENT, name=f"{street.key}_equity")
    return row + 2


def _choices(layout: Layout, street: Street, figures: Figures, row: int) -> None:
    page = layout.page

    def places(row: int) -> list[str]:
        _, _, ev, share, note, *_ = layout.places(row)
        return [f"A{row}:C{row}", ev, share, f"{note}:{layout.left_end}{row}"]

    for place, title in zip(places(row), ["Your choices", "EV", "Your share", "Assuming"], strict=True):
        page.put(place, title, HEADER.but(align="left") if title in ("Your choices", "Assuming") else HEADER)
    for number, (name, choice) in enumerate(figures.choices.items(), row + 1):
        label, ev, share, note = places(number)
        page.put(label, f"={choice.label}", LABEL, name=f"{street.key}_{name}_label")
        page.put(ev, f"={choice.ev}", FIGURE.but(bold=True), styles.SIGNED_MONEY, name=f"{street.key}_{name}_ev")
        page.put(share, f"={choice.share}", FIGURE, styles.PERCENT, name=f"{street.key}_{name}_share")
        page.put(note, f"={choice.note}", LABEL.but(size=9), name=f"{street.key}_{name}_note")
    table = f"A{row + 1}:{layout.left_end}{row + 3}"
    page.highlight(
        table,
        f"AND(ISNUMBER($D${row + 2}),ISNUMBER($D{row + 1}),$D{row + 1}=MAX($D${row + 1}:$D${row + 3}))",
        styles.GOOD,
    )
    pots = unless(figures.decision.problem, f'"After a check or call, less rake: "&{figures.pots}')
    page.put(f"A{row + 4}:{layout.left_end}{row + 5}", pots, styles.NOTE, name=f"{street.key}_pots")


def _villains_range(layout: Layout, street: Street, figures: Figures, top: int) -> None:
    page, villain = layout.page, figures.villain
    title = styles.SECTION.but(size=SMALL)
    page.put(layout.squares(top, 0, 7), "Villain's range when you act", title)
    count = unless(villain.problem, villain.combinations)
    number_format = '#,##0.0" combinations"'
    page.put(layout.squares(top, 8), count, title.but(align="right"), number_format, name=f"{street.key}_combinations")

    def weight(i: int, j: int) -> str:
        return unless(villain.problem, villain.grid.raw(i, j))

    draw_hand_grid(page, f"{street.key}_map", (top + 1, layout.grid_column), weight, "0%;;")
    holding, combinations, share = layout.breakdown
    if not villain.breakdown:
        note = (
            "Before the flop, say what Villain holds as a range or its name. From the flop on, list holdings, such as: "
            "top pair+, flush draw, gutshot:0.5. Their names are beside each later grid. A + means that made hand or "
            "better, :0.5 keeps half, all:0.3 keeps 30% of everything else, and ! takes a holding away.\n\n"
            "Each square shows how much of that hand is left. What your cards and the board block counts as gone.\n\n"
            "“You need” is the equity at which a call breaks even, and “v Villain” is your equity against Villain "
            "alone. “Your share” is what you win of the pots against everyone who stays in. Each EV is measured "
            "against folding."
        )
        page.put(f"{holding}{top + 1}:{share}{top + GRID_ROWS}", note, styles.NOTE)
        return
    page.put(f"{holding}{top}:{share}{top}", "What it holds", title)
    page.put_row(f"{holding}{top + 1}", ["Holding", "Combos", "Share"], HEADER)
    for i, name in enumerate(MADE_ROWS + DRAW_ROWS, 1):
        page.put(f"{holding}{top + 1 + i}", name, LABEL.but(size=9, italic=name in DRAW_ROWS))
        cells = [unless(villain.problem, villain.breakdown.raw(i, column)) for column in (1, 2)]
        page.put_row(f"{combinations}{top + 1 + i}", cells, FIGURE.but(size=9), [COMBINATIONS, SHARE])
    bottom = top + 1 + len(MADE_ROWS + DRAW_ROWS)
    page.book.define(f"{street.key}_breakdown", page.reference(f"{holding}{top + 2}:{share}{bottom}"))
    page.heat(f"{share}{top + 2}:{share}{bottom}", 0, 0.6)
