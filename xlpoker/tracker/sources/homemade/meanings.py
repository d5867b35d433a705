"""Headings that mean different things in different sheets, told apart by the other columns or else asked about."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from statistics import median

from xlpoker.refusal import RefusalError
from xlpoker.tracker.questions import Choice, Question, QuestionError
from xlpoker.tracker.sources import home_game
from xlpoker.tracker.sources.cells import BadCellError, fold, plain
from xlpoker.tracker.sources.clock import has_colon, read_clock, read_hours
from xlpoker.tracker.sources.columns import Column, Columns
from xlpoker.tracker.sources.dates import is_date
from xlpoker.tracker.sources.numbers import rough_value

# Where a heading may name several, the first that suits its cells is taken.
_FIELDS = (
    *("date", "outcome", "duration", "hours", "minutes", "start", "end", "second_start", "second_end", "break"),
    *("buy_in", "fees", "rake", "rebuys", "bullets", "rebuy_count", "cash_out", "prize", "bounties", "expenses"),
    *("rakeback", "all_in_ev", "profit", "winnings", "amount", "loss", "balance", "running_total", "finish"),
    *("entrants", "game", "kind", "tournament", "place", "network", "stakes", "big_blind", "hands", "currency", "rate"),
    *("deposit", "withdrawal", "transfer", "player", "name", "number", "notes", "harmless"),
)
_SAYS_MONEY = re.compile("cost|amount|winnings")
_NOT_MONEY = re.compile(r"\b(?:bbs?|big blinds|chips|cents)\b|%", re.IGNORECASE)
_HOURS_AT_MOST = 24
_LATEST_LENGTH = 13
"""Lengths of this many hours are rarer than times of day."""


def choose_fields(columns: Columns) -> None:
    columns.match(_FIELDS)
    for column in columns:
        if column.field in ("duration", "hours") and not column.is_mapped:
            column.field = _unit_of_time(columns, column)
    _settle_winnings(columns)
    home_game.take_own_column(columns)
    for column in columns:
        if column.field in _DOUBTS and not column.is_mapped:
            column.field = _DOUBTS[column.field](columns, column)
    _require(columns)


def _ask(columns: Columns, text: str, *choices: Choice, usage: str = "") -> QuestionError:
    return QuestionError(Question(f"{columns.name}: {text}", choices, usage=usage))


def _unit_of_time(columns: Columns, column: Column) -> str:
    """A "Time" may be a start or a length, and a "Duration" may be in hours or in minutes."""
    lengths = []
    for cell in column.cells.elements():
        with suppress(BadCellError):
            lengths.append(read_hours(cell) if rough_value(cell) is None else rough_value(cell) or 0)
    is_vague, usual = column.heading.fields.get(column.field, False), median(lengths or [0])
    if column.field == "hours" and not is_vague:
        return "hours"
    has_length = any(other is not column and other.cells for other in columns.of("hours", "minutes", "duration"))
    if "start" in column.heading.fields and not columns.of("start") and column.share(read_clock) >= 0.5:
        is_clock = column.share(lambda cell: re.search(r"\d ?p\.?m|uhr", plain(cell).lower()))
        is_late = _LATEST_LENGTH <= max(lengths, default=0) < _HOURS_AT_MOST and not column.is_numeric
        if has_length or is_clock or is_late or column.may_be_times or columns.of("end"):
            return "start"
        if column.share(has_colon) or usual >= _LATEST_LENGTH:
            choices = column.as_field("start", "The start time"), column.as_field("hours", "The hours played")
            raise _ask(columns, f"what is {column}?", *choices, column.as_field("minutes", "The minutes played"))
    is_running = fold(column.title).startswith("total") and len(set(lengths)) > 2 and lengths == sorted(lengths)
    if has_length or is_running or not lengths:
        return "harmless"
    longest = max(column.numbers, default=0)
    if longest > _HOURS_AT_MOST or (column.share(has_colon) and usual >= _LATEST_LENGTH):
        choices = column.as_field("minutes", "Minutes, or minutes and seconds"), column.as_field("hours", "Hours")
        raise _ask(columns, f"is {column} in hours or in minutes?", *choices, column.as_field("ignore", "Neither"))
    return "hours"


def _settle_winnings(columns: Columns) -> None:
    """ "Won" or "Amount" is the profit in one sheet and the prize in the next."""
    for column in sorted(columns.of("winnings", "amount"), key=lambda column: column.field, reverse=True):
        has_profit, has_losses = bool(columns.of("profit")), min(column.numbers, default=0) < 0
        may_be_prize = columns.of("buy_in") and not (has_losses or columns.of("cash_out", "prize", "loss", "outcome"))
        if may_be_prize and (has_profit or (column.field == "winnings" and 0 in column.numbers)):
            column.field = "cash_out"
        elif may_be_prize:
            raise ask_if_prize(columns, column)
        elif has_profit:
            column.field = "harmless" if columns.of("loss") else ""
        else:
            # Beside a buy-in and a cash-out, it is a column like any other that is left over unless it agrees.
            column.field = "" if columns.of("buy_in") and columns.of("cash_out", "prize") else "profit"


def ask_if_prize(columns: Columns, column: Column) -> QuestionError:
    return _ask(
        columns,
        f"{column} is never below 0. Is the buy-in still to come off it?",
        column.as_field("cash_out", "Yes, it is the prize or the cash-out"),
        column.as_field("profit", "No, it is the profit"),
    )


def _amount_or_count(columns: Columns, column: Column) -> str:
    """Beside a profit, each row shows which it is."""
    is_plural = column.field != "buy_in" or "bullets" in column.heading.fields
    if not (is_plural and column.is_counts) or _SAYS_MONEY.search(fold(column.title)):
        return column.field
    if columns.of("profit"):
        return "harmless" if column.field == "buy_in" and median(column.numbers) <= 3 else column.field
    choices = [column.as_field(column.field, "Amounts of money")]
    if column.field == "rebuys":
        choices.append(column.as_field("rebuy_count", "How many more buy-ins were paid"))
    choices.append(column.as_field("ignore", "A count, whose money is in another column"))
    raise _ask(columns, f"does {column} hold an amount or a count?", *choices)


def _count_of_buy_ins(columns: Columns, column: Column) -> str:
    if columns.of("profit") or set(column.numbers) <= {0, 1 if column.field == "bullets" else 0}:
        return column.field
    prices = columns.of("rebuys") if column.field == "rebuy_count" else []
    price = next(iter([*prices, *columns.of("buy_in")]), "the buy-in")
    choices = column.as_field(column.field, "Yes, multiply"), column.as_field("ignore", "No, it is the total")
    raise _ask(columns, f"{column} is a count. Is {price} the price of just one?", *choices)


def _rake(columns: Columns, column: Column) -> str:
    if columns.of("profit") or not any(column.numbers):
        return "fees"  # The checks see whether the profit has it taken off.
    choices = column.as_field("rake", "Yes, take it off"), column.as_field("ignore", "No, the other columns have it")
    raise _ask(columns, f"is {column} paid on top of the buy-in?", *choices)


def _amount_or_time(columns: Columns, column: Column) -> str:
    """ "In" and "Out" at 1900 and 2330."""
    pair = [other for other in columns.of("buy_in", "cash_out") if other.heading.fields.keys() & {"start", "end"}]
    if len(pair) == len({other.field for other in pair}) == 2 and all(other.may_be_times for other in pair):
        start, end = sorted(pair, key=lambda other: other.field)
        times = start.as_field("start", "").flags + end.as_field("end", "").flags
        amounts = start.as_field("buy_in", "").flags + end.as_field("cash_out", "").flags
        raise _ask(columns, f"what are {start} and {end}?", Choice("Times of day", times), Choice("Money", amounts))
    return _amount_or_count(columns, column)


def _loss(columns: Columns, column: Column) -> str:
    """A profit that has minuses has the losses in it already."""
    is_needed = any(min(wins.numbers, default=0) >= 0 for wins in columns.of("profit"))
    return "loss" if is_needed else "harmless" if columns.of("profit") else ""


def _rate(columns: Columns, column: Column) -> str:
    """A bare "Rate" may be a win rate, which swings as no currency does."""
    rates = defaultdict(list)
    for currency in columns.of("currency"):
        for row in columns.reader.rows:
            rates[fold(row.at(currency.index))].append(rough_value(row.at(column.index)) or 1)
    is_steady = len(rates) > 1 and all(0 < max(found) <= 1.5 * min(found) for found in rates.values())
    return "rate" if is_steady or not column.heading.fields["rate"] else ""


def _tournament(columns: Columns, column: Column) -> str:
    """Amounts under "Tournament" are its results, in a sheet with a column for each kind of play."""
    return "" if column.is_numeric and not set(column.numbers) <= {0, 1} else "tournament"


_DOUBTS: dict[str, Callable[[Columns, Column], str]] = {
    **dict.fromkeys(("rebuys", "bounties"), _amount_or_count),
    **dict.fromkeys(("bullets", "rebuy_count"), _count_of_buy_ins),
    "buy_in": _amount_or_time,
    "rake": _rake,
    "loss": _loss,
    "rate": _rate,
    "tournament": _tournament,
    # Beside the stakes, "BB" may be the big blinds won.
    "big_blind": lambda columns, c: (
        "harmless" if columns.of("stakes") and c.heading.fields["big_blind"] else "big_blind"
    ),
}


def _require(columns: Columns) -> None:
    listed = ", ".join(str(column) for column in columns[:30] if column.cells)
    if not columns.of("date") and not any(column.share(is_date) or not column.cells for column in columns.of("start")):
        if not (dated := [column for column in columns if column.share(is_date)]):
            raise RefusalError(f"{columns.name} has no column of dates with a day, a month and a year, in {listed}.")
        choices = (column.as_field("date", column.title) for column in dated)
        raise _ask(columns, "which column holds the date?", *choices)
    has_buy_in, has_cash_out = bool(columns.of("buy_in")), bool(columns.of("cash_out", "prize"))
    is_worked_out = any(column.is_mapped for column in columns.of("running_total", "balance"))
    if columns.of("profit") or (has_buy_in and has_cash_out) or is_worked_out:
        return
    free = [c for c in columns if c.is_numeric and not c.is_mapped and c.field in _MAY_BE_THE_RESULT]
    free = [column for column in free if not _NOT_MONEY.search(column.title)]
    if columns.of("deposit", "withdrawal", "transfer") and not (has_buy_in or has_cash_out or free):
        return
    if not free:
        raise RefusalError(
            f"{columns.name} has no profit, nor a buy-in and a cash-out, in {listed}. Add a Profit column, in money."
        )
    meanings = {"profit": "is the profit"}
    meanings |= {"cash_out": "is the cash-out"} if has_buy_in else {"buy_in": "is the buy-in"} if len(free) > 1 else {}
    meanings |= {"running_total": "is the profit so far", "balance": "is the bankroll"}
    choices = (
        c.as_field(field, f"{c} {label}")
        for field, label in meanings.items()
        for c in free
        if c.field != field or field in _RUNNING
    )
    others = (
        "--map cash_out=COLUMN" if has_buy_in else "--map buy_in=COLUMN" + " --map cash_out=COLUMN" * (not has_cash_out)
    )
    usage = f"--map profit=COLUMN, or else {others}, or --map running_total=COLUMN or --map balance=COLUMN"
    raise _ask(columns, f"which of {', '.join(map(str, free))} gives a session's result?", *choices, usage=usage)


_RUNNING = "running_total", "balance"
_MAY_BE_THE_RESULT = "", "cash_out", "prize", "buy_in", "start", "end", *_RUNNING
