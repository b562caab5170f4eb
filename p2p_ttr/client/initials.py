"""A letter for each player, which marks their routes where colour can't."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans("øØæÆœŒßłŁđĐðÐþÞı’", "oOaAoOslLdDdDtTi'")


def initials(names: Sequence[str]) -> tuple[str, ...]:
    """A different capital from A to Z for each name: its first if it can, else one of its own."""
    wishes = [_capitals(name) for name in names]
    chosen = [""] * len(names)
    for first_only in (True, False):
        for seat, wish in enumerate(wishes):
            # Beside a route's length, O and I read as digits.
            others = sorted(wish + ascii_uppercase, key=lambda letter: letter in "OI")
            options = wish[:1] if first_only else others
            chosen[seat] = chosen[seat] or next((c for c in options if c not in chosen), "")
    return tuple(chosen)


@lru_cache(maxsize=64)
def _capitals(name: str) -> str:
    """The first letters of a name's words, then the rest. Hangul and kana go by their sound."""
    words = []
    for word in unaccented(unicodedata.normalize("NFKC", name)).split():
        sounds = ""
        for char in filter(str.isalpha, word):
            described = unicodedata.name(char, "")
            if " LETTER " in described or " SYLLABLE " in described:
                sounds += described.partition(" WITH ")[0].split()[-1][0]
        words.append(sounds)
    return "".join(word[:1] for word in words) + "".join(word[1:] for word in words)


def unaccented(text: str) -> str:
    bases = (unicodedata.normalize("NFD", char)[0] for char in text)
    plain = (base if base.isascii() else char for base, char in zip(bases, text, strict=True))
    return "".join(plain).translate(_PLAIN_LETTERS)
