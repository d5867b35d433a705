"""The session tracker's visible sheets. The workings are written as they are whenever a tracker is saved."""

from xlpoker.templates.kit import Book, Template
from xlpoker.templates.kit.package import zipped
from xlpoker.tracker import measures
from xlpoker.tracker.fields import FORMAT_VERSION, LOGS, TEMPLATE_NAME
from xlpoker.tracker.template.dashboard import draw_dashboard
from xlpoker.tracker.template.logs import draw_log
from xlpoker.tracker.template.settings import draw_settings
from xlpoker.tracker.workbook import workings
from xlpoker.tracker.workbook.log_sheet import LogSheet
from xlpoker.xlsx.workbook import Workbook


def draw(book: Book) -> None:
    draw_dashboard(book)
    for log in LOGS:
        draw_log(book, log)
    draw_settings(book)
    page = book.hidden_page("Workings")
    for name, measure in measures.NAMED.items():
        book.define(name, page.reference(measures.model().place(measure)))


def _add_workings(parts: dict[str, bytes]) -> None:
    book = Workbook(zipped(parts))
    logs = {log: LogSheet(book, log, str(book.value("template_edition"))) for log in LOGS}
    workings.write_workings(book, logs, workings.calculate(book, logs, for_storing=True))
    parts |= {part: b"".join(book.package.chunks(part)) for part in parts if part.startswith("xl/")}


TEMPLATE = Template(
    TEMPLATE_NAME,
    "Session tracker",
    "Your cash games and tournaments, what they prove about your win rate, and your risk of ruin.",
    draw,
    modelled=[
        "Profit is cash-out, bounties and rakeback, less the buy-in for each entry, rebuys, expenses and what backers "
        "got, unless you type it. All-in EV is the result at the table had each all-in paid its equity. Every amount "
        "is turned into the home currency at its row's rate, or else the one in Settings. The Dashboard names a row "
        "that can't be counted. Deposits and withdrawals move the bankroll and are never profit.",
        "The win rate and its deviation are per hour, from the sessions that have hours. Where most have none, they "
        "are per session. bb/100 uses the cash sessions that have a big blind, and hands or hours.",
        "Risk of ruin is the chance of ever losing today's bankroll if you play on as you have, with no withdrawals. "
        "The Dashboard's headline figure allows for doubt about the win rate, so it is high while the sample is small.",
        "The curve and the drawdown take sessions by date and start, whatever the order of the rows. Sessions of one "
        "day without a start are one step. The drawdown is the largest fall in profit from a peak.",
        "The logs, Settings and any sheets that you add are yours: add whole columns, sort and filter as you like, "
        "but hide a column instead of deleting it. xlpoker upgrade replaces the Dashboard and the hidden workings.",
        "In Hands, each EV is against folding, and a check or a call goes to showdown. Given up is what your choice "
        "cost against the best that you gave figures for, and luck is its result less its EV.",
    ],
    not_modelled=[
        "Results are taken as independent and normal, at one steady win rate. Tournament results are far from normal, "
        "so their margin and risk are rough. Mixed stakes are pooled in money, and moving down is not modelled.",
        "Hands leaves out rake, later betting, re-raises and side pots, and takes a split as two ways.",
    ],
    format_version=FORMAT_VERSION,
    finish=_add_workings,
)
