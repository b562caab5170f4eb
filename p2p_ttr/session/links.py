"""This laptop on the LAN: its links, its door, and the ways by which peers find each other."""

import asyncio
import itertools
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import Protocol, Self

from engine.phrases import phrase
from p2p_ttr import net
from p2p_ttr.client.snapshot import Invitation
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.lobby import versions
from p2p_ttr.lobby.awake_clock import AwakeClock
from p2p_ttr.lobby.refusals import Code, refuse
from p2p_ttr.net import Address, FoundTable, Knock, TableInfo
from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.session.plans import Setup
from p2p_ttr.store.seat_folder import Notes, Secrets
from p2p_ttr.wire.codec import pack, unpack
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.lobby_messages import (
    MAX_WATCHERS,
    Contact,
    Contacts,
    Here,
    LobbyMessage,
    Reply,
    Request,
)
from p2p_ttr.wire.messages import PROTOCOL

_TABLE, _LOBBY, _CONTACTS = b"T", b"L", b"C"
_GOSSIP_EVERY = 5.0
_WATCHER_PATIENCE = 30.0
_SEEK_EVERY = 2.0
_SEEKS_IN_SILENCE = 3


class LinkHandler(Protocol):
    def on_table(self, link: bytes, frame: bytes) -> None: ...
    def on_lobby(self, link: bytes, message: LobbyMessage) -> None: ...
    def on_request(self, request: Request) -> Reply: ...
    def on_link(self, link: bytes) -> None: ...
    def on_notice(self, sentence: str) -> None: ...


class Links:
    door: net.Door

    def __init__(self, setup: Setup, secrets: Secrets, notes: Notes, listener: LinkHandler) -> None:
        self.mesh = net.Mesh(secrets.link, setup.bind, notes.mesh_port, self._on_frame)
        self.mesh.on_link = self._on_link
        self.key = net.link_public(secrets.link)
        self.players: set[bytes] = set()
        self.watchers: dict[bytes, float] = {}  # when each was last heard
        self.searching = False
        self.protocol = PROTOCOL
        self.game = b""
        self._seen_to_the_end: dict[bytes, bytes] = {}  # the last such game of each watcher
        self._setup = setup
        self._code = secrets.code
        self._listener = listener
        self._clock = AwakeClock(time.monotonic())
        self._hearsay = {contact.link_key: contact for contact in notes.contacts}
        self._limits = defaultdict[bytes, RateLimit](lambda: RateLimit(40, 10))
        self._announcer: net.Announcer | None = None
        self._finder: net.TableFinder | None = None
        self._found: list[FoundTable] = []
        self._info: TableInfo | None = None
        self._next_gossip = 0.0
        self.invitation = Invitation((), secrets.code)

    @classmethod
    async def open(
        cls, setup: Setup, secrets: Secrets, notes: Notes, port: int | None, listener: LinkHandler
    ) -> Self:
        links = cls(setup, secrets, notes, listener)
        try:
            links.door = await net.Door.open(
                setup.bind,
                port,
                code=secrets.code,
                protocol=PROTOCOL,
                mesh_port=links.mesh.port,
                link_key=links.key,
                on_knock=links._on_knock,
                on_refused=listener.on_notice,
                prefer=notes.door_port or net.DEFAULT_PORT,
            )
        except BaseException:
            await links.mesh.close()
            raise
        links._renew_invitation()
        return links

    async def close(self) -> None:
        on_air = [part.close() for part in (self._announcer, self._finder) if part]
        await asyncio.gather(self.door.close(), self.mesh.close(), *on_air)

    def speak(self, protocol: int) -> None:
        self.protocol = protocol
        self.door.offer(protocol)

    def to_table(self, link: bytes, frame: bytes) -> None:
        self.mesh.send(link, _TABLE + frame)

    def to_lobby(self, links: Iterable[bytes], message: LobbyMessage) -> None:
        frame = _LOBBY + versions.write(message, self.protocol)
        for link in links:
            self.mesh.send(link, frame)

    def keep(self, players: Collection[bytes]) -> None:
        """Links with exactly these peers, beside any watchers."""
        wanted = set(players) - {self.key}
        for key in self.players - wanted:
            self.mesh.drop(key)
            self._limits.pop(key, None)
        new, self.players = wanted - self.players, wanted
        for key in new:
            self.mesh.admit(key)
        self._dial(new)

    async def knock(
        self, doors: Sequence[Address], request: Request, expect: bytes | None
    ) -> tuple[net.Welcome, Reply]:
        """Once a table has let us in, we link with it and speak its protocol."""
        older = {1: versions.write(request, 1)} if versions.fits_protocol_1(request) else {}
        bind, latest = self._setup.bind, pack(request)
        try:
            welcome = await net.knock(
                doors, self._code, PROTOCOL, latest, bind=bind, expect=expect, older=older
            )
        except net.OtherVersion as refusal:
            if refusal.theirs != 1:
                raise
            text = phrase(
                "That table plays as an older ttr-peer does, where each laptop seats its owner "
                "and nobody else. Join alone, or have a table hosted with the latest ttr-peer."
            )
            raise Failure(text) from None
        try:
            reply = versions.read_reply(welcome.reply, welcome.protocol, request)
        except Malformed:
            text = phrase("The table at {door} answered with nonsense.", door=welcome.address)
            raise Failure(text) from None
        if not reply.refusal:
            self.speak(welcome.protocol)
            self.call(welcome.link_key, welcome.address, welcome.mesh_port)
        return welcome, reply

    def call(self, key: bytes, door: Address, mesh_port: int) -> None:
        self._hearsay[key] = Contact(key, ((door.host, mesh_port),), door.port)
        self.keep(self.players | {key})
        self._dial([key])

    async def seek(self, door: Address) -> None:
        """Looks for a player of ours at a door, until one is linked from there."""
        for attempt in itertools.count(1):
            with suppress(Failure):
                sign = await net.ask_door(door, bind=self._setup.bind)
                if self.mesh.linked(sign.link_key):
                    return
                if sign.link_key in self.players:
                    self.call(sign.link_key, door, sign.mesh_port)
            if attempt == _SEEKS_IN_SILENCE:
                text = phrase("No player of this game answers at {door} yet.", door=door)
                self._listener.on_notice(text)
            await asyncio.sleep(_SEEK_EVERY)

    def doors_of(self, key: bytes) -> list[Address]:
        doors = [a for table in self._found if table.info.link_key == key for a in table.addresses]
        if (contact := self._hearsay.get(key)) and contact.door_port:
            doors += [Address(host, contact.door_port) for host, _ in contact.addresses]
        return doors

    @property
    def is_watched(self) -> bool:
        """By anyone who has yet to see the game's end."""
        following = (key for key in self.watchers if self._seen_to_the_end.get(key) != self.game)
        return any(map(self.mesh.linked, following))

    @property
    def contacts(self) -> tuple[Contact, ...]:
        known = self.mesh.known()
        return tuple(
            Contact(key, tuple(known[key]), self._hearsay.get(key, Contact(key, ())).door_port)
            for key in sorted(self.players)
            if key in known
        )

    async def announce(self, info: TableInfo | None) -> None:
        """Also listens to the announcements of others, while we are `searching`."""
        if self._setup.discovery:
            with suppress(BadInput):  # the address of --bind is gone, perhaps only for a while
                await self._tune(info)

    async def _tune(self, info: TableInfo | None) -> None:
        bind, changed, self._info = self._setup.bind, info != self._info, info
        if info and not self._announcer:
            self._announcer = await net.Announcer.start(bind, self.door.port, info)
        elif info and self._announcer and changed:
            self._announcer.update(info)
        elif not info and (announcer := self._announcer):
            self._announcer = None
            await announcer.close()
        if self.searching and not self._finder:
            self._finder = await net.TableFinder.start(bind, self._on_found)
        elif not self.searching and (browser := self._finder):
            self._finder, self._found = None, []
            await browser.close()

    def tend(self) -> bool:
        """Regular upkeep. True when it was due, and the contacts are worth saving."""
        now = self._now()
        if now < self._next_gossip:
            return False
        self._next_gossip = now + _GOSSIP_EVERY
        for key in [key for key, heard in self.watchers.items() if now - heard > _WATCHER_PATIENCE]:
            del self.watchers[key]
            self._limits.pop(key, None)
            self._seen_to_the_end.pop(key, None)
            self.mesh.drop(key)
        frame = _CONTACTS + pack(Contacts((Contact(self.key, (), self.door.port), *self.contacts)))
        for key in [*self.players, *self.watchers]:
            self.mesh.send(key, frame)
        self._on_found(self._found)
        self._renew_invitation()
        return True

    def _now(self) -> float:
        return self._clock.tick(time.monotonic())

    def _renew_invitation(self) -> None:
        hosts = [bind] if (bind := self._setup.bind) else net.own_addresses(None)
        self.invitation = Invitation(tuple(f"{h}:{self.door.port}" for h in hosts), self._code)

    def _dial(self, keys: Iterable[bytes]) -> None:
        for key in keys:
            if key in self.players and key in self._hearsay and not self.mesh.linked(key):
                self.mesh.dial(key, [Address(*place) for place in self._hearsay[key].addresses])

    def _on_found(self, tables: list[FoundTable]) -> None:
        self._found = tables
        for table in tables:
            key = table.info.link_key
            if key in self.players and not self.mesh.linked(key):
                self.mesh.dial(
                    key, [Address(a.host, table.info.mesh_port) for a in table.addresses]
                )

    def _on_link(self, link: bytes) -> None:
        self._next_gossip = 0.0
        self._listener.on_link(link)

    def _on_knock(self, knock: Knock) -> bytes:
        return versions.write(self._reply_to(knock), self.protocol)

    def _reply_to(self, knock: Knock) -> Reply:
        try:
            request = versions.read_request(knock.request, self.protocol)
        except Malformed:
            return refuse(Code.UNREADABLE)
        key = request.member.link_key
        watching = request.watch and key not in self.players
        if watching and key not in self.watchers and len(self.watchers) >= MAX_WATCHERS:
            return refuse(Code.WATCHERS, count=MAX_WATCHERS)
        reply = self._listener.on_request(request)
        if not reply.refusal:
            if watching:
                self.watchers[key] = self._now()
            # Dialling back lets the guest in even if a firewall hides our own links.
            self.mesh.dial(key, [Address(knock.host, request.mesh_port)])
        return reply

    def _on_frame(self, link: bytes, frame: bytes) -> None:
        channel, data = frame[:1], frame[1:]
        if link in self.watchers:
            self.watchers[link] = self._now()
        if channel == _TABLE:
            self._seen_to_the_end.pop(link, None)
            self._listener.on_table(link, data)
        elif self._limits[link].take(self._now()):
            with suppress(Malformed):
                if channel == _LOBBY:
                    self._on_lobby(link, versions.read_message(data, self.protocol))
                elif channel == _CONTACTS and link in self.players:
                    self._on_contacts(link, unpack(data, Contacts))

    def _on_lobby(self, link: bytes, message: LobbyMessage) -> None:
        if link in self.watchers and isinstance(message, Here):
            self._seen_to_the_end[link] = message.after
        self._listener.on_lobby(link, message)

    def _on_contacts(self, link: bytes, news: Contacts) -> None:
        """What a peer says of itself counts for more than what others last knew of it."""
        latest = {c.link_key: c for c in news.contacts if not self.mesh.linked(c.link_key)}
        if own := next((c for c in news.contacts if c.link_key == link), None):
            if own.door_port != self._hearsay.get(link, Contact(link, ())).door_port:
                self._next_gossip = 0.0
            latest[link] = Contact(link, tuple(self.mesh.known().get(link, ())), own.door_port)
        ours = {key: contact for key, contact in self._hearsay.items() if key in self.players}
        self._hearsay = ours | latest
        self._dial(latest)
