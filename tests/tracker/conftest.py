import shutil

import pytest

from xlpoker.tracker.workbook import open_tracker


@pytest.fixture(scope="session")
def _empty(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "tracker.xlsx"
    open_tracker(path).add([], [], "USD")
    return path


@pytest.fixture
def empty(_empty, tmp_path):
    """A tracker without examples, in a folder of its own."""
    return shutil.copyfile(_empty, tmp_path / "tracker.xlsx")
