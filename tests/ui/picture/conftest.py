import pytest

from tests.ui.web.browser import chromium, visit  # noqa: F401


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
