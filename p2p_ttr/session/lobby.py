"""Joins the lobby's machine to the clock, the links and the disk."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

import msgspec

from engine import Board
from engine.phrases import phrase
from maps.boxes import box_of
from p2p_ttr.client.differences import differences
from p2p_ttr.client.news import NewsLog
from p2p_ttr.client.snapshot import (
    Invitation,
    LobbyInfo,
    LocalPerson,
    Reach,
    SeatInfo,
    Snapshot,
    Stage,
)
from p2p_ttr.errors import Failure
from p2p_ttr.lobby import effects
from p2p_ttr.lobby.consent import Consent
from p2p_ttr.lobby.guest import HOST_PATIENCE, KNOCK_AGAIN_AFTER, LobbyGuest
from p2p_ttr.lobby.host import LobbyHost
from p2p_ttr.lobby.lobby import Lobby
from p2p_ttr.net import Address, NoAnswer, TableInfo
from p2p_ttr.program import own_command
from p2p_ttr.session.links import Links
from p2p_ttr.session.lobby_people import SeatWatch
from p2p_ttr.session.open_seat import member_in
from p2p_ttr.session.people import People
from p2p_ttr.session.plans import Setup
from p2p_ttr.session.subscription import Overview, own_seats
from p2p_ttr.session.watching import keep_fed, stay_in_touch
from p2p_ttr.store.seat_folder import SeatFolder
from p2p_ttr.table import Roster, Table
from p2p_ttr.text import MAX_NAME, clean
from p2p_ttr.wire.headers import Terms
from p2p_ttr.wire.lobby_messages import Request

_SMALL_FRAME = 4000


def _differs_from_box(board: Board) -> bool:
    return bool(differences(board, box_of(board), Terms()))


class LobbyHandler(Protocol):
    def on_start(self, folder: SeatFolder | None, roster: Roster) -> None: ...
    def fail(self, error: BaseException) -> None: ...


class RunningLobby:
    """Lives as long as the links do. It has a `folder` while a seat in a lobby is ours.

    A solo game has no links, and has one of these only to change something before a rematch.
    """

    def __init__(
        self,
        folder: SeatFolder,
        links: Links | None,
        news: NewsLog,
        handler: LobbyHandler,
        setup: Setup,
    ) -> None:
        self.folder = None if folder.has_game else folder
        self._tasks: set[asyncio.Task[None]] = set()
        member, watching = member_in(folder), folder.notes.watching
        people, self._seat_watch = People(folder).wishes, SeatWatch(news)
        port = links.mesh.port if links else 0
        self._request = Request(member, people, port, watching, any_name=not setup.name)
        consent = Consent(_differs_from_box if setup.attended else None)
        self._lobby = Lobby(self._request, time.monotonic(), folder.notes.agreed, consent)
        self._held = deque[tuple[bytes, bytes]](maxlen=32)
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
        players, watchers = (links.players, links.watchers) if links else ((), ())
        linked = filter(links.mesh.linked, [*players, *watchers]) if links else ()
        lobby.tick(time.monotonic(), players, watchers, linked)
        yield lobby
        try:
            for effect in lobby.drain():
                self._carry_out(effect)
        except Failure as failure:
            self._handler.fail(failure)

    def work(self) -> None:
        with self.machine() as lobby:
            lobby.work()
        people, seen, now = self._people, self._own_people(), time.monotonic()
        if people and self._is_listed and self._seat_watch.drop_unseated(people, seen, now):
            self.tell_of_people()

    def tell_of_people(self) -> None:
        """Whenever the list of those at this laptop has changed."""
        if people := self._people:
            self._seat_watch.keep_only(person.number for person in people.listed)
            self._request = msgspec.structs.replace(self._request, people=people.wishes)
            with self.machine() as lobby:
                lobby.set_people(people.wishes)

    def start_task(self, work: Coroutine[Any, Any, None]) -> None:
        """Its failure ends the session."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._on_task_done)

    def cancel_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()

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
            self._held.append((link, frame))

    def sit_down(self, table: Table) -> list[tuple[bytes, bytes]]:
        """Returns the frames that were held for it."""
        links, roster, self.folder = self._links, table.roster, None
        if links:
            links.speak(roster.protocol)
            links.game = roster.game
        with self.machine() as lobby:
            lobby.sit_down(table.replica)
        if links and self._request.watch:
            table.feeder = next(iter(links.players), None)
            self.start_task(self._watch(table, links))
        elif links:
            links.keep([member.link_key for member in roster.members])
        return [self._held.popleft() for _ in range(len(self._held))]

    def overview(self) -> Overview | None:
        """None until the host has been heard from."""
        view, me = self._lobby.view, self._key
        if view.state is None or view.board is None or view.printed is None:
            return None
        seats = tuple(
            SeatInfo(s.name, s.bot, link=Reach.HERE if s.here else Reach.SLOW, colour=s.colour)
            for s in view.seats
        )
        hosting = view.state.header.members[0].link_key == me
        owners = {each.link_key: clean(each.name, MAX_NAME) for each in view.state.header.members}
        readers = (key for peer, key in enumerate(owners) if peer in view.state.reading)
        info = LobbyInfo(
            view.host,
            hosting,
            view.state.starts_at or None,
            view.first,
            view.printed,
            self._lobby.to_agree,
            tuple(owners[key] for key in readers if key != me),
        )
        terms = view.state.header.terms
        public = Snapshot(
            Stage.LOBBY,
            view.board,
            seats,
            lobby=info,
            terms=terms,
            differences=differences(view.board, box_of(view.printed), terms),
            people=self._own_people(),
            laptop="" if self._request.watch else owners.pop(me, self._lobby.member.name),
            other_laptops=tuple(owners.values()),
            older_table=view.state.header.protocol == 1,
        )
        return Overview(public, own_seats(public.people))

    @property
    def _key(self) -> bytes:
        return self._request.member.link_key

    @property
    def _people(self) -> People | None:
        return People(self.folder) if self.folder else None

    @property
    def _is_listed(self) -> bool:
        state = self._lobby.view.state
        return state is not None and any(m.link_key == self._key for m in state.header.members)

    def _own_people(self) -> tuple[LocalPerson, ...]:
        seats, me, people = self._lobby.view.seats, self._key, self._people
        own = {s.name: at for at, s in enumerate(seats) if s.laptop == me and not s.bot}
        return people.among(own) if people else ()

    @property
    def rematch_askers(self) -> tuple[str, ...]:
        rematch = self._lobby.rematch
        return tuple(member.name for member in rematch.askers) if rematch else ()

    @property
    def invitation(self) -> Invitation | None:
        if self._links is None:
            return None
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
            seating.board.title,
            len(seating.seats),
            host.capacity,
            False,
            seating.protocol,
            links.key,
            links.mesh.port,
        )

    def _carry_out(self, effect: effects.Effect) -> None:
        links, folder = self._links, self.folder
        match effect:
            case effects.Send() if links:
                links.to_lobby(effect.links, effect.message)
            case effects.KeepLinks() if links:
                links.keep(effect.players)
            case effects.AskForSeat() if links:
                self.start_task(self._knock(links, effect.host or self._expect))
            case effects.RememberHost() if folder and links:
                folder.update(doors=tuple(links.doors_of(effect.host)))
            case effects.RememberTerms() if folder:
                folder.update(agreed=effect.agreed)
            case effects.LateRefusal():
                self._news.refusal(effect.text)
            case effects.Notice():
                self._news.notice(effect.text)
            case effects.Said():
                self._news.chat(effect.name, effect.text, None)
            case effects.OpenTable():
                self.cancel_tasks()
                self._handler.on_start(folder, effect.roster)
            case effects.GiveUp():
                raise effect.failure

    def _on_task_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._handler.fail(error)

    async def _watch(self, table: Table, links: Links) -> None:
        def ask_for_a_later_game() -> None:
            with self.machine() as lobby:
                lobby.say_here()

        await keep_fed(table, links, self._request, ask_for_a_later_game)
        with self.machine() as lobby:
            lobby.await_rematch()
        await stay_in_touch(table, links, self._request)

    async def _knock(self, links: Links, expect: bytes | None) -> None:
        try:
            welcome, reply = await links.knock(self._doors, self._request, expect)
        except NoAnswer as silence:
            with self.machine() as lobby:
                lobby.on_no_answer(self._explain(silence))
            return
        self._doors = list(dict.fromkeys([welcome.address, *self._doors]))
        door = str(welcome.address)
        with self.machine() as lobby:
            lobby.on_reply(welcome.link_key, welcome.protocol, door, welcome.mesh_port, reply)
