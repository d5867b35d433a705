"""Whole imports of hand histories, each a run of the command: `python -m benchmarks.hand_import`. Linux only."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from benchmarks.histories import XLPOKER, pokerstars_hands
from benchmarks.measure import CHECKOUT, Report
from xlpoker.tracker.hands.rows import COLUMNS
from xlpoker.tracker.hands.store import Store, store_beside

SOME, ADDED = 10_000, 500
SECONDS_OF_SOME = SOME // 500 * 86_400


class Cost(NamedTuple):
    """Of the command and its helper processes together."""

    seconds: float
    clock_seconds: float
    megabytes: float


def save(path, text):
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    return path


def copies(text, count):
    """The same play in other years, under other numbers, with other suits so that no equity is remembered."""
    for copy in range(count):
        turn, mirror = copy % 4, copy // 4
        suits = ("cdhs" * 2)[turn : turn + 4]
        renamed = str.maketrans("cdhs", (suits, suits[::-1], suits[1::-1] + suits[2:])[mirror])
        cards = re.sub(r"\[[2-9TJQKA][cdhs][^\]]*", lambda found, renamed=renamed: found[0].translate(renamed), text)
        yield cards.replace("#250", f"#{250 + copy}").replace("2026/", f"{2026 - copy}/")


def megabytes(process):
    with suppress(OSError):  # It may just have ended.
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        helpers = " ".join(task.read_text() for task in Path(f"/proc/{process}/task").glob("*/children")).split()
        return pages * os.sysconf("SC_PAGESIZE") / 2**20 + sum(map(megabytes, helpers))
    return 0


def importing(source, tracker, hands):
    command = [sys.executable, "-m", "xlpoker", "import", source, "--into", tracker, "--json"]
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        peak = max(peak, megabytes(process.pid))
        time.sleep(0.02)
    assert json.loads(process.communicate()[0])["hands_played"] == hands
    return Cost(ended[2].ru_utime + ended[2].ru_stime, time.perf_counter() - start, peak)


def multiply(tracker, times):
    """Repeats a store's hands on earlier days, and leaves them to a new tracker."""
    shifted = {"id": "n || id", "clock": f"clock - n * {SECONDS_OF_SOME}"}
    with closing(sqlite3.connect(store_beside(tracker))) as database, database:
        database.execute(
            f"WITH RECURSIVE copies(n) AS (VALUES (1) UNION SELECT n + 1 FROM copies WHERE n + 1 < {times}) "
            f"INSERT INTO hands SELECT {', '.join(shifted.get(name, name) for name in COLUMNS)} "
            f"FROM copies CROSS JOIN hands WHERE hands.rowid <= {SOME}"
        )
        database.execute("UPDATE batch SET pending = 'copies', ends = ?", [json.dumps({"hands": SOME})])
    Store(tracker, "copies").close()
    tracker.unlink()


def main(folder):
    report, text = Report(), "".join(pokerstars_hands(SOME))
    many = save(folder / "many.txt", "".join(copies(text, 10)))
    count, parse, *_ = json.loads(subprocess.check_output([sys.executable, "-c", XLPOKER, many], cwd=CHECKOUT))
    whole = importing(many, folder / "many.xlsx", count)
    times = f"{count:,} hands ({whole.seconds:.3g} s of CPU, {whole.clock_seconds:.3g} s by the clock)"
    report.at_most(f"An import of {times} against the parse ({parse:.3g} s)", whole.seconds / parse, 3, "×")
    report.at_most("Its memory", whole.megabytes, 300, " MB")

    some, small, large = save(folder / "some.txt", text), folder / "small.xlsx", folder / "large.xlsx"
    for tracker in small, large:
        importing(some, tracker, SOME)
    multiply(large, 100)
    importing(some, large, 0)
    costs = {small: [], large: []}
    for day in range(1, 4):
        new = save(folder / "new.txt", "".join(pokerstars_hands(ADDED, day * 10**12, datetime(2026, 6, day), day)))
        for tracker, found in costs.items():
            found.append(importing(new, tracker, ADDED).seconds)
    few, most = map(min, costs.values())
    report.at_most(f"500 hands added to a million ({most:.3g} s) against 10,000 ({few:.3g} s)", most / few, 3, "×")
    report.finish()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
