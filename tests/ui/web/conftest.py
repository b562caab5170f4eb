from tests.ui.web.browser import axe, chromium, visit  # noqa: F401
