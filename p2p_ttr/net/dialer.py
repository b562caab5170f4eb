"""Outgoing links: one DEALER for one address of one peer."""

import contextlib

import zmq

from p2p_ttr.net.addresses import Address
from p2p_ttr.net.link import Link, LinkEvents
from p2p_ttr.net.proxy import Proxy, ProxyThread
from p2p_ttr.net.sockets import AsyncSocket, Context, Monitor, curve_socket, link_public

_WATCHED = zmq.EVENT_HANDSHAKE_SUCCEEDED | zmq.EVENT_DISCONNECTED


class Dial:
    def __init__(
        self,
        context: Context,
        proxies: ProxyThread,
        secret: bytes,
        source: str | None,
        key: bytes,
        address: Address,
        events: LinkEvents,
    ) -> None:
        with contextlib.ExitStack() as parts:
            self._proxy = parts.enter_context(contextlib.closing(Proxy(proxies)))
            socket = parts.enter_context(curve_socket(context, zmq.DEALER, secret))
            socket.curve_publickey = link_public(secret)
            socket.curve_serverkey = key
            dealer = parts.enter_context(contextlib.closing(AsyncSocket(socket, self._on_part)))
            # IMMEDIATE would show the same with no monitor, but drops a leaver's last frames.
            parts.callback(Monitor(socket, _WATCHED, self._on_connection_event).close)
            socket.connect(self._proxy.endpoint)
            self._proxy.dial(source, address)
            self.link = Link(key, address.host, events, dealer.send, parts.pop_all().close)
        self.ticks_down = 0
        self._events = events

    def tick(self) -> None:
        self.ticks_down = 0 if self.link.up else self.ticks_down + 1
        self.link.tick()

    def _on_part(self, part: zmq.Frame) -> None:
        self._proxy.note_received(len(part))
        if part.more:
            self._events.abused(self.link)
        else:
            self.link.hear(part.bytes)

    def _on_connection_event(self, event: int) -> None:
        if event == zmq.EVENT_DISCONNECTED:
            self.link.disconnected()
        else:
            self.link.connected()
