"""Text from people and peers, made safe to show."""

import unicodedata

MAX_NAME = 24
MAX_CHAT = 300
_MAX_STACKED_MARKS = 2
# Letters by category, yet drawn as nothing.
_BLANK_LETTERS = frozenset("\u115f\u1160\u3164\uffa0\u2800")


def clean(text: str, limit: int) -> str:
    """One line of at most `limit` characters, with nothing that can steer a terminal."""
    kept: list[str] = []
    marks = 0
    for char in unicodedata.normalize("NFC", join_surrogates(text[: limit * 4])):
        category = unicodedata.category(char)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if char.isspace() or char in _BLANK_LETTERS:
            kept.append(" ")
        elif category not in ("Cc", "Cf", "Cs", "Co") and marks <= _MAX_STACKED_MARKS:
            kept.append(char)
    line = unicodedata.normalize("NFC", " ".join("".join(kept).split()))
    return line[:limit].strip()


def join_surrogates(text: str) -> str:
    """Windows hands over an emoji or a rare kanji in two halves. A lone half stays as it is."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def name_key(name: str) -> str:
    """Two names with one key would be taken for each other at a table."""
    return unicodedata.normalize("NFKC", name).casefold()
