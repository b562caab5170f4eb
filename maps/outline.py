"""Where things stand in a TOML text. tomli gives values, but no lines and no limits."""

import re
from collections.abc import Iterator
from functools import cached_property

import tomli

from engine.phrases import phrase
from maps import limits
from maps.faults import refusal

Path = tuple[str | int, ...]

# A string that is never closed still matches, so that no text is scanned twice.
STRING_OR_COMMENT = r"""
      \#[^\n]*
    | "{3} (?: [^"\\] | \\.? | "(?!"") )*+ "{0,5}
    | '{3} (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n] | \\[^\n]? )*+ "?
    | ' [^'\n]*+ '?
"""
_TOKEN = re.compile(
    STRING_OR_COMMENT + r"""| [\[\]{},=.\n] | [^\s\[\]{},=.\#"']+""", re.VERBOSE | re.DOTALL
)


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token[0] != "#":
            yield token, line
        line += token.count("\n")


def check_shape(text: str) -> None:
    """Refuses text on which tomli would recurse deeply or run for long."""
    depth = dots = 0
    for number, (token, line) in enumerate(_tokens(text)):
        depth = max(0, depth + (token in "[{") - (token in "]}"))
        dots = 0 if token in "=,\n" else dots + (token == ".")
        if max(depth, dots) > limits.NESTING:
            problem = phrase("The file is nested more than {most} deep.", most=limits.NESTING)
            raise refusal(problem, phrase("Look for a bracket that is never closed."), line)
        if len(token) > limits.WORD:
            problem = phrase("A name or number is longer than {most} characters.", most=limits.WORD)
            raise refusal(problem, phrase("Shorten it, or look for a missing quote."), line)
        if number >= limits.TOKENS:
            problem = phrase("The file has more than {most:,} words and signs.", most=limits.TOKENS)
            raise refusal(problem, phrase("Make the map smaller."), line)


class Outline:
    """The line of each key and list item in valid TOML, worked out when first asked for."""

    def __init__(self, text: str) -> None:
        self._text = text

    def line(self, path: Path) -> int:
        """The line of `path`, or of the nearest thing around it that the text has."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)

    @cached_property
    def _lines(self) -> dict[Path, int]:
        return _Walk(self._text).lines


class _Walk:
    def __init__(self, text: str) -> None:
        self.lines: dict[Path, int] = {}
        self._ahead = [*_tokens(text + "\n")][::-1]
        self._last_item: dict[Path, int] = {}
        table: Path = ()
        while self._ahead:
            if self._skip("["):
                table = self._header()
            elif not self._skip("\n"):
                self._value(self._key(table, "="))

    def _skip(self, token: str) -> bool:
        found = self._ahead[-1][0] == token
        if found:
            self._ahead.pop()
        return found

    def _header(self) -> Path:
        line = self._ahead[-1][1]
        is_item = self._skip("[")
        path = self._key((), "]")
        if is_item:
            self._skip("]")
            self._last_item[path] = self._last_item.get(path, -1) + 1
            path = (*path, self._last_item[path])
        self.lines[path] = line
        return path

    def _key(self, path: Path, end: str) -> Path:
        while not self._skip(end):
            part, line = self._ahead.pop()
            if part != ".":
                if path in self._last_item:
                    path = (*path, self._last_item[path])
                path = (*path, tomli.loads(f"key = {part}")["key"] if part[0] in "\"'" else part)
                self.lines.setdefault(path, line)
        return path

    def _value(self, path: Path) -> None:
        if self._skip("["):
            for index, line in enumerate(self._items("]")):
                self.lines[(*path, index)] = line
                self._value((*path, index))
        elif self._skip("{"):
            for _ in self._items("}"):
                self._value(self._key(path, "="))
        else:
            while self._ahead[-1][0] not in ",]}\n":
                self._ahead.pop()

    def _items(self, end: str) -> Iterator[int]:
        while not self._skip(end):
            if not (self._skip(",") or self._skip("\n")):
                yield self._ahead[-1][1]
