"""Reads the tables of results that players bring, in three steps: propose a reading, settle it, and read.

A choice that changes the money, the player or a row's type is proved by the file, or else raised as a question.
"""

from dataclasses import replace
from functools import partial
from itertools import combinations

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits
from xlpoker.tracker.fields import Session
from xlpoker.tracker.inputs import Input
from xlpoker.tracker.options import Choice, Options, Progress, Question, QuestionError, ask
from xlpoker.tracker.saved import Saved, recall, remember
from xlpoker.tracker.sources import doubts, files, players
from xlpoker.tracker.sources.cells import RawSheet, digest, show
from xlpoker.tracker.sources.exported import read_exported
from xlpoker.tracker.sources.files import NoTableError
from xlpoker.tracker.sources.header import is_complete_header, split_at_header
from xlpoker.tracker.sources.layouts import EXPORT, HOME_MADE, STATEMENT
from xlpoker.tracker.sources.proposal import propose, require_date, require_result
from xlpoker.tracker.sources.rates import settle_rates
from xlpoker.tracker.sources.records import RecordMaker
from xlpoker.tracker.sources.rows import choose_rows, settle_total
from xlpoker.tracker.sources.statement import read_statement
from xlpoker.tracker.sources.table import Reading, Table
from xlpoker.tracker.sources.values import Values
from xlpoker.tracker.sources.words import kind_of_title, mentions, month_number

_MOST_TRIED = 50_000
"""Rows that are read again, to show the profit that each answer would give."""


def load_sheets(file: Input, saved: Saved, progress: Progress, options: Options) -> tuple[list[RawSheet], Options]:
    """Those that hold sessions, and the options that it took to find them."""
    limits.check_size(file.size, file.name, limits.LARGEST_FILE)
    with file.open() as opened:
        content = opened.read()
    if files.is_workbook(content):
        sheets = files.read_workbook(content, file.name, progress)
        topics = [digest(sheet.title for sheet in sheets)]
        used = Options(sheets=recall(saved, topics, options).sheets)
    else:
        topics, used = [digest(content[:1000].splitlines()[:1])], Options(encoding=options.encoding)
        usual = recall(saved, topics, Options()).encoding or "cp1252"
        sheets = [files.read_text(content, file.name, options.encoding, usual, may_ask=file.is_named)]
    chosen = _choose_sheets(sheets, file.name, used.sheets)
    remember(saved, topics, used)
    return chosen, used


def _choose_sheets(sheets: list[RawSheet], name: str, wanted: tuple[str, ...]) -> list[RawSheet]:
    titles = set(map(str.casefold, wanted))
    if missing := [title for title in wanted if all(title.casefold() != sheet.title.casefold() for sheet in sheets)]:
        raise RefusalError(f"{name} has no sheet {show(missing[0])}. It has {_list_titles(sheets)}.")
    sheets = [sheet for sheet in sheets if (sheet.title.casefold() in titles if titles else not sheet.is_hidden)]
    with_tables = [sheet for sheet in sheets if split_at_header(sheet)]
    if not with_tables or (titles and len(with_tables) < len(sheets)):
        problem = "has no row of headings with dates and amounts under it, such as Date, Buy-in and Cash-out"
        raise NoTableError(f"{name} {problem if any(sheet.rows for sheet in sheets) else 'is empty'}.")
    if len(with_tables) > 1 and not titles:
        tables = [Table(sheet, *found, Options(), {}) for sheet in with_tables if (found := split_at_header(sheet))]
        _check_alike(tables, name)
        _check_overlaps(tables, name)
    return with_tables


def _check_alike(tables: list[Table], name: str) -> None:
    """A sheet for each year has the same headings, and a summary has its own."""
    sheets, are_alike = [table.sheet for table in tables], len({frozenset(t.headings - {""}) for t in tables}) == 1
    if not (are_alike or all(kind_of_title(sheet.title) for sheet in sheets)):
        raise _ask_sheets(name, "different tables", sheets, [t.sheet for t in tables if is_complete_header(t.header)])


def _check_overlaps(tables: list[Table], name: str) -> None:
    """The sheets all count, so a backup copy would count twice, and a sheet for each player would be summed."""
    sheets, rows = [table.sheet for table in tables], [{tuple(row.cells) for row in table.rows} for table in tables]
    if any(2 * len(first & second) > min(len(first), len(second)) for first, second in combinations(rows, 2)):
        raise _ask_sheets(name, "mostly the same sessions", sheets, [])
    titles = [sheet.title for sheet in sheets if not (month_number(sheet.title) or mentions(sheet.title, "sheet"))]
    if sum(map(players.may_be_a_name, titles)) > 1:
        raise _ask_sheets(name, "what may be different people's results", sheets, [])


def _list_titles(sheets: list[RawSheet]) -> str:
    return ", ".join(show(sheet.title) for sheet in sheets)


def _ask_sheets(name: str, problem: str, sheets: list[RawSheet], likely: list[RawSheet]) -> QuestionError:
    groups = filter(None, [*([sheet] for sheet in sheets), likely, sheets])
    ways = dict.fromkeys(tuple(sheet.title for sheet in group) for group in groups)
    choices = (Choice(" and ".join(way), Options(sheets=way)) for way in ways)
    return ask(f"{name} has {problem} on the sheets {_list_titles(sheets)}. Which hold your sessions?", *choices)


def read_table(sheet: RawSheet, given: Options, saved: Saved, home: str, progress: Progress) -> Reading:
    try:
        table = _read(sheet, given, saved, progress)
        if table.layout is HOME_MADE:
            doubts.settle_columns(table)
        settle_total(table)
    except QuestionError as error:
        raise QuestionError(_with_profits(error.question, sheet, given, saved)) from None
    settle_rates(table.reading, table.options, home, in_a_column=bool(table.of("currency")))
    return table.reading


def _read(sheet: RawSheet, given: Options, saved: Saved, progress: Progress) -> Table:
    header, rows = split_at_header(sheet) or (sheet.rows[0], [])
    table = Table(sheet, header, rows, given, saved)
    propose(table)
    if table.layout is HOME_MADE:
        players.take_own_column(table)
    require_date(table)
    require_result(table)
    if table.layout is not EXPORT:
        choose_rows(table)
        players.take_own_rows(table)
    doubts.settle_cents(table, Options(**saved.get(table.reading.topics[0], {})).cents)
    values = Values(table)
    if table.layout is EXPORT:
        table.reading.is_ours = True
        values.years = range(1901, 10_000)  # Whatever the tracker held comes back, even a mistyped year.
        values.read_rows(partial(read_exported, values), progress)
    elif table.layout is STATEMENT:
        read_statement(values, progress)
    else:
        values.read_rows(RecordMaker(values).convert, progress)
        table.reading.left_out = {values.origin(row, "") for row in table.dropped}
    return table


def _with_profits(question: Question, sheet: RawSheet, given: Options, saved: Saved) -> Question:
    """Shows with each choice the total profit that would follow, where that tells them apart."""

    def profit(choice: Choice) -> str:
        try:
            records = _read(sheet, given | choice.answer, saved, lambda *_: None).reading.records
        except RefusalError:
            return ""
        sessions = [record for record in records if isinstance(record, Session)]
        return f": a profit of {sum(session.profit * (session.rate or 1) for session in sessions):,.2f}"

    profits = list(map(profit, question.choices)) if len(sheet.rows) * len(question.choices) <= _MOST_TRIED else []
    if len(set(profits)) < 2:
        return question
    pairs = zip(question.choices, profits, strict=True)
    return replace(question, choices=tuple(Choice(label + total, answer) for (label, answer), total in pairs))
