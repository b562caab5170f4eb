"""CurveZMQ sockets, driven by the asyncio loop with no polling."""

import asyncio
import itertools
from collections.abc import Callable

import zmq
from zmq.utils import z85
from zmq.utils.monitor import parse_monitor_message

from p2p_ttr.net.link import PIECE

KEY_SIZE = 32
SEND_QUEUE = 2048
RECEIVE_QUEUE = 64
HANDSHAKE_MS = 5000
_ENVELOPE = 512
_READS_A_TURN = 32
_monitor_numbers = itertools.count()

# Plain integers: arithmetic on pyzmq's flag enums costs more than the calls that take them.
_EVENTS, _READABLE = int(zmq.EVENTS), int(zmq.POLLIN)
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


class AsyncSocket:
    """Hands each part that a socket receives to `on_part`, a few at a time.

    ZeroMQ's descriptor signals a change of state, not waiting input, and any call on the socket
    may swallow the signal. So every use of the socket goes through here.
    """

    def __init__(self, socket: "zmq.Socket[bytes]", on_part: Callable[[zmq.Frame], None]) -> None:
        self._socket = socket
        self._on_part = on_part
        self._loop = asyncio.get_running_loop()
        self._next_turn: asyncio.Handle | None = None
        self._fd = socket.fileno()
        self._loop.add_reader(self._fd, self.drain)
        self._come_back()

    def send(self, *parts: bytes) -> bool:
        """Queue one message; False if the queue is full or leads nowhere."""
        sent = True
        try:
            for part in parts[:-1]:
                self._socket.send(part, _NOW_AND_MORE)
            self._socket.send(parts[-1], _NOW)
        except zmq.ZMQError:
            sent = False
        if self._readable():
            self._come_back()
        return sent

    def drain(self) -> None:
        finished = False
        try:
            for _ in range(_READS_A_TURN):
                if finished := not self._readable():
                    break
                self._on_part(self._socket.recv(_NOW, copy=False))
        finally:
            if not finished:
                self._come_back()

    def close(self) -> None:
        if not self._socket.closed:
            self._loop.remove_reader(self._fd)
            self._socket.close()

    def _readable(self) -> bool:
        return not self._socket.closed and bool(int(self._socket.get(_EVENTS)) & _READABLE)

    def _come_back(self) -> None:
        if self._next_turn is None:
            self._next_turn = self._loop.call_soon(self._take_turn)

    def _take_turn(self) -> None:
        self._next_turn = None
        self.drain()


class Monitor(AsyncSocket):
    """Tells `on_event` the kind of each of a socket's connection events."""

    def __init__(
        self, watched: "zmq.Socket[bytes]", events: int, on_event: Callable[[int], None]
    ) -> None:
        def on_message(parts: list[bytes]) -> None:
            on_event(parse_monitor_message(parts)["event"])

        self._watched = watched
        endpoint = f"inproc://monitor-{next(_monitor_numbers)}"
        watched.monitor(endpoint, events)
        socket = watched.context.socket(zmq.PAIR)
        socket.rcvhwm = 0  # A full monitor would block ZeroMQ's own thread.
        socket.connect(endpoint)
        super().__init__(socket, whole_messages(on_message))

    def close(self) -> None:
        """Call this before closing the watched socket."""
        if not self._watched.closed:
            self._watched.monitor(None, 0)
        super().close()


def whole_messages(on_message: Callable[[list[bytes]], None]) -> Callable[[zmq.Frame], None]:
    """Gathers parts. Only for sockets that ZeroMQ itself writes to."""
    parts: list[bytes] = []

    def on_part(part: zmq.Frame) -> None:
        parts.append(part.bytes)
        if not part.more:
            message = parts.copy()
            parts.clear()
            on_message(message)

    return on_part
