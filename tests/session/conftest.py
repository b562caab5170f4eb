import pytest

from tests.processes import Room


@pytest.fixture
def room(tmp_path):
    with Room(tmp_path) as room:
        yield room
