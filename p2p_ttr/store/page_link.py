"""The port and secret of a seat's page, kept with the seat so that its link outlives a crash."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec

from p2p_ttr.store.disk import CannotSave, write_whole

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8877
_FILE = "page.json"
_MAX_BYTES = 1000


Port = Annotated[int, msgspec.Meta(ge=0, le=65535)]
Secret = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{22,64}\Z")]


def new_secret() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True, slots=True)
class PageLink:
    port: Port = USUAL_PORT
    secret: Secret = field(default_factory=new_secret, repr=False)

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/{self.secret}/"


def kept_link(seat_folder: Path) -> PageLink:
    """A new one, if the seat has none that can be read."""
    try:
        with (seat_folder / _FILE).open("rb") as file:
            return msgspec.json.decode(file.read(_MAX_BYTES), type=PageLink)
    except (OSError, ValueError, msgspec.MsgspecError):
        return PageLink()


def move_link(link: PageLink, before: Path | None, seat_folder: Path) -> None:
    """Only one seat holds a link, or an old tab could come back to another seat.

    Not worth stopping a game for: without the file, `resume` makes a new link.
    """
    with suppress(OSError, CannotSave):
        if before:
            (before / _FILE).unlink(missing_ok=True)
        write_whole(seat_folder / _FILE, msgspec.json.encode(link), private=True, patience=0)
