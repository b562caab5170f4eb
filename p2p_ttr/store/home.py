"""Where this user's files live."""

import os
from pathlib import Path

import platformdirs

_APP = "ttr-peer"


def _home() -> Path | None:
    chosen = os.environ.get("TTR_PEER_HOME", "").strip().strip('"')  # cmd's `set` keeps quotes
    return Path(chosen).expanduser().absolute() if chosen else None


def games_dir() -> Path:
    return (_home() or platformdirs.user_data_path(_APP, appauthor=False)) / "games"


def settings_path() -> Path:
    return (_home() or platformdirs.user_config_path(_APP, appauthor=False)) / "settings.toml"


def cache_dir() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path(_APP, appauthor=False)
