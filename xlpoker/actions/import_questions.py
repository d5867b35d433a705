"""The importer's questions, and its reading of a file, as dialogs."""

from collections.abc import Callable

from xlpoker.actions import steps
from xlpoker.actions.import_report import describe_reading
from xlpoker.actions.steps import DropDown, Steps
from xlpoker.refusal import RefusalError
from xlpoker.tracker.fields import SESSIONS, Session, Transfer
from xlpoker.tracker.options import Options, Question
from xlpoker.tracker.sources.table import Reading
from xlpoker.tracker.sources.words import MEANINGS

_FIRST_ROWS = 6
_PREVIEWED = "date", "kind", "place", "stakes", "buy_in", "entries", "rebuys", "cash_out", "bounties", "profit", "hours"
_LABELS = {"ignore": "(not used)"} | {
    meaning: label for meaning, label in sorted(MEANINGS.items(), key=lambda pair: pair[1]) if meaning != "ignore"
}


def ask_question(question: Question, shorten: Callable[[str], str]) -> Steps[Options]:
    text = shorten(question.text)
    while question.typed:
        try:
            return question.typed((yield from steps.ask_text(text)))
        except RefusalError as error:
            text = f"{error}\n\n{shorten(question.text)}"
    return question.choices[(yield from steps.choose(text, [choice.label for choice in question.choices]))].answer


def review_reading(reading: Reading, shorten: Callable[[str], str]) -> Steps[Options]:
    """What the user changes, which is nothing if the reading is right."""
    columns, meanings = [column for column in reading.columns if column.cells], list(_LABELS)
    drop_downs = [
        DropDown(
            column.title,
            list(_LABELS.values()),
            meanings.index(column.meaning) if column.meaning in _LABELS else 0,
        )
        for column in columns
    ]
    is_in_cents = int(bool(reading.used.cents))
    drop_downs.append(DropDown("The amounts are", ["Whole units", "Cents"], is_in_cents))
    drop_downs += [DropDown("Your answers so far", ["Keep them", "Ask me again"], 0)] * bool(reading.used.said())
    lines = [*map(str.strip, describe_reading(reading)), "Check the first rows, and what each column is taken for."]
    chosen = yield from steps.form(shorten("\n".join(lines)), _first_rows(reading), drop_downs, "Continue")
    cents, *again = chosen[len(columns) :]
    changes = Options(cents=None if cents == is_in_cents else bool(cents), afresh=any(again) or None)
    for column, drop_down, position in zip(columns, drop_downs, chosen, strict=False):
        if position != drop_down.selected:
            changes |= column.meaning_is(meanings[position])
    return changes


def _first_rows(reading: Reading) -> list[list[str]]:
    """As the tracker will have them, in the columns that they fill."""
    rows: list[dict[str, object]] = []
    for record in reading.records[:_FIRST_ROWS]:
        if isinstance(record, Session):
            rows.append({name: getattr(record, name) for name in _PREVIEWED})
        elif isinstance(record, Transfer):
            rows.append({"date": record.date, "kind": f"Transfer of {record.amount:,.2f}"})
    names = [name for name in _PREVIEWED if any(row.get(name) not in (None, "") for row in rows)]
    cells = [[_shown(row.get(name)) for name in names] for row in rows]
    return [[SESSIONS.fields[name].heading for name in names], *cells] if rows else []


def _shown(value: object) -> str:
    return f"{value:,.2f}" if isinstance(value, float) else str(value or "")
