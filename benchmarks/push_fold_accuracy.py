"""The solver against more dealt cards than the tests can afford: `python -m benchmarks.push_fold_accuracy`."""

import numpy as np

import xlpoker
from benchmarks.measure import Report
from tests.push_fold.real_cards import Game, deviation_gains, play
from xlpoker.cards.classes import CLASS_NAMES

GAMES = {
    "Three players of 10 big blinds": (Game([10] * 3, 0.5, 1), 2_000_000),
    "Nine players of 10 big blinds, with antes": (Game([10] * 9, 0.5, 1, 0.125), 1_500_000),
}


def main():
    report = Report()
    for label, (game, deals) in GAMES.items():
        rows = xlpoker.push_fold(*game)[1:]
        halves = [play(game, rows, deals, seed) for seed in (1, 2)]
        gains, errors = deviation_gains(np.array([np.ravel(xlpoker.range_grid(row[3])) for row in rows]), *halves)
        seats = [row[0] for row in rows]
        reported, dealt = np.bincount(seats, [row[4] for row in rows]), np.bincount(seats, gains)
        report.at_most(f"{label}: the largest gain reported for a seat", reported.max(), 0.01, " big blinds")
        excess = (dealt - reported - 3 * np.sqrt(np.bincount(seats, errors**2)))[1:].max()
        report.at_most(f"{label}: dealt gain, less the reported one and 3 standard errors", excess, 0, " big blinds")

        count, total, squares = np.sum([half[1:] for half in halves], axis=0)
        evs = np.array([xlpoker.push_fold_ev(list(CLASS_NAMES), *row[:2], None, *game) for row in rows])
        # In rarer spots the sampling noise would drown the error.
        seen = count >= 3000
        count, means = count[seen], total[seen] / count[seen]
        noise = (squares[seen] / count - means**2) / (count - 1)
        error = np.sqrt(max(0, np.average((evs[seen] - means) ** 2 - noise, weights=count)))
        report.at_most(f"{label}: root mean square error of a hand's EV, less the noise", error, 0.05, " big blinds")
    report.finish()


if __name__ == "__main__":
    main()
