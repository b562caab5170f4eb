"""The languages. Each is a .po file here, which scripts/catalogues.py compiles to a .mo."""

import re
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

from p2p_ttr.catalogues.particles import KoreanTemplate

ENGLISH = "en"
_MAX_HEADER = 500


class Language:
    """A `Catalogue`. What it lacks stays English, with cities as the boards spell them."""

    def __init__(self, code: str, texts: NullTranslations) -> None:
        self.code, self._texts = code, texts
        self._template = KoreanTemplate if code == "ko" else str

    @property
    def tag(self) -> str:
        """For `lang`, without which Han characters take the wrong shapes."""
        return self.code.replace("_", "-")

    @property
    def name(self) -> str:
        """In the language itself."""
        return self._texts.pgettext("this language", "English")

    def gettext(self, message: str, /) -> str:
        return self._template(self._texts.gettext(message)) if message else ""

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        return self._template(self._texts.ngettext(one, many, count))

    def pgettext(self, context: str, message: str, /) -> str:
        said = self._texts.pgettext(context, message)
        if context == "city" and said == message:
            from maps.places import printed_name  # `--help` needs no map

            return printed_name(message)
        return said


@cache
def codes() -> tuple[str, ...]:
    names = (file.name for file in files(__name__).iterdir())
    return ENGLISH, *sorted(name.removesuffix(".mo") for name in names if name.endswith(".mo"))


@cache
def catalogue(code: str) -> Language:
    """`code` is one of `codes()`."""
    if code == ENGLISH:
        return Language(code, NullTranslations())
    with (files(__name__) / f"{code}.mo").open("rb") as file:
        return Language(code, GNUTranslations(file))


def first_known(wishes: Iterable[str]) -> str:
    """Our code for the first that we have of tags like "ko", "ja-JP" or "ko_KR.UTF-8"; or ""."""
    for wish in wishes:
        tag = re.split(r"[.@]", wish.strip().replace("-", "_").casefold())[0]
        for wanted in (tag, tag.partition("_")[0]):
            if found := next((code for code in codes() if code.casefold() == wanted), ""):
                return found
    return ""


def named(text: str) -> str:
    """The code of a language that a person gave by its tag or its own name; or ""."""
    by_name = (code for code in codes() if catalogue(code).name.casefold() == text.casefold())
    return first_known([text]) or next(by_name, "")


def browser_language(accept_language: str) -> str:
    """From the header, such as "ko-KR,ko;q=0.9,en;q=0.8"."""
    wishes = []
    for wish in accept_language[:_MAX_HEADER].split(","):
        tag, _, weight = wish.partition(";")
        number = re.fullmatch(r"\s*q=([01](\.\d*)?)\s*", weight)
        wishes.append((float(number[1]) if number else 1.0, tag))
    wishes.sort(key=lambda wish: -wish[0])
    return first_known(tag for weight, tag in wishes if weight) or ENGLISH
