"""What an import tells the user, on the command line or in a dialog."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from xlpoker.tracker.fields import Hand, Record, Session, Transfer
from xlpoker.tracker.importing import Plan
from xlpoker.tracker.sources.cells import count
from xlpoker.tracker.sources.table import Reading


def totals_of(records: Sequence[Record]) -> dict[str, Any]:
    """Amounts are in the home currency."""
    sessions = [record for record in records if isinstance(record, Session)]
    transfers = [record for record in records if isinstance(record, Transfer)]
    return {
        "sessions": len(sessions),
        "profit": round(math.fsum(session.profit * session.rate for session in sessions), 8) + 0.0,
        "hours": round(math.fsum(session.hours or 0 for session in sessions), 8),
        "transfers": round(math.fsum(transfer.amount * transfer.rate for transfer in transfers), 8) + 0.0,
        "tournaments": sum(session.kind == "Tournament" for session in sessions),
        "hands": sum(isinstance(record, Hand) for record in records),
    }


def as_json(plan: Plan) -> dict[str, Any]:
    return totals_of([*plan.sessions, *plan.transfers, *plan.hands]) | {
        "hands_played": plan.histories.added if plan.histories else 0,
        "hands_refused": plan.histories.refused if plan.histories else {},
        "duplicates": plan.duplicates,
        "corrected": sum(not new or replace(new, key=old.key) != old for old, new in plan.corrections),
        "rejected": [row._asdict() for row in plan.rejected],
    }


def describe_reading(reading: Reading) -> Iterator[str]:
    yield f"{reading.name}: {reading.layout}"
    yield f"  Read {_describe_rows(reading.records)}."
    yield from (f"  {remark}" for remark in reading.remarks)


def describe_details(plan: Plan) -> Iterator[str]:
    for reading in plan.readings:
        yield from describe_reading(reading)
    yield from plan.remarks
    yield from (f"Rejected line {row.line}: {row.reason}, in {row.file}." for row in plan.rejected)


def list_warnings(plan: Plan) -> list[str]:
    """Sentences on what was imported but deserves a look."""
    return plan.warnings + [
        f"{row.file}, row {row.line}, doesn't count: {row.reason}." for row in plan.tracker.unreadable
    ]


def describe_result(plan: Plan, *, dry_run: bool) -> str:
    records: list[Record] = [*plan.sessions, *plan.transfers, *plan.hands]
    corrected = as_json(plan)["corrected"]
    added = [_describe_rows(records)] if records else []
    if plan.histories and plan.histories.added:
        added.append(f"the histories of {count(plan.histories.added, 'hand')}")
    return (
        f"{'Would add' if dry_run else 'Added'} {', and '.join(added) or 'nothing'}. "
        + f"{count(corrected, 'row')} corrected, " * bool(corrected)
        + f"{count(plan.duplicates, 'duplicate')} skipped, {count(len(plan.rejected), 'row')} rejected."
    )


def _describe_rows(records: Sequence[Record]) -> str:
    totals = totals_of(records)
    text = count(totals["sessions"], "session")
    if dates := [record.date for record in records if isinstance(record, Session)]:
        text += f" ({min(dates)} to {max(dates)}, profit {totals['profit']:,.2f}, {totals['hours']:,.2f} hours)"
    if transfers := sum(isinstance(record, Transfer) for record in records):
        text += f" and {count(transfers, 'transfer')} (net {totals['transfers']:,.2f})"
    return f"{text} and {count(totals['hands'], 'hand')}" if totals["hands"] else text
