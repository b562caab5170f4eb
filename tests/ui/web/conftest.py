import pytest

from tests.ui.web.browser import axe, chromium, visit  # noqa: F401


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """The server runs in this process, and must touch no real player's files."""
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path / "home"))
