"""Sheets that hold several players' results, with a row, a column or a block of rows for each."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain

from xlpoker.tracker.fields import Rejected
from xlpoker.tracker.options import Choice, Options
from xlpoker.tracker.sources.cells import Cell, fold, list_some, plain, show
from xlpoker.tracker.sources.dates import parse_date
from xlpoker.tracker.sources.table import Column, Table, rough_sum
from xlpoker.tracker.sources.words import is_total_label, is_word, mentions, month_number

BY_COLUMN = "home game, with a column for each player"
_EVERYONE = "everyone"
"""As an answer, it holds for names that only a later file has."""
_MOST_FRIENDS = 12
_LOST_TO_THE_HOUSE = 0.1
"""The share of the money that changes hands by which a game may fail to balance, through tips or miscounts."""


def _cancel_out(games: Iterable[Sequence[float]]) -> bool:
    """Whether most of these games' results sum to about zero."""
    played = [results for results in games if any(results)]
    return 2 * sum(abs(sum(game)) <= _LOST_TO_THE_HOUSE * sum(map(abs, game)) for game in played) > len(played)


def take_own_column(table: Table) -> None:
    if not (players := _columns_of_players(table)):
        return
    own = [column.title for column in table.of("profit") if column.is_settled]
    own = own or _choose(table, {column.title: [column.title] for column in players})
    for column in players + [column for column in table.of("") if column.is_numeric]:
        column.meaning, column.is_settled = "profit" if column.title in own else "ignore", True
    table.reading.layout = BY_COLUMN


def _columns_of_players(table: Table) -> list[Column]:
    """Those whose amounts cancel out, or among which the user has named theirs."""
    numeric = [column for column in table.columns if column.is_numeric and column not in table.dates[:1]]
    has_one_result = table.of("buy_in") or not all(column.is_settled for column in table.of("profit"))
    is_named = _names_the_user(table, (column.title for column in numeric))
    if has_one_result and not is_named and sum(not column.meaning for column in numeric) < 2:
        return []
    # A player may be called Roi or Som, which are headings in some language, so all are tried first.
    others = [column for column in numeric if not is_total_label(column.title)]
    unknown = [column for column in others if column.meaning in ("", "profit")]
    for players in numeric, others, unknown, [column for column in others if column.extremes[0] < 0]:
        games = ([rough_sum(row, column) for column in players] for row in table.rows)
        if len(players) > 1 and (is_named or _cancel_out(games)):
            return players
    return []


def _names_the_user(table: Table, cells: Iterable[Cell]) -> bool:
    return not set(map(fold, table.options.players)).isdisjoint(map(fold, cells))


def take_own_rows(table: Table) -> None:
    if table.reading.layout == BY_COLUMN:
        table.keep(row for row in table.rows if table.has(row, "profit"))
    elif column := _column_of_names(table):
        names = _names_by_line(table, column)
        players = _players_in(table, column, names)
        if len(players) > 1 or table.options.players:
            chosen = set(map(_alike, _choose(table, players, *_other_meanings(table, column))))
            nameless = (line for line, name in names.items() if not name)
            table.reading.rejected += [Rejected(table.sheet.name, line, "it names no player") for line in nameless]
            table.keep(row for row in table.rows if names[row.line] in chosen)
            table.totals.clear()
        if column.meaning != "nickname":
            column.meaning = "player"
    elif not table.layout.headings and len(set((titles := _names_above(table)).values())) > 1:
        chosen, lines = set(_choose(table, {name: [name] for name in titles.values()})), list(titles)
        table.keep(row for row in table.rows if titles[lines[bisect(lines, row.line) - 1]] in chosen)
        table.totals.clear()


def _names_above(table: Table) -> dict[int, str]:
    """By their lines, if each block of rows has a title that may be a person's name."""
    titles, lines = table.titles(), [row.line for row in table.rows]
    last_before = {bisect(lines, line): (line, title) for line, title in titles.items() if lines and line < lines[-1]}
    are_names = all(
        may_be_a_name(title) and not (month_number(title) or mentions(title, "in_titles"))
        for _, title in last_before.values()
    )
    return dict(last_before.values()) if are_names and 0 in last_before else {}


def _other_meanings(table: Table, column: Column) -> list[Choice]:
    labels = {"name": "These are not players"}
    if not column.meaning and table.of("profit") and not table.has_parts:
        labels |= {"outcome": "They say won or lost", "kind": "They say which rows are play or transfers"}
    return [] if column.is_settled else [Choice(label, column.meaning_is(name)) for name, label in labels.items()]


def _column_of_names(table: Table) -> Column | None:
    texts = [column for column in table.of("name", "", "notes") if not (column.is_numeric or column.is_settled)]
    named = (column for column in texts if _names_the_user(table, column.cells))
    likely = (column for column in texts if column.meaning != "notes" and _may_be_people(table, column))
    return next(chain(table.of("player"), table.of("nickname"), named, likely), None)


def _names_by_line(table: Table, column: Column) -> dict[int, str]:
    """Where each name is written only once, it holds for the rows under it."""
    names = [_alike(row.at(column.index)) for row in table.rows]
    if len(column.cells) == column.cells.total() and not table.layout.headings:
        names = list(accumulate(names, lambda above, name: name or above, initial=""))[1:]
    return dict(zip((row.line for row in table.rows), names, strict=True))


def _players_in(table: Table, column: Column, by_line: Mapping[int, str]) -> dict[str, list[str]]:
    """Each id as it is first written, and the names that it has played under."""
    ids = {_alike(cell): plain(cell) for cell in reversed(column.cells)}
    nicknames = (table.of("nickname") or [column])[0]
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for row in table.rows:
        if nickname := plain(row.at(nicknames.index) or row.at(column.index)):
            names[by_line[row.line]][nickname] = None
    return {ids[player]: list(names[player]) for player in names if player in ids}


def _alike(name: Cell) -> str:
    return fold(name) or plain(name)


def _choose(table: Table, players: Mapping[str, Sequence[str]], *other_ways: Choice) -> list[str]:
    """Those that the user is. `players` gives the names that each id has played under."""

    def describe(player: str) -> str:
        return " or ".join(map(show, players[player])) + ("" if player in players[player] else f" (id {player})")

    chosen: dict[str, None] = {}
    among = list(players)
    problem = f"it has the results of several players: {list_some(map(describe, players), 40)}"
    for name in table.options.players:
        alike = [player for player, names in players.items() if _alike(name) in map(_alike, names)]
        found = [name] if name in players else [player for player in alike if name in players[player]] or alike
        if len(found) > 1 and set(found).isdisjoint(table.options.players):
            chosen, among, problem = {}, found, f"it has more than one player called {show(name)}"
            break
        if len(found) == 1 or (name == _EVERYONE and not found):
            chosen |= dict.fromkeys(found or players)
            table.use(players=(*table.reading.used.players, name))
    if players and not chosen:
        choices = [Choice(describe(player), Options(players=(player,))) for player in among]
        everyone = (_EVERYONE,) if len(among) == len(players) else tuple(among)
        choices += [Choice("All of these are mine", Options(players=everyone))] if len(among) > 1 else []
        raise table.ask(f"{problem}. Which player are you?", *choices, *other_ways)
    table.remark(f"Took the results of {'; '.join(map(describe, chosen))}.")
    return list(chosen)


def _may_be_people(table: Table, column: Column) -> bool:
    """A few names that come again, only possible ones under Name, or any whose results cancel out day by day."""
    if len(column.cells) < 2 or column.index >= table.width:
        return False
    is_repeated, is_filled = len(column.cells) < column.cells.total(), column.cells.total() >= 0.9 * len(table.rows)
    if column.meaning == "name":
        may_name = is_repeated or bool(table.of("tournament")) or column.share(may_be_a_name) == 1
    else:
        may_name = is_repeated and is_filled and len(column.cells) <= _MOST_FRIENDS
    return (may_name and column.share(may_be_a_name) > 0.5) or _cancel_out(results_by_day(table).values())


def may_be_a_name(cell: Cell) -> bool:
    """A number that stands apart is a buy-in, a time or a stake, unlike one in a screen name."""
    is_known = any(mentions(cell, topic) for topic in ("tournament", "event", "weekdays", "cash", "neutral"))
    has_number = re.search(r"\b\d\d+k?\b|\d{5}|[$€£]|\d[/.]\d", plain(cell), re.IGNORECASE)
    is_short = plain(cell).count(" ") < 4 and plain(cell).count(",") < 2
    return is_short and not (is_known or has_number or is_word(cell, "yes", "no"))


def results_by_day(table: Table) -> dict[object, list[float]]:
    """Roughly, and of the first rows."""
    days: dict[object, list[float]] = defaultdict(list)
    for row in table.rows[:5000] if (dates := table.dates) else ():
        date = parse_date(row.at(dates[0].index))
        days[date and date.parts].append(rough_sum(row, *table.of("profit")) or table.rough_parts(row))
    return days
