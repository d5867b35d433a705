import pytest

from tests.hands.folders import Player


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)
