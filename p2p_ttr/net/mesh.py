"""Encrypted links to every admitted peer, which mend themselves.

A link carries frames both ways, whoever opened it. While a peer has no link, every address known
for it is dialled, including the one that it last called from.
"""

import asyncio
import contextlib
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import zmq

from p2p_ttr.errors import Failure
from p2p_ttr.net.addresses import (
    MAX_ADDRESSES,
    Address,
    as_ip,
    bound_address,
    is_loopback,
    may_reach,
    own_addresses,
    resolve,
)
from p2p_ttr.net.dialer import Dial
from p2p_ttr.net.link import BEAT_AFTER, DEAD_AFTER, MAX_FRAME, Link, greeting
from p2p_ttr.net.listener import Listener
from p2p_ttr.net.loop import allow_many_sockets
from p2p_ttr.net.proxy import ProxyThread
from p2p_ttr.net.sockets import Context, checked_key, link_public

TICK_SECONDS = 1.0
FLUSH_SECONDS = 1.0
SHUN_TICKS = 30


@dataclass
class _Peer:
    key: bytes
    addresses: list[Address] = field(default_factory=list)
    dials: dict[Address, Dial] = field(default_factory=dict)
    current: Link | None = None
    patience: int = 1  # ticks that a dial gets to connect
    shunned_for: int = 0


class Mesh:
    """Make and use it on a running loop from `new_loop`."""

    def __init__(
        self,
        secret: bytes,
        bind: str | None,
        port: int,
        on_frame: Callable[[bytes, bytes], None],
    ) -> None:
        allow_many_sockets()
        self.on_link: Callable[[bytes], None] | None = None
        self._loop = asyncio.get_running_loop()
        self._secret = secret
        self._own_key = link_public(secret)
        self._bind = bound_address(bind)
        self._on_frame = on_frame
        self._peers: dict[bytes, _Peer] = {}
        self._leaving: set[Link] = set()
        self._all_left = asyncio.Event()
        self._lookups: set[asyncio.Task[None]] = set()
        self._context: Context = zmq.Context()
        self._context.linger = 0
        self._proxies = ProxyThread()
        self._closed = False
        try:
            self._listener = Listener(
                self._context, self._proxies, secret, self._bind, port, self._admits, self
            )
        except Failure:
            self._proxies.close()
            self._context.destroy()
            raise
        self.port = self._listener.port
        self.greeting = greeting(secrets.token_bytes(8), self.port)
        self._timer = self._loop.call_later(TICK_SECONDS, self._tick)

    def admit(self, key: bytes) -> None:
        if checked_key(key) != self._own_key and not self._closed:
            self._peers.setdefault(key, _Peer(key))

    def drop(self, key: bytes) -> None:
        """Forget a peer. Frames that are queued for it get a moment to leave."""
        if peer := self._peers.pop(key, None):
            for link in self._links(peer):
                if link.up:
                    link.say_goodbye()
                    self._leaving.add(link)
                    self._loop.call_later(FLUSH_SECONDS, link.close)
                else:
                    link.close()

    def dial(self, key: bytes, addresses: Sequence[Address]) -> None:
        """Admit a peer and try these addresses, beside those already known."""
        self.admit(key)
        if not (peer := self._peers.get(key)):
            return
        usable = [Address(*a) for a in addresses if may_reach(self._bind, Address(*a))]
        for named in (a for a in usable[:MAX_ADDRESSES] if not as_ip(a.host)):
            lookup = self._loop.create_task(self._dial_by_name(peer, named))
            self._lookups.add(lookup)
            lookup.add_done_callback(self._lookups.discard)
        new = [a for a in usable if as_ip(a.host) and a not in peer.addresses]
        self._remember(peer, new)
        # A new address is tried even beside a link, which may be dead without our knowing yet.
        self._call(peer, new if peer.current else peer.addresses)

    def send(self, key: bytes, frame: bytes) -> None:
        """Never blocks. The frame is dropped if there is no link, or its queue is full."""
        if len(frame) > MAX_FRAME:
            raise ValueError(f"a frame has at most {MAX_FRAME} bytes, not {len(frame)}")
        if (peer := self._peers.get(key)) and peer.current:
            peer.current.send(frame)

    def linked(self, key: bytes) -> bool:
        return key in self._peers and self._peers[key].current is not None

    def known(self) -> dict[bytes, list[Address]]:
        """Each admitted peer's mesh addresses, the one that last worked first."""
        return {key: list(peer.addresses) for key, peer in self._peers.items() if peer.addresses}

    async def close(self) -> None:
        """Waits until the peers have read what was sent, for FLUSH_SECONDS at most."""
        if self._closed:
            return
        self._closed = True
        self._timer.cancel()
        for lookup in self._lookups:
            lookup.cancel()
        for key in list(self._peers):
            self.drop(key)
        try:
            if self._leaving:
                self._all_left.clear()
                await self._all_left.wait()
        finally:
            for link in list(self._leaving):
                link.close()
            self._listener.close()
            self._proxies.close()
            self._context.term()

    # What links report.

    def greeted(self, link: Link, port: int) -> None:
        if not (peer := self._peers.get(link.key)):
            link.close()
            return
        peer.patience = 1
        dialled = [address for address, dial in peer.dials.items() if dial.link is link]
        old = peer.current
        if old is None or old is link or old.run_id != link.run_id or old.silent_for > BEAT_AFTER:
            peer.current = None
            self._remember(peer, dialled or self._addresses_of_caller(link.host, port))
            self._use(peer, link)
            for other in self._links(peer):
                if other.up and other.run_id != link.run_id:
                    other.close()
        elif not dialled:
            self._remember(peer, self._addresses_of_caller(link.host, port))

    def received(self, link: Link, frame: bytes) -> None:
        if self._admits(link.key):
            self._on_frame(link.key, frame)

    def lost(self, link: Link) -> None:
        if link in self._leaving:
            self._leaving.remove(link)
            link.close()
            if not self._leaving:
                self._all_left.set()
        peer = self._peers.get(link.key)
        if peer and peer.current is link:
            peer.current = None
            if spares := [spare for spare in self._links(peer) if spare.up]:
                self._use(peer, min(spares, key=lambda spare: spare.silent_for))

    def abused(self, link: Link) -> None:
        """No honest peer sends a multipart message, which ZeroMQ would hold until its end."""
        if peer := self._peers.get(link.key):
            peer.shunned_for, peer.current = SHUN_TICKS, None
            for other in self._links(peer):
                other.close()
        link.close()

    # Upkeep.

    def _admits(self, key: bytes) -> bool:
        return key in self._peers and not self._peers[key].shunned_for

    def _links(self, peer: _Peer) -> list[Link]:
        return [dial.link for dial in peer.dials.values()] + self._listener.links_of(peer.key)

    def _use(self, peer: _Peer, link: Link) -> None:
        peer.current = link
        self._loop.call_soon(self._report_link, peer.key)

    def _report_link(self, key: bytes) -> None:
        if self.on_link and self.linked(key):
            self.on_link(key)

    def _addresses_of_caller(self, host: str, port: int) -> list[Address]:
        # A caller on this machine can be reached by others wherever we can.
        ours = own_addresses(None) if is_loopback(host) and not self._bind else []
        addresses = [Address(each, port) for each in (host, *ours)]
        return [address for address in addresses if may_reach(self._bind, address)]

    def _remember(self, peer: _Peer, addresses: list[Address]) -> None:
        working = peer.addresses[:1] if peer.current else []
        ordered = dict.fromkeys([*working, *addresses, *peer.addresses])
        peer.addresses = list(ordered)[:MAX_ADDRESSES]

    async def _dial_by_name(self, peer: _Peer, address: Address) -> None:
        hosts = await resolve(address.host)
        if self._peers.get(peer.key) is peer:
            self.dial(peer.key, [Address(host, address.port) for host in hosts])

    def _call(self, peer: _Peer, addresses: list[Address]) -> None:
        for address, dial in list(peer.dials.items()):
            if dial.link.closed or not (dial.link.up or address in peer.addresses):
                peer.dials.pop(address).link.close()
        for address in addresses:
            if address in peer.addresses and address not in peer.dials and not peer.shunned_for:
                # Out of descriptors, perhaps: the next tick tries again.
                with contextlib.suppress(OSError, zmq.ZMQError):
                    peer.dials[address] = Dial(
                        self._context,
                        self._proxies,
                        self._secret,
                        self._bind,
                        peer.key,
                        address,
                        self,
                    )

    def _tick(self) -> None:
        self._timer = self._loop.call_later(TICK_SECONDS, self._tick)
        self._listener.tick()
        for peer in self._peers.values():
            peer.shunned_for = max(0, peer.shunned_for - 1)
            for dial in peer.dials.values():
                dial.tick()
            self._weed(peer)
            self._call(peer, [] if peer.current else peer.addresses)

    def _weed(self, peer: _Peer) -> None:
        # A DEALER that ZAP refused never tries again, so a dial that stays down is replaced.
        stuck = [dial.link for dial in peer.dials.values() if dial.ticks_down > peer.patience]
        if stuck:
            peer.patience = min(2 * peer.patience, DEAD_AFTER - 2)
        working = [dial.link for dial in peer.dials.values() if dial.link.up]
        working.sort(key=lambda link: (link is not peer.current, link.unused_for))
        for link in stuck + [spare for spare in working[1:] if spare.unused_for > DEAD_AFTER]:
            link.close()
