"""CurveZMQ sockets, driven by the asyncio loop with no polling."""

import asyncio
from collections.abc import Callable

import zmq
from zmq.utils import z85

KEY_SIZE = 32
# Frames travel in pieces, so that ZeroMQ's limits, which count messages, also bound bytes.
PIECE = 16 * 1024
SEND_QUEUE = 2048
RECEIVE_QUEUE = 64
HANDSHAKE_MS = 5000
_ENVELOPE = 512
_READS_A_TURN = 32

# Plain integers: arithmetic on pyzmq's flag enums costs more than the calls that take them.
_EVENTS, _READABLE, _WRITABLE = int(zmq.EVENTS), int(zmq.POLLIN), int(zmq.POLLOUT)
_NOW, _NOW_AND_MORE = int(zmq.DONTWAIT), int(zmq.DONTWAIT | zmq.SNDMORE)

Context = zmq.Context["zmq.Socket[bytes]"]


def link_public(secret: bytes) -> bytes:
    """The key by which others know the holder of a 32-byte secret."""
    return bytes(z85.decode(zmq.curve_public(z85.encode(checked_key(secret)))))


def checked_key(key: bytes) -> bytes:
    if len(key) != KEY_SIZE:
        raise ValueError(f"a link key has {KEY_SIZE} bytes, not {len(key)}")
    return key


def curve_socket(context: Context, kind: int, secret: bytes) -> "zmq.Socket[bytes]":
    socket = context.socket(kind)
    socket.linger = 0
    socket.maxmsgsize = PIECE + _ENVELOPE
    socket.sndhwm = SEND_QUEUE
    socket.rcvhwm = RECEIVE_QUEUE
    socket.handshake_ivl = HANDSHAKE_MS
    socket.curve_secretkey = secret
    return socket


class Pump:
    """Hands each part that a socket receives to `on_part`, a few at a time.

    ZeroMQ's descriptor signals a change of state, not waiting input, and any call on the socket
    may swallow the signal. So every use of the socket goes through here.
    """

    def __init__(
        self,
        socket: "zmq.Socket[bytes]",
        on_part: Callable[[zmq.Frame], None],
        on_writable: Callable[[bool], None] | None = None,
    ) -> None:
        self._socket = socket
        self._on_part = on_part
        self._on_writable = on_writable
        self._writable = False
        self._loop = asyncio.get_running_loop()
        self._next_turn: asyncio.Handle | None = None
        self._fd = socket.fileno()
        self._loop.add_reader(self._fd, self.drain)
        self._come_back()

    def send(self, *parts: bytes) -> bool:
        """Queue one message; False if the queue is full or leads nowhere."""
        try:
            for part in parts[:-1]:
                self._socket.send(part, _NOW_AND_MORE)
            self._socket.send(parts[-1], _NOW)
        except zmq.ZMQError:
            if not self._socket.closed:
                self._come_back()
            return False
        if self._events() != _WRITABLE:
            self._come_back()
        return True

    def drain(self) -> None:
        finished = False
        try:
            for _ in range(_READS_A_TURN):
                if finished := self._socket.closed or not self._step():
                    break
        finally:
            if not finished:
                self._come_back()

    def close(self, linger_ms: int = 0) -> None:
        if not self._socket.closed:
            self._loop.remove_reader(self._fd)
            self._socket.close(linger_ms)

    def _step(self) -> bool:
        events = self._events()
        if events & _READABLE:
            self._on_part(self._socket.recv(_NOW, copy=False))
        elif self._on_writable and self._writable != bool(events & _WRITABLE):
            self._writable = not self._writable
            self._on_writable(self._writable)
        else:
            return False
        return True

    def _events(self) -> int:
        return int(self._socket.get(_EVENTS))

    def _come_back(self) -> None:
        if self._next_turn is None:
            self._next_turn = self._loop.call_soon(self._take_turn)

    def _take_turn(self) -> None:
        self._next_turn = None
        self.drain()
