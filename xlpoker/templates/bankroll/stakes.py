"""The Stakes sheet: a ladder of games, with the bankroll at which to move up to each or down from it.

A stake's win rate follows from the one on Variance unless the player types another, so the two sheets agree.
"""

from xlpoker.templates.bankroll.variance import BIG_BLIND, DEVIATION, WINRATE
from xlpoker.templates.bankroll.wording import AXIS, CHANCE, DASH, ON_VARIANCE_SHEET, money, percent
from xlpoker.templates.kit import Book, Line, Page, Rule, Workings, bar_chart, styles, unless

_EXAMPLE_BLINDS = [0.25, 0.5, 1, 2, 4, 10]
_ROWS = range(11, 19)
_PROBLEM = "stakes_problem"
_PLAY = "Play here"
_NONE_SAFER = "None is safer"

_RESULTS = [
    ("Win rate used", "0.0"),
    ("Profit a month, less withdrawals", styles.SIGNED_WHOLE),
    ("Your\nbuy-ins", styles.WHOLE),
    ("Risk of ruin", CHANCE),
    ("Risk with doubt", CHANCE),
    ("Move up\nto it at", styles.WHOLE),
    ("Move down from it below", styles.WHOLE),
    ("With your bankroll", None),
]
_STEPS = [
    *("Stake", "Net win rate", "Move up at", "Move down below", "Profit, if bankrolled"),
    *("Move up at, if it earns more", "Up, in buy-ins", "Down, in buy-ins", "Deviation", "Differs from Variance"),
]
_NOTE = (
    "The gap between moving up and moving down keeps one bad session from sending you back. A lower stake is not "
    "always safer, because withdrawals take a larger share of what it wins. The advice takes each win rate as "
    "certain. Risk with doubt supposes that each was measured over as many hands as the one on Variance."
)


def draw_stakes(book: Book, workings: Workings) -> None:
    subheading = (
        "List your big blinds. Each starts from the win rate and deviation on Variance, unless you type its own."
    )
    widths = [11, 11, 13, 13, 9, 16, 9, 9, 9, 15, 15, 29]
    page = book.page("Stakes", widths, "When to move up, and when to move down", subheading, landscape=True)
    _draw_inputs(page)
    steps = workings.table("Stakes", _STEPS, len(_ROWS))
    for row, step in zip(_ROWS, steps, strict=True):
        _draw_steps(page, workings, row, step, steps)
        _draw_results(page, workings, row, step, steps)
    _draw_verdict(page, workings, steps)
    _draw_comparison(page, workings, steps)
    page.highlight(f"E{_ROWS[0]}:L{_ROWS[-1]}", f'$L{_ROWS[0]}="{_PLAY}"', styles.GOOD)
    page.put("A19:L19", _NOTE, styles.NOTE)
    bars = [
        Line("Move up to it at", _column(workings, "G", steps)),
        Line("Move down from it below", _column(workings, "H", steps), "F2B88A"),
    ]
    names = _column(workings, "A", steps)
    bar_chart(page, "A21:L35", "The same points in buy-ins", names, bars, ("", "Buy-ins"), ("General", styles.WHOLE))
    for row in _ROWS:
        page.sheet.row_dimensions[row].height = 17
    page.shrink_figures()
    page.finish("L35", freeze="A4")


def _draw_inputs(page: Page) -> None:
    page.put("A6:E6", "Move up at a risk of ruin of (from Variance)", styles.LABEL)
    page.put("F6", unless("variance_problem", "accepted_risk"), styles.VALUE, styles.PERCENT_2)
    page.put("A7:E7", "Move down at a risk of ruin of", styles.LABEL)
    page.input("F7", "move_down_risk", "Risk to move down at", 0.15, Rule.percent(0.0001, 0.9), styles.PERCENT_2)
    page.put("A8:E8", "Win rate lost each time the stakes double, bb/100", styles.LABEL)
    hint = "It estimates the win rates that you leave blank. Lower stakes gain as much."
    page.input("F8", "winrate_drop", "Win rate lost as stakes double", 1.5, Rule.number(0, 50), "0.00", hint=hint)
    # A name follows its big blind until it is typed over. Calc would complete a typed NL10 from a constant NL100.
    names: list[object] = [f'=IF(ISNUMBER(B{row}),"NL"&ROUND(100*B{row},1),"")' for row in _ROWS]
    columns: list[tuple[str, str, str, list[object], Rule, str]] = [
        ("A", "stake_names", "Stake", names, Rule.text(), "General"),
        ("B", "stake_blinds", "Big blind", [*_EXAMPLE_BLINDS], BIG_BLIND, styles.MONEY),
        ("C", "stake_winrates", "Own win rate, if known", [], WINRATE, "0.0"),
        ("D", "stake_deviations", "Own deviation, if known", [], DEVIATION, styles.WHOLE),
    ]
    header = _ROWS[0] - 1
    for column, name, label, values, rule, number_format in columns:
        page.put(f"{column}{header}", label, styles.HEADER)
        place = f"{column}{_ROWS[0]}:{column}{_ROWS[-1]}"
        page.input(place, name, label, values, rule.optional(), number_format, style=AXIS)
    page.put_row(f"E{header}", [label for label, _ in _RESULTS], styles.HEADER)
    page.sheet.row_dimensions[header].height = 34
    checks = [
        ON_VARIANCE_SHEET,
        ("move_down_risk<accepted_risk", "The risk to move down at must be at least the risk to move up at."),
        ("COUNT(stake_blinds)=0", "Enter at least one stake, with its big blind."),
        (
            'SUMPRODUCT((stake_blinds="")*((stake_winrates<>"")+(stake_deviations<>"")))>0',
            "Each stake needs a big blind.",
        ),
    ]
    page.problem("A5:L5", _PROBLEM, ["move_down_risk", "winrate_drop", *(name for _, name, *_ in columns)], checks)


def _column(workings: Workings, column: str, steps: range) -> str:
    return workings.page.reference(f"{column}{steps[0]}:{column}{steps[-1]}")


def _draw_steps(page: Page, workings: Workings, row: int, step: int, steps: range) -> None:
    name, blind, own_deviation, rate, profit = (page.reference(f"{column}{row}") for column in "ABDEF")

    def if_it_pays(expression: str) -> str:
        return f'IF(N(B{step})>0,{expression},"")'

    expressions = [
        f'IF({blind}="","",IF({name}="","the "&currency&{blind}&" big blind",{name}&""))',
        f'IF({blind}="","",ROUND({rate}-N(withdrawals)/{blind}/monthly_periods,10))',
        if_it_pays(f"BANKROLL_NEEDED(B{step},I{step},accepted_risk)*{blind}"),
        if_it_pays(f"BANKROLL_NEEDED(B{step},I{step},move_down_risk)*{blind}"),
        if_it_pays(f'IF(bankroll>=C{step},{profit},"")'),
        if_it_pays(f'IF({profit}>MAX(E${steps[0]}:E${steps[-1]}),C{step},"")'),
        if_it_pays(f"C{step}/{blind}/buy_in"),
        if_it_pays(f'IF(C{step}>MIN(C${steps[0]}:C${steps[-1]}),D{step}/{blind}/buy_in,"")'),
        f'IF({own_deviation}="",deviation,{own_deviation})',
        f"IF({blind}=big_blind,IF(AND({rate}=winrate,I{step}=deviation),0,1),0)",
    ]
    workings.fill(step, _PROBLEM, expressions)


def _draw_results(page: Page, workings: Workings, row: int, step: int, steps: range) -> None:
    net, up, down, deviation = (workings.page.reference(f"{column}{step}") for column in "BCDI")
    bankrolled = _column(workings, "E", steps)
    earns_more, has_safer = (f"ISNUMBER({workings.page.reference(f'{column}{step}')})" for column in "FH")
    advice = (
        f'IF(E{row}<=0,"Not a winning game",IF({net}<=0,"Doesn\'t cover withdrawals",'
        f'IF(bankroll>={up},IF(F{row}=MAX({bankrolled}),"{_PLAY}","Safe, but earns less"),'
        f'IF(NOT({earns_more}),"More risk for no more profit",'
        f'IF(bankroll>={down},"Stay, but don\'t move up to it","Too risky for now")))))'
    )
    game = f"{net},{deviation},bankroll/B{row}"
    expressions = [
        f'IF(C{row}="",winrate-winrate_drop*LN(B{row}/big_blind)/LN(2),C{row})',
        f"{net}*B{row}*monthly_periods",
        f"bankroll/B{row}/buy_in",
        f"BANKROLL_RUIN({game})",
        f"IF(measured_periods>0,BANKROLL_RUIN_UNSURE({game},measured_periods),{DASH})",
        f'IF({net}>0,{up},"Never")',
        f'IF({net}>0,IF({has_safer},{down},"{_NONE_SAFER}"),{DASH})',
        advice,
    ]
    cells = [unless(_PROBLEM, f'IF(B{row}="","",{expression})') for expression in expressions]
    page.put_row(f"E{row}", cells, styles.CELL, [number_format for _, number_format in _RESULTS])


def _of_best(workings: Workings, steps: range, column: str) -> str:
    """What one of the sheet's columns holds for the stake to play."""
    bankrolled = _column(workings, "E", steps)
    return f"INDEX({column}{_ROWS[0]}:{column}{_ROWS[-1]},MATCH(MAX({bankrolled}),{bankrolled},0))"


def _draw_verdict(page: Page, workings: Workings, steps: range) -> None:
    names, ups, bankrolled, better = (_column(workings, column, steps) for column in "ACEF")
    rate, down = (_of_best(workings, steps, column) for column in "EK")
    next_stake = f'INDEX({names},MATCH(MIN({better}),{better},0))&" at "&{money(f"MIN({better})")}&"."'
    play = (
        f'"With "&{money("bankroll")}&", play "&INDEX({names},MATCH(MAX({bankrolled}),{bankrolled},0))'
        f'&" if you win "&FIXED({rate},1)&" bb/100 there."'
        f'&IF(COUNT({better})>0," Move up to "&{next_stake},"")'
        f'&IF(ISNUMBER({down})," Move down below "&{money(down)}&"."," No other stake here is safer.")'
    )
    never = 'IF(N(withdrawals)>0,"No stake here wins more than you withdraw.","No stake here is a winning game.")'
    verdict = (
        f"IF(COUNT({ups})=0,{never},IF(COUNT({bankrolled})=0,"
        f'{money("bankroll")}&" is too little for any stake here. The first in reach is "&{next_stake},{play}))'
    )
    page.put("A3:L3", unless(_PROBLEM, verdict), styles.VERDICT, name="stakes_verdict", lines=2)


def _draw_comparison(page: Page, workings: Workings, steps: range) -> None:
    """Repeats the Variance sheet's finding, and gives the reason wherever the advice here seems to differ from it."""
    blind, own_rate, own_deviation, in_doubt = (_of_best(workings, steps, column) for column in "BCDI")
    finding = (
        f'"On Variance, your "&currency&FIXED(big_blind,2)&" big blind game has a risk of ruin of "&{percent("ruin")}'
        '&IF(ruin>accepted_risk,", which is more than you accept.",", which is no more than you accept.")'
    )
    own_row = (
        'IF(SUMPRODUCT(--(stake_blinds=big_blind))=0," That game is not in the list below.",'
        f'IF(SUM({_column(workings, "J", steps)})>0," Its row below differs, as you typed other figures there.",""))'
    )
    higher = (
        f'IF(AND(ruin>accepted_risk,{blind}>big_blind)," A higher stake is safer only because "'
        f'&IF({own_rate}&{own_deviation}="","withdrawals take less of what it wins.","of what you typed for it."),"")'
    )
    doubt = (
        f'IF(measured_periods>0,IF({in_doubt}>accepted_risk," With the doubt in a win rate from "'
        f'&FIXED(measured_hands,0)&" hands, the risk at the advised stake is "&{percent(in_doubt)}&".",""),"")'
    )
    sentences = f'{finding}&{own_row}&IF(COUNT({_column(workings, "E", steps)})=0,"",{higher}&{doubt})'
    style = styles.PARAGRAPH.but(align="center", fill=styles.PALE_GREY)
    page.put("A4:L4", unless(_PROBLEM, sentences), style, name="stakes_comparison", lines=2)
