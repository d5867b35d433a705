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

SESSIONS = 10_000
OLDER = "0484381:workbooks/session-tracker.xlsx"
_EDITS = {
    "a cash-out": ("session_cash_out", 4000, 40),
    "a date, so that the rows are out of order": ("session_date", 4000, 40),
}
"""The column, the row and what is added."""
_PASTED = "date", "kind", "game", "place", "stakes", "big_blind", "buy_in", "cash_out", "hours"
_ONLY_IN_EXAMPLES = "start", "end", "rebuys", "expenses", "rakeback", "hands", "currency", "rate"

# Calc works out a cell only when it is needed, so every cell of the Dashboard is read, as showing it would.
_TIME_EDITS = """
    import contextlib, os, pathlib, time
    def office_seconds():
        # CPU time where the system tells it, which other programs disturb less.
        for stat in pathlib.Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                if "soffice.bin" in stat.read_text() and os.environ["TMPDIR"] in stat.with_name("cmdline").read_text():
                    return sum(map(int, stat.read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")
        return time.perf_counter()
    def cells(name):
        return document.NamedRanges.getByName(name).ReferredCells
    def seconds(name, row, step):
        cell, start = cells(name).getCellByPosition(0, row), office_seconds()
        cell.Value += step
        document.Sheets["Dashboard"]["A1:R75"].getDataArray()
        return office_seconds() - start
    document.enableAutomaticCalculation(False)
    for name, column in {pasted!r}.items():
        cells(name).getCellRangeByPosition(0, 4, 0, len(column) + 3).setDataArray([[each] for each in column])
    document.enableAutomaticCalculation(True)
    seconds("session_cash_out", 4, 0)
    result = [min(seconds(*edit) for _ in range(2)) for edit in {edits!r}], cells("total_profit").Value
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
        if older is None:
            older = Path(folder, "older.xlsx")
            older.write_bytes(subprocess.check_output(["git", "show", OLDER], cwd=CHECKOUT))
        tracker = open_tracker(Path(folder, "tracker.xlsx"))
        tracker.add(sessions)
        tracker.save()
        now, profit = running_office().run(tracker.path, _TIME_EDITS.format(edits=edits, pasted={}))
        # The older one gets bare rows, which spares it the formulas that an import gave each.
        rows = [dataclasses.asdict(session) for session in sessions]
        pasted = {f"session_{name}": [as_cell(row[name]) for row in rows] for name in _PASTED}
        pasted |= {f"session_{name}": [""] * 10 for name in _ONLY_IN_EXAMPLES}
        before, its_profit = running_office().run(older, _TIME_EDITS.format(edits=edits, pasted=pasted))
    if not profit == its_profit == sum(session.profit for session in sessions) + 80:
        raise AssertionError(f"the workbooks weren't recalculated: their profits are {profit} and {its_profit}")
    for label, seconds, its_seconds in zip(_EDITS, now, before, strict=True):
        times = f"changing {label}, {seconds:.2f} s against {its_seconds:.1f} s"
        report.at_least(times, its_seconds / seconds, 8, " times as fast")
    report.finish()


if __name__ == "__main__":
    main(*sys.argv[1:])
