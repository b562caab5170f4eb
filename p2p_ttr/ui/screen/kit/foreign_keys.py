"""Which of our keys was pressed, when another layout or an input method names it otherwise."""

import locale
import unicodedata
from contextlib import suppress

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# What each layout has on those keys. A space stands where it has nothing of its own.
_LETTER_ROWS = (
    "йцукенгшщзфывапролдячсмить",  # Russian
    "љњ      ў  і    ј  ѕџ     ",  # where Ukrainian, Belarusian and Serbian add to it
    " ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "  קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
    "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",  # Arabic
    "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",  # Thai
    "ㄆㄊㄍㄐㄔㄗㄧㄛㄟㄣㄇㄋㄎㄑㄕㄘㄨㄜㄠㄈㄌㄏㄒㄖㄙㄩ",  # Zhuyin
)
_OTHERS = (
    ("あいうえおんアイウエオン", "aiueonaiueon"),  # the kana that one key makes, typing romaji
    ("・、ー؟", "//-?"),
    ("ㄅㄉˇˋㄓ", "12345"),
    ("ěščřž", "23456"),  # Czech
    ("éèçà", "2790"),  # AZERTY
)
_KEYS = {
    char: key
    for chars, keys in (*((row, _QWERTY) for row in _LETTER_ROWS), *_OTHERS)
    for char, key in zip(chars, keys, strict=True)
    if char != " "
}
# Other layouts have these too, on keys that must not take a card.
_AZERTY_DIGITS = dict(zip("&\"'(§_", "134568", strict=True))
_AZERTY_LOCALES = ("fr_FR", "fr_BE", "nl_BE", "French_France", "French_Belgium", "Dutch_Belgium")
# The Korean two-set keyboard, by the names that Unicode gives a jamo in all of its forms.
_JAMO = {
    "PIEUP": "q", "CIEUC": "w", "TIKEUT": "e", "KIYEOK": "r", "SIOS": "t", "MIEUM": "a",
    "NIEUN": "s", "IEUNG": "d", "RIEUL": "f", "HIEUH": "g", "KHIEUKH": "z", "THIEUTH": "x",
    "CHIEUCH": "c", "PHIEUPH": "v", "YO": "y", "YEO": "u", "YA": "i", "AE": "o", "YAE": "o",
    "E": "p", "YE": "p", "O": "h", "EO": "j", "A": "k", "I": "l", "YU": "b", "U": "n", "EU": "m",
    "WA": "hk", "WAE": "ho", "OE": "hl", "WEO": "nj", "WE": "np", "WI": "nl", "YI": "ml",
}  # fmt: skip


class ForeignKeys:
    def __init__(self, *, azerty: bool = False) -> None:
        self._azerty = azerty

    def keys(self, key: str) -> list[str]:
        """For commands, never for text. A Hangul syllable gives each key that went into it."""
        if len(key) > 1:
            return [key]
        self._azerty |= key == "é"
        if self._azerty and key in _AZERTY_DIGITS:
            return [_AZERTY_DIGITS[key]]
        if (digit := unicodedata.decimal(key, None)) is not None:
            return [str(digit)]
        if korean := _korean_keys(key):
            return list(korean)
        if unicodedata.east_asian_width(key) in ("F", "H"):
            key = unicodedata.normalize("NFKC", key)
        char = key.lower()[0]
        return [_KEYS.get(char, char)]


def azerty_locale() -> bool:
    with suppress(ValueError):  # a locale that Python has no name for
        return locale.getlocale()[0] in _AZERTY_LOCALES
    return False


def _korean_keys(char: str) -> str:
    keys = ""
    for jamo in unicodedata.normalize("NFD", char):
        words = unicodedata.name(jamo, "").split()
        if "HANGUL" in words:
            parts = words[-1].split("-")
            keys += "".join(_JAMO.get(part.removeprefix("SSANG"), "") for part in parts)
    return keys
