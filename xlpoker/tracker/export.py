"""Writes a player's history as CSV that `xlpoker import` reads back unchanged."""

import dataclasses
from collections.abc import Iterable

from xlpoker.tracker.schema import Session, Transfer
from xlpoker.tracker.sources.exported import ADDED_COLUMNS, COLUMNS, TRANSFER, protect
from xlpoker.tracker.sources.numbers import tidy


def to_csv(sessions: Iterable[Session], transfers: Iterable[Transfer]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel shows accents wrongly."""
    rows = [_fields(session) | {"buy_in": _whole_buy_in(session)} for session in sessions]
    rows += [_fields(transfer) | {"kind": TRANSFER, "transfer": transfer.amount} for transfer in transfers]
    columns = COLUMNS + ADDED_COLUMNS
    lines = [columns, *([_cell(row.get(column)) for column in columns] for row in rows)]
    return "".join(",".join(line) + "\r\n" for line in lines).encode("utf-8-sig")


def _whole_buy_in(session: Session) -> float | None:
    return tidy(session.buy_in + session.rebuys) if session.buy_in is not None and session.rebuys else session.buy_in


def _fields(record: Session | Transfer) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def _cell(value: object) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, str):
        # The csv module can't be told to quote text but not empty cells and dates.
        return '"' + protect(value).replace('"', '""') + '"'
    return str(value).removesuffix(".0")
