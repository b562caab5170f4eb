"""The links of a laptop's phones and table screen, kept with its seat to outlive a crash."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec

from p2p_ttr.store.disk import CannotSave, write_whole
from p2p_ttr.store.page_link import Port, Secret, new_secret

PHONES_PORT = 8878
_FILE = "phones.json"
_MAX_BYTES = 20_000
_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # none that looks like a digit

TypedWord = Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9]{4,16}\Z")]


@dataclass(frozen=True, slots=True)
class KeptPhone:
    secret: Secret = field(repr=False)
    person: Annotated[int, msgspec.Meta(ge=1)]  # never the owner
    name: str
    preferences: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PhoneLinks:
    """The two words are short enough to type, and lead on to links that can't be guessed."""

    port: Port = PHONES_PORT
    knock_word: TypedWord = field(default_factory=lambda: _word("0123456789", 4), repr=False)
    screen_word: TypedWord = field(default_factory=lambda: _word(_LETTERS, 7), repr=False)
    screen_secret: Secret = field(default_factory=new_secret, repr=False)
    phones: tuple[KeptPhone, ...] = ()


def kept_phone_links(seat_folder: Path) -> PhoneLinks | None:
    """None if the seat has none that can be read. Its phones must then knock again."""
    try:
        with (seat_folder / _FILE).open("rb") as file:
            return msgspec.json.decode(file.read(_MAX_BYTES), type=PhoneLinks)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return None


def keep_phone_links(links: PhoneLinks, seat_folder: Path) -> None:
    """Not worth stopping a game for. A folder that has been discarded stays so."""
    with suppress(OSError, CannotSave):
        if seat_folder.is_dir():
            write_whole(seat_folder / _FILE, msgspec.json.encode(links), private=True, patience=0.5)


def _word(signs: str, length: int) -> str:
    return "".join(secrets.choice(signs) for _ in range(length))
