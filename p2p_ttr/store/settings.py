"""What the program remembers between games: a TOML file that people may edit."""

import getpass
import json
import tomllib
from contextlib import suppress

from maps import MapError
from maps.decoding import read_text
from p2p_ttr.errors import BadInput
from p2p_ttr.store.disk import CannotSave, write_whole
from p2p_ttr.store.home import settings_path
from p2p_ttr.text import MAX_NAME, clean

FORMAT = 1
MAX_BYTES = 4000


def remembered_name() -> str:
    """The name last played under, or else the login name."""
    return _saved_name() or _login_name()


def remember_name(name: str) -> None:
    """Not worth stopping a game for, nor overwriting a file that someone is still mending."""
    name = clean(name, MAX_NAME)
    with suppress(BadInput, CannotSave):
        if name and name != _saved_name():
            text = f"format = {FORMAT}\nname = {json.dumps(name, ensure_ascii=False)}\n"
            write_whole(settings_path(), text.encode())


def _saved_name() -> str:
    path = settings_path()
    try:
        if not path.is_file():
            return ""
        settings = tomllib.loads(read_text(path, MAX_BYTES))
    except MapError as error:
        raise BadInput(str(error)) from None
    except (tomllib.TOMLDecodeError, RecursionError, OSError) as error:
        cause = clean(str(error), 200)
        raise BadInput(f"{path} can't be read: {cause}. Mend it, or delete it.") from None
    settings = {key.casefold(): value for key, value in settings.items()}
    if isinstance(number := settings.get("format"), int) and number > FORMAT:
        raise BadInput(f"{path} is in format {number}. Update ttr-peer, or delete that file.")
    name = settings.get("name", "")
    if not isinstance(name, str):
        raise BadInput(f'In {path}, the name must be in quotes: name = "Ann".')
    return clean(name, MAX_NAME)


def _login_name() -> str:
    try:
        name = clean(getpass.getuser(), MAX_NAME)
    except (OSError, KeyError, ImportError):
        name = ""
    return name[:1].upper() + name[1:] or "Player"
