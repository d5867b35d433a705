"""The Variance sheet's two tables of risk and bankroll needed, each with and without withdrawals."""

from collections.abc import Sequence
from typing import NamedTuple

from xlpoker.templates.bankroll.search import Game, blinds_needed, search
from xlpoker.templates.bankroll.wording import DASH, FINE_CHANCE, checked
from xlpoker.templates.kit import Page, Workings, styles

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
    games = [Game(case.rate, "deviation", "doubt_periods") for case in _CASES]
    needed = blinds_needed(workings, "Bankroll needed in doubt", "variance_problem", games, "accepted_risk")
    for case, game, blinds in zip(_CASES, games, needed, strict=True):
        _draw_column(page, 26, "With doubt in your win rate", case, _in_doubt(case, game, blinds))
        _draw_column(page, 38, "If your win rate is exactly right", case, _if_right(case))
    _draw_withdrawals(page, workings)
    page.put("F34:H36", _NOTE, styles.NOTE)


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


def _in_doubt(case: _Case, game: Game, blinds: str) -> list[_Row]:
    needed = f"IF(loser_chance{case.name_suffix}<accepted_risk,{blinds}*big_blind,{_NO_BANKROLL})"
    buy_ins = _divided("needed_in_doubt", case, "big_blind/buy_in")
    return [
        _Row("Risk of ruin, ever", "ruin_in_doubt", game.risk("bankroll_blinds"), FINE_CHANCE),
        _Row("Chance that you lose money in the long run", "loser_chance", game.loser_chance, FINE_CHANCE),
        _Row(_NEEDED, "needed_in_doubt", needed, styles.WHOLE),
        _Row("That bankroll in buy-ins", "needed_in_doubt_buy_ins", buy_ins, styles.DECIMAL),
    ]


def _divided(name: str, case: _Case, divisor: str) -> str:
    cell = name + case.name_suffix
    return f"IF(ISNUMBER({cell}),{cell}/{divisor},{DASH})"


def _draw_withdrawals(page: Page, workings: Workings) -> None:
    def can_take_more(rate: str) -> str:
        return f"{Game(f'winrate-{rate}', 'deviation', 'doubt_periods').risk('bankroll_blinds')}<accepted_risk"

    (rate,) = search(workings, "Most to withdraw, bb/100", "variance_problem", ("0", "winrate"), [can_take_more])
    a_month = "*monthly_periods*big_blind"
    most = f'IF(too_few_hands,"Too few hands",IF(ruin_in_doubt_left_in<accepted_risk,{rate}{a_month},0))'
    rows = [
        ("Expected winnings a month", "monthly_winnings", f"winrate{a_month}"),
        ("Most that you can withdraw a month, at the risk that you accept", "most_to_withdraw", most),
    ]
    for row, (label, name, amount) in enumerate(rows, 31):
        page.put(f"F{row}:G{row}", label, styles.LABEL)
        page.put(f"H{row}", checked(amount), styles.KEY_VALUE, styles.WHOLE, name=name)
