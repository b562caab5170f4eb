"""Joins the lobby's machine to the clock, the links and the disk."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from engine.phrases import phrase
from p2p_ttr.advice import own_command
from p2p_ttr.client.news import NewsLog
from p2p_ttr.client.snapshot import Invitation, LobbyInfo, Reach, SeatInfo, Snapshot, Stage
from p2p_ttr.errors import Failure
from p2p_ttr.lobby import effects
from p2p_ttr.lobby.guest import HOST_PATIENCE, KNOCK_AGAIN_AFTER, LobbyGuest
from p2p_ttr.lobby.host import LobbyHost
from p2p_ttr.lobby.lobby import Lobby
from p2p_ttr.net import Address, NoAnswer, TableInfo
from p2p_ttr.session.background_tasks import BackgroundTasks
from p2p_ttr.session.links import Links
from p2p_ttr.session.open_seat import member_in
from p2p_ttr.session.subscription import Overview, OwnSeat
from p2p_ttr.store.seat_folder import SeatFolder
from p2p_ttr.table import Roster
from p2p_ttr.wire.lobby_messages import Request
from p2p_ttr.wire.messages import PROTOCOL

_SMALL_FRAME = 4000


class LobbyHandler(Protocol):
    def on_start(self, folder: SeatFolder, roster: Roster) -> None: ...
    def fail(self, error: BaseException) -> None: ...


class RunningLobby:
    """Lives as long as the links do. It has a `folder` while a seat in a lobby is ours."""

    def __init__(
        self, folder: SeatFolder, links: Links, news: NewsLog, handler: LobbyHandler, any_name: bool
    ) -> None:
        self.folder = None if folder.has_game else folder
        self.held = deque[tuple[bytes, bytes]](maxlen=32)
        self.tasks = BackgroundTasks(handler.fail)
        member, watching = member_in(folder), folder.notes.watching
        self.request = Request(member, links.mesh.port, watching, any_name)
        self._lobby = Lobby(member, time.monotonic(), watching=watching)
        self._links = links
        self._news = news
        self._handler = handler
        self._doors = [Address(*place) for place in folder.notes.doors]
        self._expect: bytes | None = None
        self._explain: Callable[[NoAnswer], Failure] = lambda silence: silence

    @contextmanager
    def machine(self) -> Iterator[Lobby]:
        """Up to date; what it asks for is done afterwards."""
        links, lobby = self._links, self._lobby
        linked = filter(links.mesh.linked, [*links.players, *links.watchers])
        lobby.tick(time.monotonic(), links.players, links.watchers, linked)
        yield lobby
        try:
            for effect in lobby.drain():
                self._carry_out(effect)
        except Failure as failure:
            self._handler.fail(failure)

    def work(self) -> None:
        with self.machine() as lobby:
            lobby.work()

    def join(self, expect: bytes | None) -> None:
        self._expect = expect
        with self.machine() as lobby:
            lobby.join()

    def come_back(self, doors: Sequence[Address], briefly: bool) -> None:
        """To a table that may have gone down with us, and be on its way back too."""
        self._news.notice(phrase("Looking for the table that you last joined."))
        self._doors[:0] = doors
        self._explain = lambda _: Failure(
            phrase(
                "The table that you last joined does not answer. If its game has begun, resume "
                "with --peer and a player's address; for another game, see `{program} games`.",
                program=own_command(),
            )
        )
        with self.machine() as lobby:
            lobby.join(KNOCK_AGAIN_AFTER if briefly else HOST_PATIENCE)

    def hold(self, link: bytes, frame: bytes) -> None:
        """A peer that got the header first may already be playing."""
        if len(frame) < _SMALL_FRAME:
            self.held.append((link, frame))

    def overview(self) -> Overview | None:
        """None until the host has been heard from."""
        state, board = self._lobby.view.state, self._lobby.view.board
        if state is None or board is None:
            return None
        places, keys = state.places, [place.link_key for place in state.places]
        seats = tuple(
            SeatInfo(p.name, p.bot, link=Reach.HERE if p.here else Reach.SLOW) for p in places
        )
        me = self._links.key
        info = LobbyInfo(places[0].name, keys[0] == me, state.starts_at or None, state.first)
        people = (OwnSeat(keys.index(me)),) if me in keys else ()
        return Overview(Snapshot(Stage.LOBBY, board, seats, lobby=info), people)

    @property
    def rematch_askers(self) -> tuple[str, ...]:
        rematch = self._lobby.rematch
        return tuple(member.name for member in rematch.askers) if rematch else ()

    @property
    def invitation(self) -> Invitation:
        own, role = self._links.invitation, self._lobby.role
        doors = self._links.doors_of(role.host) if isinstance(role, LobbyGuest) else []
        return Invitation(tuple(dict.fromkeys(map(str, doors))), own.code) if doors else own

    def table_info(self, links: Links) -> TableInfo | None:
        if not isinstance(host := self._lobby.role, LobbyHost):
            return None
        seating = host.seating
        return TableInfo(
            seating.table_id.hex(),
            self._lobby.member.name,
            seating.game_map.board.title,
            len(seating.seats),
            host.capacity,
            False,
            PROTOCOL,
            links.key,
            links.mesh.port,
        )

    def _carry_out(self, effect: effects.Effect) -> None:
        links, folder = self._links, self.folder
        match effect:
            case effects.Send():
                links.to_lobby(effect.links, effect.message)
            case effects.KeepLinks():
                links.keep(effect.players)
            case effects.Knock():
                self.tasks.start(self._knock(effect.host or self._expect))
            case effects.RememberHost() if folder:
                folder.update(doors=tuple(links.doors_of(effect.host)))
            case effects.Notice():
                self._news.notice(effect.text)
            case effects.Said():
                self._news.chat(effect.name, effect.text, None)
            case effects.StartGame() if folder:
                self.tasks.cancel()
                self._handler.on_start(folder, effect.roster)
            case effects.GiveUp():
                raise effect.failure

    async def _knock(self, expect: bytes | None) -> None:
        try:
            welcome, reply = await self._links.knock(self._doors, self.request, expect)
        except NoAnswer as silence:
            with self.machine() as lobby:
                lobby.on_no_answer(self._explain(silence))
            return
        if not reply.refusal:
            self._doors = list(dict.fromkeys([welcome.address, *self._doors]))
            self._links.call(welcome.link_key, welcome.address, welcome.mesh_port)
        with self.machine() as lobby:
            lobby.on_reply(welcome.link_key, str(welcome.address), welcome.mesh_port, reply)
