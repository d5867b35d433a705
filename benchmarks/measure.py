"""What the benchmarks share: timing, and a report that fails when a target is missed."""

import subprocess
import sys
import time
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent


def best_time(work, repeats=5):
    """The shortest of several runs, in seconds: the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def cpu_time(statement, setup="", repeats=5):
    """The least CPU seconds that `statement` takes in a new Python.

    `xlpoker` is imported, and `setup` runs untimed before each repeat.
    """
    timer = f"timeit.Timer({statement!r}, {setup!r}, time.process_time, globals())"
    code = f"import time, timeit, xlpoker; print(min({timer}.repeat({repeats}, 1)))"
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=CHECKOUT).split()[-1])


def peer_unit():
    """CPU seconds for poker-equity to deal 500,000 showdowns of six random hands: a unit that suits any machine."""
    work, setup = "peers.poker_equity_sampled(['random'] * 6, 500_000)", "from tests.engine import peers"
    seconds = cpu_time(work, setup, 3)
    print(f"One unit is {seconds:.3f} s.")
    return seconds


def process_time(code, repeats=9):
    """Seconds to start a new Python and run `code`."""
    return best_time(lambda: subprocess.run([sys.executable, "-c", code], check=True), repeats)


def peak_megabytes(code):
    """Peak resident memory of a new Python that runs `code`. Linux only."""
    report = "\nprint(next(line for line in open('/proc/self/status') if line.startswith('VmHWM')))"
    output = subprocess.run([sys.executable, "-c", code + report], check=True, capture_output=True, text=True)
    return int(output.stdout.split()[-2]) / 1024


class Report:
    def __init__(self):
        self.missed = False

    def at_most(self, label, value, target, unit=""):
        self._row(label, value, unit, f"at most {target:g}", value <= target)

    def at_least(self, label, value, target, unit=""):
        self._row(label, value, unit, f"at least {target:g}", value >= target)

    def _row(self, label, value, unit, target, met):
        self.missed |= not met
        print(f"{'ok  ' if met else 'MISS'} {label}: {value:.4g}{unit} ({target}{unit})", flush=True)

    def finish(self):
        sys.exit(int(self.missed))
