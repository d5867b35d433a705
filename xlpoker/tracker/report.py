"""What an import tells the user, on the command line or in a dialog."""

import dataclasses
import datetime
from collections.abc import Iterator, Sequence

from xlpoker.tracker.duplicates import Sorted
from xlpoker.tracker.importing import Plan, Source, Totals
from xlpoker.tracker.schema import Session, Transfer

_MOST_DATES_LISTED = 5


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def as_json(plan: Plan) -> dict[str, object]:
    return dataclasses.asdict(Totals.of(plan.sessions, plan.transfers)) | {
        "duplicates": plan.duplicates,
        "rejected": [dataclasses.asdict(row) for row in plan.rejected],
    }


def describe_sources(plan: Plan) -> Iterator[str]:
    for source in plan.sources:
        reading = source.reading
        yield f"{source.name}: {reading.layout}"
        yield f"  Read {_describe_rows(reading.sessions, reading.transfers)}."
        yield from (f"  {remark}" for remark in reading.remarks)
        yield from (f"  Rejected line {row.line}: {row.reason}." for row in reading.rejected)
        if source.duplicates:
            yield f"  Skipped {count(source.duplicates, 'duplicate')}."


def list_warnings(plan: Plan) -> list[str]:
    """Sentences on what was imported but deserves a look."""
    return list(_warnings(plan))


def list_rejections(plan: Plan) -> list[str]:
    return [f"{row.file}, line {row.line}: {row.reason}." for row in plan.rejected]


def _warnings(plan: Plan) -> Iterator[str]:
    for source in plan.sources:
        yield from (f"{source.name}: {warning}" for warning in (*source.reading.warnings, *_doubts(source)))
    for row in plan.tracker.unreadable:
        yield f"{row.file}, row {row.line}, doesn't count and wasn't compared with the new rows: {row.reason}."


def describe_result(plan: Plan, *, dry_run: bool) -> str:
    added = _describe_rows(plan.sessions, plan.transfers) if plan.sessions or plan.transfers else "nothing"
    return (
        f"{'Would add' if dry_run else 'Added'} {added}. "
        f"{count(plan.duplicates, 'duplicate')} skipped, {count(len(plan.rejected), 'row')} rejected."
    )


def _describe_rows(sessions: Sequence[Session], transfers: Sequence[Transfer]) -> str:
    totals, text = Totals.of(sessions, transfers), count(len(sessions), "session")
    if sessions:
        dates = [session.date for session in sessions]
        text += f" ({min(dates)} to {max(dates)}, profit {totals.profit:,.2f}, {totals.hours:,.2f} hours)"
    if transfers:
        text += f" and {count(len(transfers), 'transfer')} (net {totals.transfers:,.2f})"
    return text


def _doubts(source: Source) -> Iterator[str]:
    both: list[Sorted[Session] | Sorted[Transfer]] = [source.sessions, source.transfers]
    if edited := [row.date for found in both for row in found.edited]:
        yield (
            f"Skipped {_name_rows(edited)} that the tracker has with the same date and result but other details. "
            "If it is separate play, add --exact-duplicates."
        )
    if lookalikes := [row.date for found in both for row in found.lookalikes]:
        yield (
            f"Counted as new {_name_rows(lookalikes)} with the start time, result or place of an earlier row that day. "
            "If one is a correction of the other, delete the wrong one in the tracker."
        )


def _name_rows(days: Sequence[datetime.date]) -> str:
    dates = sorted(set(map(str, days)))
    more = " and others" if len(dates) > _MOST_DATES_LISTED else ""
    return f"{count(len(days), 'row')} ({', '.join(dates[:_MOST_DATES_LISTED])}{more})"
