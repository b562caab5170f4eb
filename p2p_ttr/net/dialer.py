"""Outgoing links: one DEALER for one address of one peer."""

import zmq

from p2p_ttr.net.addresses import Address
from p2p_ttr.net.link import Link, LinkEvents
from p2p_ttr.net.sockets import Context, Pump, curve_socket, link_public

_RECONNECT_MS = (100, 1000)


class Dial:
    def __init__(
        self,
        context: Context,
        secret: bytes,
        source: str | None,
        key: bytes,
        address: Address,
        events: LinkEvents,
    ) -> None:
        socket = curve_socket(context, zmq.DEALER, secret)
        try:
            socket.curve_publickey = link_public(secret)
            socket.curve_serverkey = key
            # The socket is then writable only while it is connected, which tells us when it is.
            socket.immediate = 1
            socket.reconnect_ivl, socket.reconnect_ivl_max = _RECONNECT_MS
            socket.connect(f"tcp://{source}:0;{address}" if source else f"tcp://{address}")
        except zmq.ZMQError:
            socket.close()
            raise
        self.ticks_down = 0
        self._events = events
        self._pump = Pump(socket, self._on_part, self._on_writable)
        self.link = Link(key, address.host, events, self._pump.send, self._pump.close)

    def tick(self) -> None:
        self.ticks_down = 0 if self.link.up else self.ticks_down + 1
        self.link.tick()

    def finish(self, linger_ms: int) -> None:
        self._pump.close(linger_ms)

    def _on_part(self, part: zmq.Frame) -> None:
        if part.more:
            self._events.abused(self.link)
        else:
            self.link.hear(part.bytes)

    def _on_writable(self, writable: bool) -> None:
        if writable:
            self.link.greet(ask=True)
        else:
            self.link.disconnected()
