from tests.windows.wine import bare_windows, windows  # noqa: F401
