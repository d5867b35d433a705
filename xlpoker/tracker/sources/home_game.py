"""Sheets that hold several players' results, with a row or a column for each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from xlpoker.tracker.questions import Question, QuestionError, choice
from xlpoker.tracker.sources.cells import Cell, Row, fold, has_no_value, plain, show
from xlpoker.tracker.sources.columns import Column, Columns
from xlpoker.tracker.sources.dates import is_date, parse_date
from xlpoker.tracker.sources.numbers import rough_value
from xlpoker.tracker.sources.reader import SheetReader
from xlpoker.tracker.sources.reading import Reading
from xlpoker.tracker.sources.rows import leave_out

LAYOUT = "home game"

_MOST_PLAYERS_LISTED = 40
_MOST_OWN_NAMES = 5
_LOST_TO_THE_HOUSE = 0.1
"""The share of the money that changes hands by which a game may fail to balance, through tips or miscounts."""


def cancel_out(games: Iterable[Sequence[float]]) -> bool:
    """Whether most of these games' results sum to about zero."""
    played = [results for results in games if any(results)]
    return 2 * sum(abs(sum(game)) <= _LOST_TO_THE_HOUSE * sum(map(abs, game)) for game in played) > len(played)


def choose_players(reading: Reading, players: Mapping[str, Sequence[str]], *, may_be_one: bool = False) -> list[str]:
    """Those that --player names. `players` gives the names that each id has played under."""

    def describe(player: str) -> str:
        return " or ".join(map(show, players[player])) + ("" if player in players[player] else f" (id {player})")

    def ask(problem: str, among: list[str]) -> QuestionError:
        choices = [choice(describe(player), "--player", player) for player in among]
        if may_be_one and len(among) <= _MOST_OWN_NAMES:
            choices.append(choice("All of these names are mine", "--player", *among))
        listed = "; ".join(map(describe, among[:_MOST_PLAYERS_LISTED])) + "; and more" * (
            len(among) > _MOST_PLAYERS_LISTED
        )
        usage = f"--player NAME, once for each name or id that is yours. The players are {listed}"
        return QuestionError(Question(f"{reading.name} {problem}. Which are you?", tuple(choices), usage=usage))

    chosen: dict[str, None] = {}
    wanted = reading.options.given("--player")
    for flag in wanted:
        name = plain(flag.value)
        exact = [player for player, names in players.items() if name in names]
        alike = [player for player, names in players.items() if name.casefold() in map(str.casefold, names)]
        found = [name] if name in players else exact or alike
        if len(found) > 1 and not any(other.value in found for other in wanted):
            raise ask(f"has more than one player called {show(name)}", found)
        if found:
            reading.used_flags.add(flag)
        chosen |= dict.fromkeys(found if len(found) == 1 else [])
    if players and not chosen:
        asked = " or ".join(show(flag.value) for flag in wanted)
        raise ask(f"has no player {asked}" if asked else "has the results of several players", list(players))
    if chosen:
        reading.remark(f"Took the results of {'; '.join(map(describe, chosen))}.")
    return list(chosen)


def take_own_column(columns: Columns) -> None:
    """Where each player has a column, the user's holds the profit."""
    reader, wanted = columns.reader, {fold(flag.value) for flag in columns.reader.reading.options.given("--player")}
    if any(column.field == "profit" and not column.is_mapped for column in columns) or columns.of("buy_in"):
        return
    numeric = [c for c in columns if c.is_numeric and c.field not in ("date", "ignore", "harmless")]
    unknown = [column for column in numeric if column.field in ("", "profit")]
    # A player may be called Tab or Art, which are headings in some language.
    for players in unknown, numeric:
        games = ([rough_value(row.at(column.index)) or 0 for column in players] for row in reader.rows)
        if len(players) > 1 and (cancel_out(games) or any(fold(column.title) in wanted for column in players)):
            break
    else:
        return
    own = [column.title for column in columns.of("profit")]
    own = own or choose_players(reader.reading, {column.title: [column.title] for column in players})
    for column in players:
        column.field, column.is_mapped = "profit" if column.title in own else "ignore", True
    reader.reading.layout = LAYOUT


def take_own_rows(columns: Columns) -> None:
    """Where each player has a row, keep the user's."""
    reader, wanted = columns.reader, {fold(flag.value) for flag in columns.reader.reading.options.given("--player")}
    if own := [column.index for column in columns.of("profit") if reader.reading.layout == LAYOUT]:
        leave_out(reader, [row for row in reader.rows if all(has_no_value(row.at(index)) for index in own)])
        return
    texts = [c for c in columns.of("", "name", "notes", "harmless") if len(c.cells) > 1 and not c.is_numeric]
    named = [column for column in texts if not wanted.isdisjoint(map(fold, column.cells))]
    games = _games(columns.reader) if texts or columns.of("player") else []
    people = [*columns.of("player"), *(column for column in texts if _may_be_people(column, games))]
    balanced = people[0] if people and cancel_out([_result(reader, row) for row in game] for game in games) else None
    column = balanced or next(iter([*columns.of("player"), *named]), None)
    if not column:
        is_open = people and people[0].field != "notes" and not people[0].is_mapped
        if is_open and people[0].share(_is_short_name) == 1 and not columns.of("tournament", "prize", "finish", "kind"):
            choices = people[0].as_field("player", "Yes"), people[0].as_field("name", "No")
            raise QuestionError(Question(f"{columns.name}: does {people[0]} name several players?", choices))
        return
    players: dict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(map(plain, column.cells)):
        players[_alike(name)].append(name)
    if len(players) > 1 or wanted:
        by_first = {names[0]: names for names in players.values()}
        chosen = {_alike(name) for name in choose_players(reader.reading, by_first, may_be_one=not balanced)}
        leave_out(reader, [row for row in reader.rows if _alike(row.at(column.index)) not in chosen])
        reader.fields = {
            f: kept for f, found in reader.fields.items() if (kept := [i for i in found if i != column.index])
        }
        reader.reading.layout = LAYOUT if balanced else reader.reading.layout
        column.field = "player"


def _alike(name: Cell) -> str:
    return fold(name) or plain(name)


def _is_short_name(cell: Cell) -> bool:
    return len(words := plain(cell).split()) < 3 and not any(word.strip("$€£").isdigit() for word in words)


def _games(reader: SheetReader) -> list[list[Row]]:
    """The first rows, by their day."""
    games: dict[object, list[Row]] = defaultdict(list)
    for row in reader.rows[: 100 * _MOST_PLAYERS_LISTED]:
        if is_date(cell := reader.cell(row, "date") or reader.cell(row, "start")):
            games[parse_date(cell)[0]].append(row)
    return list(games.values())


def _may_be_people(column: Column, games: list[list[Row]]) -> bool:
    """Several come each day, and they come again."""
    are_several = 2 * sum(len({row.at(column.index) for row in game}) > 1 for game in games) > len(games)
    return are_several and (len(column.cells) < column.cells.total() or len(games) == 1 < len(column.cells) - 1)


def _result(reader: SheetReader, row: Row) -> float:
    def total(*fields: str) -> float:
        return sum(rough_value(row.at(index)) or 0 for index in reader.columns_of(fields))

    if "profit" in reader.fields:
        return total("profit") - abs(total("loss"))
    return total("cash_out", "prize", "bounties") - abs(total("buy_in", "rebuys"))
