import gc

import pytest
from hypothesis import settings

from xlpoker.tracker.measures import SPARE_ROWS

collect_ignore = ["support"]  # The driver there imports only in LibreOffice's own Python.

# A loaded workbook is a million live objects, and at the usual threshold the collector takes longer than the loading.
gc.set_threshold(100_000, 20, 100)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module", autouse=True)
def _little_room(request):
    """Trackers are saved with few spare rows on the workings, which makes them several times as quick to load."""
    with pytest.MonkeyPatch.context() as patch:
        for log in SPARE_ROWS if request.path.parent.name in ("tracker", "hands", "importing") else ():
            patch.setitem(SPARE_ROWS, log, 60)
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes a whole file, and one all the Windows tests, so that a costly fixture is made once.

    The costly files go first, so that the workers finish together.
    """
    groups = {}
    for item in items:
        group = "windows" if item.get_closest_marker("windows") else f"{item.path.parent.name}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
        groups.setdefault(group, []).append(item)

    def costliness(group):
        return [any(item.get_closest_marker(mark) for item in group) for mark in ("windows", "libreoffice", "slow")]

    items[:] = [item for group in sorted(groups.values(), key=costliness, reverse=True) for item in group]
