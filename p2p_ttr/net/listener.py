"""Incoming links: the ROUTER, the ZAP handler that guards it, and a watch on its connections."""

import contextlib
import socket
from collections.abc import Callable
from functools import partial

import zmq

from p2p_ttr.errors import Failure
from p2p_ttr.net.addresses import EVERYWHERE, MAX_ADDRESSES, MAX_PORT
from p2p_ttr.net.link import DEAD_AFTER, Link, LinkEvents
from p2p_ttr.net.sockets import Context, Monitor, Pump, curve_socket, whole_messages

MAX_UNPROVEN = 64
MAX_LINKS_A_PEER = 2 * MAX_ADDRESSES


class Listener:
    def __init__(
        self,
        context: Context,
        secret: bytes,
        bind: str | None,
        port: int,
        admits: Callable[[bytes], bool],
        events: LinkEvents,
    ) -> None:
        self._admits = admits
        self._events = events
        # ZeroMQ makes up a routing id for each connection, so a peer that comes back never
        # collides with its half-open past, and no peer can take over another's id.
        self._links: dict[tuple[bytes, bytes], Link] = {}
        self._link_on_fd: dict[int, Link] = {}
        self._unproven: dict[int, int] = {}  # descriptor → ticks since it was accepted
        self._routing_id: bytes | None = None
        self._skipping = False

        zap = context.socket(zmq.REP)
        zap.bind("inproc://zeromq.zap.01")
        self._router = curve_socket(context, zmq.ROUTER, secret)
        self._router.curve_server = True
        self._router.zap_domain = b"ttr-peer"
        self._router.router_mandatory = True
        self._zap = Pump(zap, whole_messages(self._on_zap_request))
        self._pump = Pump(self._router, self._on_part)
        watched = zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED
        self._monitor = Monitor(self._router, watched, self._on_connection_event)
        self.port = self._bind(bind or EVERYWHERE, port)

    def links_of(self, key: bytes) -> list[Link]:
        return [link for link in self._links.values() if link.key == key]

    def tick(self) -> None:
        for link in list(self._links.values()):
            link.tick()
        for fd in list(self._unproven):
            self._unproven[fd] += 1
            if self._unproven[fd] > DEAD_AFTER:
                self._cut(fd)

    def close(self) -> None:
        self._monitor.close()
        self._pump.close()
        self._zap.close()

    def _bind(self, host: str, wish: int) -> int:
        for port in (wish if 0 < wish <= MAX_PORT else "*", "*"):
            try:
                self._router.bind(f"tcp://{host}:{port}")
            except zmq.ZMQError as error:
                reason = error.strerror
            else:
                return int(self._router.get_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
        self.close()
        raise Failure(f"Can't listen on {host} ({reason}). Run 'ttr-peer doctor' to see why.")

    def _on_zap_request(self, parts: list[bytes]) -> None:
        version, request_id, _domain, _host, _routing_id, mechanism, *credentials = parts
        key = b"".join(credentials)
        status = b"200" if mechanism == b"CURVE" and self._admits(key) else b"400"
        self._zap.send(version, request_id, status, b"", key.hex().encode(), b"")

    def _on_connection_event(self, event: int, fd: int) -> None:
        self._unproven.pop(fd, None)
        if link := self._link_on_fd.pop(fd, None):
            link.disconnected()
        if event == zmq.EVENT_ACCEPTED:
            self._unproven[fd] = 0
            if len(self._unproven) > MAX_UNPROVEN:
                self._cut(next(iter(self._unproven)))

    def _on_part(self, part: zmq.Frame) -> None:
        if self._skipping:
            self._skipping = part.more
        elif self._routing_id is None:
            self._routing_id = part.bytes
        else:
            routing_id, self._routing_id = self._routing_id, None
            self._skipping = part.more
            key = bytes.fromhex(str(part.get("User-Id")))
            link = self._links.get((key, routing_id)) or self._new_link(key, routing_id, part)
            if link and part.more:
                self._events.abused(link)
            elif link:
                link.hear(part.bytes)

    def _new_link(self, key: bytes, routing_id: bytes, part: zmq.Frame) -> Link | None:
        self._monitor.drain()  # The descriptor may have had an earlier owner.
        fd = int(part.get(zmq.SRCFD))
        if not self._admits(key):
            if fd in self._unproven:
                self._cut(fd)
            return None
        others = self.links_of(key)
        if len(others) >= MAX_LINKS_A_PEER:
            others[0].close()
        write = partial(self._pump.send, routing_id)
        hang_up = partial(self._hang_up, key, routing_id, fd)
        link = Link(key, str(part.get("Peer-Address")), self._events, write, hang_up)
        self._links[key, routing_id] = link
        if self._unproven.pop(fd, None) is not None:  # Else the connection has already ended.
            self._link_on_fd[fd] = link
            link.connected()
        return link

    def _hang_up(self, key: bytes, routing_id: bytes, fd: int) -> None:
        if self._links.pop((key, routing_id)) is self._link_on_fd.get(fd):
            del self._link_on_fd[fd]
            self._cut(fd)

    def _cut(self, fd: int) -> None:
        """End one connection, for which a ROUTER has no call. ZeroMQ then closes and frees it."""
        self._unproven.pop(fd, None)
        # ZeroMQ may have closed the descriptor by now: work on a copy, and see that it is ours.
        with contextlib.suppress(OSError):
            copy = socket.dup(fd)
            try:
                connection = socket.socket(fileno=copy)
            except OSError:
                socket.close(copy)
                raise
            with connection:
                if connection.family == socket.AF_INET and connection.getsockname()[1] == self.port:
                    connection.getpeername()
                    connection.shutdown(socket.SHUT_RDWR)
