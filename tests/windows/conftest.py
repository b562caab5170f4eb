from tests.session.conftest import room  # noqa: F401
from tests.windows.wine import bare_windows, windows  # noqa: F401
