"""Text for players that can be translated later.

A `Phrase` is its English text, so programs, logs and JSON take it as any string. It also keeps
its template and values, from which a front end makes it again in a player's language.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Protocol, Self


class Catalogue(Protocol):
    """A language. `gettext`'s translations fit."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


class _Source(NamedTuple):
    template: str
    values: Mapping[str, Any]
    many: str = ""  # the template for a count other than one
    kind: str = ""  # of a term, which is no template
    open_ended: bool = False  # its last full stop is left out


class Phrase(str):
    """Made by `phrase`, `plural`, `term` or `listing`. String methods give plain English."""

    _source: _Source

    def translated(self, catalogue: Catalogue) -> str:
        template, values, many, kind, open_ended = self._source
        if kind:
            return catalogue.pgettext(kind, template) if template else ""
        if many:
            template = catalogue.ngettext(template, many, values["count"])
        else:
            template = catalogue.gettext(template)
        text = template.format_map(
            {k: v.translated(catalogue) if isinstance(v, Phrase) else v for k, v in values.items()}
        )
        return text.rstrip(".。") if open_ended else text

    @classmethod
    def _of(cls, text: str, source: _Source) -> Self:
        made = cls(text)
        made._source = source
        return made


def phrase(template: str, /, **values: object) -> Phrase:
    """A whole sentence or label with named places: `phrase("{name} passed.", name=name)`.

    The template is a literal. A value is a name or number, which stays as it is; a `Phrase`; an
    error; or a thing with a `phrase`, such as a route.
    """
    known = {name: _value(value) for name, value in values.items()}
    return Phrase._of(template.format_map(known), _Source(template, known))


def plural(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """`plural("{count} card", "{count} cards", 2)`."""
    known = {"count": count, **{name: _value(value) for name, value in values.items()}}
    return Phrase._of((one if count == 1 else many).format_map(known), _Source(one, known, many))


def term(kind: str, word: str) -> Phrase:
    """A word that comes from data, such as a "colour", "city", "piece", "map" or "bonus"."""
    return Phrase._of(word, _Source(word, {}, kind=kind))


def listing(items: Iterable[object]) -> str:
    """'A', 'A and B', 'A, B and C'."""
    *others, last = list(items) or [""]
    if not others:
        return _text(last)
    return phrase("{others} and {last}", others=series(others), last=last)


def alternatives(items: Iterable[object]) -> str:
    """'A or B or C'."""
    return _chain(list(items), lambda a, b: phrase("{first} or {second}", first=a, second=b))


def series(items: Iterable[object]) -> str:
    """'A, B, C'."""
    return _chain(list(items), lambda a, b: phrase("{first}, {second}", first=a, second=b))


def sentences(items: Iterable[object]) -> str:
    """Whole sentences, one after the other. Empty ones are left out."""
    said = [item for item in items if item]
    return _chain(said, lambda a, b: phrase("{first} {second}", first=a, second=b))


def joined(separator: str, items: Iterable[object]) -> str:
    """With a sign that is the same in every language, such as a line break."""
    return _chain(
        list(items), lambda a, b: phrase("{first}{sign}{second}", first=a, sign=separator, second=b)
    )


def reason(error: BaseException) -> str:
    """What an error says, as its own `phrase`, or the one that it was raised with, if any."""
    first = getattr(error, "phrase", error.args[0] if error.args else None)
    return first if isinstance(first, Phrase) and first == str(error) else str(error)


def clause(error: BaseException) -> str:
    """Its `reason` with no full stop at the end, to stand inside another sentence."""
    said = reason(error)
    if isinstance(said, Phrase):
        return Phrase._of(said.rstrip("."), said._source._replace(open_ended=True))
    return said.rstrip(".")


def _chain(items: list[object], join: Callable[[str, str], str]) -> str:
    if len(items) < 2:
        return _text(items[0]) if items else ""
    half = len(items) // 2  # halves, so that a long list nests only a little
    return join(_chain(items[:half], join), _chain(items[half:], join))


def _value(value: object) -> object:
    return reason(value) if isinstance(value, BaseException) else getattr(value, "phrase", value)


def _text(item: object) -> str:
    value = _value(item)
    return value if isinstance(value, str) else str(value)
