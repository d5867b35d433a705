"""Writes a player's history as CSV that `xlpoker import` reads back unchanged. Its columns are only ever added to."""

import re
from collections.abc import Iterable

from openpyxl.utils.escape import unescape

from xlpoker.tracker.fields import SESSIONS, TRANSFERS, Log, Record, Session, Transfer
from xlpoker.xlsx.cells import encoded

FIRST_COLUMNS = (
    *("date", "start", "kind", "game", "place", "stakes", "big_blind", "buy_in", "cash_out", "profit", "hours"),
    *("hands", "currency", "rate", "finish", "entrants", "transfer", "notes"),
)
"""Every export has these."""
_BY_AGE = sorted(SESSIONS.fields.values(), key=lambda field: field.since)
COLUMNS = (*FIRST_COLUMNS, *(field.export_name for field in _BY_AGE if field.since > 1))
TRANSFER = "Transfer"
"""The kind of a row that is no session."""

_MARK = "'"
_NOT_TEXT_TO_A_SPREADSHEET = re.compile(
    r"""[\s'"=+\-@＝＋－＠−]|[\W\d]*\d[\W\d]*$|[\d.,]+e[-+]?\d+$|\d\d?(?::\d\d)* ?[ap]m$|(?:true|false)$|#""",
    re.IGNORECASE,
)


def protect(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula, a number or a date."""
    return (_MARK if _NOT_TEXT_TO_A_SPREADSHEET.match(text) else "") + encoded(text)


def unprotect(text: str) -> str:
    return unescape(text.removeprefix(_MARK))


def to_csv(sessions: Iterable[Session], transfers: Iterable[Transfer]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel shows accents wrongly."""
    rows = [_fields(SESSIONS, session) | {"buy_in": _whole_cost(session)} for session in sessions]
    rows += [_fields(TRANSFERS, transfer) | {"kind": TRANSFER} for transfer in transfers]
    lines = [COLUMNS, *([_cell(row.get(column)) for column in COLUMNS] for row in rows)]
    return "".join(",".join(line) + "\r\n" for line in lines).encode("utf-8-sig")


def _whole_cost(session: Session) -> float | None:
    """An export's `buy_in` has every entry and the rebuys in it."""
    if session.buy_in is None or not (session.rebuys or session.entries):
        return session.buy_in
    return round(session.buy_in * (session.entries or 1) + (session.rebuys or 0), 9)


def _fields(log: Log, record: Record) -> dict[str, object]:
    return {field.export_name: getattr(record, name) for name, field in log.fields.items()}


def _cell(value: object) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, str):
        # The csv module can't be told to quote text but not empty cells and dates.
        return '"' + protect(value).replace('"', '""') + '"'
    return str(value).removesuffix(".0")
