"""The one event loop that joins lobby, table, links and disk, and reports to a front end."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from engine.phrases import phrase, reason
from p2p_ttr import deck
from p2p_ttr.client.news import NewsLog
from p2p_ttr.client.snapshot import OWNER
from p2p_ttr.client.tally import Tally
from p2p_ttr.errors import Failure
from p2p_ttr.lobby.refusals import Code, ColourTaken, TurnedAway, refuse
from p2p_ttr.lobby.seating import Seating
from p2p_ttr.program import own_command
from p2p_ttr.review.workers import proof_workers
from p2p_ttr.session.links import Links
from p2p_ttr.session.lobby import RunningLobby
from p2p_ttr.session.lobby_orders import tell_assumed
from p2p_ttr.session.open_seat import (
    folder_for_rematch,
    member_in,
    open_folder,
    own_seat_in,
)
from p2p_ttr.session.people import People
from p2p_ttr.session.plans import Host, Join, Plan, Resume, Setup, Solo
from p2p_ttr.session.running_game import LINGER, RunningGame
from p2p_ttr.session.subscription import Overview
from p2p_ttr.store.disk import CannotSave
from p2p_ttr.store.game_files import GameFiles, reopen_game, start_game
from p2p_ttr.store.games import game_behind_lobby
from p2p_ttr.store.seat_folder import SeatFolder, SeatInUse
from p2p_ttr.table import Roster
from p2p_ttr.wire.lobby_messages import LobbyMessage, Reply, Request

_IDLE = 0.5
_REPORT_EVERY = 0.05  # while there is work, and the step stays the same


class _ToWatch(Exception):
    def __init__(self, plan: Join) -> None:
        self.plan = plan


class SessionLoop:
    """Everything here runs on the session's thread."""

    def __init__(self, plan: Plan, setup: Setup, publish: Callable[[Overview], None]) -> None:
        self.lobby: RunningLobby | None = None  # none in a solo game
        self.game: RunningGame | None = None
        self._plan = plan
        self._setup = setup
        self._publish = publish
        self.news = NewsLog()
        self._links: Links | None = None
        self._workers = proof_workers()
        self._awake = asyncio.Event()
        self._older_game = ""  # to turn to, until a lobby that we came back to answers
        self._stopping = False
        self._error: BaseException | None = None
        self._reported = (-1, 0.0)  # at which step, and when

    async def run(self) -> None:
        """Until `stop`, or until it raises."""
        try:
            await self._play_or_resume()
        except _ToWatch as wish:
            self._plan = wish.plan
            self.news.clear()
            await self._play()
        finally:
            self._workers.shutdown(wait=False)

    def wake(self) -> None:
        self._awake.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()

    def fail(self, error: BaseException) -> None:
        self._error = self._error or error
        self.wake()

    def watch_instead(self) -> None:
        if self.game and self._links and (doors := self.game.give_up_seat(self._links)):
            self.fail(_ToWatch(Join(doors, self.game.folder.secrets.code, watch=True)))

    def open_solo_lobby(self, game: RunningGame) -> None:
        """A solo game has none, until its rematch is to be changed."""
        self.lobby = RunningLobby(game.folder, None, self.news, self, self._setup)
        self.lobby.sit_down(game.table)

    @property
    def people(self) -> People | None:
        place = self.open_lobby or self.game
        return People(place.folder) if place and place.folder else None

    @property
    def open_lobby(self) -> RunningLobby | None:
        return self.lobby if self.lobby and self.lobby.folder else None

    # What the links and the lobby report.

    def on_table(self, link: bytes, frame: bytes) -> None:
        if self.game:
            self.game.receive(link, frame)
            self.wake()
        elif self.lobby:
            self.lobby.hold(link, frame)

    def on_lobby(self, link: bytes, message: LobbyMessage) -> None:
        if self.lobby:
            with self.lobby.machine() as lobby:
                lobby.on_message(link, message)
        self.wake()

    def on_request(self, request: Request) -> Reply:
        self.wake()
        if self.lobby is None:
            return refuse(Code.CLOSING)
        with self.lobby.machine() as lobby:
            return lobby.on_request(request)

    def on_link(self, link: bytes) -> None:
        if self.lobby:
            with self.lobby.machine() as lobby:
                lobby.say_here_soon()
        if self.game:
            self.game.table.ping_soon()
        self.wake()

    def on_start(self, folder: SeatFolder | None, roster: Roster) -> None:
        """A watcher who follows a rematch has no folder for it yet."""
        if folder is None:
            assert self.game
            folder = folder_for_rematch(self.game.folder, self.game.folder.notes.name)
        if self.open_lobby:
            self._report()
        elif self.game:
            self.news.clear()
        self._older_game = ""
        if self._links:
            self._note_contacts(folder, self._links)
        resumed = isinstance(self._plan, Resume) and not self.game
        files = start_game(folder, roster, self._workers.map, resumed)
        if self.game:
            self.game.close()
        self._sit_down(folder, files)

    def on_notice(self, sentence: str) -> None:
        self.news.notice(sentence)
        self.wake()

    # From the plan to the end.

    async def _play_or_resume(self) -> None:
        try:
            await self._play_latest()
        except ColourTaken as refusal:
            if not self._setup.attended:
                raise
            # No form asks for a colour, so the lobby is the place to choose another.
            self.news.refusal(reason(refusal))
            self._setup = replace(self._setup, colour=None)
            await self._play()
        except TurnedAway as refusal:
            plan, name = self._plan, self._setup.name
            if not (isinstance(plan, Join) and (seat := own_seat_in(refusal.game, plan, name))):
                raise
            # Whoever dropped out of this very game, and joins again, means to resume it.
            self._plan = Resume(seat, plan.addresses)
            try:
                await self._play()
            except SeatInUse as in_use:
                raise (in_use if name else refusal) from None

    async def _play_latest(self) -> None:
        """A seat in a lobby that came to nothing must not hide an unfinished game."""
        plan = self._plan
        if isinstance(plan, Resume) and not plan.game:
            self._older_game = game_behind_lobby(self._setup.name)
        try:
            await self._play()
        except Failure:
            if not (isinstance(plan, Resume) and self._older_game):
                raise
            self.news.notice(
                phrase(
                    "The table that you last joined can't be had now, so this is your game before "
                    "it. To try that table again, quit before you move, and resume."
                )
            )
            self._plan = replace(plan, game=self._older_game)
            await self._play()

    async def _play(self) -> None:
        folder = open_folder(self._plan, self._setup)
        self._error = None
        try:
            await self._enter(folder)
            while not self._stopping:
                await self._turn()
        except BaseException as error:
            await self._close(folder, error)
            raise
        await self._close(folder, None)

    async def _enter(self, folder: SeatFolder) -> None:
        plan, setup, lobby = self._plan, self._setup, None
        if folder.secrets.code:  # a solo game has none
            port = plan.port if isinstance(plan, Host) else None
            self._links = links = await Links.open(setup, folder.secrets, folder.notes, port, self)
            self.lobby = lobby = RunningLobby(folder, links, self.news, self, setup)
        if isinstance(plan, Host | Solo):
            tell_assumed(plan.game_map, self.news)
        if folder.has_game:
            self._sit_down(folder, reopen_game(folder, self._workers.map))
            if lobby and isinstance(plan, Resume):
                for door in plan.peers:
                    lobby.start_task(links.seek(door))
        elif isinstance(plan, Solo):
            self.on_start(folder, Roster(_seating(folder, plan).header()))
        elif lobby:
            match plan:
                case Host():
                    with lobby.machine() as machine:
                        machine.host(_seating(folder, plan), plan.players)
                case Join():
                    lobby.join(plan.expect)
                case Resume():
                    lobby.come_back(plan.peers, briefly=bool(self._older_game))
            self._workers.submit(deck.prepare, 110)

    async def _turn(self) -> None:
        self._awake.clear()
        links = self._links
        if self.lobby and not self._error:
            self.lobby.work()
        if self._error:
            raise self._error
        if self.game and self.game.work():
            self._report_if_due(self.game.table.replica.step)
            await asyncio.sleep(0)
            return
        self._report()
        if links:
            await self._tend(links)
        timer = asyncio.get_running_loop().call_later(_IDLE, self.wake)
        await self._awake.wait()
        timer.cancel()

    async def _tend(self, links: Links) -> None:
        game = None if self.open_lobby else self.game
        if links.tend() and game:
            self._note_contacts(game.folder, links)
        links.searching = bool(game and game.lacks_links(links))
        place = self.open_lobby or self.game
        await links.announce(place.table_info(links) if place else None)

    def _sit_down(self, folder: SeatFolder, files: GameFiles) -> None:
        links, lobby = self._links, self.lobby
        send = links.to_table if links else lambda _link, _frame: None
        self.game = game = RunningGame(folder, files, self._setup, self.news, send, self.wake)
        if lobby:
            for link, frame in lobby.sit_down(game.table):
                game.receive(link, frame)
        if not links:
            self.lobby = None

    def _note_contacts(self, folder: SeatFolder, links: Links) -> None:
        folder.update(contacts=links.contacts, mesh_port=links.mesh.port, door_port=links.door.port)

    def _report_if_due(self, step: int) -> None:
        (last_step, last_time), now = self._reported, time.monotonic()
        if step != last_step or now - last_time > _REPORT_EVERY:
            self._reported = (step, now)
            self._report()

    def _report(self) -> None:
        overview = self.overview()
        if overview.public.board:
            self._older_game = ""
        self._publish(overview)

    def overview(self) -> Overview:
        lobby = self.lobby
        shown = lobby.overview() if lobby else None
        shown = shown or (self.game.overview() if self.game else Overview())
        next_record = str(lobby.folder.record) if lobby and lobby.folder else ""
        public = replace(
            shown.public,
            record=shown.public.record or next_record,
            solo=self._links is None,
            invitation=lobby.invitation if lobby else None,
            rematch=lobby.rematch_askers if lobby else (),
            tally=self.game.tally if self.game else Tally(),
            program=own_command(),
        )
        last = people.last_number if public.board and (people := self.people) else OWNER
        return Overview(public, shown.people, self.news.items, last)

    async def _close(self, folder: SeatFolder, error: BaseException | None) -> None:
        if self.lobby:
            self.lobby.cancel_tasks()
        lobby, game, links = self.open_lobby, self.game, self._links
        # After a bug or a failed write, the table may hold a message that is not on disk.
        may_send = isinstance(error, Failure | None) and not isinstance(error, CannotSave)
        if lobby:
            with lobby.machine() as machine:
                machine.leave()
        elif game and may_send:
            await _linger(game, links)
        if links:
            await links.close()
        if game:
            game.close()
        last = lobby.folder if lobby and lobby.folder else folder
        (last.close if self._may_be_seated(error) else last.discard)()
        self.game = self.lobby = self._links = None

    def _may_be_seated(self, error: BaseException | None) -> bool:
        """A host may have begun just before it fell silent, and its game then needs our keys."""
        if not (lobby := self.open_lobby) or isinstance(error, TurnedAway):
            return False
        if lobby.overview():
            return error is not None
        return isinstance(self._plan, Resume) and not self.game


def _seating(folder: SeatFolder, plan: Host | Solo) -> Seating:
    first = plan.first if isinstance(plan, Host) else ""
    people = People(folder).wishes
    seating = Seating(plan.game_map, member_in(folder), secrets.token_bytes(32), first, people)
    seating.choose(plan.game_map, plan.terms)
    for _ in range(plan.bots):
        seating.add_bot(plan.level)
    return seating


async def _linger(game: RunningGame, links: Links | None) -> None:
    """Also saves and sends what the player did just before quitting."""
    deadline = time.monotonic() + LINGER
    with suppress(Failure):
        while time.monotonic() < deadline:
            game.answer()
            if not (links and game.is_needed(links)):
                return
            await asyncio.sleep(0.02)
