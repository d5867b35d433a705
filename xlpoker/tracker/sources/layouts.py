"""The kinds of file that xlpoker knows. The first that fits a table is its layout."""

from collections.abc import Callable

from xlpoker.tracker import export
from xlpoker.tracker.sources.cells import Cell, fold, plain
from xlpoker.tracker.sources.dates import parse_date
from xlpoker.tracker.sources.numbers import agree
from xlpoker.tracker.sources.table import Layout, Table, rough_sum
from xlpoker.tracker.sources.words import MEANINGS, mentions


def _declare(pairs: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in pairs.split())


EXPORT = Layout(
    "xlpoker export",
    lambda table: set(map(fold, export.FIRST_COLUMNS)) <= table.headings,
    headings={fold(name): name for name in export.COLUMNS},
)

BANKROLL_TRACKER = Layout(
    "Poker Bankroll Tracker export",
    # Spaces count, since a home-made sheet may well have "Start time" and "Net profit".
    lambda table: (
        {"starttime", "netprofit"} <= {column.title.lower() for column in table.columns}
        and "date" not in table.headings
    ),
    # expensesfromstack is left out: a tip paid from the stack is already missing from the cash-out.
    headings=_declare(
        """starttime=date endtime=end breakminutes=break playingminutes=minutes variant=kind limit=game game=game
        location=place type=online currency=currency exchangerate=rate netprofit=profit buyin=buy_in cashout=cash_out
        rebuycosts=rebuys addoncosts=rebuys bountycosts=fees bounties=bounties expenses=expenses
        sharesincomings=shares_sold sharesoutgoings=backers smallblind=small_blind bigblind=big_blind
        handsperhour=hands_per_hour place=finish player=entrants
        mttname=notes sessionnote=notes notes=notes tags=notes"""
    ),
    usual={"rate": 1.0},
    identify=lambda cell: ["pbt", plain(cell("id")), cell("starttime")] if cell("id") else None,
)


def _sitting(cell: Callable[[str], Cell]) -> list[object] | None:
    if not (start := parse_date(cell("sessionstartat"))) or not start.time:
        return None
    player = plain(cell("playerid") or cell("playernickname"))
    return ["pokernow", player, f"{start.read('day')} {start.time.replace(tzinfo=None)}"]


POKERNOW = Layout(
    "PokerNow ledger",
    lambda table: {"playernickname", "buyin"} <= table.headings and table.headings & {"net", "buyout"},
    headings=_declare(
        """playernickname=nickname playerid=player sessionstartat=start sessionendat=end buyin=buy_in buyout=cash_out
        stack=cash_out net=profit"""
    ),
    usual={"place": "PokerNow", "online": "Online"},
    identify=_sitting,
    may_be_cents=True,
    is_one_game=True,
)


def _is_sharkscope(table: Table) -> bool:
    """A player's own sheet may have the same headings, over a prize or over a profit that has the rake in it."""
    found = table.of("buy_in"), table.of("rake"), table.of("profit")
    if not (all(found) and table.of("date") and table.of("network", "number")):
        return False
    rows = [[rough_sum(row, column) for column, *_ in found] for row in table.rows]
    losses = [stake + result for stake, rake, result in rows if rake and result <= 0]
    return any(agree(rest, 0) for rest in losses) if losses else found[2][0].heading.meanings.get("profit", False)


SHARKSCOPE = Layout(
    "SharkScope export",
    _is_sharkscope,
    # Its Duration is the event's and not the player's, so it gives no hours.
    meanings=(
        *("date", "network", "player", "number", "buy_in", "rake", "profit", "entrants", "finish", "currency", "name"),
        "rebuy_count",
    ),
    usual={"kind": "Tournament", "online": "Online"},
)


def _is_statement(table: Table) -> bool:
    has_money = table.of("amount") or (table.of("money_in") and table.of("money_out"))
    has_result = table.of("profit", "buy_in") or any("profit" in column.heading.meanings for column in table.columns)
    if has_result or not (has_money and table.of("date", "start")):
        return False
    actions = table.of("kind") or (table.of("notes", "name", "") if table.of("balance") else [])
    has_entries = any(column.share(lambda cell: mentions(cell, "entry")) > 0.1 for column in actions)
    return has_entries or bool(actions and table.of("number"))


STATEMENT = Layout(
    "account statement",
    _is_statement,
    meanings=(
        *("date", "start", "amount", "money_in", "money_out", "balance", "kind", "number", "game", "currency"),
        *("name", "notes", "harmless"),
    ),
    usual={"online": "Online"},
)

_FIRST = "date", "outcome", "duration", "hours", "minutes", "start", "end", "buy_in", "fees", "cash_out", "finish"
_LAST = "winnings", "network", "harmless"
HOME_MADE = Layout(
    "home-made sheet",
    lambda _: True,
    meanings=[name for name in dict.fromkeys([*_FIRST, "game", *MEANINGS, *_LAST]) if not name.startswith("money_")],
)

LAYOUTS = EXPORT, BANKROLL_TRACKER, POKERNOW, SHARKSCOPE, STATEMENT, HOME_MADE
