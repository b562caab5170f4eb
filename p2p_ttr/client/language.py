"""Puts text into the language of the player who reads it. Front ends do that last of all."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from engine.phrases import Catalogue, Phrase, phrase, plural, reason

_catalogue: ContextVar[Catalogue | None] = ContextVar("catalogue", default=None)


@contextmanager
def speaking(catalogue: Catalogue | None) -> Iterator[None]:
    """For this thread or task. None is English."""
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def shown(text: str | BaseException) -> str:
    """A phrase or an error from another layer. Other text, such as chat, stays as it is."""
    said, catalogue = text if isinstance(text, str) else reason(text), _catalogue.get()
    return said.translated(catalogue) if catalogue and isinstance(said, Phrase) else said[:]


def tr(template: str, /, **values: object) -> str:
    """A front end's own `phrase`, for showing at once."""
    return shown(phrase(template, **values))


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """A front end's own `plural`, for showing at once."""
    return shown(plural(one, many, count, **values))
