"""What the benchmarks share: timing, and a report that fails when a target is missed."""

import atexit
import functools
import io
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
BASELINE_COMMIT = "5d53025"
"""Some targets are a multiple of this commit's speed, so that they mean the same on any machine."""


def best_time(work, repeats=5):
    """The shortest of several runs, in seconds: the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


@functools.cache
def baseline():
    """A temporary folder with the baseline commit's package. A Python started in that folder imports it."""
    folder = tempfile.mkdtemp(prefix="xlpoker-baseline-")
    atexit.register(shutil.rmtree, folder)
    archive = subprocess.check_output(["git", "archive", "--format=zip", BASELINE_COMMIT, "xlpoker"], cwd=CHECKOUT)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return Path(folder)


def cpu_time_in(folder, statement, setup="", repeats=5):
    """The least CPU seconds that `statement` takes in a new Python, with the xlpoker of `CHECKOUT` or `baseline()`.

    `xlpoker` is imported, and `setup` runs untimed before each repeat.
    """
    timer = f"timeit.Timer({statement!r}, {setup!r}, time.process_time, globals())"
    code = f"import time, timeit, xlpoker; print(min({timer}.repeat({repeats}, 1)))"
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=folder).split()[-1])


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
