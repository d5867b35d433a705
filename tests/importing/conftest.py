import pytest

from tests.importing.support import read_path


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a file."""

    def read_content(content, flags="", **options):
        path = tmp_path / "sessions.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_path(path, flags, **options)

    return read_content
