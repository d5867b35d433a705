"""The session tracker's sheets. `tracker.layout` is its file format."""

from xlpoker.templates.kit import Book, Template
from xlpoker.templates.kit.package import zipped
from xlpoker.tracker.layout import LOGS, NAME, SESSIONS, TRANSFERS
from xlpoker.tracker.schema import FORMAT_VERSION
from xlpoker.tracker.template.dashboard import draw_dashboard
from xlpoker.tracker.template.logs import draw_log
from xlpoker.tracker.template.settings import draw_settings
from xlpoker.tracker.template.workings import draw_workings
from xlpoker.tracker.workbook.figures import running_totals
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.tracker.workbook.log_writing import write_log
from xlpoker.tracker.workbook.results import history_of, store_figures
from xlpoker.tracker.workbook.spreadsheet import Spreadsheet


def draw(book: Book) -> None:
    draw_dashboard(book)
    for log in LOGS:
        draw_log(book, log)
    draw_settings(book)
    draw_workings(book)


def _store_values(parts: dict[str, bytes]) -> None:
    """The examples' figures are stored by the code that stores them after an import."""
    spreadsheet = Spreadsheet(zipped(parts))
    logs = {log: LogSheet(spreadsheet, log, FORMAT_VERSION, "portable") for log in (SESSIONS, TRANSFERS)}
    history = history_of(spreadsheet, logs)
    assert history
    write_log(logs[SESSIONS], running_totals(history), is_renewing=False)
    store_figures(spreadsheet, history)
    parts |= {part: b"".join(spreadsheet.package.chunks(part)) for part in parts if part.startswith("xl/")}


TEMPLATE = Template(
    NAME,
    "Session tracker",
    "Your cash games and tournaments, what they prove about your win rate, and your risk of ruin.",
    draw,
    modelled=[
        "Profit is cash-out less buy-in, rebuys and expenses, plus rakeback, unless you type it. All-in EV is the "
        "result at the table had each all-in paid its equity. Every amount is turned into the home currency at its "
        "row's rate, or else the one in Settings. The Dashboard names a row that can't be counted. Deposits and "
        "withdrawals move the bankroll and are never profit.",
        "The win rate and its deviation are per hour, from the sessions that have hours. Where most have none, they "
        "are per session. bb/100 uses the cash sessions that have a big blind, and hands or hours.",
        "Risk of ruin is the chance of ever losing today's bankroll if you play on as you have, with no withdrawals. "
        "The Dashboard's headline figure allows for doubt about the win rate, so it is high while the sample is small.",
        "The curve takes sessions by date, at up to 100 points. The drawdown is the largest fall in profit from a "
        "peak. It is the only figure that needs the rows in date order, oldest or newest first.",
        "The logs, Settings and any sheets that you add are yours: add whole columns, sort and filter as you like, "
        "but hide a column instead of deleting it. xlpoker upgrade replaces the Dashboard and the hidden workings.",
        "In Hands, each EV is against folding, and a check or a call goes to showdown. Given up is what your choice "
        "cost against the best that you gave figures for, and luck is its result less its EV. If a new row doesn't "
        "calculate, copy the formulas down from the row above.",
    ],
    not_modelled=[
        "Results are taken as independent and normal, at one steady win rate. Tournament results are far from normal, "
        "so their margin and risk are rough. Mixed stakes are pooled in money, and moving down is not modelled.",
        "Hands leaves out rake, later betting, re-raises and side pots, and takes a split as two ways.",
    ],
    format_version=FORMAT_VERSION,
    finish=_store_values,
)
