"""Folders of made-up hands whose results the dealer knows, and what a tracker holds after importing them."""

import csv
import io
from datetime import datetime, timedelta
from random import Random

import openpyxl

from tests.histories.dealer import deal
from tests.histories.writers import written
from tests.importing.support import run, run_json
from xlpoker.tracker.workbook import open_tracker

EVENING = datetime(2026, 5, 15, 19)


def deals(count, first=1000, start=EVENING, seconds=60, **options):
    """A hand depends only on its number, and the first is at `start`."""
    return [
        deal(Random(number), number, start + timedelta(seconds=seconds * (number - first)), wild=False, **options)
        for number in range(first, first + count)
    ]


def save(path, dealt, site="PokerStars"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(written(site, each) for each in dealt), encoding="utf-8")
    return path


def won(dealt):
    return sum(each.net(each.hero) for each in dealt) / 100


class Player:
    def __init__(self, home):
        self.folder, self.tracker, self.store = home / "hands", home / "t.xlsx", home / "t.hands.sqlite"
        self.folder.mkdir()
        self._last_opened = b"", None

    def _opened(self):
        if (content := self.tracker.read_bytes()) != self._last_opened[0]:
            self._last_opened = content, open_tracker(self.tracker)
        return self._last_opened[1]

    def imports(self, *more):
        return run_json("import", self.folder, "--into", self.tracker, *more)

    def updates(self, *more):
        return run_json("import", "--into", self.tracker, *more)

    def is_refused(self, *more):
        before = self.tracker.exists() and self.tracker.read_bytes()
        result = run("import", self.folder, "--into", self.tracker, *more)
        assert result.exit_code == 1, result.output
        assert before == (self.tracker.exists() and self.tracker.read_bytes())
        return result.output

    def sessions(self):
        return sorted(self._opened().sessions, key=lambda row: (row.date, str(row.start), row.place))

    def edits(self, change):
        tracker = open_tracker(self.tracker)
        change(tracker)
        tracker.save()

    def hands(self):
        result = run("export", self.tracker, "--hands", "--out", "-")
        assert result.exit_code == 0, result.output
        return list(csv.DictReader(io.StringIO(result.stdout)))

    def sheet(self, title="Play"):
        book = openpyxl.load_workbook(self.tracker, read_only=True)
        return [[cell.value for cell in row] for row in book[title]]

    def figure(self, name):
        return self._opened().value(name)
