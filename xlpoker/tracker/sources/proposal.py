"""Proposes what each column holds, from its heading and its cells. Known words and guesses belong here."""

import re
from collections.abc import Callable
from itertools import product

from xlpoker.tracker.options import Choice
from xlpoker.tracker.sources.cells import Cell, fold, list_some, plain
from xlpoker.tracker.sources.clock import read_clock
from xlpoker.tracker.sources.currencies import CURRENCY_WORD
from xlpoker.tracker.sources.dates import is_full_date, is_plainly_date, parse_date
from xlpoker.tracker.sources.files import NoTableError
from xlpoker.tracker.sources.layouts import HOME_MADE, LAYOUTS, STATEMENT
from xlpoker.tracker.sources.numbers import POSITION, rough_value, runs_with
from xlpoker.tracker.sources.table import Column, Table, is_priced
from xlpoker.tracker.sources.words import MOVES, is_word, kind_of_type, only_topic

ADDED_UP = frozenset({"rebuys", "fees", "bounties", "expenses", "backers", "notes", "name", "harmless", "ignore", ""})
"""The meanings that several columns may have."""
_ANY_CELLS = frozenset({"kind", "place", "stakes", "duration", "harmless", "notes", "name", "number"})
_NOT_MONEY = re.compile(r"\b(?:bbs?|big blinds|chips)\b|%", re.IGNORECASE)


def propose(table: Table) -> None:
    for table.layout in LAYOUTS:
        _assign(table)
        if table.layout.fits(table):
            break
    table.reading.layout, table.reading.has_ids = table.layout.name, bool(table.layout.identify)
    if table.layout is HOME_MADE:
        days = [column for column in table.of("start") if column.share(is_full_date) > 0.5 and not column.is_settled]
        if days and len(table.of("start")) > 1:  # "Start date" beside "Start time".
            days[0].meaning = "date"
        for column in table.of("duration", "hours") + table.of(""):
            column.meaning = _kind_of_time(table, column)
        for column in table.of("winnings") + table.of("amount"):
            column.meaning = _winnings(table, column)
        for column in table.columns:
            column.meaning = column.meaning if column.is_settled else _beside_the_others(table, column)
        _turn_in_and_out(table)
    elif table.layout is not STATEMENT:
        for column in table.columns:
            column.meaning, column.is_settled = column.meaning or "ignore", True


def _assign(table: Table) -> None:
    """As the user says, then by the layout's own headings, by plain ones, by vague ones, and by cells alone."""
    said = {column: (name, meaning) for name, meaning in table.options.columns.items() if (column := table.find(name))}
    taken = {meaning for _, meaning in said.values()} - ADDED_UP
    for column in table.columns:
        own = table.layout.headings.get(fold(column.title), "")
        column.meaning = said[column][1] if column in said else "" if own in taken else own
        column.is_settled = column in said
    table.use(columns=dict(said.values()))
    for is_filled, is_vague, meaning in product((True, False), (False, True), table.layout.meanings):
        if meaning in ADDED_UP or not table.of(meaning):
            _assign_by_heading(table, meaning, is_filled, is_vague)
    for column in table.of(""):
        column.meaning = "harmless" if taken & column.heading.meanings.keys() else ""
    for meaning in filter(table.layout.meanings.__contains__, _BY_CELLS):
        _assign_by_cells(table, meaning)


def _assign_by_heading(table: Table, meaning: str, is_filled: bool, is_vague: bool) -> None:
    for column in table.of(""):
        is_named = column.heading.meanings.get(meaning) == is_vague and bool(column.cells) == is_filled
        if is_named and (not is_filled or _suits(column, meaning, is_vague)):
            column.meaning = meaning


def _assign_by_cells(table: Table, meaning: str) -> None:
    rivals = table.of(meaning, "start") if meaning == "date" else table.of(meaning)
    is_there = any(c.share(parse_date) if meaning == "date" else c.cells or c.is_settled for c in rivals)
    free = [c for c in table.of("", "harmless", "name", "game", "notes") if c.index < table.width and not c.is_settled]
    if not is_there and (found := next(filter(_BY_CELLS[meaning], free), None)):
        for column in table.of(meaning):
            column.meaning = ""
        found.meaning = meaning


def _is_times(column: Column) -> bool:
    return column.share(lambda cell: rough_value(cell) is None and (read_clock(cell) or is_full_date(cell))) >= 0.5


def _has_time(cell: Cell) -> bool:
    return bool((date := parse_date(cell)) and date.time)


def may_be_times(column: Column) -> bool:
    """True of 1900 and 2230."""
    return column.share(read_clock) == 1 and column.share(lambda cell: re.fullmatch(r"\d{4}|0", plain(cell))) > 0.5


def _suits(column: Column, meaning: str, is_vague: bool) -> bool:
    """A plain heading with one meaning is believed, so that a bad cell under it is reported."""
    if meaning in ("start", "end"):
        return _is_times(column) or (not is_vague and column.share(lambda c: read_clock(c) or parse_date(c)) > 0.5)
    if column.signs and (meaning == "profit" or (meaning == "kind" and _BY_CELLS["outcome"](column))):
        return False
    if meaning == "player" and "entrants" in column.heading.meanings:  # It may count or list those at the table.
        return not (column.is_numeric or column.share(lambda cell: plain(cell).count(",") > 1))
    if meaning == "tournament":  # Amounts are its results, in a sheet with a column for each kind of play.
        return not column.is_numeric or set(column.numbers) <= {0, 1}
    if meaning == "winnings" and not column.numbers:  # "Won?" holds yes and no.
        return False
    if not is_vague and len(column.heading.meanings) == 1:
        return True
    tests: dict[str, Callable[[], object]] = {
        "date": lambda: column.share(is_plainly_date if is_vague else parse_date) >= 0.5,
        "outcome": lambda: column.signs,
        "finish": lambda: column.share(lambda cell: POSITION.fullmatch(plain(cell))) >= 0.5 and not _is_times(column),
        "entries": lambda: column.is_counts,
        "cash_out": lambda: column.is_numeric and set(column.numbers) not in ({1}, {0, 1}),
        "hours": lambda: not may_be_times(column),
        "game": lambda: column.share(lambda c: not (only_topic(c, "cash", "tournament") or kind_of_type(c))) > 0.5,
        "rate": lambda: column.numbers and min(column.numbers) > 0,
        "big_blind": lambda: column.numbers and min(column.numbers) > 0,
    }
    return bool(tests[meaning]()) if meaning in tests else meaning in _ANY_CELLS or column.is_numeric


_BY_CELLS: dict[str, Callable[[Column], bool]] = {
    "date": lambda column: column.share(is_plainly_date) > 0.5,
    "currency": lambda column: column.share(lambda cell: CURRENCY_WORD.fullmatch(plain(cell))) >= 0.5,
    "outcome": lambda column: len(set(column.signs.values())) == 2 or "+" in column.signs,
    "kind": lambda column: column.meaning != "notes" and column.share(lambda c: is_word(c, "cash", "tournament")) > 0.3,
}


def _kind_of_time(table: Table, column: Column) -> str:
    """A "Time" may be a start or a length, a "Duration" may be in minutes, and an unknown column may give the hours."""
    if column.is_settled or not column.heading.meanings.get("hours", True):
        return "hours"
    has_length = any(other is not column and other.cells for other in table.of("hours", "minutes", "duration"))
    labels = {"hours": "The hours played", "minutes": "The minutes played", "ignore": "Something else"}
    if not column.meaning:
        has_start = table.of("start") or any(c.share(_has_time) for c in table.of("date"))
        is_time = (has_start and column.share(_has_time)) or (column.share(read_clock) and _is_times(column))
        if is_time and column.index < table.width and not (has_length or table.of("end")):
            raise table.ask_column(column, f"what is {column}?", start="The start", end="The end", **labels)
        return ""
    clocks = sum(":" in plain(cell) and bool(read_clock(cell)) for cell in column.cells)
    is_past_twelve = column.share(lambda cell: re.match(r"(1[3-9]|[2-9]\d):", plain(cell)))
    if "start" in column.heading.meanings and not table.of("start") and column.share(read_clock) >= 0.5:
        is_clock = is_past_twelve or may_be_times(column) or column.share(lambda c: re.search("pm|uhr", fold(c)))
        if has_length or table.of("end") or is_clock:
            return "start"
        if clocks:
            raise table.ask_column(column, f"what is {column}?", start="The start", **labels)
    if has_length or not column.cells:
        return "harmless"
    is_running = "total" in fold(column.title) and len(column.cells) > 2
    if (is_past_twelve and clocks < len(column.cells)) or column.extremes[1] > 24 or is_running:
        raise table.ask_column(column, f"is {column} each session's length, in hours or in minutes?", **labels)
    return "hours"


def _beside_the_others(table: Table, column: Column) -> str:
    if column.meaning == "rake" and table.of("profit"):
        return "fees"  # It is seen later whether the profit has it taken off.
    if column.meaning == "rebuys" and column.is_counts:  # "Rebuys" beside "Rebuy costs".
        stem = fold(column.title).removesuffix("s")
        if any(stem in fold(other.title) and is_priced(other.title) for other in table.of("rebuys")):
            column.meaning = "rebuy_count"
    is_counted = column.meaning == "rebuy_count" and any("total" in fold(c.title) for c in table.of("rebuys"))
    may_be_blinds_won = column.meaning == "big_blind" and column.heading.meanings["big_blind"] and table.of("stakes")
    return "harmless" if is_counted or may_be_blinds_won else column.meaning


def _turn_in_and_out(table: Table) -> None:
    """A balance may prove that "In" came into the bankroll, and wasn't put into the game."""
    parts = [c for c in table.of("buy_in", "cash_out") if c.heading.meanings.get(c.meaning) and not c.is_settled]
    for balance in table.of("balance")[:1] if len(parts) == 2 else ():
        if runs_with(table.first_values(balance), [-result for result in table.first_results()]):
            parts[0].meaning, parts[1].meaning = parts[1].meaning, parts[0].meaning
            parts[0].is_settled = parts[1].is_settled = True


def _winnings(table: Table, column: Column) -> str:
    """ "Won" or "Amount" is the profit in one sheet and the prize in the next."""
    if table.of("buy_in") and not table.of("cash_out", "prize", "loss", "outcome") and column.extremes[0] == 0:
        return "cash_out"
    if table.of("profit"):
        return "harmless" if table.of("loss") else ""
    return "" if table.of("buy_in") and table.of("cash_out", "prize") else "profit"


def require_date(table: Table) -> None:
    if not any(c.meaning == "date" or c.share(parse_date) or not c.cells for c in table.dates):
        if not (dated := [column for column in table.columns if column.share(parse_date)]):
            raise NoTableError(f"{table.sheet.name} has no column of dates, in {list_some(table.columns, 30)}.")
        raise table.ask("which column holds the date?", *(Choice(c.title, c.meaning_is("date")) for c in dated))


def require_result(table: Table) -> None:
    listed, buy_in = list_some(table.columns, 30), table.of("buy_in")
    is_by_steps = any(column.is_settled for column in table.of("running_total", "balance"))
    if table.of("profit", "amount", "money_in") or table.has_parts or is_by_steps:
        return
    free = table.of("", "cash_out", "prize", "buy_in", "start", "end", "running_total", "balance", "ignore")
    free = [column for column in free if column.is_numeric and not _NOT_MONEY.search(column.title)]
    free = [column for column in free if not column.is_settled] or free
    if not free and table.of(*MOVES):
        return
    if not free:
        raise NoTableError(f"{table.sheet.name} has no profit in money, nor a buy-in and a cash-out, in {listed}.")
    labels = {"profit": "the profit"} | ({"cash_out": "the cash-out"} if buy_in else {"buy_in": "the buy-in"})
    labels |= {"running_total": "the profit so far", "balance": "the bankroll"}
    ways = ((column, meaning) for meaning in labels for column in free if column not in buy_in or meaning == "profit")
    choices = (Choice(f"{column} is {labels[meaning]}", column.meaning_is(meaning)) for column, meaning in ways)
    raise table.ask(f"which of {', '.join(map(str, free))} gives a session's result?", *choices)
