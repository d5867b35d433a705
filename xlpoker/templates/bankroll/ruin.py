"""The Variance sheet's two tables of risk and bankroll needed, each with and without withdrawals."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from xlpoker.templates.bankroll.search import search
from xlpoker.templates.bankroll.wording import DASH, FINE_CHANCE, checked
from xlpoker.templates.kit import Page, Workings, styles

_POWERS_OF_TEN = ("-6", "12")  # of big blinds, between which a bankroll is looked for
_NO_BANKROLL = '"None is enough"'
_NEEDED = "Bankroll for the risk that you accept"
_NOTE = (
    "A measured win rate may be luck. No bankroll brings the risk below the chance that you lose money "
    "in the long run: only more hands, a higher win rate or smaller withdrawals do."
)


class _Case(NamedTuple):
    header: str
    column: str
    rate: str
    name_suffix: str
    style: styles.Style


class _Row(NamedTuple):
    label: str
    name: str
    expression: str
    number_format: str


_CASES = (
    _Case("No withdrawals", "G", "winrate", "_left_in", styles.VALUE),
    _Case("With withdrawals", "H", "net_winrate", "", styles.KEY_VALUE),
)


def draw_ruin(page: Page, workings: Workings) -> None:
    tests = [_too_small(case.rate) for case in _CASES]
    powers = search(workings, "Bankroll needed in doubt, as a power of 10", "variance_problem", _POWERS_OF_TEN, tests)
    for case, power in zip(_CASES, powers, strict=True):
        _draw_column(page, 26, "If your win rate is right", case, _if_right(case))
        _draw_column(page, 36, "With doubt in your win rate", case, _in_doubt(case, power))
    _draw_withdrawals(page)
    page.put("F41:H43", _NOTE, styles.NOTE)


def _draw_column(page: Page, top: int, title: str, case: _Case, rows: Sequence[_Row]) -> None:
    page.put(f"F{top}", title, styles.HEADER.but(align="left"))
    page.put(f"{case.column}{top}", case.header, styles.HEADER.but(align="right"))
    for number, row in enumerate(rows, top + 1):
        page.put(f"F{number}", row.label, styles.LABEL)
        name = row.name + case.name_suffix
        page.put(f"{case.column}{number}", checked(row.expression), case.style, row.number_format, name=name)


def _if_right(case: _Case) -> list[_Row]:
    game = f"{case.rate},deviation"
    needed = f"IF({case.rate}>0,BANKROLL_NEEDED({game},accepted_risk)*big_blind,{_NO_BANKROLL})"
    return [
        _Row("Risk of ruin, ever", "ruin", f"BANKROLL_RUIN({game},bankroll_blinds)", FINE_CHANCE),
        _Row(
            "Risk of ruin within the hands ahead",
            "ruin_ahead",
            f"BANKROLL_RUIN({game},bankroll_blinds,periods)",
            FINE_CHANCE,
        ),
        _Row(_NEEDED, "needed", needed, styles.WHOLE),
        _Row("That bankroll in big blinds", "needed_blinds", _divided("needed", case, "big_blind"), styles.WHOLE),
        _Row("That bankroll in buy-ins", "needed_buy_ins", _divided("needed_blinds", case, "buy_in"), styles.DECIMAL),
    ]


def _in_doubt(case: _Case, power: str) -> list[_Row]:
    ruin = f"BANKROLL_RUIN_UNSURE({case.rate},deviation,bankroll_blinds,measured_periods)"
    loser = f"WINRATE_LOSS_CHANCE({case.rate},deviation,measured_periods)"
    needed = f"IF(loser_chance{case.name_suffix}<accepted_risk,10^{power}*big_blind,{_NO_BANKROLL})"
    buy_ins = _divided("needed_in_doubt", case, "big_blind/buy_in")
    rows = [
        _Row("Risk of ruin, ever", "ruin_in_doubt", ruin, FINE_CHANCE),
        _Row("Chance that you lose money in the long run", "loser_chance", loser, FINE_CHANCE),
        _Row(_NEEDED, "needed_in_doubt", needed, styles.WHOLE),
        _Row("That bankroll in buy-ins", "needed_in_doubt_buy_ins", buy_ins, styles.DECIMAL),
    ]
    return [row._replace(expression=f"IF(measured_periods>0,{row.expression},{DASH})") for row in rows]


def _too_small(rate: str) -> Callable[[str], str]:
    return lambda power: (
        f"IF(measured_periods>0,BANKROLL_RUIN_UNSURE({rate},deviation,10^{power},measured_periods),0)>accepted_risk"
    )


def _divided(name: str, case: _Case, divisor: str) -> str:
    cell = name + case.name_suffix
    return f"IF(ISNUMBER({cell}),{cell}/{divisor},{DASH})"


def _draw_withdrawals(page: Page) -> None:
    # Needed bankroll × win rate is constant, so the same function gives the win rate that a bankroll needs.
    spare = "IF(bankroll=0,0,MAX(0,winrate-BANKROLL_NEEDED(bankroll_blinds,deviation,accepted_risk)))"
    rows = [
        ("Expected winnings a month", "monthly_winnings", "winrate"),
        ("Most that you can withdraw a month, at the risk that you accept", "most_to_withdraw", spare),
    ]
    for row, (label, name, rate) in enumerate(rows, 33):
        page.put(f"F{row}:G{row}", label, styles.LABEL)
        page.put(f"H{row}", checked(f"{rate}*monthly_periods*big_blind"), styles.KEY_VALUE, styles.WHOLE, name=name)
