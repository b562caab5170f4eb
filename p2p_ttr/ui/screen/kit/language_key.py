"""The key that changes the language, on every page."""

from p2p_ttr.client.language import laptop_language
from p2p_ttr.ui.languages import language_names
from p2p_ttr.ui.screen.kit.widgets import Key

LANGUAGE_KEY = "f2"  # no input method takes it, and it works in a field


def language_key() -> Key:
    """It names the other languages, for someone who can't read this one."""
    others = (name for code, name in language_names().items() if code != laptop_language())
    return Key(LANGUAGE_KEY, "/".join(others), "F2")
