import shutil

import pytest

from xlpoker.tracker.workbook import open_tracker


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
