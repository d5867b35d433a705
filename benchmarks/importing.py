"""The time and memory of imports of up to 100,000 sessions, which must grow no faster than the rows. Linux only."""

import csv
import datetime
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import CHECKOUT, Report
from xlpoker.tracker.limits import MOST_ROWS

SOME = 10_000
SAMPLE = CHECKOUT / "tests" / "data" / "samples" / "pbt.csv"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def write_export(path, count):
    """A Poker Bankroll Tracker export with all 46 columns, newest first."""
    title, header = SAMPLE.read_text(encoding="utf-8").splitlines()[:2]
    draw, rows = random.Random(1), []
    for i in range(count):
        start = datetime.datetime(2015, 1, 1) + datetime.timedelta(hours=6 * i, minutes=draw.randrange(60))
        minutes, blind, is_cash = draw.randrange(30, 480), draw.choice([1, 2, 5, 10]), draw.random() < 0.8
        cash_out = round(draw.uniform(0, 210 * blind), 2)
        currency, rate = draw.choice([("EUR", 1)] * 9 + [("USD", 0.92)])
        row = {"id": i, "starttime": start, "endtime": start + datetime.timedelta(minutes=minutes)}
        row |= {"playingminutes": minutes, "variant": "Cash Game" if is_cash else "Tournament", "handsperhour": 25}
        row |= {"game": draw.choice(["Holdem", "Omaha"]), "location": f"Room {draw.randrange(12)}"}
        row |= {"currency": currency, "exchangerate": rate, "smallblind": blind / 2, "bigblind": blind}
        row |= {"buyin": 100 * blind, "cashout": cash_out, "netprofit": round(cash_out - 100 * blind, 2)}
        rows.append(row | {"place": draw.randrange(1, 90), "player": 90, "sessionnote": f"Note {i}"})
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(f"{title}\r\n{header}\r\n")
        csv.DictWriter(file, header.split(",")).writerows(reversed(rows))
    return path


def importing(tracker, count):
    """The CPU time and peak memory of the whole command, with Python's start-up."""
    source = write_export(tracker.with_suffix(".csv"), count)
    command = [sys.executable, "-m", "xlpoker", "import", source, "--into", tracker, "--json"]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert json.loads(process.stdout.read())["sessions"] == count
        usage = os.wait4(process.pid, 0)[2]
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main(folder):
    report = Report()
    some, most = (importing(folder / f"{count}.xlsx", count) for count in (SOME, MOST_ROWS))
    times = f"100,000 sessions ({most.seconds:.3g} s) against 10,000 ({some.seconds:.3g} s)"
    report.at_most(f"Importing {times}", most.seconds / some.seconds, MOST_ROWS / SOME, "×")
    sizes = f"100,000 sessions ({most.megabytes:.0f} MB) against 10,000 ({some.megabytes:.0f} MB)"
    report.at_most(f"Importing {sizes}", most.megabytes / some.megabytes, MOST_ROWS / SOME, "×")
    report.finish()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
