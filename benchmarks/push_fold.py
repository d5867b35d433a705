"""The push-or-fold solver, in units of a peer's time for a fixed job: `python -m benchmarks.push_fold`."""

import os

from benchmarks.measure import Report, cpu_time, peak_megabytes, peer_unit

PRIZES = [30, 20, 14, 10, 8, 6, 5, 4, 3]
FINAL_TABLE = [12, 25, 7, 16, 4, 31, 9, 14, 10]
FIELD = [5 + i % 37 for i in range(291)]
TABLES = {
    "Heads-up": (([10, 10], 0.5, 1), 0.28),
    "Three players": (([10, 10, 10], 0.5, 1), 1.9),
    "Nine players with payouts": ((FINAL_TABLE, 0.5, 1, 0, PRIZES, 1), 19),
    "Nine players of 20 big blinds, which is slow to settle": (([20] * 9, 0.5, 1, 0, None, 1), 19),
    "Nine of 300 players, 45 paid, with bounties": (
        (FINAL_TABLE, 0.5, 1, 0, [1000 / place for place in range(1, 46)], 1, [5] * 9, FIELD),
        19,
    ),
}
FORGET = (
    "from xlpoker.push_or_fold import payoffs, solver, tree\n"
    "for remembered in solver._solve, solver._range_text, payoffs.payoffs_of, tree.tree_of: remembered.cache_clear()"
)


def main():
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    report = Report()
    unit = peer_unit()
    for label, (table, target) in TABLES.items():
        seconds = cpu_time(f"xlpoker.push_fold{table}", FORGET, 3)
        report.at_most(f"{label} ({seconds:.2f} s)", seconds / unit, target, " units")
    table = TABLES["Nine players with payouts"][0]
    seconds = cpu_time(f"xlpoker.push_fold_range(9, 3, *{table})", f"xlpoker.push_fold{table}")
    report.at_most("Another cell about a solved table", 1000 * seconds, 5, " ms")
    tables = [table for table, _ in TABLES.values()]
    everything = f"import xlpoker; xlpoker.push_fold_chart('push'); [xlpoker.push_fold(*table) for table in {tables}]"
    report.at_most("Peak memory", peak_megabytes(everything), 300, " MB")
    report.finish()


if __name__ == "__main__":
    main()
