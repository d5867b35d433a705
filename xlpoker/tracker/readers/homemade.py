"""A sheet that a player made, with whichever columns they thought of."""

import datetime
from functools import partial

from xlpoker.refusal import RefusalError
from xlpoker.tracker.options import Options
from xlpoker.tracker.readers.cells import BadRowError, Grid, Money, Row, has_no_value, key, show
from xlpoker.tracker.readers.columns import choose_columns, describe_lack, find_column, lacking
from xlpoker.tracker.readers.currencies import same_currency, settle_rates
from xlpoker.tracker.readers.kinds import Kind, kind_of, kind_of_type
from xlpoker.tracker.readers.names import understand, with_units
from xlpoker.tracker.readers.numbers import spell
from xlpoker.tracker.readers.results import check_profit_column, read_result
from xlpoker.tracker.readers.rows import read_rows
from xlpoker.tracker.readers.stakes import big_blind, restore_stakes
from xlpoker.tracker.readers.table import Table
from xlpoker.tracker.readers.timing import check_hours_column, read_timing
from xlpoker.tracker.schema import Reading, Session, Transfer

_PLAY = "buy_in", "cash_out", "profit", "rebuys", "bounties", "expenses", "loss"
_MOVES = "deposit", "withdrawal", "transfer"
_LABELS = "kind", "game", "stakes", "place"


def read(grid: Grid, header_at: int, options: Options) -> Reading:
    for below in grid.rows[header_at + 1 : header_at + 2]:
        grid.rows[header_at] = with_units(grid.rows[header_at], below)
    header = grid.rows[header_at]
    columns = choose_columns(header, grid.rows[header_at + 1 :], options.mapping, grid.name)
    if lacking(set(columns)):
        raise RefusalError(describe_lack(grid.name, header, set(columns)))
    table = Table(grid, header_at, columns, "home-made sheet", options)
    _describe_columns(table)
    read_rows(
        table,
        partial(_convert, table),
        dates=("date", "start", "end"),
        numbers=(*_PLAY, *_MOVES, "hours", "big_blind", "rate"),
        labels=(*_LABELS, "notes"),
        result="profit",
    )
    check_profit_column(table)
    check_hours_column(table)
    settle_rates(table.reading, table.name, options, in_a_column="currency" in columns)
    table.reading.unused_options = [
        f"--map {field}={name}" for field, name in options.mapping if find_column(header, name) is None
    ]
    return table.reading


def _describe_columns(table: Table) -> None:
    fields = {column: field for field, columns in table.columns.items() for column in columns}
    used = ", ".join(f"{fields[column]}={table.heading(column)}" for column in sorted(fields))
    table.remark(f"Columns: {used}.")
    if unused := table.unused_columns():
        others = ", ".join(show(table.header.at(column)) for column in unused)
        table.remark(f"Columns not used: {others}. To use one, add --map FIELD=COLUMN.")
        if not table.columns.keys() & {"profit", "buy_in", "cash_out"}:
            table.reading.warnings.append(
                "Only transfers were read. If a column holds results, add --map profit=COLUMN."
            )
    for column in unused:
        if key(table.header.at(column)) == "player" and len({key(row.at(column)) for row in table.rows} - {""}) > 1:
            table.reading.warnings.append(f"{table.heading(column)} has several names, and every row counts as yours.")


def _convert(table: Table, row: Row) -> list[Session | Transfer]:
    date, start, hours = read_timing(table, row)
    amounts = {field: table.amount(row, field, signed=field not in _PLAY[:2]) for field in (*_PLAY, *_MOVES)}
    currency, rate = _currency(table, row, amounts), table.rate(row, "rate", by_program=False)
    notes, kind = table.text(row, "notes"), _kind(table, row, hours)
    moves = [_signed(field, amount) for field in _MOVES if (amount := amounts[field])]
    played = [amount for field in _PLAY if (amount := amounts[field])]
    if kind in _MOVES and not moves:
        if len({abs(amount) for amount in played}) != 1 or (kind == "transfer" and not amounts["profit"]):
            raise BadRowError(f"it is a {kind}, but it doesn't hold one clear amount")
        moves = [_signed(kind, (amounts["profit"] if kind == "transfer" else None) or abs(played[0]))]
    transfers: list[Session | Transfer] = [Transfer(date, amount, currency, rate, notes) for amount in moves]
    if kind in _MOVES or (moves and not played and not hours):
        return transfers
    if not (played or hours or start or notes) and _is_unplayed(table, row):
        table.remark(f"Left out rows that have a date but no play, such as line {row.line}.", "unplayed")
        return []

    finish, entrants, hands = (table.count(row, field) or None for field in ("finish", "entrants", "hands"))
    is_tournament = kind == "Tournament" or (kind is None and bool(finish or entrants))
    if kind is None and not is_tournament:
        table.remark("Counted rows that don't name a tournament as cash games.")
    blind = table.amount(row, "big_blind")
    buy_in, cash_out, profit = read_result(table, row, amounts)
    stakes = _stakes(table, row, date)
    session = Session(
        date=date,
        profit=profit,
        start=start,
        kind="Tournament" if is_tournament else "Cash",
        game=table.label(row, "game"),
        place=table.label(row, "place"),
        stakes=stakes,
        big_blind=None if is_tournament else blind or big_blind(stakes),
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
    return [session, *transfers]


def _is_unplayed(table: Table, row: Row) -> bool:
    """A day in a calendar that was filled in ahead, where a formula may show a profit of 0."""
    fields = [field for field in table.columns if field not in ("date", "profit", "hours", "currency", "rate")]
    has_no_result = has_no_value(table.cell(row, "profit")) or table.columns.keys() >= {"buy_in", "cash_out"}
    return has_no_result and all(has_no_value(table.cell(row, field)) for field in fields)


def _kind(table: Table, row: Row, hours: float | None) -> Kind | None:
    for field in (*_LABELS, "notes"):
        cell = table.cell(row, field)
        kind = kind_of_type(cell) if field == "kind" else kind_of(cell)
        if field in ("place", "notes") and (hours or kind not in _MOVES):
            if not hours and kind_of_type(cell) in _MOVES and not has_no_value(table.cell(row, "profit")):
                table.warn(row, f"{show(cell)} was counted as play. If it is not, write just Deposit or Withdrawal.")
            continue  # "Bonus" or "tournament next week" in a note says nothing of the row.
        if kind == "other":
            raise BadRowError(
                f"{table.title(field)} is {show(cell)}, which is neither poker nor a transfer (Deposit or Withdrawal)"
            )
        if kind:
            return kind
    return None


def _signed(kind: str, amount: float) -> float:
    """People write withdrawals with and without a minus."""
    return -abs(amount) if kind == "withdrawal" else amount


def _currency(table: Table, row: Row, amounts: dict[str, float | None]) -> str:
    stated = table.label(row, "currency")
    signs = [
        (cell if isinstance(cell, Money) else spell(cell)).currency or understand(table.header.at(column)).currency
        for field, amount in amounts.items()
        if amount
        for column in table.columns[field]
        if not has_no_value(cell := row.at(column))
    ]
    found = [label for label in (stated, *signs) if label]
    for other in found[1:]:
        if not same_currency(found[0], other):
            raise BadRowError(f"it has amounts in both {found[0]} and {other}")
    return found[0] if found else ""


def _stakes(table: Table, row: Row, date: datetime.date) -> str:
    cell = table.cell(row, "stakes")
    restored = restore_stakes(cell, date)
    if restored is None:
        return table.label(row, "stakes")
    if restored:
        table.remark(f"Took the stakes {show(cell)}, which a spreadsheet made a date of, as {restored}.", restored)
    else:
        table.warn(row, f"a spreadsheet made the date {show(cell)} of the stakes, so they are left empty.")
    return restored
