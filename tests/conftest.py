import gc

import pytest
from hypothesis import settings

collect_ignore = ["support"]  # The driver there imports only in LibreOffice's own Python.

# A loaded workbook is a million live objects, and at the usual threshold the collector takes longer than the loading.
gc.set_threshold(100_000, 20, 100)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes a whole file, and one all the Windows tests, so that a costly fixture is made once."""
    for item in items:
        group = "windows" if item.get_closest_marker("windows") else f"{item.path.parent.name}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
