"""The language in which the system speaks to its user."""

import locale
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from p2p_ttr.catalogues import ENGLISH, first_known
from p2p_ttr.streams import is_terminal

_APPLE_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"


def system_language(environ: Mapping[str, str] = os.environ, platform: str = sys.platform) -> str:
    """The variables count as they do for gettext, and then the desktop's own setting."""
    chosen = environ.get("LC_ALL") or environ.get("LC_MESSAGES") or ""
    general = environ.get("LANG", "")
    # The Linux console has no letters for most scripts.
    if chosen in ("C", "POSIX") or (environ.get("TERM") == "linux" and is_terminal(sys.stdout)):
        return ENGLISH
    wishes = [*environ.get("LANGUAGE", "").split(":"), chosen or general]
    # Terminals on those systems may set LANG to English whatever their user reads.
    if not chosen and general[:2] in ("", "en"):
        if platform == "darwin":
            wishes[-1:] = _apple_languages()
        elif platform == "win32":
            wishes[-1:] = [locale.windows_locale.get(_windows_language_id(), "")]
    return first_known(wishes) or ENGLISH


def _apple_languages() -> list[str]:
    import plistlib

    try:
        preferences = plistlib.loads((Path.home() / _APPLE_PREFERENCES).read_bytes())
        return [str(tag) for tag in preferences["AppleLanguages"]]
    except Exception:  # its two parsers raise many kinds, and none should stop a game
        return []


def _windows_language_id() -> int:
    """That of the menus, which need not be that of dates and numbers."""
    if sys.platform == "win32":
        import ctypes

        return int(ctypes.windll.kernel32.GetUserDefaultUILanguage()) & 0xFFFF
    return 0
