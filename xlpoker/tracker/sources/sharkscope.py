"""SharkScope's export: a row for each tournament, with headings in the user's language."""

from xlpoker.tracker.sources import homemade
from xlpoker.tracker.sources.cells import Row
from xlpoker.tracker.sources.columns import Columns
from xlpoker.tracker.sources.numbers import agree, rough_value
from xlpoker.tracker.sources.words import understand

# Its Duration is the event's and not the player's, so it gives no hours.
_FIELDS = (
    *("date", "network", "player", "number", "buy_in", "rake", "profit", "winnings", "entrants", "finish", "currency"),
    "name",
)


def is_export(columns: Columns) -> bool:
    columns.match(_FIELDS)
    found = columns.of("buy_in"), columns.of("rake"), columns.of("profit") or columns.of("winnings")
    if not (all(found) and columns.of("date") and columns.of("network", "number")):
        return False
    # A player's own sheet may have the same headings, over a prize or a profit that has the rake in it.
    rows = [[rough_value(row.at(column.index)) or 0 for column, *_ in found] for row in columns.reader.rows]
    losses = [stake + result for stake, rake, result in rows if rake and result <= 0]
    is_plain_result = found[2][0].heading.fields.get("profit", False)  # Not "Net profit" or "Winnings".
    return any(agree(rest, 0) for rest in losses) if losses else is_plain_result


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
