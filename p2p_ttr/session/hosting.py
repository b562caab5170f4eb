"""The host's side of a lobby. Once the game begins, the host is a peer like any other."""

from collections import defaultdict
from dataclasses import dataclass, field

import msgspec

from maps import GameMap
from p2p_ttr.client.news import NewsLog
from p2p_ttr.lobby.seating import Chair, Seating, seat_trouble
from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.session.awake_clock import AwakeClock
from p2p_ttr.session.gathering import GatheringView, map_digest
from p2p_ttr.session.links import Links
from p2p_ttr.table.presence import PING_EVERY, SLOW_AFTER
from p2p_ttr.table.table import CHAT_BURST, CHAT_RATE
from p2p_ttr.text import MAX_CHAT, clean
from p2p_ttr.wire.lobby_messages import (
    Gathering,
    Here,
    Leave,
    LobbyMessage,
    MapFile,
    Place,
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


class Hosting:
    def __init__(
        self,
        seating: Seating,
        starts_at: int | None,
        links: Links,
        view: GatheringView,
        feed: NewsLog,
    ) -> None:
        self.seating = seating
        self.starts_at = starts_at
        self._wants_to_begin = False
        self._view = view
        self._links = links
        self._feed = feed
        self._clock = AwakeClock()
        self._visits = defaultdict[bytes, _Visit](lambda: _Visit(self._clock.now()))
        self._next_news = 0.0

    @property
    def capacity(self) -> int:
        most = self.seating.game_map.board.rules.max_players
        return min(most, self.starts_at or most)

    def work(self) -> bytes | None:
        """The game's header, when it is time to begin."""
        seating, now = self.seating, self._clock.now()
        for key in self._guests:
            if now - self._visits[key].last_sign > GUEST_PATIENCE:
                self._unseat(key)
        for key in self._visits.keys() - self._audience:
            del self._visits[key]
        places = tuple(self._place(chair, now) for chair in seating.chairs)
        gathering = Gathering(places, self.starts_at or 0, seating.first)
        self._view.board = seating.game_map.board
        if self._view.show(gathering) or now >= self._next_news:
            self._next_news = now + PING_EVERY
            self._links.to_lobby(self._audience, gathering)
        return self._header() if self._can_begin(places) else None

    def on_request(self, request: Request) -> Reply:
        if request.watch:
            return Reply()
        # A guest whose link is down makes room: it may be this one, started anew.
        for key in self._guests:
            lost = self._visits[key].heard is not None and not self._links.mesh.linked(key)
            if lost and key != request.member.link_key:
                self._unseat(key)
        return self._seat(request.member, request.any_name)

    def on_message(self, link: bytes, message: LobbyMessage) -> None:
        chair = self._chair_of(link)
        match message:
            case Here():
                self._on_here(link, message)
            case Talk() if chair and self._visits[link].chats.take(self._clock.now()):
                self._talk(Talk(chair.name, message.text))
            case Leave() if chair:
                if trouble := clean(message.trouble, MAX_CHAT):
                    self._feed.notice(f"{chair.name} can't play this game: {trouble}")
                self._unseat(link)

    def add_bot(self, level: str) -> None:
        if len(self.seating.chairs) < self.capacity:
            self.seating.add_bot(level)

    def set_map(self, game_map: GameMap) -> None:
        if not seat_trouble(game_map.board, len(self.seating.chairs), beginning=False):
            self.seating.game_map = game_map
            self._links.to_lobby(self._audience, self._map_file)

    def set_first(self, name: str) -> None:
        self.seating.first = name

    def begin(self) -> None:
        """As soon as everyone who is seated can be reached."""
        self._wants_to_begin = True

    def chat(self, text: str) -> None:
        self._talk(Talk(self.seating.chairs[0].name, text))

    @property
    def _guests(self) -> list[bytes]:
        return [member.link_key for member in self.seating.members[1:]]

    @property
    def _audience(self) -> list[bytes]:
        return [*self._guests, *self._links.watchers]

    @property
    def _map_file(self) -> MapFile:
        return MapFile(self.seating.game_map.text, self.seating.game_map.board.edition)

    def _has_map(self, key: bytes) -> bool:
        return self._visits[key].map_digest == map_digest(self._map_file)

    def _can_begin(self, places: tuple[Place, ...]) -> bool:
        if seat_trouble(self.seating.game_map.board, len(places)):
            self._wants_to_begin = False
            return False
        wanted = self._wants_to_begin or bool(self.starts_at and len(places) == self.capacity)
        return wanted and all(p.here for p in places) and all(map(self._has_map, self._guests))

    def _header(self) -> bytes:
        if (first := self.seating.first) and self.seating.place_of(first) is None:
            self._feed.notice(f"Nobody is called {first}, so a lot says who begins.")
        return self.seating.header()

    def _on_here(self, link: bytes, here: Here) -> None:
        if here.after and link in self._links.players and here.member.link_key == link:
            self._seat(here.member, any_name=True)
        visit, now = self._visits[link], self._clock.now()
        visit.last_sign, visit.heard, visit.map_digest = now, now, here.map_digest
        if not self._has_map(link) and visit.maps.take(now):
            self._links.to_lobby([link], self._map_file)

    def _talk(self, talk: Talk) -> None:
        self._view.hear(talk)
        self._links.to_lobby(self._audience, talk)

    def _place(self, chair: Chair, now: float) -> Place:
        key = chair.member.link_key if chair.member else b""
        if key in (b"", self._links.key):
            return Place(chair.name, chair.bot, key, here=True)
        heard = self._visits[key].heard
        here = heard is not None and now - heard < SLOW_AFTER and self._links.mesh.linked(key)
        return Place(chair.name, chair.bot, key, here)

    def _chair_of(self, link: bytes) -> Chair | None:
        chairs = self.seating.chairs
        return next((c for c in chairs if c.member and c.member.link_key == link), None)

    def _seat(self, member: Member, any_name: bool) -> Reply:
        """A guest that is already seated may ask again."""
        seating, key = self.seating, member.link_key
        if key != self._links.key and self._chair_of(key):
            self._visits[key].last_sign = self._clock.now()
            return Reply()
        keys = {key for other in seating.members for key in (other.link_key, other.sign_key)}
        if not is_fit_name(member.name) or len(keys | {key, member.sign_key}) < len(keys) + 2:
            return Reply("The table can't use that name or those keys.")
        if len(seating.chairs) >= self.capacity:
            return Reply(
                f"The table is full ({self.capacity} seats). To watch it, join with --watch."
            )
        if any_name:
            member = msgspec.structs.replace(member, name=seating.free_name(member.name))
        if (place := seating.place_of(member.name)) is not None and not seating.chairs[place].bot:
            refusal = f"The name {member.name} is already taken at this table. Choose another."
            return Reply(refusal, name_taken=True)
        seating.add_person(member)
        self._visits[key] = _Visit(self._clock.now())
        self._links.keep(self._links.players | {key})
        return Reply()

    def _unseat(self, link: bytes) -> None:
        if chair := self._chair_of(link):
            self.seating.chairs.remove(chair)
            self._wants_to_begin = False
            self._links.keep(self._links.players - {link})
