"""Settles from a whole column whether 03/04/2026 has its day or its month first."""

import datetime
import re
from typing import NamedTuple

from xlpoker.refusal import RefusalError
from xlpoker.tracker.questions import Question, QuestionError, choice
from xlpoker.tracker.sources.cells import Cell, show
from xlpoker.tracker.sources.dates import Unordered, is_date, parse_date

_IN_HEADING: dict[str, str] = {"day": r"\b(dd?|tt|jj|gg)\W+mm?\W+(yy|jj|aa|åå)", "month": r"\bmm?\W+dd?\W+yy"}


class _Found(NamedTuple):
    line: int
    cell: Cell
    date: Unordered

    def __str__(self) -> str:
        return f"{show(self.cell)} on line {self.line}"


def settle_order(cells: list[tuple[int, Cell]], heading: str, name: str, given: str) -> tuple[str, str]:
    """The order for cells with their lines, and a remark on how it is known (both are empty if no date needs one)."""
    dates = ((line, cell, parse_date(cell)) for line, cell in cells if is_date(cell))
    found = [_Found(line, cell, date) for line, cell, date in dates if isinstance(date, Unordered)]
    if not found:
        return "", ""
    _refuse_half_converted(cells, found, name)
    day = next((f for f in found if f.date.read("day") and not f.date.read("month")), None)
    month = next((f for f in found if f.date.read("month") and not f.date.read("day")), None)
    if given:
        against = {"day": not day and month, "month": not month and day}.get(given)
        if against:
            raise RefusalError(
                f"{name} has the date {against}, which can't be {given} first. "
                f"Correct it, or leave out --{given}-first."
            )
        return given, f"Read dates {given} first, as you said."
    if _may_be_year_first(found):
        raise _ask(f"{name}: can't tell whether the year comes first or last.", found[0], ("year", "day", "month"))
    if day and month:
        raise _ask(
            f"{name} has dates with the day first ({day}) and with the month first ({month}). "
            "Those that don't fit your answer will be rejected, and you can correct them in the file.",
            next((f for f in found if f.date.read("day") and f.date.read("month")), day),
        )
    if day or month:
        order = "day" if day else "month"
        return order, f"Read dates {order} first, as {day or month} shows."
    return _without_proof(found, heading, name)


def _without_proof(found: list[_Found], heading: str, name: str) -> tuple[str, str]:
    for order, pattern in _IN_HEADING.items():
        if re.search(pattern, heading, re.IGNORECASE):
            return order, f"Read dates {order} first, as the heading {show(heading)} says."
    for example in found:
        day, month = example.date.read("day"), example.date.read("month")
        if day and month and day != month:
            raise _ask(f"{name}: day or month first can't be told from the file.", example)
    return "day", ""


def _ask(problem: str, example: _Found, orders: tuple[str, ...] = ("day", "month")) -> QuestionError:
    def label(order: str) -> str:
        date = example.date.read(order)
        return f"{date.day} {date:%B %Y}" if date else f"the {order} comes first"

    choices = tuple(choice(label(order), f"--{order}-first") for order in orders)
    return QuestionError(Question(f"{problem} Which date is {example}?", choices))


def _may_be_year_first(found: list[_Found]) -> bool:
    """True of 26-03-14 and 26-03-21: every date can be read so, and the last part changes more than a year would."""
    if not all(f.date.read("year") for f in found):
        return False
    firsts, lasts = ({f.date.parts[i] for f in found} for i in (0, 2))
    return len(firsts) < len(lasts) or (len(firsts) == len(lasts) and found[0].date.dashed)


def _refuse_half_converted(cells: list[tuple[int, Cell]], texts: list[_Found], name: str) -> None:
    """A spreadsheet that expects the other order swaps day and month where it can, and leaves the rest as text."""
    converted = [(line, cell) for line, cell in cells if isinstance(cell, datetime.datetime)]
    if any(cell.day > 12 for _, cell in converted) or any(max(f.date.parts[:2]) <= 12 for f in texts):
        return
    for line, cell in converted:
        if cell.day != cell.month:
            raise RefusalError(
                f"{name} has dates that the spreadsheet left as text ({texts[0]}), so it may have swapped day and "
                f"month in the others (line {line} holds {cell.day} {cell:%B %Y}). Retype the wrong ones, "
                "or save the sheet as CSV and import that."
            )
