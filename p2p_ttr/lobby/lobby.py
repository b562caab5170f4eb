"""One laptop's lobbies: as host or guest, for a first game and for each rematch."""

from collections.abc import Callable, Iterable

import msgspec

from engine.phrases import phrase
from p2p_ttr.errors import Failure
from p2p_ttr.lobby.awake_clock import AwakeClock
from p2p_ttr.lobby.effects import Context, Effect, GiveUp, RememberHost, StartGame
from p2p_ttr.lobby.guest import LobbyGuest, TurnedAway, unplayable
from p2p_ttr.lobby.host import LobbyHost
from p2p_ttr.lobby.rematch import Rematch
from p2p_ttr.lobby.seating import Seating
from p2p_ttr.lobby.view import LobbyView
from p2p_ttr.table import Replica, Roster
from p2p_ttr.table.presence import PING_EVERY
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.lobby_messages import Begin, Here, Leave, LobbyMessage, MapFile, Reply, Request
from p2p_ttr.wire.messages import Member


class Lobby:
    """Call `tick` before anything else that happens, and carry out what `drain` gives after it.

    While a game is played there is no `role`, but it still answers the door and those who lack
    the header.
    """

    def __init__(self, member: Member, now: float, *, watching: bool = False) -> None:
        self.member = member
        self.role: LobbyHost | LobbyGuest | None = None
        self.rematch: Rematch | None = None  # of the game that we sat down to last
        self._watching = watching
        self._clock = AwakeClock(now)
        self._context = Context(member.link_key)
        self.view = LobbyView(self._context)
        self._rematch_seating: Callable[[], Seating] | None = None
        self._next_here = 0.0

    def tick(
        self,
        now: float,
        players: Iterable[bytes] = (),
        watchers: Iterable[bytes] = (),
        linked: Iterable[bytes] = (),
    ) -> None:
        context = self._context
        context.now = self._clock.tick(now)
        context.players, context.watchers = frozenset(players), frozenset(watchers)
        context.linked = frozenset(linked)

    def drain(self) -> list[Effect]:
        effects, self._context.effects = self._context.effects, []
        return effects

    def host(self, seating: Seating, starts_at: int | None) -> None:
        self.role = LobbyHost(self._context, self.view, seating, starts_at)

    def join(self, tries: int = 1) -> None:
        self.role = LobbyGuest(self._context, self.view)
        self.role.knock(tries)

    def sit_down(self, game: Replica) -> None:
        """To a game that begins, or is resumed."""
        self.rematch, self.view = Rematch(self._context, game), LobbyView(self._context)

    def ask_rematch(self, member: Member, seating: Callable[[], Seating]) -> None:
        """`member` has new keys and commitments. `seating` is for whenever we come to host it."""
        self.member, self._rematch_seating = member, seating
        self.role = LobbyGuest(self._context, self.view)

    def work(self) -> None:
        context, rematch = self._context, self.rematch
        if self.role and rematch:
            rematch.note(context.key)
            self._follow_host(rematch)
        role = self.role
        if role and context.now >= self._next_here:
            self._next_here = context.now + PING_EVERY
            digest = role.map_digest if isinstance(role, LobbyGuest) else b""
            if rematch:
                context.send(context.players, Here(self.member, digest, rematch.game.roster.game))
            elif isinstance(role, LobbyGuest):
                context.send([role.host], Here(self.member, digest, b""))
        if isinstance(role, LobbyGuest):
            role.work()
        elif role and (header := role.work()):
            self._start(Roster(header))
            context.send(context.players | context.watchers, Begin(header))

    def say_here_soon(self) -> None:
        self._next_here = 0.0

    def on_message(self, link: bytes, message: LobbyMessage) -> None:
        context, role, rematch = self._context, self.role, self.rematch
        if rematch and isinstance(message, Leave):
            rematch.forget(link)
        elif rematch and isinstance(message, Here):
            if message.after == rematch.game.roster.game:
                rematch.note(link)
            elif not role:
                context.send([link], Begin(rematch.game.roster.raw))
        if role is None:
            return
        if isinstance(message, Begin):
            # In a rematch the host may have changed just as the one before began with us.
            if link in context.players and (rematch or link == self._host):
                self._on_header(message.header)
        elif not (rematch and isinstance(message, Leave) and link == self._host):
            role.on_message(link, message)
            if isinstance(message, MapFile):
                self.say_here_soon()  # the host waits to hear that we have the map

    def on_request(self, request: Request) -> Reply:
        if isinstance(self.role, LobbyHost):
            return self.role.on_request(request)
        if self.role:
            return Reply("This laptop is only a guest. Join at the address on the host's screen.")
        if not self.rematch:
            return Reply("The table is closing.")
        if self._watching:
            return Reply("This laptop only watches. Join at a player's address.")
        # A member that missed the header comes to the door again.
        roster = self.rematch.game.roster
        if request.watch or request.member.link_key in [m.link_key for m in roster.members]:
            return Reply()
        return Reply(
            "That game has already started. To watch it, join with --watch; "
            "if you were playing in it, use `ttr-peer resume`.",
            roster.game,
        )

    def on_reply(self, host: bytes, door: str, mesh_port: int, reply: Reply) -> None:
        if isinstance(self.role, LobbyGuest):
            self.role.on_reply(host, door, mesh_port, reply)

    def on_no_answer(self, failure: Failure) -> None:
        if isinstance(self.role, LobbyGuest):
            self.role.on_no_answer(failure)

    def leave(self) -> None:
        self.role = None
        self._context.send(self._context.players | self._context.watchers, Leave())

    @property
    def _host(self) -> bytes:
        return self.role.host if isinstance(self.role, LobbyGuest) else self._context.key

    def _start(self, roster: Roster) -> None:
        self.role = None
        self._context.ask(StartGame(roster))

    def _on_header(self, header: bytes) -> None:
        try:
            roster = Roster(header)
        except Malformed as error:
            self._context.ask(GiveUp(unplayable(error)))
            return
        # The host may have added a number to our name.
        members = [msgspec.structs.replace(each, name=self.member.name) for each in roster.members]
        if self._watching or self.member in members:
            self._start(roster)
        else:
            left_out = phrase("The game began without you. To watch it, join with --watch.")
            self._context.ask(GiveUp(TurnedAway(left_out)))

    def _follow_host(self, rematch: Rematch) -> None:
        if (host := rematch.askers[0].link_key) == self._host:
            return
        if host == self._context.key and self._rematch_seating:
            self.host(self._rematch_seating(), len(rematch.game.roster.seats))
        else:
            self.role = LobbyGuest(self._context, self.view, host)
            self._context.ask(RememberHost(host))
        self.say_here_soon()
