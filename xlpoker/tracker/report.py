"""What an import tells the user, on the command line or in a dialog."""

import dataclasses
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from xlpoker.tracker.importing import Plan
from xlpoker.tracker.schema import Session, Transfer


@dataclass(frozen=True, slots=True)
class Totals:
    """Amounts are in the home currency."""

    sessions: int
    profit: float
    hours: float
    transfers: float
    tournaments: int

    @classmethod
    def of(cls, sessions: Sequence[Session], transfers: Sequence[Transfer]) -> "Totals":
        return cls(
            len(sessions),
            round(math.fsum(session.profit * session.rate for session in sessions), 8) + 0.0,
            round(math.fsum(session.hours or 0 for session in sessions), 8),
            round(math.fsum(transfer.amount * transfer.rate for transfer in transfers), 8) + 0.0,
            sum(session.kind == "Tournament" for session in sessions),
        )


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def as_json(plan: Plan) -> dict[str, object]:
    return dataclasses.asdict(Totals.of(plan.sessions, plan.transfers)) | {
        "hands": len(plan.hands),
        "duplicates": plan.duplicates,
        "corrected": len(plan.corrections),
        "rejected": [dataclasses.asdict(row) for row in plan.rejected],
        "warnings": list_warnings(plan),
    }


def describe_sources(plan: Plan) -> Iterator[str]:
    for reading, found in plan.sources:
        yield f"{reading.name}: {reading.layout}"
        yield f"  Read {_describe_rows(reading.sessions, reading.transfers, len(reading.hands))}."
        yield from (f"  {_suited(plan, remark)}" for remark in reading.remarks)
        yield from (f"  Rejected line {row.line}: {_suited(plan, row.reason + '.')}" for row in reading.rejected)
        if found.duplicates:
            yield f"  The tracker already has {count(found.duplicates, 'row')} of it."


def list_warnings(plan: Plan) -> list[str]:
    """Sentences on what was imported but deserves a look."""
    found = [f"{reading.name}: {_suited(plan, warning)}" for reading, _ in plan.sources for warning in reading.warnings]
    found += [f"{flag} had nothing to act on, and changed nothing." for flag in plan.unused_flags if not plan.can_ask]
    return found + [
        f"{row.file}, row {row.line}, doesn't count and wasn't compared with the new rows: {row.reason}."
        for row in plan.tracker.unreadable
    ]


def _suited(plan: Plan, text: str) -> str:
    """Flags are named only in a message's last sentences, which are of no use in a dialog."""
    return re.sub(r"(?<=[.?]) [A-Z][^.]* --[a-z].*", "", text) if plan.can_ask else text


def describe_result(plan: Plan, *, dry_run: bool) -> str:
    is_any = plan.sessions or plan.transfers or plan.hands
    added = _describe_rows(plan.sessions, plan.transfers, len(plan.hands)) if is_any else "nothing"
    corrected = f"{count(len(plan.corrections), 'row')} corrected, " if plan.corrections else ""
    return (
        f"{'Would add' if dry_run else 'Added'} {added}. "
        f"{corrected}{count(plan.duplicates, 'duplicate')} skipped, {count(len(plan.rejected), 'row')} rejected."
    )


def _describe_rows(sessions: Sequence[Session], transfers: Sequence[Transfer], hands: int) -> str:
    totals, text = Totals.of(sessions, transfers), count(len(sessions), "session")
    if sessions:
        dates = [session.date for session in sessions]
        text += f" ({min(dates)} to {max(dates)}, profit {totals.profit:,.2f}, {totals.hours:,.2f} hours)"
    if transfers:
        text += f" and {count(len(transfers), 'transfer')} (net {totals.transfers:,.2f})"
    return f"{text} and {count(hands, 'hand')}" if hands else text
