"""The export of the Poker Bankroll Tracker app."""

from functools import partial

from xlpoker.tracker.options import Options
from xlpoker.tracker.readers.cells import BadRowError, Grid, Row, columns_by_key, key, plain, show
from xlpoker.tracker.readers.clock import LONGEST_HOURS, hours_between
from xlpoker.tracker.readers.currencies import settle_rates
from xlpoker.tracker.readers.dates import Moment
from xlpoker.tracker.readers.numbers import tidy
from xlpoker.tracker.readers.rows import HALF_A_CENT, read_rows
from xlpoker.tracker.readers.table import Table
from xlpoker.tracker.schema import Reading, Session, Transfer

_OWN_NAMES = {"variant", "netprofit", "playingminutes", "breakminutes", "rebuycosts", "exchangerate"}
_BLINDS = "smallblind", "bigblind", "3rdblind"
_AMOUNTS = (
    *("buyin", "cashout", "netprofit", "rebuycosts", "addoncosts", "bounties", "bountycosts", "expenses"),
    *("sharesincomings", "sharesoutgoings", *_BLINDS),
)


def is_header(row: Row) -> bool:
    # Spaces count, since a home-made sheet may well have "Start time" and "Net profit".
    names = {plain(cell).lower() for cell in row.cells}
    return "starttime" in names and "date" not in names and len(names & _OWN_NAMES) >= 2


def read(grid: Grid, header_at: int, options: Options) -> Reading:
    table = Table(grid, header_at, columns_by_key(grid.rows[header_at]), "Poker Bankroll Tracker export", options)
    read_rows(table, partial(_convert, table), dates=("starttime", "endtime"), numbers=(*_AMOUNTS, "exchangerate"))
    settle_rates(table.reading, table.name, options)
    return table.reading


def _convert(table: Table, row: Row) -> list[Session | Transfer]:
    variant = key(table.cell(row, "variant")) if "variant" in table.columns else "cashgame"
    if variant not in ("cashgame", "tournament", "depositpayout"):
        raise BadRowError(
            f"variant is {show(table.cell(row, 'variant'))}, and the tracker holds only Cash Game, Tournament "
            "and Deposit/Payout"
        )
    began = table.day(row, "starttime")
    currency, rate = table.label(row, "currency"), table.rate(row, "exchangerate", by_program=True) or 1.0
    notes = table.text(row, "mttname", "sessionnote", "notes", "tags")
    if variant == "depositpayout":
        if (amount := table.amount(row, "netprofit", signed=True)) is None:
            raise BadRowError("netprofit is empty, so the deposit or payout has no amount")
        return [Transfer(began.date, amount, currency, rate, notes)]

    is_cash = variant == "cashgame"
    hours, pace = _hours(table, row, began), table.decimal(row, "handsperhour")
    hands = round(hours * pace) if is_cash and hours and pace else None
    if hands:
        table.remark("Counted hands as handsperhour times the hours played.")
    blinds = [table.amount(row, blind) if is_cash else None for blind in _BLINDS]
    finish, entrants = (None if is_cash else table.count(row, field) or None for field in ("place", "player"))
    buy_in, cash_out, profit = _money(table, row)
    session = Session(
        date=began.date,
        profit=profit,
        start=began.start,
        kind="Cash" if is_cash else "Tournament",
        game=table.label(row, "limit", "game"),
        place=table.label(row, "location"),
        stakes="/".join(f"{blind:.15g}" for blind in blinds if blind),
        big_blind=blinds[1] or None,
        buy_in=buy_in,
        cash_out=cash_out,
        hours=hours,
        hands=hands,
        currency=currency,
        rate=rate,
        finish=finish,
        entrants=entrants,
        notes=notes,
    )
    return [session]


def _hours(table: Table, row: Row, began: Moment) -> float | None:
    if (hours := table.hours(row, "playingminutes", in_minutes=True)) is not None:
        return hours
    ended = table.moment(row, "endtime")
    if not ended or not (began.time or ended.time):
        return None
    hours = hours_between(began.exact(), ended.exact()) - (table.hours(row, "breakminutes", in_minutes=True) or 0)
    if not 0 <= hours <= LONGEST_HOURS:
        raise BadRowError(f"playingminutes is empty, and endtime less starttime and the break is {hours:,.2f} hours")
    return hours


def _money(table: Table, row: Row) -> tuple[float | None, float | None, float]:
    """The whole buy-in, the cash-out and the profit."""

    def part(field: str) -> float:
        return table.amount(row, field, signed=field in ("expenses", "sharesincomings", "sharesoutgoings")) or 0.0

    first, cash_out = table.amount(row, "buyin"), table.amount(row, "cashout")
    profit = table.amount(row, "netprofit", signed=True)
    buy_in = None if first is None else tidy(first + part("rebuycosts") + part("addoncosts"))
    if buy_in is None or cash_out is None:
        if profit is None:
            raise BadRowError("netprofit is empty, and so is buyin or cashout")
        return buy_in, cash_out, profit

    # expensesfromstack is left out: a tip paid from the stack is already missing from the cash-out.
    parts = cash_out - buy_in - part("expenses") + part("sharesincomings") - part("sharesoutgoings")
    won, paid = part("bounties"), part("bountycosts")
    if profit is None:
        profit = tidy(parts + won - paid)
        table.warn(row, f"netprofit is empty, so the profit of {profit:,.2f} was worked out from the parts.")
    # The export doesn't say whether bounties are already in the buy-in and the cash-out. The result shows it.
    for extra_in, extra_out in (0.0, 0.0), (paid, won), (0.0, won):
        if abs(parts + extra_out - extra_in - profit) <= HALF_A_CENT:
            return tidy(buy_in + extra_in), tidy(cash_out + extra_out), profit
    table.warn(
        row,
        f"netprofit is {profit:,.2f}, but cash-out less buy-ins and expenses, with shares and bounties, "
        f"comes to {parts + won - paid:,.2f}. Kept netprofit.",
    )
    return buy_in, cash_out, profit
