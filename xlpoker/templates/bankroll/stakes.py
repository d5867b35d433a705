"""The Stakes sheet: the player's own stake and a ladder of others, with the bankroll at which to move up or down.

Every point and verdict rests on the risk with doubt. A stake's win rate and sample follow from those on Variance
unless the player types others, so the two sheets agree.
"""

from string import ascii_uppercase

from xlpoker.templates.bankroll.search import Game, blinds_needed
from xlpoker.templates.bankroll.variance import BIG_BLIND, DEVIATION, HANDS, WINRATE
from xlpoker.templates.bankroll.wording import AXIS, CHANCE, DASH, ON_VARIANCE_SHEET, TOO_FEW, money, percent
from xlpoker.templates.kit import Book, Line, Page, Rule, Workings, bar_chart, first_sentence, styles, unless

_EXAMPLE_BLINDS = [0.25, 0.5, 1, 4, 10]
_OWN_ROW = 12
_LISTED = range(_OWN_ROW + 1, _OWN_ROW + 9)
_ROWS = [_OWN_ROW, *_LISTED]
_PROBLEM = "stakes_problem"
_PLAY = "Play here"
_RISKY = "Too risky for now"
_UNPROVEN = "Too few hands to tell"
_TOO_FAR = "Too big a jump to tell"
_BIGGEST_JUMP = 3
"""Times the player's own big blind. Their results say too little about a stake beyond it."""

_RESULTS = [
    ("Win rate used", "0.0"),
    ("Profit a month, less withdrawals", styles.SIGNED_WHOLE),
    ("Your\nbuy-ins", styles.WHOLE),
    ("Risk if it is right", CHANCE),
    ("Risk with doubt", CHANCE),
    ("Move up\nto it at", styles.WHOLE),
    ("Move down from it below", styles.WHOLE),
    ("With your bankroll", None),
]
_STEPS = {
    "name": "Stake",
    "blind": "Big blind",
    "rate": "Win rate",
    "typed": "1 if it has figures of its own",
    "net": "Net win rate",
    "deviation": "Deviation",
    "periods": "Periods measured",
    "few": "1 if too few hands",
    "far": "1 if too big a jump",
    "up": "Move up at",
    "down": "Move down below, if a stake is safer",
    "affordable": "Profit, if bankrolled",
    "next": "Move up at, if it earns more",
    "up_buy_ins": "Up, in buy-ins",
    "down_buy_ins": "Down, in buy-ins",
}
_LETTERS = dict(zip(_STEPS, ascii_uppercase, strict=False))
_NOTE = (
    "The advice and the points rest on the risk with doubt. A win rate that you leave blank is an estimate, with the "
    f"same doubt as the one on Variance, and earns no advice beyond {_BIGGEST_JUMP} times your own big blind. "
    "The gap between moving up and moving down keeps one bad session from sending you back. A lower stake is not "
    "always safer, because withdrawals take a larger share of what it wins."
)


class _Ladder:
    """The working for each row of the sheet."""

    def __init__(self, page: Page, workings: Workings) -> None:
        self._page, self._workings = page, workings
        self._steps = dict(zip(_ROWS, workings.table("Stakes", list(_STEPS.values()), len(_ROWS)), strict=True))
        games = [self.game(row) for row in _ROWS]
        ups = blinds_needed(workings, "Big blinds to move up", _PROBLEM, games, "accepted_risk")
        downs = blinds_needed(workings, "Big blinds to move down", _PROBLEM, games, "move_down_risk")
        for row, up, down in zip(_ROWS, ups, downs, strict=True):
            self._work_out(row, up, down)

    def cell(self, step: str, row: int) -> str:
        return self._workings.page.reference(f"{_LETTERS[step]}{self._steps[row]}")

    def column(self, step: str) -> str:
        first, last = (f"{_LETTERS[step]}{self._steps[row]}" for row in (_ROWS[0], _ROWS[-1]))
        return self._workings.page.reference(f"{first}:{last}")

    def game(self, row: int) -> Game:
        return Game(*(self.cell(step, row) for step in ("net", "deviation", "periods")))

    def of_best(self, step: str) -> str:
        """For the stake to play: the one that earns most of those within the accepted risk."""
        affordable = self.column("affordable")
        return f"INDEX({self.column(step)},MATCH(MAX({affordable}),{affordable},0))"

    def _work_out(self, row: int, up_blinds: str, down_blinds: str) -> None:
        name, blind, deviation, hands, rate, profit = (self._page.reference(f"{column}{row}") for column in "ABDEFG")
        up, down = self.cell("up", row), self.cell("down", row)
        named = f'IF({name}="","the "&currency&{blind}&" big blind",{name}&"")'
        unknown = f'OR({blind}="",{self.cell("few", row)}=1,{self.cell("far", row)}=1)'
        proven = f"IF({unknown},FALSE,{self.game(row).loser_chance}<accepted_risk)"

        def in_reach(expression: str) -> str:
            return f'IF({up}="","",{expression})'

        expressions = {
            "name": '"your own stake"' if row == _OWN_ROW else f'IF({blind}="","",{named})',
            "blind": f"N({blind})",
            "rate": rate,
            "typed": f'IF({hands}&{deviation}="",0,1)',
            "net": f'IF({blind}="",0,ROUND({rate}-N(withdrawals)/{blind}/monthly_periods,10))',
            "deviation": f'IF({deviation}="",deviation,{deviation})',
            "periods": f'IF({hands}="",doubt_periods,{hands}/period_hands)',
            "few": f'IF(IF({hands}="",too_few_hands,{hands}<fewest_hands),1,0)',
            "far": f'IF(AND({hands}="",ROUND(N({blind})/big_blind,6)>{_BIGGEST_JUMP}),1,0)',
            "up": f'IF({proven},MAX({up_blinds},fewest_buy_ins*buy_in)*{blind},"")',
            "down": in_reach(
                f'IF({up}>MIN({self.column("up")}),MAX({down_blinds},fewest_buy_ins*buy_in/2)*{blind},"")'
            ),
            "affordable": in_reach(f'IF(bankroll>={up},{profit},"")'),
            "next": in_reach(f'IF({profit}>MAX({self.column("affordable")}),{up},"")'),
            "up_buy_ins": in_reach(f"{up}/{blind}/buy_in"),
            "down_buy_ins": f'IF({down}="","",{down}/{blind}/buy_in)',
        }
        self._workings.fill(self._steps[row], _PROBLEM, [expressions[step] for step in _STEPS])


def draw_stakes(book: Book, workings: Workings) -> None:
    subheading = "List other big blinds. Each starts from your figures on Variance, unless you type its own."
    widths = [11, 9, 10, 10, 11, 8, 13, 8, 9, 9, 12, 13, 27]
    page = book.page("Stakes", widths, "When to move up, and when to move down", subheading, landscape=True)
    _draw_settings(page)
    _draw_games(page)
    ladder = _Ladder(page, workings)
    for row in _ROWS:
        _draw_results(page, ladder, row)
        page.sheet.row_dimensions[row].height = 17
    book.define("stake_results", page.reference(f"F{_OWN_ROW}:M{_ROWS[-1]}"))
    _draw_verdict(page, ladder)
    _draw_own_stake(page, ladder)
    page.highlight(f"F{_OWN_ROW}:M{_ROWS[-1]}", f'$M{_OWN_ROW}="{_PLAY}"', styles.GOOD)
    page.put("A21:M21", _NOTE, styles.NOTE)
    bars = [
        Line("Move up to it at", ladder.column("up_buy_ins")),
        Line("Move down from it below", ladder.column("down_buy_ins"), "F2B88A"),
    ]
    names = page.reference(f"A{_OWN_ROW}:A{_ROWS[-1]}")
    bar_chart(page, "A23:M36", "The same points in buy-ins", names, bars, ("", "Buy-ins"), ("General", styles.WHOLE))
    page.shrink_figures()
    page.finish("M36", freeze="A5")


def _draw_settings(page: Page) -> None:
    labels = [
        "Move up at a risk of ruin of (from Variance)",
        "Move down at a risk of ruin of",
        "Win rate lost each time the stakes double, bb/100",
        "Fewest buy-ins to move up with (from Variance)",
    ]
    for row, label in enumerate(labels, 6):
        page.put(f"A{row}:E{row}", label, styles.LABEL)
    page.put("F6", unless("variance_problem", "accepted_risk"), styles.VALUE, styles.PERCENT_2)
    page.input("F7", "move_down_risk", "Risk to move down at", 0.15, Rule.percent(0.0001, 0.9), styles.PERCENT_2)
    hint = "It estimates the win rates that you leave blank. Lower stakes gain as much."
    page.input("F8", "winrate_drop", "Win rate lost as stakes double", 1.5, Rule.number(0, 50), "0.00", hint=hint)
    page.put("F9", unless("variance_problem", "fewest_buy_ins"), styles.VALUE, styles.WHOLE)


def _draw_games(page: Page) -> None:
    # A name follows its big blind until it is typed over. Calc would complete a typed NL10 from a constant NL100.
    names: list[object] = [f'=IF(ISNUMBER(B{row}),"NL"&ROUND(100*B{row},1),"")' for row in _LISTED]
    columns: list[tuple[str, str, list[object], Rule, str, str]] = [
        ("stake_names", "Stake", names, Rule.text(), "General", '"Your own"'),
        ("stake_blinds", "Big blind", [*_EXAMPLE_BLINDS], BIG_BLIND, styles.MONEY, "big_blind"),
        ("stake_winrates", "Win rate there, if known", [], WINRATE, "0.0", "winrate"),
        ("stake_deviations", "Deviation there, if known", [], DEVIATION, styles.WHOLE, "deviation"),
        (
            "stake_hands",
            "Hands that it comes from",
            [],
            HANDS,
            styles.WHOLE,
            'IF(measured_periods>0,measured_hands,"")',
        ),
    ]
    header = _OWN_ROW - 1
    for column, (name, label, values, rule, number_format, own) in zip(ascii_uppercase, columns, strict=False):
        page.put(f"{column}{header}", label, styles.HEADER)
        page.put(f"{column}{_OWN_ROW}", unless("variance_problem", own), styles.ROW_HEADER, number_format)
        place = f"{column}{_LISTED[0]}:{column}{_LISTED[-1]}"
        page.input(place, name, label, values, rule.optional(), number_format, style=AXIS)
    page.put_row(f"F{header}", [label for label, _ in _RESULTS], styles.HEADER)
    page.sheet.row_dimensions[header].height = 48
    checks = [
        ON_VARIANCE_SHEET,
        ("move_down_risk<accepted_risk", "The risk to move down at must be at least the risk to move up at."),
        (
            'SUMPRODUCT((stake_blinds="")*((stake_winrates<>"")+(stake_deviations<>"")))>0',
            "Each stake needs a big blind.",
        ),
        (
            'SUMPRODUCT(--((stake_winrates="")<>(stake_hands="")))>0',
            "Type a stake's win rate together with the hands that it comes from, or leave both blank.",
        ),
    ]
    inputs = ["move_down_risk", "winrate_drop", *(name for name, *_ in columns)]
    page.problem("A5:M5", _PROBLEM, inputs, checks)


def _draw_results(page: Page, ladder: _Ladder, row: int) -> None:
    net, few, far, up, down, next_up = (ladder.cell(step, row) for step in ("net", "few", "far", "up", "down", "next"))
    findings = [
        (f"{few}=1", _UNPROVEN),
        (f"F{row}<=0", "Not a winning game"),
        (f"{net}<=0", "Doesn't cover withdrawals"),
        (f'{up}=""', f'=IF(I{row}>accepted_risk,"{_RISKY}",IF({far}=1,"{_TOO_FAR}","{_UNPROVEN}"))'),
        (f"bankroll>={up}", f'=IF(G{row}=MAX({ladder.column("affordable")}),"{_PLAY}","Safe, but earns less")'),
        (f'{next_up}=""', "More risk for no more profit"),
        (f'AND(B{row}=big_blind,{down}<>"",bankroll>=N({down}))', "Borderline: be ready to drop"),
    ]
    game, blinds = ladder.game(row), f"bankroll/B{row}"
    expressions = [
        f'IF(C{row}="",winrate-winrate_drop*LN(B{row}/big_blind)/LN(2),C{row})',
        f"{net}*B{row}*monthly_periods",
        f"{blinds}/buy_in",
        f"BANKROLL_RUIN({game.rate},{game.deviation},{blinds})",
        game.risk(blinds),
        f'IF({up}="",{DASH},{up})',
        f'IF({up}="",{DASH},IF({down}="","None is safer",{down}))',
        first_sentence(findings, f'"{_RISKY}"')[1:],
    ]
    cells = [unless(_PROBLEM, f'IF(B{row}="","",{expression})') for expression in expressions]
    page.put_row(f"F{row}", cells, styles.CELL, [number_format for _, number_format in _RESULTS])


def _draw_verdict(page: Page, ladder: _Ladder) -> None:
    names, better = ladder.column("name"), ladder.column("next")
    rate, down = ladder.of_best("rate"), ladder.of_best("down")
    next_stake = f'INDEX({names},MATCH(MIN({better}),{better},0))&" at "&{money(f"MIN({better})")}&"."'
    play = (
        f'"With "&{money("bankroll")}&", play "&{ladder.of_best("name")}&" if you win about "&FIXED({rate},1)'
        f'&" bb/100 there."&IF(COUNT({better})>0," Move up to "&{next_stake},"")'
        f'&IF(ISNUMBER({down})," Move down below "&{money(down)}&"."," No other stake here is safer.")'
    )
    unproven = "Your sample is too small to advise a stake: it doesn't yet show that you win enough at any of these."
    never = 'IF(N(withdrawals)>0,"No stake here wins more than you withdraw.","No stake here is a winning game.")'
    no_advice = [
        ("too_few_hands", f'={TOO_FEW}&" a stake."'),
        (f"MAX({ladder.column('net')})>0", unproven),
    ]
    findings = [
        (f"COUNT({ladder.column('up')})=0", first_sentence(no_advice, never)),
        (
            f"COUNT({ladder.column('affordable')})=0",
            f'={money("bankroll")}&" is too little for any stake here. The first in reach is "&{next_stake}',
        ),
    ]
    verdict = unless(_PROBLEM, first_sentence(findings, play)[1:])
    page.put("A3:M3", verdict, styles.VERDICT, name="stakes_verdict", lines=2)


def _draw_own_stake(page: Page, ladder: _Ladder) -> None:
    """What the Variance sheet found, and the reason wherever the advice here seems to differ from it."""
    too_risky, down = "ruin_in_doubt>accepted_risk", ladder.cell("down", _OWN_ROW)
    finding = (
        f'"At your own "&currency&FIXED(big_blind,2)&" big blind, the risk of ruin is "&{percent("ruin_in_doubt")}'
        '&IF(measured_periods>0," with doubt"," if the win rate is certain")'
        f'&IF({too_risky},", which is more than you accept.",'
        'IF(too_few_hands,", but so short a run may be all luck.",", which is no more than you accept."))'
    )
    latest = f'IF(AND({too_risky},{down}<>"",bankroll>=N({down}))," Move down by "&{money(down)}&" at the latest.","")'
    reason = f'IF({ladder.of_best("typed")}=1,"of what you typed for it.","withdrawals take less of what it wins.")'
    is_no_lower = f"{ladder.of_best('blind')}>=big_blind"
    higher = f'IF(AND({too_risky},{is_no_lower})," The advised stake is safer only because "&{reason},"")'
    sentences = f'{finding}&{latest}&IF(COUNT({ladder.column("affordable")})=0,"",{higher})'
    style = styles.PARAGRAPH.but(align="center", fill=styles.PALE_GREY, bold=True)
    page.put("A4:M4", unless(_PROBLEM, sentences), style, name="own_stake_verdict", lines=2)
