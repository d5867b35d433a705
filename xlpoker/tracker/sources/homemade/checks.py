"""Looks over what was read from a home-made sheet for numbers that it doesn't account for."""

from itertools import pairwise
from statistics import fmean, median

from xlpoker.tracker.questions import Choice, Question, QuestionError
from xlpoker.tracker.sources.cells import Row, plain
from xlpoker.tracker.sources.columns import Column, Columns
from xlpoker.tracker.sources.homemade.meanings import ask_if_prize
from xlpoker.tracker.sources.numbers import agree, rough_value
from xlpoker.tracker.sources.reader import SheetReader

_SAMPLE_ROWS = 500
_MANY_SESSIONS = 6
_SHORTEST_USUAL_HOURS = 0.5
_COSTS = "buy_in", "fees", "rake", "rebuys", "expenses"
_WORDS_SAY = {"kind": "Which rows are play or transfers", "outcome": "Won or lost", "notes": "Something else"}
_WINNINGS = "cash_out", "prize", "bounties", "rakeback"


def check_reading(columns: Columns, totals: list[Row]) -> None:
    reader, reading = columns.reader, columns.reader.reading
    for column in columns.of("profit"):
        if not column.is_mapped:
            _check_profit(columns, column)
    _check_left_over(columns)
    _check_for_types(columns)
    if columns.of("profit"):
        _check_fees(columns)
        if not columns.of("cash_out", "prize") and reading.layout == "home-made sheet":
            _check_losses(columns, columns.of("profit")[0])
    _check_total(reader, totals)
    for column in columns.of("hours"):
        if (numbers := [number for number in column.numbers if number]) and median(numbers) < _SHORTEST_USUAL_HOURS:
            reading.warn(
                f"{column.title} holds numbers such as {min(numbers):.3g}, which were read as hours. "
                "If they are fractions of a day, format the column as a time and save the file again."
            )


def _check_total(reader: SheetReader, totals: list[Row]) -> None:
    """Of several totals, or of one among the rows, it isn't known which rows it covers."""
    stated = [(row, total) for row in totals if (total := rough_value(reader.cell(row, "profit"))) is not None]
    if len(stated) == 1 and reader.rows and not reader.rows[0].line < stated[0][0].line < reader.rows[-1].line:
        (row, total), found = stated[0], sum(session.profit for session in reader.reading.sessions)
        if not (agree(total, found) or agree(total, found + sum(move.amount for move in reader.reading.transfers))):
            reader.warn(
                row, f"the file's own total is {total:,.2f}, but the sessions read come to {found:,.2f}.", "totals"
            )


def _values(reader: SheetReader, column: Column) -> list[float]:
    return [rough_value(row.at(column.index)) or 0.0 for row in reader.rows[:_SAMPLE_ROWS]]


def _sums(columns: Columns, *fields: str) -> list[float]:
    found = [map(abs, _values(columns.reader, column)) for column in columns.of(*fields)]
    return [sum(row) for row in zip(*found, strict=True)] or [0.0] * len(columns.reader.rows[:_SAMPLE_ROWS])


def _parts(columns: Columns) -> list[float]:
    """Each row's result by its buy-in, cash-out and the like."""
    return [won - paid for won, paid in zip(_sums(columns, *_WINNINGS), _sums(columns, *_COSTS), strict=True)]


def _has_parts(columns: Columns) -> bool:
    return bool(columns.of("buy_in") and columns.of("cash_out", "prize"))


def _runs_with(levels: list[float], results: list[float]) -> bool:
    """Whether `levels` mostly moves by the results, either way up. It may start from a bankroll, or anew each month."""
    pairs = list(zip(levels, results, strict=True))
    for rows in pairs, pairs[::-1]:
        moves = [
            (total - before, part) for (before, _), (total, part) in pairwise(rows) if part and not agree(total, part)
        ]
        fitting = sum(agree(*move) for move in moves)
        if 2 * fitting > len(moves) and (fitting > 1 or (len(rows) == 2 and agree(*rows[0]))):
            return True
    return False


def _check_profit(columns: Columns, column: Column) -> None:
    """Ask about a column, taken for the profit by its name, that looks like a running total, a prize or a finish."""
    reader, stated = columns.reader, _values(columns.reader, column)
    others = [_values(reader, other) for other in columns.of("") if other.is_numeric]
    parts = _parts(columns) if _has_parts(columns) else None
    if any(_runs_with(stated, results) for results in (*others, *filter(None, [parts]))):
        doubt = "looks like a running total"
    elif parts and column.heading.fields.get("profit") and 2 * sum(map(agree, stated, parts)) < len(parts):
        doubt = "mostly differs from cash-out less buy-in"
    else:
        sessions = reader.reading.sessions
        if not parts and any(s.buy_in and not s.profit for s in sessions) and min(s.profit for s in sessions) >= 0:
            raise ask_if_prize(columns, column)
        return
    choices = column.as_field("ignore", "No"), column.as_field("profit", "Yes")
    raise QuestionError(Question(f"{columns.name}: {column} {doubt}. Is it each session's profit?", choices))


def _check_losses(columns: Columns, column: Column) -> None:
    """With nothing to compare a profit with, only its own look can show that it is something else."""
    reading = columns.reader.reading
    profits = [session.profit for session in reading.sessions]
    steps = [abs(b - a) for a, b in pairwise(profits)]
    if len(profits) >= _MANY_SESSIONS - 1 and median(steps) and fmean(steps) < 0.6 * fmean(map(abs, profits)):
        text = f"{columns.name}: {column} changes little from row to row. Is it a running total?"
        if not column.is_mapped:
            choices = (
                column.as_field("running_total", "Yes"),
                column.as_field("profit", "No, it is each session's profit"),
            )
            reading.doubt(Question(text, choices))
    is_doubtful = column.heading.fields.get("profit", True) and any(other.cells for other in columns.of(""))
    if len(profits) >= (2 if is_doubtful else _MANY_SESSIONS) and min(profits) >= 0:
        reading.warn(
            f"No session is a loss. Check that {column} is not a prize, and that losses have a minus, not just a "
            "colour. If another column says won or lost, name it with --map outcome=COLUMN."
        )


def _check_for_types(columns: Columns) -> None:
    """An "Amount", or a heading that wasn't known, may hold deposits too, which some column of words would say."""
    is_open = any(column.is_mapped or "amount" in column.heading.fields for column in columns.of("profit"))
    has_types = any(column.cells for column in columns.of("kind", "outcome"))
    if is_open and columns.reader.reading.layout == "home-made sheet" and not has_types:
        if any(not column.is_mapped for column in columns.of("balance")):
            columns.reader.reading.warn("No column says which rows are deposits, so every amount counts as a result.")
        for column in columns.of(""):
            if len(column.cells) > 1 and not (column.is_numeric or column.is_times or column.is_beside):
                choices = (column.as_field(field, label) for field, label in _WORDS_SAY.items())
                columns.reader.reading.doubt(Question(f"{columns.name}: what does {column} say?", tuple(choices)))


def _check_fees(columns: Columns) -> None:
    """A fee is known to be in the profit only where some row adds up with it."""
    profits = _values(columns.reader, columns.of("profit")[0])
    for column in columns.of("fees"):
        rows = zip(_values(columns.reader, column), profits, _parts(columns), strict=True)
        if any(column.numbers) and not any(fee and agree(profit, parts) for fee, profit, parts in rows):
            text = (
                f"{columns.name}: {column} comes to {_total(columns, column):,.2f}. Is it still to come off the profit?"
            )
            choices = column.as_field("rake", "Yes, take it off"), column.as_field("ignore", "No")
            columns.reader.reading.doubt(Question(text, choices))


def _total(columns: Columns, column: Column) -> float:
    return sum(rough_value(row.at(column.index)) or 0 for row in columns.reader.rows)


def _check_left_over(columns: Columns) -> None:
    """Any column of numbers may be money, unless the sheet gives its own profit, wins and losses, for every row."""
    reader, stated = columns.reader, columns.of("profit")
    results = _values(reader, stated[0]) if stated else _parts(columns)
    is_whole = stated and all(reader.cell(row, "profit") != "" or reader.cell(row, "loss") != "" for row in reader.rows)
    has_losses = any(session.profit < 0 for session in reader.reading.sessions)
    is_trusted = is_whole and (_has_parts(columns) or (has_losses and not stated[0].is_mapped))
    for column in columns.of(""):
        values, is_twin = _values(reader, column), bool(stated) and column.title == stated[0].title
        if not is_trusted and column.share(lambda cell: plain(cell).endswith("%")) >= 0.5:
            text = (
                f"{columns.name}: {column} holds percentages, which are not applied. If they are shares that you sold, "
            )
            ways = column.as_field("ignore", "They are no part of the result"), Choice("Import the full results")
            reader.reading.doubt(Question(f"{text}give the sheet a Profit column with your own part.", ways))
        if (is_trusted and not is_twin) or not column.is_numeric or not any(column.numbers):
            continue
        is_row_number = len(values) > 2 and all(abs(b - a) == 1 for a, b in pairwise(values))
        if is_row_number or all(map(agree, values, results)) or _runs_with(values, results):
            continue
        if stated:
            both = stated[0].as_field("profit", "").flags + column.as_field("profit", "").flags
            choices = [column.as_field("loss", "Money lost"), Choice("More of the profit", both)]
        else:
            choices = [column.as_field("rebuys", "Money put in"), column.as_field("bounties", "Money won")]
            choices += [column.as_field("expenses", "Expenses")]
            choices += [column.as_field("bullets", "How many buy-ins were paid")] if column.is_counts else []
        text = f"{columns.name}: {column}, which comes to {_total(columns, column):,.2f}, is not counted. What is it?"
        reader.reading.doubt(Question(text, (*choices, column.as_field("ignore", "No part of the result"))))
