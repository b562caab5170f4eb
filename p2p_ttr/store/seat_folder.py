"""All that one peer keeps of one game.

secrets.json  its keys, seed and the table code; never to be shared
record.ttr    the header and each finished step; anyone may see it
journal.ttr   the header and each message that this peer signed, saved before it was sent
notes.json    who sits here, where the others were last found, and whether the game has ended
page.json     the port and the secret of its page in the browser, if it has had one
"""

import secrets as randomness
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Self, TypeVar

import msgspec
from filelock import FileLock, Timeout

from engine.phrases import phrase, sentences
from p2p_ttr.errors import Failure
from p2p_ttr.store.disk import (
    HELD_PATIENCE,
    CannotSave,
    FileHeld,
    LaterFormat,
    may_be_held,
    once_free,
    saving,
    sync_folder,
    write_whole,
)
from p2p_ttr.store.home import games_dir
from p2p_ttr.wire.headers import TrainColour
from p2p_ttr.wire.lobby_messages import Contact, Endpoint, Port
from p2p_ttr.wire.messages import Count, Index

FORMAT = 1
RECORD, JOURNAL, SECRETS, NOTES = "record.ttr", "journal.ttr", "secrets.json", "notes.json"
_MAX_JSON = 100_000
_SAVE_AGAIN_AFTER = 1.0  # seconds

_Saved = TypeVar("_Saved")
Secret = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]


class _Versioned(msgspec.Struct):
    format: int = FORMAT


class Secrets(msgspec.Struct, frozen=True):
    format: int
    signing: Secret
    seed: Secret
    link: Secret
    code: str

    @classmethod
    def new(cls, code: str, link: bytes = b"", seed: bytes = b"") -> Self:
        signing, own_seed, own_link = (randomness.token_bytes(32) for _ in range(3))
        return cls(FORMAT, signing, seed or own_seed, link or own_link, code)


class KeptPerson(msgspec.Struct, frozen=True):
    number: Count
    name: str
    colour: TrainColour | None = None
    on_device: bool = False  # of their own, such as a phone; else at this laptop's keyboard
    bots_seat: Index | None = None  # which they took over, having come late
    autopilot: str = ""  # the level of a bot that plays for them for now


class Notes(msgspec.Struct, frozen=True):
    """A game opens without these; they only save asking."""

    format: int = FORMAT
    name: str = ""
    title: str = ""
    watching: bool = False
    finished: bool = False  # there is nothing to resume
    left: bool = False  # a bot took the seat, so the record stops short of the end
    doubtful: bool = False  # the journal was damaged, and peers have yet to show what it lost
    run: Annotated[int, msgspec.Meta(ge=0, lt=2**61)] = 0  # the next one must be higher
    mesh_port: Port = 0
    door_port: Port = 0
    contacts: tuple[Contact, ...] = ()
    doors: tuple[Endpoint, ...] = ()  # where this peer knocked to join
    agreed: tuple[tuple[bytes, bytes], ...] = ()  # in a lobby: each host, and its game's id
    people: tuple[KeptPerson, ...] | None = None  # by default the owner alone
    last_person: Count = 0  # the highest number that has been given


class SeatInUse(Failure):
    pass


def read_notes(folder: Path) -> Notes:
    """Damaged notes count as none. Those of a later release raise LaterFormat, and so are kept."""
    try:
        return _decode(folder / NOTES, Notes)
    except OSError as error:
        return Notes(doubtful=may_be_held(error))  # the unread notes may say so
    except (ValueError, RecursionError, msgspec.MsgspecError):
        return Notes()


def read_secrets(folder: Path) -> Secrets:
    path = folder / SECRETS
    try:
        return _decode(path, Secrets)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        if isinstance(error, OSError) and may_be_held(error):
            raise FileHeld(path, error) from None
        problem = (
            phrase("{path} can't be read, and this seat can't be played without it.", path=path)
            if isinstance(error, OSError)
            else phrase("{path} is damaged, and this seat can't be played without it.", path=path)
        )
        advice = phrase(
            "Restore only that file from a backup, or let the others go on without you."
        )
        raise Failure(sentences([problem, advice])) from None


def _decode(path: Path, shape: type[_Saved]) -> _Saved:
    with once_free(lambda: path.open(encoding="utf-8-sig")) as file:
        text = file.read(_MAX_JSON)
    if (number := msgspec.json.decode(text, type=_Versioned).format) > FORMAT:
        raise LaterFormat(path, number)
    return msgspec.json.decode(text, type=shape)


class SeatFolder:
    """Holds the folder's lock until it is closed, so that no seat ever signs twice."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.secrets = read_secrets(path)
        self._lock = FileLock(path / "lock", thread_local=False)
        with saving(path):
            try:
                self._lock.acquire(timeout=0)
            except Timeout:
                raise SeatInUse(
                    phrase(
                        "This seat is already open in another window. "
                        "Play there, or close it first."
                    )
                ) from None
        try:
            self.notes = self._saved_notes = read_notes(path)
        except LaterFormat:
            self._lock.release()
            raise
        self._next_save = 0.0

    @classmethod
    def create(cls, secrets: Secrets, notes: Notes) -> Self:
        path = games_dir() / randomness.token_hex(6)
        write_whole(path / SECRETS, msgspec.json.encode(secrets), private=True)
        sync_folder(path.parent)
        folder = cls(path)
        try:
            folder.notes = notes
            folder.save_notes()
        except Failure:
            folder.discard()
            raise
        return folder

    @property
    def record(self) -> Path:
        return self.path / RECORD

    @property
    def journal(self) -> Path:
        return self.path / JOURNAL

    @property
    def has_game(self) -> bool:
        return self.record.exists() or self.journal.exists()

    def update(self, **changes: object) -> None:
        """Neither fails nor waits. What can't be saved now goes with a later update, or `close`."""
        self.notes = msgspec.structs.replace(self.notes, **changes)
        if time.monotonic() >= self._next_save:
            try:
                self.save_notes(patience=0)
            except CannotSave:
                self._next_save = time.monotonic() + _SAVE_AGAIN_AFTER

    def save_notes(self, patience: float = HELD_PATIENCE) -> None:
        """For notes that must not be lost. Raises CannotSave."""
        if self.notes != self._saved_notes:
            data = msgspec.json.encode(self.notes)
            write_whole(self.path / NOTES, data, private=True, patience=patience)
            self._saved_notes = self.notes

    def close(self) -> None:
        if self._lock.is_locked:
            with suppress(CannotSave):
                self.save_notes()
        self._lock.release()

    def discard(self) -> None:
        """For a lobby that came to nothing."""
        self.close()
        if not self.has_game:
            self.delete()

    def delete(self) -> None:
        """Once it is closed."""
        shutil.rmtree(self.path, ignore_errors=True)
