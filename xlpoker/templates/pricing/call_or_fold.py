"""The Call or fold sheet: one hand, priced."""

from xlpoker.templates.kit import Book, Page, Rule, styles

ONE_CARD, BOTH_CARDS = "One card", "Both cards"
CARDS_BOUGHT = Rule.choice(ONE_CARD, BOTH_CARDS)
OUTS = Rule.number(0, 46)

_INPUTS = ["outs", "dirty_outs", "dirty_worth", "own_equity", "street", "price_buys"]
_INPUTS += ["pot_before", "bet", "own_stack", "rake_rate", "rake_cap"]
_NOTE = (
    "A dirty out completes your draw but may still lose. An equity that you enter is used in place of the outs; "
    "equity.xlsx works one out from the cards. Enter one for a draw that gains outs on the turn: all-in on the flop, "
    "a set fills up 33.4% of the time, which is more than its 7 outs give. "
    "Facing a raise, enter only the extra as their bet, and count all the rest in the pot before the bet."
)


def draw_call_or_fold(book: Book) -> None:
    page = book.page(
        "Call or fold",
        [29, 14, 3, 32, 14, 14],
        "Call or fold?",
        "Change the yellow cells. A call on the flop buys both cards only if someone is all-in.",
        landscape=True,
    )
    _inputs(page)
    _results(page)
    _both_prices(page)
    page.problem(
        "A5:F5",
        "problem",
        _INPUTS,
        [
            ('AND(outs="",own_equity="")', "Enter your outs, or an equity."),
            (
                'AND(street="River",own_equity="")',
                "No card is to come on the river. Enter an equity, or choose Flop or Turn.",
            ),
            ('AND(own_equity="",dirty_outs>outs)', "You can't have more dirty outs than outs."),
        ],
    )
    page.put("A4:F4", _verdict(), styles.VERDICT, name="verdict", lines=2)
    page.highlight("A4:F4", 'LEFT($A$4,5)="Call:"', styles.GOOD.but(colour=styles.NAVY))
    page.highlight("A4:F4", 'LEFT($A$4,5)="Fold:"', styles.BAD.but(colour=styles.NAVY, bold=True))
    page.put("A24:F27", _NOTE, styles.NOTE)
    for row in range(6, 28):
        page.sheet.row_dimensions[row].height = 18
    page.shrink_figures()
    page.finish("F27", freeze="A6")


def _inputs(page: Page) -> None:
    page.put("A6:B6", "Your draw", styles.SECTION)
    page.ask("B7", "outs", "Outs", 9, OUTS.optional(), hint="Cards that complete your hand: 9 for a flush draw.")
    page.ask("B8", "dirty_outs", "Dirty outs among them", 0, OUTS.optional(), hint="Outs that may still lose.")
    page.ask("B9", "dirty_worth", "A dirty out wins this often", 0.5, Rule.percent(), styles.WHOLE_PERCENT)
    page.ask(
        "B10",
        "own_equity",
        "Or your equity, if you know it",
        None,
        Rule.percent().optional(),
        styles.PERCENT,
        hint="When filled in, it is used instead of the outs.",
    )
    page.ask("B11", "street", "Street", "Flop", Rule.choice("Flop", "Turn", "River"))
    page.ask(
        "B12",
        "price_buys",
        "The call buys",
        ONE_CARD,
        CARDS_BOUGHT,
        hint="Both only if someone is all-in, so that no turn bet can follow.",
    )
    page.put("A14:B14", "The price", styles.SECTION)
    page.ask("B15", "pot_before", "Pot before the bet", 75, Rule.number(above=True), styles.MONEY)
    page.ask("B16", "bet", "Their bet", 25, Rule.number(), styles.MONEY, hint="What it costs you to stay in.")
    page.ask(
        "B17",
        "own_stack",
        "Your stack",
        200,
        Rule.number(above=True).optional(),
        styles.MONEY,
        hint="A bet counts only as far as you can match it.",
    )
    page.ask("B18", "rake_rate", "Rake", 0, Rule.percent(0, 0.5).optional(), styles.PERCENT)
    page.ask("B19", "rake_cap", "Rake cap", None, Rule.number().optional(), styles.MONEY, hint="Blank is no cap.")
    page.ask("B20", "currency", "Currency", "$", Rule.text().optional(), styles.TEXT, hint="Only a label.")


def _when_valid(formula: str) -> str:
    return f'=IF(problem="",{formula},"")'


def _results(page: Page) -> None:
    page.put("D6:F6", '="The call"&IF(currency="",""," (amounts in "&currency&")")', styles.SECTION)
    sees_both = f'OR(price_buys="{BOTH_CARDS}",all_in="yes")'
    raked = "pot_now+to_call,N(rake_rate)"
    rows = [
        ("to_call", "You put in", 'IF(own_stack="",bet,MIN(bet,own_stack))', styles.MONEY),
        ("all_in", "That puts you all-in", 'IF(AND(own_stack<>"",own_stack<=bet),"yes","no")', None),
        ("cards_seen", "Cards that you see", f'IF(street="River",0,IF(AND(street="Flop",{sees_both}),2,1))', None),
        ("pot_now", "Pot, with the bet that you match", "pot_before+to_call", styles.MONEY),
        ("rake", "Rake", f'IF(rake_cap="",POT_RAKE({raked}),POT_RAKE({raked},rake_cap))', styles.MONEY),
        ("equity", "Your equity", 'IF(own_equity="",IF(cards_seen=2,F21,E21),own_equity)', styles.PERCENT_2),
        ("equity_needed", "Equity needed", "POT_ODDS_PCT(pot_now,to_call,rake)", styles.PERCENT_2),
        ("pot_odds", "Pot odds", 'IF(to_call=0,"free",POT_ODDS_AGAINST(pot_now,to_call,rake))', styles.ODDS),
        (
            "pot_ratio",
            "Your call to the pot after it",
            'IF(to_call=0,"free",POT_ODDS_RATIO(pot_now,to_call,rake))',
            '"1:"0.0',
        ),
        ("call_ev", "EV of calling", "EV_CALL(equity,pot_now,to_call,rake)", styles.SIGNED_MONEY),
        ("implied_needed", "Later winnings needed to break even", _implied(), styles.MONEY),
    ]
    for row, (name, label, formula, number_format) in enumerate(rows, 7):
        style = styles.KEY_VALUE if name in ("equity", "equity_needed", "call_ev") else styles.VALUE
        page.show(f"E{row}:F{row}", label, _when_valid(formula), number_format, name=name, style=style)


def _implied() -> str:
    needed = 'IF(equity=0,"out of reach",POT_IMPLIED_NEEDED(equity,pot_now-rake,to_call))'
    return f'IF(ROUND(call_ev,9)>=0,0,IF(OR(all_in="yes",cards_seen<>1),"no bets left",{needed}))'


def _both_prices(page: Page) -> None:
    page.put("D19", "If the call buys", styles.SECTION)
    page.put_row("E19", [ONE_CARD, BOTH_CARDS], styles.SECTION.but(align="right"))
    for row, label in enumerate(["Outs that count", "Equity", "EV of calling"], 20):
        page.put(f"D{row}", label, styles.LABEL)
    from_outs = 'AND(problem="",own_equity="")'
    page.put("E20", f'=IF({from_outs},outs-N(dirty_outs)*(1-dirty_worth),"")', styles.VALUE, styles.DECIMAL)
    page.put("F20", f'=IF({from_outs},IF(street="Flop",E20,""),"")', styles.VALUE, styles.DECIMAL)
    chances = {"E": 'IF(street="Flop",POKER_EQUITY(E20,1,3),POKER_EQUITY(E20,1,4))', "F": "POKER_EQUITY(F20,2,3)"}
    for column, chance in chances.items():
        shown = f'=IF({column}20="","",'
        page.put(f"{column}21", f"{shown}{chance})", styles.VALUE, styles.PERCENT_2)
        page.put(f"{column}22", f"{shown}EV_CALL({column}21,pot_now,to_call,rake))", styles.VALUE, styles.SIGNED_MONEY)


def _verdict() -> str:
    ev, one_card_ev = "FIXED(ABS(call_ev),2)", "FIXED(ABS(E22),2)"
    later = (
        'IF(OR(all_in="yes",cards_seen<>1,equity=0),".",'
        'IF(AND(own_stack<>"",implied_needed>own_stack-to_call),", and your stack is too short to win it back.",'
        '", unless you expect to win "&FIXED(implied_needed,2)&" more when you hit."))'
    )
    # The sheet knows only the player's own stack. Where chips are left in it, a figure for both cards is a condition.
    on_both_cards = (
        f'IF(E22<0,"Call only if they are all-in: that wins ","Call: if they are all-in, it wins ")&{ev}'
        f'&" on average. If they can bet the turn, it "&IF(E22<0,"loses ","wins ")&{one_card_ev}&"."'
    )
    on_own_equity = (
        f'"Call if you can count on that equity: it wins "&{ev}&" on average. '
        'An equity for both cards holds only if they are all-in."'
    )
    plainly = f'"Call: it wins "&{ev}&" on average."'
    call = (
        f'IF(OR(all_in="yes",street<>"Flop"),{plainly},'
        f'IF(own_equity<>"",{on_own_equity},IF(cards_seen=2,{on_both_cards},{plainly})))'
    )
    return _when_valid(
        'IF(to_call=0,"Check: it is free.",IF(ROUND(call_ev,9)=0,"Break even: calling and folding are worth the same.",'
        f'IF(call_ev>0,{call},"Fold: calling loses "&{ev}&" on average"&{later})))'
    )
