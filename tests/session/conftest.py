import pytest

from tests.processes import Room
from tests.session.seats import Seats


@pytest.fixture
def room(tmp_path):
    with Room(tmp_path) as room:
        yield room


@pytest.fixture
def seats(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    seats = Seats()
    yield seats
    for seat in seats:
        seat.close()
