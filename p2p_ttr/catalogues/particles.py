"""Korean particles, whose form depends on the last sound of the word before them."""

import re
from collections.abc import Mapping
from typing import Any

# As a translation writes each: then its form after a consonant, and after a vowel.
PARTICLES = {
    "이(가)": ("이", "가"),
    "을(를)": ("을", "를"),
    "은(는)": ("은", "는"),
    "과(와)": ("과", "와"),
    "(으)로": ("으로", "로"),
}
_AFTER_PLACE = re.compile(rf"\{{(\w+)\}}({'|'.join(map(re.escape, PARTICLES))})")
_DIGITS_ALOUD = str.maketrans("0123456789", "영일이삼사오육칠팔구")
_FINALS, _RIEUL = 28, 8  # of a syllable's finals, of which the first is none


class KoreanTemplate(str):
    """Chooses the particle that follows a place. The values themselves are never changed."""

    def format_map(self, values: Mapping[str, Any], /) -> str:  # type: ignore[override]
        def choose(found: re.Match[str]) -> str:
            return f"{{{found[1]}}}{particle(str(values[found[1]]), found[2])}"

        return _AFTER_PLACE.sub(choose, self).format_map(values)


def particle(word: str, written: str) -> str:
    """After a word in another script, whose sound is unknown, both forms stay."""
    last = word.rstrip(" \"'`)]")[-1:].translate(_DIGITS_ALOUD)
    if not "가" <= last <= "힣":
        return written
    final = (ord(last) - ord("가")) % _FINALS
    after_consonant, after_vowel = PARTICLES[written]
    as_vowel = not final or (final == _RIEUL and after_vowel == "로")
    return after_vowel if as_vowel else after_consonant
