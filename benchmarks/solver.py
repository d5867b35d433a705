"""The solver's speed and memory: python -m benchmarks.solver [PEER]

PEER is a program around postflop-solver, on one thread. It is run as
    PEER FIRST SECOND BOARD POT STACK BETS RAISE_TO RAISES ACCURACY
and prints its CPU seconds, set-up included, and the first player's EV. Without it, the baseline is the time that
postflop-solver 9d1509f took on one machine, scaled by how fast this one adds arrays.
"""

import subprocess
import sys
import time
import timeit
from functools import partial
from itertools import count

import numpy as np

import xlpoker
from benchmarks.measure import Report, peak_megabytes

OUT = "JJ-22,AQs-A2s,K5s+,Q7s+,J7s+,T7s+,97s+,86s+,75s+,65s,54s,AJo-A8o,KTo+,QTo+,JTo"
IN = "22+,A2s+,K8s+,Q9s+,J9s+,T8s+,97s+,87s,76s,65s,A8o+,KTo+,QTo+,JTo"
ANY = "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32"
POT, STACK, ACCURACY = 100, 500, 0.005
# The spot, the target as a multiple of the peer's time, the peer's time in additions, and the runs to take the best of.
SPOTS = {
    "G1, a river with two sizes": ((OUT, IN, "Ks9h4d2c7s", "0.5,1"), 4, 4_100, 40),
    "G2, a turn with one size": ((OUT, IN, "Ks9h4d2c", "0.75"), 1.5, 700_000, 3),
    "G3, a turn with two sizes": ((OUT, IN, "Ks9h4d2c", "0.5,1"), 1.2, 3_500_000, 2),
    "G4, a turn with all hands": ((ANY, ANY, "Ks9h4d2c", "0.75"), 3, 2_400_000, 2),
    "A turn with a flush draw": ((OUT, IN, "Td9d6hQc", "0.75"), 1.5, 780_000, 3),
}

_solved = count()


def cpu_time(work):
    return timeit.timeit(work, timer=time.process_time, number=1)


def arguments(first, second, board, bets, line=None):
    return first, second, board, POT, STACK, line, bets, 3, 1, 0, None, None, ACCURACY


def ours(spot):
    """Seconds and EV. A stack a hair deeper than the last makes it a new spot."""
    given, start = list(arguments(*spot)), time.process_time()
    given[4] += 1e-6 * next(_solved)
    value = xlpoker.gto_ev("random", *given)
    return time.process_time() - start, value


def theirs(program, first, second, board, bets):
    command = [program, first, second, board, POT, STACK, bets, 3, 1, ACCURACY]
    return tuple(map(float, subprocess.check_output(list(map(str, command))).split()[:2]))


def addition_seconds():
    """To add two arrays of 2,000 numbers."""
    numbers = np.zeros(2000, np.float32)
    return cpu_time(lambda: [np.add(numbers, numbers, out=numbers) for _ in range(5000)]) / 5000


def compare_solving(report, program):
    ours(("AA", "KK", "Ks9h4d2c", "1"))  # The first call imports numpy and builds the evaluator's tables.
    for label, (spot, target, additions, repeats) in SPOTS.items():
        runs = [(ours(spot), theirs(program, *spot) if program else None, addition_seconds()) for _ in range(repeats)]
        (seconds, value), unit = min(run[0] for run in runs), min(run[2] for run in runs)
        baseline, their_value = min(run[1] for run in runs) if program else (additions * unit, None)
        times = f"{seconds:.3g} s against {baseline:.3g} s, or {baseline / unit:,.0f} additions"
        report.at_most(f"{label} ({times})", seconds / baseline, target, "×")
        if program:
            report.at_most("  the two EVs differ by", 100 * abs(value - their_value) / POT, 0.3, "% of the pot")


def compare_reading(report):
    """Each cell is the first at its line, and is timed against RANGE_TEXT of the range that got there."""
    spot = (OUT, IN, "Ks9h4d2c", "0.75")
    xlpoker.gto_ev("random", *arguments(*spot))
    cells = {
        "GTO_RANGE": xlpoker.gto_range,
        "GTO_EV": partial(xlpoker.gto_ev, "random"),
        "GTO_STRATEGY": xlpoker.gto_strategy,
        "GTO_HANDS": xlpoker.gto_hands,
    }
    for suit, (name, cell) in zip("cdhs", cells.items(), strict=True):
        times, bare = [], []
        for rank in "3568TJQA":
            given = arguments(*spot, f"check, bet 75, call, {rank}{suit}, check")
            times.append(cpu_time(partial(cell, *given)))
            hands = xlpoker.range_text(xlpoker.gto_range(*given))
            xlpoker.range_text(hands)  # It has now been parsed, so the time is that of printing it.
            bare.append(cpu_time(partial(xlpoker.range_text, hands)))
        label = f"{name} at a new line of a solved spot ({1000 * min(times):.2g} ms), against RANGE_TEXT"
        report.at_most(label, min(times) / min(bare), 5, "×")


if __name__ == "__main__":
    report = Report()
    compare_solving(report, sys.argv[1] if len(sys.argv) > 1 else None)
    code = f"import xlpoker; xlpoker.gto_ev('random', *{arguments(ANY, ANY, 'Ks9h4d2c', '0.75')!r})"
    report.at_most("G4's memory", peak_megabytes(code), 300, " MB")
    compare_reading(report)
    report.finish()
