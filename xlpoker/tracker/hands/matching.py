"""Brings the sessions that the hands make together with those that the tracker has, so that none counts twice."""

import datetime
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from xlpoker.registry import quote
from xlpoker.tracker.fields import SESSIONS, Session, profit_of
from xlpoker.tracker.hands.sessions import Cover
from xlpoker.tracker.options import Choice, Options, Question, QuestionError

_THE_PLAYERS_OWN = "game", "place", "notes", "rate", "expenses", "rakeback", "backers"
"""A session keeps these when its hands change it."""
_MOST_QUOTED = 6


@dataclass
class Changes:
    added: list[Session] = field(default_factory=list)
    changed: list[tuple[Session, Session | None]] = field(default_factory=list)
    left_out: list[Session] = field(default_factory=list)
    """The tracker has hands of these that the store lacks."""

    def follow(self, rows: Sequence[Session], session: Session) -> None:
        """The first row becomes the session, with what the player added to any of them."""
        extras = {name: sum(getattr(row, name) or 0 for row in rows) for name in _THE_PLAYERS_OWN if _is_money(name)}
        own = {name: getattr(rows[0], name) or getattr(session, name) for name in _THE_PLAYERS_OWN}
        own |= {name: amount or None for name, amount in extras.items()}
        own["notes"] = "; ".join(dict.fromkeys(row.notes for row in rows if row.notes)) or session.notes
        own["rate"] = rows[0].rate if rows[0].currency == session.currency else session.rate
        self.changed.append((rows[0], replace(session, **own, profit=round(session.profit + profit_of(extras), 9))))
        self.changed += ((row, None) for row in rows[1:])


def _is_money(name: str) -> bool:
    return bool(SESSIONS.fields[name].sign)


def match(before: Sequence[Session], after: Sequence[Session], rows: Sequence[Session], options: Options) -> Changes:
    """`before` and `after` are the store's sessions without this import and with it, and `rows` the tracker's.

    Only what this import changes is looked at, so a session that the player edited or deleted stays so.
    """
    earlier = {session.key: session for session in before}
    ours = defaultdict(list)
    for row in rows:
        if cover := Cover.of(row.key):
            ours[cover.play].append((cover, row))
    changes, new = Changes(), []
    for session in after:
        was = earlier.get(session.key)
        if was and (was.profit, was.hours, was.big_blind) == (session.profit, session.hours, session.big_blind):
            continue
        cover = Cover.of(session.key)
        assert cover
        met = [(theirs, row) for theirs, row in ours[cover.play] if theirs.meets(cover)]
        if was and (was.profit, was.big_blind) == (session.profit, session.big_blind):
            unedited = (row for _, row in met if math.isclose(row.hours or 0, was.hours or 0, abs_tol=1e-6))
            changes.changed += ((row, replace(row, hours=session.hours)) for row in unedited)
        elif not met:
            new.append(session)
        elif not cover.includes([theirs for theirs, _ in met]):
            changes.left_out.append(session)
        elif was or [theirs for theirs, _ in met] != [cover]:
            changes.follow([row for _, row in met], session)
    _add_unless_typed(new, [row for row in rows if not Cover.of(row.key)], options, changes)
    return changes


def _add_unless_typed(new: list[Session], others: list[Session], options: Options, changes: Changes) -> None:
    by_date = defaultdict(list)
    for row in others:
        by_date[row.date].append(row)
    twins = [(one, [row for day in _days(one) for row in by_date[day] if may_be_same(one, row)]) for one in new]
    if not options.separate and options.correct is None and any(rows for _, rows in twins):
        raise QuestionError(same_play_question([(session, rows[0]) for session, rows in twins if rows]))
    taken: set[int] = set()
    for session, rows in twins:
        free = [row for row in rows if id(row) not in taken]
        if session.kind == "Tournament":  # A day's tournaments pair off, whereas one row may sum up several sittings.
            rows = free = sorted(free, key=lambda row: abs(row.profit - session.profit))[:1]
        taken.update(map(id, free))
        if options.separate or not rows or (options.correct and not free):
            changes.added.append(session)
        elif options.correct:
            changes.follow(free, session)


def _days(session: Session) -> list[datetime.date]:
    past_midnight = session.start and session.end and session.end < session.start
    return [session.date + datetime.timedelta(days) for days in range(2 if past_midnight else 1)]


def may_be_same(from_hands: Session, row: Session) -> bool:
    """Of two sessions on one day: whether nothing tells them apart."""

    def differ(ours: float | None, theirs: float | None) -> bool:
        return bool(ours and theirs and abs(ours - theirs) > 0.15 * ours)  # A typed buy-in may leave out the fee.

    if row.kind != from_hands.kind or row.online == "Live":
        return False
    measure = "buy_in" if row.kind == "Tournament" else "big_blind"
    return not differ(getattr(from_hands, measure), getattr(row, measure))


def same_play_question(pairs: Sequence[tuple[Session, Session]]) -> Question:
    lines = [
        f"{ours.date}: the hands show {ours.profit:+,.2f} at {ours.place} {ours.stakes or ours.kind.lower()}, and the "
        f"other row has {row.profit:+,.2f}{f' at {quote(row.place)}' if row.place else ''}."
        for ours, row in pairs[:_MOST_QUOTED]
    ]
    lines += [f"There are {len(pairs) - _MOST_QUOTED:,} more."] * (len(pairs) > _MOST_QUOTED)
    text = "\n".join(["You may have typed or imported some of these sessions already.", *lines, "Are they the same?"])
    choices = (
        Choice("Yes: keep my rows as they are", Options(correct=False)),
        Choice("Yes: take the figures from the hands", Options(correct=True)),
        Choice("No: they are other sessions, so add them", Options(separate=True)),
    )
    return Question(text, choices)
