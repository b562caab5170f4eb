"""An append-only file of checksummed entries, which survives a crash at any moment.

After a first line that names its kind and format, each entry is three little-endian 32-bit
numbers (its length, the CRC-32 of that length's bytes, and its own CRC-32) and then its bytes.
The format's number is the protocol of the first entry, the game's header. So a game stays open
to the release that began it, and an earlier release knows to ask for an update.
"""

import re
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from zlib import crc32

from engine.phrases import phrase
from p2p_ttr.store.disk import (
    CannotSave,
    FileHeld,
    LaterFormat,
    may_be_held,
    once_free,
    saving,
    sync,
    write_whole,
)
from p2p_ttr.wire.headers import LATEST_PROTOCOL, protocol_of

MAX_ENTRY = 16_000_000
_HEAD = struct.Struct("<III")


class Damage(Exception):
    """The file can't be read from here on."""


class Torn(Damage):
    """The file ends in the middle of an entry, as after a crash while it was written."""


def first_line(kind: str, number: int = 1) -> bytes:
    return f"ttr-peer {kind} {number}\n".encode()


def framed(entry: bytes) -> bytes:
    return _HEAD.pack(len(entry), crc32(len(entry).to_bytes(4, "little")), crc32(entry)) + entry


def read_entries(path: Path, kind: str) -> Iterator[bytes]:
    """Raises Damage after the last sound entry."""
    try:
        with once_free(lambda: path.open("rb")) as file:
            unchecked: int | None = _format_in(file.readline(64), kind, path)
            while head := file.read(_HEAD.size):
                if len(head) < _HEAD.size:
                    raise Torn(phrase("it is cut short"))
                length, length_sum, entry_sum = _HEAD.unpack(head)
                if crc32(head[:4]) != length_sum or length > MAX_ENTRY:
                    raise Damage(phrase("its length is damaged"))
                if len(entry := file.read(length)) < length:
                    raise Torn(phrase("it is cut short"))
                if crc32(entry) != entry_sum:
                    raise Damage(phrase("its checksum is wrong"))
                if unchecked not in (None, protocol_of(entry)):
                    raise Damage(phrase("its header is not in the format that it names"))
                unchecked = None
                yield entry
    except OSError as error:
        if may_be_held(error):  # it is not damaged, and must not be replaced
            raise FileHeld(path, error) from None
        raise Damage(phrase("the file can't be read ({cause})", cause=error.strerror)) from None


def _format_in(line: bytes, kind: str, path: Path) -> int:
    named = re.fullmatch(rb"ttr-peer %b ([1-9]\d{0,5})\n" % kind.encode(), line)
    if not named:
        raise Damage(
            phrase("the file does not begin as a ttr-peer record does")
            if kind == "record"
            else phrase("the file does not begin as a ttr-peer journal does")
        )
    if (number := int(named[1])) > LATEST_PROTOCOL:
        raise LaterFormat(path, number)
    return number


def write_entries(path: Path, kind: str, entries: Sequence[bytes]) -> None:
    number = protocol_of(entries[0]) if entries else 1
    data = first_line(kind, number) + b"".join(map(framed, entries))
    write_whole(path, data, private=kind != "record")


class EntryWriter:
    """Adds to a sound file. Raises CannotSave when the disk is full or read-only."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unsynced = False
        self._failure: CannotSave | None = None
        with saving(path):
            self._file = once_free(lambda: path.open("ab", buffering=0))

    def append(self, entry: bytes) -> None:
        rest = memoryview(framed(entry))
        self._unsynced = True
        with self._saving():
            while rest:
                rest = rest[self._file.write(rest) :]

    def sync(self) -> None:
        if self._unsynced:
            with self._saving():
                sync(self._file.fileno())
            self._unsynced = False

    def close(self) -> None:
        self._file.close()

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """One failure is final: an entry that follows a torn one could never be read."""
        if self._failure:
            raise self._failure
        try:
            with saving(self._path):
                yield
        except CannotSave as failure:
            self._failure = failure
            raise
