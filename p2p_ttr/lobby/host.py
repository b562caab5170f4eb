"""The host's side of a lobby. Once the game begins, the host is a peer like any other."""

from collections import defaultdict
from dataclasses import dataclass, field

import msgspec

from engine.phrases import phrase
from maps.parse import GameMap
from p2p_ttr.lobby.effects import Context, Notice
from p2p_ttr.lobby.seating import PlannedSeat, Seating, seat_trouble
from p2p_ttr.lobby.view import LobbyView, map_digest
from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.table.chat import CHAT_BURST, CHAT_RATE
from p2p_ttr.table.presence import PING_EVERY, SLOW_AFTER
from p2p_ttr.text import MAX_CHAT, clean
from p2p_ttr.wire.lobby_messages import (
    Here,
    Leave,
    LobbyMessage,
    LobbySeat,
    LobbyState,
    MapFile,
    Reply,
    Request,
    Talk,
)
from p2p_ttr.wire.messages import Member
from p2p_ttr.wire.roster import is_fit_name

GUEST_PATIENCE = 15.0


@dataclass
class _Visit:
    """What the host knows of one guest or watcher."""

    last_sign: float  # at the door or over the link
    heard: float | None = None  # over the link
    map_digest: bytes = b""  # of the map that it has read and accepted
    chats: RateLimit = field(default_factory=lambda: RateLimit(2 * CHAT_BURST, CHAT_RATE))
    maps: RateLimit = field(default_factory=lambda: RateLimit(5, 0.5))


class LobbyHost:
    def __init__(
        self, context: Context, view: LobbyView, seating: Seating, starts_at: int | None
    ) -> None:
        self.seating = seating
        self._starts_at = starts_at
        self._context = context
        self._view = view
        self._old_friends = context.players  # from the last game, who come back with no knock
        self._wants_to_begin = False
        self._visits = defaultdict[bytes, _Visit](lambda: _Visit(context.now))
        self._next_news = 0.0

    @property
    def capacity(self) -> int:
        most = self.seating.game_map.board.rules.max_players
        return min(most, self._starts_at or most)

    def work(self) -> bytes | None:
        """The game's header, when it is time to begin."""
        seating, now = self.seating, self._context.now
        for key in self._guests:
            if now - self._visits[key].last_sign > GUEST_PATIENCE:
                self._unseat(key)
        for key in self._visits.keys() - self._audience:
            del self._visits[key]
        places = tuple(map(self._place, seating.seats))
        state = LobbyState(places, self._starts_at or 0, seating.first)
        self._view.board = seating.game_map.board
        if self._view.show(state) or now >= self._next_news:
            self._next_news = now + PING_EVERY
            self._context.send(self._audience, state)
        return self._header() if self._can_begin(places) else None

    def on_request(self, request: Request) -> Reply:
        if request.watch:
            return Reply()
        # A guest whose link is down makes room: it may be this one, started anew.
        for key in self._guests:
            lost = self._visits[key].heard is not None and key not in self._context.linked
            if lost and key != request.member.link_key:
                self._unseat(key)
        return self._seat(request.member, request.any_name)

    def on_message(self, link: bytes, message: LobbyMessage) -> None:
        seat = self.seating.seat_of(link)
        match message:
            case Here():
                self._on_here(link, message)
            case Talk() if seat and self._visits[link].chats.take(self._context.now):
                self._talk(Talk(seat.name, message.text))
            case Leave() if seat:
                if cause := clean(message.trouble, MAX_CHAT):
                    text = phrase(
                        "{name} can't play this game: {cause}", name=seat.name, cause=cause
                    )
                    self._context.ask(Notice(text))
                self._unseat(link)

    def add_bot(self, level: str) -> None:
        if len(self.seating.seats) < self.capacity:  # a guest may just have taken the last seat
            self.seating.add_bot(level)

    def set_map(self, game_map: GameMap) -> None:
        self.seating.game_map = game_map
        self._context.send(self._audience, self._map_file)

    def begin(self) -> None:
        """As soon as everyone who is seated can be reached."""
        self._wants_to_begin = True

    def chat(self, text: str) -> None:
        self._talk(Talk(self.seating.seats[0].name, text))

    @property
    def _guests(self) -> list[bytes]:
        return [member.link_key for member in self.seating.members[1:]]

    @property
    def _audience(self) -> list[bytes]:
        return [*self._guests, *self._context.watchers]

    @property
    def _map_file(self) -> MapFile:
        return MapFile(self.seating.game_map.text, self.seating.game_map.board.edition)

    def _has_map(self, key: bytes) -> bool:
        return self._visits[key].map_digest == map_digest(self._map_file)

    def _can_begin(self, places: tuple[LobbySeat, ...]) -> bool:
        if seat_trouble(self.seating.game_map.board, len(places)):
            self._wants_to_begin = False
            return False
        wanted = self._wants_to_begin or bool(self._starts_at and len(places) == self.capacity)
        return wanted and all(p.here for p in places) and all(map(self._has_map, self._guests))

    def _header(self) -> bytes:
        if (first := self.seating.first) and self.seating.place_of(first) is None:
            text = phrase("Nobody is called {name}, so a lot says who begins.", name=first)
            self._context.ask(Notice(text))
        return self.seating.header()

    def _on_here(self, link: bytes, here: Here) -> None:
        if here.after and link in self._context.players and here.member.link_key == link:
            seat = self.seating.seat_of(link)
            if seat and seat.member and seat.member.sign_key != here.member.sign_key:
                self._unseat(link)  # it went down, and has asked anew
            self._seat(here.member, any_name=True)
        visit, now = self._visits[link], self._context.now
        visit.last_sign, visit.heard, visit.map_digest = now, now, here.map_digest
        if not self._has_map(link) and visit.maps.take(now):
            self._context.send([link], self._map_file)

    def _talk(self, talk: Talk) -> None:
        self._view.hear(talk)
        self._context.send(self._audience, talk)

    def _place(self, seat: PlannedSeat) -> LobbySeat:
        context, key = self._context, seat.member.link_key if seat.member else b""
        if key in (b"", context.key):
            return LobbySeat(seat.name, seat.bot, key, here=True)
        heard = self._visits[key].heard
        here = heard is not None and context.now - heard < SLOW_AFTER and key in context.linked
        return LobbySeat(seat.name, seat.bot, key, here)

    def _seat(self, member: Member, any_name: bool) -> Reply:
        """A guest that is already seated may ask again."""
        context, seating, key = self._context, self.seating, member.link_key
        if key != context.key and seating.seat_of(key):
            self._visits[key].last_sign = context.now
            return Reply()
        keys = {key for other in seating.members for key in (other.link_key, other.sign_key)}
        if not is_fit_name(member.name) or len(keys | {key, member.sign_key}) < len(keys) + 2:
            return Reply("The table can't use that name or those keys.")
        if len(seating.seats) >= self.capacity:
            return Reply(
                f"The table is full ({self.capacity} seats). To watch it, join with --watch."
            )
        if any_name:
            member = msgspec.structs.replace(member, name=seating.free_name(member.name))
        if (place := seating.place_of(member.name)) is not None and not seating.seats[place].bot:
            refusal = f"The name {member.name} is already taken at this table. Choose another."
            return Reply(refusal, name_taken=True)
        seating.add_person(member)
        self._visits[key] = _Visit(context.now)
        context.keep(context.players | {key})
        return Reply()

    def _unseat(self, link: bytes) -> None:
        if seat := self.seating.seat_of(link):
            self.seating.seats.remove(seat)
            self._wants_to_begin = False
            self._context.keep(self._context.players - {link} | self._old_friends)
