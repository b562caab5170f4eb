"""The time before a game: as its host or as a guest, for a first game or for a rematch."""

import time
from collections import deque

from p2p_ttr.client.news import NewsLog
from p2p_ttr.client.snapshot import Invitation, Snapshot
from p2p_ttr.lobby.seating import Seating
from p2p_ttr.net import TableInfo
from p2p_ttr.session.gathering import GatheringView
from p2p_ttr.session.guest import Guest, TurnedAway, unplayable
from p2p_ttr.session.hosting import Hosting
from p2p_ttr.session.links import Links
from p2p_ttr.session.open_seat import identity_in, member_in
from p2p_ttr.session.rematch import Rematch
from p2p_ttr.store.seat_folder import SeatFolder
from p2p_ttr.table import Roster
from p2p_ttr.table.presence import PING_EVERY
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.lobby_messages import Begin, Here, Leave, LobbyMessage, MapFile, Reply, Request
from p2p_ttr.wire.messages import PROTOCOL

_SMALL_FRAME = 4000


class Lobby:
    def __init__(
        self, folder: SeatFolder, links: Links, feed: NewsLog, rematch: Rematch | None = None
    ) -> None:
        self.folder = folder
        self.member = member_in(folder)
        self._view = GatheringView(links.key, feed)
        self.role: Hosting | Guest = Guest(links, self._view)
        self.held = deque[tuple[bytes, bytes]](maxlen=32)
        self._links = links
        self._feed = feed
        self._rematch = rematch
        self._roster: Roster | None = None
        self._next_here = 0.0

    def host(self, seating: Seating, starts_at: int | None) -> None:
        self.role = Hosting(seating, starts_at, self._links, self._view, self._feed)

    def work(self) -> Roster | None:
        """The roster, once the game begins."""
        self._follow_rematch_host()
        role, now = self.role, time.monotonic()
        if now >= self._next_here:
            self._next_here = now + PING_EVERY
            digest = role.map_digest if isinstance(role, Guest) else b""
            if self._rematch:
                self._links.to_lobby(
                    self._links.players, Here(self.member, digest, self._rematch.game)
                )
            elif isinstance(role, Guest):
                self._links.to_lobby([role.host], Here(self.member, digest, b""))
        if isinstance(role, Hosting) and (header := role.work()):
            self._roster = Roster(header)
        return self._roster

    def say_here_soon(self) -> None:
        self._next_here = 0.0

    def on_message(self, link: bytes, message: LobbyMessage) -> None:
        if isinstance(message, Begin):
            # In a rematch the host may have changed just as the one before began with us.
            if link in self._links.players and (self._rematch or link == self._host):
                self._on_header(message.header)
        elif not (self._rematch and isinstance(message, Leave) and link == self._host):
            self.role.on_message(link, message)
            if isinstance(message, MapFile):
                self.say_here_soon()  # the host waits to hear that we have the map

    def on_request(self, request: Request) -> Reply:
        if isinstance(self.role, Hosting):
            return self.role.on_request(request)
        return Reply("This laptop is only a guest. Join at the address on the host's screen.")

    def snapshot(self) -> Snapshot | None:
        return self._view.snapshot()

    def hold(self, link: bytes, frame: bytes) -> None:
        """A peer that got the header first may already be playing."""
        if len(frame) < _SMALL_FRAME:
            self.held.append((link, frame))

    @property
    def is_hosting(self) -> bool:
        return isinstance(self.role, Hosting)

    @property
    def invitation(self) -> Invitation:
        own = self._links.invitation
        doors = tuple(dict.fromkeys(map(str, self._links.doors_of(self._host))))
        return own if self.is_hosting or not doors else Invitation(doors, own.code)

    def table_info(self, links: Links) -> TableInfo | None:
        if not isinstance(self.role, Hosting):
            return None
        seating = self.role.seating
        return TableInfo(
            seating.table_id.hex(),
            self.member.name,
            seating.game_map.board.title,
            len(seating.chairs),
            self.role.capacity,
            False,
            PROTOCOL,
            links.key,
            links.mesh.port,
        )

    def leave(self) -> None:
        self._links.to_lobby([*self._links.players, *self._links.watchers], Leave())

    @property
    def _host(self) -> bytes:
        return self.role.host if isinstance(self.role, Guest) else self._links.key

    def _on_header(self, header: bytes) -> None:
        try:
            roster = Roster(header)
        except Malformed as error:
            raise unplayable(error) from None
        peer = roster.peer_of(identity_in(self.folder))
        seated = peer is not None and roster.members[peer].link_key == self._links.key
        if not (seated or self.folder.notes.watching):
            raise TurnedAway("The game began without you. To watch it, join with --watch.")
        self._roster = roster

    def _follow_rematch_host(self) -> None:
        if self._rematch is None or self._rematch.host == self._host:
            return
        if self._rematch.host == self._links.key:
            self.host(self._rematch.seating(self.member), self._rematch.seats)
        else:
            self.role = Guest(self._links, self._view, self._rematch.host)
            # So that `resume` finds the game, should we go down just as it begins.
            self.folder.update(doors=tuple(self._links.doors_of(self._rematch.host)))
        self.say_here_soon()
