"""How long a tracker of 10,000 sessions takes to answer an edit in LibreOffice: `python -m benchmarks.tracker [OLDER]`.

OLDER is the session-tracker.xlsx to compare with. Without it, the one of commit 0484381 is taken from git.
"""

import dataclasses
import datetime
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import CHECKOUT, Report
from tests.support.office import running_office
from xlpoker.tracker.fields import Session, profit_of
from xlpoker.tracker.workbook import open_tracker

SESSIONS, TURNS = 10_000, 3
OLDER = "0484381:workbooks/session-tracker.xlsx"
_EDITS = {
    "a cash-out": ("session_cash_out", 4000, 40),
    "a date, so that the rows are out of order": ("session_date", 4000, 40),
}
"""The column, the row and what is added."""
_PASTED = "date", "kind", "game", "place", "stakes", "big_blind", "buy_in", "cash_out", "hours"
_ONLY_IN_EXAMPLES = "start", "end", "rebuys", "expenses", "rakeback", "hands", "currency", "rate"

# Calc works out a cell only when it is needed, so every cell of the Dashboard is read, as showing it would.
# The two workbooks take turns, so that other programs disturb both alike.
_TIME_EDITS = """
    import contextlib, os, pathlib, time
    import __main__ as driver
    def office_seconds():
        # CPU time where the system tells it.
        for stat in pathlib.Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                if "soffice.bin" in stat.read_text() and os.environ["TMPDIR"] in stat.with_name("cmdline").read_text():
                    return sum(map(int, stat.read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")
        return time.perf_counter()
    def seconds(book, name, row, step):
        cell, start = driver.find_cells(book, name).getCellByPosition(0, row), office_seconds()
        cell.Value += step
        book.Sheets["Dashboard"]["A1:R75"].getDataArray()
        return office_seconds() - start
    desktop = services.createInstance("com.sun.star.frame.Desktop")
    older = desktop.loadComponentFromURL({older!r}, "_blank", 0, driver.properties(Hidden=True))
    older.enableAutomaticCalculation(False)
    for name, column in {pasted!r}.items():
        cells = driver.find_cells(older, name).getCellRangeByPosition(0, 4, 0, len(column) + 3)
        cells.setDataArray([[each] for each in column])
    older.enableAutomaticCalculation(True)
    books = document, older
    for book in books:
        seconds(book, "session_cash_out", 4, 0)
    turns = [[[seconds(book, *edit) for book in books] for _ in range({turns})] for edit in {edits!r}]
    result = turns, [driver.find_cells(book, "total_profit").Value for book in books]
    older.close(True)
"""


def history():
    rng, sessions = random.Random(1), []
    for i in range(SESSIONS):
        blind = rng.choice([1, 2, 5, 10])
        played = rng.choice([{"stakes": f"{blind / 2:g}/{blind}", "big_blind": blind}] * 2 + [{"kind": "Tournament"}])
        money = {"buy_in": 100 * blind, "cash_out": rng.randrange(210 * blind)}
        labels = {"game": rng.choice(["NLHE", "PLO", "Mixed"]), "place": f"Room {rng.randrange(12)}"}
        day, hours = datetime.date(2016, 1, 1) + datetime.timedelta(i // 3), rng.choice([2, 3.5, 6])
        sessions.append(Session(date=day, profit=profit_of(money), hours=hours, **played, **money, **labels))
    return sessions


def as_cell(value):
    return (
        (value - datetime.date(1899, 12, 30)).days
        if isinstance(value, datetime.date)
        else ""
        if value is None
        else value
    )


def main(older=None):
    report, sessions = Report(), history()
    edits = list(_EDITS.values())
    with tempfile.TemporaryDirectory() as folder:
        content = Path(older).read_bytes() if older else subprocess.check_output(["git", "show", OLDER], cwd=CHECKOUT)
        (older := Path(folder, "older.xlsx")).write_bytes(content)
        tracker = open_tracker(Path(folder, "tracker.xlsx"))
        tracker.add(sessions)
        tracker.save()
        # The older one gets bare rows, which spares it the formulas that an import gave each.
        rows = [dataclasses.asdict(session) for session in sessions]
        pasted = {f"session_{name}": [as_cell(row[name]) for row in rows] for name in _PASTED}
        pasted |= {f"session_{name}": [""] * 10 for name in _ONLY_IN_EXAMPLES}
        script = _TIME_EDITS.format(older=older.as_uri(), edits=edits, pasted=pasted, turns=TURNS)
        timed, (profit, its_profit) = running_office().run(tracker.path, script)
    if not profit == its_profit == sum(session.profit for session in sessions) + 40 * TURNS:
        raise AssertionError(f"the workbooks weren't recalculated: their profits are {profit} and {its_profit}")
    for label, turns in zip(_EDITS, timed, strict=True):
        seconds, its_seconds = map(min, zip(*turns, strict=True))
        times = f"changing {label}, {seconds:.2f} s against {its_seconds:.1f} s"
        report.at_least(times, its_seconds / seconds, 8, " times as fast")
    report.finish()


if __name__ == "__main__":
    main(*sys.argv[1:])
