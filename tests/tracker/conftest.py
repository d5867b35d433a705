import shutil

import pytest

from xlpoker.tracker.measures import SPARE_ROWS
from xlpoker.tracker.workbook import open_tracker


@pytest.fixture(scope="module", autouse=True)
def _little_room():
    """Trackers are saved with few spare rows on the workings, which makes them several times as quick to load."""
    with pytest.MonkeyPatch.context() as patch:
        for log in SPARE_ROWS:
            patch.setitem(SPARE_ROWS, log, 60)
        yield


@pytest.fixture(scope="module")
def blank(_little_room, tmp_path_factory):
    """A tracker without examples, which the tests share and so only read."""
    tracker = open_tracker(tmp_path_factory.mktemp("blank") / "tracker.xlsx")
    tracker.currency = "USD"
    tracker.save()
    return tracker.path


@pytest.fixture
def empty(blank, tmp_path):
    """A copy of it, in a folder of its own."""
    return shutil.copyfile(blank, tmp_path / "tracker.xlsx")
