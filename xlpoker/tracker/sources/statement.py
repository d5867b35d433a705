"""A site's account statement: a row for each movement of money, beside a running balance."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from xlpoker.tracker.identity import digest
from xlpoker.tracker.schema import Session, Transfer
from xlpoker.tracker.sources.cells import BadRowError, Cell, Row, plain, show
from xlpoker.tracker.sources.columns import Columns
from xlpoker.tracker.sources.dates import Moment
from xlpoker.tracker.sources.homemade.timing import read_timing
from xlpoker.tracker.sources.labels import ask_meaning, meaning_given, read_currency
from xlpoker.tracker.sources.numbers import agree, rough_value, tidy
from xlpoker.tracker.sources.rates import NO_RATE, settle_rates
from xlpoker.tracker.sources.rows import leave_out_undated, read_rows
from xlpoker.tracker.sources.words import MOVES, kind_of_type, mentions

_MONEY = "amount", "money_in", "money_out"
_FIELDS = ("date", "start", *_MONEY, "balance", "kind", "number", "game", "currency", "name", "notes", "harmless")
_NUMBER = re.compile(r"(?<![\d.,])\d{5,}(?![.,]?\d)|(?<=#)\d+")


class _Movement(NamedTuple):
    row: Row
    when: Moment
    amount: float
    currency: str
    action: str
    kind: str


def is_statement(columns: Columns) -> bool:
    has_profit = any("profit" in column.heading.fields for column in columns)
    columns.match(_FIELDS)
    has_money = columns.of("amount") or (columns.of("money_in") and columns.of("money_out"))
    if has_profit or columns.of("profit", "buy_in") or not (has_money and columns.of("date", "start")):
        return False
    actions = columns.of("kind") or (columns.of("notes", "name", "") if columns.of("balance") else [])
    has_entries = any(column.share(lambda cell: mentions(cell, "entry")) > 0.1 for column in actions)
    return has_entries or bool(actions and columns.of("number"))


def read(columns: Columns, totals: list[Row]) -> None:
    reader, reading = columns.reader, columns.reader.reading
    reading.layout = "account statement"
    if not columns.of("kind"):
        texts = columns.of("notes", "name", "")
        max(texts, key=lambda column: column.share(lambda cell: mentions(cell, "entry"))).field = "kind"
    columns.settle()
    leave_out_undated(reader, ("date", "start"))
    reader.settle(("date", "start"), (*_MONEY, "balance"))
    has_signs = any(min(column.numbers, default=0) < 0 for column in columns.of("amount"))
    movements: list[_Movement] = []

    def collect(row: Row) -> list[Session]:
        movements.append(_movement(columns, row, has_signs))
        return []

    read_rows(reader, collect)
    _check_balance(columns, movements)
    if movements and movements[0].when.exact() > movements[-1].when.exact():
        movements.reverse()
    _group(columns, movements)
    for column in columns.of(""):
        is_twin = sum(other.title == column.title for other in columns) > 1
        if (is_twin or column.heading.currency) and any(column.numbers):
            reading.warn(f"{column}, which comes to {sum(column.numbers):,.2f}, is not counted.")
    settle_rates(reading, in_a_column="currency" in reader.fields)


def _movement(columns: Columns, row: Row, has_signs: bool) -> _Movement:
    reader = columns.reader
    amount, paid_in, paid_out = (reader.amount(row, field, signed=True) for field in _MONEY)
    action = " ".join(re.sub(r"#?\d[\d.,]*", "", plain(reader.cell(row, "kind"))).split())
    is_entry = mentions(action, "entry") and not mentions(action, "refund")
    kind = meaning_given(reader.reading, action) or kind_of_type(action)
    if "amount" not in reader.fields:
        amount = tidy(abs(paid_in or 0) - abs(paid_out or 0))
    elif amount is None:
        raise BadRowError(f"{reader.title('amount')} is empty")
    elif not has_signs and (is_entry or kind == "withdrawal"):
        amount = -amount
    if kind in ("cash", "unknown") and not meaning_given(reader.reading, action):
        kind = "other" if mentions(action, "cash") else ""
    currency = read_currency(reader, row, list(_MONEY))
    return _Movement(row, read_timing(reader, row)[0], amount, currency, action, kind or ("entry" if is_entry else ""))


def _as_id(cell: Cell) -> str:
    """A spreadsheet may have formatted it as an amount."""
    return f"{number:.0f}" if (number := rough_value(cell)) and number.is_integer() else plain(cell)


def _numbers(columns: Columns, movements: list[_Movement]) -> dict[int, str]:
    """Each line's tournament number. Unlike a transaction's own id, it is in the column where numbers come again."""
    options: list[dict[int, str]] = [{}]
    for column in columns.of("number") or columns.of("", "harmless", "kind", "game", "name", "notes"):
        cells = {movement.row.line: _as_id(movement.row.at(column.index)) for movement in movements}
        found = {line: match[0] for line, text in cells.items() if (match := _NUMBER.search(text))}
        options.append({line: text for line, text in cells.items() if text} if column.field == "number" else found)
    return max(options, key=lambda numbers: (len(numbers) - len(set(numbers.values())), len(numbers)))


def _group(columns: Columns, movements: list[_Movement]) -> None:
    reader, reading = columns.reader, columns.reader.reading
    numbers = _numbers(columns, [movement for movement in movements if movement.kind not in MOVES])
    rows = [(movement, numbers.get(movement.row.line, "")) for movement in movements]
    events = {number for movement, number in rows if number and movement.kind == "tournament"}
    # A bare "Buy-in" is a tournament's if its other cells say so, or a column gives tournament numbers.
    for movement, number in rows:
        is_named = any(mentions(cell, "tournament") for cell in movement.row.cells)
        if number and movement.kind == "entry" and (is_named or "number" in reader.fields):
            events.add(number)
    sessions: dict[tuple[str, str, str], list[_Movement]] = defaultdict(list)
    others: dict[str, list[float]] = defaultdict(list)
    for movement, number in rows:
        if movement.kind in MOVES:
            origin, date = reader.origin(movement.row), movement.when.date
            reading.transfers.append(
                Transfer(date, movement.amount, movement.currency, NO_RATE, movement.action, origin)
            )
        elif movement.kind == "cash":
            sessions["Cash", f"{number} {movement.when.date}", movement.currency].append(movement)
        elif movement.kind == "tournament" or (number in events and movement.kind != "ignore"):
            if not number:
                reader.warn(movement.row, "it has no tournament number, so it is a session of its own.", "numbers")
            sessions["Tournament", number or f"line {movement.row.line}", movement.currency].append(movement)
        elif movement.kind != "ignore" and movement.amount:
            others[movement.action].append(movement.amount)
    for (kind, number, _), found in sessions.items():
        if not (mentions(found[-1].action, "refund") and agree(sum(movement.amount for movement in found), 0)):
            reading.sessions.append(_session(columns, kind == "Cash", number, found))
    for action, amounts in others.items():
        question = ask_meaning(reading, action)
        if reading.offer(question):
            left_out = f"Left out {show(action)} ({len(amounts):,} in all, net {sum(amounts):,.2f})"
            reading.warn(f"{left_out}. To count it, {question.advice[0].lower()}{question.advice[1:]}")


def _session(columns: Columns, is_cash: bool, number: str, movements: list[_Movement]) -> Session:
    reader, first = columns.reader, movements[0]
    refunded = sum(movement.amount for movement in movements if mentions(movement.action, "refund"))
    paid = [-movement.amount for movement in movements if movement.amount < 0]
    profit, put_in = tidy(sum(movement.amount for movement in movements)), max(sum(paid) - refunded, 0)
    buy_in, has_number = min(paid[0] if paid else 0, put_in), not is_cash and not number.startswith("line")
    if has_number and not paid:
        reader.warn(first.row, f"tournament {number} has no buy-in in this file.", "tournaments without a buy-in")
    return Session(
        date=first.when.date,
        profit=profit,
        start=first.when.start,
        kind="Cash" if is_cash else "Tournament",
        buy_in=tidy(buy_in),
        rebuys=tidy(put_in - buy_in) or None,
        cash_out=tidy(profit + put_in),
        currency=first.currency,
        rate=NO_RATE,
        notes=" | ".join(filter(None, [reader.text(first.row, "name", "game", "notes"), f"#{number}" * has_number])),
        key=digest(["tournament", number, first.currency]) if has_number else reader.origin(first.row),
    )


def _check_balance(columns: Columns, movements: list[_Movement]) -> None:
    """A balance that moves by other than the amounts shows a missing row or a wrong sign."""
    reader = columns.reader
    for currency in {movement.currency for movement in movements}:
        levels = ((m, rough_value(reader.cell(m.row, "balance"))) for m in movements if m.currency == currency)
        known = [(movement, level) for movement, level in levels if level is not None]
        breaks = (
            [
                (m.row, level - before, m.amount)
                for (_, before), (m, level) in pairwise(rows)
                if not agree(level - before, m.amount)
            ]
            for rows in (known, known[::-1])
        )
        for row, step, amount in min(breaks, key=len):
            reader.warn(row, f"the balance moves by {step:,.2f}, but the amount is {amount:,.2f}.", "the balance")
