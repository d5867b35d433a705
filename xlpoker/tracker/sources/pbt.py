"""The export of the Poker Bankroll Tracker app."""

from functools import partial

from xlpoker.tracker.identity import digest
from xlpoker.tracker.schema import Session, Transfer
from xlpoker.tracker.sources.cells import BadRowError, Row, fold, plain, show
from xlpoker.tracker.sources.clock import LONGEST_HOURS, hours_between
from xlpoker.tracker.sources.dates import Moment
from xlpoker.tracker.sources.labels import ask_meaning, meaning_given
from xlpoker.tracker.sources.numbers import agree, tidy
from xlpoker.tracker.sources.rates import settle_rates
from xlpoker.tracker.sources.reader import SheetReader
from xlpoker.tracker.sources.rows import read_fixed_rows
from xlpoker.tracker.sources.words import MOVES

_OWN_NAMES = {"variant", "netprofit", "playingminutes", "breakminutes", "rebuycosts", "exchangerate"}
_VARIANTS = {"cashgame": "cash", "tournament": "tournament", "depositpayout": "transfer"}
_BLINDS = "smallblind", "bigblind", "3rdblind"
_AMOUNTS = (
    *("buyin", "cashout", "netprofit", "rebuycosts", "addoncosts", "bounties", "bountycosts", "expenses"),
    *("sharesincomings", "sharesoutgoings", *_BLINDS),
)


def is_header(row: Row) -> bool:
    # Spaces count, since a home-made sheet may well have "Start time" and "Net profit".
    names = {plain(cell).lower() for cell in row.cells}
    return "starttime" in names and "date" not in names and len(names & _OWN_NAMES) >= 2


def read(reader: SheetReader) -> None:
    reader.reading.layout = "Poker Bankroll Tracker export"
    read_fixed_rows(
        reader, partial(_convert, reader), dates=("starttime", "endtime"), numbers=(*_AMOUNTS, "exchangerate")
    )
    settle_rates(reader.reading)


def _convert(reader: SheetReader, row: Row) -> list[Session | Transfer]:
    cell = reader.cell(row, "variant") if "variant" in reader.fields else "Cash Game"
    if (kind := meaning_given(reader.reading, cell) or _VARIANTS.get(fold(cell))) == "ignore":
        return []
    if kind not in ("cash", "tournament", *MOVES):
        reader.reading.offer(question := ask_meaning(reader.reading, plain(cell)))
        raise BadRowError(f"variant is {show(cell)}, which is neither poker nor a transfer. {question.advice[:-1]}")
    # A session keeps its id and its start when it is edited in the app.
    origin = digest(["pbt", number, reader.cell(row, "starttime")]) if (number := reader.text(row, "id")) else ""
    origin = origin or reader.origin(row)
    began = reader.day(row, "starttime")
    currency, rate = reader.label(row, "currency"), reader.rate(row, "exchangerate", by_program=True) or 1.0
    notes = reader.text(row, "mttname", "sessionnote", "notes", "tags")
    if kind in MOVES:
        if (amount := reader.amount(row, "netprofit", signed=True)) is None:
            raise BadRowError("netprofit is empty, so the deposit or payout has no amount")
        return [Transfer(began.date, -abs(amount) if kind == "withdrawal" else amount, currency, rate, notes, origin)]

    is_cash = kind == "cash"
    hours = reader.if_readable(row, "hours", lambda: _hours(reader, row, began))
    pace = reader.if_readable(row, "hands", lambda: reader.decimal(row, "handsperhour"))
    hands = round(hours * pace) if is_cash and hours and pace and pace > 0 else None
    if hands:
        reader.reading.remark("Counted hands as handsperhour times the hours played.")
    blinds = [reader.if_readable(row, "stakes", partial(reader.amount, row, b)) if is_cash else None for b in _BLINDS]
    finish, entrants = (None if is_cash else reader.position(row, field)[0] for field in ("place", "player"))
    buy_in, rebuys, cash_out, profit = _money(reader, row)
    session = Session(
        date=began.date,
        profit=profit,
        start=began.start,
        kind="Cash" if is_cash else "Tournament",
        game=reader.label(row, "limit", "game"),
        place=reader.label(row, "location"),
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
        rebuys=rebuys or None,
        expenses=abs(reader.amount(row, "expenses", signed=True) or 0) or None,
        key=origin,
    )
    return [session]


def _hours(reader: SheetReader, row: Row, began: Moment) -> float | None:
    if (hours := reader.hours(row, "playingminutes", in_minutes=True)) is not None:
        return hours
    ended = reader.moment(row, "endtime")
    if not ended or not (began.time or ended.time):
        return None
    hours = hours_between(began.exact(), ended.exact()) - (reader.hours(row, "breakminutes", in_minutes=True) or 0)
    if not 0 <= hours <= LONGEST_HOURS:
        raise BadRowError(f"playingminutes is empty, and endtime less starttime and the break is {hours:,.2f} hours")
    return hours


def _money(reader: SheetReader, row: Row) -> tuple[float | None, float, float | None, float]:
    """The buy-in, the rebuys, the cash-out and the profit."""

    def part(field: str) -> float:
        return reader.amount(row, field, signed=field in ("expenses", "sharesincomings", "sharesoutgoings")) or 0.0

    buy_in, cash_out = reader.amount(row, "buyin"), reader.amount(row, "cashout")
    profit = reader.amount(row, "netprofit", signed=True)
    rebuys = tidy(part("rebuycosts") + part("addoncosts"))
    if buy_in is None or cash_out is None:
        if profit is None:
            raise BadRowError("netprofit is empty, and so is buyin or cashout")
        return buy_in, rebuys, cash_out, profit

    # expensesfromstack is left out: a tip paid from the stack is already missing from the cash-out.
    parts = cash_out - buy_in - rebuys - part("expenses") + part("sharesincomings") - part("sharesoutgoings")
    won, paid = part("bounties"), part("bountycosts")
    if profit is None:
        profit = tidy(parts + won - paid)
        reader.warn(
            row, f"netprofit is empty, so the profit of {profit:,.2f} was worked out from the parts.", "netprofit"
        )
    # The export doesn't say whether bounties are already in the buy-in and the cash-out. The result shows it.
    for extra_in, extra_out in (0.0, 0.0), (paid, won), (0.0, won):
        if agree(parts + extra_out - extra_in, profit):
            return tidy(buy_in + extra_in), rebuys, tidy(cash_out + extra_out), profit
    reader.warn(
        row,
        f"netprofit is {profit:,.2f}, but cash-out less buy-ins and expenses, with shares and bounties, "
        f"comes to {parts + won - paid:,.2f}. Kept netprofit.",
        "netprofit",
    )
    return buy_in, rebuys, cash_out, profit
