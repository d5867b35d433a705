"""A site's account statement: a row for each movement of money, beside a running balance."""

import re
from collections import defaultdict
from typing import NamedTuple

from xlpoker.tracker.fields import Record, Session, Transfer
from xlpoker.tracker.options import Options, Progress
from xlpoker.tracker.sources.cells import BadRowError, Cell, Row, digest, plain, show
from xlpoker.tracker.sources.numbers import agree, rough_value, tidy
from xlpoker.tracker.sources.rates import NO_RATE
from xlpoker.tracker.sources.values import Moment, Values
from xlpoker.tracker.sources.words import MOVES, kind_of_type, mentions

_MONEY = "amount", "money_in", "money_out"
_NUMBER = re.compile(r"(?<![\d.,])\d{5,}(?![.,]?\d)|(?<=#)\d+")


class _Movement(NamedTuple):
    row: Row
    when: Moment
    amount: float
    currency: str
    action: str
    kind: str


def read_statement(values: Values, progress: Progress) -> None:
    table, movements = values.table, list[_Movement]()
    texts = table.of("kind") or table.of("notes", "name", "")
    actions = max(texts, key=lambda column: column.share(lambda cell: mentions(cell, "entry")))
    has_signs = any(column.extremes[0] < 0 for column in table.of("amount"))

    def collect(row: Row) -> list[Record]:
        amount, paid_in, paid_out = (values.amount(row, meaning) for meaning in _MONEY)
        action = " ".join(re.sub(r"#?\d[\d.,]*", "", plain(row.at(actions.index))).split())
        is_entry, kind = mentions(action, "entry") and not mentions(action, "refund"), kind_of_type(action)
        if kind in ("cash", "unknown", ""):  # A bare "Buy-in" is a tournament's if another cell says so.
            is_event = "number" in values.columns or any(mentions(cell, "tournament") for cell in row.cells)
            kind = "tournament" if is_entry and is_event and not mentions(action, "cash") else "other"
        kind = table.type_given(action) or kind
        if "amount" not in values.columns:
            amount = tidy(abs(paid_in or 0) - abs(paid_out or 0))
        elif amount is None:
            raise BadRowError(f"{values.title('amount')} is empty")
        elif not has_signs and (is_entry or kind == "withdrawal"):
            amount = -amount
        movements.append(_Movement(row, values.began(row), amount, values.currency(row, _MONEY), action, kind))
        return []

    values.read_rows(collect, progress)
    if movements and movements[0].when.exact() > movements[-1].when.exact():
        movements.reverse()
    _check_balance(values, movements)
    _group(values, movements)


def _as_a_label(cell: Cell) -> str:
    """A spreadsheet may have formatted a tournament's number as an amount."""
    return f"{number:.0f}" if (number := rough_value(cell)) and number % 1 == 0 else plain(cell)


def _numbers(values: Values, movements: list[_Movement]) -> dict[int, str]:
    """Each line's tournament number. Unlike a transaction's own id, it is in the column where numbers come again."""
    candidates: list[dict[int, str]] = [{}]
    for column in values.table.of("number") or values.table.of("", "harmless", "kind", "game", "name", "notes"):
        texts = {row.line: _as_a_label(row.at(column.index)) for row, *_ in movements}
        found = {line: match[0] for line, text in texts.items() if (match := _NUMBER.search(text))}
        candidates.append({line: text for line, text in texts.items() if text} if column.meaning == "number" else found)
    return max(candidates, key=lambda numbers: (len(numbers) - len(set(numbers.values())), len(numbers)))


def _group(values: Values, movements: list[_Movement]) -> None:
    table, records = values.table, values.table.reading.records
    numbers = _numbers(values, [movement for movement in movements if movement.kind not in MOVES])
    events = {numbers.get(movement.row.line) for movement in movements if movement.kind == "tournament"}
    sessions: dict[tuple[bool, str, str], list[_Movement]] = defaultdict(list)
    for movement in movements:
        row, when, amount, currency, action, kind = movement
        number = numbers.get(row.line, "")
        if kind in MOVES:
            key = values.origin(row)
            records.append(
                Transfer(date=when.date, amount=amount, currency=currency, rate=NO_RATE, notes=action, key=key)
            )
        elif kind == "cash":
            sessions[False, f"{number} {when.date}", currency].append(movement)
        elif kind == "tournament" or (number in events and kind != "ignore"):
            sessions[bool(number), number or f"line {row.line}", currency].append(movement)
        elif kind != "ignore" and amount:
            amounts = [other.amount for other in movements if other.action == action]
            text = f"what are the rows {show(action)} ({len(amounts):,} in all, net {sum(amounts):,.2f})?"
            raise table.ask_type(action, text, default=Options(types={action: "ignore"}))
    for (has_number, number, _), found in sessions.items():
        if not (mentions(found[-1].action, "refund") and agree(sum(movement.amount for movement in found), 0)):
            records.append(_session(values, number * has_number, found))


def _session(values: Values, number: str, movements: list[_Movement]) -> Session:
    first = movements[0]
    refunded = sum(movement.amount for movement in movements if mentions(movement.action, "refund"))
    paid = [-movement.amount for movement in movements if movement.amount < 0]
    profit, put_in = tidy(sum(movement.amount for movement in movements)), max(sum(paid) - refunded, 0)
    buy_in = min(paid[0] if paid else 0, put_in)
    if first.kind != "cash" and not (number and paid):
        values.table.warn(first.row, "this tournament's other rows, or its buy-in, are not in the file.", "tournaments")
    return Session(
        date=first.when.date,
        start=first.when.clock,
        kind="Cash" if first.kind == "cash" else "Tournament",
        buy_in=tidy(buy_in),
        rebuys=tidy(put_in - buy_in) or None,
        cash_out=tidy(profit + put_in),
        profit=profit,
        currency=first.currency,
        rate=NO_RATE,
        notes=" | ".join(filter(None, [values.text(first.row, "name", "game", "notes"), number and f"#{number}"])),
        key=digest(["tournament", number, first.currency]) if number else values.origin(first.row),
        **values.table.layout.usual,
    )


def _check_balance(values: Values, movements: list[_Movement]) -> None:
    """A balance that moves by other than the amounts shows a missing row or a wrong sign."""
    for currency in {movement.currency for movement in movements}:
        levels = [(m, rough_value(values.cell(m.row, "balance"))) for m in movements if m.currency == currency]
        # Rows without times may be in either order within a day, but then another row has the balance before.
        known = {round(level, 2) for _, level in levels if level is not None}
        jumps = [m for m, level in levels if level is not None and round(level - m.amount, 2) not in known]
        if len(jumps) > 1 + sum(level is None for _, level in levels):
            row, _, amount, *_ = jumps[1]
            values.table.settle_mismatch(f"on line {row.line} the balance doesn't move by the amount, {amount:,.2f}")
