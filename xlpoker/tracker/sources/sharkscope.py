"""SharkScope's export: a row for each tournament, with headings in the user's language."""

from xlpoker.tracker.sources import homemade
from xlpoker.tracker.sources.cells import Row
from xlpoker.tracker.sources.columns import Columns
from xlpoker.tracker.sources.words import understand

# Its Duration is the event's and not the player's, so it gives no hours.
_FIELDS = (
    *("date", "network", "player", "number", "buy_in", "rake", "profit", "winnings", "entrants", "finish", "currency"),
    "name",
)


def is_export(columns: Columns) -> bool:
    columns.match(_FIELDS)
    has_money = columns.of("buy_in") and columns.of("rake") and columns.of("profit", "winnings")
    return bool(has_money and columns.of("date") and (columns.of("network") or columns.of("number")))


def read(columns: Columns, totals: list[Row]) -> None:
    reading = columns.reader.reading
    reading.layout = "SharkScope export"
    result = (columns.of("profit") or columns.of("winnings"))[0]
    for column in columns.of("", "winnings"):
        column.field = "harmless"
        if "rebuys" in understand(column.title).fields and any(column.numbers):
            reading.warn(f"{column} comes to {sum(column.numbers):g}, but the rake came off once for each tournament.")
    result.field, result.is_mapped = "profit", True
    reading.remark(f"Took {columns.of('rake')[0]} off {result}, which has only the stake taken off.")
    homemade.read_as_chosen(columns, totals, "tournament")
