"""What the program remembers between games: a TOML file that people may edit."""

import getpass
from contextlib import suppress

import tomli

from engine.phrases import phrase, reason
from maps import MapError
from maps.decoding import read_text
from maps.syntax import toml_slip
from maps.typed_toml import as_meant
from p2p_ttr.errors import BadInput
from p2p_ttr.store.disk import CannotSave, write_whole
from p2p_ttr.store.home import settings_path
from p2p_ttr.text import MAX_NAME, clean

FORMAT = 1
MAX_BYTES = 4000


def remembered_name() -> str:
    """The name last played under, or else the login name."""
    return clean(setting("name"), MAX_NAME) or _login_name()


def remember_name(name: str) -> None:
    if name := clean(name, MAX_NAME):
        remember("name", name)


def remember(key: str, value: str) -> None:
    """Sets one key, and keeps the others and the comments: a later release may have written them.

    Not worth stopping a game for, nor overwriting a file that someone is still mending.
    """
    with suppress(BadInput, CannotSave, ValueError):  # tomlkit has its own limit on nesting
        if value != setting(key):
            import tomlkit  # slow to load, and seldom needed

            document = tomlkit.parse(_read()[0] or f"format = {FORMAT}\n")
            document[next((k for k in reversed(list(document)) if k.casefold() == key), key)] = (
                value
            )
            if len(data := tomlkit.dumps(document).encode()) <= MAX_BYTES:
                write_whole(settings_path(), data)


def setting(key: str) -> str:
    """Empty if it is not set. Raises BadInput for a file that can't be used."""
    value = _read()[1].get(key, "")
    if not isinstance(value, str):
        raise BadInput(
            phrase(
                'In {path}, the {key} must be in quotes: {key} = "{example}".',
                path=settings_path(),
                key=key,
                example="Ann" if key == "name" else "...",
            )
        )
    return value


def _read() -> tuple[str, dict[str, object]]:
    """The file's text, and what it sets."""
    path = settings_path()
    try:
        text = as_meant(read_text(path, MAX_BYTES)) if path.is_file() else ""
        settings = {key.casefold(): value for key, value in tomli.loads(text).items()}
    except MapError as error:
        raise BadInput(reason(error)) from None
    except tomli.TOMLDecodeError as error:
        raise BadInput(reason(MapError(toml_slip(text, error).faults, str(path)))) from None
    except (RecursionError, OSError) as error:
        raise BadInput(
            phrase(
                "{path} can't be read: {cause}. Mend it, or delete it.",
                path=path,
                cause=clean(str(error), 200),
            )
        ) from None
    if (number := str(settings.get("format"))).isdecimal() and int(number) > FORMAT:
        raise BadInput(
            phrase(
                "{path} is in format {number}. Update ttr-peer, or delete that file.",
                path=path,
                number=number,
            )
        )
    return text, settings


def _login_name() -> str:
    try:
        name = clean(getpass.getuser(), MAX_NAME)
    except (OSError, KeyError, ImportError):
        name = ""
    return name[:1].upper() + name[1:] or "Player"
