"""One connection to one peer, whichever side opened it: greetings, liveness and pieces."""

import struct
from collections.abc import Callable
from typing import Protocol

# Frames travel in pieces, so that ZeroMQ's limits, which count messages, also bound bytes.
PIECE = 16 * 1024
MAX_FRAME = 4 * 1024 * 1024
# In ticks of the mesh's clock, so that a stall of our own is not blamed on a peer.
BEAT_AFTER = 2
DEAD_AFTER = 6

# A message's first byte. Pieces of a frame use the two low bits.
_FIRST, _LAST = 1, 2
_HELLO, _HELLO_PLEASE_ANSWER, _GOODBYE = 4, 5, 6
_GREETING = struct.Struct("!8sH")


def greeting(run_id: bytes, port: int) -> bytes:
    """Says which run of the program speaks, and where it listens."""
    return _GREETING.pack(run_id, port)


class LinkEvents(Protocol):
    greeting: bytes

    def greeted(self, link: "Link", port: int) -> None: ...
    def received(self, link: "Link", frame: bytes) -> None: ...
    def lost(self, link: "Link") -> None: ...
    def abused(self, link: "Link") -> None: ...


class Link:
    def __init__(
        self,
        key: bytes,
        host: str,
        events: LinkEvents,
        write: Callable[[bytes], bool],
        hang_up: Callable[[], None],
    ) -> None:
        self.key = key
        self.host = host
        self.run_id = b""
        self.up = False
        self.closed = False
        self.silent_for = 0
        self.unused_for = 0
        self._connected = False
        self._quiet_for = 0
        self._events = events
        self._write = write
        self._hang_up = hang_up
        self._partial: bytearray | None = None

    def connected(self) -> None:
        """The link is up once the other side's greeting arrives."""
        self._connected = True
        self._greet(_HELLO_PLEASE_ANSWER)

    def say_goodbye(self) -> None:
        """The other side hangs up when it reads this, and so has read all that came before."""
        self._write(bytes([_GOODBYE]))

    def send(self, frame: bytes) -> None:
        """A full queue drops the rest of the frame, and the receiver then drops its start."""
        self._quiet_for = self.unused_for = 0
        for start in range(0, len(frame) or 1, PIECE):
            flags = _FIRST * (start == 0) | _LAST * (start + PIECE >= len(frame))
            if not self._write(bytes([flags]) + frame[start : start + PIECE]):
                return

    def hear(self, message: bytes) -> None:
        if self.closed or not message:
            return
        self.silent_for = 0
        kind, body = message[0], message[1:]
        if kind <= _FIRST | _LAST:
            self._hear_piece(kind, body)
        elif kind == _GOODBYE:
            self.close()
        elif kind <= _HELLO_PLEASE_ANSWER and len(body) == _GREETING.size and self._connected:
            if kind == _HELLO_PLEASE_ANSWER:
                self._greet(_HELLO)
            run_id, port = _GREETING.unpack(body)
            if not self.up or run_id != self.run_id:
                self.up, self.run_id = True, run_id
                self._events.greeted(self, port)

    def tick(self) -> None:
        self.silent_for += 1
        self.unused_for += 1
        self._quiet_for += 1
        if self.silent_for > DEAD_AFTER:
            self.close()
        elif self.up and self._quiet_for >= BEAT_AFTER:
            self._greet(_HELLO)

    def disconnected(self) -> None:
        """Nothing more can be sent, but what has arrived is still heard."""
        self._connected = False
        if self.up:
            self.up = False
            self._events.lost(self)

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._partial = None
            self._hang_up()
            self.disconnected()

    def _greet(self, kind: int) -> None:
        self._quiet_for = 0
        self._write(bytes([kind]) + self._events.greeting)

    def _hear_piece(self, flags: int, piece: bytes) -> None:
        self.unused_for = 0
        if flags & _FIRST:
            self._partial = bytearray()
        if self._partial is None or len(self._partial) + len(piece) > MAX_FRAME:
            self._partial = None
            return
        self._partial += piece
        if flags & _LAST:
            frame, self._partial = bytes(self._partial), None
            self._events.received(self, frame)
