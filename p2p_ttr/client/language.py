"""Puts text into the language of the player who reads it. Front ends do that last of all."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from engine.phrases import Phrase, phrase, plural, reason
from p2p_ttr.catalogues import ENGLISH, Language, catalogue

_catalogue: ContextVar[Language | None] = ContextVar("language", default=None)
_laptop = ENGLISH


def language() -> Language:
    """That of the present reader. It can change, so it belongs in the key of a cache of text."""
    return _catalogue.get() or catalogue(_laptop)


def laptop_language() -> str:
    """The code of the language for whoever has none of their own."""
    return _laptop


def set_laptop_language(code: str) -> None:
    """For every thread, at once."""
    global _laptop
    _laptop = code


@contextmanager
def speaking(chosen: Language | None) -> Iterator[None]:
    """For this thread or task. None is the laptop's language."""
    token = _catalogue.set(chosen)
    try:
        yield
    finally:
        _catalogue.reset(token)


def shown(text: str | BaseException) -> str:
    """A phrase or an error from another layer. Other text, such as chat, stays as it is."""
    said = text if isinstance(text, str) else reason(text)
    return said.translated(language()) if isinstance(said, Phrase) else said[:]


def tr(template: str, /, **values: object) -> str:
    """A front end's own `phrase`, for showing at once."""
    return shown(phrase(template, **values))


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """A front end's own `plural`, for showing at once."""
    return shown(plural(one, many, count, **values))
