"""Reading hand histories, on one core: `python -m benchmarks.histories [FOLDER]`.

FOLDER is one where `npm install hhp` was run, to compare with that parser.
"""

import json
import string
import subprocess
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from benchmarks.measure import CHECKOUT, Report
from tests.histories.dealer import deal
from tests.histories.writers import written

HANDS = 20_000
REPEATS = 5

# Each run is a new process that reads every hand once, so that neither side has seen a line before.
XLPOKER = """
import json, sys, time
from xlpoker.histories.statistics import figures
from xlpoker.histories.files import pieces, read_file
parsed = judged = count = adjusted = 0
with open(sys.argv[1], "rb") as file:
    start = time.process_time()
    for piece, line in pieces(file):
        hands = read_file(piece, "", line).hands
        middle = time.process_time()
        adjusted += sum(figures(hand).adjusted for hand in hands)
        parsed, count, start = parsed + middle - start, count + len(hands), time.process_time()
        judged += start - middle
print(json.dumps([count, parsed, judged, adjusted]))
"""
HHP = """
const hhp = require("hhp"), start = process.cpuUsage();
const { parsedHands } = hhp.parseHands(require("fs").readFileSync(process.argv[1], "utf8"));
const used = process.cpuUsage(start);
console.log(JSON.stringify([parsedHands.length, (used.user + used.system) / 1e6]));
"""


def pokerstars_hands(count, first_number=250_000_000_000, start=datetime(2026, 1, 1, 19), seed=0):
    """Six-handed cash hands, each with its own cards, stacks and bets, among 5,000 opponents. 500 make a day."""
    random = Random(seed)
    names = sorted({"".join(random.choices(string.ascii_letters, k=random.randint(6, 12))) for _ in range(5000)})
    for number in range(count):
        time = start + timedelta(days=number // 500, seconds=15 * (number % 500))
        yield written("PokerStars", deal(random, first_number + number, time, wild=False, names=names))


def quickest(commands):
    """The least of each figure that each command prints. They take turns, so that other programs disturb them alike."""
    rounds = [
        [json.loads(subprocess.check_output(command, cwd=cwd)) for command, cwd in commands] for _ in range(REPEATS)
    ]
    assert all(run[0] == HANDS for runs in rounds for run in runs), rounds
    return [[min(figures) for figures in zip(*runs, strict=True)][1:] for runs in zip(*rounds, strict=True)]


def main():
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.txt")
        path.write_text("".join(pokerstars_hands(HANDS)), encoding="utf-8-sig", newline="\r\n")
        peers = [(["node", "-e", HHP, path], peer) for peer in sys.argv[1:2]]
        (parsed, judged, adjusted), *others = quickest([([sys.executable, "-c", XLPOKER, path], CHECKOUT), *peers])
    print(f"{HANDS / parsed:,.0f} hands a second, read and balanced. {adjusted} of {HANDS:,} have an all-in EV.")
    report.at_most("Statistics and all-in EV, against the parse", judged / parsed, 1, "×")
    for (seconds,) in others:
        print(f"{HANDS / seconds:,.0f} hands a second by hhp")
        report.at_least("Speed against hhp", seconds / parsed, 0.5, "×")
    report.finish()


if __name__ == "__main__":
    main()
