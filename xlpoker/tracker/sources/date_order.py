"""Settles from a whole column whether 03/04 has its day or its month first, and in which year it is."""

import datetime
import re
from itertools import accumulate, pairwise

from xlpoker.refusal import RefusalError
from xlpoker.tracker.options import Choice, Options, Question, QuestionError
from xlpoker.tracker.sources.cells import Cell, show
from xlpoker.tracker.sources.dates import YEARS, WrittenDate, is_full_date, parse_date
from xlpoker.tracker.sources.table import Table

_IN_HEADING = {"day": r"\b(dd?|tt|jj|gg)\W+mm?\W+(yy|jj|aa|åå)", "month": r"\bmm?\W+dd?\W+yy"}


def settle_dates(table: Table) -> tuple[str, dict[int, int]]:
    """Which part comes first, and each line's year if the dates have none."""
    columns = table.dates
    has_years = any(column.share(is_full_date) for column in columns)
    cells = [cell for column in columns for cell in column.cells if is_full_date(cell) == has_years]
    found = {cell: date for cell in cells if (date := parse_date(cell)) and not date.order}
    order = _order(table, found, " ".join(column.title for column in columns)) if found else "day"
    if found and (swapped := _half_converted(cells, found)):
        raise RefusalError(
            f"{table.sheet.name} has dates that the spreadsheet left as text, such as {show(next(iter(found)))}, so it "
            f"may have swapped day and month in others, such as {swapped:%d %B %Y}. Retype the wrong ones."
        )
    written = ((row.line, parse_date(row.at(columns[0].index))) for row in ([] if has_years else table.rows))
    days = {line: day for line, date in written if date and (day := date.read(order))}
    return order, _years(table, days) if days else {}


def _order(table: Table, found: dict[Cell, WrittenDate], heading: str) -> str:
    pairs = ("day", "month"), ("month", "day")
    proofs = {
        order: cell
        for order, other in pairs
        for cell, date in found.items()
        if date.read(order) and not date.read(other)
    }
    if len(proofs) == 1 and (given := table.given.order) in _IN_HEADING and given not in proofs:
        raise RefusalError(f"{table.sheet.name} has the date {show(*proofs.values())}, which can't be {given} first.")
    proved = list(proofs) or [order for order, mark in _IN_HEADING.items() if re.search(mark, heading, re.IGNORECASE)]
    orders = ["day", "month", "year"] if _may_be_year_first(found) else proved if len(proved) == 1 else ["day", "month"]
    if len(orders) == 1 and not table.given.order:
        return orders[0]
    if order := table.options.order:
        table.use(order=order)
        table.remark(f"Read dates {order} first.")
        return order
    if example := next((cell for cell, date in found.items() if len(set(map(date.read, orders))) > 1), None):
        raise _ask_order(table, example, {order: found[example].read(order) for order in orders}, len(proofs) > 1)
    return "day"


def _may_be_year_first(found: dict[Cell, WrittenDate]) -> bool:
    """In 26-03-14 and 26-03-21, the last part changes more than a year would."""
    firsts, lasts = (len({date.parts[i] for date in found.values()}) for i in (0, -1))
    is_likely = firsts < lasts or (firsts == lasts and "-" in str(next(iter(found))))
    return is_likely and all(len(date.parts) == 3 and date.read("year") for date in found.values())


def _ask_order(table: Table, example: Cell, days: dict[str, datetime.date | None], is_mixed: bool) -> QuestionError:
    shown = "%B %Y" if is_full_date(example) else "%B"
    labels = {order: f"{day.day} {day:{shown}}" if day else f"The {order} comes first" for order, day in days.items()}
    problem = "day or month first can't be told from the file"
    if is_mixed:
        problem = "some dates have the day first and some the month. Those that don't fit will be rejected"
    choices = (Choice(label, Options(order=order)) for order, label in labels.items())
    return table.ask(f"{problem}. Which date is {show(example)}?", *choices)


def _half_converted(cells: list[Cell], texts: dict[Cell, WrittenDate]) -> datetime.datetime | None:
    """A spreadsheet that expects the other order swaps day and month where it can, and leaves the rest as text."""
    converted = [cell for cell in cells if isinstance(cell, datetime.datetime)]
    if any(cell.day > 12 for cell in converted) or any(max(date.parts[:2]) <= 12 for date in texts.values()):
        return None
    return next((cell for cell in converted if cell.day != cell.month), None)


def _years(table: Table, days: dict[int, datetime.date]) -> dict[int, int]:
    """The dates run forwards or backwards, so 13 December and then 10 January cross a new year."""
    if not (year := int(table.sheet.title) if re.fullmatch(r"20\d\d", table.sheet.title) else table.options.year):
        text = f"{table.sheet.name}: the year is missing from its dates. In which year is the earliest of them?"
        raise QuestionError(Question(text, typed=_typed_year, example="2025"))
    table.use(year=table.options.year)
    steps = [(later - earlier).days for earlier, later in pairwise(days.values())]
    way = 1 if sum(step % 366 for step in steps) <= sum(-step % 366 for step in steps) else -1
    turns = list(accumulate((way * (way * step < -31) for step in steps), initial=0))  # A row may be out of order.
    earliest = min(turns)
    table.remark(f"Took the dates to run from {year} to {year + max(turns) - earliest}.")
    return {line: year + turn - earliest for line, turn in zip(days, turns, strict=True)}


def _typed_year(text: str) -> Options:
    if not (text.strip().isdecimal() and int(text) in YEARS):
        raise RefusalError(f"{show(text)} is not a year from {YEARS[0]} to {YEARS[-1]}.")
    return Options(year=int(text))
