"""Finds a map by its built-in name or its path."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from engine.phrases import phrase, series
from maps import limits
from maps.decoding import read_text
from maps.faults import MapError, nearest, quoted, refusal
from maps.fields import keyword
from maps.parse import GameMap, parse_map

DEFAULT_MAP = "usa"
_FOLDER = Path(__file__).parent


@cache
def built_in_maps() -> tuple[str, ...]:
    names = sorted(file.stem for file in _FOLDER.glob("*.toml"))
    return tuple(sorted(names, key=lambda name: name != DEFAULT_MAP))


def load_map(name_or_path: str, edition: str = "") -> GameMap:
    """A built-in name wins over a file of the same name; write ./usa for the file."""
    for name in built_in_maps():
        if keyword(name) == keyword(name_or_path):
            return _built_in(name, edition)
    if not _is_path(name_or_path):
        raise refusal(
            phrase("There is no map {name}.", name=quoted(name_or_path)), _other_maps(name_or_path)
        )
    text = read_text(name_or_path, limits.FILE_BYTES)
    try:
        return parse_map(text, edition)
    except MapError as error:
        raise MapError(error.faults, name_or_path) from None


@cache
def _built_in(name: str, edition: str) -> GameMap:
    return parse_map(read_text(_FOLDER / f"{name}.toml", limits.FILE_BYTES), edition)


def _other_maps(word: str) -> str:
    names = built_in_maps()
    begun = (name for name in names if word and keyword(name).startswith(keyword(word)))
    guess = next(begun, nearest(word, names))
    with suppress(OSError):
        if (file := Path(f"{word}.toml")).is_file():
            guess = file.name
    choices = phrase("Choose from: {names}; or give the path of a map file.", names=series(names))
    return (
        phrase("Did you mean {name}? {choices}", name=quoted(guess), choices=choices)
        if guess
        else choices
    )


def _is_path(word: str) -> bool:
    path = Path(word)
    try:
        return bool(word) and (path.name != word or bool(path.suffix) or path.exists())
    except OSError:
        return False
