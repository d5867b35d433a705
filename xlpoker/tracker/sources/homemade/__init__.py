"""A sheet that a player made, with whichever columns they thought of."""

from xlpoker.tracker.sources import home_game
from xlpoker.tracker.sources.cells import Row
from xlpoker.tracker.sources.columns import Columns
from xlpoker.tracker.sources.homemade.checks import check_reading
from xlpoker.tracker.sources.homemade.meanings import choose_fields
from xlpoker.tracker.sources.homemade.records import MONEY, RecordMaker
from xlpoker.tracker.sources.homemade.undated import fill_dates_down
from xlpoker.tracker.sources.rates import settle_rates
from xlpoker.tracker.sources.rows import leave_out_undated, read_rows

_DATES = "date", "start", "end", "second_start", "second_end"


def read(columns: Columns, totals: list[Row]) -> None:
    columns.reader.reading.layout = "home-made sheet"
    choose_fields(columns)
    read_as_chosen(columns, totals)


def read_as_chosen(columns: Columns, totals: list[Row], usual_kind: str = "") -> None:
    """`usual_kind` is that of a row that doesn't say."""
    reader = columns.reader
    columns.settle()
    maker = RecordMaker(columns, usual_kind)
    leave_out_undated(reader, _DATES[:1] if "date" in reader.fields else _DATES)
    fill_dates_down(reader, totals)
    count = len(reader.rows)
    home_game.take_own_rows(columns)
    reader.settle(_DATES, (*MONEY, "hours", "big_blind", "rate", "all_in_ev", "running_total", "balance"))
    maker.prepare()
    read_rows(reader, maker.convert)
    check_reading(columns, totals if len(reader.rows) == count else [])
    settle_rates(reader.reading, in_a_column="currency" in reader.fields)
