"""Finds a map by its built-in name or its path."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from engine.phrases import phrase, series
from maps import limits
from maps.decoding import GivenFile, decode, kind_of, read_bytes, read_text
from maps.faults import MapError, nearest, quoted, refusal
from maps.fields import keyword
from maps.file_kinds import needs_import
from maps.parse import GameMap, parse_map
from maps.syntax import load_toml
from maps.typed_toml import as_meant

DEFAULT_MAP = "usa"
_FOLDER = Path(__file__).parent
_TABLES = (".csv", ".tsv", ".json", ".xlsx", ".map")


@cache
def built_in_maps() -> tuple[str, ...]:
    names = sorted(file.stem for file in _FOLDER.glob("*.toml"))
    return tuple(sorted(names, key=lambda name: name != DEFAULT_MAP))


def load_map(name_or_path: str, edition: str = "") -> GameMap:
    """A built-in name wins over a file of the same name; write ./usa for the file.

    A file of another kind is imported, and so are those of a folder, together.
    """
    if name := _built_in_name(name_or_path):
        return _built_in(name, edition)
    if not _is_path(name_or_path):
        raise refusal(
            phrase("There is no map {name}.", name=quoted(name_or_path)), _other_maps(name_or_path)
        )
    return load_files([name_or_path], edition)


def load_own_format(name_or_path: str, edition: str = "") -> GameMap:
    """As `load_map`, but a file of another kind is refused, with the command that imports it."""
    if not _built_in_name(name_or_path) and os.path.isfile(name_or_path):  # noqa: PTH113 (no error)
        data = read_bytes(name_or_path, limits.FILE_BYTES)
        with _naming(name_or_path):
            if (kind := kind_of(data)) != "toml":
                raise needs_import(kind, name_or_path)
    return load_map(name_or_path, edition)


def load_files(paths: Sequence[str], edition: str = "", *, y_up: bool = False) -> GameMap:
    """One map from files and folders."""
    listed = [file for path in paths for file in _files_at(path)]
    _check_count(len(listed))
    files = [GivenFile(Path(path).name, read_bytes(path, limits.FILE_BYTES)) for path in listed]
    try:
        return map_from_files(files, edition, y_up=y_up)
    except MapError as error:
        whole_paths = {Path(path).name: path for path in listed}
        raise MapError(error.faults, whole_paths.get(error.source, error.source)) from None


def map_from_files(files: Sequence[GivenFile], edition: str = "", *, y_up: bool = False) -> GameMap:
    """One file in our own format, or any number of the kinds that can be imported."""
    _check_count(len(files))
    with _naming(files[0].name):
        if len(files) == 1 and kind_of(files[0].data) == "toml":
            game_map = _own_format(decode(files[0].data, limits.FILE_BYTES), edition)
            unused = phrase("`--y-up` was not used: a map in TOML keeps its own positions.")
            return replace(game_map, assumed=(unused, *game_map.assumed)) if y_up else game_map
    from maps.importing import import_map  # slow to import, and seldom needed

    game_map = import_map(files, built_in_maps(), y_up=y_up)
    return parse_map(game_map.text, edition) if edition else game_map


def _own_format(text: str, edition: str) -> GameMap:
    try:
        return parse_map(text, edition)
    except MapError:
        given = load_toml(as_meant(text))
        if any(keyword(key) == "tickets" and value != [] for key, value in given.items()):
            raise
    from maps.importing import with_tickets

    return with_tickets(text, edition)


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except MapError as error:
        raise MapError(error.faults, source) from None


def _check_count(files: int) -> None:
    if files > limits.IMPORTED_FILES:
        problem = phrase("A map can come from at most {most} files.", most=limits.IMPORTED_FILES)
        raise refusal(problem, phrase("Give only those with its routes, tickets and cities."))


def _files_at(path: str) -> list[str]:
    """The tables in a folder, if it has any; or else the path itself."""
    with suppress(OSError, ValueError):
        inside = (file for file in Path(path).iterdir() if not file.name.startswith((".", "~$")))
        if tables := sorted(str(f) for f in inside if f.suffix.lower() in _TABLES and f.is_file()):
            return tables
    return [path]


def _built_in_name(word: str) -> str:
    return next((name for name in built_in_maps() if keyword(name) == keyword(word)), "")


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
