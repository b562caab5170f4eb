"""One laptop's lobbies: as host or guest, for a first game and for each rematch."""

from collections.abc import Callable, Iterable

import msgspec

from engine.phrases import phrase
from p2p_ttr.errors import Failure
from p2p_ttr.lobby.awake_clock import AwakeClock
from p2p_ttr.lobby.consent import Consent
from p2p_ttr.lobby.effects import (
    Effect,
    GiveUp,
    LobbyContext,
    Notice,
    OpenTable,
    RememberHost,
    RememberTerms,
)
from p2p_ttr.lobby.guest import LobbyGuest, unplayable
from p2p_ttr.lobby.host import LobbyHost
from p2p_ttr.lobby.refusals import REMOVED, Code, TurnedAway, refuse, turned_away
from p2p_ttr.lobby.rematch import Rematch, people_at
from p2p_ttr.lobby.seating import Seating, given_names
from p2p_ttr.lobby.view import LobbyView
from p2p_ttr.table import Replica, Roster
from p2p_ttr.table.presence import PING_EVERY
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.errors import Malformed
from p2p_ttr.wire.headers import Header2
from p2p_ttr.wire.lobby_messages import Begin, Here, Leave, LobbyMessage, Person, Reply, Request
from p2p_ttr.wire.messages import Member
from p2p_ttr.wire.roster import game_id


class Lobby:
    """Call `tick` before anything else that happens, and carry out what `drain` gives after it.

    While a game is played there is no `role`, but it still answers the door and those who lack
    the header.
    """

    def __init__(
        self,
        request: Request,
        now: float,
        agreed: Iterable[tuple[bytes, bytes]] = (),
        consent: Consent | None = None,
    ) -> None:
        """`request` says who we are. `agreed` is that of the last `RememberTerms`."""
        self.member = request.member
        self.role: LobbyHost | LobbyGuest | None = None
        self.rematch: Rematch | None = None  # of the game that we sat down to last
        self._people = request.people
        self._watching = request.watch
        self._agreed = dict(agreed)
        self._consent = consent or Consent()
        self._wants_change = False
        self._clock = AwakeClock(now)
        self._context = LobbyContext(request.member.link_key)
        self.view = LobbyView(self._context)
        self._rematch_seating: Callable[[], Seating] | None = None
        self._awaits_rematch = False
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
        self._context.protocol = seating.protocol
        self.role = LobbyHost(self._context, self.view, seating, starts_at, self.rematch)

    def join(self, tries: int = 1) -> None:
        self.role = LobbyGuest(self._context, self.view)
        self.role.knock(tries)

    def sit_down(self, game: Replica) -> None:
        """To a game that begins, or is resumed."""
        self.rematch, self.view = Rematch(self._context, game), LobbyView(self._context)
        self._context.protocol, self._agreed = game.roster.protocol, {}
        self._consent.assume(game.roster.header)
        self._wants_change = False

    def set_people(self, people: tuple[Person, ...]) -> None:
        """Those who play at this laptop. The view shows in time whether they have seats."""
        before, self._people = self._people, people
        if len(people) > len(before):
            self._consent.show_again(self._context.now)
        if isinstance(self.role, LobbyHost):
            self.role.reseat(self._context.key, before, people)
        self.say_here_soon()

    def ask_rematch(
        self,
        member: Member,
        seating: Callable[[], Seating],
        people: tuple[Person, ...] | None = None,
        wants_change: bool = False,
    ) -> None:
        """`member` has new keys and commitments. `seating` is for whenever we come to host it."""
        assert self.rematch
        self.member, self._rematch_seating = member, seating
        game, self._wants_change = self.rematch.game, wants_change
        self._people = people_at(game, game.me) if people is None else people
        self.role = LobbyGuest(self._context, self.view)

    @property
    def to_agree(self) -> int | None:
        """Set while the terms wait for the word of a player here. It is what `agree` takes."""
        return self._consent.asked if isinstance(self.role, LobbyGuest) and self._people else None

    def agree(self, asked: int) -> None:
        self._consent.give(asked)
        self.say_here_soon()

    def await_rematch(self) -> None:
        """For a watcher who has seen the end. It follows the first player who begins anew."""
        self._awaits_rematch = True

    def work(self) -> None:
        context, rematch = self._context, self.rematch
        if self.role and rematch:
            rematch.note(context.key)
            self._follow_host(rematch)
        role = self.role
        if (role or self._awaits_rematch) and context.now >= self._next_here:
            self._next_here = context.now + PING_EVERY
            self.say_here()
        if isinstance(role, LobbyGuest):
            role.work()
        elif role and (header := role.work()):
            self._start(Roster(header))
            context.send(context.players | context.watchers, Begin(header))

    def say_here(self) -> None:
        """A watcher who is not fed says it too: the players may be in their rematch by now."""
        context, role, rematch = self._context, self.role, self.rematch
        here = Here(self.member, self._people, b"", rematch.game.roster.game if rematch else b"")
        if isinstance(role, LobbyGuest):
            here = msgspec.structs.replace(
                here,
                map_digest=role.map_digest,
                revision=role.revision,
                agreed=self._agreed_game(role),
                wants_change=self._wants_change,
            )
        if rematch or isinstance(role, LobbyGuest):
            context.send(context.players if rematch else [self._host], here)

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
        if isinstance(message, Begin):
            # In a rematch the host may have changed just as the one before began with us.
            trusted = link in context.players and (rematch or link == self._host)
            if trusted and (role or self._watching):
                self._on_header(link, message.header)
        elif isinstance(role, LobbyHost):
            role.on_message(link, message)
        elif role and (not (rematch and isinstance(message, Leave)) or message == REMOVED):
            before = role.map_digest, role.offer, role.revision
            role.on_message(link, message)
            if (role.map_digest, role.offer, role.revision) != before:
                self.say_here_soon()  # the host waits to hear that we agree

    def on_request(self, request: Request) -> Reply:
        if isinstance(self.role, LobbyHost):
            return self.role.on_request(request)
        if self.role:
            return refuse(Code.GUEST)
        if not self.rematch:
            return refuse(Code.CLOSING)
        if self._watching:
            return refuse(Code.WATCHER)
        # A member that missed the header comes to the door again.
        if request.watch or self.rematch.had_a_seat(request.member.link_key):
            return Reply()
        return refuse(Code.STARTED, game=self.rematch.game.roster.game)

    def on_reply(self, host: bytes, protocol: int, door: str, mesh_port: int, reply: Reply) -> None:
        if isinstance(self.role, LobbyGuest):
            self._context.protocol = protocol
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

    def _agreed_game(self, guest: LobbyGuest) -> bytes:
        """The id of the game that the lobby shows, if it seats our people. It covers every term."""
        offer = guest.offer
        if self._context.protocol == 1:
            return b""
        if offer is None or (peer := self._peer_in(offer)) is None:
            return b""
        seated = [seat.name for seat in offer.seats if seat.peer == peer and not seat.bot]
        given = given_names([person.name for person in self._people], seated)
        if not len(seated) == len(given) == len(self._people):
            return b""
        game, consent, view, now = game_id(pack(offer)), self._consent, self.view, self._context.now
        if game == self._agreed.get(guest.host):
            consent.assume(offer)
            return game
        assert view.printed and view.board
        consent.show(offer, view.printed, view.board, now)
        if consent.is_given(now) or not self._people:
            self._agreed[guest.host] = game
        elif not self._agreed.pop(guest.host, None):  # what is no longer shown must not begin
            return b""
        self._context.ask(RememberTerms(tuple(self._agreed.items())))
        return self._agreed.get(guest.host, b"")

    def _peer_in(self, header: Header2) -> int | None:
        """The host may have added a number to our name."""
        members = [msgspec.structs.replace(each, name=self.member.name) for each in header.members]
        return members.index(self.member) if self.member in members else None

    def _start(self, roster: Roster) -> None:
        self.role, self._awaits_rematch = None, False
        self._context.ask(OpenTable(roster))

    def _on_header(self, link: bytes, header: bytes) -> None:
        context, role = self._context, self.role
        try:
            roster = Roster(header)
            if roster.protocol != context.protocol:
                raise Malformed(phrase("its protocol is not that of its door"))
        except Malformed as error:
            if role:  # a watcher keeps its score sheet
                context.ask(GiveUp(turned_away(unplayable(error))))
            return
        if self._watching:
            if not (self.rematch and self.rematch.game.roster.game == roster.game):
                context.keep([link])
                self._start(roster)
        elif self._peer_in(roster.header) is None:
            text = phrase("The game began without you. To watch it, join with --watch.")
            context.ask(GiveUp(TurnedAway(text)))
        elif roster.game in self._agreed.values():
            self._start(roster)
        elif roster.protocol == 1:
            # An honest host of protocol 1 does not wait until we have seen its last change.
            self._start(roster)
            if isinstance(role, LobbyGuest) and role.offer and _differ(role.offer, roster.header):
                text = phrase(
                    "This game is not quite the one that the lobby showed. "
                    "Check its map, its players and who begins."
                )
                context.ask(Notice(text))
        elif isinstance(role, LobbyGuest) and role.offer is None:
            # We have seen no lobby since we started, so it may be our notes that are behind.
            text = phrase(
                "The host began another game than the one that this laptop last agreed to, so you "
                "are not playing it. Either your saved seat is an older copy, or the host changed "
                "the game. The others can vote to go on without you, or open a new table."
            )
            context.ask(GiveUp(TurnedAway(text)))
        else:
            text = phrase(
                "The host began another game than the one that the lobby showed, so you are not "
                "playing it. An unchanged ttr-peer never does that: let somebody else host."
            )
            context.ask(GiveUp(TurnedAway(text)))

    def _follow_host(self, rematch: Rematch) -> None:
        if (host := rematch.askers[0].link_key) == self._host:
            return
        if host == self._context.key and self._rematch_seating:
            seating = self._rematch_seating()
            seating.protocol = self._context.protocol  # some laptops may know no later one
            seats = len(rematch.game.roster.seats)
            seating.change_people(host, seating.people_at(host), self._people, seats)
            self.host(seating, None if self._wants_change else seats)
        else:
            self.role = LobbyGuest(self._context, self.view, host)
            self._context.ask(RememberHost(host))
        self.say_here_soon()


def _differ(shown: Header2, begun: Header2) -> bool:
    def terms(header: Header2) -> object:
        links = [member.link_key for member in header.members]
        return header.map_text, header.edition, links, header.seats, header.first

    return terms(shown) != terms(begun)
