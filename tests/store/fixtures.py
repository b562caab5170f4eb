"""Fixtures for tests of saved games, here and of the commands that read them."""

import pytest

from p2p_ttr.cli import main
from tests.deck.fast_group import fast_group


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def fast():
    with fast_group():
        yield


@pytest.fixture
def command(home, capsys):
    """Runs ttr-peer in this process. Gives its status, its output and its errors."""

    def run(*words):
        return main([str(word) for word in words]), *capsys.readouterr()

    return run
