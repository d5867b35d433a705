"""Writes a player's history as CSV that `xlpoker import` reads back unchanged."""

import dataclasses
from collections.abc import Iterable

from xlpoker.tracker.readers.exported import COLUMNS, TRANSFER, protect
from xlpoker.tracker.schema import Session, Transfer


def to_csv(sessions: Iterable[Session], transfers: Iterable[Transfer]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel shows accents wrongly."""
    rows = [_fields(session) for session in sessions]
    rows += [_fields(transfer) | {"kind": TRANSFER, "transfer": transfer.amount} for transfer in transfers]
    lines = [COLUMNS, *([_cell(row.get(column)) for column in COLUMNS] for row in rows)]
    return "".join(",".join(line) + "\r\n" for line in lines).encode("utf-8-sig")


def _fields(record: Session | Transfer) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def _cell(value: object) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, str):
        # The csv module can't be told to quote text but not empty cells and dates.
        return '"' + protect(value).replace('"', '""') + '"'
    return str(value).removesuffix(".0")
