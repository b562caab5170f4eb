from tests.ui.web.browser import chromium, visit  # noqa: F401
