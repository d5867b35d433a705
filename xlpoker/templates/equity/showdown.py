"""The Showdown sheet: two known hands on a flop, turn or river."""

from openpyxl.utils import get_column_letter

from xlpoker.templates.equity import layout
from xlpoker.templates.equity.layout import ask_cards, draw_figures, percent
from xlpoker.templates.equity.price import PriceInputs, amount, call_or_fold
from xlpoker.templates.equity.runouts import LOSE, SPLIT, WIN, RunoutSheet
from xlpoker.templates.kit import Page, Workings, styles, unless
from xlpoker.templates.kit.typed_cards import RANKS, CardInput, check_all

_PROBLEM = "showdown_problem"
_HERO = CardInput("hero", "Your hand", "your hand", "AhKh", "two cards, such as AhKh")
_VILLAIN = CardInput("villain", "Their hand", "their hand", "9s9d", "two cards, such as 9s9d")
_BOARD = CardInput("board", "Board", "the board", "Ks9h4h", "3, 4 or 5 cards, such as Ks9h4h", 3, 5)
_NO_BOARD = "Type the board: 3, 4 or 5 cards, such as Ks9h4h. With no board yet, use the sheet Before the flop."
_SPANS = ("A:D", "E:I", "J:N")
_SUIT_ROWS = {"s": "♠ s", "h": "♥ h", "d": "♦ d", "c": "♣ c"}
_GRID_TOP = 22
_LISTS_TOP = _GRID_TOP + 4
_PRICE_TOP = _LISTS_TOP + 7
_ONE_CARD_NOTE = (
    "A call buys both cards only if someone is all-in. With one card, you give up on any turn that leaves you "
    "behind. Money that you might win later is not counted."
)


def draw_showdown(page: Page, workings: Workings) -> None:
    places = {"A4:D4": _HERO, "E4:H4": _VILLAIN, "I4:N4": _BOARD}
    hero, villain, board = (ask_cards(page, workings, place, asked) for place, asked in places.items())
    board.checks[0] = board.checks[0][0], _NO_BOARD
    workings.problem(_PROBLEM, checks=check_all(workings, [hero, villain, board]))
    price = PriceInputs(page, workings, "", ("A6:D6", "E6:H6"), (100, 25))
    runouts = RunoutSheet(workings, _PROBLEM, (hero.text, villain.text), board.text)
    street = workings.cell("Cards on the board", f"LEN({board.text})/2")
    lead = _draw_hands(page, workings, runouts)
    _draw_next_card(page, runouts, street, lead)
    layout.draw_headline(page, 8, "showdown_verdict", _PROBLEM, _headline(street, lead), "$E$14")
    _draw_price(page, price, runouts, street)
    layout.finish(page, f"N{_PRICE_TOP + 5}")


def _draw_hands(page: Page, workings: Workings, runouts: RunoutSheet) -> str:
    """Gives the cell that is 1, 0 or -1 as the hero is ahead, level or behind now."""
    draw_figures(page, 13, _SPANS, ["Result", "You", "Them"], styles.HEADER)
    win, split, lose = (f"{runouts.count_of(result)}/{runouts.count}" for result in (WIN, SPLIT, LOSE))
    rows = [
        ("Equity", "equity", "hero_wins+hero_splits/2", "villain_wins+hero_splits/2"),
        ("Win", "wins", win, lose),
        ("Split", "splits", split, "hero_splits"),
    ]
    for row, (label, name, *shares) in enumerate(rows, 14):
        cells = [label, *(unless(_PROBLEM, share) for share in shares)]
        draw_figures(page, row, _SPANS, cells, styles.VALUE.but(bold=row == 14), styles.PERCENT_2)
        page.book.define(f"hero_{name}", page.reference(f"E{row}"))
        page.book.define(f"villain_{name}", page.reference(f"J{row}"))
    strengths = []
    hands = ("You have", "hero_hand", runouts.hero), ("They have", "villain_hand", runouts.villain)
    for row, (label, name, ranking) in enumerate(hands, 17):
        strengths.append(ranking.with_typed(_PROBLEM, runouts.after_flop))
        words = unless(_PROBLEM, ranking.in_words(strengths[-1]))
        page.put(f"A{row}:D{row}", label, styles.LABEL)
        page.put(f"E{row}:N{row}", words, styles.LABEL, name=name)
    return workings.cell("The lead now", f"SIGN({strengths[0]}-{strengths[1]})")


def _draw_next_card(page: Page, runouts: RunoutSheet, street: str, lead: str) -> None:
    heading = (
        f'IF({street}=5,"No card is left to come","Your equity after each "&IF({street}=3,"turn","river")&" card")'
    )
    page.put(
        f"A{_GRID_TOP - 2}:N{_GRID_TOP - 2}",
        f'=IF({_PROBLEM}="",{heading},"Your equity after each next card")',
        styles.SECTION,
    )
    ranks = RANKS[::-1]
    page.put_row(f"A{_GRID_TOP - 1}", [None, *map(layout.rank_label, ranks)], styles.ROW_HEADER)
    for row, (suit, label) in enumerate(_SUIT_ROWS.items(), _GRID_TOP):
        page.put(f"A{row}", label, styles.ROW_HEADER)
        for column, rank in enumerate(ranks, 2):
            place = f"{get_column_letter(column)}{row}"
            page.put(place, f"={runouts.equity_after(rank + suit)}", styles.CELL.but(size=9), styles.WHOLE_PERCENT)
        for list_row, style in ((_LISTS_TOP, styles.GOOD), (_LISTS_TOP + 4, styles.BAD.but(italic=True))):
            page.highlight(f"B{row}:N{row}", f'ISNUMBER(FIND(B${_GRID_TOP - 1}&"{suit} ",$F${list_row}&" "))', style)
    page.book.define("next_card_equities", page.reference(f"B{_GRID_TOP}:N{_GRID_TOP + 3}"))
    lists = [("ahead", WIN, styles.GOOD), ("level", SPLIT, styles.BODY), ("behind", LOSE, styles.BAD.but(italic=True))]
    for i, (word, result, style) in enumerate(lists):
        top, bottom = _LISTS_TOP + 2 * i, _LISTS_TOP + 2 * i + 1
        count = runouts.next_cards_with(result)
        cards = f'IF({count}=0,"None",IF({lead}={result},"All the others",{runouts.list_of(result)}))'
        page.put(f"A{top}:D{bottom}", f"Cards that leave you {word}", style.but(border="under", wrap=True, size=10))
        count_formula, list_formula = (unless(_PROBLEM, f'IF({street}=5,"",{shown})') for shown in (count, cards))
        page.put(f"E{top}:E{bottom}", count_formula, styles.CELL.but(bold=True), name=f"cards_{word}")
        page.put(f"F{top}:N{bottom}", list_formula, styles.LABEL.but(wrap=True, size=9.5), name=f"list_{word}")


def _headline(street: str, lead: str) -> str:
    def outs(count: str) -> str:
        return f'IF({count}=0,"no",{count})&IF({count}=1," out"," outs")'

    splits = 'IF(cards_level=0,""," and "&cards_level&" to split")&"."'
    standing = (
        f'IF({lead}={SPLIT},"The hands are level now.",IF({lead}={WIN},'
        f'"You are ahead, and they have "&{outs("cards_behind")},"You are behind, with "&'
        f"{outs('cards_ahead')})&{splits})"
    )
    over = f'CHOOSE({lead}+2,"They win.","The pot is split.","You win.")'
    return f'IF({street}=5,{over},"Your equity is "&{percent("hero_equity")}&". "&{standing})'


def _draw_price(page: Page, price: PriceInputs, runouts: RunoutSheet, street: str) -> None:
    top = _PRICE_TOP
    on_flop = f'AND({_PROBLEM}="",{street}=3)'
    headers = [f'=IF({on_flop},"If the call buys","The call")', f'=IF({on_flop},"One card","")']
    draw_figures(page, top, _SPANS, [*headers, f'=IF({on_flop},"Both cards","")'], styles.HEADER)
    one_card, one_card_ev = f"E{top + 1}", f"E{top + 3}"
    rows = [
        ("Your equity", unless(_PROBLEM, f'IF({street}=3,{runouts.one_card_equity},"")'), "=hero_equity"),
        (
            "Equity needed",
            price.figure(_PROBLEM, f'IF({street}=3,{price.needed},"")'),
            price.figure(_PROBLEM, price.needed),
        ),
        (
            "EV of calling",
            price.figure(_PROBLEM, f'IF({street}=3,{price.ev(one_card)},"")'),
            price.figure(_PROBLEM, price.ev("hero_equity")),
        ),
    ]
    formats = styles.PERCENT_2, styles.PERCENT_2, styles.SIGNED_MONEY
    for row, (cells, number_format) in enumerate(zip(rows, formats, strict=True), top + 1):
        draw_figures(page, row, _SPANS, cells, styles.VALUE, number_format)
    names = {"one_card_equity": one_card, "one_card_ev": one_card_ev}
    for name, place in (names | {"equity_needed": f"J{top + 2}", "call_ev": f"J{top + 3}"}).items():
        page.book.define(name, page.reference(place))
    page.put(f"A{top + 4}:N{top + 5}", f'=IF({on_flop},"{_ONE_CARD_NOTE}","")', layout.SMALL_NOTE)
    only_all_in = (
        f'"Call only if someone is all-in: that wins "&{amount("call_ev")}&" on average. '
        f'If the call buys one card, it loses "&{amount("one_card_ev")}&"."'
    )
    either_way = (
        f'"Call: it wins "&{amount("call_ev")}&" on average if someone is all-in, and "'
        f'&IF(one_card_ev=0,"breaks even",{amount("one_card_ev")})&" if it buys one card."'
    )
    hopeless = f'"Fold: calling loses "&{amount("call_ev")}&" on average, even if it buys both cards."'
    otherwise = f"IF(AND({street}=3,call_ev<0),{hopeless},{call_or_fold('call_ev')})"
    sentence = f"IF(AND({street}=3,call_ev>0),IF(one_card_ev<0,{only_all_in},{either_way}),{otherwise})"
    layout.draw_advice(page, 10, "showdown_advice", price.advice(_PROBLEM, sentence))
