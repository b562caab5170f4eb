"""Incoming links: the port, a DEALER for each connection, and the ZAP handler that guards them."""

import asyncio
import contextlib
import socket
from collections import Counter
from collections.abc import Callable
from functools import partial

import zmq

from engine.phrases import phrase
from p2p_ttr.errors import Failure
from p2p_ttr.net.addresses import EVERYWHERE, MAX_ADDRESSES, MAX_PORT
from p2p_ttr.net.host_limits import HostLimits, Rate
from p2p_ttr.net.link import DEAD_AFTER, Link, LinkEvents
from p2p_ttr.net.proxy import Proxy, ProxyThread
from p2p_ttr.net.sockets import AsyncSocket, Context, curve_socket, whole_messages
from p2p_ttr.program import own_command

MAX_UNPROVEN = 64
MAX_LINKS_A_PEER = 2 * MAX_ADDRESSES
MAX_CALLERS = 128  # on Windows a loop can watch 512 sockets, and a proxy has two
# For each address, and for all together. A call uses loopback ports, which Windows frees slowly.
CALLS = Rate(128, 0.1), Rate(256, 0.04)
_NEVER_MS = 2**30


class _Caller:
    """One accepted connection. It has a link once an admitted key has sent a message on it."""

    def __init__(self, host: str, proxy: Proxy, dealer: Callable[["_Caller"], AsyncSocket]) -> None:
        self.host = host
        self.proxy = proxy
        self.dealer = dealer(self)
        self.link: Link | None = None
        self.ticks = 0

    @property
    def key(self) -> bytes | None:
        return self.link.key if self.link else None


class Listener:
    def __init__(
        self,
        context: Context,
        proxies: ProxyThread,
        secret: bytes,
        bind: str | None,
        port: int,
        admits: Callable[[bytes], bool],
        events: LinkEvents,
    ) -> None:
        self._context = context
        self._proxies = proxies
        self._secret = secret
        self._admits = admits
        self._events = events
        self._loop = asyncio.get_running_loop()
        self._callers: list[_Caller] = []  # the oldest first
        self._calls = HostLimits(*CALLS)
        self._friends: dict[bytes, str] = {}  # where each key last called from
        self._server = _listen(bind or EVERYWHERE, port)
        self.port: int = self._server.getsockname()[1]
        zap = context.socket(zmq.REP)
        zap.bind("inproc://zeromq.zap.01")
        self._zap = AsyncSocket(zap, whole_messages(self._on_zap_request))
        self._loop.add_reader(self._server, self._accept)

    def links_of(self, key: bytes) -> list[Link]:
        return [caller.link for caller in self._callers if caller.link and caller.key == key]

    def tick(self) -> None:
        self._loop.add_reader(self._server, self._accept)
        for caller in list(self._callers):
            caller.ticks += 1
            if caller.link:
                caller.link.tick()
            elif caller.ticks > DEAD_AFTER:
                self._cut(caller)

    def close(self) -> None:
        self._loop.remove_reader(self._server)
        self._server.close()
        for caller in list(self._callers):
            self._hang_up(caller)
        self._zap.close()

    def _accept(self) -> None:
        try:
            connection, (host, _) = self._server.accept()
        except (BlockingIOError, ConnectionError):
            return
        except OSError:  # out of descriptors, perhaps: the next tick tries again
            self._loop.remove_reader(self._server)
            return
        if self._calls.wait(host, friend=host in self._friends.values()):
            connection.close()
            return
        self._calls.spend(host)
        try:
            caller = self._new_caller(host)
        except (OSError, zmq.ZMQError):
            connection.close()
            return
        self._callers.append(caller)
        caller.proxy.answer(
            connection, partial(self._loop.call_soon_threadsafe, self._on_end, caller)
        )
        self._keep_at_most(MAX_UNPROVEN, None)
        if len(self._callers) > MAX_CALLERS:
            [(greediest, count)] = Counter(each.key for each in self._callers).most_common(1)
            self._keep_at_most(count - 1, greediest)

    def _new_caller(self, host: str) -> _Caller:
        with contextlib.ExitStack() as on_failure:
            proxy = on_failure.enter_context(contextlib.closing(Proxy(self._proxies)))
            dealer = on_failure.enter_context(curve_socket(self._context, zmq.DEALER, self._secret))
            dealer.curve_server = True
            dealer.zap_domain = b"ttr-peer"
            dealer.reconnect_ivl = _NEVER_MS  # -1 would drop a leaver's last frames
            dealer.connect(proxy.endpoint)
            on_failure.pop_all()
        return _Caller(
            host, proxy, lambda caller: AsyncSocket(dealer, partial(self._on_part, caller))
        )

    def _on_zap_request(self, parts: list[bytes]) -> None:
        version, request_id, _domain, _host, _routing_id, mechanism, *credentials = parts
        key = b"".join(credentials)
        status = b"200" if mechanism == b"CURVE" and self._admits(key) else b"400"
        self._zap.send(version, request_id, status, b"", key.hex().encode(), b"")

    def _on_part(self, caller: _Caller, part: zmq.Frame) -> None:
        caller.proxy.note_received(len(part))
        link = caller.link or self._new_link(caller, bytes.fromhex(str(part.get("User-Id"))))
        if link and part.more:
            self._events.abused(link)
        elif link:
            link.hear(part.bytes)

    def _new_link(self, caller: _Caller, key: bytes) -> Link | None:
        if not self._admits(key):
            self._cut(caller)
            return None
        self._keep_at_most(MAX_LINKS_A_PEER - 1, key)
        self._friends = {k: host for k, host in self._friends.items() if self._admits(k)}
        self._friends[key] = caller.host
        hang_up = partial(self._hang_up, caller)
        caller.link = Link(key, caller.host, self._events, caller.dealer.send, hang_up)
        caller.link.connected()
        return caller.link

    def _on_end(self, caller: _Caller) -> None:
        caller.dealer.drain()
        if caller.link:
            caller.link.disconnected()
        else:
            self._cut(caller)

    def _keep_at_most(self, count: int, key: bytes | None) -> None:
        same = [caller for caller in self._callers if caller.key == key]
        for caller in same[: max(0, len(same) - count)]:
            self._cut(caller)

    def _cut(self, caller: _Caller) -> None:
        if caller.link:
            caller.link.close()
        else:
            self._hang_up(caller)

    def _hang_up(self, caller: _Caller) -> None:
        if caller in self._callers:
            self._callers.remove(caller)
            caller.dealer.close()
            caller.proxy.close()


def _listen(host: str, wish: int) -> socket.socket:
    for port in (wish if 0 < wish <= MAX_PORT else 0, 0):
        try:
            server = socket.create_server((host, port))
        except OSError as error:
            cause = error.strerror
        else:
            server.setblocking(False)
            return server
    raise Failure(
        phrase(
            "Can't listen on {host} ({cause}). Run '{command} doctor' to see why.",
            host=host,
            cause=cause,
            command=own_command(),
        )
    )
